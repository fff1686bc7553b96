"""A tie: a term and a function of `numeric`, evaluated side by side on generated inputs."""

from __future__ import annotations

import pkgutil
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from derivations.evaluate import evaluate
from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS
from derivations.trusted.terms.core import LAMBDA, Lambda, Operator, Term, free_variables, opened, rebuild
from derivations.trusted.terms.logic import AND, EXISTS, FORALL, IMPLIES
from derivations.trusted.terms.scalars import LE, LT

TRIALS = 12
TOLERANCE = 1e-8

Trial = Callable[[Any, np.random.Generator], tuple[Any, Any]]
"""Given the function and a source of inputs, the value of the term and that of the function."""


@dataclass(frozen=True)
class Tie:
    subject: str  # the name of a definition, or the id of a claim
    name: str  # such as numeric.rip
    trial: Trial
    tolerance: float = TOLERANCE
    trials: int = TRIALS

    @property
    def id(self) -> str:
        return f"tie-{self.subject}-{self.name.rpartition('.')[2]}"

    @property
    def home(self) -> str:
        """The file of the function."""
        return pkgutil.resolve_name(self.name).__module__.replace(".", "/") + ".py"

    def disagreement(self) -> str:
        function, rng = pkgutil.resolve_name(self.name), np.random.default_rng(zlib.crc32(self.id.encode()))
        telling = False
        for number in range(1, self.trials + 1):
            symbolic, numeric = (np.squeeze(np.asarray(value, float)) for value in self.trial(function, rng))
            close = symbolic.shape == numeric.shape and np.allclose(symbolic, numeric, rtol=self.tolerance, atol=1e-12)
            if not close or not np.isfinite(symbolic).all():
                return f"on input {number} the term gives {symbolic}, and {self.name} gives {numeric}"
            telling |= bool(np.abs(symbolic).max() > 1e-6)
        return "" if telling else "both sides are zero on every input, which shows nothing"


TIES: list[Tie] = []


def tie(subject: Operator | str, name: str, **options: Any) -> Callable[[Trial], Trial]:
    """Decorate the trial that ties a definition, or the claim with this id, to `numeric.NAME`."""

    def register(trial: Trial) -> Trial:
        TIES.append(Tie(subject if isinstance(subject, str) else subject.name, f"numeric.{name}", trial, **options))
        return trial

    return register


def value(term: Term, named: Mapping[str, Any], *, numbers: Literal["float", "rigorous"] = "float") -> Any:
    """A term at values given by the names of its variables."""
    return evaluate(term, {x: named[x.data] for x in free_variables(term) if x.data in named}, numbers=numbers)


def at(definition: Operator, *args: Any, **others: Any) -> Any:
    """A definition at these arguments. `others` gives the dimensions and sizes that they do not show."""
    named = {param.data: arg for param, arg in zip(definition.params, args, strict=True)}
    return value(definition(*definition.params), named | others)


def _inequalities(formula: Term) -> list[Term]:
    if formula.op in (AND, IMPLIES):
        return [found for part in formula.args[formula.op is IMPLIES :] for found in _inequalities(part)]
    if formula.op in (EXISTS, FORALL):
        return _inequalities(opened(formula.args[0])[1])
    if formula.op.name == "with_probability":
        return _inequalities(opened(formula.args[-1])[1])
    return [formula] if formula.op in (LE, LT) or formula.op.name == "at_most" else []


def claim_named(id_: str) -> Claim:
    for claim in CLAIMS:
        if claim.id == id_ and claim.module.startswith("derivations."):
            return claim
    raise LookupError(f"no claim has the id {id_}")


def sides(id_: str, which: int = -1) -> tuple[Term, ...]:
    """The smaller and the larger side of one of the inequalities that a claim asserts; by default the last."""
    return _inequalities(claim_named(id_).claim)[which].args


def rewritten(term: Term, rules: Mapping[str, Callable[[Term], Term]]) -> Term:
    """A term in which each use of an operator that has a rule is replaced by what the rule makes of it."""
    if term.op.name in rules:
        return rewritten(rules[term.op.name](term), rules)
    if term.op is LAMBDA:
        variable, body = opened(term)
        return Lambda(variable, rewritten(body, rules))
    return rebuild(term, [rewritten(arg, rules) for arg in term.args]) if term.args else term


def sequence(rows: Any) -> Callable[[int], Any]:
    """The rows of an array, as a function of an index that counts from 1."""
    return lambda index: rows[index - 1]
