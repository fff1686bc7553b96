"""The Hypothesis engine: it chooses dimensions, sets and small fractions, and each choice is judged rigorously."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from derivations.search.driver import Choose, Enough, minimise
from derivations.search.hunt import Hunt
from derivations.search.samples import Sample
from derivations.search.sources import Source

MAX_LABOUR = 300_000
"""Rigorous steps, after which no more choices are judged."""
MAX_ENTRIES = 100
"""Of one matrix."""
_DENOMINATORS = (1, 1, 1, 2, 3, 4, 10, 1000)


class _Choices(Source):
    """A source of one row. Every choice is smallest at its simplest, which is the way that Hypothesis shrinks."""

    rows = 1

    def __init__(self, choose: Choose) -> None:
        self.choose = choose

    def choice(self, low: int, high: int) -> int:
        return self.choose(low, high)

    def _whole(self) -> int:
        reach = (3, 3, 12, 99)[self.choose(0, 3)]
        return self.choose(-reach, reach)

    def integers(self) -> np.ndarray:
        return np.array([[self._whole()]], object)

    def reals(self, rows: int, cols: int) -> np.ndarray:
        if rows * cols > MAX_ENTRIES:
            raise Enough
        denominator = _DENOMINATORS[self.choose(0, len(_DENOMINATORS) - 1)]
        return np.array([[Fraction(self._whole(), denominator) for _ in range(rows * cols)]], object)


def discrete(hunt: Hunt, examples: int) -> None:
    """Try so many choices. A counterexample is shrunk, in its dimensions too."""
    limit = hunt.labour + MAX_LABOUR

    def refutes(choose: Choose) -> bool:
        sample = Sample(hunt.plan, _Choices(choose), choose(1, 5))
        if hunt.labour > limit:
            raise Enough
        found = hunt.certified(sample, None, "hypothesis") if sample.is_admissible() else None
        hunt.evaluations += 1
        if found is None:
            return False
        hunt.valid += not found.in_hypothesis
        if found.kind == "counterexample":
            known = hunt.found.get(found.kind, found)
            hunt.found[found.kind] = min(found, known, key=lambda one: len(str(one.point)))
        elif found.kind == "undefined" and hunt.is_news(found):
            hunt.found[found.kind] = found
        return found.kind == "counterexample"

    minimise(refutes, examples=examples, seed=int(hunt.rng.integers(2**62)))
