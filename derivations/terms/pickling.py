"""Pickling terms and operators. Each is built again by the usual functions, so it is type-checked and shared."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from importlib import import_module
from typing import Any

from derivations.trusted.terms import core
from derivations.trusted.terms.core import APPLY, LAMBDA, NUMBER, TYPE, VAR, Operator, Term
from derivations.trusted.terms.definedness import DOMAIN_OF
from derivations.trusted.terms.notions import Notion
from derivations.trusted.terms.signatures import Definition, define
from derivations.trusted.terms.stack import roomy

Row = tuple[Operator | None, Any, list[int]]
"""A part of a term: its operator, its name or number, and the earlier rows that it is made of."""


@roomy
def _rows(term: Term) -> list[Row]:
    """A flat list, since pickle cannot nest as deep as a term can."""
    rows: list[Row] = [(None, None, [])]
    places = {TYPE: 0}

    def place(part: Term) -> int:
        if part not in places:
            inner = core.opened(part) if part.op is LAMBDA else (part.type,) if part.op is VAR else part.args
            row = part.op, part.data, [place(one) for one in inner]
            places[part] = len(rows)
            rows.append(row)
        return places[part]

    place(term)
    return rows


def _variable(name: str | int, type_: Term) -> Term:
    variable = core.Var(name, type_) if isinstance(name, str) else core.fresh(type_)
    while variable.data != name:
        variable = core.fresh(type_, variable)
    return variable


@roomy
def _term(rows: list[Row]) -> Term:
    built = [TYPE]
    makers: dict[Any, Callable[..., Term]] = {
        LAMBDA: core.Lambda,
        APPLY: core.apply,
        VAR: _variable,
        NUMBER: core.number,
    }
    for op, data, places in rows[1:]:
        assert op is not None
        built.append(makers.get(op, op)(*([] if data is None else [data]), *(built[place] for place in places)))
    return built[-1]


def _built_in(module: str, tag: str) -> Operator:
    import_module(module)
    return core.BUILT_IN[tag]


def _domain(definition: Definition) -> Operator:
    return definition.defined(*definition.params).op


def _made_in(module: str, make: Callable[..., Operator], args: tuple[Any, ...], fields: dict[str, Any]) -> Operator:
    """An operator belongs to the module whose code makes it, and one made in this module would count as built in."""
    if module.startswith("derivations."):
        import_module(module)  # which states the equations that compute it
    return eval("make(*args, **fields)", {"__name__": module, "make": make, "args": args, "fields": fields})


def _operator(op: Operator) -> tuple[Any, ...]:
    if op.tag:
        return _built_in, (op.module, op.tag)
    shown = {"text": op.text, "latex": op.latex, "doc": op.doc}
    if not isinstance(op, Definition):
        fields = shown | {"params": op.params, "domain": op.domain, "scope": op.scope}
        return _made_in, (op.module, Operator, (op.name, op.typing), fields)
    if op in DOMAIN_OF:
        return _domain, (DOMAIN_OF[op],)
    return _made_in, (op.module, define, (op.name, op.params, op.body), shown)


copyreg.pickle(Term, lambda term: (_term, (_rows(term),)))
copyreg.pickle(Operator, _operator)
copyreg.pickle(Definition, _operator)
copyreg.pickle(Notion, _operator)
