"""Proving a claim about sums from their recursive definition: term by term, or by induction on the upper limit.

The library is imported late, so that it is always loaded in its own order.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count
from math import ceil, floor

from derivations.tactics.automatic import automatically
from derivations.tactics.claims import Script
from derivations.tactics.proof import Proof
from derivations.trusted.terms.core import INT, LAMBDA, NUMBER, REAL, VAR, Term, Var, fits, rebuild, substitute
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.scalars import ADD, LE, LT, SUM

MAX_WRITTEN_OUT = 30


def _outer_sums(term: Term) -> list[Term]:
    """The sums of numbers that stand outside every binder."""
    parts = [term]
    for part in parts:
        parts += [arg for arg in part.args if arg.op is not LAMBDA and arg not in parts]
    return [part for part in parts if part.op is SUM and fits(part.type, REAL)]


def _replaced(term: Term, values: dict[Term, Term]) -> Term:
    if term in values or term.op is LAMBDA or not term.args:
        return values.get(term, term)
    return rebuild(term, [_replaced(arg, values) for arg in term.args])


def _finish(proof: Proof, values: dict[Term, Term]) -> None:
    """Prove the goal with each sum replaced by what it is known to equal."""
    proof.suffices(_replaced(proof.goal, values))
    automatically(proof, without=["lookup", "recursion"])


def _term_by_term(sums: list[Term], proof: Proof) -> None:
    from derivations.library.sums import sum_empty, sum_last

    values = {}
    for total in sums:
        low, high, term = total.args
        indices = range(int(low.data), int(high.data) + 1)
        values[total] = ADD(0, *map(term, indices))
        reasons = [sum_empty(m=low, n=indices[0] - 1, f=term), *(sum_last(m=low, n=k, f=term) for k in indices)]
        proof.have(Eq(total, values[total]), by=reasons)
    _finish(proof, values)


def _by_induction(limit: Term, start: int, proof: Proof) -> None:
    from derivations.library.logic import by_induction
    from derivations.library.sums import RECURSION, sum_last

    index = next(one for name in count(1) if (one := Var(f"{limit}{name}", INT)) not in proof.scope.variables)
    general = substitute(proof.goal, {limit: index})
    with by_induction(proof, index, start, general, base=RECURSION) as always:
        values = {}
        for total in _outer_sums(general):
            low, high, term = total.args
            if index in high.free:
                following = substitute(total, {index: index + 1})
                values[following] = total + term(following.args[1])
                proof.have(Eq(following, values[following]), by=sum_last(m=low, n=following.args[1], f=term))
        _finish(proof, values)
    proof.conclude(by=always(limit))


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    """The proofs of these two kinds that are worth trying."""
    sums = _outer_sums(goal)
    short = [
        total
        for total in sums
        if total.args[0].op is total.args[1].op is NUMBER
        and 0 <= total.args[1].data - total.args[0].data < MAX_WRITTEN_OUT
    ]
    if short:
        yield partial(_term_by_term, short)
    for bound in given:
        if bound.op in (LE, LT) and bound.args[0].op is NUMBER and bound.args[1].op is VAR:
            low, limit = bound.args
            places = {place for total in sums for place, arg in enumerate(total.args) if limit in arg.free}
            if limit.type is INT and places == {1}:  # only in upper limits
                yield partial(_by_induction, limit, floor(low.data) + 1 if bound.op is LT else ceil(low.data))
