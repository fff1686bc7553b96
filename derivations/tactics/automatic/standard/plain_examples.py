"""Proving that hypotheses can be met, where they say "for all" and so no point can be evaluated.

Each variable takes a few plain values in turn, such as 1, the zero vector or a constant function. A hypothesis is
proved as soon as its variables have theirs, and a value that fails is given up.
"""

from __future__ import annotations

from derivations.library.covariance import COVARIANCE
from derivations.library.norms import norm_squared, norm_unit
from derivations.library.variance import VARIANCE
from derivations.library.vector_norms import norm1_scaled, norm_inf_scaled
from derivations.tactics import clock
from derivations.tactics.automatic import is_elementary
from derivations.tactics.automatic.standard.moments import Moments
from derivations.tactics.automatic.standard.orders import ORDERS, by_order
from derivations.tactics.automatic.standard.steps import holds, new_variable, part_by_part, shown, use
from derivations.tactics.effort import Effort
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.tactics.shapes import parts
from derivations.trusted.terms.core import (
    BOOL,
    HALF,
    INT,
    ONE,
    REAL,
    ZERO,
    Events,
    Fun,
    Lambda,
    Mat,
    Measure,
    Set,
    Term,
    Var,
    as_term,
    fresh,
    substitute,
)
from derivations.trusted.terms.logic import EXISTS, FALSE, TRUE, Eq, conjuncts
from derivations.trusted.terms.matrices import IndexSet, dot, identity, norm, norm1, norm_inf, unit, zeros
from derivations.trusted.terms.probability import events
from derivations.trusted.terms.scalars import LE

MAX_TRIALS = 300
_SHARE = 0.25
_ENTRYWISE = {norm1: norm1_scaled, norm_inf: norm_inf_scaled}
_NONE = "no example was found, and there is no example script"


def _plain_values(variable: Term, chosen: list[Term]) -> list[Term]:
    type_ = variable.type
    if type_ in (INT, REAL):
        return [*map(as_term, (1, 0, 2, -1)), *([HALF, as_term(100)] if type_ is REAL else [])]
    if type_ is BOOL:
        return [TRUE, FALSE]
    if type_.op is Mat:
        rows, cols = type_.args
        return [zeros(rows, cols), *[identity(rows)] * (rows is cols), *[unit(rows, 1)] * (cols is ONE is not rows)]
    if type_.op is Set:
        return [IndexSet(fresh(INT), type_.args[0], holds) for holds in (TRUE, FALSE)]
    if type_.op is Events:
        return [events(one) for one in chosen if one.type.op is Measure] or [variable]
    if type_.op is not Fun:
        return [variable]
    source, target = type_.args
    point = fresh(source, *chosen, variable)
    results = _plain_values(Var(str(variable.data), target), chosen)
    if target is REAL and (source is REAL or (source.op is Mat and source.args[1] is ONE)):
        results = [(point**2 if source is REAL else dot(point, point)) / 2, ZERO, ONE, *[point] * (source is REAL)]
    elif target is REAL:
        results = [ZERO, ONE, -ONE, as_term(2), *([1 / point] if source is INT else [])]
    elif target is source:
        results = [point, *results]
    return [Lambda(point, result) for result in results]


class _Search:
    def __init__(self, proof: Proof) -> None:
        self.proof, self.variables, body = proof, list[Term](), proof.goal
        while body.op is EXISTS:
            self.variables.append(new_variable(proof, "x", body.args[0].type.args[0], *self.variables))
            body = body.args[0](self.variables[-1])
        self.conditions = conjuncts(body)
        self.bounds = {  # a real variable that is compared with others takes the value of that bound, and comes last
            side: other
            for condition in self.conditions
            for side, other in ((condition.args, condition.args[::-1]) if condition.op in (LE, Eq) else ())
            if side in self.variables and side.type is REAL and other.args and other.free and side not in other.free
        }
        self.tried: dict[Term, bool] = {}

    def meets(self, condition: Term) -> bool:
        if condition not in self.tried:
            if len(self.tried) == MAX_TRIALS:
                raise ProofError(_NONE)
            self.tried[condition] = bool(shown(self.proof, condition, _plainly))
        return self.tried[condition]

    def order(self) -> list[Term]:
        """The variables, each after those of its type, so that the hypotheses with the fewest are settled first."""
        found: list[Term] = []
        waiting = [[one for one in self.variables if one in condition.free] for condition in self.conditions]
        while waiting:
            waiting.sort(key=lambda needed: sum(one not in found for one in needed))
            found += [
                one
                for one in sorted(waiting.pop(0), key=lambda one: (len(one.type.free), one.type.op is not Measure))
                if one not in found
            ]
        found += [one for one in self.variables if one not in found]
        return sorted(found, key=lambda one: one in self.bounds)

    def extended(self, values: dict[Term, Term], waiting: list[Term]) -> dict[Term, Term] | set[Term]:
        """Values for all, or else the variables whose values are to blame."""
        if not waiting:
            return values
        variable, blamed = waiting[0], set(waiting[0].type.free)
        settled = [one for one in self.conditions if variable in one.free and one.free.isdisjoint(waiting[1:])]
        options = _plain_values(
            Var(str(variable.data), substitute(variable.type, values)), [*values.values(), *self.proof.goal.free]
        )
        if variable in self.bounds and self.bounds[variable].free.isdisjoint(waiting):
            options.insert(0, substitute(self.bounds[variable], values))
            blamed |= self.bounds[variable].free
        for value in options:
            more = values | {variable: value}
            failed = next((one for one in settled if not self.meets(substitute(one, more))), None)
            found = self.extended(more, waiting[1:]) if failed is None else set(failed.free)
            if isinstance(found, dict) or variable not in found:
                return found
            blamed |= found
        return blamed - {variable}


def _plainly(proof: Proof) -> None:
    """Most trials fail, so each gets only the usual automation and the standard estimates, and little time."""
    goal = proof.goal
    with clock.share(_SHARE):
        if goal.op in ORDERS:
            by_order(proof)
        elif goal.op is EXISTS:
            plain_example(proof)
        elif not holds(proof, goal, effort=Effort.SIDE):
            if is_elementary(goal) or not goal.args:
                raise ProofError(_NONE)
            part_by_part(proof, _plainly, _compared)


def _compared(proof: Proof) -> None:
    for term in parts(proof.goal):
        if term.op is norm:
            proof.use(norm_squared(term.args[0]))
            for part in parts(term):
                if part.op is unit:
                    use(proof, norm_unit(p=part.args[0], j=part.args[1]))
        elif term.op in (VARIANCE, COVARIANCE):
            work = Moments(proof, term.args[0])
            work.value(term)
    if not (holds(proof, proof.goal) or (_of_zeros(proof))):
        raise ProofError(_NONE)


def _of_zeros(proof: Proof) -> bool:
    """The ring rule does not know that the ℓ1 and ℓ∞ norms of the zero vector are 0."""
    for term in parts(proof.goal):
        if term.op in _ENTRYWISE:
            use(proof, _ENTRYWISE[term.op](c=0, v=term.args[0]))
    return holds(proof, proof.goal)


def plain_example(proof: Proof) -> None:
    """Prove a goal that says that some values meet some conditions."""
    search = _Search(proof)
    values = search.extended({}, search.order())
    if not isinstance(values, dict):
        raise ProofError(_NONE)
    proof.witness(*(values[variable] for variable in search.variables))
