"""How often nominal 95% intervals cover the target of every coefficient of every model, at p = 10 and k = 3.

python benchmarks/coverage_intervals.py [DESIGN...] [-n 50 200 1000] [--samples 2000]
"""

import argparse

import numpy as np
from coverage_designs import DESIGNS, Design, P
from scipy import special
from threadpoolctl import threadpool_limits

import numeric

K = 3


def _batch(X: np.ndarray, y: np.ndarray, models: np.ndarray, constant: float) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients of many models, and the half widths of their default, HC0 and naive intervals."""
    design = X.T[models]
    u = np.linalg.inv(design @ design.mT) @ design
    coef = u @ y
    residuals = y - (coef[:, None] @ design)[:, 0]
    adjusted = residuals / (1 - np.einsum("mjn,mjn->mn", u, design))
    u *= u
    hc0, hc3 = (np.sqrt(u @ (e * e)[:, :, None])[:, :, 0] for e in (residuals, adjusted))
    df = u.sum(axis=2) ** 2 / np.einsum("mjn,mjn->mj", u, u)
    factor = special.stdtrit(df, special.ndtr(constant))
    return coef, np.array([factor * hc3, constant * hc0, special.ndtri(0.975) * hc3])


def simulate(design: Design, n: int, samples: int) -> str:
    """A row of the table. Asking for 175 models one by one is slow, so the intervals are formed in batches, and the
    model that comes closest to a miss in each batch is checked against the public interface."""
    first = int(design.intercept)
    batches = [
        np.column_stack([np.zeros((len(models), first), int), models + first])
        for models in numeric.ModelFamily(P, K).batches()
    ]
    targets = [np.array([numeric.beta(design.sigma, design.gamma, model) for model in models]) for models in batches]
    covered, widths, refused = [], [], 0
    for seed in range(samples):
        X, y = design.draw(np.random.default_rng([n, seed]), n)
        try:
            result = numeric.simultaneous_intervals(X, y, K, seed=seed, intercept=design.intercept, threads=1)
        except ValueError:
            refused += 1
            continue
        full, worst, halves = np.column_stack([np.ones((n, first)), X]), np.zeros(3), []
        for models, target in zip(batches, targets, strict=True):
            coef, half = _batch(full, y, models, result.constant)
            ratios = (np.abs(coef - target) / half).max(axis=2)
            worst, closest = np.maximum(worst, ratios.max(axis=1)), ratios[0].argmax()
            low, high = result.summary(models[closest, first:] - first).interval.T
            np.testing.assert_allclose([high + low, high - low], [2 * coef[closest], 2 * half[0, closest]], 1e-6, 1e-9)
            halves.append(half[:2].reshape(2, -1))
        covered.append(worst <= 1)
        widths.append(np.hstack(halves))
    default, hc0 = np.median(np.hstack(widths), axis=1)
    shares = " | ".join(f"{100 * share:.1f}" for share in np.mean(covered, axis=0))
    return f"{n} | {shares} | {default / hc0:.2f} | {refused}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", nargs="*", metavar="DESIGN", help=f"among {', '.join(DESIGNS)}")
    parser.add_argument("-n", nargs="+", type=int, default=[50, 200, 1000])
    parser.add_argument("--samples", type=int, default=2000)
    args = parser.parse_args()
    if unknown := set(args.designs) - set(DESIGNS):
        parser.error(f"unknown designs: {', '.join(sorted(unknown))}")
    print("| Design | n | Default | HC0 | Naive | Width over HC0's | Refused |\n|---|---|---|---|---|---|---|")
    with threadpool_limits(1):
        for name in args.designs or DESIGNS:
            for n in args.n:
                print(f"| {name} | {simulate(DESIGNS[name], n, args.samples)} |", flush=True)


if __name__ == "__main__":
    main()
