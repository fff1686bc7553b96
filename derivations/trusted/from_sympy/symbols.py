"""The variable that each free SymPy symbol stands for, its type, and what was declared of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import sympy
from sympy.assumptions import AppliedPredicate
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanFunction

from derivations.trusted.from_sympy import syntax
from derivations.trusted.terms.core import INT, Term, TermError, Var
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.functions import floor
from derivations.trusted.terms.logic import TRUE, Eq, Ne

PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x >= 1 if x.type is INT else x > 0,
    "negative": lambda x: x < 0,
    "zero": lambda x: Eq(x, 0),
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: Ne(x, 0),
    "even": lambda x: Eq(x, 2 * floor(x / 2)),
    "odd": lambda x: Eq(x, 2 * floor(x / 2) + 1),
    "integer": lambda x: Eq(x, floor(x)),
    "noninteger": lambda x: Ne(x, floor(x)),
    "real": lambda x: TRUE if defined(x) is TRUE else Eq(x, x),  # which has a value only where x has one
}
"""What each assumption of a symbol, or predicate of `Q`, says of a number."""


def assumptions(symbol: Any) -> dict[str, bool]:
    """All that SymPy assumes of a symbol, or of the values of an `Idx`, an `IndexedBase` or a `Function`."""
    if isinstance(symbol, sympy.FunctionClass):
        return dict(symbol.default_assumptions)
    return dict((symbol.label if isinstance(symbol, sympy.Idx) else symbol).assumptions0)


def declared(symbol: Any) -> list[str]:
    """The fewest properties that say all that SymPy assumes of a symbol, beyond being real or an integer."""
    assumed = assumptions(symbol)
    if not assumed.get("real"):
        if assumed.get("extended_real") or assumed.get("infinite"):
            raise TermError(f"{symbol} may be infinite; declare it with real=True, or a sign such as positive=True")
        if assumed.get("complex") or assumed.get("real") is False:
            raise TermError(f"{symbol} is complex or not a real number; declare it with real=True or integer=True")
        assumed = sympy.Dummy(**assumed, real=True).assumptions0
    kept = {"integer" if assumed.get("integer") else "real": True}
    for name in PROPERTIES:
        if assumed.get(name) and not sympy.Dummy(**kept).assumptions0.get(name):
            kept[name] = True
    implied = sympy.Dummy(**kept).assumptions0
    if extra := sorted((not value, name) for name, value in assumed.items() if implied.get(name) != value):
        listed = ", ".join(f"{name}={not denied}" for denied, name in extra)
        raise TermError(f"the assumptions {listed} on {symbol} are not supported; leave them out")
    return list(kept)[1:]


def is_whole(expr: Any, integers: set[Any]) -> bool:
    """Whether SymPy finds that an expression is an integer, given that these symbols are."""
    plain = [symbol for symbol in syntax.free(expr) & integers if not symbol.is_integer]
    stand_ins = {symbol: sympy.Dummy(integer=True, nonnegative=symbol.is_nonnegative or None) for symbol in plain}
    return bool(expr.xreplace(stand_ins).is_integer)


def _tested(expr: Any) -> Iterator[Any]:
    """The symbols that a guard may confine to whole values, as Eq(u, 1) or Q.integer(u) does."""
    for guarded in expr.atoms(BooleanFunction, sympy.Piecewise):
        for test in guarded.atoms(sympy.Eq, sympy.Ne, AppliedPredicate, sympy.floor, sympy.ceiling, sympy.Mod):
            if not test.has(*syntax.BINDERS, sympy.Indexed, sympy.MatrixSymbol):
                yield from syntax.free(test)


def _integers(exprs: Sequence[Any], hypotheses: Sequence[Any]) -> dict[Any, str]:
    """The symbols that are not declared integers but can be nothing else, each with the reason.

    A limit n or n - 1 is whole only if n is. A limit 2*u or N*u says no such thing of u.
    """
    found = {
        one.arguments[0]: f"of the hypothesis {one}"
        for one in hypotheses
        if isinstance(one, AppliedPredicate) and one.function in (sympy.Q.integer, sympy.Q.even, sympy.Q.odd)
        if one.arguments[0].is_Symbol and one.arguments[0].is_integer is None
    }
    places = dict.fromkeys(place for expr in exprs for place in syntax.whole_places(expr))
    tested = {symbol for expr in exprs for symbol in _tested(expr)}
    before = -1
    while before < (before := len(found)):
        for value, bound, role in places:
            unknown = [part for part in sympy.Add.make_args(value) if not is_whole(part, {*found, *bound})]
            for symbol in (unknown[0], -unknown[0]) if len(unknown) == 1 else ():
                if isinstance(symbol, sympy.Symbol) and symbol.is_integer is None:
                    said_to_be_real = symbol.is_real and not declared(symbol)
                    if role == "dimension" or not (said_to_be_real or symbol in tested):
                        found[symbol] = "it is a limit, an index or a dimension"
    return found


class Symbols:
    """The symbols of one statement. Each has a name of its own, and one type wherever it is free."""

    def __init__(self, claims: Sequence[Any], hypotheses: Sequence[Any]) -> None:
        exprs = [*claims, *hypotheses]
        self.objects: dict[Term, Any] = {}
        self.closed = False
        """Whether the statement has been read, so that there can be no more variables."""
        self._variables: dict[Any, Term] = {}
        self._owners: dict[str, Any] = {}
        for expr in exprs:
            self.check_names(expr)
        self.integers = _integers(exprs, hypotheses)

    def check_names(self, expr: Any) -> None:
        """SymPy keeps two symbols of one name apart, though they print alike and were probably meant as one."""
        for part, _ in syntax.parts(expr):
            symbol = part.func if isinstance(part, AppliedUndef) else part
            if isinstance(part, sympy.Idx | sympy.IndexedBase) and not isinstance(part.label, sympy.Symbol):
                raise TermError(f"the label of an {type(part).__name__} must be a name, not {syntax.shown(part.label)}")
            named = isinstance(part, (*syntax.SCALARS, sympy.IndexedBase, sympy.MatrixSymbol, AppliedUndef))
            if named and not _is_dummy(symbol) and self._owners.setdefault(symbol.name, symbol) != symbol:
                raise TermError(
                    f"two different SymPy symbols are named {symbol.name}; make it once and use that one throughout"
                )

    def variable(self, symbol: Any, type_: Term) -> Term:
        if symbol not in self._variables:
            if self.closed:
                raise TermError(
                    f"{symbol} is not a variable of the statement; use only the symbols that are free there"
                )
            name = symbol.name
            if _is_dummy(symbol):
                name = next(new for k in count() if (new := f"{symbol.name}_{k}") not in self._owners)
                self._owners[name] = symbol
            self._variables[symbol] = Var(name, type_)
            self.objects[Var(name, type_)] = symbol
        if self._variables[symbol].type is not type_:
            raise TermError(f"{symbol} is used with different numbers of indices or arguments; give each its own name")
        return self._variables[symbol]


def _is_dummy(symbol: Any) -> bool:
    return isinstance(getattr(symbol, "label", symbol), sympy.Dummy)
