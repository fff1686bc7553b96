"""Populations for the coverage benchmark. Each has p = 10 columns and known second moments."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import sqrtm

from numeric.generators import reg

P = 10
REG = reg(P)
ROOT = sqrtm(REG.sigma)
Draw = Callable[[np.random.Generator, int], tuple[np.ndarray, np.ndarray]]


class Design(NamedTuple):
    """`draw(rng, n)` gives (X, y). With `intercept`, the moments have the constant as their first column."""

    draw: Draw
    sigma: np.ndarray = REG.sigma
    gamma: np.ndarray = REG.gamma
    intercept: bool = False


def _normal(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.standard_normal(shape)


def _exponential(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.exponential(size=shape) - 1


def _student(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.standard_t(5, shape) * 0.6**0.5


def _lognormal(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return (rng.lognormal(size=shape) - np.exp(0.5)) / np.sqrt(np.e * (np.e - 1))


def _linear(innovation: Callable, noise: Callable, *, uneven: bool = False, mix: Callable = REG.mix) -> Design:
    """y = x0 + x1 + x2 + noise, times (1 + |x0|)/2 if `uneven`, on covariates with covariance 0.5^|i-j|."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = mix(innovation(rng, (n, P)))
        return X, X @ REG.slope + noise(rng, (n,)) * ((1 + np.abs(X[:, 0])) / 2 if uneven else 1)

    return Design(draw)


def _indicators() -> Design:
    """Independent indicators that are 1 in 30% of rows; y = x0 + x1 + x2 + (1 + x0) e, fitted with an intercept."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = (rng.random((n, P)) < 0.3).astype(float)
        return X, X @ REG.slope + (1 + X[:, 0]) * rng.standard_normal(n)

    mean = np.r_[1, np.full(P, 0.3)]
    sigma = np.outer(mean, mean) + np.diag(mean * (1 - mean))
    return Design(draw, sigma, sigma[:, 1:] @ REG.slope, intercept=True)


def _binary_response() -> Design:
    """Gaussian covariates and y = 1 if x0 + x1 + x2 + e > 0, else 0, fitted with an intercept."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = REG.mix(rng.standard_normal((n, P)))
        return X, (X @ REG.slope + rng.standard_normal(n) > 0).astype(float)

    sigma = np.eye(P + 1)
    sigma[1:, 1:] = REG.sigma
    slopes = REG.gamma / np.sqrt(2 * np.pi * (REG.slope @ REG.gamma + 1))
    return Design(draw, sigma, np.r_[0.5, slopes], intercept=True)


DESIGNS = {
    "reg": Design(lambda rng, n: REG.sample(n, seed=rng)),
    "normal-noise": _linear(_normal, _normal),
    "skewed-noise": _linear(_normal, _exponential),
    "skewed-covariates": _linear(_exponential, _normal, uneven=True),
    "skewed-both": _linear(_exponential, _exponential, uneven=True),
    "skewed-root": _linear(_exponential, _normal, uneven=True, mix=lambda rows: rows @ ROOT),
    "student": _linear(_student, _student),
    "indicators": _indicators(),
    "binary-response": _binary_response(),
    "lognormal": _linear(_lognormal, _normal, uneven=True),
}
