"""Theorem 6.1 repaired in the norm of the Hessian, ‖x‖ = ‖Ĵ^(1/2) x‖₂, which no rescaling of the columns changes."""

from derivations.library.continuity import continuous, outward_field_vanishes
from derivations.library.eigenvalues import definite_semidefinite
from derivations.library.inverses import inverse_left, inverse_right
from derivations.library.norms import cauchy_schwarz, operator_bound, triangle, zero_of_norm
from derivations.library.order import le_of_square_le
from derivations.library.square_roots import norm_of_root, root_invertible, root_squared, root_symmetric
from derivations.paper.independent.m_estimation import contraction
from derivations.paper.independent.m_estimation.contraction import (
    C,
    H,
    a,
    b,
    change,
    j,
    kappa,
    near_one,
    newton_remainder,
    origin,
    secant_slope,
    stable,
    u,
    weight,
    within_reach,
    z,
)
from derivations.paper.independent.m_estimation.definitions import (
    L1,
    L2,
    J,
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
    theta,
    x,
)
from derivations.paper.independent.m_estimation.roots import is_root, score_continuous
from derivations.paper.independent.m_estimation.setting import (
    SETTING,
    Z,
    c_plus_finite,
    curvature_is_stable,
    largest_c_plus,
    least_squares_example,
    step,
)
from derivations.tactics import Proof, equals, evident, le, lemma, theorem
from derivations.terms import (
    And,
    Eq,
    Exists,
    ForAll,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    define,
    dot,
    identity,
    inv,
    matrix_sqrt,
    norm,
    norm_op,
    positive_definite,
    substitute,
)

shifted = contraction.Z


@lemma(
    assuming=near_one,
    claim=And(a**2 / C - C * b**2 <= 2 * (kappa * a + b) * a, b**2 - C**2 * a**2 <= 2 * (kappa * a + b) * b),
)
def outward_terms(proof: Proof) -> None:
    proof.have((a + C * b) ** 2 / C >= 0, kappa >= 1 / C, a**2 / C <= kappa * a**2)
    proof.have((b + kappa * a) ** 2 >= 0, kappa > 0, kappa**2 <= C**2, kappa**2 * a**2 <= C**2 * a**2)


@lemma(
    assuming=[*stable, within_reach(u), Eq(H @ z, shifted(origin))],
    claim=And(
        dot(u, H @ u) / C - C * dot(z, H @ z) <= 2 * dot(u, shifted(u)),
        dot(z, H @ z) - C**2 * dot(u, H @ u) <= 2 * dot(z, shifted(u)),
    ),
)
def score_along(proof: Proof) -> None:
    """The score at β + u, in the direction of u and in that of Newton's step z."""
    move, guess = dot(X(j), u), dot(X(j), z)
    for direction, lower, total in (
        (u, move**2 / C - C * guess**2, dot(u, H @ u) / C - C * dot(z, H @ z)),
        (z, guess**2 - C**2 * move**2, dot(z, H @ z) - C**2 * dot(u, H @ u)),
    ):
        upper = 2 * (change(j, u, origin) + weight(j) * guess) * dot(X(j), direction)
        with proof.show(weight(j) * lower <= upper, for_all=[j], assuming=[between(1, j, n)]):
            proof.obtain(kappa, secant_slope(v=origin))
            proof.use(outward_terms(a=move, b=guess))
            slope = 2 * (kappa * move + guess) * dot(X(j), direction)
            proof.calc(weight(j) * lower, le(weight(j) * slope), equals(upper))
        proof.calc(
            total,
            equals(Sum(j, 1, n, weight(j) * lower) / n, by=hessian),
            le(Sum(j, 1, n, upper) / n),
            equals(2 * dot(direction, shifted(u) - shifted(origin) + H @ z), by=[score, hessian]),
            equals(2 * dot(direction, shifted(u))),
        )


c = Var("c")
within_factor_two = evident("within_factor_two", assuming=[C >= 1, C <= 2], claim=C * a**2 <= 4 * a**2 / C)


@lemma(
    assuming=[C >= 1, a >= 0, b >= 0, a**2 / C <= C * b**2, b**2 <= C**2 * a**2, c**2 <= (C - 1) ** 2 * b**2],
    claim=And(between(b / C, a, C * b), c <= (C - 1) * b),
)
def from_squares(proof: Proof) -> None:
    for small, large in ((a, C * b), (b, C * a), (c, (C - 1) * b)):
        proof.use(le_of_square_le(a=small, b=large))


root = matrix_sqrt(H)


def length(vector: Term) -> Term:
    return norm(root @ vector)


data = [n, X, Y, h, L1, L2, beta]
reach = Lambda(i, 2 * norm(inv(root) @ X(i)) * length(step))
largest = largest_c_plus(reach)
C_H = define(
    "C_H", data, largest, text="C_H", latex="C_H", doc="The largest C₊ over the reach of two Newton steps in Ĵ's norm."
)
factor = C_H(*data)
mismatch = root @ inv(J) @ root - identity(d)


@theorem(
    "thm-6.1-hessian",
    assuming=[*standing, positive_definite(H), c_plus_finite(reach), positive_definite(J), factor < 2],
    claim=Exists(
        theta,
        is_root(theta),
        between(length(step) / factor, length(theta - beta), factor * length(step)),
        length(theta - beta + inv(J) @ Z) <= (factor - 1 + norm_op(mismatch)) * length(step),
    ),
    title="Theorem 6.1 in the norm of the Hessian",
    reading=f"{SETTING} J may be any positive definite matrix.",
    note="No condition number enters, and the threshold 3/2 becomes 2.",
)
def in_hessian_norm(proof: Proof) -> None:
    proof.have(largest < 2, by=C_H)
    for fact in (definite_semidefinite, root_symmetric, root_invertible):
        proof.use(fact(H))
    proof.have(Eq(H @ step, shifted(origin)), by=inverse_right(H))
    proof.use(curvature_is_stable(reach=reach))
    with proof.show(
        substitute(within_reach(u), {contraction.reach: reach}), for_all=[u], assuming=[length(u) <= 2 * length(step)]
    ) as reached:
        proof.fix(j)
        proof.have(Eq(dot(inv(root) @ X(j), root @ u), dot(X(j), u)), by=inverse_left(root))
        proof.use(cauchy_schwarz(inv(root) @ X(j), root @ u))
        proof.have(norm(inv(root) @ X(j)) * length(u) <= norm(inv(root) @ X(j)) * (2 * length(step)))
    given = {"C": largest, "reach": reach}
    with proof.show(Exists(u, length(u) <= 2 * length(step), Eq(shifted(u), origin))) as some_root:
        with proof.case(length(step) <= 0):
            proof.use(zero_of_norm(root @ step))
            proof.calc(shifted(origin), equals(H @ inv(root) @ (root @ step), by=inverse_left(root)), equals(origin))
            proof.witness(origin)
        with proof.case(length(step) > 0):
            back = inv(root) @ x
            field = Lambda(x, inv(root) @ shifted(back))
            proof.have(ForAll(x, Eq(length(back), norm(x))), by=inverse_right(root))
            with proof.show(dot(x, field(x)) >= 0, for_all=[x], assuming=[Eq(norm(x), 2 * length(step))]):
                proof.use(reached(back))
                proof.use(score_along(u=back, z=step, **given))
                proof.have(
                    Eq(dot(back, H @ back), 4 * length(step) ** 2),
                    by=[norm_of_root(S=H, v=back), Eq(length(back), 2 * length(step))],
                )
                proof.use(norm_of_root(S=H, v=step))
                proof.use(within_factor_two(C=largest, a=length(step)))
                proof.have(
                    Eq(
                        dot(back, H @ back) / largest - largest * dot(step, H @ step),
                        4 * length(step) ** 2 / largest - largest * length(step) ** 2,
                    )
                )
            with proof.show(continuous(Lambda(x, dot(z, field(x)))), for_all=[z]):
                proof.use(score_continuous(z=inv(root) @ z, W=inv(root)))
            proof.obtain(x, outward_field_vanishes(F=field, r=2 * length(step)))
            proof.calc(shifted(back), equals(root @ field(x), by=inverse_right(root)), equals(origin))
            proof.witness(back)
    proof.obtain(u, some_root)
    proof.use(reached(u))
    along = proof.use(score_along(u=u, z=step, **given))
    near = proof.use(newton_remainder(step=step, **given))
    squares = [proof.use(norm_of_root(S=H, v=vector)) for vector in (u, step, u + step)]
    proof.have(Eq(dot(u, shifted(u)), 0), Eq(dot(step, shifted(u)), 0))
    proof.use(from_squares(C=largest, a=length(u), b=length(step), c=length(u + step)), by=[along, near, *squares])
    proof.have(Eq(root @ (inv(J) @ Z - step), mismatch @ (root @ step)), by=root_squared(H))
    proof.use(operator_bound(mismatch, root @ step))
    proof.use(triangle(root @ (u + step), root @ (inv(J) @ Z - step)))
    proof.witness(beta + u)
    proof.conclude(by=C_H)


@in_hessian_norm.well_defined
def root_has_inverse(proof: Proof) -> None:
    proof.use(definite_semidefinite(H))
    proof.use(root_invertible(H))
    proof.conclude(by=C_H)


least_squares_example(in_hessian_norm, largest, C_H)
