"""The rules that turn evidence into a verdict. They are written here and nowhere else."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from derivations import search
from derivations.audit import evidence
from derivations.audit.findings import Finding, Point, Ref
from derivations.audit.loading import described
from derivations.audit.store import Stored
from derivations.tactics import establish
from derivations.tactics.automatic.lookup import has_script
from derivations.tactics.claims import Claim, Verdict
from derivations.tactics.establish import Derivation, ProofError
from derivations.trusted.evaluate import certificates
from derivations.trusted.evaluate.problems import pose
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import TRUE

ALARM = "SOUNDNESS FAILURE"
_NO_VALUE = "Its terms are not shown to have values. "
_NO_PROOF = "No automatic proof was found. "


@dataclass(frozen=True)
class Settings:
    """How to audit. `budget` counts evaluations, and `seconds` is the processor time that one claim may take."""

    seed: int = 0
    budget: int | None = None
    seconds: float = 120
    jobs: int = 1
    steps: bool = False  # keep the steps of each proof, for display
    facts: bool = True  # also check the library's facts that the verdicts rest on; any others always are


def judge(claim: Claim, settings: Settings, stored: Stored) -> Finding:
    """Search a claim, check its proof, and say what follows."""
    start = time.process_time()
    case = _Case(claim, settings, stored)
    case.finding.verdict = case.trusted() if claim.kind in ("fact", "cited") else case.decided()
    if case.finding.verdict == "open":
        case.finding.facts = case.finding.cited = case.finding.uses = []
    case.finding.seconds = time.process_time() - start
    return case.finding


class _Case:
    def __init__(self, claim: Claim, settings: Settings, stored: Stored) -> None:
        self.claim, self.settings, self.stored = claim, settings, stored
        self.finding = Finding(claim.expect)
        self.counterexample: search.Witness | None = None
        self.undefined: search.Witness | None = None
        self.example: search.Witness | None = None
        self.attack(settings.budget)

    def trusted(self) -> Verdict:
        """A fact or a cited result is assumed if its terms are defined and the search finds nothing against it."""
        verdict = self.by_certificate()
        if verdict is not None:
            self.finding.problems.append(f"{ALARM}: this is trusted without proof, but a certified point is against it")
            return verdict
        return "assumed" if self.has_values() else "open"

    def decided(self) -> Verdict:
        claim = self.claim
        if claim.refutation is not None and self.counterexample is None and self.by_negation():
            return "refuted"
        verdict = self.by_certificate()
        if verdict is not None:
            self.cross_check()
            return verdict
        if claim.expect != "vacuous" and claim.refutation is None and self.by_proof():
            return "proved"
        if self.example is None and self.by_contradiction():
            return "vacuous"
        if not has_script(claim) and claim.expect == "proved" and self.settings.budget is None:
            self.attack(search.THOROUGH)  # nothing proves it, so look as hard as for a false claim
        return self.by_certificate() or "open"

    # The search

    def attack(self, budget: int | None) -> None:
        claim, stored, finding = self.claim, self.stored.witnesses, self.finding
        try:
            found = search.attack(claim, seed=self.settings.seed, budget=budget, stored=stored)
            kept = [one.to_json() for one in (found.counterexample, found.undefined, found.example) if one]
            stale = any(search.certify(claim, data) is None for data in stored if data not in kept)
        except MemoryError:
            raise
        except Exception as error:
            finding.problems.append(f"the search failed: {described(error)}")
            return
        if stale:
            finding.problems.append(f"a stored point no longer certifies; run: derivations audit {claim.id} --store")
        finding.effort = evidence.effort(found.effort)
        self.counterexample = self.vouched(found.counterexample, "counterexample")
        self.undefined = self.vouched(found.undefined, "undefined")
        self.example = self.example or self.vouched(found.example, "example")

    def vouched(self, witness: search.Witness | None, kind: certificates.Kind) -> search.Witness | None:
        """A point counts only if it is certified again here, and each equation that computed a definition is proved."""
        if witness is None:
            return None
        problem = pose(self.claim)
        again = certificates.judge(replace(problem, conclusion=TRUE) if kind == "example" else problem, witness.point)
        agrees = again is not None and (again.kind, again.in_hypothesis) == (kind, witness.in_hypothesis)
        if again is None or not agrees or not again.run.uses.keys() <= set(witness.uses):
            self.finding.problems.append(f"a point from the search is set aside, as it is not certified: {witness}")
            return None
        try:
            evidence.forms_used(witness)
        except ProofError as error:
            self.finding.problems.append(f"a certificate is set aside, as it relies on an unproved equation:\n{error}")
            return None
        return witness

    def relying_on(self, witness: search.Witness) -> Point:
        self.rest_on(evidence.forms_used(witness), witness.uses)
        return evidence.point(witness, self.claim, self.stored.witnesses)

    def by_certificate(self) -> Verdict | None:
        """A term with no value inside a hypothesis stops a proof, but is not a point where the hypotheses hold."""
        witness = self.counterexample or self.undefined
        if witness is None or (witness is self.undefined and witness.in_hypothesis):
            return None
        self.finding.counterexample, self.finding.notes = self.relying_on(witness), []
        return "refuted" if witness is self.counterexample else "ill-defined"

    # The kernel

    def attempt(self, establishes: Callable[[Claim], Derivation], failing: str | None = None) -> Derivation | None:
        """Ask the kernel. If it declines, note why, after the words `failing`."""
        try:
            return establishes(self.claim)
        except ProofError as error:
            if failing is not None:
                self.finding.notes.append(self.explained(error, failing))
        except MemoryError:
            raise
        except Exception as error:
            self.finding.problems.append(described(error))
        return None

    def explained(self, error: ProofError, failing: str) -> str:
        claim = self.claim
        for part in (*claim.assuming, claim.conclusion):
            if error.goal is defined(part) and failing == _NO_VALUE:
                return f"{failing}In  {part}  this is not shown:\n    {error.goal}" + self.against_step(error)
        if failing == _NO_PROOF and error.goal is claim.claim:
            return failing.strip()
        return failing + str(error) + self.against_step(error)

    def against_step(self, error: ProofError) -> str:
        """A counterexample to the step of a script that does not follow, if a short search finds one."""
        if error.goal is None or not (has_script(self.claim) or self.claim.refutation):
            return ""
        try:
            step = Claim("step", error.goal, list(error.hypotheses))
            witness = search.attack(step, seed=self.settings.seed).counterexample
            if witness is None:
                return ""
            evidence.forms_used(witness)
        except Exception:  # the step's own error is the one to show
            return ""
        return f"\n  counterexample to this step: {witness}"

    def rest_on(self, derivations: Iterable[Derivation], claims: Iterable[Claim] = ()) -> None:
        base = [*establish.rests_on(*(derivation.theorem for derivation in derivations)), *claims]
        finding = self.finding
        finding.facts = sorted({*finding.facts, *(Ref.to(claim) for claim in base if claim.kind == "fact")})
        finding.cited = sorted({*finding.cited, *(Ref.to(claim) for claim in base if claim.kind == "cited")})

    def accept(self, derivation: Derivation, *others: Derivation) -> None:
        self.rest_on([derivation, *others])
        self.finding.uses = evidence.claims_used(derivation)
        if self.settings.steps:
            self.finding.steps = evidence.steps(derivation, self.claim)

    def has_values(self) -> Derivation | None:
        derivation = self.attempt(establish.prove_defined, _NO_VALUE)
        if self.undefined is not None:
            self.finding.notes.append(f"A hypothesis has no value at a certified point: {self.undefined}")
            if derivation is not None:
                self.finding.problems.append(f"{ALARM}: the kernel accepts that every term has a value")
            return None
        return derivation

    def by_proof(self) -> bool:
        proof = self.attempt(establish.prove, "" if has_script(self.claim) else _NO_PROOF)
        self.finding.usable = proof is not None and self.claim.kind == "lemma" and self.claim.expect == "proved"
        if proof is None and self.undefined is None:
            return False
        valued = self.has_values()
        if proof is None or valued is None:
            return False
        if self.example is not None:
            self.finding.example = self.relying_on(self.example)
            self.accept(proof, valued)
            return True
        example = self.attempt(establish.prove_example, "The proof is accepted, but `proved` needs an example: ")
        if example is not None:
            self.finding.notes.append("The kernel proves that an example meets the hypotheses.")
            self.accept(proof, valued, example)
        return example is not None

    def by_negation(self) -> bool:
        negation = self.attempt(establish.refute, "")
        if negation is not None:
            self.finding.notes.append("The kernel proves that it fails where all its terms have values.")
            self.accept(negation)
        return negation is not None

    def by_contradiction(self) -> bool:
        contradiction = self.attempt(establish.prove_vacuous, "" if self.claim.expect == "vacuous" else None)
        if contradiction is not None:
            self.finding.notes = ["The kernel proves that the hypotheses contradict one another."]
            self.accept(contradiction)
        return contradiction is not None

    def cross_check(self) -> None:
        """A script for a claim that has a certified point against it must fail, or something trusted is wrong."""
        if not has_script(self.claim):
            return
        establishes = establish.prove if self.counterexample is not None else establish.prove_defined
        derivation = self.attempt(establishes, "")
        if derivation is not None:
            base = ", ".join(sorted(claim.id for claim in establish.rests_on(derivation.theorem)))
            self.finding.problems.append(
                f"{ALARM}: the kernel accepts what this certified point contradicts. "
                f"The fault is in the kernel, in the evaluator{f', or in one of: {base}' * bool(base)}"
            )


def withdraw(finding: Finding, base: Ref, verdict: str) -> None:
    """A verdict does not stand on a fact or a cited result that has itself failed."""
    finding.notes.append(f"It would be {finding.verdict}, but that rests on {base.id}, which is {verdict}.")
    finding.verdict, finding.counterexample, finding.example = "open", None, None
    finding.usable = False
