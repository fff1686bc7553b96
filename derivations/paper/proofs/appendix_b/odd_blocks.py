"""Equation (36) repaired: the sum over every other block of x times, one block after another."""

from derivations.library import events, sums
from derivations.library.coupling import T, innovations
from derivations.library.expectation import integrable
from derivations.paper.proofs.appendix_b import first_terms, third_term_steps
from derivations.paper.statements.appendix_b import theorem_b_1
from derivations.paper.statements.appendix_b.theorem_b_1 import (
    block_length,
    block_start,
    last_block,
    length,
    repaired_block,
    summand,
)
from derivations.paper.statements.symbols import F, P, Z, ell, i, k, n, w
from derivations.tactics import Proof, lemma
from derivations.terms import INT, REAL, Eq, Fun, If, Lambda, Min, Sum, Term, Var, between, defined, floor

x, a = Var("x", INT), Var("a", Fun(INT, REAL))
pair_of_time, last = floor((k - 1) / (2 * x)), floor(n / (2 * x))
kept = If(k - 2 * x * pair_of_time <= x, a(k), 0)
start, middle, end = 2 * x * i, Min(2 * x * i + x, n), Min(2 * x * (i + 1), n)
block = Sum(k, 1, middle, a(k)) - Sum(k, 1, start, a(k))


def kept_until(time: Term) -> Term:
    return Sum(k, 1, time, kept)


@lemma(assuming=[x >= 1, between(start + 1, k, start + 2 * x)], claim=Eq(kept, If(k <= start + x, a(k), 0)))
def within_pair(proof: Proof) -> None:
    proof.have(i <= (k - 1) / (2 * x), (k - 1) / (2 * x) < i + 1)
    proof.have(Eq(pair_of_time, i))
    proof.have(Eq(x * pair_of_time, x * i))


@lemma(assuming=[x >= 1, between(0, start, n)], claim=Eq(block, kept_until(end) - kept_until(Min(start, n))))
def one_pair(proof: Proof) -> None:
    proof.use(within_pair, for_all=[k], assuming=[between(start + 1, k, start + 2 * x)])
    proof.have(Eq(Sum(k, start + 1, middle, kept), Sum(k, start + 1, middle, a(k))), by=sums.sum_congruence)
    proof.have(Eq(Sum(k, middle + 1, end, kept), 0), by=sums.sum_zero)
    for term, first, second in ((a(k), start, middle), (kept, start, middle), (kept, middle, end)):
        proof.use(sums.sum_split(f=Lambda(k, term), m=1, k=first, n=second))


@lemma(assuming=[x >= 1, n >= 0], claim=Eq(kept_until(n), Sum(i, 0, last, block)))
def every_other_block(proof: Proof) -> None:
    proof.have(last >= 0, 2 * x * last <= n, n < 2 * x * (last + 1))
    gained = kept_until(end) - kept_until(Min(start, n))
    with proof.show(Eq(block, gained), for_all=[i], assuming=[between(0, i, last)]):
        proof.have(start >= 0, x * i <= x * last)
        proof.use(one_pair)
    proof.have(Eq(Min(2 * x * (last + 1), n), n), Eq(kept_until(Min(0, n)), 0), by=sums.sum_empty)
    proof.use(sums.sum_telescope(f=Lambda(i, kept_until(end)), m=0, n=last))
    proof.use(sums.sum_congruence(f=Lambda(i, block), g=Lambda(i, gained), m=0, n=last))


@theorem_b_1.eq_36_repaired.proved_by
def blocks_from_zero(proof: Proof) -> None:
    proof.use(third_term_steps.neighbouring_levels)
    with proof.show(~proof.sides[0].args[1](w), for_all=[w]):
        proof.use(every_other_block(x=length, a=Lambda(k, summand)))
    proof.conclude(by=events.impossible)


@blocks_from_zero.well_defined
def within_sample(proof: Proof) -> None:
    """Every block ends by time n, so its terms are integrable."""
    proof.have(n >= 1)
    proof.use(third_term_steps.neighbouring_levels)
    proof.have(block_length.defined(n, ell), block_length.defined(n, ell - 1), by=first_terms.level_has_value)
    with proof.show(defined(summand), for_all=[k], assuming=[between(1, k, n)]):
        proof.have(integrable(Z(k, w)), innovations(P, F, T))
    with proof.show(defined(repaired_block), for_all=[i], assuming=[between(0, i, last_block)]):
        proof.have(i <= n / (2 * length), block_start <= n)
