"""Linear algebra on stacks of principal blocks A(M), in NumPy, accurate for badly scaled columns."""

import numpy as np

from .._errors import SingularModelError
from .input import Array, Indices, Names, describe, finite

# A block is singular when, with its columns brought to one scale, its condition number is above 1 / SINGULAR_GRAM.
SINGULAR_GRAM = 4e-15
# With this many models for each column, loops over the models beat LAPACK.
SIDE_BY_SIDE = 16


def blocks(matrix: Array, models: Indices) -> Array:
    """A(M) for each row M of `models`."""
    return matrix[models[:, :, None], models[:, None, :]]


def interleaved_blocks(matrix: Array, models: Indices) -> Array:
    """`blocks`, with the models adjacent in memory, so that NumPy's loops run over them and not over a few columns."""
    columns = np.ascontiguousarray(models.T)
    return matrix.take(columns[:, None] * len(matrix) + columns).transpose(2, 0, 1)


def power_of_two(size: Array) -> Array:
    """A power of two within a factor 2 of each size, and 1 for 0. Dividing by it is exact."""
    return np.ldexp(1.0, np.frexp(size)[1] - (size > 0))


def norms(vectors: Array, r: float = 2) -> Array:
    """The r-norm along the last axis, free of overflow and underflow in the powers."""
    size = np.abs(vectors)
    largest = size.max(axis=-1)
    if r == np.inf:
        return largest
    scale = power_of_two(largest) if r <= 2 else np.where(largest > 0, largest, 1)
    return scale * ((size / scale[..., None]) ** r).sum(axis=-1) ** (1 / r)


def singular_model(model: Indices, null_vector: Array, names: Names, cause: str = "") -> SingularModelError:
    """The error for a singular model; `null_vector` is on the scale on which all columns have one size."""
    columns = tuple(model[np.abs(null_vector) > 1e-7 * np.abs(null_vector).max()].tolist())
    found = f"columns {describe(columns, names)} are collinear to working precision"
    if len(columns) == 1:
        found = f"column {describe(columns, names)[1:-1]} is zero"
    message = f"the model {describe(model, names)} is singular: {found}{cause}"
    return SingularModelError(message, tuple(model.tolist()), columns)


def _balance(stack: Array) -> tuple[Array, Array]:
    """Scale rows and columns alike, by powers of two, so that the largest entry of each row is near 1."""
    root = np.sqrt(np.abs(stack.diagonal(axis1=1, axis2=2)))
    scale = power_of_two(root)
    for _ in range(12):
        balanced = stack / scale[:, :, None] / scale[:, None, :]
        largest = np.abs(balanced).max(axis=2)
        uneven = (largest > 8) | ((largest < 0.125) & (largest > 0))
        if not uneven.any():
            return balanced, scale
        scale = scale * power_of_two(np.sqrt(largest))
    return stack / scale[:, :, None] / scale[:, None, :], scale


def _clear_factors(stack: Array) -> Array | None:
    """The Cholesky factors of interleaved blocks, in their lower triangles; None unless all are well conditioned."""
    factors, determinant = stack.transpose(1, 2, 0), np.ones(len(stack))
    with np.errstate(all="ignore"):
        diagonal = factors.diagonal().T.copy()
        for j in range(len(factors)):
            determinant *= factors[j, j] / diagonal[j]
            factors[j:, j] /= np.sqrt(factors[j, j])
            for i in range(j + 1, len(factors)):
                factors[i, j + 1 : i + 1] -= factors[i, j] * factors[j + 1 : i + 1, j]
        # With a unit diagonal, the least eigenvalue is above the determinant over e.
        clear = determinant.min() > 1e-8 and np.isfinite(factors.diagonal()).all() and diagonal.min() > 1e-280
    return factors if clear else None


class Solver:
    """Solves Sigma(M) x = b for a batch of models of one size. The blocks need not be positive definite.

    Many small and well-conditioned blocks are eliminated side by side, which is quicker than calling LAPACK on each.
    """

    def __init__(self, sigma: Array, models: Indices, names: Names = None, label: str = "sigma") -> None:
        many = len(models) >= SIDE_BY_SIDE * models.shape[1] and models.shape[1] <= 16
        self.factors = _clear_factors(interleaved_blocks(sigma, models)) if many else None
        if self.factors is not None:
            return
        self.balanced, self.scale = _balance(blocks(sigma, models))
        try:
            np.linalg.cholesky(self.balanced - 1e-10 * np.eye(models.shape[1]))
        except np.linalg.LinAlgError:
            spectrum = np.abs(np.linalg.eigvalsh(self.balanced))
            singular = spectrum.min(axis=1) <= SINGULAR_GRAM * spectrum.max(axis=1)
            if singular.any():
                first = singular.argmax()
                values, vectors = np.linalg.eigh(self.balanced[first])
                null_vector = vectors[:, np.abs(values).argmin()]
                raise singular_model(models[first], null_vector, names, f" in {label}") from None

    def forward(self, right: Array) -> Array:
        """L^-1 b, for the `factors` L. The first axis of b is that of the columns, and the last that of the models."""
        assert self.factors is not None
        solution = np.array(right, order="C")
        for i, row in enumerate(self.factors):
            solution[i] = (solution[i] - np.einsum("jm,j...m->...m", row[:i], solution[:i])) / row[i]
        return solution

    def __call__(self, right: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            if self.factors is None:
                solution = np.linalg.solve(self.balanced, (right / self.scale)[:, :, None])[:, :, 0] / self.scale
                return finite(solution, "a coefficient")
            solution = self.forward(right.T)
            for i in reversed(range(len(solution))):
                solution[i] /= self.factors[i, i]
                solution[:i] -= self.factors[i, :i] * solution[i]
        return finite(solution.T, "a coefficient")


def _definite(stack: Array) -> np.ndarray:
    """Which blocks are positive definite, by elimination, which does not depend on the scale of the columns."""
    definite = np.ones(len(stack), bool)
    with np.errstate(all="ignore"):
        while stack.shape[1]:
            definite &= stack[:, 0, 0] > 0
            stack = stack[:, 1:, 1:] - stack[:, 1:, :1] * (stack[:, :1, 1:] / stack[:, :1, :1])
    return definite


def _bisect_top(stack: Array, low: Array, high: Array) -> Array:
    """The top eigenvalue of each block, as the t at which tI - A becomes positive definite."""
    identity = np.eye(stack.shape[1])
    negative = _definite(-stack)
    # Floats of one sign are ordered as their bit patterns, so 63 halvings give full relative accuracy.
    sign = np.where(negative, -1.0, 1.0)
    near = np.zeros(len(stack), np.int64)
    far = np.maximum(np.abs(low), np.abs(high)).view(np.int64)
    for _ in range(63):
        middle = near + (far - near) // 2
        inside = _definite((sign * middle.view(np.float64))[:, None, None] * identity - stack) == negative
        near, far = np.where(inside, middle, near), np.where(inside, far, middle)
    return sign * near.view(np.float64)


def largest_eigenvalue(stack: Array) -> tuple[float, int]:
    """The largest eigenvalue of any block, and which block has it.

    LAPACK's error is relative to the norm of the block. Where columns of very different scales make that too coarse,
    the eigenvalue is found again by bisection.
    """
    spectrum = np.linalg.eigvalsh(stack)
    top = spectrum[:, -1].copy()
    size = np.maximum(top, -spectrum[:, 0])
    coarse = 1e-3 * size > np.abs(top) + np.abs(stack.diagonal(axis1=1, axis2=2)).min(axis=1)
    if coarse.any():
        low, high = top - 1e-13 * size, top + 1e-13 * size
        coarse &= high >= low.max()
        if coarse.any():
            top[coarse] = _bisect_top(stack[coarse], low[coarse], high[coarse])
    best = int(top.argmax())
    return float(top[best]), best
