"""Section 4, its setting: independent observations with the tails (MExp) or (JExp).

The tail bound for a finite ψ_α norm divides by that norm, so it has no value for the variable 0.
"""

from derivations.library.events import Pr
from derivations.library.expectation import random
from derivations.library.measurability import Measurable, Omega
from derivations.library.orlicz import psi_at_most, psi_norm
from derivations.paper.statements.indexing import each_coordinate, each_observation
from derivations.paper.statements.section_3.given_sample import D_n, RIP_n, uniform_error, uniform_remainder
from derivations.paper.statements.symbols import F, K, P, X, Y, alpha, i, j, k, n, t, theta, w
from derivations.tactics import statement
from derivations.terms import REAL, And, ForAll, Fun, Lambda, Var, between, define, dot, exp, norm
from derivations.trusted.terms.probability import INDEPENDENT

W = Var("X", Fun(Omega, REAL))
psi_tail = statement(
    "psi-tail",
    title=r"The tail bound from a finite $\psi_\alpha$ norm",
    assuming=[alpha > 0, random(W(w)), psi_norm.defined(P, alpha, W), t >= 0],
    claim=Pr(abs(W(w)) >= t) <= 2 * exp(-(t**alpha) / psi_norm(P, alpha, W) ** alpha),
    reading="X stands for W.",
    expect="ill-defined",
    erratum="The bound divides by the norm, which is 0 for the variable 0. It holds whenever the norm is positive.",
    repair="psi-tail-repaired",
)
psi_tail_repaired = statement(
    "psi-tail-repaired",
    title="The tail bound, for any positive K that is at least the norm",
    assuming=[alpha > 0, K > 0, psi_at_most(W(w), K), t >= 0],
    claim=Pr(abs(W(w)) >= t) <= 2 * exp(-(t**alpha) / K**alpha),
)

independent_data = define(
    "independent_data",
    [P, F, n, X, Y],
    And(
        INDEPENDENT(P, Lambda(i, between(1, i, n)), F),
        each_observation(each_coordinate(Measurable(w, F(i), X(i, w)[j])), Measurable(w, F(i), Y(i, w))),
    ),
    text="the observations« (#4, #5) up to #3 under (#1, #2)» are independent",
    doc="Observation i is measurable for $F(i)$, and these σ-algebras are independent. They may be the generated ones.",
)
MExp = define(
    "MExp",
    [P, n, X, Y, alpha, K],
    And(alpha > 0, K > 0, each_observation(each_coordinate(psi_at_most(X(i, w)[j], K)), psi_at_most(Y(i, w), K))),
    text="(MExp) holds« for (#3, #4) up to #2 under #1» with #5 and #6",
    doc=r"Assumption (MExp): each covariate and the response have $\psi_\alpha$ norm at most K.",
)
JExp = define(
    "JExp",
    [P, n, X, Y, alpha, K],
    And(
        alpha > 0,
        K > 0,
        each_observation(ForAll(theta, norm(theta) <= 1, psi_at_most(dot(theta, X(i, w)), K)), psi_at_most(Y(i, w), K)),
    ),
    text="(JExp) holds« for (#3, #4) up to #2 under #1» with #5 and #6",
    doc=r"Assumption (JExp): $\theta^\top X$, for each θ in the unit ball, and the response have $\psi_\alpha$ norm "
    "at most K.",
)

independent = independent_data(P, F, n, X, Y)
marginal, joint = MExp(P, n, X, Y, alpha, K), JExp(P, n, X, Y, alpha, K)

jexp_mexp = statement(
    "jexp-mexp",
    title="(JExp) implies (MExp)",
    assuming=[joint],
    claim=marginal,
)

# What Sections 4 and 5 bound

d_n, rip_n = D_n(P, n, k, X, Y, w), RIP_n(P, n, k, X, w)
error, remainder = uniform_error(P, n, k, X, Y, w), uniform_remainder(P, n, k, X, Y, w)
