"""A claim: one statement, with what is said about it and the scripts that try to prove it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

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
    require_closed,
    substitute,
)
from derivations.trusted.terms.logic import Exists, ForAll, Implies, formula

if TYPE_CHECKING:
    from derivations.tactics.proof import Proof

Script = Callable[["Proof"], None]
Kind = Literal["fact", "cited", "lemma", "result"]
Verdict = Literal["proved", "refuted", "ill-defined", "vacuous", "assumed", "open"]
Weight = Literal["substantive", "edge", "slip", "reading"]
Use = Literal["auto", "monotone", "computable"]


def check_names(*terms: Term) -> None:
    """Refuse two variables of different type under one name."""
    seen: dict[object, Term] = {}
    for variable in free_variables(*terms):
        other = seen.setdefault(variable.data, variable)
        if other is not variable:
            raise TermError(f"two variables are named {variable}: one of type {other.type}, one of {variable.type}")


@dataclass(frozen=True)
class Instance:
    """A claim or an earlier step, with values for some of its variables."""

    source: object
    args: tuple[Like, ...]
    named: Mapping[str, Like]


@dataclass(eq=False)
class Claim:
    """For all values of the free variables, the hypotheses in `assuming` imply `claim`.

    Each key of `constants` is a real variable that means "there is a constant, which depends only on these
    variables", and `values` gives the one that the proof uses. A script in `proof` proves the claim, one in
    `refutation` its negation, and one in `example` that the hypotheses can be met. `expect` is the verdict that the
    audit must compute. `use` hands a fact or lemma to the automation: "auto" for signs and side conditions,
    "monotone" for comparing two terms part by part, and "computable" for an equation by which the evaluator may
    compute a definition.
    """

    id: str
    claim: Term
    assuming: Sequence[Term] = ()
    constants: Mapping[Term, Sequence[Term]] = field(default_factory=dict)
    values: Mapping[Term, Like] = field(default_factory=dict)  # for the constants, in the proof
    kind: Kind = "result"
    expect: Verdict = "proved"
    title: str = ""
    source: str = ""  # the textbook name of a fact, or the reference of a cited result
    reading: str = ""  # each choice made in reading the printed text
    note: str = ""  # such as how the proof differs from the printed one, or where an open claim sticks
    erratum: str = ""
    weight: Weight | None = None
    repair: str | None = None  # the id of the nearest true statement
    nontrivial: Sequence[Term] = ()  # what each example and counterexample must also meet, so as not to be degenerate
    use: Use | None = None
    triggers: Sequence[Term] = ()  # terms whose presence calls for this rule, if not those of its conclusion
    proof: Script | None = None
    refutation: Script | None = None
    types: Mapping[Term, Term] = field(default_factory=dict)  # for type variables, in a refutation or an example
    example: Script | None = None
    definedness: Script | None = None
    module: str = ""
    file: str = ""
    line: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.assuming, Term):
            raise TermError("`assuming` takes a list of hypotheses, such as assuming=[x > 0]")
        self.claim = require_closed(formula(self.claim))
        self.assuming = tuple(require_closed(formula(hypothesis)) for hypothesis in self.assuming)
        check_names(self.claim, *self.assuming)
        for name, allowed in (("expect", Verdict), ("weight", Weight), ("use", Use)):
            if getattr(self, name) not in (*get_args(allowed), *([] if name == "expect" else [None])):
                raise ValueError(f"{self.id}: {name} must be one of {', '.join(get_args(allowed))}")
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

    @cached_property
    def variables(self) -> list[Term]:
        """The universal variables, each after the dimensions and type variables in its type."""
        return [variable for variable in free_variables(self.claim, *self.assuming) if variable not in self.constants]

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
    def bound(self) -> list[Term]:
        """The variables that are not types."""
        return [variable for variable in self.variables if variable.type is not TYPE]

    @cached_property
    def statement(self) -> Term:
        """The one formula that the kernel must accept. Constants are chosen before every other variable."""
        body = Implies(self.assuming, self.conclusion)
        return Exists(list(self.choices.values()), ForAll(self.bound, body)) if self.constants else body

    def __call__(self, *args: Like, **named: Like) -> Instance:
        """The claim at these values, as a reason for a step. The other variables are found by matching."""
        return Instance(self, args, named)

    def exemplified(self, script: Script) -> Script:
        """Decorate a script that proves that the hypotheses can be met, where no example can be evaluated."""
        self.example = script
        return script

    def well_defined(self, script: Script) -> Script:
        """Decorate a script whose steps help to show that the terms of the claim have values."""
        self.definedness = script
        return script

    def __repr__(self) -> str:
        return self.id
