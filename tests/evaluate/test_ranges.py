"""Quantifiers, suprema and series: enumerated where that is sound, and undecided elsewhere."""

import random

import pytest

from derivations import terms as T
from derivations.evaluate import Undecided, Undefined, evaluate
from derivations.terms import INT, And, Eq, Exists, ForAll, If, Implies, Lambda, Not, Or, Series, Sup, Var, number
from derivations.trusted.terms.scalars import SERIES

i, j, m, p = T.variables("i j m p", INT)
x = Var("x")
bump = If(T.between(0, i, 3), 4 - i, 0)


def condition(rng, depth):
    """A formula in i whose truth is constant outside -12, ..., 12."""
    if depth == 0:
        side, limit = rng.choice([i, i, i, i + 2, -i, 3 - i]), number(rng.randint(-12, 12), rng.choice([2, 2, 3]))
        guarded = 1 / If(Eq(i, rng.randint(-6, 6)), 0, 1) > 0
        return rng.choice([side <= limit, side < limit, side >= limit, side > limit, Eq(side, limit)] * 3 + [guarded])
    a, b = condition(rng, depth - 1), condition(rng, rng.randrange(depth))
    return rng.choice([And(a, b), And(a, b), Or(a, b), Implies(a, b), Not(a)])


def outcome(compute):
    try:
        return compute()
    except Undefined:
        return "undefined"


def test_enumeration_agrees_with_brute_force():
    rng, seen = random.Random(0), set()
    for _ in range(400):
        holds = Lambda(i, condition(rng, 2))
        table = outcome(lambda holds=holds: {k: evaluate(holds(k)) for k in range(-14, 15)})
        undefined = table == "undefined"
        assert outcome(lambda holds=holds: evaluate(ForAll(i, holds(i)))) == (
            table if undefined else all(table.values())
        )
        assert outcome(lambda holds=holds: evaluate(Exists(i, holds(i)))) == (
            table if undefined else any(table.values())
        )
        if undefined:
            seen.add(table)
        elif table[-14] or table[14]:
            seen.add("infinite")
            with pytest.raises(Undecided):
                evaluate(T.count(holds))
        else:
            seen.add("finite")
            assert evaluate(T.count(holds)) == sum(table.values())
    assert seen == {"undefined", "infinite", "finite"}


@pytest.mark.parametrize(
    "term",
    [
        ForAll(x, x * x >= 0),
        Sup(x, T.between(0, x, 1), x),
        ForAll(i, i * i >= 0),
        ForAll(i, i >= 0, 2**i >= 1),
        Sup(i, i >= 0, i),
        Sup(i, i >= 1, -1 / i),
        Series(i, 1, 1 / i**2),
        Series(i, 1, 1),
        ForAll([i, j], i <= j),
        ForAll(i, Exists(j, Eq(i + j, 0))),
        T.finite(Lambda(i, i > 0)),
        T.Choose(i, T.between(1, i, 2)),
        T.SumOver(i, i > 0, 0),
    ],
    ids=str,
)
@pytest.mark.parametrize("numbers", ["rigorous", "float", "mpmath"])
def test_what_cannot_be_enumerated_is_undecided(term, numbers):
    with pytest.raises(Undecided):
        evaluate(term, numbers=numbers)


@pytest.mark.parametrize("numbers", ["rigorous", "float", "mpmath"])
@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (Series(i, 1, bump), 6),
        (Series(i, 9, bump), 0),
        (Series(i, 0, If(Eq(i, 40), 1, 0)), 1),
        (SERIES(0, Lambda(i, If(Eq(i, 1), -5, bump))), 4),
        (Sup(m, m >= 0, (m + 1) ** 2 * Series(i, m, bump)), 27),
        (Sup(i, T.TRUE, If(i < -50, 7, bump)), 7),
        (ForAll(m, m >= 0, SERIES.defined(m, Lambda(i, bump))), True),
        (T.count(Lambda(Var("M", T.Set(5)), T.card(Var("M", T.Set(5))) <= 2)), 16),
        (T.count(Lambda(Var("M", T.Set(-2)), T.TRUE)), 1),
        (T.Choose(i, And(T.between(1, i, 9), Eq(i * i, 49))), 7),
        (ForAll([i, j], T.between(1, i, 3), T.between(i, j, 3), i * j <= 9), True),
    ],
    ids=str,
)
def test_ranges_with_known_values(term, expected, numbers):
    assert evaluate(term, numbers=numbers) == expected


def test_a_quantified_formula_needs_a_value_at_every_point():
    with pytest.raises(Undefined):
        evaluate(ForAll(i, T.between(1, i, 3), 1 / (i - 3) > 0))
    with pytest.raises((Undefined, Undecided)):
        evaluate(ForAll(i, 1 / (i - 30) < 9, T.between(1, i, 3), T.TRUE))
