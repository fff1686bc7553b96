"""The rates of Theorem 5.3, and the orders of 𝒟ₙ(k) and RIPₙ(k) that follow from Theorem 5.2."""

from derivations.library.asymptotics import Eventually, for_large
from derivations.library.expectation import P
from derivations.library.measurability import w
from derivations.library.order import two_products
from derivations.library.powers import power_le_power, sqrt_le
from derivations.library.stochastic_order import (
    O_p,
    likely_consequence,
    order_from_tail,
    with_probability,
)
from derivations.paper.counting.definitions import T1, Omega_n, s_exponent
from derivations.paper.dependent.coin_arrays import Tn, coupled, row
from derivations.paper.dependent.definitions import (
    K,
    X,
    Y,
    alpha,
    dep,
    heavy_term,
    k,
    n,
    nu,
    p,
    t,
    upsilon_gamma,
    upsilon_sigma,
)
from derivations.paper.dependent.products import (
    dep_second_moments,
    upsilon_gamma_bounds,
    upsilon_sigma_bounds,
)
from derivations.paper.dependent.thm_5_2 import (
    assumptions,
    bound,
    d_tail,
    levels_positive,
    rip_tail,
    sharp,
    upsilon,
    width,
)
from derivations.paper.independent.arrays import for_row, in_every_row
from derivations.paper.independent.definitions import (
    Gamma_n,
    Sigma_n,
    d_n,
    rip_n,
    second_moments,
    sizes,
)
from derivations.paper.independent.directions import tail_level
from derivations.paper.independent.thm_4_1 import complexity, level_bounds
from derivations.tactics import Proof, lemma
from derivations.tactics.claims import Claim, Instance
from derivations.terms import (
    EULER,
    HALF,
    And,
    Exists,
    Lambda,
    Max,
    Term,
    between,
    exp,
    log,
    sqrt,
    variables,
)
from derivations.trusted.terms.core import Like, as_term
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import conjuncts

level, C = variables("level C")
h, larger = variables("h larger")
larger_upsilon = Max(upsilon_gamma, upsilon_sigma)


def at_row(claim: Claim, **values: Like) -> Instance:
    """A claim about one sample, as a reason for row n."""
    return for_row(claim, T=Tn(n), **{name: coupled(as_term(value)) for name, value in values.items()})


def rate(variance: Term, scale: Term, size: Term = complexity) -> Term:
    """The form of the rate in the first display."""
    return sqrt(variance * size / n) + K**2 * scale * heavy_term(alpha / 2, size) / n


d_rate, rip_rate, common_rate = rate(upsilon_gamma, sqrt(k)), rate(upsilon_sigma, k), rate(larger_upsilon, k)
exponent = s_exponent(alpha / 2)


def squared_rate(variance: Term, size: Term = complexity) -> Term:
    """The form of the rate in the second display."""
    heavy = log(n) ** (2 / exponent) * size ** (2 / T1(exponent)) * Omega_n(n, nu) ** 2
    return variance * size / n + K**4 * k**2 * heavy / n**2


remainder_rate = squared_rate(larger_upsilon)
one_sample = [dep, between(1, k, p)]
rows = in_every_row(*map(coupled, one_sample))

signs = [n >= 1, alpha > 0, nu > 0, h >= 1]


@lemma(
    assuming=[*signs, between(0, upsilon, larger), between(0, width, k)],
    claim=And(
        between(0, rate(upsilon, width, h), rate(larger, k, h)),
        rate(upsilon, k, h) ** 2 <= 2 * squared_rate(upsilon, h),
        between(0, squared_rate(upsilon, h), squared_rate(larger, h)),
    ),
)
def rate_grows(proof: Proof) -> None:
    heavy = heavy_term(alpha / 2, h)
    proof.have(log(n) >= 0, heavy >= 0, upsilon * h / n <= larger * h / n)
    proof.use(power_le_power(x=upsilon * h / n, y=larger * h / n, a=HALF))
    proof.have(K**2 * heavy / n * width <= K**2 * heavy / n * k)
    proof.have(squared_rate(upsilon, h) >= 0)
    proof.use(two_products(*rate(upsilon, k, h).args))


@lemma(
    assuming=one_sample,
    claim=And(
        *sizes,
        second_moments(P, n, X, Y),
        Sigma_n.defined(P, n, X),
        Gamma_n.defined(P, n, X, Y),
        *dict.fromkeys(conjuncts(defined(d_rate + rip_rate + common_rate + remainder_rate))),
    ),
)
def rates_have_values(proof: Proof) -> None:
    proof.use(dep_second_moments)
    proof.use(upsilon_gamma_bounds(K_Y=K))
    proof.use(upsilon_sigma_bounds)
    proof.use(level_bounds(t=0, base=1))


@lemma(
    assuming=one_sample,
    claim=And(between(0, d_rate, common_rate), between(0, rip_rate, common_rate), common_rate**2 <= 2 * remainder_rate),
)
def rates_compared(proof: Proof) -> None:
    proof.use(upsilon_gamma_bounds(K_Y=K))
    proof.use(upsilon_sigma_bounds)
    proof.use(level_bounds(t=0, base=1))
    proof.use(sqrt_le(x=k, y=k))
    for variance, scale in ((upsilon_gamma, sqrt(k)), (upsilon_sigma, k), (larger_upsilon, k)):
        proof.use(rate_grows(upsilon=variance, width=scale, larger=larger_upsilon, h=complexity))


def inflation(factor: Term) -> Term:
    """What the bound of Theorem 5.2 can gain when its level grows by this factor."""
    return 2 * EULER * sharp[0] * sqrt(factor) + sharp[1] * factor ** (1 / T1(exponent))


@lemma(
    assuming=[*signs, upsilon >= 0, width >= 0, C > 0, between(0, level, C * h)],
    claim=bound(*sharp, upsilon, width, level) <= inflation(C) * rate(upsilon, width, h),
)
def bound_by_rate(proof: Proof) -> None:
    power = 1 / T1(exponent)
    first = 2 * EULER * sharp[0] * sqrt(upsilon / n)
    second = sharp[1] * K**2 * width * log(n) ** (1 / exponent) * Omega_n(n, nu) / n
    for factor, order in ((first, HALF), (second, power)):
        proof.use(power_le_power(x=level, y=C * h, a=order))
        proof.have(factor >= 0, factor * level**order <= factor * (C * h) ** order)
    proof.have(sharp[1] * C**power * sqrt(upsilon * h / n) >= 0)
    proof.have(2 * EULER * sharp[0] * sqrt(C) * (K**2 * width * heavy_term(alpha / 2, h) / n) >= 0)


def _likely(value: Term, order: Term) -> Term:
    return with_probability(1 - 8 * exp(-t), abs(value) <= inflation(t + 3) * order)


@lemma(assuming=[n >= 2, *assumptions], claim=And(_likely(d_n, d_rate), _likely(rip_n, rip_rate)))
def deviations_by_rates(proof: Proof) -> None:
    proof.use(levels_positive)
    proof.use(upsilon_gamma_bounds(K_Y=K))
    proof.use(upsilon_sigma_bounds)
    for tail, base, variance, scale, wanted in zip(
        (d_tail, rip_tail), (3, 5), (upsilon_gamma, upsilon_sigma), (sqrt(k), k), proof.goal.args, strict=True
    ):
        proof.use(level_bounds(base=base))
        proof.use(bound_by_rate(upsilon=variance, width=scale, level=tail_level(base), h=complexity, C=t + 3))
        known = proof.use(tail).formula
        proof.use(likely_consequence(A=known.args[2], B=wanted.args[2], other=known.args[1], level=known.args[1]))


@lemma(assuming=[rows], claim=And(O_p(row(d_n), row(d_rate)), O_p(row(rip_n), row(rip_rate))))
def deviation_orders(proof: Proof) -> None:
    each = proof.have(rows)
    proof.use(each(1))
    for value, order in ((d_n, d_rate), (rip_n, rip_rate)):
        likely = Eventually(n, row(with_probability(1 - 8 * exp(-t), abs(value) <= C * order)))
        with proof.show(Exists(C, C > 0, likely), for_all=[t], assuming=[t >= 0]):
            proof.witness(inflation(t + 3))
            with proof.show(proof.goal.args[1]):
                for_large(proof, n, least=2)
                proof.use(each(n))
                proof.use(at_row(deviations_by_rates))
        proof.use(order_from_tail(c=8, Z=Lambda([n, w], row(value)), a=Lambda(n, row(order))))
