"""How the rows depend on one another: not at all, within clusters, or in time.

A time series is cut into a few long runs, which then serve as clusters.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .._core.dataset import Dataset
from .._core.input import Array, Indices
from .sandwich import cluster_sums

LEAST_CLUSTERS = 6
# A run is this many times as long as the time over which the scores stay correlated.
RUN_LENGTH = 20
# A longer series is added up to this many terms before its correlations are measured.
RESOLUTION = 8192
CHOICES = (
    "pass cluster= for groups of dependent rows, serial=True for a sorted series, or serial=False for independent rows"
)


@dataclass(frozen=True, eq=False)
class Dependence:
    """`clusters` numbers each row's cluster. For a series, `times` numbers each row's date, in order.

    `note` says what was made of an index of dates, if the caller did not.
    """

    clusters: Indices | None = None
    times: Indices | None = None
    note: str = ""

    @property
    def independent(self) -> bool:
        return self.clusters is None and self.times is None

    def groups(self, scores: Callable[[], Array]) -> Indices | None:
        """The clusters, or the runs that suit these scores (a series in each row), or None for independent rows."""
        if self.times is None:
            return self.clusters
        length = int(self.times[-1]) + 1
        series = cluster_sums(scores(), self.times * min(length, RESOLUTION) // length)
        count = max(LEAST_CLUSTERS, min(int(series.shape[1] / (RUN_LENGTH * _memory(series))), math.isqrt(length)))
        return self.times * count // length

    def describe(self, count: int) -> str:
        """The end of a phrase such as '500 rows in 50 clusters'."""
        if self.times is not None:
            return f" in time order ({count:,} runs)"
        return "" if self.clusters is None else f" in {count:,} clusters"


def _memory(series: Array) -> float:
    """The longest time over which any of the series stays correlated: 1 / (1 - rho) for an autoregression.

    Besides the first lag, any lag l whose correlation r is beyond chance counts, as rho = r^(1/l). Those reveal the
    slow or seasonal parts that neighbouring rows hide.
    """
    count, n = series.shape
    lags = np.arange(1, 2 * math.isqrt(n) + 1)
    spectrum = np.fft.rfft(series - series.mean(axis=1, keepdims=True), 1 << (n + len(lags)).bit_length())
    sums = np.fft.irfft(np.abs(spectrum) ** 2)
    r = sums[:, lags] / np.maximum(sums[:, :1], 1e-300)
    # Bartlett's variance, times a square that the largest of so many normal numbers seldom passes.
    chance = (1 + 2 * (np.cumsum(r * r, axis=1) - r * r)) / n * (2 + 2 * math.log(count * len(lags)))
    counted = (r > 0) & ((lags == 1) | (r * r > chance))
    return 1 / (1 - float((np.where(counted, r, 0) ** (1 / lags)).max()))


def as_dependence(data: Dataset, serial: bool | None, *, named: bool = False) -> Dependence:
    """What the caller said of the rows. An index of dates makes them a series, unless a method was `named`."""
    if serial is not None and not isinstance(serial, bool | np.bool_):
        raise ValueError(f"serial must be True or False, not {serial!r:.60}; sort the rows by time, and pass True")
    if data.cluster is not None:
        if serial:
            raise ValueError("give cluster or serial=True, not both; clusters allow any dependence within each of them")
        count = np.count_nonzero(np.bincount(data.cluster, data.weights))
        if count < LEAST_CLUSTERS:
            raise ValueError(f"too few clusters: there are {count}, and standard errors need at least {LEAST_CLUSTERS}")
        return Dependence(clusters=data.cluster)
    dates, note = data.dates, ""
    if serial is None and dates is not None:
        if named:
            return Dependence(note=f"The rows have dates, but this method takes them as independent; {CHOICES}.")
        if not ((dates[1:] > dates[:-1]).all() or (dates[1:] < dates[:-1]).all()):
            raise ValueError(f"the rows are indexed by dates that repeat or are out of order; {CHOICES}")
        note = "The rows have dates, so they are taken as a time series; serial=False takes them as independent."
    elif not serial:
        return Dependence()
    data.require_time_order("serial=True")
    times = np.arange(len(data.y)) if dates is None else np.cumsum(np.r_[False, dates[1:] != dates[:-1]])
    if times[-1] + 1 < 2 * LEAST_CLUSTERS:
        raise ValueError(
            f"too few times for a series: there are {times[-1] + 1}, and standard errors need at least "
            f"{2 * LEAST_CLUSTERS}"
            + ("; the rows have dates, so pass serial=False if they are independent" * bool(note))
        )
    return Dependence(times=times, note=note)
