"""Reading a hypothesis as conditions on single variables. This only guides the sampling, so it may guess."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from derivations.trusted.evaluate.problems import can_unfold
from derivations.trusted.terms.core import (
    APPLY,
    INT,
    NUMBER,
    REAL,
    VAR,
    Fun,
    Mat,
    Term,
    TermError,
    Var,
    fits,
    number,
    substitute,
    subterms,
)
from derivations.trusted.terms.functions import exp, log
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, Eq, Not
from derivations.trusted.terms.matrices import COORDINATE, ENTRY
from derivations.trusted.terms.scalars import ABS, ADD, DIV, LE, LT, MUL, NEG, POW, SUB, Max, Min
from derivations.trusted.terms.signatures import Definition, bind

Side = Literal["above", "below", "equal"]
_OPPOSITE: dict[Side, Side] = {"above": "below", "below": "above", "equal": "equal"}
MAX_UNFOLDED = 2000
MAX_LIMITS = 30


class Atom(NamedTuple):
    """For all values of `bound` that meet the guards, the formula holds."""

    formula: Term
    bound: tuple[Term, ...] = ()
    guards: tuple[Term, ...] = ()


class Access(NamedTuple):
    """A variable, applied to `args`; the last `indices` of them pick an entry of a vector or a matrix."""

    variable: Term
    args: tuple[Term, ...]
    indices: int = 0


class Limit(NamedTuple):
    """`part` is at least ("above"), at most ("below") or equal to `limit`."""

    part: Term
    side: Side
    limit: Term
    strict: bool


def atoms(formula: Term, bound: tuple[Term, ...] = (), guards: tuple[Term, ...] = ()) -> Iterator[Atom]:
    """The simple statements that a hypothesis makes, through connectives, quantifiers and definitions."""
    op, args = formula.op, formula.args
    if op is AND:
        for arg in args:
            yield from atoms(arg, bound, guards)
    elif op is IMPLIES:
        yield from atoms(args[1], bound, (*guards, args[0]))
    elif op is FORALL:
        variable = Var(f"#bound{len(bound)}", args[0].type.args[0])
        yield from atoms(args[0](variable), (*bound, variable), guards)
    elif op is Not and args[0].op in (LE, LT):
        yield Atom((LT if args[0].op is LE else LE)(*args[0].args[::-1]), bound, guards)
    elif isinstance(op, Definition) and can_unfold(op) and op.body.size < MAX_UNFOLDED:
        yield from atoms(op.unfolded(*args), bound, guards)
    elif (forms := op.equations) and all(part.op is not op for part in subterms(forms[0].form)):
        values = bind(op.name, forms[0].params, args)
        yield from atoms(substitute(forms[0].form, values), bound, guards)
    else:
        yield Atom(formula, bound, guards)


def access(term: Term) -> Access | None:
    """The term as a variable with arguments, if it is one."""
    indices: tuple[Term, ...] = ()
    if term.op in (COORDINATE, ENTRY):
        term, indices = term.args[0], term.args[1:]
    args = indices
    while term.op is APPLY:
        term, args = term.args[0], (term.args[1], *args)
    return Access(term, args, len(indices)) if term.op is VAR else None


def limits(formula: Term) -> Iterator[Limit]:
    """What a comparison says of each of its sides, and of the parts that can be moved to one side."""
    if formula.op in (LE, LT, Eq):
        left, right = formula.args
        strict, equal = formula.op is LT, formula.op is Eq
        for part, side, limit in ((right, "above", left), (left, "below", right)):
            with suppress(TermError):  # the limit would be nested too deep
                yield from islice(_moved(Limit(part, "equal" if equal else side, limit, strict)), MAX_LIMITS)  # type: ignore[arg-type]


def _moved(whole: Limit) -> Iterator[Limit]:
    """Factors and bases are taken to be positive."""
    yield whole
    (part, side, limit, strict), op, args = whole, whole.part.op, whole.part.args
    steps: list[tuple[Term, Side, Term]] = []
    scalar = fits(part.type, REAL)
    if op is ADD or op is MUL:
        for index in reversed(range(len(args))):
            others = args[:index] + args[index + 1 :]
            rest = op(*others) if len(others) > 1 else others[0]
            flipped = op is MUL and rest.op is NUMBER and rest.data < 0
            steps.append(
                (args[index], _OPPOSITE[side] if flipped else side, limit - rest if op is ADD else limit / rest)
            )
    elif op is SUB:
        steps = [(args[0], side, limit + args[1]), (args[1], _OPPOSITE[side], args[0] - limit)]
    elif op is NEG:
        steps = [(args[0], _OPPOSITE[side], -limit)]
    elif op is DIV:
        steps = [(args[0], side, limit * args[1])]
        steps += [] if limit.op is NUMBER and limit.data <= 0 else [(args[1], _OPPOSITE[side], args[0] / limit)]
    elif op is ABS and side == "below":
        steps = [(args[0], "below", limit), (args[0], "above", -limit)]
    elif (op is Max and side == "below") or (op is Min and side == "above"):
        steps = [(arg, side, limit) for arg in args]
    elif op is log or (op is exp and not (limit.op is NUMBER and limit.data <= 0)):
        steps = [(args[0], side, exp(limit) if op is log else log(limit))]
    elif op is POW and scalar and args[1].op is NUMBER and args[1].data > 0:
        root, even = limit ** number(1 / args[1].data), args[1].type is INT and args[1].data % 2 == 0
        steps = [(ABS(args[0]) if even else args[0], side, root)] if even or args[1].type is REAL else []
    for step in steps:
        yield from _moved(Limit(*step, strict))


def is_linear_space(type_: Term) -> bool:
    """Whether the values of a type can be added and scaled."""
    return is_linear_space(type_.args[1]) if type_.op is Fun else type_ is REAL or type_.op is Mat


_LINEAR = frozenset(["add", "sub", "neg", "transpose", "lambda"])
_MULTILINEAR = frozenset(["mul", "scale", "matmul", "dot"])
_LINEAR_IN = {"sum": -1, "sum_over": -1, "expectation": -1, "trace": 0, "apply": 0, "div": 0}
_LINEAR_IN |= dict.fromkeys(["coordinate", "entry", "subvector", "submatrix"], 0)


@cache
def degree(term: Term, unknowns: frozenset[Term]) -> float:
    """The degree of a term as a polynomial in the unknowns, or infinity if it is not plainly one."""
    if unknowns.isdisjoint(term.free) or term in unknowns:
        return term in unknowns
    name, degrees = term.op.tag, [degree(arg, unknowns) for arg in term.args]
    if name in _LINEAR or (name in _LINEAR_IN and degrees[_LINEAR_IN[name]] == sum(degrees)):
        return max(degrees)
    if term.op is POW and term.args[1].op is NUMBER and term.args[1].type is INT and term.args[1].data > 0:
        return degrees[0] * int(term.args[1].data)
    return sum(degrees) if name in _MULTILINEAR else math.inf
