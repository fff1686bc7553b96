"""Newton's method with a line search, for any convex loss, and the test for separation."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._core.blocks import norms, power_of_two
from .._core.input import Array, describe, finite
from .losses import derivatives, evaluate
from .problem import Problem, hessian

# The least curvature of the risk, as a share of the largest. Below SUSPECT a vanishing score may be mere separation;
# below FLAT so may a vanishing Newton step.
SUSPECT, FLAT = 1e-8, 1e-13


class ConvergenceError(ValueError):
    """No minimiser of a model's empirical risk was found."""


class SeparationError(ConvergenceError):
    """The responses are separated, so a model's empirical risk has no minimiser."""


class _Outcome(NamedTuple):
    point: Array
    iterations: int
    converged: bool
    flatness: float


def minimise(problem: Problem, max_iterations: int) -> tuple[Array, int]:
    """The estimate and the number of iterations, for a problem with no weight of 0."""
    whitener = problem.whitener()
    # On orthonormal columns neither the steps nor the tests of convergence depend on the scale of X.
    white = replace(problem, design=problem.design @ whitener)
    outcome = _newton(white, max_iterations)
    if problem.likelihood and (not outcome.converged or outcome.flatness < SUSPECT):
        _refuse_separation(problem, whitener, problem.likelihood.signs(problem.response))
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
    with np.errstate(over="ignore", invalid="ignore"):
        return finite(whitener @ outcome.point, "a coefficient"), outcome.iterations


def _newton(problem: Problem, max_iterations: int) -> _Outcome:
    point, previous, initial, flatness = np.zeros(problem.design.shape[1]), math.inf, 0.0, 0.0
    for iteration in range(1, max_iterations + 1):
        predictor = problem.linear(point)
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


def _refuse_separation(problem: Problem, whitener: Array, signs: Array) -> None:
    """Seek, by linear programming, a direction that lowers the loss of some rows for ever and raises that of none."""
    from scipy.optimize import linprog

    rows = problem.design @ whitener
    rows /= power_of_two(norms(rows))[:, None]
    extreme, inner = (rows * signs[:, None])[signs != 0], rows[signs == 0]
    solution = linprog(-extreme.sum(axis=0), -extreme, np.zeros(len(extreme)), inner, np.zeros(len(inner)), (-1, 1))
    if not solution.success:
        raise ConvergenceError(f"the test for separation failed for {problem.label}: {solution.message}")
    if (extreme @ solution.x > 1e-6).any():
        raise separation(problem, whitener @ solution.x)


def separation(problem: Problem, direction: Array) -> SeparationError:
    """The error for a model whose risk falls for ever in this direction."""
    effects, change = np.abs(direction) * norms(problem.design.T), np.abs(problem.design @ direction)
    columns = np.array(problem.model, int)[(effects > 1e-7 * effects.max())[problem.first :]]
    cause = f"the columns {describe(columns, problem.names)} separate the responses"
    if problem.response.min() == problem.response.max():
        cause = f"y is always {problem.response[0]:g}, so any constant would separate the responses"
    return SeparationError(
        f"{problem.label} has no estimate: {cause}, fitting {np.count_nonzero(change > 1e-9 * change.max()):,} of "
        f"{len(change):,} rows ever better as the coefficients grow"
    )
