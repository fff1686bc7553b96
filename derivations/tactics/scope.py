"""What is known at one point of a proof."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple
from weakref import proxy

from derivations.tactics.derived import backward, forward, is_number, reflexive, unabbreviated
from derivations.tactics.matching import Binding, Matcher, unknowns
from derivations.tactics.schemas import Schema, schemas
from derivations.tactics.shapes import COMPARISONS, is_abbreviation, is_arithmetical, leaves
from derivations.tactics.signs import Outlook
from derivations.trusted import kernel
from derivations.trusted.kernel import Axiom, KernelError, Theorem
from derivations.trusted.kernel.normaliser import Normaliser
from derivations.trusted.kernel.polynomials import Polynomial
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, TRUE

_MAX_NESTED_QUESTIONS = 4
_FORWARD_ROUNDS = 2


class Rules:
    """Rules that apply without being cited, indexed by the operator that calls for them."""

    def __init__(
        self, automatic: Iterable[Schema] = (), monotone: Iterable[Schema] = (), forward: Iterable[Schema] = ()
    ) -> None:
        self.triggered: dict[object, list[tuple[Schema, Term]]] = {}
        self.concluding: dict[object, list[Schema]] = {}
        self.monotone: dict[object, list[Schema]] = {}
        self.forward: dict[object, list[Schema]] = {}
        for schema in forward:
            if schema.premises:
                self.forward.setdefault(schema.main_premise.op, []).append(schema)
        for schema in automatic:
            self.concluding.setdefault(schema.conclusion.op, []).append(schema)
            for trigger in schema.triggers if schema.given else schema.triggers[:1]:
                self.triggered.setdefault(trigger.op, []).append((schema, trigger))
        for schema in monotone:
            self.monotone.setdefault(schema.conclusion.args[0].op, []).append(schema)


class Fact(NamedTuple):
    """A theorem as it was written, and in normal form."""

    written: Theorem
    normal: Theorem


class _Shared:
    """What all scopes share. A list of matches is reused only if the comparisons that led to it come out alike."""

    def __init__(self) -> None:
        self.links: dict[Term, Theorem] = {}  # those that ask about no sign
        self.matches: dict[
            tuple[Term | None, ...], tuple[tuple[tuple[Term, Term, bool], ...], tuple[Binding, ...]]
        ] = {}


@cache
def _shared() -> _Shared:
    return _Shared()


class Scope:
    """Facts, the general ones also as rules, and answers to the ring rule's questions about signs.

    `decide` tries to prove such a condition, and also returns the terms about which more would have to be known.
    A fact is brought to normal form only when something asks for that.
    """

    def __init__(self, rules: Rules, decide: Callable[[Scope, Term], tuple[Theorem | None, frozenset[Term]]]) -> None:
        self.rules = rules
        self.written: dict[Term, Theorem] = {}  # the facts, oldest first
        self.schemas: list[Schema] = []
        self.consequences: tuple[Schema, ...] = ()  # what the forward rules make of the facts
        self.triggered: dict[object, tuple[tuple[Schema, Term], ...]] = {}  # both kinds, as in `Rules`
        self.variables: frozenset[Term] = frozenset()
        self.needed: set[Axiom] = set()  # by some step so far, in any block of the proof
        self._decide, self._shared = decide, _shared()
        self._facts: list[Fact] = []
        self._waiting: list[Theorem] = []
        self._settling = False
        self._known: dict[Term, Theorem] = {}
        self._unknown: dict[Term, frozenset[Term]] = {}
        self._dismissed: dict[Term, None] = {}  # questions that only the outlook has answered
        self._outlook: Outlook | None = None
        self._links: dict[Term, tuple[Theorem, tuple[Term, ...]]] = {}  # each with the conditions that were not shown
        self._normalised: dict[tuple[Theorem, Theorem], Theorem] = {}
        self._asking: list[Term] = []

    def child(self, *theorems: Theorem) -> Scope:
        self._settle()
        inner = copy.copy(self)
        inner.written, inner.schemas, inner.triggered = dict(self.written), list(self.schemas), dict(self.triggered)
        inner._facts, inner._waiting, inner._settling, inner._outlook = list(self._facts), [], False, None
        inner._known, inner._unknown, inner._links = dict(self._known), dict(self._unknown), dict(self._links)
        inner.add(*theorems)
        return inner

    def add(self, *theorems: Theorem) -> None:
        for theorem in theorems:
            formula = theorem.conclusion
            self._known.setdefault(formula, theorem)
            if formula.op is AND:
                self.add(*(kernel.conjunct(theorem, index) for index in range(len(formula.args))))
            elif formula is not TRUE and formula not in self.written:
                self.written[formula] = theorem
                self._waiting.append(theorem)
                self.variables |= formula.free
                self._add_rules(theorem)
                if is_abbreviation(formula):
                    self.add(forward(unabbreviated(formula), theorem))

    def _add_rules(self, theorem: Theorem) -> None:
        formula, new = theorem.conclusion, []
        if formula.op in (FORALL, IMPLIES):
            new = schemas("an earlier step", formula, lambda: theorem)
            self.schemas += new
        known = [Schema("a fact", (), formula, lambda: theorem), *new]
        for _ in range(_FORWARD_ROUNDS):
            known = [
                found
                for one in known
                for rule in self.rules.forward.get(one.conclusion.op, ())
                if (found := rule.consequence(one)) is not None and found.conclusion not in self._known
            ]
            self.consequences += tuple(known)
            new += known
        for schema in new:
            if is_arithmetical(schema.conclusion) or schema.conclusion.op not in COMPARISONS:
                for trigger in schema.triggers:
                    self.triggered[trigger.op] = (*self.triggered.get(trigger.op, ()), (schema, trigger))

    @property
    def facts(self) -> list[Fact]:
        self._settle()
        return self._facts

    def _settle(self) -> None:
        """Normalise the new facts, and then the older ones if a sign may have become known."""
        if self._settling or not self._waiting:
            return
        self._settling, self._outlook, stale = True, None, False
        try:
            for theorem in sorted(self._waiting, key=lambda theorem: theorem.conclusion.size):
                self._facts.append(fact := self._fact(theorem))
                formula, self._outlook = fact.normal.conclusion, None
                news = formula.free if formula.op in (FORALL, IMPLIES) else leaves(formula)
                for condition in [
                    condition for condition, terms in self._unknown.items() if not terms.isdisjoint(news)
                ]:
                    del self._unknown[condition]
                    stale = True
            self._waiting = []
            if stale and not self._asking:
                self._renormalise()
        finally:
            self._settling = False

    def _renormalise(self) -> None:
        self._facts, self._outlook = [self._fact(fact.written) for fact in self._facts], None

    def _fact(self, theorem: Theorem) -> Fact:
        normal = self.normalised(theorem)
        self._known.setdefault(normal.conclusion, normal)
        return Fact(theorem, normal)

    def remember(self, theorem: Theorem) -> None:
        """Keep a side condition for look-up only."""
        self._known.setdefault(theorem.conclusion, theorem)

    def states(self, formula: Term) -> bool:
        return formula in self._known

    def lookup(self, formula: Term) -> Theorem | None:
        if formula in self._known:
            return self._known[formula]
        self._settle()
        link = self.link(formula)
        normal = self._known.get(link.conclusion.args[1])
        return None if normal is None else backward(link, normal)

    @property
    def outlook(self) -> Outlook:
        self._settle()
        self._outlook = self._outlook or Outlook([fact.normal.conclusion for fact in self._facts], proxy(self))
        return self._outlook

    def oracle(self, condition: Term, *, thorough: bool = False) -> Theorem | None:
        if self._waiting and condition not in self._known:
            self._settle()
        if condition in self._known or (condition in self._unknown and not thorough):
            return self._known.get(condition)
        if condition in self._asking or len(self._asking) >= _MAX_NESTED_QUESTIONS:
            return None
        self._asking.append(condition)
        try:
            if thorough or self.outlook.may_hold(condition):
                theorem, terms = self._decide(self, condition)
            else:
                theorem, terms = None, leaves(condition) | condition.free
                self._dismissed[condition] = None
        finally:
            self._asking.pop()
        if theorem is None:
            self._unknown[condition] = terms
        else:
            self._known[condition] = theorem
        return theorem

    def reconsider(self) -> None:
        """Put to the solver the open questions that the outlook dismissed."""
        dismissed = [one for one in self._dismissed if one in self._unknown and one not in self._known]
        if [condition for condition in dismissed if self.oracle(condition, thorough=True)]:
            self._unknown.clear()
            self._renormalise()

    def link(self, term: Term) -> Theorem:
        """⊢ term = its normal form."""
        link = self._shared.links.get(term)
        if link is not None:
            return link
        link, unshown = self._links.get(term, (None, ()))
        if link is not None and not any(map(self.oracle, unshown)):
            return link
        answers: dict[Term, Theorem | None] = {}
        try:
            link = kernel.ring(term, lambda condition: answers.setdefault(condition, self.oracle(condition)))
        except KernelError:  # too large to expand
            link = reflexive(term)
        if answers:
            self._links[term] = link, tuple(condition for condition, answer in answers.items() if answer is None)
        else:
            self._shared.links[term] = link
        return link

    def unshown(self, term: Term) -> tuple[Term, ...]:
        """The conditions under which the term would have another normal form."""
        self.link(term)
        return self._links.get(term, (None, ()))[1]

    def matches(self, pattern: Term, term: Term, binding: Binding) -> Sequence[Binding]:
        """The first few ways to extend a binding so that the pattern becomes the term."""
        names = unknowns(pattern)
        key = (pattern, term, *map(binding.get, names)) if binding else (pattern, term)
        compared, found = self._shared.matches.get(key, ((), None))
        if found is None or (compared and any(self.same(left, right) != equal for left, right, equal in compared)):
            asked = []

            def same(left: Term, right: Term) -> bool:
                asked.append((left, right, equal := self.same(left, right)))
                return equal

            start = {name: binding[name] for name in names & binding.keys()}
            found = tuple(islice(Matcher(same).match(pattern, term, start), 3))
            self._shared.matches[key] = tuple(asked), found
        return [binding | more for more in found] if binding and found else found

    def normal(self, term: Term) -> Term:
        return self.link(term).conclusion.args[1]

    def normalised(self, theorem: Theorem) -> Theorem:
        link = self.link(theorem.conclusion)
        if (link, theorem) not in self._normalised:
            self._normalised[link, theorem] = forward(link, theorem)
        return self._normalised[link, theorem]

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
