"""Looking at real terms as polynomials in their parts, and rewriting those parts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from derivations.tactics.automatic.toolkit import replaced
from derivations.tactics.derived import applied, chained, reflexive
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.normaliser import Normaliser
from derivations.trusted.kernel.polynomials import (
    NO_FACTORS,
    Factors,
    Polynomial,
    Ratio,
    as_term,
    combination,
    factor,
    in_order,
)
from derivations.trusted.terms.core import NUMBER, ONE, ZERO, Term, number, subterms
from derivations.trusted.terms.functions import EULER, arctan, cos, erf, exp, log, normal_cdf, sin, tan
from derivations.trusted.terms.scalars import ABS, ADD, MUL, POW

TRANSCENDENTAL = (exp, log, sin, cos, tan, arctan, erf, normal_cdf)


def is_transcendental(term: Term) -> bool:
    """Whether the outermost operator is not an algebraic one."""
    return term.op in TRANSCENDENTAL or (term.op is POW and term.args[1].op is not NUMBER)


@cache
def atoms(term: Term) -> tuple[Term, ...]:
    """The transcendental parts of a term, at every depth."""
    return tuple(part for part in subterms(term) if is_transcendental(part))


def in_use(*terms: Term) -> list[Term]:
    """The variables, in a reproducible order."""
    return sorted(frozenset[Term]().union(*(term.free for term in terms)), key=lambda variable: str(variable.data))


def rewritten(term: Term, equations: Iterable[Theorem]) -> Theorem:
    """⊢ term = what the equations, each in turn, make of it."""
    theorem = reflexive(term)
    for equation in equations:
        old, so_far = equation.conclusion.args[0], theorem.conclusion.args[1]
        theorem = chained(theorem, applied(lambda hole: replaced(so_far, {old: hole}), equation))  # noqa: B023
    return theorem


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """The theorem, with these proofs in place of its hypotheses."""
    for proof in proofs:
        if proof.conclusion in theorem.hypotheses:
            theorem = kernel.modus_ponens(kernel.discharge(proof.conclusion, theorem), proof)
    return theorem


def total(terms: Iterable[Term]) -> Term:
    parts = list(terms)
    return ADD(*parts) if len(parts) > 1 else parts[0] if parts else ZERO


def product(terms: Iterable[Term]) -> Term:
    parts = list(terms)
    return MUL(*parts) if len(parts) > 1 else parts[0] if parts else ONE


def common_measure(values: Iterable[Ratio]) -> Fraction:
    """The greatest number of which all these are whole multiples."""
    ratios = list(values)
    return Fraction(math.gcd(*(one.numerator for one in ratios)), math.lcm(*(one.denominator for one in ratios)))


@cache
def roughly(term: Term) -> Polynomial:
    """The normal form if every side condition held. It serves only for guessing."""
    try:
        return Normaliser(lambda _: True).polynomial(term)
    except KernelError:
        return factor(term)


def grouped(polynomial: Polynomial, x: Term) -> dict[Factors, Polynomial]:
    """For each product of factors that depend on x, its coefficient."""
    groups: dict[Factors, Polynomial] = {}
    for (factors, word), coefficient in polynomial.items():
        moving = frozenset(item for item in factors if any(x in part.free for part in item[0]))
        groups.setdefault(moving, {})[factors - moving, word] = coefficient
    return groups


@cache
def roots(term: Term, x: Term) -> tuple[Term, ...]:
    """Guesses at the values of x for which a term is 0."""
    return tuple(dict.fromkeys(_roots(roughly(term), x))) if x in term.free else ()


def _roots(polynomial: Polynomial, x: Term) -> Iterator[Term]:
    groups = list(grouped(polynomial, x).items())
    if len(groups) == 1:
        for (base, _), _ in in_order(groups[0][0]):
            yield from _where(base, ZERO, x)
    yield from _roots_of_logarithms(dict(groups), x)
    if len(groups) != 2:
        return
    (first, one), (second, other) = sorted(groups, key=lambda group: -len(group[0]))
    ratio = as_term(roughly(-as_term(other) / as_term(one)))
    powers: dict[Term, list[Term]] = {}
    for sign, factors in ((1, first), (-1, second)):
        for (base, unit), times in in_order(factors):
            powers.setdefault(base, []).append(number(sign * times) * unit)
    exponents = {base: power for base, parts in powers.items() if (power := as_term(roughly(total(parts)))) is not ZERO}
    if len(exponents) == 1:
        ((base, power),) = exponents.items()
        if x not in base.free:
            yield from roots(power * log(base) - log(ratio), x)
        elif x not in power.free:
            value = ratio if power is ONE else ratio ** as_term(roughly(1 / power))
            for signed in (value, -value) if power.op is NUMBER and power.data % 2 == 0 else (value,):
                yield from _where(base, signed, x)
    elif len(exponents) == 2 and not roughly(total(exponents.values())):
        (left, power), (right, _) = exponents.items()
        if power.free and x not in power.free:
            yield from roots(left - ratio ** (1 / power) * right, x)


def _roots_of_logarithms(groups: dict[Factors, Polynomial], x: Term) -> Iterator[Term]:
    """Of a (log u - log v) + b."""
    parts = [(as_term({(factors, ()): 1}), weight) for factors, weight in groups.items() if factors]
    if len(parts) == 2 and all(part.op is log for part, _ in parts) and not combination((1, c) for _, c in parts):
        (first, weight), (second, _) = parts
        yield from roots(first.args[0] * exp(as_term(groups.get(NO_FACTORS, {})) / as_term(weight)) - second.args[0], x)


def _where(base: Term, value: Term, x: Term) -> Iterator[Term]:
    if base is x:
        yield as_term(roughly(value))
    elif base.op is log:
        yield from roots(base.args[0] - exp(value), x)
    elif base.op is ABS:
        yield from (root for signed in (value, -value) for root in roots(base.args[0] - signed, x))
    elif base.op is ADD:
        yield from roots(base - value, x)


class Letters:
    """A polynomial in independent letters. The powers of one base, such as exp(x) and exp(2 x), share a letter."""

    def __init__(self, *polynomials: Polynomial) -> None:
        self.seen: dict[tuple[Term, Term], set[Ratio]] = {}
        for factors, _ in (monomial for polynomial in polynomials for monomial in polynomial):
            for key, times in in_order(factors):
                self.seen.setdefault(key, set()).add(times)
        self.steps = {
            key: common_measure([*times, *[1] * (key[1] is ONE and key[0] is not EULER)])
            for key, times in self.seen.items()
        }
        self.terms = [as_term(factor(*key, step)) for key, step in self.steps.items()]

    def factorised(self, polynomial: Polynomial) -> tuple[Term, list[tuple[Term, int]]]:
        """A number, and irreducible factors with their powers, of a polynomial with no negative exponent."""
        entries = {
            tuple(int(dict(factors).get(key, 0) / step) for key, step in self.steps.items()): fmpq(
                c.numerator, c.denominator
            )
            for (factors, _), c in polynomial.items()
        }
        size, parts = fmpq_mpoly_ctx.get(("x", len(self.terms)), "lex").from_dict(entries).factor()
        return _number(size), [(self._term(part), int(times)) for part, times in parts]

    def _term(self, polynomial: Any) -> Term:
        return total(
            product([_number(c), *(letter ** int(k) for letter, k in zip(self.terms, powers, strict=True) if k)])
            for powers, c in polynomial.terms()
        )


def _number(value: fmpq) -> Term:
    return number(int(value.p), int(value.q))
