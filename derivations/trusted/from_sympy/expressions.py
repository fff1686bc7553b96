"""A SymPy expression as a term, in the scope where it stands. Each kind of expression has one rule."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce, singledispatch
from typing import Any

import sympy
from sympy.assumptions import AppliedPredicate
from sympy.core.function import AppliedUndef

from derivations.trusted.from_sympy import functions, symbols, syntax
from derivations.trusted.from_sympy.known import Known
from derivations.trusted.from_sympy.scope import Scope
from derivations.trusted.from_sympy.syntax import shown
from derivations.trusted.terms import scalars
from derivations.trusted.terms.core import INT, ONE, REAL, Function, Mat, Operator, Term, TermError, number
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.functions import binomial, floor
from derivations.trusted.terms.logic import TRUE, And, Eq, If, Implies, Not, Or, formula
from derivations.trusted.terms.scalars import ADD, MUL

MAX_FALLING = 30


def read(expr: Any, scope: Scope) -> Term:
    """The term for a formula, a number or a matrix."""
    if expr not in scope.terms:
        scope.terms[expr] = rule(expr, scope)
    return scope.terms[expr]


def scalar(expr: Any, scope: Scope) -> Term:
    """The same, with a 1 × 1 matrix standing for its entry."""
    term = read(expr, scope)
    return term[1, 1] if term.type is Mat(1, 1) else term


def _is_whole(expr: Any, scope: Scope) -> bool:
    indices = {symbol for symbol, variable in scope.bound.items() if variable.type is INT}
    return symbols.is_whole(expr, {*indices, *scope.gathered.symbols.integers} - (scope.bound.keys() - indices))


def integer(expr: Any, scope: Scope) -> Term:
    """The term for a limit, an index or a dimension."""
    term = read(expr, scope)
    if term.type is not INT and not _is_whole(expr, scope):
        raise TermError(f"{shown(expr)} must be an integer here; declare its symbols with integer=True, or use floor")
    return term if term.type is INT else floor(term)


@singledispatch
def rule(expr: Any, scope: Scope) -> Term:
    """How to read an expression, by its class. One with no rule of its own is looked up in `functions`."""
    kind = type(expr)
    if expr in functions.CONSTANTS:
        return functions.CONSTANTS[expr]
    if of_scalars := functions.SCALAR_FUNCTIONS.get(kind) or functions.RELATIONS.get(kind):
        return of_scalars(*[scalar(arg, scope) for arg in expr.args])
    if kind in functions.OTHER_OPERATORS:
        return functions.OTHER_OPERATORS[kind](*[read(arg, scope) for arg in expr.args])
    raise TermError(f"SymPy's {expr if expr.is_Atom else kind.__name__} is not supported (in {shown(expr)[:80]})")


# Symbols


def declarations(symbol: Any, value: Term, scope: Scope) -> list[Term]:
    """All that was declared of a symbol, said of one of its values."""
    found = [symbols.PROPERTIES[name](value) for name in symbols.declared(symbol)]
    if isinstance(symbol, sympy.Idx) and symbol.lower is not None:
        found += [integer(symbol.lower, scope) <= value] if symbol.lower != -sympy.oo else []
        found += [value <= integer(symbol.upper, scope)] if symbol.upper != sympy.oo else []
    return found


def require_fixed(symbol: Any, scope: Scope) -> None:
    """Refuse a matrix whose shape, or a free `Idx` whose limits, would change with a bound index."""
    if indices := syntax.free(symbol) & scope.bound.keys():
        raise TermError(f"the size of {symbol} depends on the index {syntax.listed(indices)}; give that another name")


@rule.register(sympy.Symbol)
@rule.register(sympy.Idx)
def _symbol(symbol: Any, scope: Scope) -> Term:
    if symbol in scope.bound:
        return scope.bound[symbol]
    require_fixed(symbol, scope)
    reason = scope.gathered.symbols.integers.get(symbol)
    if reason:
        scope.gathered.readings.append(f"{symbol} is taken to be an integer, because {reason}.")
    variable = scope.gathered.symbols.variable(symbol, INT if reason or symbol.is_integer else REAL)
    for condition in declarations(symbol, variable, scope):
        scope.declare(condition)
    return variable


@rule.register(sympy.Indexed)
@rule.register(AppliedUndef)
def _entry(expr: Any, scope: Scope) -> Term:
    owner, is_sequence = syntax.owner(expr), isinstance(expr, sympy.Indexed)
    args = [(integer if is_sequence else scalar)(arg, scope) for arg in syntax.place(expr)]
    result = INT if symbols.assumptions(owner).get("integer") else REAL
    value = scope.gathered.symbols.variable(owner, Function(*[INT if is_sequence else REAL] * len(args), result))(*args)
    for condition in declarations(owner, value, scope):
        scope.declare(condition)
    scope.gathered.entries.append((expr, scope))
    return value


# Sums and products over a range


def inside(index: Any, low: Any, high: Any, scope: Scope) -> Scope:
    """The scope in which an index runs between two limits. SymPy may have used what was declared of the index."""
    if index in syntax.free(low, high):
        raise TermError(f"the index {index} also appears in its own limits; give it another name")
    inner = scope.over(index, integer(low, scope), integer(high, scope))
    if not all(map(inner.known.shows, declarations(index, inner.bound[index], scope))):
        raise TermError(
            f"the index {index} runs from {shown(low)} to {shown(high)}, where what was declared of it may not hold, "
            f'and SymPy simplifies by the declaration. Write Symbol("{index.name}", integer=True) for the index'
        )
    return inner


@rule.register(sympy.Sum)
@rule.register(sympy.Product)
def _over_range(expr: Any, scope: Scope) -> Term:
    """Limits such as 5 and 2 give an empty sum in most books, and a negated one in SymPy."""
    ranges = []
    for index, low, high in reversed(expr.limits):
        inner = inside(index, low, high, scope)
        ranges.append(step := inner.ranges[-1])
        in_order, least = step.high >= step.low - 1, shown(low - 1)
        limits = f"the limits ({index}, {shown(low)}, {shown(high)})"
        remedy = f"to mean an empty range, write Max({shown(high)}, {least}) for the upper limit"
        if scope.known.shows(Not(in_order)) and not scope.known.shows(in_order):
            raise TermError(f"{limits} are reversed, and SymPy does not take that as empty. Exchange them or, {remedy}")
        if not syntax.free(low, high) & scope.bound.keys():
            remedy = f"the hypothesis {shown(high)} >= {least} is missing; or, {remedy}"
        scope.doubt(
            in_order,
            f"Where {limits} are reversed the range is taken as empty, unlike in SymPy, and no counterexample "
            f"counts: {remedy}.",
        )
        scope.gathered.sums.append(scope := inner)
    result = read(expr.function, scope)
    over = scalars.Sum if isinstance(expr, sympy.Sum) else scalars.Product
    for step in reversed(ranges):
        result = over(step.variable, step.low, step.high, result)
    return result


# Logic


@rule.register(sympy.And)
@rule.register(sympy.Or)
def _connective(expr: Any, scope: Scope) -> Term:
    """SymPy forgets the order, so any part may be the guard that gives another its value. Terms go left to right."""
    is_and = isinstance(expr, sympy.And)
    waiting = sorted((formula(read(arg, scope)) for arg in expr.args), key=lambda part: defined(part).size)
    placed, known = list[Term](), Known(scope.known)
    while ready := [part for part in waiting if known.shows(defined(part))]:
        for part in ready:
            known.add(part if is_and else Not(part))
        placed += ready
        waiting = [part for part in waiting if part not in ready]
    # No order is sure to serve for the rest, so each first gets its say where it has a value.
    placed += [(Implies if is_and else And)(defined(part), part) for part in waiting[1:]]
    return (And if is_and else Or)(*placed, *waiting)


@rule.register(sympy.Implies)
def _implication(expr: Any, scope: Scope) -> Term:
    premise = formula(read(expr.args[0], scope))
    return Implies(premise, read(expr.args[1], scope.given(premise)))


def _cases(cases: Sequence[Any], scope: Scope) -> Term:
    """Where no case applies there is no value, as with 1/0."""
    if not cases:
        return ONE / 0
    value, guard = cases[0][0], formula(read(cases[0][1], scope))
    if guard is TRUE:
        return scalar(value, scope)
    return If(guard, scalar(value, scope.given(guard)), _cases(cases[1:], scope.given(Not(guard))))


@rule.register(sympy.Piecewise)
def _piecewise(expr: Any, scope: Scope) -> Term:
    return _cases(expr.args, scope)


@rule.register(sympy.ITE)
def _if_then_else(expr: Any, scope: Scope) -> Term:
    guard, then, otherwise = expr.args
    return _cases([(then, guard), (otherwise, sympy.true)], scope)


@rule.register(AppliedPredicate)
def _predicate(expr: Any, scope: Scope) -> Term:
    name, args = str(expr.function.name), expr.arguments
    if name in ("eq", "ne", "lt", "le", "gt", "ge"):
        return read(sympy.Rel(*args, name, evaluate=False), scope)
    if name in functions.MATRIX_PROPERTIES and len(args) == 1:
        return functions.MATRIX_PROPERTIES[name](read(args[0], scope))
    if name in symbols.PROPERTIES and len(args) == 1:
        value = scalar(args[0], scope)
        if value.type in (INT, REAL):
            return symbols.PROPERTIES[name](value)
    raise TermError(f"SymPy's Q.{name} is not supported (in {shown(expr)[:80]})")


# Arithmetic


@rule.register(sympy.Rational)
def _rational(expr: Any, _: Scope) -> Term:
    return number(expr.p, expr.q)


@rule.register(sympy.Float)
def _float(expr: Any, _: Scope) -> Term:
    exact = sympy.Rational(expr).limit_denominator(10**9)
    raise TermError(f"the float {float(expr)!r} is not exact. Write a ratio: Rational{shown(sympy.fraction(exact))}")


def folded(op: Operator, args: Sequence[Term]) -> Term:
    """The sum or product of one or more terms."""
    return op(*args) if len(args) > 1 else args[0]


def difference(plus: Sequence[Term], minus: Sequence[Term]) -> Term:
    """The sum of some terms, less the sum of others."""
    if not plus:
        return -folded(ADD, minus)
    total = folded(ADD, plus)
    return total - folded(ADD, minus) if len(minus) > 8 else reduce(operator.sub, minus, total)


@rule.register(sympy.Add)
def _sum(expr: Any, scope: Scope) -> Term:
    plus, minus = list[Term](), list[Term]()
    for arg in sorted(expr.args, key=lambda arg: (bool(arg.is_Number), sympy.default_sort_key(arg))):
        sign, rest = arg.as_coeff_Mul()
        if sign.is_Rational and sign < 0:
            minus.append(_product_of([-sign, *sympy.Mul.make_args(rest)], scope))
        else:
            plus.append(scalar(arg, scope))
    return difference(plus, minus)


def _product_of(factors: Sequence[Any], scope: Scope) -> Term:
    above, below, negative = list[Term](), list[Term](), False
    for factor in sorted(factors, key=sympy.default_sort_key):
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [number(abs(factor.p))] * (abs(factor.p) != 1)
            below += [number(factor.q)] * (factor.q != 1)
        elif isinstance(factor, sympy.Pow) and factor.exp.is_Rational and factor.exp < 0:
            base = scalar(factor.base, scope)
            below.append(base if factor.exp == -1 else base ** read(-factor.exp, scope))
        else:
            above.append(scalar(factor, scope))
    top = folded(MUL, above or [ONE])
    result = top / folded(MUL, below) if below else top
    return -result if negative else result


@rule.register(sympy.Mul)
def _product(expr: Any, scope: Scope) -> Term:
    return _product_of(expr.args, scope)


@rule.register(sympy.Pow)
def _power(expr: Any, scope: Scope) -> Term:
    """A negative base has a power wherever the exponent is whole. In a term, the exponent's type must say so."""
    if expr.exp.is_Rational and expr.exp < 0:
        return _product_of([expr], scope)
    base, exponent = scalar(expr.base, scope), scalar(expr.exp, scope)
    if exponent.type is INT or expr.exp.is_Rational or scope.known.shows(base >= 0):
        return base**exponent
    if _is_whole(expr.exp, scope):
        return base ** floor(exponent)
    return If(And(base < 0, Eq(exponent, floor(exponent))), base ** floor(exponent), base**exponent)


@rule.register(sympy.binomial)
def _binomial(expr: Any, scope: Scope) -> Term:
    """As in SymPy, it is 0 below k = 0, and otherwise n (n - 1) ... (n - k + 1) / k! whatever the sign of n."""
    top, bottom = expr.args
    if bottom.is_Integer and 0 < bottom <= MAX_FALLING and not (top.is_integer and top.is_nonnegative):
        return _product_of([1 / sympy.factorial(bottom), *(top - step for step in range(bottom))], scope)
    n, k = integer(top, scope), integer(bottom, scope)
    value = binomial(n, k)
    if not scope.known.shows(n >= 0):
        value = If(n >= 0, value, (-1) ** k * binomial(k - n - 1, k))
    return value if scope.known.shows(k >= 0) else If(k >= 0, value, 0)
