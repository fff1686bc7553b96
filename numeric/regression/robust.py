"""The estimates of Sigma and Gamma that Section 3 allows in place of the sample moments (3).

Each `sigma` is symmetric but need not be positive definite; `beta` and the bounds of Section 3 accept it as it is.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.input import (
    Array,
    Names,
    as_array,
    as_count,
    as_data,
    as_named_vector,
    as_symmetric,
    common_names,
    describe,
    finite,
)
from .moments import Moments, plain_moments


def median_of_means_moments(X: Any, y: Any, *, blocks: int | None = None, seed: int = 0) -> Moments:
    """For heavy tails: each entry of (3) is the median of its means over random blocks of rows.

    For independent, identically distributed rows, an entry whose product has variance v errs by more than
    2 sqrt(v / floor(n / blocks)) with probability at most e^(-blocks/8). By default there are enough blocks to bring
    the sum of these probabilities to 0.05, but at most sqrt(n).

    >>> median_of_means_moments([[1], [1], [1], [1], [1], [1]], [2, 2, 2, 2, 2, 900], blocks=3).gamma
    array([2.])
    """
    design, response, names = as_data(X, y)
    n, p = design.shape
    if blocks is None:
        blocks = min(math.ceil(8 * math.log(10 * p * (p + 3))), math.isqrt(n))
    if as_count(blocks, "blocks") > n:
        raise ValueError(f"blocks must be at most the number of rows, {n}, not {blocks}")
    order = np.random.default_rng(seed).permutation(n)
    edges = np.arange(blocks + 1) * n // blocks

    def median_of_means(products: Array) -> Array:
        return np.median(np.add.reduceat(products, edges[:-1], axis=1) / np.diff(edges), axis=1)

    return _entrywise(design[order], response[order], names, median_of_means).like(X)


def trimmed_moments(X: Any, y: Any, outliers: int) -> Moments:
    """For contamination: each entry of (3) is the mean of its products without the `outliers` largest and smallest.

    If at most that many rows are corrupt, each entry stays within the range of the clean rows' products. Trimming
    biases skewed products, such as the squares on the diagonal, so give no more than the contamination needs.

    >>> trimmed_moments([[1], [1], [1], [1], [1]], [1, 2, 3, 4, 1e9], outliers=1).gamma
    array([3.])
    """
    design, response, names = as_data(X, y)
    n, cut = len(design), as_count(outliers, "outliers", 0)
    if 2 * cut >= n:
        raise ValueError(f"outliers must be less than half the number of rows, {n}, not {cut}")
    trimmed = _entrywise(design, response, names, lambda products: np.sort(products)[:, cut : n - cut].mean(axis=1))
    return trimmed.like(X)


def additive_noise_moments(Z: Any, y: Any, noise_covariance: Any) -> Moments:
    """For Z = X + W, with W centred and independent of (X, Y): Sigma = Z'Z/n - Cov(W) and Gamma = Z'y/n (Section 3).

    `noise_covariance` is a matrix, or the variances of uncorrelated noise: one for each column, or one for all.

    >>> additive_noise_moments([[1, 0], [1, 2]], [1, 3], 0.5).sigma.tolist()
    [[0.5, 1.0], [1.0, 1.5]]
    """
    sample = plain_moments(*as_data(Z, y))
    return Moments(sample.sigma - _covariance(noise_covariance, sample), sample.gamma, sample.names).like(Z)


def multiplicative_noise_moments(Z: Any, y: Any, noise_mean: Any, noise_covariance: Any) -> Moments:
    """For Z(j) = X(j) u(j), with u independent of (X, Y): Z'Z/n over E[uu'] and Z'y/n over E[u], entry by entry.

    These are unbiased for (6), as Section 3 asks. `noise_mean` has one entry for each column, or one for all;
    `noise_covariance` is as in `additive_noise_moments`.

    >>> multiplicative_noise_moments([[1, 0], [1, 2]], [1, 3], 1, 1).sigma.tolist()
    [[0.5, 1.0], [1.0, 1.0]]
    """
    sample = plain_moments(*as_data(Z, y))
    mean = _per_column(noise_mean, "noise_mean", sample)
    return _rescaled(sample, mean, _covariance(noise_covariance, sample)).like(Z)


def missing_data_moments(Z: Any, y: Any, rho: Any = None) -> Moments:
    """For entries of X that are missing (NaN) independently, those of column j with probability rho_j (Section 3).

    This is `multiplicative_noise_moments` with zeros for the missing entries and u(j) the indicator of being observed.
    `rho` has one entry for each column, or one for all; by default it is each column's share of missing entries.

    >>> missing_data_moments([[1, None], [1, 2]], [1, 3]).sigma.tolist()
    [[1.0, 2.0], [2.0, 4.0]]
    """
    design, response, names = as_data(Z, y, allow_missing=True)
    missing = np.isnan(design)
    if missing.all(axis=0).any():
        raise ValueError(f"every entry is missing in the columns {describe(np.flatnonzero(missing.all(0)), names)}")
    sample = plain_moments(np.where(missing, 0, design), response, names)
    share = missing.mean(axis=0) if rho is None else _per_column(rho, "rho", sample)
    if ((share < 0) | (share >= 1)).any():
        raise ValueError(f"rho must lie in [0, 1), not {rho!r}")
    if len(columns := np.flatnonzero((share == 0) & missing.any(axis=0))):
        raise ValueError(f"rho is 0 for the columns {describe(columns, names)}, which have missing entries")
    return _rescaled(sample, 1 - share, np.diag(share * (1 - share))).like(Z)


def _entrywise(design: Array, response: Array, names: Names, location: Callable[[Array], Array]) -> Moments:
    """Estimate each entry from its n products; `location` takes one row of products for each entry."""
    columns, p = np.vstack([design.T, response]), design.shape[1]
    sigma, gamma = np.empty((p, p)), np.empty(p)
    with np.errstate(over="ignore", invalid="ignore"):
        for j in range(p):
            entries = location(columns[j] * columns[j:])
            sigma[j, j:] = sigma[j:, j] = entries[:-1]
            gamma[j] = entries[-1]
    return Moments(finite(sigma, "X'X"), finite(gamma, "X'y"), names)


def _per_column(value: Any, name: str, sample: Moments) -> Array:
    array = as_array(value, name)
    if array.ndim == 0:
        return np.full(len(sample.gamma), array)
    vector, names = as_named_vector(value, name, len(sample.gamma))
    common_names(Z=sample.names, **{name: names})
    return vector


def _covariance(value: Any, sample: Moments) -> Array:
    name = "noise_covariance"
    if as_array(value, name).ndim < 2:
        matrix = np.diag(_per_column(value, name, sample))
    else:
        matrix, names = as_symmetric(value, name)
        if matrix.shape != sample.sigma.shape:
            raise ValueError(f"{name} must have shape {sample.sigma.shape}, but has {matrix.shape}")
        common_names(Z=sample.names, noise_covariance=names)
    scale = np.sqrt(np.abs(matrix.diagonal()) + (matrix.diagonal() == 0))
    if np.linalg.eigvalsh(matrix / scale / scale[:, None])[0] < -1e-10:
        raise ValueError(f"{name} must be positive semi-definite, as every covariance is")
    return matrix


def _rescaled(sample: Moments, mean: Array, covariance: Array) -> Moments:
    second = covariance + np.outer(mean, mean)
    for divisor, name in ((mean, "E[u]"), (second, "E[uu']")):
        if not divisor.all():
            columns = describe(np.argwhere(divisor == 0)[0], sample.names)
            raise ValueError(f"{name} is 0 at {columns}, so the data say nothing about that moment")
    with np.errstate(over="ignore"):
        return Moments(finite(sample.sigma / second, "sigma"), finite(sample.gamma / mean, "gamma"), sample.names)
