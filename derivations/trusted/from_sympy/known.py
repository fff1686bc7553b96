"""What plainly follows from the hypotheses, limits and guards around a place.

The reader asks only so as to leave out a case that cannot arise, such as a negative argument of a binomial
coefficient. "Not shown" is always a safe answer.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from derivations.trusted.terms.core import INT, NUMBER, ONE, REAL, ZERO, Term, fits
from derivations.trusted.terms.functions import floor
from derivations.trusted.terms.logic import AND, IMPLIES, OR, TRUE, Eq, Not
from derivations.trusted.terms.scalars import ADD, DIV, LE, LT, MUL, NEG, POW, SUB

MAX_STEPS = 200

Form = dict[Term, Fraction]
"""A linear combination of terms. The constant is the coefficient of ONE."""

Bound = tuple[Form, bool]
"""A form that is at least 0, and whether it is above 0."""


def _combined(*scaled: tuple[Fraction | int, Form]) -> Form:
    total: Form = {}
    for factor, form in scaled:
        for atom, coefficient in form.items():
            total[atom] = total.get(atom, 0) + factor * coefficient
    return {atom: coefficient for atom, coefficient in total.items() if coefficient}


def _linear(term: Term) -> Form:
    op, args = term.op, term.args
    if op is NUMBER:
        return _combined((term.data, {ONE: Fraction(1)}))
    if op in (ADD, SUB, NEG):
        signs = [1] * len(args) if op is ADD else [1, -1] if op is SUB else [-1]
        return _combined(*zip(signs, map(_linear, args), strict=True))
    if op is floor and args[0].type is INT:
        return _linear(args[0])
    if op is DIV and args[1].op is NUMBER and args[1].data:
        return _combined((1 / args[1].data, _linear(args[0])))
    if op is MUL and len(others := [arg for arg in args if arg.op is not NUMBER]) == 1:
        return _combined((prod(arg.data for arg in args if arg.op is NUMBER), _linear(others[0])))
    return {term: Fraction(1)}


def _bound(comparison: Term) -> Bound:
    low, high = comparison.args
    if comparison.op is LT and low.type is high.type is INT:
        return _linear(high - low - 1), False
    return _linear(high - low), comparison.op is LT


def _spelled_out(formula: Term) -> Term:
    """The same formula, with comparisons for an equation of numbers, and a negation moved one step in."""
    if formula.op is Eq and fits(formula.args[0].type, REAL):
        return AND(LE(*formula.args), LE(*formula.args[::-1]))
    if formula.op is Not:
        inner = _spelled_out(formula.args[0])
        if inner.op in (LE, LT):
            return (LT if inner.op is LE else LE)(*inner.args[::-1])
        if inner.op in (AND, OR):
            return (OR if inner.op is AND else AND)(*map(Not, inner.args))
        if inner.op is Not:
            return inner.args[0]
    return formula


class Known:
    """Some formulas that hold, besides those of `outer`."""

    def __init__(self, outer: Known | None = None, *formulas: Term) -> None:
        self._layers: list[Known] = [self, *(outer._layers if outer else [])]
        self._formulas: set[Term] = {TRUE}
        self._bounds: dict[Term, list[Bound]] = {}
        for formula in formulas:
            self.add(formula)

    def add(self, formula: Term) -> None:
        if (formula := _spelled_out(formula)) in self._formulas:
            return
        self._formulas.add(formula)
        if formula.op is AND:
            for part in formula.args:
                self.add(part)
        elif formula.op in (LE, LT):
            bound = _bound(formula)
            for atom in bound[0]:
                self._bounds.setdefault(atom, []).append(bound)

    def shows(self, formula: Term) -> bool:
        """True only if the formula follows, wherever its terms have values."""
        return self._shows(formula, iter(range(MAX_STEPS)))

    def _shows(self, formula: Term, steps: Iterator[int]) -> bool:
        formula = _spelled_out(formula)
        if any(formula in layer._formulas for layer in self._layers):
            return True
        if formula.op in (AND, OR):
            return (all if formula.op is AND else any)(self._shows(part, steps) for part in formula.args)
        if formula.op is IMPLIES:
            return Known(self, formula.args[0])._shows(formula.args[1], steps)
        if formula.op not in (LE, LT):
            return False
        return self._reaches(_linear(formula.args[1] - formula.args[0]), formula.op is LT, steps, 6)

    def _reaches(self, form: Form, strict: bool, steps: Iterator[int], depth: int) -> bool:
        """Whether the form is a sum of positive multiples of known bounds and a constant of the right sign."""
        atom = next((atom for atom in form if atom is not ONE), None)
        if atom is None:
            return form.get(ONE, 0) > 0 or not (form or strict)
        if not depth or next(steps, None) is None:
            return False
        stated = [bound for layer in self._layers for bound in layer._bounds.get(atom, [])]
        return any(
            self._reaches(_combined((1, form), (-ratio, bound)), strict and not above, steps, depth - 1)
            for bound, above in [*stated, *map(_bound, self._by_shape(atom, steps))]
            if atom in bound and (ratio := form[atom] / bound[atom]) > 0
        )

    def _by_shape(self, atom: Term, steps: Iterator[int]) -> list[Term]:
        """The comparisons that hold of a term because of its operator."""
        name, args = atom.op.tag, atom.args
        if name in ("max", "min"):
            return [arg <= atom if name == "max" else atom <= arg for arg in args]
        if name in ("exp", "pi", "factorial"):
            return [atom > 0]
        if name == "floor":
            return [atom <= args[0], *[atom >= 0] * self._shows(args[0] >= 0, steps)]
        if atom.op in (MUL, DIV, POW):
            factors = args[:1] if atom.op is POW else args
            for sign in (LT, LE):
                if all(self._shows(sign(ZERO, factor), steps) for factor in factors):
                    return [sign(ZERO, atom)]
        even_power = atom.op is POW and args[1].op is NUMBER and args[1].data % 2 == 0
        return [atom >= 0] if even_power or name in ("abs", "binomial") else []
