"""Intervals and p-values that hold together for every coefficient of every model in a family."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from .._core.dataset import read
from .._core.family import ModelFamily
from .._core.input import Array, Columns, Indices, Model, Table, Vector, as_array, as_real
from .._core.progress import Progress
from ..regression.fit import least_squares
from .bootstrap import FromScores, FromTable, Multipliers, Plan, Units, as_draws
from .dependent_rows import as_dependence
from .estimates import Errors, Sample
from .problem import Problem
from .small_sample import Spread
from .summary import Summary
from .sweep import Solver, maxima
from .workers import Workers

if TYPE_CHECKING:
    from distributed import Client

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

    `maxima` holds the largest |t| of each draw, and `constant` is their quantile at `level`. `skipped` counts the
    singular models that were left out.
    """

    def __init__(
        self,
        problem: Problem,
        sample: Sample,
        clusters: Indices | None,
        solver: Solver,
        method: str,
        level: float,
        draws: Array,
        skipped: int,
    ) -> None:
        self.method, self.level, self.maxima, self.skipped = method, level, draws, skipped
        self._problem, self._sample, self._clusters, self._sorted = problem, sample, clusters, np.sort(draws)
        self._solver = solver if skipped else None
        # Each t is standard normal, so only Monte Carlo error could put the quantile of the largest below that of one.
        self.constant = max(float(self._sorted[_rank(level, len(draws)) - 1]), -float(special.ndtri((1 - level) / 2)))

    @property
    def family(self) -> ModelFamily:
        return self._problem.family

    def __repr__(self) -> str:
        count, k, dependence = self.family.count - self.skipped, self.family.k, self._sample.dependence
        remarks = [f"{self.skipped:,} singular left out"] if self.skipped else []
        if self._clusters is not None:
            remarks.append(f"rows{dependence.describe(self._clusters.max() + 1)}")
        if not self._sample.spans_constant:
            remarks.append("no intercept")
        return (
            f"Simultaneous {100 * self.level:g}% intervals ({self.method}) over {count:,} model{'s' * (count > 1)} of "
            f"at most {k} column{'s' * (k > 1)}{''.join(f', {remark}' for remark in remarks)}: "
            f"K = {self.constant:.2f} from {len(self.maxima):,} draws"
        )

    def _fit(self, model: Columns) -> tuple[Model, Array, Errors, Spread]:
        problem, columns = self._problem, self.family.resolve(model)
        if self._solver is not None and columns:
            _, singular = self._solver(problem.arranged(np.array([sorted(columns)])))
            if len(singular):
                raise problem.singular(singular[0])
        rows = problem.data[[problem.p] * problem.intercept + list(columns)]
        coef, sandwich = least_squares(rows, problem.data[-1], problem.kept, columns, problem.names)
        sandwich.clusters = self._clusters
        errors = Errors(sandwich, METHODS[self.method])
        spread = errors.normal() if self.method == "HC0" else errors.small_sample(sandwich, self._sample.dependence)
        return columns, coef, errors, spread

    def summary(self, model: Columns) -> Summary:
        """One model's estimates, with naive and simultaneous intervals and p-values; an intercept comes first."""
        columns, coef, errors, spread = self._fit(model)
        labels, tail = self._sample.labels(columns), spread.tail(coef)
        above = len(self._sorted) - np.searchsorted(self._sorted, -special.ndtri(tail))
        return Summary(
            title=repr(self),
            intercept=self._problem.intercept,
            names=labels,
            coef=coef,
            se=errors.se,
            df=spread.df,
            interval=spread.interval(coef, float(special.ndtr(-self.constant))),
            p=np.maximum((1 + above) / (1 + len(self._sorted)), 2 * tail),
            notes=tuple(errors.notes(spread, labels, self._sample)),
            naive=spread.interval(coef, (1 - self.level) / 2),
            naive_p=2 * tail,
        )

    def _interval(self, model: Columns, tail: float) -> Array:
        _, coef, _, spread = self._fit(model)
        return spread.interval(coef, tail)[self._problem.intercept :]

    def interval(self, model: Columns) -> Array:
        """A row (low, high) for each column of the model, in its order. The intercept is in `summary`."""
        return self._interval(model, float(special.ndtr(-self.constant)))

    def naive_interval(self, model: Columns) -> Array:
        """As `interval`, but ignoring that the model was chosen, as `fit` does."""
        return self._interval(model, (1 - self.level) / 2)

    def p_values(self, model: Columns) -> Array:
        """For each column of the model, the p-value of a zero coefficient, adjusted for the whole family."""
        return self.summary(model).p[self._problem.intercept :]


def simultaneous_intervals(
    X: Table,
    y: Table,
    k: int,
    level: float = 0.95,
    *,
    draws: int | None = None,
    seed: int = 0,
    method: str = "HC3-t",
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    weights: Vector | str | None = None,
    cluster: Vector | str | None = None,
    serial: bool | None = None,
    skip_singular: bool = False,
    multipliers: Table | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    max_seconds: float | None = 3600,
    progress: bool = True,
) -> SimultaneousIntervals:
    """Intervals for the targets beta_M of (7) that cover together, over all models of at most k columns.

    No model need be true. The method is a max-t multiplier bootstrap. It goes beyond the paper and is checked by
    simulation, not by the kernel: docs/coverage.md has the figures.

    >>> from numeric.generators import reg
    >>> X, y = reg(6).sample(200, seed=1)
    >>> result = simultaneous_intervals(X, y, 3)
    >>> result.interval((0, 2)).shape, bool(result.p_values((0, 2)).max() < 0.05)
    ((2, 2), True)

    A formula, `intercept`, `weights`, `cluster` and `serial` are as in `fit`. `method` is "HC3-t", with the small-
    sample rule of `fit`, or "HC0", the published method, which undercovers. `forced` columns are in every model, and
    each of `groups`, like each factor, enters whole. k counts all these columns, but not the intercept. A singular
    model is an error, or with `skip_singular` is left out. There are 2,000 Gaussian `draws` by default; `multipliers`,
    with a column for each draw, replaces them. The work runs on `threads` threads (all cores by default) or on a Dask
    `client`, and is refused if its estimated time is above `max_seconds`.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be {' or '.join(map(repr, METHODS))}, not {method!r}")
    level, workers = as_real(level, "level", 0, 1, strict=True), Workers(threads, client)
    data = read(X, y, intercept=intercept, weights=weights, cluster=cluster)
    sample = Sample(data, as_dependence(data, serial, named=multipliers is not None))
    problem = Problem(data, k, forced, groups, skip_singular)
    problem.require_rows(1)
    z, back = problem.coordinates()
    exact = not z[-1].any()  # y is constant, or the forced columns fit it: there are estimates, but no errors
    clusters = None if exact else sample.dependence.groups(lambda: _scores(z, problem))
    units = Units(z, clusters)
    given = None if multipliers is None else as_array(multipliers, "multipliers", 2)
    draws = as_draws(draws if draws is not None else DRAWS if given is None else given.shape[1])
    if given is not None and given.shape != (units.count, draws):
        unit = "rows" if clusters is None else "runs" if serial else "clusters"
        raise ValueError(f"multipliers must have the shape ({unit}, draws) = {(units.count, draws)}, not {given.shape}")
    if given is not None and clusters is None:
        data.check_rows(multipliers, "multipliers")
    _rank(level, draws)
    source = Multipliers(draws, seed, given)
    plan, count = Plan(problem, units, source), problem.family.count
    workers.refuse_slow("simultaneous_intervals", count, plan.seconds, max_seconds)
    meter, solver = Progress("simultaneous_intervals", count, progress), Solver(problem, z, back, plan.table)
    measure = (FromTable if plan.table else FromScores)(solver, units, source, plan)
    largest, skipped = maxima(problem, measure, draws, workers, meter)
    return SimultaneousIntervals(problem, sample, clusters, solver, method, level, largest, skipped)


def _scores(z: Array, problem: Problem) -> Array:
    """Series that show how long the scores of any model stay correlated: those of the smallest and largest models."""
    columns, response = z[: problem.p], z[-1]
    scores = [columns * (response - (columns @ response)[:, None] * columns), response[None]]
    if problem.p < problem.n / 2:
        residuals = response - np.linalg.lstsq(columns @ columns.T, columns @ response)[0] @ columns
        scores += [columns * residuals, residuals[None]]
    return np.vstack(scores)
