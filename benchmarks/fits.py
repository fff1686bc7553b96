"""Time `fit`, `m_fit` and `m_fit_all` beside the faster of statsmodels' routes, on one thread, and compare the answers.

python benchmarks/fits.py [--rows 1000000]  # processor seconds, the best of a few runs
"""

import argparse
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import statsmodels.api as sm
from intervals import best_time
from scipy.special import expit
from threadpoolctl import threadpool_limits

import numeric

PEERS = {"logistic": (sm.Logit, sm.families.Binomial), "poisson": (sm.Poisson, sm.families.Poisson)}
Work = Callable[[], object]
Case = tuple[str, int, Work, list[Work]]


def sample(n: int, p: int, loss: str) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(1)
    X = np.column_stack([np.ones(n), rng.standard_normal((n, p - 1))])
    predictor = X @ rng.standard_normal(p) / np.sqrt(p)
    if loss == "squared":
        return X, predictor + rng.standard_normal(n)
    return X, (rng.poisson(np.exp(predictor)) if loss == "poisson" else rng.random(n) < expit(predictor)).astype(float)


def peer_fit(route: Callable[[], sm.GLM], result: str, **options: str) -> np.ndarray:
    return getattr(route().fit(disp=0, **options), result)


def likelihoods(n: int, p: int, loss: str) -> Iterator[Case]:
    (X, y), (model, family) = sample(n, p, loss), PEERS[loss]
    # GLM is the slower route on long data, by a factor of 3 or more.
    routes = [partial(model, y, X), partial(sm.GLM, y, X, family())][: 1 + (n <= 1000)]
    name, ours = f"{loss} `m_fit`, {n:,} × {p}", partial(numeric.m_fit, X, y, loss=loss)
    yield name, n, lambda: ours().coef, [partial(peer_fit, route, "params") for route in routes]
    errors: list[Work] = [partial(peer_fit, route, "bse", cov_type="HC0") for route in routes]
    yield f"{name}, with HC0 errors", n, lambda: ours().se, errors


def least_squares(n: int, p: int) -> Iterator[Case]:
    (X, y), labels, name = sample(n, p, "squared"), np.arange(n) // 10, f"`fit`, {n:,} × {p}"
    theirs = [lambda: sm.OLS(y, X).fit(cov_type="HC3").bse]
    yield f"{name}, with HC3 errors", n, lambda: numeric.fit(X, y).se, theirs
    theirs = [lambda: sm.OLS(y, X).fit(cov_type="cluster", cov_kwds={"groups": labels}).bse]
    yield f"{name}, with CR1 errors", n, lambda: numeric.fit(X, y, cov="CR1", cluster=labels).se, theirs


def special_cases() -> Iterator[Case]:
    wide, response = sample(20_000, 2000, "squared")
    theirs = [lambda: sm.OLS(response, wide[:, [5, 50, 500]]).fit().params]
    yield (
        "`fit` on 3 of 2,000 columns, 20,000 rows",
        20_000,
        lambda: numeric.fit(wide, response, [5, 50, 500]).coef,
        theirs,
    )

    X, y = sample(200, 11, "logistic")
    models = list(numeric.ModelFamily(10, 3))
    theirs = [lambda: np.concatenate([sm.Logit(y, X[:, 1:][:, model]).fit(disp=0).params for model in models])]
    ours = partial(numeric.m_fit_all, X[:, 1:], y, 3)
    yield "`m_fit_all`, 175 models, 200 rows", 20_000, lambda: np.concatenate([m.coef for m in ours().values()]), theirs

    long = sample(20_000, 10, "squared")[0]
    split = (long.sum(axis=1) > 0).astype(float)

    def refuse() -> None:
        with suppress(numeric.SeparationError):
            numeric.m_fit(long, split)
            raise AssertionError("the separation was missed")

    yield "Refusing a separated logistic fit, 20,000 × 10", 20_000, refuse, [lambda: sm.Logit(split, long).fit(disp=0)]


def cases(most_rows: int) -> Iterator[Case]:
    for n, p in ((100, 5), (1000, 10), (30_000, 10), (1_000_000, 20)):
        if n <= most_rows:
            yield from likelihoods(n, p, "logistic")
            yield from likelihoods(n, p, "poisson")
            yield from least_squares(n, p)
    yield from special_cases()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="leave out longer data")
    most_rows = parser.parse_args().rows
    warnings.simplefilter("ignore")
    print("| Work | `numeric` | statsmodels | Ratio |\n|---|---|---|---|")
    with threadpool_limits(1):
        for name, n, ours, peers in cases(most_rows):
            if n < 1_000_000 and (answer := ours()) is not None:
                np.testing.assert_allclose(np.asarray(answer), np.asarray(peers[0]()), rtol=1e-6)
            runs = 40 if n <= 1000 else 4 if n < 1_000_000 else 1
            mine, theirs = best_time(ours, runs + 1), min(best_time(peer, runs) for peer in peers)
            print(f"| {name} | {mine:.2g} | {theirs:.2g} | {theirs / mine:.1f} |", flush=True)


if __name__ == "__main__":
    main()
