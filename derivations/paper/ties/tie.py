"""What the ties to `numeric` share: evaluating a definition, and picking out a side of a claim."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal

from derivations.audit import ties
from derivations.evaluate import evaluate
from derivations.paper import PAPER
from derivations.tactics.claims import Claim
from derivations.trusted.terms.core import LAMBDA, Lambda, Operator, Term, free_variables, opened, rebuild
from derivations.trusted.terms.logic import AND, EXISTS, FORALL, IMPLIES
from derivations.trusted.terms.scalars import LE, LT


def tie(subject: Operator | str, name: str, **options: Any) -> Callable[[ties.Trial], ties.Trial]:
    """Decorate the trial that ties a definition, or the claim with this id, to `numeric.NAME`."""
    return ties.tie(subject, f"numeric.{name}", **options)


def value(term: Term, named: Mapping[str, Any], *, numbers: Literal["float", "rigorous"] = "float") -> Any:
    """A term at values given by the names of its variables."""
    return evaluate(term, {x: named[x.data] for x in free_variables(term) if x.data in named}, numbers=numbers)


def at(definition: Operator, *args: Any, **others: Any) -> Any:
    """A definition at these arguments. `others` gives the dimensions and sizes that they do not show."""
    named = {param.data: arg for param, arg in zip(definition.params, args, strict=True)}
    return value(definition(*definition.params), named | others)


def _inequalities(formula: Term) -> list[Term]:
    if formula.op in (AND, IMPLIES):
        return [found for part in formula.args[formula.op is IMPLIES :] for found in _inequalities(part)]
    if formula.op in (EXISTS, FORALL):
        return _inequalities(opened(formula.args[0])[1])
    if formula.op.name == "with_probability":
        return _inequalities(opened(formula.args[-1])[1])
    return [formula] if formula.op in (LE, LT) or formula.op.name == "at_most" else []


def claim_named(id_: str) -> Claim:
    return PAPER[id_]


def definition_named(name: str) -> Operator:
    return next(definition for definition in PAPER.definitions if definition.name == name)


def sides(id_: str, which: int = -1) -> tuple[Term, ...]:
    """The smaller and the larger side of one of the inequalities that a claim asserts; by default the last."""
    return _inequalities(claim_named(id_).claim)[which].args


def rewritten(term: Term, rules: Mapping[str, Callable[[Term], Term]]) -> Term:
    """A term in which each use of an operator that has a rule is replaced by what the rule makes of it."""
    if term.op.name in rules:
        return rewritten(rules[term.op.name](term), rules)
    if term.op is LAMBDA:
        variable, body = opened(term)
        return Lambda(variable, rewritten(body, rules))
    return rebuild(term, [rewritten(arg, rules) for arg in term.args]) if term.args else term


def sequence(rows: Any) -> Callable[[int], Any]:
    """The rows of an array, as a function of an index that counts from 1."""
    return lambda index: rows[index - 1]
