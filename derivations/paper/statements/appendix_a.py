"""Theorem A.1: a tail bound for the largest coordinate of an average of independent, centred, sub-Weibull vectors.

X stands for the paper's W. The theorem holds as printed. The explicit form has √2 in place of 7, log p in place of
log 2p, and a value for C_α.
"""

from derivations.library.expectation import E
from derivations.library.measurability import Measurable
from derivations.library.orlicz import psi_at_most
from derivations.library.stochastic_order import with_probability
from derivations.paper.statements.indexing import average, each_coordinate, each_observation
from derivations.paper.statements.section_4.theorem_4_1 import T1, sub_weibull_constant
from derivations.paper.statements.symbols import C, F, K, P, X, alpha, i, j, n, p, t, w
from derivations.tactics import statement
from derivations.terms import Eq, Lambda, MaxOver, Term, between, exp, log, sqrt
from derivations.trusted.terms.probability import INDEPENDENT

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
READING = r"X stands for W. Observation i is measurable for the i-th of some independent σ-algebras, and $n, p \ge 1$."


def mean_bound(lead: Term | int, constant: Term, level: Term, spread: Term = largest_variance) -> Term:
    return lead * sqrt(spread * level / n) + constant * K * log(2 * n) ** (1 / alpha) * level ** (1 / T1(alpha)) / n


thm_a_1 = statement(
    "thm-a.1",
    title="Theorem A.1",
    assuming=assumptions,
    claim=with_probability(1 - 3 * exp(-t), largest_mean <= mean_bound(7, C, t + log(2 * p))),
    constants={C: [alpha]},
    reading=READING,
)

explicit = mean_bound(sqrt(2), sub_weibull_constant(alpha), t + log(p))
thm_a_1_explicit = statement(
    "thm-a.1-explicit",
    title="Theorem A.1 with explicit constants",
    assuming=assumptions,
    claim=with_probability(1 - 3 * exp(-t), largest_mean <= explicit),
    reading=READING,
)
