"""The notation of Remark 4.5, and its algebra for a given sample and any centres μ and ν.

Centring at the sample means differs from centring at (μ, ν) by a term of rank one, in X̄ - μ and Ȳ - ν.
"""

from derivations.library.expectation import E, P
from derivations.library.measurability import w
from derivations.library.norms import cauchy_schwarz, norm_op_outer, norm_scaled, triangle
from derivations.library.random_vectors import mean_vector
from derivations.paper.deterministic.definitions import (
    RIP,
    S2,
    D,
    Gamma_hat,
    Lam,
    Sigma_hat,
    average_influence,
    beta,
    beta_le_s2,
    in_models,
    linear_term,
    part_le_d,
    sizes,
)
from derivations.paper.deterministic.eq_13 import influence_is_linear_term
from derivations.paper.deterministic.sparse_norms import d_le, d_triangle, rip_le, rip_triangle
from derivations.paper.deterministic.uniform import block_inverse_bound, uniform_bounds
from derivations.paper.independent.definitions import Gamma_n, M, Sigma_n, X, Y, average, i, j, k, n, p
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    Fun,
    Lambda,
    Mat,
    Var,
    Vec,
    define,
    dot,
    inv,
    norm,
    norm_op,
    symmetric,
    variables,
)

x, y = Var("x", Fun(INT, Vec(p))), Var("y", Fun(INT, REAL))
mu, Gamma = variables("mu Gamma", Vec(p))
Sigma, nu = Var("Sigma", Mat(p, p)), Var("nu")
x_bar, y_bar = average(x(i)), average(y(i))

mu_X = define(
    "mu_X",
    [P, n, X],
    average(mean_vector(P, Lambda(w, X(i, w)))),
    text="μ̄(#2; #1, #3)",
    latex=r"\bar\mu_{#2}(#1, #3)",
    doc="The average expectation of the covariates, in Remark 4.5.",
)
mu_Y = define(
    "mu_Y",
    [P, n, Y],
    average(E(Y(i, w))),
    text="μ̄(#2; #1, #3)",
    latex=r"\bar\mu_{#2}(#1, #3)",
    doc="The average expectation of the response, in Remark 4.5.",
)
centred_X, centred_Y = Lambda([i, w], X(i, w) - mu_X(P, n, X)), Lambda([i, w], Y(i, w) - mu_Y(P, n, Y))
Sigma_n_star = define(
    "Sigma_n_star",
    [P, n, X],
    Sigma_n(P, n, centred_X),
    text="Σ*(#2; #1, #3)",
    latex=r"\Sigma^*_{#2}(#1, #3)",
    doc="The expected Gram matrix of the covariates less their average expectation, in Remark 4.5.",
)
Gamma_n_star = define(
    "Gamma_n_star",
    [P, n, X, Y],
    Gamma_n(P, n, centred_X, centred_Y),
    text="Γ*(#2; #1, #3, #4)",
    latex=r"\Gamma^*_{#2}(#1, #3, #4)",
    doc="The expected average product of the covariates and the response, each less its average expectation.",
)
Sigma_hat_star = define(
    "Sigma_hat_star",
    [n, x],
    Sigma_hat(n, Lambda(j, x(j) - x_bar)),
    text="Σ̂*(#1; #2)",
    latex=r"\hat\Sigma^*_{#1}(#2)",
    doc="The covariance matrix of a sample, with divisor n, in Remark 4.5.",
)
Gamma_hat_star = define(
    "Gamma_hat_star",
    [n, x, y],
    Gamma_hat(n, Lambda(j, x(j) - x_bar), Lambda(j, y(j) - y_bar)),
    text="Γ̂*(#1; #2, #3)",
    latex=r"\hat\Gamma^*_{#1}(#2, #3)",
    doc="The covariances of the covariates with the response in a sample, with divisor n, in Remark 4.5.",
)

shifted_x, shifted_y = Lambda(j, x(j) - mu), Lambda(j, y(j) - nu)
Sigma_star, Gamma_star = Sigma_hat_star(n, x), Gamma_hat_star(n, x, y)
Sigma_tilde, Gamma_tilde = Sigma_hat(n, shifted_x), Gamma_hat(n, shifted_x, shifted_y)
x_drift, y_drift = x_bar - mu, y_bar - nu
sigma_identity = Eq(Sigma_star, Sigma_tilde - x_drift @ x_drift.T)
gamma_identity = Eq(Gamma_star, Gamma_tilde - y_drift * x_drift)

sigma_centring = evident("sigma_centring", assuming=[n >= 1], claim=sigma_identity, by=[Sigma_hat_star, Sigma_hat])
gamma_centring = evident("gamma_centring", assuming=[n >= 1], claim=gamma_identity, by=[Gamma_hat_star, Gamma_hat])
covariance_symmetric = evident("covariance_symmetric", claim=symmetric(Sigma_star), by=Sigma_hat_star, use="auto")

A, (a, g), c = Var("A", Mat(p, p)), variables("a g", Vec(p)), Var("c")


@lemma(assuming=sizes, claim=RIP(k, A - a @ a.T) <= RIP(k, A) + D(k, a) ** 2)
def rip_less_rank_one(proof: Proof) -> None:
    with proof.show(norm_op((-(a @ a.T))[M]) <= D(k, a) ** 2, for_all=[M], assuming=[in_models(M, k)]):
        proof.use(part_le_d(g=a))
        proof.calc(norm_op((-(a @ a.T))[M]), le(norm(a[M]) ** 2, by=norm_op_outer(a[M], a[M])), le(D(k, a) ** 2))
    proof.use(rip_le(A=-(a @ a.T), c=D(k, a) ** 2))
    proof.use(rip_triangle(A=A, B=-(a @ a.T)))


@lemma(assuming=sizes, claim=D(k, g - c * a) <= D(k, g) + D(k, a) * abs(c))
def d_less_multiple(proof: Proof) -> None:
    with proof.show(norm((-c * a)[M]) <= D(k, a) * abs(c), for_all=[M], assuming=[in_models(M, k)]):
        proof.use(part_le_d(g=a))
    proof.use(d_le(g=-c * a, c=D(k, a) * abs(c)))
    proof.use(d_triangle(g=g, h=-c * a))


rip, d, lam, strength = RIP(k, Sigma_star - Sigma), D(k, Gamma_star - Gamma), Lam(k, Sigma), S2(k, Sigma, Gamma)
norm_bounds = And(
    rip <= RIP(k, Sigma_tilde - Sigma) + D(k, x_drift) ** 2,
    d <= D(k, Gamma_tilde - Gamma) + D(k, x_drift) * abs(y_drift),
)


@lemma(assuming=[n >= 1, *sizes], claim=norm_bounds)
def centred_norms(proof: Proof) -> None:
    identities = rewriting(proof.use(sigma_centring), proof.use(gamma_centring))
    proof.use(rip_less_rank_one(A=Sigma_tilde - Sigma, a=x_drift))
    proof.use(d_less_multiple(g=Gamma_tilde - Gamma, c=y_drift, a=x_drift))
    proof.conclude(by=identities)


target = beta(M, Sigma, Gamma)
moved = linear_term(M, A - a @ a.T, g - c * a, Sigma, Gamma) - linear_term(M, A, g, Sigma, Gamma)


@lemma(assuming=[p >= 1, in_models(M, k), lam > 0], claim=norm(moved) <= D(k, a) * (abs(c) + D(k, a) * strength) / lam)
def linear_term_moves(proof: Proof) -> None:
    size = dot(a[M], target) - c
    proof.use(part_le_d(g=a))
    proof.use(beta_le_s2)
    proof.calc(
        abs(dot(a[M], target)), le(norm(a[M]) * norm(target), by=cauchy_schwarz(a[M], target)), le(D(k, a) * strength)
    )
    proof.have(abs(size) <= abs(c) + D(k, a) * strength)
    proof.use(block_inverse_bound(A=Sigma, x=a[M]))
    proof.have(norm(inv(Sigma[M]) @ a[M]) <= D(k, a) / lam)
    proof.calc(
        norm(moved),
        equals(norm(size * (inv(Sigma[M]) @ a[M])), by=linear_term),
        equals(abs(size) * norm(inv(Sigma[M]) @ a[M]), by=norm_scaled(c=size, v=inv(Sigma[M]) @ a[M])),
        le((abs(c) + D(k, a) * strength) * (D(k, a) / lam)),
    )


influence = average_influence(n, shifted_x, shifted_y, M, Sigma, Gamma)
remainder = beta(M, Sigma_star, Gamma_star) - target - influence
from_means = D(k, x_drift) * (abs(y_drift) + D(k, x_drift) * strength) / lam
bound = from_means + rip / lam * ((d + rip * strength) / (lam - rip))


@lemma(assuming=[n >= 1, p >= 1, in_models(M, k), rip < lam], claim=norm(remainder) <= bound)
def centred_remainder(proof: Proof) -> None:
    linear = linear_term(M, Sigma_star, Gamma_star, Sigma, Gamma)
    identities = rewriting(proof.use(sigma_centring), proof.use(gamma_centring))
    averaged = proof.use(influence_is_linear_term(X=shifted_x, Y=shifted_y))
    proof.use(linear_term_moves(A=Sigma_tilde, g=Gamma_tilde, a=x_drift, c=y_drift))
    proof.have(norm(linear - averaged.formula.args[0]) <= from_means, by=identities)
    proof.have(norm(linear - influence) <= from_means)
    proof.use(uniform_bounds(Sigma1=Sigma_star, Gamma1=Gamma_star, Sigma2=Sigma, Gamma2=Gamma))
    proof.use(triangle(beta(M, Sigma_star, Gamma_star) - target - linear, linear - influence))
