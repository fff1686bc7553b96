"""The weighted M-estimators of Section 6, on one model or on a family. `loss` and `weights` are as in `risk.py`."""

import math
from collections.abc import Iterable, Iterator
from copy import copy

import numpy as np

from .._core.dataset import read, read_column
from .._core.family import ModelFamily
from .._core.input import Array, Columns, Indices, Model, Table, Vector, as_count, finite
from .._core.progress import Progress, refuse_above
from .._errors import SingularModelError
from ..inference.dependent_rows import as_dependence
from ..inference.estimates import Estimates, Sample
from ..inference.sandwich import Sandwich, orthonormal
from ..inference.small_sample import Spread
from .losses import LIKELIHOODS, Loss, derivatives
from .newton import SeparationError, minimise, separation
from .problem import Data, Problem, Weights
from .quick import quick_newton

MAX_MODELS = 1_000_000
BATCH_ENTRIES = 2**16
METHODS = {"logistic": "Logistic regression", "poisson": "Poisson regression", "squared": "Least squares"}
# Residuals are rounding error, or what Newton's method left, when they are below this share of the terms that cancel.
ROUNDING = 1e-13


class MFit(Estimates):
    """An M-estimator: the coefficients `coef` of a `model`, in its order, with their HC0 `se` and `covariance`.

    `intercept` is None unless the model has one. A coefficient with no honest standard error has NaN for it. Print the
    fit for a summary.
    """

    def __init__(self, data: Data, sample: Sample, model: Model, values: Array, iterations: int) -> None:
        super().__init__(sample, model, values)
        self.iterations, self._data, self._has_offset = iterations, data, data.offset is not None
        self._name, self._method = data.name, METHODS.get(data.name, "M-estimation")

    def __getstate__(self) -> dict[str, object]:
        """The results without the data, whose loss and weights may be functions that do not pickle."""
        return vars(self) | {"_spread": self._spread, "_errors": self._errors, "_data": None}

    def _reordered(self, model: Model) -> "MFit":
        order = np.array([0] * self._first + [self._first + self.model.index(column) for column in model])
        other = copy(self)
        Estimates.__init__(other, self._sample, model, self._values[order])
        other._errors = self._errors.reordered(order)
        other._spread = Spread(self._spread.scales[order], self._spread.df[order])
        return other

    def _expansion(self) -> Sandwich:
        return _linearised(self._data.problem(self.model), self._values)

    def predict(self, X: Table, *, offset: Vector | str | None = None, linear: bool = False) -> Array:
        """For new rows the probability, the mean count or, with `linear` or another loss, the predictor itself."""
        if self._has_offset and offset is None:
            raise ValueError("the model was fitted with an offset, so predict needs offset= for the new rows")
        predictor = self._predictor(X)
        if isinstance(offset, str):
            predictor += read_column(X, offset, "offset")
        elif offset is not None:
            predictor += read(X, predictor, ()).per_row(offset, "offset")
        if linear or self._name not in LIKELIHOODS:
            return predictor
        with np.errstate(over="ignore"):
            return finite(-LIKELIHOODS[self._name].moments(np.zeros(1), predictor)[0], "a prediction")


def _linearised(problem: Problem, values: Array) -> Sandwich:
    """The error of an estimate as H^-1 Z. For a likelihood that is the weighted least squares of its last iteration."""
    active = problem.active()
    predictor, root = active.linear(values), np.sqrt(active.weights / active.weights.max())
    if problem.likelihood:
        residuals, curvatures = problem.likelihood.moments(active.response, predictor)
        scales = np.sqrt(np.maximum(curvatures, 1e-20 * curvatures.max()))
    else:
        slopes, curvatures = derivatives(problem.loss, active.response, predictor)
        residuals, scales = -slopes, np.ones(len(root))
    parts = np.array([residuals * root / scales, root * scales, scales, curvatures])
    if active is not problem:
        parts, known = np.zeros((len(parts), len(problem.weights))), parts
        parts[:, problem.weights > 0] = known
    residuals, factors, scales, curvatures = parts
    basis, triangle = orthonormal(problem.design.T * factors)
    back, terms = np.linalg.inv(triangle), float(np.abs(triangle * values).sum())
    if problem.likelihood:
        terms += math.sqrt(factors @ factors)
    else:
        back, terms = back @ np.linalg.inv((basis * curvatures) @ basis.T), terms * curvatures.max()
    return Sandwich(basis, back.astype(float), residuals, ROUNDING * terms, scales)


class MFits(dict[Model, MFit]):
    """The fit of each model of a `family`. A model may also be looked up by names, or in another order.

    `left_out` has the reason for each singular or separated model that is missing, and `skipped` counts them.
    """

    family: ModelFamily
    left_out: dict[Model, str]

    @property
    def skipped(self) -> int:
        return len(self.left_out)

    def __getitem__(self, model: Columns) -> MFit:
        try:
            columns = self.family.resolve([model] if isinstance(model, str) else model)
        except ValueError as error:
            raise KeyError(str(error)) from None
        key = tuple(sorted(columns))
        if (found := super().get(key)) is None:
            raise KeyError(self.left_out.get(key, key))
        return found if key == columns else found._reordered(columns)


def m_fit(
    X: Table,
    y: Table,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    intercept: bool | None = None,
    weights: Weights = None,
    offset: Vector | str | None = None,
    cluster: Vector | str | None = None,
    serial: bool | None = None,
    max_iterations: int = 200,
) -> MFit:
    """The M-estimator of Section 6 on one model, by Newton's method.

    A formula, `intercept`, `cluster` and `serial` are as in `fit`, and so are the intervals and p-values. `offset` is
    added to each row's predictor, as the log of the exposure is for counts.

    Raises `SeparationError` if a logistic or Poisson risk has no minimiser, `ConvergenceError` if none is found, and
    `SingularModelError` if the columns are collinear.

    >>> m_fit([[1], [1], [1], [1]], [1, 1, 1, 0]).coef.round(6)  # log 3
    array([1.098612])
    """
    given = None if callable(weights) else weights
    dataset = read(X, y, model, intercept=intercept, weights=given, offset=offset, cluster=cluster)
    data, sample = Data(dataset, loss, weights), Sample(dataset, as_dependence(dataset, serial))
    if not len(data.columns):
        raise ValueError("model must have at least one column, or an intercept")
    return MFit(data, sample, data.model, *_estimate(data, data.model, as_count(max_iterations, "max_iterations")))


def m_fit_all(
    X: Table,
    y: Table,
    k: int,
    *,
    loss: str | Loss = "logistic",
    intercept: bool | None = None,
    weights: Weights = None,
    offset: Vector | str | None = None,
    cluster: Vector | str | None = None,
    serial: bool | None = None,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    skip_singular: bool = False,
    max_iterations: int = 200,
    progress: bool = True,
) -> MFits:
    """`m_fit` on every model of M(k), as in Theorem 6.1. `forced` and `groups` are as in `ModelFamily`.

    A singular or separated model is an error, or with `skip_singular` is left out and counted.

    >>> list(m_fit_all([[1, 0], [2, 1], [1, 2]], [1, 2, 2], 2, loss="poisson"))
    [(0,), (0, 1), (1,)]
    """
    given = None if callable(weights) else weights
    dataset = read(X, y, intercept=intercept, weights=given, offset=offset, cluster=cluster)
    data, sample = Data(dataset, loss, weights), Sample(dataset, as_dependence(dataset, serial))
    family, limit = dataset.family(k, forced=forced, groups=groups), as_count(max_iterations, "max_iterations")
    refuse_above(family.count, MAX_MODELS, "m_fit_all")
    found: dict[Model, tuple[Array, int]] = {}
    fits = MFits()
    fits.family, fits.left_out = family, {}
    with Progress("m_fit_all", family.count, progress) as meter:
        for models in family.batches(max(1, BATCH_ENTRIES // (len(data.response) * family.k))):
            for model, estimate in _batch(data, models, limit):
                try:
                    found[model] = estimate or _estimate(data, model, limit)
                except (SingularModelError, SeparationError) as error:
                    if not skip_singular:
                        error.add_note("skip_singular=True leaves out singular and separated models, and counts them")
                        raise
                    fits.left_out[model] = str(error)
            meter.advance(len(models))
    fits.update((model, MFit(data, sample, model, *found[model])) for model in family if model in found)
    return fits


def _batch(data: Data, models: Indices, limit: int) -> Iterator[tuple[Model, tuple[Array, int] | None]]:
    """Each model, with its estimate and iterations if they could be found together with the others'."""
    estimates: list[tuple[Array, int] | None] = [None] * len(models)
    if data.likelihood and data.function is None and len(models) > 1:
        whole = data.problem(data.model).active()
        rows = np.column_stack([np.zeros((len(models), data.first), int), models + data.first])
        weights = None if data.weights is None else whole.weights
        outcome = quick_newton(whole.design.T[rows], whole.response, weights, whole.offset, data.likelihood, limit)
        for m in np.flatnonzero(outcome.converged):
            estimates[m] = outcome.points[m], int(outcome.iterations[m])
    return zip(map(tuple, models.tolist()), estimates, strict=True)


def _estimate(data: Data, model: Model, limit: int) -> tuple[Array, int]:
    problem = data.problem(model).active()
    if data.likelihood:
        weights = None if data.weights is None and data.function is None else problem.weights
        outcome = quick_newton(
            problem.design.T[None], problem.response, weights, problem.offset, data.likelihood, limit
        )
        if outcome.converged[0]:
            return outcome.points[0], int(outcome.iterations[0])
        if outcome.separated[0]:
            raise separation(problem, outcome.points[0])
    return minimise(problem, limit)
