"""Remarks 3.1 and 3.7: the second moment of the response bounds the targets, and so S₂ and S₁."""

from derivations.library import eigenvalues, inverses, powers, sparse, suprema
from derivations.paper.proofs.section_2 import eq_1, expected_risk, sparse_norms
from derivations.paper.statements.section_2 import beta, in_models, target, true_Gamma, true_Sigma
from derivations.paper.statements.section_3 import regression_map
from derivations.paper.statements.section_3.regression_map import S1, S2, explained, lambda_n, regular, total_response
from derivations.paper.statements.symbols import M, k, n
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import And, Eq, dot, norm, norm1, sqrt


@regression_map.rem_3_1_risk.proved_by
def target_size(proof: Proof) -> None:
    proof.use(expected_risk.expected_risk_expansion(theta=target))
    proof.have(Eq(explained, dot(target, true_Gamma[M])), by=[beta, inverses.inverse_right])
    proof.use(eigenvalues.rayleigh_lower(S=true_Sigma[M], v=target))


@lemma(assuming=regular, claim=And(lambda_n > 0, total_response >= 0))
def population_lambda_positive(proof: Proof) -> None:
    proof.use(sparse_norms.le_lambda(A=true_Sigma, c=0), by=expected_risk.population_form_nonnegative)
    proof.use(sparse_norms.lambda_positive(A=true_Sigma))


@regression_map.rem_3_1_s2.proved_by
def strength_l2(proof: Proof) -> None:
    bound = 1 / (n * lambda_n) * total_response
    proof.use(population_lambda_positive)
    with proof.show(norm(target) <= sqrt(bound), for_all=[M], assuming=[in_models(M, k)]):
        proof.use(target_size)
        proof.use(sparse_norms.block_coercive(A=true_Sigma, x=target))
        proof.have(lambda_n * norm(target) ** 2 <= regression_map.response_size)
        proof.have(norm(target) <= sqrt(bound), by=powers.le_sqrt)
    proof.conclude(by=[S2, suprema.sup_le])


@regression_map.rem_3_1_s1.proved_by
def strength_l1(proof: Proof) -> None:
    bound = sqrt(k / (n * lambda_n) * total_response)
    proof.use(population_lambda_positive)
    proof.use(strength_l2)
    with proof.show(norm1(target) <= bound, for_all=[M], assuming=[in_models(M, k)]):
        proof.use(sparse.norm0_le_dimension(v=target))
        proof.have(norm(target) <= regression_map.strength_n, by=sparse_norms.beta_le_s2)
        proof.calc(
            norm1(target),
            le(sqrt(k) * norm(target), by=eq_1.l1_of_sparse),
            le(sqrt(k) * sqrt(1 / (n * lambda_n) * total_response)),
            equals(bound),
        )
    proof.conclude(by=[S1, suprema.sup_le])
