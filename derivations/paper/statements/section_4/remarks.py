"""Remark 4.3, on covariates that are not random, and Remark 4.5, on centred data.

Remark 4.3 holds as printed. Remark 4.5 takes over the boundary RIP = Λ from Theorem 3.3. Its Υ are of the order of K⁴
and not K, which is no matter while K is bounded.
"""

from derivations.library.expectation import E
from derivations.library.orlicz import second_moment_factor
from derivations.library.random_vectors import mean_vector
from derivations.paper.statements.indexing import average, each_observation
from derivations.paper.statements.section_2 import (
    RIP,
    D,
    Gamma_hat,
    Gamma_n,
    Lam,
    Sigma_hat,
    Sigma_n,
    beta,
    blocks_invertible,
    covariates,
    moments,
    responses,
    sample_Sigma,
    true_Sigma,
)
from derivations.paper.statements.section_3.given_sample import average_influence
from derivations.paper.statements.section_3.regression_map import BOUNDARY, S2, lambda_n, sizes, worst
from derivations.paper.statements.section_4.sub_weibull import d_n, error, independent, joint, remainder, rip_n
from derivations.paper.statements.section_4.theorem_4_1 import upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import C, K, M, P, X, Y, alpha, i, j, k, n, p, w
from derivations.tactics import statement
from derivations.terms import INT, REAL, And, Eq, ForAll, Fun, Implies, Lambda, Var, Vec, define, norm, substitute

x, y = Var("x", Fun(INT, Vec(p))), Var("y", Fun(INT, REAL))  # a given sample

# Remark 4.3

fixed_covariates = each_observation(ForAll(w, Eq(X(i, w), x(i))))
rem_4_3_zero = statement(
    "rem-4.3-zero",
    title="Remark 4.3: fixed covariates leave no remainder",
    assuming=[*sizes, fixed_covariates, moments],
    claim=And(Eq(sample_Sigma, true_Sigma), Eq(rip_n, 0), Implies(blocks_invertible(k, true_Sigma), Eq(remainder, 0))),
    reading=r"The response has second moments and $1 \le k \le p$. The statement holds at every outcome. The "
    "remainder is taken where the targets exist for every model of size at most k.",
)
rem_4_3_bound = statement(
    "rem-4.3-bound",
    title="Remark 4.3: the error for fixed covariates",
    assuming=[*sizes, fixed_covariates, moments, blocks_invertible(k, true_Sigma)],
    claim=error <= d_n / lambda_n,
    reading=r"The response has second moments, $1 \le k \le p$, and the targets exist for every model of size at most "
    "k. The bound holds at every outcome.",
)

# Remark 4.5: the order of the Υ

variance_factor = 2 * substitute(second_moment_factor, {alpha: alpha / 2})  # it depends only on α

rem_4_5_order = statement(
    "rem-4.5-order",
    title="Remark 4.5: the Υ are of the order of K",
    assuming=[*sizes, independent, joint],
    claim=And(upsilon_gamma <= C * K, upsilon_sigma <= C * K),
    constants={C: [alpha]},
    reading="Each Υ is at most K times a constant that depends only on α.",
    expect="refuted",
    erratum="The Υ scale as the fourth power of the data, and K as the first. The remark is right for bounded K.",
    repair="rem-4.5-order-repaired",
)
rem_4_5_order_repaired = statement(
    "rem-4.5-order-repaired",
    title="Under (JExp) the Υ are at most a constant times $K^4$",
    assuming=[*sizes, joint],
    claim=And(upsilon_gamma <= variance_factor * K**4, upsilon_sigma <= variance_factor * K**4),
)

# Remark 4.5: centring. The observations need not be independent.

mu_X = define(
    "mu_X",
    [P, n, X],
    average(mean_vector(P, Lambda(w, X(i, w)))),
    text="μ̄_{X,#2}«(#3@i; #1)»",
    doc="The average expectation of the covariates, in Remark 4.5.",
)
mu_Y = define(
    "mu_Y",
    [P, n, Y],
    average(E(Y(i, w))),
    text="μ̄_{Y,#2}«(#3@i; #1)»",
    doc="The average expectation of the response, in Remark 4.5.",
)
centred_X, centred_Y = Lambda([i, w], X(i, w) - mu_X(P, n, X)), Lambda([i, w], Y(i, w) - mu_Y(P, n, Y))
Sigma_n_star = define(
    "Sigma_n_star",
    [P, n, X],
    Sigma_n(P, n, centred_X),
    text="Σ⋆_#2«(#3@i; #1)»",
    doc="The expected Gram matrix of the covariates less their average expectation, in Remark 4.5.",
)
Gamma_n_star = define(
    "Gamma_n_star",
    [P, n, X, Y],
    Gamma_n(P, n, centred_X, centred_Y),
    text="Γ⋆_#2«(#3@i, #4@i; #1)»",
    doc="The expected average product of the covariates and the response, each less its average expectation.",
)
x_bar, y_bar = average(x(i)), average(y(i))
Sigma_hat_star = define(
    "Sigma_hat_star",
    [n, x],
    Sigma_hat(n, Lambda(j, x(j) - x_bar)),
    text="Σ̂⋆_#1(#2@i)",
    doc="The covariance matrix of a sample, with divisor n, in Remark 4.5.",
)
Gamma_hat_star = define(
    "Gamma_hat_star",
    [n, x, y],
    Gamma_hat(n, Lambda(j, x(j) - x_bar), Lambda(j, y(j) - y_bar)),
    text="Γ̂⋆_#1(#2@i, #3@i)",
    doc="The covariances of the covariates with the response in a sample, with divisor n, in Remark 4.5.",
)

# The population's covariances; the sample's at the outcome ω; and the sample's moments about the population's means
Sigma_star, Gamma_star = Sigma_n_star(P, n, X), Gamma_n_star(P, n, X, Y)
sample_Sigma_star, sample_Gamma_star = Sigma_hat_star(n, covariates), Gamma_hat_star(n, covariates, responses)
X_centred, Y_centred = Lambda(i, centred_X(i, w)), Lambda(i, centred_Y(i, w))
Sigma_tilde, Gamma_tilde = Sigma_hat(n, X_centred), Gamma_hat(n, X_centred, Y_centred)
X_drift, Y_drift = average(X(i, w)) - mu_X(P, n, X), average(Y(i, w)) - mu_Y(P, n, Y)

MOMENTS = "The data have second moments. The statement holds at every outcome."
rem_4_5_sigma = statement(
    "rem-4.5-sigma",
    title="Remark 4.5: the sample covariance matrix, against the one centred at the population's mean",
    assuming=[n >= 1, moments],
    claim=Eq(sample_Sigma_star, Sigma_tilde - X_drift @ X_drift.T),
    reading=MOMENTS,
)
rem_4_5_gamma = statement(
    "rem-4.5-gamma",
    title="Remark 4.5: the sample covariances with the response, against those centred at the population's means",
    assuming=[n >= 1, moments],
    claim=Eq(sample_Gamma_star, Gamma_tilde - Y_drift * X_drift),
    reading=MOMENTS,
)

rip_star, d_star = RIP(k, sample_Sigma_star - Sigma_star), D(k, sample_Gamma_star - Gamma_star)
lam_star, strength_star = Lam(k, Sigma_star), S2(k, Sigma_star, Gamma_star)
error_star = beta(M, sample_Sigma_star, sample_Gamma_star) - beta(M, Sigma_star, Gamma_star)
remainder_star = error_star - average_influence(n, X_centred, Y_centred, M, Sigma_star, Gamma_star)
from_drift = D(k, X_drift) * (abs(Y_drift) + D(k, X_drift) * strength_star) / lam_star
bound_star = from_drift + rip_star / lam_star * ((d_star + rip_star * strength_star) / (lam_star - rip_star))

rem_4_5 = statement(
    "rem-4.5",
    title="Remark 4.5: the linear representation after centring",
    assuming=[
        *sizes,
        moments,
        blocks_invertible(k, sample_Sigma_star),
        blocks_invertible(k, Sigma_star),
        rip_star <= lam_star,
    ],
    claim=worst(norm(remainder_star)) <= bound_star,
    reading="The data have second moments. The remark applies Theorem 3.3, so it is read at the outcomes that meet "
    "the hypothesis of that theorem, and at which the inverses in (8) exist.",
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="rem-4.5-repaired",
)
rem_4_5_repaired = statement(
    "rem-4.5-repaired",
    title=r"Remark 4.5: the linear representation after centring, with $\mathrm{RIP} < \Lambda$",
    assuming=[*sizes, moments, rip_star < lam_star],
    claim=worst(norm(remainder_star)) <= bound_star,
    reading=MOMENTS,
)
rem_4_5_norms = statement(
    "rem-4.5-norms",
    title="Remark 4.5: RIP and 𝒟 after centring",
    assuming=[*sizes, moments],
    claim=And(
        rip_star <= RIP(k, Sigma_tilde - Sigma_star) + D(k, X_drift) ** 2,
        d_star <= D(k, Gamma_tilde - Gamma_star) + D(k, X_drift) * abs(Y_drift),
    ),
    reading=f"{MOMENTS} The last mean of the response is printed without its bar, which we supply.",
)
