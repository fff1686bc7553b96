"""Theorem 6.1, first conclusion: on the printed event the score has a root. It has no other.

The paper gives no proof. Here the score is shown to point outwards on a large sphere around β.
"""

from derivations.library.calculus import has_derivative, mean_value
from derivations.library.continuity import continuous, outward_field_vanishes, ridge_continuous, sum_continuous
from derivations.library.eigenvalues import lambda_min_positive, rayleigh_lower
from derivations.library.inverses import inverse_right
from derivations.library.norms import cauchy_schwarz, zero_of_norm
from derivations.library.sums import sum_zero, term_le_sum
from derivations.paper.independent.m_estimation.contraction import H, curvature, weight
from derivations.paper.independent.m_estimation.definitions import (
    L1,
    L2,
    X,
    Y,
    beta,
    d,
    h,
    hessian,
    i,
    n,
    score,
    standing,
    t,
    theta,
    x,
)
from derivations.paper.independent.m_estimation.setting import (
    SETTING,
    C,
    Z,
    curvature_is_stable,
    delta,
    least_squares_example,
    printed_reach,
    setting,
    step,
)
from derivations.tactics import Proof, equals, le, lemma, theorem
from derivations.terms import (
    INT,
    REAL,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Sum,
    Term,
    Var,
    Vec,
    between,
    dot,
    identity,
    inv,
    lambda_min,
    norm,
    number,
    positive_definite,
    variables,
    zeros,
)

a, b, c, rho, xi, eta, size = variables("a b c rho xi eta size")
f, g = variables("f g", Fun(REAL, REAL))
j, k = variables("j k", INT)
other, z = variables("theta2 z", Vec(d))
W = Var("W", H.type)
increasing = [has_derivative(f, g), ForAll(t, g(t) > 0)]


def is_root(point: Term) -> Term:
    return Eq(score(n, X, Y, h, L1, point), zeros(d, 1))


@lemma(assuming=increasing, claim=Exists(c, c > 0, Eq(f(a) - f(b), c * (a - b))))
def positive_secant(proof: Proof) -> None:
    proof.obtain(xi, mean_value)
    proof.witness(g(xi))


@lemma(assuming=[*standing, positive_definite(H), is_root(theta), is_root(other)], claim=Eq(theta, other))
def root_is_unique(proof: Proof) -> None:
    move = Lambda(i, dot(X(i), theta - other))
    term = Lambda(i, h(X(i)) * (L1(Y(i), dot(X(i), theta)) - L1(Y(i), dot(X(i), other))) * move(i))
    gap = score(n, X, Y, h, L1, theta) - score(n, X, Y, h, L1, other)
    proof.calc(Sum(i, 1, n, term(i)), equals(n * dot(theta - other, gap), by=score), equals(0))
    flat = Eq(weight(j) * move(j) ** 2, 0)
    with proof.show((term(j) >= 0) & ((term(j) > 0) | flat), for_all=[j], assuming=[between(1, j, n)]) as each:
        proof.obtain(c, positive_secant(f=L1(Y(j)), g=L2(Y(j)), a=dot(X(j), theta), b=dot(X(j), other)))
        proof.have(Eq(term(j), h(X(j)) * c * move(j) ** 2))
    with proof.show(flat, for_all=[j], assuming=[between(1, j, n)]):
        proof.use(term_le_sum(f=term, k=j, m=1), by=each)
        proof.use(each(j))
    proof.have(Eq(Sum(j, 1, n, weight(j) * move(j) ** 2), 0), by=sum_zero)
    proof.have(Eq(dot(theta - other, H @ (theta - other)), 0), by=hessian)
    proof.use(lambda_min_positive(H))
    proof.use(rayleigh_lower(S=H, v=theta - other))
    proof.use(zero_of_norm(theta - other))


@lemma(
    assuming=[*increasing, abs(b) <= rho, ForAll(t, abs(t - eta) <= 2 * rho, 2 * g(eta) <= 3 * g(t))],
    claim=g(eta) * (rho * abs(a) / 3 - 3 * rho**2) <= (f(eta + a) - f(eta) + g(eta) * b) * a,
)
def term_points_outwards(proof: Proof) -> None:
    """Beyond 2ρ the derivative has moved by at least 4/3 g ρ, which outweighs g b."""
    moved = f(eta + a) - f(eta)
    proof.have(
        g(eta) > 0,
        abs(b) * abs(a) <= rho * abs(a),
        -abs(b * a) <= b * a,
        -rho * abs(a) <= b * a,
        g(eta) * (-rho * abs(a)) <= g(eta) * (b * a),
    )
    with proof.case(abs(a) <= 2 * rho):
        proof.obtain(c, positive_secant(a=eta + a, b=eta))
        proof.have(moved * a >= 0, rho * abs(a) <= 2 * rho**2, g(eta) * (rho * abs(a)) <= g(eta) * (2 * rho**2))
    for sign in (1, -1):
        with proof.case(sign * a > 2 * rho):
            edge = eta + sign * 2 * rho
            proof.obtain(xi, mean_value(a=edge, b=eta))
            proof.obtain(c, positive_secant(a=eta + a, b=edge))
            proof.have(2 * g(eta) <= 3 * g(xi), sign * (f(eta + a) - f(edge)) >= 0)
            proof.have(4 * g(eta) * rho / 3 <= sign * moved)
            proof.have(4 * g(eta) * rho / 3 * abs(a) <= sign * moved * abs(a))


spread = Sum(i, 1, n, weight(i) * (norm(X(i)) * delta) ** 2) / n
on_event = [*setting, number(3, 2) >= C]


@lemma(
    assuming=[*on_event, norm(x) > 0],
    claim=delta * lambda_min(H) * norm(x) / 3 - 3 * spread <= dot(x, score(n, X, Y, h, L1, beta + x)),
)
def score_points_outwards(proof: Proof) -> None:
    stable = proof.use(curvature_is_stable(reach=printed_reach))
    move, centre, near = dot(X(j), x), dot(X(j), beta), norm(X(j)) * delta
    lower = weight(j) * (delta * move**2 / (3 * norm(x)) - 3 * near**2)
    change = (L1(Y(j), centre + move) - L1(Y(j), centre) + curvature(j) * dot(X(j), step)) * move
    with proof.show(lower <= h(X(j)) * change, for_all=[j], assuming=[between(1, j, n)]):
        with proof.show(2 * curvature(j) <= 3 * L2(Y(j), t), for_all=[t], assuming=[abs(t - centre) <= 2 * near]):
            proof.have(L2(Y(j), t) > 0, curvature(j) <= C * L2(Y(j), t), by=stable)
        proof.use(cauchy_schwarz(X(j), step))
        proof.use(term_points_outwards(f=L1(Y(j)), g=L2(Y(j)), eta=centre, a=move, b=dot(X(j), step), rho=near))
        proof.have(abs(move) ** 2 <= norm(X(j)) * norm(x) * abs(move), by=cauchy_schwarz(X(j), x))
        proof.have(curvature(j) > 0, delta * move**2 / (3 * norm(x)) <= near * abs(move) / 3)
        proof.calc(lower, le(h(X(j)) * (curvature(j) * (near * abs(move) / 3 - 3 * near**2))), le(h(X(j)) * change))
    proof.use(rayleigh_lower(S=H, v=x))
    proof.calc(
        delta * lambda_min(H) * norm(x) / 3 - 3 * spread,
        le(delta * dot(x, H @ x) / (3 * norm(x)) - 3 * spread),
        equals(Sum(j, 1, n, lower) / n, by=hessian),
        le(Sum(j, 1, n, h(X(j)) * change) / n),
        equals(dot(x, score(n, X, Y, h, L1, beta + x) - Z + H @ step), by=[score, hessian]),
        equals(dot(x, score(n, X, Y, h, L1, beta + x)), by=inverse_right(H)),
    )


@lemma(assuming=standing, claim=continuous(Lambda(x, dot(z, score(n, X, Y, h, L1, beta + W @ x)))))
def score_continuous(proof: Proof) -> None:
    scale = Lambda(j, h(X(j)) * dot(z, X(j)) / n)
    terms = Lambda([j, x], scale(j) * L1(Y(j), dot(X(j), beta) + dot(W.T @ X(j), x)))
    with proof.show(continuous(terms(j)), for_all=[j]):
        proof.use(ridge_continuous(phi=L1(Y(j)), slope=L2(Y(j)), c=scale(j), b=dot(X(j), beta), a=W.T @ X(j)))
    proof.use(sum_continuous(terms=terms))
    proof.conclude(by=score)


@theorem(
    "thm-6.1-root",
    assuming=on_event,
    claim=Exists(theta, is_root(theta), ForAll(other, is_root(other), Eq(other, theta))),
    title="Theorem 6.1: the score has a root, and only one",
    reading=SETTING,
    note="The paper gives no proof, and does not claim that the root is unique.",
)
def root_exists(proof: Proof) -> None:
    with proof.show(Exists(theta, is_root(theta))) as some:
        with proof.case(delta <= 0):
            proof.use(zero_of_norm(inv(H) @ Z))
            proof.calc(Z, equals(H @ (inv(H) @ Z), by=inverse_right(H)), equals(H @ zeros(d, 1)), equals(zeros(d, 1)))
            proof.witness(beta)
        with proof.case(delta > 0):
            proof.use(lambda_min_positive(H))
            radius = proof.let("radius", (9 * abs(spread) + 1) / (delta * lambda_min(H)))
            proof.have(radius > 0)
            field = Lambda(x, score(n, X, Y, h, L1, beta + x))
            with proof.show(dot(x, field(x)) >= 0, for_all=[x], assuming=[Eq(norm(x), radius)]):
                proof.use(score_points_outwards)
                proof.have(Eq(delta * lambda_min(H) * norm(x), 9 * abs(spread) + 1))
            proof.obtain(x, outward_field_vanishes(F=field, r=radius), by=score_continuous(W=identity(d)))
            proof.witness(beta + x)
    proof.obtain(z, some)
    proof.witness(z)
    with proof.show(Eq(other, z), for_all=[other], assuming=[is_root(other)]):
        proof.use(root_is_unique(theta=other, theta2=z))


least_squares_example(root_exists, C)
