"""Checking your own claims from Python, written in SymPy or with native terms."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import signature
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from derivations.audit.chains import linked, relations_of
from derivations.tactics.automatic import automated
from derivations.tactics.claims import Claim
from derivations.tactics.registry import _record
from derivations.trusted.chains import end_to_end
from derivations.trusted.terms.core import Term, TermError
from derivations.trusted.terms.logic import formula
from derivations.trusted.terms.stack import roomy

if TYPE_CHECKING:
    from derivations.report.result import Result
    from derivations.trusted.from_sympy.translation import Translation


@dataclass
class _Input:
    """What a user wrote, as terms."""

    claims: list[Term]
    assuming: list[Term]
    source: Translation | None = None

    def fields(self, given: dict[str, Any]) -> dict[str, Any]:
        options = list(signature(Claim).parameters)
        for name in sorted(given.keys() - options):
            nearest = get_close_matches(name, options, n=1)
            raise TypeError(f"a claim has no option {name!r}" + "".join(f"; did you mean {one!r}?" for one in nearest))
        reading = " ".join(filter(None, [given.get("reading"), *(self.source.readings if self.source else [])]))
        if self.source and self.source.nontrivial:
            given = given | {"nontrivial": [*given.get("nontrivial", ()), *self.source.nontrivial]}
        return given | {"assuming": self.assuming, "reading": reading}


def _read(claims: Sequence[Any], assuming: Sequence[Any]) -> _Input:
    if not isinstance(assuming, list | tuple):
        raise TermError("`assuming` takes a list of hypotheses, such as assuming=[x > 0]")
    parts = [*claims, *assuming]
    if any(isinstance(part, str) for part in parts):
        raise TermError("a claim is written with SymPy or derivations.terms, not as a string; see sympy.parse_expr")
    native = any(isinstance(part, Term) for part in parts)
    if not native:
        from derivations.trusted.from_sympy.translation import Translation

        read = Translation(claims, assuming)
        return _Input(read.claims, read.assuming, read)
    if "sympy" in sys.modules and any(isinstance(part, sys.modules["sympy"].Basic) for part in parts):
        raise TermError("write a claim and its hypotheses all in SymPy or all with native terms")
    return _Input(list(map(formula, claims)), list(assuming))


@roomy
def statement(id_: str, /, *, claim: Any, assuming: Sequence[Any] = (), **fields: Any) -> Claim:
    """State a claim in a file, for `derivations check` or pytest. `expect` is the verdict it must get."""
    read = _read([claim], assuming)
    return automated(_record(id_, None, claim=read.claims[0], **read.fields(fields)))


@roomy
def chain(id_: str, /, *relations: Any, assuming: Sequence[Any] = (), **fields: Any) -> Claim:
    """State a chain such as `a <= b, Eq(b, c), c < d`. Step i becomes the claim ID.i, and ID is `a < d`."""
    read = _read(relations_of(relations), assuming)
    whole = _record(id_, None, claim=end_to_end(read.claims), **read.fields(fields))
    assert whole.theory is not None
    whole.theory.claims[-1:-1] = linked(whole, read.claims)
    return whole


def _require(name: str, value: object, kind: type, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= value <= high:  # type: ignore[operator]
        what = "an integer" if kind is Integral else "a number"
        raise ValueError(f"{name} must be {what} from {low:,} to {high:,}, not {value!r}")


@roomy
def check(
    claim: Any, assuming: Sequence[Any] = (), *, seed: int = 0, budget: int | None = None, timeout: float = 60
) -> Result:
    """Search a claim for a counterexample, try to prove it, and return the verdict with its evidence.

    `claim` is a SymPy relation, a native formula, a list of relations that form a chain, or a claim that has been
    stated already. `budget` counts evaluations, and `timeout` is the processor seconds for the whole call.

    >>> from sympy import symbols
    >>> x, y = symbols("x y", positive=True)
    >>> check(x / y + y / x >= 2).verdict
    'proved'
    >>> check(x / y + y / x > 2).verdict
    'refuted'
    """
    from derivations.audit import loading, runner, workers
    from derivations.audit.gathering import Settings
    from derivations.audit.papers import Collection
    from derivations.report.result import Result

    _require("seed", seed, Integral, 0, 2**32 - 1)
    _require("budget", 1 if budget is None else budget, Integral, 1, 10**12)
    _require("timeout", timeout, Real, 0.001, 100_000)
    steps: list[Claim] = []
    if isinstance(claim, Claim):
        if assuming:
            raise TermError(f"{claim.id} has its own hypotheses, so `assuming` cannot be given")
        whole, steps, read = claim, list(claim.links), _Input([claim.claim], list(claim.assuming))
    elif isinstance(claim, list | tuple):
        read = _read(relations_of(claim), assuming)
        whole = Claim("chain", end_to_end(read.claims), **read.fields({}))
        steps = linked(whole, read.claims)
    else:
        read = _read([claim], assuming)
        whole = automated(Claim("claim", read.claims[0], **read.fields({})))
    settings = Settings(int(seed), budget and int(budget), float(timeout), steps=True, facts=False)
    found = Collection([*steps, *loading.with_repairs([whole])])
    with workers.altogether(settings.seconds):
        return Result(runner.audit(found, settings), whole, steps, read.source)
