"""Newton's map x -> x - H^-1 Z(beta + x) is a contraction where L'' varies little. This is the core of Theorem 6.1."""

from derivations.library import calculus, inverses, norms
from derivations.paper.statements.section_6 import L1, L2, H, X, Y, beta, d, h, hessian, score, standing, x
from derivations.paper.statements.symbols import C, i, j, n, r, t
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import And, Eq, Exists, ForAll, Sum, between, dot, inv, norm, zeros
from derivations.trusted.terms.core import INT, REAL, Fun, Lambda, Term, Var, Vec, variables

xi, eta, high, kappa, low = variables("xi eta high kappa low")
u, v, z, step = variables("u v z step", Vec(d))
reach = Var("reach", Fun(INT, REAL))


def Z(shift: Term) -> Term:
    return score(n, X, Y, h, L1, beta + shift)


def curvature(k: Term) -> Term:
    return L2(Y(k), dot(X(k), beta))


def weight(k: Term) -> Term:
    return h(X(k)) * curvature(k)


def change(k: Term, first: Term, second: Term) -> Term:
    return h(X(k)) * (L1(Y(k), dot(X(k), beta + first)) - L1(Y(k), dot(X(k), beta + second)))


def stable_at(k: Term, radius: Term, factor: Term) -> Term:
    """Within the radius of its linear predictor, an observation's curvature changes by at most the factor."""
    near = abs(t - dot(X(k), beta)) <= radius
    return ForAll(t, near, And(L2(Y(k), t) <= factor * curvature(k), curvature(k) <= factor * L2(Y(k), t)))


def within_reach(shift: Term) -> Term:
    return ForAll(i, between(1, i, n), abs(dot(X(i), shift)) <= reach(i))


stable = [*standing, C >= 1, ForAll(i, between(1, i, n), stable_at(i, reach(i), C))]
secant = And(C * kappa >= 1, kappa <= C, Eq(change(j, u, v), kappa * weight(j) * dot(X(j), u - v)))


@lemma(assuming=[*stable, between(1, j, n), within_reach(u), within_reach(v)], claim=Exists(kappa, secant))
def secant_slope(proof: Proof) -> None:
    """By the mean value theorem, one observation's score changes as its curvature at beta says, within a factor C."""
    first, second = dot(X(j), beta + u), dot(X(j), beta + v)
    proof.obtain(xi, calculus.mean_value(f=L1(Y(j)), g=L2(Y(j)), a=first, b=second))
    proof.witness(L2(Y(j), xi) / curvature(j))


@lemma(
    assuming=[*stable, within_reach(u), within_reach(v), Eq(H @ z, H @ (u - v) - (Z(u) - Z(v)))],
    claim=dot(z, H @ z) <= (C - 1) ** 2 * dot(u - v, H @ (u - v)),
)
def newton_lipschitz(proof: Proof) -> None:
    move, image = dot(X(j), u - v), dot(X(j), z)
    lower = 2 * (weight(j) * move - change(j, u, v)) * image
    upper = weight(j) * (image**2 + (C - 1) ** 2 * move**2)
    with proof.show(lower <= upper, for_all=[j], assuming=[between(1, j, n)]):
        proof.obtain(kappa, secant_slope)
        proof.calc(lower, equals(weight(j) * (2 * (1 - kappa) * move * image)), le(upper))
    proof.calc(
        2 * dot(z, H @ z),
        equals(2 * dot(z, H @ (u - v) - (Z(u) - Z(v)))),
        equals(Sum(j, 1, n, lower) / n, by=[score, hessian]),
        le(Sum(j, 1, n, upper) / n),
        equals(dot(z, H @ z) + (C - 1) ** 2 * dot(u - v, H @ (u - v)), by=hessian),
    )


origin = zeros(d, 1)


@lemma(
    assuming=[*stable, within_reach(u), Eq(Z(u), origin), Eq(H @ step, Z(origin))],
    claim=dot(u + step, H @ (u + step)) <= (C - 1) ** 2 * dot(step, H @ step),
)
def newton_remainder(proof: Proof) -> None:
    move, guess = dot(X(j), u), dot(X(j), step)
    lower = weight(j) * ((move + guess) ** 2 - (C - 1) ** 2 * guess**2)
    upper = 2 * C * (change(j, u, origin) + weight(j) * guess) * (move + guess)
    with proof.show(lower <= upper, for_all=[j], assuming=[between(1, j, n)]):
        proof.obtain(kappa, secant_slope(v=origin))
        proof.calc(lower, le(weight(j) * (2 * C * (kappa * move + guess) * (move + guess))), equals(upper))
    proof.calc(
        dot(u + step, H @ (u + step)) - (C - 1) ** 2 * dot(step, H @ step),
        equals(Sum(j, 1, n, lower) / n, by=hessian),
        le(Sum(j, 1, n, upper) / n),
        equals(2 * C * dot(u + step, Z(u) - Z(origin) + H @ step), by=[score, hessian]),
        equals(0),
    )


spectrum = [
    low > 0,
    ForAll(x, low * norm(x) ** 2 <= dot(x, H @ x)),
    ForAll(x, dot(x, H @ x) <= high * norm(x) ** 2),
    eta >= 0,
    high * (C - 1) ** 2 <= low * eta**2,
]


@lemma(assuming=[*spectrum, dot(z, H @ z) <= (C - 1) ** 2 * dot(v, H @ v)], claim=norm(z) <= eta * norm(v))
def in_euclidean_norm(proof: Proof) -> None:
    proof.calc(
        low * norm(z) ** 2,
        le((C - 1) ** 2 * dot(v, H @ v)),
        le((C - 1) ** 2 * (high * norm(v) ** 2)),
        equals(high * (C - 1) ** 2 * norm(v) ** 2),
        le(low * eta**2 * norm(v) ** 2),
    )


newton_step = inv(H) @ Z(origin)


@lemma(
    assuming=[
        *stable,
        *spectrum,
        2 * eta <= 1,
        Eq(r, 2 * norm(newton_step)),
        ForAll(i, between(1, i, n), norm(X(i)) * r <= reach(i)),
    ],
    claim=Exists(u, Eq(Z(u), origin), norm(u + newton_step) <= eta * norm(newton_step)),
)
def root_near_newton_step(proof: Proof) -> None:
    proof.use(inverses.coercive_invertible(S=H, c=low))
    proof.use(inverses.inverse_right(H))
    proof.have(within_reach(u), by=norms.cauchy_schwarz, for_all=[u], assuming=[norm(u) <= r])
    newton = Lambda(x, x - inv(H) @ Z(x))
    in_ball = [norm(u) <= r, norm(v) <= r]
    with proof.show(norm(newton(u) - newton(v)) <= eta * norm(u - v), for_all=[u, v], assuming=in_ball):
        proof.use(newton_lipschitz(z=newton(u) - newton(v)))
        proof.have(norm(newton(u) - newton(v)) <= eta * norm(u - v), by=in_euclidean_norm)
    with proof.show(norm(newton(u)) <= r, for_all=[u], assuming=in_ball[:1]):
        proof.conclude(by=norms.triangle(newton(u) - newton(origin), newton(origin)))
    proof.obtain(u, calculus.banach_fixed_point(F=newton, q=eta))
    proof.calc(
        Z(u),
        equals(H @ (inv(H) @ Z(u))),
        equals(H @ origin),
        equals(origin),
    )
    proof.use(newton_remainder(step=newton_step))
    proof.use(in_euclidean_norm(z=u + newton_step, v=newton_step))
    proof.witness(u)
