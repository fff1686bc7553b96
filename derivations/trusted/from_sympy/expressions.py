"""A SymPy expression as a term, in the scope where it stands. Each kind of expression has one rule."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import reduce, singledispatch
from typing import Any

import sympy
from sympy.assumptions import AppliedPredicate
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from derivations.trusted.from_sympy import functions, symbols, syntax
from derivations.trusted.from_sympy.known import Known
from derivations.trusted.from_sympy.scope import Scope
from derivations.trusted.from_sympy.syntax import shown
from derivations.trusted.terms import matrices, scalars
from derivations.trusted.terms.core import INT, ONE, REAL, Function, Mat, Operator, Term, TermError, number
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import TRUE, And, Eq, If, Implies, Not, Or, formula
from derivations.trusted.terms.scalars import ADD, MUL, floor

MAX_MATRIX_POWER = 64
MAX_FALLING = 30


def read(expr: Any, scope: Scope) -> Term:
    """The term for a formula, a number or a matrix."""
    if expr not in scope.terms:
        scope.terms[expr] = _rule(expr, scope)
    return scope.terms[expr]


def _scalar(expr: Any, scope: Scope) -> Term:
    term = read(expr, scope)
    return term[1, 1] if term.type is Mat(1, 1) else term


def _is_whole(expr: Any, scope: Scope) -> bool:
    return symbols.is_whole(expr, {*scope.bound, *scope.gathered.symbols.integers})


def integer(expr: Any, scope: Scope) -> Term:
    """The term for a limit, an index or a dimension."""
    term = read(expr, scope)
    if term.type is not INT and not _is_whole(expr, scope):
        raise TermError(f"{shown(expr)} must be an integer here; declare its symbols with integer=True, or use floor")
    return term if term.type is INT else floor(term)


@singledispatch
def _rule(expr: Any, scope: Scope) -> Term:
    kind = type(expr)
    if expr in functions.CONSTANTS:
        return functions.CONSTANTS[expr]
    if of_scalars := functions.SCALAR_FUNCTIONS.get(kind) or functions.RELATIONS.get(kind):
        return of_scalars(*[_scalar(arg, scope) for arg in expr.args])
    if kind in functions.OTHER_OPERATORS:
        return functions.OTHER_OPERATORS[kind](*[read(arg, scope) for arg in expr.args])
    raise TermError(f"SymPy's {expr if expr.is_Atom else kind.__name__} is not supported (in {shown(expr)[:80]})")


# Symbols


def _declarations(symbol: Any, value: Term, scope: Scope) -> list[Term]:
    """All that was declared of a symbol, said of one of its values."""
    found = [symbols.PROPERTIES[name](value) for name in symbols.declared(symbol)]
    if isinstance(symbol, sympy.Idx) and symbol.lower is not None:
        found += [integer(symbol.lower, scope) <= value] if symbol.lower != -sympy.oo else []
        found += [value <= integer(symbol.upper, scope)] if symbol.upper != sympy.oo else []
    return found


def _require_fixed(symbol: Any, scope: Scope) -> None:
    if indices := syntax.free(symbol) & scope.bound.keys():
        raise TermError(f"the size of {symbol} depends on the index {syntax.listed(indices)}; give that another name")


@_rule.register(sympy.Symbol)
@_rule.register(sympy.Idx)
def _symbol(symbol: Any, scope: Scope) -> Term:
    if symbol in scope.bound:
        return scope.bound[symbol]
    _require_fixed(symbol, scope)
    reason = scope.gathered.symbols.integers.get(symbol)
    if reason:
        scope.gathered.readings.append(f"{symbol} is taken to be an integer, because {reason}.")
    variable = scope.gathered.symbols.variable(symbol, INT if reason or symbol.is_integer else REAL)
    for condition in _declarations(symbol, variable, scope):
        scope.declare(condition)
    return variable


@_rule.register(sympy.Indexed)
@_rule.register(AppliedUndef)
def _entry(expr: Any, scope: Scope) -> Term:
    owner, is_sequence = syntax.owner(expr), isinstance(expr, sympy.Indexed)
    args = [(integer if is_sequence else _scalar)(arg, scope) for arg in syntax.place(expr)]
    result = INT if symbols.assumptions(owner).get("integer") else REAL
    value = scope.gathered.symbols.variable(owner, Function(*[INT if is_sequence else REAL] * len(args), result))(*args)
    for condition in _declarations(owner, value, scope):
        scope.declare(condition)
    scope.gathered.entries.append((expr, scope))
    return value


# Sums and products over a range


def inside(index: Any, low: Any, high: Any, scope: Scope) -> Scope:
    """The scope in which an index runs between two limits. SymPy may have used what was declared of the index."""
    if index in syntax.free(low, high):
        raise TermError(f"the index {index} also appears in its own limits; give it another name")
    inner = scope.over(index, integer(low, scope), integer(high, scope))
    if not all(map(inner.known.shows, _declarations(index, inner.bound[index], scope))):
        raise TermError(
            f"the index {index} runs from {shown(low)} to {shown(high)}, where what was declared of it may not hold, "
            f'and SymPy simplifies by the declaration. Write Symbol("{index.name}", integer=True) for the index'
        )
    return inner


@_rule.register(sympy.Sum)
@_rule.register(sympy.Product)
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


@_rule.register(sympy.And)
@_rule.register(sympy.Or)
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


@_rule.register(sympy.Implies)
def _implication(expr: Any, scope: Scope) -> Term:
    premise = formula(read(expr.args[0], scope))
    return Implies(premise, read(expr.args[1], scope.given(premise)))


def _cases(cases: Sequence[Any], scope: Scope) -> Term:
    """Where no case applies there is no value, as with 1/0."""
    if not cases:
        return ONE / 0
    value, guard = cases[0][0], formula(read(cases[0][1], scope))
    if guard is TRUE:
        return _scalar(value, scope)
    return If(guard, _scalar(value, scope.given(guard)), _cases(cases[1:], scope.given(Not(guard))))


@_rule.register(sympy.Piecewise)
def _piecewise(expr: Any, scope: Scope) -> Term:
    return _cases(expr.args, scope)


@_rule.register(sympy.ITE)
def _if_then_else(expr: Any, scope: Scope) -> Term:
    guard, then, otherwise = expr.args
    return _cases([(then, guard), (otherwise, sympy.true)], scope)


@_rule.register(AppliedPredicate)
def _predicate(expr: Any, scope: Scope) -> Term:
    name, args = str(expr.function.name), expr.arguments
    if name in ("eq", "ne", "lt", "le", "gt", "ge"):
        return read(sympy.Rel(*args, name, evaluate=False), scope)
    if name in functions.MATRIX_PROPERTIES and len(args) == 1:
        return functions.MATRIX_PROPERTIES[name](read(args[0], scope))
    if name in symbols.PROPERTIES and len(args) == 1:
        value = _scalar(args[0], scope)
        if value.type in (INT, REAL):
            return symbols.PROPERTIES[name](value)
    raise TermError(f"SymPy's Q.{name} is not supported (in {shown(expr)[:80]})")


# Arithmetic


@_rule.register(sympy.Rational)
def _rational(expr: Any, _: Scope) -> Term:
    return number(expr.p, expr.q)


@_rule.register(sympy.Float)
def _float(expr: Any, _: Scope) -> Term:
    exact = sympy.Rational(expr).limit_denominator(10**9)
    raise TermError(f"the float {float(expr)!r} is not exact. Write a ratio: Rational{shown(sympy.fraction(exact))}")


def _folded(op: Operator, args: Sequence[Term]) -> Term:
    return op(*args) if len(args) > 1 else args[0]


def _difference(plus: Sequence[Term], minus: Sequence[Term]) -> Term:
    if not plus:
        return -_folded(ADD, minus)
    total = _folded(ADD, plus)
    return total - _folded(ADD, minus) if len(minus) > 8 else reduce(operator.sub, minus, total)


@_rule.register(sympy.Add)
def _sum(expr: Any, scope: Scope) -> Term:
    plus, minus = list[Term](), list[Term]()
    for arg in sorted(expr.args, key=lambda arg: (bool(arg.is_Number), sympy.default_sort_key(arg))):
        sign, rest = arg.as_coeff_Mul()
        if sign.is_Rational and sign < 0:
            minus.append(_product_of([-sign, *sympy.Mul.make_args(rest)], scope))
        else:
            plus.append(_scalar(arg, scope))
    return _difference(plus, minus)


def _product_of(factors: Sequence[Any], scope: Scope) -> Term:
    above, below, negative = list[Term](), list[Term](), False
    for factor in sorted(factors, key=sympy.default_sort_key):
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [number(abs(factor.p))] * (abs(factor.p) != 1)
            below += [number(factor.q)] * (factor.q != 1)
        elif isinstance(factor, sympy.Pow) and factor.exp.is_Rational and factor.exp < 0:
            base = _scalar(factor.base, scope)
            below.append(base if factor.exp == -1 else base ** read(-factor.exp, scope))
        else:
            above.append(_scalar(factor, scope))
    top = _folded(MUL, above or [ONE])
    result = top / _folded(MUL, below) if below else top
    return -result if negative else result


@_rule.register(sympy.Mul)
def _product(expr: Any, scope: Scope) -> Term:
    return _product_of(expr.args, scope)


@_rule.register(sympy.Pow)
def _power(expr: Any, scope: Scope) -> Term:
    """A negative base has a power wherever the exponent is whole. In a term, the exponent's type must say so."""
    if expr.exp.is_Rational and expr.exp < 0:
        return _product_of([expr], scope)
    base, exponent = _scalar(expr.base, scope), _scalar(expr.exp, scope)
    if exponent.type is INT or expr.exp.is_Rational or scope.known.shows(base >= 0):
        return base**exponent
    if _is_whole(expr.exp, scope):
        return base ** floor(exponent)
    return If(And(base < 0, Eq(exponent, floor(exponent))), base ** floor(exponent), base**exponent)


@_rule.register(sympy.binomial)
def _binomial(expr: Any, scope: Scope) -> Term:
    """As in SymPy, it is 0 below k = 0, and otherwise n (n - 1) ... (n - k + 1) / k! whatever the sign of n."""
    top, bottom = expr.args
    if bottom.is_Integer and 0 < bottom <= MAX_FALLING and not (top.is_integer and top.is_nonnegative):
        return _product_of([1 / sympy.factorial(bottom), *(top - step for step in range(bottom))], scope)
    n, k = integer(top, scope), integer(bottom, scope)
    value = scalars.binomial(n, k)
    if not scope.known.shows(n >= 0):
        value = If(n >= 0, value, (-1) ** k * scalars.binomial(k - n - 1, k))
    return value if scope.known.shows(k >= 0) else If(k >= 0, value, 0)


# Matrices


def _shape(matrix: Any, scope: Scope) -> list[Term]:
    """A dimension is at least 1. Where it varies with an index, that is for the limits to say."""
    sizes = [integer(size, scope) for size in matrix.shape]
    for size, term in zip(matrix.shape, sizes, strict=True):
        if syntax.free(size) & scope.bound.keys():
            if not scope.known.shows(term >= 0):
                raise TermError(f"the dimension {shown(size)} may be negative; choose limits that keep it from that")
        elif term.free:
            scope.declare(term >= 1)
    return sizes


@_rule.register(sympy.MatrixSymbol)
def _matrix_symbol(expr: Any, scope: Scope) -> Term:
    _require_fixed(expr, scope)
    return scope.gathered.symbols.variable(expr, Mat(*_shape(expr, scope)))


@_rule.register(sympy.Identity)
def _identity(expr: Any, scope: Scope) -> Term:
    return matrices.identity(_shape(expr, scope)[0])


@_rule.register(sympy.ZeroMatrix)
def _zeros(expr: Any, scope: Scope) -> Term:
    return matrices.zeros(*_shape(expr, scope))


def _position(index: Any, size: Term, scope: Scope) -> Term:
    """SymPy counts from 0, and from the end if an index is negative. One that only may be is more likely a slip."""
    term = integer(index, scope)
    if scope.known.shows(term < 0) and not scope.known.shows(term >= 0):
        scope.gathered.readings.append(f"The matrix index {shown(index)} counts from the end.")
        return size + integer(index + 1, scope)
    scope.doubt(
        Or(term >= 0, term < -size),
        f"Where the matrix index {shown(index)} is negative SymPy counts from the end, and no counterexample counts: "
        f"keep to {shown(index)} >= 0, or use Mod to go round.",
    )
    return integer(index + 1, scope)


@_rule.register(MatrixElement)
def _element(expr: Any, scope: Scope) -> Term:
    matrix = read(expr.parent, scope)
    scope.gathered.entries.append((expr, scope))
    return matrix[_position(expr.i, matrix.rows, scope), _position(expr.j, matrix.cols, scope)]


@_rule.register(sympy.MatMul)
def _matrix_product(expr: Any, scope: Scope) -> Term:
    factors = [read(arg, scope) for arg in expr.args]
    return reduce(lambda a, b: a @ b if a.type.op is b.type.op is Mat else a * b, factors)


@_rule.register(sympy.MatAdd)
def _matrix_sum(expr: Any, scope: Scope) -> Term:
    plus, minus = list[Term](), list[Term]()
    for arg in expr.args:
        factor, rest = arg.as_coeff_mmul()
        if factor.is_Rational and factor < 0:
            minus.append(read(rest, scope) if factor == -1 else read(-factor, scope) * read(rest, scope))
        else:
            plus.append(read(arg, scope))
    return _difference(plus, minus)


@_rule.register(sympy.MatPow)
def _matrix_power(expr: Any, scope: Scope) -> Term:
    base, exponent = read(expr.base, scope), expr.exp
    if not exponent.is_Rational or exponent.q > 2 or abs(exponent.p) > MAX_MATRIX_POWER:
        raise TermError(
            f"the matrix power {shown(expr)} is not supported: its exponent must be k or k/2, "
            f"for an integer k of size at most {MAX_MATRIX_POWER}"
        )
    base = matrices.matrix_sqrt(base) if exponent.q == 2 else base
    factors = [matrices.inv(base) if exponent < 0 else base] * abs(exponent.p)
    return reduce(operator.matmul, factors) if factors else matrices.identity(base.rows)


@_rule.register(sympy.ImmutableDenseMatrix)
def _explicit(expr: Any, scope: Scope) -> Term:
    rows, cols = expr.shape
    cells = [
        _scalar(value, scope) * (matrices.unit(rows, i + 1) @ matrices.unit(cols, j + 1).T)
        for (i, j), value in sorted(expr.todok().items())
    ]
    return _folded(ADD, cells or [matrices.zeros(rows, cols)])
