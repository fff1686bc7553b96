"""(39) as printed. It fails at the last level for n = 15, one coin that acts five steps late, and a large ν."""

from derivations.library.coins import coin, coin_norm, one_coin, tosses
from derivations.library.counterexamples import Values, contradict, evaluated, failure, toss_coins
from derivations.library.coupling import recent_of_one_innovation
from derivations.library.expectation import LINEARITY, E, P, integrable
from derivations.library.lebesgue import (
    has_moment,
    lp,
    lp_at_most,
    lp_difference,
    lp_sum,
    minkowski,
)
from derivations.library.measurability import w
from derivations.library.powers import exp_above_tangent
from derivations.library.sums import sum_le_constant, sum_one_term
from derivations.paper.counting.definitions import T1, block_length, level_count, s_exponent
from derivations.paper.dependent.definitions import (
    Z,
    adjusted,
    alpha,
    centred,
    i,
    k,
    n,
    nu,
    process,
    psi,
)
from derivations.paper.dependent.delayed import bounded_delayed
from derivations.paper.dependent.levels import ell, p
from derivations.paper.dependent.norms import psi_nonnegative
from derivations.paper.dependent.thm_b_1 import C
from derivations.paper.dependent.thm_b_1_levels import M, level, level_bound, summand
from derivations.paper.dependent.thm_b_1_printed import WITH_CONSTANT, at, supposed_constant
from derivations.paper.dependent.thm_b_1_terms import xi
from derivations.tactics import Proof, equals, le, lemma, lt, refutation, rewriting
from derivations.terms import (
    HALF,
    And,
    Eq,
    If,
    Lambda,
    Sum,
    between,
    log,
    number,
    sqrt,
)

late_coin = process(If(Eq(i, 6), 1, 0) * (coin(i - 5, w) - HALF))
LATE: Values = {Z: late_coin, n: 15, ell: 3, alpha: 1, p: 2}
late_level = evaluated(LATE, M(n))


@lemma(claim=at(LATE, Eq(level_count(n), 3), Eq(xi(ell), 15), Eq(xi(ell - 1), 4)))
def levels_of_fifteen(proof: Proof) -> None:
    proof.have(between(3, log(15) / log(2), number(79, 20)))
    proof.have(Eq(level_count(15), 3), by=level_count)
    proof.conclude(by=block_length)


@lemma(
    assuming=[tosses(HALF)],
    claim=And(centred(P, 15, late_coin), has_moment(2, late_level), lp(2, late_level) >= number(1, 5)),
)
def late_level_large(proof: Proof) -> None:
    proof.use(levels_of_fifteen)
    term = evaluated(LATE, summand)
    gap = term - late_coin(k, w)
    with proof.show(And(integrable(late_coin(k, w)), Eq(E(late_coin(k, w)), 0)), for_all=[k]) as mean:
        proof.use(one_coin(i=k - 5, q=HALF))
        proof.conclude(by=LINEARITY)
    with proof.show(lp_at_most(2, gap, 0), for_all=[k]):
        proof.use(mean(k))
        errors = []
        for lag in (xi(ell), xi(ell - 1)):
            step = proof.use(recent_of_one_innovation(X=late_coin(k), i=k, m=evaluated(LATE, lag), l=k - 5, r=2))
            errors.append(step.formula.args[0].args[2])
        proof.use(lp_difference(r=2, X=errors[0], Y=errors[1]))
        proof.have(Eq(Lambda(w, errors[0](w) - errors[1](w)), Lambda(w, gap)))
    proof.use(lp_sum(r=2, Z=Lambda([k, w], gap), m=1, n=15))
    proof.use(sum_le_constant(f=Lambda(k, lp(2, gap)), m=1, n=15, c=0))
    toss, error = coin(1, w) - HALF, Sum(k, 1, 15, gap)
    with proof.show(Eq(error, late_level - toss), for_all=[w]):
        proof.use(sum_one_term(f=Lambda(k, late_coin(k, w)), m=1, n=15, k=6))
    proof.have(Eq(Lambda(w, error), Lambda(w, late_level - toss)))
    proof.use(coin_norm(i=1, q=HALF, r=2))
    proof.use(lp_difference(r=2, X=coin(1), Y=Lambda(w, HALF)))
    proof.use(minkowski(r=2, X=Lambda(w, late_level - toss), Y=Lambda(w, toss)))
    proof.use(lp_difference(r=2, X=Lambda(w, late_level), Y=Lambda(w, late_level - toss)))
    proof.use(minkowski(r=2, X=Lambda(w, toss), Y=Lambda(w, HALF)))


level_claim = lp(p, M(n)) <= level_bound(2)
rest = evaluated(LATE, p ** (1 / T1(s_exponent(alpha))) * log(n) ** (1 / s_exponent(alpha)) * sqrt(xi(ell)))
bracket = sqrt(180) + abs(C) * rest


@lemma(assuming=[tosses(HALF), nu >= 50 * bracket], claim=failure([*level, p >= 2], level_claim, LATE))
def late_level_fails(proof: Proof) -> None:
    proof.use(levels_of_fifteen)
    proof.have(rest >= 0, bracket >= 1, nu > 0)
    proof.use(late_level_large)
    proof.use(bounded_delayed(Z=late_coin, n=15, lag=5, alpha=1, c=HALF))
    proof.use(psi_nonnegative(Z=late_coin, n=15, alpha=1))
    size, norm, length = (evaluated(LATE, term) for term in (adjusted(2), psi(), xi(ell)))
    proof.calc(C * (norm * rest), le(abs(C) * (norm * rest)), le(abs(C) * (6**nu * rest)))
    proof.have(size * sqrt(180) <= 6**nu * sqrt(180))
    growth = number(5, 4) ** nu
    proof.have(nu / 5 <= nu * log(number(5, 4)), growth > 10 * bracket, by=exp_above_tangent(nu * log(number(5, 4))))
    proof.calc(
        evaluated(LATE, level_bound(2)),
        le(2 * 2**nu / length**nu * (6**nu * bracket)),
        equals(2 / growth * bracket, by=rewriting(Eq(length, 15))),
        lt(2 / growth * (growth / 10)),
    )


@refutation(
    "eq-39",
    assuming=[*level, p >= 2],
    claim=level_claim,
    title="The moments of one level",
    weight="substantive",
    erratum="The bound inherits the factor 2^ν of (38), which is too small at the last level, and no C_α makes up for "
    "it when ν is large. It holds with 4^ν, and the conclusion (40) is not affected.",
    repair="eq-39-repaired",
    **WITH_CONSTANT,
)
def level_printed(proof: Proof) -> None:
    supposed, constant = supposed_constant(proof, 1)
    proof.let("nu", evaluated({C: constant}, 50 * bracket))
    toss_coins(proof, HALF)
    contradict(proof, supposed, level_printed, LATE, late_level_fails, C=constant)
