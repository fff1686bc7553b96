"""The largest k-sparse eigenvalue of one or two matrices: incumbents, certificates and time limits.

The search itself is in `_kernels.eigen`.
"""

import math
from time import monotonic

import numpy as np

from .._core.blocks import blocks, largest_eigenvalue, power_of_two
from .._core.input import Array, Indices, Model
from .._core.progress import Progress
from .._errors import TooManyModelsError
from .._kernels.eigen import CERTIFIED, VIOLATED, climb, search
from .._kernels.lanes import WIDTH

# The search shows that no block of A - MARGIN diag(|t| + |A_jj|) has an eigenvalue above t. The margin absorbs rounding
# and lets tied models be pruned.
MARGIN = 2e-13
QUOTA = 10**8
MAX_BYTES = 4 * 2**30


def _lanes(length: int) -> Array:
    spare = np.empty(length + WIDTH)
    return spare[-(spare.ctypes.data // 8) % WIDTH :][:length]


def simple_upper_bound(matrix: Array, k: int) -> float:
    """A bound on every k-sparse eigenvalue: Gershgorin's or, up to p = 500, the top eigenvalue of the whole."""
    sizes = np.abs(matrix)
    allowance = MARGIN * k * sizes.max()
    np.fill_diagonal(sizes, 0)
    radii = np.partition(sizes, -k, axis=1)[:, -k:]
    bound = (matrix.diagonal() + radii.sum(axis=1) - radii[:, 0]).max()
    if len(matrix) <= 500:
        bound = min(bound, np.linalg.eigvalsh(matrix)[-1])
    return float(bound + allowance)


class Search:
    """The best block found so far, and the means to prove that no block of a matrix is better."""

    def __init__(self, matrices: list[Array], k: int, meter: Progress) -> None:
        p = len(matrices[0])
        self.pitch = -(-p // WIDTH) * WIDTH
        if (needed := 8 * k * p * self.pitch) > MAX_BYTES:
            raise TooManyModelsError(
                f"the search at p = {p}, k = {k} needs {needed / 2**30:.1f} GiB, and the limit is 4 GiB; lower k or p"
            )
        self.scale = float(power_of_two(np.abs(matrices[0]).max()))
        self.matrices = [matrix / self.scale for matrix in matrices]
        self.k, self.meter, self.margin = k, meter, MARGIN
        self.value = -math.inf
        self.model: Model = ()
        self.cells = _lanes((k - 1) * p * self.pitch)
        self.scores, self.work = _lanes(k * self.pitch), _lanes((p + 1) * self.pitch)
        self.rows, self.counts, self.path = np.empty((k, p), np.int64), np.zeros(k, np.int64), np.empty(k, np.int64)
        # The columns that may still be in a better block, and those not yet tried as the start of a climb.
        self.open = [np.arange(p) for _ in matrices]
        self.untried = [(side, column) for column in range(p) for side in range(len(matrices))]
        heights = [self._climb(side, np.argsort(matrix.diagonal())[-1:]) for side, matrix in enumerate(self.matrices)]
        # The search needs a level that is not below any diagonal entry, and rounding can mislead a climb.
        for side, matrix in enumerate(self.matrices):
            if matrix.diagonal().max() > self.value:
                self._offer(side, np.argsort(matrix.diagonal())[-k:])
        self.sides = sorted(range(len(matrices)), key=lambda side: -heights[side])
        # An empty search loads the kernel, so that compiling it is not charged to a time limit.
        self._resume(0)

    def _resume(self, level: int) -> tuple[int, int]:
        return search(self.cells, self.scores, self.work, self.rows, self.counts, self.path, level, QUOTA)

    def _offer(self, side: int, model: Indices) -> None:
        model = np.sort(model)
        block = blocks(self.matrices[side], model[None])
        value = max(largest_eigenvalue(block)[0], block[0].diagonal().max())
        if value > self.value:
            self.value, self.model = value, tuple(model.tolist())

    def _climb(self, side: int, start: Indices) -> float:
        model = np.empty(self.k, np.int64)
        model[: len(start)] = start
        height = climb(self.matrices[side], model, len(start))
        if height > self.value:
            self._offer(side, model)
        return height

    def _improve(self, side: int, block: Indices, level: float) -> None:
        """Take in a block that was found to have an eigenvalue above `level`."""
        self._climb(side, block)
        if self.value <= level:
            # The climb compares eigenvalues less accurately than badly scaled columns need.
            self._offer(side, np.concatenate([block, np.setdiff1d(np.arange(self.k), block)])[: self.k])
        if self.value <= level:
            self.margin *= 2

    def _plant(self, side: int, level: float, columns: Indices) -> None:
        """Make the root node: `level` I - A on the given columns, scaled to unit diagonal."""
        m, block = len(columns), self.matrices[side][columns][:, columns]
        diagonal = block.diagonal()
        scale = (level - diagonal + self.margin * (abs(level) + np.abs(diagonal)) + 1e-300) ** -0.5
        node = self.cells[: m * self.pitch].reshape(m, self.pitch)
        node[:, m:] = 0
        node[:, :m] = -block * np.outer(scale, scale)
        np.fill_diagonal(node, 0)
        self.rows[0, :m], self.counts[0] = columns, m

    def certify(self, side: int, floor: float, deadline: float) -> bool:
        """Show that no block of one matrix is above max(floor, value), which may rise. False if out of time."""
        columns = self.open[side]
        while True:
            level = max(floor, self.value)
            self._plant(side, level, columns)
            outcome, depth = self._resume(-1)
            while outcome not in (CERTIFIED, VIOLATED) and monotonic() < deadline and self.value <= level:
                p = self.rows.shape[1]
                self.meter.report(
                    f"search {self.sides.index(side) + 1} of {len(self.sides)}, {self.counts[0]} of {p} columns open"
                )
                pause = min(deadline, monotonic() + 0.01)
                while self.untried and monotonic() < pause:
                    other, column = self.untried.pop()
                    self._climb(other, np.array([column]))
                outcome, depth = self._resume(depth)
            if outcome == CERTIFIED:
                return True
            # The root's current row sits just past its open ones, and is not finished.
            columns = self.rows[0, : self.counts[0] + (depth > 0)].copy()
            if level <= self.value:
                self.open[side] = columns
            if outcome == VIOLATED:
                self._improve(side, self.path[: depth + 2], level)
            if monotonic() >= deadline:
                return False

    def tighten(self, sides: list[int], deadline: float) -> float:
        """An upper bound on the blocks of the unfinished matrices: certify ever lower levels until time runs out."""
        upper = max(self.value, *(simple_upper_bound(self.matrices[side], self.k) for side in sides))
        while monotonic() < deadline and upper - self.value > 1e-9 * abs(upper):
            trial = self.value + 0.8 * (upper - self.value)
            if not all(self.certify(side, trial, deadline) for side in sides):
                break
            trial = max(trial, self.value)
            upper = min(upper, trial + 2 * self.margin * (abs(trial) + 2))
        return max(upper, self.value)


def top_eigenvalue(matrices: list[Array], k: int, seconds: float, meter: Progress) -> tuple[float, float | None, Model]:
    """The best eigenvalue found, an upper bound (None if the first is exact), and the model. Needs 2 <= k <= p."""
    state = Search(matrices, k, meter)
    started = monotonic()
    for done, side in enumerate(state.sides):
        if not state.certify(side, -math.inf, started + 0.7 * seconds):
            upper = state.tighten(state.sides[done:], started + seconds)
            return state.value * state.scale, upper * state.scale, state.model
    return state.value * state.scale, None, state.model
