"""Random data and what Sections 2 to 4 make of it: (3), (6), (19), (MExp), (JExp) and the Υ of Theorem 4.1.

Observation i is X(i, ω) and Y(i, ω), at the outcome ω of any probability space. Only the definitions that say so
assume independence, and Section 5 uses the others too.
"""

from derivations.library.expectation import P, integrable, random
from derivations.library.measurability import Measurable, Omega, w
from derivations.library.orlicz import psi_at_most
from derivations.library.random_vectors import mean_matrix, mean_vector
from derivations.library.variance import variance
from derivations.paper.deterministic.definitions import (
    RIP,
    S2,
    D,
    Gamma_hat,
    Lam,
    Sigma_hat,
    average_influence,
    beta,
    blocks_invertible,
    in_models,
    in_sparse_ball,
)
from derivations.terms import (
    INT,
    REAL,
    And,
    Events,
    ForAll,
    Fun,
    Function,
    Lambda,
    Set,
    Sum,
    Sup,
    Term,
    Var,
    Vec,
    between,
    define,
    dot,
    norm,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT

i, j, k, n, p = variables("i j k n p", INT)
alpha, K, t = variables("alpha K t")
X, Y = Var("X", Function(INT, Omega, Vec(p))), Var("Y", Function(INT, Omega, REAL))
F = Var("F", Fun(INT, Events(Omega)))
M, theta = Var("M", Set(p)), Var("theta", Vec(p))
sizes = [n >= 1, k >= 1, k <= p]


def each_observation(*parts: Term) -> Term:
    return ForAll(i, between(1, i, n), And(*parts))


def each_coordinate(*parts: Term) -> Term:
    return ForAll(j, between(1, j, p), And(*parts))


def average(value: Term) -> Term:
    """The mean over the observations i = 1, ..., n."""
    return Sum(i, 1, n, value) / n


# Assumptions

independent_data = define(
    "independent_data",
    [P, F, n, X, Y],
    And(
        INDEPENDENT(P, Lambda(i, between(1, i, n)), F),
        each_observation(each_coordinate(Measurable(w, F(i), X(i, w)[j])), Measurable(w, F(i), Y(i, w))),
    ),
    text="the first #3 of (#4, #5) are #1-independent through #2",
    latex=r"(#4, #5)_{1..#3}\text{ are }#1\text{-independent through }#2",
    doc="Observation i is measurable for F(i), and these σ-algebras are independent. They may be the generated ones.",
)
second_moments = define(
    "second_moments",
    [P, n, X, Y],
    each_observation(
        each_coordinate(random(X(i, w)[j]), integrable(X(i, w)[j] ** 2)), random(Y(i, w)), integrable(Y(i, w) ** 2)
    ),
    text="the first #2 of (#3, #4) are in L²(#1)",
    latex=r"(#3, #4)_{1..#2}\in L^2(#1)",
    doc="Each covariate and response is a random variable with a finite second moment, as (6) needs.",
)
MExp = define(
    "MExp",
    [P, n, X, Y, alpha, K],
    And(alpha > 0, K > 0, each_observation(each_coordinate(psi_at_most(X(i, w)[j], K)), psi_at_most(Y(i, w), K))),
    text="MExp(#5, #6; #1, #2, #3, #4)",
    latex=r"\mathrm{MExp}_{#5,#6}(#1, #2, #3, #4)",
    doc="Assumption (MExp): each covariate and the response have ψ_α norm at most K.",
)
JExp = define(
    "JExp",
    [P, n, X, Y, alpha, K],
    And(
        alpha > 0,
        K > 0,
        each_observation(ForAll(theta, norm(theta) <= 1, psi_at_most(dot(theta, X(i, w)), K)), psi_at_most(Y(i, w), K)),
    ),
    text="JExp(#5, #6; #1, #2, #3, #4)",
    latex=r"\mathrm{JExp}_{#5,#6}(#1, #2, #3, #4)",
    doc="Assumption (JExp): θ'X, for each θ in the unit ball, and the response have ψ_α norm at most K.",
)

# The population

Sigma_n = define(
    "Sigma_n",
    [P, n, X],
    average(mean_matrix(P, Lambda(w, X(i, w) @ X(i, w).T))),
    text="Σ(#2; #1, #3)",
    latex=r"\Sigma_{#2}(#1, #3)",
    doc="The expected Gram matrix, in (6).",
)
Gamma_n = define(
    "Gamma_n",
    [P, n, X, Y],
    average(mean_vector(P, Lambda(w, Y(i, w) * X(i, w)))),
    text="Γ(#2; #1, #3, #4)",
    latex=r"\Gamma_{#2}(#1, #3, #4)",
    doc="The expected average product of the covariates and the response, in (6).",
)
Upsilon_Gamma = define(
    "Upsilon_Gamma",
    [P, n, k, X, Y],
    Sup(theta, in_sparse_ball(theta, k), average(variance(dot(theta, X(i, w)) * Y(i, w)))),
    text="Υ^Γ(#2, #3; #1, #4, #5)",
    latex=r"\Upsilon^\Gamma_{#2,#3}(#1, #4, #5)",
    doc="The largest average variance of θ'X Y over Θ_k, in Theorem 4.1.",
)
Upsilon_Sigma = define(
    "Upsilon_Sigma",
    [P, n, k, X],
    Sup(theta, in_sparse_ball(theta, k), average(variance(dot(theta, X(i, w)) ** 2))),
    text="Υ^Σ(#2, #3; #1, #4)",
    latex=r"\Upsilon^\Sigma_{#2,#3}(#1, #4)",
    doc="The largest average variance of (θ'X)² over Θ_k, in Theorem 4.1.",
)
Sigma, Gamma = Sigma_n(P, n, X), Gamma_n(P, n, X, Y)
upsilon_gamma, upsilon_sigma = Upsilon_Gamma(P, n, k, X, Y), Upsilon_Sigma(P, n, k, X)
lambda_n, strength, target = Lam(k, Sigma), S2(k, Sigma, Gamma), beta(M, Sigma, Gamma)

# The sample at the outcome ω

covariates, responses = Lambda(i, X(i, w)), Lambda(i, Y(i, w))
sample_Sigma, sample_Gamma = Sigma_hat(n, covariates), Gamma_hat(n, covariates, responses)
estimator, estimators_exist = beta(M, sample_Sigma, sample_Gamma), blocks_invertible(k, sample_Sigma)
influence = average_influence(n, covariates, responses, M, Sigma, Gamma)

D_n = define(
    "D_n",
    [P, n, k, X, Y, w],
    D(k, sample_Gamma - Gamma),
    text="𝒟(#2, #3; #1, #4, #5; #6)",
    latex=r"\mathcal{D}_{#2}(#3; #1, #4, #5; #6)",
    doc="The error of the sample's Γ over models of size at most k, in (19).",
)
RIP_n = define(
    "RIP_n",
    [P, n, k, X, w],
    RIP(k, sample_Sigma - Sigma),
    text="RIP(#2, #3; #1, #4; #5)",
    latex=r"\mathrm{RIP}_{#2}(#3; #1, #4; #5)",
    doc="The error of the Gram matrix over models of size at most k, in (19).",
)
uniform_error = define(
    "uniform_error",
    [P, n, k, X, Y, w],
    Sup(M, in_models(M, k), norm(estimator - target)),
    text="error(#2, #3; #1, #4, #5; #6)",
    latex=r"\mathrm{error}_{#2}(#3; #1, #4, #5; #6)",
    doc="The largest distance of an estimator (5) from its target (7), over models of size at most k.",
)
uniform_remainder = define(
    "uniform_remainder",
    [P, n, k, X, Y, w],
    Sup(M, in_models(M, k), norm(estimator - target - influence)),
    text="remainder(#2, #3; #1, #4, #5; #6)",
    latex=r"\mathrm{remainder}_{#2}(#3; #1, #4, #5; #6)",
    doc="The largest error of the linear representation in Theorem 3.4, over models of size at most k.",
)
d_n, rip_n = D_n(P, n, k, X, Y, w), RIP_n(P, n, k, X, w)
error, remainder = uniform_error(P, n, k, X, Y, w), uniform_remainder(P, n, k, X, Y, w)
