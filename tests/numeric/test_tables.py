"""Tables of pandas, Polars and Arrow are read alike: factors, labels, missing values and the numbering of columns."""

import pickle
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

import numeric
from numeric._core.dataset import read

N = 36
rng = np.random.default_rng(0)
a, b, y = rng.normal(size=(3, N))
g, h = np.array(["w", "u", "v"] * 12), np.array(["p", "p", "p", "q"] * 9)
ONE, DAYS = np.ones(N), [date(2020, 1, 1) + timedelta(day) for day in range(N)]


def least_squares(*columns):
    return pytest.approx(np.linalg.lstsq(np.column_stack(columns).astype(float), y)[0])


@pytest.fixture(params=["pandas.DataFrame", "polars.DataFrame", "pyarrow.table", "pyarrow.record_batch"])
def table(request):
    package, maker = request.param.split(".")
    make = getattr(pytest.importorskip(package), maker)
    return lambda **columns: make({name: np.asarray(values).tolist() for name, values in columns.items()})


def test_a_factor_has_one_numbering_everywhere(table):
    X = table(g=g, a=a, b=b)
    fits = numeric.fit_all(X, y, 3, intercept=True)
    assert fits.names == numeric.moments(X, y, centred=True).names == ("g[v]", "g[w]", "a", "b")
    assert list(fits) == [(0, 1), (0, 1, 2), (0, 1, 3), (2,), (2, 3), (3,)]
    for model in fits:
        names = [fits.names[column] for column in model]
        for form in (model, list(model), names):
            one = numeric.fit(X, y, form, intercept=True)
            assert (one.model, list(one.names)) == (model, names)
            assert one.coef == pytest.approx(fits[form])
    one = numeric.fit(X, y, ["b", "g"], intercept=True)
    assert [one.intercept, *one.coef] == least_squares(ONE, b, g == "v", g == "w")
    assert pickle.loads(pickle.dumps(fits))[pickle.loads(pickle.dumps(one.model))] == pytest.approx(one.coef)
    with pytest.raises(ValueError, match="could be the column 'b' or column number 2, 'a'"):
        numeric.fit(X, y, [2], intercept=True)


def test_without_an_intercept_a_factor_has_every_level(table):
    X = table(a=a, g=g, h=h)
    assert numeric.fit(X, y).coef == least_squares(a, g == "u", g == "v", g == "w", h == "q")
    assert numeric.fit(X, y, ["h"]).coef == least_squares(h == "p", h == "q")
    assert numeric.fit(table(h=h, one=ONE), y).names == ("h[q]", "one")
    with pytest.raises(ValueError, match="first level of 'h' by 0"):
        numeric.fit_all(X, y, 4)
    assert len(numeric.fit_all(X, y, 5, forced=["g"])) == 4


def test_columns_outside_the_model_are_ignored(table):
    X = table(id=[f"r{i}" for i in range(N)], day=DAYS, note=[None, "x", "7"] * 12, c=[None, *b[1:]], a=a)
    assert numeric.fit(X, y, ["a"]).coef == least_squares(a)
    assert numeric.fit(X, y, [False, False, False, False, True]).coef == least_squares(a)
    for name, message in (
        ("id", "36 levels in 36 rows"),
        ("day", "must hold real numbers"),
        ("note", r"missing value at row 0, column 2 \('note'\)"),
        ("c", r"missing value \(NaN\) at row 0, column 3 \('c'\)"),
    ):
        with pytest.raises(ValueError, match=message):
            numeric.fit(X, y, [name])


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["u", "v", " "] * 12, "missing value at row 2"),
        (["1,5", "2,5", "n/a"] * 12, "text 'n/a' at row 2 among numbers"),
        ([True, None, False] * 12, "missing value .* at row 1"),
        ([1, 2, None] * 12, "missing value .* at row 2"),
    ],
)
def test_a_faulty_column_is_named(table, column, message):
    with pytest.raises(ValueError, match=message):
        numeric.moments(table(a=a, e=column), y)


def test_moments_carry_names(table):
    X = table(a=a, b=b, flag=a > b)
    sample = numeric.moments(X, y)
    assert numeric.beta(sample.sigma, sample.gamma, ["flag", "a"]) == least_squares(a > b, a)
    coded = numeric.moments(table(a=a, h=h), y)
    assert numeric.beta(coded.sigma, coded.gamma, ["h"]) == least_squares(h == "p", h == "q")
    worst = numeric.rip(sample.sigma - np.diag([0, 9, 0]), 1)
    assert worst.names == numeric.fit(table(b=b, a=a), y, worst.model).names == ("b",)
    with pytest.raises(ValueError, match="name their columns differently"):
        numeric.beta(sample.sigma, numeric.moments(table(b=b, a=a, flag=a > b), y).gamma)


def test_labelled_arguments_are_matched_by_label(table):
    X, theta = table(a=a, b=b), pd.Series({"b": 2.0, "a": 0.5})
    for labelled in (theta, dict(theta)):
        assert numeric.risk(X, y, labelled) == pytest.approx(np.mean((y - a / 2 - 2 * b) ** 2))
        assert numeric.m_risk(X, y > 0, labelled) == numeric.m_risk(X, y > 0, [0.5, 2])
        noisy = numeric.additive_noise_moments(X, y, labelled).sigma
        assert np.diag(numeric.moments(X, y).sigma - noisy) == pytest.approx([0.5, 2])
    hessian = pd.DataFrame([[2, 0], [0, 1]], theta.index, theta.index)
    by_label, by_place = (numeric.m_terms(X, y > 0, [0, 0], population_hessian=J) for J in (hessian, np.diag([1, 2])))
    assert by_label.Delta == by_place.Delta
    assert numeric.fit(X, y, theta > 1).names == ("b",)
    with pytest.raises(ValueError, match=r"theta has the labels \['b', 'c'\]"):
        numeric.risk(X, y, {"b": 1, "c": 1})


@pytest.mark.parametrize("place", [0, 2])
def test_a_constant_column_is_in_every_model(place):
    X = np.insert(np.column_stack([a, b]), place, 1, axis=1)
    for family in (numeric.fit_all(X, y, 2), numeric.m_fit_all(X, y > 0, 2)):
        assert sorted(family) == sorted(tuple(sorted({place, other})) for other in range(3))


def test_an_integer_is_refused_where_label_and_position_differ():
    X = pd.DataFrame({1: a, 2: b, 3: a * b})
    with pytest.raises(ValueError, match="could be the column '1' or column number 1, '2'"):
        numeric.fit(X, y, [1, 2])
    sample = numeric.moments(X, y)
    with pytest.raises(ValueError, match="could be the column '1'"):
        numeric.beta(sample.sigma, sample.gamma, [1, 2])
    assert numeric.fit(X, y, ["1", "2"]).coef == least_squares(a, b)
    assert dict(numeric.fit_all(X, y, 2))[1, 2] == least_squares(b, a * b)


def test_declared_levels_keep_their_order():
    pl, pa = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    declared = pd.DataFrame({"g": pd.Categorical(g, ["z", "v", "w", "u"])})
    enum = pl.DataFrame({"g": pl.Series(g, dtype=pl.Enum(["z", "v", "w", "u"]))})
    for X in (declared, pa.table(declared), enum, enum.to_arrow()):
        assert numeric.fit(X, y, intercept=True).names == ("g[w]", "g[u]")
    for X in (
        pl.DataFrame({"g": pl.Series(g, dtype=pl.Categorical)}),
        pa.table({"g": pa.array(g).dictionary_encode()}),
    ):
        assert numeric.fit(X, y, intercept=True).names == ("g[v]", "g[w]")


def test_a_bare_categorical_is_a_factor():
    assert numeric.fit(pd.Categorical([5, 1, 9] * 12), y).coef == least_squares(g == "u", g == "w", g == "v")
    with pytest.raises(ValueError, match="y must hold real numbers, but has categories"):
        numeric.fit(a, pd.Categorical([5, 1, 9] * 12))


def test_arrow_nulls_and_stored_indexes():
    pl, pa = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    with pytest.raises(ValueError, match="missing value at row 1"):
        numeric.fit(pa.table({"g": pa.array([3, None, 4] * 12).dictionary_encode()}), y)
    shuffled = pd.DataFrame({"a": a}, rng.permutation(N))
    for X in (pa.table(shuffled), pa.table(shuffled.rename_axis("id")), pl.from_arrow(pa.table(shuffled))):
        assert numeric.fit(X, y).names == ("a",)
    with pytest.raises(ValueError, match="out of order"):
        read(pa.table(shuffled.set_axis(pd.to_datetime(DAYS)[shuffled.index])), y).require_time_order("it")
    with pytest.raises(ValueError, match="collect it first"):
        numeric.fit(pl.LazyFrame({"a": a}), y)


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(DAYS),
        pd.date_range("2020", periods=N, tz="UTC"),
        pd.period_range("2020", periods=N, freq="M"),
        pd.MultiIndex.from_arrays([g, pd.to_datetime(DAYS)]),
    ],
)
def test_shuffled_dates_are_refused_by_newey_west(index):
    X = pd.DataFrame({"a": a}, index)
    assert numeric.fit(X[::-1], y[::-1], cov="newey-west").se == pytest.approx(numeric.fit(a, y, cov="newey-west").se)
    for shuffled in ((X.sample(frac=1, random_state=0), y), (a, X.a.sample(frac=1, random_state=0))):
        with pytest.raises(ValueError, match="time order"):
            numeric.fit(*shuffled, cov="newey-west")


def test_options_may_name_columns(table):
    data = read(table(w=b**2, firm=g, a=a), y, weights="w", cluster="firm")
    assert data.names == ("a",)
    assert data.weights == pytest.approx(b**2)
    assert data.cluster.tolist() == read(a, y, cluster=list(g)).cluster.tolist() == [2, 0, 1] * 12
    with pytest.raises(ValueError, match="cluster has a missing value at row 1"):
        read(a, y, cluster=[1, None, 2] * 12)


@pytest.mark.parametrize(
    "estimator",
    [
        numeric.median_of_means_moments,
        lambda X, y: numeric.trimmed_moments(X, y, 2),
        lambda X, y: numeric.additive_noise_moments(X, y, 0.1),
        lambda X, y: numeric.missing_data_moments(X.assign(a=X.a.mask(b > 1)), y),
        lambda X, y: numeric.missing_data_moments(X.assign(a=X.a.mask(b > 1)), y, 0.1),
    ],
)
@pytest.mark.parametrize("constant", [2.0, h])
def test_slopes_do_not_change_with_a_shift(estimator, constant):
    plain, shifted = (estimator(pd.DataFrame({"a": a + s, "b": b - 3 * s, "c": constant}), y + s) for s in (0, 50))
    assert numeric.beta(shifted.sigma, shifted.gamma)[:2] == pytest.approx(numeric.beta(plain.sigma, plain.gamma)[:2])


def test_untrimmed_moments_are_the_sample_moments():
    X = np.column_stack([a + 5, 2 * ONE, b])
    for robust in (numeric.trimmed_moments(X, y, 0), numeric.median_of_means_moments(X, y, blocks=1)):
        assert robust.sigma == pytest.approx(X.T @ X / N)
        assert robust.gamma == pytest.approx(X.T @ y / N)


def test_overlapping_jobs_restore_the_threads_of_blas():
    from threadpoolctl import threadpool_info, threadpool_limits

    from numeric._core.threads import one_blas_thread

    def fewest():
        return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    with threadpool_limits(2, "blas"):
        before, first, second = fewest(), one_blas_thread(), one_blas_thread()
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert fewest() == 1
        second.__exit__(None, None, None)
        assert fewest() == before


@pytest.fixture
def survey():
    rng = np.random.default_rng(0)
    columns = {
        "age": pd.array(rng.integers(20, 70, 60), dtype="Int64"),
        "height": rng.normal(170, 9, 60).astype(np.float32),
        "smoker": rng.random(60) < 0.4,
        "region": pd.Categorical(rng.choice(["east", "north", "west"], 60)),
        "income": rng.normal(50, 5, 60),
    }
    return pd.DataFrame(columns, index=[f"id{i}" for i in range(60)])


def test_names_are_carried_into_results(survey):
    frame, income = pd.get_dummies(survey.drop(columns="income"), drop_first=True), survey["income"]
    plain = numeric.fit(frame.to_numpy(float), income.to_numpy(), [2, 0], intercept=True)
    named = numeric.fit(frame, income, ["smoker", "age"], intercept=True)
    assert (named.names, named.model) == (("smoker", "age"), (2, 0))
    assert named.to_frame().loc["age", "se"] == pytest.approx(plain.se[1])
    region = {"region": frame.columns[frame.columns.str.startswith("region")]}
    fits = numeric.fit_all(frame, survey[["income"]], 3, forced=["age"], groups=region, intercept=True)
    assert fits["smoker", "age"] == pytest.approx(plain.coef)
    assert ("age", "region_north", "region_west") in fits and ("age", "region_north") not in fits
    for sample in (numeric.moments(frame, income), numeric.trimmed_moments(frame, income, 1)):
        assert numeric.rip(sample.sigma, 2).names == numeric.sparse_norm(sample.gamma, 2).names == ("age", "height")
        assert numeric.beta(sample.sigma, sample.gamma, ["age"]) == sample.gamma["age"] / sample.sigma.loc["age", "age"]
    assert numeric.m_fit(survey["age"], survey["smoker"]).names == ("age",)


def test_faults_in_a_frame_are_named(survey):
    income, numbers = survey["income"], survey[["age", "height"]].copy()
    holed = numbers.copy()
    holed.loc["id7", "age"] = pd.NA
    for frame, response, message in (
        (numbers.assign(day=pd.Timestamp(2020, 1, 1)), income, "Datetime in column 'day'"),
        (holed, income, r"missing value \(NaN\) at row 7 \('id7'\), column 0 \('age'\)"),
        (numbers, income.sort_values(), "different row labels"),
        (numbers, "income", "y must be an array"),
        (survey[["age", "age"]], income, "more than one column named 'age'"),
        (numbers.assign(months=12 * numbers["age"]), income, r"columns \('age', 'months'\) are collinear"),
    ):
        with pytest.raises(ValueError, match=message):
            numeric.fit(frame, response)
    with pytest.raises(ValueError, match=r"'Age', but the columns are \['age', 'height'\]"):
        numeric.fit(numbers, income, ["Age"])
    with pytest.raises(ValueError, match="X and weights have different row labels"):
        numeric.m_fit(numbers, survey["smoker"], weights=income.sort_values())
    with pytest.raises(ValueError, match="X and probabilities have different row labels"):
        numeric.marginal_psi_norm(numbers, income, 1, income.sort_values() / income.sum())
    sample = numeric.moments(numbers, income)
    with pytest.raises(ValueError, match="name their columns differently"):
        numeric.beta(sample.sigma, sample.gamma[::-1])
    with pytest.raises(ValueError, match="different orders"):
        numeric.rip(sample.sigma[::-1], 1)
    assert numeric.missing_data_moments(holed, income).names == ("age", "height")
