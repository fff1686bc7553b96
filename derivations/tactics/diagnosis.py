"""Why a step fails, in the terms of the script: the part that is not shown, and what each cited rule lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from derivations.tactics import instances
from derivations.tactics.effort import Effort, ExhaustedError
from derivations.tactics.errors import ProofError
from derivations.tactics.prover import Prover
from derivations.tactics.schemas import Schema
from derivations.tactics.shapes import COMPARISONS, is_logical, parts
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, ForAll

_MAX_LINES = 4


def _fails(prover: Prover, goal: Term) -> bool:
    with suppress(ExhaustedError):
        return Prover(prover.scope, prover.cited).solve(goal, Effort.USUAL) is None
    return True


def _lacking(prover: Prover, instance: Term) -> Term | None:
    """The first premise in a chain of implications that is not shown."""
    while instance.op is IMPLIES:
        if _fails(prover, instance.args[0]):
            return instance.args[0]
        instance = instance.args[1]
    return None


def _narrowed(prover: Prover, goal: Term) -> Term:
    """The smallest part of a failed goal that fails, under the goal's quantifiers and premises."""
    scope = prover.scope
    if goal.op is AND:
        return next((_narrowed(prover, part) for part in goal.args if _fails(prover, part)), goal)
    if goal.op is IMPLIES:
        return IMPLIES(goal.args[0], _narrowed(prover.within(scope.assuming(goal.args[:1])), goal.args[1]))
    if goal.op is FORALL:
        point = prover.local(goal.args[0].type.args[0], goal)
        return ForAll(point, _narrowed(prover, goal.args[0](point)))
    if goal.op not in COMPARISONS and not is_logical(goal):
        for schema in scope.rules.concluding.get(goal.op, ()):
            for instance in instances.concluding(scope, schema, goal, None):
                premise = _lacking(prover, instance.conclusion)
                if premise is not None and premise.op in (goal.op, FORALL) and premise.size != goal.size:
                    return _narrowed(prover, premise)
    return goal


def _of_rule(prover: Prover, rules: Sequence[Schema], goal: Term) -> Iterator[str]:
    """The rules come from one claim or step."""
    scope, name = prover.scope, rules[0].name
    terms = parts(goal) | parts(scope.normal(goal))
    found = chain(
        (one for rule in rules for one in instances.concluding(scope, rule, goal, goal.free)),
        (one for rule in rules for one in instances.suggested(scope, rule, terms, goal.free, widely=True)),
    )
    instance = next(found, None)
    if instance is None:
        unknown = ", ".join(sorted({one[1:] for rule in rules for one in rule.names if not one[1].isdigit()}))
        yield f"{name} matches nothing here" + (f"; give values for some of {unknown}" if unknown else "")
    elif (premise := _lacking(prover, instance.conclusion)) is not None:
        yield f"{name} needs: {_narrowed(prover, premise)}"


def _is_users(term: Term) -> bool:
    """Whether a term is free of the variables with which the automation opens binders."""
    return all(isinstance(variable.data, str) and variable.data[0] not in "_!?~" for variable in term.free)


def _findings(prover: Prover, goal: Term) -> Iterator[str]:
    if (part := _narrowed(prover, goal)) is not goal:
        yield f"not shown: {part}"
    for name in dict.fromkeys(rule.name for rule in prover.cited):
        yield from _of_rule(prover, [rule for rule in prover.cited if rule.name == name], part)
    if signs := [str(condition) for condition in prover.scope.unshown(part) if _is_users(condition)]:
        yield f"it would simplify if one of these were known: {';  '.join(signs[:_MAX_LINES])}"


def diagnosis(prover: Prover, goal: Term, needs: Sequence[tuple[str, Term]]) -> list[str]:
    """Lines to print under a goal that the prover did not show. `needs` has the premises that stopped a rewriting."""
    lines = [f"{name} needs: {premise}" for name, premise in needs if _is_users(premise)]
    with suppress(ProofError):  # a lemma that the diagnosis tries may itself be unproved
        lines += islice(_findings(prover, goal), _MAX_LINES)
    return list(dict.fromkeys(lines))[:_MAX_LINES]
