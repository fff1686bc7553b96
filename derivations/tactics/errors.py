"""How a proof fails."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from derivations.trusted.terms.core import Term


class ProofError(Exception):
    """A step that is not justified. `goal` and `hypotheses` let the search look for a counterexample to it."""

    def __init__(
        self, problem: str, file: str = "", line: int = 0, goal: Term | None = None, hypotheses: Sequence[Term] = ()
    ) -> None:
        super().__init__(problem)
        self.problem, self.file, self.line, self.goal, self.hypotheses = problem, file, line, goal, tuple(hypotheses)

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.line}: {self.problem}" if self.file else self.problem
