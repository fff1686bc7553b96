"""Splitting a sub-Weibull variable at the height K (2 log 2n)^(1/α): the parts of the proof of Theorem A.1.

The clipped part is bounded, and has no more variance than the whole. What is cut off is rare.
"""

from derivations.library.bernstein import bernstein, bounded_moments
from derivations.library.decay import power_below_exp
from derivations.library.events import Pr, markov
from derivations.library.expectation import (
    LINEARITY,
    E,
    P,
    abs_mean,
    integrable,
    integrable_if_dominated,
    integrable_if_square,
    mean_le_mean,
)
from derivations.library.independence import independent_terms_random, mean_exp_sum
from derivations.library.measurability import Measurable, X, Z, measurable, w
from derivations.library.orlicz import growth, moderate_at_norm, positive, psi_at_most, psi_second_moment
from derivations.library.powers import exp_above_tangent, exp_le_exp, power_antitone, power_le_power
from derivations.library.sigma_algebras import family
from derivations.library.sums import sum_le_sum, term_le_sum
from derivations.library.variance import VARIANCE, bias_and_variance, square_integrable, variance
from derivations.paper.counting.definitions import T1
from derivations.paper.independent.definitions import K, alpha, each_observation, i, j, n
from derivations.paper.independent.moments import centred_sum
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    EULER,
    INT,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    If,
    Lambda,
    Max,
    Min,
    Sum,
    Term,
    Var,
    between,
    define,
    exp,
    log,
    sqrt,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT

x, y, u, v, tau, ell = variables("x y u v tau ell")
values = Var("values", Fun(INT, REAL))
size = abs(x) ** alpha / K**alpha

clipped = define("clipped", [x, tau], Max(-tau, Min(x, tau)), doc="The nearest number to x between -τ and τ.")
cutoff = define("cutoff", [alpha, K, n], K * (2 * log(2 * n)) ** (1 / alpha), doc="The height at which to clip.")
heavy = define(
    "heavy", [alpha, K, n, x], If(size > 2 * log(2 * n), size, 0), doc="(|x|/K)^α beyond the cutoff, and 0 within it."
)
height = cutoff(alpha, K, n)
setting = [*positive, n >= 1]
independent = [
    INDEPENDENT(P, Lambda(i, between(1, i, n)), family),
    each_observation(Measurable(w, family(i), Z(i, w))),
]


def excess(value: Term) -> Term:
    return abs(value - clipped(value, height))


cutoff_positive = evident("cutoff_positive", assuming=setting, claim=height > 0, by=cutoff, use="auto")
heavy_nonnegative = evident(
    "heavy_nonnegative", assuming=setting, claim=heavy(alpha, K, n, x) >= 0, by=heavy, use="auto"
)
clipped_small = evident("clipped_small", assuming=[tau >= 0], claim=abs(clipped(x, tau)) <= tau, by=clipped, use="auto")
clipped_measurable = evident(
    "clipped_measurable", assuming=[measurable(X(w))], claim=measurable(clipped(X(w), tau)), by=clipped, use="auto"
)
heavy_measurable = evident(
    "heavy_measurable",
    assuming=[measurable(X(w)), alpha > 0],
    claim=measurable(heavy(alpha, K, n, X(w))),
    by=heavy,
    use="auto",
)


@lemma(
    assuming=[*square_integrable, tau > 0],
    claim=And(
        integrable(clipped(X(w), tau)),
        ForAll(w, abs(clipped(X(w), tau) - E(clipped(X(w), tau))) <= 2 * tau),
        Eq(E(clipped(X(w), tau) - E(clipped(X(w), tau))), 0),
        E((clipped(X(w), tau) - E(clipped(X(w), tau))) ** 2) <= variance(X(w)),
    ),
)
def clipped_and_centred(proof: Proof) -> None:
    """Clipping is a contraction, so it cannot raise the variance."""
    part, centre = clipped(X(w), tau), clipped(E(X(w)), tau)
    proof.use(bounded_moments(X=Lambda(w, part), b=tau))
    proof.calc(abs(E(part)), le(E(abs(part)), by=abs_mean), le(E(tau)), equals(tau))
    with proof.show(abs(part - E(part)) <= 2 * tau, for_all=[w]):
        proof.use(clipped_small(x=X(w)))
    proof.have(Eq(E(part - E(part)), 0), by=LINEARITY)
    with proof.show(variance(part) <= variance(X(w))):
        proof.use(bias_and_variance(X=Lambda(w, part), c=centre))
        proof.use(bias_and_variance(X=X, c=E(X(w))))
        with proof.show((part - centre) ** 2 <= (X(w) - E(X(w))) ** 2, for_all=[w]):
            proof.have(abs(part - centre) <= abs(X(w) - E(X(w))), by=clipped)
            proof.use(power_le_power(x=abs(part - centre), y=abs(X(w) - E(X(w))), a=2))
        proof.use(mean_le_mean(X=Lambda(w, (part - centre) ** 2), Y=Lambda(w, (X(w) - E(X(w))) ** 2)))
        proof.have((E(part) - centre) ** 2 >= 0)
    proof.have(Eq(variance(part), E((part - E(part)) ** 2)), by=VARIANCE)


@lemma(
    assuming=[
        n >= 1,
        *independent,
        each_observation(integrable(Z(i, w) ** 2)),
        Sum(i, 1, n, variance(Z(i, w))) <= v,
        tau > 0,
        u > 0,
    ],
    claim=Pr(abs(centred_sum(clipped(Z(i, w), tau))) > sqrt(2 * v * u) + 2 * tau * u / 3) <= 2 * exp(-u),
)
def clipped_sum_tail(proof: Proof) -> None:
    centred = Lambda([i, w], clipped(Z(i, w), tau) - E(clipped(Z(i, w), tau)))
    proof.use(independent_terms_random(m=1))
    each = And(ForAll(w, abs(centred(j, w)) <= 2 * tau), Eq(E(centred(j, w)), 0))
    with proof.show(each, for_all=[j], assuming=[between(1, j, n)]):
        proof.use(clipped_and_centred(X=Z(j)))
    with proof.show(E(centred(j, w) ** 2) <= variance(Z(j, w)), for_all=[j], assuming=[between(1, j, n)]):
        proof.use(clipped_and_centred(X=Z(j)))
    proof.use(sum_le_sum(m=1, n=n, f=Lambda(j, E(centred(j, w) ** 2)), g=Lambda(j, variance(Z(j, w)))))
    proof.use(bernstein(Z=centred, m=1, b=2 * tau))


@lemma(assuming=[*setting, size <= 2 * log(2 * n)], claim=Eq(excess(x), 0))
def no_excess(proof: Proof) -> None:
    proof.use(power_le_power(x=size, y=2 * log(2 * n), a=1 / alpha))
    proof.have(K * (abs(x) / K) <= K * (2 * log(2 * n)) ** (1 / alpha))
    proof.have(abs(x) <= height, by=cutoff)
    proof.conclude(by=clipped)


excess_at_most = evident("excess_at_most", assuming=setting, claim=excess(x) <= abs(x), by=clipped)


@lemma(assuming=[n >= 1, y > 2 * log(2 * n)], claim=exp(y / 2) <= exp(y) / (2 * n))
def half_exponent(proof: Proof) -> None:
    proof.use(exp_le_exp(y / 2, y - log(2 * n)))


@lemma(assuming=setting, claim=exp(heavy(alpha, K, n, x) / 2) <= 1 + growth(x, K) / (2 * n))
def heavy_exponential(proof: Proof) -> None:
    with proof.case(size > 2 * log(2 * n)):
        proof.use(half_exponent(y=size))
        proof.conclude(by=rewriting(proof.have(Eq(heavy(alpha, K, n, x), size), by=heavy)))
    with proof.case(size <= 2 * log(2 * n)):
        proof.conclude(by=rewriting(proof.have(Eq(heavy(alpha, K, n, x), 0), by=heavy)))


bias = K * (2 / (EULER * alpha)) ** (1 / alpha)


@lemma(assuming=setting, claim=excess(x) <= bias / (2 * n) * growth(x, K))
def excess_below_growth(proof: Proof) -> None:
    with proof.case(size > 2 * log(2 * n)):
        proof.calc(
            excess(x),
            le(abs(x), by=excess_at_most),
            equals(K * 2 ** (1 / alpha) * (size / 2) ** (1 / alpha)),
            le(
                K * 2 ** (1 / alpha) * ((1 / alpha / EULER) ** (1 / alpha) * exp(size / 2)),
                by=power_below_exp(x=size / 2, q=1 / alpha),
            ),
            equals(bias * exp(size / 2)),
            le(bias * (exp(size) / (2 * n)), by=half_exponent(y=size)),
        )
    with proof.case(size <= 2 * log(2 * n)):
        proof.use(no_excess)


@lemma(
    assuming=[*setting, psi_at_most(X(w), K)],
    claim=integrable(X(w)) & (abs(E(X(w)) - E(clipped(X(w), height))) <= bias / n),
)
def clipping_bias(proof: Proof) -> None:
    part = clipped(X(w), height)
    proof.use(moderate_at_norm)
    proof.use(psi_second_moment)
    proof.use(integrable_if_square)
    proof.use(bounded_moments(X=Lambda(w, part), b=height))
    with proof.show(excess(X(w)) <= bias / (2 * n) * growth(X(w), K), for_all=[w]):
        proof.use(excess_below_growth(x=X(w)))
    proof.use(mean_le_mean(X=Lambda(w, excess(X(w))), Y=Lambda(w, bias / (2 * n) * growth(X(w), K))))
    proof.use(abs_mean(X=Lambda(w, X(w) - part)))
    proof.have(Eq(E(X(w) - part), E(X(w)) - E(part)), by=LINEARITY)
    proof.have(Eq(E(bias / (2 * n) * growth(X(w), K)), bias / (2 * n) * E(growth(X(w), K))), by=LINEARITY)
    proof.have(bias / (2 * n) * E(growth(X(w), K)) <= bias / (2 * n) * 2)


_half = exp(heavy(alpha, K, n, X(w)) / 2)


@lemma(assuming=[*setting, psi_at_most(X(w), K)], claim=integrable(_half) & (E(_half) <= exp(1 / n)))
def heavy_mean_exp(proof: Proof) -> None:
    proof.use(moderate_at_norm)
    above = 1 + growth(X(w), K) / (2 * n)
    with proof.show(_half <= above, for_all=[w]):
        proof.use(heavy_exponential(x=X(w)))
    proof.use(integrable_if_dominated(X=Lambda(w, _half), Y=Lambda(w, above)))
    proof.calc(
        E(_half),
        le(E(above)),
        equals(1 + E(growth(X(w), K)) / (2 * n), by=LINEARITY),
        le(1 + 2 / (2 * n)),
        le(exp(1 / n), by=exp_above_tangent(1 / n)),
    )


heavy_sum = Sum(i, 1, n, heavy(alpha, K, n, Z(i, w)))


@lemma(
    assuming=[*setting, *independent, each_observation(psi_at_most(Z(i, w), K)), u >= 1],
    claim=Pr(heavy_sum > 4 * u) <= exp(-u),
)
def heavy_sum_tail(proof: Proof) -> None:
    half = Lambda([i, w], heavy(alpha, K, n, Z(i, w)) / 2)
    with proof.show(
        integrable(exp(half(j, w))) & (E(exp(half(j, w))) <= exp(1 / n)), for_all=[j], assuming=[between(1, j, n)]
    ):
        proof.use(heavy_mean_exp(X=Z(j)))
    proof.use(mean_exp_sum(Z=half, m=1, c=Lambda(i, 1 / n)))
    with proof.show(exp(heavy_sum / 2) >= exp(1 + u), for_all=[w], assuming=[heavy_sum > 4 * u]):
        proof.use(exp_le_exp(1 + u, heavy_sum / 2))
    proof.use(markov(X=Lambda(w, exp(heavy_sum / 2)), t=exp(1 + u), A=Lambda(w, heavy_sum > 4 * u)))
    proof.have(E(exp(heavy_sum / 2)) / exp(1 + u) <= EULER / exp(1 + u))


@lemma(
    assuming=[alpha > 0, u >= 1, ell >= log(2), y > 2 * ell, y <= 4 * u],
    claim=y ** (1 / alpha - 1) <= (2 * ell) ** (1 / alpha) * (2 * u / log(2)) ** (1 / T1(alpha)) / (4 * u),
)
def heavy_slope(proof: Proof) -> None:
    proof.have(ell > 0, y > 0, ell / log(2) >= 1)
    with proof.case(alpha <= 1):
        exponent = proof.have(Eq(T1(alpha), alpha), by=T1)
        proof.have(1 / alpha - 1 >= 0, 4 * u * 1 <= 4 * u * (ell / log(2)))
        proof.use(power_le_power(x=4 * u, y=4 * u * (ell / log(2)), a=1 / alpha))
        proof.calc(
            y ** (1 / alpha - 1),
            le((4 * u) ** (1 / alpha - 1), by=power_le_power(x=y, y=4 * u, a=1 / alpha - 1)),
            equals((4 * u) ** (1 / alpha) / (4 * u)),
            le((4 * u * (ell / log(2))) ** (1 / alpha) / (4 * u)),
        )
        proof.conclude(by=rewriting(exponent))
    with proof.case(alpha > 1):
        exponent = proof.have(Eq(T1(alpha), 1), by=T1)
        proof.have(1 / alpha - 1 <= 0)
        proof.use(power_antitone(x=y, y=2 * ell, a=1 / alpha - 1))
        proof.have((2 * ell) ** (1 / alpha) / (2 * ell) <= (2 * ell) ** (1 / alpha) / (2 * log(2)))
        proof.conclude(by=rewriting(exponent))


overshoot = height * (2 * u / log(2)) ** (1 / T1(alpha))


@lemma(
    assuming=[*setting, u >= 1, heavy(alpha, K, n, x) <= 4 * u],
    claim=excess(x) <= overshoot / (4 * u) * heavy(alpha, K, n, x),
)
def excess_below_heavy(proof: Proof) -> None:
    with proof.case(size > 2 * log(2 * n)):
        value = proof.have(Eq(heavy(alpha, K, n, x), size), by=heavy)
        proof.have(log(2 * n) >= log(2), size > 0, abs(x) > 0)
        slope = proof.use(heavy_slope(y=size, ell=log(2 * n))).formula.args[1]
        proof.calc(
            excess(x),
            le(abs(x), by=excess_at_most),
            equals(K * size * size ** (1 / alpha - 1)),
            le(K * size * slope),
            equals(overshoot / (4 * u) * heavy(alpha, K, n, x), by=[cutoff, rewriting(value)]),
        )
    with proof.case(size <= 2 * log(2 * n)):
        proof.use(no_excess)


@lemma(
    assuming=[*setting, u >= 1, Sum(i, 1, n, heavy(alpha, K, n, values(i))) <= 4 * u],
    claim=Sum(i, 1, n, excess(values(i))) <= overshoot,
)
def excess_sum(proof: Proof) -> None:
    sizes = Lambda(i, heavy(alpha, K, n, values(i)))
    with proof.show(excess(values(j)) <= overshoot / (4 * u) * sizes(j), for_all=[j], assuming=[between(1, j, n)]):
        proof.use(term_le_sum(f=sizes, m=1, k=j))
        proof.use(excess_below_heavy(x=values(j)))
    proof.use(sum_le_sum(m=1, n=n, f=Lambda(j, excess(values(j))), g=Lambda(j, overshoot / (4 * u) * sizes(j))))
    proof.have(overshoot / (4 * u) * Sum(i, 1, n, sizes(i)) <= overshoot / (4 * u) * (4 * u))
