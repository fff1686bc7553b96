"""What to tell the user when no method proves a claim: how far they got, what is missing, and the nearest lemmas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from derivations.tactics.claims import Claim
from derivations.tactics.errors import ProofError
from derivations.tactics.scope import Scope
from derivations.tactics.shapes import ALGEBRAIC, COMPARISONS, CONNECTIVES, operators
from derivations.tactics.theories import base, claims_of, library
from derivations.trusted.terms.core import APPLY, BOUND, LAMBDA, VAR, Term, subterms
from derivations.trusted.terms.logic import And
from derivations.trusted.terms.scalars import ABS, POW

MAX_LINES = 3
MAX_SIZE = 200
"""Of a formula that is worth showing."""


class Stuck(ProofError):
    """A method has brought the goal down to a formula that it cannot show."""

    def __init__(self, words: str, formula: Term) -> None:
        super().__init__(lambda: f"{words}: {formula}")
        self.words, self.formula = words, formula


class Unproved(ProofError):
    """No method proves the goal. It reads as the failure of the usual automation."""

    def __init__(self, error: ProofError, scope: Scope, stuck: Sequence[Stuck]) -> None:
        super().__init__(lambda: error.problem, error.file, error.line, error.goal, error.hypotheses)
        self.scope, self.stuck = scope, stuck

    def hints(self) -> Iterator[str]:
        assert self.goal is not None
        first = {error.words: error for error in reversed(self.stuck) if error.formula is not self.goal}
        yield from islice((str(one) for one in reversed(first.values()) if one.formula.size <= MAX_SIZE), MAX_LINES)
        signs = [str(one) for one in self.scope.unshown(self.goal) if one.free <= self.goal.free]
        if signs:
            yield f"It would simplify if one of these were known: {';  '.join(signs[:MAX_LINES])}"
        for lemma in nearest(self.goal, self.hypotheses):
            given = f", if {And(*lemma.assuming)}" if lemma.assuming else ""
            yield f"A near lemma is {lemma.id}, in {lemma.module}: {lemma.claim}{given}"


def _notions(term: Term) -> frozenset[object]:
    """The operators that say what a term is about."""
    return operators(term) - ALGEBRAIC - COMPARISONS - CONNECTIVES - {VAR, BOUND, LAMBDA, APPLY, POW, ABS}


def _shapes(term: Term) -> set[tuple[object, ...]]:
    """Its operators, and each with that of an argument."""
    pairs = {(part.op, arg.op) for part in subterms(term) for arg in part.args if arg.args}
    return pairs | {(op,) for op in operators(term)}


def nearest(goal: Term, given: Sequence[Term]) -> list[Claim]:
    """The lemmas whose conclusions look most like the goal, among those about something more than arithmetic in it."""
    from derivations.tactics.automatic import is_elementary

    about, shapes = _notions(goal), _shapes(goal)
    theories = base() if is_elementary(goal, *given) else library()
    found = [one for one in claims_of(theories) if about & _notions(one.claim) and one.claim.size <= MAX_SIZE]

    def distance(lemma: Claim) -> tuple[int, float, str]:
        other = _shapes(lemma.claim)
        return len(about ^ _notions(lemma.claim)), -len(shapes & other) / len(shapes | other), lemma.id

    return sorted(found, key=distance)[:MAX_LINES]
