"""Clusters, time series, and rows that have dates."""

import numpy as np
import pandas as pd
import pytest
from scipy import signal

import numeric

X, Y = numeric.reg(3).sample(120, seed=1)
UNEVEN = np.random.default_rng(0).permutation(np.repeat(np.arange(15), np.arange(1, 16)))
DATES = pd.date_range("2020", periods=120)
CALLS = [
    lambda X, y, **options: numeric.fit(X, y, **options).summary(),
    lambda X, y, **options: numeric.m_fit(X, y > 0, **options).summary(),
    lambda X, y, **options: numeric.simultaneous_intervals(X, y, 2, draws=99, **options).summary([0, 1]),
]


def series(rng, n, rho, lag=1):
    rows = signal.lfilter([1], np.r_[1, np.zeros(lag - 1), -rho], rng.standard_normal((n + 100, 3)), axis=0)[100:]
    return rows[:, 1:], rows[:, 0]


@pytest.mark.parametrize(("cov", "correction"), [("HC0", False), ("CR1", True)])
def test_cluster_errors_match_statsmodels(cov, correction):
    sm = pytest.importorskip("statsmodels.api")
    options = {"groups": UNEVEN, "use_correction": correction}
    theirs = sm.OLS(Y, sm.add_constant(X)).fit(cov_type="cluster", cov_kwds=options)
    ours = numeric.fit(X, Y, cov=cov, intercept=True, cluster=[f"site {label}" for label in UNEVEN]).summary()
    assert ours.se == pytest.approx(theirs.bse, rel=1e-10)
    assert ours.interval == pytest.approx(theirs.conf_int(), rel=1e-10)


def test_the_default_leaves_out_each_cluster_and_cr2_has_its_definition():
    result, cr2 = numeric.fit(X, Y, cluster=UNEVEN), []
    changes = np.array([numeric.fit(X[g != UNEVEN], Y[g != UNEVEN]).coef - result.coef for g in range(15)])
    assert result.covariance == pytest.approx(changes.T @ changes)
    for rows in np.eye(15, dtype=bool)[UNEVEN].T:
        u = np.linalg.pinv(X)[:, rows]
        values, axes = np.linalg.eigh(np.eye(rows.sum()) - X[rows] @ u)
        cr2.append(u @ axes / np.sqrt(values) @ axes.T @ result.residuals[rows])
    assert numeric.fit(X, Y, cov="CR2", cluster=UNEVEN).se == pytest.approx(np.linalg.norm(cr2, axis=0))


@pytest.mark.parametrize("cov", ["HC0", "HC1", "HC2", "HC3"])
def test_clusters_of_one_row_are_rows(cov):
    assert numeric.fit(X, Y, cov=cov, cluster=np.arange(120)).se == pytest.approx(numeric.fit(X, Y, cov=cov).se)


@pytest.mark.parametrize("cov", ["HC0", "HC3"])
def test_an_effect_of_one_cluster_has_no_error(cov):
    effects = np.eye(15)[UNEVEN]
    result = numeric.fit(np.column_stack([X, effects]), Y, cov=cov, cluster=UNEVEN)
    within = np.column_stack([X, Y]) - effects @ np.linalg.lstsq(effects, np.column_stack([X, Y]))[0]
    assert np.isnan(result.se[3:]).all()
    assert result.se[:3] == pytest.approx(numeric.fit(within[:, :3], within[:, 3], cov=cov, cluster=UNEVEN).se)


@pytest.mark.parametrize("kind", ["cluster", "serial"])
def test_intervals_cover_where_those_for_independent_rows_do_not(kind):
    rng, options = np.random.default_rng(0), {"cluster": UNEVEN} if kind == "cluster" else {"serial": True}
    covered = np.zeros(2)
    for _ in range(100):
        rows = rng.standard_normal((120, 3)) + rng.standard_normal((15, 3))[UNEVEN]
        data = (rows[:, 1:], rows[:, 0]) if kind == "cluster" else series(rng, 200, 0.9)
        results = (numeric.simultaneous_intervals(*data, 2, draws=199, threads=1, **each) for each in (options, {}))
        covered += [(result.interval([0, 1]).prod(axis=1) < 0).all() for result in results]
    assert covered[0] >= 92
    assert covered[1] <= 80


@pytest.mark.parametrize(("rho", "lag", "runs"), [(0, 1, 44), (0.95, 1, 6), (0.8, 12, 6)])
def test_a_longer_memory_gives_fewer_runs(rho, lag, runs):
    assert f"({runs} runs)" in str(numeric.fit(*series(np.random.default_rng(0), 2000, rho, lag), serial=True))


@pytest.mark.parametrize("call", CALLS)
def test_dates_make_a_series_unless_told_otherwise(call):
    dated = pd.DataFrame(X, DATES)
    assert call(dated, Y).interval == pytest.approx(call(X, Y, serial=True).interval)
    assert call(dated, Y, serial=False).interval == pytest.approx(call(X, Y).interval)
    assert "time series" in str(call(dated, Y))


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("index", "options", "message"),
    [
        (DATES[np.argsort(Y)], {}, "out of order"),
        (DATES[np.argsort(Y)], {"serial": True}, "sort the data by date"),
        (DATES[:60].repeat(2), {}, "dates that repeat"),
        (DATES[:10].repeat(12), {"serial": True}, "too few times"),
        (None, {"cluster": UNEVEN % 5}, "too few clusters: there are 5"),
        (None, {"cluster": UNEVEN, "weights": UNEVEN > 11}, "too few clusters: there are 3"),
        (None, {"cluster": UNEVEN, "serial": True}, "not both"),
        (None, {"serial": "date"}, "True or False"),
    ],
)
def test_what_cannot_be_done_is_named(call, index, options, message):
    with pytest.raises(ValueError, match=message):
        call(pd.DataFrame(X, index), Y, **options)


def test_newey_west_needs_one_sorted_series():
    with pytest.raises(ValueError, match="sort the data by date"):
        numeric.fit(pd.DataFrame(X, DATES[np.argsort(Y)]), Y, cov="newey-west")
    with pytest.raises(ValueError, match="one time series"):
        numeric.fit(X, Y, cov="newey-west", cluster=UNEVEN)
