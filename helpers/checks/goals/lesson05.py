"""Lesson 5: a class that wins between two others, and scores that give chosen probabilities."""

import numpy as np

from helpers._validation import FloatArray
from helpers.activations import softmax
from helpers.checks.goals import Missed, spelled

BIRDS = {"small": -1, "medium": 0, "large": 1}  # the one feature of each class's bird


def each_bird_gets_90_percent(W: FloatArray, b: FloatArray) -> str:
    if np.abs([W, b]).max() > 1000:
        raise Missed("too_large", "Keep every number between -1000 and 1000.")
    Z = np.outer(list(BIRDS.values()), W) + b
    own = softmax(Z).diagonal()
    name, z = list(BIRDS)[worst := own.argmin()], Z[worst]
    said = f"The {name} bird, at x = {BIRDS[name]}, has the scores {spelled(z)}."
    if z[worst] <= np.delete(z, worst).max():
        raise Missed("not_highest", f"{said} The score of {name} must be above both others.")
    if own[worst] < 0.9:
        gets = f"{name.title()} wins, but gets only {np.floor(100 * own[worst]):.0f}%."
        raise Missed("small_lead", f"{said} {gets} It needs a larger lead.")
    return "The birds' own classes get {:.0%}, {:.0%} and {:.0%}.".format(*own)


def softmax_gives_p(z: FloatArray, p: FloatArray) -> str:
    if not np.allclose(got := softmax(z), p, rtol=1e-4, atol=0):
        hint = f"The softmax of your scores is {spelled(got)}, and not {spelled(p)}."
        raise Missed("other_probabilities", hint)
    return f"The softmax of your scores {spelled(z)} is {spelled(p)}."
