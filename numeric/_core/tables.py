"""pandas, Polars and Arrow tables, through narwhals. No other module knows one library from another."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals import dependencies
from numpy.typing import NDArray

from .labels import Labels, listing, row_text

if TYPE_CHECKING:
    import pandas

MAX_INDICATOR_ENTRIES = 10**8
# What pandas calls an index without a name when it writes one to Arrow or Parquet.
STORED_INDEX = re.compile(r"__index_level_\d+__")
NUMBER_AS_TEXT = re.compile(r"\s*[-+]?[$€£]?\.?\d[\d.,]*([eE][-+]?\d+)?\s*%?\s*")


def _native(value: Any) -> Any:
    """The containers that narwhals does not take, as the nearest ones that it does."""
    pd, pa = dependencies.get_pandas(), dependencies.get_pyarrow()
    if isinstance(value, Mapping) or (isinstance(value, np.ndarray) and value.dtype.names):
        import pandas

        if isinstance(value, Mapping):
            value = {name: [column] if np.isscalar(column) else column for name, column in value.items()}
        return pandas.DataFrame(value)
    if pd and isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(value)
    if pa and isinstance(value, pa.Array):
        return pa.chunked_array([value])
    return pa.table(value) if pa and isinstance(value, pa.RecordBatch) else value


def _repeated(labels: Iterable[Any], name: str) -> ValueError:
    return ValueError(f"{name} has more than one column named {Counter(labels).most_common(1)[0][0]!r}")


def as_frame(value: Any, name: str) -> "Frame | None":
    """A table or a column of one; None for anything else."""
    native = _native(value)
    try:
        table = nw.from_native(native, allow_series=True, pass_through=True)
    except nw.exceptions.DuplicateError:
        labels = native.column_names if dependencies.is_pyarrow_table(native) else native.columns
        raise _repeated(labels, name) from None
    if isinstance(table, nw.LazyFrame):
        raise ValueError(f"{name} is a lazy table; collect it first")
    if isinstance(table, nw.Series):
        return Frame(table.to_frame(), name, vector=True, indexed=native is value)
    return Frame(table, name, vector=False, indexed=native is value) if isinstance(table, nw.DataFrame) else None


def labels_of(labels: Sequence[Any], name: str) -> Labels | None:
    """Labels as text; None if they are just the positions."""
    if list(labels) == list(range(len(labels))):
        return None
    texts = list(map(str, labels))
    # Polars, Arrow and our own moments turn integer labels into text, so digits count as well.
    rivals = {int(text): text for at, text in enumerate(texts) if text.isdecimal() and int(text) != at}
    names = Labels(texts, rivals=rivals)
    if len(set(names)) < len(names):
        raise _repeated(names, name)
    return names


class Frame:
    """The columns of a table by `names`, apart from its index. `labels` is None if the user gave it no names."""

    def __init__(self, table: "nw.DataFrame[Any]", name: str, vector: bool, indexed: bool) -> None:
        self.table, self.name, self.vector, self.rows = table, name, vector, len(table)
        self.is_pandas = table.implementation.is_pandas_like()
        self.index: pandas.Index | None = nw.maybe_get_index(table) if indexed else None
        keys, self._stored, self._from_pandas = table.columns, [], self.is_pandas
        self._places = dict(zip(keys, range(len(keys)), strict=True))
        if table.implementation.is_pyarrow() and (metadata := table.to_native().schema.pandas_metadata):
            self._stored, self._from_pandas = [key for key in metadata["index_columns"] if key in keys], True
        if not self.is_pandas:
            self._stored += [
                key for key in keys if key[:2] == "__" and STORED_INDEX.fullmatch(key) and key not in self._stored
            ]
            keys = [key for key in keys if key not in self._stored]
        self.labels = None if vector and keys in ([""], [None]) else labels_of(keys, name)
        self.names: Sequence[str] = self.labels or tuple(map(str, range(len(keys))))
        self._keys = dict(zip(self.names, keys, strict=True))

    def __contains__(self, name: str) -> bool:
        return name in self._keys

    def column(self, name: str) -> "nw.Series[Any]":
        return self.table.get_column(self._keys[name])

    def lookup(self, name: str, role: str) -> "Frame":
        """The column, or the level of the index, that an option names."""
        if name in self or name in self._stored:
            return Frame(self.table.get_column(self._keys.get(name, name)).to_frame(), role, True, True)
        if self.index is not None and name in self.index.names:
            return Frame(nw.from_native(self.index.get_level_values(name).to_frame()), role, True, False)
        raise ValueError(f"{role} names the column {name!r}, but the columns are {listing(self.names)}")

    def row_text(self, row: int) -> str:
        return row_text(self.index, row)

    def place(self, row: int, name: str) -> str:
        if self.vector:
            return self.row_text(row)
        return f"{self.row_text(row)}, column {self.names.index(name)}" + (f" ({name!r})" if self.labels else "")

    def missing(self, row: int, name: str) -> ValueError:
        return ValueError(f"{self.name} has a missing value at {self.place(row, name)}; no row is dropped for you")

    @cached_property
    def dates(self) -> NDArray[np.datetime64] | None:
        """The dates in the index or in a level of it, if there are any."""
        for key in self._stored:
            if (column := self.table.get_column(key)).dtype in (nw.Datetime, nw.Date):
                return column.to_numpy()
        for level in range(0 if self.index is None else self.index.nlevels):
            index: Any = self.index.get_level_values(level)  # type: ignore[union-attr]
            if index.inferred_type == "period":
                return index.to_timestamp().to_numpy()
            if index.dtype.kind == "M" or (index.dtype.kind == "O" and len(index) and isinstance(index[0], date)):
                return dependencies.get_pandas().to_datetime(index, utc=True).to_numpy("datetime64[us]")
        return None

    @cached_property
    def _not_floats(self) -> dict[str, Any]:
        """The type of each column that is not simply of floats or integers."""
        # Asking narwhals for the types of thousands of columns would take longer than a fit, so it sees one of each.
        native = self.table.to_native()
        types = list(native.schema.types if self.table.implementation.is_pyarrow() else native.dtypes)
        examples = {
            kind: self.table.get_column(key).dtype for kind, key in dict(zip(types, self._places, strict=True)).items()
        }
        odd = {kind for kind, common in examples.items() if not (common.is_float() or common.is_integer())}
        names = (name for name, key in self._keys.items() if types[self._places[key]] in odd) if odd else ()
        return {name: self.column(name).dtype for name in names}

    def factors(self, names: Iterable[str]) -> list[str]:
        """Those of the columns that hold categories or text."""
        return [
            name
            for name in (names if self._not_floats else ())
            if (kind := self._not_floats.get(name)) is not None
            and (
                kind in (nw.String, nw.Categorical, nw.Enum)
                or (kind == nw.Object and any(isinstance(entry, str) for entry in self.column(name).to_list()))
            )
        ]

    def numbers(self, names: Sequence[str]) -> NDArray[np.float64]:
        """Columns as floats, with NaN for a missing entry."""
        plain = [at for at, name in enumerate(names) if name not in self._not_floats]
        keys = [self._keys[names[at]] for at in plain]
        if len(keys) > 1:
            places = self._places
            whole = len(keys) == len(places) and keys == list(places)
            block = (self.table if whole else self.table[:, [places[key] for key in keys]]).to_numpy()
        else:
            block = self.table.get_column(keys[0]).to_numpy()[:, None] if keys else np.empty((self.rows, 0))
        if len(plain) == len(names):
            return np.asarray(block, np.float64)
        values = np.empty((self.rows, len(names)), order="F")
        values[:, plain] = block
        for at, name in enumerate(names):
            if name in self._not_floats:
                values[:, at] = self._converted(name)
        return values

    def _converted(self, name: str) -> NDArray[np.float64]:
        column, kind = self.column(name), self._not_floats[name]
        if self.is_numeric(name):
            return column.cast(nw.Float64).to_numpy()
        if kind not in (nw.Object, nw.Unknown, nw.String):
            what = "categories" if kind in (nw.Categorical, nw.Enum) else f"the type {kind.base_type().__name__}"
            where = f" in column {name!r}" if self.labels or not self.vector else ""
            remedy = "convert it to numbers" + ("" if self.vector else ", or leave it out")
            raise ValueError(f"{self.name} must hold real numbers, but has {what}{where}; {remedy}")
        values = np.full(self.rows, np.nan)
        for row, (entry, absent) in enumerate(zip(column.to_list(), column.is_null().to_list(), strict=True)):
            if absent:
                continue
            if isinstance(entry, str | bytes | complex) or not hasattr(entry, "__float__"):
                raise ValueError(
                    f"{self.name} must hold real numbers, but has {entry!r:.60} at {self.place(row, name)}"
                )
            values[row] = float(entry)
        return values

    def is_numeric(self, name: str) -> bool:
        kind = self._not_floats.get(name)
        return kind is None or kind.is_numeric() or kind == nw.Boolean

    def unchecked_levels(self, name: str) -> list[Any]:
        """The levels of a factor that need not be usable; none if it has too few or too many."""
        column = self.column(name)
        found = column.drop_nulls().unique()
        return self._in_order(column, set(found.to_list())) if self._codable(len(found)) else []

    def codes(self, name: str) -> tuple[list[Any], NDArray[np.int64]]:
        """The distinct values of a column, and which of them each row has. Blank text counts as missing."""
        column = self.column(name)
        if (absent := column.is_null().to_numpy()).any():
            raise self.missing(int(absent.argmax()), name)
        entries = column.to_list()
        found = dict.fromkeys(entries)
        for level in found:
            if level != level or (isinstance(level, str) and not level.strip()):
                raise self.missing(entries.index(level), name)
        levels = self._in_order(column, found)
        numbers = {level: number for number, level in enumerate(levels)}
        return levels, np.fromiter(map(numbers.__getitem__, entries), np.int64, self.rows)

    def _in_order(self, column: "nw.Series[Any]", found: Collection[Any]) -> list[Any]:
        """Levels in the order that the column's type declares, or else sorted."""
        categorical = column.dtype in (nw.Categorical, nw.Enum)
        if categorical and self.is_pandas:
            order = column.to_native().astype("category").cat.categories.tolist()
        elif isinstance(column.dtype, nw.Enum):
            order = column.dtype.categories
        elif (
            categorical
            and self.table.implementation.is_pyarrow()
            and (self._from_pandas or nw.is_ordered_categorical(column))
        ):
            order = column.cat.get_categories().to_list()
        else:
            # Polars and Arrow keep unordered categories as first seen, which would change with the rows' order.
            return sorted(found, key=None if len(set(map(type, found))) == 1 else str)
        return [level for level in dict.fromkeys(order) if level in found]

    def factor(self, name: str, *, declared: bool = False) -> tuple[list[Any], NDArray[np.int64]]:
        """`codes` of a column that is to be a covariate. Unless it is `declared` a factor, text must not be numbers."""
        levels, codes = self.codes(name)
        if not declared and self.column(name).dtype in (nw.String, nw.Object):
            numeric = np.array([not isinstance(x, str) or bool(NUMBER_AS_TEXT.fullmatch(x)) for x in levels])
            if numeric.any():
                culprits = np.array([isinstance(x, str) for x in levels]) if numeric.all() else ~numeric
                row = int(culprits[codes].argmax())
                raise ValueError(
                    f"column {name!r} has the text {levels[codes[row]]!r:.60} at {self.row_text(row)} among numbers; "
                    "convert the column to numbers, or to a categorical type"
                )
        if len(levels) == 1:
            raise ValueError(f"column {name!r} is constant: its only level is {levels[0]!r}")
        if not self._codable(len(levels)):
            raise ValueError(
                f"column {name!r} has {len(levels):,} levels in {self.rows:,} rows; drop it or merge levels"
            )
        return levels, codes

    def _codable(self, levels: int) -> bool:
        """Whether a column of this many levels can be a factor."""
        return 1 < levels < self.rows and levels * self.rows <= MAX_INDICATOR_ENTRIES

    def recoded(self, name: str, levels: Sequence[Any]) -> NDArray[np.int64]:
        """Which of the `levels` of a fit each new row has."""
        found, codes = self.codes(name)
        numbers = {level: number for number, level in enumerate(levels)}
        for code, level in enumerate(found):
            if level not in numbers:
                raise ValueError(
                    f"column {name!r} has the level {level!r:.60} at {self.row_text(int((codes == code).argmax()))}, "
                    f"but the fit knows only {listing(levels)}"
                )
        return np.array([numbers[level] for level in found], np.int64)[codes]
