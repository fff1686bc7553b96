"""Comparing two terms part by part, by the monotone rules and by congruence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING

from derivations.tactics import instances
from derivations.tactics.derived import (
    applied,
    chained,
    everywhere,
    is_number,
    reflexive,
)
from derivations.tactics.effort import Effort
from derivations.tactics.evidence import Evidence
from derivations.tactics.multiples import isolated_powers
from derivations.tactics.schemas import Schema
from derivations.tactics.shapes import (
    ALGEBRAIC,
    COMPARISONS,
    parts,
)
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import BOOL, LAMBDA, NUMBER, Fun, Term, TermError, rebuild
from derivations.trusted.terms.logic import IMPLIES, Eq
from derivations.trusted.terms.scalars import LE, POW

if TYPE_CHECKING:
    from derivations.tactics.prover import Prover

_MAX_PAIRS = 30
_MAX_POWERS = 8


def by_one_power(prover: Prover, goal: Term) -> Iterator[Theorem | None]:
    """Solve an inequality for a power that is a factor of one side, and compare bases, or else exponents."""
    for comparison in islice(isolated_powers(goal), _MAX_POWERS):
        rules = prover.scope.rules.monotone.get(POW, ())
        theorem = next(filter(None, prover.by_rules(comparison, rules, Effort.USUAL)), None)
        yield theorem and prover.within(prover.scope.child(theorem)).solve_again(goal)


def pair_terms(prover: Prover, evidence: Evidence) -> None:
    """Compare the terms of the goal that have the same operator, such as two logarithms or two sums."""
    goal = prover.scope.normal(evidence.goal)
    terms = [t for t in parts(goal) if t.op in prover.scope.rules.monotone and t.op not in ALGEBRAIC]
    left, right = map(parts, goal.args) if goal.op in COMPARISONS else ({}, {})

    def found() -> Iterator[tuple[Theorem, bool]]:
        for a, b in product(terms, terms):
            binds = any(arg.type.op is Fun for arg in a.args)
            if a is b or a.op is not b.op or not (a.type is b.type or (is_number(a) and is_number(b))):
                continue
            if not (a.free or b.free) or (binds and (a in right or b in left)):
                continue
            for schema in prover.scope.rules.monotone[a.op]:
                relation = schema.conclusion.op
                if not binds or (relation is Eq) == (goal.op is Eq):
                    for binding in prover.scope.matches(schema.conclusion, relation(a, b), {})[:1]:
                        yield from ((t, binds) for t in instances.completed(prover.scope, schema, binding))

    for theorem, binds in islice(found(), _MAX_PAIRS):
        if not binds or not prover.nesting:
            evidence.add_instance(theorem, cited=binds)


def descend(prover: Prover, goal: Term, effort: Effort) -> Iterator[Theorem | None]:
    """Compare two terms part by part."""
    left, right = goal.args
    rules = prover.scope.rules.monotone.get(left.op, ())
    if prover.progress.thorough:
        yield from prover.by_rules(goal, rules, effort)
    else:
        yield from _by_plain_rules(prover, goal, rules, effort)
    if goal.op is not Eq:
        if goal.op is LE and left.op is right.op and left.op not in prover.scope.rules.monotone:
            equal = prover.solve(Eq(left, right), Effort.USUAL)
            yield equal and prover.restated(equal, goal)
    elif left.type.op is Fun:
        point = prover.local(left.type.args[0], goal)
        theorem = prover.solve(Eq(left(point), right(point)), effort)
        yield theorem and prover.restated(everywhere(point, theorem), goal)
    elif left.type is BOOL:
        both = prover.each([IMPLIES(left, right), IMPLIES(right, left)], effort)
        yield None if both is None else kernel.arithmetic(goal, both)
    if goal.op is Eq and left.op is right.op is not LAMBDA and len(left.args) == len(right.args) > 0:
        yield _congruent(prover, left, right, effort)


def _by_plain_rules(prover: Prover, goal: Term, rules: Sequence[Schema], effort: Effort) -> Iterator[Theorem | None]:
    """The rules for the goal's own relation, and among those only the ones whose signs come easily."""
    for schema in [rule for rule in rules if rule.conclusion.op is goal.op]:
        guards = [any(side.op is NUMBER for side in premise.args) for premise in schema.premises]
        for theorem in instances.concluding(prover.scope, schema, goal, None):
            for guard in guards:
                if (proved := prover.solve(theorem.conclusion.args[0], Effort.SIDE if guard else effort)) is None:
                    break
                theorem = kernel.modus_ponens(theorem, proved)
            else:
                yield prover.restated(theorem, goal)


def _congruent(prover: Prover, left: Term, right: Term, effort: Effort) -> Theorem | None:
    theorem = reflexive(left)
    for index, (old, new) in enumerate(zip(left.args, right.args, strict=True)):
        if old is not new:
            try:
                equal = prover.solve(Eq(old, new), effort)
                if equal is None:
                    return None
                theorem = chained(theorem, at_argument(left, [*right.args[:index], *left.args[index:]], index, equal))
            except TermError:  # the arguments are dimensions, or differ in type
                return None
    return theorem


def at_argument(term: Term, args: Sequence[Term], index: int, equation: Theorem) -> Theorem:
    """From an equation for one argument infer one for the term's operator at these arguments."""
    return applied(lambda hole: rebuild(term, [*args[:index], hole, *args[index + 1 :]]), equation)
