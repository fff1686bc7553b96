"""The quantities of Section 6, for one model.

A model M enters only through X_i(M), h_M and the target, so they are written X(i), h and beta, in dimension d = |M|.
What holds for all such data holds for all models at once. L1 and L2 stand for L' and L''.
"""

from derivations.library.calculus import has_derivative
from derivations.terms import (
    INT,
    REAL,
    TRUE,
    And,
    ForAll,
    Fun,
    Function,
    Mat,
    Sum,
    Sup,
    Var,
    Vec,
    define,
    dot,
    variables,
)

i, n, d = variables("i n d", INT)
s, t, u, y = variables("s t u y")
X, Y, h = Var("X", Fun(INT, Vec(d))), Var("Y", Fun(INT, REAL)), Var("h", Fun(Vec(d), REAL))
L, L1, L2 = variables("L L1 L2", Function(REAL, REAL, REAL))
beta, theta, x = variables("beta theta x", Vec(d))
J = Var("J", Mat(d, d))

score = define(
    "score",
    [n, X, Y, h, L1, theta],
    Sum(i, 1, n, h(X(i)) * L1(Y(i), dot(X(i), theta)) * X(i)) / n,
    text="Ẑ(#6)",
    latex=r"\hat{\mathcal{Z}}(#6)",
    doc="The gradient of the weighted empirical loss.",
)
hessian = define(
    "hessian",
    [n, X, Y, h, L2, theta],
    Sum(i, 1, n, h(X(i)) * L2(Y(i), dot(X(i), theta)) * (X(i) @ X(i).T)) / n,
    text="Ĵ(#6)",
    latex=r"\hat{\mathcal{J}}(#6)",
    doc="The Hessian of the weighted empirical loss.",
)
C_plus = define(
    "C_plus",
    [L2, y, u],
    Sup(t, TRUE, Sup(s, abs(s - t) <= u, L2(y, s) / L2(y, t))),
    text="C₊(#2, #3; #1)",
    latex=r"C_+(#2, #3; #1)",
    doc="The largest ratio of two values of L''(y, ·) at points at most u apart.",
)
smooth_convex = define(
    "smooth_convex",
    [L, L1, L2],
    And(ForAll(y, has_derivative(L(y), L1(y))), ForAll(y, has_derivative(L1(y), L2(y))), ForAll([y, t], L2(y, t) > 0)),
    text="#1 has derivatives #2 and #3 > 0",
    latex=r"#1\text{ has derivatives }#2\text{ and }#3\gt 0",
    doc="The loss is twice differentiable in its second argument, with a positive second derivative.",
)

standing = [n >= 1, d >= 1, smooth_convex(L, L1, L2), ForAll(x, h(x) >= 0)]
