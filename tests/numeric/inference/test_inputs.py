"""Data frames, the display of results, and the errors for unusable input."""

import numpy as np
import pytest

import numeric
from numeric.generators import reg

pd = pytest.importorskip("pandas")


@pytest.fixture
def data():
    X, y = reg(4).sample(60, seed=1)
    frame = pd.DataFrame(X, columns=list("abcd"), index=[f"r{i}" for i in range(60)])
    return frame, pd.Series(y, frame.index)


@pytest.mark.parametrize("dtype", ["category", "str", object])
def test_a_categorical_column_is_a_group(data, dtype):
    X, y = data
    site = pd.Series(["east", "north", "west"] * 20, X.index, dtype=dtype)
    X.insert(1, "site", site)
    result = numeric.simultaneous_intervals(X, y, 3, intercept=True, forced=["d"])
    coded = np.column_stack([X.a, site == "north", site == "west", X.b, X.c, X.d])
    by_hand = numeric.simultaneous_intervals(coded, y.to_numpy(), 3, intercept=True, forced=[5], groups=[[1, 2]])
    assert list(result.family) == list(by_hand.family)
    assert result.summary(["d", "site"]).names == ("(intercept)", "d", "site[north]", "site[west]")
    np.testing.assert_allclose(result.interval(["d", "site"]), by_hand.interval([5, 1, 2]))
    for model in result.family:
        np.testing.assert_allclose(result.interval(model), by_hand.interval(model))


def test_levels_keep_their_order_and_unused_ones_are_dropped(data):
    X, y = data
    X["dose"] = pd.Categorical([5, 1] * 30, categories=[9, 5, 1])
    X["flag"] = [True, False, False] * 20
    summary = numeric.simultaneous_intervals(X, y, 2, intercept=True).summary(["dose", "flag"])
    assert summary.names == ("(intercept)", "dose[1]", "flag")


def test_table_frame_and_plot(data):
    figures = pytest.importorskip("matplotlib.figure")
    X, y = data
    result = numeric.simultaneous_intervals(X.rename(columns={"a": r"$\a$"}), y, 2)
    summary = result.summary(["c", r"$\a$"])
    assert [line.split()[0] for line in str(summary).splitlines()] == ["Simultaneous", "coef", "c", r"$\a$"]
    assert (summary.to_frame()[["low", "high"]].to_numpy() == result.interval([2, 0])).all()
    ax = summary.plot(figures.Figure().subplots())
    ax.figure.draw_without_rendering()
    drawn = {lines.get_label(): np.array(lines.get_segments())[:, :, 0] for lines in ax.collections}
    assert (drawn["naive"] == summary.naive).all()
    assert (drawn["simultaneous"] == summary.interval).all()


def test_a_standardised_plot_leaves_out_the_intercept(data):
    ax = pytest.importorskip("matplotlib.figure").Figure().subplots()
    summary = numeric.simultaneous_intervals(*data, 2, intercept=True).summary(["b"])
    (segment,) = summary.plot(ax, standardise=True).collections[1].get_segments()
    np.testing.assert_allclose(segment[:, 0], summary.interval[1] / summary.se[1])


@pytest.mark.parametrize(
    ("model", "message"),
    [(["a", "b", "c", "d"], "more than k = 3"), (["b", "c"], "lacks.*'a'"), (["a", "b"], "lacks.*'c'"), (["z"], "'z'")],
)
def test_a_model_outside_the_family_is_refused(data, model, message):
    result = numeric.simultaneous_intervals(*data, 3, forced=["a"], groups=[["b", "c"]])
    with pytest.raises(ValueError, match=message):
        result.interval(model)


def spoil(values, row, entry):
    return [entry if i == row else value for i, value in enumerate(values)]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (lambda X: spoil(X.a**2, 7, np.nan), r"missing value.*row 7 \('r7'\), column 4 \('e'\)"),
        (lambda X: spoil("uv" * 30, 7, None), r"missing value.*row 7 \('r7'\), column 4 \('e'\)"),
        (lambda X: spoil(X.a**2, 7, "n/a"), r"'e' has the text 'n/a' at row 7"),
        (lambda X: spoil(map(str, X.a**2), 7, "?"), r"'e' has the text '\?' at row 7"),
        (lambda X: X.index, "'e' has 60 levels"),
        (lambda X: 0, "'e' is constant"),
        (lambda X: "u", "'e' is constant"),
        (lambda X: 1000 * X.a - X.c * 300, r"columns \('a', 'c', 'e'\) are collinear"),
        (lambda X: 1e-9 * X.b, r"columns \('b', 'e'\) are collinear"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"intercept": True}, {"intercept": True, "forced": ["e"], "method": "HC0"}])
def test_a_bad_column_is_named(data, column, message, options):
    X, y = data
    with pytest.raises(ValueError, match=message):
        numeric.simultaneous_intervals(X.assign(e=column(X)), y, 3, **options)


def test_collinear_forced_columns_are_named(data):
    X, y = data
    for forced in (["a"], ["a", "e"]):
        with pytest.raises(numeric.SingularModelError, match=r"columns \('a', 'e'\) are collinear"):
            numeric.simultaneous_intervals(X.assign(e=3 * X.a + 1), y, 3, forced=forced, intercept=True)


def test_a_column_of_ones_may_be_the_intercept(data):
    X, y = data
    X.insert(0, "one", 1)
    multipliers = np.random.default_rng(0).standard_normal((60, 40))
    own = numeric.simultaneous_intervals(X, y, 3, forced=["one", "a"], multipliers=multipliers)
    added = numeric.simultaneous_intervals(X.iloc[:, 1:], y, 2, forced=["a"], intercept=True, multipliers=multipliers)
    np.testing.assert_allclose(own.interval(["one", "a", "c"]), added.summary(["a", "c"]).interval)


@pytest.mark.parametrize("response", [lambda X: 0 * X.a + 3, lambda X: 0 * X.a])
def test_a_constant_response_has_estimates_and_no_intervals(data, response):
    table = numeric.simultaneous_intervals(data[0], response(data[0]), 2, intercept=True).summary(["a"])
    np.testing.assert_allclose(table.coef, [response(data[0]).mean(), 0], atol=1e-12)
    assert np.isnan(table.interval).all() and np.isnan(table.p).all()


def test_too_few_rows(data):
    with pytest.raises(ValueError, match=r"too few rows.*need 5, but X has 4"):
        numeric.simultaneous_intervals(data[0][:4], data[1][:4], 3, intercept=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": 95}, "level"),
        ({"draws": 10}, "at least 19 draws"),
        ({"draws": 10**9}, "at most"),
        ({"seed": -1}, "seed"),
        ({"method": "HC9"}, "method"),
        ({"multipliers": np.ones((50, 60))}, "shape"),
        ({"threads": 0}, "threads"),
        ({"client": "cluster"}, "Client"),
    ],
)
def test_a_bad_option_is_named(data, options, message):
    with pytest.raises(ValueError, match=message):
        numeric.simultaneous_intervals(*data, 2, **options)


def test_a_huge_family_is_refused_with_its_size_and_time():
    X, y = reg(100).sample(200)
    with pytest.raises(numeric.TooManyModelsError, match=r"19,415,908,147,835 models, in an estimated \S+ years"):
        numeric.simultaneous_intervals(X, y, 10, threads=1)
    with pytest.raises(numeric.TooManyModelsError, match=r"about 10\^30 models"):
        numeric.posi_constant(X, 100)
