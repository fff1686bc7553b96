"""Bringing two sums to one range, by a shift, a reversal, a split or an exchange, and comparing them term by term."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, permutations

from derivations.tactics.automatic import automatically, shifts
from derivations.tactics.automatic.systems import is_comparison
from derivations.tactics.automatic.toolkit import Context, going_on, rewritten
from derivations.tactics.claims import Claim, Script
from derivations.tactics.derived import chained, flipped, unused
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import INT, ZERO, Lambda, Term, opened
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.scalars import LE, SUM, between

MAX_PAIRS = 6


def _term_by_term(proof: Proof) -> None:
    goal, sums = proof.goal, shifts.library("sums")
    context, (first, second) = Context(proof), goal.args
    low, high, f = first.args
    index = unused("i", INT, goal, *proof.scope.variables)
    aligned = context.same(SUM(low, high, second.args[2]), second)
    with proof.show(goal.op(f(index), second.args[2](index)), for_all=[index], assuming=[between(low, index, high)]):
        automatically(proof, without=["recursion", "squares", "lookup"])
    rule = sums.sum_congruence if goal.op is Eq else sums.sum_le_sum
    context = Context(proof)
    context.record(proof, context.lemma(rule, m=low, n=high, f=f, g=second.args[2]))
    proof.conclude(by=aligned)


def _is_aligned(proof: Proof) -> bool:
    first, second = proof.goal.args
    sums = proof.goal.op in (Eq, LE) and first.op is second.op is SUM
    return sums and all(map(proof.scope.same, first.args[:2], second.args[:2]))


def _with(proof: Proof, context: Context, total: Term, equation: Theorem) -> None:
    """Go on with a sum replaced by what it equals."""
    equation = chained(context.same(total, equation.conclusion.args[0]), equation)
    context.record(proof, equation)
    going_on(proof, rewritten(proof.goal, {total: equation}.get))
    if not (_is_aligned(proof) and proof.attempt(_term_by_term)):
        automatically(proof, without=["reindexing", "recursion", "telescoping", "squares", "lookup"])


def _moved(rule: Claim, offset: Term, low: Term, high: Term, total: Term, proof: Proof) -> None:
    context, (k, m, n) = Context(proof), map(proof.scope.normal, (offset, low, high))
    equation = flipped(context.lemma(rule, f=total.args[2], k=k, m=m, n=n))
    if k is ZERO and rule.id == "sum_shift":
        raise ProofError("there is nothing to shift")
    _with(proof, context, total, equation)


def _split(total: Term, part: Term, proof: Proof) -> None:
    context, (m, n, f) = Context(proof), total.args
    if not proof.scope.same(SUM(m, part.args[1], f), part):
        raise ProofError("the sums have different terms")
    _with(proof, context, total, context.lemma(shifts.library("sums").sum_split, m=m, n=n, k=part.args[1], f=f))


def _exchanged(total: Term, proof: Proof) -> None:
    context, (outer, inner) = Context(proof), opened(total.args[2])
    (m, n), (r, s, f) = total.args[:2], inner.args
    if outer not in r.free | s.free:
        equation = context.lemma(shifts.library("sums").sum_swap, m=m, n=n, r=r, s=s, h=Lambda(outer, f))
    else:
        equation = context.lemma(shifts.library("recurrences").sum_triangle, m=m, n=n, pair=Lambda(outer, f))
    _with(proof, context, total, equation)


def _directly(proof: Proof) -> None:
    if not _is_aligned(proof):
        raise ProofError("the sums have different ranges")
    _term_by_term(proof)


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    sums = dict.fromkeys(one for one in shifts.shiftable(goal.args if is_comparison(goal) else ()) if one.op is SUM)
    if len(sums) < 2:
        return
    yield _directly
    yield from (partial(_exchanged, total) for total in sums if opened(total.args[2])[1].op is SUM)
    yield from (partial(_split, *pair) for pair in islice(permutations(sums, 2), MAX_PAIRS))
    rules = shifts.library("sums")
    for first, second in islice(combinations(sums, 2), MAX_PAIRS):
        low, high, _ = second.args
        offset, turn = low - first.args[0], first.args[0] + high
        if first.args[2] is not second.args[2]:
            yield partial(_moved, rules.sum_shift, offset, first.args[0], high - offset, second)
            yield partial(_moved, rules.sum_reflect, turn, first.args[0], turn - low, second)
