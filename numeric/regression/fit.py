"""Least squares on one model, equations (4) and (5), with standard errors that do not assume a linear model."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np

from .._core.blocks import norms, power_of_two
from .._core.dataset import read
from .._core.design import invert, singular_design
from .._core.input import Array, Columns, Model, Names, as_count, as_real, finite, select_names
from .._core.text import table

COVARIANCES = ("HC0", "HC1", "HC2", "HC3", "newey-west")
FULL_LEVERAGE = 1 - 1e-10


class StandardErrorsError(ValueError):
    """The coefficients exist, but their standard errors do not."""


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The coefficients `coef` of a `model`, in its order, with their `se` and `covariance`. Print it for a summary.

    `intercept` is None unless one was asked for. `residuals` and `leverage` have an entry for each row of the data.
    """

    model: Model
    names: Names
    cov: str
    lags: int | None
    residuals: Array
    leverage: Array
    # Both have the intercept first, if there is one. The weights are X (X'X)^-1.
    _estimates: Array
    _weights: Array

    @property
    def _first(self) -> int:
        return len(self._estimates) - len(self.model)

    @property
    def coef(self) -> Array:
        return self._estimates[self._first :]

    @property
    def intercept(self) -> float | None:
        return float(self._estimates[0]) if self._first else None

    @property
    def influence(self) -> Array:
        """The influence function of (13) at the sample's own moments, with a row for each observation."""
        return self._weights[:, self._first :] * (len(self.residuals) * self.residuals)[:, None]

    @cached_property
    def _root(self) -> Array:
        """A matrix A whose A'A is the covariance of all estimates."""
        n, size = self._weights.shape
        if n == size:
            raise StandardErrorsError(f"{n} coefficients fit {n} rows exactly, so there are no standard errors")
        residuals = self.residuals * (math.sqrt(n / (n - size)) if self.cov == "HC1" else 1)
        if self.cov in ("HC2", "HC3"):
            if self.leverage.max() > FULL_LEVERAGE:
                raise StandardErrorsError(
                    f"row {self.leverage.argmax()} has leverage 1 (it alone determines a coefficient, as the only "
                    f"member of a category does), so there are no {self.cov} standard errors; drop that row or column"
                )
            residuals = residuals / (1 - self.leverage) ** (1 if self.cov == "HC3" else 0.5)
        scores = self._weights * residuals[:, None]
        if not self.lags:
            return scores
        # Bartlett's weights count the windows of lags + 1 rows that two rows share.
        sums = np.cumsum(np.pad(scores, ((self.lags + 1, self.lags), (0, 0))), axis=0)
        return (sums[self.lags + 1 :] - sums[: -self.lags - 1]) / math.sqrt(self.lags + 1)

    @property
    def se(self) -> Array:
        return norms(self._root.T[self._first :])

    @property
    def covariance(self) -> Array:
        root = self._root[:, self._first :]
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(root.T @ root, "the covariance")

    def _table(self, level: float) -> tuple[list[str], dict[str, Array]]:
        quantile = -NormalDist().inv_cdf((1 - as_real(level, "level", 0, 1, strict=True)) / 2)
        labels = ["(intercept)"] * self._first + list(self.names or (f"x{column}" for column in self.model))
        coef, se = self._estimates, norms(self._root.T)
        with np.errstate(divide="ignore", invalid="ignore"):
            z = coef / se
        tail = np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])
        low, high = coef - quantile * se, coef + quantile * se
        return labels, {"coef": coef, "se": se, "z": z, "p": tail, "low": low, "high": high}

    def to_frame(self, level: float = 0.95) -> Any:
        """The table of `summary` as a pandas data frame."""
        import pandas

        labels, columns = self._table(level)
        return pandas.DataFrame(columns, index=labels)

    def summary(self, level: float = 0.95) -> str:
        """Coefficients, standard errors, and normal tests and intervals for a model that was fixed in advance."""
        kind = self.cov if self.lags is None else f"Newey-West ({self.lags} lags)"
        title = f"Least squares on {len(self.residuals):,} rows, {kind} standard errors"
        try:
            labels, columns = self._table(level)
        except StandardErrorsError as error:
            return f"{title}\ncoef = {self.coef}\n{error}"
        texts = {
            heading: [f"{value:.{3 if heading in ('z', 'p') else 6}g}" for value in values]
            for heading, values in columns.items()
        }
        note = f"The {100 * level:g}% intervals and the p-values hold for a model chosen before seeing the data."
        return "\n".join([title, table(labels, texts), note])

    def __repr__(self) -> str:
        return self.summary()


def fit(
    X: Any,
    y: Any,
    model: Columns | None = None,
    cov: str = "HC3",
    *,
    lags: int | None = None,
    intercept: bool | None = None,
) -> Fit:
    """The least-squares estimator of (4) and (5) on the columns `model` of X, or on all of them.

    `cov` is "HC0", "HC1", "HC2" or "HC3" for independent rows, or "newey-west" for rows in time order, with Bartlett
    weights on `lags` lags (by default 4 (n/100)^(2/9), rounded down). As in the paper no intercept is added; with
    `intercept=True` the coefficients are those of the centred data, Remark 4.5.

    >>> line = fit([[0], [1], [2], [3]], [1, 2, 5, 6], cov="HC0", intercept=True)
    >>> line.coef.round(6), line.se.round(4), round(line.intercept, 6)
    (array([1.8]), array([0.12]), 0.8)
    """
    data = read(X, y, model, intercept=intercept)
    response, names, n, columns, first = data.y, data.names, len(data.y), data.model, data.intercept
    cov, lags = _covariance_options(cov, lags, n)
    if lags is not None:
        data.require_time_order("Newey-West")
    stacked = np.ones((n, first + len(columns)), order="F")
    stacked[:, first:] = data.X
    basis, factor = np.linalg.qr(stacked)
    scale = power_of_two(np.abs(finite(factor, "the norm of a column")).max(axis=0))
    factor /= scale
    if invert(factor[first:, first:])[1].any():
        raise singular_design(factor[first:, first:], columns, names, n, first)
    with np.errstate(over="ignore", invalid="ignore"):
        estimates, residuals = np.zeros(len(scale)), response
        # The second pass corrects the first by its own residuals.
        for _ in range(2):
            estimates += np.linalg.solve(factor, residuals @ basis) / scale
            residuals = response - stacked @ estimates
        weights = basis @ np.linalg.inv(factor).T / scale
    leverage = np.einsum("ij,ij->i", basis, basis)
    estimates = finite(estimates, "a coefficient")
    return Fit(columns, select_names(columns, names), cov, lags, residuals, leverage, estimates, weights)


def _covariance_options(cov: str, lags: int | None, n: int) -> tuple[str, int | None]:
    known = {name.lower(): name for name in COVARIANCES}
    if not isinstance(cov, str) or cov.lower() not in known:
        raise ValueError(f"cov must be one of {', '.join(map(repr, COVARIANCES))}, not {cov!r}")
    if cov.lower() != "newey-west":
        if lags is not None:
            raise ValueError(f"lags applies to cov='newey-west' only, not to {cov!r}")
        return known[cov.lower()], None
    if lags is None:
        lags = min(int(4 * (n / 100) ** (2 / 9)), n - 1)
    if as_count(lags, "lags", 0) >= n:
        raise ValueError(f"lags must be less than the number of rows, {n}, not {lags}")
    return "newey-west", int(lags)
