"""`numeric` beside chunked, batched NumPy, in one run, on one thread, through the public functions.

    python benchmarks/numeric_speed.py [fits] [eigenvalues] [others] [reach] [strength] [startup] [--seed 0]

Times are processor seconds, the least of several runs, with the kernels compiled. Only the test of a second core uses
wall time, so it needs an idle machine. Each answer is compared with the baseline's.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, combinations, islice
from typing import Any

import numpy as np

import numeric

CHUNK = 20_000


def chunks(p: int, size: int) -> Iterator[np.ndarray]:
    models = combinations(range(p), size)
    while len(flat := np.fromiter(chain.from_iterable(islice(models, CHUNK)), np.intp)):
        yield flat.reshape(-1, size)


def batched_solutions(sigma: np.ndarray, gamma: np.ndarray, k: int) -> Iterator[np.ndarray]:
    for size in range(1, k + 1):
        for models in chunks(len(gamma), size):
            yield np.linalg.solve(sigma[models[:, :, None], models[:, None, :]], gamma[models][:, :, None])[:, :, 0]


def batched_fits(X: np.ndarray, y: np.ndarray, k: int) -> list[np.ndarray]:
    return list(batched_solutions(X.T @ X, X.T @ y, k))


def batched_strength(sigma: np.ndarray, gamma: np.ndarray, k: int) -> float:
    return max(np.linalg.norm(coef, axis=1).max() for coef in batched_solutions(sigma, gamma, k))


def batched_spectrum(A: np.ndarray, k: int) -> tuple[float, float]:
    spectra = (np.linalg.eigvalsh(A[models[:, :, None], models[:, None, :]]) for models in chunks(len(A), k))
    lows, highs = zip(*((spectrum[:, 0].min(), spectrum[:, -1].max()) for spectrum in spectra), strict=True)
    return min(lows), max(highs)


def gram(p: int, seed: int) -> np.ndarray:
    return numeric.moments(*numeric.reg(p).sample(200, seed=seed)).sigma


def wishart(p: int, seed: int) -> np.ndarray:
    Z = np.random.default_rng(seed).standard_normal((200, p))
    return Z.T @ Z / 200 - np.eye(p)


def timed(work: Callable[[], Any], clock: Callable[[], float] = time.process_time) -> tuple[float, Any]:
    """The least time of as many runs as fit in half a second, and the answer."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = clock()
        answer = work()
        times.append(clock() - start)
    return min(times), answer


def compare(label: str, ours: Callable[[], Any], baseline: Callable[[], Any], pair: Callable[[Any, Any], Any]) -> None:
    ours()
    (fast, answer), (slow, expected) = timed(ours), timed(baseline)
    np.testing.assert_allclose(*pair(answer, expected), rtol=1e-8)
    print(f"{label:46} {fast:9.3g} s   NumPy {slow:9.3g} s   ratio {slow / fast:8.1f}", flush=True)


def marginal_fits(X: np.ndarray, y: np.ndarray, k: int) -> list[np.ndarray]:
    """For k <= 2, the closed forms."""
    products = y @ X
    if k == 1:
        return [(products / np.einsum("ij,ij->j", X, X))[:, None]]
    gram, (i, j) = X.T @ X, np.triu_indices(X.shape[1], 1)
    a, b, c = gram.diagonal()[i], gram[i, j], gram.diagonal()[j]
    pairs = np.column_stack([c * products[i] - b * products[j], a * products[j] - b * products[i]])
    return [products / gram.diagonal(), pairs / (a * c - b * b)[:, None]]


def batched_best(X: np.ndarray, y: np.ndarray, k: int) -> float:
    sigma, gamma, n, least = X.T @ X, X.T @ y, len(y), np.inf
    for size in range(1, k + 1):
        for models in chunks(len(gamma), size):
            coef = np.linalg.solve(sigma[models[:, :, None], models[:, None, :]], gamma[models][:, :, None])[:, :, 0]
            rss = y @ y - (coef * gamma[models]).sum(axis=1).max()
            least = min(least, n * np.log(2 * np.pi * rss / n) + n + size * np.log(n))
    return least


def fits(seed: int) -> None:
    sizes = (200, 20, 20), (200, 40, 5), (200, 8, 3), (1000, 150, 3), (200_000, 16, 16), (1_000_000, 20, 3)
    for n, p, k in (*sizes, (2000, 5000, 1), (2000, 1000, 2), (200, 3000, 2)):
        X, y = numeric.reg(p).sample(n, seed=seed)
        compare(
            f"fit_all n={n} p={p} k={k}",
            partial(numeric.fit_all, X, y, k),
            partial(marginal_fits if k <= 2 else batched_fits, X, y, k),
            lambda ours, theirs, p=p, k=k: (ours[range(p - k, p)], theirs[-1][-1]),  # type: ignore[misc]
        )
    X, y = numeric.reg(20).sample(200, seed=seed)
    compare(
        "fit_all n=200 p=20 k=20, and the best BIC",
        lambda: (every := numeric.fit_all(X, y, 20)).score(every.best("bic")).bic,
        partial(batched_best, X, y, 20),
        lambda ours, theirs: (ours, theirs),
    )
    every = numeric.fit_all(X[:, :16], y, 16)
    compare(
        "list(fits.items()), 65,535 models",
        lambda: list(every.items()),
        lambda: [
            pair
            for size, coef in enumerate(batched_fits(X[:, :16], y, 16), 1)
            for pair in zip(combinations(range(16), size), coef, strict=True)
        ],
        lambda ours, theirs: (ours[15][1], theirs[-1][1]),
    )


def eigenvalues(seed: int) -> None:
    A, G = wishart(50, seed), gram(50, seed)
    compare(
        "rip wishart(50) k=5",
        partial(numeric.rip, A, 5),
        partial(batched_spectrum, A, 5),
        lambda ours, theirs: (ours.value, max(-theirs[0], theirs[1])),
    )
    compare(
        "sparse_min_eigenvalue gram(50) k=5",
        partial(numeric.sparse_min_eigenvalue, G, 5),
        partial(batched_spectrum, G, 5),
        lambda ours, theirs: (ours.value, theirs[0]),
    )


def block_medians(X: np.ndarray, y: np.ndarray, blocks: int) -> np.ndarray:
    parts = np.column_stack([X, y])[np.random.default_rng(0).permutation(len(X))].reshape(blocks, -1, X.shape[1] + 1)
    return np.median(parts.mT @ parts, axis=0)[:-1, :-1] / parts.shape[1]


def sorted_products(X: np.ndarray, cut: int) -> np.ndarray:
    columns = X.T.copy()
    return np.concatenate([np.sort(x * columns[j:])[:, cut:-cut].mean(axis=1) for j, x in enumerate(columns)])


def batched_remainder(both: tuple[np.ndarray, ...], k: int) -> float:
    largest = 0.0
    for models in chain.from_iterable(chunks(len(both[1]), size) for size in range(1, k + 1)):
        S1, S2 = (sigma[models[:, :, None], models[:, None, :]] for sigma in both[::2])
        g1, g2 = (gamma[models][:, :, None] for gamma in both[1::2])
        target = np.linalg.solve(S2, g2)
        remainder = np.linalg.solve(S1, g1) - target - np.linalg.solve(S2, g1 - S1 @ target)
        largest = max(largest, np.linalg.norm(remainder, axis=1).max())
    return largest


def batched_whitened(sigma1: np.ndarray, sigma2: np.ndarray, k: int) -> float:
    largest = 0.0
    for models in chunks(len(sigma1), k):
        S1, S2 = (sigma[models[:, :, None], models[:, None, :]] for sigma in (sigma1, sigma2))
        root = np.linalg.inv(np.linalg.cholesky(S2))
        largest = max(largest, np.abs(np.linalg.eigvalsh(root @ S1 @ root.mT) - 1).max())
    return largest


def others(seed: int) -> None:
    X, y = numeric.reg(200).sample(20_000, seed=seed)
    compare(
        "median_of_means_moments 20,000 x 200",
        partial(numeric.median_of_means_moments, X, y, blocks=100),
        partial(block_medians, X, y, 100),
        lambda ours, theirs: (ours.sigma, theirs),
    )
    compare(
        "trimmed_moments 20,000 x 60",
        partial(numeric.trimmed_moments, X[:, :60], y, 20),
        partial(sorted_products, X[:, :60], 20),
        lambda ours, theirs: (ours.sigma[np.triu_indices(60)], theirs),
    )
    population = numeric.reg(40)
    sample = numeric.moments(*population.sample(5000, seed=seed))
    both = sample.sigma, sample.gamma, population.sigma, population.gamma
    compare(
        "worst_representation p=40 k=4",
        partial(numeric.worst_representation, *both, 4),
        partial(batched_remainder, both, 4),
        lambda ours, theirs: (ours.remainder.value, theirs),
    )
    compare(
        "whitened_error p=40 k=4",
        partial(numeric.whitened_error, *both[::2], 4),
        partial(batched_whitened, *both[::2], 4),
        lambda ours, theirs: (ours.value, theirs),
    )


def reach(seed: int) -> None:
    """Raise k until the exact value takes more than 2 s."""
    numeric.rip(wishart(30, seed), 5)
    for function, matrix, p, first in (
        (numeric.rip, wishart, 100, 10),
        (numeric.sparse_min_eigenvalue, gram, 100, 7),
        (numeric.rip, wishart, 300, 5),
        (numeric.sparse_min_eigenvalue, gram, 300, 4),
    ):
        for k in range(first, p):
            start = time.process_time()
            result = function(matrix(p, seed), k, time_limit=120, progress=False)
            seconds = time.process_time() - start
            print(f"{function.__name__} {matrix.__name__}({p}) k={k}: {seconds:.2f} s  {result}", flush=True)
            if seconds > 2 or not result.exact:
                break


def strength(seed: int) -> None:
    small, large = (numeric.moments(*numeric.reg(p).sample(200, seed=seed)) for p in (40, 68))
    run = partial(numeric.strength, large.sigma, large.gamma, 6, progress=False)
    numeric.strength(small.sigma, small.gamma, 3)
    one, two = (timed(partial(run, threads=threads), time.perf_counter)[0] for threads in (1, 2))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"strength p=68 k=6, {numeric.model_count(68, 6):,} models: {one:.3g} s of wall time on one thread,")
    print(f"  {two:.3g} s on two, ratio {one / two:.2f}; peak memory of this process {peak:.0f} MB")
    compare(
        "strength p=40 k=5",
        partial(numeric.strength, small.sigma, small.gamma, 5, threads=1),
        partial(batched_strength, small.sigma, small.gamma, 5),
        lambda ours, theirs: (ours.value, theirs),
    )


def startup(seed: int) -> None:
    sample = f"X, y = numeric.reg(12).sample(50, seed={seed})"
    calls = "fit(X, y)", "fit_all(X, y, 4)", "fit_all(*numeric.reg(16).sample(50), 16)"
    for code in ("pass", *(f"{sample}; numeric.{call}" for call in calls)):
        command = [sys.executable, "-c", f"import numeric; {code}"]
        seconds = timed(partial(subprocess.run, command, check=True), lambda: sum(os.times()[2:4]))[0]
        print(f"{seconds:.2f} s  python -c {command[-1]!r}")


def main() -> None:
    parts = {part.__name__: part for part in (strength, fits, eigenvalues, others, reach, startup)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"unknown parts: {', '.join(sorted(unknown))}")
    for name in arguments.parts or parts:
        parts[name](arguments.seed)


if __name__ == "__main__":
    main()
