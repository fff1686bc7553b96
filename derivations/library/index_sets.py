"""Subsets of 1, ..., p, and the matrices that select their coordinates."""

from derivations.library.norms import cauchy_schwarz, norm_squared
from derivations.library.sums import sum_le_sum, sum_one_term
from derivations.tactics import Proof, evident, fact, lemma
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Fun,
    If,
    IndexSet,
    Lambda,
    Mat,
    Max,
    Not,
    Set,
    Sum,
    Var,
    Vec,
    between,
    card,
    identity,
    member,
    norm,
    selection,
    symmetric,
    variables,
)

i, j, k, p = variables("i j k p", INT)
M, N = variables("M N", Set(p))
v, x, S = Var("v", Vec(p)), Var("x", Vec(card(M))), Var("S", Mat(p, p))
holds, where, f = Var("holds", Fun(INT, BOOL)), Var("where", Fun(Set(p), BOOL)), Var("f", Fun(Set(p), REAL))
E = selection(M)

member_index_set = fact(
    "member_index_set",
    claim=Eq(member(j, IndexSet(i, p, holds(i))), And(between(1, j, p), holds(j))),
    source="the set of the indices that have a property",
    use="auto",
)
card_as_sum = fact(
    "card_as_sum",
    claim=Eq(card(M), Sum(j, 1, p, If(member(j, M), 1, 0))),
    source="the size of a set is the sum of its indicator",
)
selection_orthonormal = fact(
    "selection_orthonormal",
    claim=Eq(E.T @ E, identity(card(M))),
    source="distinct coordinate vectors are orthonormal",
)
selection_projects = fact(
    "selection_projects",
    assuming=[between(1, j, p)],
    claim=Eq((E @ v[M])[j], If(member(j, M), v[j], 0)),
    source="the orthogonal projection on a coordinate subspace",
)
best_subset = fact(
    "best_subset",
    assuming=[Exists(M, where(M))],
    claim=Exists(M, where(M), ForAll(N, where(N), f(N) <= f(M))),
    source="a finite set has finitely many subsets, and finitely many numbers have a largest one",
)

card_nonnegative = evident("card_nonnegative", claim=card(M) >= 0, by=card_as_sum(M), use="auto")
card_le_dimension = evident(
    "card_le_dimension",
    claim=card(M) <= Max(p, 0),
    by=[card_as_sum(M), sum_le_sum(m=1, n=p, f=Lambda(j, If(member(j, M), 1, 0)), g=Lambda(j, 1))],
)


@lemma(claim=Bounded(M, where(M), f(M)), use="auto")
def subsets_bounded(proof: Proof) -> None:
    with proof.case(Exists(M, where(M))):
        proof.obtain(M, best_subset)
        proof.witness(f(M))
    with proof.case(Not(Exists(M, where(M)))):
        proof.witness(0)
        proof.fix(N)
        proof.have(Exists(M, where(M)))


@lemma(assuming=[between(1, j, p)], claim=Eq(card(IndexSet(i, p, Eq(i, j))), 1))
def card_singleton(proof: Proof) -> None:
    single = IndexSet(i, p, Eq(i, j))
    proof.use(card_as_sum(single))
    proof.use(sum_one_term(m=1, n=p, k=j, f=Lambda(k, If(member(k, single), 1, 0))))


symmetric_block = evident("symmetric_block", assuming=[symmetric(S)], claim=symmetric(S[M]), use="auto")


@lemma(claim=Eq(norm(E @ x), norm(x)))
def norm_padded(proof: Proof) -> None:
    proof.have(Eq(norm(E @ x) ** 2, norm(x) ** 2), by=[norm_squared(E @ x), norm_squared(x), selection_orthonormal(M)])


@lemma(claim=norm(v[M]) <= norm(v))
def norm_subvector(proof: Proof) -> None:
    proof.have(
        norm(v[M]) ** 2 <= norm(v) * norm(v[M]),
        by=[norm_squared(v[M]), cauchy_schwarz(v, E @ v[M]), norm_padded(M=M, x=v[M])],
    )


@lemma(assuming=[between(1, j, p)], claim=member(j, M) | Eq((E @ x)[j], 0))
def padded_outside(proof: Proof) -> None:
    proof.conclude(by=[selection_projects(M=M, v=E @ x, j=j), selection_orthonormal(M)])


@lemma(assuming=[between(1, i, p), between(1, j, p)], claim=between(1, card(IndexSet(k, p, Eq(k, i) | Eq(k, j))), 2))
def card_pair(proof: Proof) -> None:
    pair = IndexSet(k, p, Eq(k, i) | Eq(k, j))
    first, second = (Lambda(k, If(Eq(k, index), 1, 0)) for index in (i, j))
    inside = Lambda(k, If(member(k, pair), 1, 0))
    proof.use(card_as_sum(pair))
    proof.use(sum_one_term(m=1, n=p, k=i, f=first))
    proof.use(sum_one_term(m=1, n=p, k=j, f=second))
    proof.use(sum_le_sum(m=1, n=p, f=first, g=inside))
    proof.use(sum_le_sum(m=1, n=p, f=inside, g=Lambda(k, first(k) + second(k))))
