"""Refuting a claim whose hypotheses say "for all", through a special case. Nothing here is trusted.

A special case gives some variables a formula, and puts conditions that can be evaluated in place of the hypotheses
that cannot. It counts once it is refuted and the kernel proves that its conditions suffice.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from derivations.audit.findings import Finding
from derivations.tactics import clock
from derivations.tactics.automatic import has_script
from derivations.tactics.claims import Claim
from derivations.trusted.verdict import Evidence

if TYPE_CHECKING:
    from derivations.audit.special.cases import Refuted, Trials

BRIEF, LONG = 0.6, 6.0
"""The processor seconds for searching special cases before the automatic methods run, and after they have failed."""


class Search:
    """The special cases of one claim that has no script, and that the ordinary search cannot evaluate."""

    def __init__(self, claim: Claim, seed: int) -> None:
        self.claim, self.seed = claim, seed
        self.trials: Trials | None = None
        self.found: Refuted | None = None

    def refutes(self, finding: Finding, *, briefly: bool = False) -> bool:
        claim = self.claim
        is_plain = claim.refutation is None and not (has_script(claim) or claim.constants)
        if not (is_plain and claim.expect in ("proved", "refuted") and finding.effort.obstacle):
            return False
        from derivations.audit.special.cases import Trials  # it loads much of the library

        self.trials = self.trials or Trials(claim, self.seed)
        self.found = self.trials.run(min(BRIEF if briefly else LONG, clock.seconds_left() / 2), briefly=briefly)
        return self.found is not None

    def added_to(self, evidence: Evidence) -> Evidence:
        if (found := self.found) is None:
            return evidence
        special_case = found.values, found.conditions, found.evidence
        return replace(evidence, theorems=[*evidence.theorems, found.sufficient], special_cases=[special_case])

    def record(self, finding: Finding) -> None:
        if finding.verdict == "refuted" and self.found is not None:
            finding.counterexample = self.found.point
            finding.notes = ["The kernel proves that the hypotheses which cannot be evaluated hold at this point."]
        elif finding.verdict == "open" and self.trials is not None and self.trials.suspicious:
            finding.notes.append(self.trials.suspicious)
