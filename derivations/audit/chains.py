"""A chain of relations, as one claim for each link and one from end to end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from derivations.tactics.automatic import automated
from derivations.tactics.chains import Link
from derivations.tactics.claims import Claim
from derivations.tactics.proof import Proof
from derivations.trusted.terms.core import Term, TermError

_SIGNS = {"le": "≤", "lt": "<", "eq": "="}


def relations_of(parts: Sequence[Any]) -> list[Any]:
    """The relations of a chain that is written either as relations or as `a, le(b), lt(c)`."""
    if not any(isinstance(part, Link) for part in parts):
        return list(parts)
    start, *links = parts
    if not all(isinstance(link, Link) and link.by == () for link in links):
        raise TermError("write a chain as a, le(b), lt(c), with no reasons; one with reasons belongs in proof.calc")
    pairs = zip([start, *(link.term for link in links)], links, strict=False)
    return [_relation(link, *((link.term, last) if link.reverse else (last, link.term))) for last, link in pairs]


def _relation(link: Link, left: Any, right: Any) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        return f"({left}) {_SIGNS[link.relation.name]} ({right})"
    return link.relation(left, right)


def linked(whole: Claim, links: Sequence[Term]) -> list[Claim]:
    """A claim for each link, under the hypotheses of the whole. The whole gets a proof from them."""
    steps = [
        replace(whole, id=f"{whole.id}.{number}", claim=link, expect="proved", title=f"step {number}", repair=None)
        for number, link in enumerate(links, 1)
    ]

    def script(proof: Proof) -> None:
        for step in steps:
            proof.have(step.claim, by=step)
        proof.conclude()

    whole.proof, whole.links = script, steps
    return list(map(automated, steps))
