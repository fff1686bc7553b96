"""The maximum over a family, in each draw, of a statistic that is computed a batch of models at a time."""

from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from .._core.input import Array, Indices
from .._core.progress import Progress
from .problem import SINGULAR, Problem
from .workers import Workers

JOB_SECONDS = 0.05
WHOLE_GRAM_COLUMNS = 2048
# Rough seconds on one core: a multiply-add in a kernel, one in BLAS, one in a tall QR, a normal number, a model in a
# kernel, and one entry of a NumPy operation.
KERNEL, BLAS, QR, NORMAL, MODEL, ENTRY = 5e-11, 4e-11, 3e-10, 1e-8, 1e-6, 5e-10
# A job that the kernels would shorten by fewer seconds than this is done in NumPy, and compiles nothing.
WORTH_COMPILING = 0.008


class Solution(NamedTuple):
    """A batch of fits. Coefficient j is the sum of contrasts[j, a] z_a'y, and has sum(u^2) = squares[j].

    The residual is the sum of weights[a] z_a, with the response last.
    """

    models: Indices
    contrasts: Array
    squares: Array
    weights: Array


class Solver:
    """Least squares on the rows of z. `back` gives the coefficients of the fixed columns from those of z."""

    def __init__(self, problem: Problem, z: Array, back: Array, compiled: bool) -> None:
        self.back, self.compiled = back, compiled
        # Otherwise each batch forms just its own part of the Gram matrix.
        self.whole = len(z) <= (WHOLE_GRAM_COLUMNS if problem.family.room > 1 else 256)
        self.source = z @ z.T if self.whole else z

    def __call__(self, models: Indices) -> tuple[Solution, Indices]:
        """The fits of the sound models, and the singular models."""
        gram, back, local = self.source, self.back, models
        if not self.whole:
            used = np.append(np.unique(models), len(self.source) - 1)
            rows, back, local = self.source[used], back.take(used, axis=1), np.searchsorted(used, models)
            gram = rows @ rows.T
        if self.compiled:
            from .kernels import solve
        else:
            solve = _solve
        *parts, singular = solve(gram, back, local, SINGULAR)
        if singular.any():
            return Solution(models[~singular], *(part[~singular] for part in parts)), models[singular]
        return Solution(models, *parts), models[:0]


def _solve(gram: Array, back: Array, models: Indices, tolerance: float) -> tuple[Array, Array, Array, np.ndarray]:
    """Elimination on each model's block of the Gram matrix, with an identity beside it to record the steps."""
    count, size = models.shape
    columns = with_response(models, len(gram)).T
    work, singular = np.empty((size + 1, 2 * size + 2, count)), np.zeros(count, bool)
    work[:, : size + 1], work[:, size + 1 :] = gram[columns[:, None], columns], np.eye(size + 1)[:, :, None]
    for r in range(size):
        row = work[r]
        singular |= row[r] <= tolerance * np.einsum("am,am->m", row[size + 1 :], row[size + 1 :])
        row /= np.sqrt(np.where(singular, np.inf, row[r]))
        work[r + 1 :] -= row[r + 1 : size + 1, None] * row
    # Row r of a factor gives the model's r-th orthonormal vector from its columns.
    factors = np.ascontiguousarray(work[:size, size + 1 : -1].transpose(2, 0, 1))
    halves = factors.mT.copy()
    if len(back):
        halves[:, : len(back)] = back[:, models].swapaxes(0, 1) @ halves
    return halves @ factors, np.einsum("mja,mja->mj", halves, halves), work[size, size + 1 :].T.copy(), singular


def with_response(models: Indices, width: int) -> Indices:
    """Each model followed by the response, which is the last of `width` rows."""
    columns = np.full((len(models), models.shape[1] + 1), width - 1)
    columns[:, :-1] = models
    return columns


def batch_limit(problem: Problem, seconds_each: float) -> int:
    """How many models make a job: enough to outweigh its overhead, and few enough to share out and to fit in memory."""
    return max(1, min(max(16, int(JOB_SECONDS / seconds_each)), 2**17 // problem.size**2, 2048))


class Measure(Protocol):
    """The largest value of a statistic over a batch of fits, in each draw. A batch has at most `limit` models."""

    solver: Solver
    limit: int

    def __call__(self, fits: Solution) -> Array: ...


def _measured(measure: Measure, models: Indices) -> tuple[int, Indices, Array | None]:
    fits, singular = measure.solver(models)
    return len(models), singular, measure(fits) if len(fits.models) else None


def maxima(problem: Problem, measure: Measure, draws: int, workers: Workers, meter: Progress) -> tuple[Array, int]:
    """The maxima, and how many singular models were left out. Neither depends on who computed which batch."""
    best, skipped = np.zeros(draws), 0
    with meter:
        for count, singular, values in workers.map(partial(_measured, measure), problem.batches(measure.limit)):
            skipped += len(singular)
            if len(singular) and (not problem.skip_singular or skipped == problem.family.count):
                raise problem.singular(singular[0])
            if values is not None:
                np.maximum(best, values[:draws], out=best)
            meter.advance(count)
    return best, skipped
