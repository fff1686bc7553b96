"""Linear algebra on designs, by orthogonal factorisation, which keeps the digits that X'X loses."""

from collections.abc import Iterator

import numpy as np

from .._errors import SingularModelError
from .blocks import power_of_two, singular_model
from .input import Array, Model, Names, describe

# A design is singular when, with its columns brought to one scale, a unit combination of them is shorter than this.
SINGULAR_DESIGN = 1e-13
# X'X serves only where every unit combination of columns of length 1 keeps a squared length above this.
SAFE_GRAM = 1e-4
CHUNK_ROWS = 1024
CACHE_ENTRIES = 2**18


def r_factor(matrices: Array) -> Array:
    """The R of the QR factorisation of a matrix, or of each of a stack."""
    return np.asarray(np.linalg.qr(matrices, mode="r"))


def triangle(design: Array, response: Array, intercept: bool) -> tuple[Array, Array]:
    """The R of [X y], or of [1 X y], with each column divided by a power of two near its norm, and those divisors."""
    width = design.shape[1] + 1 + intercept
    step, factor = max(CHUNK_ROWS, 8 * width), np.empty((0, width))
    for start in range(0, len(design), step):
        rows, done = design[start : start + step], len(factor)
        stacked = np.empty((done + len(rows), width), order="F")
        stacked[:done], stacked[done:, 0] = factor, 1
        stacked[done:, intercept:-1], stacked[done:, -1] = rows, response[start : start + step]
        factor = r_factor(stacked)
    scale = power_of_two(np.abs(factor).max(axis=0))
    return np.divide(factor, scale, order="C"), scale


def row_blocks(design: Array, least: int = 1) -> Iterator[slice]:
    """Runs of rows that stay in the cache while several sums are taken over them."""
    step = max(least, CACHE_ENTRIES // design.shape[1])
    return (slice(start, start + step) for start in range(0, len(design), step))


def in_range(squares: Array) -> bool:
    """Whether sums of squares are finite, and so far from overflow and underflow that their products are too."""
    return bool(squares.min() > 1e-140 and squares.max() < 1e140)


def gram_triangle(design: Array, response: Array, intercept: bool) -> tuple[Array, Array] | None:
    """`triangle` from X'X, several times quicker; None unless the data are finite and that loses at most 4 digits."""
    (n, p), first = design.shape, int(intercept)
    gram = np.zeros((first + p + 1, first + p + 1))
    with np.errstate(all="ignore"):
        for rows in row_blocks(design, 16 * p):
            block, values = design[rows], response[rows]
            gram[first:-1, first:-1] += block.T @ block
            gram[-1, first:-1] += values @ block
            if intercept:
                gram[1:-1, 0] += np.ones(len(block)) @ block
        gram[-1, -1] = response @ response
        if intercept:
            gram[0, 0], gram[-1, 0] = n, response.sum()
    if not in_range(gram.diagonal()):
        return None
    scale = power_of_two(np.sqrt(gram.diagonal()))
    gram /= np.outer(scale, scale)
    try:
        np.linalg.cholesky(gram - SAFE_GRAM * np.diag(gram.diagonal()))
    except np.linalg.LinAlgError:
        return None
    return np.ascontiguousarray(np.linalg.cholesky(gram).T), scale


def invert(triangles: Array) -> tuple[Array, np.ndarray]:
    """The inverses of scaled R factors, and which columns depend on those before them.

    Such a column of the inverse is long, and is a null vector of the design.
    """
    size = triangles.shape[-1]
    square = np.zeros((*triangles.shape[:-2], size, size))
    square[..., : triangles.shape[-2], :] = triangles[..., :size, :]
    diagonal = np.einsum("...ii->...i", square)
    diagonal[np.abs(diagonal) < 1e-20] = 1e-20
    with np.errstate(all="ignore"):
        inverse = np.linalg.inv(square)
        return inverse, ~(np.linalg.norm(inverse, axis=-2) < 1 / SINGULAR_DESIGN)


def singular_design(factor: Array, model: Model, names: Names, rows: int, intercept: bool) -> SingularModelError:
    """The error for a singular model, given the scaled R of its columns, centred if there is an intercept."""
    if rows < len(model) + intercept:
        cause = f"it has {len(model) + intercept} coefficients, but the data have {rows} row" + "s" * (rows > 1)
        return SingularModelError(f"the model {describe(model, names)} is singular: {cause}", model, model)
    inverse, dependent = invert(factor)
    cause = " after centring for the intercept" if intercept else ""
    return singular_model(np.array(model), inverse[:, dependent.argmax()], names, cause)
