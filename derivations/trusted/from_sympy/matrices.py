"""The rules that read SymPy's matrix expressions."""

from __future__ import annotations

import operator
from functools import reduce
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from derivations.trusted.from_sympy import syntax
from derivations.trusted.from_sympy.expressions import difference, folded, integer, read, require_fixed, rule, scalar
from derivations.trusted.from_sympy.scope import Scope
from derivations.trusted.from_sympy.syntax import shown
from derivations.trusted.terms import matrices
from derivations.trusted.terms.core import Mat, Term, TermError
from derivations.trusted.terms.logic import Or
from derivations.trusted.terms.scalars import ADD

MAX_MATRIX_POWER = 64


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


@rule.register(sympy.MatrixSymbol)
def _matrix_symbol(expr: Any, scope: Scope) -> Term:
    require_fixed(expr, scope)
    return scope.gathered.symbols.variable(expr, Mat(*_shape(expr, scope)))


@rule.register(sympy.Identity)
def _identity(expr: Any, scope: Scope) -> Term:
    return matrices.identity(_shape(expr, scope)[0])


@rule.register(sympy.ZeroMatrix)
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


@rule.register(MatrixElement)
def _element(expr: Any, scope: Scope) -> Term:
    matrix = read(expr.parent, scope)
    scope.gathered.entries.append((expr, scope))
    return matrix[_position(expr.i, matrix.rows, scope), _position(expr.j, matrix.cols, scope)]


@rule.register(sympy.MatMul)
def _matrix_product(expr: Any, scope: Scope) -> Term:
    factors = [read(arg, scope) for arg in expr.args]
    return reduce(lambda a, b: a @ b if a.type.op is b.type.op is Mat else a * b, factors)


@rule.register(sympy.MatAdd)
def _matrix_sum(expr: Any, scope: Scope) -> Term:
    plus, minus = list[Term](), list[Term]()
    for arg in expr.args:
        factor, rest = arg.as_coeff_mmul()
        if factor.is_Rational and factor < 0:
            minus.append(read(rest, scope) if factor == -1 else read(-factor, scope) * read(rest, scope))
        else:
            plus.append(read(arg, scope))
    return difference(plus, minus)


@rule.register(sympy.MatPow)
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


@rule.register(sympy.ImmutableDenseMatrix)
def _explicit(expr: Any, scope: Scope) -> Term:
    rows, cols = expr.shape
    cells = [
        scalar(value, scope) * (matrices.unit(rows, i + 1) @ matrices.unit(cols, j + 1).T)
        for (i, j), value in sorted(expr.todok().items())
    ]
    return folded(ADD, cells or [matrices.zeros(rows, cols)])
