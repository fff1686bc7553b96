"""Section 6: estimates, derivatives, separation, and the repaired bounds of Theorem 6.1."""

import pickle

import numpy as np
import pytest
from numpy.linalg import norm
from scipy.optimize import approx_fprime
from scipy.special import expit

import numeric
from numeric.m_estimators.losses import LOSSES

LOG_COSH = numeric.Loss(
    lambda y, u: np.logaddexp(u - y, y - u), lambda y, u: np.tanh(u - y), lambda y, u: np.cosh(u - y) ** -2.0
)
EXPONENTIAL = numeric.Loss(
    lambda y, u: np.exp(-y * u), lambda y, u: -y * np.exp(-y * u), lambda y, u: y**2 * np.exp(-y * u)
)


def data(loss, n=300, seed=0):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(n), rng.uniform(-1, 1, (n, 3))])
    predictor = X @ [0.3, 0.8, -0.5, 0]
    y = rng.poisson(np.exp(predictor)) if loss == "poisson" else rng.random(n) < expit(predictor)
    return X, y.astype(float), rng.uniform(0.2, 2, n)


@pytest.mark.parametrize("loss", ["logistic", "poisson"])
def test_estimates_match_statsmodels(loss):
    sm = pytest.importorskip("statsmodels.api")
    X, y, weights = data(loss)
    family = sm.families.Poisson() if loss == "poisson" else sm.families.Binomial()
    theirs = sm.GLM(y, X[:, [2, 0]], family, var_weights=weights).fit(cov_type="HC0", tol=1e-13)
    units = np.array([1e-9, 1, 1e7, 1])
    ours = numeric.m_fit(X * units, y, [2, 0], loss=loss, weights=weights)
    assert ours.coef * units[[2, 0]] == pytest.approx(theirs.params, rel=1e-8)
    assert ours.se * units[[2, 0]] == pytest.approx(theirs.bse, rel=1e-6)


def test_squared_loss_is_least_squares():
    X, y = numeric.reg(4).sample(50)
    ours, plain = numeric.m_fit(X, 1e9 * y, loss="squared"), numeric.fit(X, 1e9 * y, cov="HC0")
    assert ours.coef == pytest.approx(plain.coef)
    assert ours.covariance == pytest.approx(plain.covariance)


@pytest.mark.parametrize("loss", ["logistic", "poisson", LOG_COSH])
def test_the_score_and_hessian_are_derivatives_and_the_score_vanishes(loss):
    X, y, _ = data(loss)
    options = {"model": [0, 2], "loss": loss, "weights": lambda columns: 1 / (1 + norm(columns, axis=1))}
    theta = np.array([0.2, -0.4])
    for function, derivative in ((numeric.m_risk, numeric.m_score), (numeric.m_score, numeric.m_hessian)):
        numerical = approx_fprime(theta, lambda point, function=function: function(X, y, point, **options))
        assert derivative(X, y, theta, **options) == pytest.approx(numerical, abs=1e-6)
    assert norm(numeric.m_score(X, y, numeric.m_fit(X, y, **options).coef, **options)) < 1e-14


def test_estimates_far_from_the_start():
    assert numeric.m_fit(np.ones(3), [1e9, 2e9, 3e9], loss="poisson").coef == pytest.approx([np.log(2e9)])
    assert numeric.m_fit(np.ones(3), [99, 100, 101], loss=LOG_COSH).coef == pytest.approx([100])


def test_all_models():
    X, y, _ = data("logistic")
    fits = numeric.m_fit_all(X, y, 2, forced=[0])
    assert list(fits) == [(0,), (0, 1), (0, 2), (0, 3)]
    assert fits[0, 2].coef == pytest.approx(numeric.m_fit(X, y, [0, 2]).coef)


@pytest.mark.parametrize(
    ("x", "y", "loss"),
    [
        ([-2, -1, 1, 2], [0, 0, 1, 1], "logistic"),
        ([-2, 0, 0, 2], [0, 0, 1, 1], "logistic"),
        ([0, 0, 0, 1], [0, 1, 1, 1], "logistic"),
        ([1, 2, 3, 4], [1, 1, 1, 1], "logistic"),
        ([0, 0, 1, 1], [2, 3, 0, 0], "poisson"),
    ],
)
def test_separation_is_an_error(x, y, loss):
    with pytest.raises(numeric.SeparationError, match="separate the responses"):
        numeric.m_fit(np.column_stack([np.ones(4), x]), y, loss=loss)


def test_separation_by_one_rare_category_of_many_rows():
    X, y, _ = data("logistic", 5000)
    X[:, 3] = np.arange(5000) == y.argmax()
    with pytest.raises(numeric.SeparationError, match=r"columns \(3\) separate"):
        numeric.m_fit(X, y)


def test_near_separation_still_has_an_estimate():
    X = np.column_stack([np.ones(6), [-2, -1, 1e-4, -1e-4, 1, 2]])
    y = [0, 0, 0, 1, 1, 1]
    assert norm(numeric.m_score(X, y, numeric.m_fit(X, y).coef)) < 1e-14


def test_non_convergence_is_an_error():
    X, y, _ = data("poisson")
    with pytest.raises(numeric.ConvergenceError, match="did not converge"):
        numeric.m_fit(X, y, loss="poisson", max_iterations=2)
    for x in ([-2, -1, 1, 2], [-2, 0, 0, 2]):
        with pytest.raises(numeric.ConvergenceError):
            numeric.m_fit(np.column_stack([np.ones(4), x]), [-1, -1, 1, 1], loss=EXPONENTIAL)


def test_unusable_problems_are_named():
    X, y, _ = data("poisson")
    concave = numeric.Loss(lambda y, u: -(u**2), lambda y, u: -2 * u, lambda y, u: -2)
    for call, message in (
        (lambda: numeric.m_fit(X, y), "needs y between 0 and 1"),
        (lambda: numeric.m_fit(X, y, loss="probit"), "loss must be"),
        (lambda: numeric.m_fit(X, y, loss=concave), "not convex"),
        (lambda: numeric.m_fit(X, y, loss="poisson", weights=-y), "must not be negative"),
        (lambda: numeric.m_fit(X[:, [1, 2, 1]], y, loss="poisson"), r"columns \(0, 2\) are collinear"),
        (lambda: numeric.m_terms(X, y, np.zeros(4), loss=LOG_COSH), "has no c_plus"),
    ):
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("loss", ["logistic", "poisson"])
def test_c_plus_is_the_supremum(loss):
    curvature = [numeric.m_hessian([[1]], [1], [s], loss=loss)[0, 0] for s in np.arange(-20, 20, 0.5)]
    assert numeric.c_plus(1, 0.5, loss) == pytest.approx(np.max(np.divide(curvature[1:], curvature[:-1])))


@pytest.mark.parametrize("loss", ["logistic", "poisson"])
@pytest.mark.parametrize("seed", range(5))
def test_the_repaired_bounds_hold(loss, seed):
    X, y, weights = data(loss, seed=seed)
    options = {"loss": loss, "weights": weights}
    estimate = numeric.m_fit(X, y, **options).coef
    target = estimate + 0.02 * np.random.default_rng(seed).uniform(-1, 1, 4)
    J = numeric.m_hessian(*data(loss, 5000, seed=99)[:2], target, loss=loss)
    terms = numeric.m_terms(X, y, target, population_hessian=J, **options)
    H, Z = terms.hessian, terms.score
    assert terms.delta == pytest.approx(norm(np.linalg.solve(H, Z)))
    assert terms.c_plus == pytest.approx(np.exp(2 * norm(X, axis=1).max() * terms.delta))
    assert terms.Delta == pytest.approx(norm(H - J, 2) / np.linalg.eigvalsh(J)[0] + terms.c_plus - 1)
    assert numeric.m_event(X, y, {(0, 1, 2, 3): target}, **options)
    error = estimate - target
    for kind, root in (("euclidean", np.eye(4)), ("hessian", np.linalg.cholesky(H))):
        bounds = numeric.m_bounds(X, y, target, population_hessian=J, norm=kind, **options)
        assert 0 < bounds.lower <= norm(error @ root) <= bounds.upper
        assert norm((error + np.linalg.solve(J, Z)) @ root) <= bounds.remainder
        with pytest.raises(numeric.HypothesisError):
            numeric.m_bounds(X, y, target + 1, norm=kind, **options)
    assert not numeric.m_event(X, y, {(0, 1, 2, 3): target + 1}, **options)


@pytest.mark.parametrize("loss", ["logistic", "poisson"])
def test_an_intercept_an_offset_and_clusters_match_statsmodels(loss):
    sm = pytest.importorskip("statsmodels.api")
    (X, y, offset), cluster = data(loss), np.arange(300) % 23
    family = sm.families.Poisson() if loss == "poisson" else sm.families.Binomial()
    options = {"cov_type": "cluster", "cov_kwds": {"groups": cluster, "use_correction": False}, "tol": 1e-13}
    theirs = sm.GLM(y, X, family, offset=offset).fit(**options)
    ours = numeric.m_fit(X[:, 1:], y, loss=loss, intercept=True, offset=offset, cluster=cluster)
    assert ours.summary().coef == pytest.approx(theirs.params, rel=1e-8)
    assert ours.summary().se == pytest.approx(theirs.bse, rel=1e-6)
    assert ours.predict(X[:5, 1:], offset=offset[:5]) == pytest.approx(theirs.predict(X[:5], offset=offset[:5]))
    with pytest.raises(ValueError, match="needs offset="):
        ours.predict(X[:5, 1:])


@pytest.mark.parametrize("loss", ["logistic", "poisson"])
@pytest.mark.parametrize("n", [40, 7000])
def test_both_newton_methods_agree(loss, n):
    X, y, weights = data(loss, n)
    options = {"weights": weights * (np.arange(n) % 5 > 0), "offset": weights / 2}
    quick, guarded = (numeric.m_fit(X, y, loss=each, **options) for each in (loss, LOSSES[loss]))
    assert quick.coef == pytest.approx(guarded.coef, rel=1e-10)
    assert quick.covariance == pytest.approx(guarded.covariance, rel=1e-8)


def test_both_newton_methods_agree_on_separation():
    rng, separated = np.random.default_rng(0), 0
    for _ in range(40):
        X, y = rng.integers(-1, 2, (9, 3)).astype(float), rng.integers(2, size=9)
        verdicts = []
        for limit in (200, 7):  # With few iterations, linear programming decides.
            try:
                numeric.m_fit(X, y, intercept=True, max_iterations=limit)
            except numeric.ConvergenceError as error:
                verdicts.append(isinstance(error, numeric.SeparationError))
            else:
                verdicts.append(False)
        assert verdicts[0] == verdicts[1]
        separated += verdicts[0]
    assert 5 < separated < 35


def test_singular_and_separated_models_are_left_out_and_counted():
    X, y, _ = data("logistic", 80)
    X = np.column_stack([X[:, 1:3], -X[:, 1], y * (np.arange(80) < 9)])
    with pytest.raises(numeric.SeparationError):
        numeric.m_fit_all(X, y, 2, intercept=True)
    fits = numeric.m_fit_all(X, y, 2, intercept=True, skip_singular=True)
    assert (list(fits), fits.skipped) == ([(0,), (0, 1), (1,), (1, 2), (2,)], 5)
    alone = numeric.m_fit(X, y, [2, 1], intercept=True)
    assert pickle.loads(pickle.dumps(fits))[2, 1].to_frame().to_numpy() == pytest.approx(alone.to_frame().to_numpy())
    for model, reason in (((0, 2), "singular"), ((3,), "separate")):
        with pytest.raises(KeyError, match=reason):
            fits[model]


def test_the_result_keeps_its_own_data():
    X, y, weights = data("poisson")
    expected, result = (numeric.m_fit(X, y, loss="poisson", weights=weights, offset=weights) for _ in range(2))
    before = expected.interval()
    X[:], y[:], weights[:] = 0, 0, 0
    assert (result.interval() == before).all()
