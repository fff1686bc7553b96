"""Arithmetic, sums and suprema.

Outside its domain an operator takes some fixed value, which no verdict depends on. The kernel takes 1/0 = 0,
x^0 = 1, and 0^a = 0 for a != 0.
"""

from __future__ import annotations

from collections.abc import Callable

from derivations.trusted.terms.core import (
    BOOL,
    HALF,
    INT,
    NUMBER,
    REAL,
    TYPE,
    Fun,
    Lambda,
    Like,
    Mat,
    Operator,
    Term,
    TermError,
    Var,
    as_term,
    fits,
    fresh,
    variables,
)
from derivations.trusted.terms.logic import (
    EXISTS,
    TRUE,
    And,
    Choose,
    Eq,
    Exists,
    ForAll,
    If,
    Ne,
    Or,
    arity,
    common_type,
)
from derivations.trusted.terms.notions import notion
from derivations.trusted.terms.signatures import declare, define

_x, _y = variables("x y")
_i, _m, _n = variables("i m n", INT)
_T = Var("T", TYPE)
_t, _where, _f = Var("t", _T), Var("where", Fun(_T, BOOL)), Var("f", Fun(_T, REAL))
_a = Var("a", Fun(INT, REAL))


def _closed(name: str, count: int, *, or_more: bool = False, matrices: bool = False) -> Operator:
    """An operator whose result has the type of its arguments."""

    def typing(*args: Term) -> Term:
        arity(name, args, count, or_more=or_more)
        result = common_type(name, *args)
        if not (fits(result, REAL) or (matrices and result.op is Mat)):
            raise TermError(f"{name} does not apply to {args[0]}, of type {result}")
        return result

    return Operator(name, typing)


def _is_natural(term: Term) -> bool:
    return term.op is NUMBER and term.type is INT and term.data >= 0


def _power_type(*args: Term) -> Term:
    arity("a power", args, 2)
    if not all(fits(arg.type, REAL) for arg in args):
        raise TermError(f"a power needs two numbers, not {args}; write A @ A for the square of a matrix")
    return args[0].type if _is_natural(args[1]) else REAL


def _power_domain(base: Term, exponent: Term) -> Term:
    if _is_natural(exponent) or (base.op is NUMBER and base.data > 0):
        return TRUE
    if exponent.type is INT:
        return Or(exponent >= 0, Ne(base, 0))
    if exponent.op is NUMBER:
        return base >= 0 if exponent.data > 0 else base > 0
    return Or(base > 0, And(Eq(base, 0), exponent >= 0))


ADD = _closed("add", 2, or_more=True, matrices=True)
SUB = _closed("sub", 2, matrices=True)
NEG = _closed("neg", 1, matrices=True)
MUL = _closed("mul", 2, or_more=True)
ABS = _closed("abs", 1)
Min = _closed("min", 2)
Max = _closed("max", 2)
DIV = declare("div", [_x, _y], REAL, domain=lambda x, y: TRUE if y.op is NUMBER and y.data else Ne(y, 0))
POW = Operator("pow", _power_type, domain=_power_domain)
LE = declare("le", [_x, _y], BOOL)
LT = declare("lt", [_x, _y], BOOL)


def sqrt(x: Like) -> Term:
    """The non-negative square root."""
    return as_term(x) ** HALF


def between(low: Like, x: Like, high: Like) -> Term:
    """low <= x <= high."""
    return And(LE(low, x), LE(x, high))


def _over_range(name: str, *, matrices: bool) -> Operator:
    def typing(*args: Term) -> Term:
        arity(name, args, 3)
        low, high, term = args
        if low.type is not INT or high.type is not INT:
            raise TermError(f"the limits of a {name} must be integers, not {low} and {high}; use floor or ceil")
        if term.type.op is not Fun or term.type.args[0] is not INT:
            raise TermError(f"the index of a {name} must be an integer variable")
        result = term.type.args[1]
        if not (fits(result, REAL) or (matrices and result.op is Mat)):
            raise TermError(f"a {name} cannot have terms of type {result}")
        return result

    return Operator(name, typing, scope=lambda low, high, _: integers(lambda i: between(low, i, high), low, high))


def points(type_: Term, value: Callable[[Term], Term], *avoid: Term) -> Term:
    """A function on a type, whose variable occurs in none of `avoid`."""
    point = fresh(type_, *avoid)
    return Lambda(point, value(point))


def integers(condition: Callable[[Term], Term], *avoid: Term) -> Term:
    """A predicate on the integers."""
    return points(INT, condition, *avoid)


SUM = _over_range("sum", matrices=True)
PRODUCT = _over_range("product", matrices=False)


def Sum(index: Term, low: Like, high: Like, term: Like) -> Term:
    """The sum of numbers or matrices over low <= index <= high. An empty sum is 0."""
    return SUM(low, high, Lambda(index, term))


def Product(index: Term, low: Like, high: Like, term: Like) -> Term:
    """The product over low <= index <= high. An empty product is 1."""
    return PRODUCT(low, high, Lambda(index, term))


bounded = define(
    "bounded",
    [_where, _f],
    Exists(_y, ForAll(_t, _where(_t), _f(_t) <= _y)),
    doc="The function is bounded above on the set.",
)
SUP = declare(
    "sup",
    [_where, _f],
    REAL,
    domain=lambda where, f: And(EXISTS(where), bounded(where, f)),
    scope=lambda where, _: where,
    doc="The least upper bound of a function on a set.",
)
INF = define("inf", [_where, _f], -SUP(_where, Lambda(_t, -_f(_t))), doc="The greatest lower bound.")


def Sup(variable: Term, where: Term, value: Like) -> Term:
    """The supremum of `value` over the points that meet `where`. It needs such a point, and an upper bound."""
    return SUP(Lambda(variable, where), Lambda(variable, value))


def Inf(variable: Term, where: Term, value: Like) -> Term:
    """The infimum of `value` over the points that meet `where`."""
    return INF(Lambda(variable, where), Lambda(variable, value))


def Bounded(variable: Term, where: Term, value: Like) -> Term:
    """`value` is bounded above over the points that meet `where`."""
    return bounded(Lambda(variable, where), Lambda(variable, value))


def MaxOver(index: Term, low: Like, high: Like, value: Like) -> Term:
    """The maximum over low <= index <= high."""
    return Sup(index, between(low, index, high), value)


SERIES = define(
    "series",
    [_m, _a],
    Sup(_n, _n >= _m, Sum(_i, _m, _n, _a(_i))),
    doc="The supremum of the partial sums from m on: the sum of a series whose terms are not negative.",
)


SUMMAND = declare("summand", [_x], REAL, domain=lambda x: x >= 0, doc="The number itself, as a term of a series.")


def Series(index: Term, low: Like, term: Like) -> Term:
    """The sum from `low` to infinity. It is defined when no term is negative and the sum is finite."""
    return SERIES(low, Lambda(index, SUMMAND(term)))


_list = Var("a", Fun(INT, _T))
listable = define(
    "listable",
    [_where, _n],
    And(_n >= 0, Exists(_list, ForAll(_t, _where(_t), Exists(_i, between(1, _i, _n), Eq(_list(_i), _t))))),
    doc="Some list of n points has all those that meet the predicate.",
)
finite = notion("finite", [_where], Exists(_n, listable(_where, _n)), doc="Finitely many points meet the predicate.")
count = notion(
    "count",
    [_where],
    If(finite(_where), Choose(_n, And(listable(_where, _n), ForAll(_m, listable(_where, _m), _n <= _m))), 0),
    domain=finite,
    doc="How many points meet the predicate: the length of the shortest list that has them all.",
)
SUM_OVER = declare(
    "sum_over",
    [_where, _f],
    REAL,
    domain=lambda where, _: finite(where),
    scope=lambda where, _: where,
    doc="The sum of a function over a finite set.",
)


def SumOver(variable: Term, where: Term, value: Like) -> Term:
    """The sum of `value` over the finitely many points that meet `where`."""
    return SUM_OVER(Lambda(variable, where), Lambda(variable, value))
