"""Goals that are not single comparisons: each part in turn, and cases on a condition inside a term."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from derivations.tactics.automatic import automatically
from derivations.tactics.automatic.toolkit import Context, either, going_on, rewritten
from derivations.tactics.claims import Script
from derivations.tactics.derived import is_number, unused
from derivations.tactics.proof import Proof
from derivations.tactics.shapes import PIECEWISE, is_abbreviation, parts
from derivations.trusted import kernel
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, OR, Eq, If, Not, Or
from derivations.trusted.terms.scalars import ABS, LE, LT, Max

MAX_PIECEWISE = 8


def _in_turn(proof: Proof) -> None:
    for part in proof.goal.args:
        with proof.show(part):
            automatically(proof)


def _fixed(proof: Proof) -> None:
    proof.fix()
    while proof.goal.op is FORALL:
        proof.fix(unused("x", proof.goal.args[0].type.args[0], proof.goal, *proof.scope.variables))
    automatically(proof)


def _unfolded(proof: Proof) -> None:
    going_on(proof, kernel.unfold(proof.goal, [proof.goal.op], deep=False))
    automatically(proof)


def _from(stronger: Term, assuming: list[Term], proof: Proof) -> None:
    with proof.show(stronger, assuming=assuming):
        automatically(proof)


def _branches(term: Term) -> tuple[Term, Term, Term]:
    """A condition, and the values where it holds and where it fails."""
    if term.op is If:
        return term.args[0], term.args[1], term.args[2]
    first, second = (term.args[0], -term.args[0]) if term.op is ABS else term.args
    return (first >= second if term.op in (ABS, Max) else first <= second), first, second


def _piecewise(goal: Term) -> list[Term]:
    return [part for part in parts(goal) if part.op in PIECEWISE and is_number(part)]


def _by_cases(proof: Proof) -> None:
    """On each piecewise term, innermost first."""
    term = min(_piecewise(proof.goal), key=lambda part: part.size, default=None)
    if term is None:
        return automatically(proof, without=["lookup", "recursion"])
    (condition, *values), cases = _branches(term), []
    for case, value in zip((condition, Not(condition)), values, strict=True):
        with proof.case(case) as step:
            if not Context(proof).ask(Not(case)):
                equation = kernel.arithmetic(Eq(term, value), [kernel.assume(case)])
                going_on(proof, rewritten(proof.goal, {term: equation}.get))
                _by_cases(proof)
        assert step.theorem is not None
        cases.append(kernel.modus_ponens(step.theorem, kernel.assume(case)))
    proof.know(either(condition, *cases))
    return None


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    op, args = goal.op, goal.args
    if op in (AND, IMPLIES, FORALL):
        yield _in_turn if op is AND else _fixed
    elif op is OR:
        for at in range(len(args)):
            yield partial(_from, args[at], [Not(Or(*args[:at], *args[at + 1 :]))])
    elif op is Not and args[0].op is Eq and is_number(args[0].args[0]):
        yield from (partial(_from, LT(*sides), []) for sides in (args[0].args[::-1], args[0].args))
    elif op is Not and args[0].op in (LE, LT):
        yield partial(_from, (LT if args[0].op is LE else LE)(*args[0].args[::-1]), [])
    elif is_abbreviation(goal):
        yield _unfolded
    elif 0 < len(_piecewise(goal)) <= MAX_PIECEWISE:
        yield _by_cases
