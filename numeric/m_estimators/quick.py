"""Newton's method for the logistic and Poisson losses, on many models at once and with no line search.

It settles nearly every problem, by an estimate or by a direction that separates the responses. What it cannot vouch for
is left to the guarded method of `newton.py`.
"""

from typing import NamedTuple

import numpy as np

from .._core.input import Array, Indices
from ..inference.sandwich import row_blocks
from .losses import Likelihood

MAX_ITERATIONS = 40
# Both losses have C_+(u) = e^u, so by Theorem 6.1 a step that moves no predictor by more than this leaves its square.
SETTLED = 1e-7
# A model whose variance inflation factors add up to more than this may be singular.
INFLATION = 1e10
# With more rows than this for each coefficient, an eighth of the rows give the starting point.
MANY_ROWS = 1500


class Outcome(NamedTuple):
    """For each model, the estimate if it `converged`, or the direction if it is `separated`."""

    points: Array
    iterations: Indices
    converged: np.ndarray
    separated: np.ndarray


def quick_newton(
    columns: Array, y: Array, weights: Array | None, offset: Array | None, likelihood: Likelihood, limit: int
) -> Outcome:
    """`columns` has the shape (models, coefficients, rows). The weights must be positive."""
    count, size, n = columns.shape
    start = None
    if n > MANY_ROWS * size:
        some_weights, some_offset = (None if values is None else values[::8] for values in (weights, offset))
        rough = quick_newton(columns[:, :, ::8].copy(), y[::8].copy(), some_weights, some_offset, likelihood, 12)
        start = rough.points if rough.converged.all() else None
    outcome = Outcome(np.zeros((count, size)), np.zeros(count, np.int64), np.zeros(count, bool), np.zeros(count, bool))
    active, shift = np.arange(count), 0.0 if offset is None else offset
    with np.errstate(all="ignore"):
        if start is None:
            guess = likelihood.start(y)
            points = _step(columns, y, weights, guess[None], likelihood, guess - shift)[0]
        else:
            points = start
        predictor = _combine(points, columns) + shift
        for iteration in range(2, min(limit, MAX_ITERATIONS) + 1):
            step, hessian, inverse = _step(columns, y, weights, predictor, likelihood)
            change = _combine(step, columns)
            reach = np.abs(change).max(axis=1)
            if start is not None and reach.max() > 1:
                # A borrowed start may be far out, where full steps diverge. This length always lowers the risk.
                length = np.where(reach > 1, np.log1p(reach) / reach, 1)[:, None]
                step, change = step * length, change * length
            points += step
            predictor += change
            going, separated = reach > SETTLED, np.False_
            if iteration > 7:
                signs = likelihood.signs(y)
                by_step = going & _separates(change, signs, 1e-10 * reach)
                separated = by_step | (going & (((predictor - shift) * signs).min(axis=1) > 0))
                points[by_step], going = step[by_step], going & ~separated
            if going.all():
                continue
            inflation = np.abs(hessian.diagonal(0, 1, 2) * inverse.diagonal(0, 1, 2))
            sound = (inflation.sum(axis=1) < INFLATION) & (inflation.min(axis=1) > 0.5)
            outcome.points[active], outcome.iterations[active] = points, iteration
            outcome.converged[active], outcome.separated[active] = sound & (reach <= SETTLED), separated
            if not going.any():
                break
            active, columns, points, predictor = active[going], columns[going], points[going], predictor[going]
    return outcome


def _combine(points: Array, columns: Array) -> Array:
    return (points[:, None] @ columns)[:, 0]


def _step(
    columns: Array, y: Array, weights: Array | None, predictor: Array, likelihood: Likelihood, lag: Array | None = None
) -> tuple[Array, Array, Array]:
    """Newton's step, the Hessian and its inverse. `lag` is how far the coefficients' own predictor is behind."""
    size, n = columns.shape[1:]
    score = hessian = np.empty(())
    for rows in row_blocks(size, n):
        residuals, variances = likelihood.moments(y[rows], predictor[:, rows])
        if lag is not None:
            residuals = residuals + variances * lag[rows]
        if weights is not None:
            residuals, variances = residuals * weights[rows], variances * weights[rows]
        block = columns[:, :, rows]
        slope, curvature = block @ residuals[:, :, None], (block * variances[:, None]) @ block.mT
        score, hessian = (slope, curvature) if not rows.start else (score + slope, hessian + curvature)
    try:
        inverse = np.linalg.inv(hessian)
    except np.linalg.LinAlgError:
        hessian[np.linalg.slogdet(hessian).sign == 0] = np.nan
        inverse = np.linalg.inv(hessian)
    return (inverse @ score)[:, :, 0], hessian, inverse.astype(float, copy=False)


def _separates(change: Array, signs: Array, tolerance: Array) -> np.ndarray:
    """Whether moving the predictors this way for ever raises the loss of no row."""
    return np.where(signs == 0, np.abs(change), -signs * change).max(axis=1) <= tolerance
