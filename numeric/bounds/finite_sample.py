"""Finite-sample bounds on D_n(k), RIP_n(k) and the least-squares error, and the sample size that they ask for."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from .._core.input import as_count, as_positive, as_real
from .._core.logs import from_log, log_of, log_sum
from .._errors import HypothesisError
from . import constants
from .counting import log_model_bound, sparsity
from .levels import s_exponent
from .tails import log_dependent, log_independent, log_root

MAX_SAMPLE_DIGITS = 1000


@dataclass(frozen=True, kw_only=True)
class _Assumption:
    alpha: float
    K: float
    upsilon_gamma: float
    upsilon_sigma: float

    def __post_init__(self) -> None:
        as_positive(self.alpha, "alpha")
        as_positive(self.K, "K")
        as_real(self.upsilon_gamma, "upsilon_gamma", 0)
        as_real(self.upsilon_sigma, "upsilon_sigma", 0)


@dataclass(frozen=True, kw_only=True)
class Independent(_Assumption):
    """(MExp) of Section 4, or (JExp) if `joint`, with upper bounds on the two Upsilons of Theorem 4.1.

    >>> Independent(alpha=2, K=2, upsilon_gamma=3, upsilon_sigma=2).joint
    False
    """

    joint: bool = False
    _failures: ClassVar[int] = 6

    def _log_deviation(self, n: int, k: int, u: float, upsilon: float, degree: int) -> float:
        """The bound on an average of products with `degree` factors theta'X, at the level u."""
        log_q = 0.0 if self.joint else constants.psi_sum_constant(self.alpha, log=True) + math.log(k) / 2
        scale = constants.independent_constant(self.alpha, log=True) + degree * log_q + 2 * math.log(self.K)
        gaussian = math.log(constants.independent_variance_constant()) + log_root(upsilon, u) - math.log(n) / 2
        return log_sum(gaussian, scale + log_independent(n, u, self.alpha / 2) - math.log(n))

    def _log_turning_point(self) -> float:
        """The bounds decrease in n once log n is past this."""
        return max(2 / self.alpha - math.log(2), 0)


@dataclass(frozen=True, kw_only=True)
class Dependent(_Assumption):
    """(DEP) of Section 5, with upper bounds on the two Upsilons of Theorem 5.2.

    >>> Dependent(alpha=2, nu=1, K=2, upsilon_gamma=30, upsilon_sigma=20).nu
    1
    """

    nu: float
    _failures: ClassVar[int] = 16

    def __post_init__(self) -> None:
        super().__post_init__()
        as_positive(self.nu, "nu")

    def _log_deviation(self, n: int, k: int, u: float, upsilon: float, degree: int) -> float:
        scale = constants.dependent_constant(self.alpha, log=True) + degree * math.log(k) / 2 + 2 * math.log(self.K)
        gaussian = math.log(constants.dependent_variance_constant(self.nu)) + log_root(upsilon, u) - math.log(n) / 2
        return log_sum(gaussian, scale + log_dependent(n, u, self.alpha / 2, self.nu) - math.log(n))

    def _log_turning_point(self) -> float:
        power = 1 / s_exponent(self.alpha / 2) + (2.5 if self.nu == 0.5 else 0)
        return power / min(0.5 + self.nu, 1)


class DeviationBounds(NamedTuple):
    """With probability at least `probability`, D_n(k) <= `d` and RIP_n(k) <= `rip`."""

    d: float
    rip: float
    probability: float


class EstimationBounds(NamedTuple):
    """With probability at least `probability`, every model's estimator exists and meets both bounds."""

    error: float
    remainder: float
    probability: float


def deviation_bounds(
    assumption: Independent | Dependent, n: int, p: int, k: int, *, level: float | None = None, t: float | None = None
) -> DeviationBounds:
    """Bounds on D_n(k) and RIP_n(k) of (19): Theorem 4.1, or the repaired Theorem 5.2, with explicit constants.

    Each is B sqrt(Upsilon u/n) plus the theorem's second term, where u = t + k log(3ep/k) for D_n and
    t + k log(5ep/k) for RIP_n. For independent data B = 2 sqrt 2 and C_alpha comes from `independent_constant`; for
    dependent data they are `dependent_variance_constant` and `dependent_constant`. Give the probability as `level`
    (0.95 by default), or give the paper's t, for a probability of 1 - 6e^-t or 1 - 16e^-t.

    >>> assumption = Independent(alpha=2, K=2, upsilon_gamma=3, upsilon_sigma=2, joint=True)
    >>> [round(value, 3) for value in deviation_bounds(assumption, 10**6, 50, 3)]
    [0.04, 0.038, 0.95]
    """
    t, probability = _tail_level(assumption, level, t)
    d, rip = _log_deviations(assumption, as_count(n, "n"), *sparsity(p, k), t)
    return DeviationBounds(from_log(d, "the bound on D_n"), from_log(rip, "the bound on RIP_n"), probability)


def estimation_bounds(
    assumption: Independent | Dependent,
    n: int,
    p: int,
    k: int,
    *,
    min_eigenvalue: float,
    strength: float,
    level: float | None = None,
    t: float | None = None,
) -> EstimationBounds:
    """The finite-sample forms of the repaired Theorems 4.2 and 5.3, uniform over models of size at most k.

    `min_eigenvalue` is a lower bound L on Lambda_n(k), and `strength` an upper bound S on S_{2,k} of (11). With d and r
    from `deviation_bounds`, the error is at most 2 (d + r S)/L and the remainder of (13) at most r/L times that.
    Raises `HypothesisError` unless r <= L/2.

    >>> assumption = Independent(alpha=2, K=2, upsilon_gamma=3, upsilon_sigma=2, joint=True)
    >>> [round(value, 3) for value in estimation_bounds(assumption, 10**6, 50, 3, min_eigenvalue=0.5, strength=1)]
    [0.314, 0.024, 0.95]
    """
    t, probability = _tail_level(assumption, level, t)
    d, rip = _log_deviations(assumption, as_count(n, "n"), *sparsity(p, k), t)
    logs = _log_errors(d, rip, min_eigenvalue, strength)
    if logs is None:
        size = f"{math.exp(rip):.4g}" if abs(rip) < 700 else f"about 10^{rip / math.log(10):.0f}"
        raise HypothesisError(
            f"at n = {n} the bound on RIP_n(k) is {size}, above Lambda_n(k)/2 = {min_eigenvalue / 2:.4g}; "
            "sample_size gives an n that is large enough"
        )
    return EstimationBounds(from_log(logs[0], "the error bound"), from_log(logs[1], "the remainder bound"), probability)


def sample_size(
    assumption: Independent | Dependent,
    p: int,
    k: int,
    accuracy: float,
    *,
    min_eigenvalue: float,
    strength: float,
    level: float = 0.95,
    quantity: str = "error",
) -> int:
    """The n from which on `estimation_bounds` applies and puts the "error", or the "remainder" of (13), <= accuracy.

    It is the least such n in the range where the bounds decrease, that is, where n outgrows their power of log n.
    It is sufficient for every law that meets the assumption, and is far more than a typical one needs.

    >>> assumption = Independent(alpha=2, K=2, upsilon_gamma=3, upsilon_sigma=2, joint=True)
    >>> sample_size(assumption, 50, 3, 0.1, min_eigenvalue=0.5, strength=1)
    5455559
    """
    if quantity not in ("error", "remainder"):
        raise ValueError(f"quantity must be 'error' or 'remainder', not {quantity!r}")
    (p, k), (t, _) = sparsity(p, k), _tail_level(assumption, level, None)
    accuracy = as_positive(accuracy, "accuracy")

    def enough(n: int) -> bool:
        logs = _log_errors(*_log_deviations(assumption, n, p, k, t), min_eigenvalue, strength)
        return logs is not None and math.exp(min(logs[quantity == "remainder"], 709.78)) <= accuracy

    high = 10**MAX_SAMPLE_DIGITS
    turn = assumption._log_turning_point()
    if turn > math.log(high) or not enough(high):
        raise OverflowError(f"the bounds need more than 10^{MAX_SAMPLE_DIGITS} observations")
    low = (math.ceil(math.exp(turn)) if turn < 700 else 1 << math.ceil(turn / math.log(2))) - 1
    while high - low > 1:
        middle = math.isqrt((low + 1) * high) if high > 4 * (low + 1) else (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def _tail_level(assumption: Independent | Dependent, level: float | None, t: float | None) -> tuple[float, float]:
    """The paper's t and the probability that it guarantees."""
    if not isinstance(assumption, Independent | Dependent):
        raise TypeError(f"assumption must be an Independent or a Dependent, not {type(assumption).__name__}")
    if t is None:
        level = 0.95 if level is None else as_real(level, "level", 0, 1, strict=True)
        return math.log(assumption._failures) - math.log1p(-level), level
    if level is not None:
        raise ValueError("give level or t, not both")
    return as_real(t, "t", 0), max(0.0, 1 - assumption._failures * math.exp(-t))


def _log_deviations(assumption: Independent | Dependent, n: int, p: int, k: int, t: float) -> tuple[float, float]:
    u3, u5 = (t + k * math.log(base) + log_model_bound(p, k) for base in (3, 5))
    return (
        assumption._log_deviation(n, k, u3, assumption.upsilon_gamma, degree=1),
        assumption._log_deviation(n, k, u5, assumption.upsilon_sigma, degree=2),
    )


def _log_errors(log_d: float, log_rip: float, min_eigenvalue: float, strength: float) -> tuple[float, float] | None:
    """The logarithms of the error and remainder bounds, or None if RIP may exceed Lambda/2."""
    if as_real(min_eigenvalue, "min_eigenvalue") <= 0:
        raise HypothesisError(f"the bounds need Lambda_n(k) > 0, but min_eigenvalue is {min_eigenvalue}")
    log_min = math.log(min_eigenvalue)
    error = math.log(2) + log_sum(log_d, log_rip + log_of(as_real(strength, "strength", 0))) - log_min
    return (error, error + log_rip - log_min) if log_rip <= log_min - math.log(2) else None
