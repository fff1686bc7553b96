"""Against Theorem 4.2: two triangular arrays, each with p → ∞.

The first, of `reciprocal_response`, meets every hypothesis of the repair too. The second, of `tiny_column`, has 2^n
columns, so that its rates do not tend to 0.
"""

from functools import partial

from derivations.library import anticoncentration, coins, counterexamples, elementary, logic, measurability
from derivations.library.asymptotics import order_one, vanishes, with_constant
from derivations.library.coins import lists_patterns, pattern, tosses
from derivations.library.counterexamples import ON_TOSSES, Values, contradict, evaluated, failure, named, toss_coins
from derivations.library.measurability import Measurable
from derivations.paper.counterexamples import coin_designs, reciprocal_response, tiny_column
from derivations.paper.counterexamples.coin_designs import BOUND, admissible, array, data, fixed, printed, sequences
from derivations.paper.counterexamples.reciprocal_response import covariate, error_rate, fails, ratio, response, root
from derivations.paper.counterexamples.tiny_column import constant_response, tiny_entry
from derivations.paper.proofs.section_4.cor_4_1 import rates, rates_defined, rows
from derivations.paper.proofs.section_4.tail_assumptions import JOINT, MARGINAL, TAILS, Tails
from derivations.paper.proofs.section_4.thm_4_2 import REMAINDER_RATE, conditions
from derivations.paper.statements.section_2 import estimators_exist
from derivations.paper.statements.section_3.regression_map import lambda_n
from derivations.paper.statements.section_4 import theorem_4_2
from derivations.paper.statements.section_4.arrays import estimation_order, in_row, nonsingular, p_grows
from derivations.paper.statements.section_4.sub_weibull import error, remainder
from derivations.paper.statements.section_4.theorem_4_2 import squared_rate
from derivations.paper.statements.symbols import B, F, Y, i, j, n, p, w
from derivations.tactics import Claim, Proof, lemma, lemmas
from derivations.tactics.claims import Script
from derivations.terms import And, Choose, Eq, ForAll, Not, between, ceil, floor
from derivations.trusted.terms.core import HALF, INT, ONE, REAL, ZERO, Fun, Lambda, Term, Var, number, variables
from derivations.trusted.terms.logic import AND

N = Var("N", INT)
U, epsilon, eta = variables("U epsilon eta")

ERROR = {tails: estimation_order(error, error_rate(tails)) for tails in BOUND}
REMAINDER = {tails: estimation_order(remainder, REMAINDER_RATE[tails]) for tails in BOUND}
a = Var("a", Fun(INT, REAL))


@lemmas(
    TAILS,
    claim=lambda tails: And(*(counterexamples.has_values(printed(tails), one[tails]) for one in (ERROR, REMAINDER))),
)
def displays_defined(proof: Proof, tails: Tails) -> None:
    proof.split(rates_defined(tails))


@lemma(assuming=[ForAll(n, n >= 1, between(0, a(n), ratio))], claim=vanishes(a))
def vanishes_below_ratio(proof: Proof) -> None:
    proof.fix(epsilon)
    proof.witness(ceil((720 / epsilon) ** 8))
    proof.fix(n)
    proof.have(((720 / epsilon) ** 8) ** number(1, 8) <= n ** number(1, 8))


def _show_failure(proof: Proof, tails: Tails, values: Values, each_row: Claim, grows: Claim, display: Script) -> None:
    """Show what an array meets, from a lemma about row n, one that p → ∞, and a script against the display."""
    goal = proof.goal
    if goal.op is Not:
        display(proof)
    elif goal is evaluated(values, p_grows):
        proof.use(grows)
    elif goal.op is order_one:
        with_constant(proof, 4, n)
        proof.use(each_row)
    elif goal.op is vanishes:
        rip_rate = evaluated(values, in_row(rates(tails)[1]))
        with proof.show(between(0, rip_rate, ratio), for_all=[n], assuming=[n >= 1]):
            proof.use(each_row)
        proof.use(vanishes_below_ratio(a=Lambda(n, rip_rate)))
    elif any(goal is evaluated(values, each) for each in (rows(tails), nonsingular[0])):
        proof.fix(n)
        proof.use(each_row)
    elif goal.op is AND:
        proof.split(lambda proof: _show_failure(proof, tails, values, each_row, grows, display))
    else:
        proof.use(displays_defined[tails](**named(values)))


# The error

few_columns = floor(root)
RECIPROCAL = {tails: array(tails, few_columns, covariate, response) for tails in BOUND}
reciprocal_row = data(few_columns, covariate, response)


@lemma(claim=evaluated(RECIPROCAL[JOINT], p_grows))
def few_columns_grow(proof: Proof) -> None:
    proof.fix(N)
    proof.witness(ceil(abs(N) ** 8))
    proof.fix(n)
    proof.have((abs(N) ** 8) ** number(1, 8) <= n ** number(1, 8))


@lemma(assuming=[tosses(HALF), n >= 1], claim=And(few_columns >= 1, evaluated(reciprocal_row, fails)))
def reciprocal_rows(proof: Proof) -> None:
    proof.use(coin_designs.vector_has_entries(p=few_columns, entry=covariate))
    proof.use(reciprocal_response.reciprocal_response(**named(reciprocal_row)))


def _error_fails(tails: Tails) -> Term:
    values = RECIPROCAL[tails]
    return And(failure(printed(tails), ERROR[tails], values), evaluated(values, And(*conditions(tails))))


@lemmas(TAILS, assuming=lambda _: [tosses(HALF)], claim=_error_fails)
def error_fails(proof: Proof, tails: Tails) -> None:

    def strays(proof: Proof) -> None:
        order = evaluated(RECIPROCAL[tails], in_row(error_rate(tails)))
        instance = sequences(RECIPROCAL[tails], error, order) | {
            "b": Lambda(n, reciprocal_response.least_error),
            "c": number(1, 12),
            "ratio": Lambda(n, ratio),
        }
        _, _, in_each_row = anticoncentration.not_of_smaller_order.assuming
        proof.use(vanishes_below_ratio(a=ratio))
        with proof.show(
            evaluated({one: instance[one.data] for one in anticoncentration.not_of_smaller_order.bound}, in_each_row)
        ):
            proof.fix(n)
            proof.use(reciprocal_rows)
        proof.use(anticoncentration.not_of_smaller_order(**instance))

    _show_failure(proof, tails, RECIPROCAL[tails], reciprocal_rows, few_columns_grow, strays)


# The remainder

ceiling = fixed(squared_rate(100 * p**2, 81 * p**2))
tiny = 1 / (n * ceiling + 9)


@lemma(
    assuming=[n >= 1, p >= 1, between(0, U, 100 * p**2), between(0, B, 81 * p**2)],
    claim=between(0, fixed(squared_rate(U, B)), ceiling),
)
def rate_below_ceiling(proof: Proof) -> None:
    proof.have(fixed(squared_rate(ONE, ZERO)) >= 0, fixed(squared_rate(ZERO, ONE)) >= 0)


too_large = [fixed(ForAll(w, estimators_exist, remainder > n * abs(REMAINDER_RATE[tails])), tails) for tails in BOUND]
tiny_facts = And(admissible, fixed(And(lambda_n > 0, 1 / lambda_n <= 4)), *too_large)


@lemma(
    assuming=[
        n >= 1,
        p >= 1,
        tosses(HALF),
        lists_patterns(pattern, p, n),
        coin_designs.has_entries(tiny_entry(pattern, eta)),
        constant_response,
        Eq(eta, tiny),
    ],
    claim=tiny_facts,
)
def tiny_remainder(proof: Proof) -> None:
    proof.use(rate_below_ceiling(U=0, B=0))
    most = proof.let("most", ceiling)
    proof.have(n * most >= 0, Eq(eta, 1 / (n * most + 9)))
    proof.have(eta > 0, eta <= 1, Eq(1 / eta, n * most + 9))
    with proof.show(Measurable(w, F(i), tiny_entry(pattern, eta)), for_all=[i, j]):
        proof.use(tiny_column.tiny_entry_measurable)
    proof.use(measurability.measurable_if_equal(F=F(i), X=Y(i), Y=Lambda(w, 1)), for_all=[i])
    proof.use(coin_designs.coin_data_admissible(entry=Lambda([i, j, w], tiny_entry(pattern, eta))))
    proof.use(tiny_column.tiny_column(k=1))
    for tails, large in zip(BOUND, too_large, strict=True):
        order = fixed(REMAINDER_RATE[tails], tails)
        proof.have(n * abs(order) <= n * most, large)


many_columns = floor(2**n)
listing = Choose(pattern, lists_patterns(pattern, many_columns, n))
tiny_covariate = tiny_entry(listing, evaluated({p: many_columns}, tiny))
TINY = {tails: array(tails, many_columns, tiny_covariate, 1) for tails in BOUND}
tiny_row = data(many_columns, tiny_covariate, 1)


@lemma(claim=evaluated(TINY[JOINT], p_grows))
def many_columns_grow(proof: Proof) -> None:
    proof.fix(N)
    proof.witness(2 * N)
    proof.fix(n)
    proof.use(elementary.power_of_two_large)


@lemma(assuming=[tosses(HALF), n >= 1], claim=And(many_columns >= 1, evaluated(tiny_row, tiny_facts)))
def tiny_rows(proof: Proof) -> None:
    proof.use(coins.patterns_exist)
    proof.use(logic.choice(wanted=lists_patterns(pattern, many_columns, n)))
    proof.use(coin_designs.vector_has_entries(p=many_columns, entry=tiny_covariate))
    proof.use(tiny_remainder(**named(tiny_row), pattern=listing, eta=evaluated({p: many_columns}, tiny)))


@lemmas(
    TAILS, assuming=lambda _: [tosses(HALF)], claim=lambda tails: failure(printed(tails), REMAINDER[tails], TINY[tails])
)
def remainder_fails(proof: Proof, tails: Tails) -> None:
    order = evaluated(TINY[tails], in_row(REMAINDER_RATE[tails]))
    strays = partial(coin_designs.exceeds_order, array=TINY[tails], value=remainder, order=order, each_row=tiny_rows)
    _show_failure(proof, tails, TINY[tails], tiny_rows, many_columns_grow, strays)


FEW_COLUMNS = "The example meets every hypothesis of the repair, as the kernel checks. It has k = 1 and p = ⌊n^(1/8)⌋"
MANY_COLUMNS = "The example has k = 1, Λₙ(k) ≥ 1/2 and data between 0 and 1"


@theorem_4_2.thm_4_2a_error.refuted_by(types=ON_TOSSES, note=f"{FEW_COLUMNS}, with K = 3.")
def marginal_error_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, marginal_error_printed, RECIPROCAL[MARGINAL], error_fails[MARGINAL])


@theorem_4_2.thm_4_2a_remainder.refuted_by(types=ON_TOSSES, note=f"{MANY_COLUMNS}, with K = 3.")
def marginal_remainder_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, marginal_remainder_printed, TINY[MARGINAL], remainder_fails[MARGINAL])


@theorem_4_2.thm_4_2b_error.refuted_by(
    types=ON_TOSSES,
    note=f"{FEW_COLUMNS}, with K = 3√p. The same proof serves any smaller p, and for a fixed p this K is bounded.",
)
def joint_error_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, joint_error_printed, RECIPROCAL[JOINT], error_fails[JOINT])


@theorem_4_2.thm_4_2b_remainder.refuted_by(types=ON_TOSSES, note=f"{MANY_COLUMNS}, with K = 3√p.")
def joint_remainder_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, joint_remainder_printed, TINY[JOINT], remainder_fails[JOINT])
