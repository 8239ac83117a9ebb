"""The guesses at H⁻¹ that L-BFGS corrects. All treat each class as a logistic regression."""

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
    if is_wide(n, d) and not exact:
        return _through_the_rows(A, classes * (1 - classes), l2)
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


def _through_the_rows(A: FloatArray, bends: FloatArray, l2: float | FloatArray) -> Inverse:
    """With H = D + Aᵀ S² A, and D and S diagonal, Woodbury's formula needs only an n × n inverse:

    H⁻¹ = D⁻¹ - D⁻¹ Aᵀ S (I + S A D⁻¹ Aᵀ S)⁻¹ S A D⁻¹
    """
    slack = SLACK * float(bends.mean())
    D, roots = l2 + slack + LEAST, []
    for bend in bends:
        rows = np.flatnonzero(bend >= 10 * slack)
        S, B = np.sqrt(bend[rows] / len(A)).astype(A.dtype), A[rows]
        B *= S[:, None]
        B /= np.sqrt(D).astype(A.dtype)
        M = B @ B.T
        M[np.diag_indices(len(M))] += 1 + 1e-6 * M.trace()  # the I, and more than rounding loses
        roots.append((rows, _inverse_root(M) * S))

    def inverse(gradient: FloatArray) -> FloatArray:
        G = np.atleast_2d(gradient) / D
        Z, E = A @ G.T, np.zeros_like(bends, A.dtype)
        for c, (rows, T) in enumerate(roots):
            E[c, rows] = T.T @ (T @ Z[rows, c])
        return (G - E @ A / D).reshape(gradient.shape)

    return inverse


def _inverse_root(M: FloatArray) -> FloatArray:
    """Return the triangle T with Tᵀ T = M⁻¹. By halves, it is 4 times as quick as `inv`."""
    if len(M) <= 48:
        return np.linalg.inv(np.linalg.cholesky(M))
    k, T = len(M) // 2, np.zeros_like(M)
    T[:k, :k] = first = _inverse_root(M[:k, :k])
    L = M[k:, :k] @ first.T
    T[k:, k:] = second = _inverse_root(M[k:, k:] - L @ L.T)
    T[k:, :k] = -second @ (L @ first)
    return T


def price_in_moves(n: int, d: int, C: int = 1, *, exact: bool) -> float:
    """Return about how many moves take as long as `of_each_class`, if there is room for it."""
    if is_wide(n, d) and not exact:
        size, build = n, n * n * (n + d) / 2 + 2e7
    else:
        size, build = d, 0.7 * min(n, _enough_rows(d)) * d * (d + 200) + 5 * d**3 + 1e7
    move = 9 * n * d * min(C, 6) + 400 * n * C + 5e6
    return C * build / move if C * size**2 <= max(4 * n * d, 1e6) else np.inf


def is_wide(n: int, d: int) -> bool:
    """Say whether an n × n inverse by halves is quicker than a d × d one by `inv`."""
    return n < 1.5 * d


def _enough_rows(d: int) -> int:
    return 1_000 + 20 * d
