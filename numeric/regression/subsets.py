"""Least squares on every model of a family, from one triangle that stands for the data."""

from collections.abc import Iterator
from functools import cache
from types import ModuleType
from typing import NamedTuple

import numpy as np

from .._core.design import SINGULAR_DESIGN, gram_triangle, invert, r_factor, singular_design, triangle
from .._core.family import Branch, ModelFamily, batched
from .._core.input import Array, Indices, Model, refuse_gaps
from .._core.progress import Progress
from .._errors import SingularModelError

# Loading Numba takes as long as NumPy needs for this many models. So NumPy fits a process's first ones, and a small
# analysis compiles nothing. A call counts for `CALL_MODELS` more.
ENUMERATED_MODELS = 10_000
CALL_MODELS = 100
SMALL_ENTRIES = 2**15
BRANCH_MODELS = 2**16
NO_LABELS, NO_LOSSES = np.empty(0, np.int64), np.empty(0)
_enumerated = 0


@cache
def kernels() -> ModuleType:
    from .._kernels import subsets

    return subsets


def worth_compiling(models: int) -> bool:
    """Count a job for NumPy, and say whether it is time to load the kernels instead."""
    global _enumerated
    _enumerated += models + CALL_MODELS
    return _enumerated > ENUMERATED_MODELS


class FitBatch(NamedTuple):
    """Models of one size: a row of `models` holds sorted columns, and that row of `coef` their coefficients."""

    models: Indices
    coef: Array


class Rows(NamedTuple):
    """The data of a fit. With weights, each row is multiplied by the `root` of its own, and none has weight 0."""

    design: Array
    response: Array
    intercept: bool
    root: Array | None

    def columns(self, columns: Indices | list[int]) -> "Rows":
        return self._replace(design=self.design[:, columns])


class Baseline(NamedTuple):
    """The means, if there is an intercept, and sums of squares of y in units of `unit`^2.

    `total` is that of y itself, and `null` what the intercept, if any, leaves of it.
    """

    mean_x: Array | None
    mean_y: float
    unit: float
    total: float
    null: float


def singular_error(factor: Array, model: Model, family: ModelFamily, rows: int, intercept: bool) -> SingularModelError:
    error = singular_design(factor, model, family.names, rows, intercept)
    error.args = (f"{error}; drop a column, lower k, or pass skip_singular=True to leave such models out",)
    return error


class Triangle:
    """The R of [X y], centred if there is an intercept, with its columns divided by `scale`."""

    def __init__(self, rows: Rows, compiled: bool = False) -> None:
        design, response, ones = rows.design, rows.response, rows.intercept and rows.root is None
        if rows.intercept and rows.root is not None:
            design = np.column_stack([rows.root, design])
        large = design.size > SMALL_ENTRIES
        found = gram_triangle(design, response, ones) if large and len(design) > design.shape[1] + 2 else None
        if found is None:
            refuse_gaps(rows.design, "X")
            # Fresh copies have one memory layout, so the kernel is compiled once.
            small = compiled and not large
            found = kernels().small_triangle(design.copy(), response.copy(), ones) if small else None
        self._whole, self._scale = found or triangle(design, response, ones)
        self._first = first = int(rows.intercept)
        self.factor, self.scale = np.ascontiguousarray(self._whole[first:, first:]), self._scale[first:]
        sizes = self.scale.tolist()
        if not (sizes[-1] < 1e290 * min(sizes) and sum(sizes) < 1e308):
            raise ValueError("the coefficients may overflow the range of floating point; rescale the data")

    def baseline(self) -> Baseline:
        squares, top = self._whole[:, -1] ** 2, self._whole[0] * self._scale
        sums = float(self.scale[-1]), float(squares.sum()), float(squares[self._first :].sum())
        return Baseline(top[1:-1] / top[0], top[-1] / top[0], *sums) if self._first else Baseline(None, 0.0, *sums)

    def factors(self, places: Indices) -> Array:
        """The R of each model's columns and then y."""
        return r_factor(self.factor.T[np.concatenate([places, np.full((len(places), 1), -1)], axis=1)].mT)

    def solve(self, places: Indices) -> tuple[Array, Array]:
        """The coefficients of models of one size and their scaled sums of squared residuals; NaN if singular."""
        factors, size = self.factors(places), places.shape[1]
        sound = ~invert(factors[:, :, :-1])[1].any(axis=1)
        coef = np.full(places.shape, np.nan)
        if sound.any():
            coef[sound] = np.linalg.solve(factors[sound, :size, :-1], factors[sound, :size, -1:])[:, :, 0]
        losses = np.where(sound, (factors[:, size:, -1] ** 2).sum(axis=1), np.nan)
        return coef * (self.scale[-1] / self.scale[places]), losses

    def fullest(self) -> tuple[float, int]:
        """The sum of squared residuals on all columns, in units of scale[-1]^2, and their rank."""
        basis, values, _ = np.linalg.svd(self.factor[:, :-1], full_matrices=False)
        basis, response = basis[:, values > SINGULAR_DESIGN], self.factor[:, -1]
        return float(((response - basis @ (response @ basis)) ** 2).sum()), basis.shape[1]


class Subsets:
    """The fits of a family. A model's coefficients are in the order of the layout, and NaN if it is singular."""

    def __init__(self, rows: Rows, family: ModelFamily, skip_singular: bool) -> None:
        self.family, self.skip_singular = family, skip_singular
        self.rows, self.intercept = len(rows.design), rows.intercept
        self.order, self.starts = family.layout
        self.compiled = worth_compiling(family.count)
        if len(family.units) < family.p:
            refuse_gaps(rows.design, "X")
            rows = rows.columns(self.order)
        self.triangle = Triangle(rows, self.compiled)

    def baseline(self) -> Baseline:
        found = self.triangle.baseline()
        return found if found.mean_x is None else found._replace(mean_x=found.mean_x[np.argsort(self.order)])

    def fullest(self) -> tuple[float, int]:
        return self.triangle.fullest()

    def _solve(self, branch: Branch, out: Array, labels: Indices = NO_LABELS, losses: Array = NO_LOSSES) -> int:
        """Write a branch's coefficients, and return how many of its models are singular."""
        prefix, factor = np.array(branch.prefix, np.int64), self.triangle.factor
        walk = (self.starts, self.family.k, prefix, branch.start, branch.stop, branch.with_prefix)
        return kernels().fit_branch(factor, self.triangle.scale, *walk, SINGULAR_DESIGN**2, out, labels, losses)

    def _enumerate(self) -> Iterator[tuple[Indices, Array, Array]]:
        """In NumPy, by size and then in order: models, coefficients and scaled sums of squared residuals."""
        places, limit = np.argsort(self.order), max(1, 2**20 // (len(self.triangle.factor) + 1) // self.family.k)
        for models in batched(self.family.walk(self.family.root), limit):
            yield models, *self.triangle.solve(places[models])

    def _by_size(self, branch: Branch) -> Iterator[tuple[Indices, Array]]:
        if not self.compiled:
            yield from (found[:2] for found in self._enumerate())
            return
        out, labels = np.empty(branch.coefficients), np.empty(branch.coefficients, np.int64)
        self._solve(branch, out, labels)
        values, columns, ends = kernels().by_size(out, labels, self.order, self.family.k)
        for size in range(1, self.family.k + 1):
            if ends[size - 1] < ends[size]:
                span = slice(ends[size - 1], ends[size])
                yield columns[span].reshape(-1, size), values[span].reshape(-1, size)

    def _checked(self, branch: Branch) -> Iterator[FitBatch]:
        """The fits of a branch by size; a singular model is left out or is an error."""
        for models, coef in self._by_size(branch):
            batch = sound_batch(models, coef, len(self.family.units) < self.family.p)
            if len(batch.models) < len(models) and not self.skip_singular:
                model = np.sort(models[np.isnan(coef[:, 0]).argmax()])
                factor = self.triangle.factors(np.argsort(self.order)[model][None])[0, :, :-1]
                raise singular_error(factor, tuple(model.tolist()), self.family, self.rows, self.intercept)
            if len(batch.models):
                yield batch

    def batches(self, progress: bool = False) -> Iterator[FitBatch]:
        with Progress("fit_stream", self.family.count, progress) as meter:
            for branch in self.family.branches(BRANCH_MODELS) if self.compiled else [self.family.root]:
                yield from self._checked(branch)
                meter.advance(branch.models)

    def coefficients(self, progress: bool) -> tuple[Array, int]:
        """Those of all models in order, and the number of singular models."""
        family = self.family
        if not self.compiled:
            values, losses = self._in_order()
            if (singular := int(np.isnan(losses).sum())) and not self.skip_singular:
                list(self._checked(family.root))
            return values, singular
        values, done, singular = np.empty(family.coefficient_count), 0, 0
        with Progress("fit_all", family.count, progress) as meter:
            for branch in family.branches(BRANCH_MODELS):
                singular += self._solve(branch, values[done : done + branch.coefficients])
                if singular and not self.skip_singular:
                    list(self._checked(branch))
                done += branch.coefficients
                meter.advance(branch.models)
        return values, singular

    def _in_order(self) -> tuple[Array, Array]:
        sizes = self.family.sizes()
        values, losses, starts = np.empty(self.family.coefficient_count), np.empty(len(sizes)), sizes.cumsum() - sizes
        waiting = {size: np.flatnonzero(sizes == size) for size in range(1, self.family.k + 1)}
        for models, coef, found in self._enumerate():
            count, size = models.shape
            places, waiting[size] = waiting[size][:count], waiting[size][count:]
            values[starts[places, None] + np.arange(size)], losses[places] = coef, found
        return values, losses

    def losses(self) -> Array:
        """The scaled sum of squared residuals of each model, in order."""
        if not self.compiled:
            return self._in_order()[1]
        losses, done = np.empty(self.family.count), 0
        for branch in self.family.branches(BRANCH_MODELS):
            self._solve(branch, np.empty(branch.coefficients), losses=losses[done : done + branch.models])
            done += branch.models
        losses += (self.triangle.factor[self.family.p :, -1] ** 2).sum()
        return losses


def sound_batch(models: Indices, coef: Array, unsorted: bool) -> FitBatch:
    """A batch without its singular models, and with the columns of each sorted."""
    if (singular := np.isnan(coef[:, 0])).any():
        models, coef = models[~singular], coef[~singular]
    if unsorted:
        models, coef = np.sort(models), np.take_along_axis(coef, np.argsort(models), axis=1)
    return FitBatch(models, coef)
