"""Section 2: norms, least squares on a sample, its target, and the quantities RIP, 𝒟 and Λ; equations (1) to (10).

Everything here holds as printed. The `min` in (4) is read as arg min, and the infimum in Λ leaves out θ = 0.
"""

from collections.abc import Callable

from derivations.library.expectation import E, integrable, random
from derivations.library.random_vectors import mean_matrix, mean_vector
from derivations.paper.statements.indexing import average, each_coordinate, each_observation
from derivations.paper.statements.symbols import A, Gamma, M, P, Sigma, X, Y, c, g, i, j, k, n, p, theta, w
from derivations.tactics import statement
from derivations.terms import Inf, Sum, Sup, between, define, norm_op, sqrt, symmetric, unit
from derivations.trusted.terms.core import INT, REAL, Fun, Lambda, Mat, Term, Var, Vec, variables
from derivations.trusted.terms.logic import And, Eq, ForAll, Implies, Ne
from derivations.trusted.terms.matrices import card, dot, inv, invertible, norm, norm0, norm1, norm_inf, norm_max, zeros

# Inequalities (1)

q = Var("q", INT)
v, Q = Var("v", Vec(q)), Var("A", Mat(q, q))

eq_1a = statement(
    "eq-1a",
    title="Inequality (1), first part",
    assuming=[q >= 1],
    claim=norm1(v) <= sqrt(norm0(v)) * norm(v),
)
eq_1b = statement(
    "eq-1b",
    title="Inequality (1), second part",
    assuming=[q >= 1],
    claim=norm_inf(Q @ v) <= norm_max(Q) * norm1(v),
)
eq_1c = statement(
    "eq-1c",
    title="Inequality (1), third part",
    assuming=[q >= 1],
    claim=abs(dot(v, Q @ v)) <= norm_max(Q) * norm1(v) ** 2,
)

# Models, and the regression map (8)

in_models = define(
    "in_models",
    [M, k],
    between(1, card(M), k),
    text="#1 ∈ 𝓜(#2)",
    doc="A model is a set of at least 1 and at most k of the p covariates.",
)
beta = define(
    "beta",
    [M, Sigma, Gamma],
    inv(Sigma[M]) @ Gamma[M],
    text="β_#1(#2, #3)",
    doc="The linear regression map (8).",
)
blocks_invertible = define(
    "blocks_invertible",
    [k, Sigma],
    ForAll(M, in_models(M, k), invertible(Sigma[M])),
    text="#2 is invertible on 𝓜(#1)",
    doc="The regression map (8) exists for every model of size at most k.",
)

model = in_models(M, k)

# Least squares on a given sample, (2) to (5)

x, y = Var("X", Fun(INT, Vec(p))), Var("Y", Fun(INT, REAL))  # the observed values of X and Y
b, theta_M = variables("b theta", Vec(card(M)))

empirical_risk = define(
    "empirical_risk",
    [n, x, y, M, b],
    Sum(i, 1, n, (y(i) - dot(x(i)[M], b)) ** 2) / n,
    text="R̂_#1(#5; #4«; #2, #3»)",
    doc="The mean squared residual of the coefficients b in the model M.",
)
Sigma_hat = define(
    "Sigma_hat",
    [n, x],
    Sum(i, 1, n, x(i) @ x(i).T) / n,
    text="Σ̂_#1«(#2@i)»",
    doc="The Gram matrix of a sample, in (3).",
)
Gamma_hat = define(
    "Gamma_hat",
    [n, x, y],
    Sum(i, 1, n, y(i) * x(i)) / n,
    text="Γ̂_#1«(#2@i, #3@i)»",
    doc="The average product of the covariates and the response, in (3).",
)

observed_Sigma, observed_Gamma = Sigma_hat(n, x), Gamma_hat(n, x, y)
observed_estimate = beta(M, observed_Sigma, observed_Gamma)


def observed_risk(coefficients: Term) -> Term:
    return empirical_risk(n, x, y, M, coefficients)


def only_minimiser(function: Callable[[Term], Term], point: Term) -> Term:
    """The function is least at this point, and nowhere else."""
    return And(function(point) <= function(theta_M), Implies(function(theta_M) <= function(point), Eq(theta_M, point)))


eq_2 = statement(
    "eq-2",
    title="Equation (2): the empirical risk is a quadratic",
    assuming=[n >= 1, card(M) >= 1],
    claim=Eq(
        observed_risk(theta_M),
        Sum(i, 1, n, y(i) ** 2) / n
        - 2 / n * Sum(i, 1, n, y(i) * dot(x(i)[M], theta_M))
        + dot(theta_M, (Sum(i, 1, n, x(i)[M] @ x(i)[M].T) / n) @ theta_M),
    ),
)
eq_5 = statement(
    "eq-5",
    title="Equation (5): the closed form minimises the empirical risk",
    assuming=[n >= 1, card(M) >= 1, invertible(observed_Sigma[M])],
    claim=only_minimiser(observed_risk, observed_estimate),
    reading="The min in (4) is an arg min, so the claim is that (5) is the only minimiser.",
)

# Random data and the target, (6) and (7). The observations need not be independent.

second_moments = define(
    "second_moments",
    [P, n, X, Y],
    each_observation(
        each_coordinate(random(X(i, w)[j]), integrable(X(i, w)[j] ** 2)), random(Y(i, w)), integrable(Y(i, w) ** 2)
    ),
    text="the data« (#3, #4) up to #2 under #1» have second moments",
    doc="Each covariate and response is a random variable with a finite second moment, as (6) needs.",
)
Sigma_n = define(
    "Sigma_n",
    [P, n, X],
    average(mean_matrix(P, Lambda(w, X(i, w) @ X(i, w).T))),
    text="Σ_#2«(#3@i; #1)»",
    doc="The expected Gram matrix, in (6).",
)
Gamma_n = define(
    "Gamma_n",
    [P, n, X, Y],
    average(mean_vector(P, Lambda(w, Y(i, w) * X(i, w)))),
    text="Γ_#2«(#3@i, #4@i; #1)»",
    doc="The expected average product of the covariates and the response, in (6).",
)

moments = second_moments(P, n, X, Y)
true_Sigma, true_Gamma = Sigma_n(P, n, X), Gamma_n(P, n, X, Y)
target = beta(M, true_Sigma, true_Gamma)

covariates, responses = Lambda(i, X(i, w)), Lambda(i, Y(i, w))  # the sample at the outcome ω
sample_Sigma, sample_Gamma = Sigma_hat(n, covariates), Gamma_hat(n, covariates, responses)
estimator, estimators_exist = beta(M, sample_Sigma, sample_Gamma), blocks_invertible(k, sample_Sigma)


def risk(coefficients: Term) -> Term:
    """The expected risk in the model M."""
    return average(E((Y(i, w) - dot(X(i, w)[M], coefficients)) ** 2))


def objective(coefficients: Term) -> Term:
    """The part of the risk that depends on the coefficients."""
    return dot(coefficients, true_Sigma[M] @ coefficients) - 2 * dot(coefficients, true_Gamma[M])


eq_7 = statement(
    "eq-7",
    title="Equation (7): the target minimises the expected risk",
    assuming=[n >= 1, card(M) >= 1, moments, invertible(true_Sigma[M])],
    claim=And(only_minimiser(risk, target), only_minimiser(objective, target)),
    reading=r"The data have second moments and $\Sigma_n(M)$ is invertible. Each arg min has the closed form as its "
    "only point.",
)

# RIP, 𝒟 and Λ, (9) and (10). `Lam` is the paper's Λ.

RIP = define(
    "RIP",
    [k, A],
    Sup(M, in_models(M, k), norm_op(A[M])),
    text="RIP(#1, #2)",
    doc="The largest operator norm of a block of size at most k, in (9).",
)
D = define(
    "D",
    [k, g],
    Sup(M, in_models(M, k), norm(g[M])),
    text="𝒟(#1, #2)",
    doc="The largest Euclidean norm of at most k coordinates, in (9).",
)

sparse_nonzero = And(Ne(theta, zeros(p, 1)), norm0(theta) <= k)
rayleigh_quotient = dot(theta, A @ theta) / norm(theta) ** 2
Lam = define(
    "Lambda",
    [k, A],
    Inf(theta, sparse_nonzero, rayleigh_quotient),
    text="Λ(#1; #2)",
    doc="The k-sparse minimum eigenvalue (10).",
)

A2 = Var("B", Mat(p, p))
rip_norm = statement(
    "rip-norm",
    title=r"RIP is a norm for $k \ge 2$",
    assuming=[between(2, k, p), symmetric(A), symmetric(A2)],
    claim=And(
        RIP(k, A + A2) <= RIP(k, A) + RIP(k, A2),
        Eq(RIP(k, c * A), abs(c) * RIP(k, A)),
        Implies(Eq(RIP(k, A), 0), Eq(A, zeros(p, p))),
    ),
    reading="It is a norm on the symmetric matrices: subadditive, homogeneous, and zero only at 0.",
)

off_diagonal = unit(p, 1) @ unit(p, 2).T + unit(p, 2) @ unit(p, 1).T
rip_norm_k1 = statement(
    "rip-norm-k1",
    title="RIP is not a norm for $k = 1$: it is zero at a matrix that is not",
    assuming=[p >= 2],
    claim=And(symmetric(off_diagonal), Eq(off_diagonal[1, 2], 1), Eq(RIP(1, off_diagonal), 0)),
    reading=r"$p \ge 2$, since for one covariate RIP is the absolute value.",
)

# The set Θ_k of (20), which Section 3 uses too

in_sparse_ball = define(
    "in_sparse_ball",
    [theta, k],
    And(norm0(theta) <= k, norm(theta) <= 1),
    text="#1 ∈ Θ_#2",
    doc="The vectors of the unit ball with at most k coordinates that are not zero.",
)
