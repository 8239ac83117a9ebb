"""Lesson 9: two hidden units after which a line splits XOR."""

from itertools import product

import numpy as np

from helpers._validation import FloatArray
from helpers.checks.goals import Missed, spelled
from helpers.checks.goals.lesson01 import splitting_line

CORNERS = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])  # of the classes 0, 0, 1 and 1


def line_splits_xor(U: FloatArray, a: FloatArray) -> str:
    if max(np.abs(U).max(), np.abs(a).max()) > 100:
        raise Missed("too_large", "Keep every weight and bias between -100 and 100.")
    S = CORNERS @ U.T + a
    H = np.maximum(0, S)
    if splitting_line(H):
        return f"Your units turn the corners into {spelled(*H)}. A line splits those."
    if ((S >= 0).all(axis=0) | (S <= 0).all(axis=0)).all():
        hint = "Neither unit is on at one corner and off at another, so the ReLU bends nothing."
        raise Missed("no_bend", f"{hint} Let a unit's line pass between the corners.")
    for i, j in product([0, 1], [2, 3]):
        if np.allclose(H[i], H[j]):
            raise Missed(
                "corners_meet",
                f"The corners {spelled(CORNERS[i], CORNERS[j])} are of different classes, but "
                f"both get the new features {spelled(H[i])}. No line can tell them apart.",
            )
    raise Missed(
        "ways_meet",
        f"Class 0 becomes {spelled(*H[:2])}, and class 1 becomes {spelled(*H[2:])}. "
        "Draw them: the two ways still meet, so no line splits the classes.",
    )
