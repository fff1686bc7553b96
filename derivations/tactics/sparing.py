"""The arithmetic rule, given no premise that would make its theorem rest on a fact that it does not need.

The solver's own cores depend on the queries before, so a verdict's list would vary with the order of an audit. Dropping
premises in a fixed order does not.
"""

from __future__ import annotations

from collections.abc import Sequence

from derivations.trusted import kernel
from derivations.trusted.kernel import Axiom, KernelError, Theorem
from derivations.trusted.terms.core import Term


def sparingly(
    goal: Term, premises: Sequence[Theorem], needed: set[Axiom], *, nonlinear: bool = False
) -> Theorem | None:
    """Prove the goal, if it follows. Axioms already `needed` cost nothing, and those found to be so join them."""

    def attempt(chosen: Sequence[Theorem]) -> Theorem | None:
        try:
            return kernel.arithmetic(goal, chosen, nonlinear=nonlinear)
        except KernelError:
            return None

    premises = sorted(premises, key=lambda premise: premise.conclusion.tie)  # so that a query recurs letter for letter
    theorem = attempt(premises)
    for costly in (
        sorted(dict.fromkeys(premise.axioms for premise in premises), key=len, reverse=True) if theorem else ()
    ):
        if not costly <= needed:
            if (cheapest := attempt([premise for premise in premises if premise.axioms <= needed])) is not None:
                return cheapest
            others = [premise for premise in premises if premise.axioms != costly]
            if (without := attempt(others)) is None:
                needed |= costly
            else:
                theorem, premises = without, others
    return theorem
