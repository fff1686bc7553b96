"""Sandwich covariances, for independent rows, clusters and Newey-West, and the coefficients that have none.

An estimate's error is about sum(u e), where e are the residuals and u the coefficient's row of (X'X)^-1 X'.
"""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from .._core.blocks import norms
from .._core.input import Array, Indices

# The power of 1 - leverage by which each estimator divides the residuals.
POWERS = {"HC0": 0.0, "HC1": 0.0, "HC2": 0.5, "HC3": 1.0, "newey-west": 0.0}
FULL_LEVERAGE = 1 - 1e-10
# A coefficient depends on a row, or a cluster, that has more than this share of its sum(u^2).
DEPENDS = 1e-12


def cluster_sums(values: Array, clusters: Indices) -> Array:
    """The sum over each cluster, for each row of `values`."""
    return np.array([np.bincount(clusters, row) for row in values])


def lengths_of(vectors: Array) -> Array:
    """`norms`, without its cost where no square overflows or underflows."""
    squares = np.einsum("...i,...i->...", vectors, vectors)
    plain = squares.size and squares.min() > 1e-280 and squares.max() < 1e280
    return np.sqrt(squares) if plain or not squares.size else norms(vectors)


def stacked(X: Array, intercept: bool) -> Array:
    """A copy of a design with its columns as rows, after a row of ones if there is an intercept."""
    n, p = X.shape
    columns = np.empty((intercept + p, n))
    columns[: int(intercept)] = 1
    for rows in row_blocks(p, n):
        columns[int(intercept) :, rows] = X[rows].T
    return columns


def orthonormal(columns: Array) -> tuple[Array, Array]:
    """The QR factorisation of a design that has its columns as rows, with Q in the same layout.

    On a long design that is far from singular, Cholesky's method is several times as fast as Householder's, and as
    accurate if it is repeated.
    """
    if columns.size > 2000:
        with np.errstate(all="ignore"):
            gram = columns @ columns.T
        lengths = np.sqrt(gram.diagonal())
        if lengths.min() > 1e-100 and lengths.max() < 1e100:
            gram /= np.outer(lengths, lengths)
            if (least := np.linalg.eigvalsh(gram)[0]) > 1e-8:
                lower = np.linalg.cholesky(gram)
                basis, factor = np.linalg.inv(lower) / lengths @ columns, lower.T * lengths
                if least > 1e-3:
                    return basis, factor
                basis, correction = orthonormal(basis)
                return basis, correction @ factor
    basis, factor = np.linalg.qr(columns.T)
    return basis.T, factor


class Sandwich:
    """The error of a fit as `back @ basis @ residuals`, where `basis` has orthonormal rows that span the columns.

    Residuals shorter than `rounding` are rounding error. `scales` are the sizes by which the raw residuals were
    divided, and are 0 for rows of weight 0. `clusters`, once set, numbers each row's cluster.

    So that no power overflows, variances are in units of the square of `unit`, which has an entry for each coefficient.
    """

    def __init__(
        self,
        basis: Array,
        back: Array,
        residuals: Array,
        rounding: float,
        scales: Array | None = None,
    ) -> None:
        length, lengths = float(lengths_of(residuals)), lengths_of(back)
        self.exact = length <= rounding
        length = length or 1.0
        self.basis, self.back, self.residuals = basis, back / lengths[:, None], residuals / length
        self.length, self.unit, self.rounding = length, lengths * length, rounding / length
        self.clusters: Indices | None = None
        self._scales = scales
        self.n = len(residuals) if scales is None else int(np.count_nonzero(scales))

    @property
    def scales(self) -> Array:
        return np.ones(self.n) if self._scales is None else self._scales / self._scales.max()

    @cached_property
    def weights(self) -> Array:
        """A row u, of length 1, for each coefficient."""
        return self.back @ self.basis

    @cached_property
    def leverage(self) -> Array:
        return np.einsum("ji,ji->i", self.basis, self.basis)

    @property
    def count(self) -> int:
        """The number of clusters, or of rows if there are none."""
        return self.n if self.clusters is None else int(np.count_nonzero(np.bincount(self.clusters, self.scales)))

    def covariance(self, cov: str, lags: int | None = None) -> tuple[Array, Indices]:
        """The named estimator, and for each coefficient a row that rules out its standard error, or -1.

        A row or cluster that alone determines a combination of coefficients has no residual in that direction, so the
        data say nothing of its noise.
        """
        size = len(self.back)
        parts, culprits = self._by_row(POWERS[cov]) if self.clusters is None else self._by_cluster(POWERS[cov])
        if lags:
            # Bartlett's weights count the windows of lags + 1 rows that two rows share.
            sums = np.cumsum(np.pad(np.hstack(list(parts)), ((0, 0), (lags + 1, lags))), axis=1)
            parts = iter([(sums[:, lags + 1 :] - sums[:, : -lags - 1]) / math.sqrt(lags + 1)])
        covariance = sum((scores @ scores.T for scores in parts), np.zeros((size, size)))
        if cov == "HC1":
            covariance *= self.count / max(self.count - 1, 1) * (self.n - 1) / max(self.n - size, 1)
        return covariance, culprits

    def _by_row(self, power: float) -> tuple[Iterator[Array], Indices]:
        residuals, culprits = self.residuals, np.full(len(self.back), -1)
        if power:
            residuals = residuals / np.maximum(1 - self.leverage, 1 - FULL_LEVERAGE) ** power
        if self.leverage.max() > FULL_LEVERAGE:
            lone = np.flatnonzero(self.leverage > FULL_LEVERAGE)
            culprits = self._culprits(self.basis[:, lone], lone)
        blocks = row_blocks(*self.basis.shape)
        return (self.back @ self.basis[:, rows] * residuals[rows] for rows in blocks), culprits

    def _culprits(self, directions: Array, rows: Indices) -> Indices:
        shares = (self.back @ directions) ** 2
        return np.where(shares.max(axis=1) > DEPENDS, rows[shares.argmax(axis=1)], -1)

    def _by_cluster(self, power: float) -> tuple[Iterator[Array], Indices]:
        """With Q a cluster's rows of the basis, its score is (I - Q'Q)^-power Q'e, or Q'(I - QQ')^-power e."""
        assert self.clusters is not None
        size, culprits = len(self.back), np.full(len(self.back), -1)
        if not power and np.bincount(self.clusters, self.leverage).max() <= FULL_LEVERAGE:
            return iter([self.back @ cluster_sums(self.basis * self.residuals, self.clusters)]), culprits
        parts, by_row = [], self.basis.T
        for rows, present in _padded(self.clusters):
            block, residuals = by_row[rows] * present[:, :, None], self.residuals[rows][:, :, None]
            short = rows.shape[1] < size
            gram, vector = (block @ block.mT, residuals) if short else (block.mT @ block, block.mT @ residuals)
            if power == 1 and np.einsum("gii->g", gram).max() < 0.99:
                vector = np.linalg.solve(np.eye(gram.shape[1]) - gram, vector)
            else:
                values, axes = np.linalg.eigh(gram)
                lone = values > FULL_LEVERAGE
                vector = axes @ (axes.mT @ vector / np.where(lone, 1, 1 - values)[:, :, None] ** power)
                if lone.any():
                    directions = (axes.mT @ block if short else axes.mT)[lone].T
                    found = self._culprits(directions, rows[lone.nonzero()[0], 0])
                    culprits = np.where(culprits < 0, found, culprits)
            parts.append(self.back @ (block.mT @ vector if short else vector)[:, :, 0].T)
        return iter(parts), culprits


def row_blocks(width: int, n: int) -> list[slice]:
    """Runs of rows that fit in the processor's cache."""
    step = max(512, 2**15 // max(width, 1))
    return [slice(start, start + step) for start in range(0, n, step)]


def _padded(clusters: Indices) -> Iterator[tuple[Indices, np.ndarray]]:
    """Clusters of similar sizes as arrays of row numbers, with masks that are false where a cluster has run out."""
    order, sizes = np.argsort(clusters, kind="stable"), np.bincount(clusters)
    starts, classes = np.cumsum(sizes) - sizes, np.frexp(sizes)[1]
    for size_class in np.unique(classes):
        chosen = classes == size_class
        steps, ends = np.arange(sizes[chosen].max()), sizes[chosen, None]
        yield order[starts[chosen, None] + np.minimum(steps, ends - 1)], steps < ends
