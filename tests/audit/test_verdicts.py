"""The verdict rules, through `derivations.check`."""

from fractions import Fraction

import pytest
import sympy as sp
from sympy import Q

import derivations
from derivations import check, search
from derivations.audit.gathering import Settings, judge
from derivations.audit.store import Stored
from derivations.tactics import Claim
from derivations.terms import (
    INT,
    Eq,
    Mat,
    Set,
    Sum,
    Sup,
    TermError,
    Var,
    between,
    card,
    identity,
    inv,
    invertible,
    log,
    number,
    variables,
)

x, y, z = variables("x y z")
n, i = variables("n i", INT)
A, B = variables("A B", Mat(n, n))
M = Var("M", Set(n))


@pytest.mark.parametrize(
    ("claim", "assuming", "verdict"),
    [
        (2 * x * y <= x**2 + y**2, [], "proved"),
        (2 * x * y < x**2 + y**2, [], "refuted"),
        (Eq(x / x, 1), [], "ill-defined"),
        (Eq(0 * (1 / x), 0), [], "ill-defined"),
        (Eq(x / x, 1), [x > 0], "proved"),
        (1 / x > 0, [], "refuted"),
        (Eq(inv(A) @ A, identity(n)), [n >= 1], "ill-defined"),
        (Eq(inv(A[M]), inv(A)[M]), [n >= 1, invertible(A), invertible(A[M])], "refuted"),
        (Eq(A @ B, B @ A), [n >= 1], "refuted"),
        (Eq(x, 7), [x > 1, x < 0], "vacuous"),
        (Eq(x, 7), [x > 2, x**2 < 4], "vacuous"),
        (Eq(Sum(i, 0, n, 0 * (1 / i)), 0), [n >= 1], "ill-defined"),
        (card(M) < n, [n >= 1], "refuted"),
    ],
    ids=str,
)
def test_verdict(claim, assuming, verdict):
    result = check(claim, assuming)
    assert result.verdict == verdict, result
    assert (result.counterexample is not None) == (verdict in ("refuted", "ill-defined"))
    assert (result.example is not None) == (verdict == "proved")


def test_a_hypothesis_with_no_value_is_named_and_stops_the_proof():
    result = check(x <= x + 1, [log(x) > 0], budget=2000)
    assert result.verdict == "open"
    assert "log(x)" in result.reason


def test_an_unbounded_supremum_is_named_and_stops_the_proof():
    result = check(Sup(y, y > 0, y) <= Sup(y, y > 0, y) + x**2, budget=2000)
    assert result.verdict == "open"
    assert "sup[" in result.reason


def test_an_example_never_divides_by_zero():
    example = check(Eq(x, 4 * (y - 1)), [y >= 1, ~Eq(y, 1), Eq(x / (y - 1), 4)]).example
    assert example["y"] > 1


def test_a_rare_hypothesis_gives_the_same_answer_each_time():
    first, second = (check(x * y <= 1, [abs(x - y) < number(1, 10**9)], seed=3) for _ in range(2))
    assert first.verdict == "refuted"
    assert first.counterexample == second.counterexample
    assert abs(first.counterexample[x] - first.counterexample["y"]) < Fraction(1, 10**9)


def test_a_statement_of_the_library_is_found_and_named():
    result = check([log(1 + x) <= x, x <= 2 * x], [x > 0])
    assert result.verdict == "proved" and "exp_above_tangent" in result.facts


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="verdict"):
        assert check(x <= 1)


def test_a_sympy_counterexample_can_be_substituted():
    k, m = sp.symbols("k m", integer=True, positive=True)
    a = sp.IndexedBase("a", positive=True)
    claim = sp.Sum(a[k], (k, 1, m)) ** 2 <= sp.Sum(a[k] ** 2, (k, 1, m))
    point = check(claim).counterexample
    assert claim.subs(m, point["m"]).doit().subs(point) is sp.false
    assert all(value > 0 for value in point.values())


def test_sympy_matrices():
    p = sp.Symbol("p")
    S, T = sp.MatrixSymbol("S", p, p), sp.MatrixSymbol("T", p, p)
    point = check(Q.symmetric(S * T), [Q.positive_definite(S), Q.symmetric(T)]).counterexample
    assert point[S].is_positive_definite and not (point[S] * point[T]).is_symmetric()
    assert check(sp.Eq((S + T) * (S - T), S**2 - S * T + T * S - T**2, evaluate=False)).verdict == "proved"


def test_a_result_shows_what_sympy_handed_over():
    u = sp.Symbol("u", positive=True)
    result = check(u * u / u <= 2)
    assert result.received == "u <= 2"
    assert "if   u > 0" in repr(result) and "u <= 2" in repr(result)
    assert "<math" in result._repr_html_() and "u &lt;= 2" in result._repr_html_()


def test_each_link_of_a_chain_gets_a_verdict():
    result = check([(x + y) ** 2 <= 2 * x**2 + 2 * y**2, 2 * x**2 + 2 * y**2 <= 3 * x**2, 3 * x**2 < 3 * x**2 + 1])
    assert [step.verdict for step in result.steps] == ["proved", "refuted", "proved"]
    assert result.verdict == "refuted"
    assert check([x + 2 > x + 1, Eq(1 + x, x + 1), 1 + x >= x]).claim.claim is (x < x + 2)


def test_a_chain_cannot_turn_round():
    with pytest.raises(TermError, match="step 2 of the chain"):
        check([x <= y, y >= z])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: check("x <="), "the formula ends"),
        (lambda: check(x <= 1, x > 0), "takes a list"),
        (lambda: check(x <= 1, [sp.Symbol("x") > 0]), "all in SymPy"),
        (lambda: check(sp.Symbol("u", real=True) ** 2 >= 0), "evaluate=False"),
        (lambda: check(x <= 1, seed=-1), "seed"),
        (lambda: check(x <= 1, budget=0), "budget"),
        (lambda: check([]), "at least one"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises((TermError, ValueError), match=words):
        call()


@pytest.mark.parametrize(
    "claim",
    [
        Eq(identity(10**9) @ Var("H", Mat(10**9, 10**9)), Var("H", Mat(10**9, 10**9)).T),
        Sum(i, 1, 10**30, x / i**2) <= 2 * abs(x),
        (x + y + z + 1) ** 5000 <= (x + y) ** 5000 + number(10) ** (10**12),
    ],
    ids=["dimension", "sum", "power"],
)
def test_a_huge_claim_ends_open(claim):
    assert check(claim, [between(0, x, 1), between(0, y, 1), between(0, z, 1)], timeout=1).verdict in ("open", "proved")


def test_the_package_lists_what_it_exports():
    assert all(getattr(derivations, name) for name in derivations.__all__)


def test_the_sides_are_named_as_they_are_printed():
    assert "x ≥ 0:  left side -1, right side 0" in repr(check(x >= 0))


def test_the_search_is_not_taken_at_its_word(monkeypatch):
    y = variables("y")[0]
    of_another_claim = search.attack(Claim("false", y**2 > 0))
    monkeypatch.setattr(search, "attack", lambda *_, **__: of_another_claim)
    finding = judge(Claim("true", y**2 >= 0), Settings(), Stored())
    assert finding.verdict != "refuted"
    assert "not certified" in finding.problems[0]
