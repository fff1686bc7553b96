"""Proposition 3.1: RIP and 𝒟 are bounded by the largest entry, with factors k and √k."""

from derivations.library.entrywise import coordinate_le_norm_inf, hoelder_l1
from derivations.library.suprema import bounded_by, le_sup, sup_le, sup_le_sup
from derivations.paper.deterministic.definitions import RIP, D, in_sparse_ball, sizes
from derivations.paper.deterministic.eq_1 import quadratic_by_entries, sparse_l1
from derivations.paper.deterministic.setting import (
    STANDING,
    Gamma1,
    Gamma2,
    M,
    Sigma1,
    Sigma2,
    d,
    k,
    p,
    rip,
    standing,
    worst,
)
from derivations.paper.deterministic.sparse_norms import ball_inhabited, d_le_of_ball, quadratic_le_rip, rip_le_of_ball
from derivations.tactics import Proof, equals, le, lemma, theorem
from derivations.terms import (
    And,
    Eq,
    ForAll,
    Lambda,
    Sup,
    Vec,
    between,
    dot,
    norm,
    norm1,
    norm_inf,
    norm_max,
    norm_op,
    sqrt,
    variables,
)

theta, eta = variables("theta eta", Vec(p))
gap, entry = Sigma1 - Sigma2, norm_max(Sigma1 - Sigma2)
ball = Lambda(theta, in_sparse_ball(theta, k))
form, by_entries = Lambda(theta, abs(dot(theta, gap @ theta))), Lambda(theta, norm1(theta) ** 2 * entry)
largest_form, largest_by_entries = (Sup(theta, ball(theta), value(theta)) for value in (form, by_entries))


@theorem(
    "prop-3.1-quadratic",
    assuming=standing,
    claim=And(Eq(rip, largest_form), largest_form <= largest_by_entries, largest_by_entries <= k * entry),
    title="Proof of Proposition 3.1: RIP as a supremum of quadratic forms",
    reading=STANDING,
)
def rip_by_forms(proof: Proof) -> None:
    proof.use(ball_inhabited)
    proof.have(ForAll(theta, ball(theta), form(theta) <= rip), by=quadratic_le_rip)
    proof.have(ForAll(theta, ball(theta), form(theta) <= by_entries(theta)), by=quadratic_by_entries)
    with proof.show(by_entries(eta) <= k * entry, for_all=[eta], assuming=[ball(eta)]):
        proof.use(sparse_l1(theta=eta))
        proof.calc(by_entries(eta), le(sqrt(k) ** 2 * entry), equals(k * entry))
    for value, bound in ((form, rip), (by_entries, k * entry)):
        proof.use(bounded_by(where=ball, f=value, y=bound))
        proof.use(sup_le(where=ball, f=value, y=bound))
    proof.use(sup_le_sup(where=ball, f=form, g=by_entries))
    with proof.show(form(eta) <= largest_form, for_all=[eta], assuming=[ball(eta)]):
        proof.use(le_sup(where=ball, f=form, t=eta))
    proof.use(rip_le_of_ball(A=gap, c=largest_form))


@theorem(
    "prop-3.1a",
    assuming=standing,
    claim=worst(norm_op(Sigma1[M] - Sigma2[M])) <= k * entry,
    title="Proposition 3.1, matrices",
    reading=STANDING,
)
def rip_by_entries(proof: Proof) -> None:
    proof.use(rip_by_forms)
    proof.calc(worst(norm_op(Sigma1[M] - Sigma2[M])), equals(rip, by=RIP), le(k * entry))


@lemma(assuming=sizes, claim=d <= sqrt(k) * norm_inf(Gamma1 - Gamma2))
def d_by_coordinates(proof: Proof) -> None:
    g = Gamma1 - Gamma2
    with proof.show(dot(theta, g) <= sqrt(k) * norm_inf(g), for_all=[theta], assuming=[ball(theta)]):
        proof.use(hoelder_l1(u=g, v=theta, c=norm_inf(g)), by=coordinate_le_norm_inf(v=g))
        proof.use(sparse_l1)
        proof.calc(dot(theta, g), le(norm_inf(g) * norm1(theta)), le(norm_inf(g) * sqrt(k)))
    proof.conclude(by=d_le_of_ball)


@theorem(
    "prop-3.1b",
    assuming=[between(1, k, p)],
    claim=worst(norm(Gamma1[M] - Gamma2[M])) <= sqrt(k) * norm_inf(Gamma1 - Gamma2),
    title="Proposition 3.1, vectors",
    reading="1 ≤ k ≤ p.",
)
def d_by_entries(proof: Proof) -> None:
    proof.use(d_by_coordinates)
    proof.have(Eq(worst(norm(Gamma1[M] - Gamma2[M])), d), by=D)
