"""Turn what a student passes into an array of floats, or say why that cannot be done."""

from itertools import zip_longest
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FloatArray = NDArray[np.floating[Any]]


def is_missing(value: object) -> bool:
    """Say whether value is None, NaN or one of pandas' marks for a gap."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def as_array(values: Any, name: str) -> NDArray[Any]:
    """Return values as an array of any type."""
    if values is None:
        raise ValueError(f"{name} is None, not an array. Does the function that made it `return`?")
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix, not an array. Pass {name}.toarray().")
    try:
        array = np.asarray(values.to_numpy() if is_frame(values) else values)  # which is quicker
    except ValueError:
        raise ValueError(
            f"The rows of {name} have different lengths. Give every row the same number of entries."
        ) from None
    if array.shape == () and array.dtype == object and not _is_number_or_gap(array.item()):
        raise ValueError(
            f"{name} is a {type(values).__name__}, but it should be a list or an array. "
            "Pass the values in it, as in list(values) or data.X."
        )
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        entries = np.asarray(values, dtype=object)  # NumPy turns a NaN among words into "nan"
        return array if all(isinstance(entry, str) for entry in entries.flat) else entries
    return array


def as_floats(values: ArrayLike, name: str = "z") -> FloatArray:
    """Return values in float64, or in float32 if they came as float32 or float16. NaN passes."""
    if type(values) is np.ndarray and values.dtype.char in "fd" and values.dtype.isnative:
        return values
    array = as_array(values, name)
    if array.dtype in (np.float32, np.float16):
        return array.astype(np.float32, copy=False)
    if array.dtype.kind in "biuf":
        return array.astype(np.float64, copy=False)
    entries = (array.astype(str) if array.dtype.kind in "mM" else array).astype(object)  # dates
    wrong = ~np.vectorize(_is_number_or_gap, otypes=[bool])(entries)
    if wrong.any():
        names = column_names(values)
        column = f" (column {names[np.argwhere(wrong)[0, -1]]!r})" if names else ""
        raise ValueError(
            f"{_first(name, wrong)}{column} is {entries[wrong][0]!r:.60}, but {name} should hold "
            "only real numbers. Convert that entry's column, turn its categories into 0/1 "
            "columns, or leave it out."
        )
    floats = [np.nan if is_missing(entry) else float(entry) for entry in entries.flat]
    return np.array(floats, dtype=np.float64).reshape(array.shape)


def _is_number_or_gap(entry: object) -> bool:
    is_number = isinstance(entry, Number | np.bool_) and not isinstance(entry, complex)
    return is_number or is_missing(entry)


def as_scores(values: ArrayLike, axis: int) -> FloatArray:
    """Return z as floats with a score for each class along the axis."""
    z = as_floats(values)
    if not isinstance(axis, int | np.integer) or not -z.ndim <= axis < z.ndim or z.shape[axis] == 0:
        raise ValueError(
            f"z has shape {z.shape}, so it has no scores along axis {axis}. "
            "Pass one score for each class, as in [2.0, -1.0, 0.5], or one such row per sample."
        )
    if axis == -1 and z.ndim == 2 and len(z) > z.shape[1] == 1:
        raise ValueError(
            f"z has shape {z.shape}, so each row has one score, whose probability is always 1. "
            "If the column holds one sample's scores, pass axis=0. If it holds one score for each "
            "sample, use sigmoid."
        )
    # With few classes, NumPy adds them up far sooner if each class's scores are stored together.
    return np.asfortranarray(z) if z.ndim == 2 and axis % 2 and z.shape[1] < 50 else z


def as_numbers(values: ArrayLike, name: str, *, infinite: bool = False) -> FloatArray:
    """Return at least one float, with no NaN, and no infinity unless that is allowed."""
    array = as_floats(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty (its shape is {array.shape}). It needs some numbers.")
    flat = array.ravel("K")
    if np.vdot(flat, flat) < np.inf:  # a NaN or an infinity anywhere would show up in it
        return array
    if np.isnan(array).any():
        raise ValueError(
            f"{_first(name, np.isnan(array))} is NaN (not a number). If it is a gap in the data, "
            "fill it with helpers.features.Imputer or drop its row; if it was computed, look for "
            "an overflow or a 0/0."
        )
    if not infinite and np.isinf(array).any():
        raise ValueError(
            f"{_first(name, np.isinf(array))} is infinite, but {name} should be finite. "
            "Look for a division by zero or a log of zero where it was made."
        )
    return array


def as_probabilities(values: ArrayLike, name: str) -> FloatArray:
    """Return floats that lie from 0 to 1."""
    array = as_numbers(values, name, infinite=True)
    if array.min() < 0 or array.max() > 1:
        outside = (array < 0) | (array > 1)
        raise ValueError(
            f"{_first(name, outside)} is {array[outside][0]}, but a probability lies from 0 to 1. "
            "If these are scores, pass them through sigmoid or softmax first."
        )
    return array


def require_sum_of_one(P: FloatArray, name: str) -> None:
    """Refuse probabilities whose rows do not sum to 1, allowing for a little rounding."""
    totals = np.einsum("...c->...", P)
    wrong = np.abs(totals - 1) > 0.002
    if wrong.any():
        raise ValueError(
            f"{_first(name, wrong)} sums to {totals[wrong][0]:.6g}, but the probabilities of all "
            "outcomes should sum to 1. Is an outcome left out, or were they normalized along the "
            "wrong axis?"
        )


def as_vector(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Return the array with shape (n,), reading an (n, 1) column or a lone number as such."""
    if array.ndim <= 1 or array.shape[1:] == (1,):
        return array.reshape(-1)
    mend = f"{name}.ravel()" if array.shape[0] == 1 else f"one column, such as {name}[:, 1]"
    raise ValueError(
        f"{name} has shape {array.shape}, but it should be a flat list of values, of shape (n,). "
        f"Did you mean {mend}?"
    )


def as_features(values: ArrayLike, *, gaps: bool = False) -> FloatArray:
    """Return X as a finite n × d table. With gaps=True it may hold NaN."""
    X = as_floats(values, "X")
    as_numbers(np.where(np.isnan(X), 0, X) if gaps else X, "X")
    if X.ndim != 2:
        mend = (
            "Reshape your data: np.reshape(X, (-1, 1)) for one feature, or np.reshape(X, (1, -1)) "
            "for one sample."
            if X.ndim < 2
            else "Flatten each sample with X.reshape(len(X), -1)."
        )
        raise ValueError(
            f"X has shape {X.shape}, but it should be a table with one row for each sample and "
            f"one column for each feature. {mend}"
        )
    return X


def column_names(table: object) -> list[Any] | None:
    """Return a DataFrame's column names, or None for a table that has none."""
    return list(getattr(table, "columns", [])) or None


def is_frame(table: object) -> bool:
    """Say whether this is a pandas DataFrame, without importing pandas."""
    return hasattr(table, "columns") and hasattr(table, "iloc")


def require_same_columns(
    shape: tuple[int, ...], names: list[Any] | None, d: int, fitted_names: list[Any] | None
) -> None:
    """Refuse a table whose columns are not the d columns that `fit` saw."""
    if names and fitted_names:
        texts = [[str(name) for name in side] for side in (names, fitted_names)]
        # pandas calls nameless columns 0, 1, ..., which say nothing beside quite other names.
        nameless = [str(j) for j in range(d)] in texts and set(texts[0]).isdisjoint(texts[1])
        if texts[0] != texts[1] and not nameless:
            j = next(j for j, (a, b) in enumerate(zip_longest(*texts)) if a != b)
            found, expected = (repr(n[j]) if j < len(n) else "none" for n in (names, fitted_names))
            raise ValueError(
                f"For column {j}, X has {found}, but fit was given {expected}. "
                "Select the same columns, in the same order."
            )
    if shape[1] != d:
        mend = "Did you mean X.T?" if shape[0] == d else "Prepare it as you did the training set."
        raise ValueError(f"X has {shape[1]} columns, but fit was given {d}. {mend}")


def _first(name: str, found: NDArray[np.bool_]) -> str:
    """Spell out the first place where found is true, as in X[3, 1]."""
    return f"{name}{np.argwhere(found)[0].tolist()}" if found.ndim else name
