"""Subsets of 1, ..., p, and the matrices that select their coordinates."""

from derivations.library.coordinates import dot_coordinates, matrix_entry, matrix_extensionality
from derivations.library.logic import by_induction
from derivations.library.norms import cauchy_schwarz, norm_squared
from derivations.library.sums import (
    sum_congruence,
    sum_empty,
    sum_last,
    sum_le_sum,
    sum_one_term,
    sum_over_more,
    sum_telescope,
    sum_zero,
)
from derivations.tactics import Proof, adopted, evident, lemma, rewriting
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    ZERO,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Fun,
    If,
    Implies,
    IndexSet,
    Lambda,
    Mat,
    Max,
    Not,
    Set,
    Sum,
    Term,
    Var,
    Vec,
    between,
    card,
    identity,
    member,
    norm,
    selection,
    symmetric,
    unit,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.terms.matrices import position

i, j, k, n, p = variables("i j k n p", INT)
M, N = variables("M N", Set(p))
v, x, S = Var("v", Vec(p)), Var("x", Vec(card(M))), Var("S", Mat(p, p))
where, f = Var("where", Fun(Set(p), BOOL)), Var("f", Fun(Set(p), REAL))
E = selection(M)

member_index_set = adopted(facts.linear_algebra.member_index_set, use="auto")
set_extensionality = adopted(facts.linear_algebra.set_extensionality)

card_as_sum = evident("card_as_sum", claim=Eq(card(M), Sum(j, 1, p, If(member(j, M), 1, 0))), by=card)
counted = Lambda(i, If(member(i, M), 1, 0))


def _is_at(index: Term, place: Term) -> Term:
    return And(member(index, M), Eq(position(index, M), place))


position_step = evident(
    "position_step",
    assuming=[j >= 1],
    claim=Eq(position(j, M), position(j - 1, M) + counted(j)),
    by=[position, sum_last(m=1, n=j, f=counted)],
)
position_at_ends = evident(
    "position_at_ends",
    claim=And(Eq(position(0, M), 0), Eq(position(p, M), card(M)), Implies(p < 1, Eq(card(M), 0))),
    by=[position, card, *(sum_empty(m=1, n=last, f=counted) for last in (0, p))],
)
position_monotone = evident(
    "position_monotone",
    assuming=[i <= j],
    claim=between(0, position(i, M), position(j, M)),
    by=[position, sum_over_more(m=1, r=1, s=i, n=j, f=counted)],
)


@lemma(assuming=[between(1, j, p), member(j, M)], claim=between(1, position(j, M), card(M)))
def position_in_range(proof: Proof) -> None:
    proof.use(position_at_ends)
    proof.conclude(by=[position_step(j=j, M=M), *(position_monotone(i=a, j=b, M=M) for a, b in ((j - 1, j), (j, p)))])


@lemma(assuming=[i >= 1, i < j, member(j, M)], claim=position(i, M) < position(j, M))
def position_increases(proof: Proof) -> None:
    proof.conclude(by=[position_step(j=j, M=M), position_monotone(i=i, j=j - 1, M=M)])


@lemma(assuming=[between(1, j, p), between(1, k, card(M))], claim=Eq(E[j, k], If(_is_at(j, k), 1, 0)))
def selection_entry(proof: Proof) -> None:
    entries = Lambda([i, n], If(_is_at(i, n), 1, 0))
    proof.conclude(by=[selection, matrix_entry(p=p, q=card(M), h=entries, r=j, s=k)])


reached = Lambda(j, If(position(j, M) >= k, 1, 0))
first_to_reach = evident(
    "first_to_reach",
    assuming=[j >= 1],
    claim=Eq(If(_is_at(j, k), 1, 0), reached(j) - reached(j - 1)),
    by=position_step(j=j, M=M),
)


@lemma(assuming=[between(1, k, card(M))], claim=Eq(Sum(j, 1, p, If(_is_at(j, k), 1, 0)), 1))
def one_at_each_position(proof: Proof) -> None:
    """The position starts at 0, ends at |M|, and rises by 1 at each member."""
    proof.use(position_at_ends)
    rises = Lambda(j, reached(j) - reached(j - 1))
    proof.use(sum_congruence(m=1, n=p, f=Lambda(j, If(_is_at(j, k), 1, 0)), g=rises), by=first_to_reach)
    proof.use(sum_telescope(m=1, n=p, f=reached))


@lemma(claim=Eq(E.T @ E, identity(card(M))))
def selection_orthonormal(proof: Proof) -> None:
    inside = [between(1, index, card(M)) for index in (k, n)]
    with proof.show(Eq((E.T @ E)[k, n], identity(card(M))[k, n]), for_all=[k, n], assuming=inside):
        products, same = Lambda(j, E[j, k] * E[j, n]), If(Eq(k, n), 1, 0)
        counts = Lambda(j, same * If(_is_at(j, k), 1, 0))
        with proof.show(Eq(products(j), counts(j)), for_all=[j], assuming=[between(1, j, p)]):
            proof.conclude(by=[rewriting(selection_entry)])
        proof.use(sum_congruence(m=1, n=p, f=products, g=counts))
        proof.use(dot_coordinates(E @ unit(card(M), k), E @ unit(card(M), n)))
        proof.use(one_at_each_position)
    proof.conclude(by=matrix_extensionality)


@lemma(assuming=[between(1, j, p)], claim=Eq((E @ x)[j], If(member(j, M), x[position(j, M)], 0)))
def padded_coordinate(proof: Proof) -> None:
    """Padding puts the k-th coordinate at the k-th member of M."""
    products = Lambda(k, E[j, k] * x[k])
    proof.use(dot_coordinates(E.T @ unit(p, j), x))
    with proof.case(member(j, M)):
        proof.use(position_in_range)
        proof.use(sum_one_term(m=1, n=card(M), k=position(j, M), f=products), by=selection_entry)
        proof.conclude(by=selection_entry(M=M, j=j, k=position(j, M)))
    with proof.case(~member(j, M)):
        proof.use(sum_zero(m=1, n=card(M), f=products), by=selection_entry)


@lemma(assuming=[between(1, j, p), member(j, M)], claim=Eq(v[M][position(j, M)], v[j]))
def subvector_coordinate(proof: Proof) -> None:
    """The coordinates of v[M] are those of v at the members of M, in order."""
    place = position(j, M)
    proof.use(position_in_range)
    with proof.show(Eq(i, j) | Eq(E[i, place] * v[i], 0), for_all=[i], assuming=[between(1, i, p)]):
        proof.use(selection_entry(j=i, k=place))
        proof.conclude(by=[position_increases(i=i, j=j, M=M), position_increases(i=j, j=i, M=M)])
    proof.use(sum_one_term(m=1, n=p, k=j, f=Lambda(i, E[i, place] * v[i])))
    proof.use(dot_coordinates(E @ unit(card(M), place), v))
    proof.conclude(by=selection_entry(M=M, j=j, k=place))


selection_projects = evident(
    "selection_projects",
    assuming=[between(1, j, p)],
    claim=Eq((E @ v[M])[j], If(member(j, M), v[j], 0)),
    by=[padded_coordinate(M=M, x=v[M], j=j), subvector_coordinate(M=M, v=v, j=j)],
)


def _best(among: Term) -> Term:
    return Exists(M, among(M), ForAll(N, among(N), f(N) <= f(M)))


def _agree_beyond(last: Term, among: Term) -> Term:
    return ForAll([M, N, j], among(M), among(N), between(last + 1, j, p), Eq(member(j, M), member(j, N)))


part, first, second = variables("part first second", where.type)
K, L = variables("K L", Set(p))


_is_split = ForAll(M, Eq(where(M), first(M) | second(M)))


def _has_best(among: Term) -> Term:
    return Implies(Exists(M, among(M)), _best(among))


@lemma(
    assuming=[_has_best(first), _has_best(second), _is_split],
    claim=_has_best(where),
)
def best_of_two(proof: Proof) -> None:
    proof.fix()
    split = proof.have(_is_split)
    for one, other in ((first, second), (second, first)):
        with proof.case(Exists(M, one(M)), ~Exists(M, other(M))):
            proof.obtain(K, _best(one))
            proof.witness(K)
            proof.use(split(K))
            with proof.show(f(N) <= f(K), for_all=[N], assuming=[where(N)]):
                proof.have(Implies(other(N), Exists(M, other(M))))
                proof.have(one(N), by=split(N))
    with proof.case(Exists(M, first(M)), Exists(M, second(M))):
        proof.obtain(K, _best(first))
        proof.obtain(L, _best(second))
        for one, other in ((K, L), (L, K)):
            with proof.case(f(other) <= f(one)):
                proof.witness(one)
                proof.use(split(one))
                with proof.show(f(N) <= f(one), for_all=[N], assuming=[where(N)]):
                    proof.have(Implies(first(N), f(N) <= f(K)), Implies(second(N), f(N) <= f(L)))
                    proof.use(split(N))
    proof.obtain(K, Exists(M, where(M)))
    proof.use(split(K))
    proof.have(*(Implies(one(K), Exists(M, one(M))) for one in (first, second)))


@lemma(assuming=[Exists(M, where(M))], claim=_best(where))
def best_subset(proof: Proof) -> None:
    """By induction on the last index at which the sets may differ."""
    with proof.show(_has_best(part), for_all=[part], assuming=[_agree_beyond(ZERO, part)]):
        proof.fix()
        proof.obtain(K, Exists(M, part(M)))
        proof.witness(K)
        with proof.show(f(L) <= f(K), for_all=[L], assuming=[part(L)]):
            proof.use(set_extensionality(M=K, N=L), by=proof.have(_agree_beyond(ZERO, part))(K, L))
    so_far = ForAll(part, _agree_beyond(n, part), _has_best(part))
    with by_induction(proof, n, 0, so_far) as up_to:
        before = proof.have(so_far)
        with proof.show(_has_best(part), for_all=[part], assuming=[_agree_beyond(n + 1, part)]):
            halves = [Lambda(M, part(M) & side) for side in (member(n + 1, M), ~member(n + 1, M))]
            for half in halves:
                with proof.show(_agree_beyond(n, half)):
                    proof.fix(K, L, j)
                    proof.conclude(by=proof.have(_agree_beyond(n + 1, part))(K, L, j))
                proof.have(_has_best(half), by=before(half))
            proof.have(_has_best(part), by=best_of_two(where=part, first=halves[0], second=halves[1], f=f))
    proof.use(up_to(Max(p, 0), where))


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
