"""Reducing the sign of a polynomial to the signs of homogeneous ones that have no roots and no constraints.

With r a square root, x + y r ≥ 0 follows from x ≥ 0 and y ≥ 0, or from one of them and a comparison of x² with y² r².
A cube root is removed likewise, and so is a letter that a constraint determines.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import islice

from derivations.tactics.automatic.letters import (
    RING,
    Letters,
    Polynomial,
    by_powers,
    occurring,
    product,
    root_order,
    small,
    total,
)
from derivations.tactics.automatic.systems import Divisor, Known, System, divisor
from derivations.tactics.automatic.toolkit import generic, identity, law, restated, right
from derivations.tactics.derived import backward, forward
from derivations.tactics.errors import ProofError
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import Operator, Term, Var
from derivations.trusted.terms.logic import Eq, Implies
from derivations.trusted.terms.scalars import LE, LT, POW

Plan = tuple[Divisor | None, ...]
"""The letters to remove, in order. At None, the polynomial is made homogeneous."""
Way = tuple[list["Sign"], Callable[..., Theorem]]
"""Signs that suffice, and the rule that leads from their theorems to the one wanted."""

MAX_CONSTRAINTS = 3
_WHOLE, _NORM = Var("whole"), Var("norm")


def homogeneous(polynomial: Polynomial) -> Polynomial:
    degree = polynomial.total_degree()
    return RING.from_dict({(k[0] + degree - sum(k), *k[1:]): value for k, value in polynomial.terms()})


def _norm(parts: Sequence[Polynomial], first: int) -> Polynomial:
    """The product of a sum of two or three parts with its conjugates. It serves for terms as well."""
    if len(parts) == 2:
        return parts[first] ** 2 - parts[1 - first] ** 2
    x, y, z = parts
    return x**3 + y**3 + z**3 - 3 * x * y * z


class Sign:
    """The claim 0 ≤ polynomial, or 0 < polynomial, with the ways to show it. With no plan left it is a leaf."""

    def __init__(self, letters: Letters, polynomial: Polynomial, op: Operator, plan: Plan) -> None:
        while plan and plan[0] is not None and polynomial.degrees()[plan[0].position] <= 0:
            plan = plan[1:]
        self.letters, self.polynomial, self.op, self.plan = letters, polynomial, op, plan

    @cached_property
    def term(self) -> Term:
        return self.letters.term(self.polynomial)

    @cached_property
    def factors(self) -> tuple[Polynomial, list[tuple[Polynomial, int]]]:
        return self.polynomial.factor()

    @property
    def deepest(self) -> Sign:
        """The leaf that is 0 wherever this is."""
        return self.ways[-1][0][-1].deepest if self.plan else self

    def _below(self, polynomial: Polynomial, op: Operator | None = None) -> Sign:
        return Sign(self.letters, polynomial, op or self.op, self.plan)

    @cached_property
    def ways(self) -> list[Way]:
        step = self.plan[0]
        if step is None:
            child = Sign(self.letters, homogeneous(self.polynomial), self.op, self.plan[1:])
            return [([child], lambda theorem: restated(theorem, identity(child.term, self.term)))]
        if self.polynomial.degrees()[step.position] >= step.degree:
            if step.zero.theorem.conclusion.op is not Eq:
                return [self._by_bound(step)]
            link = cache(partial(step.equivalence, self.letters, self.op, self.polynomial))
            return [([self._below(step.divide(self.polynomial)[2])], lambda theorem: backward(link(), theorem))]
        root, groups = RING.gen(step.position), by_powers(self.polynomial, step.position)
        if len(groups) == 1:
            child = self._below(self.polynomial / root)
            return [([child], partial(self._times_root, self.letters.terms[step.position]))]
        if step.degree > 3:
            raise ProofError("only square and cube roots are removed")
        parts = [groups.get(power, RING.constant(0)) * root**power for power in range(step.degree)]
        weak = [self._below(part, LE) for part in parts]
        ways: list[Way] = []
        for chosen in range(len(parts) if self.op is LT else 1):
            signs = [self._below(part) if at == chosen and self.op is LT else weak[at] for at, part in enumerate(parts)]
            ways.append((signs, partial(self._added, signs)))
        norms = [self._below(small(_norm(parts, first))) for first in range(4 - len(parts))]
        for first in range(len(parts)):
            signs = [weak[first], norms[first % len(norms)]]
            ways.append((signs, partial(self._by_norm, weak, first)))
        return ways

    def _by_bound(self, step: Divisor) -> Way:
        """Divided by a constraint that is an inequality, the quotient must have the constraint's sign."""
        times, whole, rest = step.divide(self.polynomial)
        bound, (q, r, lead, gap) = step.zero.theorem, generic(4)
        turned = self.letters.term(step.zero.polynomial) is not right(bound)
        given = [q >= 0, self.op(0, r), lead > 0, bound.conclusion.op(0, gap)]
        rule = Implies([*given, Eq(product([*[lead] * times, _WHOLE]), r + q * gap)], self.op(0, _WHOLE))

        def derive(first: Theorem, second: Theorem) -> Theorem:
            theorems = first, second, step.lead, bound
            return self._with_identities(rule, dict(zip(generic(4), map(right, theorems), strict=True)), *theorems)

        return [self._below(-whole if turned else whole, LE), self._below(rest)], derive

    def _with_identities(self, rule: Term, values: dict[Term, Term], *theorems: Theorem) -> Theorem:
        """A law whose other premises are identities."""
        theorem = law(rule, values | {_WHOLE: self.term}, *theorems)
        while theorem.conclusion.op is not self.op:
            theorem = kernel.modus_ponens(theorem, identity(*theorem.conclusion.args[0].args))
        return theorem

    def _times_root(self, root: Term, theorem: Theorem) -> Theorem:
        x, r = generic(2)
        rule = Implies([self.op(0, x), self.op(0, r), Eq(_WHOLE, x * r)], self.op(0, _WHOLE))
        sign = self.letters.context.shown(self.op(0, root))
        return self._with_identities(rule, {x: right(theorem), r: root}, theorem, sign)

    def _added(self, signs: list[Sign], *theorems: Theorem) -> Theorem:
        values = dict(zip(generic(len(signs)), map(right, theorems), strict=True))
        given = [sign.op(0, name) for sign, name in zip(signs, values, strict=True)]
        rule = Implies([*given, Eq(_WHOLE, total(list(values)))], self.op(0, _WHOLE))
        return self._with_identities(rule, values, *theorems)

    def _by_norm(self, parts: list[Sign], first: int, part: Theorem, norm: Theorem) -> Theorem:
        names = generic(len(parts))
        given = [names[first] >= 0, self.op(0, _NORM), Eq(_NORM, _norm(names, first)), Eq(_WHOLE, total(names))]
        values = {name: sign.term for name, sign in zip(names, parts, strict=True)} | {_NORM: right(norm)}
        return self._with_identities(Implies(given, self.op(0, _WHOLE)), values, part, norm)


def _homogenised(letters: Letters, known: Known) -> Known:
    polynomial = homogeneous(known.polynomial)
    return Known(polynomial, restated(known.theorem, identity(right(known.theorem), letters.term(polynomial))))


def _removals(letters: Letters, zero: Known) -> Iterator[Divisor]:
    """A constraint removes a letter that occurs in one power only, and is not negative unless that is the first."""
    for index in occurring(zero.polynomial):
        low, *high = by_powers(zero.polynomial, index)
        if low == 0 and high in ([1], [2], [3]) and (high == [1] or letters.context.ask(letters.terms[index] >= 0)):
            yield from filter(None, [divisor(letters, zero, index, positive=True)])


def reduced(letters: Letters, known: Known, steps: Sequence[Divisor]) -> Known:
    """A fact made homogeneous, and divided by the constraints."""
    known = _homogenised(letters, known)
    for step in steps:
        if known.polynomial.degrees()[step.position] >= step.degree and step.zero.theorem.conclusion.op is Eq:
            link = step.equivalence(letters, known.theorem.conclusion.op, known.polynomial)
            known = Known(step.divide(known.polynomial)[2], forward(link, known.theorem))
    return known


def _bounds(system: System) -> Iterator[Divisor]:
    """Inequalities such as a b + b c + c a ≥ 3, which bound the letter for 1 once they are homogeneous."""
    letters = system.letters
    for sign in system.signs:
        if sign.polynomial.total_degree() > 1 and system.roots.keys().isdisjoint(occurring(sign.polynomial)):
            sign = _homogenised(letters, sign)
            groups = by_powers(sign.polynomial, 0)
            turn = 1 if groups[max(groups)].leading_coefficient() > 0 else -1
            if list(groups) in ([0, 1], [0, 2], [0, 3]):
                lead = letters.context.ask(letters.term(turn * groups[max(groups)]) > 0)
                yield from [Divisor(Known(turn * sign.polynomial, sign.theorem), 0, lead)] if lead else []


def plans(system: System) -> Iterator[tuple[Plan, list[Divisor]]]:
    """The ways to remove the roots and then the constraints. The constraints of each are also given apart."""
    letters, roots, plain = system.letters, list[Divisor | None](), list[Divisor]()
    for index, zero in reversed(system.roots.items()):
        root = letters.terms[index]
        if root.op is POW and root.args[0] in letters.terms and not root_order(root.args[0]):  # put a = r² instead
            under = letters.terms.index(root.args[0])
            if all(step.position != under for step in plain):
                plain += filter(None, [divisor(letters, _homogenised(letters, zero), under, positive=True)])
                continue
        roots.append(divisor(letters, zero, index, positive=True))
    if None in roots:
        raise ProofError("the sign of a denominator under a root is not known")
    zeros = [zero for zero in system.zeros if all(zero.polynomial.degrees()[one.position] <= 0 for one in roots if one)]

    def extended(steps: list[Divisor], waiting: Sequence[Known]) -> Iterator[list[Divisor]]:
        if not waiting:
            yield steps
            yield from ([step] for step in _bounds(system) if not steps)
            return
        found = list(islice(_removals(letters, reduced(letters, waiting[0], steps)), 2))
        for more in [[step] for step in found] or [[]]:
            yield from extended(steps + more, waiting[1:])

    return (((*roots, None, *steps), steps) for steps in extended(plain, zeros[:MAX_CONSTRAINTS]))
