"""Theorem 5.3 as printed, and the example against it. Its repairs are in thm_5_3.py.

The theorem does not ask that its rates tend to 0, and Theorem 3.4 applies only once RIPₙ is below Λₙ. With 2^n columns
of bounded entries, independent over time, one column is tiny in the sample, and its estimate exceeds any given rate.
"""

from functools import partial

from derivations.library.coins import lists_patterns, pattern, patterns_exist, tosses
from derivations.library.coordinates import vector_coordinate
from derivations.library.counterexamples import (
    ON_TOSSES,
    Values,
    contradict,
    evaluated,
    failure,
    has_values,
    named,
    toss_coins,
)
from derivations.library.coupling import F
from derivations.library.logic import choice
from derivations.library.measurability import Measurable, w
from derivations.library.powers import exponent_le_exponent
from derivations.library.stochastic_order import Pn
from derivations.paper.dependent.coin_arrays import array_of, meet_assumptions, row
from derivations.paper.dependent.coin_processes import bounded_dep, design, entry
from derivations.paper.dependent.definitions import K, X, Y, alpha, dep, i, j, k, n, nu, p, process, upsilon_gamma
from derivations.paper.dependent.products import ceiling, dep_second_moments, upsilon_gamma_bounds, upsilon_sigma_bounds
from derivations.paper.dependent.rates import d_rate, larger_upsilon, rate, rate_grows, remainder_rate, squared_rate
from derivations.paper.dependent.thm_5_3 import (
    ARRAYS,
    has_order,
    standing,
    terms_have_values,
)
from derivations.paper.independent.coin_designs import growing
from derivations.paper.independent.definitions import error, estimators_exist, lambda_n, remainder
from derivations.paper.independent.thm_4_1 import complexity, level_bounds
from derivations.paper.independent.thm_4_2_arrays import many_columns_grow
from derivations.paper.independent.tiny_column import (
    beyond_every_order,
    eta,
    tiny_column,
    tiny_entry,
    tiny_entry_measurable,
)
from derivations.tactics import Proof, evident, lemma, refutation, rewriting
from derivations.terms import HALF, And, Choose, Eq, ForAll, Lambda, Term, between, define, floor, sqrt, variables

printed = [*standing, growing]
READING = f"p tends to infinity with n. {ARRAYS}"
error_claim, remainder_claim = has_order(error, d_rate), has_order(remainder, remainder_rate)
ERRATUM = (
    "The theorem omits the hypothesis that its rates tend to 0, which Theorem 3.4 needs. The example, with k = 1 and "
    "2^n columns of bounded entries that are independent over time, shows only that."
)
largest_upsilon = (4 * ceiling) ** 2
above_rates = rate(largest_upsilon, k) + squared_rate(largest_upsilon)
tiny = 1 / (n * above_rates + 9)
FIXED: Values = {k: 1, K: 2, alpha: 1, nu: 1, Y: process(1)}


x, y = variables("x y")
scaled_size = evident("scaled_size", assuming=[n >= 1, between(0, x, y)], claim=n * abs(x) <= n * y)


def tiny_design(table: Term, small: Term) -> Term:
    return Lambda([i, j, w], tiny_entry(table, small))


@lemma(
    assuming=[dep, between(1, k, p), Eq(k, 1), Eq(K, 2)],
    claim=And(between(0, d_rate, above_rates), between(0, remainder_rate, above_rates)),
)
def rates_bounded(proof: Proof) -> None:
    proof.use(upsilon_gamma_bounds(K_Y=K))
    proof.use(upsilon_sigma_bounds)
    known = proof.have(Eq(k, 1), Eq(K, 2))
    proof.have(
        *(Eq(most**2, largest_upsilon) for most in (ceiling * sqrt(k) * K * K, ceiling * k * K**2)), by=rewriting(known)
    )
    proof.use(level_bounds(t=0, base=1))
    for variance, scale in ((upsilon_gamma, sqrt(k)), (larger_upsilon, k)):
        proof.use(rate_grows(upsilon=variance, width=scale, larger=largest_upsilon, h=complexity))


too_large = [
    ForAll(w, estimators_exist, value > n * abs(order))
    for value, order in ((error, d_rate), (remainder, remainder_rate))
]
ONE_ROW: Values = {**FIXED, X: evaluated({entry: tiny_design(pattern, eta)}, design)}


@lemma(
    assuming=[n >= 1, p >= 1, tosses(HALF), lists_patterns(pattern, p, n), Eq(eta, evaluated(FIXED, tiny))],
    claim=evaluated(ONE_ROW, And(dep, lambda_n > 0, 1 / lambda_n <= 4, *too_large)),
)
def one_row_fails(proof: Proof) -> None:
    here = partial(evaluated, ONE_ROW)
    most = proof.let("most", here(above_rates))
    proof.use(level_bounds(t=0, base=1, k=1))
    proof.use(
        rate_grows(**named(FIXED, rate_grows), upsilon=0, width=0, larger=here(largest_upsilon), h=here(complexity))
    )
    proof.have(n * most >= 0, Eq(eta, 1 / (n * most + 9)))
    proof.have(eta > 0, eta <= 1, Eq(1 / eta, n * most + 9))
    with proof.show(ForAll([i, j], Measurable(w, F(i), tiny_entry(pattern, eta)))):
        proof.fix(i, j)
        proof.use(tiny_entry_measurable)
    proof.use(bounded_dep(entry=tiny_design(pattern, eta), Y=process(1), alpha=1, nu=1))
    proof.use(dep_second_moments(**named(ONE_ROW, dep_second_moments)))
    proof.have(
        ForAll([i, j, w], between(1, j, p), Eq(here(X)(i, w)[j], tiny_entry(pattern, eta))), by=vector_coordinate
    )
    proof.use(tiny_column(**named(ONE_ROW, tiny_column)))
    proof.use(rates_bounded(**named(ONE_ROW)))
    for order in (d_rate, remainder_rate):
        proof.use(scaled_size(x=here(order), y=most, n=n))


columns = floor(2**n)
pattern_table = define(
    "pattern_table",
    [n],
    Choose(pattern, lists_patterns(pattern, columns, n)),
    text="patterns(#1)",
    latex=r"\mathrm{patterns}_{#1}",
    doc="A list of the 2^n patterns that n coins can show, for the example against Theorem 5.3.",
)
tiny_value = define(
    "tiny_value",
    [n],
    evaluated({**FIXED, p: columns}, tiny),
    text="η(#1)",
    latex=r"\eta_{#1}",
    doc="The small entry of the example against Theorem 5.3. Its reciprocal is over n times either rate.",
)
ARRAY = array_of({**FIXED, p: columns, entry: tiny_design(pattern_table(n), tiny_value(n))})
at = partial(evaluated, ARRAY)


@lemma(
    assuming=[tosses(HALF), n >= 1],
    claim=evaluated(ARRAY, row(And(dep, between(1, k, p), lambda_n > 0, 1 / lambda_n <= 4, *too_large))),
)
def every_row_fails(proof: Proof) -> None:
    proof.use(patterns_exist)
    proof.use(choice(wanted=Lambda(pattern, lists_patterns(pattern, columns, n))))
    proof.use(exponent_le_exponent(x=2, a=0, b=n))
    proof.have(lists_patterns(pattern_table(n), columns, n), by=pattern_table)
    proof.have(Eq(tiny_value(n), tiny_value.body), by=tiny_value)
    proof.use(one_row_fails(p=columns, pattern=pattern_table(n), eta=tiny_value(n)))


@lemma(claim=And(has_values(printed, error_claim), has_values(printed, remainder_claim)))
def displays_have_values(proof: Proof) -> None:
    terms_have_values(proof)


@lemma(assuming=[tosses(HALF)], claim=at(And(*printed)))
def assumptions_hold(proof: Proof) -> None:
    proof.use(many_columns_grow)
    meet_assumptions(proof, map(at, standing), every_row_fails, 4)


@lemma(assuming=[tosses(HALF)], claim=And(~at(error_claim), ~at(remainder_claim)))
def rates_exceeded(proof: Proof) -> None:
    for wanted, value, order in zip(proof.goal.args, (error, remainder), (d_rate, remainder_rate), strict=True):
        valid, size, limit = (at(row(part)) for part in (estimators_exist, value, order))
        with proof.show(wanted):
            with proof.show(ForAll([n, w], n >= 1, valid, size > n * abs(limit))):
                proof.fix(n, w)
                proof.use(every_row_fails)
            sequences = {"valid": Lambda([n, w], valid), "Z": Lambda([n, w], size), "a": Lambda(n, limit)}
            proof.use(beyond_every_order(Pn=ARRAY[Pn], **sequences))


@lemma(
    assuming=[tosses(HALF)], claim=And(*(failure(printed, claim, ARRAY) for claim in (error_claim, remainder_claim)))
)
def displays_fail(proof: Proof) -> None:
    proof.use(assumptions_hold)
    proof.use(rates_exceeded)
    proof.use(displays_have_values(**named(ARRAY)))


@refutation(
    "thm-5.3-error",
    assuming=printed,
    claim=error_claim,
    types=ON_TOSSES,
    title="The rate of the error under (DEP)",
    reading=READING,
    weight="substantive",
    erratum=f"{ERRATUM} The proof also needs S₂ bounded, and gives the rate of RIPₙ where that is the slower.",
    note="The repair has max(Υ^Γ, Υ^Σ) for Υ^Γ and k for √k. Whether the printed rate holds under the two added "
    "hypotheses alone is not settled here.",
    repair="thm-5.3-error-repaired",
)
def error_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, error_printed, ARRAY, displays_fail)


@refutation(
    "thm-5.3-remainder",
    assuming=printed,
    claim=remainder_claim,
    types=ON_TOSSES,
    title="The rate of the remainder under (DEP)",
    reading=f"O_p(a) + K⁴ O_p(b) is read as O_p(a + K⁴ b). {READING}",
    weight="substantive",
    erratum=f"{ERRATUM} With that hypothesis, and S₂ bounded, it holds as printed.",
    repair="thm-5.3-remainder-repaired",
)
def remainder_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, remainder_printed, ARRAY, displays_fail)
