"""Make the columns well conditioned, once, before Newton's first step.

They are always standardized. But columns such as x⁷ and x⁸ are nearly the same, and without a firm
penalty their Hessian cannot be solved in float64. Those we replace with mixtures of them that are
uncorrelated and equally spread. The weights found are turned back into weights for X.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers._blocks import blocks
from helpers._spread import ROUNDINGS, is_constant, mean_and_scale
from helpers._validation import FloatArray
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
        self.mixtures, self.tangled = None, np.zeros(d, dtype=bool)

        self.unit = np.hypot(scale, root)
        A: Any = Standardized(X, mean, self.unit)
        held = root / self.unit  # a weight v costs (held · v)² / 2
        if d <= MAX_COLUMNS and (held**2 <= FIRM).any() and _may_be_alike(A, scale / self.size):
            self.unit = np.hypot(self.size, root)
            A, held = Standardized(X, mean, self.unit)[:], root / self.unit
            self.mixtures, self.tangled = _even_mixtures(A[:, :d], held, noise)
            self.mixtures, held = _with_separate_penalties(self.mixtures, held)
            for rows in blocks(A, least=250):
                A[rows, d - len(held) : d] = A[rows, :d] @ self.mixtures
            A = A[:, d - len(held) :]
        elif is_small(problem) or not A.suits_float32():
            A = A[:]
        self.problem = replace(problem, X=A, l2=np.append(held**2, 0))

    def weights(self, V: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the W and b that give X the scores that V gives A."""
        W, unmixed = np.zeros((*V.shape[:-1], len(self.used))), V[..., :-1]
        if self.mixtures is not None:
            unmixed = unmixed @ self.mixtures.T
        W[..., self.used] = unmixed / self.unit
        return W, V[..., -1] - W @ self.mean


def _may_be_alike(A: FloatArray, share: FloatArray) -> bool:
    """Say whether some mixture hardly spreads. Each column's spread is `share` of its size."""
    some = A[:: 1 + len(A) // (1_000 + 10 * A.shape[1])][:, :-1]
    return not is_positive_definite(some.T @ some / len(some) - np.diag(1e-3 + (1e-6 / share) ** 2))


def _even_mixtures(
    A: FloatArray, held: FloatArray, noise: float
) -> tuple[FloatArray, NDArray[np.bool_]]:
    """Return mixtures along which variance + penalty is 1, and the columns that may have lost data.

    A mixture that holds only rounding errors is dropped. That is right for °C beside °F. But where
    the same columns make another one with only half of its digits left, they are fading away as
    the powers of a year do, and the dropped one may have been real.
    """
    spread, axes = _principal_axes(A, held)
    dropped = spread <= noise * spread.max(initial=1)
    fading = ~dropped & (spread < 5 * noise**0.5)
    shares = [np.linalg.norm(axes[:, which], axis=1) for which in (dropped, fading)]
    return axes[:, ~dropped] / spread[~dropped], np.minimum(*shares) > 0.01


def _with_separate_penalties(
    mixtures: FloatArray, held: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Turn the mixtures so that each has a penalty of its own. Return them, and the new `held`."""
    none = np.zeros(mixtures.shape[1])
    if not held.any():
        return mixtures, none
    held, turn = _principal_axes(len(held) ** 0.5 * held[:, None] * mixtures, none)
    return mixtures @ turn, held.clip(max=1)


def _principal_axes(A: FloatArray, held: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the roots of the eigenvalues of AᵀA / n + diag(held²), and its eigenvectors."""
    squares = A.T @ A
    squares /= len(A)
    squares[np.diag_indices(len(held))] += held**2
    variance, axes = np.linalg.eigh(squares)
    if (variance > 1e-8 * variance.max(initial=0)).all():
        return np.sqrt(variance), axes
    # Squaring has lost half of the digits. QR finds an R with RᵀR = AᵀA, and never squares.
    R = np.diag(held * len(A) ** 0.5)
    for rows in blocks(A, least=4 * len(held)):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[rows]]), mode="r"))
    _, spread, axes = np.linalg.svd(R / len(A) ** 0.5)
    return spread, axes.T
