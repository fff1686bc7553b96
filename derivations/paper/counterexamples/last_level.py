"""Against (39): it fails at the last level for n = 15, one coin that acts five steps late, and a large ν."""

from derivations.library import coins, coupling, lebesgue, powers, sums
from derivations.library.coins import coin, tosses
from derivations.library.counterexamples import ON_TOSSES, Values, contradict, evaluated, failure, toss_coins
from derivations.library.expectation import LINEARITY, E, integrable
from derivations.library.lebesgue import has_moment, lp, lp_at_most
from derivations.paper.counterexamples.thm_b_1 import at, supposed_constant
from derivations.paper.proofs.section_5 import dependence_norms, one_innovation
from derivations.paper.statements.appendix_b import theorem_b_1
from derivations.paper.statements.appendix_b.lemma_b_2 import level_count
from derivations.paper.statements.appendix_b.theorem_b_1 import M, block_length, level_bound, one_level, summand, xi
from derivations.paper.statements.section_4.theorem_4_1 import T1
from derivations.paper.statements.section_5.dependence import centred, process, psi, s_exponent
from derivations.paper.statements.symbols import C, P, Z, alpha, ell, i, k, n, nu, w
from derivations.tactics import Proof, equals, le, lemma, lt, rewriting
from derivations.terms import HALF, And, Eq, If, Lambda, Sum, Var, between, log, number, sqrt

p = Var("p")
late_coin = process(If(Eq(i, 6), 1, 0) * (coin(i - 5, w) - HALF))
LATE: Values = {Z: late_coin, n: 15, ell: 3, alpha: 1, p: 2}
late_level = evaluated(LATE, M(n))


@lemma(claim=at(LATE, Eq(level_count(n), 3), Eq(xi(ell), 15), Eq(xi(ell - 1), 4)))
def levels_of_fifteen(proof: Proof) -> None:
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
    proof.have(And(integrable(late_coin(k, w)), Eq(E(late_coin(k, w)), 0)), by=LINEARITY, for_all=[k])
    with proof.show(lp_at_most(2, gap, 0), for_all=[k]):
        lags = [evaluated(LATE, xi(level)) for level in (ell, ell - 1)]
        kept = [If(between(k - lag, k - 5, k), late_coin(k, w), E(late_coin(k, w))) for lag in lags]
        errors = [
            Lambda(w, evaluated(LATE, theorem_b_1.approximation(k, lag)) - one)
            for lag, one in zip(lags, kept, strict=True)
        ]
        for lag in lags:
            proof.use(coupling.recent_of_one_innovation(X=late_coin(k), i=k, m=lag, l=k - 5, r=2))
        proof.use(lebesgue.lp_difference(r=2, X=errors[0], Y=errors[1]))
        proof.have(Eq(Lambda(w, errors[0](w) - errors[1](w)), Lambda(w, gap)))
    proof.use(lebesgue.lp_sum(r=2, Z=gap, m=1, n=15))
    proof.use(sums.sum_le_constant(f=lp(2, gap), m=1, n=15, c=0))
    toss, error = coin(1, w) - HALF, Sum(k, 1, 15, gap)
    proof.use(sums.sum_one_term(f=late_coin(k, w), m=1, n=15, k=6), for_all=[w])
    proof.have(Eq(Lambda(w, error), Lambda(w, late_level - toss)))
    proof.use(coins.coin_norm(i=1, q=HALF, r=2))
    proof.use(lebesgue.lp_difference(r=2, X=coin(1), Y=HALF))
    proof.use(lebesgue.minkowski(r=2, X=late_level - toss, Y=toss))
    proof.use(lebesgue.lp_difference(r=2, X=late_level, Y=late_level - toss))
    proof.have(lp_at_most(2, toss + HALF, lp(2, toss) + lp(2, HALF)), by=lebesgue.minkowski)


level_claim = lp(p, M(n)) <= level_bound(2)
rest = evaluated(LATE, p ** (1 / T1(s_exponent(alpha))) * log(n) ** (1 / s_exponent(alpha)) * sqrt(xi(ell)))
bracket = sqrt(180) + abs(C) * rest


@lemma(assuming=[tosses(HALF), nu >= 50 * bracket], claim=failure([*one_level, p >= 2], level_claim, LATE))
def late_level_fails(proof: Proof) -> None:
    proof.use(levels_of_fifteen)
    proof.use(late_level_large)
    proof.use(one_innovation.bounded_delayed(Z=late_coin, n=15, lag=5, alpha=1, c=HALF))
    proof.use(dependence_norms.psi_nonnegative(Z=late_coin, n=15, alpha=1))
    norm, length = evaluated(LATE, psi()), evaluated(LATE, xi(ell))
    proof.calc(C * (norm * rest), le(abs(C) * (norm * rest)), le(abs(C) * (6**nu * rest)))
    growth = number(5, 4) ** nu
    proof.have(growth > 10 * bracket, by=powers.exp_above_tangent(nu * log(number(5, 4))))
    proof.calc(
        evaluated(LATE, level_bound(2)),
        le(2 * 2**nu / length**nu * (6**nu * bracket)),
        equals(2 / growth * bracket, by=rewriting(Eq(length, 15))),
        lt(2 / growth * (growth / 10)),
    )


@theorem_b_1.eq_39.refuted_by(types=ON_TOSSES)
def level_printed(proof: Proof) -> None:
    supposed, constant = supposed_constant(proof, 1)
    proof.let("nu", evaluated({C: constant}, 50 * bracket))
    toss_coins(proof, HALF)
    contradict(proof, supposed, level_printed, LATE, late_level_fails, C=constant)
