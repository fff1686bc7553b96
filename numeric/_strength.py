"""The strength of regression S_{r,k} of (11)."""

from typing import Any

from ._blocks import Solver, norms
from ._extremum import Extremum, attained
from ._family import ModelFamily
from ._input import Model, as_moments


def strength(sigma: Any, gamma: Any, k: int, r: float = 2) -> Extremum:
    matrix, vector, names = as_moments(sigma, gamma)
    best: tuple[float, Model] = (-1.0, ())
    for models in ModelFamily(len(vector), k).batches():
        sizes = norms(Solver(matrix, models, names)(vector[models]), r)
        if sizes.max() > best[0]:
            best = sizes.max(), tuple(models[sizes.argmax()].tolist())
    return attained(*best, names)
