"""Equation (7): the target β_M(Σₙ, Γₙ) minimises the expected risk.

The observations need second moments, and need not be independent.
"""

from derivations.library.eigenvalues import quadratic_minimum
from derivations.library.expectation import LINEARITY, E, integrable, integrable_if_equal, mean_nonnegative
from derivations.library.measurability import w
from derivations.library.sums import sum_congruence, sum_nonnegative
from derivations.paper.deterministic.definitions import beta
from derivations.paper.independent.definitions import Gamma, M, Sigma, X, Y, average, each_observation, i, n, p, target
from derivations.paper.independent.moments import gamma_form, h, moments, sigma_form
from derivations.tactics import Proof, equals, lemma, theorem
from derivations.terms import (
    And,
    Eq,
    Implies,
    Lambda,
    Term,
    Var,
    Vec,
    between,
    card,
    dot,
    invertible,
    positive_semidefinite,
    selection,
)

theta, u = Var("theta", Vec(card(M))), Var("u", Vec(p))
response_size = average(E(Y(i, w) ** 2))


def squared_residual(index: Term, coefficients: Term) -> Term:
    return (Y(index, w) - dot(X(index, w)[M], coefficients)) ** 2


def risk(coefficients: Term) -> Term:
    """The expected risk in the model M."""
    return average(E(squared_residual(i, coefficients)))


def objective(coefficients: Term) -> Term:
    """The part of the risk that depends on the coefficients."""
    return dot(coefficients, Sigma[M] @ coefficients) - 2 * dot(coefficients, Gamma[M])


@lemma(
    assuming=[n >= 1, moments],
    claim=And(
        each_observation(integrable(squared_residual(i, theta))),
        Eq(risk(theta), response_size + objective(theta)),
        risk(theta) >= 0,
    ),
)
def expected_risk_expansion(proof: Proof) -> None:
    padded = selection(M) @ theta
    fitted, residual = dot(padded, X(h, w)), squared_residual(h, theta)
    proof.use(sigma_form(u=padded, v=padded))
    proof.use(gamma_form(u=padded))
    parts = [Y(h, w) ** 2, fitted * fitted, fitted * Y(h, w)]
    expanded, means = parts[0] + parts[1] - 2 * parts[2], E(parts[0]) + E(parts[1]) - 2 * E(parts[2])
    each = And(integrable(residual), Eq(E(residual), means), E(residual) >= 0)
    with proof.show(each, for_all=[h], assuming=[between(1, h, n)]):
        proof.have(*map(integrable, parts), integrable(expanded))
        proof.use(integrable_if_equal(X=Lambda(w, residual), Y=Lambda(w, expanded)))
        proof.calc(E(residual), equals(E(expanded)), equals(means, by=LINEARITY))
        proof.use(mean_nonnegative(X=Lambda(w, residual)))
    proof.use(sum_congruence(m=1, n=n, f=Lambda(h, E(residual)), g=Lambda(h, means)))
    proof.use(sum_nonnegative(m=1, n=n, f=Lambda(h, E(residual))))


@lemma(assuming=[n >= 1, moments], claim=dot(u, Sigma @ u) >= 0)
def population_form_nonnegative(proof: Proof) -> None:
    square = dot(u, X(h, w)) * dot(u, X(h, w))
    proof.use(sigma_form(u=u, v=u))
    with proof.show(E(square) >= 0, for_all=[h], assuming=[between(1, h, n)]):
        proof.use(mean_nonnegative(X=Lambda(w, square)))
    proof.use(sum_nonnegative(m=1, n=n, f=Lambda(h, E(square))))


@lemma(assuming=[n >= 1, moments], claim=positive_semidefinite(Sigma[M]))
def population_semidefinite(proof: Proof) -> None:
    with proof.show(dot(theta, Sigma[M] @ theta) >= 0, for_all=[theta]):
        proof.use(population_form_nonnegative(u=selection(M) @ theta))


def only_minimiser(at_target: Term, elsewhere: Term) -> Term:
    return And(at_target <= elsewhere, Implies(elsewhere <= at_target, Eq(theta, target)))


@theorem(
    "eq-7",
    assuming=[n >= 1, card(M) >= 1, moments, invertible(Sigma[M])],
    claim=And(only_minimiser(risk(target), risk(theta)), only_minimiser(objective(target), objective(theta))),
    title="Equation (7): the target minimises the expected risk",
    reading="The data have second moments and Σₙ(M) is invertible. Each arg min has the closed form as its only point.",
)
def target_minimises(proof: Proof) -> None:
    proof.use(population_semidefinite)
    proof.use(expected_risk_expansion)
    proof.use(expected_risk_expansion(theta=target))
    proof.use(quadratic_minimum(S=Sigma[M], g=Gamma[M], u=target, v=theta), by=beta)
