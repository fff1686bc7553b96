"""What a special case needs in order to meet a hypothesis that says "for all", or to break a rate."""

from derivations.library import entrywise, events, expectation, hoeffding, powers, rates
from derivations.library.asymptotics import Eventually, order_one, vanishes
from derivations.library.events import Pr
from derivations.library.expectation import E, integrable, random
from derivations.library.measurability import A, X, w
from derivations.tactics import Proof, lemma
from derivations.terms import (
    FALSE,
    HALF,
    INT,
    REAL,
    Eq,
    ForAll,
    Fun,
    Max,
    Vec,
    between,
    dot,
    exp,
    norm1,
    norm_inf,
    variables,
)

c, mu, s, t = variables("c mu s t")
j, n = variables("j n", INT)
a, b = variables("a b", Fun(INT, REAL))

g, v = variables("g v", Vec(n))


@lemma(assuming=[n >= 1, norm_inf(g) <= c], claim=dot(g, v) + c * norm1(v) >= 0)
def below_penalty(proof: Proof) -> None:
    proof.use(entrywise.coordinate_le_norm_inf(v=g, j=j), for_all=[j], assuming=[between(1, j, n)])
    proof.use(entrywise.hoelder_l1(u=g, v=v, c=c))


@lemma(
    assuming=[random(X(w)), ForAll(w, between(mu - s, X(w), mu + s)), Eq(E(X(w)), mu), t * mu + t**2 * s**2 / 2 <= c],
    claim=integrable(exp(t * X(w))) & (E(exp(t * X(w))) <= exp(c)),
)
def generating_function_if_bounded(proof: Proof) -> None:
    mean = E(X(w))
    proof.use(proof.use(hoeffding.hoeffding_lemma(X=X, a=mu - s, b=mu + s))(t))
    centred = exp(t * (X(w) - mean))
    proof.use(expectation.integrable_scale(c=exp(t * mean), X=centred))
    proof.use(expectation.mean_scale(c=exp(t * mean), X=centred))
    proof.have(exp(t * mean) * E(centred) <= exp(t * mean) * exp(t**2 * s**2 / 2), Eq(t * mean, t * mu))
    proof.use(powers.exp_le_exp(t * mean + t**2 * s**2 / 2, c))


@lemma(
    assuming=[ForAll(w, X(w) <= s), ForAll(w, A(w), X(w) >= t), t > 0, c >= 0, (t > s) | (Pr(X(w) > 0) <= c)],
    claim=Pr(A(w)) <= c,
)
def tail_if_bounded(proof: Proof) -> None:
    with proof.case(t > s):
        with proof.show(~A(w), for_all=[w]):
            proof.suppose_not()
            proof.have(X(w) >= t, X(w) <= s)
        proof.use(events.impossible(A=A))
    proof.use(events.probability_monotone(A=A, B=X(w) > 0))


@lemma(assuming=[vanishes(a), order_one(b), Eventually(n, abs(a(n) * b(n)) >= 1)], claim=FALSE)
def not_reciprocal(proof: Proof) -> None:
    small = proof.use(proof.use(rates.vanishes_mul(a=a, b=b))(HALF))
    first, second = variables("first second", INT)
    steps = proof.obtain(first, small), proof.obtain(second, Eventually(n, abs(a(n) * b(n)) >= 1))
    late = proof.let("late", Max(Max(first, second), 1))
    proof.have(late >= 1, late >= first, late >= second)
    proof.conclude(by=[proof.use(step(late)) for step in steps])
