"""The strength of regression S_{r,k} of (11)."""

import math
from collections.abc import Iterable
from operator import itemgetter
from time import monotonic

import numpy as np

from .._core.blocks import Solver, norms, power_of_two
from .._core.family import Branch, ModelFamily, batched
from .._core.input import (
    Array,
    Indices,
    Matrix,
    Model,
    Names,
    Vector,
    as_moments,
    as_real,
    as_seconds,
    finite,
    select_names,
)
from .._core.progress import Progress, refuse_above
from .._core.threads import as_threads, in_threads
from .extremum import Extremum, attained
from .norms import sparse_min_eigenvalue, sparse_norm

# Up to this many models NumPy takes a millisecond or two, and spares the import of Numba.
ENUMERATED_MODELS = 1000
BRANCH_MODELS = 2**22
# Models that elimination cannot be trusted with go to NumPy, in branches of at most this many.
CAREFUL_MODELS = 2**10
MAX_MODELS = 10**11


def _largest(sigma: Array, gamma: Array, r: float, batches: Iterable[Indices], names: Names) -> tuple[float, Model]:
    """The largest norm, and its model, by solving for each model with pivoting."""
    best: tuple[float, Model] = (-1.0, ())
    for models in batches:
        sizes = norms(Solver(sigma, models, names)(gamma[models]), r)
        if sizes.max() > best[0]:
            best = float(sizes.max()), tuple(models[sizes.argmax()].tolist())
    return best


class _Scan:
    """The moments on the scale that the kernel needs: a diagonal near 1, and 1 for the largest fit of one column."""

    def __init__(self, sigma: Array, gamma: Array, r: float, family: ModelFamily) -> None:
        from .._kernels.lanes import WIDTH
        from .._kernels.largest_fit import largest_fit

        self.sigma, self.gamma, self.r, self.family, self.kernel = sigma, gamma, r, family, largest_fit
        unit = self.careful([np.arange(family.p)[:, None]])[0] or 1.0
        scale = power_of_two(np.sqrt(np.abs(sigma.diagonal())))
        self.matrix, self.weights = np.zeros((family.p, family.p + WIDTH)), np.zeros(family.p + WIDTH)
        with np.errstate(over="ignore"):
            self.matrix[:, : family.p], self.weights[: family.p] = sigma / scale / scale[:, None], 1 / scale
            self.vector = gamma / unit / scale
        # An empty branch loads the kernel, so that compiling it is not charged to a time limit.
        self._nominate(Branch((), 0, 0, False, 0, 0))

    def careful(self, batches: Iterable[Indices]) -> tuple[float, Model]:
        return _largest(self.sigma, self.gamma, self.r, batches, self.family.names)

    def _nominate(self, branch: Branch) -> tuple[Indices, bool]:
        best, prefix = np.empty(self.family.k, np.int64), np.array(branch.prefix, np.int64)
        size, trusted = self.kernel(
            self.matrix, self.vector, self.weights, self.r, prefix, branch.start, branch.stop, best
        )
        return best[None, :size], trusted

    def __call__(self, branch: Branch) -> tuple[Branch, tuple[float, Model], bool]:
        """The branch, the best norm and model found in it, and whether all of its models were judged."""
        model, trusted = self._nominate(branch)
        if trusted or branch.models > CAREFUL_MODELS + 1:
            return branch, self.careful([model]), trusted
        return branch, self.careful(batched(self.family.models(branch))), True

    def run(self, seconds: float, threads: int, meter: Progress) -> tuple[float, Model, bool]:
        """The largest norm, its model, and whether every model was judged in time."""
        best: tuple[float, Model] = (-1.0, ())
        deadline = monotonic() + seconds
        for whole in in_threads(self, self.family.branches(BRANCH_MODELS), threads):
            parts = [whole] if whole[2] else map(self, self.family.branches(CAREFUL_MODELS, whole[0]))
            for branch, found, _ in parts:
                best = max(best, found, key=itemgetter(0))
                meter.advance(branch.models)
                if monotonic() > deadline and meter.done < self.family.count:
                    return *best, False
        return *best, True


def strength(
    sigma: Matrix,
    gamma: Vector,
    k: int,
    r: float = 2,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Extremum:
    """S_{r,k} = max of ||Sigma(M)^-1 Gamma(M)||_r over models of size at most k, equation (11), for 1 <= r <= inf.

    Every model is visited, in constant memory and on all cores unless `threads` is given. Each Sigma(M) must be
    invertible, but need not be positive definite. After `time_limit` seconds the result holds the best value so far
    and, if Lambda is shown to be positive, the upper bound that follows from S_{2,k} <= D(k, Gamma) / Lambda.

    >>> strength([[2, 0, 1], [0, 4, 0], [1, 0, 1]], [3, 2, 2], 2, r=1)
    Extremum(value=2.5, model=(1, 2))
    """
    matrix, vector, names = as_moments(sigma, gamma)
    family = ModelFamily(len(vector), k, names=names)
    r = math.inf if r == math.inf else as_real(r, "r", 1)
    seconds, threads = as_seconds(time_limit), as_threads(threads)
    if family.count <= ENUMERATED_MODELS or family.k == 1:
        return attained(*_largest(matrix, vector, r, family.batches(), names), names)
    if time_limit is None:
        refuse_above(family.count, MAX_MODELS, "strength", "lower k, or give a time_limit to get bounds")
    with Progress("strength", family.count, progress) as meter:
        scan = _Scan(matrix, vector, r, family)
        value, model, exact = scan.run(0.8 * seconds, threads if family.count > BRANCH_MODELS else 1, meter)
    if exact:
        return attained(value, model, names)
    least, upper = sparse_min_eigenvalue(matrix, k, time_limit=0.2 * seconds, progress=progress).lower, None
    if least > 0:
        upper = max(value, finite(k ** max(1 / r - 0.5, 0) * sparse_norm(vector, k).value / least, "the bound"))
    return Extremum(value, upper, model, select_names(model, names), exact=False)
