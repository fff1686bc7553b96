"""The names of columns, and the numbers and arrays that remember them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np


class Labels(tuple[str, ...]):
    """The name of each numbered column. A factor has a column, such as `g[v]`, for each of its indicators.

    `terms` gives the columns of each thing that the user named: a column of the table, or a term of the formula.
    `rivals` has the integers that a user could mean in another way, as a label or as a place in the table, and the
    name of that other column. `coded` says that the columns are not simply those of a table.
    """

    terms: Mapping[str, tuple[int, ...]]
    rivals: Mapping[int, str]
    coded: bool

    def __new__(
        cls,
        names: Iterable[str],
        terms: Mapping[str, tuple[int, ...]] | None = None,
        rivals: Mapping[int, str] | None = None,
    ) -> Self:
        self = super().__new__(cls, names)
        self.terms, self.rivals, self.coded = terms or {}, rivals or {}, terms is not None or bool(rivals)
        return self

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self, range(len(self)), strict=True))

    def find(self, name: str) -> tuple[int, ...] | None:
        """The columns of a term, or the one column, of this name. Other packages write `g[v]` as `g[T.v]`."""
        if name in self.terms:
            return self.terms[name]
        number = self.numbers.get(name, self.numbers.get(name.replace("[T.", "[")))
        if number is not None:
            return (number,)
        if not self.terms:
            # Moments keep only the names of the indicators.
            indicator = re.compile(re.escape(name) + r"\[((?!\]:).)*\]")
            return tuple(at for at, label in enumerate(self) if indicator.fullmatch(label)) or None
        # A formula's term may be spaced, and an interaction ordered, in any way.
        alike = [span for term, span in self.terms.items() if _spelling(term) == _spelling(name)]
        return alike[0] if len(alike) == 1 and ("(" in name or ":" in name) else None


def _spelling(term: str) -> list[str]:
    return sorted(term.replace(" ", "").split(":"))


class Position(int):
    """A column's number in a result. It remembers the column's `name`, so it is never ambiguous when passed back."""

    name: str


def positions(model: Iterable[int], names: Sequence[str] | None) -> tuple[int, ...]:
    """A model whose numbers remember their names, if there are names."""
    if names is None:
        return tuple(model)
    marked = tuple(map(Position, model))
    for position in marked:
        position.name = names[position]
    return marked


def numbered(model: Iterable[int], names: Sequence[str] | None) -> tuple[int, ...]:
    """A model as it is handed to the user: plain numbers, unless they could be misread."""
    return positions(model, names if isinstance(names, Labels) and names.coded else None)


class NamedArray(np.ndarray):
    """Moments of a table whose library has no labelled matrix. Entrywise arithmetic keeps the `names`."""

    names: tuple[str, ...] | None = None

    @classmethod
    def of(cls, values: np.ndarray, names: tuple[str, ...] | None) -> Self:
        array = values.view(cls)
        array.names = names
        return array

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:
        def plain(values: Iterable[Any]) -> tuple[Any, ...]:
            return tuple(np.asarray(value) if isinstance(value, NamedArray) else value for value in values)

        entrywise = method == "__call__" and ufunc.signature is None
        named = {value.names: value.shape for value in inputs if isinstance(value, NamedArray) and value.names}
        if entrywise and len(named) > 1:
            raise ValueError("the arrays name their columns differently: " + " and ".join(map(str, named)))
        if "out" in options:
            options["out"] = plain(options["out"])
        result = getattr(ufunc, method)(*plain(inputs), **options)
        if entrywise and isinstance(result, np.ndarray) and result.shape in named.values():
            return NamedArray.of(result, next(iter(named)))
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return NamedArray.of, (np.asarray(self), self.names)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def row_text(labels: Sequence[object] | None, row: int) -> str:
    """A row as it reads in a message, with its label if that says more than its position."""
    label = str(row if labels is None else labels[row])
    return f"row {row}" + ("" if label == str(row) else f" ({label!r})")


def listing(names: Sequence[Any]) -> str:
    """A list for a message, cut short if it is long."""
    return str(list(names)) if len(names) <= 30 else f"{str(list(names[:30]))[:-1]}, and {len(names) - 30:,} more]"
