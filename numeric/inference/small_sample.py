"""The small-sample rule behind every default interval and p-value. docs/standard-errors.md states it.

A sandwich sees only the noise that turned up in the rows that determine a coefficient. When those are few, or the noise
is rare and large, it is too small just when the estimate is far off. The rule borrows the shape of the noise from all
the residuals, and tends to the sandwich with the normal quantile as the rows grow many.
"""

from dataclasses import dataclass

import numpy as np

from .._core.input import Array
from .sandwich import Sandwich, cluster_sums


@dataclass(frozen=True, eq=False)
class Spread:
    """For each coefficient, a row of scales (below, above) and degrees of freedom; NaN where there is no interval."""

    scales: Array
    df: Array

    def interval(self, coef: Array, tail: float) -> Array:
        """A row (low, high) for each coefficient, with each end at the t quantile of the probability `tail`."""
        from scipy import special

        return coef[:, None] + special.stdtrit(self.df, tail)[:, None] * self.scales * [1, -1]

    def tail(self, coef: Array) -> Array:
        """The probability at which each interval ends at 0: half the p-value."""
        from scipy import special

        return special.stdtr(self.df, -np.abs(coef) / np.where(coef > 0, *self.scales.T))


def small_sample(sandwich: Sandwich, jackknife: Array, *, runs: bool) -> tuple[Array, Array]:
    """The variances (below, above) and degrees of freedom of each coefficient, given its HC3 or CR3 variance.

    With few clusters CR3 is much too large, and is deflated. The `runs` of a series are not quite independent, so they
    keep that slack.
    """
    weights, scales, clusters = sandwich.weights, sandwich.scales, sandwich.clusters
    raw, squares = sandwich.residuals * scales, weights * weights
    shares = squares if clusters is None else cluster_sums(squares, clusters)
    # Bell and McCaffrey's degrees of freedom for a weighted mean: m - 1 for m equal shares.
    concentration, odds = np.vecdot(shares, shares), shares * shares / np.maximum(1 - shares, 1e-7)
    df = 1 / (concentration + odds.sum(axis=1) ** 2 - np.vecdot(odds, odds))
    if clusters is not None and not runs:
        jackknife = jackknife * np.maximum(1 - concentration, 0.5) ** 1.5
    variances = _widened(jackknife, weights, squares, raw, scales, sandwich.n / max(sandwich.n - len(weights), 1))
    if clusters is not None:
        sums, (raw, scales) = cluster_sums(weights, clusters), cluster_sums(np.array([raw, scales]), clusters)
        variances = np.maximum(variances, _widened(jackknife, sums, sums * sums, raw, scales, 1))
    return variances.T, np.maximum(df, 1)


def _widened(jackknife: Array, weights: Array, squares: Array, raw: Array, scales: Array, inflation: float) -> Array:
    """The variances below and above, if each unit's residual raw / scale could have been any other unit's."""
    raw2, scales2 = raw * raw, scales * scales
    second = max(float(raw @ raw / (scales @ scales)), 1e-100)
    third, fourth = raw2 @ raw / (scales2 @ scales) / second, raw2 @ raw2 / (scales2 @ scales2) / second
    total = np.maximum(squares.sum(axis=1), 1e-100)
    classical, reach = total * second, np.vecdot(squares, squares) / total
    # About what one more extreme residual would add, and the estimate's third cumulant over its variance.
    one_more, skew = reach * fourth, np.vecdot(squares, weights) / total * third
    long = 4 * skew * skew * np.minimum(np.maximum(jackknife / classical, 1), 3)
    added = np.where([skew < 0, skew > 0], long, np.minimum(long, one_more))
    floor = np.maximum(inflation * np.minimum(classical, 8 * one_more), reach * (2 * fourth - 6 * second))
    return np.maximum(jackknife + added, floor)
