"""The normal form of a term, at every depth and under binders.

Numbers and matrices become sums of monomials. Matrix products keep their order; transposes move to the leaves;
coordinates and blocks become products; and a finite sum is linear. A singular matrix has the inverse 0, and a sum
over an infinite set is 0, as is its count.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from typing import Any

from derivations.trusted.kernel.algebra import SIZES, Algebra
from derivations.trusted.kernel.polynomials import (
    NO_FACTORS,
    UNIT,
    Polynomial,
    Word,
    as_term,
    combination,
    constant,
    factor,
    letter,
    order,
    scaled,
)
from derivations.trusted.terms.core import INT, LAMBDA, NUMBER, REAL, Lambda, Mat, Operator, Term, fits, opened, rebuild
from derivations.trusted.terms.functions import EULER, binomial, ceil, exp, factorial, floor, log
from derivations.trusted.terms.matrices import (
    COORDINATE,
    ENTRY,
    MATMUL,
    SCALE,
    SUBMATRIX,
    SUBVECTOR,
    TRANSPOSE,
    dot,
    identity,
    inv,
    symmetric,
    zeros,
)
from derivations.trusted.terms.scalars import ADD, DIV, MUL, NEG, POW, SUB, SUM, SUM_OVER, SUMMAND, Max, Min, count

_WRITTEN_OUT = {op: op.unfolded for op in (COORDINATE, ENTRY, SUBVECTOR, SUBMATRIX)}
_OF_NUMBERS: dict[Operator, Callable[..., Any]] = {floor: math.floor, ceil: math.ceil, Min: min, Max: max}
_OF_SMALL_NATURALS: dict[Operator, Callable[..., int]] = {factorial: math.factorial, binomial: math.comb}


@lru_cache(maxsize=40_000)
def _results(term: Term, compute: object) -> list[tuple[dict[Term, bool], Any]]:
    """Each result is stored with the answers that it was computed from, and is reused only if they are given again."""
    return []


@cache
def _dimensions(op: Operator) -> frozenset[int]:
    """The positions of the arguments that types depend on. Those stay as they are written."""
    in_types = [part.type.free for part in (op(*op.params), *op.params)] if op.params else []
    return frozenset(index for index, param in enumerate(op.params) if any(param in free for free in in_types))


def _is_algebraic(term: Term) -> bool:
    return term.type is REAL or term.type is INT or term.type.op is Mat


class Normaliser(Algebra):
    """One run of the ring rule. `decide` says whether a side condition has been proved."""

    def __init__(self, decide: Callable[[Term], bool]) -> None:
        self._decide = decide
        self._answers: dict[Term, bool] = {}
        self._asked: dict[Term, bool] = {}

    def holds(self, condition: Term) -> bool:
        answer = self._answers.get(condition)
        if answer is None:
            answer = self._answers[condition] = self._decide(condition)
        self._asked[condition] = answer
        return answer

    def _remembered(self, compute: Callable[[Normaliser, Term], Any], term: Term) -> Any:
        results = _results(term, compute)
        for asked, result in results:
            if not asked or all(self.holds(condition) is answer for condition, answer in asked.items()):
                return result
        outer, self._asked = self._asked, {}
        result = compute(self, term)
        results.append((self._asked, result))
        self._asked = outer | self._asked
        return result

    def normal(self, term: Term) -> Term:
        return self._remembered(Normaliser._normal, term) if term.args else term

    def polynomial(self, term: Term) -> Polynomial:
        return self._remembered(Normaliser._polynomial, term)

    def _normal(self, term: Term) -> Term:
        if term.op is LAMBDA:
            variable, body = opened(term)
            return Lambda(variable, self.normal(body))
        result = as_term(self.polynomial(term), term.type) if _is_algebraic(term) else self._inside(term)
        return result if fits(result.type, term.type) else term

    def _inside(self, term: Term) -> Term:
        """The same operator on normal arguments."""
        if not term.args:
            return term
        kept = _dimensions(term.op)
        args = [arg if index in kept else self.normal(arg) for index, arg in enumerate(term.args)]
        return rebuild(term, sorted(args, key=order) if term.op in (Min, Max) else args)

    def _polynomial(self, term: Term) -> Polynomial:
        op, args, of = term.op, term.args, self.polynomial
        if op is NUMBER:
            return constant(term.data)
        if op in (ADD, SUMMAND):
            return combination((1, of(arg)) for arg in args)
        if op is SUB:
            return combination([(1, of(args[0])), (-1, of(args[1]))])
        if op is NEG:
            return scaled(-1, of(args[0]))
        if op in (MUL, SCALE, MATMUL):
            return self.product(map(of, args))
        if op is DIV:
            return self.times(of(args[0]), self.power(of(args[1]), constant(-1)))
        if op is POW:
            return self.power(of(args[0]), of(args[1]))
        if op is exp:
            return self.raised(EULER, of(args[0]))
        if op is log:
            return self.logarithm(of(args[0]))
        if op in SIZES:
            return self.size(op, of(args[0]), args[0].type)
        if op is dot:
            entry = self.times(of(args[0].T), of(args[1]))
            return combination((c, self.times({(m[0], ()): 1}, self.inner_product(m[1]))) for m, c in entry.items())
        if op is TRANSPOSE:
            parts = of(args[0]).items()
            return combination((c, self.product([{(m[0], ()): 1}, *map(self._flip, m[1][::-1])])) for m, c in parts)
        if op in _WRITTEN_OUT:
            return of(_WRITTEN_OUT[op](*args))
        if op in (zeros, identity):
            return constant(int(op is identity))
        return self._sum(term) if op in (SUM, SUM_OVER) else self._atom(self._inside(term))

    def _atom(self, term: Term) -> Polynomial:
        values = [arg.data for arg in term.args if arg.op is NUMBER]
        if len(values) == len(term.args):
            if term.op in _OF_NUMBERS:
                return constant(_OF_NUMBERS[term.op](*values))
            if term.op in _OF_SMALL_NATURALS and all(0 <= value <= 1000 for value in values):
                return constant(_OF_SMALL_NATURALS[term.op](*map(int, values)))
        return letter(term) if term.type.op is Mat else factor(term)

    def _flip(self, matrix: Term) -> Polynomial:
        """The transpose of one letter."""
        if matrix.op is TRANSPOSE:
            return letter(matrix.args[0])
        if matrix.op is inv:
            return self.polynomial(inv(matrix.args[0].T))
        if matrix.op is SUM:
            index, body = opened(matrix.args[2], matrix)
            return self.polynomial(SUM(*matrix.args[:2], Lambda(index, body.T)))
        return letter(matrix if matrix.rows is matrix.cols and self.holds(symmetric(matrix)) else matrix.T)

    def inner_product(self, word: Word) -> Polynomial:
        for position, matrix in enumerate(word):
            if matrix.op is SUM:
                index, body = opened(matrix.args[2], *word)
                entry = dot(identity(1), reduce(MATMUL, (*word[:position], body, *word[position + 1 :])))
                return self.polynomial(SUM(*matrix.args[:2], Lambda(index, entry)))
        if len(word) < 2:
            return factor(dot(identity(1), word[0])) if word else constant(1)
        flipped = [self.normal(matrix.T) for matrix in word]
        forward, backward = dot(flipped[0], reduce(MATMUL, word[1:])), dot(word[-1], reduce(MATMUL, flipped[-2::-1]))
        return factor(min(forward, backward, key=order))

    def _sum(self, term: Term) -> Polynomial:
        """Take out of each monomial of the summand what does not depend on the index."""
        index, body = opened(term.args[-1], term)
        where, parts = [self.normal(arg) for arg in term.args[:-1]], []
        for (factors, word), coefficient in self.polynomial(body).items():
            inside = frozenset(item for item in factors if any(index in part.free for part in item[0]))
            moving = [position for position, matrix in enumerate(word) if index in matrix.free]
            start, stop = (moving[0], moving[-1] + 1) if moving else (0, 0)
            type_ = Mat(word[start].rows, word[stop - 1].cols) if moving else REAL
            if (inside, word[start:stop]) != UNIT:
                middle = self._atom(term.op(*where, Lambda(index, as_term({(inside, word[start:stop]): 1}, type_))))
            elif term.op is SUM_OVER:
                middle = factor(count(*where))
            else:
                length = where[1] - where[0] + 1
                middle = self.polynomial(length if self.nonnegative(self.normal(length)) else Max(length, 0))
            outer: list[Polynomial] = [{(factors - inside, word[:start]): 1}, middle, {(NO_FACTORS, word[stop:]): 1}]
            parts.append((coefficient, self.product(outer)))
        return combination(parts)
