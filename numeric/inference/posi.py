"""The PoSI constant of Berk, Brown, Buja, Zhang and Zhao (2013), for a fixed design and Gaussian errors."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from scipy import optimize, special

from .._core.dataset import read_covariates
from .._core.design import r_factor
from .._core.input import Array, Columns, Table, as_real
from .._core.progress import Progress
from .bootstrap import BLOCK_ENTRIES, Multipliers, as_draws
from .problem import Problem
from .sweep import ENTRY, KERNEL, MODEL, WORTH_COMPILING, Solution, Solver, batch_limit, maxima
from .workers import Workers

if TYPE_CHECKING:
    from distributed import Client

MAX_SCORES = 2**27


class _Projections:
    """Called with a batch of fits, it gives each random direction's largest projection on their unit contrasts."""

    def __init__(self, problem: Problem, draws: int, seed: int, seconds_each: float) -> None:
        z, back = problem.coordinates()
        # The row of ones counts only if it is in the models, and the response never does.
        spanning = problem.p + problem.intercept
        factor = r_factor(z[:spanning].T)
        self.dimension, self.intercept = len(factor), problem.intercept
        z = np.vstack([factor.T, np.zeros((len(z) - spanning, len(factor)))])
        scores, squares = np.zeros((len(z), draws)), np.zeros(draws)
        for rows, g in Multipliers(draws, seed, None).blocks(len(factor), max(1, BLOCK_ENTRIES // draws)):
            scores += z[:, rows] @ g
            squares += (g * g).sum(axis=0)
        compiled = 4 * ENTRY * draws * problem.mean_size * problem.family.count > WORTH_COMPILING
        self.solver, self.scores = Solver(problem, z, back, compiled), scores / np.sqrt(squares)
        self.limit = max(1, BLOCK_ENTRIES // 8 // (draws * problem.size))
        if compiled:
            from .kernels import tiled

            self.scores, self.limit = tiled(self.scores), batch_limit(problem, seconds_each)

    def __call__(self, fits: Solution) -> Array:
        contrasts = fits.contrasts / np.sqrt(fits.squares)[:, :, None]
        if self.intercept:
            contrasts[:, 0] = 0
        if not self.solver.compiled:
            return np.abs(contrasts @ self.scores[fits.models]).max(axis=(0, 1))
        from .kernels import score_maxima

        return score_maxima(self.scores, fits.models, contrasts)


def _radial_quantile(projections: Array, dimension: int, df: float | None, level: float) -> float:
    """The quantile of radius times projection. The squared radius is chi-squared, or a multiple of F given `df`."""

    def excess(log_constant: float) -> float:
        radii = (math.exp(log_constant) / projections) ** 2
        tails = special.chdtrc(dimension, radii) if df is None else special.fdtrc(dimension, df, radii / dimension)
        return tails.mean() - (1 - level)

    square = special.chdtri(dimension, 1 - level) if df is None else dimension * special.fdtri(dimension, df, level)
    low, high = np.log([projections.min(), projections.max()]) + math.log(square) / 2
    return math.exp(optimize.brentq(excess, low - 0.01, high + 0.01, xtol=1e-12))


def posi_constant(
    X: Table,
    k: int,
    level: float = 0.95,
    *,
    draws: int = 1000,
    seed: int = 0,
    df: float | None = None,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool = False,
    skip_singular: bool = False,
    threads: int | None = None,
    client: "Client | None" = None,
    max_seconds: float | None = 3600,
    progress: bool = True,
) -> float:
    """The K for which all intervals coefficient +- K se, over all models of at most k columns, cover together.

    X is fixed and the errors are Gaussian with one variance: known, or estimated independently on `df` degrees of
    freedom. `intercept` centres the columns, and K then covers the slopes. Only the direction of the error is drawn;
    its length is integrated exactly. The other options are those of `simultaneous_intervals`.

    >>> round(posi_constant([[1], [2]], 1), 4)
    1.96
    >>> round(posi_constant(np.eye(10), 3, draws=10_000), 1)
    2.8
    """
    level, draws = as_real(level, "level", 0, 1, strict=True), as_draws(draws)
    df = None if df is None else as_real(df, "df", 1)
    problem, workers = (
        Problem(read_covariates(X, intercept=intercept), k, forced, groups, skip_singular),
        Workers(threads, client),
    )
    problem.require_rows(0)
    if problem.p * draws > MAX_SCORES:
        raise ValueError(f"with {problem.p:,} columns, draws can be at most {MAX_SCORES // problem.p:,}")
    seconds = MODEL + KERNEL * draws * (problem.mean_size + 1) ** 2
    workers.refuse_slow("posi_constant", problem.family.count, seconds, max_seconds)
    measure, meter = (
        _Projections(problem, draws, seed, seconds),
        Progress("posi_constant", problem.family.count, progress),
    )
    projections, _ = maxima(problem, measure, draws, workers, meter)
    return _radial_quantile(projections, measure.dimension, df, level)
