"""One model's inference, as a table, a data frame and a plot."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core.input import Array
from .._core.text import table


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """An entry, or a row (low, high), for each of `names`. `naive` and `naive_p` ignore that the model was chosen."""

    title: str
    intercept: bool
    names: tuple[str, ...]
    coef: Array
    se: Array
    df: Array
    naive: Array
    naive_p: Array
    interval: Array
    adjusted_p: Array

    def _columns(self) -> dict[str, Array]:
        return {
            "coef": self.coef,
            "se": self.se,
            "naive_low": self.naive[:, 0],
            "naive_high": self.naive[:, 1],
            "naive_p": self.naive_p,
            "low": self.interval[:, 0],
            "high": self.interval[:, 1],
            "adjusted_p": self.adjusted_p,
        }

    def __repr__(self) -> str:
        cells = {
            heading: [f"{value:.{2 if heading.endswith('_p') else 4}g}" for value in values]
            for heading, values in self._columns().items()
        }
        return f"{self.title}\n{table(self.names, cells)}"

    def to_frame(self) -> Any:
        """The table as a pandas data frame, with the degrees of freedom too."""
        import pandas

        return pandas.DataFrame({**self._columns(), "df": self.df}, index=list(self.names))

    def plot(self, ax: Any = None, *, standardise: bool = False) -> Any:
        """Draw each column's naive interval above its simultaneous one, and return the Matplotlib axes.

        With `standardise` each is in units of its standard error, which suits columns of different scales.
        """
        shown = slice(int(self.intercept), None)
        names, unit = self.names[shown], self.se if standardise else np.ones(len(self.se))
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(figsize=(6.4, 1.5 + 0.5 * len(names)), layout="constrained")[1]
        rows = np.arange(len(names))
        ax.axvline(0, color="0.7", linewidth=0.8)
        kinds = ("naive", self.naive, -0.15, "0.5"), ("simultaneous", self.interval, 0.15, "C0")
        for label, ends, shift, colour in kinds:
            ax.hlines(rows + shift, *(ends.T / unit)[:, shown], color=colour, linewidth=2, label=label)
            ax.plot((self.coef / unit)[shown], rows + shift, "o", color=colour, markersize=4)
        ax.set_yticks(rows, names, parse_math=False)
        ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel="coefficient / standard error" if standardise else "coefficient")
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
        return ax
