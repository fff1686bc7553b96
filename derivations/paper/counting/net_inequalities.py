"""Inequalities (21) and (22): 𝒟 and RIP are at most twice a maximum over a net of Θ_k.

They are stated for any vector g and any symmetric matrix A, in place of Γ̂ - Γ and Σ̂ - Σ. The net is the paper's: a
union of nets of the unit balls of the supports.
"""

from derivations.library.index_sets import norm_padded, selection_orthonormal
from derivations.library.nets import for_matrices, for_vectors
from derivations.library.norms import cauchy_schwarz, norm_unit, operator_bound, quadratic_bound
from derivations.library.sparse import norm0_unit, sparse_has_support
from derivations.library.sparse_nets import (
    all_nets,
    block_from_net,
    net_inhabited,
    net_on,
    net_point_sparse,
    nets,
    sparse_nets_exist,
    subvector_from_net,
    united,
)
from derivations.library.suprema import bounded_by, le_sup, sup_le
from derivations.paper.deterministic.definitions import (
    RIP,
    D,
    block_le_rip,
    in_models,
    in_sparse_ball,
    models_exist,
    part_le_d,
)
from derivations.tactics import Proof, le, lemma, theorem
from derivations.terms import (
    HALF,
    INT,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Lambda,
    Mat,
    Set,
    Sup,
    Term,
    Var,
    Vec,
    between,
    card,
    dot,
    identity,
    norm,
    norm_op,
    number,
    symmetric,
    unit,
    variables,
)

k, p = variables("k p", INT)
M = Var("M", Set(p))
x, theta, g = variables("x theta g", Vec(p))
A = Var("A", Mat(p, p))
r, c = variables("r c")
sizes = between(1, k, p)
linear, quadratic = abs(dot(theta, g)), abs(dot(theta, A @ theta))
in_union = united(theta)
QUARTER = number(1, 4)
READING = "The net of Θ_k is the whole union of nets of the unit balls of the supports, from which the paper builds it."


def ball_nets(radius: Term) -> Term:
    """nets(M) is a net of the unit ball of the coordinates M, for each model."""
    return ForAll(M, in_models(M, k), net_on(nets(M), radius, 0, M))


@lemma(assuming=[all_nets, in_union], claim=in_sparse_ball(theta, k))
def union_in_sparse_ball(proof: Proof) -> None:
    proof.obtain(M, in_union)
    proof.use(net_point_sparse(net=nets(M), x=theta, M=M))


@lemma(assuming=[sizes, r <= 1, all_nets], claim=Exists(theta, in_union))
def union_inhabited(proof: Proof) -> None:
    proof.obtain(M, models_exist)
    proof.obtain(x, net_inhabited(net=nets(M), M=M))
    proof.witness(x, M)


@lemma(assuming=[sizes, for_vectors, all_nets, c >= 0, ForAll(theta, in_union, linear <= c)], claim=D(k, g) <= 2 * c)
def d_from_nets(proof: Proof) -> None:
    with proof.show(norm(g[M]) <= 2 * c, for_all=[M], assuming=[in_models(M, k)]):
        with proof.show(linear <= c, for_all=[theta], assuming=[nets(M, theta)]):
            proof.have(in_union)
        proof.use(subvector_from_net(net=nets(M), M=M))
    proof.conclude(by=[D, sup_le])


@lemma(
    assuming=[sizes, symmetric(A), for_matrices, all_nets, c >= 0, ForAll(theta, in_union, quadratic <= c)],
    claim=RIP(k, A) <= 2 * c,
)
def rip_from_nets(proof: Proof) -> None:
    with proof.show(norm_op(A[M]) <= 2 * c, for_all=[M], assuming=[in_models(M, k)]):
        with proof.show(quadratic <= c, for_all=[theta], assuming=[nets(M, theta)]):
            proof.have(in_union)
        proof.use(block_from_net(net=nets(M), M=M))
    proof.conclude(by=[RIP, sup_le])


def _supremum(proof: Proof, value: Term) -> Term:
    """The supremum over the net of a value that is bounded there, shown to be an upper bound and not negative."""
    largest = Sup(theta, in_union, value)
    with proof.show(value <= largest, for_all=[theta], assuming=[in_union]) as above:
        proof.use(le_sup(where=Lambda(theta, in_union), f=Lambda(theta, value), t=theta))
    with proof.show(largest >= 0):
        proof.obtain(x, Exists(theta, in_union))
        proof.use(above(x))
    return largest


@theorem(
    "eq-21",
    assuming=[sizes, ball_nets(HALF)],
    claim=D(k, g) <= 2 * Sup(theta, in_union, linear),
    title="𝒟 from a 1/2-net, inequality (21)",
    reading=f"Any vector g stands for Γ̂ₙ - Γₙ, so θ'g is the printed average. {READING}",
    nontrivial=[k >= 2, p > k, D(k, g) > 0],
)
def d_from_net(proof: Proof) -> None:
    proof.use(union_inhabited(r=0, epsilon=HALF))
    with proof.show(linear <= norm(g), for_all=[theta], assuming=[in_union]):
        proof.use(union_in_sparse_ball(r=0, epsilon=HALF))
        proof.calc(linear, le(norm(theta) * norm(g), by=cauchy_schwarz(theta, g)), le(1 * norm(g)))
    proof.have(Bounded(theta, in_union, linear), by=bounded_by(y=norm(g)))
    proof.use(d_from_nets(r=0, epsilon=HALF, c=_supremum(proof, linear)))


@theorem(
    "eq-22",
    assuming=[sizes, symmetric(A), ball_nets(QUARTER)],
    claim=RIP(k, A) <= 2 * Sup(theta, in_union, quadratic),
    title="RIP from a 1/4-net, inequality (22)",
    reading=f"Any symmetric matrix A stands for Σ̂ₙ - Σₙ, so θ'Aθ is the printed average. {READING}",
    nontrivial=[k >= 2, p > k, RIP(k, A) > 0],
)
def rip_from_net(proof: Proof) -> None:
    proof.use(union_inhabited(r=0, epsilon=QUARTER))
    with proof.show(quadratic <= norm_op(A), for_all=[theta], assuming=[in_union]):
        proof.use(union_in_sparse_ball(r=0, epsilon=QUARTER))
        proof.have(norm(theta) ** 2 <= 1)
        proof.calc(quadratic, le(norm_op(A) * norm(theta) ** 2, by=quadratic_bound(v=theta, S=A)), le(norm_op(A) * 1))
    proof.have(Bounded(theta, in_union, quadratic), by=bounded_by(y=norm_op(A)))
    proof.use(rip_from_nets(r=0, epsilon=QUARTER, c=_supremum(proof, quadratic)))


def some_nets(proof: Proof, radius: Term) -> None:
    """Begin an example: p = 3, k = 2, and nets of this radius."""
    proof.let("p", 3)
    proof.let("k", 2)
    proof.obtain(nets, sparse_nets_exist(r=0, epsilon=radius))


@d_from_net.exemplified
def a_coordinate_vector(proof: Proof) -> None:
    some_nets(proof, HALF)
    first = unit(p, 1)
    proof.use(norm0_unit(p=p, j=1))
    proof.obtain(M, sparse_has_support(v=first))
    proof.have(D(k, first) > 0, by=[part_le_d(M=M, g=first, k=k), norm_padded(M=M, x=first[M]), norm_unit(p=p, j=1)])
    proof.witness(k, p, first, nets)


@rip_from_net.exemplified
def the_identity(proof: Proof) -> None:
    some_nets(proof, QUARTER)
    proof.obtain(M, models_exist)
    block, first = identity(p)[M], unit(card(M), 1)
    proof.have(Eq(block @ first, first), by=selection_orthonormal(M))
    proof.use(norm_unit(p=card(M), j=1))
    proof.have(norm_op(block) > 0, by=operator_bound(block, first))
    proof.use(block_le_rip(M=M, A=identity(p)))
    proof.witness(k, p, identity(p), nets)
