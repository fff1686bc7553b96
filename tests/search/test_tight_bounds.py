"""The bounds of Section 3 are attained, so each of them times 0.999 is false, also on models of size 3 or more."""

import runpy
from pathlib import Path

import pytest

from derivations.search import attack

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "search.py"))


@pytest.mark.parametrize("claim", list(BENCHMARK["tight_claims"]()), ids=str)
def test_a_tight_bound_stands_and_a_smaller_one_falls(claim):
    assert attack(claim).counterexample is None
    for variant in BENCHMARK["variants"](claim):
        assert 1 < attack(variant, shrink=False).counterexample.ratio <= 1000 / 999 + 1e-12
