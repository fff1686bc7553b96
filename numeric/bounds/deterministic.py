"""The deterministic bounds of Section 3 and Remark 4.5.

The paper allows RIP = Lambda and then divides by their difference. These functions need RIP < Lambda, and raise
`HypothesisError` otherwise. (Sigma_1, Gamma_1) is the estimate and (Sigma_2, Gamma_2) the target.
"""

import math
from typing import NamedTuple

import numpy as np

from .._core.blocks import SINGULAR_GRAM, blocks, norms
from .._core.bracket import Bracket, bracket
from .._core.input import (
    Array,
    Columns,
    Matrix,
    Model,
    Table,
    Vector,
    as_array,
    as_coefficients,
    as_model,
    as_real,
    as_size,
    as_symmetric,
    as_vector,
    common_names,
    describe,
    finite,
)
from .._errors import HypothesisError
from ..regression.moments import beta, plain_moments, read_centred
from ..regression.representation import Pair, as_pair
from ..sparse.norms import rip, sparse_min_eigenvalue, sparse_norm
from ..sparse.strength import strength


def max_norm(A: Matrix) -> float:
    """The largest absolute entry of a matrix or vector, the entrywise norm of (1).

    >>> max_norm([[1, -3], [2, 0]])
    3.0
    """
    return float(np.abs(as_array(A, "A")).max())


def rip_bound(A: Matrix, k: int) -> float:
    """RIP(k, A) <= k max|A(i, j)|, Proposition 3.1.

    >>> rip_bound([[1, -3], [-3, 0]], 2)
    6.0
    """
    matrix, _ = as_symmetric(A, "A")
    return finite(as_size(k, len(matrix)) * max_norm(matrix), "the bound")


def sparse_norm_bound(g: Vector, k: int) -> float:
    """D(k, g) <= sqrt(k) max|g(j)|, Proposition 3.1.

    >>> sparse_norm_bound([1, -3, 0, 2], 4)
    6.0
    """
    vector = as_vector(g, "g")
    return finite(math.sqrt(as_size(k, len(vector))) * max_norm(vector), "the bound")


def _lambda_above(level: float, level_name: str, sigma: Array, k: int, result: str) -> float:
    """Lambda(k; sigma), provided that it exceeds `level` by more than rounding."""
    least = sparse_min_eigenvalue(sigma, k)
    if least.value > level:
        block = blocks(sigma, np.array([least.model]))[0]
        root = np.sqrt(block.diagonal())
        if np.linalg.eigvalsh((block - level * np.eye(k)) / root / root[:, None])[0] > k * SINGULAR_GRAM:
            return least.value
    relation = ", which are equal to within rounding" if least.value > level else ""
    raise HypothesisError(
        f"{result} needs {level_name} < Lambda, but at k = {k} they are {level:.6g} and {least.value:.6g}{relation}"
    )


class _Norms(NamedTuple):
    """Moments that meet the hypothesis RIP < Lambda, with those two numbers."""

    pair: Pair
    k: int
    rip: float
    least: float

    @property
    def ratio(self) -> float:
        return self.rip / self.least

    def model(self, model: Columns) -> Model:
        columns = as_model(model, len(self.pair.gamma1), self.pair.names)
        if len(columns) > self.k:
            raise HypothesisError(f"the model {describe(columns, self.pair.names)} has more than k = {self.k} columns")
        return columns

    def target_norm(self, model: Model | None) -> float:
        """The norm of one model's target, or the largest of all."""
        if model is None:
            return strength(self.pair.sigma2, self.pair.gamma2, self.k).value
        return float(norms(beta(self.pair.sigma2, self.pair.gamma2, model)))

    def error_bound(self, target_norm: float) -> float:
        distance = sparse_norm(self.pair.gamma1 - self.pair.gamma2, self.k).value
        return finite((distance + self.rip * target_norm) / (self.least - self.rip), "the bound")

    def term_norms(self, model: Columns) -> list[float]:
        """The norms of one model's error, linear term and remainder."""
        return [float(norms(term[0])) for term in self.pair.terms(np.array([self.model(model)]))]


def _assume(result: str, pair: Pair, k: int) -> _Norms:
    k = as_size(k, len(pair.gamma1))
    distance = rip(pair.sigma1 - pair.sigma2, k).value
    return _Norms(pair, k, distance, _lambda_above(distance, "RIP", pair.sigma2, k, result))


def l2_error_bound(
    sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int, model: Columns | None = None
) -> float:
    """||error||_2 <= (D + RIP ||beta_M(Sigma_2, Gamma_2)||_2) / (Lambda - RIP), Theorem 3.1 with (12) strict.

    Without a model, S_{2,k} stands for the norm of beta_M, and the bound holds for every model of size at most k.

    >>> l2_error_bound([[1.5]], [2], [[1]], [1], k=1)
    3.0
    """
    given = _assume("Theorem 3.1", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    return given.error_bound(given.target_norm(None if model is None else given.model(model)))


def l1_error_bound(
    sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int, model: Columns | None = None
) -> float:
    """||error||_1 <= sqrt(|M|) times `l2_error_bound`, Theorem 3.2. Without a model, k stands for |M|.

    >>> l1_error_bound([[1.5]], [2], [[1]], [1], k=1, model=[0])
    3.0
    """
    given = _assume("Theorem 3.2", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    columns = None if model is None else given.model(model)
    size = given.k if columns is None else len(columns)
    return finite(math.sqrt(size) * given.error_bound(given.target_norm(columns)), "the bound")


def entrywise_error_bound(sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int) -> float:
    """`l2_error_bound` with the bounds of Proposition 3.1 in place of RIP and D, Corollary 3.1.

    It needs k max|Sigma_1 - Sigma_2| < Lambda.

    >>> entrywise_error_bound([[1.5]], [2], [[1]], [1], k=1)
    3.0
    """
    pair = as_pair(sigma1, gamma1, sigma2, gamma2)
    distance = rip_bound(pair.sigma1 - pair.sigma2, k)
    least = _lambda_above(distance, "k max|sigma1 - sigma2|", pair.sigma2, k, "Corollary 3.1")
    spread = sparse_norm_bound(pair.gamma1 - pair.gamma2, k) + distance * strength(pair.sigma2, pair.gamma2, k).value
    return finite(spread / (least - distance), "the bound")


def remainder_bound(sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int) -> float:
    """||remainder||_2 <= (RIP / Lambda) (D + RIP S_{2,k}) / (Lambda - RIP) for all of M(k), equation (15).

    With the sample's and the population's moments this is Theorem 3.4, and with k = |M| it is Remark 3.5.

    >>> remainder_bound([[1.5]], [2], [[1]], [1], k=1)
    1.5
    """
    given = _assume("Theorem 3.3", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    return given.ratio * given.error_bound(given.target_norm(None))


def model_remainder_bound(
    sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int, model: Columns
) -> float:
    """||remainder||_2 <= (RIP / Lambda) ||error||_2 for one model, equation (14).

    >>> model_remainder_bound([[1.5]], [3], [[1]], [1], k=1, model=[0])
    0.5
    """
    given = _assume("Theorem 3.3", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    return given.ratio * given.term_norms(model)[0]


def remainder_lower_bound(
    sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int, model: Columns
) -> float:
    """||remainder||_2 >= Lambda(k; Sigma_1 - Sigma_2) ||error||_2 / RIP(k, Sigma_2), Remark 3.2.

    That Lambda is usually negative; the bound then says nothing, and the result is 0.

    >>> remainder_lower_bound([[1.5]], [3], [[1]], [1], k=1, model=[0])
    0.5
    """
    given = _assume("Remark 3.2", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    least = sparse_min_eigenvalue(given.pair.sigma1 - given.pair.sigma2, k).value
    return max(least, 0.0) / rip(given.pair.sigma2, k).value * given.term_norms(model)[0]


def error_bracket(sigma1: Matrix, gamma1: Vector, sigma2: Matrix, gamma2: Vector, k: int, model: Columns) -> Bracket:
    """||linear||_2 / (1 + d) <= ||error||_2 <= ||linear||_2 / (1 - d) with d = RIP / Lambda < 1, Remark 3.3.

    For d <= 1/2 the factors lie within 2/3 and 2, which sharpens the 1/2 and 2 of (18).

    >>> error_bracket([[1.5]], [3], [[1]], [1], k=1, model=[0])
    Bracket(lower=1.0, upper=3.0)
    """
    given = _assume("Remark 3.3", as_pair(sigma1, gamma1, sigma2, gamma2), k)
    linear = given.term_norms(model)[1]
    return bracket(linear / (1 + given.ratio), linear / (1 - given.ratio))


def strength_bound(sigma: Matrix, second_moment: float, k: int, r: float = 2) -> float:
    """S_{2,k} <= sqrt(m / Lambda) and S_{1,k} <= sqrt(k m / Lambda), with m the mean of E[Y_i^2]; Remarks 3.1 and 3.7.

    It holds when Sigma, Gamma and m are the moments of one distribution or one sample.

    >>> strength_bound([[4, 0], [0, 9]], second_moment=16, k=2)
    2.0
    """
    matrix, _ = as_symmetric(sigma, "sigma")
    moment = as_real(second_moment, "second_moment", 0)
    if r not in (1, 2):
        raise ValueError(f"Remark 3.1 bounds the strength for r = 1 and r = 2, not {r!r}")
    least = _lambda_above(0.0, "0", matrix, k, "Remark 3.1")
    return finite(math.sqrt((k if r == 1 else 1) * moment / least), "the bound")


def centred_remainder_bound(
    X: Table, y: Table, sigma: Matrix, gamma: Vector, k: int, *, mean_x: Vector, mean_y: float
) -> float:
    """The bound of Remark 4.5 on the distance from the centred fit's error to the mean of its influence function.

    `sigma`, `gamma`, `mean_x` and `mean_y` are the population's covariances and means. With d = D(k, mean(X) - mean_x),
    the bound is d (|mean(y) - mean_y| + d S_{2,k}) / Lambda plus `remainder_bound` of the centred moments.

    >>> centred_remainder_bound([[0], [2]], [0, 4], [[1]], [1], 1, mean_x=[0.5], mean_y=1)
    0.75
    """
    data = read_centred(X, y)
    design, response = data.X, data.y
    given = _assume("Remark 4.5", as_pair(*plain_moments(design, response, centred=True), sigma, gamma), k)
    means = as_coefficients(mean_x, "mean_x", data.model, common_names(X=data.names, sigma=given.pair.names))
    shift_x = sparse_norm(design.mean(axis=0) - means, k).value
    shift_y = abs(float(response.mean()) - as_real(mean_y, "mean_y"))
    largest = given.target_norm(None)
    from_means = shift_x * (shift_y + shift_x * largest) / given.least
    return finite(from_means + given.ratio * given.error_bound(largest), "the bound")
