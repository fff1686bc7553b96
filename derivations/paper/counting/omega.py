"""Lower bounds on Ω_n(ν), for the end of the proof of Theorem B.1.

The paper notes that Ω_n(ν) ≥ n^(1/2 - ν) for all ν > 0. That fails for n = 1 only.
"""

from derivations.library.decay import cubic_decay, dyadic_sum
from derivations.library.powers import exponent_le_exponent, power_antitone, power_le_power
from derivations.library.sums import sum_congruence, sum_reflect, term_le_sum
from derivations.paper.counting.definitions import Omega_n, level_count
from derivations.paper.counting.levels import level_count_bounds, one_level
from derivations.tactics import Proof, equals, evident, ge, le, lemma, statement, theorem
from derivations.terms import HALF, INT, Eq, Lambda, Sum, log, number, variables

n, ell = variables("n ell", INT)
nu, b = variables("nu b")
L, omega = level_count(n), Omega_n(n, nu)
log2n = log(n) / log(2)

statement(
    "omega-lower",
    assuming=[n >= 1, nu > 0],
    claim=omega >= n ** (HALF - nu),
    title="A lower bound on Ω_n(ν)",
    expect="refuted",
    weight="edge",
    erratum="At n = 1 and ν = 1/2 the factor log₂ n makes Ω_n(ν) zero. The bound holds for n ≥ 2.",
    repair="omega-lower-repaired",
)


@lemma(assuming=[n >= 2], claim=log2n <= log2n ** number(5, 2))
def log_below_its_power(proof: Proof) -> None:
    proof.use(one_level)
    proof.use(exponent_le_exponent(x=log2n, a=1, b=number(5, 2)))


@lemma(assuming=[n >= 1, b > 0], claim=Sum(ell, 1, L, 2 ** (ell * b)) <= 5 * (2 * n) ** b / b**3)
def growing_sum(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.calc(
        Sum(ell, 1, L, 2 ** (ell * b)),
        equals(
            Sum(ell, 1, L, 2 ** ((L + 1 - ell) * b)), by=sum_reflect(f=Lambda(ell, 2 ** (ell * b)), k=L + 1, m=1, n=L)
        ),
        equals((2 * 2**L) ** b * Sum(ell, 1, L, 2 ** (-b * ell))),
        le((2 * n) ** b * (5 / b**3), by=dyadic_sum(b=b, n=L)),
    )


@lemma(assuming=[n >= 2, nu > 0], claim=2**nu * Sum(ell, 1, L, 2 ** (ell * (HALF - nu))) <= omega)
def level_sum_le_omega(proof: Proof) -> None:
    proof.use(level_count_bounds)
    total = Sum(ell, 1, L, 2 ** (ell * (HALF - nu)))
    with proof.case(nu > HALF):
        proof.have(total <= 5 / (nu - HALF) ** 3, by=dyadic_sum(b=nu - HALF, n=L))
        proof.conclude(by=Omega_n)
    with proof.case(Eq(nu, HALF)):
        proof.have(Eq(total, Sum(ell, 1, L, 1)), by=sum_congruence)
        proof.have(total <= 2 * log2n ** number(5, 2), by=log_below_its_power)
        proof.conclude(by=Omega_n)
    with proof.case(nu < HALF):
        proof.have(total <= 5 * (2 * n) ** (HALF - nu) / (HALF - nu) ** 3, by=growing_sum(b=HALF - nu))
        proof.conclude(by=Omega_n)


@lemma(assuming=[n >= 2, nu > 0], claim=omega >= 2**nu * n ** (HALF - nu))
def omega_above_power(proof: Proof) -> None:
    with proof.case(nu > HALF):
        proof.calc(
            n ** (HALF - nu),
            le(2 ** (HALF - nu), by=power_antitone),
            le(5 / (nu - HALF) ** 3, by=cubic_decay(1, nu - HALF)),
        )
        proof.conclude(by=Omega_n)
    with proof.case(Eq(nu, HALF)):
        proof.use(one_level)
        proof.have(n ** (HALF - nu) <= 2 * log2n ** number(5, 2), by=log_below_its_power)
        proof.conclude(by=Omega_n)
    with proof.case(nu < HALF):
        proof.have((HALF - nu) ** 3 <= 1, by=power_le_power(x=HALF - nu, y=1, a=3))
        proof.have(n ** (HALF - nu) <= (2 * n) ** (HALF - nu), by=power_le_power(x=n, y=2 * n, a=HALF - nu))
        proof.calc(n ** (HALF - nu) / 1, le(5 * (2 * n) ** (HALF - nu) / (HALF - nu) ** 3))
        proof.conclude(by=Omega_n)


@lemma(assuming=[n >= 2, nu > 0], claim=omega >= 1)
def omega_at_least_one(proof: Proof) -> None:
    proof.use(one_level)
    proof.calc(
        1,
        le(2**nu * 2 ** (HALF - nu)),
        le(
            2**nu * Sum(ell, 1, L, 2 ** (ell * (HALF - nu))),
            by=term_le_sum(f=Lambda(ell, 2 ** (ell * (HALF - nu))), k=1, m=1, n=L),
        ),
        le(omega, by=level_sum_le_omega),
    )


omega_nonnegative = evident("omega_nonnegative", assuming=[n >= 1, nu > 0], claim=omega >= 0, by=Omega_n, use="auto")


@theorem(
    "omega-lower-repaired",
    assuming=[n >= 2, nu > 0],
    claim=omega >= n ** (HALF - nu),
    title="A lower bound on Ω_n(ν), for n ≥ 2",
)
def omega_lower(proof: Proof) -> None:
    proof.calc(omega, ge(2**nu * n ** (HALF - nu), by=omega_above_power), ge(1 * n ** (HALF - nu)))
