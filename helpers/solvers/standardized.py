"""A table that is standardized as it is used, since a copy of X can cost more than its fit."""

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

    def astype(self, dtype: DTypeLike) -> FloatArray:
        A = np.empty_like(self.X, dtype, "F" if self.shape[1] < NARROW else "K", shape=self.shape)
        mean, factor = np.array([np.append(self.mean, 0), np.append(1 / self.unit, 1)], dtype)
        for rows in blocks(A, least=250):
            block = A[rows]
            block[:, :-1], block[:, -1] = self.X[rows], 1
            block -= mean
            block *= factor
        return A

    def __getitem__(self, rows: slice | IntArray) -> FloatArray:
        return replace(self, X=self.X[rows]).astype(float)

    def __matmul__(self, V: FloatArray) -> FloatArray:
        W = V[:-1].T / self.unit
        Z = (W @ self.X.T).T
        Z += V[-1] - W @ self.mean
        return Z

    def __rmatmul__(self, E: FloatArray) -> FloatArray:
        total = E.sum(axis=-1, keepdims=True)
        return np.concatenate([(E @ self.X - total * self.mean) / self.unit, total], axis=-1)
