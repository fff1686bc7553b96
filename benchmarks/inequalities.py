"""The search beside Hypothesis's target() and SciPy's differential evolution, at equal processor time.

All three get the same claims, and the same sampling that meets the hypotheses by construction; the baselines get a
fixed structure of each size in turn. They count as successful when floats show a violation, with no certificate.

    python benchmarks/inequalities.py [--seconds 2] [--very-hard BUDGET]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import hypothesis
import numpy as np
from hypothesis import strategies
from inequalities_known import KNOWN, VERY_HARD
from scipy.optimize import differential_evolution

from derivations.search import attack
from derivations.search.hunt import Hunt
from derivations.search.scoring import score
from derivations.tactics import Claim
from derivations.trusted.evaluate.problems import pose

Costs = Callable[[np.ndarray], np.ndarray]


class Stop(BaseException):
    """A baseline has found a violation, or its time is up."""


def targeted(costs: Costs, whole: np.ndarray) -> None:
    parts = [strategies.integers(-8, 8) if integer else strategies.floats(-10, 10) for integer in whole]

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=200, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(strategies.tuples(*parts))
    def test(values: tuple[float, ...]) -> None:
        hypothesis.target(-float(costs(np.array([values], float))[0]))

    test()


def evolved(costs: Costs, whole: np.ndarray) -> None:
    bounds = [(-10, 10)] * len(whole)
    options = {"vectorized": True, "updating": "deferred", "polish": False, "tol": 0, "maxiter": 300}
    differential_evolution(lambda x: costs(x.T), bounds, integrality=whole, **options, seed=np.random.randint(10**6))


def baseline(claim: Claim, method: Callable[[Costs, np.ndarray], None], seconds: float) -> float | None:
    """The time to the first violation, if there is one."""
    hunt, start, found = Hunt(pose(claim), 0, 1), time.process_time(), []

    def attempt(size: int) -> None:
        sample = hunt.draw(hunt.starts(50, size), size)
        score(sample)
        genome = sample.genome()

        def costs(values: np.ndarray) -> np.ndarray:
            cost = score(sample.with_values(values, genome.slots, hunt.starts(len(values), size))).cost
            found.extend([time.process_time() - start] * bool(cost.min() < -1e-9))
            if found or time.process_time() - start > seconds:
                raise Stop
            return cost

        method(costs, genome.whole)

    with suppress(Stop):
        for turn in range(10**6):
            attempt(2 + turn % 3)
    return found[0] if found else None


def ours(claim: Claim, budget: int | None = None) -> tuple[bool, float]:
    start = time.process_time()
    found = attack(replace(claim, expect="refuted"), budget=budget, shrink=False)
    return found.counterexample is not None, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="time for each baseline on each false claim")
    parser.add_argument("--very-hard", type=int, metavar="BUDGET", help="try only the very hard ones, with this budget")
    args = parser.parse_args()
    np.random.seed(0)
    print(f"{'claim':28}{'truth':7}{'search':>22}{'target()':>10}{'evolution':>11}")
    for claim in (claim for claim in KNOWN if (claim.id in VERY_HARD) == bool(args.very_hard)):
        refuted, seconds = ours(claim, args.very_hard)
        line = (
            f"{claim.id:28}{claim.expect != 'refuted'!s:7}{'refuted' if refuted else 'not refuted':>12}{seconds:8.2f} s"
        )
        for method in (targeted, evolved) if claim.expect == "refuted" else ():
            taken = baseline(claim, method, max(args.seconds, seconds))
            line += f"{'missed' if taken is None else f'{taken:.2f} s':>10}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
