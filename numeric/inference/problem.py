"""The validated data and family of one call, and the well-scaled coordinates in which the kernels work."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .._core.blocks import power_of_two, singular_model
from .._core.dataset import read, read_covariates
from .._core.input import Array, Columns, Indices, Model, describe
from .._errors import SingularModelError
from ..regression.moments import centre

# A model is singular when a unit combination of its columns, each of length 1, has a squared length below this.
SINGULAR = 1e-12
# A column is lost to rounding when the fixed columns leave less than this share of its length.
VANISHED = 1e-12


class Problem:
    """`data` has a row for each column of X, then a row of ones, then the response (zero if there is none)."""

    def __init__(
        self, X: Any, y: Any, k: int, forced: Columns | None, groups: Iterable[Columns] | None, intercept: bool | None
    ) -> None:
        data = read_covariates(X, intercept=intercept) if y is None else read(X, y, intercept=intercept)
        design, response, self.names, self.row_text = data.X, data.y, data.names, data.row_text
        self.n, self.p = design.shape
        self.family = data.family(k, forced=forced, groups=groups)
        self.intercept = data.intercept
        self.fixed = (self.p,) * self.intercept + self.family.forced
        self.size = self.family.k + self.intercept
        if self.n < (least := self.size + (y is not None)):
            raise ValueError(f"too few rows: models of {self.size} coefficients need {least}, but X has {self.n}")
        self.data = np.empty((self.p + 2, self.n))
        self.data[:-2], self.data[-2], self.data[-1] = design.T, 1, response
        self._refuse_constants()

    def _refuse_constants(self) -> None:
        """Without `intercept`, a forced constant, or a first column of ones as in the paper, is the user's own."""
        for column in np.flatnonzero(self.data[:-2].min(axis=1) == self.data[:-2].max(axis=1)).tolist():
            value = self.data[column, 0]
            if self.intercept or value == 0 or not (column in self.fixed or (column, value) == (0, 1)):
                remedy = "drop it" if self.intercept else "for an intercept, drop it and pass intercept=True"
                message = f"column {describe([column], self.names)[1:-1]} is constant, at {value:g}; {remedy}"
                raise SingularModelError(message, (column,), (column,))

    @property
    def mean_size(self) -> float:
        """The mean number of coefficients in a model."""
        return self.family.coefficient_count / self.family.count + self.intercept

    def model(self, model: Columns) -> Model:
        """The columns of a model in the order given; an error says why a model is not in the family."""
        return self.family.resolve(model)

    def labels(self, columns: Iterable[int]) -> tuple[str, ...]:
        """The names of columns in a table."""
        return tuple("(intercept)" if c == self.p else self.names[c] if self.names else f"x{c}" for c in columns)

    def shown(self, model: Indices) -> Indices:
        """A row of a batch as the user knows it: sorted, without the intercept."""
        return np.sort(model[model < self.p])

    def batches(self, limit: int) -> Iterator[Indices]:
        """Every model once, as arrays of models of one size, with the fixed columns first."""
        for models in self.family.batches(limit):
            if self.fixed:
                free = models[~np.isin(models, self.fixed)].reshape(len(models), -1)
                models = np.hstack([np.tile(self.fixed, (len(models), 1)), free])
            yield models

    def singular(self, model: Indices) -> SingularModelError:
        """The error that names the collinear columns of a model."""
        columns = self.shown(model)
        vectors = self.data[columns].T
        vectors = centre(vectors) if self.intercept else vectors
        null_vector = np.linalg.svd(vectors / power_of_two(np.abs(vectors).max(axis=0)), full_matrices=False)[2][-1]
        if self.intercept and len(lost := np.flatnonzero(_nearly_constant(self.data[columns]))):
            null_vector = np.eye(len(columns))[lost[0]]
        null_vector[np.abs(null_vector) < 1e-4] = 0
        return singular_model(columns, null_vector, self.names, " after centring for the intercept" * self.intercept)

    def coordinates(self) -> tuple[Array, Array]:
        """`data` with the fixed rows orthonormal and the others of length 1 (or 0) and orthogonal to them.

        Also returns the matrix that takes a model's coefficients there to multiples of those of the fixed columns.
        """
        z = self.data / power_of_two(np.maximum(self.data.max(axis=1), -self.data.min(axis=1)))[:, None]
        z /= np.maximum(_lengths(z), 1e-300)[:, None]
        fixed, back = list(self.fixed), np.empty((0, len(z)))
        if fixed:
            basis, factor = np.linalg.qr(z[fixed].T)
            if (lost := np.abs(factor.diagonal()) < VANISHED).any():
                raise self.singular(np.array(fixed[: lost.argmax() + 1]))
            along = np.zeros((len(fixed), len(z)))
            for _ in range(2):
                step = z @ basis
                z -= step @ basis.T
                along += step.T
            z[fixed] = basis.T
            lengths = _lengths(z)
            lengths[lengths < VANISHED] = np.inf
            z /= lengths[:, None]
            along /= -lengths
            along[:, fixed] = np.eye(len(fixed))
            back = np.ascontiguousarray(np.linalg.solve(factor, along))
        return z, back


def _lengths(rows: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def _nearly_constant(rows: Array) -> np.ndarray:
    return np.ptp(rows, axis=1) < 10 * VANISHED * np.abs(rows).max(axis=1)
