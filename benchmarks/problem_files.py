"""Reading a file of problems, which docs/automatic.md describes. Its formulas are parsed, and never run as Python."""

from __future__ import annotations

import ast
import json
import operator
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sympy

_SCALARS: dict[str, dict[str, bool]] = {
    "real": {"real": True},
    "positive": {"positive": True},
    "nonnegative": {"nonnegative": True},
    "integer": {"integer": True},
    "index": {"integer": True},
    "natural": {"integer": True, "nonnegative": True},
    "positive integer": {"integer": True, "positive": True},
}
_RELATIONS = {name: partial(getattr(sympy, name), evaluate=False) for name in ("Lt", "Le", "Gt", "Ge", "Eq", "Ne")}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: _RELATIONS["Lt"],
    ast.LtE: _RELATIONS["Le"],
    ast.Gt: _RELATIONS["Gt"],
    ast.GtE: _RELATIONS["Ge"],
}
_NAMES = {
    name: value
    for name, value in vars(sympy).items()
    if isinstance(value, sympy.Basic)
    or (isinstance(value, type) and issubclass(value, sympy.Basic))
    or name in ("Q", "sqrt", "cbrt", "root", "Matrix")
} | _RELATIONS


class Problem(NamedTuple):
    id: str
    family: str
    true: bool
    claim: Any
    assuming: list[Any]


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    value = partial(_value, names=names)
    match node:
        case ast.Constant(value=int() | float() as number):
            return sympy.Rational(str(number))
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return tuple(map(value, items))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](value(left), value(right))
        case ast.Compare(left=left, ops=[relation], comparators=[right]) if type(relation) in _OPERATORS:
            return _OPERATORS[type(relation)](value(left), value(right))
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](value(operand))
        case ast.Call(func=function, args=args, keywords=[]):
            return value(function)(*map(value, args))
        case ast.Subscript(value=base, slice=index):
            return value(base)[value(index)]
        case ast.Attribute(value=base, attr=name) if name in ("T", "I") or (value(base) is sympy.Q and name[0] != "_"):
            return getattr(value(base), name)
    raise ValueError(f"cannot read {ast.unparse(node)}")


def _problem(entry: dict[str, Any]) -> Problem:
    names = dict(_NAMES)

    def read(text: str) -> Any:
        return _value(ast.parse(text.strip(), mode="eval").body, names)

    for name, kind in sorted(entry["symbols"].items(), key=lambda item: item[1].startswith("matrix")):
        if kind.startswith("matrix"):
            names[name] = sympy.MatrixSymbol(name, *map(read, kind.split()[1:]))
        elif kind in ("sequence", "function"):
            names[name] = sympy.IndexedBase(name, real=True) if kind == "sequence" else sympy.Function(name)
        else:
            names[name] = sympy.Symbol(name, **_SCALARS[kind])
    true = {"true": True, "false": False}[entry["truth"]]
    return Problem(entry["id"], entry["family"], true, read(entry["claim"]), list(map(read, entry["assuming"])))


def load(path: Path) -> list[Problem]:
    problems = []
    for count, entry in enumerate(json.loads(path.read_bytes()), 1):
        try:
            problems.append(_problem(entry))
        except (KeyError, SyntaxError, TypeError, ValueError) as error:
            raise ValueError(f"problem {count} of {path}: {error!r}") from None
    return problems
