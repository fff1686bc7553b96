"""The study of the rates, and its command."""

import csv
import itertools

import numpy as np
import pytest

import numeric
from derivations.cli import main
from numeric.generators import Population, Sample, reg

SMALL = ["study", "-n", "50", "2000", "-k", "1", "2", "-p", "4", "5", "--repeats", "2"]


@pytest.fixture(scope="module")
def result():
    return numeric.study(n=[20, 2000, 32000], k=[1, 2, 3], p=[4, 5, 6], repeats=5)


def test_the_bounds_hold_wherever_they_apply(result):
    error, error_bound, remainder, remainder_bound = np.vstack(list(result.samples.values())).T
    assert 0.5 < np.isfinite(error_bound).mean() < 1
    assert (error <= error_bound).all()
    assert (remainder <= remainder_bound).all()


@pytest.mark.parametrize("data", ["independent", "heavy-tailed", "dependent"])
def test_the_rates_in_n(result, data):
    assert result.exponent(data, "error") == pytest.approx(-0.5, abs=0.15)
    assert result.exponent(data, "remainder") == pytest.approx(-1, abs=0.25)


def test_the_suprema_match_their_definition():
    truth = reg(4)
    X, y = truth.sample(100)

    class OneSample(Population):
        sigma, gamma = truth.sigma, truth.gamma

        def _draw(self, n, rng):
            return Sample(X, y)

    errors, remainders = [], []
    for model in map(list, itertools.chain(*(itertools.combinations(range(4), size) for size in (1, 2)))):
        block, design = truth.sigma[np.ix_(model, model)], X[:, model]
        target = np.linalg.solve(block, truth.gamma[model])
        error = np.linalg.lstsq(design, y)[0] - target
        errors.append(np.linalg.norm(error))
        remainders.append(np.linalg.norm(error - np.linalg.solve(block, design.T @ (y - design @ target) / 100)))
    (record,) = numeric.study({"mine": lambda p: OneSample()}, n=100, k=2, p=4, repeats=1).records()
    assert (record["error"], record["remainder"]) == pytest.approx((max(errors), max(remainders)))


def test_the_figure_draws_the_medians(result):
    pytest.importorskip("matplotlib")
    panels = result.plot().axes
    assert [len(ax.lines) for ax in panels] == [9] * 6
    assert (panels[4].lines[3].get_ydata() == result.median(result.curves["k"]["heavy-tailed"], "remainder")).all()


def test_the_command_writes_its_files_and_replaces_none_unasked(tmp_path, monkeypatch, capsys):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    assert main([*SMALL, "--csv", "rows.csv"]) == 0
    assert (tmp_path / "study.png").read_bytes().startswith(b"\x89PNG")
    assert len(list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))) == 3 * 4 * 2
    assert "heavy-tailed" in capsys.readouterr().out
    assert main(SMALL) == 2
    assert "--force" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-k", "9", "-p", "4"], "k can be at most"),
        (["-n", "0"], "n must be"),
        (["-n", "10000000000"], "limit"),
        (["-k", "12", "-p", "100"], "estimated"),
        (["--repeats", "0"], "repeats"),
    ],
)
def test_unusable_input(arguments, message, capsys):
    assert main(["study", "--no-plot", *arguments]) == 2
    assert message in capsys.readouterr().err
