"""Remark 3.2: a lower bound on the remainder, which matches (14) when the sparse eigenvalues are comparable."""

from derivations.library.eigenvalues import coercive_definite, lambda_min_of_inverse
from derivations.library.index_sets import best_subset
from derivations.library.inverses import coercive_expands, inverse_right
from derivations.library.suprema import inf_le, le_inf
from derivations.paper.deterministic.definitions import RIP, Lam, block_le_rip, in_models
from derivations.paper.deterministic.setting import (
    INVERSES,
    M,
    Sigma1,
    Sigma2,
    error,
    inverses,
    k,
    lam,
    model,
    p,
    remainder,
    rip,
    standing,
)
from derivations.paper.deterministic.sparse_norms import block_coercive, lambda_positive, rip_le
from derivations.paper.deterministic.uniform import block_bound, remainder_identity
from derivations.tactics import Proof, equals, le, lemma, rewriting, theorem
from derivations.terms import And, Eq, Inf, Lambda, Set, inv, lambda_min, norm, norm_op, symmetric, variables

N, largest = variables("N largest", Set(p))
C_star = Inf(N, in_models(N, k), lambda_min(inv(Sigma2[N])))
top, gap = RIP(k, Sigma2), Sigma1[M] - Sigma2[M]
exact = inv(Sigma2[M]) @ gap @ error


@lemma(assuming=[k >= 1, p >= 1, symmetric(Sigma2), lam > 0], claim=And(top > 0, Eq(C_star, 1 / top)))
def least_inverse_eigenvalue(proof: Proof) -> None:
    reciprocal = And(norm_op(Sigma2[M]) > 0, Eq(lambda_min(inv(Sigma2[M])), 1 / norm_op(Sigma2[M])))
    with proof.show(reciprocal, for_all=[M], assuming=[model]) as of_block:
        proof.use(coercive_definite(S=Sigma2[M], c=lam), by=block_coercive)
        proof.use(lambda_min_of_inverse(S=Sigma2[M]))
    proof.obtain(largest, best_subset(where=Lambda(N, in_models(N, k)), f=Lambda(N, norm_op(Sigma2[N]))))
    proof.use(of_block(largest))
    proof.use(rip_le(A=Sigma2, c=norm_op(Sigma2[largest])))
    proof.have(Eq(top, norm_op(Sigma2[largest])), by=block_le_rip(A=Sigma2, M=largest))
    proof.have(C_star <= lambda_min(inv(Sigma2[largest])), by=inf_le(t=largest))
    with proof.show(1 / top <= lambda_min(inv(Sigma2[M])), for_all=[M], assuming=[model]):
        proof.use(of_block(M))
        proof.use(block_le_rip(A=Sigma2))
        proof.have(1 / top <= 1 / norm_op(Sigma2[M]))
    proof.have(1 / top <= C_star, by=le_inf)


@theorem(
    "rem-3.2",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=And(
        Eq(norm(remainder), norm(exact)),
        norm(exact) >= C_star * Lam(k, Sigma1 - Sigma2) * norm(error),
        Eq(C_star, 1 / top),
    ),
    title="Remark 3.2 (matching lower bounds)",
    reading=f"{INVERSES} The remark is read under the hypothesis of Theorem 3.3.",
    nontrivial=[Lam(k, Sigma1 - Sigma2) > 0],
)
def matching_lower_bound(proof: Proof) -> None:
    least = Lam(k, Sigma1 - Sigma2)
    proof.use(lambda_positive(A=Sigma2))
    proof.use(least_inverse_eigenvalue)
    proof.have(Eq(norm(remainder), norm(exact)), by=rewriting(proof.use(remainder_identity)))
    proof.use(block_coercive(A=Sigma1 - Sigma2, x=error))
    proof.calc(
        least * norm(error),
        le(norm(gap @ error), by=coercive_expands(c=least, u=error, S=gap)),
        equals(norm(Sigma2[M] @ exact), by=inverse_right(Sigma2[M])),
        le(top * norm(exact), by=block_bound(A=Sigma2, x=exact)),
    )
    proof.calc(C_star * least * norm(error), equals(1 / top * least * norm(error)), le(norm(exact)))
