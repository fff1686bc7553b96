"""Finding a statement of the library that proves a user's claim in one step, such as log x ≤ x - 1."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from derivations.tactics.automatic import is_elementary
from derivations.tactics.claims import Claim, Script
from derivations.tactics.proof import Proof
from derivations.tactics.theories import base, claims_of, library
from derivations.trusted.terms.core import NUMBER, Term, subterms
from derivations.trusted.terms.logic import And
from derivations.trusted.terms.scalars import POW

MAX_TRIED = 12
_COMMON = {"var", "bound", "number", "lambda", "apply", "add", "sub", "neg", "mul", "div", "scale"}
_INCIDENTAL = {"abs", "identity", "zeros"}
_LOGIC = {"le", "lt", "eq", "and", "or", "not", "implies", "forall"}


@cache
def _notions(term: Term) -> frozenset[str]:
    """The operators of a term that say what it is about."""
    parts = [part for part in subterms(term) if part.op is not POW or part.args[1].op is not NUMBER]
    return frozenset(part.op.name for part in parts) - _COMMON - _LOGIC


def _candidates(goal: Term, given: tuple[Term, ...]) -> list[Claim]:
    """Statements about nothing but what the claim mentions, those that share the most with it first."""
    about, mentioned = _notions(goal), _notions(And(goal, *given))
    fitting = [
        other
        for other in claims_of(base() if is_elementary(goal, *given) else library())
        if other.kind in ("fact", "lemma")
        and not other.constants
        and _notions(other.claim) & about
        and _notions(other.statement) <= mentioned | _INCIDENTAL
    ]
    fitting.sort(
        key=lambda other: (
            -len(_notions(other.claim) & about),
            other.claim.op is not goal.op,
            abs(other.claim.size - goal.size),
            other.id,
        )
    )
    return fitting[:MAX_TRIED]


def _by(reason: object, proof: Proof) -> None:
    proof.conclude(by=reason)


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    """Each fitting statement alone, then the best few in pairs."""
    candidates = _candidates(goal, given)
    return (partial(_by, reason) for reason in [*candidates, *combinations(candidates[:4], 2)])
