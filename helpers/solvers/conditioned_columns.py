"""Make the columns well conditioned, once, before Newton's first step.

They are always standardized. But columns such as x⁷ and x⁸ are nearly the same, and without a firm
penalty their Hessian cannot be solved in float64. Those we replace with mixtures of them that are
uncorrelated and equally spread. The weights found are turned back into weights for X.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers._blocks import blocks
from helpers._spread import ROUNDINGS, is_constant, mean_and_scale
from helpers._validation import FloatArray
from helpers.solvers import mixtures
from helpers.solvers.hessian import is_positive_definite, is_small
from helpers.solvers.problem import FIRM, Problem
from helpers.solvers.standardized import Standardized

MAX_COLUMNS = 3_000  # past this, mixing them costs more than the fit, and they are only scaled
NOISE = 1e-14  # a mixture that spreads less than this, beside its columns' size, is not data


class Conditioned:
    """`problem` has the new columns, a last one of ones, and a penalty for each one's weight."""

    def __init__(self, problem: Problem) -> None:
        X, root = problem.X, float(problem.l2) ** 0.5
        noise = max(NOISE, ROUNDINGS * float(np.finfo(X.dtype).eps))
        self.mean, scale = mean_and_scale(X)
        self.used = ~is_constant(X)  # the bias already does a constant column's work
        X = (X if self.used.all() else X.compress(self.used, axis=1)).astype(float, copy=False)
        d, mean, scale = X.shape[1], self.mean[self.used], scale[self.used]
        self.scale, self.size = scale, np.hypot(mean, scale)  # rounding errors grow with the size
        self.mixtures: FloatArray | None = None
        self.tangled = np.zeros(d, dtype=bool)

        self.unit = np.hypot(scale, root)
        A: Any = Standardized(X, mean, self.unit)
        held = root / self.unit  # a weight v costs (held · v)² / 2
        if d <= MAX_COLUMNS and (held**2 <= FIRM).any() and _may_be_alike(A, scale / self.size):
            A, held = self._mixed(X, mean, root, noise)
        elif is_small(problem) or not A.suits_float32():
            A = A[:]
        self.problem = replace(problem, X=A, l2=np.append(held**2, 0))

    def _mixed(
        self, X: FloatArray, mean: FloatArray, root: float, noise: float
    ) -> tuple[FloatArray, FloatArray]:
        """Choose the mixtures, and return their columns and `held`."""
        (n, d), found = X.shape, None
        if n <= d:
            unit = np.hypot.reduce(self.size, initial=root)  # one for all, as in the penalty
            self.unit = np.full(d, unit)
            A = Standardized(X, mean, self.unit)[:]
            found = mixtures.of_the_rows(A[:, :d], root / unit, noise)
        if not found:
            self.unit = np.hypot(self.size, root)
            A, held = Standardized(X, mean, self.unit)[:], root / self.unit
            even, self.tangled = mixtures.of_the_columns(A[:, :d], held, noise)
            found = mixtures.with_separate_penalties(even, held)
        self.mixtures, held = found
        for rows in blocks(A, least=250):
            A[rows, d - len(held) : d] = A[rows, :d] @ self.mixtures
        return A[:, d - len(held) :], held

    def weights(self, V: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the W and b that give X the scores that V gives A."""
        W, unmixed = np.zeros((*V.shape[:-1], len(self.used))), V[..., :-1]
        if self.mixtures is not None:
            unmixed = unmixed @ self.mixtures.T
        W[..., self.used] = unmixed / self.unit
        return W, V[..., -1] - W @ self.mean


def _may_be_alike(A: FloatArray, share: FloatArray) -> bool:
    """Say whether some mixture hardly spreads. Each column's spread is `share` of its size."""
    if len(A) < A.shape[1]:
        return True
    some = A[:: 1 + len(A) // (1_000 + 10 * A.shape[1])][:, :-1]
    return not is_positive_definite(some.T @ some / len(some) - np.diag(1e-3 + (1e-6 / share) ** 2))
