"""Proposition B.1: the dependence adjusted norm bounds the moments of a centred causal process.

The proof conditions on more and more of the recent innovations, where the paper conditions on ever less of the past.
"""

from derivations.library import conditioning, coupling, lebesgue, sigma_algebras
from derivations.library.coupling import past, window
from derivations.library.expectation import E
from derivations.library.lebesgue import lp, lp_at_most
from derivations.paper.proofs.appendix_b import increments
from derivations.paper.proofs.appendix_b.increments import integrable_process
from derivations.paper.proofs.section_5 import dependence_norms
from derivations.paper.proofs.section_5.dependence_norms import in_sample
from derivations.paper.statements.appendix_b import martingales
from derivations.paper.statements.appendix_b.theorem_b_1 import approximation
from derivations.paper.statements.section_5.dependence import adjusted, at_most, delta, is_finite, size
from derivations.paper.statements.symbols import F, Z, i, j, m, nu, r, w
from derivations.tactics import Proof, lemma
from derivations.terms import Lambda, between

finite = [r >= 1, nu >= 0, is_finite(adjusted(r))]


@lemma(
    assuming=[*integrable_process, in_sample, *finite],
    claim=lp_at_most(r, Z(i, w), adjusted(r, 0) + abs(E(Z(i, w)))) & at_most(adjusted(r, 0), adjusted(r)),
)
def moment_le_adjusted(proof: Proof) -> None:
    mean, start, nothing = E(Z(i, w)), approximation(i, -1), window(i + 1, i)
    proof.use(dependence_norms.adjusted_monotone(q=r, slower=0))
    proof.use(dependence_norms.below_adjusted(nu=0))
    proof.use(increments.increment_le_delta, for_all=[m], assuming=[m >= 0])
    proof.use(coupling.recent_tends(X=Z(i)))
    approximants = Lambda([m, w], approximation(i, m))
    proof.use(conditioning.lp_of_limit(Ys=approximants, X=Z(i), n=-1, d=delta(m, r), c=adjusted(r, 0)))
    parts = {"first": Lambda(j, j <= i), "second": Lambda(j, between(i + 1, j, i))}
    proof.use(sigma_algebras.independent_parts(family=F, G=past(i), H=nothing, **parts))
    proof.use(conditioning.version_if_independent(G=past(i), H=nothing, X=Z(i)))
    proof.use(coupling.recent_is_version(X=Z(i), m=-1))
    proof.use(conditioning.versions_agree(G=nothing, X=Z(i), Y=start, V=mean))
    proof.use(lebesgue.minkowski(X=Z(i, w) - start, Y=start - mean))
    proof.have(lp_at_most(r, Z(i, w) - mean + mean, lp(r, Z(i, w) - mean) + lp(r, mean)), by=lebesgue.minkowski)


@lemma(assuming=[*integrable_process, in_sample, *finite], claim=lp_at_most(r, Z(i, w), size(r, Z)))
def moment_le_size(proof: Proof) -> None:
    proof.use(moment_le_adjusted)
    proof.use(dependence_norms.mean_le_largest)


@martingales.prop_b_1.proved_by
def moment_bound(proof: Proof) -> None:
    proof.use(moment_le_adjusted)
