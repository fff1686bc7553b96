"""Numbers as quotients of polynomials, in letters that stand for whatever is not a polynomial."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from math import prod
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from derivations.tactics.automatic.toolkit import MAX_POWER, Context, identity, is_polynomial, law, right, unknowns
from derivations.tactics.errors import ProofError
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import NUMBER, ONE, ZERO, Term, number, variables
from derivations.trusted.terms.functions import exp, log
from derivations.trusted.terms.logic import And, Eq, Implies, Ne
from derivations.trusted.terms.scalars import ABS, ADD, DIV, MUL, NEG, POW, SUB

Polynomial = Any  # flint's fmpq_mpoly

MAX_LETTERS = 20
MAX_TERMS = 2500
MAX_BITS = 600
MAX_ROOT = 12

RING = fmpq_mpoly_ctx.get(("x", MAX_LETTERS), "deglex")
UNIT = RING.gen(0)
"""A letter for the number 1, with which a polynomial is made homogeneous."""

_t, _n, _d, _u, _m, _e, _g = variables("t n d u m e g")


def quotient(value: Term, top: Term, bottom: Term) -> Term:
    return And(Ne(bottom, 0), Eq(value * bottom, top))


_FIRST, _SECOND = quotient(_t, _n, _d), quotient(_u, _m, _e)
_WHOLE = Implies(Eq(_t, _n), quotient(_t, _n, ONE))
_EQUAL = Implies([Eq(_u, _t), _FIRST], quotient(_u, _n, _d))
_RECIPROCAL = Implies([_FIRST, Ne(_t, 0)], quotient(1 / _t, _d, _n))
_CANCEL = Implies([_FIRST, Eq(_n, _g * _m), Eq(_d, _g * _e)], quotient(_t, _m, _e))
_COMBINED = {
    ADD: Implies([_FIRST, _SECOND], quotient(_t + _u, _n * _e + _m * _d, _d * _e)),
    MUL: Implies([_FIRST, _SECOND], quotient(_t * _u, _n * _m, _d * _e)),
}


class Quotient(NamedTuple):
    """A number as top / bottom. The theorem is `quotient` of the three."""

    top: Polynomial
    bottom: Polynomial
    theorem: Theorem


def rational(value: fmpq) -> Term:
    return number(int(value.p), int(value.q))


def total(terms: Sequence[Term]) -> Term:
    return ADD(*terms) if len(terms) > 1 else terms[0] if terms else ZERO


def product(terms: Sequence[Term]) -> Term:
    return MUL(*terms) if len(terms) > 1 else terms[0] if terms else ONE


def powers(base: Term, exponent: int) -> list[Term]:
    """The factors of a power, each of which the ring rule multiplies out."""
    whole, rest = divmod(int(exponent), MAX_POWER)
    return [base**MAX_POWER] * whole + ([base**rest] if rest > 1 else [base] * rest)


def written(polynomial: Polynomial, letters: Sequence[Term]) -> Term:
    """A polynomial at these values of its letters."""
    plus, minus = list[Term](), list[Term]()
    for exponents, value in polynomial.terms():
        factors = [one for letter, k in zip(letters, exponents, strict=False) if k for one in powers(letter, k)]
        (plus if value > 0 else minus).append(product([rational(abs(value))] * (abs(value) != 1) + factors))
    return total(plus) if not minus else total(plus) - total(minus) if plus else -total(minus)


def small(polynomial: Polynomial) -> Polynomial:
    if len(polynomial) > MAX_TERMS or any(value.height_bits() > MAX_BITS for value in polynomial.coeffs()):
        raise ProofError("a polynomial is too large")
    return polynomial


def occurring(*polynomials: Polynomial) -> list[int]:
    """The positions of the letters that occur."""
    return sorted({index for one in polynomials for index, degree in enumerate(one.degrees()) if degree > 0})


def by_powers(polynomial: Polynomial, index: int) -> dict[int, Polynomial]:
    """The coefficient of each power of one letter."""
    groups: dict[int, dict[tuple[int, ...], fmpq]] = {}
    for exponents, value in polynomial.terms():
        groups.setdefault(int(exponents[index]), {})[*exponents[:index], 0, *exponents[index + 1 :]] = value
    return {power: polynomial.context().from_dict(group) for power, group in sorted(groups.items())}


def root_order(term: Term) -> int:
    """The k of a k-th root, and 0 for any other term. An absolute value is the root of a square."""
    if term.op is POW and term.args[1].op is NUMBER and term.args[1].data.numerator == 1:
        return term.args[1].data.denominator * (1 < term.args[1].data.denominator <= MAX_ROOT)
    return 2 * (term.op is ABS)


class Letters:
    """`equations` say what some unknowns equal, such as (n + 1)! = (n + 1) n!. Those do not become letters."""

    def __init__(self, context: Context, equations: Mapping[Term, Theorem]) -> None:
        self.context = context
        self.terms: list[Term] = [ONE]
        self._equations: dict[Term, Theorem | None] = dict(equations)
        self._quotients: dict[Term, Quotient] = {}
        self._open: set[Term] = set()

    def term(self, polynomial: Polynomial) -> Term:
        return written(polynomial, self.terms)

    def polynomial(self, term: Term) -> Polynomial:
        """A term whose unknowns are all letters."""
        op = term.op
        if op is NUMBER:
            return RING.constant(fmpq(term.data.numerator, term.data.denominator))
        if not is_polynomial(term):
            if term not in self.terms:
                raise ProofError(f"{term} has not become a letter")
            return RING.gen(self.terms.index(term))
        parts = list(map(self.polynomial, term.args))
        if op in (ADD, SUB, NEG):
            return sum(parts) if op is ADD else sum(parts[:-1]) - parts[-1]
        if op is DIV:
            return parts[0] / parts[1]
        factors = parts if op is MUL else parts[:1] * int(term.args[1].data)
        return reduce(lambda first, second: small(first * second), factors, RING.constant(1))

    def _equation(self, unknown: Term) -> Theorem | None:
        """What an unknown is written as. If nothing, it is a letter from now on."""
        if unknown not in self._equations:
            found = self._simpler(unknown)
            if found is None:
                if len(self.terms) == MAX_LETTERS:
                    raise ProofError("there are too many unknowns")
                self.terms.append(unknown)
            self._equations[unknown] = found
        return self._equations[unknown]

    def _simpler(self, unknown: Term) -> Theorem | None:
        op, args, context = unknown.op, unknown.args, self.context
        if op is DIV:
            return law(Eq(_t / _u, _t * (1 / _u)), {_t: args[0], _u: args[1]})
        if op is POW and args[1].op is NUMBER:
            top, bottom = args[1].data.as_integer_ratio()
            if bottom == 1 and top < 0:
                return law(Eq(_t**top, (1 / _t) ** -top), {_t: args[0]})
            if top != 1 and 1 < bottom <= MAX_ROOT:
                whole = Implies(_t >= 0, Eq(_t ** args[1], (_t ** number(1, bottom)) ** top))
                return law(whole, {_t: args[0]}, context.shown(args[0] >= 0))
        elif op in (exp, POW, log):
            if context.scope.normal(unknown) is not unknown:
                return context.scope.link(unknown)
            exponent = args[-1]
            if op is not log and exponent.op is MUL and exponent.args[0].op is NUMBER:
                top, bottom = exponent.args[0].data.as_integer_ratio()
                power = context.scope.normal(op(*args[:-1], product(exponent.args[1:]) / bottom)) ** top
                if top != 1 and abs(top) <= MAX_POWER and context.scope.same(unknown, power):
                    return context.same(unknown, power)
        if root_order(unknown):
            self.quotient(args[0])  # so that the letters under a root come before its own
        twins = (other for other in self.terms if other.op is op and args and context.scope.same(unknown, other))
        return next((context.same(unknown, other) for other in twins), None)

    def quotient(self, term: Term) -> Quotient:
        """A number in lowest terms. Each divisor in it must be shown not to be 0."""
        if term not in self._quotients:
            if term in self._open:
                raise ProofError("an unknown is written in terms of itself")
            self._open.add(term)
            self._quotients[term] = self._quotient(term)
        return self._quotients[term]

    def _quotient(self, term: Term) -> Quotient:
        op, args = term.op, term.args
        if all(self._equation(part) is None for part in unknowns(term)):
            top = self.polynomial(term)
            theorem = law(_WHOLE, {_t: term, _n: self.term(top)}, identity(term, self.term(top)))
            return Quotient(top, RING.constant(1), theorem)
        if not is_polynomial(term):
            if op is DIV and args[0] is ONE:
                inner = self.quotient(args[1])
                values = {_t: args[1], _n: self.term(inner.top), _d: self.term(inner.bottom)}
                theorem = law(_RECIPROCAL, values, inner.theorem, self.context.shown(Ne(args[1], 0)))
                return Quotient(inner.bottom, inner.top, theorem)
            equation = self._equation(term)
            assert equation is not None
        elif op in (ADD, MUL) and len(args) == 2:
            return self._combined(term)
        else:
            equation = identity(term, _in_pairs(term))
        inner = self.quotient(right(equation))
        values = {_u: term, _t: right(equation), _n: self.term(inner.top), _d: self.term(inner.bottom)}
        return inner._replace(theorem=law(_EQUAL, values, equation, inner.theorem))

    def _combined(self, term: Term) -> Quotient:
        first, second = map(self.quotient, term.args)
        n, d, m, e = map(self.term, (*first[:2], *second[:2]))
        values = {_t: term.args[0], _u: term.args[1], _n: n, _d: d, _m: m, _e: e}
        theorem = law(_COMBINED[term.op], values, first.theorem, second.theorem)
        top = first.top * second.bottom + second.top * first.bottom if term.op is ADD else first.top * second.top
        bottom = first.bottom * second.bottom
        common = small(top).gcd(small(bottom))
        common *= (bottom / common).leading_coefficient()
        top, bottom = top / common, bottom / common
        n, d = n * e + m * d if term.op is ADD else n * m, d * e
        g, m, e = map(self.term, (common, top, bottom))
        values = {_t: term, _n: n, _d: d, _g: g, _m: m, _e: e}
        return Quotient(top, bottom, law(_CANCEL, values, theorem, identity(n, g * m), identity(d, g * e)))


def _in_pairs(term: Term) -> Term:
    """A polynomial as the sum or product of two terms."""
    op, args = term.op, term.args
    if op in (ADD, MUL):
        joined = total if op is ADD else product
        return op(joined(args[: len(args) // 2]), joined(args[len(args) // 2 :]))
    if op is POW:
        return prod([args[0]] * (int(args[1].data) - 1), start=args[0]) if args[1].data else ONE
    if op is DIV:
        return number(1 / args[1].data) * args[0]
    return args[0] + -1 * args[1] if op is SUB else -1 * args[0]
