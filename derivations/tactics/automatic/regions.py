"""Inequalities by cases on the order of the variables, until in each case every coefficient is positive.

Where the variables can be exchanged, one order stands for all. Roots and constraints are removed first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice, pairwise, permutations
from itertools import product as tuples
from math import dist, gcd, prod

from flint import fmpq

from derivations.tactics.automatic import cones, is_elementary
from derivations.tactics.automatic.cones import Cone
from derivations.tactics.automatic.letters import RING, UNIT, Polynomial, occurring, powers, product, rational
from derivations.tactics.automatic.radicals import Sign, plans, reduced
from derivations.tactics.automatic.systems import Known, System, system_of
from derivations.tactics.automatic.toolkit import Context, either, generic, identity, law
from derivations.tactics.claims import Script
from derivations.tactics.derived import closed, forward
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import REAL, Term, Var, substitute
from derivations.trusted.terms.logic import And, Eq, Implies, Not
from derivations.trusted.terms.scalars import LE, LT

MAX_LETTERS = 7
MAX_UNSIGNED = 2
MAX_DEPTH = 12
MAX_CONES = 60
MAX_EXCHANGED = 5
MANY = 3
"""With fewer variables, nonlinear arithmetic is quicker."""

Later = Callable[[], Theorem]
"""A theorem is built only when every case has been found to work."""
Renaming = dict[Term, Term]


def _leaf(cone: Cone, sign: Sign) -> Later | None:
    constant, factors = sign.factors
    strict = sign.op is LT
    signs = [cone.sign(factor, strict=strict) if strict or times % 2 else 1 for factor, times in factors]
    constant *= prod(one**times for one, (_, times) in zip(signs, factors, strict=True))
    if not all(signs) or constant < 0 or (strict and constant == 0):
        return None

    def derive() -> Theorem:
        names, whole = generic(len(factors)), Var("whole")
        turned = [one * factor for one, (factor, _) in zip(signs, factors, strict=True)]
        needed = [at for at, (_, times) in enumerate(factors) if strict or times % 2]
        form = product(
            [rational(constant), *(one for x, (_, k) in zip(names, factors, strict=True) for one in powers(x, k))]
        )
        rule = Implies([*(sign.op(0, names[at]) for at in needed), Eq(whole, form)], sign.op(0, whole))
        values = dict(zip(names, map(sign.letters.term, turned), strict=True)) | {whole: sign.term}
        theorem = law(rule, values, *(cone.compared(turned[at], sign.op) for at in needed))
        return kernel.modus_ponens(theorem, identity(*theorem.conclusion.args[0].args))

    return cache(derive)


def _within(cone: Cone, sign: Sign, seen: dict[Sign, Later | None]) -> Later | None:
    """The sign on the whole of a cone, with no further cases."""
    if sign not in seen:
        seen[sign] = None if sign.plan else _leaf(cone, sign)
        for parts, rule in sign.ways if sign.plan else ():
            if all(_within(cone, part, seen) for part in parts):
                found = [later for part in parts if (later := seen[part])]
                seen[sign] = cache(partial(lambda rule, found: rule(*(later() for later in found)), rule, found))
                break
    return seen[sign]


def _zero(cone: Cone, polynomial: Polynomial) -> tuple[int, ...] | None:
    """Small weights, other than a vertex's, at which the polynomial is 0."""
    form = cone.form(polynomial)
    used = occurring(form)
    ranges = [range(1 if at not in used else 3 if len(used) <= 4 else 2) for at in range(len(cone.weights))]
    points = [point for point in tuples(*ranges) if gcd(*point) == 1 and sum(point) > 1]
    points.sort(key=lambda point: (max(point), -sum(point)))
    return next((point for point in points if not form(*map(fmpq, point))), None)


class _Search:
    def __init__(self, sign: Sign) -> None:
        self.sign, self.count = sign, 0
        self.guide = prod((factor for factor, _ in sign.deepest.factors[1] if len(factor) > 1), start=RING.constant(1))

    def split(self, cone: Cone) -> tuple[Term, Cone, Cone]:
        """At a zero if one is near. Else on an edge that settles a half, or on the longest."""
        point = _zero(cone, self.guide) if len(cone.cases) < MAX_DEPTH // 2 else None
        if point is not None:
            first, second = islice((at for at, weight in enumerate(point) if weight), 2)
            return cone.halves(first, second, fmpq(point[first]), fmpq(point[second]))
        places = [[float(x / sum(vertex)) for x in vertex] for vertex in cone.vertices]
        used = occurring(cone.form(self.guide))
        edges = sorted(combinations(used, 2), key=lambda edge: -dist(*(places[at] for at in edge)))
        options = [cone.halves(*edge, fmpq(1), fmpq(1)) for edge in edges[:6]]
        if not options:
            raise ProofError("the inequality fails on a ray")
        settled = [sum(_within(half, self.sign, {}) is not None for half in option[1:]) for option in options]
        return options[settled.index(2) if 2 in settled else 0]

    def solve(self, cone: Cone) -> Later:
        self.count += 1
        if self.count > MAX_CONES or len(cone.cases) > MAX_DEPTH:
            raise ProofError("there are too many cases")
        if found := _within(cone, self.sign, {}):
            return found
        for bound in cone.bounds:
            values = cone.values(bound.polynomial)
            low, high = min(values), max(values)
            if low < 0 < high:
                case, inside, outside = cone.halves(values.index(low), values.index(high), high, -low)
                if max(outside.values(bound.polynomial)) > 0:
                    return self.cases(case, inside, outside)
                kept = self.solve(inside)
                return lambda: kernel.modus_ponens(
                    kernel.discharge(case, kept()), kernel.arithmetic(case, cone.premises)
                )
        return self.cases(*self.split(cone))

    def cases(self, case: Term, first: Cone, second: Cone) -> Later:
        holds, fails = self.solve(first), self.solve(second)
        return lambda: either(case, holds(), fails())


def _over(sign: Sign, bounds: list[Known], positions: Sequence[int], search: _Search) -> Later:
    """By cases on the sign of each letter that has no bound."""
    free = list(cones.unbounded(bounds, positions))
    if len(free) > MAX_UNSIGNED:
        raise ProofError("too many letters have no sign")
    if not free:
        return search.solve(cones.enclosing(sign.letters, bounds, positions))
    letter, term = RING.gen(free[0]), sign.letters.terms[free[0]]
    negative = kernel.arithmetic(sign.letters.term(-letter) > 0, [kernel.assume(Not(term >= 0))])
    holds, fails = (
        _over(sign, [*bounds, known], positions, search)
        for known in (Known(letter, kernel.assume(term >= 0)), Known(-letter, negative))
    )
    return lambda: either(term >= 0, holds(), fails())


def _found(system: System, order: Sequence[Known]) -> Later:
    letters, roots = system.letters, system.roots
    signs = [Known(UNIT, kernel.arithmetic(LT(0, 1))), *system.signs, *order]
    linear = [one for one in signs if one.polynomial.total_degree() == 1]
    options = []
    for plan, steps in plans(system):
        try:
            sign = Sign(letters, system.target, system.goal.op, plan)
            options.append((sign.deepest.polynomial.total_degree(), sign, plan, steps))
        except ProofError:
            continue
    for _, sign, plan, steps in sorted(options, key=lambda option: option[0]):
        removed = {step.position for step in plan if step}
        given = [system.target, *(roots[at].polynomial for at in roots), *(step.zero.polynomial for step in steps)]
        positions = sorted({0, *occurring(*given)} - removed)
        bounds = [
            bound
            for bound in (reduced(letters, one, steps) for one in linear)
            if bound.polynomial.total_degree() == 1 and set(occurring(bound.polynomial)) <= set(positions)
        ]
        try:
            if 0 < len(positions) <= MAX_LETTERS:
                return _over(sign, bounds, positions, _Search(sign))
        except ProofError:
            continue
    raise ProofError("no cases were found in which the coefficients are positive")


def _symmetries(system: System) -> tuple[list[tuple[Term, Term]], list[Renaming]]:
    """Pairs of variables whose order may be assumed, and the renamings that give the other orders."""
    scope, goal = system.context.scope, system.goal
    names = sorted((one for one in goal.free if one.type is REAL and one in system.letters.terms), key=str)
    facts = {fact.normal.conclusion for fact in scope.facts}

    def keeps(images: Sequence[Term]) -> bool:
        renaming = dict(zip(names, images, strict=True))
        return scope.same(substitute(goal, renaming), goal) and all(
            scope.normal(substitute(fact, renaming)) in facts for fact in facts
        )

    turns = [names[at:] + names[:at] for at in range(len(names))]
    if not 2 <= len(names) <= MAX_EXCHANGED or not keeps(turns[1]):
        return [], []
    if len(names) < MAX_EXCHANGED and keeps([names[1], names[0], *names[2:]]):
        return list(pairwise(names)), [dict(zip(names, one, strict=True)) for one in permutations(names)]
    return [(names[0], other) for other in names[1:]], [dict(zip(names, one, strict=True)) for one in turns]


def _in_every_order(context: Context, theorem: Theorem, order: Term, renamings: Sequence[Renaming]) -> Theorem:
    goal, given = theorem.conclusion, list(theorem.hypotheses - {order})
    general, cases = closed(theorem, premises=[*given, order]), []
    for renaming in renamings:
        case = kernel.instantiate(general, renaming)
        for _ in given:
            case = kernel.modus_ponens(case, context.shown(case.conclusion.args[0]))
        assumed, renamed = case.conclusion.args
        shown = forward(context.same(renamed, goal), kernel.modus_ponens(case, kernel.assume(assumed)))
        cases.append(kernel.discharge(assumed, shown))
    return kernel.arithmetic(goal, cases)


def by_regions(proof: Proof) -> None:
    system = system_of(proof)
    letters, (pairs, renamings) = system.letters, _symmetries(system)
    order = And(*(low <= high for low, high in pairs))
    gaps = [letters.polynomial(high - low) for low, high in pairs]
    known = [Known(gap, kernel.arithmetic(letters.term(gap) >= 0, [kernel.assume(order)])) for gap in gaps]
    theorem = system.goal_from(_found(system, known)())
    if pairs:
        system.context.record(proof, kernel.discharge(order, theorem))
        theorem = _in_every_order(system.context, theorem, order, renamings)
    system.context.record(proof, theorem)


def early(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    return iter([by_regions] * (goal.op in (LE, LT) and is_elementary(goal) and len(goal.free) >= MANY))


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    return iter([by_regions] * (goal.op in (LE, LT) and not any(early(goal, given))))
