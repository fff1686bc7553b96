"""Theorem 5.3: the rates of the estimation error and of the linear representation under (DEP).

As printed it lacks two hypotheses: that the rate of RIPₙ tends to 0, without which both displays fail
(thm_5_3_printed.py), and that S₂ is bounded. With them the second display holds as printed. The first also takes on the
rate of RIPₙ, which multiplies S₂ in Theorem 3.1. The sharp form keeps S₂ in the rates, and so need not bound it.
"""

from derivations.library.asymptotics import Eventually, for_large, log_over_n, vanishes, vanishes_like_root
from derivations.library.counterexamples import evaluated, named
from derivations.library.measurability import w
from derivations.library.stochastic_order import (
    order_weakened,
)
from derivations.paper.counting.definitions import T1, Omega_n, s_exponent
from derivations.paper.dependent.coin_arrays import array_of, coupled, meet_assumptions, row
from derivations.paper.dependent.definitions import (
    CAUSAL,
    n,
    upsilon_sigma,
)
from derivations.paper.dependent.dice_example import DATA, SAMPLE, causal_dice, causal_tetrahedron, on_dice
from derivations.paper.dependent.products import (
    product_constant,
    upsilon_sigma_bounds,
)
from derivations.paper.dependent.rates import (
    at_row,
    common_rate,
    d_rate,
    deviation_orders,
    rates_compared,
    rates_have_values,
    remainder_rate,
    rip_rate,
    rows,
)
from derivations.paper.deterministic.definitions import S2
from derivations.paper.independent.arrays import for_row, in_every_row, in_row, row_by_row
from derivations.paper.independent.definitions import (
    error,
    estimators_exist,
    remainder,
    sizes,
    strength,
)
from derivations.paper.independent.thm_4_1 import complexity
from derivations.paper.independent.transfer import (
    bounded_strength,
    errors_at_common_rate,
    errors_in_probability,
    estimation_order,
    nonsingular,
    targets_exist,
)
from derivations.tactics import Proof, lemma, rewriting, theorem
from derivations.tactics.claims import Claim
from derivations.terms import (
    And,
    Eq,
    Lambda,
    Term,
    between,
    log,
    sqrt,
)
from derivations.trusted.terms.definedness import defined

ARRAYS = (
    "Row n of a triangular array has its own measure, innovations, data, p, k and K; α and ν are fixed. In every "
    "row 1 ≤ k ≤ p and Λₙ(k) > 0, so that the targets exist. A sample on which some estimator does not exist counts "
    f"against the bound. {CAUSAL}"
)
standing = [rows, *nonsingular]
consistent = vanishes(Lambda(n, row(rip_rate)))


def has_order(value: Term, order: Term) -> Term:
    return estimation_order(value, coupled(order))


def _in_this_row(proof: Proof, known: Claim) -> None:
    """The assumptions at the index n that the block has fixed, and what a lemma makes of them."""
    proof.use(proof.have(rows)(n))
    proof.use(at_row(known))


def terms_have_values(proof: Proof) -> None:
    def row_has_values(proof: Proof) -> None:
        if proof.scope.lookup(rows) is not None:
            _in_this_row(proof, rates_have_values)
        if (positive := proof.scope.lookup(nonsingular[0])) is not None:
            proof.use(proof.know(positive)(n))
            proof.use(for_row(targets_exist))
            proof.have(in_row(S2.defined(*strength.args)))

    row_by_row(proof, row_has_values)


def _prepare(proof: Proof) -> None:
    with proof.show(in_every_row(*sizes[1:])):
        proof.fix(n)
        proof.use(proof.have(rows)(n))
    proof.use(deviation_orders)


RATES = {"a": Lambda(n, row(d_rate)), "b": Lambda(n, row(rip_rate))}
first_order = d_rate + strength * rip_rate


@theorem(
    "thm-5.3-sharp",
    assuming=[*standing, consistent],
    claim=has_order(error, first_order) & has_order(remainder, rip_rate * first_order),
    title="The rates under (DEP), with the strength S₂ in them",
    reading=ARRAYS,
)
def sharp_rates(proof: Proof) -> None:
    _prepare(proof)
    proof.use(errors_in_probability(**RATES))


repaired = [*standing, consistent, bounded_strength]


@lemma(assuming=repaired, claim=has_order(error, common_rate) & has_order(remainder, remainder_rate))
def bounded_rates(proof: Proof) -> None:
    _prepare(proof)
    slower = [
        And(d_rate >= 0, rip_rate >= 0, d_rate <= common_rate, rip_rate <= common_rate),
        common_rate**2 <= 2 * remainder_rate,
    ]
    for comparison in slower:
        with proof.show(Eventually(n, row(comparison))):
            for_large(proof, n)
            _in_this_row(proof, rates_compared)
    proof.use(errors_at_common_rate(**RATES, rate=Lambda(n, row(common_rate))))
    valid, value = (Lambda([n, w], row(part)) for part in (estimators_exist, remainder))
    proof.use(
        order_weakened(valid=valid, Z=value, a=Lambda(n, row(common_rate**2)), b=Lambda(n, row(remainder_rate)), c=2)
    )


@theorem(
    "thm-5.3-error-repaired",
    assuming=repaired,
    claim=has_order(error, common_rate),
    title="The error under (DEP), with both Υ and k for √k, when RIPₙ's rate tends to 0 and S₂ is bounded",
    reading=ARRAYS,
)
def error_rate(proof: Proof) -> None:
    proof.use(bounded_rates)


@theorem(
    "thm-5.3-remainder-repaired",
    assuming=repaired,
    claim=has_order(remainder, remainder_rate),
    title="The printed rate of the remainder under (DEP), when RIPₙ's rate tends to 0 and S₂ is bounded",
    reading=ARRAYS,
)
def representation_rate(proof: Proof) -> None:
    proof.use(bounded_rates)


# An example

ARRAY = array_of(SAMPLE)
example_rate = evaluated(DATA, rip_rate)


@lemma(assuming=[*causal_dice, n >= 1], claim=abs(example_rate) <= 4000 / sqrt(n))
def example_rate_small(proof: Proof) -> None:
    variance, size = evaluated(DATA, upsilon_sigma), evaluated(DATA, complexity)
    proof.use(causal_tetrahedron)
    proof.use(upsilon_sigma_bounds(**named(DATA, upsilon_sigma_bounds)))
    proof.have(variance <= 3300, between(1, size, 3), by=product_constant)
    proof.have(variance * size <= 3300 * 3, sqrt(variance * size) <= sqrt(9900), log(n) / n >= 0)
    proof.use(log_over_n)
    proof.have(sqrt(variance * size) / sqrt(n) <= 100 / sqrt(n), size * (log(n) / n) <= 3 * (2 / sqrt(n)))
    known = proof.have(Eq(s_exponent(2), 1), Eq(T1(1), 1), Eq(Omega_n(n, 1), 80), by=[s_exponent, T1, Omega_n])
    proof.conclude(by=rewriting(known))


@lemma(assuming=causal_dice, claim=evaluated(ARRAY, And(*repaired)))
def example_array(proof: Proof) -> None:
    with proof.show(vanishes(Lambda(n, example_rate))):
        with proof.show(abs(example_rate) <= 4000 / sqrt(n), for_all=[n], assuming=[n >= 1]):
            proof.use(example_rate_small)
        proof.use(vanishes_like_root(a=Lambda(n, example_rate), C=4000))
    meet_assumptions(proof, (evaluated(ARRAY, one) for one in (*standing, bounded_strength)), causal_tetrahedron, 1)


_SHARED = [consistent, bounded_strength, sharp_rates.claim, error_rate.claim, representation_rate.claim]


@lemma(assuming=standing, claim=And(*map(defined, _SHARED)))
def repairs_have_values(proof: Proof) -> None:
    terms_have_values(proof)


def _has_value(proof: Proof) -> None:
    if proof.goal in repairs_have_values.claim.args:
        proof.use(repairs_have_values)
    else:
        terms_have_values(proof)


for _claim in (sharp_rates, error_rate, representation_rate):
    _claim.well_defined(_has_value)
    on_dice(_claim, ARRAY, example_array)
