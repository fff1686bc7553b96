"""A tie: a term and an independent function, evaluated side by side on generated inputs."""

from __future__ import annotations

import pkgutil
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from derivations.tactics.claims import Claim
from derivations.tactics.theories import caller
from derivations.trusted.terms.core import Operator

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
    given: Callable[..., Any] | None = None  # the function, if it is not to be imported by its name

    @property
    def function(self) -> Callable[..., Any]:
        return self.given or pkgutil.resolve_name(self.name)

    @property
    def id(self) -> str:
        return f"tie-{self.subject}-{self.name.rpartition('.')[2]}"

    @property
    def home(self) -> str:
        """The file of the function."""
        return self.function.__module__.replace(".", "/") + ".py"

    def disagreement(self) -> str:
        function, rng = self.function, np.random.default_rng(zlib.crc32(self.id.encode()))
        telling = False
        for number in range(1, self.trials + 1):
            symbolic, numeric = (np.squeeze(np.asarray(value, float)) for value in self.trial(function, rng))
            close = symbolic.shape == numeric.shape and np.allclose(symbolic, numeric, rtol=self.tolerance, atol=1e-12)
            if not close or not np.isfinite(symbolic).all():
                return f"on input {number} the term gives {symbolic}, and {self.name} gives {numeric}"
            telling |= bool(np.abs(symbolic).max() > 1e-6)
        return "" if telling else "both sides are zero on every input, which shows nothing"


def tie(
    subject: Operator | Claim | str,
    function: Callable[..., Any] | str,
    *,
    tolerance: float = TOLERANCE,
    trials: int = TRIALS,
) -> Callable[[Trial], Trial]:
    """Decorate a trial that ties a definition or a claim to a function, or to the one with this dotted name.

    The trial gets the function and a random generator, and returns the value of the term and that of the function.
    """
    theory = caller()[0]
    about = subject if isinstance(subject, str) else subject.id if isinstance(subject, Claim) else subject.name
    name, given = (function, None) if isinstance(function, str) else (function.__name__, function)

    def register(trial: Trial) -> Trial:
        theory.keep(Tie(about, name, trial, tolerance, trials, given))
        return trial

    return register
