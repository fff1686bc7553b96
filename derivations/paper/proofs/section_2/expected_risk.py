"""Equation (7): the target β_M(Σₙ, Γₙ) minimises the expected risk."""

from derivations.library import eigenvalues
from derivations.library.expectation import LINEARITY, E, integrable
from derivations.paper.proofs.section_2 import population
from derivations.paper.statements import section_2
from derivations.paper.statements.indexing import each_observation
from derivations.paper.statements.section_2 import beta, moments, objective, risk, target, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.regression_map import response_size
from derivations.paper.statements.symbols import M, X, Y, i, n, p, w
from derivations.tactics import Proof, equals, lemma
from derivations.terms import INT, And, Eq, Sum, Term, Var, Vec, between, card, dot, positive_semidefinite, selection

h = Var("h", INT)
u = Var("u", Vec(p))
theta = Var("theta", Vec(card(M)))


def squared_residual(index: Term, coefficients: Term) -> Term:
    return (Y(index, w) - dot(X(index, w)[M], coefficients)) ** 2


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
    proof.use(population.sigma_form(u=padded, v=padded))
    proof.use(population.gamma_form(u=padded))
    parts = [Y(h, w) ** 2, fitted * fitted, fitted * Y(h, w)]
    expanded, means = parts[0] + parts[1] - 2 * parts[2], E(parts[0]) + E(parts[1]) - 2 * E(parts[2])
    each = And(integrable(residual), Eq(E(residual), means), E(residual) >= 0)
    with proof.show(each, for_all=[h], assuming=[between(1, h, n)]):
        proof.have(*map(integrable, parts))
        proof.calc(E(residual), equals(E(expanded)), equals(means, by=LINEARITY))
    proof.have(Eq(Sum(h, 1, n, E(residual)), Sum(h, 1, n, means)))


@lemma(assuming=[n >= 1, moments], claim=dot(u, true_Sigma @ u) >= 0)
def population_form_nonnegative(proof: Proof) -> None:
    proof.use(population.sigma_form(v=u))


@lemma(assuming=[n >= 1, moments], claim=positive_semidefinite(true_Sigma[M]))
def population_semidefinite(proof: Proof) -> None:
    proof.use(population_form_nonnegative(u=selection(M) @ theta), for_all=[theta])


@section_2.eq_7.proved_by
def target_minimises(proof: Proof) -> None:
    proof.have(positive_semidefinite(true_Sigma[M]), by=population_semidefinite)
    proof.use(expected_risk_expansion)
    proof.use(expected_risk_expansion(theta=target))
    proof.use(eigenvalues.quadratic_minimum(S=true_Sigma[M], g=true_Gamma[M], u=target, v=theta), by=beta)
