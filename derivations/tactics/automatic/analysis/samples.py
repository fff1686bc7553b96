"""Points at which some formulas hold. Their values only choose what is worth trying."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from flint import arb, fmpq

from derivations.tactics.automatic.analysis.expressions import in_use, roots
from derivations.tactics.derived import is_number
from derivations.trusted.kernel.enclosure import FUNCTIONS
from derivations.trusted.terms.core import NUMBER, Term, subterms
from derivations.trusted.terms.logic import AND, FALSE, IMPLIES, OR, Eq, If, Not
from derivations.trusted.terms.scalars import LE, LT, POW

BITS = 200
"""The precision at which callers work."""
MANY = 32
_SHARES = [1e-4, 0.004, *(k / 16 for k in range(1, 16)), 0.996, 1 - 1e-4]
_OFFSETS = [1e-4, 0.004, 0.05, 0.2, 0.4, 0.7, 1, 1.4, 1.9, 2.5, 3.2, 4, 5, 6.5, 9, 14, 25, 60, 300, 1e4, 1e7]


class Point(dict[Term, Any]):
    """A ball for each variable, and for each term that has been asked for. One that has no value is not finite."""

    def __missing__(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op is NUMBER:
            value = arb(fmpq(term.data.numerator, term.data.denominator))
        elif op is If:
            value = self[args[1 if self.truth(args[0]) else 2]]
        elif op is POW and self[args[0]].contains(0):
            value = arb(0) if self[args[1]] > 0 else arb(1) if self[args[1]] == 0 else arb.nan()
        else:
            value = FUNCTIONS[op](*[self[arg] for arg in args]) if op in FUNCTIONS else arb.nan()
        self[term] = value
        return value

    def sign(self, term: Term) -> int | None:
        """1, -1, or 0 for what cannot be told from 0."""
        value = self[term]
        return 1 if value > 0 else -1 if value < 0 else 0 if value.is_finite() else None

    def truth(self, formula: Term) -> bool:
        op, args = formula.op, formula.args
        if op is Eq and not is_number(args[0]):
            return self.truth(args[0]) == self.truth(args[1])
        if op in (LE, LT, Eq):
            gap = self[args[1]] - self[args[0]]
            is_tied = gap.is_finite() and gap.contains(0)
            return (op is not Eq and gap > 0) or (is_tied and (op is not LT or (not gap.is_exact() and self.is_far)))
        if op in (AND, OR):
            return (all if op is AND else any)(map(self.truth, args))
        if op in (Not, IMPLIES):
            return not self.truth(args[0]) or (op is IMPLIES and self.truth(args[1]))
        return formula is not FALSE

    @property
    def is_far(self) -> bool:
        """Whether a value that cannot be told from 0 here may just be tiny, as a normal tail is."""
        return any(abs(ball) > 8 for term, ball in self.items() if term.free and not term.args)

    def moved(self, x: Term, value: Any) -> Point:
        return Point({**{term: ball for term, ball in self.items() if not term.args and term.free}, x: value})


def boundaries(formulas: Sequence[Term], x: Term) -> list[Term]:
    """The values of x at which a formula may change its truth."""
    parts = (part for formula in formulas for part in subterms(formula))
    comparisons = (part for part in parts if part.op in (LE, LT, Eq) and is_number(part.args[0]))
    return list(dict.fromkeys(root for one in comparisons for root in roots(one.args[1] - one.args[0], x)))


def _candidates(ends: list[Any]) -> list[list[Any]]:
    """Points in each of the intervals into which some numbers, with 0 and 1, cut the line."""
    cuts: list[Any] = []
    for end in sorted([arb(0), arb(1), *(end for end in ends if end.is_finite())], key=float):
        cuts += [end] * (not cuts or end > cuts[-1])
    inner = [[low + (high - low) * share for share in _SHARES] for low, high in pairwise(cuts)]
    return [[cuts[0] - step for step in _OFFSETS[::-1]], *inner, [cuts[-1] + step for step in _OFFSETS]]


def _on_the_line(x: Term, formulas: Sequence[Term]) -> Iterator[Point]:
    ends = [Point()[end] for end in boundaries(formulas, x)]
    points = [Point({x: value}) for cell in _candidates(ends) for value in cell]
    inside = [point for point in points if all(map(point.truth, formulas))]
    yield from inside or (point for end in ends if all(map((point := Point({x: end})).truth, formulas)))


def _scattered(variables: Sequence[Term], formulas: Sequence[Term]) -> Iterator[Point]:
    rng = random.Random(0)
    stages = []
    for count, x in enumerate(variables, 1):
        ready = [one for one in formulas if x in one.free and one.free.issubset(variables[:count])]
        stages.append((x, ready, boundaries(ready, x)))
    for _ in range(6 * MANY):
        point = Point()
        for x, ready, ends in stages:
            cuts = sorted([arb(0), *(ball for end in ends if (ball := point[end]).is_finite())], key=float)
            step = rng.choice(_OFFSETS[:-1]) * rng.uniform(0.8, 1.2)
            share = rng.choice(_SHARES[1:-1]) + rng.uniform(-0.003, 0.003)
            values = [cuts[0] - step, *(a + (b - a) * share for a, b in pairwise(cuts) if b > a), cuts[-1] + step]
            rng.shuffle(values)
            trials = (point.moved(x, value) for value in [*values, *cuts])
            found = next((trial for trial in trials if all(map(trial.truth, ready))), None)
            if found is None:
                break
            point = found
        else:
            yield point


def sample(variables: Sequence[Term], formulas: Sequence[Term]) -> list[Point]:
    """Points that meet the formulas: in increasing order if there is one variable, and otherwise at random."""
    if not all(Point().truth(formula) for formula in formulas if not formula.free):
        return []
    if len(variables) == 1:
        return list(_on_the_line(variables[0], formulas))
    order = sorted(variables, key=lambda x: -sum(in_use(one) == [x] for one in formulas))
    return [point for point, _ in zip(_scattered(order, formulas), range(MANY if order else 1), strict=False)]


def simple_between(low: float, high: float) -> Fraction:
    """A number with few binary digits, strictly between two others."""
    scale = Fraction(1, 2**20)
    while not low < (value := round(Fraction(low + high) / 2 * scale) / scale) < high and scale < 2**60:
        scale *= 2
    return value
