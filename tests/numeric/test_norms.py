"""The psi norms, Upsilons and dependence norms of Sections 4 and 5, against their definitions."""

import math

import numpy as np
import pytest
from scipy import stats

import numeric

SIGNS, SKEWED = numeric.FiniteLaw([-1, 1]), numeric.FiniteLaw([0, 1, 5], [0.5, 0.4, 0.1])


@pytest.mark.parametrize("alpha", [0.2, 1, 2, 7])
def test_the_psi_norm_of_a_finite_law_solves_its_equation(alpha):
    values, chances = np.array([0, -1e200, 3e200, 1e202]), np.array([0.5, 0.3, 0.2 - 1e-9, 1e-9])
    size = numeric.psi_norm(values, alpha, chances)
    assert chances @ np.exp(np.abs(values / size) ** alpha) == pytest.approx(2)
    assert chances[2:].sum() <= numeric.psi_tail_bound(3e200, size, alpha)


@pytest.mark.parametrize(
    ("law", "absolute"),
    [
        (numeric.Gaussian(), stats.halfnorm()),
        (numeric.SymmetricWeibull(1.5), stats.weibull_min(1.5, scale=math.gamma(1 + 2 / 1.5) ** -0.5)),
    ],
)
def test_continuous_laws_against_integration(law, absolute):
    assert law.norm(3) ** 3 == pytest.approx(absolute.moment(3))
    for alpha in (0.5, 1, law.tail_order):
        size = law.psi_norm(alpha)
        assert absolute.expect(lambda w, a=alpha, c=size: np.exp((w / c) ** a), ub=25) == pytest.approx(2, rel=1e-5)
    assert law.difference_norm(4) ** 4 == pytest.approx(2 * law.norm(4) ** 4 + 6)
    with pytest.raises(ValueError, match="is infinite"):
        law.psi_norm(2.5)


def sparse_directions(p, k, count=3000):
    rng = np.random.default_rng(0)
    thetas = rng.standard_normal((count, p)) * (rng.random((count, p)).argsort(axis=1) < k)
    return thetas / np.linalg.norm(thetas, axis=1, keepdims=True)


@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_upsilons_are_bracketed(k):
    X, y = numeric.sub_weibull(4, alpha=1).sample(40)
    halves = (X @ sparse_directions(4, k).T).reshape(2, 20, -1)
    labels = np.repeat(["first", "second"], 20)
    for values, bracket in (
        (halves * y.reshape(2, 20, 1), numeric.upsilon_gamma(X, y, k, observations=labels)),
        (halves**2, numeric.upsilon_sigma(X, k, observations=labels)),
    ):
        sampled = values.var(axis=1).mean(axis=0).max()
        assert sampled <= bracket.lower * (1 + 1e-9) <= 1.02 * sampled
        assert bracket.lower <= bracket.upper <= (1 + 1e-9 if k == 1 else 1.5) * bracket.lower


def test_the_joint_psi_norm_is_bracketed():
    X, y = numeric.reg(3).sample(30)
    bracket = numeric.joint_psi_norm(X, y / 100, 2)
    sampled = max(numeric.psi_norm(X @ theta, 2) for theta in sparse_directions(3, 3, 200))
    assert numeric.marginal_psi_norm(X, y / 100, 2) <= bracket.lower <= 1.05 * sampled
    assert sampled <= bracket.upper


COEFFICIENTS = np.array([[1, 0.5, 2], [-0.5, 1, 0], [0.25, 0, 1]])


@pytest.mark.parametrize("r", [1, 2, 3.5, 4])
def test_a_linear_process_agrees_with_enumeration_and_with_coupling(r):
    linear = numeric.LinearProcess(COEFFICIENTS, SKEWED)
    finite = numeric.FiniteProcess(lambda eps: eps @ COEFFICIENTS, SKEWED, lags=3)
    assert linear.delta(r) == pytest.approx(np.abs(COEFFICIENTS) * SKEWED.difference_norm(r))
    assert finite.delta(r) == pytest.approx(linear.delta(r))
    assert finite.means == pytest.approx(linear.means)
    tails = np.array([linear.delta(r)[m:].sum(axis=0) for m in range(3)])
    assert linear.cumulative(r) == pytest.approx(tails)
    assert linear.norm(r, 1.5) == pytest.approx((np.array([[1], [2], [3]]) ** 1.5 * tails).max())
    value, se = numeric.CoupledProcess(lambda eps: eps @ COEFFICIENTS, SKEWED, lags=3).delta(r)
    assert (np.abs(value - linear.delta(r)) <= 4 * se).all() and se.max() < 0.05


@pytest.mark.parametrize(
    ("law", "r"), [(numeric.Gaussian(), 3), (numeric.SymmetricWeibull(1.5), 4), (SKEWED, 3), (SKEWED, 4)]
)
def test_vector_innovations(law, r):
    A = np.random.default_rng(0).standard_normal((2, 2, 3))
    coupled = numeric.CoupledProcess(lambda eps: np.einsum("sqd,hsd->hq", A, eps), law, lags=2, width=3)
    value, se = coupled.coordinate_norms(r, 1)
    assert (np.abs(value - numeric.LinearProcess(A, law).coordinate_norms(r, 1)) < 4 * se).all()


@pytest.mark.parametrize(("max_order", "best"), [(2, 2), (8, 4 * np.log(2))])
def test_the_coupling_finds_the_psi_norm_of_a_sign(max_order, best):
    # Here delta_r = 2^(1 - 1/r), and delta_r / r^(1/4) peaks at r = 4 log 2.
    process = numeric.CoupledProcess(lambda eps: eps[:, 0], SIGNS, lags=1, draws=200_000)
    value, se = process.psi_norm_up_to(4, 1, max_order)
    assert abs(value - 2 ** (1 - 1 / best) / best**0.25) < 4 * se < 0.01


def test_the_standard_error_of_the_coupling_is_the_spread_over_seeds():
    processes = (numeric.CoupledProcess(np.tanh, numeric.Gaussian(), 1, draws=500, seed=seed) for seed in range(150))
    values, errors = zip(*(process.norm(2, 0) for process in processes), strict=True)
    assert np.std(values) == pytest.approx(np.mean(errors), rel=0.2)


def test_a_process_that_is_not_stationary_takes_the_worst_time():
    process = numeric.FiniteProcess([lambda eps: 3 * eps[:, 0], lambda eps: eps[:, 0] + eps[:, 1]], SIGNS, lags=2)
    assert process.delta(1).ravel() == pytest.approx([3, 1])


@pytest.mark.parametrize(
    ("law", "alpha"),
    [
        (SKEWED, 2),
        (numeric.FiniteLaw([0, 1], [1 - 1e-6, 1e-6]), 1),
        (numeric.Gaussian(), 2),
        (numeric.SymmetricWeibull(1), 1),
    ],
)
def test_the_psi_norm_of_a_process_is_the_supremum_over_orders(law, alpha):
    process = numeric.LinearProcess([1, 0.5], law)
    sampled = max(process.norm(r, 1) / r ** (1 / alpha) for r in np.geomspace(2, 60, 150))
    lower, upper = process.psi_norm(alpha, 1)
    assert lower == pytest.approx(sampled, rel=1e-4)
    assert sampled * (1 - 1e-12) <= upper <= 1.01 * lower
    assert numeric.LinearProcess([1, 0.5], law, mean=[50]).dep_constant(alpha, 1).lower >= 50


@pytest.mark.parametrize("k", [1, 2])
def test_the_dependent_upsilons_are_bracketed(k):
    process = numeric.LinearProcess(COEFFICIENTS, SKEWED)
    sampled = np.max([process.thetas(theta, 1) for theta in sparse_directions(2, k, 200)], axis=0) ** 2
    for value, bracket in zip(sampled, process.upsilons(k, 1), strict=True):
        assert bracket.lower == pytest.approx(value, rel=0.02)
        assert value <= bracket.upper * (1 + 1e-12)


def test_the_marginal_norm_is_the_largest_of_the_columns():
    X, y = numeric.reg(12).sample(40)
    chances = np.arange(40) / 780
    expected = max(numeric.psi_norm(column, 1.5, chances) for column in X.T)
    assert numeric.marginal_psi_norm(X, 0 * y, 1.5, chances) == pytest.approx(expected)
