"""What the methods build theorems with: small laws, polynomial identities, lemmas and side conditions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from derivations.tactics.automatic.hints import Stuck
from derivations.tactics.claims import Claim
from derivations.tactics.clock import tick
from derivations.tactics.derived import applied, backward, chained, flipped, forward, reflexive
from derivations.tactics.effort import Effort, ExhaustedError
from derivations.tactics.errors import ProofError
from derivations.tactics.establish import prove
from derivations.tactics.proof import Proof
from derivations.tactics.prover import Prover
from derivations.tactics.scope import Scope
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.terms.core import BOOL, LAMBDA, NUMBER, VAR, Like, Mat, Term, Var, as_term, rebuild
from derivations.trusted.terms.logic import IMPLIES, Eq, Implies, Not
from derivations.trusted.terms.scalars import ADD, DIV, MUL, NEG, POW, SUB

MAX_POWER = 12
"""The ring rule multiplies out no higher power."""

_CASE, _GOAL = Var("case", BOOL), Var("goal", BOOL)


def right(theorem: Theorem) -> Term:
    """The right side of an equation or a comparison."""
    return theorem.conclusion.args[1]


def _by_ring(left: Term, other: Term) -> Theorem:
    first, second = kernel.ring(left), kernel.ring(other)
    if right(first) is not right(second):
        raise ProofError("two polynomials differ")
    return chained(first, flipped(second))


@cache
def _law(formula: Term) -> Theorem:
    with suppress(KernelError, ProofError):
        return _by_ring(*formula.args) if formula.op is Eq else kernel.arithmetic(formula)
    return kernel.arithmetic(formula, nonlinear=True)


def law(formula: Term, values: Mapping[Term, Like], *premises: Theorem) -> Theorem:
    """A small truth of arithmetic, proved once about variables, at these values and with these premises."""
    theorem = kernel.instantiate(_law(formula), values)
    for premise in premises:
        theorem = kernel.modus_ponens(theorem, premise)
    return theorem


def either(case: Term, holds: Theorem, fails: Theorem) -> Theorem:
    """What is shown both where a formula holds and where it fails."""
    cases = Implies([IMPLIES(_CASE, _GOAL), IMPLIES(Not(_CASE), _GOAL)], _GOAL)
    both = kernel.discharge(case, holds), kernel.discharge(Not(case), fails)
    return law(cases, {_CASE: case, _GOAL: holds.conclusion}, *both)


def is_polynomial(term: Term) -> bool:
    """Whether the outermost operator is one that polynomials are made with."""
    if term.op in (DIV, POW) and term.args[1].op is NUMBER:
        return bool(term.args[1].data) if term.op is DIV else term.args[1].data in range(MAX_POWER + 1)
    return term.op in (NUMBER, ADD, SUB, NEG, MUL)


@cache
def unknowns(term: Term) -> tuple[Term, ...]:
    """The largest parts of a number that are not polynomials in others."""
    if not is_polynomial(term):
        return (term,)
    return tuple(dict.fromkeys(part for arg in term.args for part in unknowns(arg)))


def replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    """With these subterms replaced, outermost first and outside binders."""
    done = dict(values)

    def walk(part: Term) -> Term:
        if part not in done:
            done[part] = rebuild(part, list(map(walk, part.args))) if part.args and part.op is not LAMBDA else part
        return done[part]

    return walk(term)


def generic(count: int) -> list[Term]:
    """Real variables that no claim has."""
    return [Var(f"%{index}") for index in range(count)]


@cache
def identity(left: Term, other: Term) -> Theorem:
    """⊢ left = other, for two ways to write one polynomial. Its unknowns are not looked into."""
    tick()
    if left is other:
        return reflexive(left)
    parts = unknowns(left - other)
    if all(part.op is VAR for part in parts):
        return _by_ring(left, other)
    names = dict(zip(parts, generic(len(parts)), strict=True))
    plain = _by_ring(replaced(left, names), replaced(other, names))
    return kernel.instantiate(plain, {name: part for part, name in names.items()})


def restated(theorem: Theorem, equation: Theorem) -> Theorem:
    """From a comparison with a on the right, and a = b, the same comparison with b."""
    said = theorem.conclusion
    return forward(applied(lambda hole: said.op(said.args[0], hole), equation), theorem)


def rewritten(term: Term, step: Callable[[Term], Theorem | None]) -> Theorem:
    """⊢ term = the term with an equation applied to each outermost part, outside binders, that `step` has one for."""
    found = step(term)
    if found is not None:
        return found
    theorem = reflexive(term)
    for index, arg in enumerate(term.args if term.op is not LAMBDA else ()):
        inner = rewritten(arg, step)
        if right(inner) is not arg:
            args = right(theorem).args
            context = lambda hole: rebuild(term, [*args[:index], hole, *args[index + 1 :]])  # noqa: B023, E731
            theorem = chained(theorem, applied(context, inner))
    return theorem


def going_on(proof: Proof, equation: Theorem) -> None:
    """Go on with the formula that the goal equals."""
    proof.change(right(equation), lambda theorem: backward(equation, theorem))


class Context:
    """The facts of one block. What is shown here adds no step to the proof and no fact to the block."""

    def __init__(self, proof: Proof, *assuming: Term) -> None:
        self.scope = proof.scope.assuming(assuming)
        self.used: dict[Claim, None] = {}
        self._failed: set[tuple[Term, Effort, Scope, int]] = set()

    def ask(self, formula: Term, effort: Effort = Effort.SIDE) -> Theorem | None:
        tick()
        question = formula, effort, self.scope, len(self.scope.written)
        if question not in self._failed:
            with suppress(ExhaustedError):
                if (theorem := Prover(self.scope).solve(formula, effort)) is not None:
                    return theorem
            self._failed.add(question)
        return None

    def shown(self, formula: Term) -> Theorem:
        theorem = self.ask(formula, Effort.FULL)
        if theorem is None:
            raise Stuck("A side condition is not shown", formula)
        return theorem

    def same(self, left: Term, other: Term) -> Theorem:
        """⊢ left = other, where they have one normal form."""
        if not self.scope.same(left, other):
            return self.shown(Eq(left, other))
        return chained(self.scope.link(left), flipped(self.scope.link(other)))

    def lemma(self, claim: Claim, *premises: Theorem, **values: Like) -> Theorem:
        """The conclusion of a claim at these values, which imply its dimensions. Premises not given are shown."""
        tick()
        mapping = {variable: as_term(values[variable.data]) for variable in claim.variables if variable.data in values}
        for variable, value in list(mapping.items()):
            if variable.type.op is Mat:
                mapping |= {a: b for a, b in zip(variable.type.args, value.type.args, strict=True) if a.op is VAR}
        self.used[claim] = None
        theorem, given = kernel.instantiate(prove(claim).theorem, mapping), {one.conclusion: one for one in premises}
        for _ in claim.assuming:
            wanted = theorem.conclusion.args[0]
            theorem = kernel.modus_ponens(theorem, given.get(wanted) or self.shown(wanted))
        return theorem

    def record(self, proof: Proof, theorem: Theorem) -> None:
        """Make a theorem a step of the proof, with the lemmas that were used on the way."""
        proof.uses.update(self.used)
        proof.know(theorem, list(self.used))
        self.used = {}
