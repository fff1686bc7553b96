"""Probability spaces exist: finite distributions, and independent sequences with a given law."""

from derivations.library.sigma_algebras import State
from derivations.tactics import adopted
from derivations.terms import INT, REAL, Fun, Measure, Var, variables
from derivations.trusted import facts

i, j, m = variables("i j m", INT)
weight, f = variables("weight f", Fun(INT, REAL))
order = Var("order", Fun(INT, INT))
path, product = Var("path", Fun(INT, State)), Var("product", Measure(Fun(INT, State)))
law = Var("law", Measure(INT))

finite_distribution = adopted(facts.laws.finite_distribution)
product_measure = adopted(facts.laws.product_measure)
