"""What a problem certainly does at an exact point. Every counterexample and every example passes through here."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from flint import ctx

from derivations.trusted.evaluate.interpreter import MAX_WORK, Interpreter
from derivations.trusted.evaluate.points import BadPoint, Point, read, read_type
from derivations.trusted.evaluate.problems import Problem
from derivations.trusted.evaluate.rigorous import Rigorous
from derivations.trusted.evaluate.scopes import Scope
from derivations.trusted.evaluate.values import Infinite, TooLarge, Truth, Undecided, Undefined, Value
from derivations.trusted.terms.core import INT, REAL, TYPE, VAR, Mat, Term, fits
from derivations.trusted.terms.logic import Eq

PRECISIONS = (128, 1024)
"""Bits of working precision. The second is tried where the first decides nothing."""

Kind = Literal["counterexample", "undefined", "example"]


@dataclass
class Certificate:
    """The hypotheses hold, and the conclusion fails, has no value, or (for an example) is not seen to fail.

    When a hypothesis has no value, those before it hold and no other is seen to fail.
    """

    kind: Kind
    run: Interpreter
    scope: Scope
    error: Undefined | None = None
    in_hypothesis: bool = False


def equations(problem: Problem) -> list[tuple[Term, Term]]:
    """The hypotheses that read "variable = term". A point may leave such a variable out, as it may be irrational."""
    sides = [h.args[::step] for h in problem.hypotheses if h.op is Eq for step in (1, -1)]
    return [
        (x, term)
        for x, term in sides
        if x.op is VAR
        and x not in term.free
        and fits(term.type, x.type)
        and (x.type in (INT, REAL) or x.type.op is Mat)
    ]


def enter(problem: Problem, point: Point, run: Interpreter, constant: Callable[[], Value]) -> Scope:
    """The scope that gives the variables their values, and each constant the value of a call to `constant`."""
    scope = Scope({c: constant() for c in problem.constants})
    for variable in problem.variables:
        if variable.data in point:
            if not variable.type.free <= scope.known.keys():
                raise BadPoint(f"no value is given for the dimensions of {variable}")
            data = point[variable.data]
            is_type = variable.type is TYPE
            scope.known[variable] = (
                read_type(data) if is_type else read(data, run.value(variable.type, scope), run.numbers)
            )
    for variable, term in 2 * equations(problem):
        if variable not in scope.known and term.free <= scope.known.keys():
            scope.known[variable] = run.value(term, scope)
    if missing := [variable for variable in problem.variables if variable not in scope.known]:
        raise BadPoint(f"no value is given for {missing[0]}")
    return scope


def _certain(truth: Truth) -> bool:
    if truth is None:
        raise Undecided("the two sides of a comparison could not be told apart")
    return truth


def _fails(term: Term, run: Interpreter, scope: Scope) -> bool:
    with suppress(Undefined, Undecided):
        return run.value(term, scope) is False
    return False


def _judge(problem: Problem, point: Point, work: int, last: bool) -> Certificate | None:
    numbers = Rigorous()
    run = Interpreter(numbers, without=[problem.claim], work=work)
    try:
        scope = enter(problem, point, run, numbers.unknown)
    except Undefined:
        return None
    try:
        if not all(_certain(run.value(hypothesis, scope)) for hypothesis in problem.hypotheses):
            return None
    except Undefined as error:
        missed = error.term in problem.guarded or any(
            _fails(hypothesis, run, scope) for hypothesis in problem.hypotheses
        )
        return None if missed else Certificate("undefined", run, scope, error, in_hypothesis=True)
    try:
        holds = _certain(run.value(problem.conclusion, scope))
        found = Certificate("example" if holds else "counterexample", run, scope)
    except Undefined as error:
        if error.term in problem.guarded:
            return None
        found = Certificate("undefined", run, scope, error)
    except Undecided as error:
        if not (last or problem.constants or isinstance(error, Infinite | TooLarge)):
            raise
        found = Certificate("example", run, scope)
    with suppress(Undefined):
        if all(_certain(run.value(term, scope)) for term in problem.nontrivial):
            return found
    return None


def judge(problem: Problem, point: Point, *, work: int = MAX_WORK) -> Certificate | None:
    """The certificate that a point gives, or None if it misses a hypothesis or nothing is certain.

    Raises `BadPoint` if a value is missing or does not belong to the type of its variable.
    """
    for precision in PRECISIONS:
        try:
            with ctx.workprec(precision):
                return _judge(problem, point, work, precision == PRECISIONS[-1])
        except (Infinite, TooLarge):
            break
        except Undecided:
            continue
    return None
