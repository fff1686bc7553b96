"""Probability on finite spaces, with coarse sigma-algebras too."""

from fractions import Fraction

import pytest

from derivations import terms as T
from derivations.evaluate import BadPoint, Undecided, Undefined, evaluate
from derivations.terms import If, Lambda, Var
from derivations.trusted.terms.probability import (
    CONDITIONAL,
    EXPECTATION,
    INDEPENDENT,
    MEASURABLE,
    PROBABILITY,
    coarser,
    events,
)

Omega, i = Var("Omega", T.TYPE), Var("i", T.INT)
w, P, X = Var("w", Omega), Var("P", T.Measure(Omega)), Var("X", T.Fun(Omega, T.REAL))
F, G = T.variables("F G", T.Events(Omega))
FINE = {Omega: 4, P: [Fraction(k, 12) for k in (1, 2, 3, 6)], X: lambda point: point, F: [[1, 2], [3, 4]]}
FINE |= {G: [[1, 3], [2, 4]], w: 1}
COARSE = FINE | {P: {"weights": ["1/4"] * 4, "events": [[1, 2], [3, 4]]}}
pair = INDEPENDENT(P, Lambda(i, T.between(1, i, 2)), Lambda(i, If(T.Eq(i, 1), F, G)))


@pytest.mark.parametrize("numbers", ["rigorous", "float", "mpmath"])
@pytest.mark.parametrize(
    ("term", "values", "expected"),
    [
        (EXPECTATION(P, X), FINE, 38 / 12),
        (PROBABILITY(P, Lambda(w, X(w) > 2)), FINE, 3 / 4),
        (PROBABILITY(P, Lambda(w, X(w) > 3)), COARSE, 1 / 2),
        (CONDITIONAL(P, F, X)(w), FINE, 5 / 3),
        (MEASURABLE(F, X), FINE, False),
        (MEASURABLE(F, CONDITIONAL(P, F, X)), FINE, True),
        (coarser(G, events(P)), COARSE, False),
        (coarser(F, events(P)), FINE, True),
        (pair, FINE, True),
        (pair, FINE | {P: [Fraction(1, 2), 0, 0, Fraction(1, 2)]}, False),
        (pair, COARSE, False),
        (INDEPENDENT(P, Lambda(i, i > 0), Lambda(i, F)), FINE, False),
        (INDEPENDENT(P, Lambda(i, i > 0), Lambda(i, If(T.Eq(i, 7), F, G))), FINE | {G: [[1, 2, 3, 4]]}, True),
    ],
)
def test_known_values(term, values, expected, numbers):
    assert float(evaluate(term, values, numbers=numbers)) == pytest.approx(float(expected))


def test_pairwise_independence_is_not_enough():
    H = Var("H", T.Events(Omega))
    three = INDEPENDENT(P, Lambda(i, T.between(1, i, 3)), Lambda(i, If(T.Eq(i, 1), F, If(T.Eq(i, 2), G, H))))
    assert evaluate(three, FINE | {P: [Fraction(1, 4)] * 4, H: [[1, 4], [2, 3]]}) is False


def test_a_variable_that_is_not_measurable_has_no_mean():
    with pytest.raises(Undefined, match="not measurable"):
        evaluate(EXPECTATION(P, X), COARSE)


def test_no_version_is_assumed_on_an_atom_without_mass():
    with pytest.raises(Undecided):
        evaluate(CONDITIONAL(P, F, X)(w), FINE | {P: [0, 0, 0, 1]})


@pytest.mark.parametrize(
    "wrong", [{P: [1, 1, 0, 0]}, {P: [2, -1, 0, 0]}, {F: [[1, 2], [2, 3, 4]]}, {F: [[1]]}, {Omega: 0}]
)
def test_what_is_no_probability_space_is_refused(wrong):
    with pytest.raises(BadPoint):
        evaluate(CONDITIONAL(P, F, X)(w), FINE | wrong)
