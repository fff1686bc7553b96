"""Where the values of variables and of evaluated terms are kept, and the two kinds of function value."""

from __future__ import annotations

from collections.abc import Callable

from derivations.trusted.evaluate.tails import Far
from derivations.trusted.evaluate.values import Value
from derivations.trusted.terms.core import Term


class Scope:
    """The free variables of a statement or a definition, or else one bound variable inside another scope."""

    __slots__ = ("inside", "known", "parent", "variable")

    def __init__(
        self, known: dict[Term, Value], parent: Scope | None = None, variable: Term | None = None, inside: bool = False
    ) -> None:
        self.known = known
        self.parent = parent
        self.variable = variable
        self.inside: bool = parent.inside if parent else inside  # of a definition


class Closure:
    """The value of a lambda term. It is evaluated only at the points where it is used, and once at each index."""

    __slots__ = ("evaluate", "results", "scope", "term")

    def __init__(self, evaluate: Callable[[Term, Scope], Value], term: Term, scope: Scope) -> None:
        self.evaluate = evaluate
        self.term = term
        self.scope = scope
        self.results: dict[Value, Value] = {}

    def __call__(self, point: Value) -> Value:
        keep = isinstance(point, int | frozenset | tuple)
        if keep and point in self.results:
            return self.results[point]
        variable, body = self.term.args
        result = self.evaluate(body, Scope({variable: point}, self.scope, variable))
        if keep:
            self.results[point] = result
        return result


class Table:
    """A function that takes one value at all but finitely many points."""

    def __init__(self, entries: dict[Value, Value], default: Value, key: Callable[[Value], Value]) -> None:
        self.key = key
        self.entries = entries
        self.default = default

    def __call__(self, point: Value) -> Value:
        if type(point) is Far:
            point.passes(self.entries)
            return self.default
        return self.entries.get(self.key(point), self.default)
