"""Proposition B.1: the dependence adjusted norm bounds the moments of a centred causal process.

The proof conditions on more and more of the recent innovations, where the paper conditions on ever less of the past.
"""

from derivations.library.conditioning import lp_of_limit, version_if_independent, versions_agree
from derivations.library.coupling import F, past, recent_is_version, recent_tends, window
from derivations.library.expectation import E, P
from derivations.library.lebesgue import lp_at_most, minkowski
from derivations.library.measurability import w
from derivations.library.sigma_algebras import independent_parts
from derivations.paper.dependent.definitions import (
    CAUSAL,
    Z,
    adjusted,
    approximation,
    at_most,
    centred,
    delta,
    i,
    is_causal,
    is_finite,
    j,
    m,
    n,
    nu,
    r,
    size,
)
from derivations.paper.dependent.increments import increment, increment_le_delta, integrable_process
from derivations.paper.dependent.norms import (
    adjusted_monotone,
    below_adjusted,
    delta_finite,
    in_sample,
    mean_le_largest,
)
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import And, Lambda, between

finite = [r >= 1, nu >= 0, is_finite(adjusted(r))]


@lemma(
    assuming=[*integrable_process, in_sample, *finite],
    claim=lp_at_most(r, Z(i, w), adjusted(r, 0) + abs(E(Z(i, w)))) & at_most(adjusted(r, 0), adjusted(r)),
)
def moment_le_adjusted(proof: Proof) -> None:
    mean, start, nothing = E(Z(i, w)), approximation(i, -1), window(i + 1, i)
    proof.use(adjusted_monotone(q=r, slower=0))
    proof.use(below_adjusted(nu=0))
    with proof.show(lp_at_most(r, increment(i, m), delta(m, r)), for_all=[m], assuming=[m >= 0]):
        proof.use(delta_finite(s=m))
        proof.use(increment_le_delta)
    proof.use(recent_tends(X=Z(i)))
    approximants = Lambda([m, w], approximation(i, m))
    proof.use(lp_of_limit(Ys=approximants, X=Z(i), n=-1, d=Lambda(m, delta(m, r)), c=adjusted(r, 0)))
    parts = {"first": Lambda(j, j <= i), "second": Lambda(j, between(i + 1, j, i))}
    proof.use(independent_parts(family=F, G=past(i), H=nothing, **parts))
    proof.use(version_if_independent(G=past(i), H=nothing, X=Z(i)))
    proof.use(recent_is_version(X=Z(i), m=-1))
    proof.use(versions_agree(G=nothing, X=Z(i), Y=Lambda(w, start), V=Lambda(w, mean)))
    proof.use(minkowski(X=Lambda(w, Z(i, w) - start), Y=Lambda(w, start - mean)))
    proof.use(minkowski(X=Lambda(w, Z(i, w) - mean), Y=Lambda(w, mean)))


@lemma(assuming=[*integrable_process, in_sample, *finite], claim=lp_at_most(r, Z(i, w), size(r, Z)))
def moment_le_size(proof: Proof) -> None:
    proof.use(moment_le_adjusted)
    proof.use(mean_le_largest)


@theorem(
    "prop-b.1",
    assuming=[is_causal(), centred(P, n, Z), in_sample, r >= 1, nu > 0, is_finite(adjusted(r))],
    claim=And(lp_at_most(r, Z(i, w), adjusted(r, 0)), at_most(adjusted(r, 0), adjusted(r))),
    title="Moments from the dependence adjusted norm",
    reading=CAUSAL,
)
def moment_bound(proof: Proof) -> None:
    proof.use(moment_le_adjusted)
