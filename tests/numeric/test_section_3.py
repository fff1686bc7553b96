"""The linear representation and the deterministic bounds: they hold, they are attained, and they refuse."""

import numpy as np
import pytest
from numpy.linalg import inv, norm
from scipy.linalg import eigh, eigvalsh

import numeric

P, K = 5, 3
FAMILY = list(numeric.ModelFamily(P, K))


def moments_pair(seed, n=3000):
    population = numeric.reg(P)
    X, y = population.sample(n, seed=seed)
    sample = numeric.moments(X, y)
    return X, y, (sample.sigma, sample.gamma, population.sigma, population.gamma)


@pytest.mark.parametrize("seed", range(4))
def test_the_bounds_hold_on_every_model(seed):
    X, y, pair = moments_pair(seed)
    for model in FAMILY:
        terms = numeric.representation(*pair, model)
        assert terms.error == pytest.approx(numeric.fit(X, y, model).coef - numeric.beta(*pair[2:], model))
        assert terms.linear == pytest.approx(numeric.influence(X, y, *pair[2:], model).mean(axis=0))
        assert terms.remainder == pytest.approx(terms.error - terms.linear)
        error, remainder = norm(terms.error), norm(terms.remainder)
        assert error <= numeric.l2_error_bound(*pair, K, model) <= numeric.l2_error_bound(*pair, K) * (1 + 1e-12)
        assert norm(terms.error, 1) <= numeric.l1_error_bound(*pair, K, model)
        low, high = numeric.error_bracket(*pair, K, model)
        assert low <= error <= high
        assert numeric.remainder_lower_bound(*pair, K, model) <= remainder
        assert remainder <= numeric.model_remainder_bound(*pair, K, model) <= numeric.remainder_bound(*pair, K)
    assert numeric.l2_error_bound(*pair, K) <= numeric.entrywise_error_bound(*pair, K)


def test_the_bounds_are_attained():
    pair = 0.75 * np.eye(3), np.full(3, 1.5), np.eye(3), np.ones(3)
    worst = numeric.worst_representation(*pair, 2)
    assert worst.error.value == pytest.approx(numeric.l2_error_bound(*pair, 2))
    assert worst.remainder.value == pytest.approx(numeric.remainder_bound(*pair, 2))
    assert norm(numeric.representation(*pair, [0, 1]).error, 1) == pytest.approx(numeric.l1_error_bound(*pair, 2))


def test_the_worst_model():
    pair = moments_pair(0)[2]
    worst = numeric.worst_representation(*pair, K, forced=[4], groups=[[0, 1]])
    models = list(numeric.ModelFamily(P, K, forced=[4], groups=[[0, 1]]))
    for term in ("error", "linear", "remainder"):
        value, model = max((norm(getattr(numeric.representation(*pair, model), term)), model) for model in models)
        assert (getattr(worst, term).value, getattr(worst, term).model) == (pytest.approx(value), model)


def test_a_tiny_remainder_keeps_its_digits():
    step = 2.0**-40
    remainder = numeric.representation([[1 + step]], [3], [[1]], [3]).remainder[0]
    assert remainder == pytest.approx(3 * step**2 / (1 + step), rel=1e-14, abs=0)


def test_whitened_error():
    first, _, second, _ = moments_pair(1)[2]
    spectra = (eigh(first[np.ix_(m, m)], second[np.ix_(m, m)], eigvals_only=True) for m in FAMILY)
    assert numeric.whitened_error(first, second, K).value == pytest.approx(max(np.abs(s - 1).max() for s in spectra))


def test_the_centred_bound_holds():
    X, y, (_, _, sigma, gamma) = moments_pair(2)
    bound = numeric.centred_remainder_bound(X + 5, y - 2, sigma, gamma, K, mean_x=[5] * P, mean_y=-2)
    fits = numeric.fit_all(X + 5, y - 2, K, intercept=True)
    gaps = [
        norm(fits[m] - numeric.beta(sigma, gamma, m) - numeric.influence(X, y, sigma, gamma, m).mean(axis=0))
        for m in fits
    ]
    assert bound / 100 < max(gaps) <= bound


@pytest.mark.parametrize("r", [1, 2])
def test_the_strength_bound_holds(r):
    population = numeric.reg(P)
    value = numeric.strength(population.sigma, population.gamma, K, r).value
    assert value <= numeric.strength_bound(population.sigma, population.response_moment, K, r)


@pytest.mark.parametrize(
    ("sigma1", "sigma2"), [([[2.0]], [[1.0]]), ([[5.0]], [[1.0]]), ([[-1.0]], [[-1.0]]), ([[0.0]], [[0.0]])]
)
@pytest.mark.parametrize(
    ("bound", "model"),
    [
        *((name, ()) for name in ("l2_error_bound", "l1_error_bound", "entrywise_error_bound", "remainder_bound")),
        *((name, ([0],)) for name in ("model_remainder_bound", "remainder_lower_bound", "error_bracket")),
    ],
)
def test_a_failed_hypothesis_gives_no_number(bound, model, sigma1, sigma2):
    with pytest.raises(numeric.HypothesisError, match="< Lambda"):
        getattr(numeric, bound)(sigma1, [1], sigma2, [1], 1, *model)


def test_a_lambda_that_is_only_rounding_error_gives_no_number():
    for seed in range(10):
        Z = np.random.default_rng(seed).standard_normal((2, 3))
        with pytest.raises(numeric.HypothesisError):
            numeric.strength_bound(Z.T @ Z, 1, 3)


def test_a_model_larger_than_k_gives_no_number():
    with pytest.raises(numeric.HypothesisError, match="more than k = 1"):
        numeric.l2_error_bound(np.eye(2), [1, 1], np.eye(2), [1, 2], 1, [0, 1])


def test_corrected_moments_recover_the_population():
    rng, population = np.random.default_rng(0), numeric.reg(3)
    X, y = population.sample(100_000, seed=1)
    noise, rho = np.array([[1, 0.5, 0], [0.5, 1, 0], [0, 0, 0.25]]), [0.3, 0, 0.5]
    W, holes = rng.multivariate_normal(np.zeros(3), noise, len(X)), np.where(rng.random(X.shape) < rho, np.nan, X)
    for estimate in (
        numeric.additive_noise_moments(X + W, y, noise),
        numeric.multiplicative_noise_moments(X * (W + np.array([2, 1, -1])), y, [2, 1, -1], noise),
        numeric.missing_data_moments(holes, y, rho),
        numeric.missing_data_moments(holes, y),
        numeric.median_of_means_moments(X, y),
    ):
        assert estimate.sigma == pytest.approx(population.sigma, abs=0.04)
        assert estimate.gamma == pytest.approx(population.gamma, abs=0.06)
        assert numeric.l2_error_bound(estimate.sigma, estimate.gamma, population.sigma, population.gamma, 2) < 0.5


def test_robust_moments_withstand_outliers():
    population = numeric.reg(3)
    X, y = population.sample(20_000)
    X[:5], y[:5] = 1e8, -1e8
    for estimate in (numeric.trimmed_moments(X, y, 5), numeric.median_of_means_moments(X, y)):
        assert numeric.beta(estimate.sigma, estimate.gamma) == pytest.approx([1, 1, 1], abs=0.1)


def test_indefinite_moments_plug_into_beta():
    estimate = numeric.additive_noise_moments(*numeric.reg(3).sample(30), 0.9)
    assert numeric.sparse_min_eigenvalue(estimate.sigma, 3).value < 0
    assert numeric.beta(estimate.sigma, estimate.gamma) == pytest.approx(inv(estimate.sigma) @ estimate.gamma)


@pytest.mark.parametrize("shift", [0, -0.9])
def test_blocks_side_by_side_agree_with_one_at_a_time(shift):
    """With the shift some blocks of sigma1 are indefinite, and are solved with pivoting."""
    population, units = numeric.reg(9), 10.0 ** np.arange(-4, 5)
    sample, outer = numeric.moments(*population.sample(60)), np.outer(units, units)
    first, second = (sample.sigma + shift * np.eye(9)) * outer, population.sigma * outer
    both, family = (first, sample.gamma * units, second, population.gamma * units), numeric.ModelFamily(9, 4)
    remainders = [np.linalg.norm(numeric.representation(*both, model).remainder) for model in family]
    assert numeric.worst_representation(*both, 4).remainder.value == pytest.approx(max(remainders))
    pencils = ((first[np.ix_(model, model)], second[np.ix_(model, model)]) for model in family)
    expected = max(np.abs(eigvalsh(*pencil) - 1).max() for pencil in pencils)
    assert numeric.whitened_error(first, second, 4).value == pytest.approx(expected)
