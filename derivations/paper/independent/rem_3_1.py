"""Remarks 3.1 and 3.7: the second moment of the response bounds the targets, and so S₂ and S₁.

The observations need second moments, and need not be independent.
"""

from derivations.library.eigenvalues import rayleigh_lower
from derivations.library.expectation import E
from derivations.library.inverses import inverse_right
from derivations.library.measurability import w
from derivations.library.powers import le_sqrt
from derivations.library.sparse import norm0_le_dimension
from derivations.library.suprema import sup_le
from derivations.paper.deterministic.definitions import S1, S2, beta, beta_le_s2, blocks_invertible, in_models
from derivations.paper.deterministic.eq_1 import l1_of_sparse
from derivations.paper.deterministic.sparse_norms import block_coercive, lambda_positive, le_lambda
from derivations.paper.independent.definitions import Gamma, M, Sigma, Y, i, k, lambda_n, n, sizes, strength, target
from derivations.paper.independent.eq_7 import expected_risk_expansion, population_form_nonnegative, response_size, risk
from derivations.paper.independent.moments import moments
from derivations.tactics import Proof, equals, le, lemma, theorem
from derivations.terms import And, Eq, Sum, between, card, dot, invertible, lambda_min, norm, norm1, sqrt

explained, total = dot(target, Sigma[M] @ target), Sum(i, 1, n, E(Y(i, w) ** 2))
regular = [*sizes, moments, blocks_invertible(k, Sigma)]
REGULAR = "The data have second moments, 1 ≤ k ≤ p, and the targets exist for every model of size at most k."


@theorem(
    "rem-3.1-risk",
    assuming=[n >= 1, card(M) >= 1, moments, invertible(Sigma[M])],
    claim=And(
        between(0, risk(target), response_size - explained),
        between(norm(target) ** 2 * lambda_min(Sigma[M]), explained, response_size),
    ),
    title="Remark 3.1: the risk of the target, and its size",
    reading="The data have second moments and Σₙ(M) is invertible. We supply a missing transpose.",
)
def target_size(proof: Proof) -> None:
    proof.use(expected_risk_expansion(theta=target))
    proof.have(Eq(explained, dot(target, Gamma[M])), by=[beta, inverse_right(Sigma[M])])
    proof.use(rayleigh_lower(S=Sigma[M], v=target))


@lemma(assuming=regular, claim=And(lambda_n > 0, total >= 0))
def population_lambda_positive(proof: Proof) -> None:
    proof.use(le_lambda(A=Sigma, c=0), by=population_form_nonnegative)
    proof.use(lambda_positive(A=Sigma))


@theorem(
    "rem-3.1-s2",
    assuming=regular,
    claim=strength <= sqrt(1 / (n * lambda_n) * total),
    title="Remarks 3.1 and 3.7: the bound on S₂",
    reading=REGULAR,
)
def strength_l2(proof: Proof) -> None:
    bound = 1 / (n * lambda_n) * total
    proof.use(population_lambda_positive)
    with proof.show(norm(target) <= sqrt(bound), for_all=[M], assuming=[in_models(M, k)]):
        proof.use(target_size)
        proof.use(block_coercive(A=Sigma, x=target))
        proof.have(lambda_n * norm(target) ** 2 <= response_size)
        proof.use(le_sqrt(y=norm(target), x=bound))
    proof.conclude(by=[S2, sup_le])


@theorem(
    "rem-3.1-s1",
    assuming=regular,
    claim=S1(k, Sigma, Gamma) <= sqrt(k / (n * lambda_n) * total),
    title="Remark 3.1: the bound on S₁",
    reading=REGULAR,
)
def strength_l1(proof: Proof) -> None:
    bound = sqrt(k / (n * lambda_n) * total)
    proof.use(population_lambda_positive)
    proof.use(strength_l2)
    with proof.show(norm1(target) <= bound, for_all=[M], assuming=[in_models(M, k)]):
        proof.use(norm0_le_dimension(v=target))
        proof.use(beta_le_s2(Sigma=Sigma, Gamma=Gamma))
        proof.calc(
            norm1(target),
            le(sqrt(k) * norm(target), by=l1_of_sparse(v=target, k=k)),
            le(sqrt(k) * sqrt(1 / (n * lambda_n) * total)),
            equals(bound),
        )
    proof.conclude(by=[S1, sup_le])
