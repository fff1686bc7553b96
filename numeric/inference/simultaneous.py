"""Intervals and p-values that hold together for every coefficient of every model in a family."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import special

from .._core.family import ModelFamily
from .._core.input import Array, Columns, as_array, as_real
from .._core.progress import Progress
from ..regression.fit import fit
from .bootstrap import Bootstrap, Multipliers, Plan, as_draws
from .problem import Problem
from .summary import Summary
from .sweep import maxima
from .workers import Workers

METHODS = {"HC3-t": "HC3", "HC0": "HC0"}
DRAWS = 2000


def _rank(level: float, draws: int) -> int:
    """Which draw, counted from the smallest, a new one stays below with probability at least `level`."""
    rank = max(1, math.ceil(level * (draws + 1) - 1e-9))
    if rank > draws:
        raise ValueError(f"level = {level} needs at least {math.ceil(level / (1 - level) - 1e-9)} draws, not {draws}")
    return rank


class SimultaneousIntervals:
    """The bootstrap over one `family`. Ask it about any model in the family, or about as many as you like.

    `maxima` holds the largest |t| of each draw, and `constant` is their quantile at `level`.
    """

    def __init__(self, problem: Problem, method: str, level: float, draws: Array) -> None:
        self._problem, self.method, self.level, self.maxima = problem, method, level, draws
        self._sorted = np.sort(draws)
        self._normal = -float(special.ndtri((1 - level) / 2))
        # Each t is standard normal, so only Monte Carlo error could put the quantile of the largest below that of one.
        self.constant = max(float(self._sorted[_rank(level, len(draws)) - 1]), self._normal)

    @property
    def family(self) -> ModelFamily:
        return self._problem.family

    def __repr__(self) -> str:
        return (
            f"Simultaneous {100 * self.level:g}% intervals ({self.method}) over {self.family.count:,} models of at "
            f"most {self.family.k} columns: K = {self.constant:.2f} from {len(self.maxima):,} draws"
        )

    def summary(self, model: Columns) -> Summary:
        """One model's estimates, with naive and simultaneous intervals and p-values; an intercept comes first."""
        problem = self._problem
        columns = [problem.p] * problem.intercept + list(problem.model(model))
        fitted = fit(np.ascontiguousarray(problem.data[columns].T), problem.data[-1], cov=METHODS[self.method])
        coef, se = fitted.coef, fitted.se
        t = np.abs(coef) / se
        if self.method == "HC0":
            df, factor, tail = np.full(len(se), np.inf), np.full(len(se), self.constant), special.ndtr(-t)
        else:
            squares = (fitted._weights / np.abs(fitted._weights).max(axis=0)) ** 2
            df = squares.sum(axis=0) ** 2 / (squares**2).sum(axis=0)
            factor, tail = -special.stdtrit(df, special.ndtr(-self.constant)), special.stdtr(df, -t)
        above = len(self._sorted) - np.searchsorted(self._sorted, -special.ndtri(tail))
        return Summary(
            title=repr(self),
            intercept=problem.intercept,
            names=problem.labels(columns),
            coef=coef,
            se=se,
            df=df,
            naive=coef[:, None] + np.outer(self._normal * se, [-1, 1]),
            naive_p=2 * special.ndtr(-t),
            interval=coef[:, None] + np.outer(factor * se, [-1, 1]),
            adjusted_p=np.maximum((1 + above) / (1 + len(self._sorted)), 2 * tail),
        )

    def interval(self, model: Columns) -> Array:
        """A row (low, high) for each column of the model, in its order. The intercept is in `summary`."""
        return self.summary(model).interval[self._problem.intercept :]

    def naive_interval(self, model: Columns) -> Array:
        """As `interval`, but with the normal quantile, which ignores that the model was chosen."""
        return self.summary(model).naive[self._problem.intercept :]

    def p_values(self, model: Columns) -> Array:
        """For each column of the model, the p-value of a zero coefficient, adjusted for the whole family."""
        return self.summary(model).adjusted_p[self._problem.intercept :]


def simultaneous_intervals(
    X: Any,
    y: Any,
    k: int,
    level: float = 0.95,
    *,
    draws: int | None = None,
    seed: int = 0,
    method: str = "HC3-t",
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    multipliers: Any = None,
    threads: int | None = None,
    client: Any = None,
    max_seconds: float | None = 3600,
    progress: bool = True,
) -> SimultaneousIntervals:
    """Intervals for the targets beta_M of (7) that cover together, over all models of at most k columns.

    The rows must be independent; no model need be true. The method is a max-t multiplier bootstrap. It goes beyond the
    paper and is checked by simulation, not by the kernel: docs/intervals.md has the coverage.

    >>> from numeric.generators import reg
    >>> X, y = reg(6).sample(200, seed=1)
    >>> result = simultaneous_intervals(X, y, 3)
    >>> result.interval((0, 2)).shape, bool(result.p_values((0, 2)).max() < 0.05)
    ((2, 2), True)

    `method` is "HC3-t", with HC3 errors and a t quantile for each coefficient, or "HC0", the published method, which
    undercovers. `forced` columns are in every model, and each of `groups`, like each categorical column of a frame,
    enters whole. k counts all these columns, but not the `intercept`. There are 2,000 Gaussian `draws` by default;
    `multipliers`, with a column for each draw, replaces them. The work runs on `threads` threads (all cores by default)
    or on a Dask `client`, and is refused if its estimated time is above `max_seconds`.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be {' or '.join(map(repr, METHODS))}, not {method!r}")
    if y is None:
        raise ValueError("y must be a vector, not None")
    level = as_real(level, "level", 0, 1, strict=True)
    problem, workers = Problem(X, y, k, forced, groups, intercept), Workers(threads, client)
    given = None if multipliers is None else as_array(multipliers, "multipliers", 2)
    draws = as_draws(draws if draws is not None else DRAWS if given is None else given.shape[1])
    if given is not None and given.shape != (problem.n, draws):
        raise ValueError(f"multipliers must have the shape (rows, draws) = {(problem.n, draws)}, not {given.shape}")
    _rank(level, draws)
    source = Multipliers(draws, seed, given)
    plan, count = Plan(problem, source), problem.family.count
    workers.refuse_slow("simultaneous_intervals", count, plan.seconds, max_seconds)
    meter = Progress("simultaneous_intervals", count, progress)
    largest = maxima(problem, Bootstrap(problem, source, plan), plan.limit, draws, workers, meter)
    return SimultaneousIntervals(problem, method, level, largest)
