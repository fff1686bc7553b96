"""Finding a statement of the library that proves a user's claim in one step, such as log x ≤ x - 1."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from derivations.tactics import establish
from derivations.tactics.claims import Claim
from derivations.tactics.proof import Proof
from derivations.tactics.registry import CLAIMS
from derivations.terms.core import NUMBER, Term, subterms
from derivations.terms.scalars import POW

MAX_TRIED = 12
_COMMON = {"var", "bound", "number", "lambda", "apply", "add", "sub", "neg", "mul", "div", "scale"}
_INCIDENTAL = {"abs", "identity", "zeros"}
_LOGIC = {"le", "lt", "eq", "and", "or", "not", "implies", "forall"}


@cache
def _notions(term: Term) -> frozenset[str]:
    """The operators of a term that say what it is about."""
    parts = [part for part in subterms(term) if part.op is not POW or part.args[1].op is not NUMBER]
    return frozenset(part.op.name for part in parts) - _COMMON - _LOGIC


def _candidates(claim: Claim) -> list[Claim]:
    """Statements about nothing but what the claim mentions, those that share the most with it first."""
    about, mentioned = _notions(claim.claim), _notions(claim.statement)
    fitting = [
        other
        for other in CLAIMS
        if other.module.startswith("derivations.library")
        and other.kind in ("fact", "lemma")
        and not other.constants
        and _notions(other.claim) & about
        and _notions(other.statement) <= mentioned | _INCIDENTAL
    ]
    fitting.sort(
        key=lambda other: (
            -len(_notions(other.claim) & about),
            other.claim.op is not claim.claim.op,
            abs(other.claim.size - claim.claim.size),
            other.id,
        )
    )
    return fitting[:MAX_TRIED]


def _by(reason: object, proof: Proof) -> None:
    proof.conclude(by=reason)


class _Automatic:
    """The script of a user's claim that has none: the automation, then the likeliest statements in turn."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim

    def __call__(self, proof: Proof) -> None:
        try:
            proof.conclude()
        except establish.ProofError:
            candidates = _candidates(self.claim)
            for reason in [*candidates, *combinations(candidates[:4], 2)]:
                with suppress(establish.ProofError):
                    establish.prove(replace(self.claim, proof=partial(_by, reason)))
                    return proof.conclude(by=reason)
            raise


def automated(claim: Claim) -> Claim:
    """Let a claim with no script look in the library for its proof."""
    if claim.proof is None and not claim.constants:
        claim.proof = _Automatic(claim)
    return claim


def has_script(claim: Claim) -> bool:
    """Whether somebody wrote a proof for the claim."""
    return claim.proof is not None and not isinstance(claim.proof, _Automatic)
