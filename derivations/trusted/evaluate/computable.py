"""Claims with use="computable": equations by which a definition may be evaluated in place of its body."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS
from derivations.trusted.terms.core import VAR, Operator, Term, substitute
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.signatures import bind


@dataclass(frozen=True)
class ComputableForm:
    """Under the conditions, an operator at `params` equals `form`."""

    claim: Claim
    params: tuple[Term, ...]
    conditions: tuple[Term, ...]
    form: Term


def as_form(claim: Claim) -> tuple[Operator, ComputableForm] | None:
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
    return left.op, ComputableForm(claim, params, tuple(claim.assuming), form)


@lru_cache(maxsize=1)
def _table(count: int, last: Claim | None) -> dict[Operator, list[ComputableForm]]:
    table: dict[Operator, list[ComputableForm]] = {}
    for found in filter(None, (as_form(claim) for claim in CLAIMS if claim.use == "computable")):
        table.setdefault(found[0], []).append(found[1])
    return table


def forms_of(op: Operator) -> list[ComputableForm]:
    """The computable forms of an operator among the claims stated so far."""
    return _table(len(CLAIMS), CLAIMS[-1] if CLAIMS else None).get(op, [])
