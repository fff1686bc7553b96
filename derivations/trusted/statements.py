"""A statement, and the formulas that the kernel must accept for each verdict on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from derivations.trusted.terms.core import (
    REAL,
    TYPE,
    VAR,
    Function,
    Like,
    Term,
    TermError,
    Var,
    as_term,
    free_variables,
    opened,
    require_closed,
    substitute,
    subterms,
)
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import FALSE, FORALL, IMPLIES, And, Exists, ForAll, Implies, Not, formula


def check_names(*terms: Term) -> None:
    """Refuse two variables, or two operators, under one name: a reader could not tell them apart."""
    seen: dict[object, Term] = {}
    for variable in free_variables(*terms):
        other = seen.setdefault(variable.data, variable)
        if other is not variable:
            raise TermError(f"two variables are named {variable}: one of type {other.type}, one of {variable.type}")
    named = {part.op.name: part.op for term in terms for part in subterms(term) if part.op.params}
    for op in (part.op for term in terms for part in subterms(term) if part.op.params):
        if named[op.name] is not op:
            raise TermError(f"one statement uses two different definitions of {op.name}; keep one, or rename one")


@dataclass(frozen=True, eq=False)
class Statement:
    """For all values of the free variables, the hypotheses in `assuming` imply `claim`.

    Each key of `constants` is a real variable that means "there is a constant, which depends only on these
    variables". `links` are the relations of a chain whose ends `claim` compares. The other fields only narrow
    what counts as evidence: an example or a counterexample must also meet the `nontrivial` conditions, and a proof
    that there is one takes these `types` for the type variables and these `values` for the constants.
    """

    id: str
    claim: Term
    assuming: Sequence[Term] = ()
    constants: Mapping[Term, Sequence[Term]] = field(default_factory=dict)
    links: Sequence[Statement] = ()
    nontrivial: Sequence[Term] = ()
    types: Mapping[Term, Term] = field(default_factory=dict)
    values: Mapping[Term, Like] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.assuming, Term):
            raise TermError("`assuming` takes a list of hypotheses, such as assuming=[x > 0]")
        vars(self).update(
            claim=require_closed(formula(self.claim)),
            assuming=tuple(require_closed(formula(hypothesis)) for hypothesis in self.assuming),
            constants=MappingProxyType({constant: tuple(depends) for constant, depends in self.constants.items()}),
            links=tuple(self.links),
            nontrivial=tuple(self.nontrivial),
            types=MappingProxyType(dict(self.types)),
            values=MappingProxyType(dict(self.values)),
        )
        check_names(self.claim, *self.assuming)
        for constant, depends in self.constants.items():
            if constant.op is not VAR or constant.type is not REAL or constant not in self.claim.free:
                raise TermError(f"{self.id}: the constant {constant} must be a real variable of the claim")
            if any(constant in hypothesis.free for hypothesis in self.assuming):
                raise TermError(f"{self.id}: the constant {constant} cannot appear in a hypothesis")
            if any(variable not in self.variables or variable.type.free for variable in depends):
                raise TermError(f"{self.id}: {constant} may depend only on scalar variables of the claim")
        for constant, value in self.values.items():
            if constant not in self.constants or not as_term(value).free <= set(self.constants[constant]):
                raise TermError(f"{self.id}: the value of {constant} may mention only what that constant depends on")
        if any(variable.type is not TYPE for variable in self.types):
            raise TermError(f"{self.id}: `types` gives values to type variables only")

    @cached_property
    def variables(self) -> list[Term]:
        """The universal variables, each after the dimensions and type variables in its type."""
        return [variable for variable in free_variables(self.claim, *self.assuming) if variable not in self.constants]

    @cached_property
    def bound(self) -> list[Term]:
        """The variables that are not types."""
        return [variable for variable in self.variables if variable.type is not TYPE]

    @cached_property
    def choices(self) -> dict[Term, Term]:
        """For each constant, a variable for the function that chooses it from what it may depend on."""
        return {
            constant: Var(constant.data, Function(*(variable.type for variable in depends), REAL))
            for constant, depends in self.constants.items()
        }

    @cached_property
    def conclusion(self) -> Term:
        """`claim`, with each constant written as a function of what it may depend on."""
        return substitute(self.claim, {c: self.choices[c](*depends) for c, depends in self.constants.items()})

    @cached_property
    def holds(self) -> Term:
        """The statement as one formula. Constants are chosen before every other variable."""
        body = Implies(self.assuming, self.conclusion)
        return Exists(list(self.choices.values()), ForAll(self.bound, body)) if self.constants else body

    @cached_property
    def has_values(self) -> Term:
        """Each hypothesis has a value given those before it, and the conclusion given all, whatever the constants."""
        terms = enumerate([*self.assuming, self.conclusion])
        return And(*(Implies(self.assuming[:count], defined(term)) for count, term in terms))

    @cached_property
    def fails(self) -> Term:
        """The statement fails somewhere that its `nontrivial` conditions hold and its terms have values."""
        valued = defined(Implies(self.assuming, self.conclusion))
        body = ForAll(self.bound, *self.assuming, *self.nontrivial, valued, self.conclusion)
        return Not(substitute(Exists(list(self.choices.values()), body) if self.constants else body, self.types))

    @cached_property
    def satisfiable(self) -> Term:
        """Some values meet the hypotheses, the premises inside the conclusion, and the `nontrivial` conditions."""
        conditions, conclusion = list(self.assuming), substitute(self.claim, self.values)
        inner: list[Term] = []
        while conclusion.op in (FORALL, IMPLIES):
            if conclusion.op is IMPLIES:
                conditions.append(conclusion.args[0])
                conclusion = conclusion.args[1]
            else:
                variable, conclusion = opened(conclusion.args[0], *inner)
                inner.append(variable)
        body = And(*conditions, *self.nontrivial)
        outer = [variable for variable in dict.fromkeys([*self.bound, *free_variables(body)]) if variable not in inner]
        bound = [variable for variable in (*outer, *inner) if variable.type is not TYPE and variable in body.free]
        return substitute(Exists(bound, body), self.types)

    @cached_property
    def vacuous(self) -> Term:
        """The hypotheses contradict one another."""
        return Implies(self.assuming, FALSE)

    def special_case(self, values: Mapping[Term, Term], conditions: Sequence[Term]) -> tuple[Statement, Statement]:
        """The claim at these values, under `conditions` alone; and the statement that those conditions suffice.

        They suffice if the values exist and there the hypotheses hold, as does `nontrivial`, and all has a value.
        """
        met = [*self.assuming, *self.nontrivial]
        needed = substitute(And(*map(defined, [*met, self.claim]), *met), values)
        return (
            Statement(self.id, substitute(self.claim, values), conditions),
            Statement(self.id, And(*map(defined, values.values()), needed), conditions),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Fact(Statement):
    """A statement that is believed without proof. `source` gives its usual name, and `book` a place that has it.

    A `cited` one is a research result and not a textbook's. Each verdict that uses it says so.
    """

    source: str
    book: str = ""
    cited: bool = False
