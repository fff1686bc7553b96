"""Nets of sparse vectors, put together from one net for each set of coordinates."""

from derivations.library.counting import at_most, count_image, count_union_over_subsets
from derivations.library.index_sets import norm_padded, selection_orthonormal
from derivations.library.logic import choice
from derivations.library.nets import (
    for_matrices,
    for_vectors,
    is_net,
    norm_from_net,
    norm_op_from_net,
    shell,
    volume_bound,
)
from derivations.library.norms import norm_unit
from derivations.library.sparse import norm0_padded
from derivations.tactics import Proof, evident, lemma, rewriting
from derivations.terms import (
    BOOL,
    INT,
    And,
    Choose,
    Eq,
    Exists,
    ForAll,
    Fun,
    Function,
    Lambda,
    Mat,
    Set,
    Sum,
    Var,
    Vec,
    between,
    binomial,
    card,
    define,
    dot,
    norm,
    norm0,
    norm_op,
    selection,
    symmetric,
    unit,
    variables,
)

k, p, s = variables("k p s", INT)
M = Var("M", Set(p))
x, y, g = variables("x y g", Vec(p))
u, w = variables("u w", Vec(card(M)))
net, nets = Var("net", Fun(Vec(p), BOOL)), Var("nets", Function(Set(p), Vec(p), BOOL))
A = Var("A", Mat(p, p))
eps, r, c = variables("epsilon r c")
E = selection(M)
pulled_back = Lambda(u, net(E @ u))

net_on = define(
    "net_on",
    [net, eps, r, M],
    And(ForAll(x, net(x), Eq(E @ x[M], x)), is_net(pulled_back, eps, shell(card(M), r))),
    text="#1 is an (#2)-net of the norms from #3 to 1 on #4",
    latex=r"#1\text{ is an }(#2)\text{-net of the norms from }#3\text{ to }1\text{ on }#4",
    doc="An ε-net of the unit ball (r = 0) or the unit sphere (r = 1) of the coordinates M, padded with zeros.",
)
small = between(1, card(M), k)
united = Lambda(x, Exists(M, small, nets(M, x)))
all_nets = ForAll(M, small, net_on(nets(M), eps, r, M))

unpadded = evident("unpadded", claim=Eq((E @ u)[M], u), by=selection_orthonormal(M))


@lemma(assuming=[net_on(net, eps, r, M), net(x)], claim=And(norm0(x) <= card(M), norm(x) <= 1))
def net_point_sparse(proof: Proof) -> None:
    proof.have(Eq(E @ x[M], x))
    proof.have(net(E @ x[M]))
    proof.have(norm(x[M]) <= 1)
    proof.use(norm_padded(M=M, x=x[M]))
    proof.use(norm0_padded(M=M, x=x[M]))


@lemma(assuming=[card(M) >= 1, r <= 1, net_on(net, eps, r, M)], claim=Exists(x, net(x)))
def net_inhabited(proof: Proof) -> None:
    proof.use(norm_unit(p=card(M), j=1))
    proof.obtain(w, Exists(w, net(E @ w), norm(unit(card(M), 1) - w) <= eps))
    proof.witness(E @ w)


small_net = And(net_on(net, eps, r, M), at_most(net, (1 + 2 / eps) ** card(M)))


@lemma(assuming=[card(M) >= 1, eps > 0], claim=Exists(net, small_net))
def net_on_exists(proof: Proof) -> None:
    inner = Var("inner", Fun(Vec(card(M)), BOOL))
    proof.obtain(inner, volume_bound(region=shell(card(M), r), epsilon=eps))
    padded = Lambda(x, And(Eq(E @ x[M], x), inner(x[M])))
    with proof.show(Exists(u, inner(u), Eq(E @ u, x)), for_all=[x], assuming=[padded(x)]):
        proof.witness(x[M])
    proof.use(count_image(S=inner, A=padded, f=Lambda(u, E @ u), c=(1 + 2 / eps) ** card(M)))
    with proof.show(Eq(padded(E @ u), inner(u)), for_all=[u]):
        proof.conclude(by=rewriting(unpadded))
    same = proof.have(Eq(Lambda(u, padded(E @ u)), inner))
    proof.have(is_net(Lambda(u, padded(E @ u)), eps, shell(card(M), r)), by=rewriting(same))
    proof.witness(padded)


@lemma(
    assuming=[between(1, k, p), eps > 0],
    claim=Exists(
        nets,
        all_nets,
        ForAll(M, small, at_most(nets(M), (1 + 2 / eps) ** card(M))),
        at_most(united, Sum(s, 1, k, binomial(p, s) * (1 + 2 / eps) ** s)),
    ),
)
def sparse_nets_exist(proof: Proof) -> None:
    chosen = Lambda(M, Choose(net, small_net))
    with proof.show(Lambda(net, small_net)(chosen(M)), for_all=[M], assuming=[small]):
        proof.use(net_on_exists)
        proof.use(choice(wanted=Lambda(net, small_net)))
    proof.use(count_union_over_subsets(piece=chosen, size=Lambda(s, (1 + 2 / eps) ** s), k=k))
    proof.witness(chosen)


@lemma(
    assuming=[for_vectors, net_on(net, eps, r, M), c >= 0, ForAll(y, net(y), abs(dot(y, g)) <= c)],
    claim=norm(g[M]) <= 2 * c,
)
def subvector_from_net(proof: Proof) -> None:
    with proof.show(abs(dot(u, g[M])) <= c, for_all=[u], assuming=[net(E @ u)]):
        proof.have(abs(dot(E @ u, g)) <= c)
    proof.use(norm_from_net(net=pulled_back, g=g[M]))


@lemma(
    assuming=[symmetric(A), for_matrices, net_on(net, eps, r, M), c >= 0, ForAll(y, net(y), abs(dot(y, A @ y)) <= c)],
    claim=norm_op(A[M]) <= 2 * c,
)
def block_from_net(proof: Proof) -> None:
    with proof.show(abs(dot(u, A[M] @ u)) <= c, for_all=[u], assuming=[net(E @ u)]):
        proof.have(abs(dot(E @ u, A @ (E @ u))) <= c)
    proof.use(norm_op_from_net(net=pulled_back, S=A[M]))
