"""The choice of λ under sub-Gaussian noise, and the error of the Lasso with high probability."""

from deterministic import design, oracle, radius
from model import X, lam, n, noise_level, objective, p, sizes, sparse, truth

from derivations import statement
from derivations.library.statistics import Omega, independent, sub_gaussian, w, with_probability
from derivations.library.stochastic_order import likely_consequence
from derivations.tactics import Proof
from derivations.terms import INT, ForAll, Fun, Var, Vec, between, log, norm, sqrt, unit, variables

i, j = variables("i j", INT)
sigma, delta = variables("sigma delta")
noise, estimate = Var("epsilon", Fun(Omega, Vec(n)))(w), Var("betahat", Fun(Omega, Vec(p)))(w)

calibrated = [
    *sizes,
    sigma > 0,
    delta > 0,
    delta <= 1,
    ForAll(j, between(1, j, p), norm(X @ unit(p, j)) ** 2 <= n),
    independent(i, 1, n, noise[i]),
    ForAll(i, between(1, i, n), sub_gaussian(noise[i], sigma**2)),
    lam >= 2 * sigma * sqrt(2 * log(2 * p / delta) / n),
]

# This needs no script: `check` takes a union over the p columns, and the sub-Gaussian tail of each.
choice = statement(
    "choice-of-lambda",
    title="The choice of λ",
    assuming=calibrated,
    claim=with_probability(1 - delta, 2 * noise_level(noise) <= lam),
)

rate = statement(
    "rate",
    title="The error of the Lasso, with high probability",
    assuming=[*calibrated, sparse, *design, ForAll(w, objective(estimate, noise) <= objective(truth, noise))],
    claim=with_probability(1 - delta, norm(estimate - truth) <= radius),
)


@rate.proved_by
def _(proof: Proof) -> None:
    quiet = 2 * noise_level(noise) <= lam
    proof.use(choice)
    proof.use(oracle(betahat=estimate, epsilon=noise), for_all=[w], assuming=[quiet])
    proof.use(likely_consequence(A=quiet, B=norm(estimate - truth) <= radius, level=1 - delta, other=1 - delta))
