"""The functional dependence measure (24), its norms and the Upsilons of Theorem 5.2, where they are exact."""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._core.bracket import Bracket, bracket
from .._core.input import (
    Array,
    Vector,
    as_array,
    as_count,
    as_positive,
    as_real,
    as_size,
    as_vector,
    finite,
)
from ..sparse.norms import sparse_norm
from .laws import FiniteLaw, Gaussian, Law, product_law, refuse_outcomes, weighted_norm

CausalMap = Callable[[Array], ArrayLike]

# The supremum over r is searched up to this order, and bounded beyond it.
MAX_ORDER = 4096.0


class Thetas(NamedTuple):
    """The two functions vartheta_4 that precede Theorem 5.2, at one theta."""

    gamma: float
    sigma: float


class Upsilons(NamedTuple):
    """Bounds on Upsilon^Gamma and Upsilon^Sigma of Theorem 5.2."""

    gamma: Bracket
    sigma: Bracket


def tail_sums(delta: Array) -> Array:
    """Delta_m = sum_{s >= m} delta_s, along the first axis."""
    return np.cumsum(delta[::-1], axis=0)[::-1]


def adjusted_norms(delta: Array, nu: float) -> Array:
    """sup_{m >= 0} (m + 1)^nu Delta_m for each coordinate."""
    with np.errstate(divide="ignore", over="ignore"):
        logs = as_real(nu, "nu", 0) * np.log1p(np.arange(len(delta)))[:, None] + np.log(tail_sums(delta))
        return finite(np.exp(logs.max(axis=0)), "the dependence norm")


def causal_maps(functions: CausalMap | Sequence[CausalMap]) -> list[CausalMap]:
    """One function G for all times, or G_1, ..., G_n."""
    maps = list(functions) if isinstance(functions, Sequence) else [functions]
    if not maps or not all(map(callable, maps)):
        raise TypeError(f"functions must be a function of the innovations, or a list of them, not {functions!r}")
    return maps


def outputs(maps: Sequence[CausalMap], innovations: Array) -> Array:
    """W_i(j) for each history, with shape (histories, times, coordinates)."""
    values = [as_array(function(innovations.copy()), "the value of the process") for function in maps]
    for value in values:
        if value.ndim not in (1, 2) or len(value) != len(innovations) or value.shape != values[0].shape:
            raise ValueError(
                f"each function must return a value, or a row of one length, for each of {len(innovations)} "
                f"histories, but one returns shape {value.shape}"
            )
    return np.stack(values, axis=1).reshape(len(innovations), len(maps), -1)


class Process(ABC):
    """A causal process (23) in R^q with finitely many lags. `means` has E W_i in a row for each distinct time."""

    law: Law
    means: Array

    @abstractmethod
    def _delta(self, r: float, directions: Array) -> Array:
        """The dependence measure of W'd for each column d."""

    @abstractmethod
    def _ceiling(self, r: float) -> Array:
        """A bound on `delta` that grows no faster than r^(1/tail_order)."""

    def delta(self, r: float) -> Array:
        """delta_{s,r,j} of (24), with a row for each lag s and a column for each coordinate j. Later lags have 0."""
        return finite(self._delta(as_real(r, "r", 1), np.eye(self.means.shape[1])), "the dependence measure")

    def cumulative(self, r: float) -> Array:
        """Delta_{m,r,j} of (24), laid out as `delta`."""
        return tail_sums(self.delta(r))

    def coordinate_norms(self, r: float, nu: float) -> Array:
        """The dependence-adjusted norm ||{W(j)}||_{r,nu} of each coordinate, after (25)."""
        return adjusted_norms(self.delta(r), nu)

    def norm(self, r: float, nu: float) -> float:
        """||{W}||_{r,nu}, the largest of `coordinate_norms`."""
        return float(self.coordinate_norms(r, nu).max())

    def psi_norm(self, alpha: float, nu: float) -> Bracket:
        """Bounds on ||{W}||_{psi_alpha,nu} = sup_{r >= 2} r^(-1/alpha) ||{W}||_{r,nu}, equation (29).

        They agree to nine digits, unless the bound on the orders beyond 4096 is the larger.
        """
        power = 1 / as_positive(alpha, "alpha")
        if not self.norm(2, nu):
            return Bracket(0.0, 0.0)
        self.law.check_tail(alpha)

        def point(r: float) -> tuple[float, float]:
            return 1 / r, math.log(self.norm(r, nu))

        def beyond(r: float) -> float:
            return math.log(adjusted_norms(self._ceiling(r), nu).max()) - power * math.log(r)

        last, best = point(2), -math.inf
        pieces: list[tuple[float, tuple[float, float], tuple[float, float]]] = []
        while (best := max(best, _height(last, power))) < (tail := beyond(1 / last[0])) and last[0] > 1 / MAX_ORDER:
            following = point(2 / last[0])
            heapq.heappush(pieces, (-_chord_bound(following, last, power), following, last))
            last = following
        while pieces and -pieces[0][0] > best + 1e-10:
            _, left, right = heapq.heappop(pieces)
            middle = point(2 / (left[0] + right[0]))
            best = max(best, _height(middle, power))
            for low, high in ((left, middle), (middle, right)):
                heapq.heappush(pieces, (-_chord_bound(low, high, power), low, high))
        return bracket(math.exp(best), math.exp(max(tail, -pieces[0][0] if pieces else best)))

    def dep_constant(self, alpha: float, nu: float) -> Bracket:
        """Bounds on the least K of (DEP) in Section 5: the larger of `psi_norm` and max |E W_i(j)|."""
        mean = float(np.abs(self.means).max())
        return Bracket(*(max(bound, mean) for bound in self.psi_norm(alpha, nu)))

    def thetas(self, theta: Vector, nu: float) -> Thetas:
        """vartheta_4^Gamma(theta) and vartheta_4^Sigma(theta) of Section 5, for W = (X, Y) with Y last."""
        gamma, size, spread = self._factors(as_vector(theta, "theta", self._covariates())[:, None], nu)
        return Thetas(float(gamma[0]), float(2 * size[0] * spread[0]))

    def upsilons(self, k: int, nu: float) -> Upsilons:
        """Bounds on the Upsilons of Theorem 5.2, the squared suprema of `thetas` over Theta_k. They meet for k = 1.

        The upper bounds are those of Lemma B.3, with each coordinate's own norms. The lower bounds are attained: each
        adds the columns of largest norm one by one, with the sign and weight that do best.
        """
        axes = np.eye(self._covariates())
        k = as_size(k, len(axes))
        gamma, size, spread = self._factors(axes, nu)
        uppers = sparse_norm(gamma, k).value, 2 * sparse_norm(size, k).value * sparse_norm(spread, k).value
        angles = np.pi * np.arange(24) / 24
        brackets = []
        for which, (by_column, upper) in enumerate(zip((gamma, 2 * size * spread), uppers, strict=True)):
            first, *others = np.argsort(-by_column)[:k]
            theta, lower = axes[first], by_column[first]
            for column in others:
                trials = np.outer(theta, np.cos(angles)) + np.outer(axes[column], np.sin(angles))
                factors = self._factors(trials, nu)
                values = 2 * factors[1] * factors[2] if which else factors[0]
                theta, lower = trials[:, values.argmax()], values.max()
            brackets.append(bracket(float(lower) * float(lower), upper * upper))
        return Upsilons(*brackets)

    def _covariates(self) -> int:
        if self.means.shape[1] < 2:
            raise ValueError("the process must have at least two coordinates: the covariates, and then the response")
        return self.means.shape[1] - 1

    def _factors(self, thetas: Array, nu: float) -> tuple[Array, Array, Array]:
        """For each column theta: vartheta^Gamma, ||{theta'X}||_{4,0} + max |E theta'X|, and ||{theta'X}||_{4,nu}."""
        directions = np.pad(thetas, (0, 1))
        directions[-1, -1] = 1
        delta = self._delta(4, directions)
        size, spread = delta.sum(axis=0) + np.abs(self.means @ directions).max(axis=0), adjusted_norms(delta, nu)
        return size[:-1] * spread[-1] + size[-1] * spread[:-1], size[:-1], spread[:-1]


def _height(point: tuple[float, float], power: float) -> float:
    """log(r^-power ||{W}||_r) at the point (1/r, log ||{W}||_r)."""
    return point[1] + power * math.log(point[0])


def _chord_bound(left: tuple[float, float], right: tuple[float, float], power: float) -> float:
    """A bound on `_height` between two points. By Hoelder's inequality, log ||{W}||_r is convex in 1/r."""
    slope = (right[1] - left[1]) / (right[0] - left[0])
    peak = right[0] if slope >= 0 else min(max(-power / slope, left[0]), right[0])
    return _height((peak, left[1] + slope * (peak - left[0])), power)


class LinearProcess(Process):
    """W_i = mean + sum_s A_s eps_(i-s), a causal process (23) whose innovations have independent entries of one law.

    `coefficients` has the shape (lags,), (lags, q) or, for innovations in R^d, (lags, q, d). The law is Gaussian by
    default. A coordinate that mixes several `SymmetricWeibull` entries at one lag is exact for r = 2 and 4 only.

    >>> process = LinearProcess([2, 1], FiniteLaw([-1, 1]))
    >>> process.delta(1).ravel(), round(process.norm(1, nu=2), 6)
    (array([2., 1.]), 4.0)
    """

    def __init__(self, coefficients: ArrayLike, law: Law | None = None, *, mean: ArrayLike | None = None) -> None:
        array = as_array(coefficients, "coefficients")
        if not 1 <= array.ndim <= 3:
            raise ValueError(f"coefficients must have the shape (lags,), (lags, q) or (lags, q, d), not {array.shape}")
        self.coefficients: Array = array.reshape(array.shape + (1,) * (3 - array.ndim)).copy()
        self.law, q = checked_law(Gaussian() if law is None else law), len(self.coefficients[0])
        centre = self.law.values @ self.law.probabilities if isinstance(self.law, FiniteLaw) else 0
        shift = 0 if mean is None else as_vector(mean, "mean", q)
        self.means = (shift + centre * self.coefficients.sum(axis=(0, 2)))[None]

    def _delta(self, r: float, directions: Array) -> Array:
        return self.law.combination_norm(directions.T @ self.coefficients, r)

    def _ceiling(self, r: float) -> Array:
        if isinstance(self.law, Gaussian):
            return self.delta(r)
        return np.abs(self.coefficients).sum(axis=2) * self.law.difference_ceiling(r)


class FiniteProcess(Process):
    """W_i = G_i(eps_i, ..., eps_(i-lags+1)), a causal process (23) with innovations from a `FiniteLaw`, by enumeration.

    A function gets an array with a row for each history and eps_(i-s) in column s, and returns a value, or a row of q
    values, for each history. Give one function, or G_1, ..., G_n if the process is not stationary.

    >>> process = FiniteProcess(lambda eps: eps[:, 0] * eps[:, 2], FiniteLaw([-1, 1]), lags=3)
    >>> process.delta(1).ravel(), process.cumulative(1).ravel()
    (array([1., 0., 1.]), array([2., 1., 1.]))
    """

    law: FiniteLaw

    def __init__(self, functions: CausalMap | Sequence[CausalMap], law: FiniteLaw, lags: int) -> None:
        if not isinstance(law, FiniteLaw):
            raise TypeError(f"law must be a FiniteLaw, not {law!r}; CoupledProcess takes any law")
        self.law, self.lags = law, as_count(lags, "lags")
        histories, self.chances = product_law(law.values, law.probabilities, self.lags, self.lags)
        self.table = outputs(causal_maps(functions), histories)
        refuse_outcomes(self.table.size * len(law.values))
        self.means = np.tensordot(self.chances, self.table, 1)

    def _delta(self, r: float, directions: Array) -> Array:
        table, size = self.table @ directions, len(self.law.values)
        weights = np.outer(self.law.probabilities, self.chances).ravel()
        rows = []
        for lag in range(self.lags):
            split = table.reshape(size**lag, size, -1)
            # The first axis holds the coupled copy of the innovation at this lag.
            changes = (split - split.swapaxes(0, 1)[:, :, None]).reshape(len(weights), -1)
            rows.append(weighted_norm(changes, weights, r).reshape(table.shape[1:]).max(axis=0))
        return np.array(rows)

    def _ceiling(self, r: float) -> Array:
        return self._delta(math.inf, np.eye(self.means.shape[1]))


def checked_law(law: Law) -> Law:
    """Pass on a law."""
    if not isinstance(law, Law):
        raise TypeError(f"law must be Gaussian(), SymmetricWeibull(alpha) or a FiniteLaw, not {law!r}")
    return law
