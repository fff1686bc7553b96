"""The convex losses L(y, u) of Section 6, and their curvature ratio C_+."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.input import Array, as_array

Formula = Callable[[Array, Array], ArrayLike]


@dataclass(frozen=True)
class Loss:
    """A convex loss of Section 6: L(y, u), L'(y, u) and L''(y, u) as functions of arrays, with derivatives in u.

    `c_plus(y, u)` is C_+(y, u) or an upper bound on it. Only the bounds of Theorem 6.1 need it; as a supremum over the
    whole line it cannot be found by evaluating L''.

    >>> exponential = Loss(lambda y, u: np.exp(-y * u), lambda y, u: -y * np.exp(-y * u),
    ...                    lambda y, u: y**2 * np.exp(-y * u), c_plus=lambda y, u: np.exp(np.abs(y) * u))
    >>> c_plus(2, 0.5, exponential).round(4)
    np.float64(2.7183)
    """

    value: Formula
    derivative: Formula
    second_derivative: Formula
    c_plus: Formula | None = None

    def __post_init__(self) -> None:
        for name, formula in vars(self).items():
            if not callable(formula) and (name != "c_plus" or formula is not None):
                raise TypeError(f"{name} must be a function of (y, u), not {formula!r}")


@dataclass(frozen=True)
class Likelihood:
    """A loss whose -L' and L'' are the residual and the variance of a response between `low` and `high`.

    `moments(y, u)` gives those two, and `start(y)` a first guess at u.
    """

    moments: Callable[[Array, Array], tuple[Array, Array]]
    start: Callable[[Array], Array]
    low: float
    high: float

    def signs(self, y: Array) -> Array:
        """The direction in which each row's loss decreases for ever, or 0. Such rows allow separation."""
        return (y == self.high).astype(float) - (y == self.low)

    def loss(self, value: Formula) -> Loss:
        return Loss(
            value, lambda y, u: -self.moments(y, u)[0], lambda y, u: self.moments(y, u)[1], lambda y, u: np.exp(u)
        )


def _logistic(y: Array, u: Array) -> tuple[Array, Array]:
    """The two outcomes are treated apart, so that neither tail cancels."""
    odds = np.exp(np.minimum(np.maximum(u, -600), 600))
    failure = 1 / (1 + odds)
    success = odds * failure
    return y * failure - (1 - y) * success, success * failure


def _logistic_start(y: Array) -> Array:
    events = y.sum() + 0.5
    return np.full(len(y), np.log(events / (len(y) + 1 - events)))


def _poisson(y: Array, u: Array) -> tuple[Array, Array]:
    mean = np.exp(u)
    return y - mean, mean


def _poisson_start(y: Array) -> Array:
    return np.log((y + (y.sum() / len(y) or 1)) / 2)


LIKELIHOODS = {
    "logistic": Likelihood(_logistic, _logistic_start, 0.0, 1.0),
    "poisson": Likelihood(_poisson, _poisson_start, 0.0, np.inf),
}
LOSSES = {
    "logistic": LIKELIHOODS["logistic"].loss(lambda y, u: y * np.logaddexp(0, -u) + (1 - y) * np.logaddexp(0, u)),
    "poisson": LIKELIHOODS["poisson"].loss(lambda y, u: np.exp(u) - y * u),
    "squared": Loss(lambda y, u: (y - u) ** 2 / 2, lambda y, u: u - y, lambda y, u: 1.0, lambda y, u: 1.0),
}


def c_plus(y: ArrayLike, u: ArrayLike, loss: str | Loss = "logistic") -> Array:
    """C_+(y, u) = sup_{|s - t| <= u} L''(y, s)/L''(y, t) of Section 6. It is e^u for the logistic and Poisson losses.

    >>> c_plus([0, 1], [0, 1], "poisson").round(4)
    array([1.    , 2.7183])
    """
    y, u = np.broadcast_arrays(as_array(y, "y"), as_array(u, "u"))
    if (u < 0).any():
        raise ValueError(f"C_+(y, u) needs u >= 0, not {u.min():g}")
    ratios = curvature_ratios(checked_loss(loss, y), y, u)
    if np.isinf(ratios).any():
        raise OverflowError(f"C_+(y, u) is too large for a float at u = {u[np.isinf(ratios)].min():.4g}")
    return ratios[()]


def curvature_ratios(loss: Loss, y: Array, u: Array) -> Array:
    """C_+(y, u), infinite where it overflows."""
    if loss.c_plus is None:
        raise ValueError("this loss has no c_plus; give C_+(y, u), or an upper bound, as Loss(..., c_plus=...)")
    ratios = evaluate(loss.c_plus, y, u)
    if not (ratios >= 1).all():
        raise ValueError(f"C_+ is at least 1, but the loss's c_plus returned {ratios.min():.4g}")
    return ratios


def checked_loss(loss: str | Loss, y: Array) -> Loss:
    """The loss of that name, after checking that it is defined for these responses."""
    if isinstance(loss, Loss):
        return loss
    if not isinstance(loss, str) or loss not in LOSSES:
        raise ValueError(f"loss must be a Loss or one of {', '.join(map(repr, LOSSES))}, not {loss!r}")
    low, high = (LIKELIHOODS[loss].low, LIKELIHOODS[loss].high) if loss in LIKELIHOODS else (-np.inf, np.inf)
    if len(rows := np.flatnonzero((y < low) | (y > high))):
        row = rows[0]
        raise ValueError(f"the {loss} loss needs y between {low:g} and {high:g}, but row {row} is {y.flat[row]:g}")
    return LOSSES[loss]


def evaluate(formula: Formula, y: Array, u: Array) -> Array:
    """One value for each observation. Overflow is left to the caller, who sees it in the values."""
    with np.errstate(all="ignore"):
        values = np.asarray(formula(y, u), dtype=float)
    if values.shape not in ((), u.shape):
        raise ValueError(f"the loss must return one value for each observation, shape {u.shape}, not {values.shape}")
    return np.broadcast_to(values, u.shape).copy()


def derivatives(loss: Loss, y: Array, u: Array) -> tuple[Array, Array]:
    """L' and L'' at each observation, checked to be finite and convex."""
    first, second = evaluate(loss.derivative, y, u), evaluate(loss.second_derivative, y, u)
    for bad, fault in (
        (~np.isfinite(first + second), "the derivatives of the loss are not finite"),
        (second < 0, "the loss is not convex: its second derivative is negative"),
    ):
        if bad.any():
            raise ValueError(f"{fault} at y = {y[bad][0]:.4g}, u = {u[bad][0]:.4g}")
    return first, second
