"""Moves that use derivatives: growth from an anchor, logarithms, bounds by series, and subdivision."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from derivations.library import powers
from derivations.library.derivatives import rule
from derivations.tactics.automatic.analysis import simplifying, taylor
from derivations.tactics.automatic.analysis.differentiation import slope
from derivations.tactics.automatic.analysis.expressions import atoms, grouped, in_use, replaced, roots, roughly
from derivations.tactics.automatic.analysis.monotony import from_anchor
from derivations.tactics.automatic.analysis.regions import Region, follows
from derivations.tactics.automatic.analysis.samples import Point, boundaries, simple_between
from derivations.tactics.automatic.analysis.search import Task
from derivations.tactics.automatic.analysis.simplifying import Attempts, is_algebraic
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.polynomials import Polynomial, as_term, combination, factor
from derivations.trusted.terms.core import ONE, ZERO, Term, number, substitute
from derivations.trusted.terms.functions import EULER, PI, arctan, cos, erf, exp, log, sin
from derivations.trusted.terms.scalars import POW

MAX_PLANS = 3
UNBOUNDED = 1e6


class Plan(NamedTuple):
    """The task's term is `scale` times `term`, which grows as x moves away from the anchor."""

    difficulty: int
    scale: Term
    term: Term
    x: Term
    anchor: Term


def _difficulty(term: Term, x: Term) -> int:
    """About how many more derivatives it takes to reach an algebraic sign."""
    moving = [atom for atom in atoms(term) if x in atom.free]
    if not moving:
        return 0
    degrees: dict[frozenset[object], list[Fraction | int]] = {}
    for factors in grouped(roughly(term), x):
        parts = frozenset(item for item in factors if atoms(as_term({(frozenset([item]), ()): 1})))
        degrees.setdefault(parts, []).append(sum(times for _, times in factors - parts))
    if len(degrees) == 1 and all(atom.op in (exp, POW) for atom in moving):
        return 0
    if x not in replaced(term, dict.fromkeys(moving, ONE)).free:
        return len({atom.op for atom in moving} - {cos}) + sum(atom.op is log for atom in moving)
    least = min(map(min, degrees.values()))
    return 1 + int(sum(1 + max(found) - least for found in degrees.values()))


def _quotients(task: Task, x: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to write the term as a positive scale times another, whose derivative has lost a transcendental part."""
    region, polynomial = task.region, task.region.polynomial(task.term)
    yield ONE, task.term
    for factors in grouped(polynomial, x):
        growing = frozenset(item for item in factors if item[0][0] is EULER or item[0][1] is not ONE)
        if growing:
            scale = as_term({(growing, ()): 1})
            yield scale, region.normal(task.term / scale)
    letters = [atom for atom in atoms(task.term) if atom.op in (log, arctan, erf) and x in atom.free]
    for letter in letters or [x]:
        highest = max(dict(factors).get((letter, ONE), 0) for factors, _ in polynomial)
        top = ((letter, ONE), highest)
        coefficient: Polynomial = {(m[0] - {top}, ()): c for m, c in polynomial.items() if top in m[0]}
        signs = region.signs(as_term(coefficient))
        if x in as_term(coefficient).free and signs in ({1}, {-1}):
            sign = 1 if signs == {1} else -1
            scale, rest = (
                as_term(combination([(sign, coefficient)])),
                {m: c for m, c in polynomial.items() if top not in m[0]},
            )
            yield scale, sign * as_term(factor(letter, ONE, highest)) + as_term(rest) * scale**-1


def _anchors(task: Task, x: Term, *functions: Term) -> list[Term]:
    """The ends of the range of x, the usual special points, the other variables, and the zeros of some functions."""
    found = [*boundaries(task.region.assumed, x), ZERO, ONE, *in_use(task.term), -ONE]
    if any(atom.op in (sin, cos) for atom in atoms(task.term)):
        found += [number(k, 12) * PI for k in (6, -6, 12, -12, 3, -3, 4, 2, 8, 9, 18, 24)]
    found += [root for function in functions for root in roots(function, x)]
    return [anchor for anchor in dict.fromkeys(found) if x not in anchor.free]


def _grows(region: Region, term: Term, derivative: Theorem, x: Term, anchor: Term) -> bool:
    """Whether a term seems not to be negative at the anchor, and to grow from there."""
    rate = derivative.conclusion.args[1]

    def outwards(point: Point) -> bool:
        side = point.sign(x - anchor)
        return side is not None and point.sign(rate) in (side, 0)

    def on_the_way(point: Point) -> bool:
        start = point.moved(x, point[anchor])
        inner = (point.moved(x, point[anchor] + share * point[x - anchor]) for share in (0.5, 0.01))
        return start.sign(term) in (0, 1) and all(map(start.truth, derivative.hypotheses)) and all(map(outwards, inner))

    return all(map(outwards, region.points)) and all(map(on_the_way, region.points[::3]))


def _plans(task: Task) -> list[Plan]:
    region, plans = task.region, []
    for x in in_use(task.term):
        for scale, term in _quotients(task, x):
            with suppress(KernelError):
                derivative = slope(term, x)
                rate = region.normal(derivative.conclusion.args[1])
                zeros = [rate]
                if region.signs(rate) >= {1, -1} and (scaled := simplifying.cleared(task, rate)):
                    zeros += [part for part, _ in simplifying.factors_of(task, scaled.term)[1]]
                anchors = (one for one in _anchors(task, x, *zeros) if _grows(region, term, derivative, x, one))
                plans += [Plan(_difficulty(rate, x), scale, term, x, one) for one, _ in zip(anchors, "1", strict=False)]
    return sorted(plans, key=lambda plan: (plan.difficulty, len(atoms(plan.term)), plan.term.size))[:MAX_PLANS]


def _carried_out(task: Task, plan: Plan) -> Theorem | None:
    """⊢ the sign of the plan's term."""
    region, (_, _, term, x, anchor) = task.region, plan
    wanted, start = task.goal.op(0, term), substitute(term, {x: anchor})
    strict = task.strict and region.signs(start) != {1}
    at_anchor = task.shown(start > 0 if task.strict and not strict else start >= 0)
    if at_anchor is None:
        return None

    def settle(inner: Region, formula: Term) -> Theorem | None:
        return task.deeper().shown(formula, inner)

    cases, known = {True: anchor <= x, False: x <= anchor}, [at_anchor]
    sure = [(right, proof) for right, case in cases.items() if (proof := region.shows(case))][:1]
    for right in [right for right, _ in sure] or cases:
        side = region if sure else region.given(cases[right])
        grown = from_anchor(side, term, x, anchor, settle, rightwards=right, strict=strict)
        if grown is None:
            return None
        known.append(grown if sure else kernel.discharge(cases[right], grown))
    return follows(wanted, known)


def _by_plan(task: Task, plan: Plan) -> Theorem | None:
    if plan.scale is ONE:
        return _carried_out(task, plan)
    positive = task.shown(plan.scale > 0)
    return positive and task.given(positive, task.region.cancelled(plan.scale * plan.term), _carried_out(task, plan))


def derivatives(task: Task) -> Attempts:
    """The first things known of each function; then growth from an anchor and bounds by series, the easier first."""
    if is_algebraic(task.term):
        return
    yield task.region.shows(task.goal)
    yield from _logarithms(task)
    plans = _plans(task) if task.depth else []
    is_single = len(in_use(task.term)) == 1
    yield from (_by_plan(task, plan) for plan in plans if plan.difficulty <= 1 or not is_single)
    if len(in_use(task.term, *task.region.related(task.term))) <= 3:
        yield task.region.once(taylor.by_bounds, task.goal)
    yield from (_by_plan(task, plan) for plan in plans if plan.difficulty > 1 and is_single)


def _logarithms(task: Task) -> Attempts:
    """Take logarithms of an inequality one side of which is a product of powers, or exponentials of the converse."""
    region, polynomial = task.region, task.region.polynomial(task.term)
    sides = {monomial: as_term({monomial: c}) for monomial, c in polynomial.items()}

    def is_steep(side: Term) -> bool:
        curved = (atom for atom in atoms(side) if atom.op is exp and len(roughly(atom.args[0])) == 1)
        return any(atom.op is POW for atom in atoms(side)) or any(
            a.args[0].size > 3 or a.args[0].op is POW for a in curved
        )

    steep = [monomial for monomial, side in sides.items() if is_steep(side)]
    if len(sides) == 2 and all(atom.op in (exp, POW) for atom in atoms(task.term) if atom.free):
        steep = list(sides)[:1]
    for monomial in steep if len(steep) == 1 or len(sides) == 2 else ():
        one, rest = sides[monomial], as_term({m: c for m, c in polynomial.items() if m != monomial})
        low, high = (-rest, one) if region.signs(one) == {1} else (-one, rest)
        if region.signs(low) == {1} and (positive := task.shown(low > 0)) and (also := task.shown(high > 0)):
            law = rule(powers.log_le_log if task.strict else powers.log_lt_log, x=high, y=low)
            yield task.given(positive, also, law, task.like(log(high) - log(low)))
        return
    for monomial in sides:
        (key, times), *others = monomial[0] or [((ONE, ONE), 1)]
        if key[0].op is log and times == 1 and not others and any(a.op is exp for a in atoms(key[0].args[0])):
            inside, value = (
                key[0].args[0],
                as_term({m: -Fraction(c) / polynomial[monomial] for m, c in polynomial.items() if m != monomial}),
            )
            low, high = (exp(value), inside) if polynomial[monomial] > 0 else (inside, exp(value))
            if proof := region.shows(task.goal.op(region.normal(low), region.normal(high))):
                law = rule(powers.log_lt_log if task.strict else powers.log_le_log, x=low, y=high)
                links = map(region.link, (low, high, log(exp(value))))
                yield task.given(proof, law, *links, task.shown(inside > 0))


def _with_slack(task: Task, x: Term, low: float, high: float) -> Attempts:
    """On a short range a term that is positive at one end stays so, if its derivative is small enough."""
    for anchor in boundaries(task.region.assumed, x):
        place, start = Point()[anchor], Point()[substitute(task.term, {x: anchor})]
        if start > 0 and (right := abs(place - low) < (high - low) / 100) != (abs(place - high) < (high - low) / 100):
            steepest = float(start) / (high - low)
            line = number(simple_between(0.9 * steepest, 0.98 * steepest)) * (x - anchor if right else anchor - x)
            if _grows(task.region, task.term + line, slope(task.term + line, x), x, anchor):
                settle = lambda inner, formula: task.deeper().shown(formula, inner)  # noqa: E731
                grown = from_anchor(task.region, task.term + line, x, anchor, settle, rightwards=right)
                margin = task.shown(line < substitute(task.term + line, {x: anchor}))
                yield task.given(grown, margin)


def subdivision(task: Task) -> Attempts:
    """Cut the range where the term is 0 or, with one variable, in the middle."""
    region, variables = task.region, in_use(task.term)
    if is_algebraic(task.term) or not task.depth:
        return
    for x in variables:
        for anchor in _anchors(task, x):
            if region.signs(x - anchor) >= {1, -1} and region.signs(substitute(task.term, {x: anchor})) == {0}:
                yield task.deeper().by_cases(x >= anchor, x <= anchor)
                return
    if variables == region.variables and len(variables) == 1:
        x, (low, high) = variables[0], (float(region.points[k][variables[0]]) for k in (0, -1))
        if max(-low, high) < UNBOUNDED:
            yield from _with_slack(task, x, low, high)
            middle = simple_between(low + 0.4 * (high - low), low + 0.6 * (high - low)) if low < high else None
        else:
            middle = 0 if low < 0 < high else 2 * round(low) + 2 if high > 0 else 2 * round(high) - 2
        if middle is not None:
            yield task.deeper().by_cases(x <= number(middle), x >= number(middle))
