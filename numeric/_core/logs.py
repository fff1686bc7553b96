"""Arithmetic on logarithms, and the way from them back to floats."""

import math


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
