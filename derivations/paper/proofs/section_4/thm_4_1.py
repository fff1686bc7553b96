"""Theorem 4.1: a tail bound in each direction, from `concentration`, and the union bound over nets of the spheres."""

from derivations.library import random_vectors, stochastic_order
from derivations.library.events import Pr
from derivations.library.measurability import Measurable
from derivations.library.stochastic_order import with_probability
from derivations.library.tail_bounds import centred_sum
from derivations.library.variance import variance
from derivations.paper.proofs.appendix_a import concentration
from derivations.paper.proofs.appendix_a.concentration import heavy_term
from derivations.paper.proofs.examples.corners import on_tetrahedron
from derivations.paper.proofs.section_2.population import linear, quadratic
from derivations.paper.proofs.section_4 import directions, tail_assumptions
from derivations.paper.proofs.section_4.tail_assumptions import FINITE, JOINT, MARGINAL, PRODUCTS, Tails, product_tails
from derivations.paper.statements.section_2 import in_sparse_ball, moments
from derivations.paper.statements.section_3.regression_map import sizes
from derivations.paper.statements.section_4 import sub_weibull, theorem_4_1
from derivations.paper.statements.section_4.sub_weibull import d_n, independent, rip_n
from derivations.paper.statements.section_4.theorem_4_1 import T1, complexity, constant, deviation_bound, tail_level
from derivations.paper.statements.symbols import B, C, F, X, alpha, average, each_observation, i, k, n, p, t, theta, w
from derivations.tactics import Claim, Proof, lemma
from derivations.terms import INT, And, Lambda, Term, Var, between, dot, exp, log, sqrt, variables
from derivations.trusted.terms.core import Like

h = Var("h", INT)
u, V, base = variables("u V base")
lead = 2 * sqrt(2)
NOTE = "The printed proof needs nets of the ball with (1 + 1/ε)^s points. This one uses nets of the sphere."


def bounds(tails: Tails, first: Like, constants: tuple[Term, Term]) -> tuple[Term, Term]:
    """The bounds on 𝒟ₙ(k) and on RIPₙ(k)."""
    return (
        deviation_bound(first, theorem_4_1.upsilon_gamma, constants[0] * tails.scales[0], tail_level(3)),
        deviation_bound(first, theorem_4_1.upsilon_sigma, constants[1] * tails.scales[1], tail_level(5)),
    )


def explicit_bounds(tails: Tails) -> tuple[Term, Term]:
    on_d, on_rip = (constant if tails is JOINT else constant * factor for factor in tails.factors)
    return bounds(tails, lead, (on_d, on_rip))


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
        proof.use(random_vectors.measurable_dot(F=F(h), u=theta, V=X(h)))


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
        proof.use(
            concentration.sub_weibull_sum(
                Z=Lambda([i, w], value), family=F, alpha=alpha / 2, K=B, v=n * upsilon, u=level
            )
        )
    proof.use(from_directions(x=x, c=3))


general = [*theorem_4_1.independent_sample, alpha > 0, B > 0, moments]


@lemma(assuming=[*general, product_tails(linear, B)], claim=_one_bound(d_n, theorem_4_1.upsilon_gamma, 3))
def d_tail(proof: Proof) -> None:
    _over_net(
        proof, linear, theorem_4_1.upsilon_gamma, 3, tail_assumptions.upsilon_gamma_bounds, directions.d_from_directions
    )


@lemma(assuming=[*general, product_tails(quadratic, B)], claim=_one_bound(rip_n, theorem_4_1.upsilon_sigma, 5))
def rip_tail(proof: Proof) -> None:
    _over_net(
        proof,
        quadratic,
        theorem_4_1.upsilon_sigma,
        5,
        tail_assumptions.upsilon_sigma_bounds,
        directions.rip_from_directions,
    )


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
    proof.use(
        stochastic_order.likely_both(
            A=Lambda(w, d_n <= d), B=Lambda(w, rip_n <= r), c=each, other=each, level=1 - 6 * exp(-t)
        )
    )


@theorem_4_1.thm_4_1a_explicit.proved_by(note=NOTE, nontrivial=[t >= 2])
def marginal_explicit(proof: Proof) -> None:
    _explicit(proof, MARGINAL)


@theorem_4_1.thm_4_1b_explicit.proved_by(note=NOTE, nontrivial=[t >= 2])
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
        (theorem_4_1.upsilon_gamma, theorem_4_1.upsilon_sigma), tails.factors, tails.scales, (3, 5), strict=True
    ):
        proof.have(constant * factor * scale * 1 <= constant * factor * scale * (value / (constant * factor)))
        proof.use(larger_coefficients(V=upsilon, B=constant * factor * scale, C=value * scale, u=tail_level(size)))
    (d, r), (wide_d, wide_r) = explicit_bounds(tails), bounds(tails, 14, (value, value))
    proof.use(
        stochastic_order.both_below(
            X=Lambda(w, d_n), Y=Lambda(w, rip_n), c=d, other=r, C=wide_d, C1=wide_r, level=1 - 6 * exp(-t)
        )
    )


@theorem_4_1.thm_4_1a.proved_by(
    values={C: constant * theorem_4_1.c_alpha**2}, note=NOTE, nontrivial=[t >= 2, k >= 2, p > k]
)
def marginal_printed(proof: Proof) -> None:
    _printed(proof, MARGINAL, constant * theorem_4_1.c_alpha**2)


@theorem_4_1.thm_4_1b.proved_by(values={C: constant}, note=NOTE, nontrivial=[t >= 2, k >= 2, p > k])
def joint_printed(proof: Proof) -> None:
    _printed(proof, JOINT, constant)


on_tetrahedron(marginal_explicit, joint_explicit, marginal_printed, joint_printed)


@sub_weibull.jexp_mexp.proved_by(nontrivial=[p >= 2])
def joint_implies_marginal(proof: Proof) -> None:
    proof.use(tail_assumptions.joint_is_marginal)


on_tetrahedron(joint_implies_marginal)
