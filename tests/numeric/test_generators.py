"""The generators have the population moments that they state."""

import numpy as np
import pytest

from numeric.generators import fixed_design, linear_process, reg, sub_weibull

POPULATIONS = {
    "reg": reg(5),
    "gaussian": sub_weibull(5, rho=-0.3),
    "heavy": sub_weibull(4, alpha=0.7),
    "one column": sub_weibull(1, alpha=3),
    "long memory": linear_process(4, 0.25, memory=200),
    "dependent laplace": linear_process(2, 1.5, alpha=1, memory=30),
}


@pytest.mark.parametrize("population", POPULATIONS.values(), ids=POPULATIONS)
def test_sample_moments_approach_the_population(population):
    expected = np.block([[population.sigma, population.gamma[:, None]], [population.gamma, population.response_moment]])
    batches = [np.column_stack(population.sample(4000, seed=seed)) for seed in range(60)]
    moments = np.array([W.T @ W / len(W) for W in batches])
    error = moments.std(axis=0, ddof=1) / np.sqrt(len(moments))
    assert (np.abs(moments.mean(axis=0) - expected) < 4.5 * error).all()


@pytest.mark.parametrize("population", POPULATIONS.values(), ids=POPULATIONS)
def test_the_seed_determines_the_sample(population):
    first, again, other = (np.column_stack(population.sample(7, seed=seed)) for seed in (3, 3, 4))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_mean_is_misspecified():
    population = sub_weibull(3)
    X, y = population.sample(5000)
    assert np.corrcoef(y - X @ np.linalg.solve(population.sigma, population.gamma), np.abs(X[:, 0]))[0, 1] > 0.4


@pytest.mark.parametrize("n", [1, 12, 13, 44])
def test_the_process_is_the_moving_average_of_its_innovations(n):
    population = linear_process(2, 0.3, memory=20)
    innovations = np.random.default_rng(5).standard_normal((n + 20, 3))
    assert population.sample(n, seed=5).X[:, 0] == pytest.approx(
        np.convolve(innovations[:, 0], population.filter, "valid")
    )


@pytest.mark.parametrize("nu", [0.1, 0.5, 2])
def test_tail_sums_decay_at_the_chosen_rate(nu):
    tails = np.cumsum(linear_process(1, nu, memory=50).filter[::-1])[::-1]
    expected = np.arange(1.0, 52) ** -nu - 52.0**-nu
    assert tails / tails[0] == pytest.approx(expected / expected[0])


def test_a_fixed_design_redraws_only_the_noise():
    X = reg(4).sample(30).X
    population = fixed_design(X, alpha=1)
    samples = [population.sample(30, seed=seed) for seed in range(2000)]
    assert np.array_equal(samples[9].X, X)
    assert np.mean([X.T @ y / 30 for _, y in samples], axis=0) == pytest.approx(population.gamma, abs=0.02)
    assert np.mean([y**2 for _, y in samples]) == pytest.approx(population.response_moment, abs=0.1)
    with pytest.raises(ValueError, match="has 30 rows"):
        population.sample(31)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reg(2), "p must be an integer of at least 3"),
        (lambda: reg(3).sample(0), "n must be an integer of at least 1"),
        (lambda: sub_weibull(3, rho=1), "rho must lie"),
        (lambda: sub_weibull(3, alpha=0), "alpha must be a finite number of at least"),
        (lambda: linear_process(3, 0), "nu must be a finite number above 0"),
        (lambda: linear_process(3, float("nan")), "nu must be a finite"),
    ],
)
def test_bad_parameters_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
