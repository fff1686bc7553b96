"""The population moments (6), as bilinear and linear forms. Nothing here needs independence."""

from derivations.library.coordinates import matrix_entry, matrix_extensionality, matrix_sum_congruence
from derivations.library.expectation import E, P, integrable, integrable_product
from derivations.library.measurability import w
from derivations.library.random_vectors import mean_bilinear_form, mean_linear_form, mean_matrix, mean_vector
from derivations.library.sums import sum_congruence
from derivations.paper.deterministic.definitions import Gamma_hat, Sigma_hat
from derivations.paper.independent.definitions import (
    D_n,
    Gamma,
    Gamma_n,
    RIP_n,
    Sigma,
    Sigma_n,
    X,
    Y,
    average,
    each_observation,
    i,
    j,
    k,
    n,
    p,
    sample_Gamma,
    sample_Sigma,
    second_moments,
    theta,
)
from derivations.tactics import Proof, evident, lemma
from derivations.terms import INT, Eq, ForAll, Lambda, Sum, Term, Vec, between, dot, symmetric, variables

h, r, s = variables("h r s", INT)
u, v = variables("u v", Vec(p))
moments = second_moments(P, n, X, Y)
outer, cross = Lambda([i, w], X(i, w) @ X(i, w).T), Lambda([i, w], Y(i, w) * X(i, w))
entries_integrable = ForAll([r, s], between(1, r, p), between(1, s, p), integrable(outer(h, w)[r, s]))
coordinates_integrable = ForAll(r, between(1, r, p), integrable(cross(h, w)[r]))


def centred_sum(value: Term) -> Term:
    """The sum over the observations of a term in i and ω, less its expectation."""
    return Sum(i, 1, n, value - E(value))


@lemma(assuming=[moments, between(1, h, n)], claim=entries_integrable & coordinates_integrable)
def products_integrable(proof: Proof) -> None:
    with proof.show(entries_integrable):
        proof.fix(r, s)
        proof.use(integrable_product(X=Lambda(w, X(h, w)[r]), Y=Lambda(w, X(h, w)[s])))
    with proof.show(coordinates_integrable):
        proof.fix(r)
        proof.use(integrable_product(X=Lambda(w, X(h, w)[r]), Y=Y(h)))


@lemma(assuming=[moments, n >= 1], claim=Sigma_n.defined(P, n, X) & Gamma_n.defined(P, n, X, Y), use="auto")
def population_defined(proof: Proof) -> None:
    both = mean_matrix.defined(P, outer(h)) & mean_vector.defined(P, cross(h))
    with proof.show(both, for_all=[h], assuming=[between(1, h, n)]):
        proof.use(products_integrable)


deviations_defined = evident(
    "deviations_defined",
    assuming=[moments, n >= 1, k >= 1, p >= 1],
    claim=D_n.defined(P, n, k, X, Y, w) & RIP_n.defined(P, n, k, X, w),
    use="auto",
)


@lemma(claim=symmetric(Sigma), use="auto")
def population_symmetric(proof: Proof) -> None:
    mean = mean_matrix(P, outer(h))
    with proof.show(Eq(mean.T, mean), for_all=[h]):
        with proof.show(Eq(mean.T[r, s], mean[r, s]), for_all=[r, s], assuming=[between(1, r, p), between(1, s, p)]):
            entries = Lambda([i, j], E(outer(h, w)[i, j]))
            proof.conclude(
                by=[mean_matrix, *(matrix_entry(r=a, s=b, p=p, q=p, h=entries) for a, b in ((r, s), (s, r)))]
            )
        proof.conclude(by=matrix_extensionality)
    proof.use(matrix_sum_congruence(m=1, n=n, F=Lambda(h, mean.T), G=Lambda(h, mean)))
    proof.conclude(by=Sigma_n)


@lemma(
    assuming=[moments],
    claim=each_observation(integrable(dot(u, X(i, w)) * dot(v, X(i, w))))
    & Eq(dot(u, Sigma @ v), average(E(dot(u, X(i, w)) * dot(v, X(i, w))))),
)
def sigma_form(proof: Proof) -> None:
    product, form = dot(u, X(h, w)) * dot(v, X(h, w)), dot(u, mean_matrix(P, outer(h)) @ v)
    with proof.show(integrable(product) & Eq(form, E(product)), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(products_integrable)
        proof.use(mean_bilinear_form(A=outer(h), u=u, v=v))
    proof.use(sum_congruence(m=1, n=n, f=Lambda(h, form), g=Lambda(h, E(product))))
    proof.conclude(by=Sigma_n)


@lemma(
    assuming=[moments],
    claim=each_observation(integrable(dot(u, X(i, w)) * Y(i, w)))
    & Eq(dot(u, Gamma), average(E(dot(u, X(i, w)) * Y(i, w)))),
)
def gamma_form(proof: Proof) -> None:
    product, form = dot(u, X(h, w)) * Y(h, w), dot(u, mean_vector(P, cross(h)))
    with proof.show(integrable(product) & Eq(form, E(product)), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(products_integrable)
        proof.use(mean_linear_form(V=cross(h), u=u))
    proof.use(sum_congruence(m=1, n=n, f=Lambda(h, form), g=Lambda(h, E(product))))
    proof.conclude(by=Gamma_n)


linear, quadratic = dot(theta, X(i, w)) * Y(i, w), dot(theta, X(i, w)) ** 2


@lemma(assuming=[moments], claim=Eq(dot(theta, sample_Gamma - Gamma), centred_sum(linear) / n))
def gamma_deviation(proof: Proof) -> None:
    proof.use(gamma_form(u=theta))
    proof.conclude(by=Gamma_hat)


@lemma(assuming=[moments], claim=Eq(dot(theta, (sample_Sigma - Sigma) @ theta), centred_sum(quadratic) / n))
def sigma_deviation(proof: Proof) -> None:
    proof.use(sigma_form(u=theta, v=theta))
    proof.conclude(by=Sigma_hat)
