"""Counts, level sums, constants and finite-sample bounds, against their formulas written out plainly."""

import math
from math import e, log, sqrt

import mpmath
import numpy as np
import pytest

import numeric


@pytest.mark.parametrize(("p", "k"), [(1, 1), (7, 3), (12, 12), (60, 9)])
def test_counts_and_coverings(p, k):
    count = sum(math.comb(p, s) for s in range(1, k + 1))
    assert numeric.model_count(p, k) == numeric.ModelFamily(p, k).count == count
    assert numeric.model_count(p, k, log=True) == pytest.approx(log(count))
    assert count <= numeric.model_count_bound(p, k) == pytest.approx((e * p / k) ** k)
    total = numeric.sparse_covering_sum(p, k, 0.25)
    assert total == pytest.approx(sum(math.comb(p, s) * 9**s for s in range(1, k + 1)))
    assert total <= numeric.sparse_covering_bound(p, k, 0.25) == pytest.approx((9 * e * p / k) ** k)


def test_huge_values_come_as_logarithms_and_never_as_infinity():
    assert numeric.model_count(10**400, 3, log=True) == pytest.approx(1200 * log(10) - log(6))
    for function, arguments in (
        (numeric.model_count_bound, (10**6, 1000)),
        (numeric.covering_bound, (5000, 0.5)),
        (numeric.block_level_sum, (10**40, 50, 0.1)),
        (numeric.omega, (10, 5000)),
    ):
        assert 710 < function(*arguments, log=True) < math.inf
        with pytest.raises(OverflowError, match="log=True"):
            function(*arguments)


@pytest.mark.parametrize("n", [2, 8, 1000, 10**40])
@pytest.mark.parametrize("beta", [0.1, 0.5, 3])
def test_lemma_b2(n, beta):
    p, L = 7.5, len(bin(n)) - 3
    weights = {l: 3 / (mpmath.pi * min(l, L + 1 - l)) ** 2 for l in range(1, L + 1)}
    assert numeric.level_weights(n) == pytest.approx(np.array(list(weights.values()), float))
    for function, decay in ((numeric.level_sum, beta), (numeric.block_level_sum, beta - 0.5)):
        exact = mpmath.log(sum(w**-p * mpmath.mpf(2) ** (-p * l * decay) for l, w in weights.items()))
        assert function(n, p, beta, log=True) == pytest.approx(float(exact))
    chain = [f(n, p, beta, log=True) for f in (numeric.level_sum, numeric.half_level_sum, numeric.level_sum_bound)]
    assert chain == sorted(chain)
    assert chain[2] == pytest.approx(log((math.pi**2 / 3) ** (p + 1) * (5 / beta**3) ** p))
    assert numeric.block_level_sum(n, p, beta, log=True) <= numeric.block_level_sum_bound(n, p, beta, log=True)


def test_omega_in_its_three_cases():
    expected = [2**0.25 * 5 * 32**0.25 * 64, sqrt(2) * 2 * 32, 4 * 5 / 1.5**3]
    assert [numeric.omega(16, nu) for nu in (0.25, 0.5, 2)] == pytest.approx(expected)


def c(a):
    return 1 if a >= 1 else math.log2(1 + e ** (1 / a)) ** (1 / a)


def A(a):
    return 2 ** (1 / a) * (2 / 3 + (2 / log(2)) ** (1 / min(a, 1)) + (e * a * log(2)) ** (-1 / a))


def c_moment(a):
    tau = min(a, 1)
    large = 2 * sqrt(e) * (2 / (e * tau)) ** (1 / tau) * log(2) ** (-1 / a)
    return (2 * e * max(2, a)) ** (1 / a) * (2 / 3 * 2 ** (1 / a) + large)


def C_sum(a):
    s = 1 / (0.5 + 1 / a)
    return 4.5 * 2 ** (1 / s) * c_moment(s) + log(2) ** (-1 / s)


def B_star(nu):
    return sqrt(2) * (1 + 1 / (1 - 2**-nu))


@pytest.mark.parametrize("a", [0.6, 2, 4])
def test_bounds_on_sums(a):
    n, u, s = 10**4, 3 + log(20), 1 / (0.5 + 1 / a)
    heavy = 1.5 * log(2 * n) ** (1 / a) * u ** (1 / min(a, 1))
    options = {"alpha": a, "K": 1.5}
    assert numeric.max_mean_bound(n, 20, 3, variance=2, **options) == pytest.approx(sqrt(4 * u / n) + A(a) * heavy / n)
    expected = sqrt(2 * u * n) + c_moment(a) * heavy
    assert numeric.independent_moment_bound(n, u, variance=2, **options) == pytest.approx(expected)
    heavy = 1.5 * log(n) ** (1 / s) * u ** (1 / min(s, 1)) * numeric.omega(n, 0.7)
    expected = B_star(0.7) * sqrt(u * n) * 2 + C_sum(a) * heavy
    assert numeric.dependent_moment_bound(n, u, nu=0.7, norm2=2, **options) == pytest.approx(expected, rel=1e-12)
    assert numeric.dependent_sum_bound(n, 19, 3, nu=0.7, norm2=2, **options) == pytest.approx(e * expected, rel=1e-12)
    assert numeric.b_nu(a) >= 17 * numeric.b_star(a)


@pytest.mark.parametrize("a", [0.8, 2, 4])
@pytest.mark.parametrize("n", [10**5, 10**60])
def test_deviation_bounds(a, n):
    p, k, t, g = 50, 3, 6, a / 2
    s = 1 / (0.5 + 1 / g)
    common = {"alpha": a, "K": 2, "upsilon_gamma": 3, "upsilon_sigma": 5}
    for side, (base, upsilon, degree) in enumerate(((3, 3, 1), (5, 5, 2))):
        u = t + k * log(base * e * p / k)
        for joint, q in ((True, 1), (False, c(a) * sqrt(k))):
            heavy = 2 * A(g) * q**degree * 4 * log(2 * n) ** (1 / g) * u ** (1 / min(g, 1)) / n
            bounds = numeric.deviation_bounds(numeric.Independent(joint=joint, **common), n, p, k, t=t)
            assert bounds[side] == pytest.approx(2 * sqrt(2 * upsilon * u / n) + heavy, rel=1e-10, abs=0)
            assert bounds.probability == pytest.approx(1 - 6 * e**-t)
        constant = 4 * e * (1 + 4 ** (1 / a)) * C_sum(g)
        heavy = constant * 4 * sqrt(k) ** degree * log(n) ** (1 / s) * numeric.omega(n, 1) * u ** (1 / min(s, 1)) / n
        bounds = numeric.deviation_bounds(numeric.Dependent(nu=1, **common), n, p, k, t=t)
        expected = 2 * e * B_star(1) * sqrt(upsilon * u / n) + heavy
        assert bounds[side] == pytest.approx(expected, rel=1e-10, abs=0)
        assert bounds.probability == pytest.approx(1 - 16 * e**-t)


ASSUMPTIONS = [
    numeric.Independent(alpha=2, K=2, upsilon_gamma=3, upsilon_sigma=2),
    numeric.Dependent(alpha=4, nu=2, K=1, upsilon_gamma=3, upsilon_sigma=2),
]


@pytest.mark.parametrize("assumption", ASSUMPTIONS)
@pytest.mark.parametrize("quantity", ["error", "remainder"])
def test_the_sample_size_is_the_least_that_suffices(assumption, quantity):
    options = {"min_eigenvalue": 0.5, "strength": 1.5, "level": 0.9}
    n = numeric.sample_size(assumption, 50, 3, 0.05, quantity=quantity, **options)
    enough, short = (numeric.estimation_bounds(assumption, size, 50, 3, **options) for size in (n, n - 1 - n // 10**9))
    assert getattr(enough, quantity) <= 0.05 < getattr(short, quantity)
    d, r, _ = numeric.deviation_bounds(assumption, n, 50, 3, level=0.9)
    assert enough == pytest.approx((4 * (d + 1.5 * r), 8 * r * (d + 1.5 * r), 0.9))


def test_failed_hypotheses_give_no_number():
    with pytest.raises(numeric.HypothesisError, match="sample_size gives"):
        numeric.estimation_bounds(ASSUMPTIONS[0], 100, 50, 3, min_eigenvalue=0.5, strength=1)
    with pytest.raises(numeric.HypothesisError, match="Lambda_n"):
        numeric.sample_size(ASSUMPTIONS[0], 50, 3, 0.1, min_eigenvalue=0, strength=1)
    with pytest.raises(numeric.HypothesisError, match="n >= 2"):
        numeric.deviation_bounds(ASSUMPTIONS[1], 1, 50, 3)
