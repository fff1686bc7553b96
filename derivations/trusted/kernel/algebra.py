"""Products, powers, logarithms and absolute values of polynomials.

The laws hold for every value of the variables, given the conditions that are asked for, once the operators are
made total like this: 1/0 = 0; x^0 = 1; 0^a = 0 for a != 0; and x^a = |x|^a cos(pi a) for x < 0.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from flint import fmpz

from derivations.trusted.kernel.errors import KernelError
from derivations.trusted.kernel.polynomials import (
    NO_FACTORS,
    UNIT,
    Factors,
    Monomial,
    Polynomial,
    Ratio,
    Word,
    as_term,
    combination,
    constant,
    constant_value,
    content,
    exact,
    factor,
    in_order,
    is_led_by_minus,
    scaled,
)
from derivations.trusted.terms.core import NUMBER, ONE, REAL, Operator, Term, number
from derivations.trusted.terms.functions import EULER, log
from derivations.trusted.terms.logic import Eq, If, Ne
from derivations.trusted.terms.matrices import norm, norm_op
from derivations.trusted.terms.scalars import ABS, ADD, MUL, POW

_MAX_EXPANDED_POWER = 12
_MAX_BITS = 12_000
SIZES = (ABS, norm, norm_op)


def _primes(value: Ratio) -> list[tuple[Term, int]]:
    """A positive number as powers of integers above 1, which are prime unless they are huge."""
    return [
        (number(int(prime)), sign * int(times))
        for sign, whole in ((1, value.numerator), (-1, value.denominator))
        for prime, times in (fmpz(whole).factor() if whole.bit_length() < 140 else [(whole, 1)])
    ]


def _number_power(base: Ratio, exponent: int) -> Polynomial:
    if abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > _MAX_BITS:
        raise KernelError(f"a power has more than {_MAX_BITS} bits")
    return constant(Fraction(base) ** exponent)


class Algebra(ABC):
    """Arithmetic on polynomials, which asks `holds` for each side condition."""

    @abstractmethod
    def holds(self, condition: Term) -> bool: ...

    @abstractmethod
    def polynomial(self, term: Term) -> Polynomial: ...

    @abstractmethod
    def inner_product(self, word: Word) -> Polynomial:
        """The one entry of a product of matrices that has one row and one column."""

    def positive(self, term: Term) -> bool:
        return term.data > 0 if term.op is NUMBER else term is EULER or self.holds(term > 0)

    def nonnegative(self, term: Term) -> bool:
        return term.data >= 0 if term.op is NUMBER else term is EULER or term.op in SIZES or self.holds(term >= 0)

    def product(self, parts: Iterable[Polynomial]) -> Polynomial:
        return reduce(self.times, parts, constant(1))

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        return combination((a * b, self._monomials(m, n)) for m, a in left.items() for n, b in right.items())

    def _monomials(self, left: Monomial, right: Monomial) -> Polynomial:
        table, word, further = dict(left[0]), left[1] + right[1], []
        for key, exponent in right[0]:
            if key not in table:
                table[key] = exponent
            elif total := table.pop(key) + exponent:
                further.append(self._factor(*key, total))
            elif not (key[0].op is NUMBER or key[0] is EULER or self.holds(Ne(key[0], 0))):
                further.append(factor(If(Eq(key[0] if key[1] is ONE else POW(*key), 0), 0, 1)))
        start = None
        for index, matrix in enumerate(word if left[1] and right[1] else ()):
            start = index if matrix.rows is ONE else start
            if start is not None and matrix.cols is ONE:
                further.append(self.inner_product(word[start : index + 1]))
                further.append({(NO_FACTORS, word[index + 1 :]): 1})
                word = word[:start]
                break
        return reduce(self.times, further, {(frozenset(table.items()), word): 1})

    def _factor(self, base: Term, unit: Term, exponent: Ratio) -> Polynomial:
        """One factor, with the whole part of its exponent multiplied out if its base is a number or is compound."""
        whole = math.floor(exponent)
        if unit is ONE and base.op in (ADD, MUL) and whole == exponent:
            return self._integer_power(self.polynomial(base), whole)
        if unit is ONE and whole and (base.op is NUMBER or (base.op in (ADD, MUL) and 0 < whole <= 2)):
            part = factor(base, ONE, exponent - whole) if whole != exponent else constant(1)
            return self.times(self._integer_power(self.polynomial(base), whole), part)
        return factor(base, unit, exponent)

    def _integer_power(self, base: Polynomial, n: int) -> Polynomial:
        if n == 0 or (len(base) != 1 and 0 < n <= _MAX_EXPANDED_POWER):
            return self.product([base] * n)
        if not base:
            return {}
        size, common, rest = content(base)
        parts = [self._factor(*key, exponent * n) for key, exponent in in_order(common)]
        if is_led_by_minus(rest):
            size, rest = -size, scaled(-1, rest)
        if len(rest) > 1:
            if not self.nonnegative(as_term(rest)) and self.nonnegative(as_term(scaled(-1, rest))):
                size, rest = -size, scaled(-1, rest)
            parts.append(factor(as_term(rest), ONE, n))
        return self.product([_number_power(size, n), *parts])

    def _exponent(self, unit: Term, exponent: Ratio) -> Polynomial:
        return scaled(exponent, self.polynomial(unit))

    def power(self, base: Polynomial, exponent: Polynomial) -> Polynomial:
        value = constant_value(exponent)
        if value is not None and value.denominator == 1:
            return self._integer_power(base, int(value))
        if not base:
            return {} if value is not None else factor(POW(0, as_term(exponent)))
        size, common, rest = content(base)
        parts = [self.raised(prime, scaled(times, exponent)) for prime, times in _primes(size)]
        for (inner, unit), times in in_order(common):
            if self.nonnegative(inner):
                parts.append(self.raised(inner, self.times(self._exponent(unit, times), exponent)))
            elif unit is ONE and times % 2 == 0:
                parts.append(self.raised(ABS(inner), scaled(times, exponent)))
            else:
                rest = self.times(rest, factor(inner, unit, times))
        if rest != {UNIT: 1}:
            left = as_term(rest)
            parts.append(
                self.raised(left, exponent) if self.nonnegative(left) else factor(POW(left, as_term(exponent)))
            )
        return self.product(parts)

    def raised(self, base: Term, exponent: Polynomial) -> Polynomial:
        """A power of a base that is not negative. Exponents add if the base is positive or none is negative."""
        if (
            len(exponent) > 1
            and not self.positive(base)
            and not all(c > 0 and self.nonnegative(as_term({m: 1})) for m, c in exponent.items())
        ):
            size = content(exponent)[0] * (-1 if is_led_by_minus(exponent) else 1)
            return factor(base, as_term(scaled(Fraction(1, size), exponent)), size)
        return self.product([self._raised_once(base, factors, c) for (factors, _), c in exponent.items()])

    def _raised_once(self, base: Term, factors: Factors, coefficient: Ratio) -> Polynomial:
        for (inner, unit), times in in_order(factors):
            if inner.op is log and unit is ONE:
                if base is EULER and times == 1 and self.positive(inner.args[0]):  # exp(a log x) = x^a
                    others: Polynomial = {(factors - {((inner, unit), times)}, ()): coefficient}
                    return self.power(self.polynomial(inner.args[0]), others)
                if inner.args[0] is base and times < 0 and self.positive(base):  # x^a = exp(a log x)
                    return self.raised(EULER, self.times({(factors, ()): coefficient}, factor(inner)))
        return self._factor(base, as_term({(factors, ()): 1}), exact(coefficient))

    def logarithm(self, argument: Polynomial) -> Polynomial:
        if argument:
            size, common, rest = content(argument)
            parts = [(times, factor(log(prime))) for prime, times in _primes(size)]
            for (base, unit), times in in_order(common):
                if self.positive(base):
                    of_base = constant(1) if base is EULER else factor(log(base))
                    parts.append((1, self.times(self._exponent(unit, times), of_base)))
                else:
                    rest = self.times(rest, factor(base, unit, times))
            if rest == {UNIT: 1}:
                return combination(parts)
            if self.positive(as_term(rest)):
                return combination([*parts, (1, factor(log(as_term(rest))))])
        return factor(log(as_term(argument)))

    def size(self, op: Operator, argument: Polynomial, type_: Term = REAL) -> Polynomial:
        """An absolute value or a norm: ‖c x‖ = |c| ‖x‖."""
        if not argument:
            return {}
        size, common, rest = content(argument)
        parts = [constant(size)]
        for (base, unit), times in in_order(common):
            signed = unit is ONE and times % 2 == 1 and not self.nonnegative(base)
            parts.append(factor(ABS(base) if signed else base, unit, times))
        rest = scaled(-1, rest) if is_led_by_minus(rest) else rest
        if op is not ABS or rest != {UNIT: 1}:
            parts.append(factor(op(as_term(rest, type_))))
        return self.product(parts)
