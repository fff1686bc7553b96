"""Stating claims and writing proofs. Nothing here is trusted: every step goes through the kernel."""

from derivations.tactics.claims import Claim
from derivations.tactics.registry import cited, fact, lemma, refutation, statement, theorem

__all__ = ["Claim", "cited", "fact", "lemma", "refutation", "statement", "theorem"]
