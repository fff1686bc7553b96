"""Conditional expectation, and its convergence along a filtration."""

from derivations.trusted.facts import books
from derivations.trusted.facts.measure import E, F, Omega, P, X, Y, integrable, w
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import BOOL, INT, REAL, Events, Fun, Function, Lambda, Var, variables
from derivations.trusted.terms.logic import TRUE, And, Eq, Exists, ForAll, If, Ne
from derivations.trusted.terms.probability import (
    CONDITIONAL,
    INDEPENDENT,
    MEASURABLE,
    PROBABILITY,
    averages,
    coarser,
    events,
    generated,
)
from derivations.trusted.terms.scalars import between
from derivations.trusted.terms.signatures import define

i, m, n, N = variables("i m n N", INT)
G, H = variables("G H", Events(Omega))
family, Ys = Var("family", Fun(INT, Events(Omega))), Var("Ys", Function(INT, Omega, REAL))
holds, a, epsilon = Var("holds", Fun(INT, BOOL)), Var("a", Fun(INT, REAL)), Var("epsilon")

radon_nikodym = Fact(
    "radon_nikodym",
    assuming=[coarser(G, events(P)), integrable(X(w))],
    claim=Exists(Y, averages(P, G, X, Y)),
    source="the existence of conditional expectations, from the Radon-Nikodym theorem",
    book=books.WILLIAMS,
)

is_version = define(
    "is_version",
    [P, G, X, Y],
    And(
        coarser(G, events(P)),
        integrable(X(w)),
        integrable(Y(w)),
        MEASURABLE(G, Y),
        Eq(PROBABILITY(P, Lambda(w, Ne(Y(w), CONDITIONAL(P, G, X)(w)))), 0),
    ),
    text="#4 is a version of E_#1[#3 | #2]",
    latex=r"#4\text{ is a version of }\mathbb{E}_{#1}[#3\mid #2]",
    doc="Y is a version of the conditional expectation of X given G.",
)
_two = (Lambda(i, between(0, i, 1)), Lambda(i, If(Eq(i, 0), G, H)))
join = define("join", [G, H], generated(*_two), text="σ(#1, #2)", latex=r"\sigma(#1, #2)", doc="The two together.")
independent_pair = define(
    "independent_pair",
    [P, G, H],
    INDEPENDENT(P, *_two),
    text="#2 and #3 are «#1-»independent",
    latex=r"#2\text{ and }#3\text{ are }«#1\text{-}»\text{independent}",
    doc="Two sigma-algebras of events are independent.",
)
conditional_ignores_independent = Fact(
    "conditional_ignores_independent",
    assuming=[independent_pair(P, F, H), coarser(G, F), MEASURABLE(F, X), is_version(P, G, X, Y)],
    claim=is_version(P, join(G, H), X, Y),
    source="the role of independence: E[X | G, H] = E[X | G] if H is independent of X and G together",
    book=books.WILLIAMS,
)

EVENTUALLY = define(
    "eventually",
    [holds],
    Exists(N, ForAll(n, n >= 1, n >= N, holds(n))),
    text="eventually(#1@n)",
    latex=r"\mathrm{eventually}(#1@n)",
    doc="The predicate holds for all large n.",
)
vanishes = define(
    "vanishes",
    [a],
    ForAll(epsilon, epsilon > 0, EVENTUALLY(Lambda(n, abs(a(n)) <= epsilon))),
    text="#1@n = o(1)",
    latex=r"#1@n=o(1)",
    doc="The sequence tends to 0.",
)
tends_in_mean = define(
    "tends_in_mean",
    [P, Ys, X],
    And(integrable(X(w)), ForAll(m, integrable(Ys(m, w))), vanishes(Lambda(m, E(abs(Ys(m, w) - X(w)))))),
    text="#2 → #3 in L_1(#1)",
    latex=r"#2\to #3\text{ in }L_1(#1)",
    doc="The sequence converges in mean.",
)
levy_upward = Fact(
    "levy_upward",
    assuming=[
        ForAll(m, And(coarser(family(m), family(m + 1)), is_version(P, family(m), X, Ys(m)))),
        MEASURABLE(generated(Lambda(m, TRUE), family), X),
    ],
    claim=tends_in_mean(P, Ys, X),
    source="Lévy's upward theorem",
    book=books.WILLIAMS,
)
