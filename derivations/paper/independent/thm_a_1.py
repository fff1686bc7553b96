"""Theorem A.1: a tail bound for the largest coordinate of an average of independent, centred, sub-Weibull vectors.

X stands for the paper's W. The theorem holds as printed. The paper refers to Adamczak (2008) for the proof; here it
follows from Bernstein's inequality by truncation, with √2 in place of 7, log p in place of log 2p, and an explicit C_α.
"""

from derivations.library.events import Pr, probability_monotone
from derivations.library.expectation import E, P, integrable, integrable_if_square
from derivations.library.measurability import Measurable, w
from derivations.library.orlicz import psi_at_most, psi_second_moment
from derivations.library.powers import power_le_power
from derivations.library.stochastic_order import likely_below, with_probability
from derivations.library.sums import sum_congruence, sum_zero
from derivations.library.suprema import le_max, max_attained
from derivations.library.variance import variance, variance_formula
from derivations.paper.counting.definitions import T1
from derivations.paper.independent.concentration import sub_weibull_constant, sub_weibull_sum
from derivations.paper.independent.definitions import (
    F,
    K,
    X,
    alpha,
    average,
    each_coordinate,
    each_observation,
    i,
    j,
    n,
    p,
    t,
)
from derivations.paper.independent.directions import union_over_net
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import (
    INT,
    REAL,
    Eq,
    Exists,
    Fun,
    Lambda,
    MaxOver,
    Sum,
    Term,
    Var,
    between,
    exp,
    log,
    sqrt,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT

h, s = variables("h s", INT)
C, G, u = variables("C G u")
W = X(i, w)[j]
second_moment = Lambda(j, average(E(W**2)))
largest_variance, largest_mean = MaxOver(j, 1, p, second_moment(j)), MaxOver(j, 1, p, abs(average(W)))
assumptions = [
    n >= 1,
    p >= 1,
    alpha > 0,
    K > 0,
    t >= 0,
    INDEPENDENT(P, Lambda(i, between(1, i, n)), F),
    each_observation(each_coordinate(Measurable(w, F(i), W))),
    each_observation(each_coordinate(psi_at_most(W, K))),
    each_observation(each_coordinate(Eq(E(W), 0))),
]
READING = "X stands for W. Observation i is measurable for the i-th of some independent σ-algebras, and n, p ≥ 1."


def _bound(lead: Term | int, constant: Term, level: Term, spread: Term = largest_variance) -> Term:
    return lead * sqrt(spread * level / n) + constant * K * log(2 * n) ** (1 / alpha) * level ** (1 / T1(alpha)) / n


@lemma(
    assuming=[alpha > 0, K > 0, each_observation(each_coordinate(psi_at_most(W, K)))],
    claim=each_observation(each_coordinate(integrable(W), integrable(W**2))),
)
def entries_have_moments(proof: Proof) -> None:
    proof.fix(h, s)
    proof.use(psi_second_moment(X=Lambda(w, X(h, w)[s])))
    proof.use(integrable_if_square(X=Lambda(w, X(h, w)[s])))


def _has_moments(proof: Proof) -> None:
    proof.use(entries_have_moments)
    with proof.show(largest_variance >= 0):
        proof.have(second_moment(1) >= 0)
        proof.use(le_max(a=second_moment, m=1, n=p, k=1))


S = Var("S", Fun(w.type, REAL))


@lemma(assuming=[n >= 1, Eq(C, 0)], claim=Pr(abs(S(w) / n) > G) <= Pr(abs(S(w) - C) > n * G))
def tail_of_average(proof: Proof) -> None:
    with proof.show(abs(S(w) - C) > n * G, for_all=[w], assuming=[abs(S(w) / n) > G]):
        proof.have(n * G < n * abs(S(w) / n))
    proof.conclude(by=probability_monotone)


column = Lambda([i, w], X(i, w)[s])


@lemma(
    assuming=[*assumptions, between(1, s, p), u >= 0, G >= 0, second_moment(s) <= G],
    claim=Pr(abs(average(column(i, w))) > _bound(sqrt(2), sub_weibull_constant(alpha), u, G)) <= 3 * exp(-u),
)
def one_coordinate(proof: Proof) -> None:
    entry = column(h, w)
    with proof.show(Eq(variance(entry), E(entry**2)), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(psi_second_moment(X=column(h)))
        proof.have(Eq(E(entry), 0))
        proof.use(variance_formula(X=column(h)))
    proof.use(sum_congruence(m=1, f=Lambda(h, variance(entry)), g=Lambda(h, E(entry**2))))
    proof.use(sum_zero(m=1, f=Lambda(h, E(entry))))
    proof.have(n * second_moment(s) <= n * G)
    proof.use(sub_weibull_sum(Z=column, family=F, v=n * G))
    bound = _bound(sqrt(2), sub_weibull_constant(alpha), u, G)
    proof.use(tail_of_average(S=Lambda(w, Sum(i, 1, n, column(i, w))), C=Sum(i, 1, n, E(column(i, w))), G=bound))


explicit = _bound(sqrt(2), sub_weibull_constant(alpha), t + log(p))


@theorem(
    "thm-a.1-explicit",
    assuming=assumptions,
    claim=with_probability(1 - 3 * exp(-t), largest_mean <= explicit),
    title="Theorem A.1 with explicit constants",
    reading=READING,
    note="Each variable is clipped at K (2 log 2n)^(1/α). Bernstein's inequality bounds the clipped part.",
    nontrivial=[t >= 2, largest_variance > 0],
)
def largest_mean_explicit(proof: Proof) -> None:
    _has_moments(proof)
    exceeds = Lambda([j, w], abs(average(W)) > explicit)
    with proof.show(Pr(exceeds(s, w)) <= 3 * exp(-(t + log(p))), for_all=[s], assuming=[between(1, s, p)]):
        proof.use(le_max(a=second_moment, m=1, n=p, k=s))
        proof.use(one_coordinate(u=t + log(p), G=largest_variance))
    with proof.show(Exists(j, between(1, j, p), exceeds(j, w)), for_all=[w], assuming=[~(largest_mean <= explicit)]):
        proof.obtain(s, max_attained(a=Lambda(j, abs(average(W))), m=1, n=p))
        proof.witness(s)
    proof.use(union_over_net(A=Lambda(w, largest_mean <= explicit), C=exceeds, size=p, k=1, N=p, c=3))


@lemma(
    assuming=[*assumptions[:5], G >= 0, C > 0],
    claim=_bound(sqrt(2), C, t + log(p), G) <= _bound(7, C, t + log(2 * p), G),
)
def printed_is_larger(proof: Proof) -> None:
    small, large = t + log(p), t + log(2 * p)
    proof.have(small >= 0, small <= large, G * small / n <= G * large / n)
    proof.use(power_le_power(x=small, y=large, a=1 / T1(alpha)))
    proof.have(sqrt(G * small / n) <= sqrt(G * large / n), sqrt(2) * sqrt(G * small / n) <= 7 * sqrt(G * large / n))
    factor = C * K * log(2 * n) ** (1 / alpha) / n
    proof.have(factor * small ** (1 / T1(alpha)) <= factor * large ** (1 / T1(alpha)))


@theorem(
    "thm-a.1",
    assuming=assumptions,
    claim=with_probability(1 - 3 * exp(-t), largest_mean <= _bound(7, C, t + log(2 * p))),
    constants={C: [alpha]},
    values={C: sub_weibull_constant(alpha)},
    title="Theorem A.1",
    reading=READING,
    note="The paper cites Adamczak (2008). This proof rests on Bernstein's inequality alone; see thm-a.1-explicit.",
    nontrivial=[t >= 2, largest_variance > 0],
)
def largest_mean_printed(proof: Proof) -> None:
    _has_moments(proof)
    proof.use(largest_mean_explicit)
    proof.use(printed_is_larger(G=largest_variance, C=sub_weibull_constant(alpha)))
    proof.use(
        likely_below(
            X=Lambda(w, largest_mean),
            c=explicit,
            other=_bound(7, sub_weibull_constant(alpha), t + log(2 * p)),
            level=1 - 3 * exp(-t),
        )
    )
