"""What the designs with k = 1 share: Λₙ(1) from the second moments, and the error in the model with column j alone."""

from derivations.library import index_sets, inverses, norms, one_sparse, suprema
from derivations.library.expectation import E
from derivations.library.one_sparse import single
from derivations.paper.proofs.section_2 import population, sparse_norms
from derivations.paper.proofs.section_4 import transfer
from derivations.paper.statements import section_2
from derivations.paper.statements.indexing import each_coordinate, each_observation
from derivations.paper.statements.section_2 import beta, sample_Gamma, sample_Sigma, target, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.given_sample import uniform_error
from derivations.paper.statements.section_3.regression_map import lambda_n
from derivations.paper.statements.section_4.sub_weibull import error
from derivations.paper.statements.symbols import A, M, X, c, g, i, j, k, n, p, theta, w
from derivations.tactics import Proof, equals, le, lemma, rewriting
from derivations.terms import And, Eq, Sum, Term, between, dot, invertible, norm, norm0, selection, substitute, unit

one_covariate = [n >= 1, p >= 1, Eq(k, 1), section_2.moments]


@lemma(assuming=[*one_covariate, each_coordinate(c <= true_Sigma[j, j])], claim=c <= lambda_n)
def lambda_by_diagonal(proof: Proof) -> None:
    form = dot(theta, true_Sigma @ theta)
    with proof.show(c * norm(theta) ** 2 <= form, for_all=[theta], assuming=[norm0(theta) <= k]):
        proof.obtain(j, one_sparse.one_sparse(u=theta))
        proof.use(norms.norm_squared(theta))
        for other in (theta, true_Sigma @ theta, true_Sigma.T @ unit(p, j)):
            proof.use(one_sparse.dot_one_term(u=theta, v=other))
        proof.have(Eq(form, theta[j] ** 2 * true_Sigma[j, j]), c <= true_Sigma[j, j])
    proof.use(sparse_norms.le_lambda(A=true_Sigma))


@lemma(assuming=[*one_covariate, each_observation(each_coordinate(c <= E(X(i, w)[j] ** 2)))], claim=c <= lambda_n)
def lambda_by_columns(proof: Proof) -> None:
    with proof.show(each_coordinate(c <= true_Sigma[j, j])):
        proof.fix(j)
        proof.use(population.sigma_form(u=unit(p, j), v=unit(p, j)))
        proof.have(Sum(i, 1, n, c) <= Sum(i, 1, n, E(X(i, w)[j] ** 2)))
    proof.use(lambda_by_diagonal)


def coefficient(matrix: Term, vector: Term) -> Term:
    """The one coefficient of the model with column j alone."""
    return (selection(single) @ beta(single, matrix, vector))[j]


fitted, true = coefficient(sample_Sigma, sample_Gamma), coefficient(true_Sigma, true_Gamma)


@lemma(assuming=[between(1, j, p), invertible(A[single])], claim=Eq(A[j, j] * coefficient(A, g), g[j]))
def one_normal_equation(proof: Proof) -> None:
    solution = beta(single, A, g)
    solved = proof.have(Eq(A[single] @ solution, g[single]), by=[beta, inverses.inverse_right])
    proof.have(Eq(norm(g[single] - A[single] @ solution), 0), by=rewriting(solved))
    proof.use(one_sparse.norm_singleton(v=g - A @ selection(single) @ solution))
    proof.use(one_sparse.dot_singleton(x=solution, v=A.T @ unit(p, j)))


@lemma(
    assuming=[n >= 1, between(1, j, p), k >= 1, lambda_n > 0, section_2.estimators_exist],
    claim=And(
        Eq(sample_Sigma[j, j] * fitted, sample_Gamma[j]),
        Eq(true_Sigma[j, j] * true, true_Gamma[j]),
        abs(fitted - true) <= error,
    ),
)
def one_column_error(proof: Proof) -> None:
    difference = substitute(section_2.estimator - target, {M: single})
    proof.use(index_sets.card_singleton)
    proof.use(transfer.targets_exist)
    proof.use(one_normal_equation(A=sample_Sigma, g=sample_Gamma))
    proof.have(Eq(true_Sigma[j, j] * true, true_Gamma[j]), by=one_normal_equation)
    proof.calc(
        abs(fitted - true),
        le(norm(selection(single) @ difference), by=norms.coordinate_le_norm(v=selection(single) @ difference)),
        equals(norm(difference), by=index_sets.norm_padded),
        le(error, by=[uniform_error, suprema.le_sup]),
    )
