"""The criteria of `fit_all`, the best model and prediction, down each path, against one fit for each model."""

import math

import numpy as np
import pandas as pd
import pytest

import numeric
from numeric.regression import screening, subsets


@pytest.fixture(params=["numpy", "kernel", "gram", "numpy screening", "screening"])
def engine(request, monkeypatch):
    monkeypatch.setattr(subsets, "ENUMERATED_MODELS", math.inf if "numpy" in request.param else 0)
    if request.param == "gram":
        monkeypatch.setattr(subsets, "SMALL_ENTRIES", 0)
        monkeypatch.setattr(subsets, "BRANCH_MODELS", 5)
    if "screening" in request.param:
        for name, value in {"LEAST_ENTRIES": 0, "LEAST_PAIRED_COLUMNS": 0, "BAND_PAIRS": 20}.items():
            monkeypatch.setattr(screening, name, value)


def by_definition(X, y, model, intercept, weights):
    """Coefficients, fitted values and the weighted sum of squared residuals."""
    design, root = np.column_stack([np.ones((len(X), intercept)), X[:, model]]), np.sqrt(weights)
    coef = np.linalg.lstsq(design * root[:, None], y * root)[0]
    return coef[intercept:], design @ coef, weights @ (y - design @ coef) ** 2


@pytest.mark.parametrize("seed", range(12))
def test_every_score_of_a_random_family(seed, engine):
    rng = np.random.default_rng(seed)
    intercept, forced, groups = seed % 2, [4, 1][: seed % 3], [[0, 6]] * (seed in (5, 8))
    X = rng.normal(size=(41, 7)) + 30 * (seed > 8)
    y, k = X[:, 2] * (seed != 3) + rng.normal(size=41), len(forced) + (1 if seed < 3 else 3 if groups else 2)
    weights = rng.integers(0, 4, 41) if seed % 4 > 1 else None
    fits = numeric.fit_all(X, y, k, intercept=bool(intercept), forced=forced, groups=groups, weights=weights)
    weights = np.ones(41) if weights is None else weights
    n, bic = np.count_nonzero(weights), {}
    null, full = (by_definition(X, y, model, intercept, weights)[2] for model in ([], range(7)))
    for model, ours in [*fits.items(), *([] if forced else [((), fits[()])])]:
        coef, fitted, rss = by_definition(X, y, model, intercept, weights)
        size, deviance = (
            len(model) + intercept,
            n * np.log(2 * np.pi * rss / n) + n - np.log(weights[weights > 0]).sum(),
        )
        bic[model] = deviance + np.log(n) * size
        adjusted, cp = 1 - rss / null * (n - intercept) / (n - size), rss / full * (n - 7 - intercept) - n + 2 * size
        assert fits.score(model) == pytest.approx((rss, 1 - rss / null, adjusted, deviance + 2 * size, bic[model], cp))
        assert np.r_[ours, fits.predict(model, X)] == pytest.approx(np.r_[coef, fitted])
    assert fits.scores("bic") == pytest.approx([bic[model] for model in fits])
    assert fits.best() == min(bic, key=bic.get)
    for size, model in fits.best_by_size().items():
        assert model == fits.best("cp", size=size) == min((m for m in fits if len(m) == size), key=bic.get)
    batched = {tuple(model): coef for batch in fits.batches() for model, coef in zip(*batch, strict=True)}
    assert batched.keys() == set(fits) and all((fits[model] == coef).all() for model, coef in batched.items())
    assert [fits.family.model_at(index) for index in range(len(fits))] == list(fits)


def test_scores_match_statsmodels():
    smf = pytest.importorskip("statsmodels.formula.api")
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"y": rng.normal(size=30), "a": rng.normal(size=30), "g": list("uvw") * 10, "w": range(1, 31)})
    for formula in ("y ~ a + g", "y ~ 0 + a", "y ~ 0 + g + a"):
        theirs, fits = smf.wls(formula, data, weights=data.w).fit(), numeric.fit_all(formula, data, weights="w")
        expected = theirs.ssr, theirs.rsquared, theirs.rsquared_adj, theirs.aic, theirs.bic
        assert fits.score(fits.names)[:5] == pytest.approx(expected)
        assert fits.predict(fits.names, data[:2]) == pytest.approx(theirs.predict(data[:2]).to_numpy())


def test_the_smallest_exact_fit_is_the_best(engine):
    X = np.random.default_rng(0).normal(size=(30, 6)) + 5
    fits = numeric.fit_all(X, 0.1 + 3 * X[:, 4], 2, intercept=True)
    assert {fits.best(criterion) for criterion in ("rss", "r2", "adjusted_r2", "aic", "bic")} == {(4,)}
    with pytest.raises(ValueError, match="fits y exactly"):
        fits.best("cp")
    assert numeric.fit_all(X, np.full(30, 0.1), 2, intercept=True).best() == ()


def test_singular_models_are_counted_and_never_chosen(engine):
    X, y = numeric.reg(7).sample(50)
    X[:, 3], X[:, 5], X[:, 6] = 2 * X[:, 0], 0.1, X[:, 1] + 1e-7 * X[:, 6]
    fits = numeric.fit_all(X, y, 2, intercept=True, skip_singular=True)
    assert (fits.skipped, len(fits.to_frame()), len(list(fits.values()))) == (8, 20, 20)
    assert fits[1, 6] == pytest.approx(by_definition(X, y, [1, 6], 1, np.ones(50))[0])
    assert all(fits.best(criterion) in fits for criterion in numeric.Scores._fields)
    with pytest.raises(numeric.SingularModelError, match="skip_singular"):
        numeric.fit_all(X, y, 2, intercept=True)


@pytest.mark.parametrize("options", [{}, {"forced": [3]}, {"weights": np.arange(50)}])
def test_a_missing_value_is_found_on_every_path(engine, options):
    X, y = numeric.reg(5).sample(50)
    X[0, 2] = np.nan
    with pytest.raises(ValueError, match=r"missing value .* at row 0, column 2"):
        numeric.fit_all(X, y, 2, **options)


def test_cp_never_comes_from_changed_data():
    X, y = numeric.reg(40).sample(1000)
    fits = numeric.fit_all(X, y, 1)
    X[5, 7] += 1
    with pytest.raises(ValueError, match="X has been changed"):
        fits.best("cp")


@pytest.mark.parametrize("formula", [True, False])
def test_new_rows_are_coded_as_the_old_were(formula):
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"a": rng.normal(size=30), "b": rng.normal(size=30), "g": list("uvw") * 10})
    y = 1 + 2 * data.a + 3 * (data.g == "w")
    fits = (
        numeric.fit_all("y ~ center(a) + b + g", data.assign(y=y))
        if formula
        else numeric.fit_all(data, y, intercept=True)
    )
    assert fits.names_of(fits.best())[1:] == ("g[v]", "g[w]")
    assert fits.predict(fits.best(), {"g": ["w", "w"], "a": [0, 1]}) == pytest.approx([4, 6])
    for new, message in (({"g": ["z"], "a": [0]}, "level 'z' at row 0"), ({"g": ["u"]}, "'a'")):
        with pytest.raises(ValueError, match=message):
            fits.predict(fits.best(), new)
