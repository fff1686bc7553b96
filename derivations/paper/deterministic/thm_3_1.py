"""Theorem 3.1: the regression map is Lipschitz, uniformly over small models.

As printed, (12) allows RIP = Λ, where the bound divides by zero. The repair asks for RIP < Λ, and then needs no
assumption that the inverses exist. The steps of the printed proof are read with RIP < Λ.
"""

from itertools import pairwise

from derivations.library.inverses import coercive_inverse_norm, inverse_left, inverse_right
from derivations.library.norms import norm_op_product, operator_bound, triangle
from derivations.paper.deterministic.definitions import RIP, beta, block_le_rip, part_le_d
from derivations.paper.deterministic.setting import (
    BOUNDARY,
    INVERSES,
    STANDING,
    STRICT,
    Gamma1,
    Gamma2,
    M,
    Sigma1,
    Sigma2,
    beta1,
    beta2,
    d,
    error,
    inverses,
    k,
    lam,
    model,
    rip,
    standing,
)
from derivations.paper.deterministic.sparse_norms import block_coercive
from derivations.paper.deterministic.uniform import block_inverse_bound, both_blocks_invertible, error_bound
from derivations.tactics import Proof, equals, le, statement, theorem
from derivations.terms import And, Eq, card, identity, inv, norm, norm_op, positive_definite

bound = (d + rip * norm(beta2)) / (lam - rip)

statement(
    "thm-3.1",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=norm(error) <= bound,
    title="Theorem 3.1 (uniform L₂-consistency)",
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    weight="edge",
    repair="thm-3.1-repaired",
)


@theorem(
    "thm-3.1-repaired",
    assuming=[*standing, rip < lam, model],
    claim=norm(error) <= bound,
    title="Theorem 3.1, with RIP < Λ",
    reading=STANDING,
    note="The inverses are proved to exist. The proof solves Σ₁(M)(β₁ - β₂) = (Γ₁ - Γ₂)(M) - (Σ₁ - Σ₂)(M) β₂ directly.",
)
def uniform_l2(proof: Proof) -> None:
    proof.use(both_blocks_invertible)
    proof.use(error_bound)


in_proof = [*standing, *inverses, rip < lam, model]
inverse1, inverse2 = inv(Sigma1[M]), inv(Sigma2[M])
from_sigma, from_gamma = (inverse1 - inverse2) @ Gamma1[M], inverse2 @ (Gamma1[M] - Gamma2[M])
Delta1, Delta2 = norm(from_sigma), norm(from_gamma)


@theorem(
    "thm-3.1-split",
    assuming=in_proof,
    claim=And(Eq(norm(error), norm(inverse1 @ Gamma1[M] - inverse2 @ Gamma2[M])), norm(error) <= Delta1 + Delta2),
    title="Proof of Theorem 3.1: the split into Δ₁ + Δ₂",
    reading=STRICT,
)
def split(proof: Proof) -> None:
    proof.conclude(by=[beta, triangle(from_sigma, from_gamma)])


@theorem(
    "thm-3.1-delta2",
    assuming=in_proof,
    claim=And(Delta2 <= norm(Gamma1[M] - Gamma2[M]) / lam, norm(Gamma1[M] - Gamma2[M]) / lam <= d / lam),
    title="Proof of Theorem 3.1: the bound on Δ₂",
    reading=STRICT,
)
def second_part(proof: Proof) -> None:
    proof.use(block_inverse_bound(A=Sigma2, x=Gamma1[M] - Gamma2[M]))
    proof.use(part_le_d(g=Gamma1 - Gamma2))


defect = identity(card(M)) - inverse2 @ Sigma1[M]
chain = [
    Delta1,
    norm(defect @ inverse1 @ Gamma1[M]),
    norm_op(defect) * norm(beta1),
    norm_op(Sigma1[M] - Sigma2[M]) / lam * norm(beta1),
    rip / lam * norm(beta1),
]


@theorem(
    "thm-3.1-delta1",
    assuming=in_proof,
    claim=And(*(left <= right for left, right in pairwise(chain))),
    title="Proof of Theorem 3.1: the bound on Δ₁",
    reading=STRICT,
)
def first_part(proof: Proof) -> None:
    gap = Sigma2[M] - Sigma1[M]
    proof.use(both_blocks_invertible)
    proof.have(Eq(chain[0], chain[1]), by=inverse_right(Sigma1[M]))
    proof.have(chain[1] <= chain[2], by=[beta, operator_bound(defect, beta1)])
    proof.use(coercive_inverse_norm(S=Sigma2[M], c=lam), by=block_coercive)
    proof.calc(
        norm_op(defect),
        equals(norm_op(inverse2 @ gap), by=inverse_left(Sigma2[M])),
        le(norm_op(inverse2) * norm_op(gap), by=norm_op_product(inverse2, gap)),
        le(1 / lam * norm_op(gap)),
    )
    proof.use(block_le_rip(A=Sigma1 - Sigma2))


@theorem(
    "thm-3.1-combined",
    assuming=in_proof,
    claim=norm(error) <= (d + rip * norm(beta1)) / lam,
    title="Proof of Theorem 3.1: the two bounds combined",
    reading=STRICT,
)
def combined(proof: Proof) -> None:
    for step in (split, first_part, second_part):
        proof.use(step)


statement(
    "thm-3.1-last",
    assuming=in_proof,
    claim=norm(error) <= (d + rip * norm(beta2)) / (lam - RIP(k, Sigma2)),
    title="Proof of Theorem 3.1: the last display",
    reading=STRICT,
    expect="refuted",
    erratum="The denominator has RIP(k; Σ₂), which is never below Λ(k; Σ₂). The theorem itself has RIP(k, Σ₁ - Σ₂), "
    "which is clearly meant.",
    weight="slip",
    repair="thm-3.1-repaired",
    nontrivial=[positive_definite(Sigma1), positive_definite(Sigma2)],
)
