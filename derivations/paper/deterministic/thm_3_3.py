"""Theorem 3.3: the error of the regression map is linear, up to a remainder of smaller order.

Inequality (14) holds as printed. Inequality (15) divides by zero when RIP = Λ, which the hypothesis allows; the
repair asks for RIP < Λ.
"""

from derivations.library.inverses import inverse_right
from derivations.library.suprema import sup_le
from derivations.paper.deterministic.definitions import beta
from derivations.paper.deterministic.setting import (
    BOUNDARY,
    INVERSES,
    STANDING,
    Gamma1,
    M,
    Sigma1,
    Sigma2,
    beta2,
    error,
    inverses,
    lam,
    model,
    remainder,
    rip,
    standing,
    worst,
)
from derivations.paper.deterministic.sparse_norms import lambda_positive
from derivations.paper.deterministic.uniform import estimators_exist, remainder_bound, uniform_bounds, uniform_error
from derivations.tactics import Proof, statement, theorem
from derivations.terms import Eq, norm

as_printed = [*standing, *inverses, rip <= lam]


@theorem(
    "thm-3.3a",
    assuming=[*as_printed, model],
    claim=norm(remainder) <= rip / lam * norm(error),
    title="Theorem 3.3 (uniform linear representation), inequality (14)",
    reading=INVERSES,
    note="Λ is not zero, even when RIP = Λ, because it is an eigenvalue of an invertible block.",
)
def linear_representation(proof: Proof) -> None:
    proof.use(lambda_positive(A=Sigma2))
    proof.use(remainder_bound)


statement(
    "thm-3.3b",
    assuming=as_printed,
    claim=worst(norm(remainder)) <= rip / lam * uniform_error,
    title="Theorem 3.3 (uniform linear representation), inequality (15)",
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    weight="edge",
    repair="thm-3.3b-repaired",
)


@theorem(
    "thm-3.3b-repaired",
    assuming=[*standing, rip < lam],
    claim=worst(norm(remainder)) <= rip / lam * uniform_error,
    title="Inequality (15), with RIP < Λ",
    reading=STANDING,
)
def uniform_representation(proof: Proof) -> None:
    proof.use(estimators_exist)
    with proof.show(norm(remainder) <= rip / lam * uniform_error, for_all=[M], assuming=[model]):
        proof.use(uniform_bounds)
    proof.conclude(by=sup_le)


@theorem(
    "eq-17",
    assuming=[*as_printed, model],
    claim=Eq((Sigma2[M] - Sigma1[M]) @ error, Sigma2[M] @ error - (Gamma1[M] - Sigma1[M] @ beta2)),
    title="Proof of Theorem 3.3: identity (17)",
    reading=INVERSES,
)
def normal_equations(proof: Proof) -> None:
    proof.conclude(by=[beta, inverse_right(Sigma1[M])])
