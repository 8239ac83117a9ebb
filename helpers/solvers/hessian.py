"""The Hessian: how the slope along each weight changes as each weight moves. See tutorial 2."""

from functools import reduce
from math import prod
from operator import add

import numpy as np

from helpers._blocks import blocks
from helpers._validation import FloatArray
from helpers.solvers.problem import Problem

MAX_WORK = 6e6  # multiplications for a Hessian; past this, L-BFGS is quicker than exact steps
MAX_COLUMNS = 500  # past this, finding the least curvature costs more than another step
NEARBY = 1e-4  # the curvature is still the same at weights this far away
ROUNDING = 1e-14


def is_small(problem: Problem) -> bool:
    """Say whether the Hessian can be built and solved in about a millisecond."""
    n, n_weights = len(problem.y), problem.X.shape[1] * prod(problem.head.shape)
    return (n + n_weights) * (n_weights + 20) ** 2 <= MAX_WORK


def hessian(A: FloatArray, P: FloatArray, l2: float | FloatArray) -> FloatArray:
    """Return the Hessian of the objective, with a row and a column for each weight."""
    of_rows = _logistic if P.ndim == 1 else _softmax
    H: FloatArray = reduce(add, (of_rows(A[rows], P[rows]) for rows in blocks(A, least=1_000)))
    H = np.divide(H, len(A), dtype=float)
    diagonal = H.reshape(-1)[:: len(H) + 1].reshape(-1, A.shape[1])
    # A direction with no curvature would make `solve` fail. Give it a rounding error's worth.
    diagonal += l2 + ROUNDING * (diagonal + ROUNDING)
    return H


def has_bottom_nearby(problem: Problem, Z: FloatArray, slope: float) -> bool:
    """Say whether slope / curvature, the distance to the bottom, is surely small at the scores Z.

    Each row adds to the Hessian, so a few rows, each with its least likely class, give a floor.
    """
    n, d = problem.X.shape
    if d > MAX_COLUMNS:
        return False
    rows = slice(None, None, min(10, 1 + n // (10 * d)))
    P = problem.head.probabilities(Z[rows])
    H = hessian(problem.X[rows], P.reshape(len(P), -1).min(axis=1), 0) * len(P) / n
    return is_positive_definite(H - slope / NEARBY * np.eye(d))


def is_positive_definite(H: FloatArray) -> bool:
    """Say whether every eigenvalue is above 0. Only then do Cholesky's factors exist."""
    try:
        return bool(np.isfinite(np.linalg.cholesky(H)[-1:]).all())
    except np.linalg.LinAlgError:
        return False


def _logistic(A: FloatArray, p: FloatArray) -> FloatArray:
    """Return Σ p (1 - p) a aᵀ over the rows a. As Bᵀ B, only half of it has to be computed."""
    B = A * np.sqrt(p * (1 - p))[:, None]
    return B.T @ B


def _softmax(A: FloatArray, P: FloatArray) -> FloatArray:
    """Return the table of blocks whose block (c, k) is -Σ p_c p_k a aᵀ, for classes c ≠ k.

    Block (c, c) is Σ p_c (1 - p_c) a aᵀ, and 1 - p_c is the sum of the other p_k.
    """
    (n, m), C = A.shape, P.shape[1]
    B = (P.T[:, None] * A.T).reshape(C * m, n)
    H, c = -(B @ B.T).reshape(C, m, C, m), np.arange(C)
    H[c, :, c] = 0
    H[c, :, c] = -H.sum(axis=2)
    return H.reshape(C * m, C * m)
