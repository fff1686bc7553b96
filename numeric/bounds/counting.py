"""The number of models (Section 3) and the covering bounds (Section 4). `log=True` gives natural logarithms."""

import math

import numpy as np

from .._core.input import as_count, as_positive
from .._core.logs import from_log, log_sum

MAX_TERMS = 2_000_000
MAX_EXACT_BITS = 100_000


def model_count(p: int, k: int, *, log: bool = False) -> int | float:
    """|M(k)| = sum_{s=1}^k C(p, s), the number of models of Section 2, as an exact integer.

    >>> model_count(20, 3)
    1350
    >>> round(model_count(10**6, 1000, log=True), 2)
    7902.88
    """
    p, k = sparsity(p, k)
    if log:
        return _log_binomial_sum(p, k, 0.0)
    if min(p, log_model_bound(p, k) / math.log(2)) > MAX_EXACT_BITS:
        raise OverflowError(f"the model count may need over {MAX_EXACT_BITS:,} bits; pass log=True for its logarithm")
    total, term = 0, 1
    for s in range(1, k + 1):
        term = term * (p - s + 1) // s
        total += term
    return total


def model_count_bound(p: int, k: int, *, log: bool = False) -> float:
    """(ep/k)^k, the upper bound on the number of models in Section 3.

    >>> round(model_count_bound(20, 3))
    5951
    """
    return from_log(log_model_bound(*sparsity(p, k)), "(ep/k)^k", log)


def covering_bound(s: int, eps: float, *, printed: bool = False, log: bool = False) -> float:
    """(1 + 2/eps)^s: the unit ball of R^s has an eps-net with at most this many points (Section 4).

    `printed=True` gives the paper's (1 + 1/eps)^s, which is not a bound; it is here for comparison.

    >>> round(covering_bound(2, 0.5)), round(covering_bound(2, 0.5, printed=True))
    (25, 9)
    """
    return from_log(as_count(s, "s") * _log_base(eps, printed), "the covering bound", log)


def sparse_covering_sum(p: int, k: int, eps: float, *, printed: bool = False, log: bool = False) -> float:
    """sum_{s=1}^k C(p, s) (1 + 2/eps)^s, a bound on the size of an eps-net of Theta_k, equation (20).

    `printed` is as in `covering_bound`.

    >>> round(sparse_covering_sum(3, 2, 0.5))
    90
    """
    return from_log(_log_binomial_sum(*sparsity(p, k), _log_base(eps, printed)), "the covering sum", log)


def sparse_covering_bound(p: int, k: int, eps: float, *, printed: bool = False, log: bool = False) -> float:
    """((1 + 2/eps) ep/k)^k, an upper bound on `sparse_covering_sum`, for the nets of (21) and (22).

    It also bounds nets of the k-sparse unit sphere, for which radii 1 and 1/2 suffice; that keeps the 3ep/k and 5ep/k
    of Theorem 4.1. `printed` is as in `covering_bound`.

    >>> round(sparse_covering_bound(3, 2, 0.5))
    416
    """
    p, k = sparsity(p, k)
    return from_log(k * _log_base(eps, printed) + log_model_bound(p, k), "the covering bound", log)


def sparsity(p: int, k: int) -> tuple[int, int]:
    """Check that 1 <= k <= p, for integers of any size."""
    p, k = as_count(p, "p"), as_count(k, "k")
    if k > p:
        raise ValueError(f"k must be between 1 and p = {p}, not {k}")
    return p, k


def log_model_bound(p: int, k: int) -> float:
    """k log(ep/k)."""
    return k * (1 + math.log(p) - math.log(k))


def _log_base(eps: float, printed: bool) -> float:
    return log_sum(0.0, math.log(1 if printed else 2) - math.log(as_positive(eps, "eps")))


def _log_binomial_sum(p: int, k: int, log_base: float) -> float:
    """log sum_{s=1}^k C(p, s) base^s."""
    if k > MAX_TERMS:
        raise ValueError(f"k = {k:,} is above the limit of {MAX_TERMS:,} terms; the closed-form bound has no limit")
    before = np.arange(k)
    log_ratios = math.log(p) + np.log1p(-before * (1 / p)) - np.log(before + 1.0) + log_base
    return log_sum(*np.cumsum(log_ratios, dtype=np.longdouble).astype(float).tolist())
