"""Vectors with a single coordinate that is not zero, and sets with a single index."""

from derivations.library.coordinates import dot_coordinates
from derivations.library.index_sets import padded_outside, selection_projects
from derivations.library.norms import norm_squared
from derivations.library.sums import sum_one_term, sum_split, term_le_sum
from derivations.library.suprema import largest_term
from derivations.tactics import Proof, lemma
from derivations.terms import (
    INT,
    Eq,
    Exists,
    ForAll,
    If,
    IndexSet,
    Lambda,
    Sum,
    Var,
    Vec,
    between,
    card,
    dot,
    norm,
    norm0,
    selection,
    variables,
)

i, j, h, p = variables("i j h p", INT)
u, v = variables("u v", Vec(p))
single = IndexSet(i, p, Eq(i, j))
x = Var("x", Vec(card(single)))
padded = selection(single) @ x
zero_elsewhere = ForAll(i, between(1, i, p), Eq(i, j) | Eq(u[i], 0))


@lemma(assuming=[between(1, j, p), zero_elsewhere], claim=Eq(dot(u, v), u[j] * v[j]))
def dot_one_term(proof: Proof) -> None:
    proof.use(dot_coordinates(u=u, v=v))
    proof.use(sum_one_term(f=Lambda(i, u[i] * v[i]), m=1, n=p, k=j))


@lemma(assuming=[p >= 1, norm0(u) <= 1], claim=Exists(j, between(1, j, p), zero_elsewhere))
def one_sparse(proof: Proof) -> None:
    used = Lambda(i, If(Eq(u[i], 0), 0, 1))
    proof.obtain(j, largest_term(a=used, m=1, n=p))
    proof.witness(j)
    proof.have(Sum(i, 1, p, used(i)) <= 1, by=norm0)
    with proof.show(Eq(h, j) | Eq(u[h], 0), for_all=[h], assuming=[between(1, h, p)]):
        proof.have(used(h) <= used(j))
        for first, second in ((h, j), (j, h)):
            with proof.case(first < second):
                proof.use(sum_split(f=used, m=1, n=p, k=first))
                proof.use(term_le_sum(f=used, m=1, n=first, k=first))
                proof.use(term_le_sum(f=used, m=first + 1, n=p, k=second))


@lemma(assuming=[between(1, j, p)], claim=Eq(dot(padded, v), padded[j] * v[j]))
def dot_singleton(proof: Proof) -> None:
    with proof.show(Eq(h, j) | Eq(padded[h], 0), for_all=[h], assuming=[between(1, h, p)]):
        proof.use(padded_outside(M=single, x=x, j=h))
    proof.use(dot_one_term(u=padded, v=v, j=j))


@lemma(assuming=[between(1, j, p)], claim=Eq(norm(v[single]), abs(v[j])))
def norm_singleton(proof: Proof) -> None:
    proof.use(dot_singleton(x=v[single], v=v, j=j))
    proof.use(selection_projects(M=single, v=v, j=j))
    proof.have(Eq((selection(single) @ v[single])[j], v[j]))
    proof.have(Eq(norm(v[single]) ** 2, v[j] ** 2), by=norm_squared(v[single]))
