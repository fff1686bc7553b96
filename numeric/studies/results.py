"""The outcome of a study, as a table, a data frame and a figure."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._core.input import Array
from .._core.text import table

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

QUANTITIES = ("error", "error_bound", "remainder", "remainder_bound")


class Point(NamedTuple):
    """One population, by name, at one size."""

    data: str
    n: int
    k: int
    p: int

    @property
    def rate(self) -> float:
        """sqrt(k log(ep/k) / n): the leading term of the error in Theorems 4.2 and 5.3, without its Upsilon."""
        return math.sqrt(self.k * (1 + math.log(self.p / self.k)) / self.n)


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """`samples[point]` has a row for each repeat: the worst error, its bound, the worst remainder, and its bound.

    A bound is infinite where its hypothesis RIP < Lambda fails. `curves[axis][data]` lists the points along n, k or p.
    """

    samples: dict[Point, Array]
    curves: dict[str, dict[str, list[Point]]]

    def median(self, points: list[Point], quantity: str) -> Array:
        """The median over the repeats of one of `QUANTITIES`, at each point."""
        return np.array([np.median(self.samples[point][:, QUANTITIES.index(quantity)]) for point in points])

    def exponent(self, data: str, quantity: str, axis: str = "n") -> float:
        """The slope of the median against n, k or p on logarithmic scales."""
        points = self.curves[axis][data]
        with np.errstate(divide="ignore"):
            logs = np.log(self.median(points, quantity))
        if len(points) < 2 or not np.isfinite(logs).all():
            return math.nan
        return float(np.polyfit(np.log([getattr(point, axis) for point in points]), logs, 1)[0])

    def __repr__(self) -> str:
        points = list(self.samples)
        cells = {axis: [str(getattr(point, axis)) for point in points] for axis in "nkp"}
        for quantity in QUANTITIES:
            cells[quantity] = [f"{value:.3g}" if value < math.inf else "-" for value in self.median(points, quantity)]
        cells["RIP<Lambda"] = [f"{np.isfinite(self.samples[point][:, 1]).mean():.0%}" for point in points]
        lines = [
            f"Worst over all models of at most k columns: medians of {len(self.samples[points[0]])} samples",
            table([point.data for point in points], cells),
        ]
        if names := [data for data, curve in self.curves["n"].items() if len(curve) > 1]:
            slopes = {key: [f"{self.exponent(data, key):.2f}" for data in names] for key in ("error", "remainder")}
            lines += ["", "Exponents of n (the leading terms claim -0.5 and -1)", table(names, slopes)]
        return "\n".join(lines)

    def records(self) -> list[dict[str, str | float]]:
        """A record for each simulated sample."""
        return [
            {**point._asdict(), "repeat": repeat, **dict(zip(QUANTITIES, row, strict=True)), "rate": point.rate}
            for point, rows in self.samples.items()
            for repeat, row in enumerate(rows.tolist())
        ]

    def to_frame(self) -> "pandas.DataFrame":
        """`records` as a pandas data frame."""
        import pandas

        return pandas.DataFrame(self.records())

    def plot(self) -> "Figure":
        """A Matplotlib figure of the worst error and the worst remainder against n, k and p."""
        from .figure import draw

        return draw(self)
