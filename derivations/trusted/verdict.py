"""The one function that names a verdict.

    decide(statement, evidence) -> Ruling

It believes nothing that it is handed. A theorem counts only if the kernel made it, it has no hypotheses, it is
exactly one of the statement's formulas, and it rests only on the textbook facts and on assumptions that pass
this same function. A point counts only once it has been certified here.

    refuted       a point meets the hypotheses, every term has a value and the conclusion fails; or ⊢ statement.fails;
                  or it has no constants, a special case is refuted, and ⊢ the conditions of that case suffice
    ill-defined   a point meets the hypotheses and a term has no value
    assumed       it is offered as an assumption, and ⊢ statement.has_values
    proved        ⊢ statement.holds and ⊢ statement.has_values, the same for each link of a chain, and
                  a point meets the hypotheses or ⊢ statement.satisfiable
    vacuous       ⊢ statement.vacuous
    open          anything else

The first line that applies gives the verdict.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from derivations.trusted.evaluate import certificates
from derivations.trusted.evaluate.certificates import Certificate, Kind
from derivations.trusted.evaluate.points import Point
from derivations.trusted.evaluate.problems import pose
from derivations.trusted.facts import BELIEVED
from derivations.trusted.kernel import Axiom, Theorem
from derivations.trusted.statements import Statement
from derivations.trusted.terms.core import Term
from derivations.trusted.terms.logic import TRUE

Verdict = Literal["proved", "refuted", "ill-defined", "vacuous", "assumed", "open"]


@dataclass(frozen=True)
class Evidence:
    """What is offered for and against a statement, and for each assumption of the user's that its theorems use."""

    theorems: Sequence[Theorem] = ()
    points: Sequence[tuple[Kind, Point]] = ()
    assumptions: Sequence[tuple[Statement, Evidence]] = ()
    is_assumption: bool = False
    special_cases: Sequence[tuple[Mapping[Term, Term], Sequence[Term], Evidence]] = ()  # values, conditions, evidence


@dataclass(frozen=True)
class Ruling:
    """A verdict, all that it takes on trust, and the point that it rests on, if any."""

    verdict: Verdict
    axioms: frozenset[Axiom] = frozenset()
    point: Point | None = None


def decide(statement: Statement, evidence: Evidence) -> Ruling:
    """The verdict that the evidence gives."""
    case = _Case(statement, evidence)
    no_value = case.certified("undefined")
    if found := case.by_point("refuted", case.certified("counterexample")) or case.by("refuted", [statement.fails]):
        return found
    for values, conditions, its in () if statement.constants else evidence.special_cases:
        special, sufficient = statement.special_case(values, conditions)
        ruling = decide(special, its)
        if ruling.verdict == "refuted" and (found := case.by("refuted", [sufficient.holds])):
            return Ruling("refuted", ruling.axioms | found.axioms, ruling.point)
    if no_value is not None:  # inside a hypothesis, it is not a point where the hypotheses hold
        return (not no_value[1].in_hypothesis and case.by_point("ill-defined", no_value)) or Ruling("open")
    if evidence.is_assumption:
        return case.by("assumed", [statement.has_values]) or Ruling("open")
    needed = [formula for part in (statement, *statement.links) for formula in (part.holds, part.has_values)]
    example = case.certified("example")
    return (
        case.by_point("proved", example, needed)
        or case.by("proved", [*needed, statement.satisfiable])
        or (example is None and case.by("vacuous", [statement.vacuous]))
        or Ruling("open")
    )


def is_textbook(axiom: Axiom) -> bool:
    """Whether an axiom is one of the facts and cited results that are part of the trusted base."""
    return axiom.statement in BELIEVED


class _Case:
    def __init__(self, statement: Statement, evidence: Evidence) -> None:
        self.statement, self.points = statement, evidence.points
        admitted = {one.holds for one, its in evidence.assumptions if decide(one, its).verdict == "assumed"}
        self.theorems = {
            theorem.conclusion: theorem
            for theorem in evidence.theorems
            if type(theorem) is Theorem and not theorem.hypotheses
            if all(axiom.statement in admitted or is_textbook(axiom) for axiom in theorem.axioms)
        }

    def by(self, verdict: Verdict, formulas: Iterable[Term], point: Point | None = None) -> Ruling | None:
        """The verdict, if each of these formulas is a theorem."""
        theorems = [self.theorems.get(formula) for formula in formulas]
        if None in theorems:
            return None
        return Ruling(verdict, frozenset().union(*(theorem.axioms for theorem in theorems if theorem)), point)

    def certified(self, kind: Kind) -> tuple[Point, Certificate] | None:
        """The first point that shows what it is offered for. An example need only meet the hypotheses."""
        for offered, point in self.points:
            if offered == kind:
                problem = pose(self.statement)
                found = certificates.judge(replace(problem, conclusion=TRUE) if kind == "example" else problem, point)
                if found is not None and found.kind == kind:
                    return point, found
        return None

    def by_point(
        self, verdict: Verdict, found: tuple[Point, Certificate] | None, formulas: Iterable[Term] = ()
    ) -> Ruling | None:
        """A certificate that computed a definition by an equation also needs that equation to be proved."""
        if found is None:
            return None
        equations = [form.statement for form in found[1].run.uses]
        return self.by(verdict, [*formulas, *(f for one in equations for f in (one.holds, one.has_values))], found[0])
