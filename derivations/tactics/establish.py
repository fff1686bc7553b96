"""Running a claim's scripts, and checking that the kernel's theorem is exactly the one wanted."""

from __future__ import annotations

import contextlib
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, wraps

from derivations.tactics.claims import Claim, Script
from derivations.tactics.derived import closed, witnessed
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.tactics.prover import decide
from derivations.tactics.reasons import Step, schemas_of
from derivations.tactics.scope import Rules, Scope
from derivations.tactics.visibility import visible
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.terms.core import TYPE, Lambda, Term, TermError, free_variables, opened, substitute
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import FALSE, FORALL, IMPLIES, And, Exists, ForAll, Implies, Not


@dataclass(frozen=True)
class Derivation:
    """A theorem without hypotheses, the steps of its proof, and the claims that those cite."""

    theorem: Theorem
    steps: Sequence[Step] = ()
    uses: Sequence[Claim] = ()


_RUNNING: list[tuple[str, Claim]] = []


def _once(run: Callable[[Claim], Derivation]) -> Callable[[Claim], Derivation]:
    """Remember the outcome, name a cycle, and turn a refusal of the kernel into an error at the script's line."""
    outcomes: dict[Claim, Derivation | ProofError] = {}

    @wraps(run)
    def remembered(claim: Claim) -> Derivation:
        key = (run.__name__, claim)
        if key in _RUNNING:
            cycle = " → ".join(other.id for _, other in [*_RUNNING[_RUNNING.index(key) :], key])
            raise ProofError(f"these proofs cite each other in a cycle: {cycle}", claim.file, claim.line)
        if claim not in outcomes:
            _RUNNING.append(key)
            try:
                outcomes[claim] = run(claim)
            except ProofError as error:
                outcomes[claim] = error
            except (KernelError, TermError) as error:
                lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == claim.file]
                outcomes[claim] = ProofError(str(error), claim.file, (lines[-1] if lines else None) or claim.line)
            finally:
                _RUNNING.pop()
        outcome = outcomes[claim]
        if isinstance(outcome, ProofError):
            raise outcome.with_traceback(None)
        return outcome

    return remembered


def _theorem_of(claim: Claim) -> Theorem:
    return prove(claim).theorem


@cache
def _rules(claims: tuple[Claim, ...]) -> Rules:
    automatic, monotone = (
        [schema for claim in claims if claim.use == use for schema in schemas_of(claim, _theorem_of, False)]
        for use in ("auto", "monotone")
    )
    return Rules(automatic, monotone)


def _start(claim: Claim, goal: Term, assuming: Sequence[Term] = ()) -> Proof:
    return Proof(Scope(_rules(visible(claim)), decide).assuming(assuming), goal, _theorem_of)


def _run(claim: Claim, proof: Proof, script: Script | None) -> Theorem:
    if script is not None:
        script(proof)
    return proof.finish((claim.file, claim.line))


def _checked(claim: Claim, wanted: Term, theorem: Theorem, proof: Proof) -> Derivation:
    if theorem.conclusion is not wanted or theorem.hypotheses:
        raise ProofError(f"the script proves {theorem}, which is not the claim", claim.file, claim.line)
    rests_on(theorem)
    return Derivation(theorem, proof.steps, list(proof.uses))


def rests_on(*theorems: Theorem) -> list[Claim]:
    """The facts and cited results among the theorems' axioms. Any other axiom is refused."""
    found = []
    for statement, source in {axiom for theorem in theorems for axiom in theorem.axioms}:
        if not isinstance(source, Claim) or source.kind not in ("fact", "cited") or source.statement is not statement:
            raise ProofError(f"the proof rests on {statement}, which is neither a fact nor a cited result")
        found.append(source)
    return sorted(found, key=lambda claim: claim.id)


@_once
def prove(claim: Claim) -> Derivation:
    """The claim's statement, by its script or else by the automation. A fact or cited result is an axiom."""
    if claim.kind in ("fact", "cited"):
        return Derivation(kernel.axiom(claim.statement, claim))
    if missing := [str(constant) for constant in claim.constants if constant not in claim.values]:
        raise ProofError(f"the proof needs a value for the constant {', '.join(missing)}", claim.file, claim.line)
    proof = _start(claim, substitute(claim.claim, claim.values), claim.assuming)
    proof.scope.variables |= set(claim.variables)
    theorem = closed(_run(claim, proof, claim.proof), claim.bound if claim.constants else (), claim.assuming)
    existence, choices = claim.statement, []
    for constant, depends in claim.constants.items():
        choices.append((existence, Lambda(list(depends), claim.values[constant])))
        existence = existence.args[0](choices[-1][1])
    for existence, value in reversed(choices):
        theorem = witnessed(existence, value, theorem)
    return _checked(claim, claim.statement, theorem, proof)


@_once
def prove_defined(claim: Claim) -> Derivation:
    """Each hypothesis has a value given those before it, and the conclusion given all, whatever the constants."""
    theorems, scope = [], _start(claim, FALSE).scope
    for count, term in enumerate([*claim.assuming, claim.conclusion]):
        assumed = claim.assuming[:count]
        scope = scope.assuming(assumed[-1:])
        theorem, proof = None, Proof(scope.child(), defined(term), _theorem_of)
        if count < len(claim.assuming) or not proof.goal.args:  # most hypotheses need no help
            with contextlib.suppress(ProofError):
                theorem = _run(claim, proof, None)
        if theorem is None:
            proof = Proof(scope.child(), defined(term), _theorem_of)
            steps = prove(claim).steps if claim.proof else []
            earlier = [step.theorem for step in steps if step.theorem and not step.depth]
            proof.scope.add(*(known for known in earlier if known.hypotheses <= set(assumed)))
            theorem = _run(claim, proof, claim.definedness)
        theorems.append(closed(theorem, premises=assumed))
    terms = enumerate([*claim.assuming, claim.conclusion])
    wanted = And(*(Implies(claim.assuming[:count], defined(term)) for count, term in terms))
    return _checked(claim, wanted, kernel.conjoin(*theorems), proof)


def negation(claim: Claim) -> Term:
    """What a refutation proves: the claim fails where its `nontrivial` conditions hold and its terms have values."""
    conditions = [defined(Implies(claim.assuming, claim.conclusion))]
    body = ForAll(claim.bound, *claim.assuming, *claim.nontrivial, *conditions, claim.conclusion)
    return Not(substitute(Exists(list(claim.choices.values()), body) if claim.constants else body, claim.types))


@_once
def refute(claim: Claim) -> Derivation:
    """The negation, by the claim's refutation script."""
    if claim.refutation is None:
        raise ProofError("there is no refutation script", claim.file, claim.line)
    proof = _start(claim, negation(claim))
    proof.supposed = proof.suppose_not()
    return _checked(claim, negation(claim), _run(claim, proof, claim.refutation), proof)


def satisfiable(claim: Claim) -> Term:
    """Some values meet the hypotheses, the premises inside the conclusion, and the claim's `nontrivial` conditions."""
    conditions, conclusion = list(claim.assuming), substitute(claim.claim, claim.values)
    inner: list[Term] = []
    while conclusion.op in (FORALL, IMPLIES):
        if conclusion.op is IMPLIES:
            conditions.append(conclusion.args[0])
            conclusion = conclusion.args[1]
        else:
            variable, conclusion = opened(conclusion.args[0], *inner)
            inner.append(variable)
    body = And(*conditions, *claim.nontrivial)
    outer = [variable for variable in dict.fromkeys([*claim.bound, *free_variables(body)]) if variable not in inner]
    bound = [variable for variable in (*outer, *inner) if variable.type is not TYPE and variable in body.free]
    return substitute(Exists(bound, body), claim.types)


@_once
def prove_example(claim: Claim) -> Derivation:
    """That the hypotheses can be met, by the claim's example script."""
    if claim.example is None:
        raise ProofError("no example was found, and there is no example script", claim.file, claim.line)
    proof = _start(claim, satisfiable(claim))
    return _checked(claim, satisfiable(claim), _run(claim, proof, claim.example), proof)


@_once
def prove_vacuous(claim: Claim) -> Derivation:
    """That the hypotheses contradict each other, by the automation."""
    proof = _start(claim, FALSE, claim.assuming)
    theorem = closed(_run(claim, proof, None), premises=claim.assuming)
    return _checked(claim, Implies(claim.assuming, FALSE), theorem, proof)
