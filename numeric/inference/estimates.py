"""What the results of `fit` and `m_fit` share: coefficients, standard errors, intervals and the summary."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .._core.dataset import Dataset
from .._core.input import Array, Indices, Model, Table, as_real, finite, select_names
from .dependent_rows import Dependence
from .sandwich import Sandwich
from .small_sample import Spread, small_sample
from .summary import Summary

if TYPE_CHECKING:
    import pandas


class StandardErrorsError(ValueError):
    """The coefficients exist, but their standard errors do not."""


class Errors:
    """The named standard errors `se` of all the coefficients of a fit, NaN where there is no honest one."""

    def __init__(self, sandwich: Sandwich, cov: str, lags: int | None = None) -> None:
        self.cov, self.unit, self.n, self.count = cov, sandwich.unit, sandwich.n, sandwich.count
        self.saturated = sandwich.n == len(sandwich.unit)
        self.exact = sandwich.exact or self.saturated
        self.scaled, self.culprits = sandwich.covariance(cov, lags)
        self.missing = self.exact | (self.culprits >= 0)
        self.se = np.where(self.missing, np.nan, np.sqrt(self.scaled.diagonal()) * self.unit)
        self.rounding = sandwich.rounding / math.sqrt(self.n)

    @property
    def saturation(self) -> str:
        return f"the coefficients fit {self.n} row{'s' * (self.n > 1)} exactly, so there are no standard errors"

    def covariance(self, first: int) -> Array:
        """The covariance of the coefficients from `first` on."""
        missing = self.missing[first:]
        unit = np.where(missing, 0, self.unit[first:])
        with np.errstate(over="ignore", invalid="ignore"):
            covariance = finite(self.scaled[first:, first:] * np.outer(unit, unit), "the covariance")
        return np.where(missing | missing[:, None], np.nan, covariance)

    def reordered(self, order: Indices) -> "Errors":
        """The same errors for the coefficients in another order."""
        other = copy(self)
        other.unit, other.scaled, other.se = self.unit[order], self.scaled[np.ix_(order, order)], self.se[order]
        other.culprits, other.missing = self.culprits[order], self.missing[order]
        return other

    def normal(self) -> Spread:
        """The textbook's intervals: the estimate, plus or minus a normal quantile times the standard error."""
        scales = np.where(self.se > self.rounding * self.unit, self.se, np.nan)
        return Spread(np.column_stack([scales, scales]), np.where(np.isnan(scales), np.nan, np.inf))

    def small_sample(self, sandwich: Sandwich, dependence: Dependence) -> Spread:
        """The default intervals, which start from HC3 whichever errors are reported."""
        jackknife = self.scaled if self.cov == "HC3" else sandwich.covariance("HC3")[0]
        variances, df = small_sample(sandwich, jackknife.diagonal(), runs=dependence.times is not None)
        present = np.where(self.missing, np.nan, 1)
        return Spread(np.sqrt(variances) * (present * self.unit)[:, None], present * df)

    def notes(self, spread: Spread, labels: Sequence[str], sample: "Sample") -> list[str]:
        """Why some coefficients have no interval, and what was made of dates."""
        if self.saturated:
            return [f"{self.saturation.capitalize()}."]
        if self.exact:
            return ["The model fits y exactly, so there are no standard errors, p-values or intervals."]
        notes = [sample.dependence.note] if sample.dependence.note else []
        if not np.isnan(spread.df).any():
            return notes
        if len(lost := np.flatnonzero(self.missing)):
            notes.append(f"No standard error for {_listed(labels, lost)}: {sample.blame(int(self.culprits[lost[0]]))}.")
        if len(lost := np.flatnonzero(np.isnan(spread.df) & ~self.missing)):
            notes.append(f"No interval for {_listed(labels, lost)}: the rows that determine it are fitted exactly.")
        return notes


def _listed(labels: Sequence[str], chosen: Indices) -> str:
    more = f" and {len(chosen) - 4:,} more" if len(chosen) > 4 else ""
    return ", ".join(labels[j] for j in chosen[:4]) + more


class Sample:
    """What a result remembers of the data: the names, how the rows depend on one another, and how to code new rows."""

    def __init__(self, data: Dataset, dependence: Dependence) -> None:
        self.names, self.intercept, self.dependence = data.names, data.intercept, dependence
        self.columns, self.coder, self.row_text = data.model, data.coder, data.row_text
        self.weighted, self.spans_constant = data.weights is not None, data.spans_constant

    def labels(self, model: Model) -> tuple[str, ...]:
        """The names of a model's coefficients in a table."""
        return ("(intercept)",) * self.intercept + (select_names(model, self.names) or tuple(f"x{c}" for c in model))

    def describe(self, errors: Errors) -> str:
        """The rows, and the lack of an intercept, as they read in a title."""
        rows = f"{errors.n:,} {'weighted ' * self.weighted}row{'s' * (errors.n > 1)}"
        return rows + self.dependence.describe(errors.count) + ("" if self.spans_constant else ", no intercept")

    def blame(self, row: int) -> str:
        """Why a row, or its cluster, rules out a standard error."""
        if self.dependence.times is not None:
            return f"the run of times from {self.row_text(row)} alone determines a coefficient"
        if self.dependence.clusters is not None:
            return f"the cluster of {self.row_text(row)} alone determines a coefficient"
        return f"{self.row_text(row)} has leverage 1 (it alone determines a coefficient, as a level's only row does)"


class Estimates(ABC):
    """The coefficients `coef` of a `model`, in its order, with their `se` and `covariance`. Print it for a summary.

    `intercept` is None unless the model has one. A coefficient with no honest standard error has NaN for it.
    """

    cov: str = "HC0"
    lags: int | None = None
    _method: str
    # Whether the intervals are the textbook's, without the small-sample rule.
    _textbook = False

    def __init__(self, sample: Sample, model: Model, values: Array) -> None:
        self.model, self.names = model, select_names(model, sample.names)
        # The values have the intercept first, if there is one.
        self._sample, self._values, self._first = sample, values, int(sample.intercept)

    @abstractmethod
    def _expansion(self) -> Sandwich:
        """The estimate's error as a sum over the rows."""

    def _sandwich(self) -> Sandwich:
        sandwich = self._expansion()

        def scores() -> Array:
            return np.vstack([sandwich.weights[self._first :] * sandwich.residuals, sandwich.residuals])

        sandwich.clusters = self._sample.dependence.groups(scores)
        return sandwich

    @cached_property
    def _errors(self) -> Errors:
        return Errors(self._sandwich(), self.cov, self.lags)

    @cached_property
    def _spread(self) -> Spread:
        if self._textbook:
            return self._errors.normal()
        sandwich = self._sandwich()
        if "_errors" not in vars(self):
            self._errors = Errors(sandwich, self.cov, self.lags)
        return self._errors.small_sample(sandwich, self._sample.dependence)

    def _existing_errors(self) -> Errors:
        if self._errors.saturated:
            raise StandardErrorsError(self._errors.saturation)
        return self._errors

    @property
    def coef(self) -> Array:
        return self._values[self._first :]

    @property
    def intercept(self) -> float | None:
        return float(self._values[0]) if self._first else None

    @property
    def se(self) -> Array:
        return self._existing_errors().se[self._first :].copy()

    @property
    def covariance(self) -> Array:
        return self._existing_errors().covariance(self._first)

    def interval(self, level: float = 0.95) -> Array:
        """A row (low, high) for each of `coef`. The intercept is in `summary`."""
        tail = (1 - as_real(level, "level", 0, 1, strict=True)) / 2
        return self._spread.interval(self._values, tail)[self._first :]

    def p_values(self) -> Array:
        """For each of `coef`, the p-value of a zero coefficient."""
        return 2 * self._spread.tail(self._values)[self._first :]

    def summary(self, level: float = 0.95) -> Summary:
        """Coefficients, standard errors, tests and intervals for a model that was fixed in advance."""
        level, sample = as_real(level, "level", 0, 1, strict=True), self._sample
        spread, errors, labels = self._spread, self._errors, sample.labels(self.model)
        kind = self.cov if sample.dependence.independent else self.cov.replace("HC", "CR")
        kind = kind if self.lags is None else f"Newey-West ({self.lags} lags)"
        notes = errors.notes(spread, labels, sample)
        if not errors.missing.all():
            rule = "use the normal quantile, and need a large sample" if self._textbook else "allow for a small sample"
            notes.append(f"The {100 * level:g}% intervals and the p-values {rule}.")
            notes.append("They hold for a model chosen before seeing the data.")
        return Summary(
            title=f"{self._method} on {sample.describe(errors)}, {kind} standard errors",
            intercept=sample.intercept,
            names=labels,
            coef=self._values.copy(),
            se=errors.se.copy(),
            df=spread.df.copy(),
            interval=spread.interval(self._values, (1 - level) / 2),
            p=2 * spread.tail(self._values),
            notes=tuple(notes),
        )

    def to_frame(self, level: float = 0.95) -> "pandas.DataFrame":
        """The table of `summary` as a pandas data frame."""
        return self.summary(level).to_frame()

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _predictor(self, X: Table) -> Array:
        columns, read = self._sample.coder(X), self._sample.columns
        if read != self.model:
            columns = columns[:, [read.index(column) for column in self.model]]
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(columns @ self.coef + (self.intercept or 0), "a prediction")
