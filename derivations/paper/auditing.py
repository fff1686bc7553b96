"""The audit of this paper: its claims, its stored points, its ties to `numeric`, and what each erratum owes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from derivations.audit import runner
from derivations.audit.loading import Collection
from derivations.audit.runner import Audit, Progress
from derivations.audit.store import Store
from derivations.audit.verdict import Settings
from derivations.paper import ties
from derivations.paper.catalogue import CATALOGUE
from derivations.paper.selection import select
from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS

STORE = Store(Path(__file__).parent / "stored")
_NUMBERED = ("Theorem", "Lemma", "Proposition", "Corollary")


def audit_paper(
    patterns: Sequence[str],
    settings: Settings,
    *,
    exact: bool = False,
    fresh: bool = False,
    progress: Progress | None = None,
) -> Audit:
    """Audit the claims that match. The pattern "ties" stands for the ties; no pattern, for everything."""
    others = [pattern for pattern in patterns if pattern != "ties"]
    collection = select(others, exact=exact) if others or not patterns else Collection()
    tied = not patterns or "ties" in patterns
    if tied:
        collection.errors = list(dict.fromkeys([*collection.errors, *ties.load()]))
    checks = ties.checks() if tied else {}
    result = runner.audit(collection, settings, store=None if fresh else STORE, checks=checks, progress=progress)
    for claim in result.claims:
        if (
            claim.id in CATALOGUE
            and claim.expect in ("refuted", "ill-defined")
            and not (claim.erratum and claim.weight)
        ):
            result[claim].problems.append("a faulty claim of the paper needs an `erratum` and a `weight`")
    return result


def is_numbered(claim: Claim) -> bool:
    """Whether a claim is one of the paper's theorems, lemmas, propositions or corollaries, or a part of one."""
    entry = CATALOGUE.get(claim.id)
    return entry is not None and not entry.step and entry.place.startswith(_NUMBERED)


def to_probe(result: Audit) -> list[Claim]:
    """The numbered results and their repairs, and whatever else has a stored probe, where they can be searched."""
    wanted = {id_ for claim in CLAIMS if is_numbered(claim) for id_ in (claim.id, claim.repair)}
    return [
        claim
        for claim in result.claims
        if claim.kind == "result" and result[claim].passed and not result[claim].effort.obstacle
        if claim.id in wanted or STORE.read(claim.id).probe is not None
    ]


def store_points(result: Audit, settings: Settings, *, fresh: bool, progress: Progress | None = None) -> list[Path]:
    """Store the points of each result that got its expected verdict, and return the files that changed."""
    settled = [claim for claim in result.claims if claim.kind == "result" and result[claim].verdict == claim.expect]
    for claim in settled:
        result[claim].problems[:] = [problem for problem in result[claim].problems if not problem.endswith("--store")]
    runner.probe(result, to_probe(result), settings, store=None if fresh else STORE, progress=progress)
    changed = []
    for claim in settled:
        finding = result[claim]
        if finding.passed:
            changed += [STORE.path(claim.id)] * STORE.write(claim.id, finding)
            finding.counterexample = finding.counterexample and replace(finding.counterexample, stored=True)
    return changed
