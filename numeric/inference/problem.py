"""The validated data and family of one call, and the well-scaled coordinates in which the kernels work."""

from collections.abc import Iterable, Iterator

import numpy as np

from .._core.blocks import power_of_two, singular_model
from .._core.dataset import Dataset
from .._core.input import Array, Columns, Indices, describe
from .._errors import SingularModelError
from .sandwich import row_blocks

# A model is singular when a unit combination of its columns, each of length 1, has a squared length below this.
SINGULAR = 1e-12
# A column is lost to rounding when the fixed columns leave less than this share of its length.
VANISHED = 1e-12


class Problem:
    """`data` has a row for each column of X, then a row of ones, then the response, all times the roots of the weights.

    If there are weights, `kept` is 1 where they are not 0.
    """

    def __init__(
        self, data: Dataset, k: int, forced: Columns | None, groups: Iterable[Columns] | None, skip_singular: bool
    ) -> None:
        (self.n, self.p), self.names, self.intercept = data.X.shape, data.names, data.intercept
        self.family, self.skip_singular = data.family(k, forced=forced, groups=groups), bool(skip_singular)
        self.fixed = (self.p,) * self.intercept + self.family.forced
        self.size = self.family.k + self.intercept
        self.data, self.kept = np.empty((self.p + 2, self.n)), None
        for rows in row_blocks(self.p, self.n):
            self.data[:-2, rows] = data.X[rows].T
        self.data[-2], self.data[-1] = 1, data.y
        if not skip_singular and self.n > 1:
            self._refuse_constants()
        if data.weights is not None:
            self.data *= np.sqrt(data.weights / data.weights.max())
            self.kept = np.sign(self.data[-2])

    def require_rows(self, spare: int) -> None:
        """Refuse data that have too few rows to leave the largest model so many residual degrees of freedom."""
        n = self.n if self.kept is None else np.count_nonzero(self.kept)
        if n < (least := self.size + spare):
            raise ValueError(f"too few rows: models of {self.size} coefficients need {least}, but X has {n}")

    def _refuse_constants(self) -> None:
        """Without `intercept`, the first constant column that is not 0 is the user's own, and is among the fixed."""
        for column in np.flatnonzero(self.data[:-2].min(axis=1) == self.data[:-2].max(axis=1)).tolist():
            if self.intercept or column not in self.fixed or not self.data[column, 0]:
                name, value = describe([column], self.names)[1:-1], self.data[column, 0]
                message = f"column {name} is constant, at {value:g}; drop it, or pass skip_singular=True"
                raise SingularModelError(message, (column,), (column,))

    @property
    def mean_size(self) -> float:
        """The mean number of coefficients in a model."""
        return self.family.coefficient_count / self.family.count + self.intercept

    def arranged(self, models: Indices) -> Indices:
        """Models of one size, with the fixed columns first."""
        if not self.fixed:
            return models
        free = np.ones(self.p + 1, bool)
        free[list(self.fixed)] = False
        return np.hstack(
            [np.full((len(models), len(self.fixed)), self.fixed), models[free[models]].reshape(len(models), -1)]
        )

    def batches(self, limit: int) -> Iterator[Indices]:
        """Every model once, `arranged`, in arrays of at most `limit`."""
        return map(self.arranged, self.family.batches(limit))

    def singular(self, model: Indices) -> SingularModelError:
        """The error that names the collinear columns of an arranged model."""
        columns, ones = np.sort(model[model < self.p]), self.data[-2]
        vectors = self.data[columns] / power_of_two(np.abs(self.data[columns]).max(axis=1))[:, None]
        lengths = _lengths(vectors)
        for _ in range(2 * self.intercept):
            vectors -= np.outer(vectors @ ones / (ones @ ones), ones)
        if len(lost := np.flatnonzero(_lengths(vectors) <= 10 * VANISHED * lengths)):
            null_vector = np.eye(len(columns))[lost[0]]
        else:
            null_vector = np.linalg.svd(vectors.T / _lengths(vectors), full_matrices=False)[2][-1]
        null_vector[np.abs(null_vector) < 1e-4] = 0
        error = singular_model(columns, null_vector, self.names, " after centring for the intercept" * self.intercept)
        if not self.skip_singular:
            error.add_note("skip_singular=True leaves out singular models, and counts them")
        return error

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
