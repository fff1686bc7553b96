"""RIP, D and Lambda: the sparse norms and eigenvalues of (9) and (10)."""

from math import comb

import numpy as np

from .._core.blocks import blocks, largest_eigenvalue, norms
from .._core.family import subsets
from .._core.input import (
    Array,
    Matrix,
    Model,
    Vector,
    as_named_vector,
    as_seconds,
    as_size,
    as_symmetric,
    finite,
    select_names,
)
from .._core.progress import Progress
from .extremum import Extremum, attained

# Up to this many entries in all blocks, enumeration takes a millisecond or two and spares the import of Numba.
ENUMERATED_ENTRIES = 20_000


def _top_eigenvalue(
    matrices: list[Array], k: int, seconds: float, meter: Progress
) -> tuple[float, float | None, Model]:
    """The largest eigenvalue of any k x k block, an upper bound if the search stopped, and the model.

    By interlacing, no smaller block has a larger eigenvalue.
    """
    p = len(matrices[0])
    if k in (1, p) or comb(p, k) * k * k <= ENUMERATED_ENTRIES:
        models = next(subsets(p, k, comb(p, k)))
        value, row = largest_eigenvalue(np.concatenate([blocks(matrix, models) for matrix in matrices]))
        return value, None, tuple(models[row % len(models)].tolist())
    from .branch_and_bound import top_eigenvalue

    with meter:
        return top_eigenvalue(matrices, k, seconds, meter)


def rip(A: Matrix, k: int, *, time_limit: float | None = None, progress: bool = True) -> Extremum:
    """RIP(k, A) = max of ||A(M)||_op over models of size at most k, equation (9), for a symmetric A.

    The value is exact, by branch and bound. After `time_limit` seconds the result holds a lower and an upper bound.

    >>> rip([[1, 0, 2], [0, 2, 0], [2, 0, 1]], 2)
    Extremum(value=3, model=(0, 2))
    """
    matrix, names = as_symmetric(A, "A")
    k, seconds = as_size(k, len(matrix)), as_seconds(time_limit)
    value, upper, model = _top_eigenvalue([matrix, -matrix], k, seconds, Progress("rip", show=progress))
    if upper is None:
        return attained(value, model, names)
    return Extremum(value, finite(upper, "the bound"), model, select_names(model, names), exact=False)


def sparse_min_eigenvalue(A: Matrix, k: int, *, time_limit: float | None = None, progress: bool = True) -> Extremum:
    """Lambda(k; A) = min of x'Ax / x'x over x != 0 with at most k non-zero entries, equation (10), for a symmetric A.

    The value is exact, by branch and bound. After `time_limit` seconds the result holds a lower and an upper bound.

    >>> sparse_min_eigenvalue([[1, 0, 2], [0, 2, 0], [2, 0, 1]], 2)
    Extremum(value=-1, model=(0, 2))
    """
    matrix, names = as_symmetric(A, "A")
    k, seconds = as_size(k, len(matrix)), as_seconds(time_limit)
    value, upper, model = _top_eigenvalue([-matrix], k, seconds, Progress("sparse_min_eigenvalue", show=progress))
    if upper is None:
        return attained(-value, model, names)
    return Extremum(finite(-upper, "the bound"), -value, model, select_names(model, names), exact=False)


def sparse_norm(g: Vector, k: int) -> Extremum:
    """D(k, g) = max of ||g(M)||_2 over models of size at most k, equation (9).

    >>> sparse_norm([3, 1, -4], 2)
    Extremum(value=5, model=(0, 2))
    """
    vector, names = as_named_vector(g, "g")
    model = np.sort(np.argsort(-np.abs(vector), kind="stable")[: as_size(k, len(vector))])
    return attained(float(norms(vector[model])), tuple(model.tolist()), names)
