"""A general theorem as rules "premises imply conclusion", with unknowns in place of its variables."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from derivations.tactics.derived import closed, forward, unabbreviated
from derivations.tactics.matching import LITERAL, Binding, spine, unknowns, values
from derivations.tactics.shapes import (
    ALGEBRAIC,
    COMPARISONS,
    PIECEWISE,
    atoms,
    is_abbreviation,
    is_arithmetical,
    is_logical,
    leaves,
    operators,
)
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import APPLY, LAMBDA, VAR, Operator, Term, TermError, Var, substitute
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, conjuncts
from derivations.trusted.terms.scalars import POW


def once(derive: Callable[[], Theorem]) -> Callable[[], Theorem]:
    """Like `functools.cache`, which takes ten times as long to set up."""
    found: list[Theorem] = []

    def remembered() -> Theorem:
        if not found:
            found.append(derive())
        return found[0]

    return remembered


@dataclass(eq=False)
class Schema:
    """`derive` proves the conclusion from the premises. It runs on first use, so an unused lemma is never proved."""

    name: str
    premises: tuple[Term, ...]
    conclusion: Term
    derive: Callable[[], Theorem]
    given: tuple[Term, ...] = ()  # the triggers, if the claim names its own
    _instances: dict[tuple[Term, ...], Theorem | None] = field(default_factory=dict)

    @cached_property
    def theorem(self) -> Theorem:
        return closed(self.derive(), premises=self.premises)

    @cached_property
    def variables(self) -> list[Term]:
        """The unknowns, each after those in its type."""
        found = {v for term in (self.conclusion, *self.premises) for v in term.free if v.data in unknowns(term)}
        return sorted(found, key=lambda variable: (len(variable.type.free), variable.data))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(variable.data for variable in self.variables)

    @cached_property
    def patterns(self) -> list[Term]:
        """The terms whose presence in a goal suggests an instance, those with the most unknowns first."""
        found = list(self.given or dict.fromkeys(part for atom in atoms(self.conclusion) for part in _patterns(atom)))
        if not self.given and not any(unknowns(pattern) >= unknowns(self.conclusion) for pattern in found):
            found = [
                *found,
                *(p for term in self.premises for atom in atoms(term) for p in _patterns(atom) if p.op is APPLY),
            ]
        return sorted(found, key=lambda pattern: (-len(unknowns(pattern)), -pattern.size))

    @cached_property
    def triggers(self) -> list[Term]:
        """The patterns that fix as many unknowns as one pattern can."""
        most = len(unknowns(self.patterns[0])) if self.patterns else 0
        return [pattern for pattern in self.patterns if self.given or len(unknowns(pattern)) == most]

    @cached_property
    def conditions(self) -> list[Term]:
        """The parts of the premises, those that say most about the unknowns first."""
        found = [part for premise in self.premises for part in conjuncts(premise)]
        return sorted(found, key=lambda part: (part.op in COMPARISONS or is_logical(part), -part.size))

    @cached_property
    def main_premise(self) -> Term:
        """The premise that calls for a forward rule: the one that it names as its trigger, or else the largest."""
        named = [premise for premise in self.premises if premise in self.given]
        return max(named or self.premises, key=lambda premise: (not is_arithmetical(premise), premise.size))

    def instance(self, binding: Binding) -> Theorem | None:
        """The chain of implications at these values, if they have the right types."""
        key = tuple([binding[variable.data] for variable in self.variables])
        if key not in self._instances:
            theorem = self.theorem
            try:
                self._instances[key] = kernel.instantiate(theorem, values(theorem.conclusion, binding))
            except TermError:
                self._instances[key] = None
        return self._instances[key]

    def consequence(self, known: Schema) -> Schema | None:
        """The rule that is left of a forward rule when what is known meets its main premise."""
        binding = next(LITERAL.match(self.main_premise, known.conclusion, {}), None)
        if binding is None:
            return None
        at: dict[Term, Term] = {}
        for variable in self.variables:  # those that stay unknown must not clash with the unknowns of the known rule
            at[variable] = binding.get(variable.data, Var(f"{variable.data}'", substitute(variable.type, at)))
        if substitute(self.main_premise, at) is not known.conclusion:
            return None

        def derive() -> Theorem:
            implication = kernel.instantiate(kernel.discharge(self.main_premise, self.derive()), at)
            return kernel.modus_ponens(implication, known.derive())

        others = [substitute(premise, at) for premise in self.premises if premise is not self.main_premise]
        found = Schema(self.name, (*known.premises, *others), substitute(self.conclusion, at), once(derive))
        if not unknowns(found.conclusion):
            found.given = tuple(sorted(leaves(found.conclusion), key=lambda leaf: (-leaf.size, leaf.tie))[:1])
        return found

    def unfolded(self, definitions: Collection[Operator]) -> list[Schema]:
        """The rule with these definitions written out in its conclusion, if it has any of them."""
        if operators(self.conclusion).isdisjoint(definitions):
            return []
        meaning = kernel.unfold(self.conclusion, definitions)
        return schemas(self.name, meaning.conclusion.args[1], lambda: forward(meaning, self.derive()), self.premises)


def is_flexible(pattern: Term) -> bool:
    """An unknown, or an unknown function at some points: it would match anything."""
    head = spine(pattern)[0]
    return head.op is VAR and head.data in unknowns(head)


@cache
def _patterns(term: Term) -> tuple[Term, ...]:
    return tuple(_found_in(term))


def _found_in(term: Term) -> Iterator[Term]:
    if not unknowns(term) or is_flexible(term) or term.op is LAMBDA:
        return
    if term.op not in COMPARISONS and term.op not in ALGEBRAIC and not is_logical(term):
        yield term
        if term.op is not POW and term.op not in PIECEWISE:
            return
    inner = [pattern for arg in term.args for pattern in _patterns(arg)]
    yield from inner
    if term.op in COMPARISONS:
        yield from (side for side in term.args if side.op in ALGEBRAIC and unknowns(side))


def schemas(
    name: str, formula: Term, derive: Callable[[], Theorem], premises: tuple[Term, ...] = (), *, unfold: bool = True
) -> list[Schema]:
    """The rules in a formula, through its quantifiers, implications, conjunctions and, if asked, definitions."""
    derive = once(derive)

    def within(part: Term, step: Callable[[Theorem], Theorem], *more: Term) -> list[Schema]:
        return schemas(name, part, lambda: step(derive()), premises + more, unfold=unfold)

    if formula.op is FORALL:
        taken = unknowns(formula).union(*map(unknowns, premises))
        point = Var(next(f"?{n}" for n in range(len(taken) + 1) if f"?{n}" not in taken), formula.args[0].type.args[0])
        return within(formula.args[0](point), lambda theorem: kernel.specialise(theorem, point))
    if formula.op is IMPLIES:
        premise, conclusion = formula.args
        return within(conclusion, lambda theorem: kernel.modus_ponens(theorem, kernel.assume(premise)), premise)
    if formula.op is AND:
        return [
            schema
            for index, part in enumerate(formula.args)
            for schema in within(part, lambda theorem, index=index: kernel.conjunct(theorem, index))  # type: ignore[misc]
        ]
    found = [Schema(name, premises, formula, derive)]
    if unfold and is_abbreviation(formula):
        meaning = unabbreviated(formula)
        found += within(meaning.conclusion.args[1], lambda theorem: forward(meaning, theorem))
    return found


def as_unknowns(variables: Sequence[Term]) -> dict[Term, Term]:
    """An unknown for each variable, which must come after the variables in its type."""
    renaming: dict[Term, Term] = {}
    for variable in variables:
        renaming[variable] = Var(f"?{variable.data}", substitute(variable.type, renaming))
    return renaming
