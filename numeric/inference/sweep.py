"""The maximum over a family, in each draw, of a statistic that is computed a batch of models at a time."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .._core.input import Array, Indices, describe
from .._core.progress import Progress
from ..regression.fit import StandardErrorsError
from . import kernels
from .problem import SINGULAR, Problem
from .workers import Workers

JOB_SECONDS = 0.05


class UnusableModel(Exception):
    """A worker's report that a model has a fault. The caller, who has the data and the names, puts it in words."""

    def __init__(self, fault: str, model: Indices, coefficient: int = 0) -> None:
        super().__init__(fault, model, coefficient)
        self.fault, self.model, self.coefficient = fault, model, coefficient


class Solver:
    """`kernels.solve` on the rows of z. Without `whole`, each batch forms just its own part of the Gram matrix."""

    def __init__(self, z: Array, back: Array, whole: bool) -> None:
        self.back, self.whole = back, whole
        self.source = z @ z.T if whole else z

    def __call__(self, models: Indices) -> tuple[Array, Array, Array]:
        gram, back, local = self.source, self.back, models
        if not self.whole:
            used = np.append(np.unique(models), len(self.source) - 1)
            rows, back, local = self.source[used], back.take(used, axis=1), np.searchsorted(used, models)
            gram = rows @ rows.T
        contrasts, squares, weights, singular = kernels.solve(gram, back, local, SINGULAR)
        if singular >= 0:
            raise UnusableModel("singular", models[singular])
        return contrasts, squares, weights


def batch_limit(problem: Problem, seconds_each: float) -> int:
    """How many models make a job: enough to outweigh its overhead, and few enough to share out and to fit in memory."""
    return max(1, min(max(16, int(JOB_SECONDS / seconds_each)), 2**17 // problem.size**2, 2048))


def _counted(measure: Callable[[Indices], Array], models: Indices) -> tuple[int, Array]:
    return len(models), measure(models)


def maxima(
    problem: Problem, measure: Callable[[Indices], Array], limit: int, draws: int, workers: Workers, meter: Progress
) -> Array:
    """Maxima are exact, so the result does not depend on who computed which batch."""
    best = np.zeros(draws)
    with meter:
        try:
            for models, values in workers.map(partial(_counted, measure), problem.batches(limit)):
                np.maximum(best, values[:draws], out=best)
                meter.advance(models)
        except UnusableModel as report:
            raise _explain(problem, report) from None
    return best


def _explain(problem: Problem, report: UnusableModel) -> ValueError:
    if report.fault == "singular":
        return problem.singular(report.model)
    model = describe(problem.shown(report.model), problem.names)
    if report.fault == "leverage":
        leverage = (np.linalg.qr(problem.data[report.model].T)[0] ** 2).sum(axis=1)
        return StandardErrorsError(
            f"{problem.row_text(int(leverage.argmax()))} has leverage 1 in the model {model}: it alone "
            "determines a coefficient, as the only member of a category does; drop that row or column, or merge levels"
        )
    (label,) = problem.labels([report.model[report.coefficient]])
    return StandardErrorsError(
        f"the coefficient of {label!r} in the model {model} has a standard error of zero: "
        "the model fits y exactly on the rows that determine it"
    )
