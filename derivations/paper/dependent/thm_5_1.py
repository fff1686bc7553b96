"""Theorem 5.1: a tail bound for the largest coordinate of a sum of centred causal vectors.

X and p stand for the paper's Z and q. The theorem fails only at n = 1, where log n = 0 removes the second term. For
n ≥ 2 it holds as printed, with the B_ν of Theorem B.1.
"""

from functools import partial

from derivations.library.coins import coin, one_coin, tosses
from derivations.library.coordinates import vector_coordinate
from derivations.library.counterexamples import (
    ON_TOSSES,
    Values,
    contradict,
    evaluated,
    failure,
    has_values,
    named,
    toss_coins,
)
from derivations.library.coupling import T
from derivations.library.events import Pr
from derivations.library.expectation import E, P
from derivations.library.measurability import w
from derivations.library.stochastic_order import likely_consequence, with_probability
from derivations.library.suprema import le_max, max_attained, max_le
from derivations.paper.counting.definitions import s_exponent
from derivations.paper.dependent.centring import demeaned_process
from derivations.paper.dependent.coin_processes import (
    L,
    chosen_constants,
    column,
    column_entry,
    fails_on_heads,
    leading_term_small,
    rare_constant,
    rare_enough,
    rare_obeys,
)
from derivations.paper.dependent.constants import C_alpha, b_star_small
from derivations.paper.dependent.definitions import (
    CAUSAL,
    B_nu,
    B_star,
    K,
    X,
    adjusted,
    alpha,
    at_most,
    centred,
    coordinate,
    each_coordinate,
    heavy_term,
    i,
    is_causal,
    is_finite,
    j,
    k,
    n,
    nu,
    p,
    process,
    psi,
    t,
    vector_adjusted_norm,
)
from derivations.paper.dependent.norms import adjusted_le_psi, psi_nonnegative
from derivations.paper.dependent.thm_b_1 import sharp_tail
from derivations.paper.independent.directions import union_over_net
from derivations.tactics import Proof, lemma, refutation, rewriting, theorem
from derivations.terms import (
    EULER,
    And,
    Eq,
    Exists,
    ForAll,
    Lambda,
    MaxOver,
    Sum,
    Term,
    between,
    exp,
    log,
    sqrt,
    variables,
)

READING = f"X and p stand for Z and q. {CAUSAL}"
B, C = variables("B C")
level = t + log(p + 1)
vector_norm = vector_adjusted_norm(P, T, n, X, 2, nu)
coordinate_sum = abs(Sum(i, 1, n, X(i, w)[j]))
largest_sum = MaxOver(j, 1, p, coordinate_sum)
assumptions = [
    p >= 1,
    alpha > 0,
    nu > 0,
    each_coordinate(is_causal(coordinate), centred(P, n, coordinate), at_most(psi(alpha, coordinate), K)),
    t >= 0,
]


def bound(leading: Term, second: Term) -> Term:
    return EULER * sqrt(n) * vector_norm * leading * sqrt(level) + second * K * heavy_term(alpha, level)


def conclusion(leading: Term, second: Term) -> Term:
    return with_probability(1 - 8 * exp(-t), largest_sum <= bound(leading, second))


@lemma(assuming=[n >= 1, *assumptions], claim=And(is_finite(vector_norm), vector_norm >= 0, K >= 0))
def vector_norm_finite(proof: Proof) -> None:
    own = adjusted(2, nu, coordinate)
    with proof.show(each_coordinate(is_finite(own), own >= 0, K >= 0)) as each:
        proof.fix(j)
        proof.have(at_most(psi(alpha, coordinate), K))
        proof.use(psi_nonnegative(Z=coordinate))
    proof.use(each(1))
    proof.have(vector_norm >= 0, by=vector_adjusted_norm)


@theorem(
    "thm-5.1-sharp",
    assuming=[n >= 2, *assumptions],
    claim=conclusion(B_star(nu), EULER * C_alpha),
    title="The largest of several dependent sums, with explicit constants",
    reading=READING,
    nontrivial=[t >= 3],
)
def sharp_maximum(proof: Proof) -> None:
    proof.use(vector_norm_finite)
    most = bound(B_star(nu), EULER * C_alpha)
    with proof.show(each_coordinate(Pr(coordinate_sum > most) <= 8 * exp(-level))):
        proof.fix(j)
        proof.have(adjusted(2, nu, coordinate) <= vector_norm, by=[vector_adjusted_norm, le_max(k=j)])
        proof.have(level >= 0)
        proof.use(sharp_tail(Z=coordinate, v=vector_norm, t=level))
    with proof.show(Exists(j, between(1, j, p), coordinate_sum > most), for_all=[w], assuming=[~(largest_sum <= most)]):
        proof.obtain(k, max_attained(a=Lambda(j, coordinate_sum), m=1, n=p))
        proof.witness(k)
    holds, fails = Lambda(w, largest_sum <= most), Lambda([j, w], coordinate_sum > most)
    proof.use(union_over_net(A=holds, C=fails, N=p, size=p + 1, k=1, c=8))


@theorem(
    "thm-5.1-repaired",
    assuming=[n >= 2, *assumptions],
    claim=conclusion(B_nu(nu), C),
    constants={C: [alpha]},
    values={C: EULER * C_alpha},
    title="The largest of several dependent sums, for n ≥ 2",
    reading=READING,
    nontrivial=[t >= 3],
)
def maximum_bound(proof: Proof) -> None:
    proof.use(vector_norm_finite)
    sharp = proof.use(sharp_maximum).formula
    proof.use(b_star_small)
    factor = EULER * sqrt(n) * vector_norm * sqrt(level)
    proof.have(factor * B_star(nu) <= factor * B_nu(nu))
    proof.use(likely_consequence(A=sharp.args[2], B=proof.goal.args[2], other=sharp.args[1], level=sharp.args[1]))


# As printed

printed = [n >= 1, *assumptions]
rare, small = process(coin(i, w) - E(coin(i, w))), rare_constant(1, L)
ONE_TOSS: Values = {n: 1, p: 1, X: column(rare), alpha: 1, nu: 1, K: small, t: L + 3}


@lemma(assuming=printed, claim=has_values(printed, conclusion(B, C)))
def maximum_has_value(proof: Proof) -> None:
    proof.use(vector_norm_finite)


@lemma(assuming=[Eq(L, rare_enough(B)), tosses(exp(-L))], claim=failure(printed, conclusion(B, C), ONE_TOSS))
def one_toss_fails(proof: Proof) -> None:
    """One observation of a rare coin, less its mean."""
    at = partial(evaluated, ONE_TOSS)
    proof.use(leading_term_small(x=0, level=0))
    proof.use(rare_obeys(n=1, alpha=1, nu=1))
    proof.use(demeaned_process(n=1, alpha=1, nu=1, Z=coin, K=small))
    proof.have(at(at_most(psi(alpha, rare), K)))
    proof.use(adjusted_le_psi(n=1, alpha=1, nu=1, Z=rare, K=small, r=2))
    own = at(adjusted(2, nu, coordinate))
    with proof.show(ForAll(j, between(1, j, 1), at(assumptions[3].args[0](j).args[1]) & (own <= 2 * small))):
        proof.fix(j)
        proof.conclude(by=rewriting(proof.use(column_entry(Z=rare))))
    proof.use(vector_norm_finite(**named(ONE_TOSS)))
    proof.have(at(vector_norm) <= 2 * small, by=[vector_adjusted_norm, max_le])
    proof.use(leading_term_small(x=EULER * at(vector_norm), level=at(level)))
    holds = at(largest_sum <= bound(B, C))
    with proof.show(~holds, for_all=[w], assuming=[Eq(coin(1, w), 1)]):
        proof.use(one_coin(i=1, q=exp(-L)))
        proof.use(le_max(a=Lambda(j, at(coordinate_sum)), m=1, n=1, k=1))
        proof.have(Eq(at(X)(1, w)[1], rare(1, w)), by=vector_coordinate)
        proof.have(Eq(at(heavy_term(alpha, level)), 0), by=s_exponent)
    proof.use(fails_on_heads(A=Lambda(w, holds), c=8))
    proof.use(maximum_has_value(**named(ONE_TOSS)))


@refutation(
    "thm-5.1",
    assuming=printed,
    claim=conclusion(B, C),
    constants={B: [nu], C: [alpha]},
    types=ON_TOSSES,
    title="The largest of several dependent sums",
    reading=READING,
    weight="edge",
    erratum="At n = 1 the factor log n removes the second term, and one rare observation breaks the Gaussian tail "
    "that is left, whatever B_ν is. For n ≥ 2 the theorem holds as printed.",
    repair="thm-5.1-repaired",
)
def as_printed(proof: Proof) -> None:
    supposed, constants = chosen_constants(proof, 1, 1)
    proof.let("L", rare_enough(constants["B"]))
    toss_coins(proof, exp(-L))
    contradict(proof, supposed, as_printed, ONE_TOSS, one_toss_fails, **constants)
