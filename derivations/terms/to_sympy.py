"""Terms as SymPy expressions. Nothing is simplified on the way, and no verdict depends on the result."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import sympy
from sympy.logic.boolalg import BooleanFunction
from sympy.matrices.expressions import MatrixExpr

from derivations.trusted.notation.names import letters, spelled, unused
from derivations.trusted.terms.core import (
    APPLY,
    BOOL,
    INT,
    LAMBDA,
    NUMBER,
    REAL,
    VAR,
    Mat,
    Term,
    Var,
    free_variables,
    substitute,
)
from derivations.trusted.terms.functions import TABLE
from derivations.trusted.terms.notions import Notion
from derivations.trusted.terms.stack import roomy


class _MatrixValued(MatrixExpr):
    """A function that SymPy does not have, with a matrix for its value. The first two arguments are its shape."""

    @property
    def shape(self) -> tuple[Any, Any]:
        return self.args[:2]

    def _entry(self, i: Any, j: Any, **_: Any) -> Any:
        return sympy.Function("entry")(self, i + 1, j + 1)

    def _sympystr(self, printer: Any) -> str:
        return f"{type(self).__name__}({', '.join(map(printer._print, self.args[2:]))})"

    def _latex(self, printer: Any) -> str:
        return printer._print(sympy.Function(type(self).__name__)(*self.args[2:]))


class _Predicate(BooleanFunction):
    """A predicate that SymPy does not have."""

    def __new__(cls, *args: Any, **_: Any) -> Any:
        return sympy.Basic.__new__(cls, *args)


@cache
def _named(name: str, base: type) -> type:
    return type(name, (base,), {})


def _held(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: function(*args, evaluate=False)


_add, _mul, _pow = _held(sympy.Add), _held(sympy.Mul), _held(sympy.Pow)
_SCALARS: dict[str, Callable[..., Any]] = {
    "true": lambda: sympy.true,
    "false": lambda: sympy.false,
    "not": _held(sympy.Not),
    "and": sympy.And,
    "or": sympy.Or,
    "implies": _held(sympy.Implies),
    "eq": _held(sympy.Eq),
    "le": _held(sympy.Le),
    "lt": _held(sympy.Lt),
    "add": _add,
    "sub": lambda a, b: _add(a, _mul(-1, b)),
    "neg": lambda a: _mul(-1, a),
    "mul": _mul,
    "div": lambda a, b: _mul(a, _pow(b, -1)),
    "pow": _pow,
    "abs": _held(sympy.Abs),
    "min": _held(sympy.Min),
    "max": _held(sympy.Max),
    **{op.tag: _held(getattr(sympy, row.sympy)) for op, row in TABLE.items() if row.sympy},
    "pi": lambda: sympy.pi,
    "trace": sympy.Trace,
    "det": sympy.Determinant,
    "dot": lambda u, v: sympy.Trace(sympy.MatMul(sympy.Transpose(u), v)),
    "coordinate": lambda v, j: v[j - 1, 0],
    "entry": lambda A, i, j: A[i - 1, j - 1],
    "symmetric": sympy.Q.symmetric,
    "positive_definite": sympy.Q.positive_definite,
    "invertible": sympy.Q.invertible,
}
_CALCULUS: dict[str, Callable[..., Any]] = {
    "derivative": lambda x, f, point: sympy.Subs(sympy.Derivative(f, x), x, point),
    "integral": lambda x, f, low, high: sympy.Integral(f, (x, low, high)),
    "limit": lambda x, f, point: sympy.Limit(f, x, point, "+-"),
    "limit_from_right": lambda x, f, point: sympy.Limit(f, x, point, "+"),
    "limit_from_left": lambda x, f, point: sympy.Limit(f, x, point, "-"),
    "limit_at_infinity": lambda x, f: sympy.Limit(f, x, sympy.oo),
    "limit_of_sequence": lambda x, f: sympy.Limit(f, x, sympy.oo),
    "limit_at_minus_infinity": lambda x, f: sympy.Limit(f, x, -sympy.oo),
}
_MATRICES: dict[str, Callable[..., Any]] = {
    "add": sympy.MatAdd,
    "sub": lambda A, B: sympy.MatAdd(A, sympy.MatMul(-1, B)),
    "neg": lambda A: sympy.MatMul(-1, A),
    "scale": sympy.MatMul,
    "matmul": sympy.MatMul,
    "transpose": sympy.Transpose,
    "inverse": sympy.Inverse,
    "identity": sympy.Identity,
    "zeros": sympy.ZeroMatrix,
}


class _Writer:
    def __init__(self, term: Term) -> None:
        self.taken = {spelled(str(variable.data)) for variable in free_variables(term)}
        self.done: dict[Term, Any] = {}

    def __call__(self, term: Term) -> Any:
        if term not in self.done:
            self.done[term] = self.convert(term)
        return self.done[term]

    def convert(self, term: Term) -> Any:
        name = term.op.tag
        if term.op is NUMBER:
            return sympy.Rational(term.data.numerator, term.data.denominator)
        if term.op is VAR:
            return self.variable(term)
        if term.op is LAMBDA:
            return sympy.Lambda(*self.opened(term))
        if term.op is APPLY:
            return self.application(term)
        if name in ("sum", "product") and term.type.op is not Mat:
            return self.over_range(term)
        if isinstance(term.op, Notion) and term.op in TABLE and name not in _SCALARS:
            return self(substitute(term.op.meaning, dict(zip(term.op.params, term.args, strict=True))))
        if name in _CALCULUS:
            return _CALCULUS[name](*self.opened(term.args[-1]), *map(self, term.args[:-1]))
        args = [self(arg) for arg in term.args]
        if name == "if" and term.type in (INT, REAL):
            return sympy.Piecewise((args[1], args[0]), (args[2], True), evaluate=False)
        if name == "eq" and term.args[0].type is BOOL:
            return sympy.Equivalent(*args)
        known = (_MATRICES if term.type.op is Mat else _SCALARS).get(name)
        return known(*args) if known else self.opaque(term.op.name, args, term.type)

    def variable(self, term: Term) -> Any:
        name = str(term.data)
        if term.type.op is Mat:
            return sympy.MatrixSymbol(name, *map(self, term.type.args))
        return sympy.Symbol(name, **{INT: {"integer": True}, REAL: {"real": True}}.get(term.type, {}))

    def opened(self, function: Term) -> tuple[Any, Any]:
        type_ = function.type.args[0]
        name = unused(letters(type_), self.taken)
        self.taken.add(spelled(name))
        variable = Var(name, type_)
        result = self(variable), self(function(variable))
        self.taken.remove(spelled(name))
        return result

    def application(self, term: Term) -> Any:
        head, args = term, list[Term]()
        while head.op is APPLY:
            head, args = head.args[0], [head.args[1], *args]
        if head.op is not VAR:
            return self.opaque("apply", [self(part) for part in (head, *args)], term.type)
        if term.type is REAL and all(arg.type is INT for arg in args):
            return sympy.IndexedBase(str(head.data), real=True)[tuple(map(self, args))]
        return self.opaque(str(head.data), [self(arg) for arg in args], term.type)

    def over_range(self, term: Term) -> Any:
        """SymPy negates a sum whose limits are reversed. Here it is empty, so the upper limit is held up."""
        low, high = (self(limit).doit() for limit in term.args[:2])
        index, body = self.opened(term.args[2])
        return (sympy.Sum if term.op.tag == "sum" else sympy.Product)(body, (index, low, sympy.Max(high, low - 1)))

    def opaque(self, name: str, args: list[Any], type_: Term) -> Any:
        if type_.op is Mat:
            return _named(name, _MatrixValued)(*map(self, type_.args), *args)
        if type_ is BOOL:
            return _named(name, _Predicate)(*args)
        return sympy.Function(name, **{INT: {"integer": True}, REAL: {"real": True}}.get(type_, {}))(*args)


@roomy
def to_sympy(term: Term) -> Any:
    """A term in SymPy. An operator that SymPy lacks becomes an undefined function of the same name.

    >>> from derivations.terms import Var, Vec, norm
    >>> x = Var("x")
    >>> to_sympy(x / x <= norm(Var("v", Vec(3))))
    x/x <= norm(v)
    """
    return _Writer(term)(term)
