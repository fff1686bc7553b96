"""Remark 4.5: the algebra of `rank_one` at the population's means, and the order of the Υ."""

from derivations.library import logic, tail_bounds
from derivations.library.expectation import integrable, random
from derivations.library.random_vectors import mean_vector
from derivations.paper.proofs.examples.corners import on_tetrahedron
from derivations.paper.proofs.section_3 import perturbation
from derivations.paper.proofs.section_4 import rank_one, tail_assumptions
from derivations.paper.proofs.section_4.rank_one import Sigma_star
from derivations.paper.proofs.section_4.tail_assumptions import JOINT
from derivations.paper.statements.section_2 import covariates, in_models, moments, responses, second_moments
from derivations.paper.statements.section_4 import remarks
from derivations.paper.statements.section_4.remarks import Gamma_n_star, Sigma_n_star, mu_X, mu_Y
from derivations.paper.statements.symbols import M, P, X, Y, i, j, k, n, nu, p, w
from derivations.tactics import Proof, lemma
from derivations.terms import INT, And, Lambda, Term, Var, Vec, between, substitute

h = Var("h", INT)
mu = Var("mu", Vec(p))
means = {"x": covariates, "y": responses, "mu": mu_X(P, n, X), "nu": mu_Y(P, n, Y)}
population = {**means, "Sigma": Sigma_n_star(P, n, X), "Gamma": Gamma_n_star(P, n, X, Y)}


def at_population(term: Term) -> Term:
    """A term about a sample and any centres, at the sample of ω and the population's means and covariances."""
    return substitute(term, {v: population[v.data] for v in term.free if v.data in population})


@lemma(assuming=[n >= 1, moments], claim=And(mu_X.defined(P, n, X), mu_Y.defined(P, n, Y)), use="auto")
def means_defined(proof: Proof) -> None:
    proof.have(And(mean_vector.defined(P, X(h)), integrable(Y(h, w))), for_all=[h], assuming=[between(1, h, n)])


@lemma(assuming=[moments], claim=second_moments(P, n, Lambda([i, w], X(i, w) - mu), Lambda([i, w], Y(i, w) - nu)))
def shifted_moments(proof: Proof) -> None:
    proof.fix(h)
    coordinate = (X(h, w) - mu)[j]
    with proof.show(And(random(coordinate), integrable(coordinate**2)), for_all=[j], assuming=[between(1, j, p)]):
        proof.use(tail_bounds.shifted_square_integrable(X=X(h, w)[j], c=mu[j]))


@lemma(
    assuming=[n >= 1, moments],
    claim=And(Sigma_n_star.defined(P, n, X), Gamma_n_star.defined(P, n, X, Y)),
    use="auto",
)
def covariances_defined(proof: Proof) -> None:
    proof.use(shifted_moments(mu=means["mu"], nu=means["nu"]))


@remarks.rem_4_5_sigma.proved_by
def centred_matrix(proof: Proof) -> None:
    proof.use(rank_one.sigma_centring(x=covariates, mu=means["mu"]))


@remarks.rem_4_5_gamma.proved_by
def centred_vector(proof: Proof) -> None:
    proof.use(rank_one.gamma_centring(**means))


@remarks.rem_4_5_repaired.proved_by
def centred_representation(proof: Proof) -> None:
    proof.use(perturbation.all_blocks_invertible(Sigma1=at_population(Sigma_star), Sigma2=population["Sigma"]))
    proof.use(rank_one.centred_remainder(**population), for_all=[M], assuming=[in_models(M, k)])
    proof.conclude(by=logic.sup_le)


@remarks.rem_4_5_norms.proved_by
def centred_error_norms(proof: Proof) -> None:
    proof.use(rank_one.centred_norms(**population))


@remarks.rem_4_5_order_repaired.proved_by
def order_of_fourth_power(proof: Proof) -> None:
    proof.use(tail_assumptions.upsilons_finite[JOINT])


on_tetrahedron(order_of_fourth_power)
