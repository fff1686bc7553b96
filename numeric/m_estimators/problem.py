"""The checked data of an M-estimation, and one model's part of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._core.blocks import norms, power_of_two, singular_model
from .._core.dataset import Dataset, read
from .._core.design import SINGULAR_DESIGN, r_factor
from .._core.input import Array, Columns, Model, Names, Table, Vector, as_coefficients, describe, finite
from ..inference.sandwich import stacked
from ..processes.laws import non_negative
from .losses import LIKELIHOODS, Likelihood, Loss, checked_loss

Weights: TypeAlias = "Vector | str | Callable[[Array], ArrayLike] | None"


@dataclass(frozen=True)
class Problem:
    """One model's data. `weights` are h_M(X_i(M))/n, and `names` those of all columns.

    The design starts with a column of ones if it has one more column than the model.
    """

    design: Array
    response: Array
    weights: Array
    offset: Array | None
    loss: Loss
    likelihood: Likelihood | None
    model: Model
    names: Names

    @property
    def label(self) -> str:
        return f"the model {describe(self.model, self.names)}"

    @property
    def first(self) -> int:
        """Where the model's own columns start in the design."""
        return self.design.shape[1] - len(self.model)

    def active(self) -> Self:
        """The same problem without the rows of weight 0."""
        if self.weights.all():
            return self
        rows = self.weights > 0
        offset = None if self.offset is None else self.offset[rows]
        return replace(
            self, design=self.design[rows], response=self.response[rows], weights=self.weights[rows], offset=offset
        )

    def linear(self, point: Array) -> Array:
        """Each row's predictor at a point."""
        return self.design @ point if self.offset is None else self.design @ point + self.offset

    def predictor(self, theta: Vector, name: str = "theta") -> Array:
        """`linear`, for coefficients that a user gave."""
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(self.linear(as_coefficients(theta, name, self.model, self.names)), f"X {name}")

    def average(self, factors: Array, columns: Array | None = None) -> Array:
        """The weighted average of factor_i X_i, or of factor_i X_i columns_i'."""
        with np.errstate(over="ignore", invalid="ignore"):
            scaled = self.design.T * (self.weights * factors)
            return finite(scaled.sum(axis=1) if columns is None else scaled @ columns, "the average")

    def whitener(self, curvatures: Array | float = 1.0, cause: str = "") -> Array:
        """A matrix T with T'HT = I, for H the weighted average of curvature_i X_i X_i'. It never forms H."""
        rooted = self.design * (np.sqrt(self.weights) * np.sqrt(curvatures))[:, None]
        scale = power_of_two(norms(rooted.T))
        _, values, rows = np.linalg.svd(r_factor(rooted / scale))
        if len(values) < len(scale) or values[-1] <= SINGULAR_DESIGN * values[0]:
            cause += " after centring for the intercept" * self.first
            raise singular_model(np.array(self.model), rows[-1, self.first :], self.names, cause)
        return rows.T / values / scale[:, None]


def hessian(problem: Problem, curvatures: Array) -> Array:
    """The Hessian for given values of L'', exactly symmetric."""
    half = problem.average(curvatures, problem.design) / 2
    return half + half.T


class Data:
    """A copy of the data, from which the problem of any model among the columns that were read is made.

    `columns` has the design's columns as its rows, after the intercept if there is one.
    """

    def __init__(self, data: Dataset, loss: str | Loss, weights: Weights) -> None:
        self.columns, self.response = stacked(data.X, data.intercept), data.y.copy()
        self.model, self.names, self.first = data.model, data.names, int(data.intercept)
        self.loss, self.name = checked_loss(loss, data.y), loss if isinstance(loss, str) else ""
        self.likelihood = LIKELIHOODS.get(self.name)
        self.offset = None if data.offset is None else data.offset.copy()
        self.function = weights if callable(weights) else None
        self.weights = None if data.weights is None else data.weights / len(data.y)

    def problem(self, model: Model) -> Problem:
        n, columns, weights = len(self.response), self.columns, self.weights
        if model != self.model:
            columns = columns[[0] * self.first + [self.first + self.model.index(column) for column in model]]
        if self.function is not None:
            weights = non_negative(self.function(columns[self.first :].T.copy()), "weights", n) / n
            if not weights.any():
                raise ValueError(f"the weights of the model {describe(model, self.names)} are all zero")
        weights = np.full(n, 1 / n) if weights is None else weights
        return Problem(columns.T, self.response, weights, self.offset, self.loss, self.likelihood, model, self.names)


def read_data(X: Table, y: Table, model: Columns | None, loss: str | Loss, weights: Weights) -> Data:
    """The data of a function that has no intercept of its own. That of a formula is the first column."""
    return Data(read(X, y, model, weights=None if callable(weights) else weights, ones=True), loss, weights)


def read_problem(X: Table, y: Table, model: Columns | None, loss: str | Loss, weights: Weights) -> Problem:
    """The same for one model."""
    data = read_data(X, y, model, loss, weights)
    if not data.model:
        raise ValueError("model must have at least one column")
    return data.problem(data.model)
