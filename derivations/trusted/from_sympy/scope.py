"""A place in a statement, with the sums and guards around it, and what is gathered while a statement is read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from derivations.trusted.from_sympy.known import Known
from derivations.trusted.from_sympy.symbols import Symbols
from derivations.trusted.terms.core import INT, Term, fresh
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import ForAll, Implies
from derivations.trusted.terms.scalars import between


class Range(NamedTuple):
    """A bound index. Its variable has no name, so it is never that of a free symbol or of an outer index."""

    symbol: Any
    variable: Term
    low: Term
    high: Term
    where: Term | None = None  # in place of the limits, for the variable of a derivative, an integral or a limit

    @property
    def condition(self) -> Term:
        return between(self.low, self.variable, self.high) if self.where is None else self.where


class Doubt(NamedTuple):
    """The input has a second reading, which is sure to agree with ours only where `agreed` holds in the scope."""

    scope: Scope
    agreed: Term
    advice: str


@dataclass
class Gathered:
    """What the reading of one statement has met so far."""

    symbols: Symbols
    known: Known = field(default_factory=Known)
    declared: list[Term] = field(default_factory=list)  # the hypotheses that SymPy keeps inside its symbols
    readings: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    sums: list[Scope] = field(default_factory=list)  # the inside of each sum and product
    entries: list[tuple[Any, Scope]] = field(default_factory=list)


class Scope:
    """`around` lists the ranges and guards, outermost first, and `bound` gives the value of each bound index."""

    def __init__(self, gathered: Gathered, around: tuple[Range | Term, ...], bound: Mapping[Any, Term]) -> None:
        self.gathered, self.around, self.bound = gathered, around, bound
        self.ranges = [step for step in around if isinstance(step, Range)]
        self.known = Known(gathered.known, *(step.condition if isinstance(step, Range) else step for step in around))
        self.terms: dict[Any, Term] = {}

    def given(self, guard: Term) -> Scope:
        return Scope(self.gathered, (*self.around, guard), self.bound)

    def over(self, index: Any, low: Term, high: Term) -> Scope:
        variable = fresh(INT, *(step.variable for step in self.ranges))
        return Scope(self.gathered, (*self.around, Range(index, variable, low, high)), {**self.bound, index: variable})

    def where(self, symbol: Any, type_: Term, condition: Callable[[Term], Term]) -> Scope:
        variable = fresh(type_, *(step.variable for step in self.ranges))
        step = Range(symbol, variable, variable, variable, condition(variable))
        return Scope(self.gathered, (*self.around, step), {**self.bound, symbol: variable})

    def only(self, needed: frozenset[Term]) -> Scope:
        """The scope with no guards, and only the ranges of these variables and of those in their limits."""
        kept: list[Range] = []
        for step in reversed(self.ranges):
            if step.variable in needed:
                kept.insert(0, step)
                needed |= step.condition.free
        return Scope(self.gathered, tuple(kept), {})

    def throughout(self, condition: Term) -> Term:
        """The formula that says a condition holds whenever this place is reached."""
        for step in reversed(self.around):
            if isinstance(step, Range):
                condition = ForAll(step.variable, step.condition, condition)
            else:
                condition = Implies(step, condition)
        return condition

    def wherever_defined(self, condition: Term) -> Term:
        """The same, as a formula that always has a value."""
        return _if_defined(self.throughout(_if_defined(condition)))

    def declare(self, condition: Term) -> None:
        """Take something that was declared as a hypothesis, for each value that the indices in it have here."""
        if not self.gathered.symbols.closed:
            self.gathered.declared.append(self.only(condition.free).wherever_defined(condition))
            self.gathered.known.add(condition)

    def doubt(self, agreed: Term, advice: str) -> None:
        self.gathered.doubts.append(Doubt(self, agreed, advice))


def _if_defined(condition: Term) -> Term:
    return condition if Known().shows(defined(condition)) else Implies(defined(condition), condition)
