"""Outer probability, which every set of outcomes has: monotonicity, the union bound and Markov's inequality."""

from derivations.library.expectation import (
    LINEARITY,
    E,
    P,
    abs_mean,
    integrable,
    integrable_if_bounded,
    mean_le_mean,
    mean_scale,
    random,
)
from derivations.library.increments import archimedes
from derivations.library.logic import by_induction, countable_choice
from derivations.library.measurability import A, B, C, X, c, event_if_set, i, indicator, m, n, set_if_event, w
from derivations.library.measurable_sets import set_intersection
from derivations.library.monotone_limits import limit_reached, mean_le_of_capped
from derivations.library.order import scale_le_scale
from derivations.library.sums import sum_empty, sum_last, sum_le_constant
from derivations.library.suprema import bounded_by, inf_le, le_inf
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Implies,
    Lambda,
    Min,
    Sum,
    Term,
    Var,
    between,
    ceil,
    substitute,
    variables,
)
from derivations.trusted.terms.probability import PROBABILITY, events, has_set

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


covering = Lambda(B, And(has_set(events(P), B), ForAll(w, A(w), B(w))))
mass = Lambda(B, E(indicator(B(w))))


@lemma(assuming=[covering(over_A)], claim=Pr(A(w)) <= mass(over_A))
def probability_le_cover(proof: Proof) -> None:
    with proof.show(-mass(B) <= 0, for_all=[B], assuming=[covering(B)]):
        proof.use(event_if_set(F=events(P), A=B))
    proof.use(bounded_by(where=covering, f=Lambda(B, -mass(B)), y=0))
    proof.conclude(by=[PROBABILITY, inf_le(where=covering, f=mass, t=over_A)])


@lemma(assuming=[ForAll(B, covering(B), c <= mass(B))], claim=c <= Pr(A(w)))
def le_probability(proof: Proof) -> None:
    with proof.show(Exists(B, covering(B))):
        proof.witness(Lambda(w, TRUE))
    proof.conclude(by=[PROBABILITY, le_inf(where=covering, f=mass, y=c)])


@lemma(assuming=[is_event(A(w))], claim=Eq(Pr(A(w)), E(indicator(A(w)))))
def probability_is_mean(proof: Proof) -> None:
    proof.use(set_if_event(F=events(P)))
    proof.use(probability_le_cover(A1=A))
    with proof.show(mass(A) <= mass(B), for_all=[B], assuming=[covering(B)]):
        proof.use(event_if_set(F=events(P), A=B))
        proof.use(mean_le_mean(X=Lambda(w, indicator(A(w))), Y=Lambda(w, indicator(B(w)))))
    proof.use(le_probability(c=mass(A)))


@lemma(assuming=[ForAll(w, A(w), B(w))], claim=Pr(A(w)) <= Pr(B(w)), use="monotone")
def probability_monotone(proof: Proof) -> None:
    with proof.show(Pr(A(w)) <= mass(over_B), for_all=[over_B], assuming=[substitute(covering, {A: B})(over_B)]):
        proof.use(probability_le_cover(A1=over_B))
    proof.use(le_probability(A=B, c=Pr(A(w))))


@lemma(assuming=[t > 0], claim=Exists(B, covering(B), mass(B) <= Pr(A(w)) + t))
def nearly_least_cover(proof: Proof) -> None:
    near = proof.goal
    proof.suppose_not()
    with proof.show(Pr(A(w)) + t <= mass(B), for_all=[B], assuming=[covering(B)]):
        proof.have(Implies(mass(B) <= Pr(A(w)) + t, near))
    proof.use(le_probability(c=Pr(A(w)) + t))


@lemma(claim=Exists(B, is_event(B(w)), ForAll(w, A(w), B(w)), Eq(Pr(B(w)), Pr(A(w)))))
def measurable_cover(proof: Proof) -> None:
    """Intersect a sequence of ever better covers."""
    near = Lambda([n, B], And(covering(B), mass(B) <= Pr(A(w)) + 1 / n))
    covers = proof.obtain(C, countable_choice(where=Lambda(n, n >= 1), fits=near), by=nearly_least_cover)
    common = ForAll(n, n >= 1, C(n, w))
    proof.witness(Lambda(w, common))
    proof.use(set_intersection(F=events(P), where=Lambda(n, n >= 1)), by=covers)
    proof.use(event_if_set(F=events(P), A=Lambda(w, common)))
    proof.use(probability_monotone(B=Lambda(w, common)), by=covers)
    with proof.show(k * (Pr(common) - Pr(A(w))) <= 1, for_all=[k], assuming=[k >= 1]):
        proof.use(covers(k))
        proof.use(probability_le_cover(A=Lambda(w, common), A1=C(k)))
        proof.use(scale_le_scale(c=k, a=Pr(common) - Pr(A(w)), b=1 / k))
    proof.use(archimedes(x=Pr(common) - Pr(A(w)), c=1))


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


@lemma(assuming=[integrable(X(w)), ForAll(w, X(w) >= 0), Eq(E(X(w)), 0)], claim=Eq(Pr(X(w) > 0), 0))
def vanishes_almost_surely(proof: Proof) -> None:
    capped, positive = Lambda([m, w], Min(m * X(w), 1)), indicator(X(w) > 0)
    with proof.show(
        And(between(0, capped(k, w), positive), capped(k, w) <= capped(k + 1, w)), for_all=[k, w], assuming=[k >= 1]
    ) as ordered:
        proof.have(X(w) >= 0)
    with proof.show(integrable(capped(k, w)) & (E(capped(k, w)) <= 0), for_all=[k], assuming=[k >= 1]):
        proof.use(integrable_if_bounded(X=capped(k), c=1), by=ordered)
        proof.use(mean_le_mean(X=capped(k), Y=Lambda(w, k * X(w))))
        proof.use(mean_scale(c=k))
    with proof.show(Exists(m, m >= 1, Eq(capped(m, w), positive)), for_all=[w]):
        with proof.case(X(w) > 0):
            proof.witness(ceil(1 / X(w)))
            proof.use(scale_le_scale(c=X(w), a=1 / X(w), b=ceil(1 / X(w))))
        with proof.case(X(w) <= 0):
            proof.witness(1)
    proof.use(limit_reached(Z=capped, X=Lambda(w, positive), c=0), by=ordered)
    proof.use(probability_is_mean(A=Lambda(w, X(w) > 0)))


@lemma(assuming=[integrable(X(w)), Eq(Pr(A(w)), 0), ForAll(w, A(w) | Eq(X(w), 0))], claim=Eq(E(X(w)), 0))
def mean_if_null(proof: Proof) -> None:
    """A variable that vanishes almost surely has mean 0."""
    support = abs(X(w)) > 0
    proof.use(probability_monotone(A=Lambda(w, support), B=A))
    proof.use(probability_is_mean(A=Lambda(w, support)))
    with proof.show(E(Min(abs(X(w)), k) * 1) <= 0, for_all=[k], assuming=[k >= 1]):
        capped = Lambda(w, Min(abs(X(w)), k))
        proof.use(integrable_if_bounded(X=capped, c=k))
        with proof.show(capped(w) <= k * indicator(support), for_all=[w]):
            for case, value in ((support, 1), (~support, 0)):
                with proof.case(case):
                    proof.conclude(by=rewriting(proof.have(Eq(indicator(support), value))))
        proof.use(mean_le_mean(X=capped, Y=Lambda(w, k * indicator(support))))
        proof.use(mean_scale(c=k, X=Lambda(w, indicator(support))))
    proof.use(mean_le_of_capped(W=Lambda(w, abs(X(w))), U=Lambda(w, 1), c=0))
    proof.use(abs_mean)
