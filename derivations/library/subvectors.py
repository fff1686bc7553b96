"""What follows from the coordinates of v[M] and of a padded vector: sums over a set, and the l1 norm."""

from derivations.library.index_sets import (
    padded_coordinate,
    position_at_ends,
    position_monotone,
    position_step,
    subvector_coordinate,
)
from derivations.library.logic import by_induction
from derivations.library.sums import sum_congruence, sum_empty, sum_last, sum_le_sum
from derivations.tactics import Proof, lemma
from derivations.terms import (
    INT,
    REAL,
    Eq,
    Fun,
    If,
    Lambda,
    Set,
    Sum,
    Var,
    Vec,
    card,
    member,
    norm1,
    selection,
    substitute,
    variables,
)
from derivations.trusted.terms.matrices import position

j, k, n, p = variables("j k n p", INT)
M, f = Var("M", Set(p)), Var("f", Fun(INT, REAL))
v, x = Var("v", Vec(p)), Var("x", Vec(card(M)))
at_members = Lambda(j, If(member(j, M), f(position(j, M)), 0))


@lemma(claim=Eq(Sum(j, 1, p, at_members(j)), Sum(k, 1, card(M), f(k))))
def sum_by_position(proof: Proof) -> None:
    """The positions of the members of M run through 1, ..., |M|."""
    proof.use(position_at_ends)
    so_far = Eq(Sum(j, 1, n, at_members(j)), Sum(k, 1, position(n, M), f(k)))
    with by_induction(proof, n, 0, so_far, base=sum_empty) as up_to:
        proof.use(position_step(j=n + 1))
        proof.use(position_monotone(i=n, j=n))
        proof.use(sum_last(m=1, n=n + 1, f=at_members))
        proof.use(sum_last(m=1, n=position(n, M) + 1))
    proof.conclude(by=[up_to(p), sum_empty])


@lemma(claim=Eq(norm1(v[M]), Sum(j, 1, p, If(member(j, M), abs(v[j]), 0))))
def norm1_of_subvector(proof: Proof) -> None:
    sizes, kept = Lambda(k, abs(v[M][k])), Lambda(j, If(member(j, M), abs(v[j]), 0))
    proof.use(sum_congruence(m=1, n=p, f=substitute(at_members, {f: sizes}), g=kept), by=subvector_coordinate)
    proof.conclude(by=[norm1, sum_by_position(M=M, f=sizes)])


@lemma(claim=norm1(v[M]) <= norm1(v))
def norm1_subvector(proof: Proof) -> None:
    proof.use(sum_le_sum(m=1, n=p, f=Lambda(j, If(member(j, M), abs(v[j]), 0)), g=Lambda(j, abs(v[j]))))
    proof.conclude(by=[norm1, norm1_of_subvector(v=v, M=M)])


@lemma(claim=Eq(norm1(selection(M) @ x), norm1(x)))
def norm1_padded(proof: Proof) -> None:
    sizes, padded = Lambda(k, abs(x[k])), Lambda(j, abs((selection(M) @ x)[j]))
    proof.use(sum_congruence(m=1, n=p, f=padded, g=substitute(at_members, {f: sizes})), by=padded_coordinate)
    proof.conclude(by=[norm1, sum_by_position(M=M, f=sizes)])
