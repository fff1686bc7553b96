"""Moment and tail bounds for sums, with the explicit constants of `numeric.bounds.constants` (Appendices A and B)."""

import math

from .._core.input import as_count, as_positive, as_real
from .._core.logs import from_log, log_of, log_sum
from .._errors import HypothesisError
from . import constants
from .levels import omega, s_exponent, t1


def max_mean_bound(n: int, p: int, t: float, *, alpha: float, K: float, variance: float) -> float:
    """Theorem A.1 with explicit constants: a bound on max_j |mean_i W_i(j)| that fails with probability <= 3 e^-t.

    The W_i are independent centred vectors in R^p, each coordinate has psi_alpha norm at most K, and `variance`
    bounds Gamma_{n,p}. With u = t + log p and A = `max_mean_constant`, the bound is
    sqrt(2 variance u/n) + A K (log 2n)^(1/alpha) u^(1/T_1(alpha))/n.

    >>> round(max_mean_bound(10_000, 50, 5, alpha=2, K=1.7, variance=1), 4)
    0.0696
    """
    n, u = as_count(n, "n"), as_real(t, "t", 0) + math.log(as_count(p, "p"))
    gaussian = log_root(2 * as_real(variance, "variance", 0), u) - math.log(n) / 2
    heavy = constants.max_mean_constant(alpha, log=True) + math.log(as_positive(K, "K")) + log_independent(n, u, alpha)
    return from_log(log_sum(gaussian, heavy - math.log(n)), "the bound")


def independent_moment_bound(n: int, r: float, *, alpha: float, K: float, variance: float) -> float:
    """A bound on ||X_1 + ... + X_n||_r for r >= 2, the moment form of Theorem A.1 that (32) and (39) need.

    The X_i are independent and centred, with average variance at most `variance`, and ||X_i||_q <= K q^(1/alpha) for
    all q >= 2. With c = `moment_constant`, the bound is sqrt(r n variance) + c K (log 2n)^(1/alpha) r^(1/T_1(alpha)).

    >>> round(independent_moment_bound(10_000, 4, alpha=2, K=1, variance=1), 1)
    360.1
    """
    n, r = as_count(n, "n"), as_real(r, "r", 2)
    gaussian = log_root(r, n, as_real(variance, "variance", 0))
    heavy = constants.moment_constant(alpha, log=True) + log_of(as_real(K, "K", 0)) + log_independent(n, r, alpha)
    return from_log(log_sum(gaussian, heavy), "the bound")


def dependent_moment_bound(n: int, r: float, *, alpha: float, nu: float, K: float, norm2: float) -> float:
    """The repaired (30) of Theorem B.1: a bound on ||Z_1 + ... + Z_n||_r for a centred causal process, n >= 2, r >= 2.

    K bounds ||{Z}||_{psi_alpha,nu} and `norm2` bounds ||{Z}||_{2,nu}. With s = s(alpha), B* = `b_star` and
    C = `dependent_sum_constant`, the bound is B* sqrt(rn) norm2 + C K (log n)^(1/s) r^(1/T_1(s)) Omega_n(nu).

    >>> round(dependent_moment_bound(10**12, 2, alpha=2, nu=1, K=1, norm2=1) / 10**6, 2)
    8.1
    """
    return from_log(_log_dependent_sum(n, as_real(r, "r", 2), alpha, nu, K, norm2), "the bound")


def dependent_sum_bound(n: int, q: int, t: float, *, alpha: float, nu: float, K: float, norm2: float) -> float:
    """The repaired Theorem 5.1: a bound on max_j |sum_i Z_i(j)| in R^q that fails with probability <= 8 e^-t.

    It is e times the formula of `dependent_moment_bound` at r = t + log(q + 1).

    >>> round(dependent_sum_bound(10**12, 10, 5, alpha=2, nu=1, K=1, norm2=1) / 10**6, 2)
    52.46
    """
    u = as_real(t, "t", 0) + math.log(as_count(q, "q") + 1)
    return from_log(1 + _log_dependent_sum(n, u, alpha, nu, K, norm2), "the bound")


def log_root(*factors: float) -> float:
    """The logarithm of the square root of a product."""
    return sum(map(log_of, factors)) / 2


def log_independent(n: int, u: float, alpha: float) -> float:
    """log[(log 2n)^(1/alpha) u^(1/T_1(alpha))]."""
    return math.log(math.log(2 * n)) / alpha + log_of(u) / t1(alpha)


def log_dependent(n: int, u: float, alpha: float, nu: float) -> float:
    """log[(log n)^(1/s) u^(1/T_1(s)) Omega_n(nu)], with s = s(alpha)."""
    if n < 2:
        raise HypothesisError("the bounds for dependent data need n >= 2; they are false at n = 1, where log n = 0")
    s = s_exponent(alpha)
    return math.log(math.log(n)) / s + log_of(u) / t1(s) + omega(n, nu, log=True)


def _log_dependent_sum(n: int, u: float, alpha: float, nu: float, K: float, norm2: float) -> float:
    n = as_count(n, "n")
    gaussian = math.log(constants.b_star(nu)) + log_root(u, n) + log_of(as_real(norm2, "norm2", 0))
    scale = constants.dependent_sum_constant(alpha, log=True) + log_of(as_real(K, "K", 0))
    return log_sum(gaussian, scale + log_dependent(n, u, alpha, nu))
