"""Corollary 3.1: Theorem 3.1 in terms of the largest entries of Σ₁ - Σ₂ and Γ₁ - Γ₂.

As printed it allows a denominator of zero. The repair makes the hypothesis strict.
"""

from derivations.library.suprema import sup_le
from derivations.paper.deterministic.prop_3_1 import d_by_coordinates, rip_by_forms
from derivations.paper.deterministic.setting import (
    INVERSES,
    STANDING,
    Gamma1,
    Gamma2,
    M,
    Sigma1,
    Sigma2,
    error,
    inverses,
    k,
    lam,
    model,
    rip,
    standing,
    strength,
    worst,
)
from derivations.paper.deterministic.uniform import estimators_exist, uniform_bounds, uniform_error
from derivations.tactics import Proof, statement, theorem
from derivations.terms import norm, norm_inf, norm_max, sqrt

entrywise = k * norm_max(Sigma1 - Sigma2)
bound = (sqrt(k) * norm_inf(Gamma1 - Gamma2) + entrywise * strength) / (lam - entrywise)

statement(
    "cor-3.1",
    assuming=[*standing, *inverses, entrywise <= lam],
    claim=worst(norm(error)) <= bound,
    title="Corollary 3.1",
    reading=INVERSES,
    expect="ill-defined",
    erratum="The hypothesis allows equality, where the bound divides by zero. With < the result holds.",
    weight="edge",
    repair="cor-3.1-repaired",
)


@theorem(
    "cor-3.1-repaired",
    assuming=[*standing, entrywise < lam],
    claim=worst(norm(error)) <= bound,
    title="Corollary 3.1, with a strict inequality",
    reading=STANDING,
)
def entrywise_l2(proof: Proof) -> None:
    proof.use(rip_by_forms)
    proof.use(d_by_coordinates)
    proof.have(rip <= entrywise)
    proof.use(estimators_exist)
    proof.have(uniform_error <= bound)
    with proof.show(norm(error) <= bound, for_all=[M], assuming=[model]):
        proof.use(uniform_bounds)
    proof.conclude(by=sup_le)
