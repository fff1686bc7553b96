"""Theorem 5.2: tail bounds on 𝒟ₙ(k) and RIPₙ(k) under (DEP).

The bound on 𝒟ₙ fails only at n = 1, where log n = 0 removes the second term. The bound on RIPₙ has Υ^Γ where Υ^Σ is
meant, and so fails for large n too. For n ≥ 2 and with Υ^Σ both hold, with the B_ν of Theorem B.1.
"""

from derivations.library.events import Pr
from derivations.library.expectation import P
from derivations.library.measurability import w
from derivations.library.powers import log_positive
from derivations.library.stochastic_order import likely_both, likely_consequence, with_probability
from derivations.paper.dependent.centring import deviation_tail
from derivations.paper.dependent.constants import b_star_small, dependent_sum_constant
from derivations.paper.dependent.definitions import (
    CAUSAL,
    B_nu,
    B_star,
    K,
    X,
    Y,
    adjusted,
    alpha,
    combination,
    dep,
    heavy_term,
    i,
    k,
    n,
    nu,
    p,
    t,
    theta,
    upsilon_gamma,
    upsilon_sigma,
)
from derivations.paper.dependent.lem_b_4 import product, u, v
from derivations.paper.dependent.products import (
    combination_obeys,
    dep_second_moments,
    each_direction,
    product_constant,
    product_obeys,
    squared,
    two,
    upsilon_gamma_bounds,
    upsilon_sigma_bounds,
    vartheta_gamma_bounds,
    vartheta_sigma_bounds,
    with_response,
)
from derivations.paper.independent.definitions import d_n, rip_n, second_moments
from derivations.paper.independent.directions import d_from_directions, rip_from_directions, tail_level
from derivations.paper.independent.moments import centred_sum
from derivations.tactics import Proof, evident, lemma, theorem
from derivations.tactics.claims import Claim
from derivations.terms import EULER, And, Eq, Term, between, define, exp, log, sqrt, variables

B, C, upsilon, width = variables("B C upsilon width")
assumptions = [dep, between(1, k, p), t >= 0]

dependent_constant = define(
    "dependent_constant",
    [alpha],
    2 * EULER * product_constant(alpha) * dependent_sum_constant(alpha / 2),
    text="C′(#1)",
    latex="C'_{#1}",
    doc="A value of the constant C_α in Theorem 5.2.",
)
dependent_constant_positive = evident(
    "dependent_constant_positive",
    assuming=[alpha > 0],
    claim=And(dependent_constant.defined(alpha), dependent_constant(alpha) > 0),
    by=dependent_constant,
    use="auto",
)


def bound(leading: Term, second: Term, upsilon: Term, width: Term, level: Term) -> Term:
    """The right side of either inequality."""
    return 2 * EULER * leading * sqrt(upsilon * level / n) + second * K**2 * width * heavy_term(alpha / 2, level) / n


def d_bound(leading: Term, second: Term) -> Term:
    return d_n <= bound(leading, second, upsilon_gamma, sqrt(k), tail_level(3))


def rip_bound(leading: Term, second: Term, upsilon: Term = upsilon_sigma) -> Term:
    return rip_n <= bound(leading, second, upsilon, k, tail_level(5))


sharp = (B_star(nu), dependent_constant(alpha))


@lemma(assuming=assumptions, claim=And(tail_level(3) > 0, tail_level(5) > 0, second_moments(P, n, X, Y), n >= 1))
def levels_positive(proof: Proof) -> None:
    proof.use(dep_second_moments)
    proof.have(p / k >= 1, 3 * EULER * p / k > 1)
    proof.have(
        log(3 * EULER * p / k) > 0,
        log(5 * EULER * p / k) > 0,
        by=[log_positive(base * EULER * p / k) for base in (3, 5)],
    )
    proof.have(k * log(3 * EULER * p / k) > 0, k * log(5 * EULER * p / k) > 0)


@lemma(
    assuming=[n >= 2, *two, Eq(u * v, width * K**2), adjusted(2, nu, product) <= sqrt(upsilon), upsilon >= 0, t >= 0],
    claim=Pr(abs(centred_sum(product(i, w))) > n / 2 * bound(*sharp, upsilon, width, t)) <= 8 * exp(-t),
)
def product_tail(proof: Proof) -> None:
    proof.use(product_obeys)
    constant = product_constant(alpha) * width * K**2
    proof.have(Eq(product_constant(alpha) * u * v, constant))
    proof.use(deviation_tail(Z=product, alpha=alpha / 2, K=constant, v=sqrt(upsilon)))
    proof.conclude(by=dependent_constant)


@lemma(assuming=[n >= 2, *assumptions], claim=with_probability(1 - 8 * exp(-t), d_bound(*sharp)))
def d_tail(proof: Proof) -> None:
    proof.use(levels_positive)
    proof.use(upsilon_gamma_bounds(K_Y=K))
    level = tail_level(3)
    x = n / 2 * d_bound(*sharp).args[1]
    with proof.show(each_direction(Pr(abs(centred_sum(with_response(i, w))) > x) <= 8 * exp(-level))):
        proof.fix(theta)
        proof.use(combination_obeys)
        proof.use(vartheta_gamma_bounds(K_Y=K))
        proof.use(product_tail(U=combination, V=Y, u=sqrt(k) * K, v=K, width=sqrt(k), upsilon=upsilon_gamma, t=level))
    proof.use(d_from_directions(c=8, x=x))


@lemma(assuming=[n >= 2, *assumptions], claim=with_probability(1 - 8 * exp(-t), rip_bound(*sharp)))
def rip_tail(proof: Proof) -> None:
    proof.use(levels_positive)
    proof.use(upsilon_sigma_bounds)
    level, constant = tail_level(5), sqrt(k) * K
    x = n / 2 * rip_bound(*sharp).args[1]
    with proof.show(each_direction(Pr(abs(centred_sum(squared(i, w))) > x) <= 8 * exp(-level))):
        proof.fix(theta)
        proof.use(combination_obeys)
        proof.use(vartheta_sigma_bounds)
        proof.use(
            product_tail(U=combination, V=combination, u=constant, v=constant, width=k, upsilon=upsilon_sigma, t=level)
        )
    proof.use(rip_from_directions(c=8, x=x))


def _signs(proof: Proof) -> None:
    proof.use(levels_positive)
    proof.use(upsilon_gamma_bounds(K_Y=K))
    proof.use(upsilon_sigma_bounds)


@theorem(
    "thm-5.2-sharp",
    assuming=[n >= 2, *assumptions],
    claim=with_probability(1 - 16 * exp(-t), d_bound(*sharp) & rip_bound(*sharp)),
    title="Tails of 𝒟ₙ and RIPₙ under (DEP), together and with explicit constants",
    reading=CAUSAL,
    note="The nets are those of the unit spheres of the supports, which have the printed sizes.",
    nontrivial=[t >= 3],
)
def both_tails(proof: Proof) -> None:
    _signs(proof)
    first, second = (proof.use(one).formula.args[2] for one in (d_tail, rip_tail))
    proof.use(likely_both(A=first, B=second, c=1 - 8 * exp(-t), other=1 - 8 * exp(-t), level=1 - 16 * exp(-t)))


def _with_printed_constant(proof: Proof, tail: Claim, variance: Term) -> None:
    _signs(proof)
    known = proof.use(tail).formula
    proof.use(b_star_small)
    proof.have(sqrt(variance / n) * B_star(nu) <= sqrt(variance / n) * B_nu(nu))
    proof.use(likely_consequence(A=known.args[2], B=proof.goal.args[2], other=known.args[1], level=known.args[1]))


HALVED = f"Each inequality fails with probability at most 8 exp(-t), so both hold with the printed one. {CAUSAL}"


@theorem(
    "thm-5.2-d-repaired",
    assuming=[n >= 2, *assumptions],
    claim=with_probability(1 - 8 * exp(-t), d_bound(B_nu(nu), C)),
    constants={C: [alpha]},
    values={C: dependent_constant(alpha)},
    title="The tail of 𝒟ₙ under (DEP), for n ≥ 2",
    reading=HALVED,
    nontrivial=[t >= 3],
)
def d_repaired(proof: Proof) -> None:
    _with_printed_constant(proof, d_tail, upsilon_gamma * tail_level(3))


@theorem(
    "thm-5.2-rip-repaired",
    assuming=[n >= 2, *assumptions],
    claim=with_probability(1 - 8 * exp(-t), rip_bound(B_nu(nu), C)),
    constants={C: [alpha]},
    values={C: dependent_constant(alpha)},
    title="The tail of RIPₙ under (DEP), with Υ^Σ and for n ≥ 2",
    reading=HALVED,
    nontrivial=[t >= 3],
)
def rip_repaired(proof: Proof) -> None:
    _with_printed_constant(proof, rip_tail, upsilon_sigma * tail_level(5))
