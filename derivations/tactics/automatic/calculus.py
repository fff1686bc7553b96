"""Claims with derivatives, integrals, limits and O(): each is replaced by its value. See `analysis.operations`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from derivations.tactics.automatic import automatically
from derivations.tactics.automatic.toolkit import going_on
from derivations.tactics.claims import Script
from derivations.tactics.proof import Proof
from derivations.tactics.shapes import COMPARISONS
from derivations.trusted import kernel
from derivations.trusted.terms import calculus
from derivations.trusted.terms.core import Operator, Term, subterms
from derivations.trusted.terms.definedness import DOMAIN_OF
from derivations.trusted.terms.functions import floor
from derivations.trusted.terms.logic import EXISTS, Eq, If, Not
from derivations.trusted.terms.scalars import Max, Min
from derivations.trusted.terms.signatures import Definition

_OPERATORS = {op for op in vars(calculus).values() if isinstance(op, Operator)} - {floor, Max, Min, Eq, If}
_PREDICATES = {
    calculus.near: "near",
    calculus.differentiable: "differentiable",
    calculus.continuous_between: "continuous_between",
    calculus.tends_to: "tending",
    calculus.ultimately: "ultimately",
}


def _is_ours(op: Operator) -> bool:
    return op in _OPERATORS or (isinstance(op, Definition) and DOMAIN_OF.get(op) in _OPERATORS)


def _unfolded(definitions: list[Definition], proof: Proof) -> None:
    going_on(proof, kernel.unfold(proof.goal, definitions))
    automatically(proof)


def early(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    found = [part.op for part in subterms(goal) if _is_ours(part.op)]
    if not found:
        return
    from derivations.tactics.automatic.analysis import operations

    if definitions := [op for op in found if isinstance(op, Definition)]:
        yield partial(_unfolded, definitions)
    elif goal.op in _PREDICATES:
        yield getattr(operations, _PREDICATES[goal.op])
    elif goal.op is EXISTS and goal.args[0].args[1:] and goal.args[0].args[1].op is calculus.ultimately:
        yield operations.with_constant
    elif goal.op in COMPARISONS or goal.op is Not:
        yield operations.by_values
