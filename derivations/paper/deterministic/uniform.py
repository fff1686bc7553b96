"""The argument behind Theorems 3.1 and 3.3, in the form that later sections apply. It needs no symmetry.

When RIP < Λ, the quadratic form of each block of Σ₁ is at least Λ - RIP, so the block is invertible.
"""

from derivations.library.inverses import coercive_inverse_bound, coercive_invertible, inverse_left, inverse_right
from derivations.library.norms import operator_bound, quadratic_bound, triangle_difference
from derivations.paper.deterministic.definitions import (
    RIP,
    Lam,
    beta,
    beta_le_s2,
    block_le_rip,
    blocks_invertible,
    linear_term,
    part_le_d,
    sizes,
)
from derivations.paper.deterministic.setting import (
    Gamma1,
    Gamma2,
    M,
    Sigma1,
    Sigma2,
    beta2,
    error,
    k,
    lam,
    model,
    p,
    remainder,
    rip,
    strength,
)
from derivations.paper.deterministic.setting import d as distance
from derivations.paper.deterministic.sparse_norms import block_coercive
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import And, Eq, Mat, Var, Vec, card, dot, inv, invertible, norm, norm_op, variables

A, x = Var("A", Mat(p, p)), Var("x", Vec(card(M)))
d, r, s, L = variables("d r s L")
gap = (Sigma1 - Sigma2)[M]
both_invertible = [invertible(Sigma1[M]), invertible(Sigma2[M])]


@lemma(assuming=[p >= 1, model], claim=norm(A[M] @ x) <= RIP(k, A) * norm(x))
def block_bound(proof: Proof) -> None:
    proof.use(block_le_rip)
    proof.calc(norm(A[M] @ x), le(norm_op(A[M]) * norm(x), by=operator_bound(A[M], x)), le(RIP(k, A) * norm(x)))


@lemma(assuming=[p >= 1, model, Lam(k, A) > 0], claim=invertible(A[M]))
def block_invertible(proof: Proof) -> None:
    proof.use(coercive_invertible(S=A[M], c=Lam(k, A)), by=block_coercive)


@lemma(assuming=[p >= 1, model, Lam(k, A) > 0], claim=norm(inv(A[M]) @ x) <= norm(x) / Lam(k, A))
def block_inverse_bound(proof: Proof) -> None:
    proof.use(coercive_inverse_bound(S=A[M], c=Lam(k, A), u=x), by=block_coercive)


@lemma(assuming=[p >= 1, model], claim=(lam - rip) * norm(x) ** 2 <= dot(x, Sigma1[M] @ x))
def perturbed_block_coercive(proof: Proof) -> None:
    proof.use(block_le_rip(A=Sigma1 - Sigma2))
    proof.calc(
        abs(dot(x, gap @ x)), le(norm_op(gap) * norm(x) ** 2, by=quadratic_bound(v=x, S=gap)), le(rip * norm(x) ** 2)
    )
    proof.use(block_coercive(A=Sigma2))


@lemma(assuming=[p >= 1, model, rip < lam], claim=And(*both_invertible))
def both_blocks_invertible(proof: Proof) -> None:
    proof.use(coercive_invertible(S=Sigma1[M], c=lam - rip), by=perturbed_block_coercive)
    proof.use(block_invertible(A=Sigma2))


@lemma(assuming=[*sizes, rip < lam], claim=And(blocks_invertible(k, Sigma1), blocks_invertible(k, Sigma2)))
def estimators_exist(proof: Proof) -> None:
    for Sigma in (Sigma1, Sigma2):
        with proof.show(blocks_invertible(k, Sigma)):
            proof.fix(M)
            proof.use(both_blocks_invertible)


error_identity = evident(
    "error_identity",
    assuming=both_invertible,
    claim=Eq(error, inv(Sigma1[M]) @ ((Gamma1 - Gamma2)[M] - gap @ beta2)),
    by=[beta, inverse_left(Sigma1[M]), inverse_right(Sigma2[M])],
)
remainder_identity = evident(
    "remainder_identity",
    assuming=both_invertible,
    claim=Eq(remainder, -(inv(Sigma2[M]) @ gap @ error)),
    by=[linear_term, beta, inverse_right(Sigma1[M]), inverse_left(Sigma2[M])],
)


@lemma(assuming=[p >= 1, model, rip < lam], claim=norm(error) <= (distance + rip * norm(beta2)) / (lam - rip))
def error_bound(proof: Proof) -> None:
    score = (Gamma1 - Gamma2)[M] - gap @ beta2
    proof.use(both_blocks_invertible)
    proof.calc(
        norm(score),
        le(norm((Gamma1 - Gamma2)[M]) + norm(gap @ beta2), by=triangle_difference((Gamma1 - Gamma2)[M], gap @ beta2)),
        le(distance + rip * norm(beta2), by=[part_le_d(g=Gamma1 - Gamma2), block_bound(A=Sigma1 - Sigma2, x=beta2)]),
    )
    solved = proof.use(coercive_inverse_bound(S=Sigma1[M], c=lam - rip, u=score), by=perturbed_block_coercive)
    proof.calc(
        norm(error),
        equals(norm(inv(Sigma1[M]) @ score), by=rewriting(proof.use(error_identity))),
        le(norm(score) / (lam - rip), by=solved),
        le((distance + rip * norm(beta2)) / (lam - rip)),
    )


@lemma(assuming=[p >= 1, model, lam > 0, invertible(Sigma1[M])], claim=norm(remainder) <= rip / lam * norm(error))
def remainder_bound(proof: Proof) -> None:
    proof.use(block_invertible(A=Sigma2))
    proof.use(block_bound(A=Sigma1 - Sigma2, x=error))
    proof.calc(
        norm(remainder),
        equals(norm(inv(Sigma2[M]) @ gap @ error), by=rewriting(proof.use(remainder_identity))),
        le(norm(gap @ error) / lam, by=block_inverse_bound(A=Sigma2, x=gap @ error)),
        le(rip * norm(error) / lam),
    )


uniform_error = (distance + rip * strength) / (lam - rip)


@lemma(
    assuming=[p >= 1, model, rip < lam],
    claim=And(norm(error) <= uniform_error, norm(remainder) <= rip / lam * uniform_error),
)
def uniform_bounds(proof: Proof) -> None:
    proof.use(both_blocks_invertible)
    proof.use(beta_le_s2(Sigma=Sigma2, Gamma=Gamma2))
    proof.calc(norm(error), le((distance + rip * norm(beta2)) / (lam - rip), by=error_bound), le(uniform_error))
    proof.calc(norm(remainder), le(rip / lam * norm(error), by=remainder_bound), le(rip / lam * uniform_error))


@lemma(
    assuming=[p >= 1, model, L > 0, lam >= L, rip <= r, r <= L / 2, distance <= d, strength <= s],
    claim=And(invertible(Sigma1[M]), norm(error) <= 2 * (d + r * s) / L, norm(remainder) <= 2 * r * (d + r * s) / L**2),
)
def half_gap_bounds(proof: Proof) -> None:
    """The bounds in terms of any estimates of Λ, RIP, 𝒟 and S₂, once RIP is at most half of Λ."""
    proof.use(both_blocks_invertible)
    proof.use(uniform_bounds)
    proof.have(rip * strength <= r * s, r * s >= 0)
    proof.have(uniform_error <= (d + r * s) / (L / 2), rip / lam <= r / L)
    proof.calc(norm(remainder), le(rip / lam * norm(error), by=remainder_bound), le(r / L * ((d + r * s) / (L / 2))))
