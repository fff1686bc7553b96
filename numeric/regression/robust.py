"""The estimates of Sigma and Gamma that Section 3 allows in place of the sample moments (3).

Each `sigma` is symmetric but need not be positive definite; `beta` and the bounds of Section 3 accept it as it is.
If the data have a constant column, slopes do not change when another column, or y, is shifted.
"""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np

from .._core.dataset import Dataset, read
from .._core.input import (
    Array,
    Indices,
    Matrix,
    Names,
    Table,
    Vector,
    as_array,
    as_block,
    as_coefficients,
    as_count,
    describe,
)
from .moments import Moments, labelled, plain_moments

BAND_ENTRIES = 2**20


def median_of_means_moments(X: Table, y: Table, *, blocks: int | None = None, seed: int = 0) -> Moments:
    """For heavy tails: each entry of (3) is the median of its means over random blocks of rows.

    For independent, identically distributed rows, an entry whose product has variance v errs by more than
    2 sqrt(v / floor(n / blocks)) with probability at most e^(-blocks/8). By default there are enough blocks to bring
    the sum of these probabilities to 0.05, but at most sqrt(n).

    >>> median_of_means_moments([[1], [1], [1], [1], [1], [1]], [2, 2, 2, 2, 2, 900], blocks=3).gamma
    array([2.])
    """
    data = read(X, y, ones=True)
    n, p = data.X.shape
    if blocks is None:
        blocks = min(math.ceil(8 * math.log(10 * p * (p + 3))), math.isqrt(n))
    if as_count(blocks, "blocks") > n:
        raise ValueError(f"blocks must be at most the number of rows, {n}, not {blocks}")
    edges = np.arange(blocks + 1) * n // blocks
    order, sizes = np.random.default_rng(seed).permutation(n), np.diff(edges)

    def location(values: Array) -> Array:
        return np.median(np.add.reduceat(values[order], edges[:-1]).T / sizes, axis=-1)

    return _about_centre(data, location, lambda design, response: _block_medians(design, response, order, edges))


def trimmed_moments(X: Table, y: Table, outliers: int) -> Moments:
    """For contamination: each entry of (3) is the mean of its products without the `outliers` largest and smallest.

    If at most that many rows are corrupt, each entry stays within the range of the clean rows' products. Trimming
    biases skewed products, such as the squares on the diagonal, so give no more than the contamination needs.

    >>> trimmed_moments([[1], [1], [1], [1], [1]], [1, 2, 3, 4, 1e9], outliers=1).gamma
    array([3.])
    """
    data = read(X, y, ones=True)
    n, cut = len(data.X), as_count(outliers, "outliers", 0)
    if 2 * cut >= n:
        raise ValueError(f"outliers must be less than half the number of rows, {n}, not {cut}")

    def location(values: Array) -> Array:
        return _trimmed_means(np.array(values.T, order="C"), cut)

    def estimate(design: Array, response: Array) -> tuple[Array, Array]:
        columns, entries = np.ascontiguousarray(np.vstack([design.T, response])), np.empty((data.p, data.p + 1))
        step = max(1, 2**16 // n)
        for j in range(data.p):
            for start in range(j, data.p + 1, step):
                entries[j, start : start + step] = _trimmed_means(columns[j] * columns[start : start + step], cut)
        return _mirrored(entries)

    return _about_centre(data, location, estimate)


def additive_noise_moments(Z: Table, y: Table, noise_covariance: Matrix | Vector) -> Moments:
    """For Z = X + W, with W centred and independent of (X, Y): Sigma = Z'Z/n - Cov(W) and Gamma = Z'y/n (Section 3).

    `noise_covariance` is a matrix, or the variances of uncorrelated noise: one for each column, or one for all
    but a constant column.

    >>> additive_noise_moments([[1, 0], [1, 2]], [1, 3], 0.5).sigma.tolist()
    [[1.0, 1.0], [1.0, 1.5]]
    """
    data = read(Z, y, ones=True)
    sigma, gamma = plain_moments(data.X, data.y)
    return labelled(sigma - _covariance(noise_covariance, data), gamma, data)


def multiplicative_noise_moments(Z: Table, y: Table, noise_mean: Vector, noise_covariance: Matrix | Vector) -> Moments:
    """For Z(j) = X(j) u(j), with u independent of (X, Y): Z'Z/n over E[uu'] and Z'y/n over E[u], entry by entry.

    These are unbiased for (6), as Section 3 asks. `noise_mean` has one entry for each column, or one for all;
    `noise_covariance` is as in `additive_noise_moments`.

    >>> multiplicative_noise_moments([[1, 0], [1, 2]], [1, 3], 1, 1).sigma.tolist()
    [[1.0, 1.0], [1.0, 1.0]]
    """
    data = read(Z, y, ones=True)
    mean, covariance = _per_column(noise_mean, "noise_mean", data, 1), _covariance(noise_covariance, data)
    return labelled(*_rescaled(data.X, data.y, mean, covariance, data.names), data)


def missing_data_moments(Z: Table, y: Table, rho: Vector | None = None) -> Moments:
    """For entries of X that are missing (NaN) independently, those of column j with probability rho_j (Section 3).

    This is `multiplicative_noise_moments` with zeros for the missing entries and u(j) the indicator of being observed.
    `rho` has one entry for each column, or one for all; by default it is each column's share of missing entries.

    >>> missing_data_moments([[1, None], [1, 2]], [1, 3]).sigma.tolist()
    [[1.0, 2.0], [2.0, 4.0]]
    """
    data = read(Z, y, ones=True, allow_missing=True)
    missing, names = np.isnan(data.X), data.names
    if missing.all(axis=0).any():
        raise ValueError(f"every entry is missing in the columns {describe(np.flatnonzero(missing.all(0)), names)}")
    share = missing.mean(axis=0) if rho is None else _per_column(rho, "rho", data, 0)
    if ((share < 0) | (share >= 1)).any():
        raise ValueError(f"rho must lie in [0, 1), not {rho!r}")
    if len(columns := np.flatnonzero((share == 0) & missing.any(axis=0))):
        raise ValueError(f"rho is 0 for the columns {describe(columns, names)}, which have missing entries")

    def estimate(design: Array, response: Array) -> tuple[Array, Array]:
        return _rescaled(np.where(missing, 0, design), response, 1 - share, np.diag(share * (1 - share)), names)

    return _about_centre(data, lambda values: np.nanmean(values, axis=0), estimate)


def _about_centre(
    data: Dataset, location: Callable[[Array], Array], estimate: Callable[[Array, Array], tuple[Array, Array]]
) -> Moments:
    """If some columns stand for an intercept, estimate about the `location` of the others, and shift back exactly."""
    with np.errstate(over="ignore", invalid="ignore"):
        if not (ones := list(data.ones)):
            return labelled(*estimate(data.X, data.y), data)
        centre, centre_y, unit = location(data.X), location(data.y), np.zeros(data.p)
        centre[ones], unit[ones] = 0, 1 / data.X[0, ones].sum()
        sigma, gamma = estimate(data.X - centre, data.y - centre_y)
        # With C the centred columns, C unit = 1, and so X = C (I + unit centre').
        means = sigma @ unit
        gamma = gamma + centre_y * means
        half = np.outer(means + (unit @ means) / 2 * centre, centre)
        return labelled(sigma + (half + half.T), gamma + (unit @ gamma) * centre, data)


def _trimmed_means(rows: Array, cut: int) -> Array:
    """The mean of each row without its extremes. It reorders the rows; NumPy is quickest at one partition at a time."""
    if cut:
        rows.partition(cut - 1)
        rows[..., cut:].partition(-cut)
    return rows[..., cut : rows.shape[-1] - cut].mean(axis=-1)


def _mirrored(entries: Array) -> tuple[Array, Array]:
    """Sigma and Gamma from the upper triangle of [Sigma Gamma]."""
    upper = entries[:, :-1]
    return np.where(np.tri(len(upper), dtype=bool), upper.T, upper), entries[:, -1].copy()


def _block_medians(design: Array, response: Array, order: Indices, edges: Indices) -> tuple[Array, Array]:
    """The median of the blocks' moments, a band of the upper triangle at a time. Short blocks end with a row of 0."""
    p, sizes = design.shape[1], np.diff(edges)
    blocks = np.zeros((len(sizes), sizes.max(), p + 1))
    for block, (start, stop) in zip(blocks, pairwise(edges.tolist()), strict=True):
        rows = order[start:stop]
        block[: stop - start, :-1], block[: stop - start, -1] = design[rows], response[rows]
    entries, band = np.empty((p, p + 1)), max(1, min(32, BAND_ENTRIES // (len(sizes) * p)))
    for start in range(0, p, band):
        stop = min(start + band, p)
        sums = blocks[:, :, start:stop].mT @ blocks[:, :, start:]
        means = np.divide(np.moveaxis(sums, 0, -1), sizes, order="C")
        means.sort()
        entries[start:stop, start:] = means[..., (len(sizes) - 1) // 2] / 2 + means[..., len(sizes) // 2] / 2
    return _mirrored(entries)


def _per_column(value: Vector, name: str, data: Dataset, noiseless: float) -> Array:
    """One number for all columns spares those that stand for an intercept, which plainly have no noise."""
    if isinstance(value, Mapping) or (array := as_array(value, name)).ndim:
        return as_coefficients(value, name, data.model, data.names)
    vector = np.full(data.p, array)
    vector[list(data.ones)] = noiseless
    return vector


def _covariance(value: Matrix | Vector, data: Dataset) -> Array:
    name = "noise_covariance"
    if isinstance(value, Mapping) or as_array(value, name).ndim < 2:
        matrix = np.diag(_per_column(value, name, data, 0))  # type: ignore[arg-type]
    else:
        matrix = as_block(value, name, data.model, data.names)
    scale = np.sqrt(np.abs(matrix.diagonal()) + (matrix.diagonal() == 0))
    diagonal = np.count_nonzero(matrix) == np.count_nonzero(matrix.diagonal())
    if (matrix.diagonal().min() < 0) if diagonal else np.linalg.eigvalsh(matrix / scale / scale[:, None])[0] < -1e-10:
        raise ValueError(f"{name} must be positive semi-definite, as every covariance is")
    return matrix


def _rescaled(design: Array, response: Array, mean: Array, covariance: Array, names: Names) -> tuple[Array, Array]:
    second = covariance + np.outer(mean, mean)
    for divisor, name in ((mean, "E[u]"), (second, "E[uu']")):
        if not divisor.all():
            columns = describe(np.argwhere(divisor == 0)[0], names)
            raise ValueError(f"{name} is 0 at {columns}, so the data say nothing about that moment")
    sigma, gamma = plain_moments(design, response)
    with np.errstate(over="ignore"):
        return sigma / second, gamma / mean
