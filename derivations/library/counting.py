"""Finite sets and their sizes. A set is a predicate, and a list is a function on 1, ..., N."""

from derivations.library.logic import by_induction
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, evident, fact, lemma
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    TYPE,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Function,
    Implies,
    Lambda,
    Not,
    Or,
    Set,
    Sum,
    Term,
    Var,
    between,
    binomial,
    card,
    count,
    define,
    finite,
    variables,
)

i, j, k, n, p, N, K = variables("i j k n p N K", INT)
c, d = variables("c d")
T, U = variables("T U", TYPE)
t, u = Var("t", T), Var("u", U)
A, B = variables("A B", Fun(T, BOOL))
a, b = variables("a b", Fun(INT, T))
M = Var("M", Set(p))

at_most = define(
    "at_most",
    [A, c],
    And(finite(A), count(A) <= c),
    text="#1 has at most #2 members",
    latex=r"#1\text{ has at most }#2\text{ members}",
    doc="The set is finite, and its size is at most this number.",
)
listed = ForAll(t, A(t), Exists(j, between(1, j, N), Eq(a(j), t)))

enumeration = fact(
    "enumeration",
    assuming=[finite(A)],
    claim=And(
        count(A) >= 0,
        Exists(
            a,
            ForAll(j, between(1, j, count(A)), A(a(j))),
            ForAll(t, A(t), Exists(j, between(1, j, count(A)), Eq(a(j), t))),
        ),
    ),
    source="the definition of cardinality: a set of n elements can be listed as a(1), ..., a(n)",
)
count_listed = fact(
    "count_listed",
    assuming=[N >= 0, listed],
    claim=at_most(A, N),
    source="the pigeonhole principle: a subset of {a(1), ..., a(N)} has at most N elements",
)
addition_rule = fact(
    "addition_rule",
    assuming=[finite(A), finite(B), ForAll(t, Not(And(A(t), B(t))))],
    claim=And(finite(Lambda(t, Or(A(t), B(t)))), Eq(count(Lambda(t, Or(A(t), B(t)))), count(A) + count(B))),
    source="the addition rule for disjoint finite sets",
)
count_subsets = fact(
    "count_subsets",
    assuming=[between(0, k, p)],
    claim=And(finite(Lambda(M, Eq(card(M), k))), Eq(count(Lambda(M, Eq(card(M), k))), binomial(p, k))),
    source="a set of p elements has C(p, k) subsets of k elements",
)

count_nonnegative = evident("count_nonnegative", assuming=[finite(A)], claim=count(A) >= 0, by=enumeration(A=A))


@lemma(
    assuming=[at_most(A, c)],
    claim=Exists([N, a], between(0, N, c), ForAll(j, between(1, j, N), A(a(j))), listed),
)
def listing(proof: Proof) -> None:
    proof.use(enumeration)
    proof.obtain(b, enumeration.claim.args[1])
    proof.witness(count(A), b)


source_set, image = Var("S", Fun(U, BOOL)), Var("f", Fun(U, T))


@lemma(
    assuming=[at_most(source_set, c), ForAll(t, A(t), Exists(u, source_set(u), Eq(image(u), t)))], claim=at_most(A, c)
)
def count_image(proof: Proof) -> None:
    """A subset of the image of a set is no larger than that set."""
    e = Var("e", Fun(INT, U))
    proof.obtain([N, e], listing(A=source_set, c=c))
    with proof.show(Exists(j, between(1, j, N), Eq(image(e(j)), t)), for_all=[t], assuming=[A(t)]):
        proof.obtain(u, Exists(u, source_set(u), Eq(image(u), t)))
        proof.obtain(i, Exists(j, between(1, j, N), Eq(e(j), u)))
        proof.witness(i)
    proof.use(count_listed(A=A, N=N, a=Lambda(j, image(e(j)))))


@lemma(assuming=[at_most(B, c), ForAll(t, A(t), B(t))], claim=at_most(A, c))
def count_subset(proof: Proof) -> None:
    proof.use(count_image(S=B, A=A, c=c, f=Lambda(t, t)))


@lemma(assuming=[ForAll(t, Not(A(t)))], claim=And(finite(A), Eq(count(A), 0)))
def count_empty(proof: Proof) -> None:
    proof.use(count_listed(A=A, N=0, a=a))
    proof.use(count_nonnegative)


@lemma(assuming=[finite(A), ForAll(t, A(t), B(t)), ForAll(t, B(t), A(t))], claim=And(finite(B), Eq(count(B), count(A))))
def count_same(proof: Proof) -> None:
    proof.use(count_subset(A=B, B=A, c=count(A)))
    proof.use(count_subset(A=A, B=B, c=count(B)))


@lemma(assuming=[at_most(A, c), at_most(B, d)], claim=at_most(Lambda(t, Or(A(t), B(t))), c + d))
def count_union(proof: Proof) -> None:
    rest = Lambda(t, And(B(t), Not(A(t))))
    proof.use(count_subset(A=rest, B=B, c=d))
    proof.use(addition_rule(A=A, B=rest))
    proof.use(count_subset(A=Lambda(t, Or(A(t), B(t))), B=Lambda(t, Or(A(t), rest(t))), c=c + d))


row, size = Var("row", Function(INT, T, BOOL)), Var("size", Fun(INT, REAL))


def _rows(last: Term | int) -> Term:
    return Lambda(t, Exists(i, between(1, i, last), row(i, t)))


@lemma(
    assuming=[n >= 0, ForAll(i, between(1, i, n), at_most(row(i), size(i)))],
    claim=at_most(_rows(n), Sum(i, 1, n, size(i))),
)
def count_range_union(proof: Proof) -> None:
    with proof.show(Not(_rows(0)(t)), for_all=[t]):
        proof.suppose_not()
        proof.obtain(j, _rows(0)(t))
    proof.use(count_empty(A=_rows(0)))
    proof.use(sum_empty(m=1, n=0, f=size))
    with by_induction(proof, N, 0, Implies(n >= N, at_most(_rows(N), Sum(i, 1, N, size(i))))) as up_to:
        proof.fix()
        either = Lambda(t, Or(_rows(N)(t), row(N + 1, t)))
        proof.use(count_union(A=_rows(N), B=row(N + 1), c=Sum(i, 1, N, size(i)), d=size(N + 1)))
        with proof.show(either(t), for_all=[t], assuming=[_rows(N + 1)(t)]):
            proof.obtain(j, _rows(N + 1)(t))
            proof.have(Implies(j <= N, _rows(N)(t)))
        proof.use(sum_last(m=1, n=N + 1, f=size))
        proof.use(count_subset(A=_rows(N + 1), B=either, c=Sum(i, 1, N + 1, size(i))))
    proof.use(up_to(n))


part = Var("part", Function(U, T, BOOL))
united = Lambda(t, Exists(u, source_set(u), part(u, t)))


@lemma(
    assuming=[finite(source_set), ForAll(u, source_set(u), at_most(part(u), c))],
    claim=at_most(united, count(source_set) * c),
)
def count_indexed_union(proof: Proof) -> None:
    e, last = Var("e", Fun(INT, U)), count(source_set)
    proof.use(enumeration(A=source_set))
    proof.obtain(
        e,
        Exists(
            e,
            ForAll(j, between(1, j, last), source_set(e(j))),
            ForAll(u, source_set(u), Exists(j, between(1, j, last), Eq(e(j), u))),
        ),
    )
    by_index = Lambda(t, Exists(i, between(1, i, last), part(e(i), t)))
    proof.use(count_range_union(row=Lambda(i, part(e(i))), size=Lambda(i, c), n=last))
    with proof.show(by_index(t), for_all=[t], assuming=[united(t)]):
        proof.obtain(u, united(t))
        proof.obtain(i, Exists(j, between(1, j, last), Eq(e(j), u)))
        proof.witness(i)
    proof.use(count_subset(A=united, B=by_index, c=last * c))


def _small(largest: Term | int) -> Term:
    return Lambda(M, between(1, card(M), largest))


@lemma(assuming=[between(0, k, p)], claim=And(finite(_small(k)), Eq(count(_small(k)), Sum(i, 1, k, binomial(p, i)))))
def count_small_subsets(proof: Proof) -> None:
    proof.use(count_empty(A=_small(0)))
    counted = Implies(p >= N, And(finite(_small(N)), Eq(count(_small(N)), Sum(i, 1, N, binomial(p, i)))))
    with by_induction(proof, N, 0, counted, base=sum_empty) as up_to:
        proof.fix()
        proof.use(count_subsets(p=p, k=N + 1))
        proof.use(addition_rule(A=_small(N), B=Lambda(M, Eq(card(M), N + 1))))
        proof.use(count_same(A=Lambda(M, Or(_small(N)(M), Eq(card(M), N + 1))), B=_small(N + 1)))
        proof.conclude(by=sum_last)
    proof.use(up_to(k))


piece = Var("piece", Function(Set(p), T, BOOL))
pieces = Lambda(t, Exists(M, between(1, card(M), k), piece(M, t)))


@lemma(
    assuming=[between(0, k, p), ForAll(M, between(1, card(M), k), at_most(piece(M), size(card(M))))],
    claim=at_most(pieces, Sum(i, 1, k, binomial(p, i) * size(i))),
)
def count_union_over_subsets(proof: Proof) -> None:
    of_size = Lambda([i, t], Exists(M, Eq(card(M), i), piece(M, t)))
    with proof.show(at_most(of_size(j), binomial(p, j) * size(j)), for_all=[j], assuming=[between(1, j, k)]):
        proof.use(count_subsets(p=p, k=j))
        proof.use(count_indexed_union(S=Lambda(M, Eq(card(M), j)), part=piece, c=size(j)))
    proof.use(count_range_union(row=of_size, size=Lambda(i, binomial(p, i) * size(i)), n=k))
    by_size = Lambda(t, Exists(i, between(1, i, k), of_size(i, t)))
    with proof.show(by_size(t), for_all=[t], assuming=[pieces(t)]):
        proof.obtain(M, pieces(t))
        proof.witness(card(M))
        proof.have(of_size(card(M), t))
    proof.use(count_subset(A=pieces, B=by_size, c=Sum(i, 1, k, binomial(p, i) * size(i))))
