"""The figure of a study."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .results import Study

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
STYLES: dict[str, dict[str, Any]] = {
    "simulated (median)": {"marker": "o", "markersize": 4, "linewidth": 1.6},
    "proved bound, where RIP < Λ": {"linestyle": "--", "marker": "v", "markersize": 3, "linewidth": 1.1},
    "claimed rate, fitted constant": {"linestyle": ":", "linewidth": 1.4},
}
# Each row's quantity, its label, and the power of `Point.rate` that the paper claims for it.
ROWS = (
    ("error", "worst error\nrate $\\sqrt{k\\,\\log(ep/k)\\,/\\,n}$", 1),
    ("remainder", "worst remainder\nrate $k\\,\\log(ep/k)\\,/\\,n$", 2),
)


def _panel(ax: "Axes", study: "Study", axis: str, quantity: str, power: int) -> None:
    for index, points in enumerate(study.curves[axis].values()):
        sizes = [getattr(point, axis) for point in points]
        seen, rate = study.median(points, quantity), np.array([point.rate**power for point in points])
        curves = (seen, study.median(points, f"{quantity}_bound"), rate * np.median(seen / rate))
        for values, style in zip(curves, STYLES.values(), strict=True):
            ax.plot(sizes, np.where(np.isfinite(values), values, np.nan), color=COLOURS[index % len(COLOURS)], **style)
    held = ", ".join(f"{other} = {getattr(points[0], other):,}" for other in "nkp" if other != axis)
    ax.set(xscale="log", yscale="log", xlabel=f"{axis}   ({held})")
    ax.set_xticks(sizes, [f"{size:,}" for size in sizes])
    ax.set_xticks([], minor=True)
    ax.grid(color="0.92")
    ax.spines[["top", "right"]].set_visible(False)
    ax.label_outer()


def draw(study: "Study") -> Figure:
    """A row for the error and one for the remainder, with a column for each of n, k and p that varies."""
    axes = [axis for axis, curves in study.curves.items() if any(len(curve) > 1 for curve in curves.values())] or ["n"]
    figure = Figure(figsize=(max(8.5, 3.8 * len(axes)), 6.8), layout="constrained")
    grid = figure.subplots(2, len(axes), sharex="col", sharey="row", squeeze=False)
    for row, (quantity, label, power) in zip(grid, ROWS, strict=True):
        for ax, axis in zip(row, axes, strict=True):
            _panel(ax, study, axis, quantity, power)
        row[0].set_ylabel(label)
    names = list(study.curves["n"])
    handles = [Line2D([], [], color=COLOURS[index % len(COLOURS)], linewidth=4) for index in range(len(names))]
    for text in figure.legend(handles, names, loc="outside upper center", ncols=3, frameon=False).get_texts():
        text.set_parse_math(False)
    handles = [Line2D([], [], color="0.25", **style) for style in STYLES.values()]
    figure.legend(handles, list(STYLES), loc="outside lower center", ncols=3, frameon=False)
    return figure
