"""Turning an array or a table into numbered columns, for a fit and again for new rows.

A factor has an indicator for each level after the first. Where nothing else stands for an intercept, the first factor
has one for every level.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from .input import Array, Columns, Indices, Model, Names, as_model, floats, frame_of, is_mask, refuse_gaps
from .labels import Labels, Position, listing

if TYPE_CHECKING:
    from .tables import Frame


class Coder(Protocol):
    """Gives the columns of a model, by default the one that was read, for new rows. It holds none of the data."""

    def __call__(self, X: object, model: Model | None = None) -> Array: ...


class Coded(NamedTuple):
    """The `values` of the columns `model`, out of p. `full` are the indicators of a factor that has all its levels.

    `dependants` are the factors that lack their first level only because that one is there.
    """

    values: Array
    model: Model
    p: int
    names: Names
    coder: Coder
    full: Model = ()
    dependants: tuple[str, ...] = ()


def constant_columns(values: Array) -> list[int]:
    """The columns that have one value, other than 0, in two or more rows."""
    candidates = (values[0] == values[-1]).nonzero()[0]
    if len(values) < 2 or not len(candidates):
        return []
    candidates = candidates[values[0, candidates] != 0]
    candidates = candidates[(values[:64, candidates] == values[0, candidates]).all(axis=0)]
    return [column for column in candidates.tolist() if (values[:, column] == values[0, column]).all()]


def _matrix(X: object, name: str) -> Array:
    values = floats(X, name)
    values = values[:, None] if values.ndim == 1 else values
    if values.ndim != 2:
        raise ValueError(f"{name} must be 2-dimensional, but has shape {values.shape}")
    if values.size == 0:
        raise ValueError(f"{name} is empty: its shape is {values.shape}")
    return values


@dataclass(frozen=True)
class ArrayCoder:
    p: int
    model: Model

    def __call__(self, X: object, model: Model | None = None) -> Array:
        frame, columns = frame_of(X, "X"), self.model if model is None else model
        values = _matrix(X, "X") if frame is None else frame.numbers(frame.names)
        if values.shape[1] != self.p:
            raise ValueError(f"X must have all {self.p} columns of the data of the fit, but has shape {values.shape}")
        values = values[:, columns]
        refuse_gaps(values, "X", columns=columns)
        return values


def code_array(X: object, model: Columns | None, allow_missing: bool, check: bool) -> Coded:
    """Only the model's columns are converted and checked."""
    numeric = type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "fiub"
    values: Any = X if numeric else _matrix(X, "X")
    p = values.shape[1]
    columns = as_model(model, p, allow_empty=True)
    values = np.asarray(values if model is None else values[:, columns], np.float64)
    if check:
        refuse_gaps(values, "X", None, columns, allow_missing)
    return Coded(values, columns, p, None, ArrayCoder(p, columns))


@dataclass(frozen=True)
class TableCoder:
    """`origins` has, for each column, its column in the table and, for an indicator, the number of its level."""

    origins: Sequence[tuple[str, int | None]]
    levels: dict[str, list[Any]]
    model: Model
    by_position: bool

    def __call__(self, X: object, model: Model | None = None) -> Array:
        frame, columns = frame_of(X, "X"), self.model if model is None else model
        if frame is None:
            if not self.by_position:
                raise ValueError("X must be a data frame, as the data of the fit were")
            return ArrayCoder(len(self.origins), columns)(X)
        needed = dict.fromkeys(self.origins[column][0] for column in columns)
        if absent := [name for name in needed if name not in frame]:
            raise ValueError(f"X lacks the columns {listing(absent)}; it has {listing(frame.names)}")
        codes = {name: frame.recoded(name, self.levels[name]) for name in needed if name in self.levels}
        return self.fill(frame, columns, codes, False)

    def fill(self, frame: "Frame", model: Model, codes: dict[str, Indices], allow_missing: bool) -> Array:
        origins = [self.origins[column] for column in model]
        plain = [name for name, level in origins if level is None]
        numbers = frame.numbers(plain)
        refuse_gaps(numbers, frame.name, frame, plain, allow_missing)
        if len(plain) == len(model):
            return numbers
        values = np.empty((frame.rows, len(model)), order="F")
        values[:, [level is None for _, level in origins]] = numbers
        for at, (name, level) in enumerate(origins):
            if level is not None:
                values[:, at] = codes[name] == level
        return values


def _mentioned(frame: "Frame", entries: Iterable[object]) -> set[str] | None:
    """The columns of the table that a model names; None unless it gives every one by a name."""
    found = set()
    for entry in entries:
        name = entry.name if isinstance(entry, Position) else entry
        if not isinstance(name, str):
            return None
        stems = [name, *(name[:at] for at, letter in enumerate(name) if letter == "[")]
        if (stem := next((stem for stem in stems if stem in frame), None)) is None:
            return None
        found.add(stem)
    return found


def _number(
    frame: "Frame", sources: Sequence[str], levels: dict[str, list[Any]], full: str | None
) -> tuple[Names, list[tuple[str, int | None]]]:
    """The name and the origin of each column."""
    if not levels and len(sources) == len(frame.names):
        return frame.labels, list(zip(sources, repeat(None)))
    origins: list[tuple[str, int | None]] = []
    terms = {}
    for name in sources:
        start = len(origins)
        origins += [(name, at) for at in range(name != full, len(levels[name]))] if name in levels else [(name, None)]
        terms[name] = tuple(range(start, len(origins)))
    # A number is ambiguous if it would mean something else as a place in the table.
    rivals = {at: name for at, name in enumerate(frame.names) if name in terms and terms[name] != (at,)}
    names = Labels(
        (name if level is None else f"{name}[{levels[name][level]}]" for name, level in origins),
        terms,
        rivals | dict(frame.labels.rivals if frame.labels else {}),
    )
    if len(names.numbers) < len(names):
        repeated = next(name for at, name in enumerate(names) if names.numbers[name] != at)
        raise ValueError(f"with its factors coded, {frame.name} has more than one column named {repeated!r}")
    return names, origins


def code_table(
    frame: "Frame", model: Columns | None, intercept: bool, aside: Collection[str], allow_missing: bool
) -> Coded:
    """Only the model's columns are checked. Those set `aside` for an option are left out, unless the model has them."""
    if not frame.rows or not frame.names:
        raise ValueError(f"{frame.name} is empty: its shape is {(frame.rows, len(frame.names))}")
    used, sources = None, [name for name in frame.names if name not in aside] if aside else list(frame.names)
    if isinstance(model, Iterable) and not isinstance(model, str):
        model = list(model) if iter(model) is model else model
        if is_mask(entries := list(model)) and len(entries) == len(sources):
            model = entries = [sources[at] for at in as_model(model, len(sources), tuple(sources), allow_empty=True)]
        if (used := _mentioned(frame, entries)) is not None and aside:
            sources = [name for name in frame.names if name not in aside or name in used]
    # The factors before a model's last column are counted, so that a column has one number in every model.
    last = len(sources) if used is None else max(map(sources.index, used), default=-1) + 1
    factors, levels, codes = frame.factors(sources[:last]), {}, {}
    for name in factors:
        if model is None or name in (used or ()):
            levels[name], codes[name] = frame.factor(name)
        elif found := frame.unchecked_levels(name):
            levels[name] = found
    in_use = [name for name in levels if used is None or name in used]
    full = None
    if in_use and not intercept:
        numeric = [
            name for name in sources if name not in factors and (name in used if used else frame.is_numeric(name))
        ]
        full = None if constant_columns(frame.numbers(numeric)) else in_use[0]
    names, origins = _number(frame, sources, levels, full)
    columns = as_model(model, len(origins), names, allow_empty=True)
    chosen = dict.fromkeys(origins[column][0] for column in columns)
    for name in factors:
        if name in chosen and name not in codes:
            levels[name], codes[name] = frame.factor(name)
    dependants = tuple(name for name in codes if full and name != full)
    if dependants and full not in chosen:
        raise ValueError(f"without an intercept, the model must name its factor {dependants[0]!r}, not number it")
    by_position = len(sources) == len(frame.names) and not factors
    coder = TableCoder(origins, {name: levels[name] for name in codes}, columns, by_position)
    spanning = tuple(at for at, origin in enumerate(origins) if origin[0] == full) if full else ()
    values = coder.fill(frame, columns, codes, allow_missing)
    return Coded(values, columns, len(origins), names, coder, spanning, dependants)
