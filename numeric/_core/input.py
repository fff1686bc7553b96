"""Validation of arrays, labelled vectors and matrices, models and sizes. `dataset.read` builds on it for X and y.

Every function returns a plain, finite, C-contiguous float array (which may be the caller's own, so never write to
it) or raises a `ValueError` that names the argument and the cause.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .labels import Labels, NamedArray, Position, listing, numbered

if TYPE_CHECKING:
    from .tables import Frame


class Tabular(Protocol):
    """A pandas, Polars or Arrow table."""

    @property
    def columns(self) -> object: ...


Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int64]
Names: TypeAlias = tuple[str, ...] | None
Model: TypeAlias = tuple[int, ...]
# What users pass. A `Table` is X or y, or a formula or its data. `Columns` are names, numbers or a mask.
Matrix: TypeAlias = ArrayLike | Tabular
Vector: TypeAlias = ArrayLike | Mapping[str, float]
Table: TypeAlias = Matrix | Mapping[str, ArrayLike] | str
Columns: TypeAlias = Iterable[int | str | np.integer | np.bool_]
Result = TypeVar("Result", float, Array)

INTERCEPT = "(intercept)"


def frame_of(value: object, name: str) -> "Frame | None":
    """A table or a column of one; None for an array or a list, for which narwhals is not even imported."""
    if isinstance(value, (np.ndarray, np.generic)) and not value.dtype.names:
        return None
    if value is None or isinstance(value, (list, tuple, range, int, float, str)):
        return None
    from .tables import as_frame

    return as_frame(value, name)


def _place(index: Sequence[int]) -> str:
    return (
        " at " + ", ".join(f"{word} {at}" for word, at in zip(("row", "column"), index, strict=False)) if index else ""
    )


def floats(value: Any, name: str) -> Array:
    """An array or nested lists as floats, in any memory layout, with every kind of missing value as NaN."""
    if type(value) is np.ndarray and value.dtype.kind in "fiub":
        return np.asarray(value, dtype=np.float64)
    if hasattr(value, "toarray"):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    if isinstance(value, str) or value is None:
        raise ValueError(f"{name} must be an array, a list or a data frame, not {value!r:.60}")
    masked = isinstance(value, np.ndarray) and hasattr(value, "mask")
    if isinstance(value, list | tuple):
        masked = any(issubclass(kind, np.ndarray) and hasattr(kind, "mask") for kind in set(map(type, value)))
    try:
        raw = np.ma.array(value) if masked else np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be rectangular, but its rows differ in length") from error
    if raw.dtype.kind in "fiub":
        array = np.asarray(raw, dtype=np.float64)
    elif raw.dtype.kind in "OUS":
        entries = np.asarray(value, dtype=object)
        array = np.empty(entries.shape)
        for index, entry in np.ndenumerate(entries):
            if entry is None or type(entry).__name__ == "NAType":
                array[index] = np.nan
            elif hasattr(entry, "__float__") and not isinstance(entry, str | bytes | complex):
                array[index] = float(entry)
            else:
                remedy = "; text is a factor only as a column of a data frame" if isinstance(entry, str) else ""
                raise ValueError(f"{name} must hold real numbers, but has {entry!r:.60}{_place(index)}{remedy}")
    else:
        raise ValueError(f"{name} must hold real numbers, not {raw.dtype}")
    return np.where(np.ma.getmaskarray(raw), np.nan, array) if masked else array


def refuse_gaps(
    array: Array, name: str, frame: "Frame | None" = None, columns: Sequence[Any] = (), allow_missing: bool = False
) -> None:
    """Name the first entry that is not finite. `columns` says which columns of the user's these are."""
    if not allow_missing and array.flags.forc:
        # A sum of squares is several times quicker than a look at each entry.
        flat = array.ravel("K")
        if math.isfinite(np.vdot(flat, flat)):
            return
    bad = np.isinf(array) if allow_missing else ~np.isfinite(array)
    if not bad.any():
        return
    index = np.argwhere(bad)[0].tolist()
    what = "a missing value (NaN)" if np.isnan(array[tuple(index)]) else "an infinite value"
    if len(columns) and len(index) > 1:
        index[1] = columns[index[1]]
    place = _place(index) if frame is None else " at " + frame.place(index[0], index[-1])
    others = int(bad.sum()) - 1
    more = f", and {others:,} more that {'is' if others == 1 else 'are'} not finite" if others else ""
    raise ValueError(f"{name} has {what}{place}{more}")


def _read(value: object, name: str, ndim: int | None = None) -> tuple[Array, "Frame | None"]:
    frame = frame_of(value, name)
    array = floats(value, name) if frame is None else frame.numbers(frame.names)
    array = array[:, 0] if frame and frame.vector else array
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} must be {ndim}-dimensional, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}")
    array = np.asarray(array, order="C")
    refuse_gaps(array, name, frame, frame.names if frame else ())
    return array, frame


def _index_names(value: object, frame: "Frame | None", name: str) -> Names:
    """The labels of a vector's entries, or of a matrix's rows."""
    if frame is None or frame.index is None:
        return value.names if isinstance(value, NamedArray) else None
    from .tables import labels_of

    return labels_of(frame.index.tolist(), name)


def as_array(value: object, name: str, ndim: int | None = None) -> Array:
    """A non-empty array of finite floats."""
    return _read(value, name, ndim)[0]


def read_vector(value: object, name: str, length: int | None = None) -> tuple[Array, "Frame | None"]:
    """`as_vector`, and the table that it came from."""
    array, frame = _read(value, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must be a vector, but has shape {array.shape}")
    if length is not None and len(array) != length:
        raise ValueError(f"{name} must have {length} entries, but has {len(array)}")
    return array, frame


def as_vector(value: object, name: str, length: int | None = None) -> Array:
    """A vector, of the given length if there is one. A single column counts as a vector."""
    return read_vector(value, name, length)[0]


def as_named_vector(value: object, name: str, length: int | None = None) -> tuple[Array, Names]:
    """A vector with one entry per covariate, and the names in its index or its keys, if it has any."""
    if isinstance(value, Mapping):
        return as_vector(list(value.values()), name, length), tuple(map(str, value))
    array, frame = read_vector(value, name, length)
    return array, _index_names(value, frame, name)


def label_order(labels: Names, name: str, model: Sequence[int], names: Names) -> list[int]:
    """Where each column of a model is among the labels of an argument. Without labels, it is in the same place."""
    wanted = [str(int(column)) if names is None else names[column] for column in model]
    if labels is None or (names is None and not all(map(str.isdigit, labels))):
        return list(range(len(wanted)))
    spelling = {"Intercept": INTERCEPT} if INTERCEPT in wanted else {}
    places = {spelling.get(label, label.replace("[T.", "[")): at for at, label in enumerate(labels)}
    places |= {label: at for at, label in enumerate(labels)}
    if not places.keys() >= set(wanted):
        raise ValueError(f"{name} has the labels {listing(labels)}, but the columns are {listing(wanted)}")
    return [places[label] for label in wanted]


def as_coefficients(value: object, name: str, model: Sequence[int], names: Names) -> Array:
    """A vector with an entry for each column of a model, matched by label if it has labels."""
    if not len(model) and not len(value):  # type: ignore[arg-type]
        return np.empty(0)
    vector, labels = as_named_vector(value, name, len(model))
    return vector if labels is None else vector[label_order(labels, name, model, names)]


def as_symmetric(value: object, name: str) -> tuple[Array, Names]:
    """A symmetric matrix and its column names. Asymmetry at the level of rounding is averaged away."""
    matrix, frame = _read(value, name, 2)
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"{name} must be square, but has shape {matrix.shape}")
    rows = _index_names(value, frame, name)
    names = rows if frame is None else frame.labels
    if rows and rows != names and set(rows) == set(names or map(str, range(len(rows)))):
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


def as_block(value: object, name: str, model: Sequence[int], names: Names) -> Array:
    """A symmetric matrix with a row for each column of a model, matched by label if it has labels."""
    matrix, labels = as_symmetric(value, name)
    if len(matrix) != len(model):
        raise ValueError(f"{name} must have shape {(len(model), len(model))}, but has {matrix.shape}")
    order = label_order(labels, name, model, names)
    return matrix[np.ix_(order, order)]


def common_names(**named: Names) -> Names:
    """The column names that several arguments share; arguments without names are passed over."""
    given = [(name, names) for name, names in named.items() if names is not None]
    for name, names in given[1:]:
        if names != given[0][1]:
            raise ValueError(f"{given[0][0]} and {name} name their columns differently: {given[0][1]} and {names}")
    return given[0][1] if given else None


def as_moments(sigma: object, gamma: object, suffix: str = "") -> tuple[Array, Array, Names]:
    """A symmetric matrix, a vector of the same dimension, and their column names."""
    matrix, names = as_symmetric(sigma, "sigma" + suffix)
    vector, entries = as_named_vector(gamma, "gamma" + suffix, len(matrix))
    if names is None and entries and set(entries) == set(map(str, range(len(matrix)))):
        vector, entries = vector[label_order(entries, "gamma" + suffix, range(len(matrix)), None)], None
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


def as_seconds(time_limit: float | None) -> float:
    """A time limit in seconds; infinite if there is none."""
    return math.inf if time_limit is None else as_real(time_limit, "time_limit", 0)


def as_positive(value: Any, name: str) -> float:
    """A finite number above 0."""
    return as_real(value, name, 0, strict=True)


def is_mask(entries: Sequence[object]) -> bool:
    return len(entries) > 0 and all(isinstance(entry, bool | np.bool_) for entry in entries)


def _masked(model: object, entries: Sequence[object], p: int, names: Labels | None, name: str) -> list[int]:
    """The columns that a mask keeps. It has an entry for each column, or for each term."""
    by_term = names is not None and len(entries) == len(names.terms)
    if not by_term and len(entries) != p:
        terms = f" or {len(names.terms)} terms" if names and len(names.terms) not in (0, p) else ""
        raise ValueError(f"{name} is a mask of {len(entries)} entries, but there are {p} columns{terms}")
    spans = list(names.terms.values()) if names and by_term else list(zip(range(p), strict=True))
    labels = _index_names(model, frame_of(model, name) if hasattr(model, "index") else None, name)
    order = label_order(labels, name, range(len(spans)), tuple(names.terms) if names and by_term else names)
    return [column for span, at in zip(spans, order, strict=True) if entries[at] for column in span]


def _columns(entry: Any, p: int, names: Labels | None, name: str) -> Model:
    """The columns that one entry of a model stands for."""
    if isinstance(entry, Position) and names and (names.coded or entry.name in names.numbers):
        entry = entry.name
    if isinstance(entry, str):
        if names is None or (found := names.find(entry)) is None:
            known = "the data have no column names" if names is None else f"the columns are {listing(names)}"
            raise ValueError(f"{name} names the column {str(entry)!r}, but {known}")
        return found
    if _is_integer(entry) and names and entry in names.rivals:
        other = f" or column number {entry}, {names[entry]!r}" if 0 <= entry < p else ""
        raise ValueError(
            f"{name} has the integer {entry}, which could be the column {names.rivals[entry]!r}{other}; "
            f"write the name as text, such as {names.rivals[entry]!r}"
        )
    if not (_is_integer(entry) and 0 <= entry < p):
        raise ValueError(f"{name} has the column {entry!r}, but a column is a name or an integer in 0..{p - 1}")
    return (int(entry),)


def as_model(model: Any, p: int, names: Names = None, name: str = "model", *, allow_empty: bool = False) -> Model:
    """Distinct 0-based columns, in the order given (a set is sorted), from names, numbers or a mask. None is all."""
    if model is None:
        return tuple(range(p)) if names is None else numbered(range(p), names)
    if isinstance(model, str) or not isinstance(model, Iterable):
        raise ValueError(f"{name} must be a sequence of columns, such as [{model!r}], not {model!r}")
    entries, labels = list(model), names if names is None or isinstance(names, Labels) else Labels(names)
    if is_mask(entries):
        columns = _masked(model, entries, p, labels, name)
    else:
        columns = [column for entry in entries for column in _columns(entry, p, labels, name)]
    if not columns and not allow_empty:
        raise ValueError(f"{name} must have at least one column")
    if len(set(columns)) < len(columns):
        raise ValueError(f"{name} repeats a column: {describe(columns, names)}")
    return numbered(sorted(columns) if isinstance(model, set | frozenset) else columns, names)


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
