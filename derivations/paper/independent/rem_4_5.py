"""Remark 4.5: least squares on centred data, with the linear representation that it then has.

Each statement holds at every outcome ω. The data need second moments, and need not be independent. The remark
applies Theorem 3.3, so its bound is read with RIP* < Λ*.
"""

from derivations.library.expectation import P, integrable, integrable_if_equal, integrable_if_square, random
from derivations.library.measurability import w
from derivations.library.random_vectors import mean_vector
from derivations.library.suprema import sup_le
from derivations.paper.deterministic.definitions import in_models
from derivations.paper.deterministic.uniform import estimators_exist
from derivations.paper.independent import centring
from derivations.paper.independent.centring import (
    Gamma_n_star,
    Sigma_n_star,
    centred_norms,
    centred_remainder,
    centred_X,
    centred_Y,
    gamma_centring,
    mu_X,
    mu_Y,
    sigma_centring,
)
from derivations.paper.independent.definitions import (
    M,
    X,
    Y,
    covariates,
    i,
    j,
    k,
    n,
    p,
    responses,
    second_moments,
    sizes,
)
from derivations.paper.independent.moments import h, moments, population_defined
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import And, Lambda, Sup, Term, Var, between, norm, substitute

mu, nu = centring.mu, centring.nu
means = {"x": covariates, "y": responses, "mu": mu_X(P, n, X), "nu": mu_Y(P, n, Y)}
population = {**means, "Sigma": Sigma_n_star(P, n, X), "Gamma": Gamma_n_star(P, n, X, Y)}
MOMENTS = "The data have second moments. The statement holds at every outcome."


def at_population(term: Term) -> Term:
    """A term about a sample and any centres, at the sample of ω and the population's means and covariances."""
    return substitute(term, {v: population[v.data] for v in term.free if v.data in population})


@lemma(assuming=[n >= 1, moments], claim=And(mu_X.defined(P, n, X), mu_Y.defined(P, n, Y)), use="auto")
def means_defined(proof: Proof) -> None:
    with proof.show(And(mean_vector.defined(P, X(h)), integrable(Y(h, w))), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(integrable_if_square(X=Y(h)))
        with proof.show(integrable(X(h, w)[j]), for_all=[j], assuming=[between(1, j, p)]):
            proof.use(integrable_if_square(X=Lambda(w, X(h, w)[j])))


Z, c = Var("Z", Y(h).type), Var("c")


@lemma(assuming=[random(Z(w)), integrable(Z(w) ** 2)], claim=And(random(Z(w) - c), integrable((Z(w) - c) ** 2)))
def shifted_square_integrable(proof: Proof) -> None:
    proof.use(integrable_if_square(X=Z))
    proof.use(integrable_if_equal(X=Lambda(w, (Z(w) - c) ** 2), Y=Lambda(w, Z(w) ** 2 - 2 * c * Z(w) + c**2)))


@lemma(assuming=[moments], claim=second_moments(P, n, Lambda([i, w], X(i, w) - mu), Lambda([i, w], Y(i, w) - nu)))
def shifted_moments(proof: Proof) -> None:
    proof.fix(h)
    proof.use(shifted_square_integrable(Z=Y(h), c=nu))
    coordinate = (X(h, w) - mu)[j]
    with proof.show(And(random(coordinate), integrable(coordinate**2)), for_all=[j], assuming=[between(1, j, p)]):
        proof.use(shifted_square_integrable(Z=Lambda(w, X(h, w)[j]), c=mu[j]))


@lemma(
    assuming=[n >= 1, moments],
    claim=And(Sigma_n_star.defined(P, n, X), Gamma_n_star.defined(P, n, X, Y)),
    use="auto",
)
def covariances_defined(proof: Proof) -> None:
    proof.use(shifted_moments(mu=means["mu"], nu=means["nu"]))
    proof.use(population_defined(X=centred_X, Y=centred_Y))


@theorem(
    "rem-4.5-sigma",
    assuming=[n >= 1, moments],
    claim=at_population(centring.sigma_identity),
    title="Remark 4.5: the sample covariance matrix, against the one centred at the population's mean",
    reading=MOMENTS,
)
def centred_matrix(proof: Proof) -> None:
    proof.use(sigma_centring(x=covariates, mu=means["mu"]))


@theorem(
    "rem-4.5-gamma",
    assuming=[n >= 1, moments],
    claim=at_population(centring.gamma_identity),
    title="Remark 4.5: the sample covariances with the response, against those centred at the population's means",
    reading=MOMENTS,
)
def centred_vector(proof: Proof) -> None:
    proof.use(gamma_centring(**means))


remainder, bound = at_population(centring.remainder), at_population(centring.bound)


@theorem(
    "rem-4.5",
    assuming=[*sizes, moments, at_population(centring.rip < centring.lam)],
    claim=Sup(M, in_models(M, k), norm(remainder)) <= bound,
    title="Remark 4.5: the linear representation after centring",
    reading="The data have second moments. The remark applies Theorem 3.3, so it is read at the outcomes where "
    "RIP* < Λ*, as in that theorem's repair.",
)
def centred_representation(proof: Proof) -> None:
    proof.use(estimators_exist(Sigma1=at_population(centring.Sigma_star), Sigma2=population["Sigma"]))
    with proof.show(norm(remainder) <= bound, for_all=[M], assuming=[in_models(M, k)]):
        proof.use(centred_remainder(**population))
    proof.conclude(by=sup_le)


@theorem(
    "rem-4.5-norms",
    assuming=[*sizes, moments],
    claim=at_population(centring.norm_bounds),
    title="Remark 4.5: RIP and 𝒟 after centring",
    reading=f"{MOMENTS} The last mean of the response is printed without its bar, which we supply.",
)
def centred_error_norms(proof: Proof) -> None:
    proof.use(centred_norms(**population))
