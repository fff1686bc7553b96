"""The formula that says a term has a value. A verdict of `proved` needs it as a second theorem.

Formulas are read left to right: in "a and b" or "a implies b", b needs a value only where a holds.
"""

from __future__ import annotations

from functools import cache

from derivations.trusted.terms.core import LAMBDA, Fun, Lambda, Term, fresh, opened, require_closed
from derivations.trusted.terms.logic import AND, IMPLIES, OR, TRUE, And, ForAll, If, Implies, Not, conjuncts
from derivations.trusted.terms.signatures import Definition, define

DOMAIN_OF: dict[Definition, Definition] = {}
"""For each predicate "f has a value here", the definition f."""


def _all(*conditions: Term) -> Term:
    return And(*dict.fromkeys(part for term in conditions for part in conjuncts(term) if part is not TRUE))


def _given(premise: Term, condition: Term) -> Term:
    return condition if condition is TRUE or premise is TRUE else Implies(premise, condition)


def _for_all(variable: Term, condition: Term) -> Term:
    return _all(*(ForAll(variable, part) if variable in part.free else part for part in conjuncts(condition)))


def _on(where: Term, function: Term) -> Term:
    """A function has a value at each point of a set."""
    if where.type.op is not Fun:
        return _given(where, defined(function))
    variable = fresh(where.type.args[0], where, function)
    return _for_all(variable, _on(where(variable), function(variable)))


@cache
def _domain(definition: Definition) -> Definition | None:
    condition = TRUE if definition in DOMAIN_OF else defined(definition.body)
    if condition is TRUE:
        return None
    domain = define(f"{definition.name}_defined", definition.params, condition)
    DOMAIN_OF[domain] = definition
    return domain


def has_value(definition: Definition, args: tuple[Term, ...]) -> Term:
    """The definition has a value at these arguments, supposing that they have one."""
    domain = _domain(definition)
    return TRUE if domain is None else domain(*args)


def _is_partial(function: Term) -> bool:
    """Whether having a value depends on the point at which a function is taken."""
    points: list[Term] = []
    while function.op is LAMBDA:
        point, function = opened(function, *points)
        points.append(point)
    return bool(points) and not defined(function).free.isdisjoint(points)


@cache
def defined(term: Term) -> Term:
    """A formula that holds only where the term, and every part of it that is reached, has a value."""
    op, args = require_closed(term).op, term.args
    if op is LAMBDA:
        variable, body = opened(term)
        return _for_all(variable, defined(body))
    if op in (AND, OR, IMPLIES):
        rest = defined(args[-1])
        for arg in reversed(args[:-1]):
            rest = _all(defined(arg), _given(Not(arg) if op is OR else arg, rest))
        return rest
    if op is If:
        return _all(defined(args[0]), _given(args[0], defined(args[1])), _given(Not(args[0]), defined(args[2])))
    if isinstance(op, Definition):
        if any(_is_partial(arg) for arg in args):
            return _all(*(defined(arg) for arg in args if arg.op is not LAMBDA), defined(op.unfolded(*args)))
        return _all(*map(defined, args), has_value(op, args))
    parts = [defined(arg) for arg in args]
    if op.scope is not None:
        parts[-1] = _on(op.scope(*args), args[-1])
    return _all(*parts, TRUE if op.domain is None else op.domain(*args))


def defined_at(function: Term) -> Term:
    """The predicate of the points at which a function has a value."""
    point, value = opened(function)
    return Lambda(point, defined(value))
