"""What the kernel and the term language must refuse."""

import copy
import pickle
from fractions import Fraction
from types import SimpleNamespace

import pytest

from derivations.tactics import Claim
from derivations.terms import (
    FALSE,
    INT,
    Definition,
    Eq,
    ForAll,
    Lambda,
    Mat,
    Ne,
    Set,
    Sum,
    TermError,
    Var,
    Vec,
    define,
    exp,
    inv,
    log,
    norm,
    number,
    sqrt,
    substitute,
    variables,
)
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem, solver
from derivations.trusted.terms.scalars import ABS, DIV

x, y = variables("x y")
i, n, p = variables("i n p", INT)
A, B = variables("A B", Mat(p, p))
v = Var("v", Vec(p))
M, N = variables("M N", Set(p))


def normal(term, *given):
    return kernel.ring(term, lambda asked: kernel.assume(asked) if asked in given else None).conclusion.args[1]


@pytest.mark.parametrize(
    ("term", "tempting", "conditions"),
    [
        (x / x, number(1), [Ne(x, 0)]),
        (sqrt(x) ** 2, x, [x >= 0]),
        (sqrt(x**2), x, [x >= 0]),
        (exp(log(x)), x, [x > 0, x >= 0]),
        (log(x * y), log(x) + log(y), [x > 0, y > 0]),
        (x ** (y - 1) * x, x**y, [x > 0, x >= 0, Ne(x, 0)]),
        (Sum(i, 1, n, 1), n, [n >= 0]),
    ],
)
def test_a_law_needs_its_condition(term, tempting, conditions):
    assert normal(term) is not normal(tempting)
    assert normal(term, *conditions) is normal(tempting, *conditions)


@pytest.mark.parametrize(("left", "right"), [(A @ B, B @ A), (inv(A) @ A @ v, v), (inv(A[M]), inv(A)[M]), (A.T, A)])
def test_matrices_are_not_numbers(left, right):
    assert normal(left) is not normal(right)
    for nonlinear in (False, True):
        with pytest.raises(KernelError):
            kernel.arithmetic(Eq(left, right), nonlinear=nonlinear)


def test_a_condition_that_was_used_stays_a_hypothesis():
    assert kernel.ring(x / x, kernel.assume).hypotheses == {Ne(x, 0)}
    assert kernel.ring(x / x).conclusion is not Eq(x / x, 1)
    assert kernel.ring(x / x, lambda _: kernel.assume(y > 0)).conclusion is not Eq(x / x, 1)


def test_nothing_can_be_assumed_of_a_bound_index():
    assert kernel.ring(Sum(i, 0, 1, i / i), kernel.assume).conclusion.args[1] is not number(2)


def test_types_are_checked_when_a_term_is_written():
    with pytest.raises(TermError, match="needs"):
        A[M] @ v[N]
    with pytest.raises(TermError, match="integers"):
        Sum(i, 1, x, i)
    with pytest.raises(TermError, match="arguments"):
        ABS(x, y)
    with pytest.raises(TermError, match="arguments"):
        DIV(x)
    assert normal(x**-1) is not number(1)


def test_substitution_does_not_capture():
    j = Var("j", INT)
    assert substitute(Sum(i, 1, 3, i * n), {n: i}) is Sum(j, 1, 3, j * i)


def test_a_variable_or_dimension_in_a_hypothesis_stays_fixed():
    with pytest.raises(KernelError, match="mentions it"):
        kernel.generalise(x, kernel.assume(x > 0))
    hidden = kernel.arithmetic(p >= p, [kernel.assume(norm(v) > 0)])
    with pytest.raises(KernelError, match="mentions it"):
        kernel.generalise(p, hidden)


def test_a_bound_variable_cannot_leave_its_binder():
    bound, body = Lambda(x, x + 1 > 0).args
    for use in (lambda: bound + 1, lambda: kernel.assume(body), lambda: kernel.ring(bound), lambda: Lambda(y, body)):
        with pytest.raises(TermError, match="outside its binder"):
            use()
    with pytest.raises(TermError, match="outside its binder"):
        kernel.specialise(kernel.assume(ForAll(y, y > 0)), bound)


def test_a_theorem_is_made_and_changed_only_by_the_kernel():
    theorem = kernel.assume(x > 0)
    with pytest.raises(KernelError):
        Theorem(frozenset(), FALSE)
    with pytest.raises(KernelError):
        type("Forged", (Theorem,), {})
    with pytest.raises(AttributeError):
        theorem.hypotheses = frozenset()
    with pytest.raises(KernelError):
        copy.copy(theorem)
    with pytest.raises((KernelError, TermError, pickle.PicklingError, AttributeError)):
        pickle.loads(pickle.dumps(theorem))
    with pytest.raises(KernelError, match="not a theorem"):
        kernel.conjoin(SimpleNamespace(conclusion=FALSE, hypotheses=frozenset(), axioms=frozenset()))


def test_definitions_are_conservative():
    define("refusals_double", [x], 2 * x)
    with pytest.raises(TermError, match="mentions y"):
        define("refusals_stray", [x], x + y)
    smuggled = Definition("refusals_smuggled", lambda _: x.type, params=(x,), body=y)
    with pytest.raises(KernelError, match="stray"):
        kernel.unfold(smuggled(x), [smuggled])


def test_one_name_has_one_type():
    with pytest.raises(TermError, match="two variables are named"):
        Claim("clash", x <= Var("x", INT))


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: x <= 0.1, "number"),
        (lambda: x * (1 / 3), "number"),
        (lambda: 0 <= x <= y, "And"),
        (lambda: (x > 0) and (y > 0), "And"),
        (lambda: max(x, y), "Max"),
        (lambda: x if x > 0 else y, "If"),
        (lambda: Claim("equation", x == y), "Eq"),
    ],
)
def test_python_syntax_without_an_exact_meaning_says_what_to_write(write, advice):
    with pytest.raises(TermError, match=advice):
        write()


def test_an_enclosure_is_refused_outside_the_domain():
    for term in (log(0), 1 / (number(2) - 2), sqrt(-1), exp(x)):
        with pytest.raises(KernelError):
            kernel.interval(term)


def test_an_enclosure_of_exp_contains_the_true_value():
    argument = Fraction(3893924827815215, 2**50)
    below, part = Fraction(0), Fraction(1)
    for k in range(1, 80):
        below, part = below + part, part * argument / k
    low, high = kernel.interval(exp(argument)).conclusion.args
    assert low.args[0].data <= below < below + 2 * part <= high.args[1].data


def test_a_solver_that_dies_justifies_nothing_and_is_replaced():
    kernel.arithmetic(x + 101 > x)
    for worker in solver._WORKERS.values():
        worker.kill()
        worker.wait()
    with pytest.raises(KernelError):
        kernel.arithmetic(x + 102 > x)
    assert kernel.arithmetic(x + 103 > x).conclusion is (x + 103 > x)
