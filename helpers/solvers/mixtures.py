"""Mixtures of columns that are uncorrelated and equally spread, to replace those that are alike."""

import numpy as np
from numpy.typing import NDArray

from helpers._blocks import blocks
from helpers._validation import FloatArray


def of_the_rows(A: FloatArray, held: float, noise: float) -> tuple[FloatArray, FloatArray] | None:
    """Return mixtures for a wide table, and their `held`, unless its rows are alike.

    The best weights are a sum of multiples of the rows, so the n × n table A Aᵀ is enough.
    A is centered, and in a unit that gave its rows a length of about 1 before that.
    """
    rank = len({hash(row.tobytes()) for row in A}) - 1  # centered rows add up to 0
    variance, U = np.linalg.eigh(A @ A.T / len(A))
    variance, U = variance[-rank:], U[:, -rank:]
    if variance[0] > 1e-8 * variance[-1]:
        axes = A.T @ (U / np.sqrt(len(A) * variance))
    else:  # squaring has lost half of the digits
        axes, lengths, _ = np.linalg.svd(A.T, full_matrices=False)
        variance, axes = lengths[:rank] ** 2 / len(A), axes[:, :rank]
    if variance.min() < max(noise, 1e-9) ** 2:
        return None
    spread = np.sqrt(variance + held**2)
    axes /= spread
    return axes, held / spread


def of_the_columns(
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


def with_separate_penalties(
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
