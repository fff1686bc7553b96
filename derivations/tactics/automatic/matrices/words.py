"""Rewriting products of matrices by equations, which are completed to a non-commutative Gröbner basis as needed.

A word is a product of matrices. An equation becomes a rule for its heaviest word, and two rules that overlap give a
new equation. The search uses plain polynomials; a rule's theorem is built only if something uses it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import NamedTuple

from derivations.tactics.automatic.toolkit import Context, rewritten, right
from derivations.tactics.clock import tick
from derivations.tactics.derived import applied, chained, flipped, reflexive
from derivations.tactics.errors import ProofError
from derivations.tactics.shapes import is_matrix
from derivations.trusted.kernel import Theorem
from derivations.trusted.kernel.normaliser import Normaliser
from derivations.trusted.kernel.polynomials import NO_FACTORS, Polynomial, Word, as_term, combination, order
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import Ne
from derivations.trusted.terms.matrices import MATMUL, SCALE, identity, zeros
from derivations.trusted.terms.scalars import ADD

MAX_RULES = 80
MAX_LENGTH = 9
MAX_ROUNDS = 80

Later = Callable[[], Theorem]


class Rule(NamedTuple):
    word: Word
    value: Polynomial
    theorem: Later


def letters(term: Term) -> Word:
    """Of a product in normal form."""
    return (*letters(term.args[0]), *letters(term.args[1])) if term.op is MATMUL else (term,)


def product(word: Sequence[Term]) -> Term:
    return reduce(MATMUL, word)


def is_word(term: Term) -> bool:
    return is_matrix(term) and term.op not in (ADD, SCALE, identity, zeros)


def to_fixed_point(context: Context, term: Term, step: Callable[[Term], Theorem]) -> Theorem:
    """⊢ term = what is left when the ring rule and the step have been applied in turn until neither changes it."""
    theorem, seen = context.scope.link(term), set[Term]()
    while right(theorem) not in seen and len(seen) < MAX_ROUNDS:
        tick()
        seen.add(right(theorem))
        change = step(right(theorem))
        theorem = chained(theorem, chained(change, context.scope.link(right(change))))
    return theorem


class Words:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.rules: list[Rule] = []
        self.weights: dict[Term, int] = {}
        self._algebra = Normaliser(lambda condition: context.scope.oracle(condition) is not None)
        self._overlaps: list[tuple[Word, Rule, Rule, int]] = []
        self._reduced: dict[Word, Polynomial] = {}

    def key(self, word: Word) -> tuple[int, list[tuple[int, int]]]:
        """Rules lead down this order."""
        return sum(self.weights.get(letter, 1) for letter in word), list(map(order, word))

    def _match(self, word: Word, count: int | None = None) -> tuple[Rule, int] | None:
        for rule in self.rules[:count]:
            size = len(rule.word)
            for at in range(len(word) - size + 1):
                if word[at] is rule.word[0] and word[at : at + size] == rule.word:
                    return rule, at
        return None

    def _replaced(self, word: Word, rule: Rule, at: int) -> Polynomial:
        before, after = ({(NO_FACTORS, part): 1} for part in (word[:at], word[at + len(rule.word) :]))
        return self._algebra.product([before, rule.value, after])  # type: ignore[list-item]

    def reduced(self, polynomial: Polynomial, depth: int = 0) -> Polynomial:
        """With the rules applied until none does."""
        if depth > MAX_ROUNDS:
            raise ProofError("the rewriting does not end")
        for _, word in polynomial:
            if word not in self._reduced:
                found = self._match(word)
                self._reduced[word] = (
                    self.reduced(self._replaced(word, *found), depth + 1) if found else {(NO_FACTORS, word): 1}
                )
        return combination(
            (c, self._algebra.times({(factors, ()): 1}, self._reduced[word]))
            for (factors, word), c in polynomial.items()
        )

    def value(self, term: Term) -> Polynomial:
        return self.reduced(self.context.scope.polynomial(term))

    def _applied(self, word: Word, rule: Rule, at: int, around: Callable[[Term], Term] = lambda x: x) -> Theorem:
        step = applied(lambda hole: around(product([*word[:at], hole, *word[at + len(rule.word) :]])), rule.theorem())
        return chained(self.context.same(around(product(word)), step.conclusion.args[0]), step)

    def step(
        self, word: Word, around: Callable[[Term], Term] = lambda x: x, count: int | None = None
    ) -> Theorem | None:
        """⊢ around(word) = the same with one of the first `count` rules applied, if one does."""
        found = self._match(word, count)
        return None if found is None else self._applied(word, *found, around)

    def add(self, left: Term, other: Term, theorem: Later) -> None:
        """Take the equation of two matrices, and its transpose."""
        polynomial = self.context.scope.polynomial
        self._orient(polynomial(left - other), theorem)
        self._orient(polynomial((left - other).T), lambda: applied(lambda matrix: matrix.T, theorem()))

    def _orient(self, difference: Polynomial, equation: Later) -> None:
        difference = self.reduced(difference)
        word = max((word for _, word in difference), key=self.key, default=())
        leading = [(factors, c) for (factors, other), c in difference.items() if other == word]
        if not word or len(leading) > 1 or len(self.rules) >= MAX_RULES:
            return
        scalar = as_term({(leading[0][0], ()): leading[0][1]})
        if leading[0][0] and not self.context.ask(Ne(scalar, 0)):
            return
        rest = {monomial: -c for monomial, c in difference.items() if monomial[1] != word}
        value = self._algebra.times(self.context.scope.polynomial(1 / scalar), rest)
        rule = Rule(word, value, cache(partial(self._solved, word, scalar, equation, len(self.rules))))
        self.rules.append(rule)
        self._reduced = {}
        for other in self.rules:
            self._overlaps += [*_overlaps(other, rule), *(_overlaps(rule, other) if other is not rule else ())]

    def _solved(self, word: Word, scalar: Term, equation: Later, count: int) -> Theorem:
        """The theorem of a rule, from its equation and the rules before it."""

        def step(part: Term) -> Theorem | None:
            if is_word(part):
                return self.step(letters(part), count=count) or reflexive(part)
            return None if is_matrix(part) else reflexive(part)

        given, link = equation(), self.context.scope.link
        left, other = given.conclusion.args
        reduction = to_fixed_point(self.context, left - other, lambda term: rewritten(term, step))
        zero = chained(flipped(reduction), applied(lambda hole: hole - other, given))
        solved = applied(lambda hole: product(word) - (1 / scalar) * hole, flipped(zero))
        start, end = solved.conclusion.args
        return chained(chained(self.context.same(product(word), start), solved), link(end))

    def _resolved(self, word: Word, first: Rule, second: Rule, at: int) -> Theorem:
        return chained(flipped(self._applied(word, first, 0)), self._applied(word, second, at))

    def complete(self) -> bool:
        """Work off the lightest overlaps, and say whether there were any."""
        waiting = [one for one in self._overlaps if len(one[0]) <= MAX_LENGTH and len(self.rules) < MAX_RULES]
        lightest = min((self.key(one[0])[0] for one in waiting), default=0)
        self._overlaps = [one for one in waiting if self.key(one[0])[0] > lightest]
        for word, first, second, at in waiting:
            tick()
            if self.key(word)[0] == lightest:
                difference = combination([(1, self._replaced(word, first, 0)), (-1, self._replaced(word, second, at))])
                self._orient(difference, partial(self._resolved, word, first, second, at))
        return bool(waiting)


def _overlaps(first: Rule, second: Rule) -> Iterator[tuple[Word, Rule, Rule, int]]:
    """Words that start with the first rule's, and have the second's from some place in that."""
    for at in range(first is second, len(first.word)):
        shared = min(len(first.word) - at, len(second.word))
        if first.word[at : at + shared] == second.word[:shared]:
            yield first.word + second.word[shared:], first, second, at
