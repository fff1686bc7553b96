"""Antiderivatives and limits from SymPy. Each is only a guess, which is then proved."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

import sympy

from derivations.tactics.automatic.analysis.expressions import product, total
from derivations.tactics.automatic.hints import Stuck
from derivations.terms.to_sympy import to_sympy
from derivations.trusted.from_sympy.functions import CONSTANTS, SCALAR_FUNCTIONS
from derivations.trusted.terms.core import Term, number


def _term(expr: Any, variables: dict[Any, Term]) -> Term:
    if expr.is_Rational:
        return number(expr.p, expr.q)
    if expr.is_Atom:
        return (variables | CONSTANTS)[expr]
    args = [_term(arg, variables) for arg in expr.args]
    if expr.is_Add or expr.is_Mul:
        return (total if expr.is_Add else product)(args)
    return args[0] ** args[1] if expr.is_Pow else SCALAR_FUNCTIONS[type(expr)](*args)


def _guess(what: str, compute: Callable[[Any, Any], Any], term: Term, x: Term, positive: Collection[Term]) -> Term:
    symbols = {to_sympy(v): sympy.Dummy(positive=v in positive or None, real=True) for v in term.free | {x}}
    variables = {symbols[to_sympy(v)]: v for v in term.free | {x}}
    try:
        return _term(compute(to_sympy(term).xreplace(symbols).doit(), symbols[to_sympy(x)]), variables)
    except (KeyError, TypeError, ValueError, NotImplementedError, sympy.PoleError, sympy.PolynomialError):
        raise Stuck(f"No {what} was found for", term) from None


def antiderivative(term: Term, x: Term, positive: Collection[Term]) -> Term:
    return _guess("antiderivative", lambda expr, v: sympy.integrate(expr, v, conds="none"), term, x, positive)


def limit(term: Term, x: Term, positive: Collection[Term]) -> Term:
    """The limit as x → ∞."""
    return _guess("finite limit", lambda expr, v: sympy.limit(expr, v, sympy.oo), term, x, {*positive, x})
