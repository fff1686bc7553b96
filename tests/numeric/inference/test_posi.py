"""The PoSI constant against exact values, published values and plain Monte Carlo."""

import json

import numpy as np
import pytest
from scipy import stats

import numeric
from numeric.generators import reg
from numeric.inference import posi, sweep


@pytest.mark.parametrize("level", [0.95, 0.99])
@pytest.mark.parametrize("p", [1, 2, 5, 10, 50])
def test_orthogonal_designs(p, level):
    exact = stats.norm.ppf((1 + level ** (1 / p)) / 2)
    assert numeric.posi_constant(np.eye(p), min(p, 2), level, draws=20_000) == pytest.approx(exact, abs=0.02)


def test_one_column_gives_the_t_quantile():
    assert numeric.posi_constant([[1], [3]], 1, df=7) == pytest.approx(stats.t.ppf(0.975, 7))


@pytest.mark.parametrize(("index", "level"), [(0, 0.95), (1, 0.99)])
def test_published_values(index, level, reference):
    published = json.loads((reference / "posi.json").read_text())
    boston = np.loadtxt(reference / "boston.csv", delimiter=",", skiprows=1)[:, :-1]
    found = numeric.posi_constant(boston, 13, level, draws=10_000, intercept=True)
    assert found == pytest.approx(published["boston"]["run_here_mean_of_20"][index], abs=0.015)
    found = numeric.posi_constant(np.eye(12) / 2 + 0.5, 11, level, draws=10_000, intercept=True)
    assert found == pytest.approx(published["exchangeable"]["published"][index], abs=0.04)


@pytest.mark.parametrize("df", [None, 10])
@pytest.mark.parametrize("intercept", [False, True])
def test_forced_columns_and_groups_against_plain_monte_carlo(df, intercept):
    X, rng, family = reg(6).sample(12).X + 1, np.random.default_rng(1), {"forced": [2], "groups": [[0, 5]]}
    design = X - intercept * X.mean(axis=0)
    contrasts = np.vstack([np.linalg.pinv(design[:, model]) for model in numeric.ModelFamily(6, 4, **family)])
    draws = np.abs(contrasts / np.linalg.norm(contrasts, axis=1)[:, None] @ rng.standard_normal((12, 100_000))).max(0)
    draws /= np.sqrt(rng.chisquare(df, len(draws)) / df) if df else 1
    found = numeric.posi_constant(X, 4, draws=10_000, df=df, intercept=intercept, **family)
    assert found == pytest.approx(np.quantile(draws, 0.95), rel=0.01)


@pytest.mark.parametrize("worth", [0, 10])
def test_neither_the_kernels_nor_a_whole_gram_matrix_matter(monkeypatch, worth):
    X = reg(25).sample(10).X
    whole = numeric.posi_constant(X, 3, forced=[4])
    monkeypatch.setattr(posi, "WORTH_COMPILING", worth)
    monkeypatch.setattr(sweep, "WHOLE_GRAM_COLUMNS", 0)
    assert numeric.posi_constant(X, 3, forced=[4]) == pytest.approx(whole, rel=1e-9)
