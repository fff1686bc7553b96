"""The one reader of X and y: arrays, pandas, Polars and Arrow tables, and formulas."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .coding import Coded, code_array, code_table, constant_columns
from .family import ModelFamily
from .input import Array, Columns, Indices, Model, Table, as_model, describe, frame_of, read_vector
from .labels import Labels, numbered, row_text

if TYPE_CHECKING:
    from .tables import Frame

# A simulation asks for the same family thousands of times, and a small one takes longer to build than to fit.
_plain_family = lru_cache(4)(ModelFamily)


class Dataset:
    """Checked data. `X` has the columns `model`, out of p that have the `names`; it never has an added `intercept`.

    `X` may be the caller's own array, in any memory layout, so never write to it. `coder` codes new rows alike.
    """

    y: Array
    weights: Array | None = None
    offset: Array | None = None
    cluster: Indices | None = None

    def __init__(self, coded: Coded, frame: "Frame | None", intercept: bool) -> None:
        self.X, self.model, self.p, self.names, self.coder, self._full, self._dependants = coded
        self.intercept, self._frame = intercept, frame
        # The first argument that has row labels, to which the others are held.
        self._rows = frame

    @property
    def is_pandas(self) -> bool:
        return self._frame is not None and self._frame.is_pandas

    @cached_property
    def constant(self) -> int | None:
        """The number of the first column that is constant and not 0."""
        found = constant_columns(self.X)
        return self.model[found[0]] if found else None

    @property
    def ones(self) -> Model:
        """The columns whose sum is constant, and which so stand for an intercept: one column, or a whole factor."""
        if self.constant is not None:
            return (self.constant,)
        return self._full if set(self._full) <= set(self.model) else ()

    @property
    def spans_constant(self) -> bool:
        return self.intercept or bool(self.ones)

    def family(self, k: int, *, forced: Columns | None = (), groups: Iterable[Columns] | None = ()) -> ModelFamily:
        """The models of at most k columns in which each term is whole, and which all have the constant column."""
        if not self.p:
            raise ValueError("there are no columns to choose from")
        p, names = self.p, self.names
        free = type(forced) is type(groups) is tuple and not (forced or groups)
        if free and names is None and type(k) is int and (self.intercept or self.constant is None):
            return _plain_family(p, k)
        if self.constant is not None and not self.intercept:
            given = as_model(() if forced is None else forced, p, names, "forced", allow_empty=True)
            forced = numbered({*given, self.constant}, names)
        if isinstance(names, Labels) and (terms := [span for span in names.terms.values() if len(span) > 1]):
            listed = groups.values() if isinstance(groups, Mapping) else () if groups is None else groups
            units = [set(as_model(group, p, names, "each group")) for group in listed]
            for term in terms:
                joined = set(term).union(*(unit for unit in units if not unit.isdisjoint(term)))
                units = [*(unit for unit in units if unit.isdisjoint(term)), joined]
            groups = [numbered(unit, names) for unit in units]
        family = ModelFamily(p, k, forced=forced, groups=groups, names=names)
        if self._dependants and self._full[0] not in family.forced:
            raise ValueError(
                f"without an intercept, a model that lacks {describe(self._full, self.names)} would fit the first "
                f"level of {self._dependants[0]!r} by 0; add an intercept, or make those columns forced"
            )
        return family

    @property
    def row_text(self) -> Callable[[int], str]:
        """Gives a row as it reads in a message. It holds only the row labels."""
        return partial(row_text, None if self._rows is None else self._rows.index)

    def _align(self, other: "Frame | None") -> None:
        """Refuse to pair by position two arguments whose rows have different labels."""
        if other is None or other.index is None:
            return
        if self._rows is None or self._rows.index is None:
            self._rows = other if self.dates is None else self._rows
        elif not self._rows.index.equals(other.index):
            raise ValueError(
                f"{self._rows.name} and {other.name} have different row labels; "
                "align them, or pass arrays to pair rows by position"
            )

    def check_rows(self, value: object, name: str) -> None:
        """Refuse an argument whose row labels are not those of the data."""
        self._align(None if callable(value) else frame_of(value, name))

    def _named(self, column: str, name: str) -> "Frame":
        if self._frame is None:
            raise ValueError(f"{name} names the column {column!r}, but the data have no column names")
        return self._frame.lookup(column, name)

    def per_row(self, value: object, name: str) -> Array:
        """A number for each row, given as a vector or as the name of a column."""
        if isinstance(value, str):
            return _numbers(self._named(value, name), name)
        vector, frame = read_vector(value, name)
        self._same_length(len(vector), name)
        self._align(frame)
        return vector

    def _same_length(self, length: int, name: str) -> None:
        if length != len(self.X):
            raise ValueError(f"X has {len(self.X)} rows, but {name} has {length} entries")

    def codes(self, value: object, name: str) -> tuple[list[object], Indices]:
        """The distinct labels, and which each row has, from a vector of labels or the name of a column."""
        frame = self._named(value, name) if isinstance(value, str) else frame_of(value, name)
        if frame is None:
            labels = np.asarray(value)
            if labels.ndim != 1:
                raise ValueError(f"{name} must hold one label for each row, but has shape {labels.shape}")
            if labels.dtype.kind in "iub" and not hasattr(value, "mask"):
                self._same_length(len(labels), name)
                levels, codes = np.unique(labels, return_inverse=True)
                return levels.tolist(), codes
            frame = frame_of({name: value}, name)
        assert frame is not None
        if len(frame.names) != 1:
            raise ValueError(f"{name} must hold one label for each row, but has {len(frame.names)} columns")
        self._same_length(frame.rows, name)
        self._align(None if isinstance(value, str) else frame)
        return frame.codes(frame.names[0])

    @property
    def dates(self) -> NDArray[np.datetime64] | None:
        """The date of each row, if the index holds dates."""
        return None if self._rows is None else self._rows.dates

    def require_time_order(self, method: str) -> None:
        """Refuse dated rows that run neither forwards nor backwards."""
        if (dates := self.dates) is None:
            return
        if np.isnat(dates).any():
            raise ValueError(f"{method} needs rows in time order, but row {np.isnat(dates).argmax()} has no date")
        wrong = dates[1:] < dates[:-1] if dates[0] <= dates[-1] else dates[1:] > dates[:-1]
        if wrong.any():
            raise ValueError(
                f"{method} needs rows in time order, but {self.row_text(int(wrong.argmax()) + 1)} is out of order; "
                "sort the data by date"
            )


def _numbers(column: "Frame", name: str) -> Array:
    return read_vector(column.column(column.names[0]), name)[0]


def read_column(table: object, column: str, name: str) -> Array:
    """The numbers in the column of a table that the option `name` names."""
    if (frame := frame_of(table, "X")) is None:
        raise ValueError(f"{name} names the column {column!r}, but the data have no column names")
    return _numbers(frame.lookup(column, name), name)


def _covariates(
    X: Table, model: Columns | None, intercept: bool | None, aside: list[str], allow_missing: bool, check: bool
) -> Dataset:
    if (frame := frame_of(X, "X")) is None:
        return Dataset(code_array(X, model, allow_missing, check), None, bool(intercept))
    return Dataset(code_table(frame, model, bool(intercept), aside, allow_missing), frame, bool(intercept))


def _formula(
    text: str, table: Table, model: Columns | None, intercept: bool | None, aside: list[str], ones: bool, gaps: bool
) -> Dataset:
    from .formulas import as_formula_data, code_formula

    frame = as_formula_data(table)
    coded, response, has_intercept = code_formula(text, frame, aside, ones, gaps)
    if intercept is not None and bool(intercept) != has_intercept:
        remedy = "end it with '- 1' for none" if has_intercept else "take out its '- 1' or '0' for one"
        raise ValueError(f"the formula says whether there is an intercept, and this one disagrees; {remedy}")
    if model is not None:
        columns = as_model(model, coded.p, coded.names, allow_empty=True)
        coder = replace(coded.coder, model=columns)  # type: ignore[type-var]
        coded = coded._replace(values=coded.values[:, columns], model=columns, coder=coder)
        terms: Mapping[str, Model] = getattr(coded.names, "terms", {})
        for name in coded.dependants:
            if terms[name][0] in columns and coded.full[0] not in columns:
                raise ValueError(f"this model would fit the first level of {name!r} by 0; give it a formula of its own")
    data = Dataset(coded, frame, has_intercept and not ones)
    data.y = np.ascontiguousarray(response)
    return data


def read(
    X: Table,
    y: Table,
    model: Columns | None = None,
    *,
    intercept: bool | None = None,
    weights: object = None,
    cluster: object = None,
    offset: object = None,
    ones: bool = False,
    allow_missing: bool = False,
    check: bool = True,
) -> Dataset:
    """Covariates and a response, or a formula and its table. A vector X is one column.

    `weights`, `cluster` and `offset` have an entry for each row, or name a column, which is then no covariate unless
    the model has it. With `ones`, a formula's intercept is a first column. `allow_missing` applies to the covariates
    alone. Without `check`, the caller must find out itself whether an array X is finite.
    """
    aside = [option for option in (weights, cluster, offset) if isinstance(option, str)]
    if isinstance(X, str):
        data = _formula(X, y, model, intercept, aside, ones, allow_missing)
    elif isinstance(y, str):
        raise ValueError(f"y must be an array, not {y!r:.60}; to name the response, pass a formula and then the data")
    else:
        data = _covariates(X, model, intercept, aside, allow_missing, check)
        data.y = data.per_row(y, "y")
    if weights is not None:
        data.weights = data.per_row(weights, "weights")
        if data.weights[row := int(data.weights.argmin())] < 0:
            raise ValueError(f"weights must not be negative, but {data.row_text(row)} has {data.weights[row]:g}")
        if not data.weights.any():
            raise ValueError("the weights are all zero")
    if offset is not None:
        data.offset = data.per_row(offset, "offset")
    if cluster is not None:
        data.cluster = data.codes(cluster, "cluster")[1]
    return data


def read_covariates(X: Table, *, intercept: bool | None = None) -> Dataset:
    """`read` for a function that takes no response, which is then 0."""
    data = _covariates(X, None, intercept, [], False, True)
    data.y = np.zeros(len(data.X))
    return data
