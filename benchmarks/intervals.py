"""Time `simultaneous_intervals` beside batched NumPy, and `posi_constant`, on one thread.

python benchmarks/intervals.py           # CPU seconds, the best of a few runs
python benchmarks/intervals.py --memory  # the peak memory of a million rows, and of a growing family
"""

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import numeric
from numeric.generators import reg

BOSTON = Path(__file__).resolve().parents[2] / "shared" / "reference" / "boston.csv"
DRAWS = 1000


def numpy_maxima(X: np.ndarray, y: np.ndarray, k: int, multipliers: np.ndarray) -> np.ndarray:
    """The baseline: HC0 influence vectors times multipliers, for a batch of models at a time."""
    gram, columns, best = X.T @ X, np.ascontiguousarray(X.T), np.zeros(multipliers.shape[1])
    for models in numeric.ModelFamily(X.shape[1], k).batches(32):
        design = columns[models]
        weights = np.linalg.inv(gram[models[:, :, None], models[:, None, :]]) @ design
        weights *= y - (weights @ y)[:, None, :] @ design
        influence = weights.reshape(-1, len(y))
        influence /= np.sqrt(np.einsum("ij,ij->i", influence, influence))[:, None]
        draws = influence @ multipliers
        best = np.maximum(best, np.abs(draws, out=draws).max(axis=0))
    return best


def best_time(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def intervals(X: np.ndarray, y: np.ndarray, k: int, method: str = "HC3-t") -> np.ndarray:
    result = numeric.simultaneous_intervals(X, y, k, draws=DRAWS, method=method, threads=1, progress=False)
    return result.interval(range(k))


def speed() -> None:
    print("| n | p | k | Models | NumPy | Default | HC0 | Speed-up |\n|---|---|---|---|---|---|---|---|")
    for n, p, k in ((200, 20, 5), (5000, 20, 5), (100, 8, 3), (500, 60, 3), (300, 2000, 1), (100, 500, 2)):
        X, y = reg(p).sample(n, seed=1)
        normals = partial(np.random.default_rng(2).standard_normal, (n, DRAWS))
        ours = [best_time(partial(intervals, X, y, k, method), 20 if p < 10 else 2) for method in ("HC3-t", "HC0")]
        baseline = best_time(
            lambda X=X, y=y, k=k, g=normals: numpy_maxima(X, y, k, g()), 1 if n * p > 20_000 else 20 if p < 10 else 3
        )
        times = " | ".join(f"{seconds:.3g}" for seconds in (baseline, *ours))
        print(f"| {n} | {p} | {k} | {numeric.ModelFamily(p, k).count:,} | {times} | {baseline / max(ours):.1f} |")
    if BOSTON.exists():
        name, X = "Boston", np.loadtxt(BOSTON, delimiter=",", skiprows=1)[:, :-1]
    else:
        name, X = "a simulated design of Boston's shape", reg(13).sample(506).X
    seconds = best_time(partial(numeric.posi_constant, X, 13, intercept=True, threads=1), 6)
    print(f"\nPoSI constant of {name}, 8,191 models: {seconds:.3g} s")


def peak(n: int, p: int, k: int) -> None:
    X, y = reg(p).sample(n, seed=1)
    seconds = best_time(partial(intervals, X, y, k), 1)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| {n:,} | {p} | {k} | {numeric.ModelFamily(p, k).count:,} | {seconds:.2g} | {megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true")
    parser.add_argument("--peak", nargs=3, type=int, metavar=("N", "P", "K"), help="one case of --memory")
    args = parser.parse_args()
    if args.memory:
        print("| n | p | k | Models | Seconds | Peak MB |\n|---|---|---|---|---|---|", flush=True)
        for case in ((10**6, 10, 10), (200, 30, 3), (200, 30, 6)):
            subprocess.run([sys.executable, __file__, "--peak", *map(str, case)], check=True)
        return
    with threadpool_limits(1):
        if args.peak:
            peak(*args.peak)
        else:
            speed()


if __name__ == "__main__":
    main()
