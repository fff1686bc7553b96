"""Sums of monomials, and the terms that they stand for.

A monomial is a product of scalar factors and of a word of matrices, which is empty for a number or the identity.
The factor (base, unit) with exponent c stands for base^(c unit). Its base is known not to be negative unless the
unit is 1 and c is an integer.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, reduce
from typing import TypeAlias

from derivations.trusted.kernel.errors import KernelError
from derivations.trusted.terms.core import ONE, REAL, ZERO, Mat, Term, number
from derivations.trusted.terms.functions import EULER, exp
from derivations.trusted.terms.matrices import MATMUL, SCALE, identity, zeros
from derivations.trusted.terms.scalars import ADD, MUL, POW

Ratio: TypeAlias = int | Fraction
Factors: TypeAlias = frozenset[tuple[tuple[Term, Term], Ratio]]
Word: TypeAlias = tuple[Term, ...]
Monomial: TypeAlias = tuple[Factors, Word]
Polynomial: TypeAlias = dict[Monomial, Ratio]

MAX_MONOMIALS = 5000
NO_FACTORS: Factors = frozenset()
UNIT: Monomial = (NO_FACTORS, ())


def exact(value: Ratio) -> Ratio:
    """A whole number as an int, which is much faster than a Fraction."""
    return value.numerator if value.denominator == 1 else value


def constant(value: Ratio) -> Polynomial:
    return {UNIT: exact(value)} if value else {}


def constant_value(polynomial: Polynomial) -> Ratio | None:
    return polynomial.get(UNIT, 0) if polynomial.keys() <= {UNIT} else None


def factor(base: Term, unit: Term = ONE, exponent: Ratio = 1) -> Polynomial:
    return {(frozenset([((base, unit), exact(exponent))]), ()): 1}


def letter(matrix: Term) -> Polynomial:
    return {(NO_FACTORS, (matrix,)): 1}


def combination(parts: Iterable[tuple[Ratio, Polynomial]]) -> Polynomial:
    """A linear combination."""
    result: Polynomial = {}
    for weight, part in parts:
        for monomial, coefficient in part.items():
            result[monomial] = result.get(monomial, 0) + weight * coefficient
        if len(result) > MAX_MONOMIALS:
            raise KernelError(f"the term expands to more than {MAX_MONOMIALS} monomials")
    return {monomial: exact(coefficient) for monomial, coefficient in result.items() if coefficient}


def scaled(weight: Ratio, polynomial: Polynomial) -> Polynomial:
    return combination([(weight, polynomial)])


def order(term: Term) -> tuple[int, int]:
    return term.key, term.tie


def in_order(factors: Factors) -> list[tuple[tuple[Term, Term], Ratio]]:
    return sorted(factors, key=lambda item: (order(item[0][0]), order(item[0][1])))


def _times(coefficient: Ratio, term: Term) -> Term:
    if term is ONE:
        return number(coefficient)
    return term if coefficient == 1 else (SCALE if term.type.op is Mat else MUL)(number(coefficient), term)


@cache
def _scalar_term(factors: Factors) -> Term:
    terms = []
    for (base, unit), exponent in in_order(factors):
        power = _times(exponent, unit)
        terms.append(base if power is ONE else exp(power) if base is EULER else POW(base, power))
    return MUL(*terms) if len(terms) > 1 else terms[0] if terms else ONE


def _monomial_term(monomial: Monomial, type_: Term) -> Term:
    scalar = _scalar_term(monomial[0])
    if type_.op is not Mat:
        return scalar
    matrix = reduce(MATMUL, monomial[1]) if monomial[1] else identity(type_.args[0])
    return matrix if scalar is ONE else SCALE(scalar, matrix)


def as_term(polynomial: Polynomial, type_: Term = REAL) -> Term:
    """The normal form of a number, or of a matrix of this type."""
    parts = sorted(((_monomial_term(m, type_), c) for m, c in polynomial.items()), key=lambda part: order(part[0]))
    terms = [_times(coefficient, term) for term, coefficient in parts]
    return ADD(*terms) if len(terms) > 1 else terms[0] if terms else zeros(*type_.args) if type_.op is Mat else ZERO


def is_led_by_minus(polynomial: Polynomial) -> bool:
    """Tells a polynomial from its negative."""
    return polynomial[min(polynomial, key=lambda m: [order(term) for term in (_scalar_term(m[0]), *m[1])])] < 0


def content(polynomial: Polynomial) -> tuple[Ratio, Factors, Polynomial]:
    """A positive number, the factors common to all monomials, and the rest, of a polynomial other than 0."""
    coefficients = polynomial.values()
    size = Fraction(math.gcd(*(c.numerator for c in coefficients)), math.lcm(*(c.denominator for c in coefficients)))
    tables = [dict(factors) for factors, _ in polynomial]
    common = {
        key: (min if exponent > 0 else max)(table[key] for table in tables)
        for key, exponent in tables[0].items()
        if all(table.get(key, 0) * exponent > 0 for table in tables)
    }
    rest = {}
    for table, ((_, word), coefficient) in zip(tables, polynomial.items(), strict=True):
        left = frozenset((key, exact(e - common.get(key, 0))) for key, e in table.items() if e != common.get(key))
        rest[left, word] = exact(coefficient / size)
    return exact(size), frozenset(common.items()), rest
