"""The set of models M(k) of Section 2, with forced columns and groups."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .input import Columns, Indices, Model, Names, as_count, as_model, as_size, describe
from .labels import numbered


class Branch(NamedTuple):
    """Consecutive models of a family: those made of the units `prefix`, a next unit in start..stop-1, and any later.

    The model made of `prefix` alone is not among them, unless `with_prefix` is set; it then comes first.
    """

    prefix: tuple[int, ...]
    start: int
    stop: int
    with_prefix: bool
    models: int
    coefficients: int


class ModelFamily:
    """Every model of at most k of the p columns, M(k) in Section 2.

    Each model has all the `forced` columns, and of each of the `groups` all columns or none. k counts columns, forced
    and grouped ones too, so the family is always part of M(k). Forcing one column of a group forces the group.

    `units` are the groups and the remaining single columns, by first column. Models come depth first: the forced
    columns alone, if any, and then the sets of units in lexicographic order. Each model is a sorted tuple.

    >>> list(ModelFamily(3, 2))
    [(0,), (0, 1), (0, 2), (1,), (1, 2), (2,)]
    >>> list(ModelFamily(4, 3, forced=[0], groups=[[2, 3]]))
    [(0,), (0, 1), (0, 2, 3)]
    >>> ModelFamily(100, 10).count
    19415908147835
    """

    def __init__(
        self,
        p: int,
        k: int,
        *,
        forced: Columns | None = (),
        groups: Iterable[Columns] | None = (),
        names: Names = None,
    ) -> None:
        self.p = as_count(p, "p")
        self.k = as_size(k, self.p)
        self.names = names
        self.forced: Model = ()
        self.units: tuple[Model, ...] = tuple(zip(range(p), strict=True))
        self.room = self.k
        if not (isinstance(forced, tuple) and isinstance(groups, tuple)) or forced or groups:
            self._constrain(() if forced is None else forced, () if groups is None else groups)
        # The number of models (unlike `len`, it may exceed 2**63), and the sum of their sizes.
        self.count, self.coefficient_count = self._totals()
        self.root = Branch((), 0, len(self.units), bool(self.forced), self.count, self.coefficient_count)

    def _constrain(self, forced: Columns, groups: Iterable[Columns]) -> None:
        p, k, names = self.p, self.k, self.names
        fixed = set(as_model(forced, p, names, "forced", allow_empty=True))
        listed = groups.values() if isinstance(groups, Mapping) else groups
        units = [as_model(group, p, names, "each group") for group in listed]
        grouped = set(as_model([column for unit in units for column in unit], p, names, "groups", allow_empty=True))
        units += [(column,) for column in numbered(range(p), names) if column not in grouped]
        self.forced = numbered(sorted(c for unit in units if not fixed.isdisjoint(unit) for c in unit), names)
        self.units = tuple(sorted(tuple(sorted(unit)) for unit in units if fixed.isdisjoint(unit)))
        self.room = k - len(self.forced)
        if self.room < 0:
            raise ValueError(f"k = {k} counts the forced columns too, and {describe(self.forced, names)} are forced")
        for unit in self.units:
            if len(unit) > max(self.room, 1):
                raise ValueError(
                    f"the group {describe(unit, names)} fits in no model: k = {k} counts columns, "
                    f"and it needs k >= {len(self.forced) + len(unit)}"
                )

    def __repr__(self) -> str:
        groups = [unit for unit in self.units if len(unit) > 1]
        return f"ModelFamily(p={self.p}, k={self.k}, forced={self.forced}, groups={groups})"

    @cached_property
    def _tails(self) -> tuple[list[list[int]], list[list[int]]]:
        """At [u][r]: how many sets of units from u on have at most r columns (the empty one too), and their columns."""
        sets, columns = [[1] * (self.room + 1)], [[0] * (self.room + 1)]
        for unit in reversed(self.units):
            width, later, theirs = len(unit), sets[-1], columns[-1]
            sets.append([n + (later[r - width] if r >= width else 0) for r, n in enumerate(later)])
            columns.append(
                [n + (theirs[r - width] + width * later[r - width] if r >= width else 0) for r, n in enumerate(theirs)]
            )
        return sets[::-1], columns[::-1]

    def _totals(self) -> tuple[int, int]:
        if len(self.units) + len(self.forced) == self.p:
            sets, columns, term = 1, 0, 1
            for size in range(1, self.room + 1):
                term = term * (len(self.units) - size + 1) // size
                sets, columns = sets + term, columns + size * term
        else:
            sets, columns = self._tails[0][0][-1], self._tails[1][0][-1]
        return sets - (not self.forced), columns + sets * len(self.forced)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Model]:
        shown = numbered(range(self.p), self.names)
        if type(shown[0]) is int:
            return self.models(self.root)
        return (tuple(map(shown.__getitem__, model)) for model in self.models(self.root))

    def __contains__(self, model: Columns) -> bool:
        try:
            return bool(self.resolve(model))
        except ValueError:
            return False

    def resolve(self, model: Columns) -> Model:
        """The columns of a model in the order given; an error says why it is not in the family.

        The empty model is not counted or listed, but it is accepted unless columns are forced.
        """
        columns = as_model(model, self.p, self.names, allow_empty=True)
        self.units_of(columns)
        return columns

    def columns_of(self, units: Iterable[int]) -> Model:
        """The forced columns and then those of the given units, unsorted."""
        return self.forced + tuple(column for unit in units for column in self.units[unit])

    @cached_property
    def _unit_of(self) -> dict[int, int]:
        return {column: index for index, unit in enumerate(self.units) for column in unit}

    def units_of(self, columns: Model) -> tuple[int, ...]:
        """The units that make up a model; an error says why a model is not in the family."""
        units = tuple(sorted({self._unit_of[column] for column in columns if column in self._unit_of}))
        absent = sorted(set(self.columns_of(units)) - set(columns))
        if absent:
            reason = f"it lacks the forced or grouped columns {describe(absent, self.names)}"
        elif len(columns) > self.k:
            reason = f"it has more than k = {self.k} columns"
        else:
            return units
        raise ValueError(f"the model {describe(columns, self.names)} is not in the family: {reason}")

    def position(self, units: Sequence[int]) -> tuple[int, int]:
        """How many models come before the one made of these units, and how many coefficients they have."""
        sets, columns = self._tails
        size, first = len(self.forced), 0
        models, coefficients = -(not self.forced), 0
        for unit in units:
            room = self.k - size
            passed = 1 + sets[first][room] - sets[unit][room]
            models += passed
            coefficients += passed * size + columns[first][room] - columns[unit][room]
            size, first = size + len(self.units[unit]), unit + 1
        return models, coefficients

    def model_at(self, index: int) -> Model:
        """The model that has this many before it."""
        sets, units, room, first = self._tails[0], [], self.room, 0
        left = index + (not self.forced)
        while left:
            unit = bisect_left(sets, left - sets[first][room], first, key=lambda tail: -tail[room]) - 1
            left -= 1 + sets[first][room] - sets[unit][room]
            units.append(unit)
            room, first = room - len(self.units[unit]), unit + 1
        return numbered(sorted(self.columns_of(units)), self.names)

    def sizes(self) -> NDArray[np.int32]:
        """The number of columns in each model, in order."""
        sets, listed = self._tails[0], list[NDArray[np.int32]]()
        for room in range(self.room + 1):
            # The sets from a unit on, without the empty one, end the list of all sets that have the same room.
            sizes, at = np.empty(sets[0][room] - 1, np.int32), 0
            for index, unit in enumerate(self.units):
                if (width := len(unit)) <= room:
                    later, rest = sets[index + 1][room - width] - 1, listed[room - width]
                    sizes[at], sizes[at + 1 : at + 1 + later] = width, rest[len(rest) - later :] + width
                    at += 1 + later
            listed.append(sizes)
        return np.insert(listed[-1], 0, 0) + len(self.forced) if self.forced else listed[-1]

    def models(self, branch: Branch) -> Iterator[Model]:
        """The models of a branch, in order."""
        walk = self.walk(branch)
        return walk if len(self.units) == self.p else (tuple(sorted(model)) for model in walk)

    def walk(self, branch: Branch) -> Iterator[Model]:
        """`models`, with the columns of each as in `layout`."""
        base = self.columns_of(branch.prefix)
        if branch.with_prefix:
            yield base
        stack, units, k = [(base, iter(range(branch.start, branch.stop)))], self.units, self.k
        while stack:
            base, candidates = stack[-1]
            for unit in candidates:
                model = base + units[unit]
                if (size := len(model)) <= k:
                    yield model
                if size < k and unit + 1 < len(units):
                    stack.append((model, iter(range(unit + 1, len(units)))))
                    break
            else:
                stack.pop()

    def branches(self, limit: int, whole: Branch | None = None) -> Iterator[Branch]:
        """Cut the family, or one branch of it, in order, into branches of at most `limit` + 1 models."""
        whole = whole or self.root
        if whole.models <= limit:
            yield whole
            return
        sets, columns = self._tails
        stack = [whole[:4]]
        while stack:
            prefix, start, end, with_prefix = stack.pop()
            size = len(self.columns_of(prefix))
            room, stop = self.k - size, start
            while stop < end and sets[start][room] - sets[stop + 1][room] <= limit:
                stop += 1
            if models := with_prefix + sets[start][room] - sets[stop][room]:
                coefficients = models * size + columns[start][room] - columns[stop][room]
                yield Branch(prefix, start, stop, with_prefix, models, coefficients)
            if start < stop < end:
                stack.append((prefix, stop, end, False))
            elif stop < end:
                stack += [(prefix, stop + 1, end, False), ((*prefix, stop), stop + 1, len(self.units), True)]

    @cached_property
    def layout(self) -> tuple[Indices, Indices]:
        """The columns with the forced ones first and each unit together, and where each unit starts (and the end)."""
        if len(self.units) == self.p:
            return np.arange(self.p), np.arange(self.p + 1)
        starts = accumulate(map(len, self.units), initial=len(self.forced))
        return np.array(self.columns_of(range(len(self.units))), np.int64), np.array(list(starts), np.int64)

    def batches(self, limit: int = 4096) -> Iterator[Indices]:
        """Every model once, in no set order, as arrays of at most `limit` rows that hold models of one size."""
        if len(self.units) < self.p:
            yield from batched(self, limit)
        else:
            for size in range(1, self.k + 1):
                yield from subsets(self.p, size, limit)


def subsets(p: int, size: int, limit: int = 4096) -> Iterator[Indices]:
    """The models of exactly `size` columns in lexicographic order, as arrays of at most `limit` rows."""
    remaining = combinations(range(p), size)
    while len(flat := np.fromiter(chain.from_iterable(islice(remaining, limit)), np.int64)):
        yield flat.reshape(-1, size)


def batched(models: Iterable[Model], limit: int = 4096) -> Iterator[Indices]:
    """Gather models into arrays of at most `limit` rows that hold models of one size."""
    waiting: dict[int, list[Model]] = {}
    for model in models:
        waiting.setdefault(len(model), []).append(model)
        if len(waiting[len(model)]) == limit:
            yield np.array(waiting.pop(len(model)), np.int64)
    for size in sorted(waiting):
        yield np.array(waiting[size], np.int64)
