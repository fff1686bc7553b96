"""Errata by root cause, and the status of each numbered result. Both are read off the computed verdicts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Literal, get_args

from derivations.tactics.claims import Claim, Weight
from derivations.tactics.theories import caller

if TYPE_CHECKING:
    from derivations.audit.runner import Audit

Status = Literal["fails", "needs a changed statement", "open", "holds once mended", "cited", "holds as printed"]
_MINOR = ("edge", "slip", "proof", "reading")


@dataclass(frozen=True)
class Erratum:
    """One root error, with the ids of the claims that it spoils. Text between $ signs is typeset."""

    id: str
    weight: Weight | None
    claims: Sequence[str]
    _: KW_ONLY
    error: str
    consequence: str = ""
    repair: str = ""


def erratum(
    id_: str, /, *, weight: Weight, claims: Sequence[Claim | str], error: str, consequence: str = "", repair: str = ""
) -> Erratum:
    """State one root error of a paper: what is wrong, the claims that it spoils, what follows, and how to mend it."""
    if weight not in get_args(Weight):
        raise ValueError(f"{id_}: weight must be one of {', '.join(get_args(Weight))}")
    if isinstance(claims, str | Claim) or not claims:
        raise ValueError(f"{id_}: `claims` takes a list of the claims that the error spoils")
    ids = tuple(claim if isinstance(claim, str) else claim.id for claim in claims)
    return caller()[0].keep(Erratum(id_, weight, ids, error=error, consequence=consequence, repair=repair))


def found(audit: Audit, *, readings: bool = False) -> list[Erratum]:
    """The errata that this audit bears out, the weightiest first, each with those of its claims that are faulty.

    A faulty claim that belongs to none is an erratum of its own. A reading that fails is no error of the paper's.
    """
    paper = audit.paper
    ids = {claim.id for claim in audit.claims if audit[claim].faulty}
    faulty = [claim for claim in audit.claims if claim.id in ids and (paper.prints(claim) or not paper.catalogue)]
    errata = [replace(one, claims=tuple(id_ for id_ in one.claims if id_ in ids)) for one in paper.errata]
    listed = {id_ for one in errata for id_ in one.claims}
    errata += [Erratum(c.id, c.weight, (c.id,), error=c.erratum) for c in faulty if c.id not in listed]
    order = [None, *get_args(Weight)]  # a fault that nobody has weighed is news, and comes first
    kept = [one for one in errata if one.claims and (readings or one.weight != "reading")]
    return sorted(kept, key=lambda one: order.index(one.weight))


def weight_of(audit: Audit, claim: Claim) -> Weight | None:
    """The weight of the weightiest erratum that lists a claim, or else its own."""
    weights = {one.weight for one in audit.paper.errata if claim.id in one.claims}
    return next((weight for weight in get_args(Weight) if weight in weights), claim.weight)


def status_of(audit: Audit, claim: Claim) -> Status:
    """What has become of a claim, given its verdict and that of its repair."""
    finding, repair = audit[claim], audit.repair_of(claim)
    if not finding.faulty:
        known: dict[str, Status] = {"proved": "holds as printed", "assumed": "cited"}
        return known.get(finding.verdict, "open")
    if repair is None or audit[repair].verdict != "proved":
        return "fails"
    return "holds once mended" if weight_of(audit, claim) in _MINOR else "needs a changed statement"


@dataclass(frozen=True)
class Standing:
    """A numbered result, with its parts in order of status. It has that of the first, which is the worst."""

    name: str
    status: Status
    claims: Sequence[Claim]


def results(audit: Audit) -> list[Standing]:
    """The status of each numbered result all of whose parts were audited. Without a catalogue, of each result."""
    parts: dict[str, list[str]] = {}
    for entry in audit.paper.catalogue.values():
        if entry.is_numbered:
            parts.setdefault(entry.place, []).append(entry.id)
    if not audit.paper.catalogue:
        lesser = {id_ for claim in audit.claims for id_ in (claim.repair, *(link.id for link in claim.links))}
        parts = {c.id: [c.id] for c in audit.claims if c.kind in ("result", "cited") and c.id not in lesser}
    audited = {claim.id: claim for claim in audit.claims}
    groups = {name: [audited[id_] for id_ in ids] for name, ids in parts.items() if set(ids) <= audited.keys()}
    worst_first = {
        name: sorted(claims, key=lambda claim: get_args(Status).index(status_of(audit, claim)))
        for name, claims in groups.items()
    }
    return [Standing(name, status_of(audit, claims[0]), claims) for name, claims in worst_first.items()]
