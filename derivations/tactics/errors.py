"""How a proof fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from derivations.trusted.terms.core import Term


class ProofError(Exception):
    """A step that is not justified. `goal` and `hypotheses` let the search look for a counterexample to it.

    Most failures are attempts that nobody reads of, so the problem may be given as a function that words it.
    """

    def __init__(
        self,
        problem: str | Callable[[], str],
        file: str = "",
        line: int = 0,
        goal: Term | None = None,
        hypotheses: Sequence[Term] = (),
    ) -> None:
        super().__init__()
        self._problem, self.file, self.line, self.goal, self.hypotheses = problem, file, line, goal, tuple(hypotheses)

    @cached_property
    def problem(self) -> str:
        return self._problem if isinstance(self._problem, str) else self._problem()

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.line}: {self.problem}" if self.file else self.problem

    def __reduce__(self) -> tuple[type[ProofError], tuple[str, str, int]]:
        return ProofError, (self.problem, self.file, self.line)  # terms cannot leave a process
