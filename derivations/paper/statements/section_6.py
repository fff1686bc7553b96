"""Section 6: M-estimators with a convex loss, for one model.

A model M enters only through X_i(M), h_M and the target, so they are written X(i), h and beta, in dimension d = |M|.
What holds for all such data holds for all models at once. L1 and L2 stand for L' and L''.

The paper does not prove Theorem 6.1. The score does have a root, but all three bounds can fail when the Hessian is
ill-conditioned, as it is for columns that are nearly collinear or differ greatly in scale: the event controls the
error in the norm of the Hessian, not in the Euclidean norm. They are refuted in a special case, Poisson regression on
fixed covariates, and repaired for a general loss in either norm.
"""

from derivations.library.calculus import has_derivative
from derivations.paper.statements.symbols import i, n, t
from derivations.tactics import statement
from derivations.terms import MaxOver, Sum, Sup, between, define, exp, identity, lambda_min, matrix_sqrt, sqrt
from derivations.trusted.terms.core import INT, REAL, Fun, Function, Lambda, Mat, Term, Var, Vec, number, variables
from derivations.trusted.terms.logic import TRUE, And, Eq, Exists, ForAll
from derivations.trusted.terms.matrices import dot, inv, invertible, lambda_max, norm, norm_op, positive_definite, zeros

d = Var("d", INT)
s, u, y = variables("s u y")
X, Y, h = Var("X", Fun(INT, Vec(d))), Var("Y", Fun(INT, REAL)), Var("h", Fun(Vec(d), REAL))
L, L1, L2 = variables("L L1 L2", Function(REAL, REAL, REAL))
beta, theta, theta2, x = variables("beta theta theta2 x", Vec(d))
J = Var("J", Mat(d, d))

smooth_convex = define(
    "smooth_convex",
    [L, L1, L2],
    And(ForAll(y, has_derivative(L(y), L1(y))), ForAll(y, has_derivative(L1(y), L2(y))), ForAll([y, t], L2(y, t) > 0)),
    text="#1 has derivatives #2 and #3 with the second positive",
    doc="The loss is twice differentiable in its second argument, with a positive second derivative.",
)
score = define(
    "score",
    [n, X, Y, h, L1, theta],
    Sum(i, 1, n, h(X(i)) * L1(Y(i), dot(X(i), theta)) * X(i)) / n,
    text="Ẑ(#6«; #1, #2, #3, #4, #5»)",
    doc="The gradient of the weighted empirical loss.",
)
hessian = define(
    "hessian",
    [n, X, Y, h, L2, theta],
    Sum(i, 1, n, h(X(i)) * L2(Y(i), dot(X(i), theta)) * (X(i) @ X(i).T)) / n,
    text="Ĵ(#6«; #1, #2, #3, #4, #5»)",
    doc="The Hessian of the weighted empirical loss.",
)
C_plus = define(
    "C_plus",
    [L2, y, u],
    Sup(t, TRUE, Sup(s, abs(s - t) <= u, L2(y, s) / L2(y, t))),
    text="C₊(#2, #3«; #1»)",
    doc=r"The largest ratio of two values of $L''(y, \cdot)$ at points at most u apart.",
)

Z, H = score(n, X, Y, h, L1, beta), hessian(n, X, Y, h, L2, beta)
step = inv(H) @ Z  # Newton's step from the target, reversed
delta = norm(step)


def largest_c_plus(radius: Term) -> Term:
    return MaxOver(i, 1, n, C_plus(L2, Y(i), radius(i)))


def c_plus_finite(radius: Term) -> Term:
    return ForAll(i, between(1, i, n), C_plus.defined(L2, Y(i), radius(i)))


def is_root(point: Term) -> Term:
    return Eq(score(n, X, Y, h, L1, point), zeros(d, 1))


standing = [n >= 1, d >= 1, smooth_convex(L, L1, L2), ForAll(x, h(x) >= 0)]
printed_reach = Lambda(i, 2 * norm(X(i)) * delta)
largest_ratio = largest_c_plus(printed_reach)
setting = [*standing, positive_definite(H), c_plus_finite(printed_reach)]
SETTING = (
    "For one model, of size d; what is proved for all data holds for all models at once. $L'' > 0$, Ĵ is positive "
    r"definite (for δ to exist), and C₊, over $|s - t| \le u$, is finite. β may be any point."
)

# Theorem 6.1: the root

thm_6_1_root = statement(
    "thm-6.1-root",
    title="Theorem 6.1: the score has a root, and only one",
    assuming=[*setting, number(3, 2) >= largest_ratio],
    claim=Exists(theta, is_root(theta), ForAll(theta2, is_root(theta2), Eq(theta2, theta))),
    reading=SETTING,
    note="The paper gives no proof, and does not claim that the root is unique.",
)

# Theorem 6.1: the three bounds, for Poisson regression

poisson, logistic = Lambda([y, t], exp(t)), Lambda([y, t], exp(t) / (1 + exp(t)) ** 2)
C_poisson = define(
    "C_poisson",
    [u],
    C_plus(poisson, 0, u),
    text="C₊(#1)",
    doc="C₊ for the Poisson loss, where it does not depend on y.",
)
counts, beta_hat = Var("Y", Fun(INT, INT)), Var("betahat", Vec(d))


def poisson_score(point: Term) -> Term:
    return score(n, X, counts, Lambda(x, 1), Lambda([y, t], exp(t) - y), point)


information = hessian(n, X, counts, Lambda(x, 1), poisson, beta)
poisson_step = inv(information) @ poisson_score(beta)
poisson_ratio = MaxOver(i, 1, n, C_poisson(2 * norm(X(i)) * norm(poisson_step)))
poisson_event = [
    n >= 1,
    d >= 1,
    ForAll(i, between(1, i, n), counts(i) >= 0),
    invertible(information),
    poisson_ratio <= number(3, 2),
    Eq(poisson_score(beta_hat), zeros(d, 1)),
]
POISSON = (
    r"A special case: one model, $h = 1$, the loss $\exp(t) - y t$, fixed covariates, and counts $Y(i)$ drawn with "
    r"mean $\exp(X(i)^\top \beta)$. Then β is the target, $J = \hat{J}$, and every sample of counts has positive "
    r"probability. C₊ is over $|s - t| \le u$. The root is unique (thm-6.1-root), so it is named."
)
ILL_CONDITIONED = (
    "when Ĵ is ill-conditioned. The bound holds for one covariate, and for any number once $C_+ - 1$, in the event "
    "and in Δ, is multiplied by the root of the condition number of Ĵ."
)

thm_6_1_upper = statement(
    "thm-6.1-upper",
    assuming=poisson_event,
    claim=norm(beta_hat - beta) <= 2 * norm(poisson_step),
    title="Theorem 6.1, the upper bound, for Poisson regression",
    reading=POISSON,
    expect="refuted",
    erratum=rf"The error can exceed $2\delta$ {ILL_CONDITIONED}",
    repair="thm-6.1-repaired",
)
thm_6_1_lower = statement(
    "thm-6.1-lower",
    assuming=poisson_event,
    claim=norm(poisson_step) / 2 <= norm(beta_hat - beta),
    title="Theorem 6.1, the lower bound, for Poisson regression",
    reading=POISSON,
    expect="refuted",
    erratum=rf"The error can be below $\delta/2$ {ILL_CONDITIONED}",
    repair="thm-6.1-repaired",
)
thm_6_1_remainder = statement(
    "thm-6.1-remainder",
    assuming=poisson_event,
    claim=norm(beta_hat - beta + poisson_step) <= (poisson_ratio - 1) * norm(poisson_step),
    title="Theorem 6.1, the linear representation, for Poisson regression",
    reading=POISSON,
    expect="refuted",
    erratum=rf"The remainder can exceed $\Delta\delta$ {ILL_CONDITIONED}",
    repair="thm-6.1-repaired",
)

# Theorem 6.1 repaired in the Euclidean norm

data = [n, X, Y, h, L1, L2, beta]
eta = sqrt(lambda_max(H) / lambda_min(H)) * (largest_ratio - 1)
delta_M = define(
    "delta_M", data, delta, text="δ«(#1, #2, #3, #4, #5, #6, #7)»", doc="The length of Newton's step from the target."
)
eta_M = define(
    "eta_M",
    data,
    eta,
    text="η«(#1, #2, #3, #4, #5, #6, #7)»",
    doc="The largest C₊, less 1, times the root of the condition number of Ĵ.",
)
step_size, slack = delta_M(*data), eta_M(*data)

thm_6_1_repaired = statement(
    "thm-6.1-repaired",
    title="Theorem 6.1, with $C_+ - 1$ multiplied by the root of the condition number of Ĵ",
    assuming=[*setting, positive_definite(J), slack <= number(1, 2)],
    claim=Exists(
        theta,
        is_root(theta),
        between((1 - slack) * step_size, norm(theta - beta), (1 + slack) * step_size),
        norm(theta - beta + inv(J) @ Z) <= (norm_op(H - J) / lambda_min(J) + slack) * step_size,
    ),
    reading=rf"{SETTING} J may be any positive definite matrix. The event is $\eta \le 1/2$, in place of "
    r"$C_+ - 1 \le 1/2$.",
    note="For one column the condition number is 1, and this gives the printed theorem. In the norm of the Hessian no "
    "condition number is needed: see thm-6.1-hessian.",
)

# Theorem 6.1 repaired in the norm of the Hessian, which no rescaling of the columns changes

root = matrix_sqrt(H)


def length(vector: Term) -> Term:
    """‖Ĵ^(1/2) x‖₂."""
    return norm(root @ vector)


hessian_reach = Lambda(i, 2 * norm(inv(root) @ X(i)) * length(step))
hessian_ratio = largest_c_plus(hessian_reach)
C_H = define(
    "C_H",
    data,
    hessian_ratio,
    text="C_H«(#1, #2, #3, #4, #5, #6, #7)»",
    doc="The largest C₊ over the reach of two Newton steps in the norm of Ĵ.",
)
factor = C_H(*data)
mismatch = root @ inv(J) @ root - identity(d)

thm_6_1_hessian = statement(
    "thm-6.1-hessian",
    title="Theorem 6.1 in the norm of the Hessian",
    assuming=[*standing, positive_definite(H), c_plus_finite(hessian_reach), positive_definite(J), factor < 2],
    claim=Exists(
        theta,
        is_root(theta),
        between(length(step) / factor, length(theta - beta), factor * length(step)),
        length(theta - beta + inv(J) @ Z) <= (factor - 1 + norm_op(mismatch)) * length(step),
    ),
    reading=f"{SETTING} J may be any positive definite matrix.",
    note="No condition number enters, and the threshold 3/2 becomes 2.",
)

# The claim after Theorem 6.1

glm_curvature = statement(
    "glm-curvature",
    title=r"$C_+(y, u) \le \exp(3u)$ for the Poisson and logistic losses",
    assuming=[u >= 0],
    claim=And(C_plus(poisson, y, u) <= exp(3 * u), C_plus(logistic, y, u) <= exp(3 * u)),
    reading=r"C₊ is over $|s - t| \le u$. The losses enter by their second derivatives, $\exp(t)$ and "
    r"$\exp(t)/(1 + \exp(t))^2$.",
)
