"""Probability spaces exist: finite distributions, and independent sequences with a given law."""

from derivations.library.sigma_algebras import State
from derivations.tactics import adopted
from derivations.terms import INT, Fun, Measure, Var
from derivations.trusted import facts

path, product = Var("path", Fun(INT, State)), Var("product", Measure(Fun(INT, State)))
law = Var("law", Measure(INT))

finite_distribution = adopted(facts.laws.finite_distribution)
product_measure = adopted(facts.laws.product_measure)
