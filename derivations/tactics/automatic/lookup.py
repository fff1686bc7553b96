"""Finding a statement of the library that proves a user's claim in one step, such as log x ≤ x - 1."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from derivations.tactics import establish
from derivations.tactics.automatic import recursion
from derivations.tactics.automatic.squares import by_squares
from derivations.tactics.claims import Claim, Script
from derivations.tactics.proof import Proof
from derivations.tactics.theories import claims_of, library
from derivations.trusted.terms.core import NUMBER, REAL, Fun, Lambda, Term, as_term, fits, fresh, subterms
from derivations.trusted.terms.logic import EXISTS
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


def _candidates(claim: Claim) -> list[Claim]:
    """Statements about nothing but what the claim mentions, those that share the most with it first."""
    about, mentioned = _notions(claim.claim), _notions(claim.statement)
    fitting = [
        other
        for other in claims_of(library())
        if other.kind in ("fact", "lemma")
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
    """The script of a user's claim that has none: the automation, squares, the library, then recursion."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim

    def __call__(self, proof: Proof) -> None:
        try:
            proof.conclude()
        except establish.ProofError:
            if by_squares(proof, tuple(self.claim.assuming)):
                return proof.conclude()
            candidates = _candidates(self.claim)
            reasons = [*candidates, *combinations(candidates[:4], 2)]
            scripts: list[Script] = [partial(_by, reason) for reason in reasons]
            for script in [*scripts, *recursion.scripts(self.claim)]:
                with suppress(establish.ProofError):
                    establish.prove(replace(self.claim, proof=script))
                    return script(proof)
            raise


def _constant(type_: Term, value: int) -> Term | None:
    """The number, or the constant function, of this type."""
    if type_.op is not Fun:
        return as_term(value) if fits(type_, REAL) else None
    result = _constant(type_.args[1], value)
    return None if result is None else Lambda(fresh(type_.args[0]), result)


def _constant_example(proof: Proof) -> None:
    """Where the search has no example, as for a function of a real number, give every variable one value."""
    for value in (1, 0, 2, -1):
        goal, values = proof.goal, []
        while goal.op is EXISTS and (one := _constant(goal.args[0].type.args[0], value)) is not None:
            goal = goal.args[0](one)
            values.append(one)
        with suppress(establish.ProofError):
            proof.have(goal)
            return proof.witness(*values)
    raise establish.ProofError("no example was found, and there is no example script")


def automated(claim: Claim) -> Claim:
    """Let a claim with no script look in the library for its proof."""
    if claim.proof is None and not claim.constants:
        claim.proof = _Automatic(claim)
        claim.example = claim.example or _constant_example
    return claim


def has_script(claim: Claim) -> bool:
    """Whether somebody wrote a proof for the claim."""
    return claim.proof is not None and not isinstance(claim.proof, _Automatic)
