"""A certified point as a reader would write it: fractions, matrices, and a function by its values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from derivations.audit.findings import Point
from derivations.report.statement import printer
from derivations.search.witnesses import shown
from derivations.tactics.claims import Claim
from derivations.trusted.evaluate.points import Json
from derivations.trusted.evaluate.problems import pose
from derivations.trusted.terms.core import REAL, Events, Fun, Mat, Measure, Term

MOST_VALUES = 40
"""A function with more values than this is shown by its first ones. The JSON and the stored point have them all."""


@dataclass(frozen=True)
class Value:
    """What one variable is. The formulas are LaTeX, and `words` follow them."""

    formulas: Sequence[str]
    words: str = ""


def _number(data: Json, *, small: bool = False) -> str:
    text = shown(data, REAL)
    sign, (top, _, bottom) = "-" * text.startswith("-"), text.lstrip("-").partition("/")
    digits, _, power = top.partition("e")
    if bottom:
        return text if small else rf"{sign}\frac{{{top}}}{{{bottom}}}"
    return sign + (digits + r"\cdot ").removeprefix(r"1\cdot ") + f"10^{{{power}}}" if power else text


def _latex(data: Json, type_: Term) -> str:
    if type_.op is Mat:
        rows = [row if isinstance(row, list) else [row] for row in data]
        entries = [[_number(entry, small=True) for entry in row] for row in rows]
        if all(len(row) == 1 for row in entries):
            return "(" + ", ".join(row[0] for row in entries) + ")" + r"^\top" * (len(entries) > 1)
        return r"\left(\begin{matrix}" + r"\\".join("&".join(row) for row in entries) + r"\end{matrix}\right)"
    if type_ is REAL:
        return _number(data)
    text = shown(data, type_).replace("{", r"\lbrace ").replace("}", r"\rbrace ").replace("…", r"\dots")
    return rf"\text{{{text}}}" if isinstance(data, bool) else text.replace("σ", r"\sigma")


def _table(data: Json, type_: Term, at: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """The arguments and the value of each row of a function. A dot stands for any argument not listed before."""
    if type_.op is not Fun:
        yield at, _latex(data, type_)
        return
    source, target = type_.args
    for point, value in data["at"]:
        yield from _table(value, target, (*at, _latex(point, source)))
    yield from _table(data["else"], target, (*at, r"\cdot"))


def _value(symbol: str, data: Json, type_: Term) -> Value:
    if type_.op is Measure:
        weights = [rf"{symbol}\lbrace {n}\rbrace = {_number(weight)}" for n, weight in enumerate(data["weights"], 1)]
        if len(set(data["weights"])) == 1 and len(weights) > 1:
            return Value([symbol], f"gives each of the {len(weights)} outcomes the same probability" + _on(data, type_))
        return Value(weights[:MOST_VALUES], "and so on" * (len(weights) > MOST_VALUES) + _on(data, type_))
    if type_.op is not Fun:
        return Value([f"{symbol} = {_latex(data, type_)}"])
    rows = [f"{symbol}({', '.join(at)}) = {value}" for at, value in _table(data, type_)]
    more = f"and {len(rows) - MOST_VALUES} more values" if len(rows) > MOST_VALUES else ""
    return Value(rows[:MOST_VALUES], more)


def _on(data: Json, type_: Term) -> str:
    is_coarse = len(data["events"]) < len(data["weights"])
    return f" on the events {shown(data['events'], Events(*type_.args))}" if is_coarse else ""


def values(point: Point, claim: Claim) -> list[Value]:
    """The value of each variable. One that a hypothesis defines may be left out."""
    variables = [one for one in pose(claim.frozen).variables if one.data in point.data["point"]]
    out = printer(claim, *variables, latex=True)
    listed = [_value(out.symbol(one), point.data["point"][one.data], one.type) for one in variables]
    return listed + [Value([equation.latex]) for equation in point.terms]


def has_dots(listed: Sequence[Value]) -> bool:
    return any(r"\cdot)" in formula or r"\cdot," in formula for value in listed for formula in value.formulas)
