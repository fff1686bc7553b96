"""The SymPy functions and constants whose meaning does not depend on where they stand."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce

import sympy

from derivations.trusted.terms import logic, matrices, scalars
from derivations.trusted.terms.core import INT, Term
from derivations.trusted.terms.logic import Eq, If, formula
from derivations.trusted.terms.scalars import exp, floor, log

CONSTANTS = {sympy.true: logic.TRUE, sympy.false: logic.FALSE, sympy.pi: scalars.PI, sympy.E: scalars.EULER}

SCALAR_FUNCTIONS: dict[type, Callable[..., Term]] = {
    sympy.Abs: abs,
    sympy.Min: lambda *args: reduce(scalars.Min, args),
    sympy.Max: lambda *args: reduce(scalars.Max, args),
    sympy.floor: floor,
    sympy.ceiling: scalars.ceil,
    sympy.exp: exp,
    sympy.log: lambda x, base=None: log(x) if base is None else log(x) / log(base),
    sympy.gamma: scalars.gamma,
    sympy.factorial: lambda x: scalars.factorial(x) if x.type is INT else scalars.gamma(x + 1),
    sympy.sign: lambda x: If(x > 0, 1, If(x < 0, -1, 0)),
    sympy.Mod: lambda a, b: a - b * floor(a / b),
    sympy.KroneckerDelta: lambda i, j: If(Eq(i, j), 1, 0),
    sympy.cosh: lambda x: (exp(x) + exp(-x)) / 2,
    sympy.sinh: lambda x: (exp(x) - exp(-x)) / 2,
    sympy.tanh: lambda x: (exp(x) - exp(-x)) / (exp(x) + exp(-x)),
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
