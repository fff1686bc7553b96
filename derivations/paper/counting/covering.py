"""The covering numbers of Section 4, between (20) and (21).

The paper gives the unit ball of R^s an ε-net of (1 + 1/ε)^s points, and so Θ_k one of Σ C(p, s) (1 + 1/ε)^s points,
which is at most ((1 + 1/ε) ep/k)^k. The first two fail, because discs cannot tile the plane. All hold with
2/ε for 1/ε.
"""

from derivations.library.counting import at_most, count_union_over_subsets
from derivations.library.factorials import binomial_sum_le
from derivations.library.index_sets import norm_padded
from derivations.library.nets import ball, covers, disc_covering_density, is_net, volume_bound
from derivations.library.sparse import norm0_le_dimension, sparse_has_support
from derivations.library.sparse_nets import net_on, nets, sparse_nets_exist, united
from derivations.library.sums import sum_last
from derivations.paper.counting.net_inequalities import ball_nets, some_nets, union_in_sparse_ball
from derivations.paper.deterministic.definitions import in_models, in_sparse_ball
from derivations.tactics import Proof, lemma, refutation, statement, theorem
from derivations.terms import (
    BOOL,
    EULER,
    HALF,
    INT,
    REAL,
    And,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Set,
    Sum,
    Term,
    Var,
    Vec,
    between,
    binomial,
    card,
    norm,
    number,
    selection,
    variables,
)

k, p, s = variables("k p s", INT)
M = Var("M", Set(p))
x, y, theta = variables("x y theta", Vec(p))
eps, size = Var("epsilon"), Var("size", Fun(INT, REAL))
net, ball_net, centres = (Var("net", Fun(Vec(dimension), BOOL)) for dimension in (p, s, 2))
sizes = between(1, k, p)
radius = And(eps > 0, eps <= 1)
Theta = Lambda(theta, in_sparse_ball(theta, k))
ANYWHERE = (
    "The bound is printed for a general radius ε. We take ε ≤ 1 and let the points of the net lie anywhere, both of "
    "which favour the claim."
)


def summed(base: Term) -> Term:
    return Sum(s, 1, k, binomial(p, s) * base**s)


def closed_form(base: Term) -> Term:
    return (base * EULER * p / k) ** k


@lemma(assuming=[sizes, ball_nets(eps)], claim=is_net(united, eps, Theta))
def union_is_net(proof: Proof) -> None:
    with proof.show(in_sparse_ball(x, k), for_all=[x], assuming=[united(x)]):
        proof.use(union_in_sparse_ball(r=0, theta=x))
    with proof.show(covers(united, eps, Theta)):
        proof.fix(x)
        proof.obtain(M, sparse_has_support(v=x))
        u, E = Var("u", Vec(card(M))), selection(M)
        proof.use(norm_padded(M=M, x=x[M]))
        proof.have(net_on(nets(M), eps, 0, M))
        proof.obtain(u, Exists(u, nets(M, E @ u), norm(x[M] - u) <= eps))
        proof.have(norm(x - E @ u) <= eps, by=norm_padded(M=M, x=x[M] - u))
        proof.have(united(E @ u))
        proof.witness(E @ u)


@theorem(
    "cover-union",
    assuming=[sizes, eps > 0, ball_nets(eps), ForAll(M, in_models(M, k), at_most(nets(M), size(card(M))))],
    claim=And(is_net(united, eps, Theta), at_most(united, Sum(s, 1, k, binomial(p, s) * size(s)))),
    title="Nets of the supports unite to a net of Θ_k",
    reading='The radius is ε throughout, where the text says "a 1/4-net" once. Each support may have its own net, '
    "and size(s) bounds those of the supports of size s.",
    nontrivial=[k >= 2, p > k],
)
def cover_union(proof: Proof) -> None:
    proof.use(union_is_net)
    proof.use(count_union_over_subsets(piece=nets, size=size, k=k))


@cover_union.exemplified
def volume_nets(proof: Proof) -> None:
    some_nets(proof, HALF)
    proof.witness(p, k, nets, HALF, Lambda(s, (1 + 2 / HALF) ** s))


@refutation(
    "cover-ball",
    assuming=[s >= 1, radius],
    claim=Exists(ball_net, covers(ball_net, eps, ball(s)), at_most(ball_net, (1 + 1 / eps) ** s)),
    title="The unit ball of R^s has an ε-net of (1 + 1/ε)^s points",
    reading=ANYWHERE,
    weight="substantive",
    erratum="The volume argument gives (1 + 2/ε)^s. The printed bound fails in the plane: discs of radius 1/11 must "
    "overlap so much that it takes at least 147 to cover the unit disc, and (1 + 11)² = 144. That radius is "
    "smaller than the 1/2 and 1/4 which the paper goes on to use.",
    repair="cover-ball-repaired",
)
def cover_ball(proof: Proof) -> None:
    proof.obtain(centres, proof.supposed(2, number(1, 11)))
    proof.use(disc_covering_density(centres=centres, epsilon=number(1, 11)))


@theorem(
    "cover-ball-repaired",
    assuming=[s >= 1, eps > 0],
    claim=Exists(ball_net, is_net(ball_net, eps, ball(s)), at_most(ball_net, (1 + 2 / eps) ** s)),
    title="The unit ball of R^s has an ε-net of (1 + 2/ε)^s points",
    note="This is the textbook volume bound, which is taken as a fact.",
    nontrivial=[s >= 2],
)
def cover_ball_repaired(proof: Proof) -> None:
    proof.use(volume_bound(region=ball(s), epsilon=eps))


@refutation(
    "cover-sparse-sum",
    assuming=[sizes, radius],
    claim=Exists(net, covers(net, eps, Theta), at_most(net, summed(1 + 1 / eps))),
    title="Θ_k has an ε-net of Σ C(p, s) (1 + 1/ε)^s points",
    reading=ANYWHERE,
    weight="substantive",
    erratum="This inherits the bound for the ball. For p = k = 2 and ε = 1/20 the sum is 483, and it takes at least "
    "484 discs. The sizes (3ep/k)^k and (5ep/k)^k that the theorems use survive, with nets of spheres.",
    repair="cover-sparse-sum-repaired",
)
def cover_sparse_sum(proof: Proof) -> None:
    twentieth, point = number(1, 20), Var("x", Vec(2))
    proof.obtain(centres, proof.supposed(2, twentieth, 2))
    proof.use(sum_last(m=1, n=2, f=Lambda(s, binomial(2, s) * 21**s)))
    with proof.show(covers(centres, twentieth, ball(2))):
        proof.fix(point)
        proof.have(in_sparse_ball(point, 2), by=norm0_le_dimension(point))
    proof.use(disc_covering_density(centres=centres, epsilon=twentieth))


@theorem(
    "cover-sparse-sum-repaired",
    assuming=[sizes, eps > 0],
    claim=Exists(
        net, is_net(net, eps, Theta), at_most(net, summed(1 + 2 / eps)), at_most(net, closed_form(1 + 2 / eps))
    ),
    title="Θ_k has an ε-net of Σ C(p, s) (1 + 2/ε)^s ≤ ((1 + 2/ε) ep/k)^k points",
    nontrivial=[k >= 2, p > k],
)
def cover_sparse_repaired(proof: Proof) -> None:
    proof.obtain(nets, sparse_nets_exist(r=0))
    proof.use(union_is_net)
    proof.use(binomial_sum_le(p=p, k=k, c=1 + 2 / eps))
    proof.witness(united)


@theorem(
    "cover-sum-bound",
    assuming=[sizes, eps > 0],
    claim=summed(1 + 1 / eps) <= closed_form(1 + 1 / eps),
    title="The sum over supports, in closed form",
)
def cover_sum_bound(proof: Proof) -> None:
    proof.use(binomial_sum_le(p=p, k=k, c=1 + 1 / eps))


statement(
    "cover-sparse",
    assuming=[sizes, radius],
    claim=Exists(net, covers(net, eps, Theta), at_most(net, closed_form(1 + 1 / eps))),
    title="Θ_k has an ε-net of ((1 + 1/ε) ep/k)^k points",
    reading=ANYWHERE,
    expect="open",
    note="The printed route goes through cover-sparse-sum, which fails. The closed form has more room than the sum, "
    "so the covering density of the plane does not refute it. With 2/ε it is proved, in cover-sparse-sum-repaired.",
)
