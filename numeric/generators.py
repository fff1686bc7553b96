"""Seeded generators of data whose population Sigma_n and Gamma_n, equation (6), are known exactly."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core.dataset import read_covariates
from ._core.input import as_count, as_positive, as_real, finite
from .processes.laws import Gaussian, Law, SymmetricWeibull


class Sample(NamedTuple):
    """n observations: X has one row for each."""

    X: NDArray[np.float64]
    y: NDArray[np.float64]


class Population(ABC):
    """A law of (X_i, Y_i), with `sigma` and `gamma` of (6), the average E Y_i^2, and its sub-Weibull order `alpha`."""

    sigma: NDArray[np.float64]
    gamma: NDArray[np.float64]
    response_moment: float
    alpha: float

    @property
    def p(self) -> int:
        """The number of covariates."""
        return len(self.gamma)

    def sample(self, n: int, *, seed: int | np.random.SeedSequence | np.random.Generator = 0) -> Sample:
        """Draw n observations. The same seed gives the same data."""
        return self._draw(as_count(n, "n"), np.random.default_rng(seed))

    @abstractmethod
    def _draw(self, n: int, rng: np.random.Generator) -> Sample: ...


class _Correlated(Population):
    """Covariates X = A e with Sigma = AA' = rho^|i-j| and e symmetric; the mean is slope'X plus an even function."""

    def __init__(self, p: int, rho: float, law: Law) -> None:
        if abs(as_real(rho, "rho")) >= 1:
            raise ValueError(f"rho must lie strictly between -1 and 1, not {rho}")
        columns = np.arange(as_count(p, "p"))
        self.rho, self.law = float(rho), law
        self.sigma = self.rho ** np.abs(np.subtract.outer(columns, columns))
        self.slope = (columns < 3).astype(float)
        # Changing the sign of e fixes the even part and negates X, so the even part adds nothing to Gamma.
        self.gamma = self.sigma @ self.slope

    def mix(self, innovations: NDArray[np.float64]) -> NDArray[np.float64]:
        """Apply A to each row."""
        X = innovations.T.copy()
        X[1:] *= np.sqrt(1 - self.rho**2)
        for j in range(1, self.p):
            X[j] += self.rho * X[j - 1]
        return np.ascontiguousarray(X.T)


class Heteroscedastic(_Correlated):
    """The population of `reg`."""

    alpha = 1.0

    def __init__(self, p: int) -> None:
        super().__init__(as_count(p, "p", 3), 0.5, Gaussian())
        self.response_moment = float(self.slope @ self.gamma) + 0.5 + 2 + 2 * self.law.norm(1)

    def _draw(self, n: int, rng: np.random.Generator) -> Sample:
        X = self.mix(self.law.draw(rng, (n, self.p)))
        noise = (1 + np.abs(X[:, 1])) * self.law.draw(rng, (n,))
        return Sample(X, X @ self.slope + (X[:, 0] ** 2 - 1) / 2 + noise)


class Filtered(_Correlated):
    """The population of `sub_weibull` and `linear_process`; `filter` holds the weights a_s of the lags."""

    def __init__(self, p: int, rho: float, law: Law, weights: NDArray[np.float64]) -> None:
        super().__init__(p, rho, law)
        self.filter = weights / np.linalg.norm(weights)
        self.alpha = law.tail_order
        self.response_moment = float(self.slope @ self.gamma) + 2

    def _draw(self, n: int, rng: np.random.Generator) -> Sample:
        memory = len(self.filter) - 1
        series = self.law.draw(rng, (n + memory, self.p + 1))
        if memory:
            size = 1 << (n + memory - 1).bit_length()  # Wrapping around spoils only the rows that are dropped.
            spectrum = np.fft.rfft(series, size, axis=0) * np.fft.rfft(self.filter, size)[:, None]
            series = np.fft.irfft(spectrum, size, axis=0)[memory : memory + n]
        X = self.mix(series[:, :-1])
        return Sample(X, X @ self.slope + np.abs(X[:, 0]) + series[:, -1])


class FixedDesign(Population):
    """The population of `fixed_design`."""

    def __init__(self, X: NDArray[np.float64], mean: NDArray[np.float64], law: Law) -> None:
        self.X, self.mean, self.law, self.alpha = X, mean, law, law.tail_order
        with np.errstate(over="ignore", invalid="ignore"):
            self.sigma, self.gamma = finite(X.T @ X / len(X), "X'X"), X.T @ mean / len(X)
            self.response_moment = finite(float(mean @ mean) / len(X) + 1, "the square of the mean")

    def _draw(self, n: int, rng: np.random.Generator) -> Sample:
        if n != len(self.X):
            raise ValueError(f"this fixed design has {len(self.X)} rows, so n must be {len(self.X)}, not {n}")
        return Sample(self.X.copy(), self.mean + self.law.draw(rng, (n,)))


def reg(p: int) -> Heteroscedastic:
    """Gaussian rows with Sigma = 0.5^|i-j| and y = x0 + x1 + x2 + (x0^2 - 1)/2 + (1 + |x1|) e, e standard normal.

    Gamma in (6) is the sum of the first three columns of Sigma. The response is sub-exponential: alpha = 1.

    >>> reg(4).gamma
    array([1.75 , 2.   , 1.75 , 0.875])
    >>> X, y = reg(4).sample(200, seed=1)
    >>> X.shape
    (200, 4)
    """
    return Heteroscedastic(p)


def sub_weibull(p: int, *, alpha: float | None = None, rho: float = 0.5) -> Filtered:
    """Independent rows that meet (MExp) of Section 4, with the misspecified mean y = x0 + x1 + x2 + |x0| + e.

    x0 = e0 and x_j = rho x_(j-1) + sqrt(1 - rho^2) e_j, so Sigma = rho^|i-j|. The e_j and e are independent,
    `SymmetricWeibull(alpha)`, or Gaussian if alpha is omitted. For p < 3 the missing columns are left out of y.

    >>> population = sub_weibull(4, alpha=0.5)
    >>> population.gamma, population.alpha
    (array([1.75 , 2.   , 1.75 , 0.875]), 0.5)
    """
    return Filtered(p, rho, _innovations(alpha), np.ones(1))


def linear_process(p: int, nu: float, *, alpha: float | None = None, rho: float = 0.5, memory: int = 4096) -> Filtered:
    """A stationary causal process (23) that meets (DEP), with dependence that decays at the rate nu.

    As `sub_weibull`, with each e_j and e replaced by the moving average sum_s a_s e_(i-s) of variance 1. Here a_s is
    proportional to (s+1)^-nu - (s+2)^-nu for s <= memory, so Delta_m of (24) is proportional to
    (m+1)^-nu - (memory+2)^-nu. The population does not depend on n; choose a memory above the largest n of a study.

    >>> population = linear_process(4, nu=0.25)
    >>> population.gamma
    array([1.75 , 2.   , 1.75 , 0.875])
    >>> population.sample(100, seed=1).y.shape
    (100,)
    """
    lags = np.arange(1.0, as_count(memory, "memory", 0) + 2)
    weights = lags ** -as_positive(nu, "nu") * np.expm1(-nu * np.log1p(1 / lags))
    return Filtered(p, rho, _innovations(alpha), weights / weights[0])


def fixed_design(X: ArrayLike, mean: ArrayLike | None = None, *, alpha: float | None = None) -> FixedDesign:
    """Fixed covariates (Remark 4.3) and y = mean + e: Sigma_n = X'X/n, Gamma_n = X'mean/n and RIP_n(k) = 0.

    The default mean is x0 + x1 + x2 + |x0|, and the noise e is as in `sub_weibull`.

    >>> population = fixed_design([[1, 0], [1, 2]], mean=[1, 3])
    >>> population.gamma
    array([2., 3.])
    """
    data = read_covariates(X)
    design = data.X
    centre = design[:, :3].sum(axis=1) + np.abs(design[:, 0]) if mean is None else data.per_row(mean, "mean")
    return FixedDesign(design.copy(), centre.copy(), _innovations(alpha))


def _innovations(alpha: float | None) -> Law:
    return Gaussian() if alpha is None else SymmetricWeibull(alpha)
