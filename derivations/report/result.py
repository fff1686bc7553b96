"""What `derivations.check` returns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from derivations.audit.findings import Point
from derivations.audit.runner import Audit
from derivations.report import terminal
from derivations.report.encoding import printable
from derivations.report.values import Values, values_at
from derivations.tactics.claims import Claim, Verdict
from derivations.trusted.terms.stack import roomy

if TYPE_CHECKING:
    from derivations.trusted.from_sympy.translation import Translation


class Result:
    """A verdict with its evidence. It has no truth value: compare `verdict` with the one you expect."""

    def __init__(self, audit: Audit, claim: Claim, steps: Sequence[Claim], source: Translation | None) -> None:
        self._audit, self._source, self._finding = audit, source, audit[claim]
        self.claim = claim
        self.received = source.received if source else ""
        """The statement as SymPy handed it over, or "" for a native one."""
        self.steps = [Result(audit, step, (), source) for step in steps]
        """For a chain, the result of each link."""

    @property
    def verdict(self) -> Verdict:
        """One of "proved", "refuted", "ill-defined", "vacuous", "assumed" and "open"."""
        return self._finding.verdict

    @cached_property
    def counterexample(self) -> Values | None:
        """The certified point at which the claim fails, or at which a term has no value."""
        return self._values(self._finding.counterexample)

    @cached_property
    def example(self) -> Values | None:
        """A certified point that meets the hypotheses of a proved claim."""
        return self._values(self._finding.example)

    @property
    def facts(self) -> list[str]:
        """The textbook facts that the verdict rests on."""
        return [ref.id for ref in self._finding.facts]

    @property
    def cited(self) -> list[str]:
        """The cited results and axioms that the verdict takes for granted."""
        return [ref.id for ref in self._finding.cited]

    @property
    def reason(self) -> str:
        """Why the claim is open, or what else there is to know."""
        advice = self._source.advice if self._source and self.verdict == "open" else []
        return "\n".join(self._finding.notes + self._finding.problems + advice)

    def _values(self, point: Point | None) -> Values | None:
        return None if point is None else values_at(point.data, self.claim, self._source)

    def __getstate__(self) -> bytes:
        """SymPy would simplify its expressions as they are unpickled, so the points go in their place."""
        from derivations.audit import pickling

        def state(one: Result) -> dict[str, Any]:
            return vars(one) | {"counterexample": one.counterexample, "example": one.example, "_source": None}

        return pickling.dumps((state(self) | {"steps": []}, [state(step) for step in self.steps]))

    def __setstate__(self, sent: bytes) -> None:
        from derivations.audit import pickling

        whole, steps = pickling.loads(sent, equations=False)
        vars(self).update(whole)
        for state in steps:
            self.steps.append(Result.__new__(Result))
            vars(self.steps[-1]).update(state)

    def __bool__(self) -> NoReturn:
        raise TypeError(f'a result has no truth value; write result.verdict == "proved" (this one is {self.verdict})')

    @roomy
    def __repr__(self) -> str:
        return printable(terminal.answer(self._audit, self.claim, [step.claim for step in self.steps], self.received))

    @roomy
    def _repr_html_(self) -> str:
        from derivations.report.page import fragment

        return fragment(self._audit, [self.claim, *(step.claim for step in self.steps)], self.received)
