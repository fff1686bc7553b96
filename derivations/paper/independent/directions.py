"""From tail bounds in each direction θ of Θ_k to bounds on 𝒟ₙ(k) and RIPₙ(k), by (21), (22) and the union bound.

Nothing here needs independence. The nets are those of the unit spheres, which have the printed sizes.
"""

from derivations.library.events import Pr, probability_monotone, uniform_union_bound
from derivations.library.measurability import A, C, w
from derivations.library.stochastic_order import with_probability
from derivations.paper.counting.sphere_nets import N, a, bounds_d, bounds_rip, net_for_matrices, net_for_vectors
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.paper.independent.definitions import (
    D_n,
    Gamma,
    RIP_n,
    Sigma,
    d_n,
    j,
    k,
    n,
    p,
    rip_n,
    sample_Gamma,
    sample_Sigma,
    sizes,
    t,
    theta,
)
from derivations.paper.independent.moments import (
    centred_sum,
    gamma_deviation,
    h,
    linear,
    moments,
    quadratic,
    sigma_deviation,
)
from derivations.tactics import Proof, lemma
from derivations.terms import EULER, Exists, ForAll, Lambda, Term, between, exp, log, variables

c, x, size = variables("c x size")


def tail_level(base: int | Term) -> Term:
    """The level t + k log(base·e·p/k) at which each point of a net is bounded."""
    return t + k * log(base * EULER * p / k)


@lemma(
    assuming=[
        c >= 0,
        N >= 1,
        size > 0,
        size**k >= N,
        ForAll(j, between(1, j, N), Pr(C(j, w)) <= c * exp(-(t + k * log(size)))),
        ForAll(w, ~A(w), Exists(j, between(1, j, N), C(j, w))),
    ],
    claim=with_probability(1 - c * exp(-t), A(w)),
)
def union_over_net(proof: Proof) -> None:
    each = c * exp(-(t + k * log(size)))
    proof.use(probability_monotone(A=Lambda(w, ~A(w)), B=Lambda(w, Exists(j, between(1, j, N), C(j, w)))))
    proof.use(uniform_union_bound(m=1, n=N, c=each))
    proof.have(N * each <= size**k * each)


def _each_direction(value: Term, base: int) -> Term:
    return ForAll(theta, in_sparse_ball(theta, k), Pr(abs(centred_sum(value)) > x) <= c * exp(-tail_level(base)))


def _unite(proof: Proof, value: Term, base: int, bounded: Term, somewhere: object, identity: list[object]) -> None:
    exceeds = Lambda([j, w], Lambda(theta, abs(centred_sum(value)) > x)(a(j)))
    directions = proof.have(_each_direction(value, base))
    with proof.show(Pr(exceeds(h, w)) <= c * exp(-tail_level(base)), for_all=[h], assuming=[between(1, h, N)]):
        proof.use(directions(a(h)))
    with proof.show(Exists(j, between(1, j, N), exceeds(j, w)), for_all=[w], assuming=[~bounded]):
        proof.obtain(h, somewhere)
        proof.witness(h)
        deviation = abs(Lambda(theta, centred_sum(value))(a(h)) / n)
        proof.have(bounded.args[0] <= 2 * deviation, by=identity)
        proof.have(n * (x / n) < n * deviation)
    proof.use(union_over_net(A=Lambda(w, bounded), C=exceeds, size=base * EULER * p / k))


@lemma(
    assuming=[*sizes, moments, c >= 0, _each_direction(linear, 3)],
    claim=with_probability(1 - c * exp(-t), d_n <= 2 * x / n),
)
def d_from_directions(proof: Proof) -> None:
    proof.obtain([N, a], net_for_vectors)
    somewhere = proof.have(bounds_d)(sample_Gamma - Gamma)
    _unite(proof, linear, 3, d_n <= 2 * x / n, somewhere, [D_n, gamma_deviation(theta=a(h), omega=w)])


@lemma(
    assuming=[*sizes, moments, c >= 0, _each_direction(quadratic, 5)],
    claim=with_probability(1 - c * exp(-t), rip_n <= 2 * x / n),
)
def rip_from_directions(proof: Proof) -> None:
    proof.obtain([N, a], net_for_matrices)
    somewhere = proof.have(bounds_rip)(sample_Sigma - Sigma)
    _unite(proof, quadratic, 5, rip_n <= 2 * x / n, somewhere, [RIP_n, sigma_deviation(theta=a(h), omega=w)])
