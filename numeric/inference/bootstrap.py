"""The max-t multiplier bootstrap.

With u a coefficient's row of (X'X)^-1 X' in its model and e that model's residuals, the score of a unit (a row, or a
cluster) is its sum of u e. For multipliers g, a draw of the coefficient is t = sum(g score) / sqrt(sum(score^2)).

That is linear in the perturbed moments sum(g z_a z_b), so one table of those serves every model. Where the table would
be too large, or dearer than the sums, or the job is too small to compile for, the sums are taken directly.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .._core.design import r_factor
from .._core.input import Array, Indices, as_count
from .problem import Problem
from .sweep import BLAS, ENTRY, KERNEL, MODEL, NORMAL, QR, WORTH_COMPILING, Solution, Solver, batch_limit, with_response

MAX_DRAWS = 10**7
TABLE_ENTRIES = 2**25
HELD_ENTRIES = 2**24
BLOCK_ENTRIES = 2**20
# Scores are rounding error when their mean square, relative to that of the terms that cancel, is below this.
EXACT_FIT = 1e-26


def as_draws(draws: int) -> int:
    """A checked number of draws."""
    if as_count(draws, "draws") > MAX_DRAWS:
        raise ValueError(f"draws can be at most {MAX_DRAWS:,}, not {draws:,}")
    return int(draws)


class Multipliers:
    """The units x draws multipliers, given or standard normal, a block of units at a time."""

    def __init__(self, draws: int, seed: int, given: Array | None) -> None:
        self.draws, self.seed, self.given = draws, as_count(seed, "seed", 0), given

    def blocks(self, n: int, step: int) -> Iterator[tuple[slice, Array]]:
        """The same multipliers on every call, whatever the step."""
        # A stream of its own: data that a user simulates with the same seed must not reappear as multipliers.
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(0x6D756C74,)))
        for start in range(0, n, step):
            rows = slice(start, min(start + step, n))
            yield rows, rng.standard_normal((rows.stop - start, self.draws)) if self.given is None else self.given[rows]


class Units:
    """The rows of z, in the order of their clusters if there are any, and sums over each row or cluster."""

    def __init__(self, z: Array, clusters: Indices | None) -> None:
        self.clustered = clusters is not None
        self.z = z if clusters is None else z.take(np.argsort(clusters, kind="stable"), axis=1)
        self.starts = np.arange(z.shape[1] + 1) if clusters is None else np.r_[0, np.cumsum(np.bincount(clusters))]
        self.count, self.pairs = len(self.starts) - 1, len(z) * (len(z) + 1) // 2

    def rows(self, units: slice) -> Array:
        return self.z[:, self.starts[units.start] : self.starts[units.stop]]

    def sums(self, values: Array, units: slice) -> Array:
        """Add up, along the last axis, values for the rows of these units."""
        return np.add.reduceat(values, self.starts[units] - self.starts[units.start], -1) if self.clustered else values

    def products(self, units: slice) -> Array:
        """Each unit's sum of z_a z_b, with a row for each pair a >= b."""
        z = self.rows(units)
        return np.vstack([self.sums(row * z[: a + 1], units) for a, row in enumerate(z)])

    def factor(self) -> Array:
        """The R of the matrix W of products. With Gaussian multipliers, R'g has the law of W'g, from fewer of them."""
        factor, height = np.empty((0, self.pairs)), max(1024, 4 * self.pairs)
        for start in range(0, self.count, height):
            factor = r_factor(np.hstack([factor.T, self.products(slice(start, min(start + height, self.count)))]).T)
        return factor


class Plan:
    """The cheapest way to the draws, and the estimated `seconds` for each model. Neither depends on the workers."""

    def __init__(self, problem: Problem, units: Units, multipliers: Multipliers) -> None:
        n, count, pairs, draws = problem.n, units.count, units.pairs, multipliers.draws
        size, share = problem.mean_size, 1 / problem.family.count
        per_unit = draws * (NORMAL + BLAS * pairs)
        compressed = count * pairs**2 * QR + pairs * per_unit
        self.compress = multipliers.given is None and compressed < count * per_unit
        table = MODEL + KERNEL * (n * (size + 2) ** 2 + draws * 2 * (size + 1) ** 2)
        table += share * (compressed if self.compress else count * per_unit)
        self.project = self.compress and count * pairs <= HELD_ENTRIES // 4
        width = pairs if self.project else count
        self.held = width * draws <= HELD_ENTRIES
        self.project &= self.held
        entries = BLOCK_ENTRIES // 2 // max(n, draws) if self.held else min(4 * BLOCK_ENTRIES // draws, 2048)
        entries = min(entries, 8 * BLOCK_ENTRIES // int(np.diff(units.starts).max()))
        direct_limit = max(1, entries // problem.size)
        direct = MODEL + size * (ENTRY * (6 * n + draws) + BLAS / 2 * width * (draws + 2 * count * self.project))
        direct += (
            share * compressed if self.project else NORMAL * count * draws * (share if self.held else 1 / direct_limit)
        )
        fits = pairs * max(draws, min(count, pairs) * units.clustered) <= TABLE_ENTRIES
        self.table = fits and direct - table > WORTH_COMPILING * share
        self.seconds = table if self.table else direct
        self.limit = batch_limit(problem, table) if self.table else direct_limit


def _reciprocals(variances: Array, fits: Solution, n: int) -> Array:
    """One over each standard deviation. A coefficient whose scores all vanish has no draws, and gets 0."""
    rounding = fits.squares * np.einsum("ma,ma->m", fits.weights, fits.weights)[:, None] * (EXACT_FIT / n)
    return np.where(variances > rounding, variances, np.inf) ** -0.5


class FromTable:
    """The largest |t| in each draw among the coefficients of a batch, from the perturbed moments."""

    def __init__(self, solver: Solver, units: Units, multipliers: Multipliers, plan: Plan) -> None:
        from .kernels import tiled

        self.solver, self.limit, self.clustered, (self.width, self.n) = (
            solver,
            plan.limit,
            units.clustered,
            units.z.shape,
        )
        moments = np.zeros((units.pairs, multipliers.draws))
        step = max(1, BLOCK_ENTRIES // max(moments.shape))
        if plan.compress or (units.clustered and units.count > units.pairs):
            products = units.factor().T
        elif units.clustered:
            products = units.products(slice(0, units.count))
        for block, g in multipliers.blocks(products.shape[1] if plan.compress else units.count, step):
            moments += (products[:, block] if plan.compress else units.products(block)) @ g
        self.moments, self.data = tiled(moments), tiled(products if units.clustered else units.z)

    def __call__(self, fits: Solution) -> Array:
        from . import kernels

        columns, sandwich = with_response(fits.models, self.width), kernels.sandwich
        if self.clustered:
            sandwich = kernels.cluster_sandwich
        factors = _reciprocals(sandwich(self.data, columns, fits.contrasts, fits.weights), fits, self.n)
        return kernels.moment_maxima(self.moments, columns, fits.contrasts * factors[:, :, None], fits.weights)


class FromScores:
    """The same from the scores, in NumPy. Single precision is ample for random multipliers, and twice as fast."""

    def __init__(self, solver: Solver, units: Units, multipliers: Multipliers, plan: Plan) -> None:
        self.solver, self.limit, self.units, self.multipliers = solver, plan.limit, units, multipliers
        self.precision: type[np.floating] = np.float32 if multipliers.given is None else np.float64
        self.basis: NDArray[np.floating] | None = None
        self.held: NDArray[np.floating] | None = None
        if plan.project:
            # Every score is a combination of the products, so it keeps its length in an orthonormal basis of those.
            self.basis = np.linalg.qr(units.products(slice(0, units.count)).T)[0].astype(self.precision)
        if plan.held:
            width = units.count if self.basis is None else self.basis.shape[1]
            self.held = next(multipliers.blocks(width, width))[1].astype(self.precision, copy=False)

    def _blocks(self, coefficients: int) -> Iterator[tuple[slice, NDArray[np.floating]]]:
        if self.held is not None:
            return iter([(slice(0, self.units.count), self.held)])
        rows = BLOCK_ENTRIES // max(coefficients, self.multipliers.draws)
        return self.multipliers.blocks(self.units.count, max(1, rows * self.units.count // self.units.z.shape[1]))

    def __call__(self, fits: Solution) -> Array:
        columns, count = with_response(fits.models, len(self.units.z)), fits.models.size
        variances, draws = np.zeros(count), None
        for block, g in self._blocks(count):
            z = self.units.rows(block)[columns]
            scores = fits.contrasts @ z[:, :-1] if z.shape[1] > 2 else fits.contrasts * z[:, :-1]
            scores *= fits.weights[:, None, :] @ z
            scores = self.units.sums(scores.reshape(count, -1), block)
            variances += np.einsum("ci,ci->c", scores, scores)
            rounded = scores.astype(self.precision, copy=False)
            part = (rounded if self.basis is None else rounded @ self.basis) @ g.astype(self.precision, copy=False)
            draws = part if draws is None else np.add(draws, part, out=draws)
        assert draws is not None
        factors = _reciprocals(variances.reshape(fits.models.shape), fits, self.units.z.shape[1])
        draws *= factors.reshape(-1, 1).astype(self.precision)
        return np.abs(draws, out=draws).max(axis=0)
