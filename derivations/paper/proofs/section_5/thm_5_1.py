"""Theorem 5.1 for n ≥ 2, by the union bound, and Theorem B.1 for a process that is not centred."""

from derivations.library import stochastic_order, suprema, tail_bounds
from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, E, integrable
from derivations.library.tail_bounds import centred_sum
from derivations.paper.proofs.appendix_b import sum_constants, thm_b_1
from derivations.paper.proofs.appendix_b.thm_b_1 import threshold
from derivations.paper.proofs.section_5 import dependence_norms
from derivations.paper.statements.indexing import each_coordinate, each_observation
from derivations.paper.statements.section_5 import dependence, theorems
from derivations.paper.statements.section_5.constants import B_star, C_alpha
from derivations.paper.statements.section_5.dependence import B_nu, adjusted, at_most, coordinate, delta, is_causal, psi
from derivations.paper.statements.section_5.theorems import coordinate_sum, largest_sum, union_level, vector_norm
from derivations.paper.statements.symbols import C, K, P, Z, alpha, i, j, k, n, nu, p, r, s, t, w
from derivations.tactics import Proof, lemma
from derivations.terms import EULER, And, Eq, Exists, Lambda, Var, between, exp, sqrt

v = Var("v")
demeaned = dependence.process(Z(i, w) - E(Z(i, w)))
with_means = [is_causal(), each_observation(integrable(Z(i, w)))]


@lemma(
    assuming=[is_causal(), r >= 1, dependence.is_finite(adjusted(r))],
    claim=at_most(adjusted(r, nu, demeaned), adjusted(r)),
)
def demeaned_norm(proof: Proof) -> None:
    proof.use(dependence_norms.below_adjusted)
    proof.use(dependence_norms.adjusted_le(Z=demeaned, d=delta(s, r), c=adjusted(r)))


@lemma(
    assuming=[*with_means, alpha > 0, at_most(psi(), K)],
    claim=And(
        is_causal(demeaned),
        dependence.centred(P, n, demeaned),
        at_most(psi(alpha, demeaned), K),
        at_most(adjusted(2, nu, demeaned), adjusted(2)),
    ),
)
def demeaned_process(proof: Proof) -> None:
    with proof.show(at_most(adjusted(r, nu, demeaned), K * r ** (1 / alpha)), for_all=[r], assuming=[r >= 2]):
        proof.have(at_most(adjusted(r), K * r ** (1 / alpha)), by=dependence_norms.adjusted_le_psi)
        proof.use(demeaned_norm)
    proof.use(dependence_norms.psi_le(Z=demeaned))
    proof.use(demeaned_norm(r=2))
    with proof.show(dependence.centred(P, n, demeaned)):
        proof.fix(i)
        proof.have(Eq(E(demeaned(i, w)), 0), by=LINEARITY)


@lemma(
    assuming=[n >= 2, *with_means, alpha > 0, nu > 0, at_most(psi(), K), adjusted(2) <= v, t >= 0],
    claim=Pr(abs(centred_sum(Z(i, w))) > threshold) <= 8 * exp(-t),
)
def deviation_tail(proof: Proof) -> None:
    proof.use(demeaned_process)
    proof.use(thm_b_1.sharp_tail(Z=demeaned))


@lemma(
    assuming=[n >= 1, *theorems.centred_vectors], claim=And(dependence.is_finite(vector_norm), vector_norm >= 0, K >= 0)
)
def vector_norm_finite(proof: Proof) -> None:
    own = adjusted(2, nu, coordinate)
    with proof.show(each_coordinate(dependence.is_finite(own), own >= 0, K >= 0)) as each:
        proof.fix(j)
        proof.have(at_most(psi(alpha, coordinate), K))
        proof.use(dependence_norms.psi_nonnegative(Z=coordinate))
    proof.use(each(1))
    proof.have(vector_norm >= 0, by=dependence.vector_adjusted_norm)


@theorems.thm_5_1_sharp.proved_by(nontrivial=[t >= 3])
def sharp_maximum(proof: Proof) -> None:
    most = theorems.sum_bound(B_star(nu), EULER * C_alpha)
    with proof.show(each_coordinate(Pr(coordinate_sum > most) <= 8 * exp(-union_level))):
        proof.fix(j)
        proof.have(adjusted(2, nu, coordinate) <= vector_norm, by=[dependence.vector_adjusted_norm, suprema.le_max])
        proof.use(thm_b_1.sharp_tail(Z=coordinate, v=vector_norm, t=union_level))
    with proof.show(Exists(j, between(1, j, p), coordinate_sum > most), for_all=[w], assuming=[~(largest_sum <= most)]):
        proof.obtain(k, suprema.max_attained(a=coordinate_sum, m=1, n=p))
        proof.witness(k)
    holds, fails = Lambda(w, largest_sum <= most), Lambda([j, w], coordinate_sum > most)
    proof.use(tail_bounds.union_over_net(A=holds, exceeded=fails, N=p, size=p + 1, k=1, c=8))


@theorems.thm_5_1_repaired.proved_by(values={C: EULER * C_alpha}, nontrivial=[t >= 3])
def maximum_bound(proof: Proof) -> None:
    proof.use(vector_norm_finite)
    proof.have(theorems.sums_bounded(B_star(nu), EULER * C_alpha), by=sharp_maximum)
    proof.have(B_star(nu) <= B_nu(nu), by=sum_constants.b_star_small)
    factor = EULER * sqrt(n) * vector_norm * sqrt(union_level)
    proof.have(factor * B_star(nu) <= factor * B_nu(nu))
    proof.conclude(by=stochastic_order.likely_below)
