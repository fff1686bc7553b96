"""Induction on an integer that has a lower bound, and is a limit, an exponent or an argument of a factorial."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, floor

from derivations.tactics.automatic import automatically, shifts, telescoping
from derivations.tactics.automatic.clearing import by_clearing
from derivations.tactics.automatic.hints import Stuck
from derivations.tactics.automatic.systems import is_comparison
from derivations.tactics.automatic.toolkit import Context
from derivations.tactics.claims import Script
from derivations.tactics.derived import unused
from derivations.tactics.proof import Proof
from derivations.trusted import kernel
from derivations.trusted.terms.core import INT, NUMBER, Lambda, Term, free_variables, number, substitute, subterms
from derivations.trusted.terms.logic import Eq, Implies
from derivations.trusted.terms.scalars import LE, LT, POW, SUM

MAX_VARIABLES = 3
LATER_STARTS = (0, 2)
"""How many first cases are shown apart, for a step that holds only from a later one on."""


def _finish(proof: Proof) -> None:
    if not proof.attempt(by_clearing):
        automatically(proof, without=["clearing", "lookup", "recursion", "telescoping", "reindexing", "squares"])


def _step(index: Term, premises: Sequence[Term], claim: Term, proof: Proof) -> None:
    proof.fix()
    for formula in (*premises, claim):
        proof.have(formula)
    for total in dict.fromkeys(shifts.shiftable(claim.args)):
        if total.op is SUM and index in total.args[2].free:
            telescoping.relate(proof, total, substitute(total.args[2], {index: index + 1}))
    _finish(proof)


def _by_induction(variable: Term, start: Term, apart: int, proof: Proof) -> None:
    index = unused(str(variable.data), INT, proof.goal, *proof.scope.variables)
    context, renaming = Context(proof, index >= start), {variable: index}
    facts = [substitute(fact, renaming) for fact in proof.scope.written if variable in fact.free]
    premises, claim = [fact for fact in facts if not context.ask(fact)], substitute(proof.goal, renaming)
    holds = Lambda(index, Implies(premises, claim))
    *first, start = (proof.scope.normal(start + offset) for offset in range(apart + 1))
    with proof.show(holds(index + 1), for_all=[index], assuming=[index >= start, holds(index)]) as step:
        if not proof.attempt(partial(_step, index, premises, claim)):
            following = substitute(claim, {index: variable + 1})
            raise Stuck(f"In an induction on {variable}, this does not follow from the case before it", following)
    cases = []
    for value in (*first, start):
        with proof.show(holds(value)) as base:
            proof.fix()
            if not proof.attempt(_finish):
                raise Stuck(f"An induction on {variable} has its step, but not the first case", proof.goal)
        assert base.theorem is not None and step.theorem is not None
        equal = Eq(value, variable)
        cases.append(kernel.discharge(equal, kernel.congruence(holds, kernel.assume(equal), base.theorem)))
    always = context.lemma(shifts.library("logic").induction, base.theorem, step.theorem, holds=holds, m=start)
    context.record(proof, always)
    given = [*cases, kernel.specialise(always, variable), *proof.scope.written.values()]
    proof.know(kernel.arithmetic(proof.goal, given))


def _starts(variable: Term, given: tuple[Term, ...]) -> list[Term]:
    """The lower bounds that are terms, then the greatest that is a number."""
    numbers, others = [], []
    for bound in given:
        if bound.op in (LE, LT) and bound.args[1] is variable and variable not in (low := bound.args[0]).free:
            if low.op is NUMBER:
                numbers.append(floor(low.data) + 1 if bound.op is LT else ceil(low.data))
            elif low.type is INT:
                others.append(low + 1 if bound.op is LT else low)
    return others[:1] + [number(max(numbers)) for _ in numbers[:1]]


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    """Upper limits are tried first."""
    parts = list(shifts.shiftable(goal.args if is_comparison(goal) else ()))
    parts.sort(key=lambda part: -len(part.args))
    places = [arg for part in parts for arg in (part.args[1:] if part.op is POW else part.args[1::-1])]
    dimensions = {one for formula in (goal, *given) for part in subterms(formula) for one in part.type.free}
    candidates = [one for one in free_variables(*places) if one.type is INT and one not in dimensions]
    for apart in LATER_STARTS:
        for variable in candidates[:MAX_VARIABLES]:
            for start in _starts(variable, given):
                yield partial(_by_induction, variable, start, apart)
