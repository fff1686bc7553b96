"""The terms and hypotheses of Theorem 6.1 for a general loss, and an example that meets them."""

from derivations.library.calculus import linear_derivative, square_derivative
from derivations.library.coordinates import dot_coordinates
from derivations.library.eigenvalues import coercive_definite, definite_invertible
from derivations.library.norms import norm_squared
from derivations.library.suprema import le_max, max_le
from derivations.paper.independent.m_estimation.contraction import H, curvature, reach, stable_at
from derivations.paper.independent.m_estimation.curvature import c_plus_at_most, within_c_plus
from derivations.paper.independent.m_estimation.definitions import (
    L1,
    L2,
    C_plus,
    J,
    L,
    X,
    Y,
    beta,
    d,
    h,
    hessian,
    i,
    n,
    score,
    smooth_convex,
    standing,
    t,
    x,
    y,
)
from derivations.tactics import Claim, Proof, evident, lemma
from derivations.terms import (
    INT,
    And,
    Definition,
    Eq,
    ForAll,
    Lambda,
    MaxOver,
    Term,
    Var,
    between,
    dot,
    inv,
    invertible,
    norm,
    number,
    positive_definite,
    substitute,
    unit,
    zeros,
)

evident(
    "definite_has_inverse",
    assuming=[d >= 1, positive_definite(J)],
    claim=invertible(J),
    by=definite_invertible,
    use="auto",
)

j = Var("j", INT)
Z = score(n, X, Y, h, L1, beta)
step = inv(H) @ Z
delta = norm(step)


def largest_c_plus(radius: Term) -> Term:
    return MaxOver(i, 1, n, C_plus(L2, Y(i), radius(i)))


def c_plus_finite(radius: Term) -> Term:
    return ForAll(i, between(1, i, n), C_plus.defined(L2, Y(i), radius(i)))


printed_reach = Lambda(i, 2 * norm(X(i)) * delta)
C = largest_c_plus(printed_reach)
setting = [*standing, positive_definite(H), c_plus_finite(printed_reach)]
SETTING = (
    "For one model, of size d; what is proved for all data holds for all models at once. L'' > 0, Ĵ is positive "
    "definite (for δ to exist), and C₊, over |s - t| ≤ u, is finite. β may be any point."
)

_largest = largest_c_plus(reach)


@lemma(
    assuming=[*standing, c_plus_finite(reach), ForAll(i, reach(i) >= 0)],
    claim=And(_largest >= 1, ForAll(i, between(1, i, n), stable_at(i, reach(i), _largest))),
)
def curvature_is_stable(proof: Proof) -> None:
    local, centre = C_plus(L2, Y(j), reach(j)), dot(X(j), beta)
    stable = And(_largest >= 1, stable_at(j, reach(j), _largest))
    with proof.show(stable, for_all=[j], assuming=[between(1, j, n)]) as each:
        proof.use(le_max(a=Lambda(i, C_plus(L2, Y(i), reach(i))), k=j, m=1))
        proof.have(curvature(j) > 0, C_plus.defined(L2, Y(j), reach(j)))
        proof.use(within_c_plus(y=Y(j), u=reach(j), s=centre, t=centre))
        proof.have(local >= 1)
        within = And(L2(Y(j), t) <= _largest * curvature(j), curvature(j) <= _largest * L2(Y(j), t))
        with proof.show(within, for_all=[t], assuming=[abs(t - centre) <= reach(j)]):
            proof.use(within_c_plus(y=Y(j), u=reach(j), s=t, t=centre))
            proof.use(within_c_plus(y=Y(j), u=reach(j), s=centre, t=t))
            proof.have(L2(Y(j), t) > 0)
    proof.use(each(1))


# Least squares on two orthogonal observations.
_SQUARES = {d: number(2), n: number(2), X: Lambda(i, unit(2, i)), Y: Lambda(i, 1), beta: zeros(2, 1)}
_SQUARES |= {L: Lambda([y, t], (t - y) ** 2 / 2), L1: Lambda([y, t], t - y), L2: Lambda([y, t], 1)}
_SQUARES[h] = Lambda(substitute(x, {d: 2}), 1)


def at_example(term: Term) -> Term:
    return substitute(term, _SQUARES)


def least_squares_example(claim: Claim, largest: Term, *definitions: Definition) -> None:
    """Show that the claim's hypotheses hold for the squared loss, where C₊ = 1."""

    @claim.exemplified
    def script(proof: Proof) -> None:
        gram, v, u = at_example(H), at_example(x), Var("u")
        with proof.show(norm(v) ** 2 / 2 <= dot(v, gram @ v), for_all=[v]):
            proof.conclude(by=[hessian, norm_squared(v), dot_coordinates(v, v)])
        proof.use(coercive_definite(S=gram, c=number(1, 2)), by=hessian)
        proof.have(at_example(smooth_convex(L, L1, L2)), by=[square_derivative, linear_derivative(a=1)])
        flat = at_example(L2)
        with proof.show(And(C_plus.defined(flat, 1, u), Eq(C_plus(flat, 1, u), 1)), for_all=[u], assuming=[u >= 0]):
            proof.use(c_plus_at_most(L2=flat, y=1, c=1))
            proof.use(within_c_plus(L2=flat, y=1, s=0, t=0))
        proof.have(at_example(largest) <= 1, by=max_le)
        proof.have(at_example(largest) >= 1, by=le_max(k=1))
        proof.witness(*(gram if variable is J else at_example(variable) for variable in claim.bound))
        proof.conclude(by=definitions)
