"""The exponents (26), the factor Ω_n(ν) of Theorems 5.1 and B.1, and the dyadic levels of Appendix B."""

from derivations.terms import HALF, INT, PI, Eq, If, Min, define, floor, log, number, variables

n, L, ell = variables("n L ell", INT)
alpha, nu = variables("alpha nu")

s_exponent = define(
    "s_exponent",
    [alpha],
    1 / (HALF + 1 / alpha),
    text="s(#1)",
    latex="s(#1)",
    doc="The tail exponent that is left after Burkholder's inequality, equation (26).",
)
T1 = define(
    "T1", [alpha], Min(alpha, 1), text="T₁(#1)", latex="T_1(#1)", doc="The exponent capped at 1, equation (26)."
)
Omega_n = define(
    "Omega_n",
    [n, nu],
    2**nu
    * If(
        nu > HALF,
        5 / (nu - HALF) ** 3,
        If(Eq(nu, HALF), 2 * (log(n) / log(2)) ** number(5, 2), 5 * (2 * n) ** (HALF - nu) / (HALF - nu) ** 3),
    ),
    text="Ω(#1, #2)",
    latex=r"\Omega_{#1}(#2)",
    doc="The price of dependence that decays at the rate ν, in a sample of size n (Theorems 5.1 and B.1).",
)
level_count = define(
    "level_count",
    [n],
    floor(log(n) / log(2)),
    text="L(#1)",
    latex="L_{#1}",
    doc="L, the number of dyadic levels in a sample of size n (Lemma B.2).",
)
level_weight = define(
    "level_weight",
    [L, ell],
    If(2 * ell <= L, 3 / (PI**2 * ell**2), 3 / (PI**2 * (L + 1 - ell) ** 2)),
    text="λ(#2 of #1)",
    latex=r"\lambda_{#2}^{(#1)}",
    doc="The weight λ_ℓ of the ℓ-th of L levels (Lemma B.2).",
)
block_length = define(
    "block_length",
    [n, ell],
    If(ell < level_count(n), 2**ell, n),
    text="ξ(#2; #1)",
    latex=r"\xi_{#2}^{(#1)}",
    doc="ξ_ℓ, the length of the blocks at level ℓ in the proof of Theorem B.1.",
)
