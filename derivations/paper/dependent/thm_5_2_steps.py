"""The two displays in the proof of Theorem 5.2: the dependence adjusted norms of θ'X Y and (θ'X)².

Lemma B.4 is used at twice the order, and each of its two factors then costs 2^(1/α). So the constant of the second
display must grow like 4^(1/α), where the paper has 3·2^(1/α). It ends up inside C_α, so the theorem is not affected.
"""

from functools import partial

from derivations.library.coins import coin, coin_norm, one_coin, tosses
from derivations.library.coordinates import vector_coordinate
from derivations.library.counterexamples import (
    ON_TOSSES,
    Values,
    contradict,
    evaluated,
    failure,
    has_values,
    named,
    toss_coins,
)
from derivations.library.measurability import w
from derivations.paper.dependent.coin_processes import column, column_dep, only, only_in_ball, rare_constant, rare_obeys
from derivations.paper.dependent.definitions import (
    CAUSAL,
    K,
    X,
    Y,
    adjusted,
    alpha,
    at_most,
    combination,
    dep,
    i,
    k,
    n,
    nu,
    p,
    psi,
    theta,
    theta_gamma,
    theta_sigma,
)
from derivations.paper.dependent.lem_b_3 import sparse
from derivations.paper.dependent.norms import adjusted_le_psi
from derivations.paper.dependent.products import (
    combination_obeys,
    product_constant,
    product_obeys,
    squared,
    vartheta_gamma_bounds,
    vartheta_sigma_bounds,
    with_response,
)
from derivations.paper.dependent.prop_b_1 import moment_le_adjusted
from derivations.tactics import Proof, lemma, refutation, rewriting, theorem
from derivations.terms import And, Eq, Term, dot, exp, number, sqrt


@theorem(
    "thm-5.2-products",
    assuming=[dep, *sparse],
    claim=And(at_most(adjusted(2, nu, with_response), theta_gamma), at_most(adjusted(2, nu, squared), theta_sigma)),
    title="The 2-norms of the product processes",
    reading=CAUSAL,
)
def second_moment_norms(proof: Proof) -> None:
    proof.use(vartheta_gamma_bounds(K_Y=K))
    proof.use(vartheta_sigma_bounds)


def _both_within(constant: Term) -> Term:
    return And(
        at_most(psi(alpha / 2, with_response), constant * sqrt(k) * K**2),
        at_most(psi(alpha / 2, squared), constant * k * K**2),
    )


@theorem(
    "thm-5.2-constants-repaired",
    assuming=[dep, *sparse],
    claim=_both_within(product_constant(alpha)),
    title="The ψ_(α/2) norms of the product processes, with the constant 2 (1 + 4^(1/α))",
    reading=CAUSAL,
)
def sub_weibull_norms(proof: Proof) -> None:
    proof.use(combination_obeys)
    proof.use(product_obeys(U=combination, V=Y, u=sqrt(k) * K, v=K))
    proof.use(product_obeys(U=combination, V=combination, u=sqrt(k) * K, v=sqrt(k) * K))


# As printed

printed = _both_within(3 * 2 ** (1 / alpha))
EIGHTH, HEADS = number(1, 8), exp(-32)
small = rare_constant(EIGHTH, 32)
RARE: Values = {n: 2, p: 1, k: 1, X: column(coin), Y: coin, theta: only, alpha: EIGHTH, nu: 1, K: small}


@lemma(assuming=[dep, *sparse], claim=has_values([dep, *sparse], printed))
def norms_have_values(proof: Proof) -> None:
    proof.use(sub_weibull_norms)


@lemma(assuming=[tosses(HEADS)], claim=failure([dep, *sparse], printed, RARE))
def rare_square_fails(proof: Proof) -> None:
    """X is a rare coin, whose ψ_α norm is attained near r = 4, and X² = X."""
    at = partial(evaluated, RARE)
    proof.use(rare_obeys(n=2, alpha=EIGHTH, nu=1, L=32))
    proof.use(column_dep(n=2, alpha=EIGHTH, nu=1, Z=coin, Y=coin, K=small))
    proof.use(only_in_ball)
    proof.use(norms_have_values(**named(RARE)))
    with proof.show(Eq(at(squared)(i, w), coin(i, w)), for_all=[i, w]):
        proof.use(one_coin(q=HEADS))
        proof.have(Eq(coin(i, w), 0) | Eq(coin(i, w), 1))
        proof.have(Eq(column(coin)(i, w)[1], coin(i, w)), by=vector_coordinate)
        proof.have(Eq(dot(only, column(coin)(i, w)), coin(i, w)))
    same = proof.have(Eq(at(squared), coin))
    most = at(3 * 2 ** (1 / alpha) * k * K**2)
    with proof.show(~at(at_most(psi(alpha / 2, coin), most))):
        proof.suppose_not()
        proof.use(adjusted_le_psi(n=2, alpha=EIGHTH / 2, nu=1, Z=coin, K=most, r=2))
        proof.use(moment_le_adjusted(n=2, i=1, nu=1, Z=coin, r=2))
        proof.use(coin_norm(i=1, q=HEADS, r=2))
        proof.use(one_coin(i=1, q=HEADS))
    proof.have(~at(at_most(psi(alpha / 2, squared), most)), by=rewriting(same))
    with proof.show(~at(printed)):
        proof.suppose_not()


@refutation(
    "thm-5.2-constants",
    assuming=[dep, *sparse],
    claim=printed,
    types=ON_TOSSES,
    title="The ψ_(α/2) norms of the product processes",
    reading=CAUSAL,
    weight="substantive",
    erratum="The constant 3·2^(1/α) is too small for small α: for α = 1/8, a covariate that is 1 with probability "
    "exp(-32) and otherwise 0 exceeds it. It holds with 2 (1 + 4^(1/α)), which changes only C_α in the theorem.",
    repair="thm-5.2-constants-repaired",
    nontrivial=[n >= 2],
)
def as_printed(proof: Proof) -> None:
    toss_coins(proof, HEADS)
    contradict(proof, proof.supposed, as_printed, RARE, rare_square_fails)
