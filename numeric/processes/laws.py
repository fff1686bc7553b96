"""Laws of a real random variable whose norms are known: innovations for generators and dependent processes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.blocks import norms
from .._core.input import as_positive, as_real, as_vector
from .._core.logs import from_log
from .._core.progress import count_text

MAX_OUTCOMES = 10_000_000


class Law(ABC):
    """The law of a real random variable W. `tail_order` is the largest alpha with a finite psi_alpha norm."""

    tail_order: float

    @abstractmethod
    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> NDArray[np.float64]:
        """Independent copies of W."""

    @abstractmethod
    def norm(self, r: float) -> float:
        """||W||_r = (E|W|^r)^(1/r)."""

    @abstractmethod
    def difference_norm(self, r: float) -> float:
        """||W - W'||_r for an independent copy W'."""

    @abstractmethod
    def psi_norm(self, alpha: float) -> float:
        """inf{C > 0: E exp(|W/C|^alpha) <= 2}."""

    def difference_ceiling(self, r: float) -> float:
        """A bound on `difference_norm` that grows no faster than r^(1/tail_order)."""
        return 2 * self.norm(r)

    def combination_norm(self, weights: NDArray[np.float64], r: float) -> NDArray[np.float64]:
        """||sum_l w_l (W_l - W_l')||_r for independent copies, for each vector w along the last axis of `weights`."""
        length = norms(weights)
        if r == 2 or (np.count_nonzero(weights, axis=-1) <= 1).all():
            return length * self.difference_norm(r)
        if r == 4:
            share = (norms(weights, 4) / np.where(length > 0, length, 1)) ** 4
            deviation = self.difference_norm(2)
            kurtosis = (self.difference_norm(4) / deviation) ** 4 if deviation else 0
            return length * deviation * (3 + (kurtosis - 3) * share) ** 0.25
        return self._mixed_norm(weights, r)

    def _mixed_norm(self, weights: NDArray[np.float64], r: float) -> NDArray[np.float64]:
        raise ValueError(
            f"a sum of several {self!r} innovations has an exact norm for r = 2 and r = 4 only, not r = {r:g}; "
            "CoupledProcess estimates the others"
        )

    def check_tail(self, alpha: float) -> float:
        """Return alpha if the psi_alpha norm is finite."""
        if as_positive(alpha, "alpha") > self.tail_order:
            raise ValueError(f"the psi_alpha norm of {self!r} is infinite for alpha = {alpha} > {self.tail_order:g}")
        return float(alpha)


class _SymmetricLaw(Law):
    """A symmetric law of variance 1 with closed-form absolute moments and an exact psi norm at its tail order."""

    _critical_norm: float

    @abstractmethod
    def _log_moment(self, r: float) -> float:
        """log E|W|^r."""

    def norm(self, r: float) -> float:
        return from_log(self._log_moment(as_real(r, "r", 1)) / r, "the L_r norm")

    def psi_norm(self, alpha: float) -> float:
        if self.check_tail(alpha) == self.tail_order:
            return self._critical_norm
        # With x = C^-alpha, E exp(x |W|^alpha) is a power series in x whose coefficients are moments over factorials.
        orders = np.arange(1, 400)
        logs = np.array([self._log_moment(alpha * j) - math.lgamma(j + 1) for j in orders.tolist()])
        high = -logs[0]
        log_x = _increasing_root(lambda v: np.exp(logs + orders * v).sum() - 1, high - 3, high)
        return from_log(-log_x / alpha, "the psi_alpha norm")


class Gaussian(_SymmetricLaw):
    """The standard normal law. Its psi_2 norm (Section 4) is sqrt(8/3).

    >>> round(Gaussian().psi_norm(2) ** 2, 6), round(Gaussian().norm(4) ** 4, 6)
    (2.666667, 3.0)
    """

    tail_order = 2.0
    _critical_norm = math.sqrt(8 / 3)

    def __repr__(self) -> str:
        return "Gaussian()"

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> NDArray[np.float64]:
        return rng.standard_normal(shape)

    def _log_moment(self, r: float) -> float:
        return r / 2 * math.log(2) + math.lgamma((r + 1) / 2) - math.log(math.pi) / 2

    def difference_norm(self, r: float) -> float:
        return math.sqrt(2) * self.norm(r)

    difference_ceiling = difference_norm

    def _mixed_norm(self, weights: NDArray[np.float64], r: float) -> NDArray[np.float64]:
        return norms(weights) * self.difference_norm(r)


class SymmetricWeibull(_SymmetricLaw):
    """The symmetric law of variance 1 with P(|W| > t) = exp(-(t/scale)^alpha): sub-Weibull of order alpha, no more.

    Its psi_alpha norm (Section 4) is 2^(1/alpha) scale, and alpha = 1 is the Laplace law.

    >>> round(SymmetricWeibull(1).psi_norm(1) ** 2, 6), round(SymmetricWeibull(1).norm(4) ** 4, 6)
    (2.0, 6.0)
    """

    def __init__(self, alpha: float) -> None:
        self.tail_order = as_real(alpha, "alpha", 0.05)
        self._log_scale = -math.lgamma(1 + 2 / alpha) / 2
        self._critical_norm = math.exp(self._log_scale + math.log(2) / alpha)

    def __repr__(self) -> str:
        return f"SymmetricWeibull({self.tail_order:g})"

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> NDArray[np.float64]:
        signed = rng.laplace(size=shape)
        return math.exp(self._log_scale) * np.sign(signed) * np.abs(signed) ** (1 / self.tail_order)

    def _log_moment(self, r: float) -> float:
        return r * self._log_scale + math.lgamma(1 + r / self.tail_order)

    def difference_norm(self, r: float) -> float:
        from scipy.integrate import quad

        # |W| and |W'| are scale (T u)^(1/alpha) and scale (T (1 - u))^(1/alpha), with T ~ Gamma(2) and u uniform.
        power = 1 / self.tail_order
        log_top = math.log(2) * max(0.0, 1 - power)
        as_real(r, "r", 1)

        def angular(u: float) -> float:
            small, large = u**power / math.exp(log_top), (1 - u) ** power / math.exp(log_top)
            return (large + small) ** r + (large - small) ** r

        breaks = [edge for j in range(2, 30, 2) for edge in (2.0**-j, 0.5 - 2.0 ** -(j + 1))]
        mean = quad(angular, 0, 0.5, points=breaks, epsabs=0, epsrel=1e-11, limit=400)[0]
        return from_log(self._log_scale + log_top + (math.lgamma(2 + r * power) + math.log(mean)) / r, "the L_r norm")


class FiniteLaw(Law):
    """The law with these values and probabilities; equal probabilities give the empirical law of a sample.

    >>> signs = FiniteLaw([-1, 1])
    >>> round(signs.psi_norm(1), 6), round(signs.difference_norm(2) ** 2, 6)
    (1.442695, 2.0)
    """

    tail_order = math.inf

    def __init__(self, values: ArrayLike, probabilities: ArrayLike | None = None) -> None:
        values = as_vector(values, "values")
        weights = probability_vector(probabilities, len(values))
        self.values, self.probabilities = values[weights > 0], weights[weights > 0]

    def __repr__(self) -> str:
        return f"FiniteLaw({len(self.values)} values)"

    def draw(self, rng: np.random.Generator, shape: tuple[int, ...]) -> NDArray[np.float64]:
        return rng.choice(self.values, size=shape, p=self.probabilities)

    def norm(self, r: float) -> float:
        return float(weighted_norm(self.values, self.probabilities, r))

    def difference_norm(self, r: float) -> float:
        return float(weighted_norm(*self._differences(), r))

    def difference_ceiling(self, r: float) -> float:
        return float(np.ptp(self.values))

    def _differences(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The values and probabilities of W - W'."""
        refuse_outcomes(len(self.values) ** 2)
        values, labels = np.unique(np.subtract.outer(self.values, self.values).ravel(), return_inverse=True)
        chances = np.bincount(labels, np.outer(self.probabilities, self.probabilities).ravel())
        return values, chances.astype(float)

    def _mixed_norm(self, weights: NDArray[np.float64], r: float) -> NDArray[np.float64]:
        values, probabilities = self._differences()
        outcomes, chances = product_law(values, probabilities, weights.shape[-1], weights.size)
        sums = outcomes @ weights.reshape(-1, weights.shape[-1]).T
        return weighted_norm(sums, chances, r).reshape(weights.shape[:-1])

    def psi_norm(self, alpha: float) -> float:
        self.check_tail(alpha)
        top = np.abs(self.values).max()
        if top == 0:
            return 0.0
        powers, logs = (np.abs(self.values) / top) ** alpha, np.log(self.probabilities)
        # x = (top/C)^alpha solves E exp(x powers) = 2; below `high` no single term exceeds 2.
        with np.errstate(divide="ignore", over="ignore"):
            high = ((math.log(2) - logs) / powers).min()
        x = _increasing_root(lambda x: np.exp(logs + x * powers).sum() - 2, math.log(2), high)
        return from_log(math.log(top) - math.log(x) / alpha, "the psi_alpha norm")


def refuse_outcomes(count: int) -> None:
    """Refuse an exact computation that needs too many numbers."""
    if count > MAX_OUTCOMES:
        raise ValueError(f"an exact answer needs {count_text(count)} numbers, and the limit is {MAX_OUTCOMES:,}")


def product_law(
    values: NDArray[np.float64], probabilities: NDArray[np.float64], copies: int, width: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Every outcome of independent copies, the last varying fastest, and its probability; each takes `width` floats."""
    refuse_outcomes(len(values) ** min(copies, 10_000) * width)
    digits = np.arange(len(values) ** copies)[:, None] // len(values) ** np.arange(copies)[::-1] % len(values)
    return values[digits], probabilities[digits].prod(axis=1)


def non_negative(values: ArrayLike, name: str, size: int) -> NDArray[np.float64]:
    """A checked vector of `size` weights."""
    weights = as_vector(values, name, size)
    if weights.min() < 0:
        raise ValueError(f"{name} must not be negative, but entry {weights.argmin()} is {weights.min():g}")
    return weights


def probability_vector(probabilities: ArrayLike | None, size: int) -> NDArray[np.float64]:
    """Checked probabilities of `size` outcomes; None means equal ones."""
    if probabilities is None:
        return np.full(size, 1 / size)
    weights = non_negative(probabilities, "probabilities", size)
    if abs(weights.sum() - 1) > 1e-9:
        raise ValueError(f"probabilities must sum to 1, not {weights.sum():.12g}")
    return weights / weights.sum()


def weighted_norm(values: NDArray[np.float64], weights: NDArray[np.float64], r: float) -> NDArray[np.float64]:
    """(sum_i weights_i |values_i|^r)^(1/r) along the first axis, without overflow; r may be infinite."""
    top = np.abs(values).max(axis=0)
    if r == math.inf:
        return top
    scaled = np.abs(values) / np.where(top > 0, top, 1)
    return top * (weights @ scaled ** as_real(r, "r", 1)) ** (1 / r)


def _increasing_root(function: Callable[[float], float], low: float, high: float) -> float:
    """The root of an increasing function in [low, high], by bisection to the last bit."""
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if function(middle) < 0 else (low, middle)
    return high
