"""A table that is standardized as it is used, since a copy of X can cost more than its fit."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import DTypeLike

from helpers._blocks import blocks
from helpers._validation import FloatArray, IntArray

NARROW = 64  # a table with fewer columns is quicker to use by columns


@dataclass(frozen=True)
class Standardized:
    """Acts as the array A = [(X - mean) / unit, 1]: `A[rows]`, `A @ V` and `E @ A` all work."""

    X: FloatArray
    mean: FloatArray
    unit: FloatArray

    __array_ufunc__ = None  # NumPy then leaves `E @ A` to this class

    def __len__(self) -> int:
        return len(self.X)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.X), self.X.shape[1] + 1

    @property
    def dtype(self) -> DTypeLike:
        return self.X.dtype

    def suits_float32(self) -> bool:
        """Say whether X is in float32's range, and near enough to 0 to be centered afterwards."""
        return bool(((abs(self.mean) < 100 * self.unit) & (abs(np.log10(self.unit)) < 15)).all())

    def astype(self, dtype: DTypeLike) -> Standardized:
        copy = np.empty_like(self.X, dtype, "F" if self.shape[1] < NARROW else "K")
        for rows in blocks(copy, least=250):
            copy[rows] = self.X[rows]
        return replace(self, X=copy)

    def __getitem__(self, rows: slice | IntArray) -> FloatArray:
        X = self.X[rows]
        A = np.ones((len(X), X.shape[1] + 1), X.dtype)
        np.multiply(X - self.mean.astype(X.dtype), (1 / self.unit).astype(X.dtype), out=A[:, :-1])
        return A

    def __matmul__(self, V: FloatArray) -> FloatArray:
        W = V[:-1].T / self.unit
        Z = (W.astype(self.dtype) @ self.X.T).T
        Z += (V[-1] - W @ self.mean).astype(self.dtype)
        return Z

    def __rmatmul__(self, E: FloatArray) -> FloatArray:
        total = E.sum(axis=-1, keepdims=True)
        return np.concatenate([(E @ self.X - total * self.mean) / self.unit, total], axis=-1)
