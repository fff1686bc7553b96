"""Stating claims and writing proofs. Nothing here is trusted: every step goes through the kernel."""

from derivations.tactics.chains import equals, ge, gt, le, lt
from derivations.tactics.claims import Claim
from derivations.tactics.errors import ProofError
from derivations.tactics.inputs import Setting
from derivations.tactics.proof import Proof
from derivations.tactics.reasons import rewriting
from derivations.tactics.registry import adopted, cited, evident, fact, lemma, lemmas, refutation, statement, theorem

__all__ = [
    "Claim",
    "Proof",
    "ProofError",
    "Setting",
    "adopted",
    "cited",
    "equals",
    "evident",
    "fact",
    "ge",
    "gt",
    "le",
    "lemma",
    "lemmas",
    "lt",
    "refutation",
    "rewriting",
    "statement",
    "theorem",
]
