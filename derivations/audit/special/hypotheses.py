"""Putting conditions that can be evaluated in place of hypotheses that cannot, and proving that they suffice.

A shape is a function of the variable of a "for all", its premises and its conclusion. It returns sufficient
conditions with a script that uses them, or None. A hypothesis of no known shape is sampled at a few instances.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, islice, product

from derivations.audit.special import sequences
from derivations.audit.special.quadratics import compared_norms, convex_gap, on_sphere, quotient
from derivations.audit.special.tails import every_tail, generating_function
from derivations.library import norms
from derivations.tactics import clock
from derivations.tactics.automatic import automatically
from derivations.tactics.automatic.standard.steps import holds
from derivations.tactics.claims import Script
from derivations.tactics.derived import backward, unused
from derivations.tactics.proof import Proof
from derivations.tactics.shapes import is_abbreviation, is_matrix, parts
from derivations.trusted import kernel
from derivations.trusted.evaluate.problems import has_quantifier
from derivations.trusted.terms.core import ONE, REAL, Fun, Mat, Term, as_term, number, substitute
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, ForAll, Implies
from derivations.trusted.terms.matrices import dot, norm, unit, zeros

Sufficient = tuple[list[Term], Script]
Shape = Callable[[Term, list[Term], Term], Sufficient | None]
SHAPES: tuple[Shape, ...] = (on_sphere, convex_gap, compared_norms, quotient, generating_function, every_tail)
MAX_INSTANCES = 40
_REALS = (number(1, 2), as_term(0), as_term(1), as_term(-1), as_term(2), number(1, 1000), as_term(1000), as_term(-1000))


def _is_index(type_: Term) -> bool:
    """Whether the evaluator can run through a type."""
    return type_ is not REAL and type_.op not in (Mat, Fun)


def _is_blocked(formula: Term) -> bool:
    return formula.op is FORALL and not _is_index(formula.args[0].type.args[0])


class _General:
    """A formula that starts with "for all", as its variables, its premises and its conclusion."""

    def __init__(self, formula: Term, *avoid: Term) -> None:
        self.variables, self.premises = list[Term](), list[Term]()
        while formula.op in (FORALL, IMPLIES):
            if formula.op is IMPLIES:
                self.premises.append(formula.args[0])
                formula = formula.args[1]
            else:
                type_ = formula.args[0].type.args[0]
                self.variables.append(unused("x", type_, formula, *avoid, *self.variables, *self.premises))
                formula = formula.args[0](self.variables[-1])
        self.conclusion = formula
        self.points = [one for one in self.variables if not _is_index(one.type)]

    def throughout(self, formula: Term) -> Term:
        """A formula in the indices alone, for all their values."""
        indices = [one for one in self.variables if one in formula.free]
        ranges = [one for one in self.premises if one.free.isdisjoint(self.points)]
        every = [one for one in self.variables if one not in self.points]
        return ForAll(every, *ranges, formula) if indices else formula

    def at(self, values: Sequence[Term]) -> Term:
        whole = Implies(self.premises, self.conclusion)
        return self.throughout(substitute(whole, dict(zip(self.points, values, strict=True))))

    def sufficient(self, formula: Term) -> Sufficient | None:
        """For the conclusion, or a part of it."""
        if len(self.points) > 1:
            return None
        if found := next(filter(None, (shape(self.points[0], self.premises, formula) for shape in SHAPES)), None):
            return found
        if is_abbreviation(formula):
            return self.sufficient(formula.op.unfolded(*formula.args))  # type: ignore[attr-defined]
        each = {part: found for part in formula.args if formula.op is AND and (found := self.sufficient(part))}
        if formula.op is not AND or len(each) < len(formula.args):
            return None

        def script(proof: Proof) -> None:
            for part, (_, own) in each.items():
                with proof.show(part):
                    own(proof)

        return [condition for conditions, _ in each.values() for condition in conditions], script


class Replacement:
    """`conditions` imply the hypotheses, apart from those `sampled`, which have only some `instances`."""

    def __init__(self, hypotheses: Sequence[Term], conclusion: Term, reals: Sequence[Term] = ()) -> None:
        self.reals = [*reals, *_REALS]
        self.context, self.conclusion = [*hypotheses, conclusion], conclusion
        self.sampled: list[Term] = []
        self.conditions = list(dict.fromkeys(part for one in hypotheses for part in self._replaced(one, False)))
        self.instances = [
            part for one in hypotheses for part in self._replaced(one, True) if part not in self.conditions
        ]
        self.is_new = any(one not in hypotheses for one in (*self.conditions, *self.instances))

    def _replaced(self, formula: Term, sampling: bool) -> list[Term]:
        op, args = formula.op, formula.args
        if not has_quantifier(formula):
            return [formula]
        if is_abbreviation(formula):
            return self._replaced(op.unfolded(*args), sampling)  # type: ignore[attr-defined]
        if op is AND:
            return [part for arg in args for part in self._replaced(arg, sampling)]
        if op is IMPLIES:
            return [Implies(args[0], part) for part in self._replaced(args[1], sampling)]
        if op is not FORALL:
            return [formula]
        if not _is_blocked(formula):
            index = unused("i", args[0].type.args[0], formula, *self.context)
            return [ForAll(index, part) for part in self._replaced(args[0](index), sampling)]
        general = _General(formula, *self.context)
        if found := general.sufficient(general.conclusion):
            return [general.throughout(condition) for condition in found[0]]
        samples = [self._samples(one.type) for one in general.points]
        if not all(samples):
            return [formula]
        self.sampled.append(formula)
        sizes = [one.rows >= 1 for one in general.points if is_matrix(one)]
        rows = (row for row in product(*samples) if len(set(row)) == len(row))
        return [*sizes, *map(general.at, islice(rows, MAX_INSTANCES if sampling else 0))]

    def _samples(self, type_: Term) -> list[Term]:
        """A few plain values, and some that the conclusion speaks of."""
        own = [part for part in parts(self.conclusion) if part.type is type_ and part.free]
        if type_ is REAL:
            return self.reals
        if type_.op is Mat and type_.args[1] is ONE:
            return [zeros(*type_.args), unit(type_.args[0], 1), *own[:2]]
        return own[:3]


def _by_squares(proof: Proof) -> None:
    """A comparison of norms and inner products, from the signs of a few squares."""
    vectors = [part.args[0] for part in parts(proof.goal) if part.op is norm]
    named = sorted((one for one in proof.goal.free if is_matrix(one) and one.cols is ONE), key=lambda one: one.tie)
    for vector in vectors:
        proof.use(norms.norm_squared(vector))
    for vector in [*named, *(u - v for u, v in combinations(named, 2) if u.type is v.type)]:
        proof.have(dot(vector, vector) >= 0, by=norms.dot_self_nonnegative(vector))
    proof.conclude()


def by_conditions(proof: Proof) -> None:
    """Prove hypotheses, and that terms have values, from the conditions that replace them."""
    clock.tick()
    goal = proof.goal
    if proof.scope.lookup(goal) is not None:
        proof.conclude()
    elif goal.op is AND:
        proof.split(by_conditions)
    elif sequences.is_rate(goal):
        sequences.by_plain_sequence(proof)
    elif goal.op is FORALL and sequences.is_about_powers(goal):
        sequences.at_each_index(proof)
    elif not has_quantifier(goal):
        automatically(proof)
    elif is_abbreviation(goal):
        meaning = kernel.unfold(goal, [goal.op], deep=False)
        proof.change(meaning.conclusion.args[1], partial(backward, meaning))
        by_conditions(proof)
    elif _is_blocked(goal):
        general = _General(goal, *proof.scope.variables)
        proof.fix(*general.variables)
        if holds(proof, proof.goal):
            proof.conclude()
        elif found := general.sufficient(general.conclusion):
            proof.have(*found[0])
            found[1](proof)
        elif not proof.attempt(_by_squares):
            automatically(proof)
    elif goal.op in (FORALL, IMPLIES):
        proof.fix(
            *([unused("i", goal.args[0].type.args[0], goal, *proof.scope.variables)] if goal.op is FORALL else [])
        )
        by_conditions(proof)
    else:
        automatically(proof)
