"""SymPy in and out: what each construct becomes, and what is refused by name."""

import pytest
import sympy as sp
from sympy import Q

from derivations import check
from derivations import terms as t
from derivations.terms import TermError
from derivations.terms.to_sympy import to_sympy
from derivations.trusted.from_sympy.translation import Translation

x, y = sp.symbols("x y", real=True)
n, m, i, j = sp.symbols("n m i j", integer=True)
a = sp.IndexedBase("a")
A, B, v = sp.MatrixSymbol("A", n, n), sp.MatrixSymbol("B", n, n), sp.MatrixSymbol("v", n, 1)


def read(claim, *assuming):
    found = Translation([claim], assuming)
    return [str(term) for term in (*found.assuming, *found.claims)]


@pytest.mark.parametrize(
    ("claim", "printed"),
    [
        (x / y - 2 * x / 3 <= 1 / (x + y) ** 2, "x/y − 2 x/3 ≤ 1/(x + y)²"),
        (-x - y < sp.sqrt(x), "−(x + y) < √x"),
        (sp.Ne(sp.Abs(x), sp.Max(x, y, 1)), "|x| ≠ max(max(1, x), y)"),
        (sp.Piecewise((x, x > 0), (y, True)) <= sp.floor(x), "(x if x > 0, else y) ≤ ⌊x⌋"),
        (sp.Piecewise((x, x > 0)) <= y, "(x if x > 0, else 1/0) ≤ y"),
        (sp.Sum(sp.binomial(i, j), (j, 0, i), (i, 1, n)) <= x, "∑[i = 1..n] ∑[j = 0..i] binom(i, j) ≤ x"),
        (y <= sp.factorial(n) * sp.factorial(x), "y ≤ n! Γ(x + 1)"),
        (sp.Sum(a[i, j], (j, 1, i), (i, 1, n)) <= x, "∑[i = 1..n] ∑[j = 1..i] a_{i,j} ≤ x"),
        (sp.Product(a[i], (i, 0, n)) <= x, "∏[i = 0..n] aᵢ ≤ x"),
        (sp.Or(x <= y, sp.Not(sp.And(x < y, sp.Eq(x, y)))), "x ≤ y ∨ ¬(x = y ∧ x < y)"),
        (sp.Trace(A.T * B.I * A**2) <= sp.Determinant(A), "tr(Aᵀ B⁻¹ · A A) ≤ det(A)"),
        (A[0, n - 1] <= x, "A[1, n] ≤ x"),
        (Q.positive_definite(A - 2 * B), "A − 2 B ≻ 0"),
        (Q.positive(v.T * A * v), "(vᵀ A v)[1, 1] > 0"),
    ],
)
def test_constructs(claim, printed):
    assert read(claim)[-1] == printed


def test_assumptions_become_hypotheses():
    k, z = sp.Symbol("k", integer=True, positive=True, odd=True), sp.Symbol("z", nonzero=True)
    assert read(k * z <= x, x < 3) == ["k ≥ 1", "k = 2 ⌊k/2⌋ + 1", "z ≠ 0", "x < 3", "k z ≤ x"]
    assert read(Q.symmetric(A)) == ["n ≥ 1", "A is symmetric"]


def test_an_assumption_on_a_sequence_covers_the_entries_used():
    b = sp.IndexedBase("b", positive=True)
    assert read(sp.Sum(b[i], (i, 1, n)) <= b[0])[:2] == ["b₀ > 0", "∀ i = 1..n: bᵢ > 0"]


def test_a_hypothesis_on_the_index_of_a_sum_covers_its_range():
    found = Translation([sp.Sum(a[i], (i, 1, n)) <= x], [a[i] <= 0])
    assert list(map(str, found.assuming)) == ["∀ i = 1..n: aᵢ ≤ 0"]
    assert "every i" in " ".join(found.readings)


def test_an_assumption_on_a_bound_index_is_no_hypothesis():
    k = sp.Symbol("k", integer=True, positive=True)
    assert read(sp.Sum(a[k], (k, 1, n)) <= x) == ["∑[i = 1..n] aᵢ ≤ x"]


def test_a_plain_symbol_is_an_integer_where_only_an_integer_fits():
    p, k = sp.symbols("p k")
    (claim,) = Translation([sp.Sum(k, (k, 1, p)) <= p * x]).claims
    assert claim.free == {t.Var("p", t.INT), t.Var("x")}


@pytest.mark.parametrize(
    ("claim", "assuming", "words"),
    [
        (x**2 >= 0, [], "evaluate=False"),
        (x**2 < 0, [], "evaluate=False"),
        (x == y, [], "Eq"),
        (x <= y, [x != 0], "Ne"),
        (x <= y, [x**2 < 0], "a hypothesis arrived as False"),
        (x <= 0.1, [], r"Rational\(1, 10\)"),
        (x <= y / 3.0, [], r"Rational\(1, 3\)"),
        (sp.zeta(x) <= y, [], "zeta is not supported"),
        (sp.Integral(x, x) <= y, [], "needs both of its ends"),
        (sp.Sum(a[i], (i, 1, sp.oo)) <= y, [], "oo is not supported"),
        (sp.Sum(a[i], (i, 1, n / 2)) <= y, [], "use floor"),
        (sp.Eq(sp.I * x, y, evaluate=False), [], "I is not supported"),
        (sp.Eq(sp.Symbol("z", complex=True), y), [], "complex"),
        (sp.Symbol("q", prime=True) <= y, [], "prime=True"),
        (sp.Symbol("x", positive=True) <= x, [], "two different SymPy symbols are named x"),
        (sp.binomial(x, n) <= y, [], "integer=True"),
        (a[1] <= a[2], [a[j] > 0], "nothing says what j is"),
        (sp.Sum(a[i], (i, 1, n)) >= 0, [a[j] > 0], "nothing says what j is"),
        (sp.Trace(A**m) <= y, [], "matrix power"),
        (Q.unitary(A), [], "Q.unitary"),
        (x + y, [], "formula is needed"),
        (3, [], "SymPy relation"),
    ],
)
def test_refusals_name_the_cause(claim, assuming, words):
    with pytest.raises(TermError, match=words):
        Translation([claim], assuming)


def test_one_entry_may_be_named_by_its_range():
    assert read(a[1] <= a[2], a[j] > 0, j >= 1)[0] == "aⱼ > 0"


def test_a_symbol_that_is_a_limit_is_said_to_be_an_integer():
    p = sp.Symbol("p", positive=True)
    assert "p is taken to be an integer" in " ".join(Translation([sp.Sum(a[i], (i, 1, p)) <= y]).readings)


def test_a_hypothesis_that_always_has_a_value_comes_first():
    assert read(x >= 1, sp.log(x) > 0, x > 0) == ["x > 0", "log(x) > 0", "x ≥ 1"]


def test_signs_from_hypotheses_keep_a_binomial_plain():
    assert read(sp.binomial(n, m) <= x, m <= n, m >= 0)[-1] == "binom(n, m) ≤ x"


@pytest.mark.parametrize("top", [-3, -1, 0, 4])
@pytest.mark.parametrize("bottom", [-2, 0, 3])
def test_a_binomial_has_sympys_value(top, bottom):
    claim = sp.Ne(sp.binomial(n, m), sp.binomial(top, bottom), evaluate=False)
    assert check(claim, [sp.Eq(n, top), sp.Eq(m, bottom)]).verdict == "refuted"


def test_a_binomial_of_a_real_number_is_a_polynomial():
    assert check(sp.Eq(sp.binomial(x, 3), x * (x - 1) * (x - 2) / 6)).verdict == "proved"


def test_a_very_deep_expression_is_refused():
    deep = x
    for _ in range(1000):
        deep = sp.exp(deep, evaluate=False)
    with pytest.raises(TermError, match="nested at most"):
        Translation([sp.Le(deep, y, evaluate=False)])


def test_output_keeps_what_sympy_would_cancel():
    u = t.Var("x")
    assert to_sympy(u / u).args == (x, 1 / x)
    assert isinstance(to_sympy(u**2 >= 0), sp.Le)


@pytest.mark.parametrize(("high", "total"), [(7, 18), (5, 5), (4, 0), (2, 0)])
def test_an_empty_sum_stays_empty(high, total):
    k = t.Var("k", t.INT)
    assert to_sympy(t.Sum(k, 5, t.Var("n", t.INT), k)).subs(n, high).doit() == total


def test_output_counts_coordinates_from_zero():
    S, w = t.Var("S", t.Mat(2, 2)), t.Var("w", t.Vec(2))
    values = {sp.MatrixSymbol("S", 2, 2): sp.Matrix([[1, 2], [3, 4]]), sp.MatrixSymbol("w", 2, 1): sp.Matrix([5, 7])}
    assert to_sympy(S[1, 2] * w[2] - t.dot(w, t.inv(S) @ w) / 2).subs(values).doit() == 14 - sp.Rational(13, 2)


def test_a_bound_variable_does_not_capture_a_free_one():
    k, free = t.Var("k", t.INT), t.Var("i", t.INT)
    assert to_sympy(t.Sum(k, 1, 3, k * free)).doit() == 6 * i
