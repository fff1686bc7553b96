"""Theorem 4.1 and Corollary 4.1: tails and rates of 𝒟ₙ(k) and RIPₙ(k), (a) under (MExp) and (b) under (JExp).

Both hold as printed, although the printed proof uses a covering bound that fails. The explicit forms have 2√2 in
place of 14, and a value for C_α.
"""

from derivations.library.asymptotics import order_one
from derivations.library.orlicz_sums import psi_sum_constant
from derivations.library.stochastic_order import O_p, with_probability
from derivations.library.variance import variance
from derivations.paper.statements.indexing import average
from derivations.paper.statements.section_2 import in_sparse_ball
from derivations.paper.statements.section_3.regression_map import sizes
from derivations.paper.statements.section_4.arrays import TRIANGULAR, Kn, in_every_row, in_row
from derivations.paper.statements.section_4.sub_weibull import d_n, independent, joint, marginal, rip_n
from derivations.paper.statements.symbols import C, K, P, X, Y, alpha, i, k, n, p, t, theta, w
from derivations.tactics import statement
from derivations.terms import EULER, ONE, Min, Sup, Term, define, dot, exp, log, number, sqrt
from derivations.trusted.terms.core import Like

T1 = define("T1", [alpha], Min(alpha, 1), text="T₁(#1)", doc="The exponent capped at 1, equation (26).")
Upsilon_Gamma = define(
    "Upsilon_Gamma",
    [P, n, k, X, Y],
    Sup(theta, in_sparse_ball(theta, k), average(variance(dot(theta, X(i, w)) * Y(i, w)))),
    text="Υ^Γ_{#2,#3}«(#1, #4, #5)»",
    doc=r"The largest average variance of $\theta^\top X Y$ over $\Theta_k$, in Theorem 4.1.",
)
Upsilon_Sigma = define(
    "Upsilon_Sigma",
    [P, n, k, X],
    Sup(theta, in_sparse_ball(theta, k), average(variance(dot(theta, X(i, w)) ** 2))),
    text="Υ^Σ_{#2,#3}«(#1, #4)»",
    doc=r"The largest average variance of $(\theta^\top X)^2$ over $\Theta_k$, in Theorem 4.1.",
)
upsilon_gamma, upsilon_sigma = Upsilon_Gamma(P, n, k, X, Y), Upsilon_Sigma(P, n, k, X)

# Theorem 4.1

independent_sample = [*sizes, t >= 0, independent]
INDEPENDENT_SAMPLE = r"$k \le p$. Observation i is measurable for the i-th of some independent σ-algebras."


def tail_level(base: int | Term) -> Term:
    """The level t + k log(base·e·p/k) at which each point of a net is bounded."""
    return t + k * log(base * EULER * p / k)


def deviation_bound(first: Like, upsilon: Term, second: Term, level: Term) -> Term:
    """The form of the four bounds, with these coefficients for the two terms."""
    return first * sqrt(upsilon * level / n) + second * log(2 * n) ** (2 / alpha) * level ** (1 / T1(alpha / 2)) / n


def both_hold(d: Term, r: Term) -> Term:
    return with_probability(1 - 6 * exp(-t), (d_n <= d) & (rip_n <= r))


thm_4_1a = statement(
    "thm-4.1a",
    title="Theorem 4.1(a)",
    assuming=[*independent_sample, marginal],
    claim=both_hold(
        deviation_bound(14, upsilon_gamma, C * (K**2 * sqrt(k)), tail_level(3)),
        deviation_bound(14, upsilon_sigma, C * (K**2 * k), tail_level(5)),
    ),
    constants={C: [alpha]},
    reading=INDEPENDENT_SAMPLE,
)
thm_4_1b = statement(
    "thm-4.1b",
    title="Theorem 4.1(b)",
    assuming=[*independent_sample, joint],
    claim=both_hold(
        deviation_bound(14, upsilon_gamma, C * K**2, tail_level(3)),
        deviation_bound(14, upsilon_sigma, C * K**2, tail_level(5)),
    ),
    constants={C: [alpha]},
    reading=INDEPENDENT_SAMPLE,
)

# The same with explicit constants. c_α is that of the triangle inequality for ψ_α, which is 1 for α ≥ 1.

sub_weibull_constant = define(
    "sub_weibull_constant",
    [alpha],
    2 ** (1 / alpha) * (number(2, 3) + (2 / log(2)) ** (1 / T1(alpha)) + (EULER * alpha * log(2)) ** (-1 / alpha)),
    text="C_{ind}(#1)",
    doc=r"A value for the constant $C_\alpha$ of Theorem A.1.",
)
lead, constant, c_alpha = 2 * sqrt(2), 2 * sub_weibull_constant(alpha / 2), psi_sum_constant(alpha)
marginal_d = deviation_bound(lead, upsilon_gamma, constant * c_alpha * (K**2 * sqrt(k)), tail_level(3))
marginal_rip = deviation_bound(lead, upsilon_sigma, constant * c_alpha**2 * (K**2 * k), tail_level(5))
joint_d = deviation_bound(lead, upsilon_gamma, constant * K**2, tail_level(3))
joint_rip = deviation_bound(lead, upsilon_sigma, constant * K**2, tail_level(5))

thm_4_1a_explicit = statement(
    "thm-4.1a-explicit",
    title="Theorem 4.1(a) with explicit constants",
    assuming=[*independent_sample, marginal],
    claim=both_hold(marginal_d, marginal_rip),
    reading=INDEPENDENT_SAMPLE,
)
thm_4_1b_explicit = statement(
    "thm-4.1b-explicit",
    title="Theorem 4.1(b) with explicit constants",
    assuming=[*independent_sample, joint],
    claim=both_hold(joint_d, joint_rip),
    reading=INDEPENDENT_SAMPLE,
)

# Corollary 4.1

complexity = k * log(EULER * p / k)
marginal_rows, joint_rows = (in_every_row(k >= 1, k <= p, independent, tails) for tails in (marginal, joint))


def rate(upsilon: Term, scale: Term, size: Term = complexity) -> Term:
    """The form of the rates, with this Υ and this factor on the second term."""
    tails = log(n) ** (2 / alpha) * size ** (1 / T1(alpha / 2))
    return sqrt(upsilon * size / n) + (tails if scale is ONE else scale * tails) / n


def have_orders(d_rate: Term, rip_rate: Term) -> Term:
    return O_p(in_row(d_n), in_row(d_rate)) & O_p(in_row(rip_n), in_row(rip_rate))


cor_4_1a = statement(
    "cor-4.1a",
    title="Corollary 4.1(a)",
    assuming=[marginal_rows, order_one(Kn)],
    claim=have_orders(rate(upsilon_gamma, sqrt(k)), rate(upsilon_sigma, k)),
    reading=TRIANGULAR,
)
cor_4_1b = statement(
    "cor-4.1b",
    title="Corollary 4.1(b)",
    assuming=[joint_rows, order_one(Kn)],
    claim=have_orders(rate(upsilon_gamma, ONE), rate(upsilon_sigma, ONE)),
    reading=TRIANGULAR,
)
