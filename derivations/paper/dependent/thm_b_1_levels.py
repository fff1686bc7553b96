"""The proof of Theorem B.1 from (36) to (40): the term III, level by level.

(36) miscounts the blocks. (38) and (39) use ξ_(ℓ-1) ≥ ξ_ℓ/2, but at the last level ξ_L = n can be nearly 4 ξ_(L-1), so
they need 4^ν for 2^ν. (37) and the conclusion (40) hold as printed.
"""

from derivations.library.events import Pr
from derivations.library.expectation import integrable
from derivations.library.lebesgue import has_moment, lp, lp_at_most, lp_sum, lp_telescope, minkowski
from derivations.library.measurability import w
from derivations.library.powers import exponent_le_exponent, power_antitone
from derivations.library.sums import sum_split
from derivations.paper.counting.definitions import T1, block_length
from derivations.paper.counting.levels import level_count_bounds
from derivations.paper.dependent.constants import C_alpha, geometric_le_cubic
from derivations.paper.dependent.definitions import (
    CAUSAL,
    K,
    Z,
    adjusted,
    alpha,
    approximation,
    heavy_term,
    i,
    j,
    k,
    n,
    nu,
    partial_sum,
    psi,
)
from derivations.paper.dependent.increments import increment, increment_le_delta, lags_between
from derivations.paper.dependent.independent_sums import moment_constant
from derivations.paper.dependent.levels import (
    L,
    bounded,
    dyadic,
    dyadic_whole,
    ell,
    gaussian,
    heavy,
    heavy_terms_collected,
    last_term_small,
    logarithms_compared,
    middle_terms,
    omega,
    one_level_moment,
    p,
    s,
    v,
)
from derivations.paper.dependent.norms import adjusted_le_psi, adjusted_nonnegative, delta_finite, psi_nonnegative
from derivations.paper.dependent.thm_b_1 import C, assumptions
from derivations.paper.dependent.thm_b_1_terms import ALMOST_SURELY, levels_telescope, third_term, xi
from derivations.tactics import Proof, equals, le, lemma, rewriting, statement, theorem
from derivations.terms import (
    INT,
    PI,
    And,
    Eq,
    ForAll,
    If,
    Implies,
    Lambda,
    Ne,
    Sum,
    Term,
    Var,
    between,
    floor,
    log,
    sqrt,
)
from derivations.trusted.terms.core import Like

t = Var("t", INT)
level = [*assumptions, between(1, ell, L)]
stretch = [*level, i >= 1, i < j, j <= n, p >= 2]
length, before = xi(ell), xi(ell - 1)
summand = approximation(k, length) - approximation(k, before)


def M(last: Like) -> Term:
    """M_{last,ℓ}."""
    return Sum(k, 1, last, summand)


@lemma(
    assuming=[n >= 1, between(1, ell, L), nu > 0],
    claim=And(before >= 1, before <= length, (before + 2) ** -nu <= 4**nu * length**-nu),
)
def neighbouring_levels(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.use(dyadic_whole(ell))
    proof.use(dyadic_whole(ell - 1))
    proof.have(Eq(block_length(n, ell - 1), 2 ** (ell - 1)), by=block_length)
    proof.have(Eq(block_length(n, ell), If(ell < L, 2**ell, n)), by=block_length)
    proof.have(Implies(Eq(ell, L), Eq(2**ell, 2**L)))
    proof.have(Eq(before, dyadic(ell - 1)), between(before, length, 4 * before))
    proof.use(power_antitone(x=before + 2, y=length / 4, a=-nu))


in_odd_block = k - 2 * length * floor((k - 1) / (2 * length)) <= length
by_blocks = Sum(i, 1, floor(n / (2 * length)), M(2 * length * i + length) - M(2 * length * i))

statement(
    "eq-36",
    assuming=[*level, ForAll(i, integrable(Z(i, w)))],
    claim=Eq(Pr(Ne(Sum(k, 1, n, If(in_odd_block, summand, 0)), by_blocks)), 0),
    title="A_{n,ℓ} as a sum of blocks",
    reading=f"The process goes on beyond n, where the right side may need it. {ALMOST_SURELY}",
    expect="refuted",
    weight="slip",
    erratum="The first block has i = 0 and is left out, and the last one may run past n. "
    "With i from 0 and the blocks cut off at n, the argument goes through.",
)


@lemma(assuming=[i >= 0, i <= j], claim=Eq(Lambda(w, M(j) - M(i)), Lambda(w, Sum(k, i + 1, j, summand))))
def level_stretch(proof: Proof) -> None:
    with proof.show(Eq(M(j) - M(i), Sum(k, i + 1, j, summand)), for_all=[w]):
        proof.use(sum_split(f=Lambda(k, summand), m=1, k=i, n=j))


one_lag = Sum(k, i + 1, j, increment(k, t))


@theorem(
    "eq-37",
    assuming=stretch,
    claim=lp_at_most(p, M(j) - M(i), Sum(t, 1 + before, length, lp(p, one_lag))),
    title="The triangle inequality over the lags of one level",
    reading=CAUSAL,
)
def over_lags(proof: Proof) -> None:
    proof.use(neighbouring_levels)
    proof.use(adjusted_le_psi(K=psi(), r=p))
    with proof.show(has_moment(p, one_lag), for_all=[t], assuming=[t >= 0]):
        proof.use(delta_finite(r=p, s=t))
        with proof.show(has_moment(p, increment(k, t)), for_all=[k], assuming=[between(1, k, n)]):
            proof.use(increment_le_delta(i=k, m=t, r=p))
        proof.use(lp_sum(Z=Lambda([k, w], increment(k, t)), r=p, m=i + 1, n=j))
    sums = Lambda([t, w], Sum(k, i + 1, j, approximation(k, t)))
    step = sums(t, w) - sums(t - 1, w)
    with proof.show(lp_at_most(p, step, lp(p, one_lag)), for_all=[t], assuming=[t > before]):
        proof.have(has_moment(p, one_lag))
    proof.use(lp_telescope(Z=sums, r=p, m=before, n=length, d=Lambda(t, lp(p, one_lag))))
    proof.use(level_stretch)


def stretch_bound(base: int) -> Term:
    return base**nu * adjusted(p) * sqrt(p) * sqrt(j - i) * length**-nu


LAST_LEVEL = "The step uses ξ_(ℓ-1) ≥ ξ_ℓ/2, but at the last level ξ_L = n can be nearly four times ξ_(L-1). "
statement(
    "eq-38",
    assuming=stretch,
    claim=lp(p, M(j) - M(i)) <= stretch_bound(2),
    title="The moments of a stretch of one level",
    reading=CAUSAL,
    expect="refuted",
    weight="substantive",
    erratum=LAST_LEVEL + "The bound holds with 4^ν for 2^ν, and the conclusion (40) is not affected.",
    repair="eq-38-repaired",
    nontrivial=[Eq(n, 15), i >= 4],
)


@theorem(
    "eq-38-repaired",
    assuming=stretch,
    claim=lp_at_most(p, M(j) - M(i), stretch_bound(4)),
    title="The moments of a stretch of one level, with 4^ν",
    reading=CAUSAL,
)
def stretch_moments(proof: Proof) -> None:
    proof.use(neighbouring_levels)
    proof.use(adjusted_le_psi(K=psi(), r=p))
    proof.use(adjusted_nonnegative(r=p))
    proof.use(lags_between(r=p, low=i, high=j, a=before, b=length))
    proof.use(level_stretch)
    factor = sqrt(j - i) * adjusted(p)
    proof.have(factor * sqrt(p - 1) * (before + 2) ** -nu <= factor * sqrt(p) * (4**nu * length**-nu))


def level_bound(base: int, constant: Term = C) -> Term:
    second = constant * psi() * p ** (1 / T1(s)) * log(n) ** (1 / s) * sqrt(length)
    return 2 * base**nu / length**nu * (adjusted(2) * sqrt(6 * p * n) + second)


@theorem(
    "eq-39-repaired",
    assuming=[*level, p >= 2],
    claim=lp_at_most(p, M(n), level_bound(4)),
    constants={C: [alpha]},
    values={C: moment_constant(s) * 2 ** (1 / s)},
    title="The moments of one level, with 4^ν",
    reading=CAUSAL,
)
def level_moments(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.have(n >= 2, by=exponent_le_exponent(x=2, a=1, b=L))
    proof.use(neighbouring_levels)
    proof.use(psi_nonnegative)
    proof.use(one_level_moment(K=psi(), v=adjusted(2), a=before, b=length))
    proof.use(logarithms_compared(r=s))
    first, second = adjusted(2) * sqrt(p * n), 2 * moment_constant(s) * psi() * p ** (1 / T1(s)) * sqrt(length)
    proof.have(
        (before + 2) ** -nu * (first * sqrt(2) + second * log(2 * n) ** (1 / s))
        <= 4**nu * length**-nu * (first * (2 * sqrt(6)) + second * (2 ** (1 / s) * log(n) ** (1 / s)))
    )


factor = 5 * PI**3 * 2**2 / (3 * sqrt(3))
later_lags = partial_sum(n) - partial_sum(1)
first_part, second_part = gaussian / (1 - 2**-nu), C_alpha * K * heavy_term(alpha, p)


@lemma(
    assuming=[n >= 1, alpha > 0, nu > 0, K >= 0, v >= 0, p >= 2],
    claim=between(0, first_part + second_part, factor * (2**nu * v * sqrt(6 * p * n) / nu**3 + second_part)),
)
def constants_of_third_term(proof: Proof) -> None:
    proof.have(1 - 2**-nu > 0, first_part >= 0, second_part >= 0, factor >= 1, 1 * second_part <= factor * second_part)
    spread = sqrt(p * n) * v
    proof.calc(
        spread * sqrt(2) * (1 / (1 - 2**-nu)),
        le(spread * sqrt(2) * (5 * 2**nu / nu**3), by=geometric_le_cubic),
        equals(spread * 2**nu / nu**3 * (5 * sqrt(2))),
        le(spread * 2**nu / nu**3 * (factor * sqrt(6))),
    )


@lemma(assuming=[*bounded, p >= 2], claim=lp_at_most(p, later_lags, first_part + second_part))
def later_lags_moment(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    with proof.case(Eq(n, 1)):
        proof.use(constants_of_third_term)
        proof.have(Eq(Lambda(w, later_lags), Lambda(w, 0)), by=rewriting(Eq(n, 1)))
        proof.have(lp_at_most(p, 0, 0))
    with proof.case(n >= 2):
        middle = partial_sum(dyadic(L))
        proof.have(heavy * omega >= 0)
        proof.use(heavy_terms_collected)
        proof.use(last_term_small)
        proof.use(middle_terms)
        proof.use(lags_between(r=p, low=0, high=n, a=dyadic(L), b=n))
        proof.use(minkowski(r=p, X=Lambda(w, middle - partial_sum(1)), Y=Lambda(w, partial_sum(n) - middle)))


@theorem(
    "eq-40",
    assuming=[*assumptions, p >= 2],
    claim=lp_at_most(
        p,
        Sum(ell, 1, L, M(n)),
        factor * (2**nu * adjusted(2) * sqrt(6 * p * n) / nu**3 + C * psi() * heavy_term(alpha, p)),
    ),
    constants={C: [alpha]},
    values={C: C_alpha},
    title="The bound on the term III",
    reading=CAUSAL,
    note="The proof does not go through (39). It takes dyadic levels up to 2^L, and bounds the rest as in (35).",
)
def all_levels(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.use(levels_telescope)
    proof.have(Eq(Lambda(w, third_term), Lambda(w, later_lags)))
    proof.use(later_lags_moment(K=psi(), v=adjusted(2)))
    proof.use(constants_of_third_term(K=psi(), v=adjusted(2)))
    proof.have(has_moment(p, Sum(ell, 1, L, M(n))))
