"""The criteria by which a least-squares model is chosen, from its sum of squared residuals and its size."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np

from .._core.input import Array

Criterion: TypeAlias = Literal["rss", "r2", "adjusted_r2", "aic", "bic", "cp"]
# Residuals whose squares sum to less than this share of y's are rounding. All such fits tie, so the smallest one wins.
EXACT = 1e-26


class Scores(NamedTuple):
    """One model's residual sum of squares, R^2 and adjusted R^2, AIC, BIC and Mallows's Cp; NaN where undefined."""

    rss: float
    r2: float
    adjusted_r2: float
    aic: float
    bic: float
    cp: float


def as_criterion(criterion: str) -> Criterion:
    if not isinstance(criterion, str) or criterion.lower() not in Scores._fields:
        raise ValueError(f"criterion must be one of {', '.join(map(repr, Scores._fields))}, not {criterion!r}")
    return cast(Criterion, criterion.lower())


@dataclass(frozen=True)
class Scorer:
    """Sums of squares are in units of `unit`^2: `total` is that of y, and `null` that to which R^2 compares a model.

    `centred` says that `null` is about the mean. `fullest` gives the loss and the rank of the model of all columns.
    """

    rows: int
    intercept: bool
    centred: bool
    log_weights: float
    unit: float
    total: float
    null: float
    fullest: Callable[[], tuple[float, int]]

    @cached_property
    def variance(self) -> float:
        """The noise variance of Cp; NaN if the model of all columns leaves no residual."""
        loss, rank = self.fullest()
        freedom = self.rows - rank - self.intercept
        return loss / freedom if freedom > 0 and loss > EXACT * self.total else math.nan

    def __call__(self, criterion: str, losses: Array, sizes: np.ndarray) -> Array:
        n, coefficients, floor = self.rows, sizes + self.intercept, EXACT * self.total
        with np.errstate(all="ignore"):
            if criterion == "rss":
                return losses * self.unit * self.unit
            if criterion == "cp":
                return losses / self.variance - n + 2 * coefficients
            unexplained = losses / (self.null if self.null > floor else math.nan)
            if criterion == "r2":
                return 1 - unexplained
            if criterion == "adjusted_r2":
                values = 1 - unexplained * (n - self.centred) / (n - coefficients)
            else:
                constant = n * (math.log(2 * math.pi / n) + 1 + 2 * math.log(self.unit)) - self.log_weights
                penalty = 2 if criterion == "aic" else math.log(n)
                values = n * np.log(np.maximum(losses, max(floor, 1e-300))) + (constant + penalty * coefficients)
            return np.where(coefficients < n, values, np.nan)
