"""Lower and upper bounds on the two Upsilons of Theorem 4.1, for independent observations with finite laws.

Each row is an outcome with the given probability; equal probabilities, the default, give the empirical law of a sample.
If the observations differ in law, `observations` labels each row with the one that it belongs to, and the probabilities
of each label sum to 1. After `time_limit` seconds the search over models stops, and the bounds are wider.
"""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .._core.blocks import blocks, norms, power_of_two
from .._core.bracket import Bracket, bracket
from .._core.dataset import Dataset, read, read_covariates
from .._core.family import subsets
from .._core.input import Array, Indices, Table, as_size, finite
from ..sparse.norms import rip
from .laws import non_negative

# The covariance of all products X(j) X(l) is formed up to this many columns, and its blocks up to this many entries.
MAX_LIFTED_COLUMNS = 50
MAX_LIFTED_ENTRIES = 20_000_000
STARTS = 8


class _Outcomes:
    """The probabilities of the rows, grouped by observation."""

    def __init__(self, data: Dataset, probabilities: ArrayLike | None, observations: ArrayLike | None) -> None:
        size = len(data.X)
        data.check_rows(probabilities, "probabilities")
        names, self.labels = data.codes(np.zeros(size, int) if observations is None else observations, "observations")
        counts = np.bincount(self.labels)
        chances = (
            1 / counts[self.labels] if probabilities is None else non_negative(probabilities, "probabilities", size)
        )
        totals = np.bincount(self.labels, chances)
        if (off := np.abs(totals - 1)).max() > 1e-9:
            where = "" if observations is None else f" for observation {names[off.argmax()]}"
            raise ValueError(f"probabilities must sum to 1{where}, not {totals[off.argmax()]:.12g}")
        self.chances, self.first = chances / totals[self.labels], np.empty(len(names), np.int64)
        order = np.argsort(chances)
        self.first[self.labels[order]] = order
        self.root = np.sqrt(self.chances / len(names))[:, None]

    def deviations(self, values: Array) -> Array:
        """A matrix A such that A'A is the average covariance of the columns of `values`."""
        if len(self.first) == 1:
            shifted = values - values[self.first]
            return self.root * (shifted - self.chances @ shifted)
        shifted = values - values[self.first[self.labels]]
        means = np.zeros((len(self.first), values.shape[1]))
        np.add.at(means, self.labels, self.chances[:, None] * shifted)
        return self.root * (shifted - means[self.labels])

    def spreads(self, design: Array) -> Array:
        """The root of the average variance of each X(j) X(l): from two Gram matrices, where those keep its digits."""
        p = design.shape[1]
        spreads, delicate = np.zeros((p, p)), np.ones((p, p), bool)
        if len(self.first) == 1:
            rooted, squares = self.root * design, self.root * design**2
            second = squares.T @ squares
            variances = second - (rooted.T @ rooted) ** 2
            spreads, delicate = np.sqrt(np.abs(variances)), ~(variances > np.maximum(1e-3 * second, 1e-280))
        for j in range(p):
            if len(others := j + np.flatnonzero(delicate[j, j:])):
                spreads[j, others] = spreads[others, j] = norms(self.deviations(design[:, others] * design[:, [j]]).T)
        return spreads


def upsilon_gamma(
    X: Table,
    y: Table,
    k: int,
    probabilities: ArrayLike | None = None,
    *,
    observations: ArrayLike | None = None,
    time_limit: float | None = 10,
) -> Bracket:
    """Upsilon^Gamma of Theorem 4.1: the supremum over Theta_k of the average of Var(theta'X_i Y_i).

    It is the largest k-sparse eigenvalue of the average covariance of X_i Y_i, so the bounds meet unless time runs out.

    >>> [round(bound, 6) for bound in upsilon_gamma([[3, 4], [-3, -4]], [1, 1], 1)]
    [16.0, 16.0]
    """
    data = read(X, y, ones=True)
    outcomes = _Outcomes(data, probabilities, observations)
    with np.errstate(over="ignore", invalid="ignore"):
        deviations = outcomes.deviations(data.X * data.y[:, None])
        covariance = finite(deviations.T @ deviations, "the covariance of XY")
    top = rip(covariance, k, time_limit=time_limit)
    return bracket(top.lower, np.trace(covariance) if top.upper is None else top.upper)


def upsilon_sigma(
    X: Table,
    k: int,
    probabilities: ArrayLike | None = None,
    *,
    observations: ArrayLike | None = None,
    time_limit: float | None = 10,
    seed: int = 0,
) -> Bracket:
    """Upsilon^Sigma of Theorem 4.1: the supremum over Theta_k of the average of Var((theta'X_i)^2).

    The lower bound is attained, by gradient ascent from several starts. The upper bound is the smaller of two: RIP^2
    of the standard deviations of X(j) X(l), and the supremum with theta theta' relaxed to any symmetric matrix on the
    model, of Frobenius norm 1. They meet for k = 1.

    >>> [round(bound, 6) for bound in upsilon_sigma([[1, 1], [1, -1]], 2)]
    [1.0, 1.0]
    """
    data = read_covariates(X)
    outcomes, p = _Outcomes(data, probabilities, observations), data.p
    k, scale = as_size(k, p), float(power_of_two(np.abs(data.X).max()))
    design = np.divide(data.X, scale, order="F")
    spreads = outcomes.spreads(design)
    top = rip(spreads, k, time_limit=time_limit)
    upper, models = (spreads.sum() if top.upper is None else top.upper) ** 2, [np.array(top.model)]
    if k > 1 and p <= MAX_LIFTED_COLUMNS:
        relaxed, model = _relaxation(design, outcomes, k)
        upper, models = min(upper, relaxed), [*models, model]
    starts = [np.arange(p) == j for j in np.argsort(-spreads.diagonal())[:STARTS]]
    noise = np.random.default_rng(seed).standard_normal((STARTS, p))
    starts += [row * np.isin(np.arange(p), model) for row in noise for model in models]
    lower = max(_ascend(design, outcomes, k, start.astype(float)) for start in starts)
    return bracket(*(float(bound) * scale * scale * scale * scale for bound in (lower, upper)))


def _relaxation(design: Array, outcomes: _Outcomes, k: int) -> tuple[float, Indices]:
    """The largest variance of X'AX over symmetric A of Frobenius norm 1 on one model, and that model.

    If there are too many models, A may use all columns.
    """
    p = design.shape[1]
    first, second = np.triu_indices(p)
    position = np.empty((p, p), np.int64)
    position[first, second] = np.arange(len(first))
    products = outcomes.deviations(design[:, first] * design[:, second] * np.where(first == second, 1, np.sqrt(2)))
    covariance = products.T @ products
    size = k if comb(p, k) * comb(k + 1, 2) ** 2 <= MAX_LIFTED_ENTRIES else p
    rows, columns = np.triu_indices(size)
    best = []
    for models in subsets(p, size, 1024):
        tops = np.linalg.eigvalsh(blocks(covariance, position[models[:, rows], models[:, columns]]))[:, -1]
        best.append((float(tops.max()), models[tops.argmax()]))
    return max(best, key=lambda pair: pair[0])


def _ascend(design: Array, outcomes: _Outcomes, k: int, theta: Array) -> float:
    """The average variance of (theta'X)^2 at a point of Theta_k, reached by projected gradient ascent."""
    best, step, trial, gradient = 0.0, 1.0, theta, np.zeros_like(theta)
    for _ in range(200):
        trial = np.where(np.argsort(np.argsort(-np.abs(trial))) < k, trial, 0)
        trial /= np.linalg.norm(trial)
        predictor = design[:, trial != 0] @ trial[trial != 0] if 4 * k < len(trial) else design @ trial
        deviations = outcomes.deviations(predictor[:, None] ** 2)[:, 0]
        variance = float(deviations @ deviations)
        if variance > best * (1 + 1e-13):
            # A step that gains much less than the slope promised has overshot, so the next is shorter.
            promised = 4 * best * (gradient @ (trial - theta))
            step = min(2 * step, 1e3) if variance - best >= promised / 2 else step / 2
            best, theta = variance, trial
            gradient = (outcomes.root[:, 0] * deviations * predictor) @ design / variance - theta
        elif (step := step / 4) < 1e-5:
            break
        trial = theta + step * gradient
    return best
