"""Inequalities (21) and (22) with nets as small as the paper says: (3ep/k)^k and (5ep/k)^k points.

The paper reaches these sizes from the bound (1 + 1/ε)^s, which fails. They survive with the true bound (1 + 2/ε)^s,
because on the unit *sphere* of each support a net of twice the radius is enough.
"""

from derivations.library.counting import listing
from derivations.library.factorials import binomial_sum_le
from derivations.library.sparse_nets import all_nets, nets, sparse_nets_exist, united
from derivations.library.suprema import largest_term
from derivations.paper.counting.net_inequalities import (
    d_from_nets,
    in_union,
    rip_from_nets,
    union_in_sparse_ball,
    union_inhabited,
)
from derivations.paper.deterministic.definitions import RIP, D, in_sparse_ball
from derivations.tactics import Proof, lemma, rewriting, theorem
from derivations.terms import (
    EULER,
    HALF,
    INT,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Mat,
    Term,
    Var,
    Vec,
    between,
    dot,
    symmetric,
    variables,
)

i, j, k, p, N = variables("i j k p N", INT)
theta, g = variables("theta g", Vec(p))
A, a = Var("A", Mat(p, p)), Var("a", Fun(INT, Vec(p)))
eps, r = variables("epsilon r")
sizes = between(1, k, p)
sparse_points = ForAll(j, between(1, j, N), in_sparse_ball(a(j), k))
in_list = Exists(j, between(1, j, N), Eq(a(j), theta))


@lemma(
    assuming=[sizes, eps > 0, r <= 1],
    claim=Exists(
        [nets, N, a],
        all_nets,
        N >= 1,
        ((1 + 2 / eps) * EULER * p / k) ** k >= N,
        sparse_points,
        ForAll(theta, in_union, in_list),
    ),
)
def listed_nets(proof: Proof) -> None:
    proof.obtain(nets, sparse_nets_exist)
    proof.use(binomial_sum_le(p=p, k=k, c=1 + 2 / eps))
    proof.obtain([N, a], listing(A=united, c=((1 + 2 / eps) * EULER * p / k) ** k))
    with proof.show(N >= 1):
        proof.obtain(theta, union_inhabited)
        proof.obtain(i, in_list)
    with proof.show(in_sparse_ball(a(i), k), for_all=[i], assuming=[between(1, i, N)]):
        proof.use(union_in_sparse_ball(theta=a(i)))
    proof.witness(nets, N, a)


def _largest(proof: Proof, value: Term) -> Term:
    """Take for the witness the point of the list at which a value is largest, and return that value."""
    at = Lambda(theta, value)
    proof.obtain(i, largest_term(a=Lambda(j, at(a(j))), m=1, n=N))
    with proof.show(value <= at(a(i)), for_all=[theta], assuming=[in_union]):
        proof.obtain(j, in_list)
        proof.have(at(a(j)) <= at(a(i)))
        proof.conclude(by=rewriting(proof.have(Eq(theta, a(j)))))
    proof.witness(i)
    return at(a(i))


bounds_d = ForAll(g, Exists(j, between(1, j, N), D(k, g) <= 2 * abs(dot(a(j), g))))
bounds_rip = ForAll(A, symmetric(A), Exists(j, between(1, j, N), RIP(k, A) <= 2 * abs(dot(a(j), A @ a(j)))))


@theorem(
    "eq-21-sphere",
    assuming=[sizes],
    claim=Exists([N, a], N >= 1, (3 * EULER * p / k) ** k >= N, sparse_points, bounds_d),
    title="𝒟 from at most (3ep/k)^k points of Θ_k",
    note="The points form a 1-net of the unit sphere of each support, where the paper takes a 1/2-net of the ball.",
    nontrivial=[k >= 2, p > k],
)
def net_for_vectors(proof: Proof) -> None:
    proof.obtain([nets, N, a], listed_nets(r=1, epsilon=1))
    with proof.show(bounds_d):
        proof.fix(g)
        proof.use(d_from_nets(r=1, epsilon=1, c=_largest(proof, abs(dot(theta, g)))))
    proof.witness(N, a)


@theorem(
    "eq-22-sphere",
    assuming=[sizes],
    claim=Exists([N, a], N >= 1, (5 * EULER * p / k) ** k >= N, sparse_points, bounds_rip),
    title="RIP from at most (5ep/k)^k points of Θ_k",
    note="The points form a 1/2-net of the unit sphere of each support, where the paper takes a 1/4-net of the ball.",
    nontrivial=[k >= 2, p > k],
)
def net_for_matrices(proof: Proof) -> None:
    proof.obtain([nets, N, a], listed_nets(r=1, epsilon=HALF))
    with proof.show(bounds_rip):
        proof.fix(A)
        proof.use(rip_from_nets(r=1, epsilon=HALF, c=_largest(proof, abs(dot(theta, A @ theta)))))
    proof.witness(N, a)
