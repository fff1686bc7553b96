"""Derivatives, integrals, limits and O() of real functions. Every limit is reduced to one at +∞."""

from __future__ import annotations

from collections.abc import Sequence

from derivations.trusted.terms.core import (
    BOOL,
    INT,
    ONE,
    REAL,
    Fun,
    Lambda,
    Like,
    Term,
    TermError,
    Var,
    opened,
    subterms,
    variables,
)
from derivations.trusted.terms.definedness import defined_at
from derivations.trusted.terms.functions import floor
from derivations.trusted.terms.logic import FALSE, TRUE, And, Choose, Eq, Exists, ForAll, If, conjuncts
from derivations.trusted.terms.notions import Notion, notion
from derivations.trusted.terms.scalars import Max, Min, between, points
from derivations.trusted.terms.signatures import declare, define

_a, _b, _d, _t, _x, _y, _C, _epsilon, _delta = variables("a b d t x y C epsilon delta")
_f, _g = variables("f g", Fun(REAL, REAL))
_holds, _sequence = Var("holds", Fun(REAL, BOOL)), Var("a", Fun(INT, REAL))


def _has_values(function: Term, where: Notion, *args: Term) -> Term:
    """A function has values near a point, or ultimately."""
    valued = defined_at(function)
    return TRUE if opened(valued)[1] is TRUE else where(*args, valued)


def _nowhere(*_: Term) -> Term:
    """The scope of an operator whose domain says where its function must have values."""
    return Lambda(_t, FALSE)


near: Notion = notion(
    "near",
    [_x, _holds],
    Exists(_delta, _delta > 0, ForAll(_y, abs(_y - _x) < _delta, _holds(_y))),
    scope=_nowhere,
    domain=lambda x, holds: _has_values(holds, near, x),
    doc="The predicate holds on some open interval around x.",
)
_error = abs(_f(_y) - _f(_x) - _d * (_y - _x))
has_slope = notion(
    "has_slope",
    [_x, _d, _f],
    ForAll(_epsilon, _epsilon > 0, near(_x, Lambda(_y, _error <= _epsilon * abs(_y - _x)))),
    scope=_nowhere,
    domain=lambda x, _, f: _has_values(f, near, x),
    doc="f is differentiable at x, and its derivative there is d.",
)
differentiable = notion(
    "differentiable",
    [_x, _f],
    Exists(_d, has_slope(_x, _d, _f)),
    scope=_nowhere,
    domain=lambda x, f: _has_values(f, near, x),
    doc="f has a derivative at x.",
)
DERIVATIVE = notion(
    "derivative",
    [_x, _f],
    Choose(_d, has_slope(_x, _d, _f)),
    scope=_nowhere,
    domain=lambda x, f: And(_has_values(f, near, x), differentiable(x, f)),
    doc="The derivative of f at x. The function needs values on both sides of x.",
)


def _range(a: Term, b: Term, _: object = None) -> Term:
    return points(REAL, lambda t: between(Min(a, b), t, Max(a, b)), a, b)


_inside = _range(_a, _b)
_is_close = Lambda(_y, ~_inside(_y) | (abs(_f(_y) - _f(_x)) <= _epsilon))
continuous_between = notion(
    "continuous_between",
    [_a, _b, _f],
    ForAll([_x, _epsilon], _inside(_x), _epsilon > 0, near(_x, _is_close)),
    scope=_range,
    doc="f is continuous on the closed interval with the ends a and b.",
)
INTEGRAL = declare(
    "integral",
    [_a, _b, _f],
    REAL,
    scope=_range,
    domain=continuous_between,
    doc="The Riemann integral of a continuous function from a to b. Exchanging the ends changes its sign.",
)

ultimately: Notion = notion(
    "ultimately",
    [_holds],
    Exists(_x, ForAll(_t, _t >= _x, _holds(_t))),
    scope=_nowhere,
    domain=lambda holds: _has_values(holds, ultimately),
    doc="The predicate holds for all large real numbers.",
)
tends_to = notion(
    "tends_to",
    [_y, _f],
    ForAll(_epsilon, _epsilon > 0, ultimately(Lambda(_t, abs(_f(_t) - _y) <= _epsilon))),
    scope=_nowhere,
    domain=lambda _, f: _has_values(f, ultimately),
    doc="f(t) tends to y as t → ∞.",
)
LIMIT_AT_INFINITY: Notion = notion(
    "limit_at_infinity",
    [_f],
    Choose(_y, tends_to(_y, _f)),
    scope=_nowhere,
    domain=lambda f: And(_has_values(f, ultimately), tends_to(LIMIT_AT_INFINITY(f), f)),
    doc="The finite limit of f(t) as t → ∞.",
)
LIMIT_AT_MINUS_INFINITY = define("limit_at_minus_infinity", [_f], LIMIT_AT_INFINITY(Lambda(_t, _f(-_t))))
LIMIT_OF_SEQUENCE = define("limit_of_sequence", [_sequence], LIMIT_AT_INFINITY(Lambda(_t, _sequence(floor(_t)))))
LIMIT_FROM_RIGHT = define("limit_from_right", [_a, _f], LIMIT_AT_INFINITY(Lambda(_t, _f(_a + 1 / _t))))
LIMIT_FROM_LEFT = define("limit_from_left", [_a, _f], LIMIT_AT_INFINITY(Lambda(_t, _f(_a - 1 / _t))))
LIMIT = define(
    "limit",
    [_a, _f],
    If(Eq(LIMIT_FROM_LEFT(_a, _f), LIMIT_FROM_RIGHT(_a, _f)), LIMIT_FROM_RIGHT(_a, _f), ONE / 0),
    doc="The limit of f(x) as x → a. It has a value only if the limits from both sides agree.",
)

BIG_O_AT_INFINITY = define(
    "big_o_at_infinity",
    [_f, _g],
    Exists(_C, ultimately(Lambda(_t, abs(_f(_t)) <= _C * abs(_g(_t))))),
    doc="f(t) = O(g(t)) as t → ∞. The constant may depend on every other variable.",
)
BIG_O = define(
    "big_o",
    [_a, _f, _g],
    And(*(BIG_O_AT_INFINITY(Lambda(_t, _f(x)), Lambda(_t, _g(x))) for x in (_a + 1 / _t, _a - 1 / _t))),
    doc="f(x) = O(g(x)) as x → a, from both sides. The constant may depend on every other variable.",
)

_LIMITS = {"": LIMIT, "+": LIMIT_FROM_RIGHT, "-": LIMIT_FROM_LEFT}
_AT_INFINITY = {float("inf"): LIMIT_AT_INFINITY, float("-inf"): LIMIT_AT_MINUS_INFINITY}


def _of_real(variable: Term, body: Like) -> Term:
    if variable.type is not REAL:
        raise TermError(f"{variable} must be a real variable here, but it has type {variable.type}")
    return Lambda(variable, body)


def Derivative(variable: Term, body: Like, at: Like | None = None) -> Term:
    """The derivative of `body` with respect to a real variable, at that variable or at a given point."""
    return DERIVATIVE(variable if at is None else at, _of_real(variable, body))


def Integral(variable: Term, low: Like | float, high: Like | float, body: Like) -> Term:
    """The integral of a continuous function. With `math.inf` for an end it is the limit of such integrals."""
    function = _of_real(variable, body)
    below, above = (isinstance(end, float) and end in _AT_INFINITY for end in (low, high))
    if below and above:
        return Integral(variable, low, 0, body) + Integral(variable, 0, high, body)
    ends: list = [low, high]
    if not (below or above):
        return INTEGRAL(*ends, function)
    avoid = [one for one in (*ends, function) if type(one) is Term]
    partial = points(REAL, lambda t: INTEGRAL(t if below else ends[0], t if above else ends[1], function), *avoid)
    return _AT_INFINITY[ends[above]](partial)


def Limit(variable: Term, point: Like | float, body: Like, side: str = "") -> Term:
    """The finite limit at a point or at ±`math.inf`. `side` may be "+" or "-". An integer variable tends to ∞."""
    if isinstance(point, float) and point in _AT_INFINITY:
        if variable.type is INT and point > 0:
            return LIMIT_OF_SEQUENCE(Lambda(variable, body))
        return _AT_INFINITY[point](_of_real(variable, body))
    if side not in _LIMITS:
        raise TermError(f'the side of a limit is "+", "-" or "" for both, not {side!r}')
    return _LIMITS[side](point, _of_real(variable, body))  # type: ignore[arg-type]


def BigO(variable: Term, point: Like | float, body: Like, bound: Like) -> Term:
    """The formula body = O(bound), as a real variable tends to a point or to `math.inf`."""
    functions = _of_real(variable, body), _of_real(variable, bound)
    if isinstance(point, float) and point == float("inf"):
        return BIG_O_AT_INFINITY(*functions)
    return BIG_O(point, *functions)  # type: ignore[arg-type]


def refuse_hidden_dependence(claims: Sequence[Term], assuming: Sequence[Term]) -> None:
    """With the hypothesis y = x², the y in d/dx (x y) or in ∫ y dx is a constant, which is seldom what is meant."""
    binders = {
        DERIVATIVE,
        INTEGRAL,
        *_LIMITS.values(),
        *_AT_INFINITY.values(),
        LIMIT_OF_SEQUENCE,
        BIG_O,
        BIG_O_AT_INFINITY,
    }
    equations = [part.args for one in assuming for part in conjuncts(one) if part.op is Eq]
    for use in (part for claim in claims for part in subterms(claim) if part.op in binders):
        inside = frozenset[Term]().union(*(arg.free for arg in use.args if arg.type.op is Fun))
        for y, value in (sides[::step] for sides in equations for step in (1, -1)):
            moving = value.free & use.args[0].free if use.op is DERIVATIVE else value.free - And(*claims).free
            if y in inside and moving and not (use.op is DERIVATIVE and y in use.args[0].free):
                raise TermError(
                    f"{y} is a constant inside a derivative, an integral or a limit, though the hypothesis "
                    f"{Eq(y, value)} may mean that it varies. Write {value} in its place"
                )
