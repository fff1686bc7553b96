"""Random terms and random proofs go to the kernel, and whatever it accepts is evaluated.

The evaluator here shares no code with the product. It gives every operator the total meaning that the kernel assumes.
"""

import contextlib
import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from derivations import terms as t
from derivations.terms import BOOL, INT, TYPE, Eq, Fun, Lambda, Mat, TermError, Var, Vec, number, variables
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError
from derivations.trusted.terms.core import apply, fresh

mp = mpmath.mp.clone()
mp.dps = 80
TINY = mp.mpf(10) ** -50


class TooLargeError(Exception):
    pass


def snapped(value):
    if abs(value) > 10**12 or TINY < abs(value) < 10**-12:
        raise TooLargeError
    return mp.nint(value) if abs(value - mp.nint(value)) < TINY else value


def power(base, exponent):
    if abs(exponent) > 40:
        raise TooLargeError
    if base == 0:
        return mp.mpf(exponent == 0)
    if abs(base) ** exponent < 10**-12:
        raise TooLargeError
    return abs(base) ** exponent * (mp.cospi(exponent) if base < 0 else 1)


def inverse(matrix):
    (a, b), (c, d) = matrix
    determinant = snapped(a * d - b * c)
    return np.array([[d, -b], [-c, a]], dtype=object) * (1 / determinant if determinant else 0)


def equal(left, right):
    return left == right if isinstance(left, bool) else bool(np.all(abs(left - right) < TINY * 10**15))


MEANING = {
    "add": lambda *args: sum(args),
    "sub": lambda a, b: a - b,
    "neg": lambda a: -a,
    "mul": lambda *args: mp.fprod(args),
    "div": lambda a, b: a / b if b else mp.mpf(0),
    "pow": power,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": mp.floor,
    "ceil": mp.ceil,
    "exp": lambda a: power(mp.e, a),
    "log": lambda a: mp.log(a) if a > 0 else a + 7,
    "scale": lambda c, A: A * c,
    "matmul": lambda A, B: A.dot(B),
    "transpose": lambda A: A.T,
    "inverse": inverse,
    "identity": lambda p: np.eye(int(p), dtype=int).astype(object) * mp.mpf(1),
    "zeros": lambda p, q: np.zeros((int(p), int(q)), dtype=int).astype(object) * mp.mpf(1),
    "dot": lambda u, v: u.T.dot(v)[0, 0],
    "norm": lambda v: mp.sqrt(snapped(v.T.dot(v)[0, 0])),
    "symmetric": lambda A: equal(A, A.T),
    "if": lambda c, a, b: a if c else b,
    "eq": equal,
    "le": lambda a, b: bool(a <= b or equal(a, b)),
    "lt": lambda a, b: bool(a < b and not equal(a, b)),
    "not": lambda a: not a,
    "and": lambda *args: all(args),
    "or": lambda *args: any(args),
    "implies": lambda a, b: not a or b,
    "true": lambda: True,
    "false": lambda: False,
    "apply": lambda f, x: f(x),
}


def value(term, point):
    name = term.op.name
    if name in ("var", "bound"):
        return point[term]
    if name == "number":
        return mp.mpf(term.data.numerator) / term.data.denominator
    if name == "lambda":
        return lambda x: value(term.args[1], {**point, term.args[0]: x})
    if name == "eq" and term.args[0].type.op is Fun:
        left, right = (value(arg, point) for arg in term.args)
        return all(equal(left(x), right(x)) for x in DOMAINS[term.args[0].type.args[0]])
    args = [value(arg, point) for arg in term.args]
    if name in ("forall", "exists"):
        return (all if name == "forall" else any)(map(args[0], DOMAINS[term.args[0].type.args[0]]))
    if name == "sum":
        result = sum((args[2](mp.mpf(k)) for k in range(int(args[0]), int(args[1]) + 1)), 0 * args[2](mp.mpf(1)))
    else:
        result = MEANING[name](*args)
    return snapped(result) if isinstance(result, mp.mpf) else result


x, y, z = variables("x y z")
m, n, p, i, j = variables("m n p i j", INT)
A, B = variables("A B", Mat(p, p))
u, v = variables("u v", Vec(p))
W = Var("W", Fun(INT, Vec(p)))
T = Var("T", TYPE)
a, b = variables("a b", BOOL)
e1, e2 = variables("e1 e2", T)
holds, turn = Var("holds", Fun(T, BOOL)), Var("turn", Fun(T, T))
DOMAINS = {BOOL: (False, True), T: (0, 1, 2)}
VALUES = [0, 0, 1, -1, 2, -2, 3, Fraction(1, 2), Fraction(-3, 2), Fraction(5, 3)]


def random_point(rng):
    def real():
        chosen = Fraction(rng.choice(VALUES))
        return mp.mpf(chosen.numerator) / chosen.denominator

    def matrix(cols):
        return np.array([[real() for _ in range(cols)] for _ in range(2)], dtype=object)

    square, rows = matrix(2), [matrix(1) for _ in range(5)]
    return {
        **{variable: real() for variable in (x, y, z)},
        **{variable: mp.mpf(rng.randint(-2, 3)) for variable in (m, n)},
        **{p: mp.mpf(2), A: square + square.T, B: matrix(2), u: matrix(1), v: matrix(1), W: lambda k: rows[int(k) % 5]},
        **{a: rng.random() < 0.5, b: rng.random() < 0.5, e1: rng.randrange(3), e2: rng.randrange(3)},
        holds: [rng.random() < 0.5 for _ in range(3)].__getitem__,
        turn: [rng.randrange(3) for _ in range(3)].__getitem__,
    }


class Terms:
    def __init__(self, rng, *, matrices=True):
        self.rng, self.matrices, self.indices = rng, matrices, []

    def pick(self, depth, leaves, makers):
        return self.rng.choice(leaves) if depth <= 0 or self.rng.random() < 0.1 else self.rng.choice(makers)()

    def summed(self, make, depth):
        if len(self.indices) == 2:
            return make(depth - 1)
        self.indices.append((i, j)[len(self.indices)])
        body = make(depth - 1)
        return t.Sum(self.indices.pop(), self.rng.choice([m, number(1)]), n, body)

    def scalar(self, depth):
        def part():
            return self.scalar(depth - 1)

        makers = [
            *[lambda: part() + part(), lambda: part() * part(), lambda: part() / part()] * 2,
            *[lambda: part() ** number(self.rng.choice(VALUES)), lambda: part() ** self.scalar(1)] * 2,
            lambda: part() - part(),
            lambda: self.rng.choice([abs, t.exp, t.log, t.log, t.sqrt, t.floor, t.ceil])(part()),
            lambda: self.rng.choice([t.Min, t.Max])(part(), part()),
            lambda: t.exp(part() * t.log(part())),
        ]
        if self.matrices:
            makers += [
                lambda: t.dot(self.vector(depth - 1), self.vector(depth - 1)),
                lambda: t.norm(self.vector(depth - 1)),
                lambda: self.summed(self.scalar, depth),
            ]
        return self.pick(depth, [x, x, y, z, n, *self.indices * 2, number(self.rng.choice(VALUES))], makers)

    def vector(self, depth):
        makers = [
            lambda: self.vector(depth - 1) - self.vector(depth - 1),
            lambda: self.scalar(depth - 1) * self.vector(depth - 1),
            lambda: self.matrix(depth - 1) @ self.vector(depth - 1),
            lambda: self.summed(self.vector, depth),
        ]
        return self.pick(depth, [u, v, *map(W, self.indices)], makers)

    def matrix(self, depth):
        makers = [
            lambda: self.matrix(depth - 1) + self.matrix(depth - 1),
            lambda: self.matrix(depth - 1) @ self.matrix(depth - 1),
            lambda: self.matrix(depth - 1).T,
            lambda: t.inv(self.matrix(depth - 1)),
            lambda: self.vector(depth - 1) @ self.vector(depth - 1).T,
            lambda: self.summed(self.matrix, depth),
        ]
        return self.pick(depth, [A, B, t.identity(p)], makers)

    def comparison(self, depth):
        return self.rng.choice([Eq, t.Ne, lambda a, b: a <= b, lambda a, b: a < b])(
            self.scalar(depth), self.scalar(depth)
        )

    def element(self):
        return self.rng.choice([e1, e2, turn(e1), turn(e2)])

    def formula(self, depth):
        makers = [
            lambda: t.Implies(self.formula(depth - 1), self.formula(depth - 1)),
            lambda: t.And(self.formula(depth - 1), self.formula(depth - 1)),
            lambda: t.Not(self.formula(depth - 1)),
            lambda: self.rng.choice([t.ForAll, t.Exists])(self.rng.choice([e1, e2, a]), self.formula(depth - 1)),
        ]
        return self.pick(depth, [a, b, holds(self.element()), Eq(self.element(), self.element())], makers)


def assert_true(theorem, point):
    if all(value(hypothesis, point) for hypothesis in theorem.hypotheses):
        assert value(theorem.conclusion, point), f"{theorem} fails at {point}"


@pytest.mark.parametrize("seed", range(4))
def test_a_term_equals_its_normal_form(seed):
    rng, compared, conditional = random.Random(seed), 0, 0
    for _ in range(700):
        terms, point = Terms(rng, matrices=rng.random() < 0.5), random_point(rng)
        term = rng.choice([terms.scalar] * 4 + [terms.vector, terms.matrix] * terms.matrices)(rng.randint(2, 4))

        def oracle(condition, point=point):  # vouches for what is true at the point, and lies about bound indices
            return kernel.assume(condition) if condition.local or value(condition, point) else None

        with contextlib.suppress(TooLargeError, KernelError):
            theorem = kernel.ring(term, oracle)
            assert_true(theorem, point)
            compared, conditional = compared + 1, conditional + bool(theorem.hypotheses)
    assert compared > 500
    assert conditional > 100


@pytest.mark.parametrize("nonlinear", [False, True])
def test_arithmetic_never_denies_what_holds_at_a_point(nonlinear):
    rng, asked = random.Random(5), 0
    for _ in range(120 if nonlinear else 500):
        terms, point = Terms(rng, matrices=not nonlinear), random_point(rng)
        with contextlib.suppress(TooLargeError):
            formulas = [terms.comparison(rng.randint(0, 2)) for _ in range(4)]
            formulas += [Eq(w, number(Fraction(float(point[w])).limit_denominator(6))) for w in (x, y, n)]
            true = [kernel.assume(formula if value(formula, point) else ~formula) for formula in formulas]
            with pytest.raises(KernelError):
                kernel.arithmetic(t.FALSE, true, nonlinear=nonlinear)
            asked += 1
    assert asked > 100


def test_an_enclosure_contains_the_value():
    rng, enclosed = random.Random(6), 0
    for _ in range(1500):
        numbers = {w: number(rng.choice(VALUES)) for w in (x, y, z)} | {n: number(rng.randint(-2, 3))}
        with contextlib.suppress(TooLargeError, KernelError):
            assert_true(kernel.interval(t.substitute(Terms(rng, matrices=False).scalar(3), numbers)), {})
            enclosed += 1
    assert enclosed > 500


def random_step(rng, terms, pool):
    first, second = rng.choice(pool), rng.choice(pool[-12:])
    said, variable = first.conclusion, rng.choice([e1, e2, a])
    other = terms.formula(1) if variable is a else terms.element()
    assumed = rng.choice([terms.formula(1), *sorted(second.hypotheses, key=lambda term: term.tie)])
    predicate = Lambda(variable, terms.formula(2))
    point = fresh(T, said)
    steps = {
        "assume": lambda: kernel.assume(terms.formula(2)),
        "discharge": lambda: kernel.discharge(assumed, second),
        "modus_ponens": lambda: kernel.modus_ponens(first, rng.choice([second, kernel.assume(said.args[0])])),
        "conjoin": lambda: kernel.conjoin(first, second),
        "conjunct": lambda: kernel.conjunct(first, rng.randrange(2)),
        "instantiate": lambda: kernel.instantiate(second, {variable: other}),
        "generalise": lambda: kernel.generalise(variable, second),
        "specialise": lambda: kernel.specialise(first, other),
        "congruence": lambda: kernel.congruence(predicate, first, kernel.assume(apply(predicate, said.args[0]))),
        "extensionality": lambda: kernel.extensionality(
            holds, predicate, rng.choice([first, kernel.assume(t.ForAll(point, Eq(holds(point), predicate(point))))])
        ),
        "unfold": lambda: kernel.unfold(terms.formula(2), [t.Exists(point, t.TRUE).op]),
        "arithmetic": lambda: kernel.arithmetic(terms.formula(1), [first, second]),
    }
    name = rng.choice(list(steps))
    return name, steps[name]()


def test_random_proofs_prove_only_what_is_true():
    rng, used = random.Random(7), set()
    terms, points = Terms(rng), [random_point(rng) for _ in range(12)]
    for _ in range(12):
        pool = [kernel.assume(terms.formula(2)) for _ in range(4)]
        for _ in range(250):
            with contextlib.suppress(KernelError, TermError, IndexError):
                name, theorem = random_step(rng, terms, pool)
                for point in points:
                    assert_true(theorem, point)
                used.add(name)
                pool += [theorem] * (theorem.conclusion.size < 60)
    assert len(used) == 12
