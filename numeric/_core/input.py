"""Validation of arrays, lists, data frames, column names, models and sizes.

Every function returns a plain, finite, C-contiguous float array (which may be the caller's own, so never write to
it) or raises a `ValueError` that names the argument and the cause.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int64]
Names: TypeAlias = tuple[str, ...] | None
Model: TypeAlias = tuple[int, ...]
Columns: TypeAlias = Iterable[int | str]
Result = TypeVar("Result", float, Array)

INDICATORS = "code categories as indicator columns, with pandas.get_dummies for one"


def _labels(value: Any, axis: str) -> Any:
    """The `columns` or `index` of a frame, series or Arrow table; None for arrays and lists."""
    labels = getattr(
        value, "column_names" if axis == "columns" and hasattr(type(value), "column_names") else axis, None
    )
    return None if callable(labels) else labels


def _names(labels: Any, name: str) -> Names:
    if labels is None or list(labels) == list(range(len(labels))):
        return None
    names = tuple(str(label) for label in labels)
    if len(set(names)) < len(names):
        repeated = next(label for label in names if names.count(label) > 1)
        raise ValueError(f"{name} has more than one column named {repeated!r}")
    return names


def _place(value: Any, index: Sequence[int]) -> str:
    """Where an entry is, as ' at row 3, column 1', with the labels of a frame."""
    parts = []
    for word, axis, position in zip(("row", "column"), ("index", "columns"), index, strict=False):
        labels = _labels(value, axis)
        label = position if labels is None else list(labels)[position]
        parts.append(f"{word} {position}" + ("" if str(label) == str(position) else f" ({str(label)!r})"))
    return " at " + ", ".join(parts) if parts else ""


def _pandas_floats(value: Any, name: str) -> Array | None:
    """A frame or series as floats, whatever mix of numeric types it has; None if it needs a look at each entry."""
    kinds = list(value.dtypes.items()) if value.ndim == 2 else [(value.name, value.dtype)]
    for label, dtype in kinds:
        if dtype.name == "category" or dtype.kind in "mMc":
            column = "" if label is None else f" in column {label!r}"
            remedy = INDICATORS if dtype.name == "category" else "convert it to numbers"
            raise ValueError(f"{name} must hold real numbers, but has the type {dtype}{column}; {remedy}")
    if any(dtype.kind not in "fiub" for _, dtype in kinds):
        return None
    return np.asarray(value.astype(np.float64), order="C")


def _floats(value: Any, name: str) -> Array:
    """Convert to floats, with every kind of missing value as NaN."""
    if type(value) is np.ndarray and value.dtype.kind in "fiub":
        return np.asarray(value, dtype=np.float64, order="C")
    if hasattr(value, "iloc") and (converted := _pandas_floats(value, name)) is not None:
        return converted
    if not hasattr(value, "iloc") and (labels := _labels(value, "columns")):
        # A Polars or Arrow table converted whole would cast its dates to the type of its other columns.
        return np.stack([_floats(value[label], f"column {label!r} of {name}") for label in labels], axis=1)
    if hasattr(value, "toarray"):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    if isinstance(value, Mapping | str) or value is None:
        raise ValueError(f"{name} must be an array, a list or a data frame, not {value!r:.60}")
    try:
        raw = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be rectangular, but its rows differ in length") from error
    if raw.dtype.kind in "fiub":
        array = np.asarray(raw, dtype=np.float64, order="C")
    elif raw.dtype.kind in "OUS":
        entries = np.asarray(value, dtype=object)
        array = np.empty(entries.shape)
        for index, entry in np.ndenumerate(entries):
            if entry is None or type(entry).__name__ == "NAType":
                array[index] = np.nan
            elif hasattr(entry, "__float__") and not isinstance(entry, str | bytes | complex):
                array[index] = float(entry)
            else:
                remedy = f"; convert text to numbers, and {INDICATORS}" if isinstance(entry, str) else ""
                raise ValueError(f"{name} must hold real numbers, but has {entry!r:.60}{_place(value, index)}{remedy}")
    else:
        raise ValueError(f"{name} must hold real numbers, not {raw.dtype}")
    mask = getattr(value, "mask", None)
    return np.where(mask, np.nan, array) if isinstance(mask, np.ndarray) else array


def as_array(value: Any, name: str, ndim: int | None = None, *, allow_missing: bool = False) -> Array:
    """A non-empty array of finite floats; with `allow_missing`, NaN may stand for a missing entry."""
    array = _floats(value, name)
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} must be {ndim}-dimensional, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}")
    good = ~np.isinf(array) if allow_missing else np.isfinite(array)
    if not good.all():
        index = tuple(int(i) for i in np.argwhere(~good)[0])
        what = "a missing value (NaN)" if np.isnan(array[index]) else "an infinite value"
        others = int((~good).sum()) - 1
        more = f", and {others:,} more that {'is' if others == 1 else 'are'} not finite" if others else ""
        raise ValueError(f"{name} has {what}{_place(value, index)}{more}")
    return array


def as_matrix(value: Any, name: str = "X") -> tuple[Array, Names]:
    """A matrix and its column names, if it has any."""
    return as_array(value, name, 2), _names(_labels(value, "columns"), name)


def as_vector(value: Any, name: str, length: int | None = None) -> Array:
    """A vector, of the given length if there is one. A single column counts as a vector."""
    array = as_array(value, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must be a vector, but has shape {array.shape}")
    if length is not None and len(array) != length:
        raise ValueError(f"{name} must have {length} entries, but has {len(array)}")
    return array


def as_named_vector(value: Any, name: str, length: int | None = None) -> tuple[Array, Names]:
    """A vector with one entry per covariate, and the names in its index, if it has any."""
    return as_vector(value, name, length), _names(_labels(value, "index"), name)


def as_symmetric(value: Any, name: str) -> tuple[Array, Names]:
    """A symmetric matrix and its column names. Asymmetry at the level of rounding is averaged away."""
    matrix, names = as_matrix(value, name)
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"{name} must be square, but has shape {matrix.shape}")
    rows = _names(_labels(value, "index"), name)
    if names and rows and rows != names and set(rows) == set(names):
        raise ValueError(f"{name} has its rows and its columns in different orders")
    if (matrix == matrix.T).all():
        return matrix, names
    size = np.abs(matrix)
    root = np.sqrt(size.diagonal())
    excess = np.abs(matrix - matrix.T) - 1e-10 * np.maximum(size, np.outer(root, root)) - 1e-15 * size.max()
    i, j = np.unravel_index(excess.argmax(), excess.shape)
    if excess[i, j] > 0:
        raise ValueError(
            f"{name} must be symmetric, but entry ({i}, {j}) is {matrix[i, j]} and entry ({j}, {i}) is {matrix[j, i]}"
        )
    return np.ascontiguousarray(matrix / 2 + matrix.T / 2), names


def common_names(**named: Names) -> Names:
    """The column names that several arguments share; arguments without names are passed over."""
    given = [(name, names) for name, names in named.items() if names is not None]
    for name, names in given[1:]:
        if names != given[0][1]:
            raise ValueError(f"{given[0][0]} and {name} name their columns differently: {given[0][1]} and {names}")
    return given[0][1] if given else None


def same_rows(X: Any, other: Any, name: str) -> None:
    """Refuse to pair by position two pandas objects whose rows have different labels."""
    rows, entries = _labels(X, "index"), _labels(other, "index")
    if hasattr(rows, "equals") and entries is not None and not rows.equals(entries):
        raise ValueError(f"X and {name} have different row labels; align them, or pass arrays to pair rows by position")


def as_data(X: Any, y: Any, *, allow_missing: bool = False) -> tuple[Array, Array, Names]:
    """Covariates, response and column names. A vector X is one column. `allow_missing` applies to X alone."""
    X = X.to_frame() if hasattr(X, "iloc") and X.ndim == 1 else X
    design, names = as_array(X, "X", allow_missing=allow_missing), _names(_labels(X, "columns"), "X")
    design = design[:, None] if design.ndim == 1 else design
    if design.ndim != 2:
        raise ValueError(f"X must be 2-dimensional, but has shape {design.shape}")
    response = as_vector(y, "y")
    if len(response) != len(design):
        raise ValueError(f"X has {len(design)} rows, but y has {len(response)} entries")
    same_rows(X, y, "y")
    return design, response, names


def as_moments(sigma: Any, gamma: Any, suffix: str = "") -> tuple[Array, Array, Names]:
    """A symmetric matrix, a vector of the same dimension, and their column names."""
    matrix, names = as_symmetric(sigma, "sigma" + suffix)
    vector, entries = as_named_vector(gamma, "gamma" + suffix, len(matrix))
    return matrix, vector, common_names(**{"sigma" + suffix: names, "gamma" + suffix: entries})


def _is_integer(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def as_count(value: Any, name: str, minimum: int = 1) -> int:
    """An integer that is at least `minimum`."""
    if not _is_integer(value) or value < minimum:
        raise ValueError(f"{name} must be an integer of at least {minimum}, not {value!r}")
    return int(value)


def as_size(k: Any, p: int) -> int:
    """A model size with 1 <= k <= p."""
    if not _is_integer(k) or not 1 <= k <= p:
        raise ValueError(f"k must be an integer between 1 and the number of columns, {p}, not {k!r}")
    return int(k)


def as_real(value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False) -> float:
    """A finite number in [low, high], or in (low, high) if `strict`."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if math.isfinite(number) and (low < number < high if strict else low <= number <= high):
            return number
    sides = (("above", "below") if strict else ("of at least", "of at most"), (low, high))
    limits = " and".join(f" {word} {limit:g}" for word, limit in zip(*sides, strict=True) if math.isfinite(limit))
    raise ValueError(f"{name} must be a finite number{limits}, not {value!r}")


def as_positive(value: Any, name: str) -> float:
    """A finite number above 0."""
    return as_real(value, name, 0, strict=True)


def as_model(model: Any, p: int, names: Names = None, name: str = "model", *, allow_empty: bool = False) -> Model:
    """Distinct 0-based columns, in the order given (a set is sorted). None means every column."""
    if model is None:
        return tuple(range(p))
    if isinstance(model, str) or not isinstance(model, Iterable):
        raise ValueError(f"{name} must be a sequence of columns, such as [{model!r}], not {model!r}")
    columns = []
    for column in model:
        if isinstance(column, str):
            column = str(column)
            if names is None or column not in names:
                known = "the data have no column names" if names is None else f"the columns are {list(names)}"
                raise ValueError(f"{name} names the column {column!r}, but {known}")
            columns.append(names.index(column))
        elif _is_integer(column) and 0 <= column < p:
            columns.append(int(column))
        else:
            raise ValueError(f"{name} has the column {column!r}, but a column is a name or an integer in 0..{p - 1}")
    if not columns and not allow_empty:
        raise ValueError(f"{name} must have at least one column")
    if len(set(columns)) < len(columns):
        raise ValueError(f"{name} repeats a column: {describe(columns, names)}")
    return tuple(sorted(columns) if isinstance(model, set | frozenset) else columns)


def select_names(model: Iterable[int], names: Names) -> Names:
    """The names of a model's columns, if there are names."""
    return None if names is None else tuple(names[column] for column in model)


def describe(model: Iterable[int], names: Names = None) -> str:
    """A model as it reads in a message: by name where there are names."""
    return "(" + ", ".join(str(int(column)) if names is None else repr(names[column]) for column in model) + ")"


def finite(result: Result, name: str) -> Result:
    """Pass on a computed number or array, unless it overflowed."""
    if not np.isfinite(result).all():
        raise ValueError(f"{name} overflows the range of floating point; rescale the data")
    return result
