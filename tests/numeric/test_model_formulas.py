"""Formulas: their columns, what they may evaluate, and new rows."""

import pickle

import numpy as np
import pandas as pd
import pytest

import numeric
from numeric._core.dataset import read

rng = np.random.default_rng(1)
a, b, y = rng.normal(size=(3, 30))
g, n = np.array(["w", "u", "v"] * 10), np.array([100, 120] * 15, np.int8)
COLUMNS = {"y": y, "a": a, "b c": b, "g": g, "n": n}
DATA = pd.DataFrame(COLUMNS)


@pytest.mark.parametrize("maker", ["builtins.dict", "pandas.DataFrame", "polars.DataFrame", "pyarrow.table"])
def test_a_formula_codes_a_table_as_the_table_is_coded(maker):
    package, name = maker.split(".")
    data = getattr(pytest.importorskip(package), name)(COLUMNS)
    by_formula, by_table = numeric.fit("y ~ .", data), numeric.fit(DATA.iloc[:, 1:], y, intercept=True)
    assert by_formula.names == by_table.names == ("a", "b c", "g[v]", "g[w]", "n")
    assert [by_formula.intercept, *by_formula.coef] == pytest.approx([by_table.intercept, *by_table.coef])


@pytest.mark.parametrize(
    ("terms", "columns"),
    [
        ("0 + g", {"g[u]": g == "u", "g[v]": g == "v", "g[w]": g == "w"}),
        ("a + a:g", {"a": a, "a:g[v]": a * (g == "v"), "a:g[w]": a * (g == "w")}),
        ("I(n**2) + np.exp(`b c`)", {"I(n ** 2)": n.astype(float) ** 2, "np.exp(`b c`)": np.exp(b)}),
        ("C(n) + I(g == 'u')", {"C(n)[120]": n == 120, "I(g == 'u')": g == "u"}),
        ("C(g, Treatment('w'))", {f"C(g, Treatment('w'))[{level}]": g == level for level in "uv"}),
        ("1", {}),
    ],
)
def test_the_columns_of_a_formula(terms, columns):
    data = read(f"y ~ {terms}", DATA)
    assert (data.names, data.intercept) == (tuple(columns), not terms.startswith("0"))
    assert data.X.T.tolist() == [values.tolist() for values in columns.values()]
    assert pickle.loads(pickle.dumps(data.coder))(DATA.iloc[[4], 1:]).tolist() == data.X[[4]].tolist()


def test_a_term_enters_whole():
    fits = numeric.fit_all("y ~ a * g", DATA, 3)
    assert list(fits) == [(0,), (0, 1, 2), (0, 3, 4), (1, 2), (3, 4)]
    assert fits["a", "g : a"] == pytest.approx(numeric.fit("y ~ a + a:g", DATA).coef)
    assert fits[[True, True, False]] == pytest.approx(fits["a", "g[T.v]", "g[w]"])


def test_without_an_option_for_it_the_intercept_is_a_column():
    sample = numeric.moments("y ~ a", DATA)
    assert sample.names == ("(intercept)", "a")
    assert numeric.beta(sample.sigma, sample.gamma) == pytest.approx(np.polyfit(a, y, 1)[::-1])
    assert numeric.risk("y ~ a", DATA, {"a": 1, "Intercept": 2}) == pytest.approx(np.mean((y - a - 2) ** 2))
    holed = DATA.assign(a=DATA.a.mask(b > 1))
    expected = numeric.missing_data_moments(np.column_stack([np.ones(30), holed.a]), y).sigma
    assert numeric.missing_data_moments("y ~ a", holed).sigma.to_numpy() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ holed", r"missing value \(NaN\) at row 1, column 5 \('holed'\)"),
        ("y ~ I(holed > 0)", "missing value"),
        ("holed ~ a", "missing value"),
        ("y ~ log(n - 100)", r"log\(n - 100\) is not finite at row 0"),
        ("y ~ C(log(a) > 0)", "not finite"),
        ("y ~ C(g, levels=['u', 'v'])", "does not know: {'w'}"),
        ("y ~ A", "names 'A', but the columns are"),
        ("g ~ a", "response must be one column of numbers"),
        ("a + g", "the response, then ~"),
        ("y ~ a +", "cannot be used"),
        ("y ~ a | g", "cannot be used"),
        ("y ~ y + a", "both sides"),
        ("y ~ a + a^2", r"write I\(a\*\*2\)"),
        ("y ~ I(a^2)", r"power with \*\*"),
        ("y ~ I((a > 0) + (n > 100))", "to count conditions"),
        ("I(g == 'U') ~ a", "no level 'U'"),
        ("y ~ b c", "backticks"),
        ("y ~ print(a)", "its functions are"),
        ("np.load(a) ~ a", "its functions are"),
        ("y ~ I(a.values)", "only columns, numbers"),
        ("y ~ I([v for v in a])", "only columns, numbers"),
        ("y ~ exp(a, n)", "number of arguments"),
        ("y ~ I(a + 9**9**9)", "constant as a number"),
        ("y ~ poly(a, 1000000)", "at most 100"),
        ("y ~ (a + g + n)**40", "more than 20,000 terms"),
    ],
)
def test_a_faulty_formula_is_explained(formula, message):
    with pytest.raises(ValueError, match=message):
        numeric.fit(formula, DATA.assign(holed=[1, None] * 15))


def test_the_intercept_option_must_agree():
    with pytest.raises(ValueError, match="'- 1' for none"):
        numeric.fit("y ~ a", DATA, intercept=False)
