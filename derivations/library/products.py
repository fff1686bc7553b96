"""Probability spaces exist: finite distributions, and independent sequences with a given law."""

from derivations.library.expectation import Integrable, Mean
from derivations.library.sigma_algebras import Q, State, everywhere, has_law, preimage
from derivations.tactics import fact
from derivations.terms import INT, REAL, And, Eq, Exists, ForAll, Fun, Lambda, Measure, Sum, Var, between, variables
from derivations.trusted.terms.probability import INDEPENDENT, events

i, j, m = variables("i j m", INT)
weight, f = variables("weight f", Fun(INT, REAL))
order = Var("order", Fun(INT, INT))
path, product = Var("path", Fun(INT, State)), Var("product", Measure(Fun(INT, State)))
law = Var("law", Measure(INT))

finite_distribution = fact(
    "finite_distribution",
    assuming=[ForAll(i, between(1, i, m), weight(i) >= 0), Eq(Sum(i, 1, m, weight(i)), 1)],
    claim=Exists(law, ForAll(f, And(Integrable(i, law, f(i)), Eq(Mean(i, law, f(i)), Sum(i, 1, m, weight(i) * f(i)))))),
    source="weights that sum to 1 define a probability measure on all sets of integers",
)
product_measure = fact(
    "product_measure",
    claim=Exists(
        product,
        ForAll(j, has_law(product, Lambda(path, path(j)), Q)),
        INDEPENDENT(product, everywhere, Lambda(j, preimage(Lambda(path, path(j)), events(Q)))),
        ForAll(
            order,
            ForAll([i, j], Eq(order(i), order(j)), Eq(i, j)),
            has_law(product, Lambda([path, j], path(order(j))), product),
        ),
    ),
    source="the infinite product measure: its coordinates are independent, have the given law, and are exchangeable",
)
