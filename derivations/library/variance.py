"""The variance of a random variable."""

from derivations.library.expectation import (
    EXPANSION,
    E,
    P,
    integrable,
    integrable_if_equal,
    integrable_if_square,
    integrable_scale,
    mean_scale,
    random,
)
from derivations.library.measurability import X, Y, c, w
from derivations.tactics import Proof, evident, lemma, rewriting
from derivations.terms import Eq, ForAll, Lambda, Term, define

VARIANCE = define(
    "variance",
    [P, X],
    E((X(w) - E(X(w))) ** 2),
    text="Var_#1[#2]",
    latex=r"\mathrm{Var}_{#1}[#2]",
    doc="The mean squared deviation from the mean.",
)


def variance(value: Term) -> Term:
    """The variance of a term in the outcome `w`, under the measure `P`."""
    return VARIANCE(P, Lambda(w, value))


square_integrable = [random(X(w)), integrable(X(w) ** 2)]


@lemma(
    assuming=square_integrable,
    claim=integrable((X(w) - c) ** 2) & Eq(E((X(w) - c) ** 2), variance(X(w)) + (E(X(w)) - c) ** 2),
)
def bias_and_variance(proof: Proof) -> None:
    proof.use(integrable_if_square)
    proof.use(integrable_if_equal(X=Lambda(w, (X(w) - c) ** 2), Y=Lambda(w, X(w) ** 2 - 2 * c * X(w) + c**2)))
    proof.conclude(by=[VARIANCE, EXPANSION])


@lemma(assuming=square_integrable, claim=VARIANCE.defined(P, X) & (variance(X(w)) >= 0), use="forward")
def variance_exists(proof: Proof) -> None:
    proof.use(integrable_if_square)
    proof.use(bias_and_variance(c=E(X(w))))
    proof.conclude(by=VARIANCE)


variance_formula = evident(
    "variance_formula",
    assuming=square_integrable,
    claim=Eq(variance(X(w)), E(X(w) ** 2) - E(X(w)) ** 2),
    by=bias_and_variance(X=X, c=0),
)


@lemma(
    assuming=[*square_integrable, ForAll(w, Eq(Y(w), c * X(w)))],
    claim=VARIANCE.defined(P, Y) & Eq(variance(Y(w)), c**2 * variance(X(w))),
)
def variance_scaled(proof: Proof) -> None:
    same = proof.have(Eq(Y, Lambda(w, c * X(w))))
    proof.use(integrable_if_square)
    for power in (1, 2):
        proof.use(integrable_scale(c=c**power, X=Lambda(w, X(w) ** power)))
        proof.use(mean_scale(c=c**power, X=Lambda(w, X(w) ** power)))
    proof.use(variance_exists(X=Lambda(w, c * X(w))))
    proof.have(
        Eq(variance(c * X(w)), c**2 * variance(X(w))),
        by=[variance_formula(X=X), variance_formula(X=Lambda(w, c * X(w)))],
    )
    proof.conclude(by=rewriting(same))
