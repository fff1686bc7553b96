"""Bounds on an r-th moment through the tangents of t^r, taken where the variable is capped."""

from derivations.library.convexity import weighted_means
from derivations.library.expectation import (
    E,
    P,
    integrable,
    integrable_if_bounded,
    mean_add,
    mean_le_mean,
    mean_scale,
    random,
)
from derivations.library.lebesgue import (
    MOMENT,
    has_moment,
    integrable_if_moment,
    lp,
    lp_at_most,
    lp_power,
    moment_integrable,
    r,
)
from derivations.library.measurability import G, Measurable, X, Y, c, n, w
from derivations.library.monotone_limits import (
    integrable_if_factor_bounded,
    mean_le_of_capped,
    no_larger_on_sets,
    weight_keeps_order,
)
from derivations.library.order import scale_le_scale
from derivations.library.powers import power_le_power
from derivations.tactics import Proof, lemma
from derivations.terms import And, ForAll, Lambda, Min, Term, between, substitute, variables
from derivations.trusted.terms.probability import coarser, events

a, b, t = variables("a b t")


def _capped(value: Term) -> Term:
    return Min(abs(value) ** r, t)


def _slope(value: Term) -> Term:
    return r * _capped(value) ** (1 - 1 / r)


steepest = r * t ** (1 - 1 / r)


@lemma(
    assuming=[r >= 1, t > 0],
    claim=And(between(0, _slope(a), steepest), _capped(a) + _slope(a) * abs(b) <= abs(b) ** r + _slope(a) * abs(a)),
)
def capped_tangent(proof: Proof) -> None:
    level = _capped(a)
    proof.have(level >= 0, between(0, 1 - 1 / r, 1))
    proof.use(power_le_power(x=level, y=t, a=1 - 1 / r))
    proof.use(scale_le_scale(c=r, a=level ** (1 - 1 / r), b=t ** (1 - 1 / r)))
    proof.use(weighted_means(x=abs(b) ** r, y=level, t=1 / r))
    proof.use(scale_le_scale(c=r, a=abs(b) * level ** (1 - 1 / r), b=abs(b) ** r / r + (1 - 1 / r) * level))
    proof.use(power_le_power(x=level, y=abs(a) ** r, a=1 / r))
    with proof.show(r * level <= _slope(a) * abs(a)), proof.case(level > 0):
        proof.use(scale_le_scale(c=_slope(a), a=level ** (1 / r), b=abs(a)))


@lemma(
    assuming=[r >= 1, t > 0, Measurable(w, G, Y(w))],
    claim=Measurable(w, G, _capped(Y(w))) & Measurable(w, G, _slope(Y(w))),
)
def capped_measurable(proof: Proof) -> None:
    proof.have(1 - 1 / r >= 0, ForAll(w, _capped(Y(w)) >= 0), Measurable(w, G, _capped(Y(w))))


weighted = [_slope(Y(w)) * abs(value(w)) for value in (X, Y)]


@lemma(
    assuming=[t > 0, has_moment(r, X(w)), integrable(Y(w))],
    claim=And(*map(integrable, weighted), E(_capped(Y(w))) + E(weighted[0]) <= lp(r, X(w)) ** r + E(weighted[1])),
)
def capped_moment_le(proof: Proof) -> None:
    proof.use(integrable_if_moment)
    proof.use(moment_integrable)
    proof.use(lp_power)
    proof.use(capped_measurable(G=events(P)))
    proof.use(integrable_if_bounded(X=Lambda(w, _capped(Y(w))), c=t))
    left, right = _capped(Y(w)) + weighted[0], abs(X(w)) ** r + weighted[1]
    with proof.show((abs(_slope(Y(w))) <= steepest) & (left <= right), for_all=[w]) as tangent:
        proof.use(capped_tangent(a=Y(w), b=X(w)))
    for value in (X, Y):
        slope, size = Lambda(w, _slope(Y(w))), Lambda(w, abs(value(w)))
        proof.use(integrable_if_factor_bounded(W=slope, U=size, c=steepest), by=tangent)
    proof.use(mean_le_mean(X=Lambda(w, left), Y=Lambda(w, right)), by=tangent)
    proof.use(mean_add(X=Lambda(w, _capped(Y(w))), Y=Lambda(w, weighted[0])))
    proof.use(mean_add(X=Lambda(w, abs(X(w)) ** r), Y=Lambda(w, weighted[1])))


def capped_moment(cap: Term) -> Term:
    """The mean of |Y|^r, capped."""
    return substitute(E(_capped(Y(w))), {t: cap})


@lemma(
    assuming=[r >= 1, c >= 0, random(Y(w)), ForAll(n, n >= 1, capped_moment(n) <= c**r)], claim=lp_at_most(r, Y(w), c)
)
def lp_if_capped(proof: Proof) -> None:
    proof.use(mean_le_of_capped(W=Lambda(w, abs(Y(w)) ** r), U=Lambda(w, 1), c=c**r))
    proof.use(power_le_power(x=E(abs(Y(w)) ** r), y=c**r, a=1 / r))
    proof.conclude(by=MOMENT)


sizes = [Lambda(w, abs(value(w))) for value in (Y, X)]


@lemma(
    assuming=[
        coarser(G, events(P)),
        Measurable(w, G, Y(w)),
        integrable(Y(w)),
        has_moment(r, X(w)),
        no_larger_on_sets(*sizes),
    ],
    claim=lp_at_most(r, Y(w), lp(r, X(w))),
)
def lp_le_if_smaller_on_sets(proof: Proof) -> None:
    proof.use(integrable_if_moment)
    with proof.show(capped_moment(t) <= lp(r, X(w)) ** r, for_all=[t], assuming=[t > 0]):
        proof.use(capped_moment_le)
        proof.use(capped_measurable)
        with proof.show(_slope(Y(w)) >= 0, for_all=[w]):
            proof.use(capped_tangent(a=Y(w), b=0))
        proof.use(weight_keeps_order(W=Lambda(w, _slope(Y(w))), U=sizes[0], V=sizes[1]))
    proof.use(lp_if_capped(c=lp(r, X(w))))


@lemma(
    assuming=[t > 0, lp_at_most(r, X(w), c), integrable(Y(w))],
    claim=capped_moment(t) <= c**r + steepest * E(abs(X(w) - Y(w))),
)
def capped_moment_nearby(proof: Proof) -> None:
    proof.use(integrable_if_moment)
    proof.use(capped_moment_le)
    proof.use(power_le_power(x=lp(r, X(w)), y=c, a=r))
    gap = abs(X(w) - Y(w))
    with proof.show(weighted[1] <= weighted[0] + steepest * gap, for_all=[w]):
        proof.use(capped_tangent(a=Y(w), b=0))
        proof.use(scale_le_scale(c=_slope(Y(w)), a=abs(Y(w)), b=abs(X(w)) + gap))
        proof.use(scale_le_scale(c=gap, a=_slope(Y(w)), b=steepest))
    proof.use(mean_le_mean(X=Lambda(w, weighted[1]), Y=Lambda(w, weighted[0] + steepest * gap)))
    proof.use(mean_add(X=Lambda(w, weighted[0]), Y=Lambda(w, steepest * gap)))
    proof.use(mean_scale(c=steepest, X=Lambda(w, gap)))
