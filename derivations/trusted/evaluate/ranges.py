"""The finitely many points at which a predicate may hold, or may fail. Elsewhere it certainly has the other value.

For the integers this reads bounds such as m <= i off the predicate, from left to right, and stops at the first part
that might have no value: what follows such a part cannot vouch for the points that are left out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import inf
from typing import TYPE_CHECKING

from derivations.trusted.evaluate.scopes import Closure, Scope, Table
from derivations.trusted.evaluate.tails import Eventually, Far
from derivations.trusted.evaluate.values import Infinite, Space, Undefined, Value
from derivations.trusted.terms.core import APPLY, BOOL, INT, LAMBDA, Fun, Mat, Set, Term
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import AND, EXISTS, FORALL, IMPLIES, OR, TRUE, Eq, Not
from derivations.trusted.terms.matrices import member
from derivations.trusted.terms.scalars import LE, LT
from derivations.trusted.terms.signatures import Definition

if TYPE_CHECKING:
    from derivations.trusted.evaluate.interpreter import Interpreter

Span = tuple[float, float]
EVERYWHERE: Span = (-inf, inf)


def points(run: Interpreter, space: Space, predicate: Value = None, wanted: bool = True) -> Iterable[Value]:
    """Points of a space, among them all those at which the predicate has the wanted truth value.

    A `Far` among them stands for infinitely many, and must be used before the next point is taken.
    """
    former = space.former
    if former is None:
        return range(1, space.args[0] + 1)
    if former is BOOL.op:
        return (False, True)
    if former is Set:
        indices = range(1, space.args[0] + 1)
        run.spend(2 ** len(indices))
        return [frozenset(M) for size in range(len(indices) + 1) for M in combinations(indices, size)]
    if former is Mat and 0 in space.args:
        return [run.numbers.zeros(*space.args)]
    if former is Fun and all(part.former in (None, BOOL.op) for part in space.args):
        keys, values = (list(points(run, part)) for part in space.args)
        run.spend(len(values) ** len(keys))
        tables = (dict(zip(keys, row, strict=True)) for row in product(values, repeat=len(keys)))
        return [Table(table, values[0], run.numbers.definite) for table in tables]
    if former is not INT.op:
        things = {"Real": "real numbers", "Mat": "vectors or matrices", "Fun": "functions"}
        raise Infinite(f"it ranges over infinitely many {things.get(former.name, 'points')}")
    return _integers(run, *_of_predicate(run, predicate, wanted))


def far(run: Interpreter, sign: int) -> Far:
    """A new integer that stands for all those far enough up, or down."""
    if not isinstance(run.numbers, Eventually):
        run.numbers = Eventually(run.numbers)  # type: ignore[assignment]
    return Far(run.numbers.base, sign)  # type: ignore[attr-defined]


def _integers(run: Interpreter, low: float, high: float) -> Iterator[Value]:
    """A `Far` for each open end, and then the integers that it turned out not to cover once it had been used."""
    if low > high:
        return
    if high == inf:
        yield (top := far(run, 1))
        high = top.start[0] - 1
    if low == -inf:
        yield (bottom := far(run, -1))
        low = 1 - bottom.start[0]
    run.spend(int(high - low))
    yield from range(int(low), int(high) + 1)


def _of_predicate(run: Interpreter, predicate: Value, wanted: bool) -> Span:
    if isinstance(predicate, Closure):
        index, body = predicate.term.args
        return _span(run, body, wanted, index, frozenset([index]), predicate.scope)
    if isinstance(predicate, Table) and predicate.default is (not wanted):
        return min(predicate.entries, default=inf), max(predicate.entries, default=-inf)
    return EVERYWHERE


def _is_total(run: Interpreter, term: Term, unknown: frozenset[Term], scope: Scope) -> bool:
    """Whether the term plainly has a value, whatever the unknowns are."""
    run.spend(1)
    op = term.op
    if unknown.isdisjoint(term.free):
        try:
            return not callable(run.value(term, scope))
        except Undefined:
            return False
    if op in (APPLY, LAMBDA) or op.domain is not None or (isinstance(op, Definition) and defined(op.body) is not TRUE):
        return False
    return all(_is_total(run, arg, unknown, scope) for arg in term.args)


def _span(run: Interpreter, term: Term, wanted: bool, index: Term, unknown: frozenset[Term], scope: Scope) -> Span:
    """Outside this interval of the index, the formula is defined and not `wanted`, whatever the unknowns are."""
    run.spend(1)
    op, args = term.op, term.args
    if op is Not:
        return _span(run, args[0], not wanted, index, unknown, scope)
    if op in (FORALL, EXISTS) and args[0].op is LAMBDA:
        bound, body = args[0].args
        return _span(run, body, wanted, index, unknown | {bound}, scope)
    if op in (AND, OR, IMPLIES):
        signs = [not wanted, wanted] if op is IMPLIES else [wanted] * len(args)
        every = wanted is (op is AND)
        low, high = EVERYWHERE if every else (inf, -inf)
        for arg, sign in zip(args, signs, strict=True):
            start, stop = _span(run, arg, sign, index, unknown, scope)
            low, high = (max(low, start), min(high, stop)) if every else (min(low, start), max(high, stop))
            if every and ((low > -inf and high < inf) or not _is_total(run, arg, unknown, scope)):
                break
        return low, high
    others = [arg for arg in args if arg is not index]
    if len(others) != len(args) - 1 or not all(unknown.isdisjoint(arg.free) for arg in others):
        return EVERYWHERE
    if not (op in (LE, LT, Eq, member, APPLY) or isinstance(op, Definition)):
        return EVERYWHERE
    try:
        values = [run.value(arg, scope) for arg in others]
    except Undefined:
        return EVERYWHERE
    if op in (LE, LT) or (op is Eq and wanted):
        low, high = run.numbers.extent(values[0])
        strict = (op is LT) is wanted
        if op is Eq:
            return low, high
        return (-inf, high - strict) if (args[0] is index) is wanted else (low + strict, inf)
    if op is member and wanted:
        return min(values[0], default=inf), max(values[0], default=-inf)
    if op is APPLY:
        return _of_predicate(run, values[0], wanted)
    if isinstance(op, Definition):
        inner = op.params[args.index(index)]
        if not any(inner in param.type.free for param in op.params):
            values.insert(args.index(index), None)
            return _span(run, op.body, wanted, inner, frozenset([inner]), run.frame(op.params, args, values, scope))
    return EVERYWHERE
