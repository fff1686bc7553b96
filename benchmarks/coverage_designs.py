"""Populations for the coverage benchmark. Each has known second moments."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import signal, special
from scipy.linalg import sqrtm

from numeric.generators import linear_process, reg

P, FEW = 10, 5
REG = reg(P)
ROOT = sqrtm(REG.sigma)
Draw = Callable[[np.random.Generator, int], tuple[np.ndarray, np.ndarray]]


class Design(NamedTuple):
    """`draw(rng, n)` gives (X, y). With `intercept`, the moments have the constant as their first column.

    `sizes` are the values of n in the table. `options` go to the functions under test. If the model with the columns 0
    and 1 is a true logistic or Poisson regression, `link` holds that loss and the slope of column 0.
    """

    draw: Draw
    sigma: np.ndarray = REG.sigma
    gamma: np.ndarray = REG.gamma
    intercept: bool = False
    sizes: tuple[int, ...] = (50, 200)
    k: int = 3
    options: dict | None = None
    link: tuple[str, float] | None = None


def _normal(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.standard_normal(shape)


def _exponential(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.exponential(size=shape) - 1


def _student(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.standard_t(5, shape) * 0.6**0.5


def _lognormal(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return (rng.lognormal(size=shape) - np.exp(0.5)) / np.sqrt(np.e * (np.e - 1))


def _linear(innovation: Callable, noise: Callable, *, uneven: bool = False, mix: Callable = REG.mix) -> Design:
    """y = x0 + x1 + x2 + noise, times (1 + |x0|)/2 if `uneven`, on covariates with covariance 0.5^|i-j|."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = mix(innovation(rng, (n, P)))
        return X, X @ REG.slope + noise(rng, (n,)) * ((1 + np.abs(X[:, 0])) / 2 if uneven else 1)

    return Design(draw)


def _indicators() -> Design:
    """Independent indicators that are 1 in 30% of rows; y = x0 + x1 + x2 + (1 + x0) e, fitted with an intercept."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = (rng.random((n, P)) < 0.3).astype(float)
        return X, X @ REG.slope + (1 + X[:, 0]) * rng.standard_normal(n)

    mean = np.r_[1, np.full(P, 0.3)]
    sigma = np.outer(mean, mean) + np.diag(mean * (1 - mean))
    return Design(draw, sigma, sigma[:, 1:] @ REG.slope, intercept=True)


def _binary_response() -> Design:
    """Gaussian covariates and y = 1 if x0 + x1 + x2 + e > 0, else 0, fitted with an intercept."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = REG.mix(rng.standard_normal((n, P)))
        return X, (X @ REG.slope + rng.standard_normal(n) > 0).astype(float)

    sigma = np.eye(P + 1)
    sigma[1:, 1:] = REG.sigma
    slopes = REG.gamma / np.sqrt(2 * np.pi * (REG.slope @ REG.gamma + 1))
    return Design(draw, sigma, np.r_[0.5, slopes], intercept=True)


def _five(draw: Draw, means: np.ndarray, spreads: np.ndarray, base: float, slope: float, n: int, **rest) -> Design:
    """Five uncorrelated columns with these means and variances, and E y = base + slope x0; k = 2 and an intercept."""
    mean = np.r_[1, means]
    sigma = np.outer(mean, mean) + np.diag(np.r_[0, spreads])
    return Design(draw, sigma, sigma[:, :2] @ [base, slope], True, (n,), 2, **rest)


RESPONSES = {
    "binary": lambda rng, mean: (rng.random(len(mean)) < mean).astype(float),
    "count": lambda rng, mean: rng.poisson(mean).astype(float),
    "overdispersed": lambda rng, mean: rng.poisson(mean * rng.gamma(0.5, 2, len(mean))).astype(float),
    "exponential": lambda rng, mean: rng.exponential(mean),
    "lognormal": lambda rng, mean: mean * rng.lognormal(-0.5, size=len(mean)),
}


def _rare(n: int, share: float, response: str, base: float, treated: float) -> Design:
    """Indicators that are 1 in a `share` of rows. The mean of y is `treated` where x0 = 1, and `base` elsewhere."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = (rng.random((n, FEW)) < share).astype(float)
        return X, RESPONSES[response](rng, np.where(X[:, 0], treated, base))

    loss, link = ("logistic", special.logit) if response == "binary" else ("poisson", np.log)
    shares, slope = np.full(FEW, share), link(treated) - link(base)
    return _five(draw, shares, shares * (1 - shares), base, treated - base, n, link=(loss, slope))


def _treated(n: int, count: int, noise: float) -> Design:
    """x0 marks `count` rows, whose Gaussian noise is `noise` times that of the others. The rest of X is Gaussian."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        X = rng.standard_normal((n, FEW))
        X[:, 0] = np.arange(n) < count
        return X, X[:, 0] + np.where(X[:, 0], noise, 1) * rng.standard_normal(n)

    share = count / n
    return _five(draw, np.r_[share, np.zeros(FEW - 1)], np.r_[share * (1 - share), np.ones(FEW - 1)], 0, 1, n)


def _clustered(sizes: np.ndarray, within: float = 0.5, treated: int = 0, response: str | None = None) -> Design:
    """Gaussian columns and noise, correlated by `within` in a cluster. x0 may mark some clusters as `treated`.

    A `response` instead has the mean 0.1 times an effect of its cluster, which is uniform on (0, 2).
    """
    labels, count = np.repeat(np.arange(len(sizes)), sizes), len(sizes)

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        shared, own = rng.standard_normal((count, FEW + 1))[labels], rng.standard_normal((n, FEW + 1))
        rows = np.sqrt(within) * shared + np.sqrt(1 - within) * own
        if treated:
            rows[:, 0] = (rng.permutation(count) < treated)[labels]
        y = RESPONSES[response](rng, rng.uniform(0, 0.2, count)[labels]) if response else rows[:, 0] + rows[:, -1]
        return rows[:, :-1], y

    means, spreads, share = np.zeros(FEW), np.ones(FEW), treated / count
    if treated:
        means[0], spreads[0] = share, share * (1 - share)
    mean, link = ((0.1, 0), ("logistic", 0.0)) if response else ((0, 1), None)
    return _five(draw, means, spreads, *mean, len(labels), options={"cluster": labels}, link=link)


def _series(n: int, rho: float, lag: int = 1, white: float = 0) -> Design:
    """Columns and noise that are autoregressive at one lag, but for a share `white` of their variance."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
        shocks = rng.standard_normal((n + 400, FEW + 1)) * np.sqrt(1 - rho**2)
        slow = signal.lfilter([1], np.r_[1, np.zeros(lag - 1), -rho], shocks, axis=0)[400:]
        rows = np.sqrt(1 - white) * slow + np.sqrt(white) * rng.standard_normal(slow.shape)
        return rows[:, :-1], rows[:, 0] + rows[:, -1]

    return _five(draw, np.zeros(FEW), np.ones(FEW), 0, 1, n, options={"serial": True})


def _process(nu: float) -> Design:
    """The paper's causal linear process, fitted as there without an intercept."""
    population = linear_process(FEW, nu)
    moments = population.sigma, population.gamma
    return Design(lambda rng, n: population.sample(n, seed=rng), *moments, False, (200, 1000), 2, {"serial": True})


SMOOTH = {
    "reg": Design(lambda rng, n: REG.sample(n, seed=rng)),
    "normal-noise": _linear(_normal, _normal),
    "skewed-noise": _linear(_normal, _exponential),
    "skewed-covariates": _linear(_exponential, _normal, uneven=True),
    "skewed-both": _linear(_exponential, _exponential, uneven=True),
    "skewed-root": _linear(_exponential, _normal, uneven=True, mix=lambda rows: rows @ ROOT),
    "student": _linear(_student, _student),
    "indicators": _indicators(),
    "binary-response": _binary_response(),
    "lognormal": _linear(_lognormal, _normal, uneven=True),
}
for name in ("reg", "skewed-both", "lognormal"):
    SMOOTH[name] = SMOOTH[name]._replace(sizes=(50, 200, 1000))

RARE = {
    "binary-even": _rare(200, 0.05, "binary", 0.1, 0.1),
    "binary-rarer": _rare(5000, 0.02, "binary", 0.02, 0.02),
    "binary-tenfold": _rare(200, 0.05, "binary", 0.02, 0.2),
    "binary-fivefold": _rare(600, 0.05, "binary", 0.02, 0.1),
    "count": _rare(300, 0.05, "count", 0.1, 0.4),
    "overdispersed": _rare(400, 0.05, "overdispersed", 1, 3),
    "exponential": _rare(200, 0.05, "exponential", 1, 3),
    "lognormal-even": _rare(1000, 0.05, "lognormal", 1, 1),
    "lognormal-threefold": _rare(1000, 0.05, "lognormal", 1, 3),
    "treated-2": _treated(100, 2, 1),
    "treated-3-noisy": _treated(100, 3, 3),
    "treated-8-noisy": _treated(100, 8, 5),
}
CLUSTERED = {
    "50-of-10": _clustered(np.full(50, 10)),
    "15-of-20": _clustered(np.full(15, 20)),
    "15-uneven": _clustered(np.geomspace(3, 80, 15).astype(int)),
    "30-uneven": _clustered(np.arange(2, 62, 2)),
    "20-one-large": _clustered(np.r_[100, np.full(19, 10)]),
    "20-uncorrelated": _clustered(np.full(20, 10), 0),
    "6-of-30-treated": _clustered(np.full(30, 10), treated=6),
    "30-binary": _clustered(np.full(30, 20), treated=8, response="binary"),
    "6-of-20": _clustered(np.full(6, 20)),
}
SERIAL = {
    **{f"ar-{rho}": _series(200, rho) for rho in (0, 0.5, 0.8)},
    "ar-0.9": _series(200, 0.9)._replace(sizes=(200, 1000)),
    "ar-0.97": _series(200, 0.97),
    "ar-hidden": _series(1000, 0.95, white=0.7),
    "seasonal": _series(600, 0.7, lag=12),
    **{f"process-{nu}": _process(nu) for nu in (0.25, 1)},
}
TABLES = {"smooth": SMOOTH, "rare": RARE, "clustered": CLUSTERED, "serial": SERIAL}
