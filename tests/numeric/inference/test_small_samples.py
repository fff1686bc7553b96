"""Default intervals cover where few rows decide, and there are none where no honest one exists."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import numeric

TREATED = (np.arange(200) < 10).astype(float)
ESTIMATORS = ["HC0", "HC1", "HC2", "HC3", "newey-west"]


def test_no_events_in_a_small_group_are_not_significant_but_many_are():
    none = (np.arange(200) >= 180).astype(float)
    for y, significant in ((none, False), (none + (np.arange(200) < 8), True)):
        assert (numeric.fit(TREATED, y, intercept=True).p_values()[0] < 0.05) == significant
        assert (numeric.simultaneous_intervals(TREATED, y, 1, intercept=True).p_values([0])[0] < 0.05) == significant


@pytest.mark.parametrize(
    ("x", "draw", "target", "function", "options"),
    [
        (TREATED, lambda rng, x: rng.random(200) < 0.02 + 0.15 * x, 0.15, numeric.fit, {}),
        (TREATED, lambda rng, x: (1 + 2 * x) * rng.lognormal(-0.5, size=200), 2, numeric.fit, {}),
        (TREATED[8:108], lambda rng, x: (1 + 2 * x) * rng.standard_normal(100), 0, numeric.fit, {}),
        (TREATED[7:107], lambda rng, x: rng.poisson(5, 100), 0, numeric.m_fit, {"loss": "poisson"}),
    ],
)
def test_intervals_cover_where_the_normal_ones_do_not(x, draw, target, function, options):
    rng = np.random.default_rng(0)
    fits = [function(x, draw(rng, x), intercept=True, **options) for _ in range(200)]
    assert np.mean([np.prod(each.interval()[0] - target) < 0 for each in fits]) >= 0.935
    assert np.mean([abs(each.coef[0] - target) < 1.96 * each.se[0] for each in fits]) < 0.91


@pytest.mark.parametrize(("n", "most"), [(200, 1.05), (20_000, 1.001)])
def test_the_rule_costs_little_on_gaussian_data(n, most):
    rows = np.random.default_rng(0).standard_normal((n, 6))
    result = numeric.fit(rows[:, 1:], rows[:, 0], intercept=True)
    ratios = np.ptp(result.interval(), axis=1) / (2 * stats.norm.ppf(0.975) * result.se)
    assert 1 < ratios.min() < np.median(ratios) < most


def test_a_p_value_is_the_level_at_which_an_interval_reaches_zero():
    noise = np.random.default_rng(0).lognormal(size=200)
    for sign in (1, -1):
        result = numeric.fit(TREATED, noise + sign * TREATED, intercept=True)
        assert np.abs(result.interval(1 - result.p_values()[0])).min() == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("cov", ESTIMATORS)
@pytest.mark.parametrize(
    "response", [lambda X: 0.1 + 3 * X[:, 0], lambda X: np.full(len(X), 0.7), lambda X: 0 * X[:, 0]]
)
def test_an_exact_fit_has_coefficients_only(cov, response):
    X = numeric.reg(3).sample(40).X + np.array([1e4, 0, 0])
    result = numeric.fit(X, response(X), cov=cov, intercept=True)
    assert result.predict(X) == pytest.approx(response(X))
    assert result.to_frame().drop(columns="coef").isna().all(axis=None)
    assert "fits y exactly" in str(result)


def test_an_exact_fit_in_the_other_functions():
    X = numeric.reg(3).sample(40).X
    assert np.isnan(numeric.m_fit(X, np.exp(1 + X[:, 0]), loss="poisson", intercept=True).p_values()).all()
    assert np.isnan(numeric.m_fit(X, 3 * X[:, 0], loss="squared").se).all()
    result = numeric.simultaneous_intervals(X, 0.1 + 3 * X[:, 0], 2, intercept=True)
    assert np.isnan(result.p_values([0, 1])).all()
    assert np.isfinite(result.interval([1, 2])).all()


def test_tiny_noise_is_still_noise():
    X, y = numeric.reg(3).sample(40)
    assert numeric.fit(X, 1e9 + 1e-2 * y, intercept=True).se == pytest.approx(
        1e-2 * numeric.fit(X, y, intercept=True).se, rel=1e-3
    )


@pytest.fixture
def lone():
    rng = np.random.default_rng(0)
    return pd.DataFrame({"y": rng.poisson(9, 41), "a": rng.standard_normal(41), "g": [*"uv" * 20, "w"]})


@pytest.mark.parametrize("cov", ESTIMATORS)
def test_a_level_with_one_row_has_no_error_and_the_others_keep_theirs(lone, cov):
    table, rest = (numeric.fit("y ~ a + g", rows, cov=cov).to_frame() for rows in (lone, lone[:-1]))
    assert table.loc["g[w]"].isna().tolist() == [False] + [True] * 5
    assert table.se[:3].to_numpy() == pytest.approx(rest.se, rel=0.02 if cov == "HC1" else 1e-9)


def test_a_level_with_one_row_in_the_other_functions(lone):
    simultaneous = numeric.simultaneous_intervals("y ~ a + g", lone, 3).summary(["a", "g"])
    for summary in (simultaneous, numeric.m_fit("y ~ a + g", lone, loss="poisson").summary()):
        assert np.isnan(summary.p).tolist() == [False, False, False, True]
        assert "row 40 has leverage 1" in str(summary)
    baseline = numeric.fit("y ~ a + g", lone.replace("w", "b"))
    assert np.isnan(baseline.summary().se).tolist() == [True, False, True, True]


def test_weights_match_statsmodels_and_a_zero_drops_its_row():
    sm = pytest.importorskip("statsmodels.api")
    (X, y), weights = numeric.reg(3).sample(50), np.r_[0, 0, np.linspace(0.2, 3, 48)]
    theirs, ours = sm.WLS(y[2:], X[2:], weights[2:]).fit(cov_type="HC1"), numeric.fit(X, y, cov="HC1", weights=weights)
    assert ours.coef == pytest.approx(theirs.params)
    assert ours.se == pytest.approx(theirs.bse)
    assert ours.residuals[2:] == pytest.approx(theirs.resid)
    whole, part = numeric.fit(X, y, weights=weights), numeric.fit(X[2:], y[2:], weights=7 * weights[2:])
    assert whole.interval() == pytest.approx(part.interval())


@pytest.mark.parametrize("tilt", [1, 1e-2, 1e-6])
def test_long_designs_keep_their_digits(tilt):
    X, y = numeric.reg(4).sample(3000)
    X[:, 1] = X[:, 0] + tilt * X[:, 1]
    result, u = numeric.fit(X, y, cov="HC0"), np.linalg.pinv(X)
    assert result.coef == pytest.approx(u @ y, rel=1e-13 / tilt**1.2)
    assert result.se == pytest.approx(np.linalg.norm(u * result.residuals, axis=1), rel=1e-13 / tilt)


def test_one_summary_type_that_escapes_names_and_says_when_there_is_no_intercept():
    X, y = numeric.reg(3).sample(60)
    frame = pd.DataFrame(X, columns=["<b>&", "b", "c"])
    for intercept in (False, True):
        for summary in (
            numeric.fit(frame, y, intercept=intercept).summary(),
            numeric.m_fit(frame, y > 0, intercept=intercept).summary(),
            numeric.simultaneous_intervals(frame, y, 1, intercept=intercept).summary(["<b>&"]),
        ):
            page = summary._repr_html_()
            assert type(summary) is numeric.Summary
            assert "<th>&lt;b&gt;&amp;</th>" in page
            assert ("no intercept" in page) == ("no intercept" in str(summary)) == (not intercept)
