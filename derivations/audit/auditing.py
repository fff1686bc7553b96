"""The audit of a paper: its claims, its stored points, its ties, and what each erratum owes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from derivations.audit import errata, runner
from derivations.audit.errors import UnusableInput
from derivations.audit.gathering import Settings
from derivations.audit.papers import Collection, Paper
from derivations.audit.runner import Audit, Progress
from derivations.audit.selection import select
from derivations.tactics.claims import Claim

_FAULTY = ("refuted", "ill-defined")


def audit_paper(
    paper: Paper,
    patterns: Sequence[str],
    settings: Settings,
    *,
    exact: bool = False,
    fresh: bool = False,
    progress: Progress | None = None,
) -> Audit:
    """Audit the claims that match. The pattern "ties" stands for the ties; no pattern, for everything."""
    others = [pattern for pattern in patterns if pattern != "ties"]
    collection = select(paper, others, exact=exact) if others or not patterns else Collection(paper=paper)
    checks = {tie.id: tie.disagreement for tie in paper.ties} if not patterns or "ties" in patterns else {}
    collection.errors = list(dict.fromkeys([*paper.errors, *collection.errors]))
    result = runner.audit(collection, settings, store=None if fresh else paper.store, checks=checks, progress=progress)
    stated = {claim.id: claim for claim in paper.claims}
    for one in paper.errata if not paper.errors else ():
        unknown = [id_ for id_ in one.claims if id_ not in stated or stated[id_].expect not in _FAULTY]
        result.errors += [
            f"the erratum {one.id} lists {id_}, which is no claim that expects a fault" for id_ in unknown
        ]
    for claim in result.claims:
        if paper.prints(claim) and claim.expect in _FAULTY and not errata.weight_of(result, claim):
            result[claim].problems.append("a faulty claim of the paper belongs to an erratum")
    return result


def to_probe(result: Audit) -> list[Claim]:
    """The numbered results and their repairs, and whatever else has a stored probe, where they can be searched."""
    paper = result.paper
    numbered = [claim for claim in paper.claims if paper.prints(claim) and paper.catalogue[claim.id].is_numbered]
    wanted = {id_ for claim in numbered for id_ in (claim.id, claim.repair)}
    return [
        claim
        for claim in result.claims
        if claim.kind == "result" and result[claim].passed and not result[claim].effort.obstacle
        if claim.id in wanted or (paper.store is not None and paper.store.read(claim.id).probe is not None)
    ]


def store_points(result: Audit, settings: Settings, *, fresh: bool, progress: Progress | None = None) -> list[Path]:
    """Store the points of each result that got its expected verdict, and return the files that changed."""
    store = result.paper.store
    if store is None:
        raise UnusableInput("points are stored in a paper's folder, so give the folder and not its files")
    settled = [claim for claim in result.claims if claim.kind == "result" and result[claim].verdict == claim.expect]
    for claim in settled:
        result[claim].problems[:] = [problem for problem in result[claim].problems if not problem.endswith("--store")]
    runner.probe(result, to_probe(result), settings, store=None if fresh else store, progress=progress)
    changed = []
    for claim in settled:
        finding = result[claim]
        if finding.passed:
            changed += [store.path(claim.id)] * store.write(claim.id, finding)
            finding.counterexample = finding.counterexample and replace(finding.counterexample, stored=True)
    return changed
