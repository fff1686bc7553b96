"""Least squares on a sample: the expansion (2) of the empirical risk, and its minimiser (5).

The `min` in (4) is read as arg min.
"""

from derivations.library.eigenvalues import quadratic_minimum
from derivations.paper.deterministic.definitions import Gamma_hat, Sigma_hat, beta, empirical_risk
from derivations.tactics import Proof, evident, lemma, theorem
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    Fun,
    Implies,
    Set,
    Sum,
    Var,
    Vec,
    card,
    dot,
    invertible,
    positive_semidefinite,
    variables,
)

i, n, p = variables("i n p", INT)
M = Var("M", Set(p))
X, Y = Var("X", Fun(INT, Vec(p))), Var("Y", Fun(INT, REAL))
theta = Var("theta", Vec(card(M)))
Sigma, Gamma = Sigma_hat(n, X), Gamma_hat(n, X, Y)
estimate = beta(M, Sigma, Gamma)
risk, least_risk = empirical_risk(n, X, Y, M, theta), empirical_risk(n, X, Y, M, estimate)


@theorem(
    "eq-2",
    assuming=[n >= 1, card(M) >= 1],
    claim=Eq(
        risk,
        Sum(i, 1, n, Y(i) ** 2) / n
        - 2 / n * Sum(i, 1, n, Y(i) * dot(X(i)[M], theta))
        + dot(theta, (Sum(i, 1, n, X(i)[M] @ X(i)[M].T) / n) @ theta),
    ),
    title="Equation (2): the empirical risk is a quadratic",
)
def risk_expansion(proof: Proof) -> None:
    proof.conclude(by=empirical_risk)


risk_by_moments = evident(
    "risk_by_moments",
    claim=Eq(risk, Sum(i, 1, n, Y(i) ** 2) / n + dot(theta, Sigma[M] @ theta) - 2 * dot(theta, Gamma[M])),
    by=[empirical_risk, Sigma_hat, Gamma_hat],
)


@lemma(assuming=[n >= 1], claim=positive_semidefinite(Sigma[M]))
def gram_semidefinite(proof: Proof) -> None:
    with proof.show(dot(theta, Sigma[M] @ theta) >= 0, for_all=[theta]):
        proof.have(Sum(i, 1, n, dot(X(i)[M], theta) ** 2) / n >= 0)
        proof.conclude(by=Sigma_hat)


@theorem(
    "eq-5",
    assuming=[n >= 1, card(M) >= 1, invertible(Sigma[M])],
    claim=And(least_risk <= risk, Implies(risk <= least_risk, Eq(theta, estimate))),
    title="Equation (5): the closed form minimises the empirical risk",
    reading="The min in (4) is an arg min, so the claim is that (5) is the only minimiser.",
)
def closed_form(proof: Proof) -> None:
    proof.use(gram_semidefinite)
    proof.use(risk_by_moments)
    proof.use(risk_by_moments(theta=estimate))
    proof.use(quadratic_minimum(S=Sigma[M], g=Gamma[M], u=estimate, v=theta), by=beta)
