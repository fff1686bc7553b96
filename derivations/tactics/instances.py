"""Choosing the instances of general rules that may bear on a goal."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import islice

from derivations.tactics.matching import LITERAL, Binding, spine, unknowns
from derivations.tactics.schemas import Schema, is_flexible
from derivations.tactics.scope import Scope
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import APPLY, INT, NUMBER, Term
from derivations.trusted.terms.scalars import ADD, DIV, MUL, POW, SUB

_MAX_INSTANCES = 30
_MAX_COMPLETIONS = 4
_ALSO_WRITTEN = {ADD: SUB, MUL: DIV}


def _by_name(scope: Scope, schema: Schema, binding: Binding, around: frozenset[Term]) -> Binding | None:
    """Give each remaining unknown the variable of the same name, if the proof has one."""
    for variable in schema.variables:
        if variable.data not in binding:
            named = sorted(
                (v for v in scope.variables | around if v.data == variable.data[1:]), key=lambda v: v.type.tie
            )
            found = next((more for v in named for more in scope.matches(variable, v, binding)), None)
            if found is None:
                return None
            binding = found
    return binding


def _from_facts(scope: Scope, conditions: Sequence[Term], binding: Binding) -> Iterator[Binding]:
    """Read remaining unknowns off the known facts that look like premises."""
    for index, condition in enumerate(conditions):
        if not unknowns(condition) <= binding.keys():
            for fact in reversed(scope.written):
                if fact.op is condition.op:
                    for more in scope.matches(condition, fact, binding)[:1]:
                        yield from _from_facts(scope, conditions[index + 1 :], more)
    yield binding


def completed(
    scope: Scope, schema: Schema, binding: Binding, around: frozenset[Term] | None = None
) -> Iterator[Theorem]:
    """Instances that extend a match. Names count only if the variables `around` the goal are given."""
    if schema.names <= binding.keys():
        return filter(None, [schema.instance(binding)])

    def bindings() -> Iterator[Binding | None]:
        if around is not None:
            yield _by_name(scope, schema, binding, around)
        for more in islice(_from_facts(scope, schema.conditions, binding), 40):
            if schema.names <= more.keys():
                yield more
            elif around is not None:
                yield _by_name(scope, schema, more, around)

    theorems = (schema.instance(full) for full in bindings() if full is not None)
    return islice(_distinct(filter(None, theorems)), _MAX_COMPLETIONS)


def matches(scope: Scope, pattern: Term, terms: Collection[Term], binding: Binding) -> Iterator[Binding]:
    op, written = pattern.op, _ALSO_WRITTEN.get(pattern.op)
    head = _rigid_head(pattern)
    for term in [term for term in terms if term.op is op or term.op is written]:
        if head is None or _head(term) is head:
            yield from scope.matches(pattern, term, binding)[:2]


@cache
def _head(term: Term) -> Term:
    return spine(term)[0]


@cache
def _rigid_head(pattern: Term) -> Term | None:
    """The variable f of a pattern f(a, b), which a matching term must have too."""
    return _head(pattern) if pattern.op is APPLY and not is_flexible(pattern) and not _head(pattern).args else None


def _joined(scope: Scope, patterns: Sequence[Term], terms: Collection[Term], binding: Binding) -> Iterator[Binding]:
    """Extend a match by further patterns, as far as they fix more unknowns."""
    for index, pattern in enumerate(patterns):
        if not unknowns(pattern) <= binding.keys():
            found = list(islice(matches(scope, pattern, terms, binding), 8))
            if found:
                for more in found:
                    yield from _joined(scope, patterns[index + 1 :], terms, more)
                return
    yield binding


def suggested(
    scope: Scope, schema: Schema, terms: Collection[Term], around: frozenset[Term] | None, *, widely: bool
) -> list[Theorem]:
    """Instances of a cited or local rule, from its triggers or, widely, from any of its patterns."""

    def found() -> Iterator[Theorem]:
        if not schema.names and not schema.given:
            yield schema.theorem
            return
        for pattern in schema.patterns if widely else schema.triggers:
            for binding in matches(scope, pattern, terms, {}):
                for more in _joined(scope, schema.patterns, terms, binding):
                    yield from completed(scope, schema, more, around)

    result = list(islice(_distinct(found()), _MAX_INSTANCES))
    if around is not None and (widely or not result):
        result += completed(scope, schema, {}, around)
    return result


def _distinct(theorems: Iterator[Theorem]) -> Iterator[Theorem]:
    seen: set[Theorem] = set()
    for theorem in theorems:
        if theorem not in seen:
            seen.add(theorem)
            yield theorem


@cache
def _literal_match(pattern: Term, term: Term) -> Binding | None:
    return next(LITERAL.match(pattern, term, {}), None)


def automatic(scope: Scope, term: Term) -> Iterator[Theorem]:
    """Instances of the automatic rules that one term calls for."""
    whole_power = term.op is POW and term.args[1].op is NUMBER and term.args[1].type is INT
    for schema, trigger in scope.rules.triggered.get(term.op, ()):
        if whole_power and unknowns(trigger.args[1]):
            continue
        if (binding := _literal_match(trigger, term)) is not None:
            yield from completed(scope, schema, binding)


def local(scope: Scope, terms: Collection[Term]) -> Iterator[Theorem]:
    """Instances of the quantified facts that some terms call for."""
    present = {term.op for term in terms}
    present.update(op for op, other in _ALSO_WRITTEN.items() if other in present)
    called = {schema for op in present for schema, _ in scope.triggered.get(op, ())}
    for schema in filter(called.__contains__, (*scope.schemas, *scope.consequences)):
        yield from suggested(scope, schema, terms, None, widely=False)


def concluding(scope: Scope, schema: Schema, goal: Term, around: frozenset[Term] | None) -> Iterator[Theorem]:
    """Instances whose conclusion is the goal."""
    for binding in scope.matches(schema.conclusion, goal, {}):
        yield from completed(scope, schema, binding, around)
