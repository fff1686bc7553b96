"""Sparse vectors: those that are zero outside a small set of coordinates."""

from derivations.library.coordinates import vector_extensionality
from derivations.library.index_sets import (
    card_as_sum,
    card_singleton,
    padded_outside,
    selection_projects,
)
from derivations.library.sums import sum_le_sum, sum_one_term, sum_zero, term_le_sum
from derivations.tactics import Proof, equals, evident, le, lemma
from derivations.terms import (
    INT,
    Eq,
    Exists,
    ForAll,
    If,
    IndexSet,
    Lambda,
    Ne,
    Set,
    Sum,
    Var,
    Vec,
    between,
    card,
    member,
    norm0,
    selection,
    unit,
    variables,
    zeros,
)

i, j, k, p = variables("i j k p", INT)
M = Var("M", Set(p))
v, c = Var("v", Vec(p)), Var("c")
x = Var("x", Vec(card(M)))
E = selection(M)
vanishes_outside = ForAll(j, between(1, j, p), member(j, M) | Eq(v[j], 0))

norm0_nonnegative = evident("norm0_nonnegative", claim=norm0(v) >= 0, by=norm0, use="auto")
norm0_zero = evident("norm0_zero", claim=Eq(norm0(zeros(p, 1)), 0), by=[norm0, sum_zero])
norm0_le_dimension = evident(
    "norm0_le_dimension",
    assuming=[p >= 0],
    claim=norm0(v) <= p,
    by=[norm0, sum_le_sum(m=1, n=p, f=Lambda(j, If(Eq(v[j], 0), 0, 1)), g=Lambda(j, 1))],
)


@lemma(assuming=[between(1, j, p)], claim=Eq(norm0(unit(p, j)), 1))
def norm0_unit(proof: Proof) -> None:
    proof.conclude(by=[norm0, sum_one_term(m=1, n=p, k=j, f=Lambda(i, If(Eq(unit(p, j)[i], 0), 0, 1)))])


@lemma(assuming=[vanishes_outside], claim=norm0(v) <= card(M))
def norm0_le_card(proof: Proof) -> None:
    proof.calc(
        norm0(v), le(Sum(j, 1, p, If(member(j, M), 1, 0)), by=[norm0, sum_le_sum]), equals(card(M), by=card_as_sum(M))
    )


@lemma(claim=norm0(E @ x) <= card(M))
def norm0_padded(proof: Proof) -> None:
    with proof.show(member(i, M) | Eq((E @ x)[i], 0), for_all=[i], assuming=[between(1, i, p)]):
        proof.use(padded_outside(j=i))
    proof.use(norm0_le_card(v=E @ x))


@lemma(assuming=[vanishes_outside], claim=Eq(E @ v[M], v))
def padded_subvector(proof: Proof) -> None:
    with proof.show(Eq((E @ v[M])[i], v[i]), for_all=[i], assuming=[between(1, i, p)]):
        proof.use(selection_projects(j=i))
    proof.conclude(by=vector_extensionality)


@lemma(claim=Eq(card(IndexSet(j, p, Ne(v[j], 0))), norm0(v)))
def card_support(proof: Proof) -> None:
    support = IndexSet(j, p, Ne(v[j], 0))
    proof.calc(
        card(support),
        equals(Sum(i, 1, p, If(member(i, support), 1, 0)), by=card_as_sum(support)),
        equals(norm0(v), by=norm0),
    )


@lemma(assuming=[p >= 1, k >= 1, norm0(v) <= k], claim=Exists(M, between(1, card(M), k), Eq(E @ v[M], v)))
def sparse_has_support(proof: Proof) -> None:
    """A k-sparse vector is the padding of its part on a set of 1 to k coordinates."""
    support, first = IndexSet(j, p, Ne(v[j], 0)), IndexSet(j, p, Eq(j, 1))
    with proof.case(norm0(v) >= 1):
        proof.witness(support)
        proof.use(card_support)
        proof.use(padded_subvector(M=support))
    with proof.case(norm0(v) < 1):
        proof.witness(first)
        proof.use(card_singleton(j=1))
        with proof.show(Eq(v[i], 0), for_all=[i], assuming=[between(1, i, p)]):
            proof.have(
                If(Eq(v[i], 0), 0, 1) <= norm0(v),
                by=[norm0, term_le_sum(k=i, m=1, n=p, f=Lambda(j, If(Eq(v[j], 0), 0, 1)))],
            )
        proof.use(padded_subvector(M=first))
