"""The smoothness of L_p for p ≥ 2, and Rio's bound on the moments of a martingale."""

from derivations.library.conditioning import (
    conditional_contracts,
    is_version,
    version,
    version_linear,
    version_of_itself,
)
from derivations.library.convexity import power_convex
from derivations.library.expectation import LINEARITY, E, P
from derivations.library.increments import growth_from_minimum
from derivations.library.lebesgue import (
    has_moment,
    hoelder,
    lp,
    lp_at_most,
    lp_difference,
    lp_power,
    lp_scale,
    minkowski,
    moment_integrable,
)
from derivations.library.logic import by_induction
from derivations.library.measurability import G, Omega, X, Y, w
from derivations.library.powers import le_of_power_le, le_sqrt, power_le_power
from derivations.library.sums import sum_empty, sum_last
from derivations.library.two_point import two_point
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import (
    HALF,
    INT,
    REAL,
    ZERO,
    And,
    Eq,
    Events,
    ForAll,
    Fun,
    Function,
    Implies,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    sqrt,
    variables,
)

k, n, N = variables("k n N", INT)
a, b, c, p, s, t = variables("a b c p s t")
S, F = Var("S", Function(INT, Omega, REAL)), Var("F", Fun(INT, Events(Omega)))
both = [p >= 2, has_moment(p, X(w)), has_moment(p, Y(w))]


def _squared(value: Term) -> Term:
    return lp(p, value) ** 2


@lemma(assuming=[p >= 2, a >= 0, b >= 0, c >= 0, a**p + b**p <= 2 * c ** (p / 2)], claim=a**2 + b**2 <= 2 * c)
def mean_square_le(proof: Proof) -> None:
    proof.use(power_convex(x=a**2, y=b**2, a=p / 2, t=HALF))
    proof.use(le_of_power_le(x=HALF * a**2 + (1 - HALF) * b**2, y=c, a=p / 2))


@lemma(
    assuming=[*both, c >= 0], claim=lp_at_most(p / 2, X(w) ** 2 + c * Y(w) ** 2, _squared(X(w)) + c * _squared(Y(w)))
)
def lp_of_squares(proof: Proof) -> None:
    proof.use(hoelder(r=p, X=X, Y=X))
    proof.use(hoelder(r=p, X=Y, Y=Y))
    proof.use(lp_scale(r=p / 2, X=Lambda(w, Y(w) ** 2)))
    proof.use(minkowski(r=p / 2, X=Lambda(w, X(w) ** 2), Y=Lambda(w, c * Y(w) ** 2)))
    proof.have(c * lp(p / 2, Y(w) ** 2) <= c * _squared(Y(w)))


@lemma(
    assuming=both,
    claim=_squared(X(w) + Y(w)) + _squared(X(w) - Y(w)) <= 2 * (_squared(X(w)) + (p - 1) * _squared(Y(w))),
)
def lp_smooth(proof: Proof) -> None:
    """The inequality of Ball, Carlen and Lieb: the two-point inequality at each outcome, then Minkowski's."""
    plus, minus, squares = X(w) + Y(w), X(w) - Y(w), X(w) ** 2 + (p - 1) * Y(w) ** 2
    bound = _squared(X(w)) + (p - 1) * _squared(Y(w))
    proof.use(minkowski(r=p))
    proof.use(lp_difference(r=p))
    proof.use(lp_of_squares(c=p - 1))
    for order, value in ((p, plus), (p, minus), (p / 2, squares)):
        proof.use(moment_integrable(r=order, X=Lambda(w, value)))
    with proof.show(abs(plus) ** p + abs(minus) ** p <= 2 * abs(squares) ** (p / 2), for_all=[w]):
        proof.have((p - 1) * Y(w) ** 2 >= 0)
        proof.use(two_point(a=X(w), b=Y(w)))
    proof.calc(
        lp(p, plus) ** p + lp(p, minus) ** p,
        equals(E(abs(plus) ** p) + E(abs(minus) ** p), by=[lp_power(r=p, X=Lambda(w, one)) for one in (plus, minus)]),
        equals(E(abs(plus) ** p + abs(minus) ** p), by=LINEARITY),
        le(E(2 * abs(squares) ** (p / 2))),
        equals(2 * lp(p / 2, squares) ** (p / 2), by=[LINEARITY, lp_power(r=p / 2, X=Lambda(w, squares))]),
        le(2 * bound ** (p / 2), by=power_le_power(x=lp(p / 2, squares), y=bound, a=p / 2)),
    )
    proof.use(mean_square_le(a=lp(p, plus), b=lp(p, minus), c=bound))


def _along(distance: Term) -> Term:
    return X(w) + distance * Y(w)


@lemma(assuming=both, claim=has_moment(p, _along(t)))
def moment_along(proof: Proof) -> None:
    proof.use(lp_scale(r=p, c=t, X=Y))
    proof.use(minkowski(r=p, Y=Lambda(w, t * Y(w))))


@lemma(
    assuming=both,
    claim=_squared(_along(s + t)) + _squared(_along(s - t))
    <= 2 * _squared(_along(s)) + 2 * ((p - 1) * _squared(Y(w))) * t**2,
)
def smooth_along(proof: Proof) -> None:
    proof.use(moment_along(t=s))
    proof.use(lp_scale(r=p, c=t, X=Y))
    proof.use(lp_smooth(X=Lambda(w, _along(s)), Y=Lambda(w, t * Y(w))))
    proof.have(Eq(_squared(t * Y(w)), (abs(t) * lp(p, Y(w))) ** 2))


@lemma(
    assuming=[*both, is_version(P, G, X, X), version(G, Y(w), 0)],
    claim=_squared(X(w) + Y(w)) <= _squared(X(w)) + (p - 1) * _squared(Y(w)),
)
def lp_fair_step(proof: Proof) -> None:
    """Conditioning contracts, so the norm of X + t Y is least at t = 0. Smoothness bounds its growth from there."""
    with proof.show(_squared(_along(ZERO)) <= _squared(_along(t)), for_all=[t]):
        proof.use(moment_along)
        proof.use(version_linear(X=X, Y=X, U=Y, V=Lambda(w, 0), c=t))
        proof.use(conditional_contracts(r=p, X=Lambda(w, _along(t)), Y=X))
        proof.use(power_le_power(x=lp(p, X(w)), y=lp(p, _along(t)), a=2))
    proof.use(growth_from_minimum(f=Lambda(t, _squared(_along(t))), c=(p - 1) * _squared(Y(w))), by=smooth_along)


@lemma(
    assuming=[p >= 2, is_version(P, G, Y, X), has_moment(p, X(w)), has_moment(p, Y(w) - X(w))],
    claim=And(has_moment(p, Y(w)), _squared(Y(w)) <= _squared(X(w)) + (p - 1) * _squared(Y(w) - X(w))),
)
def lp_martingale_step(proof: Proof) -> None:
    change = Lambda(w, Y(w) - X(w))
    proof.use(minkowski(r=p, Y=change))
    proof.use(version_of_itself)
    proof.use(version_linear(X=Y, Y=X, U=X, V=X, c=-1))
    proof.use(lp_fair_step(Y=change))


difference = S(k, w) - S(k - 1, w)
fair = ForAll(k, between(1, k, n), version(F(k - 1), S(k, w), S(k - 1, w)))
finite_steps = ForAll(k, between(1, k, n), has_moment(p, difference))


def _variation(last: Term) -> Term:
    return Sum(k, 1, last, _squared(difference))


@lemma(
    assuming=[n >= 0, p >= 2, ForAll(w, Eq(S(0, w), 0)), fair, finite_steps],
    claim=lp_at_most(p, S(n, w), sqrt(p - 1) * sqrt(_variation(n))),
)
def martingale_moments(proof: Proof) -> None:
    """Rio's form of Burkholder's inequality."""
    proof.have(Eq(S(0), Lambda(w, 0)), has_moment(p, 0), Eq(lp(p, 0), 0), Eq(lp(p, S(0, w)), 0))
    so_far = Implies(n >= N, And(has_moment(p, S(N, w)), _squared(S(N, w)) <= (p - 1) * _variation(N)))
    with by_induction(proof, N, 0, so_far, base=sum_empty) as up_to:
        proof.fix()
        proof.use(proof.have(fair)(N + 1))
        proof.use(proof.have(finite_steps)(N + 1))
        proof.use(lp_martingale_step(G=F(N), X=S(N), Y=S(N + 1)))
        proof.use(sum_last(m=1, n=N + 1, f=Lambda(k, _squared(difference))))
    proof.use(up_to(n))
    proof.use(le_sqrt(y=lp(p, S(n, w)), x=(p - 1) * _variation(n)))
