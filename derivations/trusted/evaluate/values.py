"""The values that terms take, whatever the numbers, and the two ways in which a term can fail to get one.

An integer, or a point of a finite type, is an `int`; an index set is a `frozenset`; a matrix is a NumPy array; a
type is a `Space`; a function is any callable; and a sigma-algebra is the tuple of its atoms.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from derivations.trusted.terms.core import Operator, Term

Value: TypeAlias = Any
Truth: TypeAlias = Any
Atoms: TypeAlias = tuple[tuple[int, ...], ...]


class Undefined(ArithmeticError):
    """A term certainly has no value. `term` is the smallest such part of what was evaluated."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.term: Term | None = None

    def __str__(self) -> str:
        return self.reason if self.term is None else f"{self.term} has no value: {self.reason}"


class Undecided(ArithmeticError):
    """The evaluation could not be finished. This says nothing about the term."""


class Infinite(Undecided):
    """A term ranges over infinitely many points, so no choice of values will help."""

    term: Term | None = None

    def __str__(self) -> str:
        return self.args[0] if self.term is None else f"{self.term} cannot be evaluated: {self.args[0]}"


class TooLarge(Undecided):
    """An evaluation would pass a limit of size or work."""


class Space(NamedTuple):
    """A type with its dimensions evaluated. A type variable has no `former`, and the points 1, ..., args[0]."""

    former: Operator | None
    args: tuple[Any, ...] = ()


@dataclass(frozen=True)
class FiniteMeasure:
    """A probability measure on the points 1, 2, ...: an atom has the total weight of its points."""

    weights: tuple[Value, ...]
    atoms: Atoms


def atoms_by(points: Iterable[int], label: Callable[[int], object]) -> Atoms:
    """The sigma-algebra that tells two points apart when their labels differ. Equal algebras get equal tuples."""
    groups: dict[object, list[int]] = {}
    for point in sorted(points):
        groups.setdefault(label(point), []).append(point)
    return tuple(map(tuple, groups.values()))
