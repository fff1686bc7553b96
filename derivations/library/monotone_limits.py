"""Monotone convergence, and the passage from indicators through bounded variables to integrable ones."""

from itertools import product

from derivations.library.expectation import LINEARITY, E, P, integrable, integrable_if_dominated, mean_le_mean, random
from derivations.library.increments import no_increase
from derivations.library.measurability import A, G, Measurable, X, Z, c, indicator, m, n, w
from derivations.library.order import scale_le_scale
from derivations.library.suprema import bounded_by, sup_attained
from derivations.tactics import Proof, adopted, equals, le, lemma, rewriting
from derivations.terms import (
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Min,
    Sup,
    Term,
    between,
    ceil,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.terms.probability import coarser, events

U, V, W = variables("U V W", X.type)
s, t, x, y = variables("s t x y")

monotone_convergence = adopted(facts.measure.monotone_convergence)


@lemma(
    assuming=[
        ForAll(m, m >= 1, And(integrable(Z(m, w)), E(Z(m, w)) <= c, ForAll(w, between(0, Z(m, w), X(w))))),
        ForAll([m, w], m >= 1, Z(m, w) <= Z(m + 1, w)),
        ForAll(w, Exists(m, m >= 1, Eq(Z(m, w), X(w)))),
    ],
    claim=integrable(X(w)) & (E(X(w)) <= c),
)
def limit_reached(proof: Proof) -> None:
    """Monotone convergence, where the sequence reaches its limit at each outcome."""
    terms = {"where": Lambda(m, m >= 1), "f": Lambda(m, Z(m, w))}
    with proof.show(Bounded(m, m >= 1, Z(m, w)) & Eq(X(w), Sup(m, m >= 1, Z(m, w))), for_all=[w]):
        proof.obtain(n, Exists(m, m >= 1, Eq(Z(m, w), X(w))))
        proof.use(bounded_by(**terms, y=X(w)))
        proof.use(sup_attained(**terms, t=n))
    proof.use(monotone_convergence)


def _not_negative(*functions: Term) -> list[Term]:
    return [ForAll(w, function(w) >= 0) for function in functions]


@lemma(assuming=[random(W(w)), integrable(U(w)), ForAll(w, abs(W(w)) <= c)], claim=integrable(W(w) * U(w)))
def integrable_if_factor_bounded(proof: Proof) -> None:
    with proof.show(abs(W(w) * U(w)) <= c * abs(U(w)), for_all=[w]):
        proof.use(scale_le_scale(c=abs(U(w)), a=abs(W(w)), b=c))
    proof.use(integrable_if_dominated(X=Lambda(w, W(w) * U(w)), Y=Lambda(w, c * abs(U(w)))))


@lemma(
    assuming=[t >= 0, x >= 0, m >= 1],
    claim=And(Min(t, m) * x >= 0, Min(t, m) * x <= t * x, Min(t, m) * x <= Min(t, m + 1) * x),
)
def capped_product(proof: Proof) -> None:
    for larger in (t, Min(t, m + 1)):
        proof.use(scale_le_scale(c=x, a=Min(t, m), b=larger))


@lemma(
    assuming=[random(W(w)), integrable(U(w)), *_not_negative(W, U), ForAll(m, m >= 1, E(Min(W(w), m) * U(w)) <= c)],
    claim=integrable(W(w) * U(w)) & (E(W(w) * U(w)) <= c),
)
def mean_le_of_capped(proof: Proof) -> None:
    capped = Lambda([m, w], Min(W(w), m) * U(w))
    with proof.show(integrable(capped(n, w)), for_all=[n], assuming=[n >= 1]):
        proof.use(integrable_if_factor_bounded(W=Lambda(w, Min(W(w), n)), c=n))
    with proof.show(Exists(m, m >= 1, Eq(capped(m, w), W(w) * U(w))), for_all=[w]):
        proof.witness(ceil(W(w)) + 1)
        proof.conclude(by=rewriting(proof.have(Eq(Min(W(w), ceil(W(w)) + 1), W(w)))))
    with proof.show(
        And(between(0, capped(n, w), W(w) * U(w)), capped(n, w) <= capped(n + 1, w)), for_all=[n, w], assuming=[n >= 1]
    ) as ordered:
        proof.use(capped_product(t=W(w), x=U(w), m=n))
    proof.use(limit_reached(Z=capped, X=Lambda(w, W(w) * U(w))), by=ordered)


def _over(function: Term, holds: Term) -> Term:
    return E(function(w) * indicator(holds))


def no_larger_on_sets(first: Term, second: Term) -> Term:
    """Over each set of `G`, the integral of the first function is at most that of the second."""
    return ForAll(A, Measurable(w, G, indicator(A(w))), _over(first, A(w)) <= _over(second, A(w)))


compared = [coarser(G, events(P)), Measurable(w, G, W(w)), integrable(U(w)), integrable(V(w)), *_not_negative(W, U, V)]


def _slice(value: Term, low: Term, high: Term) -> Term:
    return Min(value, high) - Min(value, low)


@lemma(
    assuming=[x <= y, s >= 0, c >= 0],
    claim=_slice(t, x, y) * (s - c) <= (y - x) * (s * indicator(t > x) - c * indicator(t > y)),
)
def slice_between_indicators(proof: Proof) -> None:
    proof.have(Implies(t <= y, (y - t) * s >= 0), Implies(t > x, (t - x) * c >= 0))
    for case, height, above in ((t <= x, 0, (0, 0)), ((t > x) & (t <= y), t - x, (1, 0)), (t > y, y - x, (1, 1))):
        with proof.case(case):
            values = zip((_slice(t, x, y), indicator(t > x), indicator(t > y)), (height, *above), strict=True)
            proof.conclude(by=rewriting(proof.have(*(Eq(*pair) for pair in values))))


@lemma(assuming=[*compared, no_larger_on_sets(U, V), t >= 0], claim=E(Min(W(w), t) * U(w)) <= E(Min(W(w), t) * V(w)))
def capped_weight_keeps_order(proof: Proof) -> None:
    """Raise the cap in small steps. Each adds nearly a multiple of an indicator."""
    proof.have(random(W(w)))
    gap = Lambda(s, E(Min(W(w), s) * U(w)) - E(Min(W(w), s) * V(w)))
    lag = Lambda(s, -_over(V, W(w) > s))
    with proof.show(gap(y) - gap(x) <= (lag(y) - lag(x)) * (y - x), for_all=[x, y], assuming=[x >= 0, x <= y]):
        for cap, factor in product((x, y), (U, V)):
            proof.use(integrable_if_factor_bounded(W=Lambda(w, Min(W(w), cap)), U=factor, c=cap))
        left = Min(W(w), y) * U(w) - Min(W(w), y) * V(w) - Min(W(w), x) * U(w) + Min(W(w), x) * V(w)
        right = (y - x) * (U(w) * indicator(W(w) > x) - V(w) * indicator(W(w) > y))
        with proof.show(left <= right, for_all=[w]):
            proof.use(slice_between_indicators(t=W(w), s=U(w), c=V(w)))
        proof.use(proof.have(no_larger_on_sets(U, V))(Lambda(w, W(w) > x)))
        proof.use(scale_le_scale(c=y - x, a=_over(U, W(w) > x), b=_over(V, W(w) > x)))
        proof.calc(
            gap(y) - gap(x),
            equals(E(left), by=LINEARITY),
            le(E(right), by=mean_le_mean(P=P, X=Lambda(w, left), Y=Lambda(w, right))),
            equals((y - x) * (_over(U, W(w) > x) - _over(V, W(w) > y)), by=LINEARITY),
        )
    proof.use(no_increase(f=gap, g=lag, b=t))
    proof.have(Eq(gap(0), 0), by=rewriting(proof.have(ForAll(w, Eq(Min(W(w), 0), 0)))))


@lemma(
    assuming=[*compared, no_larger_on_sets(U, V), integrable(W(w) * V(w))],
    claim=integrable(W(w) * U(w)) & (E(W(w) * U(w)) <= E(W(w) * V(w))),
)
def weight_keeps_order(proof: Proof) -> None:
    """An order between integrals over the sets of G holds for every G-measurable weight."""
    proof.have(random(W(w)))
    with proof.show(E(Min(W(w), n) * U(w)) <= E(W(w) * V(w)), for_all=[n], assuming=[n >= 1]):
        proof.use(capped_weight_keeps_order(t=n))
        proof.use(integrable_if_factor_bounded(W=Lambda(w, Min(W(w), n)), U=V, c=n))
        with proof.show(Min(W(w), n) * V(w) <= W(w) * V(w), for_all=[w]):
            proof.use(capped_product(t=W(w), x=V(w), m=n))
        proof.use(mean_le_mean(X=Lambda(w, Min(W(w), n) * V(w)), Y=Lambda(w, W(w) * V(w))))
    proof.use(mean_le_of_capped(c=E(W(w) * V(w))))
