"""A certified point as Python or SymPy values, for a program to use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from derivations.tactics.claims import Claim
from derivations.trusted.notation.names import spelled
from derivations.trusted.notation.setting import symbol_of
from derivations.trusted.terms.core import REAL, Fun, Mat, Measure, Set, Term

if TYPE_CHECKING:
    from derivations.trusted.from_sympy.translation import Translation


class Values(dict[Any, Any]):
    """Exact values by variable. A variable's name, in any spelling, will do as its key."""

    def __missing__(self, name: object) -> Any:
        names = {key.data if isinstance(key, Term) else str(key): key for key in self}
        names = {symbol_of(spelled(other)): key for other, key in names.items()} | names
        for other in (name, symbol_of(name)) if isinstance(name, str) else ():
            if other in names:
                return self[names[other]]
        raise KeyError(name)


class Table(dict[Any, Any]):
    """A function: these values, and `default` at every other point."""

    default: Any = None

    def __missing__(self, _: object) -> Any:
        return self.default

    def __repr__(self) -> str:
        return "{" + "".join(f"{point!r}: {value!r}, " for point, value in self.items()) + f"else: {self.default!r}}}"


def _fractions(data: Any) -> Any:
    return list(map(_fractions, data)) if isinstance(data, list) else Fraction(data)


def _native(data: Any, type_: Term) -> Any:
    if type_ is REAL or type_.op is Mat:
        return _fractions(data)
    if type_.op is Measure:
        return data | {"weights": _fractions(data["weights"])}
    if type_.op is Fun:
        source, target = type_.args
        table = Table((_native(point, source), _native(value, target)) for point, value in data["at"])
        table.default = _native(data["else"], target)
        return table
    return frozenset(data) if type_.op is Set else data


def _entries(expr: Any, values: dict[Any, Any]) -> Iterator[Any]:
    """The entries of sequences in a SymPy expression, with each sum and product written out."""
    import sympy

    if isinstance(expr, sympy.Sum | sympy.Product):
        *inner, (index, *limits) = expr.limits
        body = type(expr)(expr.function, *inner) if inner else expr.function
        low, high = (limit.subs(values).doit() for limit in limits)
        if low.is_Integer and high.is_Integer and body.has(sympy.Indexed):
            for value in range(low, high + 1):
                yield from _entries(body, values | {index: sympy.Integer(value)})
    elif isinstance(expr, sympy.Indexed):
        yield expr.base[tuple(index.subs(values).doit() for index in expr.indices)]
    else:
        yield from (entry for arg in expr.args for entry in _entries(arg, values))


def _for_sympy(values: Values, source: Translation) -> Values:
    """A sequence is given entry by entry, for those entries that the statement uses."""
    import sympy

    found, tables = Values(), {}
    for variable, value in values.items():
        symbol = source.symbols[variable]
        if variable.type.op is not Fun:
            found[symbol] = sympy.ImmutableMatrix(value) if variable.type.op is Mat else sympy.Rational(value)
        elif isinstance(symbol, sympy.IndexedBase):
            tables[symbol] = value
    scalars = {symbol: value for symbol, value in found.items() if value.is_Rational}
    entries = {entry for expr in source.expressions for entry in _entries(expr, scalars)} if tables else ()
    for entry in sorted(entries, key=sympy.default_sort_key):
        if entry.base in tables and all(index.is_Integer for index in entry.indices):
            value = tables[entry.base]
            for index in entry.indices:
                value = value[int(index)]
            found[entry] = sympy.Rational(value)
    return found


def values_at(data: Mapping[str, Any], claim: Claim, source: Translation | None) -> Values:
    """A variable that a hypothesis such as x = √2 fixes may be left out, since its value need not be rational.

    A function that is given by a formula has the text of that formula.
    """
    point, terms = data["point"], data.get("terms", {})
    values = Values((x, _native(point[x.data], x.type)) for x in claim.variables if x.data in point)
    values = values if source is None else _for_sympy(values, source)
    values.update(
        (x if source is None else source.symbols[x], terms[x.data]) for x in claim.variables if x.data in terms
    )
    return values
