"""Explicit constants for the bounds of Section 5 and Appendix B. The paper says only that such constants exist."""

from derivations.paper.statements.section_4.theorem_4_1 import T1
from derivations.paper.statements.section_5.dependence import s_exponent
from derivations.paper.statements.symbols import alpha, nu
from derivations.terms import EULER, Max, Var, define, log, number, sqrt

a = Var("a")

B_star = define(
    "B_star",
    [nu],
    sqrt(2) * (1 + 1 / (1 - 2**-nu)),
    text="B⋆_#1",
    doc=r"A smaller constant that can replace $B_\nu$.",
)

rare_factor = 2 * sqrt(EULER) * (2 / (EULER * T1(a))) ** (1 / T1(a))
moment_constant = define(
    "moment_constant",
    [a],
    (2 * EULER * Max(2, a)) ** (1 / a) * (number(2, 3) * 2 ** (1 / a) + rare_factor * log(2) ** (-1 / a)),
    text="c_{mom}(#1)",
    doc="The constant in the moment bound for sums of independent variables with the tail exponent a.",
)
dependent_sum_constant = define(
    "dependent_sum_constant",
    [alpha],
    number(9, 2) * 2 ** (1 / s_exponent(alpha)) * moment_constant(s_exponent(alpha))
    + log(2) ** (-1 / s_exponent(alpha)),
    text="C_{tail}(#1)",
    doc=r"A value of the constant $C_\alpha$ in the moment bound of Theorem B.1.",
)
C_alpha = dependent_sum_constant(alpha)

product_constant = define(
    "product_constant",
    [alpha],
    2 * (1 + 4 ** (1 / alpha)),
    text="c_{product}(#1)",
    doc="The factor by which a product of two processes that meet (DEP) can exceed the product of their constants.",
)
dependent_constant = define(
    "dependent_constant",
    [alpha],
    2 * EULER * product_constant(alpha) * dependent_sum_constant(alpha / 2),
    text="C_{dep}(#1)",
    doc=r"A value of the constant $C_\alpha$ in Theorem 5.2.",
)
