"""Input as users bring it, errors that name their cause, start-up, progress and Ctrl-C."""

import _thread
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

import numeric
from numeric._core import progress
from numeric.sparse import branch_and_bound

X, y = numeric.reg(3).sample(12)


COUNTS = np.random.default_rng(0).integers(0, 120, (30, 8))
FROZEN = COUNTS.astype(float)
FROZEN.flags.writeable = False


@pytest.mark.parametrize(
    "form",
    [
        COUNTS.tolist(),
        COUNTS.astype(np.int8),
        np.asfortranarray(COUNTS, dtype=np.float32),
        np.repeat(COUNTS, 2, axis=1)[:, ::2],
        COUNTS.astype(">f8"),
        COUNTS.view(np.matrix),
        np.ma.masked_array(COUNTS),
        FROZEN,
        [[Decimal(row[0]), *map(Fraction, row[1:])] for row in COUNTS.tolist()],
    ],
)
def test_every_form_of_array_gives_one_answer(form):
    response = range(30)
    assert numeric.moments(form, response).sigma == pytest.approx(COUNTS.T @ COUNTS / 30)
    expected = np.linalg.lstsq(COUNTS[:, [1, 6]], np.arange(30))[0]
    assert numeric.fit_all(form, response, np.int64(3))[1, 6] == pytest.approx(expected)
    assert numeric.fit(form, response, np.array([1, 6])).coef == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: numeric.fit([[1, 2], [3, None]], [1, 2]), r"missing value \(NaN\) at row 1, column 1"),
        (lambda: numeric.fit(np.ma.masked_equal(X, X[2, 1]), y), "missing value .* at row 2, column 1"),
        (lambda: numeric.fit_all(X, np.r_[y[1:], np.inf], 2), "y has an infinite value at row 11"),
        (lambda: numeric.moments(X, y[1:]), "12 rows, but y has 11"),
        (lambda: numeric.moments(X, X), "y must be a vector"),
        (lambda: numeric.moments(X[None], y), "X must be 2-dimensional"),
        (lambda: numeric.moments([[1, 2], [3]], [1, 2]), "rectangular"),
        (lambda: numeric.moments(X[:0], y[:0]), "X is empty"),
        (lambda: numeric.moments(1j * X, y), "real numbers"),
        (lambda: numeric.moments(sparse.csr_array(X), y), r"X.toarray\(\)"),
        (lambda: numeric.moments(1e200 * X, y), "overflows"),
        (lambda: numeric.fit(1e-200 * X, 1e200 * y), "overflows"),
        (lambda: numeric.fit_all(1e-200 * X, 1e200 * y, 2), "overflow"),
        (lambda: numeric.rip([[1, 2], [3, 1]], 1), r"symmetric, but entry \(0, 1\) is 2"),
        (lambda: numeric.rip(X, 1), "must be square"),
        (lambda: numeric.rip(np.eye(3), 4), "k must be an integer between 1 and the number of columns, 3"),
        (lambda: numeric.fit_all(X, y, 0), "k must be an integer"),
        (lambda: numeric.sparse_norm([1, 2], 1.5), "k must be an integer"),
        (lambda: numeric.rip(np.eye(3), 2, time_limit=-1), "time_limit must be"),
        (lambda: numeric.strength(np.eye(2), [1, 1], 1, r=0.5), "r must be a finite number of at least 1"),
        (lambda: numeric.beta(np.ones((2, 2)), [1, 1]), r"columns \(0, 1\) are collinear"),
        (lambda: numeric.beta(np.eye(2), [1, 1, 1]), "gamma must have 2 entries"),
        (lambda: numeric.fit(X, y, [0, 0]), "repeats a column"),
        (lambda: numeric.fit(X, y, [3]), "integer in 0..2"),
        (lambda: numeric.fit(X, y, [True, False]), "mask of 2 entries, but there are 3 columns"),
        (lambda: numeric.fit(list(np.ma.masked_equal(X, X[2, 1])), y), "missing value .* at row 2, column 1"),
        (lambda: numeric.fit(X, y, 1), r"such as \[1\]"),
        (lambda: numeric.fit(X, y, cov="HC4"), "cov must be one of"),
        (lambda: numeric.fit(X, y, lags=2), "newey-west"),
        (lambda: numeric.fit(X, y, cov="newey-west", lags=12), "less than the number of rows"),
        (lambda: numeric.fit_all(X, y, 1, forced=[0, 1]), "counts the forced columns"),
        (lambda: numeric.fit_all(X, y, 1, groups=[[0, 1]]), "fits in no model"),
        (lambda: numeric.fit_all(X, y, 2, groups=[[0, 1], [1, 2]]), "groups repeats a column"),
        (lambda: numeric.additive_noise_moments(X, y, -1), "positive semi-definite"),
        (lambda: numeric.missing_data_moments(X, y, 1), r"rho must lie in \[0, 1\)"),
        (lambda: numeric.trimmed_moments(X, y, 6), "less than half"),
        (lambda: numeric.psi_norm([1, 2], 1, [0.5, 0.6]), "must sum to 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_import_is_lazy_and_small_inputs_compile_nothing():
    code = """
import sys, numeric
assert "numpy" not in sys.modules
X, y = numeric.reg(6).sample(500)
sample = numeric.moments(X, y)
numeric.fit(X, y), numeric.fit_all(*numeric.reg(10).sample(200), 3).best()
numeric.upsilon_sigma(X, 3), numeric.m_fit(X, y > 0)
numeric.remainder_bound(sample.sigma, sample.gamma, numeric.reg(6).sigma, sample.gamma, 3)
print(*{"numba", "scipy", "pandas", "narwhals", "sympy", "z3", "derivations"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_every_export_is_documented():
    assert [name for name in numeric.__all__ if not getattr(numeric, name).__doc__] == []


WIDE = numeric.reg(100).sample(200)
MOMENTS = numeric.moments(*WIDE)
LONG_RUNS = {
    "sparse_min_eigenvalue": lambda: numeric.sparse_min_eigenvalue(MOMENTS.sigma, 30),
    "strength": lambda: numeric.strength(MOMENTS.sigma, MOMENTS.gamma, 7, threads=2),
    "fit_all": lambda: numeric.fit_all(*WIDE, 4),
    "fit_stream": lambda: sum(1 for _ in numeric.fit_stream(*WIDE, 50)),
    "m_fit_all": lambda: numeric.m_fit_all(WIDE.X, WIDE.y > 0, 3),
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(name, monkeypatch, capsys):
    report = progress.Progress.report

    def report_and_interrupt(meter, text):
        report(meter, text)
        _thread.interrupt_main()

    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(branch_and_bound, "QUOTA", 10**6)
    monkeypatch.setattr(progress.Progress, "report", report_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        LONG_RUNS[name]()
    output = capsys.readouterr()
    assert output.err.startswith(f"{name}: ") and not output.out


def test_the_bar_on_a_terminal_starts_no_thread_and_loads_no_numpy():
    code = """
import sys, threading
from numeric._core import progress
progress.QUIET_SECONDS, sys.stderr.isatty = 0, lambda: True
with progress.Progress("run", 4000) as meter:
    meter.reach(1000, 4000, "{note}")
    assert threading.active_count() == 1 and "numpy" not in sys.modules
"""
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr
    assert "run: 25%|" in shown and "1,000 of 4,000 models" in shown and "{note}" in shown
