"""The guesses at H⁻¹ that L-BFGS corrects. Both treat each class as a logistic regression."""

from collections.abc import Callable

import numpy as np

from helpers._validation import FloatArray
from helpers.solvers.hessian import hessian

TYPICAL = 0.3  # most samples bend far less than the mean, and a guess that says so saves moves
SLACK = 1e-3  # this share of the mean bend, along every weight, stands in for rows left out
LEAST = 1e-6  # or a class that is already certain would be pushed on at every move

Inverse = Callable[[FloatArray], FloatArray]


def of_the_diagonal(P: FloatArray, l2: float | FloatArray) -> Inverse:
    """Take the columns to be uncorrelated, with variance 1 - l2. It costs next to nothing."""
    some = P[:: 1 + len(P) // 500]
    bend = TYPICAL * (some * (1 - some)).sum(axis=0) / len(some) + LEAST
    diagonal = bend[..., None] * (1 - l2) + l2
    return lambda gradient: gradient / diagonal


def of_each_class(A: FloatArray, P: FloatArray, l2: float | FloatArray, *, exact: bool) -> Inverse:
    """Invert each class's own Hessian: on all the rows, or on some of those that bend."""
    (n, d), classes = A.shape, np.atleast_2d(P.T).clip(0, 1)
    inverses = np.empty((len(classes), d, d), A.dtype)
    for c, p in enumerate(classes):
        bend = p * (1 - p)
        slack = 0 if exact else SLACK * float(bend.mean())
        rows = np.flatnonzero(bend >= 10 * slack)
        slack += 0 if exact else LEAST
        share = len(rows) / n
        rows = rows if exact else rows[:: 1 + len(rows) // _enough_rows(d)]
        inverses[c] = np.linalg.inv(share * hessian(A[rows], p[rows], (l2 + slack) / share))
    return lambda G: (inverses @ G.astype(A.dtype).reshape(-1, d, 1)).reshape(G.shape)


def price_in_moves(n: int, d: int, C: int) -> float:
    """Return about how many moves take as long as `of_each_class`, if there is room for it."""
    rows = min(n, _enough_rows(d))
    build = C * (rows * d * (d + 200) + 6 * d**3 + 1e7)
    return 1.5 * build / (n * d * (20 + 8 * C) + 300 * n * C + 1e7) if C * d <= 4 * n else np.inf


def _enough_rows(d: int) -> int:
    return 1_000 + 20 * d
