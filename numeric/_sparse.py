"""RIP, D and Lambda: the sparse norms and eigenvalues of (9) and (10)."""

from typing import Any

import numpy as np

from ._blocks import blocks, largest_eigenvalue, norms
from ._extremum import Extremum, attained
from ._family import subsets
from ._input import Array, Model, as_named_vector, as_size, as_symmetric


def _enumerate(matrices: list[Array], k: int) -> tuple[float, Model]:
    best: tuple[float, Model] = (-np.inf, ())
    for matrix in matrices:
        for models in subsets(len(matrix), k):
            value, row = largest_eigenvalue(blocks(matrix, models))
            if value > best[0]:
                best = value, tuple(models[row].tolist())
    return best


def rip(A: Any, k: int) -> Extremum:
    matrix, names = as_symmetric(A, "A")
    return attained(*_enumerate([matrix, -matrix], as_size(k, len(matrix))), names)


def sparse_min_eigenvalue(A: Any, k: int) -> Extremum:
    matrix, names = as_symmetric(A, "A")
    value, model = _enumerate([-matrix], as_size(k, len(matrix)))
    return attained(-value, model, names)


def sparse_norm(g: Any, k: int) -> Extremum:
    """D(k, g) = max of ||g(M)||_2 over models of size at most k, equation (9).

    >>> sparse_norm([3, 1, -4], 2)
    Extremum(value=5, model=(0, 2))
    """
    vector, names = as_named_vector(g, "g")
    model = np.sort(np.argsort(-np.abs(vector), kind="stable")[: as_size(k, len(vector))])
    return attained(float(norms(vector[model])), tuple(model.tolist()), names)
