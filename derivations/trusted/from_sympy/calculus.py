"""SymPy's derivatives, definite integrals, limits and O()."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import sympy

from derivations.trusted.from_sympy.expressions import declarations, rule, scalar
from derivations.trusted.from_sympy.scope import Scope
from derivations.trusted.from_sympy.syntax import shown
from derivations.trusted.terms.calculus import BigO, Derivative, Integral, Limit
from derivations.trusted.terms.core import INT, REAL, Term, TermError
from derivations.trusted.terms.logic import TRUE, And, Ne
from derivations.trusted.terms.scalars import LE, LT

_INFINITIES = {sympy.oo: math.inf, -sympy.oo: -math.inf}
Where = Callable[[Term], Term]


def _point(expr: Any, scope: Scope) -> Term | float:
    return _INFINITIES[expr] if expr in _INFINITIES else scalar(expr, scope)


def _bound(symbol: Any, scope: Scope, where: Where, interior: Where | None = None, type_: Term = REAL) -> Scope:
    """The scope in which a symbol takes the values that meet a condition. SymPy may have used what was declared."""
    if not isinstance(symbol, sympy.Symbol) or (symbol.is_integer and type_ is REAL):
        raise TermError(f"{shown(symbol)} must be a real symbol here")
    inner = scope.where(symbol, type_, interior or where)
    if not all(map(inner.known.shows, declarations(symbol, inner.bound[symbol], scope))):
        raise TermError(
            f"{symbol} takes values here at which what was declared of it may not hold, and SymPy simplifies by the "
            f'declaration. Write Symbol("{symbol.name}", real=True)'
        )
    return scope.where(symbol, type_, where)


def _derivative(body: Any, symbols: list[Any], scope: Scope) -> Term:
    if not symbols:
        return scalar(body, scope)
    point = scalar(symbols[-1], scope)

    def signs(x: Term) -> Term:
        """Those of the point, which hold around it."""
        kinds: list[Where] = [lambda y: y > 0, lambda y: y < 0, lambda y: Ne(y, 0)]
        return And(*(sign(x) for sign in kinds if scope.known.shows(sign(point))))

    inner = _bound(symbols[-1], scope, signs)
    return Derivative(inner.bound[symbols[-1]], _derivative(body, symbols[:-1], inner), point)


@rule.register(sympy.Derivative)
def _derivatives(expr: Any, scope: Scope) -> Term:
    if not all(count.is_Integer and count <= 20 for _, count in expr.variable_count):
        raise TermError(f"the order of a derivative must be a number up to 20 (in {shown(expr)[:80]})")
    return _derivative(expr.expr, list(expr.variables), scope)


def _integral(body: Any, limits: tuple[Any, ...], scope: Scope) -> Term:
    if not limits:
        return scalar(body, scope)
    if len(limits[-1]) != 3:
        raise TermError(f"an integral needs both of its ends, as in Integral(f, ({limits[-1][0]}, 0, 1))")
    symbol, low, high = limits[-1][0], *(_point(end, scope) for end in limits[-1][1:])

    def inside(op: Callable[[Term, Term], Term]) -> Where:
        if isinstance(low, Term) and isinstance(high, Term):
            return lambda x: And(op(low, x), op(x, high)) if scope.known.shows(low <= high) else TRUE
        if isinstance(low, Term) and high == math.inf:
            return lambda x: op(low, x)
        return lambda x: op(x, high) if isinstance(high, Term) and low == -math.inf else TRUE

    inner = _bound(symbol, scope, inside(LE), inside(LT))
    return Integral(inner.bound[symbol], low, high, _integral(body, limits[:-1], inner))


@rule.register(sympy.Integral)
def _integrals(expr: Any, scope: Scope) -> Term:
    return _integral(expr.function, expr.limits, scope)


def _approach(point: Term | float, side: str) -> Where:
    if isinstance(point, float):
        return lambda x: x >= 1 if point > 0 else x <= -1
    return lambda x: x > point if side == "+" else x < point if side == "-" else TRUE


@rule.register(sympy.Limit)
def _limit(expr: Any, scope: Scope) -> Term:
    body, symbol, point, side = expr.args[0], expr.args[1], _point(expr.args[2], scope), str(expr.args[3])
    if side == "+" and isinstance(point, Term):
        scope.gathered.readings.append('A limit is from the right, as in SymPy. For both sides give dir="+-".')
    inner = _bound(
        symbol, scope, _approach(point, side), type_=INT if symbol.is_integer and point == math.inf else REAL
    )
    return Limit(inner.bound[symbol], point, scalar(body, inner), "" if side == "+-" else side)


@rule.register(sympy.Eq)
def _equation(expr: Any, scope: Scope) -> Term:
    """f = g + O(h) says that f - g = O(h)."""
    order = expr.rhs.getO() if isinstance(expr.rhs, sympy.Expr) and expr.rhs.has(sympy.Order) else None
    if order is None or len(order.variables) != 1:
        return rule.dispatch(object)(expr, scope)
    (symbol,), point = order.variables, _point(order.point[0], scope)
    inner = _bound(symbol, scope, _approach(point, ""))
    left, rest = scalar(expr.lhs, inner), expr.rhs.removeO()
    return BigO(
        inner.bound[symbol], point, left if rest == 0 else left - scalar(rest, inner), scalar(order.expr, inner)
    )
