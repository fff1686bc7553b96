"""The weighted M-estimators of Section 6 on submodels, with their risk, score and Hessian.

`loss` is "logistic", "poisson", "squared" or a `Loss`. `weights` holds h_M(X_i(M)) for each row, or is the function
h_M, called once with the model's columns. If the rows are the outcomes of a finite law, weights of n times their
probabilities turn the estimator into the target beta_{n,M}, and the Hessian into its expectation J_{n,M}.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from .._core.blocks import norms, power_of_two, singular_model
from .._core.dataset import read
from .._core.design import SINGULAR_DESIGN
from .._core.input import (
    Array,
    Columns,
    Model,
    Names,
    as_coefficients,
    as_count,
    as_model,
    describe,
    finite,
    select_names,
)
from .._core.progress import Progress, refuse_above
from ..processes.laws import non_negative
from .losses import RESPONSE_RANGES, Loss, checked_loss, derivatives, evaluate

MAX_MODELS = 1_000_000

# The least curvature of the risk, as a share of the largest. Below SUSPECT a vanishing score may be mere separation;
# below FLAT so may a vanishing Newton step.
SUSPECT, FLAT = 1e-8, 1e-13


class ConvergenceError(ValueError):
    """No minimiser of a model's empirical risk was found."""


class SeparationError(ConvergenceError):
    """The responses are separated, so a model's empirical risk has no minimiser."""


@dataclass(frozen=True, eq=False)
class MFit:
    """An M-estimator `coef`, with its sandwich (HC0) `covariance` for independent rows and standard errors `se`."""

    coef: Array
    se: Array
    covariance: Array
    model: Model
    names: Names
    iterations: int


@dataclass(frozen=True)
class Problem:
    """One model's checked data. `weights` are h_M(X_i(M))/n, and `names` those of all columns."""

    design: Array
    response: Array
    weights: Array
    loss: Loss
    response_range: tuple[float, float] | None
    model: Model
    names: Names

    @property
    def label(self) -> str:
        return f"the model {describe(self.model, self.names)}"

    def active(self) -> "Problem":
        """The same problem without the rows of weight 0."""
        rows = self.weights > 0
        return replace(self, design=self.design[rows], response=self.response[rows], weights=self.weights[rows])

    def predictor(self, theta: Any, name: str = "theta") -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            return finite(self.design @ as_coefficients(theta, name, self.model, self.names), f"X {name}")

    def average(self, factors: Array, columns: Array | None = None) -> Array:
        """The weighted average of factor_i X_i, or of factor_i X_i columns_i'."""
        with np.errstate(over="ignore", invalid="ignore"):
            scaled = self.design.T * (self.weights * factors)
            return finite(scaled.sum(axis=1) if columns is None else scaled @ columns, "the average")

    def whitener(self, curvatures: Array | float = 1.0, cause: str = "") -> Array:
        """A matrix T with T'HT = I, for H the weighted average of curvature_i X_i X_i'. It never forms H."""
        rooted = self.design * (np.sqrt(self.weights) * np.sqrt(curvatures))[:, None]
        scale = power_of_two(norms(rooted.T))
        _, values, rows = np.linalg.svd(np.linalg.qr(rooted / scale, mode="r"))
        if len(values) < len(self.model) or values[-1] <= SINGULAR_DESIGN * values[0]:
            raise singular_model(np.array(self.model), rows[-1], self.names, cause)
        return rows.T / values / scale[:, None]


class Data:
    """Checked data, from which the problem of any model is made."""

    def __init__(self, X: Any, y: Any, loss: str | Loss, weights: Any) -> None:
        self.data = data = read(X, y, ones=True)
        self.design, self.response, self.names = data.X, data.y, data.names
        data.check_rows(weights, "weights")
        self.loss = checked_loss(loss, self.response)
        self.response_range = RESPONSE_RANGES.get(loss) if isinstance(loss, str) else None
        self.weights = np.ones(len(self.design)) if weights is None else weights

    def problem(self, model: Columns | None) -> Problem:
        n, p = self.design.shape
        columns = as_model(model, p, self.names)
        design = self.design[:, columns]
        weights = non_negative(self.weights(design.copy()) if callable(self.weights) else self.weights, "weights", n)
        if not weights.any():
            raise ValueError(f"the weights of the model {describe(columns, self.names)} are all zero")
        return Problem(design, self.response, weights / n, self.loss, self.response_range, columns, self.names)


def m_risk(
    X: Any, y: Any, theta: Any, model: Columns | None = None, *, loss: str | Loss = "logistic", weights: Any = None
) -> float:
    """The mean of h_M(X_i(M)) L(Y_i, X_i(M)' theta), which the M-estimator of Section 6 minimises.

    >>> m_risk([[1], [1]], [1, 3], [0], loss="poisson")
    1.0
    """
    problem = Data(X, y, loss, weights).problem(model).active()
    values = evaluate(problem.loss.value, problem.response, problem.predictor(theta))
    return finite(float(problem.weights @ values), "the risk")


def m_score(
    X: Any, y: Any, theta: Any, model: Columns | None = None, *, loss: str | Loss = "logistic", weights: Any = None
) -> Array:
    """Z_{n,M}(theta), the mean of h_M(X_i(M)) L'(Y_i, X_i(M)' theta) X_i(M), in Section 6.

    >>> m_score([[1], [1]], [1, 3], [0], loss="poisson")
    array([-1.])
    """
    problem = Data(X, y, loss, weights).problem(model).active()
    return problem.average(derivatives(problem.loss, problem.response, problem.predictor(theta))[0])


def m_hessian(
    X: Any, y: Any, theta: Any, model: Columns | None = None, *, loss: str | Loss = "logistic", weights: Any = None
) -> Array:
    """J_{n,M}(theta), the mean of h_M(X_i(M)) L''(Y_i, X_i(M)' theta) X_i(M) X_i(M)', in Section 6.

    >>> m_hessian([[1], [3]], [1, 3], [0], loss="poisson")
    array([[5.]])
    """
    problem = Data(X, y, loss, weights).problem(model).active()
    return hessian(problem, derivatives(problem.loss, problem.response, problem.predictor(theta))[1])


def hessian(problem: Problem, curvatures: Array) -> Array:
    """The Hessian for given values of L'', exactly symmetric."""
    half = problem.average(curvatures, problem.design) / 2
    return half + half.T


def m_fit(
    X: Any,
    y: Any,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Any = None,
    max_iterations: int = 200,
) -> MFit:
    """The M-estimator of Section 6 on one model, by Newton's method with a line search. No intercept is added.

    Raises `SeparationError` if a logistic or Poisson risk has no minimiser, `ConvergenceError` if none is found, and
    `SingularModelError` if the columns are collinear.

    >>> m_fit([[1], [1], [1], [1]], [1, 1, 1, 0]).coef.round(6)  # log 3
    array([1.098612])
    """
    return _fit(Data(X, y, loss, weights).problem(model), as_count(max_iterations, "max_iterations"))


def m_fit_all(
    X: Any,
    y: Any,
    k: int,
    *,
    loss: str | Loss = "logistic",
    weights: Any = None,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    max_iterations: int = 200,
    progress: bool = True,
) -> dict[Model, MFit]:
    """`m_fit` on every model of M(k), as in Theorem 6.1. `forced` and `groups` are as in `ModelFamily`.

    >>> list(m_fit_all([[1, 0], [1, 1], [1, 2]], [1, 2, 2], 2, loss="poisson"))
    [(0,), (0, 1)]
    """
    data, limit = Data(X, y, loss, weights), as_count(max_iterations, "max_iterations")
    family = data.data.family(k, forced=forced, groups=groups)
    refuse_above(family.count, MAX_MODELS, "m_fit_all")
    fits = {}
    with Progress("m_fit_all", family.count, progress) as meter:
        for model in family:
            fits[model] = _fit(data.problem(model), limit)
            meter.advance(1)
    return fits


class _Outcome(NamedTuple):
    point: Array
    iterations: int
    converged: bool
    flatness: float


def _fit(problem: Problem, max_iterations: int) -> MFit:
    problem = problem.active()
    whitener = problem.whitener()
    # On orthonormal columns neither the steps nor the tests of convergence depend on the scale of X.
    white = replace(problem, design=problem.design @ whitener)
    outcome = _newton(white, max_iterations)
    if problem.response_range and (not outcome.converged or outcome.flatness < SUSPECT):
        _refuse_separation(problem, whitener, *problem.response_range)
    elif outcome.flatness < FLAT:
        raise ConvergenceError(
            f"the risk of {problem.label} is flat in some direction, so its minimiser is missing or not unique; "
            "the responses may be separated"
        )
    if not outcome.converged:
        raise ConvergenceError(
            f"Newton's method did not converge for {problem.label} in {outcome.iterations} iterations; the risk may "
            "have no minimiser, or the derivatives may not be those of the loss"
        )
    first, second = derivatives(white.loss, white.response, white.design @ outcome.point)
    root = white.whitener(second, " in the Hessian")
    influence = (white.design * (white.weights * first)[:, None]) @ root @ (whitener @ root).T
    with np.errstate(over="ignore", invalid="ignore"):
        coef, covariance = finite(whitener @ outcome.point, "a coefficient"), influence.T @ influence
    names = select_names(problem.model, problem.names)
    return MFit(
        coef, norms(influence.T), finite(covariance, "the covariance"), problem.model, names, outcome.iterations
    )


def _newton(problem: Problem, max_iterations: int) -> _Outcome:
    point, previous, initial, flatness = np.zeros(len(problem.model)), math.inf, 0.0, 0.0
    for iteration in range(1, max_iterations + 1):
        predictor = problem.design @ point
        first, second = derivatives(problem.loss, problem.response, predictor)
        score = problem.average(first)
        values, vectors = np.linalg.eigh(hessian(problem, second))
        initial = values[0] if iteration == 1 else initial
        flatness = values[0] / max(values[-1], initial, 1e-300)
        # The floor keeps the step finite where the loss is nearly linear.
        floor = max(1e-16 * values[-1], 1e-12 * np.abs(score).max() / (1 + np.abs(point).max()), 1e-300)
        step = -vectors @ (score @ vectors / np.maximum(values, floor))
        change = problem.design @ step
        size = np.abs(change).max()
        rounding = 1e-14 * (problem.weights * np.abs(first)) @ np.abs(problem.design)
        settled = size <= 1e-10 * np.abs(predictor).max() or previous / 2 <= size <= 1e-13
        if settled or (flatness >= SUSPECT and (np.abs(score) <= rounding).all()):
            return _Outcome(point + step, iteration, True, flatness)
        length = _step_length(problem, predictor, change, float(score @ step))
        if not length:
            return _Outcome(point, iteration, False, flatness)
        point, previous = point + length * step, size
    return _Outcome(point, max_iterations, False, flatness)


def _step_length(problem: Problem, predictor: Array, change: Array, slope: float) -> float:
    """The first of 1, 1/2, 1/4, ... that lowers the risk enough, or 0."""
    loss, y, weights = problem.loss, problem.response, problem.weights
    start = evaluate(loss.value, y, predictor)
    if not np.isfinite(start).all():
        raise ValueError(f"the loss is not finite at y = {y[~np.isfinite(start)][0]:.4g} and the starting point u = 0")
    ceiling = weights @ start + 1e-14 * (weights @ np.abs(start))
    with np.errstate(all="ignore"):
        for length in 0.5 ** np.arange(120):
            trial = predictor + length * change
            risk = weights @ evaluate(loss.value, y, trial)
            if np.isfinite(risk) and (
                risk <= ceiling + 1e-4 * length * slope
                # By convexity the risk fell if it is still falling, even where rounding hides the difference.
                or (weights * change) @ evaluate(loss.derivative, y, trial) <= 0
            ):
                return float(length)
    return 0.0


def _refuse_separation(problem: Problem, whitener: Array, low: float, high: float) -> None:
    """Seek, by linear programming, a direction that lowers the loss of some rows for ever and raises that of none."""
    from scipy.optimize import linprog

    rows = problem.design @ whitener
    rows /= power_of_two(norms(rows))[:, None]
    signs = (problem.response == high).astype(float) - (problem.response == low)
    extreme, inner = (rows * signs[:, None])[signs != 0], rows[signs == 0]
    solution = linprog(-extreme.sum(axis=0), -extreme, np.zeros(len(extreme)), inner, np.zeros(len(inner)), (-1, 1))
    if not solution.success:
        raise ConvergenceError(f"the test for separation failed for {problem.label}: {solution.message}")
    separated = np.count_nonzero(extreme @ solution.x > 1e-6)
    if separated:
        effects = np.abs(whitener @ solution.x) * norms(problem.design.T)
        columns = np.array(problem.model)[effects > 1e-7 * effects.max()]
        raise SeparationError(
            f"{problem.label} has no estimate: the columns {describe(columns, problem.names)} separate the responses, "
            f"fitting {separated} of {len(rows)} rows ever better as the coefficients grow"
        )
