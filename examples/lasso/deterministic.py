"""What the Lasso achieves once λ is above the noise level."""

from model import (
    S,
    X,
    error,
    estimate,
    fits,
    kappa,
    lam,
    n,
    noise,
    noise_level,
    off_support,
    on_support,
    sizes,
    sparse,
    truth,
)

from derivations import erratum, statement
from derivations.library.norms import norm_squared
from derivations.library.statistics import outside, restricted_eigenvalue
from derivations.library.vector_norms import decomposability, hoelder_one_infinity, norm1_on_set, norm1_splits
from derivations.tactics import Proof, le
from derivations.terms import card, dot, norm, norm1, sqrt

prediction = norm(X @ error) ** 2 / n
correlation = dot(noise, X @ error) / n
tuned = [*sizes, sparse, fits, 2 * noise_level() <= lam]

basic = statement(
    "basic-inequality",
    title="The basic inequality",
    assuming=[*sizes, fits],
    claim=prediction / 2 <= correlation + lam * (norm1(truth) - norm1(estimate)),
)


@basic.proved_by
def _(proof: Proof) -> None:
    """Expand the squares."""
    proof.conclude(
        by=[norm_squared(X @ error), *(norm_squared(X @ truth + noise - X @ beta) for beta in (estimate, truth))]
    )


by_support = statement(
    "error-by-support",
    title="The prediction error, in terms of the error on and off the support",
    assuming=tuned,
    claim=prediction <= lam * (3 * on_support - off_support),
)


@by_support.proved_by
def _(proof: Proof) -> None:
    proof.calc(
        correlation,
        le(noise_level() * norm1(error), by=hoelder_one_infinity(X.T @ noise, error)),
        le(lam / 2 * norm1(error)),
        le(lam / 2 * (on_support + off_support), by=norm1_splits(v=error, M=S, N=outside(S))),
    )
    proof.use(decomposability(u=truth, v=estimate, M=S, N=outside(S)))
    proof.have(lam * (norm1(truth) - norm1(estimate)) <= lam * (on_support - off_support))
    proof.conclude(by=basic)


draft = statement(
    "cone-draft",
    title="The cone condition, as first drafted",
    assuming=[*sizes, sparse, fits, noise_level() <= lam],
    claim=off_support <= 3 * on_support,
    expect="refuted",
    repair="cone",
)
erratum(
    "factor-two",
    weight="hypothesis",
    claims=[draft],
    error=r"With $\lambda$ only at the noise level, the noise can cancel the whole penalty off the support.",
    repair=r"Take $\lambda$ at least twice the noise level.",
)

cone = statement("cone", title="The cone condition", assuming=tuned, claim=off_support <= 3 * on_support)


@cone.proved_by
def _(proof: Proof) -> None:
    proof.calc(0, le(prediction), le(lam * (3 * on_support - off_support), by=by_support))


design = [kappa > 0, restricted_eigenvalue(X, S, 3, kappa)]
radius = 3 * sqrt(card(S)) * lam / kappa
oracle = statement("oracle", title="The oracle inequality", assuming=[*tuned, *design], claim=norm(error) <= radius)


@oracle.proved_by
def _(proof: Proof) -> None:
    proof.use(cone)
    proof.calc(
        kappa * norm(error) ** 2,
        le(prediction, by=proof.have(design[1])(error)),
        le(3 * lam * on_support, by=by_support),
        le(3 * lam * sqrt(card(S)) * norm(error), by=norm1_on_set(v=error, M=S)),
    )
    with proof.case(norm(error) > 0):
        proof.have(kappa * norm(error) <= 3 * lam * sqrt(card(S)))
