"""Equations by which a definition may be evaluated in place of its body."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from derivations.trusted.statements import Statement
from derivations.trusted.terms.core import VAR, Operator, Term, substitute
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.signatures import bind


@dataclass(frozen=True, eq=False)
class ComputableForm:
    """Under the conditions, an operator at `params` equals `form`. `source` is whatever offers to prove it."""

    statement: Statement
    source: Any
    params: tuple[Term, ...]
    conditions: tuple[Term, ...]
    form: Term


def as_form(claim: Statement, source: object = None) -> tuple[Operator, ComputableForm] | None:
    """The operator that the claim computes, and how; None unless it reads f(distinct variables) = form."""
    if claim.claim.op is not Eq or claim.constants:
        return None
    left, form = claim.claim.args
    params = left.args
    if not left.op.params or len(set(params)) != len(params) or any(param.op is not VAR for param in params):
        return None
    general = bind(left.op.name, left.op.params, params)
    is_general = all(value.op is VAR for value in general.values()) and len(set(general.values())) == len(general)
    renaming = {variable: general[variable] for param in left.op.params for variable in param.type.free}
    same_types = all(a.type is substitute(b.type, renaming) for a, b in zip(params, left.op.params, strict=True))
    if not (is_general and same_types and set(claim.variables) <= left.free):
        return None
    return left.op, ComputableForm(claim, source, params, tuple(claim.assuming), form)
