"""Causal processes (23), the dependence measures (24) and (25), their norms, and Assumption (DEP).

F(j) is the σ-algebra of the innovation ε_j, and the map T(l) of the sample space replaces ε_l by its copy ε'_l. So
Z(i, ω) is the paper's Z_i, and Z(i, T(i - s, ω)) its coupled copy Z_{i,s}. Every statement concerns the joint law
alone, and the space of the two sequences ε and ε' has such maps, so this loses nothing.

The innovations are independent, and each has the law of its copy, but they need not share one law. That is the same
class of processes as the paper's, since G_i may depend on i: take for the j-th innovation an independent copy of the
whole sequence, and use its j-th entry.
"""

from derivations.library.coupling import F, T, innovations, past, recent
from derivations.library.expectation import E, P, integrable
from derivations.library.lebesgue import lp
from derivations.library.measurability import Measurable, Omega, w
from derivations.paper.counting.definitions import T1, Omega_n, s_exponent
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.terms import (
    INT,
    PI,
    REAL,
    And,
    Definition,
    Eq,
    ForAll,
    Function,
    Lambda,
    MaxOver,
    Sum,
    Sup,
    Term,
    Var,
    Vec,
    between,
    define,
    dot,
    log,
    sqrt,
    variables,
)
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.scalars import SERIES

i, j, k, m, n, p, s = variables("i j k m n p s", INT)
alpha, nu, r, t, K = variables("alpha nu r t K")
Y, Z = variables("Y Z", Function(INT, Omega, REAL))
X, theta = Var("X", Function(INT, Omega, Vec(p))), Var("theta", Vec(p))

CAUSAL = (
    "The innovations are σ-algebras F(j), and T(l) is the map of the sample space that replaces the l-th by its copy. "
    "They need not share one law, which G_i can always arrange. The suprema in the dependence norms include m = 0 "
    "and, for ψ_α, r = 2; δ has a maximum over i. A norm that a hypothesis or the right side mentions is finite."
)


def each_time(*parts: Term) -> Term:
    return ForAll(i, between(1, i, n), And(*parts))


def each_coordinate(*parts: Term) -> Term:
    return ForAll(j, between(1, j, p), And(*parts))


def process(value: Like) -> Term:
    """The process whose i-th term at the outcome ω has this value."""
    return Lambda([i, w], value)


def change(time: Like, lag: Like, of: Term = Z) -> Term:
    """Z_i - Z_{i,s}: what replacing the innovation `lag` steps back does."""
    return of(time, w) - of(time, T(time - lag, w))


causal = define(
    "causal",
    [P, F, T, n, Z],
    And(n >= 1, innovations(P, F, T), each_time(Measurable(w, past(i), Z(i, w)))),
    text="causal(#5; #1, #2, #3, #4)",
    latex=r"\mathrm{causal}(#5; #1, #2, #3, #4)",
    doc="Each of Z_1, ..., Z_n is a measurable function of the innovations up to its own time, as in (23) and (27).",
)
centred = define(
    "centred",
    [P, n, Z],
    each_time(integrable(Z(i, w)), Eq(E(Z(i, w)), 0)),
    text="the first #2 of #3 have #1-mean 0",
    latex=r"#3_{1..#2}\text{ have }#1\text{-mean }0",
    doc="Each of Z_1, ..., Z_n has mean zero.",
)
dependence_measure = define(
    "dependence_measure",
    [P, T, n, Z, s, r],
    MaxOver(i, 1, n, lp(r, change(i, s))),
    text="δ(#5, #6; #4)",
    latex=r"\delta_{#5,#6}(#4)",
    doc="The functional dependence measure δ_{s,r} in (24).",
)
cumulative_measure = define(
    "cumulative_measure",
    [P, T, n, Z, m, r],
    SERIES(m, Lambda(s, dependence_measure(P, T, n, Z, s, r))),
    text="Δ(#5, #6; #4)",
    latex=r"\Delta_{#5,#6}(#4)",
    doc="The sum Δ_{m,r} of the dependence measures from lag m on, in (24).",
)
adjusted_norm = define(
    "adjusted_norm",
    [P, T, n, Z, r, nu],
    Sup(m, m >= 0, (m + 1) ** nu * cumulative_measure(P, T, n, Z, m, r)),
    text="‖{#4}‖_(#5, #6)",
    latex=r"\lVert\lbrace #4\rbrace\rVert_{#5,#6}",
    doc="The dependence adjusted norm of a real process, after (25).",
)
adjusted_psi_norm = define(
    "adjusted_psi_norm",
    [P, T, n, Z, alpha, nu],
    Sup(r, r >= 2, r ** (-1 / alpha) * adjusted_norm(P, T, n, Z, r, nu)),
    text="‖{#4}‖_(ψ #5, #6)",
    latex=r"\lVert\lbrace #4\rbrace\rVert_{\psi_{#5},#6}",
    doc="The dependence adjusted ψ_α norm of a real process, in (29).",
)
coordinate, combination = process(X(i, w)[j]), process(dot(theta, X(i, w)))
vector_adjusted_norm = define(
    "vector_adjusted_norm",
    [P, T, n, X, r, nu],
    MaxOver(j, 1, p, adjusted_norm(P, T, n, coordinate, r, nu)),
    text="‖{#4}‖_(#5, #6)",
    latex=r"\lVert\lbrace #4\rbrace\rVert_{#5,#6}",
    doc="The largest dependence adjusted norm of a coordinate of a vector process.",
)
largest_mean = define(
    "largest_mean",
    [P, n, Z],
    MaxOver(i, 1, n, abs(E(Z(i, w)))),
    text="μ(#3)",
    latex=r"\mu(#3)",
    doc="The largest of |E Z_1|, ..., |E Z_n|.",
)


# The same for the usual P, F, T and n, and by default for the process Z.
def is_causal(of: Term = Z) -> Term:
    return causal(P, F, T, n, of)


def delta(lag: Like, order: Like, of: Term = Z) -> Term:
    return dependence_measure(P, T, n, of, lag, order)


def Delta(lag: Like, order: Like, of: Term = Z) -> Term:
    return cumulative_measure(P, T, n, of, lag, order)


def adjusted(order: Like, decay: Like = nu, of: Term = Z) -> Term:
    return adjusted_norm(P, T, n, of, order, decay)


def psi(tail: Like = alpha, of: Term = Z) -> Term:
    return adjusted_psi_norm(P, T, n, of, tail, nu)


def is_finite(value: Term) -> Term:
    """A use of one of the definitions above has a value."""
    assert isinstance(value.op, Definition)
    return value.op.defined(*value.args)


def at_most(value: Term, bound: Like) -> Term:
    """It is finite, and at most the bound."""
    return And(is_finite(value), value <= bound)


dep_coordinate = define(
    "dep_coordinate",
    [P, F, T, n, Z, alpha, nu, K],
    And(is_causal(), at_most(psi(), K), each_time(integrable(Z(i, w)), abs(E(Z(i, w))) <= K)),
    text="DEP(#6, #7, #8; #5)",
    latex=r"\mathrm{DEP}_{#6,#7,#8}(#5)",
    doc="What Assumption (DEP) asks of one coordinate: it is causal, and its ψ_α norm and its means are at most K.",
)
DEP = define(
    "DEP",
    [P, F, T, n, X, Y, alpha, nu, K],
    And(
        alpha > 0,
        nu > 0,
        each_coordinate(dep_coordinate(P, F, T, n, coordinate, alpha, nu, K)),
        dep_coordinate(P, F, T, n, Y, alpha, nu, K),
    ),
    text="DEP(#7, #8, #9; #1, #2, #3, #4, #5, #6)",
    latex=r"\mathrm{DEP}_{#7,#8,#9}(#1, #2, #3, #4, #5, #6)",
    doc="Assumption (DEP), for each covariate and the response.",
)
dep = DEP(P, F, T, n, X, Y, alpha, nu, K)


def size(order: Like, of: Term) -> Term:
    """‖{Z}‖_{r,0} + max |E Z_i|, which bounds each ‖Z_i‖_r."""
    return adjusted(order, 0, of) + largest_mean(P, n, of)


vartheta_Gamma = define(
    "vartheta_Gamma",
    [P, T, n, X, Y, nu, theta],
    size(4, combination) * adjusted(4, nu, Y) + size(4, Y) * adjusted(4, nu, combination),
    text="ϑ^Γ(#7; #4, #5)",
    latex=r"\vartheta_4^{(\Gamma)}(#7; #4, #5)",
    doc="The bound on the dependence adjusted 2-norm of θ'X Y, before Theorem 5.2.",
)
vartheta_Sigma = define(
    "vartheta_Sigma",
    [P, T, n, X, nu, theta],
    2 * size(4, combination) * adjusted(4, nu, combination),
    text="ϑ^Σ(#6; #4)",
    latex=r"\vartheta_4^{(\Sigma)}(#6; #4)",
    doc="The bound on the dependence adjusted 2-norm of (θ'X)², before Theorem 5.2.",
)
theta_gamma, theta_sigma = vartheta_Gamma(P, T, n, X, Y, nu, theta), vartheta_Sigma(P, T, n, X, nu, theta)
dependent_Upsilon_Gamma = define(
    "dependent_Upsilon_Gamma",
    [P, T, n, k, X, Y, nu],
    Sup(theta, in_sparse_ball(theta, k), theta_gamma) ** 2,
    text="Υ^Γ(#3, #4; #7; #5, #6)",
    latex=r"\Upsilon^\Gamma_{#3,#4}(#7; #5, #6)",
    doc="The square of the largest ϑ^Γ over Θ_k, in Theorem 5.2.",
)
dependent_Upsilon_Sigma = define(
    "dependent_Upsilon_Sigma",
    [P, T, n, k, X, nu],
    Sup(theta, in_sparse_ball(theta, k), theta_sigma) ** 2,
    text="Υ^Σ(#3, #4; #6; #5)",
    latex=r"\Upsilon^\Sigma_{#3,#4}(#6; #5)",
    doc="The square of the largest ϑ^Σ over Θ_k, in Theorem 5.2.",
)
upsilon_gamma, upsilon_sigma = dependent_Upsilon_Gamma(P, T, n, k, X, Y, nu), dependent_Upsilon_Sigma(P, T, n, k, X, nu)

B_nu = define(
    "B_nu",
    [nu],
    sqrt(6) * (1 + 20 * PI**3 * 2**nu / (3 * sqrt(3) * nu**3)),
    text="B(#1)",
    latex="B_{#1}",
    doc="The constant of the leading term, as printed after (30).",
)
B_star = define(
    "B_star",
    [nu],
    sqrt(2) * (1 + 1 / (1 - 2**-nu)),
    text="B*(#1)",
    latex="B^*_{#1}",
    doc="A smaller constant that can replace B_ν.",
)


def approximation(time: Like, lag: Like) -> Term:
    """Z_i^(m), the conditional expectation of Z_i given the innovations from i - m to i."""
    return recent(P, F, Z(time), time, lag)(w)


def partial_sum(lag: Like) -> Term:
    """S_{n,m}, the sum of the Z_i^(m)."""
    return Sum(i, 1, n, approximation(i, lag))


total = Sum(i, 1, n, Z(i, w))


def heavy_term(tail: Like, level: Like) -> Term:
    """(log n)^(1/s(α)) Ω_n(ν) level^(1/T₁(s(α))): the second term of the bounds, without its constants."""
    return log(n) ** (1 / s_exponent(tail)) * Omega_n(n, nu) * level ** (1 / T1(s_exponent(tail)))
