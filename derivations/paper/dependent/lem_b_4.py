"""Lemma B.4: the dependence adjusted norm of a product of two causal processes.

U and V stand for the paper's W^(1) and W^(2). There is no departure.
"""

from derivations.library.coupling import T, coupled_norm
from derivations.library.expectation import P, integrable
from derivations.library.lebesgue import hoelder, lp, lp_at_most, minkowski
from derivations.library.measurability import w
from derivations.paper.dependent.definitions import (
    CAUSAL,
    Z,
    adjusted,
    at_most,
    change,
    delta,
    each_time,
    i,
    is_causal,
    is_finite,
    largest_mean,
    m,
    n,
    nu,
    process,
    r,
    s,
    size,
)
from derivations.paper.dependent.norms import (
    adjusted_le,
    adjusted_monotone,
    below_adjusted,
    changes_within,
    mean_le_largest,
    tails_within,
)
from derivations.paper.dependent.prop_b_1 import moment_le_size
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import INT, Lambda, Sum, Var, variables

U, V = variables("U V", Z.type)
u, v = variables("u v")
b = Var("b", INT)
product = process(U(i, w) * V(i, w))
norm_U, norm_V = adjusted(r, nu, U), adjusted(r, nu, V)
factors = [is_causal(U), is_causal(V), r >= 2, is_finite(norm_U), is_finite(norm_V)]


@lemma(
    assuming=[*factors, each_time(lp_at_most(r, U(i, w), u), lp_at_most(r, V(i, w), v))],
    claim=at_most(adjusted(r / 2, nu, product), u * norm_V + v * norm_U),
)
def product_norm(proof: Proof) -> None:
    for one in (U, V):
        proof.use(below_adjusted(Z=one))
    proof.have(lp_at_most(r, U(1, w), u), lp_at_most(r, V(1, w), v), u >= 0, v >= 0)
    bounds = u * delta(s, r, V) + v * delta(s, r, U)
    with proof.show(changes_within(bounds, r / 2, product)):
        proof.fix(s, i)
        proof.use(coupled_norm(X=V(i), l=i - s))
        pairs = [(U(i, w), u, V), (V(i, T(i - s, w)), v, U)]
        for factor, bound, other in pairs:
            proof.have(lp_at_most(r, factor, bound), lp_at_most(r, change(i, s, other), delta(s, r, other)))
            proof.use(hoelder(X=Lambda(w, factor), Y=Lambda(w, change(i, s, other))))
            proof.have(lp(r, factor) * lp(r, change(i, s, other)) <= bound * delta(s, r, other))
        first, second = (Lambda(w, factor * change(i, s, other)) for factor, _, other in pairs)
        proof.use(minkowski(r=r / 2, X=first, Y=second))
    with proof.show(tails_within(bounds, u * norm_V + v * norm_U)):
        proof.fix(m, b)
        for bound, other in ((u, V), (v, U)):
            proof.have(bound * Sum(s, m, b, delta(s, r, other)) <= bound * (adjusted(r, nu, other) * (m + 1) ** -nu))
    proof.use(adjusted_le(Z=product, r=r / 2, d=Lambda(s, bounds), c=u * norm_V + v * norm_U))


@theorem(
    "lem-b.4",
    assuming=[*factors, nu > 0, each_time(integrable(U(i, w)), integrable(V(i, w)))],
    claim=at_most(
        adjusted(r / 2, nu, product),
        adjusted(r, 0, U) * norm_V
        + largest_mean(P, n, U) * norm_V
        + adjusted(r, 0, V) * norm_U
        + largest_mean(P, n, V) * norm_U,
    ),
    title="The dependence adjusted norm of a product",
    reading=CAUSAL,
)
def product_bound(proof: Proof) -> None:
    for one in (U, V):
        proof.use(adjusted_monotone(Z=one, q=r, slower=0))
        proof.use(mean_le_largest(Z=one))
        with proof.show(each_time(lp_at_most(r, one(i, w), size(r, one)))):
            proof.fix(i)
            proof.use(moment_le_size(Z=one))
    proof.use(product_norm(u=size(r, U), v=size(r, V)))
