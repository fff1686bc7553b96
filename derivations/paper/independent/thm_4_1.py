"""Theorem 4.1: tail bounds for 𝒟ₙ(k) and RIPₙ(k) under independence, (a) with (MExp) and (b) with (JExp).

The theorem holds as printed, although its printed proof uses a covering bound that fails. This proof takes nets of the
unit spheres instead. It gives 2√2 in place of 14, and explicit constants in place of C_α.
"""

from derivations.library.events import Pr
from derivations.library.expectation import P
from derivations.library.measurability import Measurable, w
from derivations.library.random_vectors import measurable_dot
from derivations.library.stochastic_order import both_below, likely_both, with_probability
from derivations.library.variance import variance
from derivations.paper.counting.definitions import T1
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.paper.independent.assumptions import (
    FINITE,
    JOINT,
    MARGINAL,
    PRODUCTS,
    B,
    Tails,
    c_alpha,
    product_tails,
    upsilon_gamma_bounds,
    upsilon_sigma_bounds,
)
from derivations.paper.independent.concentration import heavy_term, sub_weibull_constant, sub_weibull_sum
from derivations.paper.independent.definitions import (
    F,
    X,
    Y,
    alpha,
    average,
    d_n,
    each_observation,
    i,
    independent_data,
    k,
    n,
    p,
    rip_n,
    sizes,
    t,
    theta,
    upsilon_gamma,
    upsilon_sigma,
)
from derivations.paper.independent.directions import d_from_directions, rip_from_directions, tail_level
from derivations.paper.independent.examples import on_tetrahedron
from derivations.paper.independent.moments import centred_sum, h, linear, moments, quadratic
from derivations.tactics import Claim, Proof, lemma, theorem
from derivations.terms import EULER, And, Lambda, Term, between, dot, exp, log, sqrt, variables
from derivations.trusted.terms.core import Like

C, V, u, base = variables("C V u base")
independent = independent_data(P, F, n, X, Y)
setting = [*sizes, t >= 0, independent]
complexity = k * log(EULER * p / k)
lead, constant = 2 * sqrt(2), 2 * sub_weibull_constant(alpha / 2)
READING = "k ≤ p. Observation i is measurable for the i-th of some independent σ-algebras."
NOTE = "The printed proof needs nets of the ball with (1 + 1/ε)^s points. This one uses nets of the sphere."


def deviation_bound(first: Like, upsilon: Term, second: Term, level: Term) -> Term:
    """The form of the four bounds, with these coefficients for the two terms."""
    return first * sqrt(upsilon * level / n) + second * log(2 * n) ** (2 / alpha) * level ** (1 / T1(alpha / 2)) / n


def bounds(tails: Tails, first: Like, constants: tuple[Term, Term]) -> tuple[Term, Term]:
    """The bounds on 𝒟ₙ(k) and on RIPₙ(k)."""
    return (
        deviation_bound(first, upsilon_gamma, constants[0] * tails.scales[0], tail_level(3)),
        deviation_bound(first, upsilon_sigma, constants[1] * tails.scales[1], tail_level(5)),
    )


def explicit_bounds(tails: Tails) -> tuple[Term, Term]:
    on_d, on_rip = (constant if tails is JOINT else constant * factor for factor in tails.factors)
    return bounds(tails, lead, (on_d, on_rip))


def both_hold(d: Term, r: Term) -> Term:
    return with_probability(1 - 6 * exp(-t), (d_n <= d) & (rip_n <= r))


@lemma(
    assuming=[*sizes[1:], t >= 0, between(1, base, 5)],
    claim=And(complexity >= 1, tail_level(base) >= 1, tail_level(base) <= (t + 3) * complexity),
)
def level_bounds(proof: Proof) -> None:
    proof.have(log(k) <= log(p), log(base) >= 0, log(base) <= log(5), log(base) <= 2)
    proof.have(k * (log(p) - log(k)) >= 0, k * log(base) >= 0, k * log(base) <= k * 2)
    proof.have(complexity >= 1, t * 1 <= t * complexity)


@lemma(
    assuming=[independent],
    claim=each_observation(Measurable(w, F(i), linear)) & each_observation(Measurable(w, F(i), quadratic)),
)
def products_measurable(proof: Proof) -> None:
    with proof.show(Measurable(w, F(h), dot(theta, X(h, w))), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(measurable_dot(F=F(h), u=theta, V=X(h)))


def _one_bound(value: Term, upsilon: Term, base: int) -> Term:
    return with_probability(1 - 3 * exp(-t), value <= deviation_bound(lead, upsilon, constant * B, tail_level(base)))


def _over_net(proof: Proof, value: Term, upsilon: Term, base: int, of_upsilon: Claim, from_directions: Claim) -> None:
    level = tail_level(base)
    proof.use(level_bounds(base=base))
    proof.use(of_upsilon)
    tails, x = proof.have(product_tails(value, B)), sqrt(2 * (n * upsilon) * level) + heavy_term(alpha / 2, B, level)
    with proof.show(
        Pr(abs(centred_sum(value)) > x) <= 3 * exp(-level), for_all=[theta], assuming=[in_sparse_ball(theta, k)]
    ):
        proof.use(tails(theta))
        proof.use(products_measurable)
        proof.have(average(variance(value)) <= upsilon, n * average(variance(value)) <= n * upsilon)
        proof.use(sub_weibull_sum(Z=Lambda([i, w], value), family=F, alpha=alpha / 2, K=B, v=n * upsilon, u=level))
    proof.use(from_directions(x=x, c=3))


general = [*setting, alpha > 0, B > 0, moments]


@lemma(assuming=[*general, product_tails(linear, B)], claim=_one_bound(d_n, upsilon_gamma, 3))
def d_tail(proof: Proof) -> None:
    _over_net(proof, linear, upsilon_gamma, 3, upsilon_gamma_bounds, d_from_directions)


@lemma(assuming=[*general, product_tails(quadratic, B)], claim=_one_bound(rip_n, upsilon_sigma, 5))
def rip_tail(proof: Proof) -> None:
    _over_net(proof, quadratic, upsilon_sigma, 5, upsilon_sigma_bounds, rip_from_directions)


def have_values(proof: Proof, tails: Tails) -> None:
    """The steps from which the terms of the bounds are defined."""
    proof.use(FINITE[tails])
    for size in (3, 5):
        proof.use(level_bounds(base=size))


def _explicit(proof: Proof, tails: Tails) -> None:
    have_values(proof, tails)
    proof.use(PRODUCTS[tails])
    for tail, factor, scale in zip((d_tail, rip_tail), tails.factors, tails.scales, strict=True):
        proof.use(tail(B=factor * scale))
    (d, r), each = explicit_bounds(tails), 1 - 3 * exp(-t)
    proof.use(likely_both(A=Lambda(w, d_n <= d), B=Lambda(w, rip_n <= r), c=each, other=each, level=1 - 6 * exp(-t)))


@theorem(
    "thm-4.1a-explicit",
    assuming=[*setting, MARGINAL.assumed],
    claim=both_hold(*explicit_bounds(MARGINAL)),
    title="Theorem 4.1(a) with explicit constants",
    reading=READING,
    note=NOTE,
    nontrivial=[t >= 2],
)
def marginal_explicit(proof: Proof) -> None:
    _explicit(proof, MARGINAL)


@theorem(
    "thm-4.1b-explicit",
    assuming=[*setting, JOINT.assumed],
    claim=both_hold(*explicit_bounds(JOINT)),
    title="Theorem 4.1(b) with explicit constants",
    reading=READING,
    note=NOTE,
    nontrivial=[t >= 2],
)
def joint_explicit(proof: Proof) -> None:
    _explicit(proof, JOINT)


EXPLICIT: dict[Tails, Claim] = {MARGINAL: marginal_explicit, JOINT: joint_explicit}


@lemma(
    assuming=[n >= 1, alpha > 0, V >= 0, u >= 0, B <= C],
    claim=deviation_bound(lead, V, B, u) <= deviation_bound(14, V, C, u),
)
def larger_coefficients(proof: Proof) -> None:
    proof.have(lead * sqrt(V * u / n) <= 14 * sqrt(V * u / n))
    factor = log(2 * n) ** (2 / alpha) * u ** (1 / T1(alpha / 2)) / n
    proof.have(factor * B <= factor * C)


def _printed(proof: Proof, tails: Tails, value: Term) -> None:
    have_values(proof, tails)
    proof.use(EXPLICIT[tails])
    for upsilon, factor, scale, size in zip(
        (upsilon_gamma, upsilon_sigma), tails.factors, tails.scales, (3, 5), strict=True
    ):
        proof.have(constant * factor * scale * 1 <= constant * factor * scale * (value / (constant * factor)))
        proof.use(larger_coefficients(V=upsilon, B=constant * factor * scale, C=value * scale, u=tail_level(size)))
    (d, r), (wide_d, wide_r) = explicit_bounds(tails), bounds(tails, 14, (value, value))
    proof.use(
        both_below(X=Lambda(w, d_n), Y=Lambda(w, rip_n), c=d, other=r, C=wide_d, C1=wide_r, level=1 - 6 * exp(-t))
    )


@theorem(
    "thm-4.1a",
    assuming=[*setting, MARGINAL.assumed],
    claim=both_hold(*bounds(MARGINAL, 14, (C, C))),
    constants={C: [alpha]},
    values={C: constant * c_alpha**2},
    title="Theorem 4.1(a)",
    reading=READING,
    note=NOTE,
    nontrivial=[t >= 2, k >= 2, p > k],
)
def marginal_printed(proof: Proof) -> None:
    _printed(proof, MARGINAL, constant * c_alpha**2)


@theorem(
    "thm-4.1b",
    assuming=[*setting, JOINT.assumed],
    claim=both_hold(*bounds(JOINT, 14, (C, C))),
    constants={C: [alpha]},
    values={C: constant},
    title="Theorem 4.1(b)",
    reading=READING,
    note=NOTE,
    nontrivial=[t >= 2, k >= 2, p > k],
)
def joint_printed(proof: Proof) -> None:
    _printed(proof, JOINT, constant)


on_tetrahedron(marginal_explicit, joint_explicit, marginal_printed, joint_printed)
