"""The notation of Sections 2 and 3: equations (3), (8), (9), (10) and (11), and the set Θ_k.

`Lam` is the paper's Λ, whose infimum leaves out θ = 0. A sample is a pair of functions of the index i.
"""

from derivations.library.index_sets import card_singleton
from derivations.library.norms import nonzero_of_norm, norm_positive, norm_unit, quadratic_bound
from derivations.library.sparse import norm0_unit
from derivations.library.suprema import bounded_by, le_sup
from derivations.tactics import Proof, evident, lemma
from derivations.terms import (
    INT,
    REAL,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Fun,
    IndexSet,
    Inf,
    Mat,
    Ne,
    Set,
    Sum,
    Sup,
    Var,
    Vec,
    between,
    card,
    define,
    dot,
    identity,
    inv,
    invertible,
    matrix_sqrt,
    norm,
    norm0,
    norm1,
    norm_op,
    symmetric,
    unit,
    variables,
    zeros,
)

i, j, k, n, p = variables("i j k n p", INT)
M, N = variables("M N", Set(p))
A, Sigma = variables("A Sigma", Mat(p, p))
g, Gamma, theta = variables("g Gamma theta", Vec(p))
X, Y, b = Var("X", Fun(INT, Vec(p))), Var("Y", Fun(INT, REAL)), Var("b", Vec(card(M)))

in_models = define(
    "in_models",
    [M, k],
    between(1, card(M), k),
    text="#1 ∈ 𝓜(#2)",
    latex=r"#1\in\mathcal{M}(#2)",
    doc="A model is a set of at least 1 and at most k of the p covariates.",
)
in_sparse_ball = define(
    "in_sparse_ball",
    [theta, k],
    And(norm0(theta) <= k, norm(theta) <= 1),
    text="#1 ∈ Θ(#2)",
    latex=r"#1\in\Theta_{#2}",
    doc="The vectors of the unit ball with at most k coordinates that are not zero.",
)
Sigma_hat = define(
    "Sigma_hat",
    [n, X],
    Sum(i, 1, n, X(i) @ X(i).T) / n,
    text="Σ̂(#1; #2)",
    latex=r"\hat\Sigma_{#1}(#2)",
    doc="The Gram matrix of a sample, in (3).",
)
Gamma_hat = define(
    "Gamma_hat",
    [n, X, Y],
    Sum(i, 1, n, Y(i) * X(i)) / n,
    text="Γ̂(#1; #2, #3)",
    latex=r"\hat\Gamma_{#1}(#2, #3)",
    doc="The average product of the covariates and the response, in (3).",
)
empirical_risk = define(
    "empirical_risk",
    [n, X, Y, M, b],
    Sum(i, 1, n, (Y(i) - dot(X(i)[M], b)) ** 2) / n,
    text="R̂(#1; #2, #3; #5; #4)",
    latex=r"\hat R_{#1}(#2, #3; #5; #4)",
    doc="The mean squared residual of the coefficients b in the model M.",
)
beta = define(
    "beta",
    [M, Sigma, Gamma],
    inv(Sigma[M]) @ Gamma[M],
    text="β(#1; #2, #3)",
    latex=r"\beta_{#1}(#2, #3)",
    doc="The linear regression map (8).",
)
blocks_invertible = define(
    "blocks_invertible",
    [k, Sigma],
    ForAll(M, in_models(M, k), invertible(Sigma[M])),
    text="#2 is invertible on 𝓜(#1)",
    latex=r"#2\text{ is invertible on }\mathcal{M}(#1)",
    doc="The regression map (8) exists for every model of size at most k.",
)
RIP = define(
    "RIP",
    [k, A],
    Sup(M, in_models(M, k), norm_op(A[M])),
    text="RIP(#1, #2)",
    latex=r"\mathrm{RIP}(#1, #2)",
    doc="The largest operator norm of a block of size at most k, in (9).",
)
D = define(
    "D",
    [k, g],
    Sup(M, in_models(M, k), norm(g[M])),
    text="𝒟(#1, #2)",
    latex=r"\mathcal{D}(#1, #2)",
    doc="The largest Euclidean norm of at most k coordinates, in (9).",
)
sparse = And(Ne(theta, zeros(p, 1)), norm0(theta) <= k)
rayleigh_quotient = dot(theta, A @ theta) / norm(theta) ** 2
Lam = define(
    "Lambda",
    [k, A],
    Inf(theta, sparse, rayleigh_quotient),
    text="Λ(#1; #2)",
    latex=r"\Lambda(#1; #2)",
    doc="The k-sparse minimum eigenvalue (10).",
)
S2 = define(
    "S2",
    [k, Sigma, Gamma],
    Sup(M, in_models(M, k), norm(beta(M, Sigma, Gamma))),
    text="S₂(#1; #2, #3)",
    latex=r"S_{2,#1}(#2, #3)",
    doc="The strength of regression (11) in the Euclidean norm.",
)
S1 = define(
    "S1",
    [k, Sigma, Gamma],
    Sup(M, in_models(M, k), norm1(beta(M, Sigma, Gamma))),
    text="S₁(#1; #2, #3)",
    latex=r"S_{1,#1}(#2, #3)",
    doc="The strength of regression (11) in the norm ‖·‖₁.",
)
linear_term = define(
    "linear_term",
    [M, A, g, Sigma, Gamma],
    inv(Sigma[M]) @ (g[M] - A[M] @ beta(M, Sigma, Gamma)),
    text="lin(#1; #2, #3; #4, #5)",
    latex=r"\mathrm{lin}_{#1}(#2, #3; #4, #5)",
    doc="The linear approximation in (13) and (14) to β(M; A, g) - β(M; Σ, Γ).",
)
average_influence = define(
    "average_influence",
    [n, X, Y, M, Sigma, Gamma],
    Sum(i, 1, n, (Y(i) - dot(X(i)[M], beta(M, Sigma, Gamma))) * (inv(Sigma[M]) @ X(i)[M])) / n,
    text="infl(#1; #2, #3; #4; #5, #6)",
    latex=r"\mathrm{infl}_{#1,#4}(#2, #3; #5, #6)",
    doc="The average over the sample of Σ(M)⁻¹ Xᵢ(M) times the residual at β(M; Σ, Γ), in Theorem 3.4.",
)
whitener = inv(matrix_sqrt(Sigma[M]))
whitened_error = define(
    "whitened_error",
    [k, A, Sigma],
    Sup(M, in_models(M, k), norm_op(whitener @ A[M] @ whitener - identity(card(M)))),
    text="ρ(#1; #2, #3)",
    latex=r"\rho(#1; #2, #3)",
    doc="The alternative to RIP in Remark 3.4: how far the blocks of A are from I, once those of Σ are made I.",
)

sizes = [k >= 1, p >= 1]


@lemma(assuming=sizes, claim=Exists(M, in_models(M, k)), use="auto")
def models_exist(proof: Proof) -> None:
    proof.witness(IndexSet(i, p, Eq(i, 1)))
    proof.use(card_singleton(j=1))


@lemma(assuming=sizes, claim=And(Exists(theta, sparse), Bounded(theta, sparse, -rayleigh_quotient)))
def quotients_bounded(proof: Proof) -> None:
    with proof.show(Exists(theta, sparse)):
        proof.witness(unit(p, 1))
        proof.use(norm_unit(j=1))
        proof.use(norm0_unit(j=1))
        proof.have(Ne(unit(p, 1), zeros(p, 1)), by=nonzero_of_norm)
    with proof.show(-rayleigh_quotient <= norm_op(A), for_all=[theta], assuming=[sparse]):
        proof.use(norm_positive(theta))
        proof.have(-dot(theta, A @ theta) <= norm_op(A) * norm(theta) ** 2, by=quadratic_bound(v=theta, S=A))
    proof.have(Bounded(theta, sparse, -rayleigh_quotient), by=bounded_by(y=norm_op(A)))


@lemma(assuming=sizes, claim=Lam.defined(k, A), use="auto")
def lambda_defined(proof: Proof) -> None:
    proof.use(quotients_bounded)
    proof.have(ForAll(theta, sparse, norm(theta) > 0), by=norm_positive)


rip_defined = evident("rip_defined", assuming=sizes, claim=RIP.defined(k, A), use="auto")
d_defined = evident("d_defined", assuming=sizes, claim=D.defined(k, g), use="auto")
s2_defined = evident(
    "s2_defined", assuming=[*sizes, blocks_invertible(k, Sigma)], claim=S2.defined(k, Sigma, Gamma), use="auto"
)
s1_defined = evident(
    "s1_defined", assuming=[*sizes, blocks_invertible(k, Sigma)], claim=S1.defined(k, Sigma, Gamma), use="auto"
)

block_le_rip = evident(
    "block_le_rip", assuming=[in_models(M, k)], claim=norm_op(A[M]) <= RIP(k, A), by=[RIP, le_sup(t=M)]
)
part_le_d = evident("part_le_d", assuming=[in_models(M, k)], claim=norm(g[M]) <= D(k, g), by=[D, le_sup(t=M)])
beta_le_s2 = evident(
    "beta_le_s2",
    assuming=[in_models(M, k)],
    claim=norm(beta(M, Sigma, Gamma)) <= S2(k, Sigma, Gamma),
    by=[S2, le_sup(t=M)],
)


@lemma(assuming=sizes, claim=RIP(k, A) >= 0, use="auto")
def rip_nonnegative(proof: Proof) -> None:
    proof.obtain(M, models_exist)
    proof.use(block_le_rip)


@lemma(assuming=sizes, claim=D(k, g) >= 0, use="auto")
def d_nonnegative(proof: Proof) -> None:
    proof.obtain(M, models_exist)
    proof.use(part_le_d)


@lemma(assuming=sizes, claim=S2(k, Sigma, Gamma) >= 0, use="auto")
def s2_nonnegative(proof: Proof) -> None:
    proof.obtain(M, models_exist)
    proof.use(beta_le_s2)


sigma_hat_symmetric = evident("sigma_hat_symmetric", claim=symmetric(Sigma_hat(n, X)), by=Sigma_hat, use="auto")
