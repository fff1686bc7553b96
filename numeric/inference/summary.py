"""One model's inference, as a table, a data frame and a plot."""

import math
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from .._core.input import Array
from .._core.text import table

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """An entry, or a row (low, high), for each of `names`. It is NaN where there is none, and `notes` say why.

    `df` are the degrees of freedom of the t quantile. Simultaneous intervals also have `naive` and `naive_p`, which
    ignore that the model was chosen.
    """

    title: str
    intercept: bool
    names: tuple[str, ...]
    coef: Array
    se: Array
    df: Array
    interval: Array
    p: Array
    notes: tuple[str, ...]
    naive: Array | None = None
    naive_p: Array | None = None

    @property
    def adjusted_p(self) -> Array | None:
        """`p`, if it is adjusted for a family of models."""
        return None if self.naive is None else self.p

    def _columns(self) -> dict[str, Array]:
        columns, ends = {"coef": self.coef, "se": self.se}, {"low": self.interval[:, 0], "high": self.interval[:, 1]}
        if self.naive is None or self.naive_p is None:
            return columns | {"p": self.p} | ends
        columns |= {"naive_low": self.naive[:, 0], "naive_high": self.naive[:, 1], "naive_p": self.naive_p}
        return columns | ends | {"adjusted_p": self.p}

    def _cells(self) -> dict[str, list[str]]:
        digits = 6 if self.naive is None else 4
        return {
            heading: ["-" if math.isnan(x) else f"{x:.{2 if heading.endswith('p') else digits}g}" for x in values]
            for heading, values in self._columns().items()
        }

    def __repr__(self) -> str:
        return "\n".join([self.title, *([table(self.names, self._cells())] if self.names else []), *self.notes])

    def _repr_html_(self) -> str:
        cells = self._cells()
        head = "".join(f"<th>{heading}</th>" for heading in ("", *cells))
        body = "".join(
            f"<tr><th>{escape(name)}</th>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
            for name, *row in zip(self.names, *cells.values(), strict=True)
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        # The classes keep MathJax from reading the dollars in a name as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.title)}</p>'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}</div>"
        )

    def to_frame(self) -> "pandas.DataFrame":
        """The table as a pandas data frame, with z = coef / se for one fit, and `df` for simultaneous intervals."""
        import pandas

        frame = pandas.DataFrame(self._columns(), index=list(self.names))
        if self.naive is None:
            frame.insert(2, "z", frame["coef"] / frame["se"])
        else:
            frame["df"] = self.df
        return frame

    def plot(self, ax: "Axes | None" = None, *, standardise: bool = False) -> "Axes":
        """Draw each column's interval, below the naive one if there is one, and return the Matplotlib axes.

        With `standardise` each is in units of its standard error, which suits columns of different scales.
        """
        shown = slice(int(self.intercept), None)
        names, unit = self.names[shown], np.where(self.se > 0, self.se, np.nan) if standardise else 1.0
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(figsize=(6.4, 1.5 + 0.5 * len(names)), layout="constrained")[1]
        rows = np.arange(len(names))
        ax.axvline(0, color="0.7", linewidth=0.8)
        kinds = [("interval", self.interval, 0.0, "C0")]
        if self.naive is not None:
            kinds = [("naive", self.naive, -0.15, "0.5"), ("simultaneous", self.interval, 0.15, "C0")]
        for label, ends, shift, colour in kinds:
            low, high = (ends.T / unit)[:, shown]
            ax.hlines(rows + shift, low, high, color=colour, linewidth=2, label=label)
            ax.plot((self.coef / unit)[shown], rows + shift, "o", color=colour, markersize=4)
        ax.set_yticks(rows, names, parse_math=False)
        ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel="coefficient / standard error" if standardise else "coefficient")
        if self.naive is not None:
            ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
        return ax
