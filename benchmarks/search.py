"""How fast the search refutes the tight bounds of Section 3 times 0.999, and how many points it evaluates a second.

The baseline for the second is a plain Hypothesis test of Theorem 3.1. All times are processor time.

    python benchmarks/search.py [--seeds 5]
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import hypothesis
import numpy as np
from hypothesis import strategies
from hypothesis.extra.numpy import arrays

from derivations.paper import PAPER
from derivations.search import attack
from derivations.tactics import Claim
from derivations.terms import Eq, card, number

TIGHT = [
    "prop-3.1a",
    "prop-3.1b",
    "thm-3.1-repaired",
    "cor-3.1-repaired",
    "thm-3.2-repaired",
    "thm-3.3a",
    "thm-3.3b-repaired",
]


def tight_claims() -> Iterator[Claim]:
    return (PAPER[id_] for id_ in TIGHT)


def variants(claim: Claim) -> list[Claim]:
    """The bound times 0.999, for all models and for those of size 3 or more."""
    left, right = claim.claim.args
    named = {variable.data: variable for variable in claim.variables}
    large = card(named["M"]) >= 3 if "M" in named else named["k"] >= 3
    return [
        Claim(f"{claim.id} {label}", left <= number(999, 1000) * right, [*claim.assuming, *more], expect="refuted")
        for label, more in (("any size", []), ("size 3+", [large]))
    ]


def seconds(claim: Claim, seed: int, *, shrink: bool) -> float:
    start = time.process_time()
    if attack(claim, seed=seed, shrink=shrink).counterexample is None:
        raise SystemExit(f"{claim.id} is not refuted with seed {seed}")
    return time.process_time() - start


def plain_hypothesis_rate(examples: int = 600) -> float:
    """Theorem 3.1 at p = 3 and k = 2, as a user would test it."""
    entries, calls = strategies.floats(-10, 10), []
    matrices, vectors = arrays(float, (3, 3), elements=entries), arrays(float, 3, elements=entries)
    models = [list(M) for size in (1, 2) for M in combinations(range(3), size)]

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=examples, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(matrices, matrices, vectors, vectors, strategies.sampled_from(models))
    def test(A: np.ndarray, E: np.ndarray, g1: np.ndarray, g2: np.ndarray, M: list[int]) -> None:
        calls.append(M)
        S2, E = A @ A.T + np.eye(3), (E + E.T) / 20
        rip = max(np.linalg.norm(E[np.ix_(N, N)], 2) for N in models)
        least = min(np.linalg.eigvalsh(S2[np.ix_(N, N)])[0] for N in models)
        if rip < least:
            first, second = (np.linalg.solve(S[np.ix_(M, M)], g[M]) for S, g in ((S2 + E, g1), (S2, g2)))
            gap = max(np.linalg.norm((g1 - g2)[N]) for N in models)
            assert (
                np.linalg.norm(first - second) <= (gap + rip * np.linalg.norm(second)) / (least - rip) * 1.000001 + 1e-9
            )

    test()
    start, _ = time.process_time(), calls.clear()
    test()
    return len(calls) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds, claims = range(parser.parse_args().seeds), list(tight_claims())
    times: dict[bool, list[float]] = {False: [], True: []}
    print(f"{'variant (median over seeds)':32}{'certified':>10}{'and shrunk':>12}")
    for variant in (variant for claim in claims for variant in variants(claim)):
        for shrink, taken in times.items():
            taken += [seconds(variant, seed, shrink=shrink) for seed in seeds]
        print(
            f"{variant.id:32}"
            + "".join(f"{statistics.median(taken[-len(seeds) :]):9.3f} s" for taken in times.values())
        )
    for summary in (statistics.median, max):
        print(f"{summary.__name__:32}" + "".join(f"{summary(taken):9.3f} s" for taken in times.values()))
    theorem = next(claim for claim in claims if claim.id == "thm-3.1-repaired")
    baseline = plain_hypothesis_rate()
    print(f"plain Hypothesis: {baseline:,.0f} evaluations a second")
    named = {variable.data: variable for variable in theorem.variables}
    same = replace(theorem, assuming=[*theorem.assuming, Eq(named["p"], 3), Eq(named["k"], 2)])
    for label, claim, budget in (("the same p and k", same, 300_000), ("as in an audit", theorem, None)):
        start = time.process_time()
        effort = attack(claim, budget=budget, engines=["numpy", "optimiser"]).effort
        rate = effort.evaluations / (time.process_time() - start)
        print(f"search, {label}: {rate:,.0f} a second, {rate / baseline:.0f} times as many; {effort}")


if __name__ == "__main__":
    main()
