"""The explicit constants of the finite-sample bounds, one function each. `log=True` gives natural logarithms."""

import math

from .._core.input import as_positive
from .._core.logs import from_log, log_sum
from .levels import s_exponent, t1

_LOG_2 = math.log(2)


def psi_sum_constant(alpha: float, *, log: bool = False) -> float:
    """c(alpha) = log_2(1 + e^(1/alpha))^(1/alpha) for alpha < 1, and 1 otherwise.

    If each W_j has psi_alpha norm (Section 4) at most K, then sum t_j W_j has norm at most c(alpha) K sum |t_j|.

    >>> round(psi_sum_constant(0.5), 4), psi_sum_constant(2)
    (9.4157, 1.0)
    """
    if as_positive(alpha, "alpha") >= 1:
        return from_log(0.0, "c(alpha)", log)
    return from_log(math.log(log_sum(0.0, 1 / alpha) / _LOG_2) / alpha, "c(alpha)", log)


def max_mean_constant(alpha: float, *, log: bool = False) -> float:
    """A(alpha) = 2^(1/alpha) [2/3 + (2/log 2)^(1/T_1(alpha)) + (e alpha log 2)^(-1/alpha)]: C_alpha of Theorem A.1.

    >>> round(max_mean_constant(1), 4)
    8.1656
    """
    bracket = log_sum(math.log(2 / 3), math.log(2 / _LOG_2) / t1(alpha), -math.log(math.e * alpha * _LOG_2) / alpha)
    return from_log(_LOG_2 / alpha + bracket, "A(alpha)", log)


def independent_variance_constant() -> float:
    """2 sqrt 2, which can replace the 14 of Theorem 4.1.

    >>> round(independent_variance_constant(), 4)
    2.8284
    """
    return 2 * math.sqrt(2)


def independent_constant(alpha: float, *, log: bool = False) -> float:
    """2 A(alpha/2): C_alpha of Theorem 4.1(b).

    Part (a) has a further factor c(alpha) for D_n and c(alpha)^2 for RIP_n.

    >>> round(independent_constant(2), 4)
    16.3312
    """
    half = as_positive(alpha, "alpha") / 2
    return from_log(math.log(2) + max_mean_constant(half, log=True), "C_alpha", log)


def moment_constant(alpha: float, *, log: bool = False) -> float:
    """The constant c_alpha of `independent_moment_bound`, which stands for Theorem A.1 in (32) and (39).

    With T = T_1(alpha), it is
    (2e max(2, alpha))^(1/alpha) [(2/3) 2^(1/alpha) + 2 sqrt(e) (2/(e T))^(1/T) (log 2)^(-1/alpha)].

    >>> round(moment_constant(1), 3)
    52.555
    """
    tau = t1(alpha)
    bounded_part = math.log(2 / 3) + _LOG_2 / alpha
    large_part = _LOG_2 + 0.5 + math.log(2 / (math.e * tau)) / tau - math.log(_LOG_2) / alpha
    return from_log(math.log(2 * math.e * max(2, alpha)) / alpha + log_sum(bounded_part, large_part), "c_alpha", log)


def b_star(nu: float) -> float:
    """B* = sqrt(2) (1 + 1/(1 - 2^-nu)), which can replace B_nu in (30).

    >>> round(b_star(1), 4)
    4.2426
    """
    return from_log(_LOG_2 / 2 + log_sum(0.0, -math.log(-math.expm1(-as_positive(nu, "nu") * _LOG_2))), "B*")


def b_nu(nu: float, *, log: bool = False) -> float:
    """B_nu = sqrt(6) [1 + 20 pi^3 2^nu/(3 sqrt(3) nu^3)], as printed after (30). It is at least 17 `b_star`.

    >>> round(b_nu(1), 1)
    587.1
    """
    large = math.log(20 * math.pi**3 / math.sqrt(27)) + as_positive(nu, "nu") * _LOG_2 - 3 * math.log(nu)
    return from_log(math.log(6) / 2 + log_sum(0.0, large), "B_nu", log)


def dependent_sum_constant(alpha: float, *, log: bool = False) -> float:
    """4.5 * 2^(1/s) c_s + (log 2)^(-1/s), with s = s(alpha) and c = `moment_constant`: C_alpha of (30).

    >>> round(dependent_sum_constant(2), 1)
    474.4
    """
    s = s_exponent(alpha)
    levels = math.log(4.5) + _LOG_2 / s + moment_constant(s, log=True)
    return from_log(log_sum(levels, -math.log(_LOG_2) / s), "C_alpha", log)


def dependent_variance_constant(nu: float) -> float:
    """2e B*, which can replace 2e B_nu in Theorem 5.2.

    >>> round(dependent_variance_constant(1), 2)
    23.07
    """
    return 2 * math.e * b_star(nu)


def dependent_constant(alpha: float, *, log: bool = False) -> float:
    """4e (1 + 4^(1/alpha)) times `dependent_sum_constant` at alpha/2: C_alpha of Theorem 5.2.

    >>> round(dependent_constant(4))
    12454
    """
    half = as_positive(alpha, "alpha") / 2
    products = math.log(4 * math.e) + log_sum(0.0, math.log(4) / alpha)
    return from_log(products + dependent_sum_constant(half, log=True), "C_alpha", log)
