"""Connectives, equality and quantifiers."""

from __future__ import annotations

from collections.abc import Sequence

from derivations.trusted.terms.core import (
    BOOL,
    TYPE,
    Fun,
    Lambda,
    Like,
    Operator,
    Term,
    TermError,
    Var,
    as_term,
    fits,
    opened,
    variables,
)
from derivations.trusted.terms.signatures import declare, define

_a, _b = variables("a b", BOOL)
_T = Var("T", TYPE)
_x, _holds = Var("x", _T), Var("holds", Fun(_T, BOOL))


def common_type(what: str, *terms: Term) -> Term:
    """The one type that all the terms have, counting an integer as a real number."""
    for candidate in terms:
        if candidate.type is not TYPE and all(fits(term.type, candidate.type) for term in terms):
            return candidate.type
    raise TermError(f"{what} needs one type, but " + " and ".join(f"{term} has type {term.type}" for term in terms))


def arity(what: str, args: Sequence[Term], count: int, *, or_more: bool = False) -> None:
    """Refuse a wrong number of arguments."""
    if len(args) < count or (len(args) > count and not or_more):
        raise TermError(f"{what} takes {count}{' or more' if or_more else ''} arguments, not {len(args)}")


def formula(value: object) -> Term:
    """A term that is true or false."""
    term = as_term(value)
    if term.type is not BOOL:
        raise TermError(f"{term} has type {term.type}; a formula is needed")
    return term


def _connective(*args: Term) -> Term:
    arity("a connective", args, 2, or_more=True)
    return common_type("a connective", formula(args[0]), *args[1:])


def _equation(*args: Term) -> Term:
    arity("Eq", args, 2)
    common_type("an equation", *args)
    return BOOL


def _choice(*args: Term) -> Term:
    arity("If", args, 3)
    formula(args[0])
    return common_type("If", *args[1:])


TRUE = declare("true", [], BOOL, text="true", latex=r"\text{true}")()
FALSE = declare("false", [], BOOL, text="false", latex=r"\text{false}")()
Not = declare("not", [_a], BOOL)
AND = Operator("and", _connective)
OR = Operator("or", _connective)
IMPLIES = declare("implies", [_a, _b], BOOL)
Eq = Operator("eq", _equation)
If = Operator("if", _choice)
FORALL = declare("forall", [_holds], BOOL)
EXISTS = define("exists", [_holds], Not(FORALL(Lambda(_x, Not(_holds(_x))))))
CHOOSE = declare("choose", [_holds], _T, domain=EXISTS, doc="Some point at which the predicate holds.")


def And(*parts: Term) -> Term:
    """All of the parts; true if there are none."""
    return AND(*parts) if len(parts) > 1 else formula(parts[0]) if parts else TRUE


def Or(*parts: Term) -> Term:
    """One of the parts at least; false if there are none."""
    return OR(*parts) if len(parts) > 1 else formula(parts[0]) if parts else FALSE


def Ne(left: Like, right: Like) -> Term:
    """The two sides differ."""
    return Not(Eq(left, right))


def Implies(premises: Term | Sequence[Term], conclusion: Term) -> Term:
    """A premise, or each of a list in turn, implies the conclusion."""
    for premise in reversed(premises if isinstance(premises, Sequence) else [premises]):
        conclusion = IMPLIES(premise, conclusion)
    return formula(conclusion)


def _quantify(quantifier: Operator, bound: Term | Sequence[Term], body: Term) -> Term:
    for variable in reversed(bound if isinstance(bound, Sequence) else [bound]):
        body = quantifier(Lambda(variable, body))
    return formula(body)


def ForAll(bound: Term | Sequence[Term], *parts: Term) -> Term:
    """`ForAll(x, condition, ..., body)`: the body holds for every x that meets the conditions."""
    return _quantify(FORALL, bound, Implies(parts[:-1], parts[-1]))


def Exists(bound: Term | Sequence[Term], *parts: Term) -> Term:
    """`Exists(x, part, ...)`: some x meets all the parts."""
    return _quantify(EXISTS, bound, And(*parts))


def Choose(variable: Term, condition: Term) -> Term:
    """Some value of the variable that meets the condition. It is defined when there is one."""
    return CHOOSE(Lambda(variable, condition))


def conjuncts(term: Term) -> list[Term]:
    """The parts of a conjunction, however it is nested."""
    return [part for arg in term.args for part in conjuncts(arg)] if term.op is AND else [term]


def quantified(term: Term, *avoid: Term) -> tuple[Term, Term]:
    """A fresh variable and the body of a quantified formula at it."""
    return opened(term.args[0], *avoid)
