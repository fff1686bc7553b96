"""The functional dependence measure (24) and its norms, estimated by the coupling (25), with standard errors."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._core.input import Array, as_count, as_positive, as_real
from .dependence import CausalMap, adjusted_norms, causal_maps, checked_law, outputs, tail_sums
from .laws import Law

BATCHES = 50
MAX_NUMBERS = 50_000_000


class Estimate(NamedTuple):
    """A Monte Carlo `value` and its standard error `se`: two numbers, or two arrays of one shape."""

    value: Array | float
    se: Array | float


class CoupledProcess:
    """Any causal process (23), simulated together with a coupled copy (25) for each lag.

    `functions` and `lags` are as in `FiniteProcess`; with a `width`, each innovation is a vector of that many
    independent entries, along a third axis. Lags beyond the last count as 0, so give enough for the process to forget.
    The methods are those of `Process`. Standard errors come from a jackknife over 50 batches of the draws; they do not
    cover the upward bias of a maximum over near ties, nor high moments that the draws do not reach.

    >>> from numeric import Gaussian
    >>> process = CoupledProcess(lambda eps: eps[:, 0] * eps[:, 1], Gaussian(), lags=2)
    >>> value, se = process.norm(2, nu=0)
    >>> abs(value - 2 * 2**0.5) < 3 * se < 0.1
    True
    """

    def __init__(
        self,
        functions: CausalMap | Sequence[CausalMap],
        law: Law,
        lags: int,
        *,
        width: int | None = None,
        draws: int = 20_000,
        seed: int = 0,
    ) -> None:
        maps, rng, law = causal_maps(functions), np.random.default_rng(seed), checked_law(law)
        draws, lags = as_count(draws, "draws", 2 * BATCHES) // BATCHES * BATCHES, as_count(lags, "lags")
        entry = () if width is None else (as_count(width, "width"),)
        _refuse_size(draws * lags * (width or 1))
        histories = law.draw(rng, (draws, lags, *entry))
        values = outputs(maps, histories)
        _refuse_size(values.size * lags)
        changes = np.empty((draws, lags, *values.shape[1:]))
        for lag in range(lags):
            kept = histories[:, lag].copy()
            histories[:, lag] = law.draw(rng, (draws, *entry))
            changes[:, lag] = np.abs(values - outputs(maps, histories))
            histories[:, lag] = kept
        self._scale = changes.max(axis=0)
        changes /= np.where(self._scale > 0, self._scale, 1)
        self._changes = changes.reshape(BATCHES, -1, *self._scale.shape)

    def _replicates(self, r: float) -> Array:
        """delta from all draws, and then without each batch in turn."""
        batches = (self._changes ** as_real(r, "r", 1)).mean(axis=1)
        total = batches.sum(axis=0, keepdims=True)
        moments = np.concatenate([total / BATCHES, (total - batches) / (BATCHES - 1)])
        return (self._scale * moments ** (1 / r)).max(axis=2)

    def _estimate(self, r: float, statistic: Callable[[Array], Array | float]) -> Estimate:
        return _jackknife(np.array([statistic(delta) for delta in self._replicates(r)]))

    def delta(self, r: float) -> Estimate:
        """delta_{s,r,j} of (24), with a row for each lag s and a column for each coordinate j."""
        return _jackknife(self._replicates(r))

    def cumulative(self, r: float) -> Estimate:
        """Delta_{m,r,j} of (24), laid out as `delta`."""
        return self._estimate(r, tail_sums)

    def coordinate_norms(self, r: float, nu: float) -> Estimate:
        """||{W(j)}||_{r,nu} for each coordinate."""
        return self._estimate(r, lambda delta: adjusted_norms(delta, nu))

    def norm(self, r: float, nu: float) -> Estimate:
        """||{W}||_{r,nu}."""
        return self._estimate(r, lambda delta: adjusted_norms(delta, nu).max())

    def psi_norm_up_to(self, alpha: float, nu: float, max_order: float = 8) -> Estimate:
        """The supremum in (29) over a grid of orders from 2 to `max_order`: an estimate of a lower bound on the norm.

        No finite sample shows whether the supremum over all orders is finite.
        """
        power = 1 / as_positive(alpha, "alpha")
        orders = np.geomspace(2, as_real(max_order, "max_order", 2), 17)
        norms = [[adjusted_norms(delta, nu).max() / r**power for delta in self._replicates(r)] for r in orders]
        return _jackknife(np.max(norms, axis=0))


def _jackknife(replicates: Array) -> Estimate:
    value, se = replicates[0], np.sqrt(BATCHES - 1) * replicates[1:].std(axis=0)
    return Estimate(value, se) if value.ndim else Estimate(float(value), float(se))


def _refuse_size(count: int) -> None:
    if count > MAX_NUMBERS:
        raise ValueError(f"the coupling needs {count:,} numbers, and the limit is {MAX_NUMBERS:,}; lower draws or lags")
