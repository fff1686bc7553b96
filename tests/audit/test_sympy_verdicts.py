"""SymPy input that is easy to misread gets the verdict that its author would accept, or an error."""

from fractions import Fraction

import pytest
import sympy as sp
from sympy import Eq, Ge, Q, Sum

from derivations import check
from derivations.evaluate.direct import evaluate
from derivations.terms import And, TermError, defined
from derivations.trusted.from_sympy.translation import Translation

N, M = sp.symbols("N M", integer=True, positive=True)
K, m = sp.Symbol("K", integer=True, nonnegative=True), sp.Symbol("m", even=True)
n, i, j = sp.symbols("n i j", integer=True)
x, y, r = sp.symbols("x y r", real=True)
u, far = sp.Symbol("u"), sp.Symbol("far", extended_real=True)
a, w = sp.IndexedBase("a"), sp.IndexedBase("w", positive=True)
X, b, C = sp.MatrixSymbol("X", N, M), sp.MatrixSymbol("b", M, 1), sp.MatrixSymbol("C", 2, 2)
c, total, LONG = sp.MatrixSymbol("c", M, 1), Sum(a[i], (i, 1, N)), sp.Integer(10) ** 5000
cancelled = (X.T * X).I * X.T * X * b


def at(reading, term, **values):
    return evaluate(term, {variable: values[variable.data] for variable in reading.symbols if variable.data in values})


@pytest.mark.parametrize(
    ("claim", "assuming", "words"),
    [
        (Sum(1, (i, 1, N * u)) >= N, [u > 0, u <= 1], "must be an integer"),
        (Sum(1, (i, 1, 2 * u)) >= 2, [u > 0], "must be an integer"),
        (Sum(1, (i, 1, x)) >= x, [], "must be an integer"),
        (sp.Piecewise((a[u] ** 2, Eq(u, 1)), (u**2 - u, True)) >= 0, [], "must be an integer"),
        (total <= Sum(a[i], (i, 1, M)), [a[i] >= 0, i >= 1, i <= M], r"write Implies\(i <= M"),
        (a[i] <= total, [a[i] >= 0, i >= 1, i <= N], "both free in the claim and the index"),
        (sp.Implies(a[i] > 0, total > 0), [], "both free in the claim and the index"),
        (Eq(b, cancelled, evaluate=False), [M > N], "identical sides"),
        (Eq(c, b), [Eq(cancelled, c), M > N], "its own hypothesis"),
        (sp.Gt(far + 1, far, evaluate=False), [], "may be infinite"),
        (Eq(sp.Symbol("z", imaginary=True) ** 2, x), [], "complex"),
        (Sum(sp.sign(M), (M, 0, 3)) <= x, [], "what was declared of it may not hold"),
        (Sum(a[i], (i, 5, 2)) <= x, [], "are reversed"),
        (Sum(a[sp.Idx("i")], (i, 1, 3)) <= x, [], "two different SymPy symbols are named i"),
        (a[1] <= a[1, 1], [], "different numbers of indices"),
        (Sum(sp.Trace(sp.MatrixSymbol("S", i, i)), (i, 1, 3)) <= x, [], "depends on the index i"),
        (sp.Equivalent(u, x), [], "formula is needed"),
    ],
)
def test_no_verdict(claim, assuming, words):
    with pytest.raises(TermError, match=words):
        check(claim, assuming)


@pytest.mark.parametrize(
    ("claim", "assuming", "verdict"),
    [
        (u**2 + Sum(u, (u, 1, 3)) >= u + 6, [], "refuted"),
        (Q.real(sp.log(x)), [], "ill-defined"),
        (total >= 0, [a[i] >= w[i]], "proved"),
        (Ge(sp.Idx("i", N), 0, evaluate=False), [], "proved"),
        (x + Sum(a[i], (i, 1, K)) > 0, [sp.And(x > 0, a[i] > 0)], "proved"),
        (total > 0, [a[sp.Idx("j", (1, N))] > 0], "proved"),
        (sp.Or(x <= y**2 + 1, sp.log(x) > 0), [], "proved"),
        (sp.Or(1 / (x - y) > 0, sp.log(y - x + 1) >= 0, Eq(x, y)), [], "proved"),
        (Eq(C[-1, -1], C[1, 1]), [], "proved"),
        (sp.Function("f", real=True)(x) ** 2 + sp.Function("g", positive=True)(y) > x - x**2 - 1, [], "proved"),
        (Sum(a[i] ** 2, (i, 1, n)) >= 0, [], "proved"),
        (Sum(a[i], (i, 1, n)) >= 0, [], "refuted"),
        (Eq(Sum(i, (i, 1, sp.Max(n, 0))), n * (n + 1) / 2), [], "refuted"),
        (sp.Gt(x**2 + LONG, 0, evaluate=False), [], "proved"),
        (sp.exp(10000) * x >= x, [x >= 0], "proved"),
        ((sp.log(x) - sp.log(y)) ** 2 >= 1, [Eq(x, y), y >= 2], "refuted"),
        (sp.sqrt(abs(sp.log(x) - sp.log(y))) >= 1, [Eq(x, y), y >= 2], "refuted"),
    ],
    ids=range(17),
)
def test_verdicts(claim, assuming, verdict):
    result = check(claim, assuming, budget=300)
    assert result.verdict == verdict
    assert verdict in repr(result)


def test_a_number_too_long_for_a_counterexample_meets_a_stated_limit():
    result = check(x < LONG, budget=50)
    assert result.verdict == "open"
    assert "at most 10,000 bits" in result.reason


def test_no_refutation_rests_on_a_reversed_sum():
    result = check(Eq(Sum(i, (i, 1, n)), n * (n + 1) / 2), budget=300, timeout=4)
    assert result.verdict == "open"
    assert "n >= 0 is missing" in result.reason


@pytest.mark.parametrize(
    ("claim", "assuming", "point"),
    [
        (Eq(sp.Product(2, (i, 1, n)), 2**n), [], {"n": -1}),
        (total + a[0] > 0, [a[i] > 0], {"N": 1, "a": lambda k: 3 * k - 2}),
        (total * Sum(a[j], (j, 1, M)) > 0, [a[i] > 0], {"N": 1, "M": 3, "a": lambda k: 3 - 2 * k}),
        (total > 0, [a[j] > 0, j >= 1, j <= N], {"N": 3, "j": 1, "a": lambda k: 3 - 2 * k}),
        (sp.Trace(C) > 0, [C[j, j] > 0, j >= 0, j <= 1], {"j": 0, "C": [[1, 0], [0, -2]]}),
    ],
)
def test_a_point_that_fails_on_one_reading_only_does_not_count(claim, assuming, point):
    reading = Translation([claim], assuming)
    assert at(reading, And(*reading.assuming, ~reading.claims[0]), **point) is True
    assert at(reading, And(*reading.nontrivial), **point) is False


@pytest.mark.parametrize(
    ("claim", "assuming", "point"),
    [
        (Ge(x ** (2**N), 0, evaluate=False), [], {"x": -2, "N": 1}),
        (sp.Le((-1) ** (m / 2), 1, evaluate=False), [], {"m": 2}),
        (Ge(x**r, -8, evaluate=False), [Q.integer(r)], {"x": -2, "r": 3}),
        (Ge(x**r, 0, evaluate=False), [Eq(r, 2 * n)], {"x": -2, "r": 2, "n": 1}),
        (Eq(Sum(sp.binomial(N, i - 1), (i, 1, N)), Sum(sp.binomial(N, i - 1), (i, 0, N))), [], {"N": 2}),
        (sp.Or(sp.sqrt(x) > 0, sp.log(-x) > 0), [], {"x": -2}),
        (sp.Or(sp.sqrt(x) > 0, sp.log(-x) > 0), [], {"x": 2}),
    ],
)
def test_a_claim_has_a_value_where_sympy_gives_it_one(claim, assuming, point):
    reading = Translation([claim], assuming)
    assert at(reading, And(*reading.assuming, defined(reading.claims[0]), reading.claims[0]), **point) is True


def test_a_free_symbol_is_not_retyped_by_a_sum_over_its_name():
    reading = Translation([u**2 + Sum(u, (u, 1, 3)) >= u + 6])
    assert at(reading, reading.claims[0], u=Fraction(1, 2)) is False


def test_a_hypothesis_on_an_index_that_its_limits_imply_is_left_out():
    assert list(map(str, Translation([Sum(a[u], (u, 1, N)) <= x], [Q.integer(u), u >= 1]).assuming)) == ["N ≥ 1"]


def test_every_dimension_is_at_least_one():
    assert list(map(str, Translation([Eq(sp.Trace(sp.Identity(n)), n)]).assuming)) == ["n ≥ 1"]


def test_what_sympy_made_of_the_input_is_shown():
    typed = sp.Mod(128 * sp.Mod(N, 3), 356)
    assert Translation([typed <= x]).received == f"{typed} <= x"


def test_a_counterexample_lists_the_entries_of_a_triangular_sum():
    point = check(Sum(a[j], (j, 1, i), (i, 1, N)) >= 1, [a[j] > 0], budget=300).counterexample
    assert all(point[a[k]] > 0 for k in range(1, point[N] + 1))


def test_a_further_expression_is_read_in_the_same_variables():
    reading = Translation([Sum(w[i], (i, 1, u)) <= x])
    before = list(reading.assuming)
    assert reading.term(Sum(w[j], (j, 1, u)) <= x) is reading.claims[0]
    assert reading.term(w[u + 1] * x).free == reading.claims[0].free
    assert reading.assuming == before
    for step, words in [(x <= y, "not a variable"), (w[i], "not a variable"), (sp.Symbol("x"), "two different")]:
        with pytest.raises(TermError, match=words):
            reading.term(step)
