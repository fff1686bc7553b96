"""The linear representation of (13)-(15): error = linear term + remainder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._core.blocks import Solver, blocks, interleaved_blocks, norms
from .._core.dataset import read
from .._core.family import ModelFamily
from .._core.input import (
    Array,
    Columns,
    Indices,
    Matrix,
    Model,
    Names,
    Table,
    Vector,
    as_model,
    as_moments,
    as_symmetric,
    common_names,
    describe,
    finite,
    select_names,
)
from .._core.progress import Progress, refuse_above
from .._errors import HypothesisError
from ..sparse.extremum import Extremum, attained

MAX_MODELS = 10**9


class Pair(NamedTuple):
    """Validated moments (Sigma_1, Gamma_1), the estimate, and (Sigma_2, Gamma_2), the target."""

    sigma1: Array
    gamma1: Array
    sigma2: Array
    gamma2: Array
    names: Names

    def terms(self, models: Indices) -> tuple[Array, Array, Array]:
        """The error, linear term and remainder of a batch of models.

        Where the moments are close they come from the differences, by (17), so that a small remainder keeps its digits.
        """
        first = Solver(self.sigma1, models, self.names, "sigma1")
        second = Solver(self.sigma2, models, self.names, "sigma2")
        columns = np.ascontiguousarray(models.T)
        gamma1, gamma2, block = self.gamma1[columns].T, self.gamma2[columns].T, interleaved_blocks(self.sigma1, models)
        target, change = second(gamma2), block - interleaved_blocks(self.sigma2, models)
        direct, direct_size = _residual(gamma1, block, target)
        differenced, differenced_size = _residual(gamma1 - gamma2, change, target)
        score = np.where(differenced_size < direct_size, differenced, direct)
        error = first(score)
        return error, second(score), second(-np.einsum("mij,mj->mi", change, error))


def _residual(vectors: Array, stack: Array, points: Array) -> tuple[Array, Array]:
    """g - A x for each of a batch, and the size of its terms, to which its rounding error is proportional."""
    products = stack * points[:, None, :]
    return vectors - products.sum(axis=2), np.abs(vectors) + np.abs(products).sum(axis=2)


def _same_dimension(sigma1: Array, sigma2: Array) -> None:
    if sigma1.shape != sigma2.shape:
        raise ValueError(f"sigma1 has shape {sigma1.shape}, but sigma2 has shape {sigma2.shape}")


def as_pair(sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector) -> Pair:
    """Validate two sets of moments of the same columns."""
    matrix1, vector1, names1 = as_moments(sigma1, gamma1, "1")
    matrix2, vector2, names2 = as_moments(sigma2, gamma2, "2")
    _same_dimension(matrix1, matrix2)
    return Pair(matrix1, vector1, matrix2, vector2, common_names(sigma1=names1, sigma2=names2))


@dataclass(frozen=True, eq=False)
class Representation:
    """The vectors `error` = `linear` + `remainder` of one model."""

    error: Array
    linear: Array
    remainder: Array
    model: Model
    names: Names


@dataclass(frozen=True)
class WorstRepresentation:
    """The largest Euclidean norms of the `error`, `linear` term and `remainder`, each with its own worst model."""

    error: Extremum
    linear: Extremum
    remainder: Extremum


def representation(
    sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, model: Columns | None = None
) -> Representation:
    """The three terms of (13) and (14) for one model.

    error = beta_M(Sigma_1, Gamma_1) - beta_M(Sigma_2, Gamma_2),
    linear = Sigma_2(M)^-1 (Gamma_1(M) - Sigma_1(M) beta_M(Sigma_2, Gamma_2)), and remainder = error - linear.

    >>> terms = representation([[2]], [3], [[1]], [1], [0])
    >>> terms.error, terms.linear, terms.remainder
    (array([0.5]), array([1.]), array([-0.5]))
    """
    pair = as_pair(sigma1, gamma1, sigma2, gamma2)
    columns = as_model(model, len(pair.gamma1), pair.names)
    error, linear, remainder = pair.terms(np.array([columns]))
    return Representation(error[0], linear[0], remainder[0], columns, select_names(columns, pair.names))


def _maxima(
    family: ModelFamily, measure: Callable[[Indices], list[Array]], label: str, progress: bool
) -> list[Extremum]:
    """Maximise over a family each of the quantities that `measure` gives for a batch of models."""
    refuse_above(family.count, MAX_MODELS, label)
    best: dict[int, Extremum] = {}
    with Progress(label, family.count, progress) as meter:
        for models in family.batches(max(1, min(4096, 2**19 // family.k**2))):
            for index, values in enumerate(measure(models)):
                row = values.argmax()
                if index not in best or values[row] > best[index].value:
                    best[index] = attained(values[row], tuple(models[row].tolist()), family.names)
            meter.advance(len(models))
    return list(best.values())


def worst_representation(
    sigma1: Matrix,
    gamma1: Vector,
    sigma2: Matrix,
    gamma2: Vector,
    k: int,
    *,
    forced: Columns = (),
    groups: Iterable[Columns] = (),
    progress: bool = True,
) -> WorstRepresentation:
    """The suprema over M(k) of the Euclidean norms of the terms of `representation`; the left side of (15) is the last.

    >>> worst_representation([[2, 0], [0, 1]], [3, 1], [[1, 0], [0, 1]], [1, 1], 1).remainder
    Extremum(value=0.5, model=(0,))
    """
    pair = as_pair(sigma1, gamma1, sigma2, gamma2)
    family = ModelFamily(len(pair.gamma1), k, forced=forced, groups=groups, names=pair.names)
    return WorstRepresentation(
        *_maxima(family, lambda models: [norms(term) for term in pair.terms(models)], "worst_representation", progress)
    )


def _leading_norms(stack: Array) -> Array:
    """The operator norms of symmetric matrices along the last axis, but 0 for any that cannot have the largest."""
    ceilings, values = norms(stack.reshape(-1, stack.shape[-1]).T), np.zeros(stack.shape[-1])
    floor = np.abs(np.linalg.eigvalsh(stack[..., ceilings.argmax()])).max()
    rivals = ~(ceilings < floor * (1 - 1e-12))
    values[rivals] = np.abs(np.linalg.eigvalsh(stack[..., rivals].T)).max(axis=1)
    return values


def whitened_error(sigma1: Matrix, sigma2: Matrix, k: int, *, progress: bool = True) -> Extremum:
    """max over M(k) of ||Sigma_2(M)^-1/2 Sigma_1(M) Sigma_2(M)^-1/2 - I||_op, the alternative to RIP of Remark 3.4.

    It replaces RIP / Lambda in (14) in the norm of Sigma_2(M), but not in the Euclidean norm.

    >>> whitened_error([[1, 0], [0, 6]], [[1, 0], [0, 4]], 1)
    Extremum(value=0.5, model=(1,))
    """
    (first, names1), (second, names2) = as_symmetric(sigma1, "sigma1"), as_symmetric(sigma2, "sigma2")
    _same_dimension(first, second)
    names, change = common_names(sigma1=names1, sigma2=names2), first - second

    def measure(models: Indices) -> list[Array]:
        solver = Solver(second, models, names, "sigma2")
        if solver.factors is not None:
            half = solver.forward(interleaved_blocks(change, models).transpose(1, 2, 0))
            return [_leading_norms(solver.forward(half.transpose(1, 0, 2)))]
        values, vectors = np.linalg.eigh(solver.balanced)
        if values.min() <= 0:
            model = describe(models[values[:, 0].argmin()], names)
            raise HypothesisError(
                f"Remark 3.4 needs sigma2 to be positive definite on each model, but not so on {model}"
            )
        whitener = vectors / np.sqrt(values)[:, None, :] / solver.scale[:, :, None]
        return [np.abs(np.linalg.eigvalsh(whitener.mT @ blocks(change, models) @ whitener)).max(axis=1)]

    return _maxima(ModelFamily(len(first), k, names=names), measure, "whitened_error", progress)[0]


def influence(X: Table, y: Table, sigma: Matrix, gamma: Vector, model: Columns | None = None) -> Array:
    """The influence function Sigma(M)^-1 X_i(M) (Y_i - X_i(M)' beta_M), a row per observation; see (13).

    With the population's moments, the mean of the rows is the linear term of Theorem 3.4. For Remark 4.5, subtract the
    population's means from X and y, and pass its covariances. `fit(X, y).influence` uses the sample's own moments.

    >>> influence([[1], [1]], [0, 3], sigma=[[1]], gamma=[1]).tolist()
    [[-1.0], [2.0]]
    """
    data = read(X, y, ones=True)
    design, response = data.X, data.y
    matrix, vector, moment_names = as_moments(sigma, gamma)
    if len(vector) != design.shape[1]:
        raise ValueError(f"X has {design.shape[1]} columns, but sigma has {len(vector)}")
    names = common_names(X=data.names, sigma=moment_names)
    columns = as_model(model, len(vector), names)
    solver = Solver(matrix, np.array([columns]), names)
    design = design if model is None else design[:, columns]
    residuals = response - design @ solver(vector[None, columns])[0]
    values = (design / solver.scale) @ (np.linalg.inv(solver.balanced[0]) / solver.scale)
    values *= residuals[:, None]
    return finite(values, "the influence function")
