"""The worst error and the worst remainder over all models, simulated along n, k and p."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .._core.family import ModelFamily
from .._core.input import as_count
from .._core.progress import Progress
from .._errors import HypothesisError
from ..bounds.deterministic import l2_error_bound, remainder_bound
from ..generators import Population, linear_process, sub_weibull
from ..inference.workers import Workers
from ..regression.moments import moments
from ..regression.representation import worst_representation
from .results import Point, Study

if TYPE_CHECKING:
    from distributed import Client

Maker: TypeAlias = Callable[[int], Population]
Sizes: TypeAlias = int | Iterable[int]

DATA: dict[str, Maker] = {
    "independent": sub_weibull,
    "heavy-tailed": partial(sub_weibull, alpha=0.6),
    "dependent": partial(linear_process, nu=0.75),
}
SIZES = {"n": (1000, 4000, 16000, 64000, 256000), "k": (1, 2, 3, 4, 6), "p": (8, 12, 16, 24, 48)}
REPEATS = 20
MAX_ENTRIES = 10**8
# Rough seconds on one core for each coefficient of a model, and for each entry of a sample.
COEFFICIENT, ENTRY = 1e-6, 4e-8


def _simulate(makers: dict[str, Maker], seed: int, job: tuple[Point, int]) -> tuple[float, float, float, float]:
    """One sample's row of `Study.samples`. Its random numbers depend on the seed, the size and the repeat alone."""
    point, repeat = job
    population = makers[point.data](point.p)
    stream = np.random.SeedSequence(seed, spawn_key=(point.n, point.p, repeat))
    sample = moments(*population.sample(point.n, seed=stream))
    pair = sample.sigma, sample.gamma, population.sigma, population.gamma
    worst = worst_representation(*pair, point.k, progress=False)
    try:
        bounds = l2_error_bound(*pair, point.k), remainder_bound(*pair, point.k)
    except HypothesisError:
        bounds = math.inf, math.inf
    return worst.error.value, bounds[0], worst.remainder.value, bounds[1]


def _makers(data: Iterable[str] | Mapping[str, Maker]) -> dict[str, Maker]:
    if isinstance(data, Mapping):
        makers = {str(name): maker for name, maker in data.items()}
    else:
        names = [data] if isinstance(data, str) else list(data)
        if unknown := [name for name in names if name not in DATA]:
            raise ValueError(f"data must be among {list(DATA)}, or a mapping of your own, not {unknown[0]!r}")
        makers = {name: DATA[name] for name in names}
    if not makers or not all(map(callable, makers.values())):
        raise ValueError("data must name at least one population, each a function from p to a Population")
    return makers


def _grid(sizes: Sizes, name: str) -> list[int]:
    grid = sorted({as_count(size, name) for size in (sizes if isinstance(sizes, Iterable) else [sizes])})
    if not grid:
        raise ValueError(f"{name} must have at least one value")
    return grid


def _cost(point: Point) -> tuple[int, float]:
    """The number of models in one sample, and the estimated seconds for each."""
    if point.k > min(point.n, point.p):
        raise ValueError(f"k can be at most n and p, but the study has n = {point.n}, k = {point.k}, p = {point.p}")
    if max(point.n, point.p) * point.p > MAX_ENTRIES:
        raise ValueError(f"n = {point.n:,}, p = {point.p:,} needs more than the limit of {MAX_ENTRIES:,} numbers")
    count = ModelFamily(point.p, point.k).count
    return count, COEFFICIENT * point.k + ENTRY * (point.n * point.p / count)


def study(
    data: Iterable[str] | Mapping[str, Maker] = tuple(DATA),
    *,
    n: Sizes = SIZES["n"],
    k: Sizes = SIZES["k"],
    p: Sizes = SIZES["p"],
    repeats: int = REPEATS,
    seed: int = 0,
    threads: int | None = None,
    client: "Client | None" = None,
    max_seconds: float | None = 3600,
    progress: bool = True,
) -> Study:
    """Simulate the suprema over M(k) of the error and the remainder, beside the bounds of Theorems 3.1 and 3.3.

    Each of n, k and p runs through its values while the other two stay at their middle ones. `data` picks from
    "independent", "heavy-tailed" and "dependent", or maps names to functions from p to a `generators.Population`.
    The last four options are those of `simultaneous_intervals`.

    >>> result = study("independent", n=[500, 5000, 50_000], k=2, p=5, repeats=9)
    >>> -0.6 < result.exponent("independent", "error") < -0.4
    True
    """
    makers, workers = _makers(data), Workers(threads, client)
    repeats, seed = as_count(repeats, "repeats"), as_count(seed, "seed", 0)
    grids = {"n": _grid(n, "n"), "k": _grid(k, "k"), "p": _grid(p, "p")}
    middle = {axis: grid[(len(grid) - 1) // 2] for axis, grid in grids.items()}
    curves = {
        axis: {name: [Point(name, **{**middle, axis: size}) for size in grid] for name in makers}
        for axis, grid in grids.items()
    }
    costs = {point: _cost(point) for name in makers for axis in grids for point in curves[axis][name]}
    models = sum(count for count, _ in costs.values())
    seconds = sum(count / models * each for count, each in costs.values())
    workers.refuse_slow("study", models * repeats, seconds, max_seconds)
    jobs = [(point, repeat) for point in costs for repeat in range(repeats)]
    samples = {point: np.empty((repeats, 4)) for point in costs}
    with Progress("study", len(jobs), progress, "samples") as meter:
        for done, row in enumerate(workers.map(partial(_simulate, makers, seed), jobs)):
            point, repeat = jobs[done]
            samples[point][repeat] = row
            meter.advance(1)
    return Study(samples, curves)
