"""Probability spaces. A random variable is a function on a type, and an event is a predicate on it."""

from __future__ import annotations

from derivations.trusted.terms.core import BOOL, INT, REAL, TYPE, Events, Fun, Measure, Var, variables
from derivations.trusted.terms.logic import And
from derivations.trusted.terms.signatures import declare

_T = Var("Omega", TYPE)
_P = Var("P", Measure(_T))
_F, _G = variables("F G", Events(_T))
_X = Var("X", Fun(_T, REAL))

events = declare("events", [_P], Events(_T), doc="The sigma-algebra on which the measure is defined.")
coarser = declare(
    "coarser", [_F, _G], BOOL, text="#1 ⊆ #2", latex=r"#1\subseteq #2", doc="Every event of F is one of G."
)
MEASURABLE = declare("measurable", [_F, _X], BOOL, doc="The preimage of every Borel set is in F.")
INTEGRABLE = declare("integrable", [_P, _X], BOOL, doc="Measurable, with a finite absolute mean.")
EXPECTATION = declare("expectation", [_P, _X], REAL, domain=INTEGRABLE)
PROBABILITY = declare(
    "probability",
    [_P, Var("A", Fun(_T, BOOL))],
    REAL,
    doc="Outer probability: the least probability of a measurable set that contains the event.",
)
INDEPENDENT = declare(
    "independent",
    [_P, Var("where", Fun(INT, BOOL)), Var("F", Fun(INT, Events(_T)))],
    BOOL,
    scope=lambda _, where, __: where,
    doc="The sigma-algebras F(i), over the i that meet the predicate, lie in that of P and are mutually independent.",
)
CONDITIONAL = declare(
    "conditional",
    [_P, _F, _X],
    Fun(_T, REAL),
    domain=lambda P, F, X: And(coarser(F, events(P)), INTEGRABLE(P, X)),
    doc="One fixed F-measurable version of the conditional expectation.",
)
