"""Sample moments, the empirical risk and the linear regression map."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core.blocks import Solver
from .._core.input import Array, Columns, Names, as_data, as_model, as_moments, as_vector, finite


@dataclass(frozen=True, eq=False)
class Moments:
    """A matrix `sigma`, a vector `gamma`, and the column `names` of the data, if they had any.

    From a pandas frame with names they are a frame and a series, which carry the names into later results.
    """

    sigma: Any
    gamma: Any
    names: Names = None

    def like(self, X: Any) -> "Moments":
        """The same moments, labelled if X is a pandas object with column names."""
        if self.names is None or not hasattr(X, "iloc"):
            return self
        import pandas

        return Moments(
            pandas.DataFrame(self.sigma, self.names, self.names), pandas.Series(self.gamma, self.names), self.names
        )


def centre(values: Array) -> Array:
    """Subtract the mean of each column. The second pass removes the rounding error of a large mean."""
    shifted = values - values[0]
    shifted -= shifted.mean(axis=0)
    return shifted - shifted.mean(axis=0)


def moments(X: Any, y: Any, *, centred: bool = False) -> Moments:
    """Sigma = X'X / n and Gamma = X'y / n, equation (3); if `centred`, about the sample means, as in Remark 4.5.

    >>> sample = moments([[1, 0], [1, 2]], [1, 3])
    >>> sample.sigma.tolist(), sample.gamma.tolist()
    ([[1.0, 1.0], [1.0, 2.0]], [2.0, 3.0])
    """
    design, response, names = as_data(X, y)
    return plain_moments(design, response, names, centred).like(X)


def plain_moments(design: Array, response: Array, names: Names, centred: bool = False) -> Moments:
    """The moments of checked data, as arrays."""
    with np.errstate(over="ignore", invalid="ignore"):
        if centred:
            design, response = centre(design), centre(response)
        sigma, gamma = design.T @ design / len(design), design.T @ response / len(design)
    return Moments(finite(sigma, "X'X"), finite(gamma, "X'y"), names)


def beta(sigma: Any, gamma: Any, model: Columns | None = None) -> Array:
    """The linear regression map beta_M(Sigma, Gamma) = Sigma(M)^-1 Gamma(M), equation (8).

    Sigma(M) must be invertible, but need not be positive definite. The coefficients are in the order of `model`.

    >>> beta([[2, 0, 1], [0, 4, 0], [1, 0, 1]], [3, 2, 2], (0, 2)).tolist()
    [1.0, 1.0]
    """
    matrix, vector, names = as_moments(sigma, gamma)
    models = np.array([as_model(model, len(vector), names)])
    return Solver(matrix, models, names)(vector[models])[0]


def risk(X: Any, y: Any, theta: Any, model: Columns | None = None) -> float:
    """The empirical risk R(theta; M) = mean of (Y_i - X_i(M)' theta)^2, equation (2).

    >>> risk([[1, 0], [1, 2]], [1, 3], [2], model=[0])
    1.0
    """
    design, response, names = as_data(X, y)
    columns = as_model(model, design.shape[1], names)
    with np.errstate(over="ignore", invalid="ignore"):
        residuals = response - design[:, columns] @ as_vector(theta, "theta", len(columns))
        return finite(float(np.mean(residuals**2)), "the risk")
