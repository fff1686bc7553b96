"""Theorem 6.1: the error of an M-estimator is within a factor 2 of δ, and its remainder is at most Δ δ.

The paper gives no proof. All three bounds can fail when the Hessian is ill-conditioned, as it is for columns that are
nearly collinear or differ greatly in scale: the event controls the error in the norm of the Hessian, not in the
Euclidean norm. They are refuted in a special case, Poisson regression on fixed covariates. The repairs, for a
general loss, are in euclidean_norm.py and hessian_norm.py.
"""

from derivations.paper.independent.m_estimation.curvature import C_poisson, poisson
from derivations.paper.independent.m_estimation.definitions import X, beta, d, hessian, i, n, score, t, x, y
from derivations.tactics import statement
from derivations.terms import (
    INT,
    Eq,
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
    norm,
    number,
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
            "mean exp(X(i)'β). Then β is the target, J = Ĵ, and every sample of counts has positive probability. "
            "C₊ is over |s - t| ≤ u. The root is unique (thm-6.1-root), so it is named."
        ),
        expect="refuted",
        erratum=f"{failure} when Ĵ is ill-conditioned. The bound holds for one covariate, and for any number once "
        "C₊ - 1, in the event and in Δ, is multiplied by the root of the condition number of Ĵ.",
        weight="substantive",
        repair="thm-6.1-repaired",
        nontrivial=[Eq(root, zeros(d, 1)), ForAll(i, between(1, i, n), Eq(counts(i), 1))],
    )
