"""The relation between the two ends of a chain, which is what a chain claims."""

from __future__ import annotations

from collections.abc import Sequence

from derivations.trusted.terms.core import Term, TermError
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.scalars import LE, LT


def _walked(links: Sequence[Term], start: Term, *, rising: bool) -> list[Term]:
    """The members of a chain, for as long as each link goes on from the last in this direction."""
    members = [start]
    for link in links:
        pairs = [link.args, link.args[::-1]] if link.op is Eq else [link.args if rising else link.args[::-1]]
        following = [second for first, second in pairs if first is members[-1]]
        if not following:
            break
        members.append(following[0])
    return members


def end_to_end(links: Sequence[Term]) -> Term:
    """The relation between the first member of a chain and the last."""
    if not links:
        raise TermError("a chain needs at least one relation")
    for number, link in enumerate(links, 1):
        if link.op not in (LE, LT, Eq):
            raise TermError(f"step {number} of the chain is not an equation or an inequality: {link}")
    walks = [(_walked(links, start, rising=rising), rising) for rising in (True, False) for start in links[0].args]
    members, rising = max(walks, key=lambda walk: len(walk[0]))
    if len(members) <= len(links):
        raise TermError(
            f"step {len(members)} of the chain does not go on from {members[-1]} in the same direction: "
            f"{links[len(members) - 1]}"
        )
    relation = next(op for op in (LT, LE, Eq) if any(link.op is op for link in links))
    return relation(members[0], members[-1]) if rising else relation(members[-1], members[0])
