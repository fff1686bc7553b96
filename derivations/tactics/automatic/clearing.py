"""Comparisons that become easy once denominators are cleared and each other subterm is a variable.

An equation is divided by the known equations. What is left, or an inequality, goes to nonlinear arithmetic, which
then sees x¹⁵⁰ or exp(x) as one unknown with a sign.
"""

from __future__ import annotations

from collections.abc import Iterator

from derivations.tactics.automatic import shifts
from derivations.tactics.automatic.hints import Stuck
from derivations.tactics.automatic.letters import occurring, root_order
from derivations.tactics.automatic.systems import Known, System, divisor, is_comparison, system_of
from derivations.tactics.automatic.toolkit import generic, law, replaced
from derivations.tactics.claims import Script
from derivations.tactics.derived import backward, forward, reflexive
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.tactics.shapes import parts
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.terms.core import VAR, ZERO, Term
from derivations.trusted.terms.logic import Eq, Implies
from derivations.trusted.terms.scalars import DIV

MAX_DEGREE = 14
MAX_TERMS = 80
MAX_UNKNOWNS = 9


def _by_division(system: System) -> Theorem | None:
    """0 = target, if each equation in turn removes its most complicated letter and nothing is left."""
    letters, target, links = system.letters, system.target, []
    zeros = [] if target.is_zero() else [*system.zeros, *reversed(system.roots.values())]
    while zeros and not target.is_zero():
        zero = zeros.pop(0)
        degrees = zero.polynomial.degrees()
        ranked = sorted(
            occurring(zero.polynomial), key=lambda index: (-_complexity(letters.terms[index]), degrees[index])
        )
        found = next(filter(None, (divisor(letters, zero, index, positive=False) for index in ranked[:3])), None)
        if found is not None:
            links.append(found.equivalence(letters, Eq, target))
            target = found.divide(target)[2]
            zeros = [
                Known(found.divide(other)[2], forward(found.equivalence(letters, Eq, other), theorem))
                for other, theorem in zeros
            ]
    if not target.is_zero():
        return None
    theorem = reflexive(ZERO)
    for link in reversed(links):
        theorem = backward(link, theorem)
    return theorem


def _complexity(letter: Term) -> int:
    """Sums and products are removed first, then the longest terms."""
    return 1000 * letter.height + letter.size


def _by_arithmetic(system: System) -> Theorem:
    known = [*system.signs, *system.zeros, *system.roots.values()]
    known = [one for one in known if len(one.polynomial) <= MAX_TERMS]
    target, used = system.target, occurring(system.target, *(one.polynomial for one in known))
    if len(target) > MAX_TERMS or target.total_degree() > MAX_DEGREE or len(used) > MAX_UNKNOWNS:
        raise ProofError("the polynomials are too large")
    if system.goal.op is Eq and list(shifts.shiftable(system.goal.args)) and len(used) > MAX_UNKNOWNS // 2:
        raise ProofError("the equation does not follow by division")
    terms = system.letters.terms[1:]
    algebraic = all(term.op is VAR or root_order(term) for term in terms)
    if algebraic and len(used) > 3 and (len(system.roots) > 1 or target.total_degree() > MAX_DEGREE // 2):
        raise ProofError("the solver has had these unknowns already, and may overrun its limit on them")
    names = dict(zip(terms, generic(len(terms)), strict=True))
    formula = Implies([one.theorem.conclusion for one in known], system.goal.op(0, system.letters.term(target)))
    return law(replaced(formula, names), {name: term for term, name in names.items()}, *(one.theorem for one in known))


def solved(system: System) -> Theorem:
    """The goal of a system."""
    theorem = _by_division(system) if system.goal.op is Eq else None
    return system.goal_from(theorem or _by_arithmetic(system))


def by_clearing(proof: Proof) -> None:
    system = system_of(proof)
    try:
        system.context.record(proof, solved(system))
    except (KernelError, ProofError):
        left = system.goal.op(0, system.letters.term(system.target))
        if any(part.op is DIV and part.args[1].free for part in parts(system.goal)):
            raise Stuck("With its denominators cleared, what is left to show is", left) from None
        raise


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    return iter([by_clearing] * is_comparison(goal))
