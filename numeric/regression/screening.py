"""Every model that adds one or two columns to the fixed ones, in closed form.

On wide data a triangle costs far more than these models need. The formulas use sums of squares and products, so a model
on which they would lose more than 4 digits is fitted again from its own triangle.
"""

from collections.abc import Iterator

import numpy as np

from .._core.design import SAFE_GRAM, in_range, row_blocks
from .._core.family import ModelFamily
from .._core.input import Array, Indices
from .._core.progress import Progress
from .subsets import Baseline, FitBatch, Rows, Triangle, kernels, singular_error, sound_batch, worth_compiling

LEAST_ENTRIES = 2**15
LEAST_PAIRED_COLUMNS = 150
BAND_PAIRS = 2**14
# NumPy's second pass over this many entries of X takes as long as its fit of one model.
MODEL_ENTRIES = 50_000
# A column is residualised, in a copy of X, if the fixed columns leave less than this share of its square.
KEPT_SHARE = 1e-2


class Unsuited(Exception):
    """The data are not finite, or are of extreme size, or make too many models delicate."""


def suits(rows: Rows, family: ModelFamily) -> bool:
    free = family.p - len(family.forced)
    if not (1 <= family.room <= 2 and len(family.units) == free and rows.design.size > LEAST_ENTRIES):
        return False
    return len(rows.design) > family.k + 2 and (family.room == 1 or free >= LEAST_PAIRED_COLUMNS)


def _sums(design: Array, vectors: Array) -> tuple[Array, Array]:
    """The squares of the columns, and their products with each row of `vectors`."""
    if not design.flags.c_contiguous:
        return np.einsum("ij,ij->j", design, design), vectors @ design
    if worth_compiling(design.size // MODEL_ENTRIES):
        return kernels().column_sums(design, vectors)
    squares, products = np.zeros(design.shape[1]), np.zeros((len(vectors), design.shape[1]))
    for rows in row_blocks(design, 16):
        block = design[rows]
        products += vectors[:, rows] @ block
        squares += np.einsum("ij,ij->j", block, block)
    return squares, products


class Screening:
    """The interface of `Subsets`. All the work is done at once, since the caller may change X afterwards."""

    def __init__(self, rows: Rows, family: ModelFamily, skip_singular: bool, progress: bool) -> None:
        self.rows, self.family, self.skip_singular = rows, family, skip_singular
        self.forced, self.free = (np.asarray(part) for part in np.split(family.layout[0], [len(family.forced)]))
        self._values, self._losses = np.empty(family.coefficient_count), np.empty(family.count)
        self._patience = max(64, family.p)
        with np.errstate(all="ignore"), Progress("fit_all", family.count, progress) as meter:
            self._residualise()
            self._fit(meter)

    def _residualise(self) -> None:
        """Take the fixed columns out of the others and of y: where that is safe, only out of their sums."""
        design, response, intercept, root = self.rows
        ones = [np.ones(len(design)) if root is None else root] if intercept else []
        fixed = np.vstack([*ones, design[:, self.forced].T])
        total = float(response @ response)
        if not in_range(lengths := np.append(np.einsum("ij,ij->i", fixed, fixed), total)):
            raise Unsuited
        basis, factor, slopes = fixed, np.empty((0, 0)), np.zeros(len(fixed))
        if len(fixed):
            basis, factor = np.linalg.qr(fixed.T)
            if np.linalg.svd(factor / np.sqrt(lengths[:-1]), compute_uv=False)[-1] < SAFE_GRAM:
                raise Unsuited
            basis = np.ascontiguousarray(basis.T)
            for _ in range(2):
                slopes, response = slopes + basis @ response, response - (basis @ response) @ basis
        self._vectors = np.ascontiguousarray(np.vstack([basis, response]))
        self._witness = raw, sums = _sums(design, self._vectors)
        if not in_range(raw[raw != 0] if raw.any() else raw):
            raise Unsuited
        along, products = sums[:-1], sums[-1]
        squares, self._taken = raw - (along**2).sum(axis=0), along
        if (squares < KEPT_SHARE * raw)[self.free].any():
            design = design - basis.T @ along
            squares, sums = _sums(design, self._vectors)
            self._taken, products = sums[:-1], sums[-1]
            squares, along = squares - (self._taken**2).sum(axis=0), along + self._taken
        self._design, self._loss = design, float(response @ response)
        # Rounding may be much of what is left of such a column, so its models are fitted with care.
        self._squares, self._products = np.where(squares > SAFE_GRAM**3 * raw, squares, np.nan), products
        # The coefficients on the forced columns, of y and of each other column.
        back = np.linalg.inv(factor)[int(intercept) :]
        self._base, self._back = back @ slopes, back @ along
        if intercept:
            null = self._loss + float(slopes[1:] @ slopes[1:])
            self._baseline = Baseline(along[0] / factor[0, 0], slopes[0] / factor[0, 0], 1.0, total, null)
        else:
            self._baseline = Baseline(None, 0.0, 1.0, total, total)

    def _careful(self, columns: list[int]) -> tuple[Array, float]:
        self._patience -= 1
        if self._patience < 0:
            raise Unsuited
        model = sorted([*self.forced.tolist(), *columns])
        own, places = Triangle(self.rows.columns(model)), np.searchsorted(model, [[*self.forced, *columns]])
        coef, loss = own.solve(places)
        if np.isnan(loss[0]) and not self.skip_singular:
            raise singular_error(own.factor[:, :-1], tuple(model), self.family, len(self._design), self.rows.intercept)
        return coef[0], loss[0] * own.scale[-1] ** 2

    def _fit(self, meter: Progress) -> None:
        free, fixed, count = self.free, len(self.forced), len(self.free)
        squares, products, back = self._squares[free], self._products[free], self._back[:, free].T
        slopes = products / squares
        singles, losses = np.column_stack([self._base - back * slopes[:, None], slopes]), self._loss - slopes * products
        for column in np.flatnonzero(~(losses > SAFE_GRAM * self._loss)):
            singles[column], losses[column] = self._careful([free[column]])
        self._values[:fixed], self._losses[: bool(fixed)] = self._base, self._loss
        # Where each column's own model starts. Its pairs with the later columns follow it.
        later = np.arange(count - 1, -1, -1) * (self.family.room - 1)
        self._places = bool(fixed) + np.arange(count) + later.cumsum() - later
        self._starts = fixed + np.arange(count) * (fixed + 1) + (later.cumsum() - later) * (fixed + 2)
        self._values[self._starts[:, None] + np.arange(fixed + 1)], self._losses[self._places] = singles, losses
        if self.family.room == 2:
            design, taken = self._design[:, free] if fixed else self._design, self._taken[:, free]
            gram, step = design.T @ design, max(1, BAND_PAIRS // count)
            for top in range(0, count, step):
                band = gram[top : top + step, top:]
                band = band - taken[:, top : top + step].T @ taken[:, top:] if len(taken) else band
                self._pairs(top, band, squares, products, back, losses)
                meter.advance(len(band) + int(later[top : top + step].sum()))
        del self._design

    def _pairs(self, first: int, gram: Array, squares: Array, products: Array, back: Array, losses: Array) -> None:
        """Store the pairs of the columns from `first` on, a row of `gram` for each, with the later columns."""
        ours, fixed = slice(first, first + len(gram)), len(self.forced)
        along = gram / squares[ours, None]
        left, right = squares[first:] - along * gram, products[first:] - along * products[ours, None]
        coef = np.empty((*gram.shape, fixed + 2))
        coef[..., -1] = second = right / left
        coef[..., -2] = (products[ours] / squares[ours])[:, None] - along * second
        if fixed:
            coef[..., :-2] = self._base - coef[..., -2:-1] * back[ours, None] - coef[..., -1:] * back[first:]
        loss = losses[ours, None] - second * right
        sound = (left > SAFE_GRAM * squares[first:]) & (loss > SAFE_GRAM * self._loss)
        sound[:, : len(gram)] |= np.tri(len(gram), dtype=bool)
        for row, column in () if sound.all() else np.argwhere(~sound):
            coef[row, column], loss[row, column] = self._careful([self.free[first + row], self.free[first + column]])
        starts, places = (self._starts[ours] + fixed + 1).tolist(), (self._places[ours] + 1).tolist()
        for row, (start, place) in enumerate(zip(starts, places, strict=True)):
            values = coef[row, row + 1 :]
            self._values[start : start + values.size] = values.ravel()
            self._losses[place : place + len(values)] = loss[row, row + 1 :]

    def coefficients(self, progress: bool) -> tuple[Array, int]:
        return self._values, int(np.isnan(self._losses).sum()) if self.skip_singular else 0

    def losses(self) -> Array:
        return self._losses

    def baseline(self) -> Baseline:
        return self._baseline

    def fullest(self) -> tuple[float, int]:
        now = _sums(self.rows.design, self._vectors)
        (squares, products), lengths = self._witness, np.linalg.norm(self._vectors, axis=1)
        same = np.abs(now[1] - products) <= 1e-11 * np.outer(lengths, np.sqrt(squares))
        if not (same.all() and np.allclose(now[0], squares, rtol=1e-11, atol=0)):
            raise ValueError("Cp needs the fit on all columns, but X has been changed since fit_all; call it again")
        whole = Triangle(self.rows)
        loss, rank = whole.fullest()
        return loss * whole.scale[-1] ** 2, rank

    def batches(self) -> Iterator[FitBatch]:
        free, fixed = self.free, len(self.forced)

        def batch(columns: list[Indices], starts: Indices) -> FitBatch:
            models = np.column_stack([np.tile(self.forced, (len(starts), 1)), *columns])
            return sound_batch(models, self._values[starts[:, None] + np.arange(models.shape[1])], bool(fixed))

        def every() -> Iterator[FitBatch]:
            if fixed:
                yield batch([], np.zeros(1, np.int64))
            yield batch([free], self._starts)
            for top in range(0, len(free) if self.family.room == 2 else 0, step := max(1, 2**16 // len(free))):
                first, second = np.triu_indices(min(step, len(free) - top), top + 1, len(free))
                first += top
                starts = self._starts[first] + fixed + 1 + (second - first - 1) * (fixed + 2)
                yield batch([free[first], free[second]], starts)

        return (found for found in every() if len(found.models))
