"""Lesson 7: scores for which the plain softmax is wrong, with no NaN to say so."""

import numpy as np

from helpers._validation import FloatArray
from helpers.activations import softmax
from helpers.checks.goals import Missed, spelled


def fails_silently(scores: FloatArray) -> str:
    """Run the plain softmax in float64, and compare it with the right probabilities."""
    terms = np.exp(scores.astype(float))
    plain, right = terms / terms.sum(), softmax(scores.astype(float))
    gives = f"The plain softmax gives {spelled(plain.round(3))}"
    if np.isinf(terms).any():
        raise Missed("overflow", f"{gives}, because an exp overflows. A nan is not silent.")
    if not terms.any():
        raise Missed("underflow", f"{gives}, because every exp underflows. A nan is not silent.")
    if (error := np.abs(plain - right).max()) <= 0.1:
        if error < 0.001:
            raise Missed("not_broken", f"{gives}, which is right. Go nearer to a limit of float64.")
        raise Missed("nearly", f"{gives}, which is off by only {error:.3f}. You are close.")
    return f"{gives}, and the right answer is {spelled(right.round(3))}."
