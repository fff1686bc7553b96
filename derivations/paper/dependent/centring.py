"""The tail bound of Theorem B.1 for a process that is not centred: centring changes no dependence norm."""

from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, E, P, integrable
from derivations.library.measurability import w
from derivations.paper.dependent.definitions import (
    K,
    Z,
    adjusted,
    alpha,
    at_most,
    centred,
    delta,
    each_time,
    i,
    is_causal,
    is_finite,
    n,
    nu,
    process,
    psi,
    r,
    s,
    t,
)
from derivations.paper.dependent.norms import adjusted_le, adjusted_le_psi, below_adjusted, psi_le, psi_nonnegative
from derivations.paper.dependent.thm_b_1 import sharp_tail, threshold
from derivations.paper.independent.moments import centred_sum
from derivations.tactics import Proof, lemma
from derivations.terms import And, Eq, Lambda, Var, exp

v = Var("v")
demeaned = process(Z(i, w) - E(Z(i, w)))
with_means = [is_causal(), each_time(integrable(Z(i, w)))]


@lemma(assuming=[is_causal(), r >= 1, is_finite(adjusted(r))], claim=at_most(adjusted(r, nu, demeaned), adjusted(r)))
def demeaned_norm(proof: Proof) -> None:
    proof.use(below_adjusted)
    proof.use(adjusted_le(Z=demeaned, d=Lambda(s, delta(s, r)), c=adjusted(r)))


@lemma(
    assuming=[*with_means, alpha > 0, at_most(psi(), K)],
    claim=And(
        is_causal(demeaned),
        centred(P, n, demeaned),
        at_most(psi(alpha, demeaned), K),
        at_most(adjusted(2, nu, demeaned), adjusted(2)),
    ),
)
def demeaned_process(proof: Proof) -> None:
    with proof.show(at_most(adjusted(r, nu, demeaned), K * r ** (1 / alpha)), for_all=[r], assuming=[r >= 2]):
        proof.use(adjusted_le_psi)
        proof.use(demeaned_norm)
    proof.use(psi_le(Z=demeaned))
    proof.use(psi_nonnegative)
    proof.use(demeaned_norm(r=2))
    with proof.show(centred(P, n, demeaned)):
        proof.fix(i)
        proof.have(integrable(Z(i, w)))
        proof.have(Eq(E(demeaned(i, w)), 0), by=LINEARITY)


@lemma(
    assuming=[n >= 2, *with_means, alpha > 0, nu > 0, at_most(psi(), K), adjusted(2) <= v, t >= 0],
    claim=Pr(abs(centred_sum(Z(i, w))) > threshold) <= 8 * exp(-t),
)
def deviation_tail(proof: Proof) -> None:
    proof.use(demeaned_process)
    proof.use(sharp_tail(Z=demeaned))
