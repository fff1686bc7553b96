"""The explicit constants of Theorem B.1, and how the printed B_ν compares with the one that the proof gives."""

from derivations.library.decay import cubic_peak, cubic_peak_rounded
from derivations.library.factorials import exponential_series
from derivations.library.powers import exponent_le_exponent
from derivations.library.sums import sum_last
from derivations.paper.counting.definitions import s_exponent
from derivations.paper.counting.exponents import s_positive
from derivations.paper.dependent.definitions import B_nu, B_star, alpha, i, nu
from derivations.paper.dependent.independent_sums import moment_constant
from derivations.tactics import Proof, evident, le, lemma, theorem
from derivations.terms import PI, And, Lambda, Var, define, exp, factorial, log, number, sqrt

x, s = Var("x"), s_exponent(alpha)

dependent_sum_constant = define(
    "dependent_sum_constant",
    [alpha],
    number(9, 2) * 2 ** (1 / s) * moment_constant(s) + log(2) ** (-1 / s),
    text="C(#1)",
    latex="C_{#1}",
    doc="A value of the constant C_α in the moment bound of Theorem B.1.",
)
C_alpha = dependent_sum_constant(alpha)

sum_constant_positive = evident(
    "sum_constant_positive",
    assuming=[alpha > 0],
    claim=And(dependent_sum_constant.defined(alpha), C_alpha > 0),
    by=[dependent_sum_constant, s_positive],
    use="auto",
)


@lemma(assuming=[nu > 0], claim=And(B_star.defined(nu), B_star(nu) > 0), use="auto")
def b_star_positive(proof: Proof) -> None:
    proof.have(1 - 2**-nu > 0)
    proof.conclude(by=B_star)


b_nu_positive = evident(
    "b_nu_positive", assuming=[nu > 0], claim=And(B_nu.defined(nu), B_nu(nu) > 0), by=B_nu, use="auto"
)


@lemma(assuming=[x >= 0], claim=1 + x + x**2 / 2 + x**3 / 6 <= exp(x))
def exp_above_cubic(proof: Proof) -> None:
    terms = Lambda(i, x**i / factorial(i))
    proof.use(exponential_series(x=x, n=3))
    proof.conclude(by=[sum_last(f=terms, m=0, n=last) for last in (1, 2, 3)])


@lemma(assuming=[nu > 0], claim=1 / (1 - 2**-nu) <= 5 * 2**nu / nu**3)
def geometric_le_cubic(proof: Proof) -> None:
    with proof.show(nu**3 <= 5 * (2**nu - 1)):
        with proof.case(nu >= 3):
            proof.use(exponent_le_exponent(x=2, a=3, b=nu))
            proof.have(nu**3 * 2**-nu <= number(41, 10), by=[cubic_peak(nu, 1), cubic_peak_rounded(1)])
            proof.have(2**nu * (nu**3 * 2**-nu) <= 2**nu * number(41, 10))
        with proof.case(nu < 3):
            low = number(69, 100) * nu
            proof.use(exp_above_cubic(low))
            proof.have(low <= log(2) * nu, exp(low) <= exp(log(2) * nu), nu * (3 - nu) >= 0)
            proof.have(nu**3 <= 5 * (low + low**2 / 2 + low**3 / 6))
    proof.have(1 - 2**-nu > 0)
    proof.calc(1 / (1 - 2**-nu), le(1 / (nu**3 * 2**-nu / 5), by=2**-nu * nu**3 <= 2**-nu * (5 * (2**nu - 1))))


@theorem(
    "thm-b.1-constant",
    assuming=[nu > 0],
    claim=20 * B_star(nu) <= B_nu(nu),
    title="The printed B_ν is at least 20 times the constant that Theorem B.1 needs",
)
def b_star_small(proof: Proof) -> None:
    proof.use(geometric_le_cubic)
    proof.have(1 - 2**-nu > 0, 1 / (1 - 2**-nu) >= 1)
    ratio = 2**nu / nu**3
    proof.have(200 * sqrt(2) <= sqrt(6) * 20 * PI**3 / (3 * sqrt(3)))
    proof.calc(
        20 * B_star(nu),
        le(20 * sqrt(2) * (1 + 1 / (1 - 2**-nu)), by=B_star),
        le(20 * sqrt(2) * (10 * ratio)),
        le(200 * sqrt(2) * ratio),
        le(sqrt(6) * 20 * PI**3 / (3 * sqrt(3)) * ratio),
        le(B_nu(nu), by=B_nu),
    )
