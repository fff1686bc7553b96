"""The reasons given for a step, turned into rules for the prover."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from derivations.tactics.claims import Claim, Instance
from derivations.tactics.derived import backward, forward
from derivations.tactics.matching import Binding, Matcher, filled, unknowns, values
from derivations.tactics.prover import Prover
from derivations.tactics.rewriting import Rewriter
from derivations.tactics.schemas import Schema, as_unknowns, schemas
from derivations.tactics.scope import Scope
from derivations.tactics.shapes import is_abbreviation, operators, parts
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import BOOL, TYPE, Like, Term, TermError, as_term, substitute
from derivations.trusted.terms.logic import FORALL, IMPLIES
from derivations.trusted.terms.notions import Notion
from derivations.trusted.terms.signatures import Definition


@dataclass(eq=False)
class Step:
    """A proved formula. Cite it with `by=step`, or at values of its quantified variables with `by=step(a, b)`."""

    formula: Term
    reasons: tuple[str, ...]
    depth: int
    file: str
    line: int
    theorem: Theorem | None = None  # none until its block ends

    def __call__(self, *args: Like) -> Instance:
        return Instance(self, args, {})


@dataclass(frozen=True)
class Rewriting:
    equations: tuple[object, ...]
    expand: bool


def rewriting(*equations: object, expand: bool = False) -> Rewriting:
    """A reason: rewrite the goal with these equations, left to right and under binders, for as long as they apply.

    With `expand`, products are first multiplied out.
    """
    return Rewriting(equations, expand)


def flattened(reasons: object) -> Iterator[object]:
    if isinstance(reasons, list | tuple):
        for reason in reasons:
            yield from flattened(reason)
    else:
        yield reasons


def name_of(reason: object) -> str:
    if isinstance(reason, Instance):
        return name_of(reason.source)
    if isinstance(reason, Rewriting):
        return ", ".join(map(name_of, flattened(reason.equations)))
    if isinstance(reason, Definition | Notion):
        return f"the definition of {reason.name}"
    return (
        reason.id
        if isinstance(reason, Claim)
        else "a known fact"
        if isinstance(reason, Term | str)
        else "an earlier step"
    )


@dataclass
class General:
    """A formula with unknowns, and how to prove it."""

    name: str
    formula: Term
    derive: Callable[[], Theorem]

    def at(self, binding: Binding) -> General:
        known = values(self.formula, binding)
        return General(self.name, filled(self.formula, binding), lambda: kernel.instantiate(self.derive(), known))

    def specialised(self, args: Sequence[Term]) -> General:
        """At values of the outermost quantified variables, which may stand behind premises and definitions."""
        if not args:
            return self
        formula = self.formula
        if formula.op is FORALL:
            inner = General(self.name, formula.args[0](args[0]), lambda: kernel.specialise(self.derive(), args[0]))
            return inner.specialised(args[1:])
        if formula.op is IMPLIES:
            premise = formula.args[0]
            rest = General(
                self.name, formula.args[1], lambda: kernel.modus_ponens(self.derive(), kernel.assume(premise))
            )
            inner = rest.specialised(args)
            return General(
                self.name, IMPLIES(premise, inner.formula), lambda: kernel.discharge(premise, inner.derive())
            )
        if is_abbreviation(formula):
            meaning = kernel.unfold(formula, [formula.op], deep=False)
            inner = General(self.name, meaning.conclusion.args[1], lambda: forward(meaning, self.derive()))
            return inner.specialised(args)
        raise TermError(f"{self.name} has no variable left for {args[0]}")


def _matched(name: str, pattern: Term, value: Term, binding: Binding) -> Binding:
    found = next(Matcher(lambda left, right: left is right).match(pattern, value, binding), None)
    if found is None:
        raise TermError(f"{name} needs type {filled(pattern.type, binding)} for {pattern}, but {value} is {value.type}")
    return found


@cache
def general(claim: Claim, theorem_of: Callable[[Claim], Theorem]) -> General:
    renaming = as_unknowns([variable for variable in claim.variables if variable in claim.statement.free])
    derive = cache(lambda: kernel.instantiate(theorem_of(claim), renaming))
    return General(claim.id, substitute(claim.statement, renaming), derive)


@cache
def schemas_of(claim: Claim, theorem_of: Callable[[Claim], Theorem], unfold: bool) -> list[Schema]:
    source = general(claim, theorem_of)
    found = schemas(source.name, source.formula, source.derive, unfold=unfold)
    for schema in found:
        schema.given = tuple(substitute(term, as_unknowns(claim.variables)) for term in claim.triggers)
    return found


class Reasons:
    """Resolves reasons in one scope. `theorem_of` proves a claim, and `justify` a formula, or they raise."""

    def __init__(
        self,
        theorem_of: Callable[[Claim], Theorem],
        justify: Callable[[Term], Theorem],
        term: Callable[[object], Term] = as_term,
    ) -> None:
        self.theorem_of, self.justify, self.term = theorem_of, justify, term

    def resolve(self, reason: object) -> General:
        if isinstance(reason, Claim):
            return general(reason, self.theorem_of)
        if isinstance(reason, Instance):
            return self._instance(reason)
        if isinstance(reason, str) or (isinstance(reason, Term) and reason.type is BOOL):
            reason = self.justify(self.term(reason))
        theorem = reason.theorem if isinstance(reason, Step) else reason
        if not isinstance(theorem, Theorem):
            raise TermError(f"a reason is a claim, a finished step, a formula or a definition, not {reason!r}")
        return General(name_of(reason), theorem.conclusion, lambda: theorem)

    def _instance(self, instance: Instance) -> General:
        source, args = self.resolve(instance.source), [self.term(arg) for arg in instance.args]
        named = {f"?{name}": self.term(value) for name, value in instance.named.items()}
        variables = {variable.data: variable for variable in source.formula.free if variable.data in unknowns(variable)}
        if isinstance(claim := instance.source, Claim):
            implied = frozenset().union(*(variable.type.free for variable in claim.variables))
            plain = [f"?{v.data}" for v in claim.variables if v not in implied and v.type is not TYPE]
            for name in plain:
                if args and name in variables and name not in named:
                    named[name] = args.pop(0)
        binding: Binding = {}
        for name, value in named.items():
            if name not in variables:
                known = ", ".join(sorted(name[1:] for name in variables))
                raise TermError(f"{source.name} has no variable {name[1:]}; it has {known}")
            binding = _matched(source.name, variables[name], value, binding)
        return source.at(binding).specialised(args)

    def schemas(self, reason: object) -> list[Schema]:
        if isinstance(reason, Claim):
            return schemas_of(reason, self.theorem_of, True)
        source = self.resolve(reason)
        return schemas(source.name, source.formula, source.derive)

    def prepare(self, scope: Scope, goal: Term, by: object) -> tuple[Prover, Term, Callable[[Theorem], Theorem]]:
        """A prover with the cited rules, the goal as unfolded and rewritten, and the way back to the given goal."""
        reasons = list(flattened(by))
        definitions = [reason for reason in reasons if isinstance(reason, Definition | Notion)]
        cited = [
            s
            for reason in reasons
            if not isinstance(reason, Definition | Notion | Rewriting)
            for s in self.schemas(reason)
        ]
        changes = []
        if definitions:
            mentioning = [f.written for f in scope.facts if not operators(f.written.conclusion).isdisjoint(definitions)]
            meanings = [kernel.unfold(term, definitions) for term in parts(goal) if term.op in definitions]
            scope = scope.child(*(forward(kernel.unfold(t.conclusion, definitions), t) for t in mentioning))
            cited += [unfolded for schema in cited for unfolded in schema.unfolded(definitions)]
            cited += [Schema("a definition", (), meaning.conclusion, lambda m=meaning: m) for meaning in meanings]  # type: ignore[misc]
            changes.append(kernel.unfold(goal, definitions))
            goal = changes[-1].conclusion.args[1]
        prover = Prover(scope, cited)
        for reason in reasons:
            if isinstance(reason, Rewriting):
                if reason.expand:
                    changes.append(scope.link(goal))
                    goal = changes[-1].conclusion.args[1]
                equations = [schema for part in flattened(reason.equations) for schema in self.schemas(part)]
                changes.append(Rewriter(equations).rewrite(prover, goal))
                goal = changes[-1].conclusion.args[1]

        def back(theorem: Theorem) -> Theorem:
            for change in reversed(changes):
                theorem = backward(change, theorem)
            return theorem

        return prover, goal, back
