"""The linear model y = X β* + ε, and the Lasso."""

from derivations import Paper
from derivations.library.statistics import outside, supported_on
from derivations.terms import INT, Mat, Set, Term, Var, Vec, norm, norm1, norm_inf, variables

Paper(
    "Oracle inequalities for the Lasso",
    "After Bickel, Ritov and Tsybakov (2009), and Wainwright, High-Dimensional Statistics (2019), section 7.3",
)

n, p = variables("n p", INT)
lam, kappa = variables("lambda kappa")
X, S, noise = Var("X", Mat(n, p)), Var("S", Set(p)), Var("epsilon", Vec(n))
estimate, truth = variables("betahat betastar", Vec(p))
error = estimate - truth
on_support, off_support = norm1(error[S]), norm1(error[outside(S)])


def objective(beta: Term, errors: Term = noise) -> Term:
    return norm(X @ truth + errors - X @ beta) ** 2 / (2 * n) + lam * norm1(beta)


def noise_level(errors: Term = noise) -> Term:
    return norm_inf(X.T @ errors) / n


sizes = [n >= 1, p >= 1, lam > 0]
sparse = supported_on(truth, S)
# The proofs use only that the Lasso does as well as β*, which any minimiser does.
fits = objective(estimate) <= objective(truth)
