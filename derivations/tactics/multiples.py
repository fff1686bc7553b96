"""Multiples of known equations and inequalities, which turn a nonlinear step into a linear one.

A fact is multiplied by whatever makes one of its monomials a monomial of the goal. The other monomials of the
product are the next round's targets.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from derivations.tactics.derived import applied, is_number
from derivations.tactics.matching import factors_of
from derivations.tactics.scope import Scope
from derivations.tactics.shapes import ALGEBRAIC, COMPARISONS, atoms, final, is_matrix, parts
from derivations.trusted.kernel import Theorem
from derivations.trusted.kernel.polynomials import Factors, Polynomial, Word, as_term, exact
from derivations.trusted.terms.core import INT, LAMBDA, ONE, ZERO, Term
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.matrices import MATMUL, dot, identity
from derivations.trusted.terms.scalars import DIV, MUL, POW, Max, Min

_PER_ROUND = (40, 50, 60, 60)
_MAX_MONOMIALS = 14
_MAX_REWRITES = 80


@lru_cache(maxsize=20_000)
def _times(left: Factors, right: Factors, sign: int = 1) -> Factors:
    table = dict(left)
    for key, exponent in right:
        table[key] = table.get(key, 0) + sign * exponent
    return frozenset((key, exact(exponent)) for key, exponent in table.items() if exponent)


def _divides(small: Factors, large: Factors) -> bool:
    table = dict(large)
    return all(table.get(key, 0) * exponent > 0 for key, exponent in small)


def _slacks(scope: Scope, formulas: Iterable[Term]) -> Iterator[tuple[Term, Polynomial, bool]]:
    """For each comparison of numbers, right side minus left side, and whether it bounds that from one side only."""
    for formula in formulas:
        for atom in atoms(formula):
            if atom.op in COMPARISONS and is_number(atom.args[0]):
                slack = atom.args[1] if atom.args[0] is ZERO else atom.args[1] - atom.args[0]
                yield slack, scope.polynomial(slack), atom.op is not Eq and atom is formula


def _bounds_of_extremes(terms: Iterable[Term]) -> Iterator[Term]:
    for term in terms:
        if term.op in (Min, Max):
            yield from (term <= arg if term.op is Min else arg <= term for arg in term.args)


class _Product(NamedTuple):
    """A monomial times the slack of a fact, and whether each monomial of the product has a positive coefficient."""

    quotient: Factors
    slack: Term
    directed: bool
    signs: dict[Factors, bool]


def _promising(products: list[_Product], elsewhere: Set[Factors]) -> list[_Product]:
    """Leave out each product that brings in a monomial which nothing cancels, and which would hurt if positive."""
    while True:
        counts = Counter(factors for product in products for factors in product.signs)
        kept = []
        for product in products:
            alone = {sign for f, sign in product.signs.items() if counts[f] == 1 and f and f not in elsewhere}
            if True not in alone or not (product.directed or False in alone):
                kept.append(product)
        if len(kept) == len(products):
            return kept
        products = kept


def scalar_multiples(
    scope: Scope, goals: Sequence[Term], facts: Sequence[Term], terms: Iterable[Term], *, thorough: bool
) -> Iterator[list[Theorem]]:
    """Round by round, the expansions of products, whose signs the arithmetic rule can then work out."""
    formulas = dict.fromkeys([*map(final, facts), *_bounds_of_extremes(terms)])
    slacks = list(_slacks(scope, formulas))
    sources = [source for source in slacks if 1 < len(source[1]) <= _MAX_MONOMIALS]
    targets = {
        (factors, sign): None
        for _, slack, directed in _slacks(scope, goals)
        for (factors, _), coefficient in slack.items()
        for sign in ([coefficient > 0] if directed else [True, False])
    }
    reached = {factors for factors, _ in targets}
    stated = {factors for _, slack, _ in sources for factors, _ in slack}
    elsewhere = reached | {factors for _, slack, _ in slacks for factors, _ in slack}
    visited, done, products, offered = set(targets), set(), list[_Product](), list[_Product]()
    for limit in _PER_ROUND:
        candidates, following = [], {}
        for index, (_, slack, directed) in enumerate(sources):
            keys = {key for factors, _ in slack for key, _ in factors}
            for target, sign in targets:
                touches = not keys.isdisjoint(key for key, _ in target)
                for (factors, _), coefficient in slack.items():
                    if factors and not touches:
                        continue
                    quotient = _times(target, factors, -1)
                    if (index, quotient) in done:
                        continue
                    others = [(_times(quotient, f), c) for (f, _), c in slack.items() if f is not factors]
                    new = sum(f not in reached for f, _ in others)
                    if not new or (
                        touches and _divides(factors, target) and (not directed or (coefficient > 0) == sign)
                    ):
                        done.add((index, quotient))
                        further = [(f, ((c > 0) == (coefficient > 0)) != sign) for f, c in others]
                        unstated = sum(f not in reached and f not in stated for f, _ in others)
                        size = max(len(f) for f, _ in others) - len(target)
                        candidates.append(((bool(new), not factors, unstated, size), index, quotient, further))
        for _, index, quotient, further in sorted(candidates, key=lambda candidate: candidate[:2])[:limit]:
            if quotient:
                written, slack, directed = sources[index]
                signs = {_times(quotient, f): c > 0 for (f, _), c in slack.items()}
                products.append(_Product(quotient, written, directed, signs))
            following.update(dict.fromkeys(target for target in further if target not in visited))
        if (chosen := list(products) if thorough else _promising(products, elsewhere)) != offered:
            offered = chosen
            yield [scope.link(MUL(as_term({(one.quotient, ()): 1}), one.slack)) for one in chosen]
        targets = following
        visited.update(targets)
        reached.update(factors for factors, _ in targets)


def isolated_powers(goal: Term) -> Iterator[Term]:
    """For c x^a ≤ t, the comparison x^a ≤ ((t/c)^(1/a))^a, and then x^a ≤ x^b if t has such a factor. So too for ≥."""
    for index, side in enumerate(goal.args):
        own, other = factors_of(side), goal.args[1 - index]
        for power in own:
            if power.op is POW and power.args[1].type is not INT:
                base, exponent = power.args
                rest = reduce(DIV, [factor for factor in own if factor is not power], other)
                alike = [
                    POW(base, f.args[1] if f.op is POW else 1) for f in factors_of(other) if base in (f, *f.args[:1])
                ]
                for bound in ((rest ** (1 / exponent)) ** exponent, *alike):
                    yield goal.op(*((bound, power) if index else (power, bound)))


def _letters(term: Term) -> Word:
    return (*_letters(term.args[0]), *_letters(term.args[1])) if term.op is MATMUL else (term,)


def _in_product(scalar: Term, before: Word, after: Word, entry: bool, hole: Term) -> Term:
    product = reduce(MATMUL, (*before, hole, *after)) if is_matrix(hole) else hole * reduce(MATMUL, after)
    return dot(identity(1), product) if entry else product if scalar is ONE else scalar * product


def _words(scope: Scope, formula: Term) -> Iterator[tuple[Factors, Word, bool]]:
    """The matrix monomials in a normal formula, and its inner products read in both directions."""
    for term in parts(formula):
        if term.op is dot:
            word = (scope.normal(term.args[0].T), *_letters(term.args[1]))
            yield frozenset(), word, True
            yield frozenset(), tuple(scope.normal(matrix.T) for matrix in reversed(word)), True
        elif term.op not in ALGEBRAIC and term.op is not LAMBDA:
            for arg in filter(is_matrix, term.args):
                yield from ((factors, word, False) for factors, word in scope.polynomial(arg))


def matrix_multiples(scope: Scope, formulas: Sequence[Term], equations: Sequence[Theorem]) -> list[Theorem]:
    """Equations between matrices, multiplied on both sides so that they rewrite the products in the formulas."""
    sources = []
    for equation in equations:
        left, right = equation.conclusion.args
        slack = scope.polynomial(left - right)
        longest = max((len(word) for _, word in slack), default=0)
        written = scope.polynomial(left)
        for factors, word in slack:
            if (word and (len(word) == longest or (factors, word) in written)) or (factors and is_number(left)):
                sources.append((equation, factors, word))
    found: dict[Term, Theorem] = {}
    seen: set[tuple[Factors, Word, bool]] = set()
    pending = list(formulas)
    while pending and sources and len(found) < _MAX_REWRITES:
        for target in _words(scope, pending.pop(0)):
            if target in seen:
                continue
            seen.add(target)
            factors, word, entry = target
            for equation, divisor, piece in sources:
                if not _divides(divisor, factors) or not word:
                    continue
                scalar = as_term({(_times(factors, divisor, -1), ()): 1})
                for start in range(len(word) - len(piece) + 1 if piece else 1):
                    if word[start : start + len(piece)] == piece:
                        context = partial(_in_product, scalar, word[:start], word[start + len(piece) :], entry)
                        multiple = scope.normalised(applied(context, equation))
                        if multiple.conclusion not in found:
                            found[multiple.conclusion] = multiple
                            pending.append(multiple.conclusion)
    return list(found.values())
