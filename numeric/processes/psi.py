"""The L_r and psi_alpha norms of Section 4, and the constants K of (MExp) and (JExp), for finite laws.

Each row is an outcome with the given probability. Equal probabilities, the default, give the empirical law of a sample,
whose psi_alpha norm estimates the population's poorly, since it depends on the far tail.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .._core.blocks import norms, power_of_two
from .._core.bracket import Bracket, bracket
from .._core.dataset import read
from .._core.input import Table, as_positive, as_real
from .._core.logs import log_of
from .laws import FiniteLaw, probability_vector


def lr_norm(values: ArrayLike, r: float, probabilities: ArrayLike | None = None) -> float:
    """||W||_r = (E|W|^r)^(1/r) of Section 5, for r >= 1; r may be infinite.

    >>> lr_norm([0, -4], 2, [0.75, 0.25])
    2.0
    """
    return FiniteLaw(values, probabilities).norm(r)


def psi_norm(values: ArrayLike, alpha: float, probabilities: ArrayLike | None = None) -> float:
    """||W||_psi_alpha = inf{C > 0: E exp(|W/C|^alpha) <= 2} of Section 4.

    >>> round(psi_norm([-1, 1], 1), 6)  # 1/log 2
    1.442695
    """
    return FiniteLaw(values, probabilities).psi_norm(alpha)


def psi_tail_bound(t: float, norm: float, alpha: float) -> float:
    """P(|W| >= t) <= 2 exp(-(t/norm)^alpha) for `norm` >= ||W||_psi_alpha, in Section 4.

    >>> round(psi_tail_bound(2, 1, 2), 4)
    0.0366
    """
    power = as_positive(alpha, "alpha") * (log_of(as_real(t, "t", 0)) - math.log(as_positive(norm, "norm")))
    return 2 * math.exp(-min(math.exp(min(power, 7)), 700))  # Beyond this, rounding to 0 would not be a bound.


def marginal_psi_norm(X: Table, y: Table, alpha: float, probabilities: ArrayLike | None = None) -> float:
    """The least K of (MExp) in Section 4: the largest psi_alpha norm of y or a column of X.

    >>> round(marginal_psi_norm([[1, 2], [-1, -2]], [1, 1], 1), 4)
    2.8854
    """
    data = read(X, y, ones=True)
    data.check_rows(probabilities, "probabilities")
    chances, alpha = probability_vector(probabilities, len(data.y)), as_positive(alpha, "alpha")
    best, kept = psi_norm(data.y, alpha, chances), slice(None) if chances.all() else chances > 0
    for sizes in np.abs(data.X[kept].T, order="C"):
        # One evaluation shows that most columns cannot have the largest norm.
        with np.errstate(all="ignore"):
            smaller = chances[kept] @ np.exp((sizes / best) ** alpha) < 2 - 1e-9
        best = best if smaller else max(best, psi_norm(sizes, alpha, chances[kept]))
    return best


def joint_psi_norm(X: Table, y: Table, alpha: float, probabilities: ArrayLike | None = None) -> Bracket:
    """Bounds on the least K of (JExp) in Section 4: the largest psi_alpha norm of y or X'theta with |theta| <= 1.

    The lower bound tries the columns, the first principal axis and the longest rows; the upper bound uses |X|.

    >>> [round(bound, 4) for bound in joint_psi_norm([[3, 4], [-3, -4]], [1, 1], 1)]
    [7.2135, 7.2135]
    """
    data = read(X, y, ones=True)
    data.check_rows(probabilities, "probabilities")
    design, response = data.X, data.y
    chances = probability_vector(probabilities, len(design))
    lengths = norms(design)
    longest = np.argsort(-lengths * (chances > 0))[:8]
    rooted = design / power_of_two(lengths.max()) * np.sqrt(chances)[:, None]
    axis = np.linalg.svd(rooted.T @ rooted if len(rooted) > data.p else rooted, full_matrices=False)[2][:1]
    directions = np.vstack([axis, design[longest] / np.where(lengths > 0, lengths, 1)[longest, None]])
    lower = marginal_psi_norm(np.hstack([design, design @ directions.T]), response, alpha, chances)
    return bracket(lower, marginal_psi_norm(lengths[:, None], response, alpha, chances))
