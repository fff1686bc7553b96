"""Remark 3.3 and (18): when RIP ≤ Λ/2, the error and the linear term are within a factor of 2.

Both hold as printed. The lower constant 1/2 in (18) can be raised to 2/3, and then both constants are attained.
"""

from derivations.library.index_sets import selection_orthonormal
from derivations.library.inverses import inverse_left
from derivations.library.norms import norm_op_le, norm_scaled, norm_squared, reverse_triangle
from derivations.paper.deterministic.definitions import in_models
from derivations.paper.deterministic.setting import (
    INVERSES,
    M,
    Sigma1,
    Sigma2,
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
from derivations.paper.deterministic.sparse_norms import lambda_positive, le_lambda, rip_le
from derivations.paper.deterministic.thm_3_3 import linear_representation
from derivations.paper.deterministic.uniform import both_blocks_invertible, remainder_identity
from derivations.tactics import Proof, equals, le, rewriting, theorem
from derivations.terms import And, Eq, Set, Var, Vec, between, card, dot, identity, inv, norm, norm_op, variables
from derivations.trusted.terms.core import HALF

u, v = variables("u v", Vec(p))
delta = Var("delta")


@theorem(
    "rem-3.3",
    assuming=[norm(u - v) <= delta * norm(u)],
    claim=between((1 - delta) * norm(u), norm(v), (1 + delta) * norm(u)),
    title="Remark 3.3: a small relative distance gives comparable norms",
)
def comparable_norms(proof: Proof) -> None:
    proof.use(reverse_triangle(u, v))


half_gap = [*standing, *inverses, rip <= lam / 2, model]


@theorem(
    "eq-18-sharp",
    assuming=half_gap,
    claim=between(2 * norm(linear) / 3, norm(error), 2 * norm(linear)),
    title="Inequality (18), with the best constants 2/3 and 2",
    reading=INVERSES,
    note="The paper prints 1/2 for 2/3. That neither constant can be improved is eq-18-attained.",
)
def sharp_factors(proof: Proof) -> None:
    proof.use(lambda_positive(A=Sigma2))
    proof.have(rip / lam <= HALF)
    proof.calc(norm(remainder), le(rip / lam * norm(error), by=linear_representation), le(HALF * norm(error)))
    proof.use(comparable_norms(u=error, v=linear, delta=HALF))


@theorem(
    "eq-18",
    assuming=half_gap,
    claim=between(norm(linear) / 2, norm(error), 2 * norm(linear)),
    title="Inequality (18): the error is the linear term, up to a factor of 2",
    reading=INVERSES,
    note="The constant 1/2 can be raised to 2/3: see eq-18-sharp.",
)
def factor_of_two(proof: Proof) -> None:
    proof.use(sharp_factors)


c = Var("c")
N = Var("N", Set(p))


@theorem(
    "eq-18-attained",
    assuming=[
        between(1, k, p),
        model,
        Eq(Sigma2, identity(p)),
        Eq(Sigma1, c * identity(p)),
        Eq(2 * c, 1) | Eq(2 * c, 3),
    ],
    claim=And(rip <= lam / 2, Eq(norm(error), norm(linear) / c)),
    title="The constants 2/3 and 2 in (18) are attained, by Σ₁ = (3/2) I and Σ₁ = (1/2) I",
)
def factors_attained(proof: Proof) -> None:
    x, theta = Var("x", Vec(card(N))), Var("theta", Vec(p))
    matrices = rewriting(proof.have(Eq(Sigma1, c * identity(p)), Eq(Sigma2, identity(p))))
    with proof.show(norm_op((Sigma1 - Sigma2)[N]) <= HALF, for_all=[N], assuming=[in_models(N, k)]):
        with proof.show(norm((Sigma1 - Sigma2)[N] @ x) <= HALF * norm(x), for_all=[x]):
            multiple = proof.have(Eq((Sigma1 - Sigma2)[N] @ x, (c - 1) * x), by=selection_orthonormal(N))
            proof.calc(
                norm((Sigma1 - Sigma2)[N] @ x),
                equals(norm((c - 1) * x), by=rewriting(multiple)),
                le(HALF * norm(x), by=norm_scaled(c=c - 1, v=x)),
            )
        proof.conclude(by=norm_op_le)
    proof.use(rip_le(A=Sigma1 - Sigma2, c=HALF))
    with proof.show(1 * norm(theta) ** 2 <= dot(theta, Sigma2 @ theta), for_all=[theta]):
        proof.conclude(by=[matrices, norm_squared(theta)])
    proof.use(le_lambda(A=Sigma2, c=1))
    proof.use(both_blocks_invertible)
    proof.have(Eq(Sigma1[M], c * Sigma2[M]), by=matrices)
    proof.calc(
        error - linear,
        equals(-(inv(Sigma2[M]) @ (Sigma1 - Sigma2)[M] @ error), by=remainder_identity),
        equals((1 - c) * (inv(Sigma2[M]) @ Sigma2[M] @ error)),
        equals((1 - c) * error, by=inverse_left(Sigma2[M])),
    )
    proof.have(Eq(norm(linear), c * norm(error)), by=rewriting(proof.have(Eq(linear, c * error))))
