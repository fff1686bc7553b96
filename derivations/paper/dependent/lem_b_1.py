"""Lemma B.1: Rio's form of Burkholder's inequality for martingales.

This is the one research result that the audit takes on trust. It is stated for the first n steps, which is all that
it speaks of.
"""

from derivations.library.conditioning import version
from derivations.library.expectation import P
from derivations.library.lebesgue import has_moment, lp, lp_at_most
from derivations.library.measurability import Measurable, Omega, w
from derivations.tactics import cited
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    Events,
    ForAll,
    Fun,
    Function,
    Sum,
    Term,
    Var,
    between,
    sqrt,
    variables,
)
from derivations.trusted.terms.probability import coarser, events

k, n = variables("k n", INT)
p, S, F = Var("p"), Var("S", Function(INT, Omega, REAL)), Var("F", Fun(INT, Events(Omega)))
difference = S(k, w) - S(k - 1, w)


def martingale_step(S: Term, F: Term, k: Term) -> Term:
    """At step k the filtration F grows, S is adapted to it, and S keeps its conditional mean."""
    return And(
        coarser(F(k - 1), F(k)),
        coarser(F(k), events(P)),
        Measurable(w, F(k), S(k, w)),
        version(F(k - 1), S(k, w), S(k - 1, w)),
    )


rio = cited(
    "lem-b.1",
    assuming=[
        n >= 0,
        p >= 2,
        ForAll(w, Eq(S(0, w), 0)),
        ForAll(k, between(1, k, n), martingale_step(S, F, k)),
        ForAll(k, between(1, k, n), has_moment(p, difference)),
    ],
    claim=lp_at_most(p, S(n, w), sqrt(p - 1) * sqrt(Sum(k, 1, n, lp(p, difference) ** 2))),
    title="Moments of a martingale",
    source="Rio (2009), Theorem 2.1, as the paper quotes it",
    reading="The norms on the right are finite.",
)
