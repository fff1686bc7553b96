"""A quick guess at whether the sign of a term can be proved, which spares the solver most hopeless questions.

A sign can follow only from bounds on the parts of a term, and a bound on a part only from a fact or a rule about it.
The guess errs toward yes. Where it errs toward no, a step that fails asks again without it (`Scope.reconsider`).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from derivations.tactics.derived import is_number
from derivations.tactics.matching import filled, unknowns
from derivations.tactics.shapes import COMPARISONS, PIECEWISE, atoms, final, leaves
from derivations.trusted.terms.core import NUMBER, Term, Var
from derivations.trusted.terms.functions import ceil, exp, floor
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, OR, Eq, If, Not
from derivations.trusted.terms.scalars import ABS, ADD, DIV, LE, LT, MUL, NEG, POW, SUB, Max, Min

if TYPE_CHECKING:
    from derivations.tactics.scope import Scope

Side = tuple[Term, bool]
"""A term, and whether a bound on it is from below."""

_IN_RANGE = "~"  # a variable that a premise quantifies, whose range is not looked at


def _linear(term: Term, below: bool) -> list[Side] | None:
    """The bounds that add up to one on a sum or a multiple."""
    op, args = term.op, term.args
    if op is ADD or op is floor or op is ceil:
        return [(arg, below) for arg in args]
    if op is SUB or op is NEG:
        return [*((arg, below) for arg in args[:-1]), (args[-1], not below)]
    if (op is MUL and len(args) == 2 and args[0].op is NUMBER) or (op is DIV and args[1].op is NUMBER):
        scale, rest = args if op is MUL else args[::-1]
        return [(rest, below == (scale.data > 0))]
    return None


def _sides(term: Term, below: bool) -> Iterator[Side]:
    yield term, below
    inner = _linear(term, below)
    if inner is None and term.op in PIECEWISE:
        inner = [(arg, either) for arg in term.args if is_number(arg) for either in (True, False)]
    for side in inner or ():
        yield from _sides(*side)


@cache
def bounded_by(formula: Term) -> frozenset[Side]:
    """The bounds that a formula may give."""
    formula = final(formula)
    if formula.op in (LE, LT):
        return frozenset([*_sides(formula.args[1], True), *_sides(formula.args[0], False)])
    compared = [arg for atom in atoms(formula) if atom.op in COMPARISONS for arg in atom.args if is_number(arg)]
    return frozenset(side for arg in compared for either in (True, False) for side in _sides(arg, either))


def _coefficients(term: Term) -> Iterator[tuple[Term, Fraction]]:
    for part in term.args if term.op is ADD else [term]:
        scaled = part.op is MUL and len(part.args) == 2 and part.args[0].op is NUMBER
        yield (part.args[1], part.args[0].data) if scaled else (part, Fraction(1))


@cache
def _wanted(small: Term, large: Term) -> tuple[Side, ...]:
    """The bounds that would show one sum to be at most another."""
    net = defaultdict[Term, Fraction](Fraction)
    for sign, side in ((-1, small), (1, large)):
        for part, coefficient in _coefficients(side):
            net[part] += sign * coefficient
    return tuple((part, coefficient > 0) for part, coefficient in net.items() if coefficient)


class Outlook:
    """What may be provable from some formulas, and from the rules of a scope if it is given."""

    def __init__(self, formulas: Iterable[Term], scope: Scope | None = None) -> None:
        self.scope = scope
        self.stated = frozenset[Side]().union(*map(bounded_by, formulas))
        self.found: dict[Side, bool] = {}

    def may_hold(self, formula: Term) -> bool:
        op, args = formula.op, formula.args
        if self.scope and self.scope.states(formula):
            return True
        if op is AND or op is OR:
            return (all if op is AND else any)(map(self.may_hold, args))
        if op is FORALL or op is IMPLIES:
            return self.may_hold(args[1] if op is IMPLIES else args[0](Var(_IN_RANGE, args[0].type.args[0])))
        if op is LE or op is LT:
            return self._may_exceed(args[1], args[0])
        if op is Not and args[0].op is Eq and is_number(args[0].args[0]):
            return self._may_exceed(*args[0].args) or self._may_exceed(*args[0].args[::-1])
        return True

    def _may_exceed(self, large: Term, small: Term) -> bool:
        return all(self._bounded(*side) for side in _wanted(small, large))

    def _bounded(self, term: Term, below: bool) -> bool:
        side = term, below
        if side not in self.found:
            self.found[side] = False  # a rule may lead back here
            self.found[side] = (
                side in self.stated
                or term.data == _IN_RANGE
                or not leaves(term)
                or self._by_shape(term, below)
                or self._by_rule(term, below)
            )
        return self.found[side]

    def _signed(self, term: Term) -> bool:
        return self._bounded(term, True) or self._bounded(term, False)

    def _by_shape(self, term: Term, below: bool) -> bool:
        op, args = term.op, term.args
        if (inner := _linear(term, below)) is not None:
            return all(self._bounded(*side) for side in inner)
        if op is MUL or op is DIV:
            return (below or self.scope is not None) and all(map(self._signed, args))
        if op is POW and args[1].op is NUMBER and args[1].data.denominator == 1:
            return self._signed(args[0]) if args[1].data % 2 else below
        if op is POW:
            return below and self._bounded(args[0], True)
        if op is ABS or op is exp:
            return below
        if op is Min or op is Max or op is If:
            one_is_enough = op is not If and below == (op is Max)
            return (any if one_is_enough else all)(self._bounded(arg, below) for arg in args[-2:])
        return False

    def _by_rule(self, term: Term, below: bool) -> bool:
        if (scope := self.scope) is None:
            return False
        for schema, trigger in (*scope.rules.triggered.get(term.op, ()), *scope.triggered.get(term.op, ())):
            if (trigger, below) in bounded_by(schema.conclusion):
                for binding in scope.matches(trigger, term, {}):
                    settled = (premise for premise in schema.premises if unknowns(premise) <= binding.keys())
                    if all(self.may_hold(filled(premise, binding)) for premise in settled):
                        return True
        return False
