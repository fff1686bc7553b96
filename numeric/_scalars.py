"""Checks of scalar parameters, and the way from logarithms back to floats."""

import math
from numbers import Integral, Real


def real(value: float, name: str, *, least: float = -math.inf, below: float = math.inf) -> float:
    """Return a finite number in [least, below) as a float."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a real number, not {value!r}")
    number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"{name} must be finite, not {value}")
    if number < least:
        raise ValueError(f"{name} must be at least {least:g}, not {value}")
    if number >= below:
        raise ValueError(f"{name} must be below {below:g}, not {value}")
    return number


def positive(value: float, name: str, *, below: float = math.inf) -> float:
    """Return a finite number in (0, below) as a float."""
    number = real(value, name, below=below)
    if number <= 0:
        raise ValueError(f"{name} must be positive, not {value}")
    return number


def integer(value: int, name: str, *, least: int = 1) -> int:
    """Return an integer of any size that is at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return int(value)


def log_of(value: float) -> float:
    """The logarithm of a non-negative number, with log 0 = -inf."""
    return math.log(value) if value else -math.inf


def log_sum(*logs: float) -> float:
    """The logarithm of the sum of the numbers whose logarithms are given."""
    top = max(logs, default=-math.inf)
    if math.isinf(top):
        return top
    return top + math.log(math.fsum(math.exp(term - top) for term in logs))


def from_log(logarithm: float, name: str, log: bool | None = None) -> float:
    """Return the number with this logarithm, or the logarithm itself if `log` is true.

    A number beyond the range of floats is an error, never infinity or zero. Callers with no `log` option omit it.
    """
    if not logarithm < math.inf:
        raise OverflowError(f"even the logarithm of {name} is too large for a float")
    if log:
        return logarithm
    if logarithm > 709.78 or -math.inf < logarithm < -708.39:
        remedy = "" if log is None else "; pass log=True for its logarithm"
        raise OverflowError(f"{name} is about 10^{logarithm / math.log(10):.0f}, beyond the range of floats{remedy}")
    return math.exp(logarithm)
