"""Printed notation says what the term says."""

import pytest

from derivations.report.mathml import typeset
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Implies,
    Lambda,
    Sum,
    Var,
    exp,
    finite,
    sqrt,
    variables,
)
from derivations.trusted.notation.printing import latex, text

x, y, z = variables("x y z")
i, j, n = variables("i j n", INT)
a, b, c = variables("a b c", BOOL)
region = Var("R", Fun(REAL, BOOL))


@pytest.mark.parametrize(
    ("term", "printed"),
    [
        (x - (y - z), "x − (y − z)"),
        (x / (y / z), "x/(y/z)"),
        (x / y * z, "(x/y) z"),
        ((-x) ** 2, "(−x)²"),
        ((x**y) ** z, "(x^y)^z"),
        (sqrt(x * y), "√(x y)"),
        (Sum(i, 1, n, i) + 1, "(∑[i = 1..n] i) + 1"),
        (Sum(i, 1, n, i + 1), "∑[i = 1..n] (i + 1)"),
        (Sum(j, 1, i, i * j), "∑[j = 1..i] i j"),
        (And(a, Eq(b, c)), "a ∧ (b ⇔ c)"),
        (Implies(Implies(a, b), c), "(a ⇒ b) ⇒ c"),
        (And(ForAll(x, x <= y), a), "(∀ t ∈ ℝ: t ≤ y) ∧ a"),
        (Exists(region, region(x), finite(region)), "∃ A ⊆ ℝ: x ∈ A ∧ A is finite"),
        (Eq(region, Lambda(x, x > y)), "R = {t: y < t}"),
        (Var("betahat") - Var("X_bar_n"), "β̂ − X̄ₙ"),
        (Var("e") * exp(1), "e exp(1)"),
        (Var("eps") + Var("epsilon"), "ε + ε′"),
    ],
)
def test_notation(term, printed):
    assert text(term) == printed
    assert typeset(latex(term)).startswith("<math")


def test_a_term_that_is_astronomically_long_on_paper_is_cut_short():
    term = x
    for _ in range(200):
        term = term + term
    assert text(term).endswith("…")


def test_the_index_of_a_sequence_named_for_n_is_n():
    index, size, other = Var("r", INT), Var("pn", Fun(INT, INT)), Var("p", Fun(INT, INT))
    assert text(ForAll(index, size(index) >= 1)) == "∀ n ∈ ℤ: pn(n) ≥ 1"
    assert text(ForAll(index, other(index) >= 1)) == "∀ i ∈ ℤ: pᵢ ≥ 1"
    assert text(ForAll(index, size(index) >= Var("n", INT))) == "∀ i ∈ ℤ: n ≤ pn(i)"
