"""Theorem 6.1: the error of an M-estimator is within a factor 2 of δ, and its remainder is at most Δ δ.

The paper gives no proof. All three bounds fail when the columns differ greatly in scale: the event controls the
error in the norm of the Hessian, not in the Euclidean norm. They are refuted in a special case, Poisson regression
on fixed covariates. The repair, for a general loss, charges for the condition number of the Hessian.
"""

from derivations.library.eigenvalues import (
    lambda_min_positive,
    least_eigenvector,
    rayleigh_lower,
    rayleigh_upper,
)
from derivations.library.inverses import coercive_inverse_bound, inverse_left, inverse_right
from derivations.library.norms import operator_bound, reverse_triangle, triangle
from derivations.paper.independent.m_estimation.contraction import H, root_near_newton_step
from derivations.paper.independent.m_estimation.curvature import C_poisson, poisson
from derivations.paper.independent.m_estimation.definitions import J, X, beta, d, hessian, i, n, score, t, theta, x, y
from derivations.paper.independent.m_estimation.roots import is_root
from derivations.paper.independent.m_estimation.setting import (
    SETTING,
    C,
    Z,
    curvature_is_stable,
    delta,
    least_squares_example,
    setting,
)
from derivations.tactics import Proof, equals, le, statement, theorem
from derivations.terms import (
    INT,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    MaxOver,
    Term,
    Var,
    between,
    exp,
    inv,
    invertible,
    lambda_max,
    lambda_min,
    norm,
    norm_op,
    number,
    positive_definite,
    sqrt,
    zeros,
)

counts, root = Var("Y", Fun(INT, INT)), Var("betahat", beta.type)


def poisson_score(point: Term) -> Term:
    return score(n, X, counts, Lambda(x, 1), Lambda([y, t], exp(t) - y), point)


information = hessian(n, X, counts, Lambda(x, 1), poisson, beta)
linear_term = inv(information) @ poisson_score(beta)
worst = MaxOver(i, 1, n, C_poisson(2 * norm(X(i)) * norm(linear_term)))

for name, title, bound, failure in (
    ("upper", "the upper bound", norm(root - beta) <= 2 * norm(linear_term), "The error can exceed 2δ"),
    ("lower", "the lower bound", norm(linear_term) / 2 <= norm(root - beta), "The error can be below δ/2"),
    (
        "remainder",
        "the linear representation",
        norm(root - beta + linear_term) <= (worst - 1) * norm(linear_term),
        "The remainder can exceed Δδ",
    ),
):
    statement(
        f"thm-6.1-{name}",
        assuming=[
            n >= 1,
            d >= 1,
            ForAll(i, between(1, i, n), counts(i) >= 0),
            invertible(information),
            worst <= number(3, 2),
            Eq(poisson_score(root), zeros(d, 1)),
        ],
        claim=bound,
        title=f"Theorem 6.1, {title}, for Poisson regression",
        reading=(
            "A special case: one model, h = 1, the loss exp(t) - y t, fixed covariates, and counts Y(i) drawn with "
            "mean exp(X(i)'β). Then β is the target and J = Ĵ. The root is unique (thm-6.1-root), so it is named."
        ),
        expect="refuted",
        erratum=f"{failure} when the columns differ greatly in scale. The condition number of Ĵ has to enter.",
        weight="substantive",
        repair="thm-6.1-repaired",
        nontrivial=[Eq(root, zeros(d, 1)), ForAll(i, between(1, i, n), Eq(counts(i), 1))],
    )

eta = sqrt(lambda_max(H) / lambda_min(H)) * (C - 1)


@theorem(
    "thm-6.1-repaired",
    assuming=[*setting, positive_definite(J), eta <= number(1, 2)],
    claim=Exists(
        theta,
        is_root(theta),
        between((1 - eta) * delta, norm(theta - beta), (1 + eta) * delta),
        norm(theta - beta + inv(J) @ Z) <= (norm_op(H - J) / lambda_min(J) + eta) * delta,
    ),
    title="Theorem 6.1, with C₊ - 1 multiplied by the root of the condition number of Ĵ",
    reading=f"{SETTING} J may be any positive definite matrix.",
    note="For one column the condition number is 1, and this gives the printed theorem.",
)
def repaired(proof: Proof) -> None:
    u, step = Var("u", beta.type), inv(H) @ Z
    proof.use(lambda_min_positive(J))
    spectrum_in_order(proof)
    proof.use(curvature_is_stable)
    spectrum = {"low": lambda_min(H), "high": lambda_max(H)}
    proof.obtain(u, root_near_newton_step(C=C, r=2 * delta, eta=eta, **spectrum), by=[rayleigh_lower, rayleigh_upper])
    proof.use(reverse_triangle(u, -step))
    proof.calc(
        norm(inv(J) @ Z - step),
        equals(norm(inv(J) @ ((H - J) @ step)), by=[inverse_right(H), inverse_left(J)]),
        le(norm((H - J) @ step) / lambda_min(J), by=[coercive_inverse_bound(S=J, c=lambda_min(J)), rayleigh_lower]),
        le(norm_op(H - J) * delta / lambda_min(J), by=operator_bound(H - J, step)),
    )
    proof.use(triangle(u + step, inv(J) @ Z - step))
    proof.witness(beta + u)


@repaired.well_defined
def spectrum_in_order(proof: Proof) -> None:
    proof.use(lambda_min_positive(H))
    with proof.show(lambda_max(H) >= lambda_min(H)):
        proof.obtain(x, least_eigenvector(H))
        proof.conclude(by=[rayleigh_lower(S=H, v=x), rayleigh_upper(S=H, v=x)])


least_squares_example(repaired)
