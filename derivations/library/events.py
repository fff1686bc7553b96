"""Outer probability, which every set of outcomes has: monotonicity, the union bound and Markov's inequality."""

from derivations.library.expectation import LINEARITY, E, P, integrable, random
from derivations.library.logic import by_induction
from derivations.library.measurability import A, B, C, X, c, i, indicator, m, n, w
from derivations.library.sums import sum_empty, sum_last, sum_le_constant
from derivations.tactics import Proof, equals, evident, fact, le, lemma
from derivations.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Eq,
    Exists,
    ForAll,
    Fun,
    Implies,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    variables,
)
from derivations.trusted.terms.probability import PROBABILITY

N, k = variables("N k", INT)
t = Var("t")
over_A, over_B = variables("A1 B1", Fun(w.type, BOOL))


def Probability(outcome: Term, measure: Term, holds: Term) -> Term:
    """The outer probability of the outcomes at which a formula holds."""
    return PROBABILITY(measure, Lambda(outcome, holds))


def Pr(holds: Term) -> Term:
    """The same for the outcome `w` and the measure `P`."""
    return Probability(w, P, holds)


def is_event(holds: Term) -> Term:
    return random(indicator(holds))


probability_is_mean = fact(
    "probability_is_mean",
    assuming=[is_event(A(w))],
    claim=Eq(Pr(A(w)), E(indicator(A(w)))),
    source="the probability of an event is the expectation of its indicator",
)
probability_monotone = fact(
    "probability_monotone",
    assuming=[ForAll(w, A(w), B(w))],
    claim=Pr(A(w)) <= Pr(B(w)),
    source="outer measure is monotone",
    use="monotone",
)
measurable_cover = fact(
    "measurable_cover",
    claim=Exists(B, is_event(B(w)), ForAll(w, A(w), B(w)), Eq(Pr(B(w)), Pr(A(w)))),
    source="every set has a measurable cover, of the same outer measure",
)
vanishes_almost_surely = fact(
    "vanishes_almost_surely",
    assuming=[integrable(X(w)), ForAll(w, X(w) >= 0), Eq(E(X(w)), 0)],
    claim=Eq(Pr(X(w) > 0), 0),
    source="a non-negative variable with expectation 0 vanishes almost surely",
)

probability_congruence = evident(
    "probability_congruence",
    assuming=[ForAll(w, Eq(A(w), B(w)))],
    claim=Eq(Pr(A(w)), Pr(B(w))),
    by=Eq(A, B),
    use="monotone",
)


@lemma(assuming=[ForAll(w, ~A(w))], claim=Eq(Pr(A(w)), 0))
def impossible(proof: Proof) -> None:
    proof.have(Eq(Lambda(w, indicator(A(w))), Lambda(w, 0)), random(0), is_event(A(w)), Eq(E(0), 0))
    proof.use(probability_is_mean)


@lemma(assuming=[ForAll(w, A(w))], claim=Eq(Pr(A(w)), 1))
def certain(proof: Proof) -> None:
    proof.have(Eq(Lambda(w, indicator(A(w))), Lambda(w, 1)), random(1), is_event(A(w)), Eq(E(1), 1))
    proof.use(probability_is_mean)


@lemma(claim=Pr(A(w)) >= 0, use="auto")
def probability_nonnegative(proof: Proof) -> None:
    proof.use(impossible(A=Lambda(w, FALSE)))
    proof.have(Pr(FALSE) <= Pr(A(w)))


@lemma(claim=Pr(A(w)) <= 1, use="auto")
def probability_at_most_one(proof: Proof) -> None:
    proof.use(certain(A=Lambda(w, TRUE)))
    proof.have(Pr(A(w)) <= Pr(TRUE))


@lemma(assuming=[is_event(A(w))], claim=Eq(Pr(~A(w)), 1 - Pr(A(w))))
def complement(proof: Proof) -> None:
    proof.calc(
        Pr(~A(w)),
        equals(E(indicator(~A(w))), by=probability_is_mean),
        equals(E(1 - indicator(A(w)))),
        equals(1 - Pr(A(w)), by=[LINEARITY, probability_is_mean]),
    )


@lemma(claim=Pr(A(w) | B(w)) <= Pr(A(w)) + Pr(B(w)))
def union_of_two(proof: Proof) -> None:
    proof.obtain(over_A, measurable_cover(A=A))
    proof.obtain(over_B, measurable_cover(A=B))
    proof.calc(
        Pr(A(w) | B(w)),
        le(Pr(over_A(w) | over_B(w))),
        equals(E(indicator(over_A(w) | over_B(w))), by=probability_is_mean),
        le(E(indicator(over_A(w)) + indicator(over_B(w)))),
        equals(Pr(over_A(w)) + Pr(over_B(w)), by=[LINEARITY, probability_is_mean]),
    )


def _some(last: Term) -> Term:
    return Exists(i, between(m, i, last), C(i, w))


@lemma(claim=Pr(_some(n)) <= Sum(i, m, n, Pr(C(i, w))))
def union_bound(proof: Proof) -> None:
    with proof.show(Eq(Pr(_some(N)), 0), for_all=[N], assuming=[m > N]):
        with proof.show(~_some(N), for_all=[w]):
            proof.obtain(k, proof.suppose_not())
        proof.conclude(by=impossible)
    with by_induction(proof, N, m - 1, Pr(_some(N)) <= Sum(i, m, N, Pr(C(i, w))), base=sum_empty):
        with proof.show(_some(N) | C(N + 1, w), for_all=[w], assuming=[_some(N + 1)]):
            proof.obtain(k, _some(N + 1))
            proof.have(Implies(k <= N, _some(N)))
        proof.have(Pr(_some(N + 1)) <= Pr(_some(N) | C(N + 1, w)))
        proof.conclude(by=[union_of_two, sum_last])
    proof.conclude(by=sum_empty)


@lemma(assuming=[m <= n + 1, ForAll(i, between(m, i, n), Pr(C(i, w)) <= c)], claim=Pr(_some(n)) <= (n - m + 1) * c)
def uniform_union_bound(proof: Proof) -> None:
    proof.use(union_bound)
    proof.conclude(by=sum_le_constant(c=c))


@lemma(
    assuming=[t > 0, integrable(X(w)), ForAll(w, X(w) >= 0), ForAll(w, A(w), X(w) >= t)], claim=Pr(A(w)) <= E(X(w)) / t
)
def markov(proof: Proof) -> None:
    """Markov's inequality, for any set on which X is at least t."""
    proof.calc(
        Pr(A(w)),
        le(Pr(X(w) >= t)),
        equals(E(indicator(X(w) >= t)), by=probability_is_mean),
        le(E(X(w) / t)),
        equals(E(X(w)) / t, by=LINEARITY),
    )
