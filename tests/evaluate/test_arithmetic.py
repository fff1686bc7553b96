"""The three kinds of number agree with known values and with one another, and the rigorous one encloses the truth."""

import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, ctx

from derivations import terms as T
from derivations.evaluate import BadPoint, Undecided, Undefined, evaluate
from derivations.terms import INT, Eq, If, Var, number, sqrt
from derivations.trusted.evaluate.interpreter import FORMS, METHODS
from derivations.trusted.terms.core import BUILT_IN

KINDS = ("rigorous", "float", "mpmath")
x, y = T.variables("x y")
n, i, p = T.variables("n i p", INT)
A, B = T.variables("A B", T.Mat(p, p))
v, M = Var("v", T.Vec(p)), Var("M", T.Set(p))


@pytest.mark.parametrize("numbers", KINDS)
@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (number(0) ** 0, 1),
        (number(0) ** number(1, 2), 0),
        (number(-2) ** -3, -0.125),
        (number(8, 27) ** number(-2, 3), 2.25),
        (T.floor(T.log(2**29) / T.log(2)), 29),
        (T.floor(T.log(1000) / T.log(10)), 3),
        (T.ceil(number(-7, 2)), -3),
        (T.binomial(3, 5), 0),
        (T.binomial(10, 3) + T.factorial(4), 144),
        (T.gamma(number(1, 2)) ** 2 / T.PI, 1),
        (T.Sum(i, 5, 2, 1 / (i - 3)), 0),
        (T.Product(i, 5, 2, i), 1),
        (T.Product(i, 2, 4, i), 24),
        (If(number(0) > 0, 1 / number(0), 5), 5),
        (T.det(T.identity(-3)) + T.norm(T.zeros(-1, 1)) + T.norm_op(T.identity(0)), 1),
    ],
    ids=str,
)
def test_known_values(term, expected, numbers):
    assert float(evaluate(term, numbers=numbers)) == pytest.approx(expected)


@pytest.mark.parametrize("numbers", KINDS)
@pytest.mark.parametrize(
    "term",
    [
        x / x,
        0 * (1 / x),
        T.log(x),
        sqrt(x - 1),
        x**-1,
        (x - 1) ** (x + 2),
        T.gamma(x),
        T.factorial(T.floor(x) - 1),
        T.binomial(T.floor(x) - 1, 1),
        T.Sum(i, -1, 1, 1 / (i + x)),
        T.MaxOver(i, 1, 0, x),
        T.inv(x * T.identity(2))[1, 1],
        T.identity(2)[3, 1] + x,
        T.norm(T.unit(2, 0)) + x,
        T.lambda_max(T.unit(2, 1) @ T.unit(2, 2).T) + x,
        T.norm_op(T.matrix_sqrt((x - 1) * T.identity(2))),
    ],
    ids=str,
)
def test_terms_without_a_value(term, numbers):
    with pytest.raises(Undefined):
        evaluate(term, {x: 0}, numbers=numbers)


def test_the_smallest_undefined_part_is_named():
    with pytest.raises(Undefined) as caught:
        evaluate(1 + T.exp(y / x), {x: 0, y: 1})
    assert caught.value.term is y / x


def test_connectives_guard_from_left_to_right():
    assert evaluate(T.And(x > 0, T.log(x) < 1), {x: 0}) is False
    assert evaluate(T.Or(Eq(x, 0), 1 / x > 0), {x: 0}) is True
    with pytest.raises(Undefined):
        evaluate(T.And(T.log(x) < 1, x > 0), {x: 0})


def test_an_overlap_decides_nothing():
    close = sqrt(2) * sqrt(3) <= sqrt(6)
    assert evaluate(close) is None
    assert evaluate(T.Not(close)) is None
    assert evaluate(T.And(close, T.FALSE)) is False
    for term in (T.And(close, 1 / number(0) > 0), 1 / (sqrt(2) * sqrt(3) - sqrt(6)) > 0):
        with pytest.raises(Undecided):
            evaluate(term)


def test_the_exponential_is_enclosed_where_mpmath_intervals_miss():
    ball = evaluate(T.exp(number(3893924827815215, 2**50)))
    with mpmath.workdps(100), ctx.workprec(400):
        assert ball.contains(arb(str(mpmath.exp(mpmath.mpf(3893924827815215) / 2**50))))


def test_numbers_beyond_floats():
    assert evaluate(2 ** (n * x) < T.exp(n * x), {n: 10**20, x: Fraction(1, 3)}) is True
    assert evaluate(T.binomial(n, 10**6) > 2**n, {n: 10**7}) is False


def test_rational_eigenvalues_are_exact_and_ordered():
    S = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]
    assert [evaluate(T.eigenvalue(A, j), {A: S}) for j in (1, 2, 3)] == [4, 1, 1]
    assert evaluate(T.matrix_sqrt(A @ A), {A: S}).tolist() == S
    assert evaluate(T.positive_semidefinite(A - T.identity(p)), {A: S}) is True
    assert evaluate(T.positive_definite(A - T.identity(p)), {A: S}) is False


def test_spectra_of_ball_matrices_are_enclosed():
    S = [[2, 1], [1, 3]]
    assert evaluate(T.norm_op(sqrt(2) * A) ** 2 - 2 * T.lambda_max(A @ A), {A: S}).contains(0)
    error = evaluate(T.matrix_sqrt(A) @ T.matrix_sqrt(A) - A, {A: S})
    assert all(entry.contains(0) and entry.rad() < 1e-5 for entry in error.flat)


@pytest.mark.parametrize("term", [v[n], A[n, 1], v[M], A[M]], ids=["coordinate", "entry", "subvector", "submatrix"])
def test_built_in_definitions_agree_with_their_bodies(term):
    values = {A: np.arange(9).reshape(3, 3), v: [4, 5, 6], n: 2, M: {1, 3}}
    assert evaluate(Eq(term, term.op.unfolded(*term.args)), values) is True


def test_every_primitive_has_a_rule():
    language = [op for op in BUILT_IN.values() if op.module.startswith("derivations.trusted.terms")]
    primitives = {op.tag for op in language if op.body is None}
    assert len(primitives) > 60 and primitives - {"Type"} <= METHODS | FORMS.keys()


def scalar(rng, depth):
    if depth == 0:
        return rng.choice([x, y, n, v[rng.randint(1, 3)], number(rng.randint(-3, 3), rng.randint(1, 3))])
    a, b, S = scalar(rng, depth - 1), scalar(rng, depth - 1), matrix(rng, depth - 1)
    options = [a + b, a - b, a * b, a / b, abs(a), T.Max(a, b), T.Min(a, b), a**2, a**n, abs(a) ** (x / 7), T.log(a)]
    options += [If(a < b + number(1, 97), a, 1 / b), T.Sum(i, n, 2, a * i), T.norm(S @ v), T.norm_op(S), T.det(S)]
    options += [T.eigenvalue(S + S.T, 2), T.norm_max(S), T.Sup(M, T.card(M) <= n, T.norm1((S @ v)[M])), T.trace(S)]
    return rng.choice(options)


def matrix(rng, depth):
    if depth == 0:
        return rng.choice([A, B])
    S, R = matrix(rng, depth - 1), matrix(rng, depth - 1)
    return rng.choice([S + R, S @ R, S.T, T.inv(S), scalar(rng, depth - 1) * S])


def outcome(term, values, numbers):
    try:
        return float(evaluate(term, values, numbers=numbers))
    except Undefined:
        return None


def test_the_kinds_agree_on_random_terms():
    rng, outcomes = random.Random(1), []
    for _ in range(300):
        term = scalar(rng, 2)
        values = {x: rng.randint(-4, 4), y: Fraction(rng.randint(-9, 9), 4), n: rng.randint(-2, 3)}
        values |= {v: rng.choices(range(-3, 4), k=3), A: np.reshape(rng.choices(range(-3, 4), k=9), (3, 3))}
        values[B] = np.reshape(rng.choices(range(-1, 2), k=9), (3, 3))
        try:
            exact = outcome(term, values, "rigorous")
        except Undecided:
            continue
        outcomes.append(exact)
        for numbers in KINDS[1:]:
            assert outcome(term, values, numbers) == (
                exact if exact is None else pytest.approx(exact, rel=1e-7, abs=1e-7)
            ), (term, values, numbers)
    assert len(outcomes) > 280
    assert 10 < outcomes.count(None) < 150


@pytest.mark.parametrize(
    ("values", "message"), [({}, "no value is given"), ({v: [1, 2], p: 3}, "shape"), ({v: ["a"]}, "not of type")]
)
def test_bad_values_are_named(values, message):
    with pytest.raises(BadPoint, match=message):
        evaluate(T.norm(v), values)


@pytest.mark.parametrize(
    "term", [T.Sum(i, 1, 10**12, i), T.norm(T.zeros(10**9, 1)), T.count(T.Lambda(Var("N", T.Set(90)), T.TRUE))], ids=str
)
def test_huge_terms_are_refused_at_once(term):
    with pytest.raises(Undecided, match=r"limit|too many"):
        evaluate(term)
