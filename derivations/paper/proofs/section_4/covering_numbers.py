"""The sizes of nets of Θ_k, by the volume bound, and (21) and (22) with nets of the spheres of the supports."""

from derivations.library import counting, factorials, index_sets, sparse, sparse_nets, suprema
from derivations.library.nets import ball, covers, is_net, volume_bound
from derivations.library.sparse_nets import all_nets, nets, united
from derivations.paper.proofs.section_4 import net_bounds
from derivations.paper.proofs.section_4.net_bounds import in_union, some_nets
from derivations.paper.statements.section_2 import in_sparse_ball
from derivations.paper.statements.section_4 import covering
from derivations.paper.statements.section_4.covering import Theta, ball_nets, bounds_d, bounds_rip, eps, sparse_points
from derivations.paper.statements.symbols import A, M, g, i, j, k, p, r, s, theta
from derivations.tactics import Proof, lemma
from derivations.terms import EULER, Eq, Exists, ForAll, between, card, dot, norm, selection
from derivations.trusted.terms.core import HALF, INT, Fun, Lambda, Term, Var, Vec

N = Var("N", INT)
x = Var("x", Vec(p))
a = Var("a", Fun(INT, Vec(p)))
sizes = between(1, k, p)


@lemma(assuming=[sizes, ball_nets(eps)], claim=is_net(united, eps, Theta))
def union_is_net(proof: Proof) -> None:
    proof.use(net_bounds.union_in_sparse_ball(r=0, theta=x), for_all=[x], assuming=[united(x)])
    with proof.show(covers(united, eps, Theta)):
        proof.fix(x)
        proof.obtain(M, sparse.sparse_has_support(v=x))
        u, E = Var("u", Vec(card(M))), selection(M)
        proof.have(Eq(norm(selection(M) @ x[M]), norm(x[M])), by=index_sets.norm_padded)
        proof.obtain(u, Exists(u, nets(M, E @ u), norm(x[M] - u) <= eps))
        proof.have(norm(x - E @ u) <= eps, by=index_sets.norm_padded)
        proof.witness(E @ u)


@covering.cover_union.proved_by(nontrivial=[k >= 2, p > k])
def cover_union(proof: Proof) -> None:
    proof.use(union_is_net)
    proof.use(counting.count_union_over_subsets(piece=nets))


@cover_union.exemplified
def volume_nets(proof: Proof) -> None:
    some_nets(proof, HALF)
    proof.witness(p, k, nets, HALF, Lambda(s, (1 + 2 / HALF) ** s))


@covering.cover_ball_repaired.proved_by(
    note="This is the textbook volume bound, which is taken as a fact.", nontrivial=[s >= 2]
)
def cover_ball_repaired(proof: Proof) -> None:
    proof.use(volume_bound(region=ball(s), epsilon=eps))


@covering.cover_sparse_sum_repaired.proved_by(nontrivial=[k >= 2, p > k])
def cover_sparse_repaired(proof: Proof) -> None:
    proof.obtain(nets, sparse_nets.sparse_nets_exist(r=0))
    proof.use(union_is_net)
    proof.use(factorials.binomial_sum_le(c=1 + 2 / eps))
    proof.witness(united)


@covering.cover_sum_bound.proved_by
def cover_sum_bound(proof: Proof) -> None:
    proof.use(factorials.binomial_sum_le(c=1 + 1 / eps))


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
    proof.obtain(nets, sparse_nets.sparse_nets_exist)
    proof.use(factorials.binomial_sum_le(c=1 + 2 / eps))
    proof.obtain([N, a], counting.listing(A=united, c=((1 + 2 / eps) * EULER * p / k) ** k))
    with proof.show(N >= 1):
        proof.obtain(theta, net_bounds.union_inhabited)
        proof.obtain(i, in_list)
    proof.have(in_sparse_ball(a(i), k), by=net_bounds.union_in_sparse_ball, for_all=[i], assuming=[between(1, i, N)])
    proof.witness(nets, N, a)


def _largest(proof: Proof, value: Term) -> Term:
    """Take for the witness the point of the list at which a value is largest, and return that value."""
    at = Lambda(theta, value)
    proof.obtain(i, suprema.largest_term(a=at(a(j)), m=1, n=N))
    with proof.show(value <= at(a(i)), for_all=[theta], assuming=[in_union]):
        proof.obtain(j, in_list)
    proof.witness(i)
    return at(a(i))


@covering.eq_21_sphere.proved_by(
    note="The points form a 1-net of the unit sphere of each support, where the paper takes a 1/2-net of the ball.",
    nontrivial=[k >= 2, p > k],
)
def net_for_vectors(proof: Proof) -> None:
    proof.obtain([nets, N, a], listed_nets(r=1, epsilon=1))
    with proof.show(bounds_d):
        proof.fix(g)
        proof.use(net_bounds.d_from_nets(r=1, epsilon=1, c=_largest(proof, abs(dot(theta, g)))))
    proof.witness(N, a)


@covering.eq_22_sphere.proved_by(
    note="The points form a 1/2-net of the unit sphere of each support, where the paper takes a 1/4-net of the ball.",
    nontrivial=[k >= 2, p > k],
)
def net_for_matrices(proof: Proof) -> None:
    proof.obtain([nets, N, a], listed_nets(r=1, epsilon=HALF))
    with proof.show(bounds_rip):
        proof.fix(A)
        proof.use(net_bounds.rip_from_nets(r=1, epsilon=HALF, c=_largest(proof, abs(dot(theta, A @ theta)))))
    proof.witness(N, a)
