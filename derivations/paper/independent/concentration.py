"""A tail bound for one sum of independent sub-Weibull variables, from which Theorems A.1 and 4.1 follow.

The variables need not be centred: the ψ_α norm is theirs, and the variance is that of the sum.
"""

from derivations.library.events import Pr
from derivations.library.expectation import E, integrable
from derivations.library.measurability import Z, w
from derivations.library.orlicz import psi_at_most, psi_second_moment
from derivations.library.powers import exp_le_exp, exponent_le_exponent, power_le_power
from derivations.library.stochastic_order import tail_of_neighbour
from derivations.library.sums import abs_sum, sum_le_constant
from derivations.library.variance import variance
from derivations.paper.counting.definitions import T1
from derivations.paper.counting.exponents import T1_reciprocal
from derivations.paper.independent.definitions import K, alpha, each_observation, i, j, n
from derivations.paper.independent.moments import centred_sum
from derivations.paper.independent.truncation import (
    bias,
    clipped,
    clipped_sum_tail,
    clipping_bias,
    cutoff,
    excess_sum,
    heavy,
    heavy_sum,
    heavy_sum_tail,
    height,
    independent,
    overshoot,
    setting,
    u,
    v,
    x,
)
from derivations.tactics import Proof, equals, evident, le, lemma
from derivations.terms import (
    EULER,
    INT,
    REAL,
    Eq,
    Fun,
    Lambda,
    Sum,
    Term,
    between,
    define,
    exp,
    log,
    number,
    sqrt,
    variables,
)

sub_weibull_constant = define(
    "sub_weibull_constant",
    [alpha],
    2 ** (1 / alpha) * (number(2, 3) + (2 / log(2)) ** (1 / T1(alpha)) + (EULER * alpha * log(2)) ** (-1 / alpha)),
    text="A(#1)",
    latex="A(#1)",
    doc="A value for the constant C_α of Theorem A.1.",
)
sub_weibull_constant_positive = evident(
    "sub_weibull_constant_positive",
    assuming=[alpha > 0],
    claim=sub_weibull_constant.defined(alpha) & (sub_weibull_constant(alpha) > 0),
    by=sub_weibull_constant,
    use="auto",
)


def heavy_term(order: Term, bound: Term, level: Term) -> Term:
    """The part of the bound on a sum that does not depend on its variance."""
    return sub_weibull_constant(order) * bound * log(2 * n) ** (1 / order) * level ** (1 / T1(order))


@lemma(assuming=[*setting, u >= 1], claim=2 * height * u / 3 + overshoot + bias <= heavy_term(alpha, K, u))
def three_parts(proof: Proof) -> None:
    power, last = u ** (1 / T1(alpha)), (EULER * alpha * log(2)) ** (-1 / alpha)
    proof.use(T1_reciprocal)
    proof.use(exponent_le_exponent(x=u, a=1, b=1 / T1(alpha)))
    proof.have(height * u <= height * power)
    proof.use(power_le_power(x=2 * log(2), y=2 * log(2 * n), a=1 / alpha))
    proof.calc(
        bias,
        equals(last * K * (2 * log(2)) ** (1 / alpha)),
        le(last * K * (2 * log(2 * n)) ** (1 / alpha)),
        equals(last * height * 1, by=cutoff),
        le(last * height * power),
    )
    proof.have(
        Eq(heavy_term(alpha, K, u), 2 * height * power / 3 + overshoot + last * height * power),
        by=[cutoff, sub_weibull_constant],
    )


sub_weibull = each_observation(psi_at_most(Z(i, w), K))
part = clipped(Z(i, w), height)


shift = Lambda(i, E(Z(i, w)) - E(part))
large, bulk = abs(centred_sum(Z(i, w))) > x + heavy_term(alpha, K, u), abs(centred_sum(part)) > x + 2 * height * u / 3
tail = heavy_sum > 4 * u
values, means, centres = variables("values means centres", Fun(INT, REAL))


@lemma(
    assuming=[
        *setting,
        u >= 1,
        each_observation(abs(means(i) - centres(i)) <= bias / n),
        Sum(i, 1, n, heavy(alpha, K, n, values(i))) <= 4 * u,
    ],
    claim=abs(Sum(i, 1, n, values(i) - means(i)))
    <= abs(Sum(i, 1, n, clipped(values(i), height) - centres(i))) + heavy_term(alpha, K, u) - 2 * height * u / 3,
)
def sum_near_clipped_sum(proof: Proof) -> None:
    proof.use(sum_le_constant(f=Lambda(i, abs(means(i) - centres(i))), m=1, c=bias / n))
    proof.use(abs_sum(f=Lambda(i, means(i) - centres(i)), m=1))
    proof.use(abs_sum(f=Lambda(i, values(i) - clipped(values(i), height)), m=1))
    proof.use(excess_sum)
    proof.use(three_parts)


@lemma(assuming=[*setting, u >= 1, each_observation(abs(shift(i)) <= bias / n)], claim=Pr(large) <= Pr(bulk) + Pr(tail))
def bulk_or_tail(proof: Proof) -> None:
    sizes, gap = (
        [Lambda(w, abs(centred_sum(term))) for term in (Z(i, w), part)],
        heavy_term(alpha, K, u) - 2 * height * u / 3,
    )
    near = sum_near_clipped_sum(values=Lambda(i, Z(i, w)), means=Lambda(i, E(Z(i, w))), centres=Lambda(i, E(part)))
    with proof.show(
        sizes[0](w) <= sizes[1](w) + heavy_term(alpha, K, u) - 2 * height * u / 3,
        for_all=[w],
        assuming=[heavy_sum <= 4 * u],
    ):
        proof.use(near)
    proof.use(
        tail_of_neighbour(
            X=sizes[0], Y=sizes[1], S=Lambda(w, heavy_sum), c=4 * u, level=x + 2 * height * u / 3, other=gap
        )
    )


@lemma(
    assuming=[*setting, v >= 0, u >= 0, *independent, sub_weibull, Sum(i, 1, n, variance(Z(i, w))) <= v],
    claim=Pr(abs(centred_sum(Z(i, w))) > sqrt(2 * v * u) + heavy_term(alpha, K, u)) <= 3 * exp(-u),
)
def sub_weibull_sum(proof: Proof) -> None:
    with proof.case(u >= 1):
        with proof.show(integrable(Z(j, w) ** 2), for_all=[j], assuming=[between(1, j, n)]):
            proof.use(psi_second_moment(X=Z(j)))
        with proof.show(abs(shift(j)) <= bias / n, for_all=[j], assuming=[between(1, j, n)]):
            proof.use(clipping_bias(X=Z(j)))
        proof.use(clipped_sum_tail(tau=height))
        proof.use(heavy_sum_tail)
        proof.use(bulk_or_tail(x=sqrt(2 * v * u)))
    with proof.case(u < 1):
        proof.use(exp_le_exp(-1, -u))
