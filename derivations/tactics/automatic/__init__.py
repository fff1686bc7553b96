"""Proofs of claims that have no script. A method is one module with a function `scripts`, and one entry below.

`scripts(goal, given)` yields the scripts that are worth trying on a goal, given these facts. Each runs in a block of
its own, and one that fails leaves no trace. A script may call `automatically` on a goal that it has reduced.
"""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

from derivations.tactics.claims import Claim
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.tactics.theories import Theory
from derivations.trusted.terms.core import REAL, Fun, Lambda, Term, as_term, fits, fresh, subterms
from derivations.trusted.terms.logic import EXISTS

METHODS = ("transcendental", "squares", "lookup", "recursion")
"""In the order in which they are tried, after the automation that every step gets."""

_ELEMENTARY = "var number add sub neg mul div pow abs min max le lt eq and or not implies if true false".split()  # noqa: SIM905


def automatically(proof: Proof, *, without: Collection[str] = ()) -> None:
    """Prove the goal of the block by the first method that does, other than those named."""
    try:
        proof.conclude()
    except ProofError:
        given = tuple(proof.scope.written)
        for name in METHODS:
            scripts = () if name in without else import_module(f"{__name__}.{name}").scripts(proof.goal, given)
            if any(map(proof.attempt, scripts)):
                return
        raise


def is_elementary(*terms: Term) -> bool:
    """Whether these terms are plain algebra, on which the library has nothing to say beyond its base."""
    return all(part.op.tag in _ELEMENTARY and part.type.op is not Fun for term in terms for part in subterms(term))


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
        with suppress(ProofError):
            proof.have(goal)
            return proof.witness(*values)
    raise ProofError("no example was found, and there is no example script")


def _has_values(proof: Proof) -> None:
    """A domain such as cos x ≠ 0 may need calculus."""
    automatically(proof, without=set(METHODS) - {"transcendental", "calculus"})


def automated(claim: Claim) -> Claim:
    """Give the automatic methods to a claim that has no script."""
    if claim.proof is None and not claim.constants:
        claim.proof = automatically
        claim.example = claim.example or _constant_example
        claim.definedness = claim.definedness or _has_values
    if not claim.views:
        claim.views = {Theory({}, whole_library=not is_elementary(claim.claim, *claim.assuming)): 0}
    return claim


def has_script(claim: Claim) -> bool:
    """Whether somebody wrote a proof for the claim."""
    return claim.proof not in (None, automatically)
