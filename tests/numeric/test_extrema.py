"""RIP, D, Lambda and S against brute force and published values, and what they return when time runs out."""

import json
import tracemalloc
from itertools import combinations

import mpmath
import numpy as np
import pytest

import numeric
from numeric.sparse import branch_and_bound, norms, strength


@pytest.fixture(params=["numpy", "kernel", "kernel in short turns"])
def engine(request, monkeypatch):
    """Send inputs of any size down each path."""
    limit = 10**9 if request.param == "numpy" else 0
    monkeypatch.setattr(norms, "ENUMERATED_ENTRIES", limit)
    monkeypatch.setattr(strength, "ENUMERATED_MODELS", limit)
    if request.param == "kernel in short turns":
        monkeypatch.setattr(branch_and_bound, "QUOTA", 2000)
        monkeypatch.setattr(strength, "BRANCH_MODELS", 30)
        monkeypatch.setattr(strength, "CAREFUL_MODELS", 4)


def gram(rng, p, n):
    Z = rng.standard_normal((n, p))
    return Z.T @ Z / n


def symmetrised(A):
    return A + A.T


KINDS = {
    "wishart": lambda rng, p: gram(rng, p, 30) - np.eye(p),
    "gram": lambda rng, p: gram(rng, p, p + 2),
    "low rank": lambda rng, p: gram(rng, p, 3),
    "small integers": lambda rng, p: symmetrised(rng.integers(-1, 2, (p, p))).astype(float),
    "equicorrelated": lambda rng, p: np.eye(p) + rng.choice([-0.05, 0, 0.5]),
    "nearly tied": lambda rng, p: np.eye(p) + 0.3 + 1e-9 * symmetrised(rng.standard_normal((p, p))),
    "banded": lambda rng, p: 0.7 ** np.abs(np.subtract.outer(range(p), range(p))),
    "sparse": lambda rng, p: symmetrised(rng.standard_normal((p, p)) * (rng.random((p, p)) < 0.1)),
    "zero": lambda rng, p: np.zeros((p, p)),
    "extreme size": lambda rng, p: symmetrised(rng.standard_normal((p, p))) * 10.0 ** rng.choice([-280, 280]),
}


def spectra(A, k):
    models = np.array(list(combinations(range(len(A)), k)))
    return np.linalg.eigvalsh(A[models[:, :, None], models[:, None, :]])


@pytest.mark.parametrize("kind", KINDS)
def test_sparse_eigenvalues_equal_brute_force(kind, engine):
    rng = np.random.default_rng(0)
    for _ in range(12):
        p = int(rng.integers(2, 14))
        A, k = KINDS[kind](rng, p), int(rng.integers(1, p + 1))
        every, tolerance = spectra(A, k), 1e-11 * np.abs(A).max()
        top, least = numeric.rip(A, k), numeric.sparse_min_eigenvalue(A, k)
        assert abs(top.value - np.abs(every).max()) <= tolerance
        assert abs(least.value - every.min()) <= tolerance
        assert abs(top.value - np.abs(spectra(A[np.ix_(top.model, top.model)], k)).max()) <= tolerance
        assert abs(least.value - spectra(A[np.ix_(least.model, least.model)], k).min()) <= tolerance


def test_a_block_that_no_greedy_step_finds():
    A = np.diag([1.5] * 20 + [1.0] * 10)
    A[24:, 24:] += 0.11 * (1 - np.eye(6))
    result = numeric.rip(A, 6)
    assert (result.value, result.model) == (pytest.approx(1.55), tuple(range(24, 30)))


@pytest.mark.parametrize("seed", range(4))
def test_badly_scaled_columns_keep_the_digits_of_lambda(seed, engine):
    rng = np.random.default_rng(seed)
    units = 10.0 ** rng.choice([-12, -12, 0, 12], 7)
    A = gram(rng, 7, 10) * np.outer(units, units)
    with mpmath.workdps(90):
        blocks = (mpmath.matrix(A[np.ix_(model, model)].tolist()) for model in combinations(range(7), 4))
        exact = float(min(min(mpmath.eigsy(block, eigvals_only=True)) for block in blocks))
    assert numeric.sparse_min_eigenvalue(A, 4).value == pytest.approx(exact, rel=1e-10, abs=0)


@pytest.mark.filterwarnings("error")
def test_badly_scaled_columns_do_not_mislead_the_search():
    for seed in (2, 5, 12, 14):
        rng = np.random.default_rng(seed)
        Z = rng.standard_normal((30, 16)) * 10.0 ** rng.uniform(-6, 6, 16)
        searched = numeric.sparse_min_eigenvalue(Z.T @ Z, 8).value
        # The inverse of a block has 1 / Lambda as its top eigenvalue, which LAPACK finds to full relative accuracy.
        scale = np.linalg.norm(Z, axis=0)
        models = np.array(list(combinations(range(16), 8)))
        pairs = models[:, :, None], models[:, None, :]
        inverses = np.linalg.inv(((Z / scale).T @ (Z / scale))[pairs]) / np.outer(scale, scale)[pairs]
        assert searched * np.linalg.eigvalsh(inverses).max() == pytest.approx(1, rel=1e-10)


def test_published_sparse_eigenvalues(reference, engine):
    published = json.loads((reference / "sparse_eig.json").read_text())
    A = np.loadtxt(reference / "pitprops.csv", delimiter=",", skiprows=1)
    assert [numeric.rip(A, k).value for k in published["k"]] == pytest.approx(published["published_max"], abs=5e-4)
    assert [numeric.sparse_min_eigenvalue(A, k).value for k in published["k"]] == pytest.approx(published["brute_min"])


def test_published_communities_values(reference):
    published = json.loads((reference / "sparse_eig.json").read_text())["communities_corr.csv"]
    A = np.genfromtxt(reference / "communities_corr.csv", delimiter=",")
    A = A[-A.shape[1] :]
    assert [numeric.rip(A, k).value for k in (5, 10)] == pytest.approx(published["published_max_k5_k10"], abs=1e-4)


@pytest.mark.parametrize("function", [numeric.rip, numeric.sparse_min_eigenvalue])
@pytest.mark.parametrize("limit", [0, 0.003])
def test_a_stopped_search_brackets_the_value_and_says_so(function, limit, monkeypatch):
    A = gram(np.random.default_rng(3), 70, 200) - np.eye(70)
    exact = function(A, 7).value
    monkeypatch.setattr(branch_and_bound, "QUOTA", 10**4)
    stopped = function(A, 7, time_limit=limit)
    assert stopped.lower - 1e-12 <= exact <= stopped.upper + 1e-12
    if limit == 0:
        assert not stopped.exact and "stopped" in repr(stopped)
        with pytest.raises(numeric.InexactError, match="time limit"):
            float(stopped)


def test_sparse_norm():
    g = np.random.default_rng(0).standard_normal(7)
    best = max(combinations(range(7), 3), key=lambda model: np.linalg.norm(g[list(model)]))
    result = numeric.sparse_norm(1e300 * g, 3)
    assert (result.value, result.model) == (pytest.approx(1e300 * np.linalg.norm(g[list(best)])), best)


def brute_strength(sigma, gamma, k, r):
    models = (list(model) for size in range(1, k + 1) for model in combinations(range(len(gamma)), size))
    return max(np.linalg.norm(np.linalg.solve(sigma[np.ix_(model, model)], gamma[model]), r) for model in models)


@pytest.mark.parametrize("r", [1, 2, 3.5, np.inf])
@pytest.mark.parametrize("kind", ["gram", "wishart", "equicorrelated"])
def test_strength_equals_brute_force(kind, r, engine):
    rng = np.random.default_rng(1)
    for p, k in ((2, 2), (5, 1), (9, 9), (11, 3), (19, 2)):
        units = 10.0 ** rng.integers(-2, 3, p)
        sigma, gamma = KINDS[kind](rng, p) * np.outer(units, units), rng.standard_normal(p) * units**2
        result = numeric.strength(sigma, gamma, k, r, threads=2)
        assert result.value == pytest.approx(brute_strength(sigma, gamma, k, r), rel=1e-9)
        assert result.value == pytest.approx(np.linalg.norm(numeric.beta(sigma, gamma, result.model), r))


def test_strength_where_elimination_is_unstable(engine):
    rng = np.random.default_rng(2)
    sigma, gamma = symmetrised(rng.standard_normal((8, 8))), rng.standard_normal(8)
    sigma[0, 0], gamma[0] = 1e-17, 0
    assert numeric.strength(sigma, gamma, 4).value == pytest.approx(brute_strength(sigma, gamma, 4, 2))
    assert numeric.strength(sigma, 0 * gamma, 4).value == 0


def test_strength_names_a_singular_model(engine):
    X, y = numeric.reg(9).sample(50)
    X[:, 8] = X[:, 3] + X[:, 6]
    sample = numeric.moments(X, y)
    with pytest.raises(numeric.SingularModelError, match=r"columns \(3, 6, 8\) are collinear"):
        numeric.strength(sample.sigma, sample.gamma, 4)


def test_strength_is_bracketed_when_stopped_and_refused_when_hopeless():
    sigma, gamma = np.eye(200) + 0.01, np.arange(200.0)
    stopped = numeric.strength(sigma, gamma, 8, r=1, time_limit=0)
    assert not stopped.exact
    assert stopped.lower <= np.abs(numeric.beta(sigma, gamma, range(192, 200))).sum() <= stopped.upper
    assert numeric.strength(-sigma, gamma, 8, time_limit=0).upper is None
    with pytest.raises(numeric.TooManyModelsError, match=f"{numeric.model_count(200, 8):,} models"):
        numeric.strength(sigma, gamma, 8)


def test_strength_needs_no_memory_for_its_models():
    population = numeric.reg(50)
    numeric.strength(population.sigma, population.gamma, 2)
    tracemalloc.start()
    result = numeric.strength(population.sigma, population.gamma, 6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.value == pytest.approx(brute_strength(population.sigma[:6, :6], population.gamma[:6], 6, 2), rel=0.01)
    assert peak < 2 * 10**6 < numeric.model_count(50, 6)
