"""A tie: a term and a function of `numeric`, evaluated side by side on generated inputs."""

from __future__ import annotations

import pkgutil
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from derivations.evaluate import evaluate
from derivations.tactics.claims import Claim
from derivations.terms.core import Operator, Term, free_variables

TRIALS = 12
TOLERANCE = 1e-8

Trial = Callable[[Any, np.random.Generator], tuple[Any, Any]]
"""Given the function and a source of inputs, the value of the term and that of the function."""


@dataclass(frozen=True)
class Tie:
    subject: str  # the name of a definition, or the id of a claim
    name: str  # such as numeric.rip
    trial: Trial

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
        for number in range(1, TRIALS + 1):
            symbolic, numeric = (np.squeeze(np.asarray(value, float)) for value in self.trial(function, rng))
            close = symbolic.shape == numeric.shape and np.allclose(symbolic, numeric, rtol=TOLERANCE, atol=1e-12)
            if not close or not np.isfinite(symbolic).all():
                return f"on input {number} the term gives {symbolic}, and {self.name} gives {numeric}"
            telling |= bool(np.abs(symbolic).max() > 1e-6)
        return "" if telling else "both sides are zero on every input, which shows nothing"


TIES: list[Tie] = []


def tie(subject: Operator | Claim, name: str) -> Callable[[Trial], Trial]:
    """Decorate the trial that ties a definition or a claim to `numeric.NAME`."""

    def register(trial: Trial) -> Trial:
        TIES.append(Tie(subject.id if isinstance(subject, Claim) else subject.name, f"numeric.{name}", trial))
        return trial

    return register


def value(term: Term, named: Mapping[str, Any]) -> Any:
    """A term at values given by the names of its variables."""
    return evaluate(term, {x: named[x.data] for x in free_variables(term) if x.data in named}, numbers="float")


def at(definition: Operator, *args: Any, **others: Any) -> Any:
    """A definition at these arguments. `others` gives the dimensions and sizes that they do not show."""
    named = {param.data: arg for param, arg in zip(definition.params, args, strict=True)}
    return value(definition(*definition.params), named | others)
