"""Least squares on one model, equations (4) and (5), with standard errors that do not assume a linear model."""

from typing import NamedTuple

import numpy as np

from .._core.blocks import power_of_two
from .._core.dataset import Dataset, read
from .._core.design import invert, singular_design
from .._core.input import Array, Columns, Model, Names, Table, Vector, as_count, finite
from ..inference.dependent_rows import Dependence, as_dependence
from ..inference.estimates import Estimates, Sample
from ..inference.sandwich import POWERS, Sandwich, orthonormal, stacked

# Residuals are rounding error when they are shorter than this share of the terms that cancel in them.
ROUNDING = 1e-14


class Solved(NamedTuple):
    """All the coefficients of a fit, and its error as a sum over the rows."""

    values: Array
    sandwich: Sandwich


def least_squares(columns: Array, y: Array, kept: Array | None, model: Model, names: Names) -> Solved:
    """Regress y on the rows of `columns`: an intercept, if there is one, and then those of the model.

    Both are already multiplied by the roots of the weights, if there are any; `kept` is then 1 where those are not 0.
    """
    first = len(columns) - len(model)
    basis, factor = orthonormal(columns)
    scale = power_of_two(np.abs(finite(factor, "the norm of a column")).max(axis=0, initial=0))
    factor = factor / scale
    inverse, dependent = invert(factor)
    if dependent.any():
        n = len(y) if kept is None else int(np.count_nonzero(kept))
        raise singular_design(factor[first:, first:], model, names, n, bool(first))
    with np.errstate(over="ignore", invalid="ignore"):
        values, residuals = np.zeros(len(scale)), y
        # The second pass corrects the first by its own residuals.
        for _ in range(2):
            values += np.linalg.solve(factor, basis @ residuals) / scale
            residuals = y - values @ columns
    rounding = float(np.abs(finite(values, "a coefficient")) @ (ROUNDING * scale))
    return Solved(values, Sandwich(basis, inverse / scale[:, None], residuals, rounding, kept))


class Fit(Estimates):
    """A least-squares fit: the coefficients `coef` of a `model`, in its order, with their `se` and `covariance`.

    `intercept` is None unless the model has one. `residuals` and `leverage` have an entry for each row of the data.
    A coefficient with no honest standard error has NaN for it. Print the fit for a summary.
    """

    _method = "Least squares"

    def __init__(self, data: Dataset, dependence: Dependence, cov: str, lags: int | None) -> None:
        columns, y, kept = stacked(data.X, data.intercept), data.y, None
        if data.weights is not None:
            root = np.sqrt(data.weights / data.weights.max())
            columns *= root
            y, kept = y * root, np.sign(root)
        values, self._sums = least_squares(columns, y, kept, data.model, data.names)
        super().__init__(Sample(data, dependence), data.model, values)
        self.cov, self.lags, self._textbook = cov, lags, cov != "HC3"
        self.residuals = self._sums.residuals * self._sums.length
        if kept is not None:
            self.residuals = data.y - data.X @ self.coef - (self.intercept or 0)

    def _expansion(self) -> Sandwich:
        return self._sums

    @property
    def leverage(self) -> Array:
        return self._sums.leverage.copy()

    @property
    def influence(self) -> Array:
        """The influence function of (13) at the sample's own moments, with a row for each observation."""
        sums = self._sums
        return (sums.weights * sums.residuals * (len(self.residuals) * sums.unit)[:, None])[self._first :].T

    def predict(self, X: Table) -> Array:
        """The fitted values for new rows, given in the form of the rows that were fitted."""
        return self._predictor(X)


def fit(
    X: Table,
    y: Table,
    model: Columns | None = None,
    cov: str | None = None,
    *,
    lags: int | None = None,
    intercept: bool | None = None,
    weights: Vector | str | None = None,
    cluster: Vector | str | None = None,
    serial: bool | None = None,
) -> Fit:
    """The least-squares estimator of (4) and (5) on the columns `model` of X, or on all of them.

    X may be a formula, and y then its table. As in the paper no intercept is added, unless a formula has one; with
    `intercept=True` the coefficients are those of the centred data, Remark 4.5. `weights` multiply the squared errors.

    The rows are independent, unless `cluster` labels groups of dependent rows or `serial=True` makes them a time
    series, as an index of dates does by default. The standard errors are HC3, and the intervals and p-values allow for
    small samples; see docs/standard-errors.md. `cov` may name another estimator, which has the textbook's normal
    intervals: "HC0", "HC1" or "HC2" (with clusters also spelt "CR0" and so on), or "newey-west", with Bartlett weights
    on `lags` lags (by default 4 (n/100)^(2/9), rounded down).

    >>> line = fit([[0], [1], [2], [3]], [1, 2, 5, 6], cov="HC0", intercept=True)
    >>> line.coef.round(6), line.se.round(4), round(line.intercept, 6)
    (array([1.8]), array([0.12]), 0.8)
    """
    data = read(X, y, model, intercept=intercept, weights=weights, cluster=cluster)
    name = _estimator(cov, cluster is not None or bool(serial))
    if name != "newey-west":
        if lags is not None:
            raise ValueError(f"lags applies to cov='newey-west' only, not to {name!r}")
        return Fit(data, as_dependence(data, serial, named=cov is not None), name, None)
    if cluster is not None or serial is False:
        raise ValueError("cov='newey-west' is for one time series, so it goes with neither cluster nor serial=False")
    data.require_time_order("cov='newey-west'")
    n = len(data.y)
    lags = min(int(4 * (n / 100) ** (2 / 9)), n - 1) if lags is None else as_count(lags, "lags", 0)
    if lags >= n:
        raise ValueError(f"lags must be less than the number of rows, {n}, not {lags}")
    return Fit(data, Dependence(), name, lags)


def _estimator(cov: str | None, clustered: bool) -> str:
    known = {name.lower(): name for name in POWERS}
    if cov is None:
        return "HC3"
    if not isinstance(cov, str) or (name := known.get(cov.lower().replace("cr", "hc"))) is None:
        raise ValueError(f"cov must be one of {', '.join(map(repr, POWERS))}, not {cov!r}; for clusters pass cluster=")
    if cov.lower().startswith("cr") and not clustered:
        raise ValueError(f"cov={cov!r} needs cluster=, the label of each row's cluster")
    return name
