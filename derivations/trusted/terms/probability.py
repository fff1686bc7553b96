"""Probability spaces. A random variable is a function on a type, and an event is a predicate on it.

The primitives are the sets of a sigma-algebra, the sigma-algebra of a measure, and its integral.
"""

from __future__ import annotations

from derivations.trusted.terms.core import (
    BOOL,
    INT,
    REAL,
    TYPE,
    Events,
    Fun,
    Function,
    Lambda,
    Measure,
    Term,
    Var,
    variables,
)
from derivations.trusted.terms.logic import And, Choose, Eq, Exists, ForAll, If
from derivations.trusted.terms.notions import notion
from derivations.trusted.terms.scalars import Inf, between
from derivations.trusted.terms.signatures import declare, define

_T, _State = variables("Omega State", TYPE)
_w, _t = Var("omega", _T), Var("t")
_i, _k, _m = variables("i k m", INT)
_P, _Q = Var("P", Measure(_T)), Var("Q", Measure(_State))
_F, _G = variables("F G", Events(_T))
_X, _Y = variables("X Y", Fun(_T, REAL))
_A, _B = variables("A B", Fun(_T, BOOL))
_where, _family = Var("where", Fun(INT, BOOL)), Var("F", Fun(INT, Events(_T)))
_sets, _S = Var("C", Function(INT, _T, BOOL)), Var("S", Fun(_State, BOOL))
_V, _target, _map = Var("V", Fun(_T, _State)), Var("B", Events(_State)), Var("T", Fun(_T, _T))

has_set = declare("has_set", [_F, _A], BOOL, doc="The set of the outcomes that meet the predicate belongs to F.")
events = declare("events", [_P], Events(_T), doc="The sigma-algebra on which the measure is defined.")
INTEGRABLE = declare("integrable", [_P, _X], BOOL, doc="Measurable, with a finite absolute mean.")
EXPECTATION = declare("expectation", [_P, _X], REAL, domain=INTEGRABLE)

coarser = notion(
    "coarser",
    [_F, _G],
    ForAll(_A, has_set(_F, _A), has_set(_G, _A)),
    text="#1 ⊆ #2",
    latex=r"#1\subseteq #2",
    doc="Every event of F is one of G.",
)
MEASURABLE = notion(
    "measurable",
    [_F, _X],
    ForAll(_t, has_set(_F, Lambda(_w, _X(_w) <= _t))),
    doc="Every set {X ≤ t} is in F, and so is the preimage of every Borel set.",
)
PROBABILITY = notion(
    "probability",
    [_P, _A],
    Inf(_B, And(has_set(events(_P), _B), ForAll(_w, _A(_w), _B(_w))), EXPECTATION(_P, Lambda(_w, If(_B(_w), 1, 0)))),
    doc="Outer probability: the least probability of a measurable set that contains the event.",
)

_earlier = Lambda(_w, ForAll(_i, between(_m, _i, _k - 1), _where(_i), _sets(_i, _w)))
_multiply = Eq(
    PROBABILITY(_P, Lambda(_w, And(_earlier(_w), _sets(_k, _w)))),
    PROBABILITY(_P, _earlier) * PROBABILITY(_P, _sets(_k)),
)
INDEPENDENT = notion(
    "independent",
    [_P, _where, _family],
    And(
        ForAll(_i, _where(_i), coarser(_family(_i), events(_P))),
        ForAll([_sets, _m, _k], ForAll(_i, _where(_i), has_set(_family(_i), _sets(_i))), _where(_k), _multiply),
    ),
    scope=lambda _, where, __: where,
    doc="The sigma-algebras F(i), over the i that meet the predicate, lie in that of P and are mutually independent.",
)

_same_on_A = Eq(*(EXPECTATION(_P, Lambda(_w, Z(_w) * If(_A(_w), 1, 0))) for Z in (_X, _Y)))
averages = define(
    "averages",
    [_P, _F, _X, _Y],
    And(MEASURABLE(_F, _Y), INTEGRABLE(_P, _Y), ForAll(_A, has_set(_F, _A), _same_on_A)),
    doc="Y is F-measurable and integrable, and has the same integral as X over each set of F.",
)
CONDITIONAL = notion(
    "conditional",
    [_P, _F, _X],
    Choose(_Y, averages(_P, _F, _X, _Y)),
    domain=lambda P, F, X: And(coarser(F, events(P)), INTEGRABLE(P, X)),
    doc="One fixed F-measurable version of the conditional expectation.",
)


def _algebra_of(condition: Term) -> Term:
    """The sigma-algebra of exactly the sets A that meet the condition."""
    return Choose(_F, ForAll(_A, Eq(has_set(_F, _A), condition)))


_generators = Var("family", _family.type)
generated = notion(
    "generated",
    [_where, _generators],
    _algebra_of(ForAll(_G, ForAll(_i, _where(_i), coarser(_generators(_i), _G)), has_set(_G, _A))),
    scope=lambda where, _: where,
    doc="The least sigma-algebra that contains those of the family whose index meets the predicate.",
)
_pulled_back = Lambda(_w, _S(_V(_w)))
preimage = notion(
    "preimage",
    [_V, _target],
    _algebra_of(Exists(_S, has_set(_target, _S), Eq(_A, _pulled_back))),
    text="σ(#1; #2)",
    latex=r"\sigma(#1; #2)",
    doc="The sigma-algebra that a map generates: the preimages of the sets of a sigma-algebra.",
)
invariant = notion(
    "invariant",
    [_map],
    _algebra_of(ForAll(_w, Eq(_A(_map(_w)), _A(_w)))),
    doc="The sigma-algebra of the sets that equal their own preimage under a map.",
)
has_law = notion(
    "has_law",
    [_P, _V, _Q],
    And(
        coarser(preimage(_V, events(_Q)), events(_P)),
        ForAll(_S, has_set(events(_Q), _S), Eq(PROBABILITY(_P, _pulled_back), PROBABILITY(_Q, _S))),
    ),
    text="#2 carries #1 to #3",
    latex=r"#2\text{ carries }#1\text{ to }#3",
    doc="The map is measurable, and has the second measure as its distribution under the first.",
)
