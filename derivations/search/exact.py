"""From one row of a sample to an exact point, written as JSON."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from flint import arb, ctx

from derivations.search.samples import Sample
from derivations.search.structure import terms_of
from derivations.trusted.evaluate.certificates import PRECISIONS, equations
from derivations.trusted.evaluate.interpreter import Interpreter
from derivations.trusted.evaluate.points import Json, Point
from derivations.trusted.evaluate.rigorous import Rigorous, is_exact, midpoint
from derivations.trusted.evaluate.scopes import Table
from derivations.trusted.evaluate.tails import Far
from derivations.trusted.evaluate.values import Space, TooLarge, Value
from derivations.trusted.terms.core import BOOL, INT, REAL, TYPE, Events, Fun, Mat, Measure, Set, Term

MAX_BITS = 10_000
"""The longest numerator or denominator that is written."""

Replace = Callable[[Fraction, bool], Fraction]
"""Gives a new number for an old one, and is told whether it must be an integer."""


def rounded(x: Value, digits: int) -> Fraction:
    """A number to so many significant digits; with none, the nearest integer."""
    x = Fraction(x)
    if not (digits and x):
        return Fraction(round(x))
    unit = Fraction(10) ** (len(str(abs(x.numerator))) - len(str(x.denominator)) - digits)
    unit *= 10 if abs(x) >= unit * 10**digits else 1
    return round(x / unit) * unit


def fraction(x: Value, digits: int = 20) -> Fraction:
    """A rigorous number as a fraction. A ball is rounded."""
    centre = midpoint(x)
    if centre.height_bits() > MAX_BITS:
        raise TooLarge("a number has too many digits")
    exact = Fraction(int(centre.p), int(centre.q))
    return exact if is_exact(x) else rounded(exact, digits) if x != 0 else Fraction(0)


class _Recorder:
    """A function that notes where it is taken."""

    def __init__(self, function: Callable[[Value], Value]) -> None:
        self.function = function
        self.far: list[Value] = []
        self.seen: dict[Value, Value] = {}

    def __call__(self, point: Value) -> Value:
        if type(point) is Far:
            value = _recorded(self.function(point))
            self.far = [value] if point.sign > 0 or not self.far else self.far
            return value
        point = Rigorous().definite(point)
        if point not in self.seen:
            self.seen[point] = _recorded(self.function(point))
        return self.seen[point]


def _recorded(value: Value) -> Value:
    return _Recorder(value) if callable(value) and not isinstance(value, Table) else value


def _on_sphere(vector: list[Fraction]) -> list[Fraction]:
    """A rational unit vector near a given one, with the same zeros, by stereographic projection."""
    pole = max(range(len(vector)), key=lambda j: abs(vector[j]))
    plane = [(x / (1 + abs(vector[pole]))).limit_denominator(1000) * (j != pole) for j, x in enumerate(vector)]
    square = sum((x * x for x in plane), Fraction(0))
    height = (1 - square) * (1 if vector[pole] > 0 else -1)
    return [(height if j == pole else 2 * x) / (1 + square) for j, x in enumerate(plane)]


def blank(space: Space) -> Json:
    """The simplest value of a space."""
    former, args = space
    if former is Fun:
        return {"at": [], "else": blank(args[1])}
    if former is Mat:
        return ["0" if args[1] == 1 else ["0"] * args[1] for _ in range(args[0])]
    if former is Events or former is Measure:
        points = list(range(1, args[0].args[0] + 1))
        return [points] if former is Events else {"weights": [f"1/{len(points)}"] * len(points), "events": [points]}
    return {None: 1, BOOL.op: False, INT.op: 0, REAL.op: "0", Set: []}[former]


def write(value: Value, space: Space, digits: int = 20) -> Json:
    """A rigorous value as JSON."""
    former, args = space
    if former is REAL.op:
        return str(fraction(value, digits))
    if former is INT.op:
        return round(fraction(value, MAX_BITS))
    if former is Mat:
        rows = [[fraction(x, digits) for x in row] for row in value]
        if args[1] != 1:
            return [list(map(str, row)) for row in rows]
        vector, square = [row[0] for row in rows], sum(x * x for x in value.flat)
        return list(map(str, _on_sphere(vector) if type(square) is arb and square.contains(1) else vector))
    if former is Set:
        return sorted(value)
    if former is Events:
        return list(map(list, value))
    if former is Measure:
        return {"weights": [str(fraction(x)) for x in value.weights], "events": list(map(list, value.atoms))}
    if former is Fun:
        entries, default = value.entries if isinstance(value, Table) else value.seen, blank(args[1])
        if isinstance(value, Table):
            default = write(value.default, args[1])
        elif value.far:
            default = write(value.far[0], args[1], digits)
        pairs = [[write(key, args[0]), write(entry, args[1], digits)] for key, entry in entries.items()]
        return {"at": sorted((pair for pair in pairs if pair[1] != default), key=lambda pair: pair[0]), "else": default}
    return bool(value) if former is BOOL.op else value


def mapped(data: Json, type_: Term, replace: Replace) -> Json:
    """A value with each of its numbers replaced. A symmetric matrix stays so, and weights still sum to 1."""
    if type_ is INT or type_ is REAL:
        new = replace(Fraction(data), type_ is INT)
        return int(new) if type_ is INT else str(new)
    if type_.op is Fun:
        pairs = [[key, mapped(value, type_.args[1], replace)] for key, value in data["at"]]
        default = mapped(data["else"], type_.args[1], replace)
        return {"at": [pair for pair in pairs if pair[1] != default], "else": default}
    if type_.op is Measure:
        least = min(filter(None, map(Fraction, data["weights"])))
        odds = [abs(replace(Fraction(weight) / least, False)) for weight in data["weights"]]
        return data | {"weights": [str(x / (sum(odds) or 1)) for x in odds]}
    if type_.op is not Mat or not data:
        return data
    if not isinstance(data[0], list):
        return [mapped(x, REAL, replace) for x in data]
    mirrored, rows = data == list(map(list, zip(*data, strict=True))), []  # type: ignore[var-annotated]
    for i, row in enumerate(data):
        rows.append([rows[j][i] if mirrored and j < i else mapped(x, REAL, replace) for j, x in enumerate(row)])
    return rows


def exact_point(row: Sample, digits: int | None, run: Interpreter) -> Point:
    """The point that a sample of one row describes, after its raw numbers are rounded. Raises `ArithmeticError`."""
    problem = row.plan.problem

    def exact(x: Value) -> Fraction:
        value = x if isinstance(x, Fraction) else Fraction(repr(float(x)))
        return (
            value
            if digits is None or (digits and value.denominator in (2, 4) and abs(value) < 4)
            else rounded(value, digits)
        )

    with ctx.workprec(PRECISIONS[0]):
        scope = row.scope(run, Rigorous().unknown, exact, _recorded)
        if any(x.type.op is Fun for x in problem.variables):
            for term in terms_of(problem):
                with suppress(ArithmeticError):
                    run.value(term, scope)
        point, implied = {}, dict(equations(problem))
        for x in problem.variables:
            value = scope.known[x]
            if x in implied and not all(map(is_exact, value.flat if x.type.op is Mat else [value])):
                continue
            kept = 20 if digits is None else digits + 1
            point[x.data] = value.args[0] if x.type is TYPE else write(value, run.value(x.type, scope), kept)
        return point
