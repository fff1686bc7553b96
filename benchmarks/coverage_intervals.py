"""How often nominal 95% intervals cover: simultaneous ones for every coefficient of every model, and single ones.

python benchmarks/coverage_intervals.py [TABLE or DESIGN...] [--samples 1000]
"""

import argparse
from collections import defaultdict
from contextlib import suppress

import numpy as np
from coverage_designs import TABLES, Design
from scipy import special
from threadpoolctl import threadpool_limits

import numeric

HEADINGS = ("Default", "HC0", "fit", "Textbook", "Width", "m_fit", "None")


def _errors(X: np.ndarray, y: np.ndarray, models: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Each model's largest error, in HC0 standard errors."""
    design = X.T[models]
    u = np.linalg.inv(design @ design.mT) @ design
    coef = u @ y
    scores = u * (y - coef[:, None] @ design)
    return (np.abs(coef - targets) / np.sqrt(np.einsum("mjn,mjn->mj", scores, scores) + 1e-300)).max(axis=1)


def _misses(interval: np.ndarray, target: np.ndarray | float) -> bool:
    """Whether an interval misses. One that is not given claims nothing."""
    return bool(((interval[:, 0] > target) | (interval[:, 1] < target)).any())


def simulate(design: Design, n: int, samples: int) -> dict[str, float]:
    """A row of the table. With independent rows a default interval holds HC0's, so only HC0's misses are asked for."""
    first, options = int(design.intercept), {"intercept": design.intercept, **(design.options or {})}
    family = numeric.ModelFamily(len(design.gamma) - first, design.k)
    models = [model for batch in family.batches() for model in batch]
    batches = [np.column_stack([np.zeros((len(batch), first), int), batch + first]) for batch in family.batches()]
    stacks = [np.array([numeric.beta(design.sigma, design.gamma, model) for model in batch]) for batch in batches]
    targets = [target for stack in stacks for target in stack]
    slope = numeric.beta(design.sigma, design.gamma, range(first + 2))[first]
    textbook = {"cov": "newey-west" if "serial" in options else "HC1", **options}
    found, errors, halves = defaultdict(list), [], []
    for seed in range(samples):
        X, y = design.draw(np.random.default_rng([n, seed]), n)
        try:
            result = numeric.simultaneous_intervals(X, y, design.k, seed=seed, draws=1000, threads=1, **options)
        except ValueError:
            found["None"].append(True)
            continue
        full = np.column_stack([np.ones((n, first)), X])
        ratios = np.concatenate([_errors(full, y, *pair) for pair in zip(batches, stacks, strict=True)])
        doubtful = [m for m in np.argsort(-ratios) if design.options or ratios[m] > result.constant]
        found["Default"].append(not any(_misses(result.summary(models[m]).interval, targets[m]) for m in doubtful))
        if not design.options:
            found["HC0"].append(not doubtful)
        single = numeric.fit(X, y, [0, 1], **options)
        interval = single.interval()[:1]
        found["None"].append(bool(np.isnan(interval).any()))
        if found["None"][-1]:
            continue
        found["fit"].append(not _misses(interval, slope))
        error = abs(single.coef[0] - slope)
        found["Textbook"].append(error <= special.ndtri(0.975) * numeric.fit(X, y, [0, 1], **textbook).se[0])
        errors.append(error)
        halves.append(np.ptp(interval) / 2)
        if design.link:
            with suppress(numeric.SeparationError):
                interval = numeric.m_fit(X, y, [0, 1], loss=design.link[0], **options).interval()[:1]
                found["m_fit"] += [] if np.isnan(interval).any() else [not _misses(interval, design.link[1])]
    row = {heading: 100 * np.mean(values) for heading, values in found.items()}
    return row | {"Width": np.median(halves) / np.quantile(errors, 0.95)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(TABLES)}, or a design in one of them")
    parser.add_argument("--samples", type=int, default=1000)
    args = parser.parse_args()
    designs = {
        name: design
        for table, members in TABLES.items()
        for name, design in members.items()
        if not args.names or {table, name} & set(args.names)
    }
    if unknown := set(args.names) - set(designs) - set(TABLES):
        parser.error(f"unknown designs: {', '.join(sorted(unknown))}")
    print(f"| Design | n | {' | '.join(HEADINGS)} |\n{'|---' * (2 + len(HEADINGS))}|")
    with threadpool_limits(1):
        for name, design in designs.items():
            for n in design.sizes:
                row = simulate(design, n, args.samples)
                cells = (f"{row[key]:.{2 if key == 'Width' else 1}f}" if key in row else "" for key in HEADINGS)
                print(f"| {name} | {n} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
