"""Exact values as JSON. Reading one checks that it belongs to its type, so a stored point needs no trust.

docs/search.md gives the format.
"""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any, TypeAlias

from derivations.trusted.evaluate.numbers import Numbers
from derivations.trusted.evaluate.scopes import Table
from derivations.trusted.evaluate.values import Atoms, FiniteMeasure, Space, Value
from derivations.trusted.terms.core import BOOL, INT, REAL, Events, Fun, Mat, Measure, Set

Json: TypeAlias = Any
Point: TypeAlias = dict[str, Json]

MAX_POINTS = 4096
"""The most points that a type variable may have."""


class BadPoint(ValueError):
    """A value does not belong to the type of its variable."""


def _check(condition: object, data: Json, what: str) -> None:
    if not condition:
        raise BadPoint(f"{data!r} is not {what}")


def _list(data: Json, length: int | None = None) -> list[Json]:
    _check(type(data) is list and length in (None, len(data)), data, "a list of the right length")
    return data


def _fields(data: Json, *names: str) -> list[Json]:
    _check(type(data) is dict and set(data) == set(names), data, f"an object with the keys {names}")
    return [data[name] for name in names]


def _index(data: Json, size: int) -> int:
    _check(type(data) is int and 1 <= data <= size, data, f"one of 1, ..., {size}")
    return data


def rational(data: Json) -> Fraction:
    """The number that a string such as "-3/4" stands for."""
    _check(type(data) is str and re.fullmatch(r"-?\d{1,4000}(/[1-9]\d{0,4000})?", data), data, "a rational number")
    return Fraction(data)


def _size(space: Space) -> int:
    _check(space.former is None, space, "a finite type")
    return space.args[0]


def _atoms(data: Json, size: int) -> Atoms:
    atoms = sorted(tuple(sorted(_index(point, size) for point in _list(atom))) for atom in _list(data))
    _check(all(atoms) and sorted(sum(atoms, ())) == list(range(1, size + 1)), data, "a partition")
    return tuple(atoms)


def read_type(data: Json) -> Space:
    """The finite type with this many points."""
    return Space(None, (_index(data, MAX_POINTS),))


def read(data: Json, space: Space, numbers: Numbers) -> Value:
    """The value in a space that the data stand for."""
    former, args = space
    if former is None:
        return _index(data, args[0])
    if former is BOOL.op or former is INT.op:
        _check(type(data) is (bool if former is BOOL.op else int), data, f"of type {former}")
        return data if former is BOOL.op else numbers.number(Fraction(data))
    if former is REAL.op:
        return numbers.number(rational(data))
    if former is Set:
        return frozenset(_index(j, args[0]) for j in _list(data))
    if former is Mat:
        rows = _list(data, args[0])
        entries = rows if args[1] == 1 else [x for row in rows for x in _list(row, args[1])]
        return numbers.build([numbers.number(rational(x)) for x in entries], *args)
    if former is Events:
        return _atoms(data, _size(args[0]))
    if former is Measure:
        listed, atoms = _fields(data, "weights", "events")
        weights = [rational(x) for x in _list(listed, _size(args[0]))]
        _check(min(weights) >= 0 and sum(weights) == 1, listed, "a list of probabilities that sum to 1")
        return FiniteMeasure(tuple(map(numbers.number, weights)), _atoms(atoms, len(weights)))
    pairs, default = _fields(data, "at", "else")
    _check(former is Fun and (has_keys(args[0]) or pairs == []), data, "a function that a table can give")
    table = {read(_list(pair, 2)[0], args[0], numbers): read(pair[1], args[1], numbers) for pair in _list(pairs)}
    return Table(table, read(default, args[1], numbers), numbers.definite if table else lambda _: None)


def has_keys(space: Space) -> bool:
    """Whether the points of a space can be the keys of a table."""
    return space.former in (None, BOOL.op, INT.op, Set)
