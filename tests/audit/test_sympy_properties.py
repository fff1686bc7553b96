"""Generated SymPy input: the translation has SymPy's own value, and the same points meet its hypotheses."""

import os
from fractions import Fraction

import numpy as np
import sympy as sp
from hypothesis import HealthCheck, assume, given, seed, settings
from hypothesis import strategies as st

from derivations.evaluate.direct import evaluate
from derivations.terms import And, TermError
from derivations.trusted.from_sympy.translation import Translation

EXAMPLES = int(os.environ.get("SYMPY_EXAMPLES", "40"))  # set it higher for a long run
quickly = settings(max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck))
one_of = st.sampled_from

x, y = sp.symbols("x y", real=True)
n, i, j = sp.symbols("n i j", integer=True)
N, m, u = sp.Symbol("N", integer=True, positive=True), sp.Symbol("m", even=True), sp.Symbol("u")
a, b = sp.IndexedBase("a"), sp.IndexedBase("b")
A, B = sp.MatrixSymbol("A", 2, 2), sp.MatrixSymbol("B", 2, 2)

halves = one_of([sp.Rational(top, 2) for top in (-4, -3, -1, 1, 2, 5)])
matrices = st.lists(st.integers(-2, 2), min_size=4, max_size=4).map(lambda cells: sp.ImmutableMatrix(2, 2, cells))
points = st.fixed_dictionaries(
    {x: halves, u: halves, N: st.integers(1, 3), m: one_of([-2, 0, 2, 6]), A: matrices, B: matrices}
    | {symbol: st.integers(-2, 3) for symbol in (n, i, j)}
)
SEQUENCES = {a: lambda k: (k**2 - 3 * k + 1) / 2, b: lambda k: 2 - k}


@st.composite
def whole(draw, bound):
    """An integer. `i`, `j` and `u` may each be free in one place and bound in another."""
    return draw(one_of([n, N, i, j, sp.S.Zero, sp.S.One, -N, m / 2, *bound, *bound])) + draw(st.integers(-1, 1))


@st.composite
def guards(draw, bound):
    def compared():
        return draw(one_of([sp.Lt, sp.Ge, sp.Eq, sp.Ne]))(draw(whole(bound)), draw(one_of([x, n, 0])))

    return draw(one_of([sp.And, sp.Or]))(compared(), compared())


@st.composite
def numbers(draw, depth=3, bound=()):
    def part():
        return draw(numbers(depth - 1, bound))

    def over(binder):
        index = draw(one_of([i, j, u]))
        low, high = draw(one_of([0, 1, 1, -1, None])), draw(whole(bound))
        low = draw(whole(bound)) if low is None else sp.S(low)
        assume(not (low.has(index) or high.has(index)))
        return binder(draw(numbers(depth - 1, (*bound, index))), (index, low, high))

    leaves = [
        lambda: draw(one_of([x, u, sp.Rational(-2, 3)])),
        lambda: draw(whole(bound)),
        lambda: draw(one_of([a, b]))[draw(whole(bound))],
        lambda: draw(one_of([x, sp.S(-1), sp.S(-2)])) ** draw(one_of([2**N, n * (n + 1) / 2, draw(whole(bound))])),
        lambda: sp.binomial(draw(whole(bound)), draw(whole(bound))),
        lambda: draw(one_of([sp.Trace, sp.Determinant]))(draw(one_of([A * B.T, A - 2 * B, A**2 + x * B]))),
        lambda: A[draw(one_of([-2, -1, 0, 1, sp.Mod(n, 2), -1 - sp.Mod(i, 2)])), draw(st.integers(-2, 1))],
    ]
    nodes = [
        lambda: over(sp.Sum),
        lambda: over(sp.Sum),
        lambda: over(sp.Product),
        lambda: part() - part(),
        lambda: part() * part(),
        lambda: sp.Piecewise((part(), draw(guards(bound))), (part(), True)),
    ]
    return draw(one_of(nodes * 2 + leaves if depth else leaves))()


def by_sympy(expr, point):
    """SymPy's value. Each sum gets its terms one by one, so that no shortcut of SymPy's confuses two indices."""
    if isinstance(expr, sp.Sum | sp.Product):
        *inner, (index, low, high) = expr.limits
        body, k = type(expr)(expr.function, *inner) if inner else expr.function, sp.Dummy(integer=True)
        written_out = type(expr)(a[k], (k, by_sympy(low, point), by_sympy(high, point))).doit()
        return written_out.xreplace(
            {entry: by_sympy(body, point | {index: entry.indices[0]}) for entry in written_out.atoms(sp.Indexed)}
        )
    if isinstance(expr, sp.Indexed):
        return SEQUENCES[expr.base](by_sympy(expr.indices[0], point))
    if expr.has(sp.Sum, sp.Product, sp.Indexed):
        return expr.func(*(by_sympy(arg, point) for arg in expr.args))
    return expr.xreplace({symbol: sp.sympify(value) for symbol, value in point.items()}).doit()


def by_us(term, reading, point):
    def exact(value):
        if callable(value) and not isinstance(value, sp.Basic):
            return lambda k: exact(value(sp.S(k)))
        if isinstance(value, sp.ImmutableMatrix):
            return np.array(value.tolist(), int)
        return int(value) if value == int(value) else Fraction(value.p, value.q)

    point = SEQUENCES | point
    return evaluate(term, {variable: exact(point[symbol]) for variable, symbol in reading.symbols.items()})


@seed(1)
@quickly
@given(numbers(), points)
def test_a_translation_has_sympys_value(expr, point):
    assume(not expr.has(sp.zoo, sp.nan))  # SymPy makes these of binomial(-1, u) as it is typed
    try:
        reading = Translation([sp.Le(expr, y, evaluate=False)])
    except TermError as error:
        assume("reversed" not in str(error))
        raise
    point |= {y: 0}
    assert by_us(And(*reading.assuming), reading, point) is True
    assume(all(by_us(doubt.args[0], reading, point) for doubt in reading.nontrivial))
    ours, theirs = by_us(reading.claims[0].args[0], reading, point), by_sympy(expr, point)
    assert ours == Fraction(theirs.p, theirs.q)


SIGNS = one_of(["real", "positive", "negative", "nonnegative", "nonpositive", "nonzero"])


@seed(2)
@quickly
@given(st.tuples(SIGNS, SIGNS, SIGNS | one_of(["even", "odd"])), st.data())
def test_the_same_points_meet_the_hypotheses(kinds, data):
    t, w = sp.Symbol("t", **{kinds[0]: True}), sp.IndexedBase("w", **{kinds[1]: True})
    k = sp.Symbol("k", integer=True, **{kinds[2]: True})
    low, shift = data.draw(st.integers(-1, 1)), data.draw(st.integers(-1, 1))
    start, J = data.draw(one_of([sp.S.One, i, i + 1])), sp.Idx("J", (low, N))
    claim = sp.Le(t + k + sp.Sum(a[i] * sp.Sum(b[j], (j, start, N)), (i, low, n)), y, evaluate=False)
    stated = [
        sp.Le(a[i], w[i + shift], evaluate=False),
        sp.And(x > 0, b[j] >= 0),
        a[J] < x,
        sp.Implies(i > 0, b[i] > 0),
    ]
    chosen = data.draw(st.sets(st.integers(0, 3)))
    reading = Translation([claim], [stated[number] for number in sorted(chosen)])

    for _ in range(4):
        offset = data.draw(st.integers(-3, 3))
        point = data.draw(points) | {t: data.draw(halves | st.just(sp.S.Zero)), k: sp.S(data.draw(st.integers(-2, 2)))}
        point |= {w: lambda index, offset=offset: index + offset, y: 0}
        outer = range(low, point[n] + 1)
        starts = [int(start.subs(i, value)) for value in outer] if start.has(i) else [1]
        inner = [value for first in starts for value in range(first, point[N] + 1)]
        truths = [
            all(by_sympy(a[v], {}) <= point[w](v + shift) and has(point[w](v + shift), kinds[1]) for v in outer),
            point[x] > 0 and all(by_sympy(b[v], {}) >= 0 for v in inner),
            all(by_sympy(a[v], {}) < point[x] for v in range(low, point[N] + 1)),
            all(by_sympy(b[v], {}) > 0 for v in outer if v > 0),
        ]
        declared = has(point[t], kinds[0]) and has(point[k], kinds[2])
        if {0, 2} <= chosen:  # a counterexample must meet the first hypothesis at a[J] too, which brings in more of w
            declared &= all(has(point[w](v + shift), kinds[1]) for v in range(low, point[N] + 1))
        assert all(by_us(one, reading, point) for one in reading.assuming) == (
            declared and all(truths[number] for number in chosen)
        )


def has(value, kind):
    return getattr(sp.S(value), f"is_{kind}")
