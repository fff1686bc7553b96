"""Questions about a SymPy expression as it stands: its parts, its free symbols and its text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import sympy
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from derivations.trusted.terms.core import MAX_DEPTH, TermError

MAX_NODES = 100_000
MAX_PRINTED_BITS = 10_000
BINDERS = (sympy.Sum, sympy.Product)
ENTRIES = (sympy.Indexed, MatrixElement, AppliedUndef)
SCALARS = (sympy.Symbol, sympy.Idx)


def parts(expr: Any) -> Iterator[tuple[Any, frozenset[Any]]]:
    """Each part, with the indices that are bound where it stands."""
    stack: list[tuple[Any, frozenset[Any], int]] = [(expr, frozenset(), 0)]
    for _ in range(MAX_NODES):
        if not stack:
            return
        part, bound, depth = stack.pop()
        if depth > MAX_DEPTH:
            raise TermError(f"an expression may be nested at most {MAX_DEPTH} deep")
        yield part, bound
        inner = part.args
        if isinstance(part, BINDERS):
            for index, *limits in reversed(part.limits):
                stack += [(limit, bound, depth + 1) for limit in limits]
                bound |= {index}
                stack.append((index, bound, depth + 1))
            inner = [part.function]
        elif isinstance(part, sympy.Idx):
            inner = part.args[1:]
        elif isinstance(part, sympy.IndexedBase):
            inner = []
        stack += [(arg, bound, depth + 1) for arg in reversed(inner)]
    raise TermError(f"an expression may have at most {MAX_NODES:,} parts")


def free(*exprs: Any) -> set[Any]:
    """The symbols and `Idx` objects that occur outside every sum or product over them."""
    return {part for expr in exprs for part, bound in parts(expr) if isinstance(part, SCALARS) and part not in bound}


def summed(*exprs: Any) -> set[Any]:
    """The indices of the sums and products."""
    return {index for expr in exprs for _, bound in parts(expr) for index in bound}


def entries(expr: Any, symbols: set[Any]) -> list[Any]:
    """The parts such as a[i], A[i, j] and f(i) in which one of these symbols is free."""
    return [part for part, bound in parts(expr) if isinstance(part, ENTRIES) and free(part) & symbols - bound]


def owner(entry: Any) -> Any:
    """The a, A or f of an entry."""
    return entry.func if isinstance(entry, AppliedUndef) else entry.args[0]


def place(entry: Any) -> tuple[Any, ...]:
    """The indices or arguments of an entry."""
    return entry.args if isinstance(entry, AppliedUndef) else entry.args[1:]


def whole_places(expr: Any) -> Iterator[tuple[Any, frozenset[Any], Literal["limit", "index", "dimension"]]]:
    """Each part that only an integer can fill, with the indices that are bound there."""
    for part, bound in parts(expr):
        if isinstance(part, BINDERS):
            for index, *limits in reversed(part.limits):
                yield from ((limit, bound, "limit") for limit in limits)
                bound |= {index}
        elif isinstance(part, sympy.Idx) and part.lower is not None:
            yield from ((limit, bound, "limit") for limit in (part.lower, part.upper))
        elif isinstance(part, sympy.Indexed | MatrixElement):
            yield from ((index, bound, "index") for index in place(part))
        elif isinstance(part, sympy.MatrixSymbol | sympy.Identity | sympy.ZeroMatrix):
            yield from ((size, bound, "dimension") for size in part.shape)


def conjuncts(formula: Any) -> list[Any]:
    """Formulas that together say the same, each as small as can be."""
    if isinstance(formula, sympy.And):
        return [part for arg in sorted(formula.args, key=size) for part in conjuncts(arg)]
    if isinstance(formula, sympy.Not) and isinstance(formula.args[0], sympy.Or):
        return [part for arg in sorted(formula.args[0].args, key=size) for part in conjuncts(sympy.Not(arg))]
    if isinstance(formula, sympy.Implies):
        return [sympy.Implies(formula.args[0], part, evaluate=False) for part in conjuncts(formula.args[1])]
    return [formula]


def size(expr: Any) -> int:
    """The number of parts."""
    return sum(1 for _ in parts(expr))


class _Printer(sympy.StrPrinter):
    """Python refuses to write an integer of more than 4,300 digits."""

    def _print_Rational(self, expr: Any) -> str:
        bits = max(abs(expr.p), expr.q).bit_length()
        return f"(a number of {bits} bits)" if bits > MAX_PRINTED_BITS else super()._print_Rational(expr)

    _print_Integer = _print_Rational


def shown(expr: Any) -> str:
    """The text of an expression, or of a list of them."""
    return _Printer().doprint(expr)


def listed(symbols: set[Any]) -> str:
    """The names of some symbols, for a message."""
    return ", ".join(sorted(map(shown, symbols)))
