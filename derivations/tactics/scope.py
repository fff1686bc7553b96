"""What is known at one point of a proof."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from derivations.tactics.derived import backward, forward, is_number, reflexive
from derivations.tactics.matching import Matcher
from derivations.tactics.schemas import Schema, schemas
from derivations.tactics.shapes import is_abbreviation, leaves
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.normaliser import Normaliser
from derivations.trusted.kernel.polynomials import Polynomial
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, TRUE

_MAX_NESTED_QUESTIONS = 4


class Rules:
    """Rules that apply without being cited, indexed by the operator that calls for them."""

    def __init__(self, automatic: Iterable[Schema] = (), monotone: Iterable[Schema] = ()) -> None:
        self.triggered: dict[object, list[tuple[Schema, Term]]] = {}
        self.concluding: dict[object, list[Schema]] = {}
        self.monotone: dict[object, list[Schema]] = {}
        for schema in automatic:
            self.concluding.setdefault(schema.conclusion.op, []).append(schema)
            for trigger in schema.triggers if schema.given else schema.triggers[:1]:
                self.triggered.setdefault(trigger.op, []).append((schema, trigger))
        for schema in monotone:
            self.monotone.setdefault(schema.conclusion.args[0].op, []).append(schema)


@dataclass(frozen=True)
class Fact:
    """A theorem as it was written, and in normal form."""

    written: Theorem
    normal: Theorem


class Scope:
    """Facts, the general ones also as rules, and answers to the ring rule's questions about signs.

    `decide` tries to prove such a condition, and also returns the terms about which more would have to be known.
    """

    def __init__(self, rules: Rules, decide: Callable[[Scope, Term], tuple[Theorem | None, frozenset[Term]]]) -> None:
        self.rules = rules
        self.facts: list[Fact] = []
        self.schemas: list[Schema] = []
        self.variables: frozenset[Term] = frozenset()
        self._decide = decide
        self._known: dict[Term, Theorem] = {}
        self._unknown: dict[Term, frozenset[Term]] = {}
        self._normal: dict[Term, Theorem] = {}
        self._asking: list[Term] = []
        self._stale = False

    def child(self, *theorems: Theorem) -> Scope:
        inner = copy.copy(self)
        inner.facts, inner.schemas = list(self.facts), list(self.schemas)
        inner._known, inner._unknown, inner._normal = dict(self._known), dict(self._unknown), dict(self._normal)
        inner.add(*theorems)
        return inner

    @property
    def matcher(self) -> Matcher:
        return Matcher(self.same)

    def add(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            self._add(theorem)
        if self._stale and not self._asking:  # a sign may have become known, which changes normal forms
            self._stale = False
            self._normal = {}
            self.facts = [self._fact(fact.written) for fact in self.facts]

    def _fact(self, theorem: Theorem) -> Fact:
        normal = self.normalised(theorem)
        self._known.setdefault(normal.conclusion, normal)
        return Fact(theorem, normal)

    def _add(self, theorem: Theorem) -> None:
        formula = theorem.conclusion
        self._known.setdefault(formula, theorem)
        if formula.op is AND:
            for index in range(len(formula.args)):
                self._add(kernel.conjunct(theorem, index))
            return
        if formula is TRUE or any(fact.written.conclusion is formula for fact in self.facts):
            return
        fact = self._fact(theorem)
        self.facts.append(fact)
        self.variables |= formula.free
        news = formula.free if formula.op in (FORALL, IMPLIES) else leaves(fact.normal.conclusion)
        kept = {condition: terms for condition, terms in self._unknown.items() if terms.isdisjoint(news)}
        self._stale |= len(kept) < len(self._unknown)
        self._unknown = kept
        if formula.op in (FORALL, IMPLIES):
            self.schemas += schemas("an earlier step", formula, lambda: theorem)
        elif is_abbreviation(formula):
            self._add(forward(kernel.unfold(formula, [formula.op], deep=False), theorem))

    def remember(self, theorem: Theorem) -> None:
        """Keep a side condition for look-up only."""
        self._known.setdefault(theorem.conclusion, theorem)

    def lookup(self, formula: Term) -> Theorem | None:
        if formula in self._known:
            return self._known[formula]
        link = self.link(formula)
        normal = self._known.get(link.conclusion.args[1])
        return None if normal is None else backward(link, normal)

    def oracle(self, condition: Term) -> Theorem | None:
        if condition in self._known or condition in self._unknown:
            return self._known.get(condition)
        if condition in self._asking or len(self._asking) >= _MAX_NESTED_QUESTIONS:
            return None
        outer, self._normal = self._normal, dict(self._normal)  # forms found while a question is open are provisional
        self._asking.append(condition)
        try:
            theorem, terms = self._decide(self, condition)
        finally:
            self._asking.pop()
            self._normal = outer
        if theorem is None:
            self._unknown[condition] = terms
        else:
            self._known[condition] = theorem
        return theorem

    def link(self, term: Term) -> Theorem:
        """⊢ term = its normal form."""
        link = self._normal.get(term)
        if link is None:
            try:
                link = kernel.ring(term, self.oracle)
            except KernelError:  # too large to expand
                link = reflexive(term)
            self._normal[term] = link
        return link

    def normal(self, term: Term) -> Term:
        return self.link(term).conclusion.args[1]

    def normalised(self, theorem: Theorem) -> Theorem:
        return forward(self.link(theorem.conclusion), theorem)

    def polynomial(self, term: Term) -> Polynomial:
        try:
            return Normaliser(lambda condition: self.oracle(condition) is not None).polynomial(term)
        except KernelError:
            return {}

    def same(self, left: Term, right: Term) -> bool:
        if left is right:
            return True
        comparable = left.type.op is right.type.op or (is_number(left) and is_number(right))
        return comparable and bool(left.args or right.args) and self.normal(left) is self.normal(right)

    def assuming(self, formulas: Sequence[Term]) -> Scope:
        return self.child(*map(kernel.assume, formulas))
