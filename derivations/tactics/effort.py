"""How hard the prover tries, and how far it has come with a step."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from derivations.trusted.terms.core import Term


class Effort(IntEnum):
    SIDE = 0  # one linear query, and rules for predicates
    USUAL = 1
    FULL = 2  # nonlinear arithmetic too


class ExhaustedError(Exception):
    """A step has tried too many subgoals."""


@dataclass
class Progress:
    """Shared by all the subgoals of a step."""

    subgoals: int = 0
    thorough: bool = True  # whether to try also what seldom helps
    nonlinear_calls: int = 0
    open: list[Term] = field(default_factory=list)
