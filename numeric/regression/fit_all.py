"""Least squares on every model of M(k), stored in one array or streamed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from types import ModuleType
from typing import NamedTuple

import numpy as np

from .._core.dataset import read
from .._core.design import SINGULAR_DESIGN, invert, r_factor, singular_design, triangle
from .._core.family import Branch, batched
from .._core.input import Array, Columns, Indices, Model, Table, as_model, describe
from .._core.progress import Progress, count_text
from .._errors import SingularModelError, TooManyModelsError

# Up to this many models NumPy takes under a millisecond, and spares the import of Numba.
ENUMERATED_MODELS = 64
SMALL_ENTRIES = 2**15
BRANCH_MODELS = 2**16
MAX_BYTES = 2**31
NO_LABELS = np.empty(0, np.int64)


@cache
def _kernels() -> ModuleType:
    from .._kernels import subsets

    return subsets


class FitBatch(NamedTuple):
    """Models of one size: a row of `models` holds sorted columns, and that row of `coef` their coefficients."""

    models: Indices
    coef: Array


class _Problem:
    """The data, reduced to one triangle, and the family of models to fit."""

    def __init__(
        self,
        X: Table,
        y: Table,
        k: int,
        forced: Columns,
        groups: Iterable[Columns],
        intercept: bool | None,
        skip_singular: bool,
    ) -> None:
        data = read(X, y, intercept=intercept)
        design, response, intercept = data.X, data.y, data.intercept
        self.family = data.family(k, forced=forced, groups=groups)
        self.rows, self.intercept, self.skip_singular = len(design), bool(intercept), skip_singular
        self.means = (design.mean(axis=0), response.mean()) if intercept else None
        self.order, self.starts = self.family.layout
        if len(self.family.units) < self.family.p:
            design = design[:, self.order]
        if self.family.count > ENUMERATED_MODELS and design.size <= SMALL_ENTRIES:
            # Fresh copies have one memory layout, so the kernel is compiled once.
            self.triangle, self.scale = _kernels().small_triangle(design.copy(), response.copy(), self.intercept)
        else:
            self.triangle, self.scale = triangle(design, response, self.intercept)
        sizes = self.scale.tolist()
        if not (sizes[-1] < 1e290 * min(sizes) and sum(sizes) < 1e308):
            raise ValueError("the coefficients may overflow the range of floating point; rescale the data")

    def _factors(self, models: Indices) -> Array:
        """The R of each model's columns and then y."""
        places = np.argsort(self.order)[models]
        chosen = np.concatenate([places, np.full((len(models), 1), -1)], axis=1)
        return r_factor(self.triangle.T[chosen].mT)

    def _batch(self, models: Indices) -> Array:
        factors, size = self._factors(models), models.shape[1]
        sound = ~invert(factors[:, :, :-1])[1].any(axis=1)
        coef = np.full(models.shape, np.nan)
        if sound.any():
            coef[sound] = np.linalg.solve(factors[sound, :size, :-1], factors[sound, :size, -1:])[:, :, 0]
        return coef * (self.scale[-1] / self.scale[np.argsort(self.order)[models]])

    def solve(self, branch: Branch, out: Array, labels: Indices = NO_LABELS) -> int:
        """Write a branch's coefficients, each model's in the order of the layout. Returns how many are singular."""
        prefix = np.array(branch.prefix, np.int64)
        walk = (self.starts, self.family.k, prefix, branch.start, branch.stop, branch.with_prefix)
        return _kernels().fit_branch(self.triangle, self.scale, *walk, SINGULAR_DESIGN**2, out, labels)

    def fitted(self, branch: Branch) -> Iterator[FitBatch]:
        """The fits of a branch by size, with NaN for a singular model."""
        if self.family.count <= ENUMERATED_MODELS:
            yield from (FitBatch(models, self._batch(models)) for models in batched(self.family.models(branch)))
            return
        out, labels = np.empty(branch.coefficients), np.empty(branch.coefficients, np.int64)
        self.solve(branch, out, labels)
        values, columns, ends = _kernels().by_size(out, labels, self.order, self.family.k)
        for size in range(1, self.family.k + 1):
            models, coef = (flat[ends[size - 1] : ends[size]].reshape(-1, size) for flat in (columns, values))
            if len(self.family.units) < self.family.p:
                models, coef = np.sort(models), np.take_along_axis(coef, np.argsort(models), axis=1)
            if len(models):
                yield FitBatch(models, coef)

    def checked(self, branch: Branch) -> Iterator[FitBatch]:
        """The fits of a branch by size; a singular model is left out or is an error."""
        for models, coef in self.fitted(branch):
            singular = np.isnan(coef[:, 0])
            if not singular.any():
                yield FitBatch(models, coef)
            elif not self.skip_singular:
                raise self.singular(tuple(models[singular.argmax()].tolist()))
            elif not singular.all():
                yield FitBatch(models[~singular], coef[~singular])

    def singular(self, model: Model) -> SingularModelError:
        factor = self._factors(np.array([model]))[0, :, :-1]
        error = singular_design(factor, model, self.family.names, self.rows, self.intercept)
        if not self.skip_singular:
            error.args = (f"{error}; drop a column, lower k, or pass skip_singular=True to leave such models out",)
        return error

    def stream(self, progress: bool) -> Iterator[FitBatch]:
        with Progress("fit_stream", self.family.count, progress) as meter:
            for branch in self.family.branches(BRANCH_MODELS):
                yield from self.checked(branch)
                meter.advance(branch.models)

    def store(self, progress: bool) -> tuple[Array, int]:
        """All coefficients in the order of the family, and the number of singular models."""
        family = self.family
        if family.count <= ENUMERATED_MODELS:
            return self._store_few()
        if 8 * family.coefficient_count > MAX_BYTES:
            raise TooManyModelsError(
                f"{count_text(family.count)} models have {count_text(family.coefficient_count)} coefficients, above "
                f"the limit of {MAX_BYTES // 2**30} GiB; lower k, or use fit_stream, which needs constant memory"
            )
        values, done, singular = np.empty(family.coefficient_count), 0, 0
        with Progress("fit_all", family.count, progress) as meter:
            for branch in family.branches(BRANCH_MODELS):
                singular += self.solve(branch, values[done : done + branch.coefficients])
                if singular and not self.skip_singular:
                    list(self.checked(branch))
                done += branch.coefficients
                meter.advance(branch.models)
        return values, singular

    def _store_few(self) -> tuple[Array, int]:
        found: dict[Model, list[float]] = {}
        for models, coef in self.checked(self.family.root):
            in_layout = np.take_along_axis(coef, np.argsort(np.argsort(self.order)[models]), axis=1)
            found.update(zip(map(tuple, models.tolist()), in_layout.tolist(), strict=True))
        rows = (found.get(model) or [np.nan] * len(model) for model in self.family)
        return np.array(list(chain.from_iterable(rows))), self.family.count - len(found)


class Fits(Mapping[Model, Array]):
    """A read-only mapping from each model, a sorted tuple of columns, to its coefficients.

    A key may list its columns in any order, and by name; the coefficients come in that order. `skipped` counts the
    singular models that were left out. Each coefficient takes 8 bytes, and the models themselves take none.
    """

    def __init__(self, problem: _Problem, progress: bool) -> None:
        self._problem, self.family, self.names = problem, problem.family, problem.family.names
        self._values, self.skipped = problem.store(progress)

    def __repr__(self) -> str:
        skipped = f", {self.skipped:,} singular ones skipped" if self.skipped else ""
        return f"Fits({len(self):,} models of at most {self.family.k} of {self.family.p} columns{skipped})"

    def __len__(self) -> int:
        return self.family.count - self.skipped

    def __iter__(self) -> Iterator[Model]:
        start = 0
        for model in self.family:
            if not (self.skipped and np.isnan(self._values[start])):
                yield model
            start += len(model)

    def __getitem__(self, model: Columns) -> Array:
        try:
            columns = as_model(model, self.family.p, self.names)
            units = self.family.units_of(columns)
        except ValueError as error:
            raise KeyError(str(error)) from None
        start, stored = self.family.position(units)[1], self.family.columns_of(units)
        coef = self._values[[start + stored.index(column) for column in columns]]
        if self.skipped and np.isnan(coef[0]):
            raise KeyError(str(self._problem.singular(tuple(sorted(columns)))))
        return coef

    def intercept(self, model: Columns) -> float:
        """The intercept of a model, for fits made with `intercept=True`."""
        columns = as_model(model, self.family.p, self.names)
        if self._problem.means is None:
            raise ValueError(f"the model {describe(columns, self.names)} has no intercept; pass intercept=True")
        mean_x, mean_y = self._problem.means
        return float(mean_y - mean_x[list(columns)] @ self[columns])

    def batches(self) -> Iterator[FitBatch]:
        """The same fits as arrays, as from `fit_stream`: far quicker than a loop over the models."""
        return self._problem.stream(progress=False)


def fit_all(
    X: Table,
    y: Table,
    k: int,
    *,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    skip_singular: bool = False,
    progress: bool = True,
) -> Fits:
    """The estimator (5) for every model of M(k), that is, of at most k columns.

    Every model has the `forced` columns, and the columns of each of the `groups` enter together; k counts both kinds.
    `intercept` is as in `fit`, and does not count. A singular model is an error unless `skip_singular` is set.

    >>> fits = fit_all([[1, 0, 0], [1, 1, 0], [1, 1, 1], [2, 2, 2]], [1, 1, 2, 4], 2)
    >>> len(fits), fits[(0, 2)].round(6)
    (6, array([1., 1.]))
    """
    return Fits(_Problem(X, y, k, forced, groups, intercept, skip_singular), progress)


def fit_stream(
    X: Table,
    y: Table,
    k: int,
    *,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    skip_singular: bool = False,
    progress: bool = True,
) -> Iterator[FitBatch]:
    """The fits of `fit_all`, equation (5), in constant memory: each model once, in batches of models of one size.

    >>> for models, coef in fit_stream([[1, 0], [1, 1], [1, 2]], [1, 3, 5], 2):
    ...     print(models.tolist(), coef.round(6).tolist())
    [[0]] [[3.0]]
    [[0, 1]] [[1.0, 2.0]]
    """
    return _Problem(X, y, k, forced, groups, intercept, skip_singular).stream(progress)
