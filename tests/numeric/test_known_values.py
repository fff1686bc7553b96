"""A counterpart of each comparison with published values, on data that a formula gives, so that it never skips."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from scipy import optimize
from scipy.linalg import solve_triangular

import numeric
from numeric.regression import subsets


def rational(values):
    rows = np.reshape(values, (len(values), -1)).tolist()
    return fmpq_mat([[fmpq(*Fraction(entry).as_integer_ratio()) for entry in row] for row in rows])


def rounded(matrix):
    return np.array([[float(entry) for entry in row] for row in matrix.tolist()])


def hard_problems():
    """Problems of the kinds in NIST's Statistical Reference Datasets. The first two are Wampler's, by his formulas."""
    x, filip, years = np.arange(21.0)[:, None], np.linspace(-8.8, -3.1, 82), np.arange(1947.0, 1963)
    quintic = x ** np.arange(6)
    trends = [years**0, years, *(scale * (years - 1900 + np.sin(j * years) / 9) for j, scale in ((1, 2), (2, 5e3)))]
    return {
        "Wampler1": (quintic, quintic.sum(axis=1)),
        "Wampler2": (quintic, quintic @ 0.1 ** np.arange(6)),
        "large residuals": (quintic, quintic.sum(axis=1) + 1e5 * (-1) ** np.arange(21)),
        "degree 10": (filip[:, None] ** np.arange(11), 0.85 + np.tanh(filip + 6) / 15),
        "collinear trends": (np.column_stack(trends), 6e4 + 700 * (years - 1947) + 300 * np.cos(years)),
        "no intercept": (x + 60, x[:, 0] + 130),
    }


@pytest.mark.parametrize("name", hard_problems())
@pytest.mark.parametrize(("enumerated", "small"), [(math.inf, 2**15), (0, 2**15), (0, 0)])
def test_digits_against_rational_arithmetic(name, enumerated, small, monkeypatch):
    monkeypatch.setattr(subsets, "ENUMERATED_MODELS", enumerated)
    monkeypatch.setattr(subsets, "SMALL_ENTRIES", small)
    X, y = hard_problems()[name]
    A, (Q, R) = rational(X), np.linalg.qr(X)
    exact = rounded((A.transpose() * A).solve(A.transpose() * rational(y)))[:, 0]
    answers = solve_triangular(R, Q.T @ y), numeric.fit(X, y).coef, numeric.fit_all(X, y)[range(X.shape[1])]
    lapack, *ours = (np.abs(coef / exact - 1).max() for coef in answers)
    assert max(ours) <= max(1e-9 if name == "Wampler1" else 1e-11, 10 * lapack)


@pytest.mark.parametrize("cov", ["HC0", "HC1", "HC2", "HC3", "newey-west"])
def test_standard_errors_against_rational_arithmetic(cov):
    t = np.arange(1, 25)
    X, y = (t**1.5)[:, None] ** [0, 1, 2], t * np.sin(t) + t
    A = rational(X)
    weights = (A.transpose() * A).inv() * A.transpose()
    residuals = rounded(rational(y) - A * weights * rational(y))[:, 0]
    room = 1 - rounded(A * weights).diagonal()
    factor = {"HC1": 24 / 21, "HC2": 1 / room, "HC3": 1 / room**2}.get(cov, 1)
    lags = 4 if cov == "newey-west" else None
    bartlett = np.maximum(1 - np.abs(t - t[:, None]) / (1 + (lags or 0)), 0)
    scores = rounded(weights) * residuals * np.sqrt(factor)
    expected = np.sqrt((scores @ bartlett @ scores.T).diagonal())
    assert numeric.fit(X, y, cov=cov, lags=lags).se == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(("p", "k"), [(13, 4), (13, 9), (60, 5)])
def test_sparse_eigenvalues_of_a_shuffled_path(p, k):
    """The extreme blocks are paths of k nodes, whose eigenvalues are 2 cos(j pi / (k + 1))."""
    order = np.random.default_rng(0).permutation(p)
    A = (np.eye(p) + 0.4 * (np.eye(p, k=1) + np.eye(p, k=-1)))[np.ix_(order, order)]
    spread = 0.8 * math.cos(math.pi / (k + 1))
    assert numeric.rip(A, k).value == pytest.approx(1 + spread, rel=1e-11)
    assert numeric.sparse_min_eigenvalue(A, k).value == pytest.approx(1 - spread, rel=1e-11)


def test_sparse_eigenvalues_of_one_factor():
    """A block of I + vv' has the top eigenvalue 1 + |v(M)|^2."""
    v = np.sin(np.arange(101.0) ** 2)
    for k in (5, 10):
        assert numeric.rip(np.eye(101) + np.outer(v, v), k).value == pytest.approx(1 + np.sort(v**2)[-k:].sum())


def test_the_posi_constant_of_two_correlated_columns():
    """In the plane the error has a uniform angle, and its length exceeds r with probability exp(-r^2 / 2)."""
    angles = np.linspace(0, math.pi, 2000, endpoint=False)
    contrasts = np.array([0, 0.6, math.pi / 2, 0.6 + math.pi / 2])
    largest = np.abs(np.cos(angles[:, None] - contrasts)).max(axis=1)
    exact = optimize.brentq(lambda K: np.exp(-((K / largest) ** 2) / 2).mean() - 0.05, 1, 4)
    found = numeric.posi_constant([[1, math.cos(0.6)], [0, math.sin(0.6)]], 2, draws=10_000)
    assert found == pytest.approx(exact, abs=0.003)


def test_max_t_draws_of_disjoint_groups():
    """Each coefficient is a group's mean in every model, so each t is a sum over one group."""
    group, y = np.arange(30) % 3, np.cos(np.arange(30.0) ** 2)
    X, multipliers = np.eye(3)[group], np.sin(np.outer(np.arange(1, 31), np.arange(1, 51)))
    scores = X * (y - (y @ X / 10)[group])[:, None]
    expected = np.abs(scores.T @ multipliers / np.linalg.norm(scores, axis=0)[:, None]).max(axis=0)
    result = numeric.simultaneous_intervals(X, y, 3, method="HC0", multipliers=multipliers)
    assert result.maxima == pytest.approx(expected, rel=1e-10)
