"""Lower bounds in probability: a sum of n fair coins strays by about √n, and what strays is not O_p of less."""

from derivations.library.asymptotics import vanishes
from derivations.library.coins import coin, excess, excess_variance, one_coin, toss, tosses
from derivations.library.coupling import F
from derivations.library.events import Pr, Probability, is_event, probability_is_mean, probability_monotone
from derivations.library.expectation import (
    LINEARITY,
    E,
    integrable,
    integrable_if_equal,
    integrable_product,
    mean_le_mean,
)
from derivations.library.independence import independent_of_partial_sum, independent_subfamily, mean_of_product
from derivations.library.logic import by_induction
from derivations.library.measurability import X, indicator, w
from derivations.library.sigma_algebras import everywhere, generated
from derivations.library.stochastic_order import O_p, Pn, Z, a, b, valid
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, equals, le, lemma, rewriting
from derivations.terms import HALF, INT, REAL, And, Eq, ForAll, Fun, Lambda, Max, Var, between, number, variables

i, n, N, N1 = variables("i n N N1", INT)
B, c, C, x, y = variables("B c C x y")
ratio = Var("ratio", Fun(INT, REAL))


@lemma(
    assuming=[Eq(y, HALF) | Eq(y, -HALF)],
    claim=Eq((x + y) ** 4, x**4 + (4 * x**3 + x) * y + number(3, 2) * x**2 + number(1, 16)),
)
def fourth_power_step(proof: Proof) -> None:
    for value in (HALF, -HALF):
        with proof.case(Eq(y, value)):
            proof.conclude(by=rewriting(proof.have(Eq(y, value))))


@lemma(assuming=[tosses(HALF), n >= 0], claim=And(integrable(excess(n) ** 4), E(excess(n) ** 4) <= 3 * n**2 / 16))
def excess_fourth_moment(proof: Proof) -> None:
    so_far, step = excess(N), coin(N + 1, w) - HALF
    spread = And(integrable(so_far**4), E(so_far**4) <= 3 * N**2 / 16)
    with by_induction(proof, N, 0, spread, base=rewriting(sum_empty)) as up_to:
        proof.use(one_coin(i=N + 1, q=HALF))
        proof.use(excess_variance(n=N))
        proof.have(Eq(E(step), 0), by=LINEARITY)
        proof.have(ForAll(i, integrable(toss)), integrable(so_far))
        proof.use(integrable_product(X=Lambda(w, so_far), Y=Lambda(w, so_far**2)))
        proof.have(integrable(so_far**3))
        proof.use(independent_subfamily(where=everywhere, family=F, among=Lambda(i, between(1, i, N + 1)), groups=F))
        proof.use(independent_of_partial_sum(Z=Lambda([i, w], toss - HALF), family=F, m=1, n=N + 1, k=N + 1))
        earlier, odd = generated(Lambda(i, between(1, i, N + 1 - 1)), F), 4 * so_far**3 + so_far
        proof.use(mean_of_product(G=earlier, H=F(N + 1), X=Lambda(w, odd), Y=Lambda(w, step)))
        parts = {"fourth": so_far**4, "mixed": odd * step, "second": so_far**2}
        fourth, mixed, second = names = [proof.let(name, Lambda(w, part)) for name, part in parts.items()]
        meanings = [Eq(name, Lambda(w, part)) for name, part in zip(names, parts.values(), strict=True)]
        expanded = fourth(w) + mixed(w) + number(3, 2) * second(w) + number(1, 16)
        with proof.show(Eq(excess(N + 1) ** 4, expanded), for_all=[w]):
            grown = proof.use(sum_last(f=Lambda(i, toss - HALF), m=1, n=N + 1))
            proof.have(Eq(coin(N + 1, w), 0) | Eq(coin(N + 1, w), 1))
            proof.use(fourth_power_step(x=so_far, y=step))
            proof.conclude(by=rewriting(grown, *meanings))
        proof.have(*(integrable(name(w)) for name in names))
        proof.have(E(fourth(w)) <= 3 * N**2 / 16, Eq(E(mixed(w)), 0), Eq(E(second(w)), N / 4))
        proof.use(integrable_if_equal(X=Lambda(w, excess(N + 1) ** 4), Y=Lambda(w, expanded)))
        proof.calc(E(excess(N + 1) ** 4), equals(E(expanded)), le(3 * (N + 1) ** 2 / 16, by=LINEARITY))
    proof.use(up_to(n))


@lemma(
    assuming=[c > 0, B > 0, integrable(X(w)), integrable(X(w) ** 2), E(X(w)) >= c, E(X(w) ** 2) <= B * c**2],
    claim=Pr(X(w) > c / 2) >= 1 / (4 * B),
)
def paley_zygmund(proof: Proof) -> None:
    """The Paley-Zygmund inequality, at half of the mean."""
    far = X(w) > c / 2
    above = c**2 / 2 + X(w) ** 2 / (4 * B) + B * c**2 * indicator(far)
    proof.have(is_event(far))
    with proof.show(c * X(w) <= above, for_all=[w]):
        proof.have((X(w) - 2 * B * c) ** 2 / B >= 0, X(w) ** 2 / B >= 0)
    proof.calc(
        c * c,
        le(c * E(X(w))),
        equals(E(c * X(w)), by=LINEARITY),
        le(E(above), by=mean_le_mean(X=Lambda(w, c * X(w)), Y=Lambda(w, above))),
        equals(
            c**2 / 2 + E(X(w) ** 2) / (4 * B) + B * c**2 * Pr(far),
            by=[LINEARITY, probability_is_mean(A=Lambda(w, far))],
        ),
    )
    proof.have(E(X(w) ** 2) / (4 * B) <= c**2 / 4, B * c**2 * Pr(far) >= c**2 / 4)


@lemma(assuming=[tosses(HALF), n >= 1], claim=Pr(excess(n) ** 2 > n / 8) >= number(1, 12))
def excess_often_large(proof: Proof) -> None:
    proof.use(excess_variance)
    proof.use(excess_fourth_moment)
    proof.use(paley_zygmund(X=Lambda(w, excess(n) ** 2), c=n / 4, B=3))


strays = ~valid(n, w) | (Z(n, w) > b(n))


@lemma(
    assuming=[
        c > 0,
        vanishes(ratio),
        ForAll(n, n >= 1, And(b(n) >= 0, a(n) <= ratio(n) * b(n), Probability(w, Pn(n), strays) >= c)),
    ],
    claim=~O_p(Z(n, w), a(n), where=valid(n, w)),
)
def not_of_smaller_order(proof: Proof) -> None:
    """What exceeds b(n) with a probability that stays away from 0 is not O_p of anything that is o(b)."""
    each, small = proof.have(not_of_smaller_order.assuming[2]), proof.have(vanishes(ratio))
    supposed = proof.suppose_not()
    likely = proof.obtain(N, proof.obtain(C, supposed(c / 2)).formula.args[1])
    negligible = proof.obtain(N1, small(1 / C))
    proof.let("n", Max(1, Max(N, N1)))
    within = proof.use(likely(n)).formula.args[2]
    proof.use(negligible(n))
    proof.use(each(n))
    proof.have(ratio(n) * b(n) <= 1 / C * b(n), C * a(n) <= C * (1 / C * b(n)))
    proof.use(probability_monotone(P=Pn(n), A=Lambda(w, strays), B=Lambda(w, ~within(w))))
