"""The SymPy functions and constants whose meaning does not depend on where they stand."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce

import sympy

from derivations.trusted.terms import logic, matrices, scalars
from derivations.trusted.terms.core import INT, Term
from derivations.trusted.terms.functions import EULER, EXPANDED, PI, TABLE, factorial, floor, gamma, log
from derivations.trusted.terms.logic import Eq, If, formula

CONSTANTS = {sympy.true: logic.TRUE, sympy.false: logic.FALSE, sympy.pi: PI, sympy.E: EULER}

SCALAR_FUNCTIONS: dict[type, Callable[..., Term]] = {
    sympy.Abs: abs,
    sympy.Min: lambda *args: reduce(scalars.Min, args),
    sympy.Max: lambda *args: reduce(scalars.Max, args),
    **{getattr(sympy, row.sympy): op for op, row in TABLE.items() if row.sympy and len(op.params) == 1},
    **{getattr(sympy, name): formula for name, formula in EXPANDED.items()},
    sympy.log: lambda x, base=None: log(x) if base is None else log(x) / log(base),
    sympy.factorial: lambda x: factorial(x) if x.type is INT else gamma(x + 1),
    sympy.Mod: lambda a, b: a - b * floor(a / b),
    sympy.KroneckerDelta: lambda i, j: If(Eq(i, j), 1, 0),
}

RELATIONS: dict[type, Callable[..., Term]] = {
    sympy.Le: operator.le,
    sympy.Lt: operator.lt,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.Eq: Eq,
    sympy.Ne: logic.Ne,
}

OTHER_OPERATORS: dict[type, Callable[..., Term]] = {
    sympy.Not: logic.Not,
    sympy.Equivalent: lambda first, *rest: logic.And(*(Eq(formula(first), other) for other in rest)),
    sympy.UnevaluatedExpr: lambda x: x,
    sympy.Transpose: lambda A: A.T,
    sympy.Trace: matrices.trace,
    sympy.Determinant: matrices.det,
}

MATRIX_PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "symmetric": matrices.symmetric,
    "positive_definite": matrices.positive_definite,
    "invertible": matrices.invertible,
    "singular": lambda A: logic.Not(matrices.invertible(A)),
    "orthogonal": lambda A: Eq(A.T @ A, matrices.identity(A.rows)),
}
