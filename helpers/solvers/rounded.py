"""The table in float32, for the quick steps of L-BFGS. Half the bytes take half the time."""

import numpy as np

from helpers._validation import FloatArray, IntArray

FEW_CLASSES = 5
CACHE = 25e6  # bytes


class Rounded:
    """Acts as a float32 copy of A: `A[rows]`, `A @ V` and `E @ A` all work."""

    __array_ufunc__ = None  # NumPy then leaves `E @ A` to this class

    def __init__(self, A: FloatArray) -> None:
        self.table = A.astype(np.float32)
        self.shape, self.dtype = self.table.shape, self.table.dtype

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: IntArray) -> FloatArray:
        return self.table[rows]

    def __matmul__(self, V: FloatArray) -> FloatArray:
        return _product(V.T, self.table.T).T

    def __rmatmul__(self, E: FloatArray) -> FloatArray:
        return _product(E, self.table)


def _product(M: FloatArray, table: FloatArray) -> FloatArray:
    """Return M @ table, where M is a vector, or has a row for each class.

    A product of two matrices starts by copying them, so a few products of vectors can be quicker.
    """
    M = M.astype(table.dtype, "C", copy=False)
    if M.ndim == 2 and len(M) <= FEW_CLASSES and table.nbytes < CACHE:
        return (M[:, None] @ table)[:, 0]
    return M @ table
