"""Inequalities and identities with exp, log, real powers, trigonometric functions and erf. See `analysis`."""

from __future__ import annotations

from collections.abc import Iterator

from derivations.tactics.automatic.analysis.expressions import is_transcendental
from derivations.tactics.claims import Script
from derivations.trusted.terms.core import Term, subterms


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    """One search, if the goal or a fact about its variables has such a function."""
    formulas = [goal, *(fact for fact in given if fact.free & goal.free)]
    if any(is_transcendental(part) for formula in formulas for part in subterms(formula)):
        from derivations.tactics.automatic.analysis.problems import script

        yield script
