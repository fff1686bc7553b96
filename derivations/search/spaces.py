"""Finite probability spaces that have independence and coupling built in.

A space is a product of small sets, whose coordinates are independent under every sampled measure. Where a claim has
maps of the space to itself, each factor comes twice: an innovation at some time, and its copy. A map then swaps the
two, so that a random variable turns into its coupled copy.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from derivations.trusted.evaluate.values import Atoms, Value, atoms_by

MAX_OUTCOMES = 64
Choice = Callable[[int, int], int]


@dataclass(frozen=True)
class Outcomes:
    """Factor j belongs to the index `times[j]`. Without times there is no independence to provide."""

    factors: tuple[int, ...]
    times: tuple[int, ...] = ()
    copies: int = 1

    @classmethod
    def draw(cls, choice: Choice, size: int, *, independence: bool, coupling: bool) -> Outcomes:
        size = max(size, 1)
        if coupling:
            count = 1 if size < 2 or size > 6 else min(choice(1, 3), 2 if size < 5 else 3)
            times = [choice(0, 1) if size < 3 else choice(-1, 1)]
            while len(times) < count:
                times.append(times[-1] + (1 if choice(0, 2) else choice(1, size)))
            return cls((3,) if count == 1 and not choice(0, 2) else (2,) * count, tuple(times), 2)
        if not independence:
            return cls((size + choice(0, 1),))
        count = min(size, int(math.log2(MAX_OUTCOMES)))
        return cls(tuple(3 if size < 3 and not choice(0, 2) else 2 for _ in range(count)), tuple(range(1, count + 1)))

    @cached_property
    def cells(self) -> list[tuple[int, ...]]:
        """The coordinates of each point. Those of the copies come last."""
        return list(product(*map(range, self.factors * self.copies)))

    def algebra(self, choice: Choice, index: Value, full: int) -> Atoms:
        """For an index, mostly what its factor generates. Otherwise all sets, with chance `full` in 8, or fewer."""
        cells = self.cells
        labels: Sequence[object]
        if self.times and index is not None and (self.copies > 1 or isinstance(index, str) or choice(0, 31)):
            labels = [cell[self.times.index(index)] if index in self.times else 0 for cell in cells]
        elif choice(0, 7) < full:
            labels = cells
        elif len(self.factors) > 1 and choice(0, 3):
            kept = [choice(0, 1) for _ in cells[0]]
            labels = [tuple(x * keep for x, keep in zip(cell, kept, strict=True)) for cell in cells]
        else:
            top = choice(0, len(cells) - 1)
            labels = [choice(0, top) for _ in cells]
        return atoms_by(range(1, len(cells) + 1), lambda point: labels[point - 1])

    def swap(self, time: Value) -> list[int]:
        """The image of each point when the innovation at this time and its copy change places."""
        order = list(range(2 * len(self.factors)))
        if time in self.times:
            j = self.times.index(time)
            order[j], order[j + len(self.factors)] = j + len(self.factors), j
        point_at = {cell: point for point, cell in enumerate(self.cells, 1)}
        return [point_at[tuple(cell[j] for j in order)] for cell in self.cells]
