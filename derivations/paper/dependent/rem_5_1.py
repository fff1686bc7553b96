"""Remark 5.1, on independent observations, and the remark after (DEP) that centring leaves δ unchanged.

The right side of the bound in Remark 5.1 has a free index i. It is read as a maximum over i.
"""

from derivations.library.coupling import F, T, coupled_mean, innovations
from derivations.library.expectation import E, P, integrable
from derivations.library.lebesgue import has_moment, lp, lp_at_most, moment_integrable
from derivations.library.measurability import w
from derivations.library.suprema import le_max, max_le
from derivations.paper.dependent.definitions import (
    CAUSAL,
    Delta,
    X,
    Z,
    adjusted,
    at_most,
    change,
    coordinate,
    delta,
    each_coordinate,
    each_time,
    i,
    is_causal,
    is_finite,
    j,
    n,
    nu,
    p,
    r,
    s,
    vector_adjusted_norm,
)
from derivations.paper.dependent.delayed import change_le_twice, delayed, delayed_causal, delayed_norm
from derivations.paper.dependent.norms import (
    below_cumulative,
    change_le_delta,
    cumulative_le_adjusted,
    delta_le,
)
from derivations.tactics import Proof, evident, lemma, theorem
from derivations.terms import And, Eq, Lambda, MaxOver, Sum, Term, Var, between

c = Var("c")
setting = [n >= 1, innovations(P, F, T), r >= 1]


def memoryless(of: Term = Z) -> Term:
    """Each term is a function of its own innovation."""
    return delayed(0, of)


memoryless_causal = evident(
    "memoryless_causal", assuming=[*setting, memoryless()], claim=is_causal(), by=delayed_causal(lag=0)
)


@lemma(
    assuming=[*setting, memoryless(), each_time(lp_at_most(r, Z(i, w), c))],
    claim=And(at_most(adjusted(r), 2 * c), is_finite(Delta(0, r)), Eq(adjusted(r), Delta(0, r))),
)
def independent_norm(proof: Proof) -> None:
    with proof.show(each_time(lp_at_most(r, change(i, 0), 2 * c))):
        proof.fix(i)
        proof.use(change_le_twice(s=0))
    proof.use(memoryless_causal)
    proof.use(delta_le(s=0, c=2 * c))
    proof.use(change_le_delta(s=0))
    proof.use(delayed_norm(lag=0, c=delta(0, r)))
    proof.use(cumulative_le_adjusted(m=0))
    proof.use(below_cumulative(m=0))
    proof.have(Sum(s, 0, 0, delta(s, r)) <= Delta(0, r))


largest_moment = MaxOver(i, 1, n, MaxOver(j, 1, p, lp(r, X(i, w)[j])))
vector_norm, cumulative = vector_adjusted_norm(P, T, n, X, r, nu), MaxOver(j, 1, p, Delta(0, r, coordinate))


@theorem(
    "rem-5.1",
    assuming=[*setting, p >= 1, nu > 0, each_coordinate(memoryless(coordinate), each_time(has_moment(r, X(i, w)[j])))],
    claim=And(Eq(vector_norm, cumulative), cumulative <= 2 * largest_moment),
    title="The dependence adjusted norm of independent observations",
    reading=f"The right side is a maximum over i as well, and X stands for W. {CAUSAL}",
)
def independent_observations(proof: Proof) -> None:
    norm, first = adjusted(r, nu, coordinate), Delta(0, r, coordinate)
    with proof.show(each_coordinate(at_most(norm, 2 * largest_moment), is_finite(first), Eq(norm, first))):
        proof.fix(j)
        with proof.show(each_time(lp_at_most(r, X(i, w)[j], largest_moment))):
            proof.fix(i)
            proof.use(le_max(a=Lambda(j, lp(r, X(i, w)[j])), k=j, m=1, n=p))
            proof.use(le_max(a=Lambda(i, MaxOver(j, 1, p, lp(r, X(i, w)[j]))), k=i, m=1, n=n))
        proof.use(independent_norm(Z=coordinate, c=largest_moment))
    proof.have(cumulative <= 2 * largest_moment, by=max_le)
    proof.have(MaxOver(j, 1, p, norm) <= cumulative, cumulative <= MaxOver(j, 1, p, norm))
    proof.conclude(by=vector_adjusted_norm)


@independent_observations.well_defined
def norms_have_values(proof: Proof) -> None:
    proof.conclude(by=moment_integrable)


copy = Z(i, T(i - s, w))


@theorem(
    "dep-centring",
    assuming=[is_causal(), between(1, i, n), s >= 0, integrable(Z(i, w)), has_moment(r, change(i, s))],
    claim=Eq(lp(r, change(i, s)), lp(r, (Z(i, w) - E(Z(i, w))) - (copy - E(copy)))),
    title="Centring leaves the dependence measure unchanged",
    reading=f"Z stands for the coordinate W(j). {CAUSAL}",
)
def centring(proof: Proof) -> None:
    proof.use(coupled_mean(X=Z(i), l=i - s))
    proof.have(Eq(Lambda(w, (Z(i, w) - E(Z(i, w))) - (copy - E(copy))), Lambda(w, change(i, s))))
    proof.have(has_moment(r, (Z(i, w) - E(Z(i, w))) - (copy - E(copy))))
