"""Corollary 4.1: the rates of 𝒟ₙ(k) and RIPₙ(k). The lemmas keep K in the rates, as Theorem 4.2 does."""

from derivations.library import powers, stochastic_order
from derivations.library.asymptotics import Eventually, for_large, order_one
from derivations.library.stochastic_order import Pn, with_probability
from derivations.paper.proofs.examples.corners import on_tetrahedron
from derivations.paper.proofs.section_4 import thm_4_1
from derivations.paper.proofs.section_4.array_rows import for_row, row_by_row
from derivations.paper.proofs.section_4.tail_assumptions import FINITE, JOINT, MARGINAL, Tails, upsilons_exist
from derivations.paper.proofs.section_4.thm_4_1 import EXPLICIT, have_values, lead
from derivations.paper.statements.section_2 import Gamma_n, Sigma_n, moments, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.regression_map import sizes
from derivations.paper.statements.section_4 import theorem_4_1
from derivations.paper.statements.section_4.arrays import Kn, in_every_row, in_row, nonsingular
from derivations.paper.statements.section_4.sub_weibull import d_n, independent, rip_n
from derivations.paper.statements.section_4.theorem_4_1 import T1, complexity, rate, upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import B, C, K, alpha, c, k, n, t, w
from derivations.tactics import Claim, Proof, lemma
from derivations.tactics.claims import Script
from derivations.terms import HALF, ONE, TRUE, And, Exists, Lambda, Term, exp, log, sqrt, variables

g, L, u, U, V, ell = variables("g L u U V ell")


def rates(tails: Tails) -> tuple[Term, Term]:
    """The rates of 𝒟ₙ(k) and of RIPₙ(k)."""
    return rate(upsilon_gamma, tails.scales[0]), rate(upsilon_sigma, tails.scales[1])


def rows(tails: Tails) -> Term:
    return in_every_row(*sizes[1:], independent, tails.assumed)


def _multiple(factor: Term, growth: Term) -> Term:
    return lead * sqrt(growth) + factor * 2 ** (2 / alpha) * growth ** (1 / T1(alpha / 2))


@lemma(
    assuming=[n >= 2, alpha > 0, V >= 0, B >= 0, c > 0, g > 0, ell >= 1, u >= 1, u <= g * ell],
    claim=theorem_4_1.deviation_bound(lead, V, c * B, u) <= _multiple(c, g) * rate(V, B, ell),
)
def bound_at_rate(proof: Proof) -> None:
    exponent = 1 / T1(alpha / 2)
    proof.have(log(n) > 0, log(2) <= log(n), V * u / n <= V * (g * ell) / n)
    proof.use(powers.power_le_power(x=V * u / n, y=V * (g * ell) / n, a=HALF))
    proof.use(powers.power_le_power(x=log(2 * n), y=2 * log(n), a=2 / alpha))
    proof.use(powers.power_le_power(x=u, y=g * ell, a=exponent))
    before, after = log(2 * n) ** (2 / alpha) * u**exponent, (2 * log(n)) ** (2 / alpha) * (g * ell) ** exponent
    proof.have(before <= after, c * B / n * before <= c * B / n * after)
    proof.have(lead * sqrt(V * u / n) <= lead * sqrt(V * (g * ell) / n))


@lemma(
    assuming=[n >= 1, alpha > 0, ell >= 1, V >= 0, B >= 0, c >= 1, V <= U, c * L >= B],
    claim=(rate(V, B, ell) >= 0) & (rate(V, B, ell) <= c * rate(U, L, ell)),
)
def rate_monotone(proof: Proof) -> None:
    factor = log(n) ** (2 / alpha) * ell ** (1 / T1(alpha / 2)) / n
    proof.have(log(n) >= 0, V * ell / n <= U * ell / n, sqrt(V * ell / n) <= sqrt(U * ell / n))
    proof.have(1 * sqrt(U * ell / n) <= c * sqrt(U * ell / n), factor * B <= factor * (c * L))


def _multiples(tails: Tails) -> list[Term]:
    return [_multiple(theorem_4_1.constant * factor, t + 3) for factor in tails.factors]


def _at_rates(tails: Tails) -> Term:
    parts = zip((d_n, rip_n), _multiples(tails), rates(tails), strict=True)
    return And(*(with_probability(1 - 6 * exp(-t), abs(value) <= multiple * order) for value, multiple, order in parts))


def _show_at_rates(proof: Proof, tails: Tails) -> None:
    have_values(proof, tails)
    likely = proof.use(EXPLICIT[tails]).formula
    parts = zip((upsilon_gamma, upsilon_sigma), tails.factors, tails.scales, (3, 5), _at_rates(tails).args, strict=True)
    for upsilon, factor, scale, base, goal in parts:
        proof.use(
            bound_at_rate(
                V=upsilon,
                c=theorem_4_1.constant * factor,
                B=scale,
                u=theorem_4_1.tail_level(base),
                g=t + 3,
                ell=complexity,
            )
        )
        proof.use(
            stochastic_order.likely_consequence(
                A=likely.args[2], B=goal.args[2], level=goal.args[1], other=goal.args[1]
            )
        )


@lemma(assuming=[*theorem_4_1.independent_sample, n >= 2, MARGINAL.assumed], claim=_at_rates(MARGINAL))
def marginal_at_rates(proof: Proof) -> None:
    _show_at_rates(proof, MARGINAL)


@lemma(assuming=[*theorem_4_1.independent_sample, n >= 2, JOINT.assumed], claim=_at_rates(JOINT))
def joint_at_rates(proof: Proof) -> None:
    _show_at_rates(proof, JOINT)


well_posed = And(
    alpha > 0,
    K > 0,
    complexity >= 1,
    moments,
    upsilons_exist,
    Sigma_n.defined(*true_Sigma.args),
    Gamma_n.defined(*true_Gamma.args),
)


@lemma(assuming=[*sizes, MARGINAL.assumed], claim=well_posed)
def marginal_well_posed(proof: Proof) -> None:
    proof.use(FINITE[MARGINAL])
    proof.use(thm_4_1.level_bounds(t=0, base=1))


@lemma(assuming=[*sizes, JOINT.assumed], claim=well_posed)
def joint_well_posed(proof: Proof) -> None:
    proof.use(FINITE[JOINT])
    proof.use(thm_4_1.level_bounds(t=0, base=1))


WELL_POSED: dict[Tails, Claim] = {MARGINAL: marginal_well_posed, JOINT: joint_well_posed}


def in_this_row(proof: Proof, tails: Tails) -> None:
    """The assumptions at the index n that the block has fixed, and the signs that they give."""
    proof.use(proof.have(rows(tails))(n))
    proof.use(for_row(WELL_POSED[tails]))


def rates_defined(tails: Tails) -> Script:
    """The script that shows the terms of a statement about an array to have values."""

    def signs(proof: Proof) -> None:
        if proof.scope.lookup(rows(tails)) is not None:
            in_this_row(proof, tails)
        if (positive := proof.scope.lookup(nonsingular[0])) is not None:
            proof.use(proof.know(positive)(n))

    return lambda proof: row_by_row(proof, signs)


def _show_orders(proof: Proof, tails: Tails, at_rates: Claim) -> None:
    each_row = proof.have(rows(tails))
    with proof.show(alpha > 0):
        proof.use(each_row(1))
    for value, multiple, order in zip((d_n, rip_n), _multiples(tails), rates(tails), strict=True):
        bound = with_probability(1 - 6 * exp(-t), in_row(abs(value) <= C * order), Pn(n))
        with proof.show(Exists(C, C > 0, Eventually(n, bound)), for_all=[t], assuming=[t >= 0]):
            proof.witness(multiple)
            with proof.show(proof.goal.args[1]):
                for_large(proof, n, least=2)
                proof.use(each_row(n))
                proof.use(for_row(at_rates))
        proof.use(stochastic_order.order_from_tail(c=6, Z=Lambda([n, w], in_row(value)), a=Lambda(n, in_row(order))))


@lemma(assuming=[rows(MARGINAL)], claim=theorem_4_1.have_orders(*rates(MARGINAL)))
def marginal_orders(proof: Proof) -> None:
    _show_orders(proof, MARGINAL, marginal_at_rates)


@lemma(assuming=[rows(JOINT)], claim=theorem_4_1.have_orders(*rates(JOINT)))
def joint_orders(proof: Proof) -> None:
    _show_orders(proof, JOINT, joint_at_rates)


ORDERS: dict[Tails, Claim] = {MARGINAL: marginal_orders, JOINT: joint_orders}


def _without_k(proof: Proof, tails: Tails, weights: tuple[Term, Term]) -> None:
    proof.use(ORDERS[tails])
    bounded = proof.obtain(C, order_one(Kn)).formula.args[1]
    for value, upsilon, scale, weight in zip(
        (d_n, rip_n), (upsilon_gamma, upsilon_sigma), tails.scales, weights, strict=True
    ):
        before, after = in_row(rate(upsilon, scale)), in_row(rate(upsilon, weight))
        with proof.show(Eventually(n, before <= (1 + C**2) * after)):
            for_large(proof, n, bounded)
            in_this_row(proof, tails)
            proof.have(Kn(n) ** 2 <= C**2, in_row(weight * K**2 <= weight * (1 + C**2)))
            proof.use(
                rate_monotone(
                    **{
                        name: in_row(term)
                        for name, term in {
                            "V": upsilon,
                            "U": upsilon,
                            "B": scale,
                            "L": weight,
                            "ell": complexity,
                        }.items()
                    },
                    c=1 + C**2,
                )
            )
        sequences = {"Z": Lambda([n, w], in_row(value)), "a": Lambda(n, before), "b": Lambda(n, after)}
        proof.use(stochastic_order.order_weakened(valid=Lambda([n, w], TRUE), **sequences, c=1 + C**2))


@theorem_4_1.cor_4_1a.proved_by
def marginal_rates(proof: Proof) -> None:
    _without_k(proof, MARGINAL, (sqrt(k), k))


marginal_rates.well_defined(rates_defined(MARGINAL))


@theorem_4_1.cor_4_1b.proved_by
def joint_rates(proof: Proof) -> None:
    _without_k(proof, JOINT, (ONE, ONE))


joint_rates.well_defined(rates_defined(JOINT))
on_tetrahedron(marginal_rates, joint_rates)
