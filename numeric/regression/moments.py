"""Sample moments, the empirical risk and the linear regression map."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._core.blocks import Solver
from .._core.dataset import Dataset, read
from .._core.input import (
    Array,
    Columns,
    Matrix,
    Names,
    Table,
    Vector,
    as_coefficients,
    as_model,
    as_moments,
    finite,
)
from .._core.labels import NamedArray

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False)
class Moments:
    """A matrix `sigma`, a vector `gamma`, and the column `names` of the data, if they had any.

    From pandas they are a frame and a series, and otherwise arrays. Both carry the names into later results.
    """

    sigma: "Array | pandas.DataFrame"
    gamma: "Array | pandas.Series"
    names: Names = None


def labelled(sigma: Array, gamma: Array, data: Dataset) -> Moments:
    """Moments, with the names of the data."""
    sigma, gamma = finite(sigma, "X'X"), finite(gamma, "X'y")
    if data.names is None:
        return Moments(sigma, gamma)
    names = tuple(data.names)
    if not data.is_pandas:
        return Moments(NamedArray.of(sigma, names), NamedArray.of(gamma, names), names)
    import pandas

    return Moments(pandas.DataFrame(sigma, names, names), pandas.Series(gamma, names), names)


def centre(values: Array) -> Array:
    """Subtract the mean of each column. The second pass removes the rounding error of a large mean."""
    shifted = values - values[0]
    shifted -= shifted.mean(axis=0)
    return shifted - shifted.mean(axis=0)


def moments(X: Table, y: Table, *, centred: bool = False) -> Moments:
    """Sigma = X'X / n and Gamma = X'y / n, equation (3); if `centred`, about the sample means, as in Remark 4.5.

    >>> sample = moments([[1, 0], [1, 2]], [1, 3])
    >>> sample.sigma.tolist(), sample.gamma.tolist()
    ([[1.0, 1.0], [1.0, 2.0]], [2.0, 3.0])
    """
    data = read_centred(X, y) if centred else read(X, y, ones=True)
    return labelled(*plain_moments(data.X, data.y, centred), data)


def read_centred(X: Table, y: Table) -> Dataset:
    """Data that are to be centred, which does the work of an intercept."""
    return read(X, y, intercept=None if isinstance(X, str) else True)


def plain_moments(design: Array, response: Array, centred: bool = False) -> tuple[Array, Array]:
    """The moments of checked data, as arrays."""
    with np.errstate(over="ignore", invalid="ignore"):
        if centred:
            design, response = centre(design), centre(response)
        return design.T @ design / len(design), design.T @ response / len(design)


def beta(sigma: Matrix, gamma: Vector, model: Columns | None = None) -> Array:
    """The linear regression map beta_M(Sigma, Gamma) = Sigma(M)^-1 Gamma(M), equation (8).

    Sigma(M) must be invertible, but need not be positive definite. The coefficients are in the order of `model`.

    >>> beta([[2, 0, 1], [0, 4, 0], [1, 0, 1]], [3, 2, 2], (0, 2)).tolist()
    [1.0, 1.0]
    """
    matrix, vector, names = as_moments(sigma, gamma)
    models = np.array([as_model(model, len(vector), names)])
    return Solver(matrix, models, names)(vector[models])[0]


def risk(X: Table, y: Table, theta: Vector, model: Columns | None = None) -> float:
    """The empirical risk R(theta; M) = mean of (Y_i - X_i(M)' theta)^2, equation (2).

    >>> risk([[1, 0], [1, 2]], [1, 3], [2], model=[0])
    1.0
    """
    data = read(X, y, model, ones=True)
    with np.errstate(over="ignore", invalid="ignore"):
        residuals = data.y - data.X @ as_coefficients(theta, "theta", data.model, data.names)
        return finite(float(np.mean(residuals**2)), "the risk")
