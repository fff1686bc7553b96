"""Which values of its indices a hypothesis is about. SymPy has no "for all", so a[i] > 0 may mean one entry or many.

A symbol that is free in the claim has one value. Any other that is the index of a sum, or an `Idx` with limits, has
every value in its range.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from derivations.trusted.from_sympy import expressions, syntax
from derivations.trusted.from_sympy.scope import Scope
from derivations.trusted.from_sympy.syntax import listed, shown
from derivations.trusted.terms.core import INT, REAL, Term, TermError, substitute
from derivations.trusted.terms.logic import FALSE, And, formula


def _has_limits(symbol: Any) -> bool:
    return isinstance(symbol, sympy.Idx) and symbol.lower is not None and not symbol.args[1].has(sympy.oo, -sympy.oo)


class Hypotheses:
    """The hypotheses of some claims, none of them a conjunction. `terms` holds what each has been read as."""

    def __init__(self, hypotheses: Sequence[Any], claims: Sequence[Any], top: Scope) -> None:
        self._top, self._gathered, self._claims = top, top.gathered, claims
        self.terms: dict[Any, list[Term]] = {hypothesis: [] for hypothesis in hypotheses}
        self._fixed, self._summed = syntax.free(*claims), syntax.summed(*claims, *hypotheses)
        in_entries = [entry for one in hypotheses for entry in syntax.entries(one, syntax.free(one))]
        running = (self._summed | set(filter(_has_limits, syntax.free(*in_entries)))) - self._fixed
        self._indices = {hypothesis: syntax.free(hypothesis) & running for hypothesis in hypotheses}
        sizes = [value for one in hypotheses for value, _, role in syntax.whole_places(one) if role != "index"]
        self._loose = syntax.free(*hypotheses) - self._fixed - running - syntax.free(*sizes)

    def read_plain(self) -> None:
        """Read those with no running index. Each is known to those after it, so the short ones go first."""
        premises = [claim.args[0] for claim in self._claims if isinstance(claim, sympy.Implies)]
        for hypothesis in (*self.terms, *premises):
            self._refuse_double_use(hypothesis)
        for hypothesis in sorted((one for one in self.terms if not self._indices[one]), key=syntax.size):
            self.terms[hypothesis] = [term := formula(expressions.read(hypothesis, self._top))]
            self._gathered.known.add(term)

    def read_running(self) -> None:
        """Read the rest, once the claims have given their ranges. One with a sum of its own may give more."""
        running = [hypothesis for hypothesis in self.terms if self._indices[hypothesis]]
        for hypothesis in sorted(running, key=lambda one: -len(syntax.summed(one))):
            scopes, names = self._scopes(hypothesis), listed(self._indices[hypothesis])
            terms = [formula(expressions.read(hypothesis, scope)) for scope in scopes]
            if self._is_about_indices(hypothesis, terms):
                if all(scope.known.shows(term) for scope, term in zip(scopes, terms, strict=True)):
                    self._gathered.readings.append(f"The hypothesis {shown(hypothesis)} follows from the limits.")
                    continue
                raise TermError(
                    f"the hypothesis {shown(hypothesis)} is about the index {names}, whose "
                    f"range is given by its limits. To narrow another hypothesis, write Implies({shown(hypothesis)}, "
                    "...); to bound a limit, name the limit; for a free symbol, use another name"
                )
            self.terms[hypothesis] = [scope.throughout(term) for scope, term in zip(scopes, terms, strict=True)]
            self._gathered.readings.append(f"The hypothesis {shown(hypothesis)} is taken for every {names} in range.")
        entries = list(self._gathered.entries)
        for hypothesis in running:
            self._doubt_other_entries(hypothesis, entries)
        for symbol in sorted(self._loose, key=shown):
            self._doubt_one_entry(symbol)

    def _refuse_double_use(self, hypothesis: Any) -> None:
        for entry in syntax.entries(hypothesis, self._fixed & self._summed):
            raise TermError(
                f"{listed(syntax.free(entry) & self._fixed & self._summed)} is both free in the claim and the index of "
                f"a sum, so {shown(hypothesis)} may be about one entry or all. Give the free one another name, and "
                "list a hypothesis about all entries in `assuming`"
            )

    def _scopes(self, hypothesis: Any) -> list[Scope]:
        """A scope for each sum over the indices, without its guards. An `Idx` with limits brings its own range."""
        limited = set(filter(_has_limits, self._indices[hypothesis]))
        indices = self._indices[hypothesis] - limited
        scopes = {} if indices else {self._top.around: self._top}
        for inner in self._gathered.sums:
            if inner.ranges[-1].symbol in indices and indices <= {step.symbol for step in inner.ranges}:
                bound = {step.symbol: step.variable for step in inner.ranges if step.symbol in indices}
                around = inner.only(frozenset(bound.values())).around
                scopes[around] = Scope(self._gathered, around, bound)
        if not scopes:
            raise TermError(
                f"no one sum or product gives the range of {listed(indices)} in the hypothesis {shown(hypothesis)}; "
                'give each its own, as in Idx("i", (1, n))'
            )
        found = list(scopes.values())
        for index in sorted(limited, key=lambda index: (syntax.size(index), index.name)):
            found = [expressions.inside(index, index.lower, index.upper, scope) for scope in found]
        return found

    def _is_about_indices(self, hypothesis: Any, terms: Sequence[Term]) -> bool:
        """Whether it may be meant to say which indices the others are about, as i <= m is and Ne(x + i, 0) is not."""
        indices = self._indices[hypothesis]
        if syntax.entries(hypothesis, indices) or (hypothesis.has(*syntax.BINDERS) and hypothesis.has(*syntax.ENTRIES)):
            return False
        return (
            any(syntax.entries(other, indices) for other in self.terms)
            or any(side in indices for side in getattr(hypothesis, "arguments", hypothesis.args))
            or not any(variable.type is REAL for variable in terms[0].free)
        )

    def _doubt_other_entries(self, hypothesis: Any, entries: Sequence[tuple[Any, Scope]]) -> None:
        """a[i] > 0 is assumed over the range of i, but may have been meant of a[0] and of a sum over a[j] too."""
        indices = self._indices[hypothesis]
        own = set(syntax.entries(hypothesis, indices))
        patterns = {syntax.owner(one): syntax.place(one) for one in own if indices <= set(syntax.place(one))}
        if len(patterns) < len(own) or all(map(_has_limits, indices)):
            return
        covered = self._scopes(hypothesis)
        for entry, scope in entries:
            pattern = patterns.get(syntax.owner(entry))
            if pattern is None or (not scope.ranges and any(other.has(entry) for other in self.terms)):
                continue
            pairs = zip(pattern, syntax.place(entry), strict=True)
            values = {index: expressions.read(value, scope) for index, value in pairs if index in indices}
            if all(value.type is INT for value in values.values()) and not any(
                scope.known.shows(_within(values, other)) for other in covered
            ):
                there = Scope(self._gathered, scope.around, values)
                there.doubt(
                    expressions.read(hypothesis, there),
                    f"The hypothesis {shown(hypothesis)} is not assumed of {shown(entry)} outside that range, but a "
                    "counterexample must meet it there too: to assume it, add it as a hypothesis.",
                )

    def _doubt_one_entry(self, symbol: Any) -> None:
        """A symbol that only hypotheses mention has one value, but in a[j] > 0 or f(t) > 0 all may have been meant."""
        own = [entry for hypothesis in self.terms for entry in syntax.entries(hypothesis, {symbol})]
        if not own or any(isinstance(one, sympy.Eq) and symbol in one.args for one in self.terms):
            return
        remedy = (
            'For every entry, use the index of a sum in the claim or Idx("j", (1, n)), or list the cases; for one, '
            "write the claim as Implies(hypothesis, claim)"
        )
        rest = [one.xreplace({entry: sympy.Dummy() for entry in own}) for one in self.terms]
        indexed = [entry for entry in own if not isinstance(entry, AppliedUndef)]
        if indexed and symbol not in syntax.free(*rest):
            raise TermError(f"nothing says what {symbol} is in the hypothesis on {shown(indexed[0])}. {remedy}")
        owners = [*map(syntax.owner, own), *sympy.Tuple(*own).atoms(sympy.MatrixSymbol)]
        if any(one.has(*owners) for one in (*self._claims, *rest)):
            doubt = f"{shown(own[0])} is taken at one {symbol}. All may be meant, so no counterexample counts."
            self._top.doubt(FALSE, f"{doubt} {remedy}.")


def _within(values: dict[Any, Term], scope: Scope) -> Term:
    """A formula that holds only if the indices have these values somewhere in the scope. Any other is at its top."""
    chosen: dict[Term, Term] = {}
    for step in scope.ranges:
        chosen[step.variable] = values[step.symbol] if step.symbol in scope.bound else substitute(step.high, chosen)
    return substitute(And(*(step.condition for step in scope.ranges)), chosen)
