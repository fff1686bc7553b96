"""Polynomial and rational bounds on exp, log, sin, cos and arctan, of any order, each proved from its derivative."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from flint import arb

from derivations.library.derivatives import log_of_proportion, rule
from derivations.tactics.automatic.analysis import angles
from derivations.tactics.automatic.analysis.expressions import atoms, rewritten, total
from derivations.tactics.automatic.analysis.monotony import Settle, from_anchor, normally
from derivations.tactics.automatic.analysis.regions import Region
from derivations.tactics.automatic.analysis.samples import Point, simple_between
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.enclosure import enclose
from derivations.trusted.terms.core import ONE, ZERO, Operator, Term, number, substitute, variables
from derivations.trusted.terms.functions import PI, arctan, cos, exp, log, sin
from derivations.trusted.terms.logic import Eq, Implies, Or
from derivations.trusted.terms.scalars import between

MAX_LEVEL = 11
MAX_ATOMS = 4
_Y, _E, _D, _K, _L = variables("y e d K l")
_ABOVE = Implies([_L >= 0, _L <= _K, _Y <= _E, _E > 0], _L * _Y <= _K * _E)
_BELOW = Implies([_Y <= _D, _E > 0, _E * _D <= _L], _E * _Y <= _L)


def _coefficient(op: Operator, k: int) -> Fraction:
    if op is exp:
        return Fraction(1, math.factorial(k))
    return Fraction((-1) ** (k // 2) * (k % 2 == (op is not cos)), k if op is arctan and k else math.factorial(k))


def _series(op: Operator, degree: int, y: Term) -> Term:
    return total(number(c) * y**k for k in range(degree + 1) if (c := _coefficient(op, k)))


def _from_zero(term: Term, settle: Settle, *limits: Term, right: bool) -> Theorem:
    """⊢ 0 ≤ term on one side of y = 0, where it is 0."""
    side = _Y >= 0 if right else _Y <= 0
    region = Region([_Y], [side, *limits])
    grown = from_anchor(region, term, _Y, ZERO, settle, rightwards=right)
    if grown is None:
        raise KernelError(f"the bound {term} is not shown")
    start = region.link(substitute(term, {_Y: 0}))
    values = rewritten(start.conclusion.args[1], angles.reductions(region, start.conclusion.args[1]))
    theorem = kernel.arithmetic(term >= 0, [grown, start, values, kernel.ring(values.conclusion.args[1])])
    for premise in (side, *limits):
        theorem = kernel.discharge(premise, theorem)
    return theorem


@cache
def _remainder(op: Operator, degree: int, *, right: bool) -> Theorem:
    """The sign of sin, cos or arctan less its series, on one side of 0. It is the sign of the next term."""
    sign = (1 if _coefficient(op, degree + 2) > 0 else -1) * (1 if right or op is cos else -1)
    term = sign * (op(_Y) - _series(op, degree, _Y))
    if op is arctan or not degree:
        return _from_zero(term, normally, right=right) if degree else _one_less_cosine()
    lower = _remainder(cos if op is sin else sin, degree - 1, right=right)
    link = kernel.ring(lower.conclusion)
    return _from_zero(term, lambda region, formula: normally(region, formula, lower, link), right=right)


def _one_less_cosine() -> Theorem:
    from derivations.library.trigonometry import abs_cos_le_one

    return kernel.arithmetic(cos(_Y) <= 1, [rule(abs_cos_le_one, x=_Y)])


@cache
def _below_exp(degree: int) -> Theorem:
    """⊢ the series ≤ exp(y), for an odd degree."""
    series = _series(exp, degree, _Y)
    scaled = kernel.arithmetic(
        1 - exp(-_Y) * series >= 0, [_from_zero(1 - exp(-_Y) * series, normally, right=side) for side in (True, False)]
    )
    link = kernel.ring(exp(_Y) * (1 - exp(-_Y) * series) - (exp(_Y) - series))
    return kernel.arithmetic(series <= exp(_Y), [scaled, link])


def _log_series(count: int, z: Term) -> tuple[Term, Term]:
    """Two bounds on log((1 + z)/(1 - z))."""
    series = total(number(2, 2 * k + 1) * z ** (2 * k + 1) for k in range(count))
    return series, series + number(2, 2 * count + 1) * z ** (2 * count + 1) / (1 - z**2)


@cache
def _log_remainders(count: int, *, right: bool) -> list[Theorem]:
    (near, far), ratio, sign = _log_series(count, _Y), log(1 + _Y) - log(1 - _Y), 1 if right else -1
    limit = _Y < 1 if right else _Y > -1
    return [_from_zero(sign * term, Region.shows, limit, right=right) for term in (ratio - near, far - ratio)]


class Bracket(NamedTuple):
    """Two terms between which an atom lies, and a way to prove so."""

    first: Term
    second: Term
    proofs: Callable[[], Iterator[Theorem]]


def _sides(region: Region, term: Term) -> list[bool]:
    return [right for right in (True, False) if not region.shows(term <= 0 if right else term >= 0)] or [True]


def _alternating(region: Region, op: Operator, y: Term, degree: int) -> Iterator[Theorem]:
    for right, step in product(_sides(region, y), (0, 2)):
        yield kernel.instantiate(_remainder(op, degree + step, right=right), {_Y: y})


def _far_arctan(region: Region, u: Term, degree: int) -> Iterator[Theorem]:
    from derivations.library.special_functions import arctan_reciprocal

    yield rule(arctan_reciprocal, x=u)
    yield from _alternating(region, arctan, 1 / u, degree)


def _around_exp(region: Region, atom: Term, centre: Term, degree: int) -> Iterator[Theorem]:
    step = atom.args[0] - centre
    low, high = map(number, enclose(exp(centre)))
    lower, upper = (kernel.instantiate(_below_exp(degree), {_Y: y}) for y in (step, -step))
    above, below = (one.conclusion.args[0] for one in (lower, upper))
    laws = [
        kernel.instantiate(
            kernel.arithmetic(_ABOVE, nonlinear=True), {_L: low, _K: exp(centre), _Y: above, _E: exp(step)}
        ),
        kernel.instantiate(kernel.arithmetic(_BELOW, nonlinear=True), {_L: high, _Y: below, _D: exp(-step), _E: atom}),
    ]
    links = map(region.link, (exp(centre) * exp(step), atom * exp(-step), exp(centre)))
    known = [lower, upper, *laws, *links, kernel.interval(exp(centre))]
    yield kernel.arithmetic((low * above <= atom) & (atom * below <= high), known)


def _around_log(region: Region, atom: Term, centre: Term, count: int) -> Iterator[Theorem]:
    u = atom.args[0]
    z, positive = (u - centre) / (u + centre), u > 0
    general = (_Y - centre) / (_Y + centre)
    shape = (general < 1) & (general > -1) & Eq(_Y * (1 - general), centre * (1 + general))
    facts = kernel.instantiate(kernel.arithmetic(shape, [kernel.assume(_Y > 0)], nonlinear=True), {_Y: u})
    known = [facts, rule(log_of_proportion, a=u, b=1 - z, c=centre, r=1 + z), kernel.interval(log(centre))]
    (low, high), (near, far) = map(number, enclose(log(centre))), _log_series(count, z)
    for right in _sides(region, u - centre):
        bounds = [kernel.instantiate(one, {_Y: z}) for one in _log_remainders(count, right=right)]
        least, most = (near, far) if right else (far, near)
        claim = Or(z < 0 if right else z > 0, between(low + least, atom, high + most))
        yield kernel.discharge(positive, kernel.arithmetic(claim, [*known, *bounds, kernel.assume(positive)]))


def _bracket(region: Region, atom: Term, level: int, near: float | None) -> Bracket:
    """Bounds about the usual centre, or about one close to a given value of the argument."""
    op, u, degree = atom.op, atom.args[0], 2 * level - 1
    if op is exp:
        centre = number(simple_between(near - 0.5, near + 0.5)) if near else ZERO
        below = _series(exp, degree, centre - u)
        upper = exp(centre) * 2 / (below + abs(below) + number(1, 2**200))
        return Bracket(
            exp(centre) * _series(exp, degree, u - centre), upper, partial(_around_exp, region, atom, centre, degree)
        )
    if op is log:
        centre, count = number(simple_between(near * 0.8, near * 1.25)) if near else ONE, min(level, 7)
        first, second = (log(centre) + one for one in _log_series(count, (u - centre) / (u + centre)))
        return Bracket(first, second, partial(_around_log, region, atom, centre, count))
    if op is arctan and near and region.shows(u > 0):
        first, second = (PI / 2 - _series(op, k, 1 / u) for k in (degree, degree + 2))
        return Bracket(first, second, partial(_far_arctan, region, u, degree))
    degree -= op is cos
    return Bracket(_series(op, degree, u), _series(op, degree + 2, u), partial(_alternating, region, op, u, degree))


def _suffices(goal: Term, points: list[Point], brackets: dict[Term, Bracket]) -> bool:
    """Whether the goal seems to hold wherever in its bracket each atom lies. A point at which it fails goes first."""
    for index, point in enumerate(points):
        values = {term: value for term, value in point.items() if term.free and not term.args}
        ends = [[_clipped(atom, point[end]) for end in bracket[:2]] for atom, bracket in brackets.items()]
        if not all(Point(values | dict(zip(brackets, one, strict=True))).truth(goal) for one in product(*ends)):
            points.insert(0, points.pop(index))
            return False
    return True


def _clipped(atom: Term, value: arb) -> arb:
    return value.max(arb(0)) if atom.op is exp else value.max(arb(-1)).min(arb(1)) if atom.op in (sin, cos) else value


def by_bounds(region: Region, goal: Term) -> Theorem | None:
    """Show 0 ≤ t or 0 < t by nonlinear arithmetic, with bounds of the least order that seems enough."""
    moving, points = [atom for atom in atoms(goal) if atom.free], list(region.points)
    if not 0 < len(moving) <= MAX_ATOMS or any(atom.op not in (exp, log, sin, cos, arctan) for atom in moving):
        return None
    if sum(atom.op is log for atom in moving) + len(goal.free) > 3:  # z3 would take too long over the quotients
        return None
    if len(goal.free) > 1 and sum(atom.op in (sin, cos) for atom in moving) > 2:  # or over the degrees
        return None
    worst = min(points, key=lambda point: float(point[goal.args[1]]))
    for centres in ({}, {atom: value for atom in moving if abs(value := float(worst[atom.args[0]])) < 1e8}):
        levels = (
            {atom: _bracket(region, atom, k, centres.get(atom)) for atom in moving} for k in range(1, MAX_LEVEL + 1)
        )
        first = next((brackets for brackets in levels if _suffices(goal, points, brackets)), None)
        for brackets in filter(None, [first, first and next(levels, None)]):
            bounds = [theorem for bracket in brackets.values() for theorem in bracket.proofs()]
            if theorem := region.with_bounds(goal, [*bounds, *angles.ranges(moving)]):
                return theorem
        if first:
            break
    return None
