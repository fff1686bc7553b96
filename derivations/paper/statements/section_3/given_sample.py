"""Section 3, from the number of models to Remark 3.6: the linear representation of least squares on a sample.

Σ and Γ stand for Σₙ and Γₙ, and may be any symmetric matrix and any vector. As printed, Theorem 3.4 and Remark 3.5
allow RIP = Λ, where their bounds divide by zero. The repairs ask for RIP < Λ.
"""

from derivations.paper.statements.section_2 import (
    RIP,
    D,
    Lam,
    beta,
    blocks_invertible,
    covariates,
    estimator,
    in_models,
    model,
    observed_estimate,
    observed_Gamma,
    observed_Sigma,
    responses,
    sample_Gamma,
    sample_Sigma,
    target,
    true_Gamma,
    true_Sigma,
    x,
    y,
)
from derivations.paper.statements.section_3.regression_map import BOUNDARY, INVERSES, S2, STANDING, linear_term, worst
from derivations.paper.statements.symbols import Gamma, M, P, Sigma, X, Y, i, k, n, p, s, w
from derivations.tactics import statement
from derivations.terms import EULER, And, Eq, Sum, Sup, between, binomial, count, define, factorial
from derivations.trusted.terms.core import Lambda, Set, Term, Var
from derivations.trusted.terms.matrices import card, dot, inv, invertible, norm, symmetric

# The display after (13)

average_influence = define(
    "average_influence",
    [n, x, y, M, Sigma, Gamma],
    Sum(i, 1, n, (y(i) - dot(x(i)[M], beta(M, Sigma, Gamma))) * (inv(Sigma[M]) @ x(i)[M])) / n,
    text="Ψ̄_{#1,#4}(#2@i, #3@i; #5, #6)",
    doc=r"The average over the sample of $\Sigma(M)^{-1} X_i(M)$ times the residual at $\beta(M; \Sigma, \Gamma)$, in "
    "Theorem 3.4.",
)
observed_influence = average_influence(n, x, y, M, Sigma, Gamma)

eq_13_average = statement(
    "eq-13-average",
    title="After (13): the linear term is an average",
    assuming=[n >= 1, card(M) >= 1, symmetric(Sigma), invertible(Sigma[M])],
    claim=Eq(linear_term(M, observed_Sigma, observed_Gamma, Sigma, Gamma), observed_influence),
    reading=r"Σ and Γ stand for Σₙ and Γₙ. They may be any symmetric matrix with $\Sigma(M)$ invertible, and any "
    "vector.",
)

# The number of models. The paper bounds it by (ep/k)^k, and a few lines later puts "at least" before that number.

models = Lambda(M, in_models(M, k))
by_size = Sum(s, 1, k, binomial(p, s))
by_powers = Sum(s, 1, k, p**s / factorial(s))
rescaled = Sum(s, 1, k, k**s / factorial(s) * (p / k) ** s)
model_bound = (EULER * p / k) ** k

count_models = statement(
    "count-models",
    title="The number of models is at most $(ep/k)^k$",
    assuming=[between(1, k, p)],
    claim=And(Eq(count(models), by_size), by_size <= by_powers, Eq(by_powers, rescaled), rescaled <= model_bound),
)
count_at_least = statement(
    "count-at-least",
    title="The number of models is at least $(ep/k)^k$",
    assuming=[between(1, k, p)],
    claim=count(models) >= model_bound,
    reading='The "at least $(ep/k)^k$" in the passage on heavy tails is read as a lower bound on the number of models.',
    expect="refuted",
    erratum="The display before this sentence makes $(ep/k)^k$ an upper bound on the number of models. The point of "
    "the sentence stands, since there are at least $(p/k)^k$.",
    repair="count-at-least-repaired",
)
count_at_least_repaired = statement(
    "count-at-least-repaired",
    title="The number of models is at least $(p/k)^k$",
    assuming=[between(1, k, p)],
    claim=count(models) >= (p / k) ** k,
)

# Theorem 3.4

error = observed_estimate - beta(M, Sigma, Gamma)
remainder = error - observed_influence
sample = [n >= 1, between(1, k, p), symmetric(Sigma)]
both_invertible = [blocks_invertible(k, observed_Sigma), blocks_invertible(k, Sigma)]
GIVEN = "The sample is given, and Σ and Γ stand for Σₙ and Γₙ."


def observed_rip(size: Term) -> Term:
    """RIPₙ, of (19)."""
    return RIP(size, observed_Sigma - Sigma)


def remainder_bound(size: Term) -> Term:
    """The right side of Theorem 3.4, for models of this size or less."""
    lam = Lam(size, Sigma)
    return (
        observed_rip(size)
        / lam
        * ((D(size, observed_Gamma - Gamma) + observed_rip(size) * S2(size, Sigma, Gamma)) / (lam - observed_rip(size)))
    )


thm_3_4 = statement(
    "thm-3.4",
    title="Theorem 3.4",
    assuming=[*sample, *both_invertible, observed_rip(k) <= Lam(k, Sigma)],
    claim=worst(norm(remainder)) <= remainder_bound(k),
    reading=f"{GIVEN} {INVERSES}",
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="thm-3.4-repaired",
)
thm_3_4_repaired = statement(
    "thm-3.4-repaired",
    title=r"Theorem 3.4, with $\mathrm{RIP} < \Lambda$",
    assuming=[*sample, observed_rip(k) < Lam(k, Sigma)],
    claim=worst(norm(remainder)) <= remainder_bound(k),
    reading=f"{GIVEN} {STANDING}",
)

# Remark 3.5

rem_3_5_monotone = statement(
    "rem-3.5-monotone",
    title="Remark 3.5: RIP grows with the size of the models, and Λ shrinks",
    assuming=[*sample, model],
    claim=And(observed_rip(card(M)) <= observed_rip(k), Lam(card(M), Sigma) >= Lam(k, Sigma)),
    reading=f"{GIVEN} {STANDING}",
)
rem_3_5 = statement(
    "rem-3.5",
    title="Remark 3.5 (non-uniform bounds)",
    assuming=[*sample, *both_invertible, observed_rip(k) <= Lam(k, Sigma), model],
    claim=norm(remainder) <= remainder_bound(card(M)),
    reading=f"{GIVEN} {INVERSES}",
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="rem-3.5-repaired",
)
rem_3_5_repaired = statement(
    "rem-3.5-repaired",
    title=r"Remark 3.5, with $\mathrm{RIP} < \Lambda$",
    assuming=[*sample, observed_rip(k) < Lam(k, Sigma), model],
    claim=norm(remainder) <= remainder_bound(card(M)),
    reading=f"{GIVEN} {STANDING}",
)

# Remark 3.6

chosen = Var("M_hat", Set(p))
lengths = [Lambda(M, norm(error)), Lambda(M, norm(remainder))]
rem_3_6 = statement(
    "rem-3.6",
    title="Remark 3.6 (post-selection consistency)",
    assuming=[*sample, *both_invertible, in_models(chosen, k)],
    claim=And(*(length(chosen) <= worst(length(M)) for length in lengths)),
    reading=f"{GIVEN} {INVERSES} Only the pointwise bounds are encoded: they hold on every sample whose chosen model "
    "has 1 to k covariates and on which those inverses exist. The limit in the remark needs both events to have a "
    "probability that tends to 1.",
)

# The quantities (19) and the two errors, for random data at the outcome ω. Sections 4 and 5 bound them.

D_n = define(
    "D_n",
    [P, n, k, X, Y, w],
    D(k, sample_Gamma - true_Gamma),
    text="𝒟_#2(#3«; #1, #4, #5; #6»)",
    doc="The error of the sample's Γ over models of size at most k, in (19).",
)
RIP_n = define(
    "RIP_n",
    [P, n, k, X, w],
    RIP(k, sample_Sigma - true_Sigma),
    text="RIP_#2(#3«; #1, #4; #5»)",
    doc="The error of the Gram matrix over models of size at most k, in (19).",
)
uniform_error = define(
    "uniform_error",
    [P, n, k, X, Y, w],
    Sup(M, in_models(M, k), norm(estimator - target)),
    text="error_#2(#3«; #1, #4, #5; #6»)",
    doc="The largest distance of an estimator (5) from its target (7), over models of size at most k.",
)
influence = average_influence(n, covariates, responses, M, true_Sigma, true_Gamma)
uniform_remainder = define(
    "uniform_remainder",
    [P, n, k, X, Y, w],
    Sup(M, in_models(M, k), norm(estimator - target - influence)),
    text="remainder_#2(#3«; #1, #4, #5; #6»)",
    doc="The largest error of the linear representation in Theorem 3.4, over models of size at most k.",
)
