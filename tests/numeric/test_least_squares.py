"""`fit`, `fit_all` and `fit_stream` against certified values, other packages and one another."""

import json
import math
from itertools import combinations

import numpy as np
import pytest
from scipy.linalg import solve_triangular

import numeric
from numeric.regression import subsets

NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius", *(f"Wampler{i}" for i in range(1, 6))]


@pytest.fixture(params=["numpy", "kernel", "kernel in branches"])
def engine(request, monkeypatch):
    """Send inputs of any size down each path of `fit_all`."""
    monkeypatch.setattr(subsets, "ENUMERATED_MODELS", math.inf if request.param == "numpy" else 0)
    if request.param == "kernel in branches":
        monkeypatch.setattr(subsets, "BRANCH_MODELS", 5)
        monkeypatch.setattr(subsets, "SMALL_ENTRIES", 0)


def least_squares(X, y, model, intercept=False):
    design = np.column_stack([np.ones((len(X), int(intercept))), X[:, model]])
    return np.linalg.lstsq(design, y)[0][int(intercept) :]


def nist(reference, name):
    certified = json.loads((reference / "nist/certified.json").read_text())["sets"][name]
    data = np.loadtxt(reference / f"nist/{name}.csv", delimiter=",", skiprows=1)
    powers = [int(term[1:]) for term in certified["terms"]]
    X = np.column_stack([np.ones(len(data)), data[:, 1:]]) if name == "Longley" else data[:, 1:] ** powers
    return X, data[:, 0], np.array(certified["coef"], float)


@pytest.mark.parametrize("name", NIST)
def test_nist_digits(reference, name, engine):
    X, y, certified = nist(reference, name)
    Q, R = np.linalg.qr(X)
    p = X.shape[1]
    answers = solve_triangular(R, Q.T @ y), numeric.fit(X, y).coef, numeric.fit_all(X, y, p)[range(p)]
    lapack, *ours = (np.abs(coef / certified - 1).max() for coef in answers)
    assert max(ours) <= max(1e-11, 10 * lapack)
    assert name != "Filip" or max(ours) < 1e-7


def test_errors_match_r_sandwich(reference):
    published = json.loads((reference / "sandwich.json").read_text())
    y, income = np.loadtxt(reference / "publicschools.csv", delimiter=",", skiprows=1, usecols=(1, 2)).T
    for cov in ("HC0", "HC1", "HC2", "HC3"):
        result = numeric.fit(income[:, None] ** [0, 1, 2], y, cov=cov)
        assert result.coef == pytest.approx(published["publicschools"]["coef"], rel=1e-10)
        assert result.se == pytest.approx(published["publicschools"][cov], rel=1e-10)
    data = np.loadtxt(reference / "investment.csv", delimiter=",", skiprows=1)
    result = numeric.fit(data[:, 1:], data[:, 0], cov="newey-west", lags=4, intercept=True)
    assert result.se == pytest.approx(published["investment"]["newey_west_lag4_no_prewhite_no_adjust"][1:], rel=1e-10)


@pytest.mark.parametrize("cov", ["HC0", "HC1", "HC2", "HC3", "newey-west"])
def test_the_summary_table_matches_statsmodels(cov):
    sm = pytest.importorskip("statsmodels.api")
    X, y = numeric.reg(5).sample(100)
    options = {"cov_type": "HAC", "cov_kwds": {"maxlags": 4}} if cov == "newey-west" else {"cov_type": cov}
    theirs = sm.OLS(y, sm.add_constant(X[:, [3, 0]])).fit(**options)
    ours = numeric.fit(X, y, [3, 0], cov, intercept=True)
    expected = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int(0.1)])
    shared = slice(3 if cov == "HC3" else None)  # The default has intervals of its own.
    assert ours.to_frame(0.9).to_numpy()[:, shared] == pytest.approx(expected[:, shared], rel=1e-9)
    assert ours.covariance == pytest.approx(theirs.cov_params()[1:, 1:])
    assert [line.split()[0] for line in str(ours).splitlines()[2:5]] == ["(intercept)", "x3", "x0"]


def test_an_intercept_gives_the_centred_form():
    X, y = numeric.reg(4).sample(60)
    X = X + 1e6
    centred, result = numeric.moments(X, y, centred=True), numeric.fit(X, y, [0, 2], intercept=True)
    assert result.coef == pytest.approx(numeric.beta(centred.sigma, centred.gamma, [0, 2]), rel=1e-8)
    expected = numeric.influence(X - X.mean(axis=0), y - y.mean(), centred.sigma, centred.gamma, [0, 2])
    assert result.influence == pytest.approx(expected, abs=1e-6)
    assert numeric.fit_all(X, y, 2, intercept=True).intercept([0, 2]) == pytest.approx(result.intercept)


def test_errors_that_do_not_exist_are_refused_but_the_coefficients_stand():
    lone = numeric.fit([[1, 0], [1, 0], [1, 0], [1, 1]], [1, 2, 3, 7])
    assert lone.coef == pytest.approx([2, 5])
    assert np.isnan(lone.se).tolist() == [False, True]
    assert "row 3 has leverage 1" in str(lone)
    with pytest.raises(numeric.StandardErrorsError, match="fit 2 rows exactly"):
        _ = numeric.fit(np.eye(2), [1, 2], cov="HC0").se


@pytest.mark.parametrize("seed", range(25))
def test_every_model_of_a_random_family(seed, engine):
    rng = np.random.default_rng(seed)
    p = int(rng.integers(4, 12))
    k, intercept, shuffled = int(rng.integers(4, min(p, 10) + 1)), seed % 3 == 0, rng.permutation(p).tolist()
    k = min(k, 4) if seed % 5 else k
    forced, groups = shuffled[: seed % 2], [shuffled[1:4]] if seed % 4 > 1 else []
    X = rng.standard_normal((int(rng.choice([k + 2, 30, 1100])), p)) + 3 * (seed % 7 == 0)
    y, units = rng.standard_normal(len(X)), 10.0 ** rng.integers(-30, 30, p)
    models = [
        model
        for size in range(1, k + 1)
        for model in combinations(range(p), size)
        if set(forced) <= set(model) and all(len(set(group) & set(model)) in (0, 3) for group in groups)
    ]
    options = {"forced": forced, "groups": groups, "intercept": intercept}
    fits = numeric.fit_all(X * units, y, k, **options)
    streamed = [pair for batch in numeric.fit_stream(X * units, y, k, **options) for pair in zip(*batch, strict=True)]
    assert len(fits) == len(models)
    assert sorted(fits) == sorted(tuple(model) for model, _ in streamed) == sorted(models)
    for model, coef in streamed:
        np.testing.assert_allclose(fits[model[::-1]], coef[::-1], rtol=1e-14)
        np.testing.assert_allclose(coef * units[model], least_squares(X, y, model, intercept), rtol=1e-8, atol=1e-11)


def test_nearly_collinear_submodels_keep_their_digits(engine):
    rng = np.random.default_rng(1)
    X = rng.standard_normal((40, 1)) + 1e-7 * rng.standard_normal((40, 5))
    fits = numeric.fit_all(X, X[:, 1] - 2 * X[:, 3], 3)
    assert fits[1, 3] == pytest.approx([1, -2], abs=1e-7)
    assert fits[0, 1, 3] == pytest.approx([0, 1, -2], abs=1e-7)


def test_collinear_columns_are_named(engine):
    X, y = numeric.reg(6).sample(3000)
    X[:, 4] = 0.1 * X[:, 0] - 7e3 * X[:, 2]
    for call in (
        lambda: numeric.fit(X, y),
        lambda: numeric.fit_all(X, y, 4),
        lambda: list(numeric.fit_stream(X, y, 4)),
    ):
        with pytest.raises(numeric.SingularModelError, match=r"columns \(0, 2, 4\) are collinear") as caught:
            call()
        assert caught.value.columns == (0, 2, 4)
    fits = numeric.fit_all(X, y, 4, skip_singular=True)
    sound = [model for model in numeric.ModelFamily(6, 4) if not {0, 2, 4} <= set(model)]
    assert (list(fits), len(fits), fits.skipped) == (sound, len(sound), 4)
    assert sum(len(batch.models) for batch in fits.batches()) == len(sound)
    assert fits[1, 2, 3, 5] == pytest.approx(least_squares(X, y, [1, 2, 3, 5]))
    with pytest.raises(KeyError, match="is singular"):
        fits[0, 2, 4]


@pytest.mark.parametrize("call", [numeric.fit, lambda X, y, **options: numeric.fit_all(X, y, 3, **options)])
def test_other_singular_models(call, engine):
    X, y = numeric.reg(3).sample(20)
    with pytest.raises(numeric.SingularModelError, match="column 1 is zero"):
        call(X * [1, 0, 1], y)
    with pytest.raises(numeric.SingularModelError, match="column 1 is zero after centring"):
        call(X * [1, 0, 1] + 0.1, y, intercept=True)
    with pytest.raises(numeric.SingularModelError, match=r"\(0, 1\) are collinear.*after centring"):
        call(X[:, [0, 0, 2]] + [0, 1e6, 0], y, intercept=True)
    with pytest.raises(numeric.SingularModelError, match="3 coefficients, but the data have 2 rows"):
        call(X[:2], y[:2])
    with pytest.raises(numeric.SingularModelError, match="coefficients, but the data have 1 row"):
        call(X[:1], y[:1], intercept=True)


def test_more_columns_than_rows(engine):
    X, y = numeric.reg(20).sample(6)
    assert numeric.fit_all(X, y, 3)[4, 18, 19] == pytest.approx(least_squares(X, y, [4, 18, 19]))


def test_a_model_outside_the_family_is_a_key_error():
    fits = numeric.fit_all(*numeric.reg(5).sample(20), 3, forced=[0], groups=[[1, 2]])
    for model, reason in (((3,), "lacks"), ((0, 1), "lacks"), ((0, 1, 2, 3), "more than k"), ((0, 9), "column 9")):
        assert model not in fits
        with pytest.raises(KeyError, match=reason):
            fits[model]


def test_a_huge_family_is_refused_with_its_count_but_streams():
    X, y = numeric.reg(40).sample(100)
    with pytest.raises(numeric.TooManyModelsError, match=r"1,099,511,627,775 models.*fit_stream"):
        numeric.fit_all(X, y, 40)
    models, coef = next(numeric.fit_stream(X, y, 40))
    assert coef[0] == pytest.approx(least_squares(X, y, models[0]))
