"""The quantities of Theorem 6.1, and its repaired bounds. `loss` and `weights` are as in `m_fit`.

`target` may be any point beta; in the paper it is beta_{n,M}. H is the sample's Hessian there, Z its score, and
`population_hessian` is J = J_{n,M}(beta), a positive definite matrix with one row for each column of the model.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._core.blocks import norms
from .._core.bracket import Bracket
from .._core.input import Array, Columns, Matrix, Model, Table, Vector, as_block, as_model, finite
from .._errors import HypothesisError
from ..sparse.norms import sparse_min_eigenvalue
from .losses import Loss, curvature_ratios, derivatives
from .problem import Problem, Weights, hessian, read_data, read_problem

EVENT_LIMIT = 1.5


@dataclass(frozen=True, eq=False)
class MTerms:
    """Z, H, delta_{n,M}, max_i C_+(Y_i, 2 ||X_i(M)|| delta) and, if J was given, Delta_{n,M} of Theorem 6.1."""

    score: Array
    hessian: Array
    delta: float
    c_plus: float
    Delta: float | None


class MBounds(NamedTuple):
    """The estimator exists, `lower` <= |estimator - target| <= `upper`, and, if J was given,
    |estimator - target + J^-1 Z| <= `remainder`.
    """

    lower: float
    upper: float
    remainder: float | None

    @property
    def bracket(self) -> Bracket:
        """`lower` and `upper`."""
        return Bracket(self.lower, self.upper)


class _Expansion:
    """One model's score and Hessian at the target."""

    def __init__(self, problem: Problem, target: Vector) -> None:
        self.problem, active = problem, problem.active()
        first, self.curvatures = derivatives(active.loss, active.response, active.predictor(target, "target"))
        self.score, self.hessian = active.average(first), hessian(active, self.curvatures)
        self.whitener = active.whitener(self.curvatures, " in the Hessian")
        with np.errstate(over="ignore", invalid="ignore"):
            self.hessian_delta = float(norms(self.score @ self.whitener))
            self.delta = finite(float(norms(self.whitener @ (self.score @ self.whitener))), "delta")

    def c_plus(self, rows: Array, delta: float) -> float:
        """max_i C_+(Y_i, 2 |row_i| delta), infinite if it overflows."""
        return float(curvature_ratios(self.problem.loss, self.problem.response, 2 * norms(rows) * delta).max())

    def population(self, value: Matrix) -> tuple[Array, float]:
        """The checked matrix J and its least eigenvalue."""
        matrix = as_block(value, "population_hessian", self.problem.model, self.problem.names)
        least = sparse_min_eigenvalue(matrix, len(matrix)).value
        if least <= 0 or self.relative_spectrum(matrix)[0] <= 0:
            raise HypothesisError(f"population_hessian must be positive definite, but has the eigenvalue {least:.4g}")
        return matrix, least

    def relative_spectrum(self, matrix: Array) -> Array:
        """The eigenvalues of H^-1 J."""
        return np.linalg.eigvalsh(self.whitener.T @ matrix @ self.whitener).astype(float)

    def hessian_error(self, value: Matrix) -> float:
        """||H - J||_op / lambda_min(J)."""
        matrix, least = self.population(value)
        return float(np.linalg.norm(self.hessian - matrix, 2)) / least


def m_terms(
    X: Table,
    y: Table,
    target: Vector,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
    population_hessian: Matrix | None = None,
) -> MTerms:
    """delta = ||H^-1 Z||, C = max_i C_+(Y_i, 2 ||X_i(M)|| delta) and Delta = ||H - J|| / lambda_min(J) + C - 1.

    These are as printed in Theorem 6.1, whose bounds can fail for two or more columns; `m_bounds` has valid ones.

    >>> terms = m_terms([[1], [1]], [1, 1.2], [0], loss="poisson", population_hessian=[[1]])
    >>> round(terms.delta, 4), round(terms.c_plus, 4), round(terms.Delta, 4)
    (0.1, 1.2214, 0.2214)
    """
    at = _Expansion(read_problem(X, y, model, loss, weights), target)
    ratio = at.c_plus(at.problem.design, at.delta)
    if ratio == np.inf:
        raise OverflowError(f"C_+ is too large for a float at delta = {at.delta:.4g}, so Theorem 6.1 does not apply")
    Delta = None if population_hessian is None else finite(at.hessian_error(population_hessian) + ratio - 1, "Delta")
    return MTerms(at.score, at.hessian, at.delta, ratio, Delta)


def m_event(
    X: Table,
    y: Table,
    targets: Mapping[Model, Vector] | Mapping[tuple[str, ...], Vector],
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
) -> bool:
    """Whether the event of Theorem 6.1 holds: C <= 3/2 for each model. `targets` maps each model to its target.

    On this event each model's estimator exists.

    >>> m_event([[1], [1]], [1, 1.2], {(0,): [0]}, loss="poisson")
    True
    """
    if not isinstance(targets, Mapping) or not targets:
        raise ValueError("targets must map at least one model to its target, as in {(0, 2): [0.5, 1.0]}")
    data = read_data(X, y, None, loss, weights)
    expansions = (
        _Expansion(data.problem(as_model(model, len(data.model), data.names)), target)
        for model, target in targets.items()
    )
    return max(at.c_plus(at.problem.design, at.delta) for at in expansions) <= EVENT_LIMIT


def m_bounds(
    X: Table,
    y: Table,
    target: Vector,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
    population_hessian: Matrix | None = None,
    norm: str = "euclidean",
) -> MBounds:
    """The repaired Theorem 6.1 for one model. Raises `HypothesisError` if its condition fails.

    With `norm="euclidean"`, delta and C are those of `m_terms`, and the condition is eta = sqrt(cond H) (C - 1) <= 1/2.
    The error lies within (1 -+ eta) delta, and the remainder is at most (eta + ||H - J|| / lambda_min(J)) delta.

    With `norm="hessian"`, |x| is sqrt(x'Hx), d = |H^-1 Z|, and the condition is
    C = max_i C_+(Y_i, 2 ||H^(-1/2) X_i(M)|| d) < 2. The error lies between d / C and C d, and the remainder is at most
    (C - 1 + ||H^(1/2) J^-1 H^(1/2) - I||) d. This form does not depend on the scale of the columns.

    >>> bounds = m_bounds([[1], [1]], [1, 1.2], [0], loss="poisson", population_hessian=[[1]])
    >>> [round(bound, 4) for bound in bounds]  # The error is log 1.1 = 0.0953.
    [0.0779, 0.1221, 0.0221]
    """
    if norm not in ("euclidean", "hessian"):
        raise ValueError(f"norm must be 'euclidean' or 'hessian', not {norm!r}")
    at = _Expansion(read_problem(X, y, model, loss, weights), target)
    if isinstance(loss, Loss) and not at.curvatures.all():
        raise HypothesisError("the bounds of Theorem 6.1 need L'' > 0, but it is 0 at some observation")
    return (_euclidean_bounds if norm == "euclidean" else _hessian_bounds)(at, population_hessian)


def _euclidean_bounds(at: _Expansion, population_hessian: Matrix | None) -> MBounds:
    root_condition = float(np.linalg.norm(at.whitener, 2) * np.sqrt(np.linalg.norm(at.hessian, 2)))
    eta = root_condition * (at.c_plus(at.problem.design, at.delta) - 1)
    if not eta <= 0.5:
        raise HypothesisError(
            f"the Euclidean bounds need sqrt(cond H) (C_+ - 1) <= 1/2, but it is {eta:.4g} for {at.problem.label}; "
            "norm='hessian' may still apply"
        )
    remainder = None
    if population_hessian is not None:
        remainder = finite((eta + at.hessian_error(population_hessian)) * at.delta, "the bound")
    return MBounds((1 - eta) * at.delta, (1 + eta) * at.delta, remainder)


def _hessian_bounds(at: _Expansion, population_hessian: Matrix | None) -> MBounds:
    ratio = at.c_plus(at.problem.design @ at.whitener, at.hessian_delta)
    if not ratio < 2:
        raise HypothesisError(
            f"the bounds in the Hessian norm need C_+ < 2, but it is {ratio:.4g} for {at.problem.label}"
        )
    remainder = None
    if population_hessian is not None:
        spectrum = at.relative_spectrum(at.population(population_hessian)[0])
        remainder = finite((ratio - 1 + float(np.abs(1 / spectrum - 1).max())) * at.hessian_delta, "the bound")
    return MBounds(at.hessian_delta / ratio, ratio * at.hessian_delta, remainder)
