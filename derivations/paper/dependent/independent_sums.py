"""Moments of a sum of independent centred variables whose L_r norms grow like r^(1/a).

The proof of Theorem B.1 cites Theorem A.1 for this, in (32) and before (39), but that theorem bounds tails. The bound
is proved here by the same truncation, with an explicit constant.
"""

from derivations.library.convexity import power_subadditive
from derivations.library.expectation import LINEARITY, E, P, integrable, mean_sum
from derivations.library.independence import independent_terms_random, mean_exp_sum
from derivations.library.lebesgue import has_moment, integrable_if_moment, lp, lp_at_most, lp_sum, lp_two, minkowski
from derivations.library.logic import by_induction
from derivations.library.measurability import Measurable, Z, w
from derivations.library.moment_growth import (
    A,
    a,
    bernstein_moments,
    centred_moment,
    moments_from_exponential,
    moments_grow,
    orlicz_scale,
    psi_from_moments,
    v,
)
from derivations.library.orlicz import K, psi_at_most
from derivations.library.powers import exponent_le_exponent, power_le_power
from derivations.library.sigma_algebras import family
from derivations.library.sums import abs_sum, sum_empty, sum_last, sum_le_constant
from derivations.library.variance import variance_formula
from derivations.paper.counting.definitions import T1
from derivations.paper.counting.exponents import T1_reciprocal
from derivations.paper.independent.truncation import (
    clipped,
    clipped_and_centred,
    cutoff,
    excess_at_most,
    heavy,
    heavy_mean_exp,
    no_excess,
)
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    EULER,
    HALF,
    INT,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    Lambda,
    Max,
    Sum,
    Term,
    Var,
    between,
    define,
    exp,
    log,
    number,
    sqrt,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT

i, j, n, N = variables("i j n N", INT)
p, x = variables("p x")
f = Var("f", Fun(INT, REAL))
tau, height = T1(a), cutoff(a, K, n)
rare_constant = 2 * sqrt(EULER) * (2 / (EULER * tau)) ** (1 / tau)

moment_constant = define(
    "moment_constant",
    [a],
    (2 * EULER * Max(2, a)) ** (1 / a) * (number(2, 3) * 2 ** (1 / a) + rare_constant * log(2) ** (-1 / a)),
    text="c_#1",
    latex="c_{#1}",
    doc="The constant in the moment bound for sums of independent variables with the tail exponent a.",
)
moment_constant_positive = evident(
    "moment_constant_positive",
    assuming=[a > 0],
    claim=And(moment_constant.defined(a), moment_constant(a) > 0),
    by=moment_constant,
    use="auto",
)


def each(*parts: Term) -> Term:
    return ForAll(i, between(1, i, n), And(*parts))


def rare(value: Term) -> Term:
    """What clipping takes away."""
    return value - clipped(value, height)


@lemma(assuming=[a > 0, a <= 1, n >= 0, ForAll(i, f(i) >= 0)], claim=Sum(i, 1, n, f(i)) ** a <= Sum(i, 1, n, f(i) ** a))
def root_of_sum(proof: Proof) -> None:
    with by_induction(
        proof, N, 0, Sum(i, 1, N, f(i)) ** a <= Sum(i, 1, N, f(i) ** a), base=rewriting(sum_empty)
    ) as partial:
        proof.use(power_subadditive(x=Sum(i, 1, N, f(i)), y=f(N + 1), a=a))
        proof.conclude(by=rewriting(sum_last(n=N + 1)))
    proof.use(partial(n))


scales = [a > 0, K > 0, n >= 1]


@lemma(assuming=scales, claim=(abs(rare(x)) / K) ** tau <= heavy(a, K, n, x))
def rare_below_heavy(proof: Proof) -> None:
    size = abs(x) ** a / K**a
    with proof.case(size <= 2 * log(2 * n)):
        proof.use(no_excess(alpha=a))
        proof.conclude(by=rewriting(Eq(abs(rare(x)), 0)))
    with proof.case(size > 2 * log(2 * n)):
        proof.use(excess_at_most(alpha=a))
        proof.have(log(2) <= log(2 * n), size > 1)
        proof.have(abs(x) / K >= 1, by=power_le_power(x=abs(x) / K, y=1, a=a))
        proof.have(tau <= a, by=T1)
        proof.calc(
            (abs(rare(x)) / K) ** tau,
            le((abs(x) / K) ** tau),
            le((abs(x) / K) ** a, by=exponent_le_exponent(x=abs(x) / K, a=tau, b=a)),
            le(heavy(a, K, n, x), by=heavy),
        )


independent = [INDEPENDENT(P, Lambda(i, between(1, i, n)), family), each(Measurable(w, family(i), Z(i, w)))]
rare_sum = Sum(i, 1, n, rare(Z(i, w)))


@lemma(
    assuming=[*scales, p >= 2, *independent, each(psi_at_most(Z(i, w), K, a))],
    claim=lp_at_most(p, rare_sum - E(rare_sum), rare_constant * K * p ** (1 / tau)),
)
def rare_part(proof: Proof) -> None:
    half = Lambda([i, w], heavy(a, K, n, Z(i, w)) / 2)
    proof.use(independent_terms_random(m=1))
    with proof.show(each(integrable(exp(half(i, w))), E(exp(half(i, w))) <= exp(1 / n))):
        proof.fix(i)
        proof.use(heavy_mean_exp(X=Z(i), alpha=a))
    proof.use(mean_exp_sum(Z=half, m=1, c=Lambda(i, 1 / n)))
    proof.have(tau <= 1, by=T1)
    tilt, above, sizes = K**-tau / 2, Sum(i, 1, n, half(i, w)), Lambda(i, abs(rare(Z(i, w))) / K)
    with proof.show(exp(tilt * abs(rare_sum) ** tau) <= exp(above), for_all=[w]):
        proof.use(abs_sum(f=Lambda(i, rare(Z(i, w))), m=1))
        proof.calc(
            (abs(rare_sum) / K) ** tau,
            le(Sum(i, 1, n, sizes(i)) ** tau, by=abs(rare_sum) / K <= Sum(i, 1, n, abs(rare(Z(i, w)))) / K),
            le(Sum(i, 1, n, sizes(i) ** tau), by=root_of_sum(f=sizes, a=tau, n=n)),
            le(Sum(i, 1, n, heavy(a, K, n, Z(i, w))), by=rare_below_heavy),
        )
    proof.use(moments_from_exponential(X=Lambda(w, rare_sum), Y=Lambda(w, exp(above)), r=p, a=tau, u=tilt, B=EULER))
    root = (p / (EULER * tau * tilt)) ** (1 / tau)
    proof.have(1 / p <= HALF, exp(1 / p) <= exp(HALF), exp(1 / p) * root <= exp(HALF) * root)
    proof.use(centred_moment(r=p, X=Lambda(w, rare_sum), c=exp(HALF) * root))


total = Sum(i, 1, n, Z(i, w))
variances = Sum(i, 1, n, lp(2, Z(i, w)) ** 2) <= v**2
kept = Lambda([i, w], clipped(Z(i, w), height) - E(clipped(Z(i, w), height)))


@lemma(
    assuming=[*scales, p >= 2, v >= 0, *independent, each(has_moment(2, Z(i, w)), Eq(E(Z(i, w)), 0)), variances],
    claim=lp_at_most(p, total - (rare_sum - E(rare_sum)), sqrt(p) * v + p * (2 * height) / 3),
)
def bounded_part(proof: Proof) -> None:
    part = clipped(Z(i, w), height)
    small = And(ForAll(w, abs(kept(i, w)) <= 2 * height), Eq(E(kept(i, w)), 0))
    with proof.show(
        each(
            small, E(kept(i, w) ** 2) <= lp(2, Z(i, w)) ** 2, integrable(rare(Z(i, w))), Eq(E(rare(Z(i, w))), -E(part))
        )
    ):
        proof.fix(i)
        proof.use(lp_two(X=Z(i)))
        proof.use(integrable_if_moment(r=2, X=Z(i)))
        proof.use(variance_formula(X=Z(i)))
        proof.use(clipped_and_centred(X=Z(i), tau=height))
        proof.have(Eq(E(Z(i, w)), 0), Eq(E(rare(Z(i, w))), -E(part)), by=LINEARITY)
    proof.have(Sum(i, 1, n, E(kept(i, w) ** 2)) <= Sum(i, 1, n, lp(2, Z(i, w)) ** 2))
    proof.use(bernstein_moments(Z=kept, r=p, b=2 * height))
    proof.calc(E(rare_sum), equals(Sum(i, 1, n, E(rare(Z(i, w)))), by=mean_sum), equals(Sum(i, 1, n, -E(part))))
    proof.have(Eq(Lambda(w, total - (rare_sum - E(rare_sum))), Lambda(w, Sum(i, 1, n, kept(i, w)))))


heavy_part = moment_constant(a) * A * log(2 * n) ** (1 / a) * p ** (1 / tau)
ranges = [n >= 1, a > 0, A >= 0, v >= 0, p >= 2]


@lemma(
    assuming=[*ranges, *independent, each(Eq(E(Z(i, w)), 0), moments_grow(Z(i, w), A)), variances],
    claim=lp_at_most(p, total, sqrt(p) * v + heavy_part),
)
def independent_sum_moment(proof: Proof) -> None:
    with proof.case(Eq(A, 0)):
        proof.have(each(lp_at_most(p, Z(i, w), A * p ** (1 / a))))
        proof.use(lp_sum(r=p, m=1))
        proof.use(sum_le_constant(f=Lambda(i, lp(p, Z(i, w))), m=1, c=0))
    with proof.case(A > 0):
        scale, logarithm = orlicz_scale, log(2 * n) ** (1 / a)
        with proof.show(each(psi_at_most(Z(i, w), scale, a))):
            proof.fix(i)
            proof.use(psi_from_moments(X=Z(i)))
        parts = [proof.use(part(K=scale)).formula.args[1] for part in (bounded_part, rare_part)]
        proof.use(minkowski(r=p, X=parts[0].args[0].args[2], Y=parts[1].args[0].args[2]))
        proof.use(T1_reciprocal(a))
        proof.use(exponent_le_exponent(x=p, a=1, b=1 / tau))
        proof.have(log(2) <= log(2 * n), log(2) ** (-1 / a) * log(2) ** (1 / a) <= log(2) ** (-1 / a) * logarithm)
        bounded, large = number(2, 3) * 2 ** (1 / a) * scale * logarithm, rare_constant * scale * p ** (1 / tau)
        proof.calc(
            p * (2 * cutoff(a, scale, n)) / 3 + large,
            equals(bounded * p + large * 1, by=cutoff),
            le(bounded * p ** (1 / tau) + large * (log(2) ** (-1 / a) * logarithm)),
            equals(heavy_part, by=moment_constant),
        )
