"""Theorem 3.4 and Remarks 3.5 and 3.6: the linear representation of least squares on a given sample.

Σ and Γ stand for Σₙ and Γₙ, and may be any symmetric matrix and any vector. As printed, the theorem and Remark 3.5
allow RIP = Λ, where their bounds divide by zero. The repairs ask for RIP < Λ.
"""

from derivations.library.suprema import le_sup, sup_le
from derivations.paper.deterministic.definitions import (
    RIP,
    S2,
    D,
    Gamma_hat,
    Lam,
    Sigma_hat,
    average_influence,
    beta,
    blocks_invertible,
    in_models,
)
from derivations.paper.deterministic.eq_13 import Gamma, Sigma, X, Y, influence_is_linear_term, n
from derivations.paper.deterministic.setting import BOUNDARY, INVERSES, STANDING, M, k, model, p, worst
from derivations.paper.deterministic.sparse_norms import lambda_antitone, rip_monotone
from derivations.paper.deterministic.uniform import estimators_exist, uniform_bounds
from derivations.tactics import Proof, lemma, statement, theorem
from derivations.terms import And, Lambda, Set, Term, Var, between, card, norm, symmetric

Sigma_n, Gamma_n = Sigma_hat(n, X), Gamma_hat(n, X, Y)
error = beta(M, Sigma_n, Gamma_n) - beta(M, Sigma, Gamma)
remainder = error - average_influence(n, X, Y, M, Sigma, Gamma)
sample = [n >= 1, between(1, k, p), symmetric(Sigma)]
inverses = [blocks_invertible(k, Sigma_n), blocks_invertible(k, Sigma)]
moments = {"Sigma1": Sigma_n, "Gamma1": Gamma_n, "Sigma2": Sigma, "Gamma2": Gamma}
GIVEN = "The sample is given, and Σ and Γ stand for Σₙ and Γₙ."


def rip(size: Term) -> Term:
    """RIPₙ, of (19)."""
    return RIP(size, Sigma_n - Sigma)


def bound(size: Term) -> Term:
    """The right side of Theorem 3.4, for models of this size or less."""
    lam = Lam(size, Sigma)
    return rip(size) / lam * ((D(size, Gamma_n - Gamma) + rip(size) * S2(size, Sigma, Gamma)) / (lam - rip(size)))


statement(
    "thm-3.4",
    assuming=[*sample, *inverses, rip(k) <= Lam(k, Sigma)],
    claim=worst(norm(remainder)) <= bound(k),
    title="Theorem 3.4",
    reading=f"{GIVEN} {INVERSES}",
    expect="ill-defined",
    erratum=BOUNDARY,
    weight="edge",
    repair="thm-3.4-repaired",
)


@lemma(assuming=[p >= 1, model, rip(k) < Lam(k, Sigma)], claim=norm(remainder) <= bound(k))
def sample_remainder_bound(proof: Proof) -> None:
    proof.use(uniform_bounds(**moments))
    proof.use(influence_is_linear_term)


@theorem(
    "thm-3.4-repaired",
    assuming=[*sample, rip(k) < Lam(k, Sigma)],
    claim=worst(norm(remainder)) <= bound(k),
    title="Theorem 3.4, with RIP < Λ",
    reading=f"{GIVEN} {STANDING}",
)
def sample_representation(proof: Proof) -> None:
    proof.use(estimators_exist(Sigma1=Sigma_n, Sigma2=Sigma))
    with proof.show(norm(remainder) <= bound(k), for_all=[M], assuming=[model]):
        proof.use(sample_remainder_bound)
    proof.conclude(by=sup_le)


@theorem(
    "rem-3.5-monotone",
    assuming=[*sample, model],
    claim=And(rip(card(M)) <= rip(k), Lam(card(M), Sigma) >= Lam(k, Sigma)),
    title="Remark 3.5: RIP grows with the size of the models, and Λ shrinks",
    reading=f"{GIVEN} {STANDING}",
)
def monotone_in_size(proof: Proof) -> None:
    proof.use(rip_monotone(A=Sigma_n - Sigma, j=card(M)))
    proof.use(lambda_antitone(A=Sigma, j=card(M)))


statement(
    "rem-3.5",
    assuming=[*sample, *inverses, rip(k) <= Lam(k, Sigma), model],
    claim=norm(remainder) <= bound(card(M)),
    title="Remark 3.5 (non-uniform bounds)",
    reading=f"{GIVEN} {INVERSES}",
    expect="ill-defined",
    erratum=BOUNDARY,
    weight="edge",
    repair="rem-3.5-repaired",
)


@theorem(
    "rem-3.5-repaired",
    assuming=[*sample, rip(k) < Lam(k, Sigma), model],
    claim=norm(remainder) <= bound(card(M)),
    title="Remark 3.5, with RIP < Λ",
    reading=f"{GIVEN} {STANDING}",
)
def bound_by_size(proof: Proof) -> None:
    proof.use(monotone_in_size)
    proof.use(estimators_exist(Sigma1=Sigma_n, Sigma2=Sigma, k=card(M)))
    proof.have(in_models(M, card(M)))
    proof.use(sample_remainder_bound(k=card(M)))


chosen = Var("M_hat", Set(p))
lengths = [Lambda(M, norm(error)), Lambda(M, norm(remainder))]


@theorem(
    "rem-3.6",
    assuming=[*sample, *inverses, in_models(chosen, k)],
    claim=And(*(length(chosen) <= worst(length(M)) for length in lengths)),
    title="Remark 3.6 (post-selection consistency)",
    reading=f"{GIVEN} {INVERSES} Only the pointwise bounds are encoded: they hold on every sample whose chosen model "
    "has 1 to k covariates and on which those inverses exist. The limit in the remark needs both events to have a "
    "probability that tends to 1.",
)
def after_selection(proof: Proof) -> None:
    for length in lengths:
        proof.use(le_sup(where=Lambda(M, model), f=length, t=chosen))
