"""Remark 3.4: the whitened error of Σ₁ in place of RIP.

The paper prints no formula. Putting the whitened error for RIP/Λ in (14) fails in the Euclidean norm. It holds in
the norm ‖Σ₂(M)^(1/2) ·‖₂, and so does the counterpart of Theorem 3.1. In the Euclidean norm it holds with one more
factor, the root of the sparse condition number of Σ₂.
"""

from derivations.library.eigenvalues import coercive_definite, definite_semidefinite
from derivations.library.inverses import inverse_right
from derivations.library.norms import operator_bound, quadratic_bound, triangle, triangle_difference
from derivations.library.order import le_of_square_le
from derivations.library.square_roots import norm_of_root, root_invertible, root_of_inverse, whitening
from derivations.library.suprema import le_sup
from derivations.paper.deterministic.definitions import (
    RIP,
    beta,
    block_le_rip,
    blocks_invertible,
    linear_term,
    whitened_error,
)
from derivations.paper.deterministic.setting import (
    INVERSES,
    STANDING,
    Gamma1,
    Gamma2,
    M,
    Sigma1,
    Sigma2,
    beta2,
    error,
    inverses,
    k,
    lam,
    linear,
    model,
    p,
    remainder,
    rip,
    standing,
)
from derivations.paper.deterministic.sparse_norms import block_coercive
from derivations.paper.deterministic.uniform import block_invertible, remainder_identity
from derivations.tactics import Proof, equals, le, lemma, rewriting, statement, theorem
from derivations.terms import (
    And,
    Eq,
    ForAll,
    Set,
    Var,
    Vec,
    card,
    dot,
    identity,
    inv,
    invertible,
    matrix_sqrt,
    norm,
    norm_op,
    positive_semidefinite,
    sqrt,
    symmetric,
)

rho, root, gap = whitened_error(k, Sigma1, Sigma2), matrix_sqrt(Sigma2[M]), (Sigma1 - Sigma2)[M]
N, x = Var("N", Set(p)), Var("x", Vec(card(M)))
definite = [p >= 1, symmetric(Sigma2), lam > 0]
whitenable = [*standing, blocks_invertible(k, Sigma1), lam > 0]
WHITENABLE = f"{STANDING} The inverses in (8) exist for Σ₁. Λ > 0 gives those of Σ₂, and the roots of its blocks."

statement(
    "rem-3.4",
    assuming=[*standing, *inverses, rip < lam, model],
    claim=norm(remainder) <= rho * norm(error),
    title="Remark 3.4 (an alternative to RIP), read in the Euclidean norm",
    reading=f"{INVERSES} The remark gives no formula. We read it as (14), with the whitened error in place of RIP/Λ "
    "and with RIP < Λ.",
    expect="refuted",
    erratum="The whitened error can replace RIP/Λ once lengths are whitened too, by Σ₂(M)^(1/2), and in that sense "
    "the remark is right. Euclidean lengths cost the root of a condition number (rem-3.4-euclidean).",
    weight="reading",
    repair="rem-3.4-repaired",
)


@lemma(
    assuming=[*definite, model], claim=And(positive_semidefinite(Sigma2[M]), invertible(Sigma2[M]), invertible(root))
)
def block_has_root(proof: Proof) -> None:
    proof.use(coercive_definite(S=Sigma2[M], c=lam), by=block_coercive)
    proof.use(definite_semidefinite(S=Sigma2[M]))
    proof.use(block_invertible(A=Sigma2))
    proof.use(root_invertible(S=Sigma2[M]))


@lemma(assuming=[k >= 1, *definite], claim=whitened_error.defined(k, Sigma1, Sigma2), use="auto")
def whitened_error_defined(proof: Proof) -> None:
    proof.have(ForAll(M, model, And(positive_semidefinite(Sigma2[M]), invertible(root))), by=block_has_root)


@lemma(assuming=[*definite, model], claim=norm(root @ inv(Sigma2[M]) @ gap @ x) <= rho * norm(root @ x))
def whitened_bound(proof: Proof) -> None:
    whitened = inv(root) @ Sigma1[M] @ inv(root) - identity(card(M))
    proof.use(block_has_root)
    proof.have(norm_op(whitened) <= rho, by=[whitened_error, le_sup(t=M)])
    proof.use(whitening(A=Sigma1[M], S=Sigma2[M]))
    proof.calc(
        norm(root @ inv(Sigma2[M]) @ gap @ x),
        equals(norm(whitened @ root @ x)),
        le(norm_op(whitened) * norm(root @ x), by=operator_bound(whitened, root @ x)),
        le(rho * norm(root @ x)),
    )


@theorem(
    "rem-3.4-repaired",
    assuming=[*whitenable, model],
    claim=norm(root @ remainder) <= rho * norm(root @ error),
    title="Remark 3.4: inequality (14) in the whitened norm",
    reading=WHITENABLE,
    note="Only Λ > 0 is needed, not RIP < Λ.",
)
def whitened_representation(proof: Proof) -> None:
    proof.use(block_has_root)
    proof.conclude(by=[rewriting(proof.use(remainder_identity)), whitened_bound(x=error)])


top = RIP(k, Sigma2)


@lemma(
    assuming=[*definite, model], claim=And(sqrt(lam) * norm(x) <= norm(root @ x), norm(root @ x) <= sqrt(top) * norm(x))
)
def whitened_length(proof: Proof) -> None:
    proof.use(block_has_root)
    proof.use(norm_of_root(S=Sigma2[M], v=x))
    proof.use(block_coercive(A=Sigma2))
    proof.use(block_le_rip(A=Sigma2))
    proof.calc(
        dot(x, Sigma2[M] @ x),
        le(norm_op(Sigma2[M]) * norm(x) ** 2, by=quadratic_bound(v=x, S=Sigma2[M])),
        le(top * norm(x) ** 2),
    )
    proof.use(le_of_square_le(a=sqrt(lam) * norm(x), b=norm(root @ x)))
    proof.use(le_of_square_le(a=norm(root @ x), b=sqrt(top) * norm(x)))


@theorem(
    "rem-3.4-euclidean",
    assuming=[*whitenable, model],
    claim=norm(remainder) <= sqrt(top / lam) * rho * norm(error),
    title="Remark 3.4: inequality (14) in the Euclidean norm, with the root of a condition number",
    reading=WHITENABLE,
)
def euclidean_representation(proof: Proof) -> None:
    proof.use(block_has_root)
    proof.have(rho >= 0, by=[whitened_error, le_sup(t=M)])
    proof.calc(
        sqrt(lam) * norm(remainder),
        le(norm(root @ remainder), by=whitened_length(x=remainder)),
        le(rho * norm(root @ error), by=whitened_representation),
        le(rho * (sqrt(top) * norm(error)), by=whitened_length(x=error)),
    )


score = root @ inv(Sigma2[M]) @ (Gamma1 - Gamma2)[M]


@theorem(
    "rem-3.4-error",
    assuming=[*whitenable, rho < 1, model],
    claim=norm(root @ error) <= (norm(inv(root) @ (Gamma1 - Gamma2)[M]) + rho * norm(root @ beta2)) / (1 - rho),
    title="Remark 3.4: Theorem 3.1 in the whitened norm",
    reading=f"{WHITENABLE} The condition ρ < 1 takes the place of RIP < Λ.",
)
def whitened_l2(proof: Proof) -> None:
    drift = root @ inv(Sigma2[M]) @ gap @ beta2
    proof.use(block_has_root)
    proof.use(whitened_representation)
    proof.use(whitened_bound(x=beta2))
    proof.have(Eq(norm(score), norm(inv(root) @ (Gamma1 - Gamma2)[M])), by=root_of_inverse(Sigma2[M]))
    proof.have(Eq(root @ linear, score - drift), by=[linear_term, beta, inverse_right(Sigma2[M])])
    proof.have(norm(root @ linear) <= norm(score) + norm(drift), by=triangle_difference(score, drift))
    proof.use(triangle(root @ remainder, root @ linear))
    proof.have((1 - rho) * norm(root @ error) <= norm(inv(root) @ (Gamma1 - Gamma2)[M]) + rho * norm(root @ beta2))
