"""The max-t multiplier bootstrap.

With u a coefficient's row of (X'X)^-1 X' in its model, e that model's residuals and g the multipliers, a draw of the
coefficient is t = sum(g u e) / sqrt(sum((u e)^2)). It is linear in the perturbed moments sum(g z_a z_b), so one table
of those serves every model. Where the table would be too large, or dearer than the sums, the sums are taken directly.
"""

from collections.abc import Iterator

import numpy as np

from .._core.design import r_factor
from .._core.input import Array, Indices, as_count
from . import kernels
from .problem import Problem
from .sweep import Solver, UnusableModel, batch_limit

MAX_DRAWS = 10**7
TABLE_ENTRIES = 2**25
BLOCK_ENTRIES = 2**20
# Leverages come from Gram matrices, and so have fewer correct digits than those of `fit`.
FULL_LEVERAGE = 1 - 1e-8
# Residuals are rounding error when their mean square, relative to that of the terms that cancel, is below this.
EXACT_FIT = 1e-22
# Rough seconds on one core: a multiply-add in a kernel, one in BLAS, one in a tall QR, a normal number, and a model.
KERNEL, BLAS, QR, NORMAL, MODEL = 5e-11, 4e-11, 3e-10, 1e-8, 1e-6


def as_draws(draws: int) -> int:
    """A checked number of draws."""
    if as_count(draws, "draws") > MAX_DRAWS:
        raise ValueError(f"draws can be at most {MAX_DRAWS:,}, not {draws:,}")
    return int(draws)


class Multipliers:
    """The n x draws multipliers, given or standard normal, a block of rows at a time."""

    def __init__(self, draws: int, seed: int, given: Array | None) -> None:
        self.draws, self.seed, self.given = draws, as_count(seed, "seed", 0), given

    def blocks(self, n: int, step: int) -> Iterator[tuple[slice, Array]]:
        """The same multipliers on every call, whatever the step."""
        # A stream of its own: data that a user simulates with the same seed must not reappear as multipliers.
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(0x6D756C74,)))
        for start in range(0, n, step):
            rows = slice(start, min(start + step, n))
            yield rows, rng.standard_normal((rows.stop - start, self.draws)) if self.given is None else self.given[rows]


class Plan:
    """The cheapest way to the draws, and the estimated `seconds` for each model. Neither depends on the workers."""

    def __init__(self, problem: Problem, multipliers: Multipliers) -> None:
        n, draws, count = problem.n, multipliers.draws, problem.family.count
        size = problem.mean_size
        pairs, share = (problem.p + 2) * (problem.p + 3) // 2, 1 / count
        common = MODEL + KERNEL * n * (size + 2) ** 2
        per_row = draws * (NORMAL + BLAS * pairs)
        compressed = n * pairs**2 * QR + pairs * per_row
        self.compress = multipliers.given is None and compressed < n * per_row
        table = common + KERNEL * draws * 2 * (size + 1) ** 2 + share * (compressed if self.compress else n * per_row)
        direct_limit = max(1, min(4 * BLOCK_ENTRIES // draws, 2048) // problem.size)
        direct = common + n * draws * (BLAS * size + NORMAL * max(1 / direct_limit, share * problem.family.k))
        self.table = pairs * draws <= TABLE_ENTRIES and table <= direct
        self.seconds = table if self.table else direct
        self.limit = batch_limit(problem, table) if self.table else direct_limit


def _perturbed_moments(z: Array, multipliers: Multipliers, compress: bool) -> Array:
    """sum(g z_a z_b) for each pair a >= b and each draw.

    With Gaussian g these are jointly Gaussian, with covariance W'W for the matrix W of products. So the R of W gives
    the same law as W itself, and it has no more rows than there are pairs.
    """
    first, second = np.tril_indices(len(z))
    n, step = z.shape[1], max(1, BLOCK_ENTRIES // max(len(first), multipliers.draws))
    moments = np.zeros((len(first), multipliers.draws))
    if compress:
        factor, height = np.empty((0, len(first))), max(1024, 4 * len(first))
        for start in range(0, n, height):
            block = z[:, start : start + height]
            factor = r_factor(np.hstack([factor.T, block[first] * block[second]]).T)
        for rows, g in multipliers.blocks(len(factor), step):
            moments += factor[rows].T @ g
    else:
        for rows, g in multipliers.blocks(n, step):
            moments += (z[first, rows] * z[second, rows]) @ g
    return moments


class Bootstrap:
    """Called with a batch of models, it gives the largest |t| among their coefficients in each draw."""

    def __init__(self, problem: Problem, multipliers: Multipliers, plan: Plan) -> None:
        z, back = problem.coordinates()
        self.n, self.fixed = problem.n, len(back)
        self.solver, self.rows = Solver(z, back, whole=plan.table), kernels.tiled(z)
        self.moments = kernels.tiled(_perturbed_moments(z, multipliers, plan.compress)) if plan.table else None
        self.multipliers = None if plan.table else multipliers

    def __call__(self, models: Indices) -> Array:
        contrasts, squares, weights = self.solver(models)
        columns = np.column_stack([models, np.full(len(models), self.rows.shape[1] - 1)])
        variances, leverage = kernels.sandwich(self.rows, columns, self.fixed, contrasts, weights)
        if leverage.max() > FULL_LEVERAGE:
            raise UnusableModel("leverage", models[leverage.argmax()])
        exact = ~(variances > squares * np.einsum("ma,ma->m", weights, weights)[:, None] * (EXACT_FIT / self.n))
        if exact.any():
            model, coefficient = np.argwhere(exact)[0]
            raise UnusableModel("exact", models[model], int(coefficient))
        kernels.standardise(contrasts, variances)
        if self.multipliers is None:
            return kernels.moment_maxima(self.moments, columns, contrasts, weights)
        draws = np.zeros((models.size, self.multipliers.draws))
        for rows, g in self.multipliers.blocks(self.n, max(1, BLOCK_ENTRIES // max(draws.shape))):
            z = self.solver.source[:, rows][columns]
            influence = (contrasts @ z[:, :-1]) * (weights[:, None, :] @ z)
            draws += influence.reshape(models.size, -1) @ g
        return np.abs(draws, out=draws).max(axis=0)
