"""The draws and the intervals agree with their definitions, and with R's tmax."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import stats

import numeric
from numeric.generators import reg
from numeric.inference import bootstrap


def by_definition(X, y, models, multipliers, intercept=False, cluster=None):
    best = np.zeros(multipliers.shape[1])
    for model in models:
        design = np.column_stack([np.ones(len(y))] * intercept + [X[:, list(model)]])
        weights = np.linalg.pinv(design)
        influence = weights * (y - design @ (weights @ y))
        influence = influence if cluster is None else influence @ np.eye(len(multipliers))[cluster]
        best = np.maximum(best, np.abs(influence @ multipliers / np.linalg.norm(influence, axis=1)[:, None]).max(0))
    return best


@pytest.fixture(params=["table", "direct", "direct in blocks"])
def route(request, monkeypatch):
    monkeypatch.setattr(bootstrap, "WORTH_COMPILING", -np.inf if request.param == "table" else np.inf)
    if request.param == "direct in blocks":
        monkeypatch.setattr(bootstrap, "HELD_ENTRIES", 0)
        monkeypatch.setattr(bootstrap, "BLOCK_ENTRIES", 2**10)


def test_hc0_reproduces_tmax(route, reference):
    data, multipliers, draws = (
        np.loadtxt(reference / f"max-t/{n}.csv", delimiter=",") for n in ("data", "multipliers", "draws")
    )
    result = numeric.simultaneous_intervals(data[:, :-1], data[:, -1], 3, method="HC0", multipliers=multipliers)
    np.testing.assert_allclose(result.maxima, draws, rtol=1e-10)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(
    ("n", "k", "family"),
    [(40, 1, {}), (64, 7, {}), (600, 4, {"forced": [5, 2]}), (33, 4, {"forced": [3], "groups": [[0, 6], [1, 2, 4]]})],
)
def test_draws_match_their_definition(route, n, k, family, intercept):
    X, y = reg(7).sample(n, seed=n)
    X, multipliers = X + np.arange(7), np.random.default_rng(0).standard_normal((n, 45))
    result = numeric.simultaneous_intervals(X, y, k, multipliers=multipliers, intercept=intercept, **family)
    expected = by_definition(X, y, numeric.ModelFamily(7, k, **family), multipliers, intercept)
    np.testing.assert_allclose(result.maxima, expected, rtol=1e-9)


@pytest.mark.parametrize("count", [7, 60])
def test_clusters_and_weights_match_their_definition(route, count):
    (X, y), rng = reg(4).sample(150, seed=1), np.random.default_rng(0)
    cluster, root = rng.permutation(np.r_[:count, rng.integers(count, size=150 - count)]), rng.uniform(0.5, 2, 150)
    multipliers = rng.standard_normal((count, 40))
    result = numeric.simultaneous_intervals(X, y, 3, multipliers=multipliers, cluster=cluster, weights=root**2)
    expected = by_definition(X * root[:, None], y * root, result.family, multipliers, cluster=cluster)
    np.testing.assert_allclose(result.maxima, expected, rtol=1e-9)


@pytest.mark.parametrize("options", [{}, {"cluster": np.arange(600) % 200}, {"serial": True}])
def test_the_kernels_and_numpy_give_the_same_draws(options, monkeypatch):
    X, y = reg(4).sample(600, seed=1)
    direct = numeric.simultaneous_intervals(X, y, 3, intercept=True, draws=200, **options).maxima
    monkeypatch.setattr(bootstrap, "WORTH_COMPILING", -np.inf)
    table = numeric.simultaneous_intervals(X, y, 3, intercept=True, draws=200, **options).maxima
    np.testing.assert_allclose(direct, table, rtol=1e-5)


def test_singular_models_are_left_out_and_counted(route):
    X, y = reg(6).sample(50, seed=1)
    X[:, 1], X[:, 4] = 2 * X[:, 0], 0
    multipliers = np.random.default_rng(0).standard_normal((50, 30))
    result = numeric.simultaneous_intervals(X, y, 3, multipliers=multipliers, skip_singular=True)
    sound = [model for model in result.family if 4 not in model and not {0, 1} <= set(model)]
    assert result.skipped == len(result.family) - len(sound)
    np.testing.assert_allclose(result.maxima, by_definition(X, y, sound, multipliers), rtol=1e-9)
    with pytest.raises(numeric.SingularModelError, match=r"\(0, 1\) are collinear"):
        result.interval([1, 0])


def test_a_small_call_compiles_nothing():
    calls = "n.simultaneous_intervals(X, y, 3).summary([0]); n.posi_constant(X, 3); n.m_fit_all(X, y > 0, 3)"
    script = f"import sys, numeric as n; X, y = n.reg(10).sample(200); {calls}; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_more_columns_than_rows(route):
    X, y = reg(30).sample(20, seed=1)
    multipliers = np.random.default_rng(0).standard_normal((20, 30))
    result = numeric.simultaneous_intervals(X, y, 2, multipliers=multipliers)
    np.testing.assert_allclose(result.maxima, by_definition(X, y, result.family, multipliers), rtol=1e-9)


def test_nearly_collinear_columns_keep_enough_digits(route):
    X, y = reg(5).sample(80, seed=1)
    X[:, 1], X[:, 3] = X[:, 0] + 1e-4 * X[:, 1], X[:, 0] + 1e-4 * X[:, 3]
    multipliers = np.random.default_rng(0).standard_normal((80, 30))
    result = numeric.simultaneous_intervals(X, y, 5, multipliers=multipliers)
    np.testing.assert_allclose(result.maxima, by_definition(X, y, result.family, multipliers), rtol=1e-5)


def test_compressed_rows_give_the_same_law(monkeypatch):
    X, y = reg(4).sample(1500, seed=2)
    monkeypatch.setattr(bootstrap, "QR", 0)
    compressed = numeric.simultaneous_intervals(X, y, 3, draws=4000, intercept=True).maxima
    multipliers = np.random.default_rng(0).standard_normal((1500, 4000))
    plain = by_definition(X, y, numeric.ModelFamily(4, 3), multipliers, intercept=True)
    assert stats.ks_2samp(compressed, plain).pvalue > 0.01


def test_units_and_offsets_do_not_matter():
    X, y = reg(4).sample(90, seed=3)
    multipliers = np.random.default_rng(0).standard_normal((90, 50))
    scale = np.array([1e-150, 1, 1e150, 7])
    plain = numeric.simultaneous_intervals(X, y, 3, multipliers=multipliers, intercept=True)
    scaled = numeric.simultaneous_intervals(X * scale, y, 3, multipliers=multipliers, intercept=True)
    np.testing.assert_allclose(scaled.interval([0, 2]) * scale[[0, 2], None], plain.interval([0, 2]), rtol=1e-9)
    near, far = (
        numeric.simultaneous_intervals(X + shift, y + shift, 3, multipliers=multipliers, intercept=True)
        for shift in (1e5, 1e8)
    )
    np.testing.assert_allclose(far.interval([0, 2]), near.interval([0, 2]), rtol=1e-3)


def test_intervals_match_their_definition():
    X, y = reg(5).sample(60, seed=4)
    default, plain = (numeric.simultaneous_intervals(X, y, 3, draws=199, method=name) for name in ("HC3-t", "HC0"))
    constant, model = np.sort(default.maxima)[189], [3, 0]
    design = X[:, model]
    u = np.linalg.pinv(design)
    coef, residuals = u @ y, y - design @ u @ y
    hc0, alone = np.linalg.norm(u * residuals, axis=1), numeric.fit(X, y, model)
    np.testing.assert_allclose(plain.interval(model), coef[:, None] + np.outer(constant * hc0, [-1, 1]), rtol=1e-8)
    np.testing.assert_allclose(default.naive_interval(model), alone.interval(), rtol=1e-8)
    np.testing.assert_allclose(default.interval(model), alone.interval(1 - 2 * stats.norm.sf(constant)), rtol=1e-8)


@pytest.mark.parametrize("method", ["HC3-t", "HC0"])
@pytest.mark.parametrize("level", [0.5, 0.9, 0.99])
def test_p_values_agree_with_intervals(method, level):
    result = numeric.simultaneous_intervals(*reg(6).sample(70, seed=5), 3, level, draws=300, method=method)
    summaries = [result.summary(model) for model in result.family]
    excluded = np.concatenate([each.interval.prod(axis=1) > 0 for each in summaries])
    adjusted = np.concatenate([each.adjusted_p for each in summaries])
    assert 0 < excluded.mean() < 1
    assert (excluded == (adjusted <= 1 - level)).all()
    assert (adjusted >= np.concatenate([each.naive_p for each in summaries])).all()


def test_the_default_covers_where_hc0_does_not():
    population, covered = reg(5), {"HC3-t": 0, "HC0": 0}
    targets = {model: numeric.beta(population.sigma, population.gamma, model) for model in numeric.ModelFamily(5, 2)}
    for seed in range(100):
        X, y = population.sample(30, seed=seed)
        for method in covered:
            result = numeric.simultaneous_intervals(X, y, 2, draws=200, seed=seed, method=method, threads=1)
            covered[method] += all((np.prod(result.interval(m).T - t, axis=0) < 0).all() for m, t in targets.items())
    assert covered["HC3-t"] >= 91
    assert covered["HC0"] <= 85


def test_the_result_keeps_its_own_data():
    X, y = reg(4).sample(50)
    result = numeric.simultaneous_intervals(X, y, 2)
    before = result.interval([1])
    X[:], y[:] = 0, 0
    assert (result.interval([1]) == before).all()


def test_memory_does_not_grow_with_the_family():
    X, y = reg(24).sample(64)
    peaks = []
    for k in (4, 4, 6):
        tracemalloc.start()
        numeric.simultaneous_intervals(X, y, k, draws=32, threads=1, progress=False)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 3 * peaks[1]  # for 15 times the models
