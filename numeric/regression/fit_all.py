"""Least squares on every model of M(k), stored in one array or streamed, and the choice among those models."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from contextlib import suppress
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._core.dataset import Dataset, read
from .._core.family import ModelFamily
from .._core.input import Array, Columns, Model, Table, as_count, describe, refuse_gaps
from .._core.progress import count_text
from .._errors import TooManyModelsError
from . import screening
from .criteria import EXACT, Criterion, Scorer, Scores, as_criterion
from .subsets import Baseline, FitBatch, Rows, Subsets

if TYPE_CHECKING:
    import pandas

MAX_BYTES = 2**31
STREAMED_BYTES = 2**27


def _rows(data: Dataset) -> Rows:
    if data.weights is None:
        return Rows(data.X, data.y, data.intercept, None)
    refuse_gaps(data.X, "X")
    kept = slice(None) if data.weights.all() else data.weights > 0
    root = np.sqrt(data.weights[kept])
    return Rows(data.X[kept] * root[:, None], data.y[kept] * root, data.intercept, root)


def _screened(rows: Rows, family: ModelFamily, skip_singular: bool, progress: bool) -> screening.Screening | None:
    if screening.suits(rows, family):
        with suppress(screening.Unsuited):
            return screening.Screening(rows._replace(response=rows.response.copy()), family, skip_singular, progress)
    return None


class _Items(ItemsView[Model, Array]):
    _mapping: "Fits"

    def __iter__(self) -> Iterator[tuple[Model, Array]]:
        return zip(self._mapping, self._mapping.values(), strict=True)


class _Values(ValuesView[Array]):
    _mapping: "Fits"

    def __iter__(self) -> Iterator[Array]:
        fits = self._mapping
        family, ends = fits.family, fits._sizes.cumsum()
        spans = pairwise(chain([0], ends.data))
        found: Iterator[Array] = (fits._values[start:end].copy() for start, end in spans)
        if (np.diff(family.layout[0]) < 0).any():
            walk = zip(found, family.walk(family.root), strict=True)
            found = (coef[sorted(range(len(columns)), key=columns.__getitem__)] for coef, columns in walk)
        return compress(found, fits._sound) if fits.skipped else found


class Fits(Mapping[Model, Array]):
    """A read-only mapping from each model, a sorted tuple of columns, to its coefficients.

    A key may list its columns in any order, by name or as a mask; the coefficients come in that order. `names` are
    those of the columns, and `skipped` counts the singular models that were left out. The empty model is not listed,
    but unless columns are forced it is a key, and `best` may choose it.
    """

    def __init__(self, data: Dataset, family: ModelFamily, skip_singular: bool, progress: bool) -> None:
        if 8 * family.coefficient_count > MAX_BYTES:
            raise TooManyModelsError(
                f"{count_text(family.count)} models have {count_text(family.coefficient_count)} coefficients, above "
                f"the limit of {MAX_BYTES // 2**30} GiB; lower k, or use fit_stream, which needs constant memory"
            )
        self.family, self.names, self._coder, rows = family, family.names, data.coder, _rows(data)
        self._solver = _screened(rows, family, skip_singular, progress) or Subsets(rows, family, skip_singular)
        self._values, self.skipped = self._solver.coefficients(progress)
        self._rows, self._intercept = len(rows.design), rows.intercept
        self._log_weights = 0.0 if rows.root is None else 2 * float(np.log(rows.root).sum())
        # Columns that stand for an intercept make R^2 compare with the mean, as an intercept does.
        self._spread = None
        if not rows.intercept and data.ones:
            size = np.abs(data.y).max() or 1.0
            weights = 1 if data.weights is None else data.weights
            deviations = data.y / size - np.average(data.y / size, weights=data.weights)
            self._spread = float(np.sqrt((weights * deviations**2).sum()) * size)

    def __repr__(self) -> str:
        skipped = f", {self.skipped:,} singular ones skipped" if self.skipped else ""
        return f"Fits({len(self):,} models of at most {self.family.k} of {self.family.p} columns{skipped})"

    def __len__(self) -> int:
        return self.family.count - self.skipped

    @cached_property
    def _sizes(self) -> np.ndarray:
        return self.family.sizes()

    @cached_property
    def _sound(self) -> np.ndarray:
        return ~np.isnan(self._values[self._sizes.cumsum() - 1])

    def __iter__(self) -> Iterator[Model]:
        return compress(self.family, self._sound) if self.skipped else iter(self.family)

    def items(self) -> ItemsView[Model, Array]:
        return _Items(self)

    def values(self) -> ValuesView[Array]:
        return _Values(self)

    def _find(self, model: Columns) -> tuple[Model, int, Array]:
        """A model's columns, how many models come before it, and its coefficients."""
        columns = self.family.resolve(model)
        units = self.family.units_of(columns)
        (index, start), stored = self.family.position(units), self.family.columns_of(units)
        coef = self._values[[start + stored.index(column) for column in columns]]
        if self.skipped and np.isnan(coef).any():
            raise ValueError(f"the model {describe(sorted(columns), self.names)} is singular, and was left out")
        return columns, index, coef

    def __getitem__(self, model: Columns) -> Array:
        try:
            return self._find(model)[2]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def batches(self) -> Iterator[FitBatch]:
        """The same fits as arrays, as from `fit_stream`: far quicker than a loop over the models."""
        return self._solver.batches()

    @cached_property
    def _baseline(self) -> Baseline:
        return self._solver.baseline()

    def _offset(self, columns: Model, coef: Array) -> float:
        mean_x, mean_y = self._baseline[:2]
        return 0.0 if mean_x is None else float(mean_y - mean_x[list(columns)] @ coef)

    def intercept(self, model: Columns) -> float:
        """The intercept of a model, for fits that have one."""
        columns, _, coef = self._find(model)
        if not self._intercept:
            raise ValueError(f"the model {describe(columns, self.names)} has no intercept; pass intercept=True")
        return self._offset(columns, coef)

    def predict(self, model: Columns, X: Table) -> Array:
        """A model's fitted values for the rows of X: an array with every column, or a table with the model's own."""
        columns, _, coef = self._find(model)
        return self._coder(X, columns) @ coef + self._offset(columns, coef)

    def names_of(self, model: Columns) -> tuple[str, ...]:
        """The names of a model's columns; x0, x1, ... if the data have none."""
        return self._names_of(self.family.resolve(model))

    def _names_of(self, columns: Model) -> tuple[str, ...]:
        return tuple(self.names[column] if self.names else f"x{column}" for column in columns)

    @cached_property
    def _losses(self) -> Array:
        return self._solver.losses()

    @cached_property
    def _scorer(self) -> Scorer:
        _, _, unit, total, null = self._baseline
        centred = self._intercept or self._spread is not None
        null = null if self._spread is None else (self._spread / unit) ** 2
        return Scorer(self._rows, self._intercept, centred, self._log_weights, unit, total, null, self._solver.fullest)

    def _scored(self, criterion: str, losses: Array, sizes: np.ndarray) -> Array:
        if (criterion := as_criterion(criterion)) == "cp" and np.isnan(self._scorer.variance):
            raise ValueError("Cp needs the noise variance, but the model of all columns fits y exactly; use 'bic'")
        return self._scorer(criterion, losses, sizes)

    def scores(self, criterion: Criterion) -> Array:
        """The "rss", "r2", "adjusted_r2", "aic", "bic" or "cp" of every model, in the order of the mapping.

        AIC and BIC are -2 log likelihood for Gaussian noise, plus 2 or log n for each coefficient. R^2 is about the
        mean if there is an intercept, and about 0 if not. Cp takes its variance from the model of all columns.
        """
        values = self._scored(criterion, self._losses, self._sizes)
        return values[self._sound] if self.skipped else values

    def score(self, model: Columns) -> Scores:
        """Every criterion of `scores` for one model."""
        columns, index, _ = self._find(model)
        loss, size = np.array(self._losses[index] if columns else self._baseline.null), np.array(len(columns))
        return Scores(*(float(self._scorer(criterion, loss, size)) for criterion in Scores._fields))

    def best(self, criterion: Criterion = "bic", *, size: int | None = None) -> Model:
        """The model with the best of `scores`, of all or of those with `size` columns. The smaller wins a tie."""
        criterion, sizes, losses = as_criterion(criterion), self._sizes, self._losses
        winners = self._winners if size is None else {size: self._winners.get(as_count(size, "size", 0))}
        found = {size: index for size, index in winners.items() if index is not None}
        if not found:
            raise ValueError("every model is singular" if size is None else f"no model has size = {size} columns")
        sizes = np.array(list(found))
        losses = np.array([losses[index] if index >= 0 else self._baseline.null for index in found.values()])
        values = self._scored(criterion, losses, sizes) * (-1 if criterion.endswith("r2") else 1)
        if np.isnan(values).all():
            raise ValueError(f"no model has a {criterion}: y is constant, or there are too few rows")
        if criterion in ("rss", "r2"):
            values = np.maximum(losses, EXACT * self._baseline.total)
        index = list(found.values())[np.nanargmin(values)]
        return self.family.model_at(index) if index >= 0 else ()

    @cached_property
    def _winners(self) -> dict[int, int]:
        """For each size, where its model of least loss is, or the first that only rounding tells from it."""
        least = np.full(self.family.k + 1, np.inf)
        np.fmin.at(least, self._sizes, self._losses)
        near = np.flatnonzero(self._losses <= (least * (1 + 1e-12) + EXACT * self._baseline.total)[self._sizes])
        sizes, first = np.unique(self._sizes[near], return_index=True)
        return ({} if self.family.forced else {0: -1}) | dict(zip(sizes.tolist(), near[first].tolist(), strict=True))

    def best_by_size(self) -> dict[int, Model]:
        """For each number of columns the model of least residual sum of squares, which every criterion prefers."""
        return {size: self.family.model_at(index) for size, index in self._winners.items() if size}

    def to_frame(self, models: Iterable[Columns] | None = None) -> "pandas.DataFrame":
        """A pandas frame with the names, size and scores of each of the `models`, by default of all."""
        import pandas

        if models is None:
            kept = self._sound if self.skipped else slice(None)
            keys, losses, sizes = list(self), self._losses[kept], self._sizes[kept]
        else:
            found = [self._find(model) for model in (models.values() if isinstance(models, Mapping) else models)]
            keys = [columns for columns, _, _ in found]
            losses = np.array([self._losses[index] if key else self._baseline.null for key, index, _ in found])
            sizes = np.array(list(map(len, keys)))
        scores = {criterion: self._scorer(criterion, losses, sizes) for criterion in Scores._fields}
        return pandas.DataFrame({"model": list(map(self._names_of, keys)), "size": sizes, **scores})


def fit_all(
    X: Table,
    y: Table,
    k: int | None = None,
    *,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    weights: ArrayLike | str | None = None,
    skip_singular: bool = False,
    progress: bool = True,
) -> Fits:
    """The estimator (5) for every model of M(k), that is, of at most k columns; by default of any number.

    Every model has the `forced` columns, and any constant column. The columns of each of the `groups`, and of each
    factor or term of a formula, enter together. k counts all of these. `intercept` and `weights` are as in `fit`; that
    intercept does not count. A singular model is an error unless `skip_singular` is set.

    >>> X, y = [[1, 0, 0], [0, 1, 0], [1, 1, 1], [2, 0, 2], [0, 0, 1]], [1, 0, 2.1, 4, 0.9]
    >>> fits = fit_all(X, y, 2)
    >>> len(fits), fits.best("bic"), fits[0, 2].round(2)
    (6, (0, 2), array([1.05, 0.95]))
    """
    data = read(X, y, intercept=intercept, weights=weights, check=False)
    return Fits(data, data.family(data.p if k is None else k, forced=forced, groups=groups), skip_singular, progress)


def fit_stream(
    X: Table,
    y: Table,
    k: int | None = None,
    *,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    intercept: bool | None = None,
    weights: ArrayLike | str | None = None,
    skip_singular: bool = False,
    progress: bool = True,
) -> Iterator[FitBatch]:
    """The fits of `fit_all`, equation (5), in constant memory: each model once, in batches of models of one size.

    >>> for models, coef in fit_stream([[1, 0], [0, 1], [1, 2]], [1, 2, 5], 2):
    ...     print(models.tolist(), coef.round(6).tolist())
    [[0], [1]] [[3.0], [2.4]]
    [[0, 1]] [[1.0, 2.0]]
    """
    data = read(X, y, intercept=intercept, weights=weights, check=False)
    rows, family = _rows(data), data.family(data.p if k is None else k, forced=forced, groups=groups)
    screened = 8 * family.coefficient_count <= STREAMED_BYTES and _screened(rows, family, skip_singular, progress)
    return screened.batches() if screened else Subsets(rows, family, skip_singular).batches(progress)
