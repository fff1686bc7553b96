"""Remark 4.3: with covariates that are not random, the error is at most 𝒟ₙ(k)/Λₙ(k). There is no departure."""

from derivations.library.suprema import sup_le
from derivations.paper.deterministic.definitions import blocks_invertible, in_models
from derivations.paper.deterministic.uniform import error_bound
from derivations.paper.independent.definitions import (
    D_n,
    Gamma,
    M,
    RIP_n,
    Sigma,
    d_n,
    error,
    estimator,
    k,
    lambda_n,
    rip_n,
    sample_Gamma,
    sizes,
    strength,
    target,
    uniform_error,
)
from derivations.paper.independent.moments import moments
from derivations.paper.independent.rem_3_1 import population_lambda_positive
from derivations.paper.independent.rem_4_3_zero import fixed, fixed_design
from derivations.paper.independent.transfer import errors_from_deviations, pairs
from derivations.tactics import Proof, rewriting, theorem
from derivations.terms import Eq, norm


@theorem(
    "rem-4.3-bound",
    assuming=[*sizes, fixed, moments, blocks_invertible(k, Sigma)],
    claim=error <= d_n / lambda_n,
    title="Remark 4.3: the error for fixed covariates",
    reading="The response has second moments, 1 ≤ k ≤ p, and the targets exist for every model of size at most k. "
    "The bound holds at every outcome.",
    nontrivial=[error > 0],
)
def fixed_design_error(proof: Proof) -> None:
    proof.use(population_lambda_positive)
    proof.use(fixed_design)
    proof.use(errors_from_deviations(d=d_n, r=0, s=strength, L=lambda_n))
    no_rip = proof.have(Eq(RIP_n.unfolded(*rip_n.args), 0), by=RIP_n)
    with proof.show(norm(estimator - target) <= d_n / lambda_n, for_all=[M], assuming=[in_models(M, k)]):
        bound = proof.use(error_bound(**pairs, Gamma1=sample_Gamma, Gamma2=Gamma)).formula.args[1]
        proof.have(Eq(bound, d_n / lambda_n), by=[D_n, rewriting(no_rip)])
    proof.conclude(by=[uniform_error, sup_le])
