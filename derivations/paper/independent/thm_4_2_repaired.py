"""Theorem 4.2 repaired, as a rate and for finite samples; (a) is under (MExp) and (b) under (JExp).

The rates differ from the printed ones in three ways. The error has max(Υ^Γ, Υ^Σ) in place of Υ^Γ, as the printed
remainder does. The rate of RIPₙ(k) must tend to 0, so that Theorem 3.4 applies. S₂,ₖ must be bounded, which by
Remark 3.7 follows from bounded second moments of the responses.
"""

from derivations.library.asymptotics import Eventually, for_large, log_over_n, vanishes, vanishes_like_root
from derivations.library.measurability import w
from derivations.library.order import two_products
from derivations.library.orlicz_sums import psi_sum_constant
from derivations.library.powers import sqrt_le
from derivations.library.stochastic_order import order_weakened, with_probability
from derivations.paper.counting.definitions import T1
from derivations.paper.independent.arrays import in_every_row, in_row
from derivations.paper.independent.assumptions import JOINT, MARGINAL, B, Tails
from derivations.paper.independent.concentration import sub_weibull_constant
from derivations.paper.independent.cor_4_1 import (
    ARRAY,
    ORDERS,
    U,
    ell,
    in_this_row,
    rate,
    rate_monotone,
    rates,
    rates_defined,
    rows,
)
from derivations.paper.independent.definitions import (
    K,
    alpha,
    error,
    estimators_exist,
    k,
    lambda_n,
    n,
    remainder,
    sizes,
    strength,
    t,
    upsilon_gamma,
    upsilon_sigma,
)
from derivations.paper.independent.directions import tail_level
from derivations.paper.independent.examples import LARGE, V, at_example, four_faces, on_tetrahedron, tetrahedron
from derivations.paper.independent.thm_4_1 import (
    EXPLICIT,
    READING,
    complexity,
    explicit_bounds,
    have_values,
    setting,
)
from derivations.paper.independent.transfer import (
    bounded_strength,
    errors_at_common_rate,
    estimation_bounds,
    estimation_order,
    finite_sample_errors,
    nonsingular,
)
from derivations.tactics import Claim, Proof, lemma, rewriting, theorem
from derivations.terms import And, Eq, Lambda, Max, Term, between, exp, log, number, sqrt, substitute

upsilon = Max(upsilon_gamma, upsilon_sigma)
EXISTENCE = "A sample on which some estimator does not exist counts against the bound."
RATES = f"{ARRAY} Λₙ(k) > 0 in every row, so that the targets exist. {EXISTENCE}"


def squared_rate(spread: Term, scale: Term, size: Term = complexity) -> Term:
    """The form of the printed rates of the remainder."""
    return spread * size / n + scale * log(n) ** (4 / alpha) * size ** (2 / T1(alpha / 2)) / n**2


REMAINDER_RATE = {MARGINAL: squared_rate(upsilon, K**4 * k**2), JOINT: squared_rate(upsilon, K**4)}


def common_rate(tails: Tails) -> Term:
    return rate(upsilon, tails.scales[1])


def conditions(tails: Tails) -> list[Term]:
    return [rows(tails), *nonsingular, bounded_strength, vanishes(Lambda(n, in_row(rates(tails)[1])))]


def _both(tails: Tails) -> Term:
    return estimation_order(error, common_rate(tails)) & estimation_order(remainder, common_rate(tails) ** 2)


def _show_both(proof: Proof, tails: Tails) -> None:
    proof.use(ORDERS[tails])
    (a, b), common = map(in_row, rates(tails)), in_row(common_rate(tails))
    with proof.show(in_every_row(*sizes[1:])):
        proof.fix(n)
        proof.use(proof.have(rows(tails))(n))
    with proof.show(Eventually(n, And(a >= 0, b >= 0, a <= common, b <= common))):
        for_large(proof, n)
        in_this_row(proof, tails)
        proof.have(in_row(sqrt(k) * 1 <= sqrt(k) * sqrt(k)), in_row(K**2 * sqrt(k) <= K**2 * k))
        for spread, scale in zip((upsilon_gamma, upsilon_sigma), tails.scales, strict=True):
            terms = {"V": spread, "U": upsilon, "B": scale, "L": tails.scales[1], "ell": complexity}
            proof.use(rate_monotone(**{name: in_row(term) for name, term in terms.items()}, c=1))
    proof.use(errors_at_common_rate(a=Lambda(n, a), b=Lambda(n, b), rate=Lambda(n, common)))


@lemma(assuming=conditions(MARGINAL), claim=_both(MARGINAL))
def marginal_errors(proof: Proof) -> None:
    _show_both(proof, MARGINAL)


@lemma(assuming=conditions(JOINT), claim=_both(JOINT))
def joint_errors(proof: Proof) -> None:
    _show_both(proof, JOINT)


ERRORS: dict[Tails, Claim] = {MARGINAL: marginal_errors, JOINT: joint_errors}


@lemma(assuming=[n >= 1, alpha > 0, U >= 0, ell >= 1], claim=rate(U, B, ell) ** 2 <= 2 * squared_rate(U, B**2, ell))
def rate_squared(proof: Proof) -> None:
    proof.have(log(n) >= 0)
    proof.use(two_products(a=sqrt(U * ell / n), b=rate(U, B, ell) - sqrt(U * ell / n)))


def _remainder(proof: Proof, tails: Tails) -> None:
    proof.use(ERRORS[tails])
    before, after = in_row(common_rate(tails) ** 2), in_row(REMAINDER_RATE[tails])
    with proof.show(Eventually(n, before <= 2 * after)):
        for_large(proof, n)
        in_this_row(proof, tails)
        proof.use(rate_squared(U=in_row(upsilon), B=in_row(tails.scales[1]), ell=in_row(complexity)))
    valid, Z = (Lambda([n, w], in_row(part)) for part in (estimators_exist, remainder))
    proof.use(order_weakened(valid=valid, Z=Z, a=Lambda(n, before), b=Lambda(n, after), c=2))


@theorem(
    "thm-4.2a-error-repaired",
    assuming=conditions(MARGINAL),
    claim=estimation_order(error, common_rate(MARGINAL)),
    title="Theorem 4.2 under (MExp): the estimation error, with both Υ and a growth condition",
    reading=RATES,
)
def marginal_error(proof: Proof) -> None:
    proof.use(marginal_errors)


@theorem(
    "thm-4.2a-remainder-repaired",
    assuming=conditions(MARGINAL),
    claim=estimation_order(remainder, REMAINDER_RATE[MARGINAL]),
    title="Theorem 4.2 under (MExp): the remainder, with a growth condition",
    reading=RATES,
)
def marginal_remainder(proof: Proof) -> None:
    _remainder(proof, MARGINAL)


@theorem(
    "thm-4.2b-error-repaired",
    assuming=conditions(JOINT),
    claim=estimation_order(error, common_rate(JOINT)),
    title="Theorem 4.2 under (JExp): the estimation error, with both Υ and a growth condition",
    reading=RATES,
)
def joint_error(proof: Proof) -> None:
    proof.use(joint_errors)


@theorem(
    "thm-4.2b-remainder-repaired",
    assuming=conditions(JOINT),
    claim=estimation_order(remainder, REMAINDER_RATE[JOINT]),
    title="Theorem 4.2 under (JExp): the remainder, with a growth condition",
    reading=RATES,
)
def joint_remainder(proof: Proof) -> None:
    _remainder(proof, JOINT)


for _claim in (marginal_error, marginal_remainder):
    _claim.well_defined(rates_defined(MARGINAL))
for _claim in (joint_error, joint_remainder):
    _claim.well_defined(rates_defined(JOINT))


def _large_sample(tails: Tails) -> list[Term]:
    return [*setting, tails.assumed, lambda_n > 0, explicit_bounds(tails)[1] <= lambda_n / 2]


def _likely_bounds(tails: Tails) -> Term:
    return with_probability(1 - 6 * exp(-t), estimation_bounds(*explicit_bounds(tails)))


def _finite_sample(proof: Proof, tails: Tails) -> None:
    have_values(proof, tails)
    proof.use(EXPLICIT[tails])
    d, r = explicit_bounds(tails)
    proof.use(finite_sample_errors(d=d, r=r, s=strength, L=lambda_n, level=1 - 6 * exp(-t)))


@theorem(
    "thm-4.2a-finite",
    assuming=_large_sample(MARGINAL),
    claim=_likely_bounds(MARGINAL),
    title="Theorem 4.2 under (MExp) for finite samples, with explicit constants",
    reading=f"{READING} {EXISTENCE}",
)
def marginal_finite_sample(proof: Proof) -> None:
    _finite_sample(proof, MARGINAL)


@theorem(
    "thm-4.2b-finite",
    assuming=_large_sample(JOINT),
    claim=_likely_bounds(JOINT),
    title="Theorem 4.2 under (JExp) for finite samples, with explicit constants",
    reading=f"{READING} {EXISTENCE}",
)
def joint_finite_sample(proof: Proof) -> None:
    _finite_sample(proof, JOINT)


# The example of examples.py meets the growth conditions.

moderate = [between(0, V, 400), between(0, B, 18)]


@lemma(assuming=[n >= 1, *moderate], claim=abs(at_example(rate(V, B))) <= 200 / sqrt(n))
def example_rate(proof: Proof) -> None:
    size = at_example(complexity)
    proof.have(between(1, size, 3), V * size <= 400 * 3, sqrt(V * size) <= sqrt(1200))
    proof.have(sqrt(V * size) / sqrt(n) <= 35 / sqrt(n), log(n) / n >= 0)
    proof.use(log_over_n)
    proof.have(B * size <= 18 * 3, B * size * (log(n) / n) <= 54 * (2 / sqrt(n)))
    proof.conclude(by=T1)


def _vanishing(tails: Tails) -> Term:
    return vanishes(Lambda(n, at_example(rates(tails)[1])))


@lemma(assuming=[four_faces], claim=_vanishing(MARGINAL) & _vanishing(JOINT))
def example_rates_vanish(proof: Proof) -> None:
    for tails in (MARGINAL, JOINT):
        order = at_example(rates(tails)[1])
        with proof.show(abs(order) <= 200 / sqrt(n), for_all=[n], assuming=[n >= 1]):
            proof.use(tetrahedron)
            proof.use(example_rate(V=at_example(upsilon_sigma), B=at_example(tails.scales[1])))
        proof.use(vanishes_like_root(a=Lambda(n, order), C=200))


def _small(tails: Tails) -> Term:
    return at_example(substitute(explicit_bounds(tails)[1] <= lambda_n / 2, LARGE))


@lemma(assuming=[four_faces], claim=_small(MARGINAL) & _small(JOINT))
def example_is_large(proof: Proof) -> None:
    proof.use(tetrahedron(n=LARGE[n]))
    proof.have(sqrt(at_example(substitute(upsilon_sigma * tail_level(5) / n, LARGE))) <= number(1, 100), by=sqrt_le)
    known = proof.have(Eq(psi_sum_constant(2), 1), by=psi_sum_constant)
    for tails in (MARGINAL, JOINT):
        second = at_example(substitute(explicit_bounds(tails)[1].args[1], LARGE))
        proof.have(second <= number(1, 4), by=[sub_weibull_constant, rewriting(known), T1])


on_tetrahedron(marginal_error, marginal_remainder, joint_error, joint_remainder, also=example_rates_vanish)
on_tetrahedron(marginal_finite_sample, joint_finite_sample, also=example_is_large)
