"""The risk, score and Hessian of the weighted M-estimators of Section 6.

`loss` is "logistic", "poisson", "squared" or a `Loss`. `weights` holds h_M(X_i(M)) for each row, or is the function
h_M, called with the model's columns. If the rows are the outcomes of a finite law, weights of n times their
probabilities turn the estimator into the target beta_{n,M}, and the Hessian into its expectation J_{n,M}.
"""

from .._core.input import Array, Columns, Table, Vector, finite
from .losses import Loss, derivatives, evaluate
from .problem import Weights, hessian, read_problem


def m_risk(
    X: Table,
    y: Table,
    theta: Vector,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
) -> float:
    """The mean of h_M(X_i(M)) L(Y_i, X_i(M)' theta), which the M-estimator of Section 6 minimises.

    >>> m_risk([[1], [1]], [1, 3], [0], loss="poisson")
    1.0
    """
    problem = read_problem(X, y, model, loss, weights).active()
    values = evaluate(problem.loss.value, problem.response, problem.predictor(theta))
    return finite(float(problem.weights @ values), "the risk")


def m_score(
    X: Table,
    y: Table,
    theta: Vector,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
) -> Array:
    """Z_{n,M}(theta), the mean of h_M(X_i(M)) L'(Y_i, X_i(M)' theta) X_i(M), in Section 6.

    >>> m_score([[1], [1]], [1, 3], [0], loss="poisson")
    array([-1.])
    """
    problem = read_problem(X, y, model, loss, weights).active()
    return problem.average(derivatives(problem.loss, problem.response, problem.predictor(theta))[0])


def m_hessian(
    X: Table,
    y: Table,
    theta: Vector,
    model: Columns | None = None,
    *,
    loss: str | Loss = "logistic",
    weights: Weights = None,
) -> Array:
    """J_{n,M}(theta), the mean of h_M(X_i(M)) L''(Y_i, X_i(M)' theta) X_i(M) X_i(M)', in Section 6.

    >>> m_hessian([[1], [3]], [1, 3], [0], loss="poisson")
    array([[5.]])
    """
    problem = read_problem(X, y, model, loss, weights).active()
    return hessian(problem, derivatives(problem.loss, problem.response, problem.predictor(theta))[1])
