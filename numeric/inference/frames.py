"""Data frames with categorical columns, each coded as a group of indicators."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .._core.input import Columns, Model, Names, as_model

MAX_INDICATOR_ENTRIES = 10**8


class Coding:
    """X with indicators in place of its categorical columns (`numbers`), and the columns that each original became."""

    def __init__(self, X: Any) -> None:
        self.numbers = X
        self.spans: list[Model] | None = None
        self.names: Names = None
        if hasattr(X, "iloc") and X.ndim == 2 and any(dtype.kind == "O" for dtype in X.dtypes):
            import pandas

            parts = [_encode(column) for _, column in X.items()]
            starts = np.cumsum([0, *(part.shape[1] for part in parts)]).tolist()
            self.numbers = pandas.concat(parts, axis=1)
            self.spans = list(map(tuple, map(range, starts, starts[1:])))
            self.names = tuple(map(str, X.columns))

    def columns(self, model: Columns | None, name: str) -> Columns | None:
        """Turn names or positions in X into positions in `numbers`."""
        if self.spans is None or model is None:
            return model
        chosen = as_model(model, len(self.spans), self.names, name, allow_empty=True)
        return [column for original in chosen for column in self.spans[original]]

    def groups(self, groups: Iterable[Columns] | None) -> list[Any]:
        """The given groups, and one for each categorical column that is in none of them."""
        given = [self.columns(group, "each group") for group in (() if groups is None else groups)]
        if self.spans is None:
            return given
        taken = {column for group in given for column in group or ()}
        return given + [span for span in self.spans if len(span) > 1 and span[0] not in taken]


def _encode(column: Any) -> Any:
    """A column as a frame: itself if it holds numbers, or an indicator for each level after the first."""
    import pandas

    name = str(column.name)
    if column.dtype.kind != "O":
        return column.to_frame(name)
    if column.isna().any():
        raise ValueError(f"X has a missing value at {_row(column, column.isna())}, column {name!r}")
    if not isinstance(column.dtype, pandas.CategoricalDtype):
        text = column.map(lambda entry: isinstance(entry, str)).astype(bool)
        if not text.any():
            return column.to_frame(name)
        numeric = pandas.to_numeric(column, errors="coerce").notna()
        if numeric.any():
            culprits = text if numeric.all() else ~numeric
            raise ValueError(
                f"column {name!r} has the text {column[culprits.to_numpy()].iloc[0]!r:.60} at "
                f"{_row(column, culprits)} among numbers; convert the column to numbers, or to the dtype 'category'"
            )
    factor = column.astype("category").cat.remove_unused_categories()
    levels = len(factor.cat.categories)
    if levels == 1:
        raise ValueError(f"column {name!r} is constant: its only level is {factor.iloc[0]!r}")
    if levels == len(column) or levels * len(column) > MAX_INDICATOR_ENTRIES:
        raise ValueError(f"column {name!r} has {levels:,} levels in {len(column):,} rows; drop it or merge levels")
    return pandas.get_dummies(factor, drop_first=True, dtype=float).rename(columns=lambda level: f"{name}[{level}]")


def _row(column: Any, culprits: Any) -> str:
    return row_text(int(culprits.to_numpy().argmax()), column.index)


def row_text(position: int, labels: Any) -> str:
    """A row as it reads in a message, with its label if that says more than its position."""
    label = str(position if labels is None else labels[position])
    return f"row {position}" + ("" if label == str(position) else f" ({label!r})")
