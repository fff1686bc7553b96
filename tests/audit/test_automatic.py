"""What `check` proves with no script: sums of squares, short sums, inductions and constant examples."""

from functools import partial

import pytest
import sympy as sp
from flint import fmpq

from derivations import check, statement
from derivations.api import posed
from derivations.tactics import ProofError, establish
from derivations.tactics.automatic import squares
from derivations.tactics.automatic.combinations import Column

a, b, c, d = sp.symbols("a b c d", positive=True)
n, i = sp.Symbol("n", integer=True, positive=True), sp.Symbol("i", integer=True)
x, y, f = sp.IndexedBase("x"), sp.IndexedBase("y"), sp.Function("f")
AM_GM = a**4 + b**4 + c**4 + d**4 >= 4 * a * b * c * d


def by(script, claim, *assuming):
    """The derivation by one method alone."""
    stated = posed(claim, assuming)
    stated.proof = script
    return establish.prove(stated)


@pytest.mark.parametrize(
    ("claim", "assuming"),
    [
        (AM_GM, []),
        (a**4 + b**4 + c**4 + d**4 + a * b > 4 * a * b * c * d, []),
        (a / (b + c) + b / (c + d) + c / (d + a) + d / (a + b) >= 2, []),
        (sum(1 / (u**3 + v**3 + a * b * c) for u, v in [(a, b), (b, c), (c, a)]) <= 1 / (a * b * c), []),
        (a**2 + b**2 + c**2 >= a + b + c, [sp.Eq(a * b * c, 1)]),
        (sp.Sum(x[i], (i, 1, 4)) ** 2 <= 4 * sp.Sum(x[i] ** 2, (i, 1, 4)), []),
        (sp.Eq(sp.Sum(i**2, (i, 1, n)), n * (n + 1) * (2 * n + 1) / 6), []),
        (sp.Sum(x[i] * y[i], (i, 1, n)) ** 2 <= sp.Sum(x[i] ** 2, (i, 1, n)) * sp.Sum(y[i] ** 2, (i, 1, n)), []),
        (f(a) ** 2 >= f(a), [f(a) >= 2]),
    ],
    ids=str,
)
def test_proved_with_no_script(claim, assuming):
    assert check(claim, assuming, budget=2000).verdict == "proved"


def test_the_proof_shows_the_squares():
    proof = by(partial(squares.by_squares, *squares.ROUNDS[0]), (a + b) * (b + c) * (c + a) >= 8 * a * b * c)
    assert any("a (b − c)²" in str(step.formula) for step in proof.steps)


def test_a_wrong_sum_of_squares_is_refused():
    def wrong(target, known, **options):
        return [(fmpq(1), Column(target.context().gen(0)))]

    with pytest.raises(ProofError):
        by(partial(squares.by_squares, wrong, 0), AM_GM)


def test_an_induction_does_not_prove_what_fails_late():
    assert check(sp.Sum(1 / i, (i, 1, n)) <= 50, budget=200).verdict == "open"


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match="no option 'asuming'; did you mean 'assuming'"):
        statement("typo", claim=a >= 1, asuming=[a > 2])
