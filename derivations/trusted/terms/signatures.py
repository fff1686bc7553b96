"""Adding a row to the operator table: a primitive with a signature, or a definition."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from derivations.trusted.terms.core import (
    TYPE,
    VAR,
    Fun,
    Like,
    Operator,
    Term,
    TermError,
    as_term,
    fits,
    require_closed,
    substitute,
)


def _read_type(pattern: Term, actual: Term, binding: dict[Term, Term], exact: bool = False) -> None:
    """Read dimensions and type variables off a type. The latter only where Int cannot stand for Real."""
    if pattern.op is VAR:
        if exact:
            binding.setdefault(pattern, actual)
    elif pattern.type is TYPE and pattern.op is actual.op:
        for index, (part, other) in enumerate(zip(pattern.args, actual.args, strict=True)):
            _read_type(part, other, binding, exact or pattern.op is not Fun or index == 0)


def bind(name: str, params: Sequence[Term], args: Sequence[Term]) -> dict[Term, Term]:
    """The value of each parameter, dimension and type variable in an application."""
    if len(args) != len(params):
        raise TermError(f"{name} takes {len(params)} arguments {tuple(params)}, not {len(args)}")
    binding = dict(zip(params, args, strict=True))
    for param, arg in zip(params, args, strict=True):
        _read_type(param.type, arg.type, binding)
    for param, arg in zip(params, args, strict=True):
        wanted = param.type
        if wanted.free and wanted.free <= binding.keys():
            wanted = substitute(wanted, {variable: binding[variable] for variable in wanted.free})
        if not fits(arg.type, wanted):
            raise TermError(f"{name} needs {wanted} for {param}, but {arg} has type {arg.type}")
    return binding


def _fields(name: str, params: Sequence[Term], result: Term, mentioned: frozenset[Term]) -> dict[str, Any]:
    params = tuple(params)
    if len(set(params)) != len(params) or any(require_closed(p).op is not VAR or p.type is TYPE for p in params):
        raise TermError(f"the parameters of {name} must be distinct variables")
    stray = mentioned.union(*(param.free for param in params)) - bind(name, params, params).keys()
    if stray:
        raise TermError(f"{name} mentions {', '.join(sorted(map(str, stray)))}, which its parameters do not fix")

    in_types = [
        index for index, param in enumerate(params) if any(param in t.free for t in (result, *(p.type for p in params)))
    ]
    found: dict[tuple[Term, ...], Term] = {}

    def typing(*args: Term) -> Term:
        """It depends only on the types of the arguments, and on those that are dimensions."""
        key = tuple([arg if index in in_types else arg.type for index, arg in enumerate(args)])
        if key not in found:
            found[key] = substitute(result, bind(name, params, args))
        return found[key]

    return {"typing": typing, "params": params}


def declare(name: str, params: Sequence[Term], result: Term, **fields: Any) -> Operator:
    """A primitive operator. Dimensions and type variables are read off the arguments' types."""
    return Operator(name, **_fields(name, params, result, result.free), **fields)


class Definition(Operator):
    """An operator that abbreviates `body`."""

    body: Term

    def unfolded(self, *args: Term) -> Term:
        """The body at these arguments."""
        return substitute(self.body, bind(self.name, self.params, args))

    def defined(self, *args: Like) -> Term:
        """The formula "this definition has a value at these arguments", such as "this norm is finite"."""
        from derivations.trusted.terms.definedness import has_value

        return has_value(self, tuple(as_term(arg) for arg in args))


def define(
    name: str, params: Sequence[Term], body: Like, *, text: str | None = None, latex: str | None = None, doc: str = ""
) -> Definition:
    """A definition. It cannot be recursive, or mention a variable that is not a parameter."""
    return _define(name, tuple(params), require_closed(as_term(body)), text, latex, doc)


@cache  # like terms, equal definitions are one object, so a cell of a notebook can be run twice
def _define(
    name: str, params: tuple[Term, ...], body: Term, text: str | None, latex: str | None, doc: str
) -> Definition:
    return Definition(name, **_fields(name, params, body.type, body.free), body=body, text=text, latex=latex, doc=doc)
