"""Making a rounded point meet a quadratic equation exactly, where solving for a variable gives an irrational number.

The line through a rational point of a quadric and a point near it meets the quadric again in a rational point.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from derivations.search.exact import fraction, mapped
from derivations.search.isolation import degree, is_linear_space
from derivations.trusted.evaluate.certificates import enter
from derivations.trusted.evaluate.interpreter import Interpreter
from derivations.trusted.evaluate.points import BadPoint, Point
from derivations.trusted.evaluate.problems import Problem
from derivations.trusted.evaluate.rigorous import Rigorous
from derivations.trusted.terms.core import REAL, Term
from derivations.trusted.terms.logic import Eq

MAX_NUMBERS = 40


def _simple_points(count: int) -> Iterator[list[Fraction]]:
    """Points with one number, or their first few, equal to a small value, and the others 0."""
    for value in map(Fraction, ["0", "1", "2", "1/2", "3", "1/3", "4", "5"]):
        yield from ([value * (i == j) for i in range(count)] for j in range(count if value else 1))
        yield from ([value * (i <= j) for i in range(count)] for j in range(1, count if value else 1))


def _mended(problem: Problem, point: Point, equation: Term, work: int) -> Point:
    moved = [x for x in problem.variables if x in equation.free and x.data in point and is_linear_space(x.type)]
    start: list[Fraction] = []

    def note(x: Fraction, whole: bool) -> Fraction:
        start.extend([] if whole else [x])
        return x

    def at(numbers: Sequence[Fraction]) -> Point:
        rest = iter(numbers)
        return point | {
            x.data: mapped(point[x.data], x.type, lambda y, whole: y if whole else next(rest)) for x in moved
        }

    def gap(numbers: Sequence[Fraction]) -> Fraction:
        run = Interpreter(Rigorous(), work=work)
        return fraction(run.value(equation.args[0] - equation.args[1], enter(problem, at(numbers), run, lambda: 1)))

    for x in moved:
        mapped(point[x.data], x.type, note)
    if not 0 < len(start) <= MAX_NUMBERS or not (ahead := gap(start)):
        return point
    for base in _simple_points(len(start)):
        if base != start and not gap(base):
            behind = gap([2 * b - x for b, x in zip(base, start, strict=True)])
            share = (behind - ahead) / (behind + ahead) if behind + ahead else Fraction(0)
            if abs(share - 1) < Fraction(1, 4):
                return at([b + share * (x - b) for b, x in zip(base, start, strict=True)])
    return point


def mend(problem: Problem, point: Point, work: int) -> Point:
    """A point close by that meets the problem's first quadratic equation, if one is found; or else the same point."""
    for hypothesis in problem.hypotheses:
        if hypothesis.op is Eq and hypothesis.args[0].type is REAL:
            unknowns = frozenset(x for x in hypothesis.free if is_linear_space(x.type))
            if degree(hypothesis.args[0] - hypothesis.args[1], unknowns) == 2:
                with suppress(ArithmeticError, BadPoint):
                    return _mended(problem, point, hypothesis, work)
    return point
