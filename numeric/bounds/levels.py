"""The exponents (26), Omega_n and the sums over dyadic levels of Lemma B.2. `log=True` gives natural logarithms.

As in Lemma B.2, p is a real moment order of at least 2, and n an integer of any size.
"""

import math

import numpy as np
from numpy.typing import NDArray

from .._core.input import as_count, as_positive, as_real
from .._core.logs import from_log, log_of, log_sum

_LOG_2 = math.log(2)
_LOG_C = math.log(math.pi**2 / 3)


def s_exponent(alpha: float) -> float:
    """s(alpha) = 1/(1/2 + 1/alpha), equation (26).

    >>> s_exponent(2)
    1.0
    """
    return 1 / (0.5 + 1 / as_positive(alpha, "alpha"))


def t1(alpha: float) -> float:
    """T_1(alpha) = min(alpha, 1), equation (26).

    >>> t1(0.5), t1(2)
    (0.5, 1.0)
    """
    return min(as_positive(alpha, "alpha"), 1.0)


def omega(n: int, nu: float, *, log: bool = False) -> float:
    """Omega_n(nu) of Theorems 5.1 and B.1.

    It is 2^nu times 5/(nu - 1/2)^3 for nu > 1/2, 2 (log_2 n)^(5/2) for nu = 1/2, and 5 (2n)^(1/2 - nu)/(1/2 - nu)^3
    for nu < 1/2.

    >>> round(omega(100, 1), 6)
    80.0
    """
    n, nu = as_count(n, "n"), as_positive(nu, "nu")
    factor = _LOG_2 + 2.5 * log_of(math.log2(n)) if nu == 0.5 else _log_decay_factor(n, nu - 0.5)
    return from_log(nu * _LOG_2 + factor, "Omega_n", log)


def level_count(n: int) -> int:
    """L = floor(log_2 n) of Lemma B.2, exact for every integer.

    >>> level_count(2**60 - 1)
    59
    """
    return as_count(n, "n").bit_length() - 1


def level_weights(n: int) -> NDArray[np.float64]:
    """The weights lambda_l = 3/(pi^2 min(l, L + 1 - l)^2), l = 1, ..., L, of Lemma B.2.

    >>> level_weights(8).round(3)
    array([0.304, 0.076, 0.304])
    """
    levels = np.arange(1.0, level_count(n) + 1)
    return 3 / (math.pi * np.minimum(levels, levels[::-1])) ** 2


def level_sum(n: int, p: float, beta: float, *, log: bool = False) -> float:
    """sum_{l=1}^L 1/(lambda_l^p 2^(p l beta)), the left side of Lemma B.2(a), for beta >= 0.

    >>> round(level_sum(8, 2, 1), 4)
    13.6982
    """
    return from_log(log_sum(*_log_terms(n, p, as_real(beta, "beta", 0))), "the sum", log)


def half_level_sum(n: int, p: float, beta: float, *, printed: bool = False, log: bool = False) -> float:
    """2 sum_{l=1}^ceil(L/2) 1/(lambda_l^p 2^(p l beta)), the middle of the repaired Lemma B.2(a).

    `printed=True` stops at floor(L/2), which for odd L can fall below `level_sum`.

    >>> round(half_level_sum(8, 2, 1), 4), round(half_level_sum(8, 2, 1, printed=True), 4)
    (27.0581, 5.4116)
    """
    terms = _log_terms(n, p, as_real(beta, "beta", 0))
    last = len(terms) // 2 if printed else (len(terms) + 1) // 2
    return from_log(_LOG_2 + log_sum(*terms[:last]), "the sum", log)


def level_sum_bound(n: int, p: float, beta: float, *, log: bool = False) -> float:
    """The right side of Lemma B.2(a): (pi^2/3)^(p+1) times (5/beta^3)^p, or times 2 (log_2 n)^(2p+1) if beta = 0.

    >>> round(level_sum_bound(8, 2, 1), 2)
    890.18
    """
    return from_log(_log_bound(n, p, as_real(beta, "beta", 0)), "the bound", log)


def block_level_sum(n: int, p: float, beta: float, *, log: bool = False) -> float:
    """sum_{l=1}^L 2^(p l (1/2 - beta))/lambda_l^p, the left side of Lemma B.2(b), for beta > 0.

    >>> round(block_level_sum(8, 2, 1.5), 4)
    13.6982
    """
    return from_log(log_sum(*_log_terms(n, p, as_positive(beta, "beta") - 0.5)), "the sum", log)


def block_level_sum_bound(n: int, p: float, beta: float, *, log: bool = False) -> float:
    """The right side of Lemma B.2(b).

    It is that of (a) at |beta - 1/2|, times (2n)^((1/2 - beta) p) if beta < 1/2.

    >>> round(block_level_sum_bound(8, 2, 1.5), 2)
    890.18
    """
    return from_log(_log_bound(n, p, as_positive(beta, "beta") - 0.5), "the bound", log)


def _log_terms(n: int, p: float, decay: float) -> list[float]:
    p = as_real(p, "p", 2)
    return [-p * (math.log(weight) + l * decay * _LOG_2) for l, weight in enumerate(level_weights(n).tolist(), 1)]


def _log_decay_factor(n: int, decay: float) -> float:
    """log(5 (2n)^max(-decay, 0) / |decay|^3)."""
    return math.log(5) - 3 * math.log(abs(decay)) + max(-decay, 0) * math.log(2 * n)


def _log_bound(n: int, p: float, decay: float) -> float:
    n, p = as_count(n, "n"), as_real(p, "p", 2)
    factor = p * _log_decay_factor(n, decay) if decay else _LOG_2 + (2 * p + 1) * log_of(math.log2(n))
    return (p + 1) * _LOG_C + factor
