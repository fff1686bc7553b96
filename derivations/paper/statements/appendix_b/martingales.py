"""Proposition B.1 and Lemma B.1: the moments of a causal process, and Rio's inequality for martingales.

Lemma B.1 is stated for the first n steps, which is all that it speaks of.
"""

from derivations.library.conditioning import version
from derivations.library.lebesgue import has_moment, lp, lp_at_most
from derivations.library.measurability import Measurable, Omega
from derivations.paper.statements.section_5.dependence import CAUSAL, adjusted, at_most, centred, is_causal, is_finite
from derivations.paper.statements.symbols import F, P, Z, i, k, n, nu, r, w
from derivations.tactics import statement
from derivations.terms import INT, REAL, And, Eq, ForAll, Function, Sum, Term, Var, between, sqrt
from derivations.trusted.terms.probability import coarser, events

prop_b_1 = statement(
    "prop-b.1",
    title="Moments from the dependence adjusted norm",
    assuming=[is_causal(), centred(P, n, Z), between(1, i, n), r >= 1, nu > 0, is_finite(adjusted(r))],
    claim=And(lp_at_most(r, Z(i, w), adjusted(r, 0)), at_most(adjusted(r, 0), adjusted(r))),
    reading=CAUSAL,
)

p, S = Var("p"), Var("S", Function(INT, Omega, REAL))
difference = S(k, w) - S(k - 1, w)


def martingale_step(S: Term, F: Term, k: Term) -> Term:
    """At step k the filtration F grows, S is adapted to it, and S keeps its conditional mean."""
    return And(
        coarser(F(k - 1), F(k)),
        coarser(F(k), events(P)),
        Measurable(w, F(k), S(k, w)),
        version(F(k - 1), S(k, w), S(k - 1, w)),
    )


lem_b_1 = statement(
    "lem-b.1",
    title="Moments of a martingale",
    assuming=[
        n >= 0,
        p >= 2,
        ForAll(w, Eq(S(0, w), 0)),
        ForAll(k, between(1, k, n), martingale_step(S, F, k)),
        ForAll(k, between(1, k, n), has_moment(p, difference)),
    ],
    claim=lp_at_most(p, S(n, w), sqrt(p - 1) * sqrt(Sum(k, 1, n, lp(p, difference) ** 2))),
    source="Rio (2009), Theorem 2.1, as the paper quotes it",
    reading="The norms on the right are finite.",
)
