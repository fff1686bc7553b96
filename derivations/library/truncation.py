"""Splitting a sub-Weibull variable at the height K (2 log 2n)^(1/α).

The clipped part is bounded, and has no more variance than the whole. What is cut off is rare.
"""

from derivations.library import bernstein, decay, elementary, events, expectation, independence, orlicz, powers
from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, E, P, integrable
from derivations.library.measurability import Measurable, Omega, measurable, w
from derivations.library.orlicz import growth, positive, psi_at_most
from derivations.library.sigma_algebras import family
from derivations.library.tail_bounds import centred_sum
from derivations.library.variance import VARIANCE, bias_and_variance, square_integrable, variance
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import EULER, And, Eq, ForAll, If, Max, Min, Sum, between, define, exp, log, sqrt
from derivations.trusted.terms.core import INT, REAL, Fun, Function, Lambda, Term, Var, variables
from derivations.trusted.terms.probability import INDEPENDENT

i, j, n = variables("i j n", INT)
K, u, v, x, alpha, tau = variables("K u v x alpha tau")
X = Var("X", Fun(Omega, REAL))
Z = Var("Z", Function(INT, Omega, REAL))


def each_observation(*parts: Term) -> Term:
    return ForAll(i, between(1, i, n), And(*parts))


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
    proof.use(bernstein.bounded_moments(X=part, b=tau))
    proof.calc(
        abs(E(part)),
        le(E(abs(part)), by=expectation.abs_mean),
        le(E(tau)),
        equals(tau),
    )
    proof.have(abs(part - E(part)) <= 2 * tau, by=clipped_small, for_all=[w])
    proof.have(Eq(E(part - E(part)), 0), by=LINEARITY)
    with proof.show(variance(part) <= variance(X(w))):
        proof.use(bias_and_variance(X=part, c=centre))
        proof.use(bias_and_variance(c=E(X(w))))
        with proof.show((part - centre) ** 2 <= (X(w) - E(X(w))) ** 2, for_all=[w]):
            proof.have(abs(part - centre) <= abs(X(w) - E(X(w))), by=clipped)
            proof.have(abs(part - centre) ** 2 <= abs(X(w) - E(X(w))) ** 2)
        proof.have(E((part - centre) ** 2) <= E((X(w) - E(X(w))) ** 2))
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
    proof.use(clipped_and_centred(X=Z(j)), for_all=[j], assuming=[between(1, j, n)])
    proof.have(Sum(j, 1, n, E(centred(j, w) ** 2)) <= Sum(j, 1, n, variance(Z(j, w))))
    proof.use(bernstein.bernstein(Z=centred, m=1, b=2 * tau))


@lemma(assuming=[*setting, size <= 2 * log(2 * n)], claim=Eq(excess(x), 0))
def no_excess(proof: Proof) -> None:
    proof.use(powers.power_le_power(x=size, y=2 * log(2 * n), a=1 / alpha))
    proof.have(abs(x) <= height, by=cutoff)
    proof.conclude(by=clipped)


excess_at_most = evident("excess_at_most", assuming=setting, claim=excess(x) <= abs(x), by=clipped)


@lemma(assuming=setting, claim=exp(heavy(alpha, K, n, x) / 2) <= 1 + growth(x, K) / (2 * n))
def heavy_exponential(proof: Proof) -> None:
    with proof.case(size > 2 * log(2 * n)):
        proof.use(elementary.half_exponent(y=size))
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
                by=decay.power_below_exp(x=size / 2, q=1 / alpha),
            ),
            equals(bias * exp(size / 2)),
            le(bias * (exp(size) / (2 * n)), by=elementary.half_exponent),
        )
    with proof.case(size <= 2 * log(2 * n)):
        proof.have(Eq(excess(x), 0), by=no_excess)


@lemma(
    assuming=[*setting, psi_at_most(X(w), K)],
    claim=integrable(X(w)) & (abs(E(X(w)) - E(clipped(X(w), height))) <= bias / n),
)
def clipping_bias(proof: Proof) -> None:
    part = clipped(X(w), height)
    proof.use(orlicz.moderate_at_norm)
    proof.use(bernstein.bounded_moments(X=part, b=height))
    proof.have(excess(X(w)) <= bias / (2 * n) * growth(X(w), K), by=excess_below_growth, for_all=[w])
    proof.have(E(excess(X(w))) <= E(bias / (2 * n) * growth(X(w), K)))
    proof.use(expectation.abs_mean(X=X(w) - part))
    proof.have(Eq(E(X(w) - part), E(X(w)) - E(part)), by=LINEARITY)
    proof.have(Eq(E(bias / (2 * n) * growth(X(w), K)), bias / (2 * n) * E(growth(X(w), K))), by=LINEARITY)
    proof.have(bias / (2 * n) * E(growth(X(w), K)) <= bias / (2 * n) * 2)


_half = exp(heavy(alpha, K, n, X(w)) / 2)


@lemma(assuming=[*setting, psi_at_most(X(w), K)], claim=integrable(_half) & (E(_half) <= exp(1 / n)))
def heavy_mean_exp(proof: Proof) -> None:
    proof.use(orlicz.moderate_at_norm)
    above = 1 + growth(X(w), K) / (2 * n)
    proof.have(_half <= above, by=heavy_exponential, for_all=[w])
    proof.use(expectation.integrable_if_dominated(X=_half, Y=above))
    proof.calc(
        E(_half),
        le(E(above)),
        equals(1 + E(growth(X(w), K)) / (2 * n), by=LINEARITY),
        le(1 + 2 / (2 * n)),
        le(exp(1 / n), by=powers.exp_above_tangent),
    )


heavy_sum = Sum(i, 1, n, heavy(alpha, K, n, Z(i, w)))


@lemma(
    assuming=[*setting, *independent, each_observation(psi_at_most(Z(i, w), K)), u >= 1],
    claim=Pr(heavy_sum > 4 * u) <= exp(-u),
)
def heavy_sum_tail(proof: Proof) -> None:
    half = Lambda([i, w], heavy(alpha, K, n, Z(i, w)) / 2)
    proof.use(heavy_mean_exp(X=Z(j)), for_all=[j], assuming=[between(1, j, n)])
    proof.use(independence.mean_exp_sum(Z=half, m=1, c=1 / n))
    proof.use(events.markov(X=exp(heavy_sum / 2), t=exp(1 + u), A=heavy_sum > 4 * u))
