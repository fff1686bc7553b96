"""The remark after (9): RIP is a norm when k ≥ 2, and is not one when k = 1.

For k = 1 we take p ≥ 2, since for one covariate RIP is the absolute value.
"""

from derivations.library.coordinates import matrix_extensionality
from derivations.library.index_sets import card_pair, norm_subvector
from derivations.library.norms import bilinear_bound, norm_unit
from derivations.library.sparse import padded_subvector
from derivations.library.sums import sum_last, sum_over_more
from derivations.paper.deterministic.definitions import RIP, block_le_rip, in_models, in_sparse_ball, sizes
from derivations.paper.deterministic.sparse_norms import rip_le, rip_le_of_ball, rip_triangle
from derivations.tactics import Proof, equals, le, lemma, theorem
from derivations.terms import (
    INT,
    And,
    Eq,
    If,
    Implies,
    IndexSet,
    Lambda,
    Mat,
    Set,
    Sum,
    Var,
    Vec,
    between,
    dot,
    norm,
    norm0,
    norm_op,
    symmetric,
    unit,
    variables,
    zeros,
)

i, j, k, p, r = variables("i j k p r", INT)
A, B = variables("A B", Mat(p, p))
M, c = Var("M", Set(p)), Var("c")


@lemma(assuming=sizes, claim=RIP(k, c * A) <= abs(c) * RIP(k, A))
def rip_scaled(proof: Proof) -> None:
    with proof.show(norm_op((c * A)[M]) <= abs(c) * RIP(k, A), for_all=[M], assuming=[in_models(M, k)]):
        proof.use(block_le_rip)
    proof.conclude(by=rip_le)


@lemma(assuming=sizes, claim=Eq(RIP(k, c * A), abs(c) * RIP(k, A)))
def rip_homogeneous(proof: Proof) -> None:
    proof.use(rip_scaled)
    with proof.case(abs(c) > 0):
        proof.have(RIP(k, A) <= RIP(k, c * A) / abs(c), by=rip_scaled(k=k, c=1 / c, A=c * A))


@lemma(assuming=[k >= 2, between(1, i, p), between(1, j, p)], claim=abs(A[i, j]) <= RIP(k, A))
def entry_le_rip(proof: Proof) -> None:
    pair, left, right = IndexSet(r, p, Eq(r, i) | Eq(r, j)), unit(p, i), unit(p, j)
    proof.use(card_pair)
    proof.use(block_le_rip(M=pair))
    for index, e in ((i, left), (j, right)):
        proof.use(padded_subvector(M=pair, v=e))
        proof.have(norm(e[pair]) <= 1, by=[norm_subvector(M=pair, v=e), norm_unit(p=p, j=index)])
    proof.calc(
        abs(A[i, j]),
        equals(abs(dot(left[pair], A[pair] @ right[pair]))),
        le(
            norm_op(A[pair]) * norm(left[pair]) * norm(right[pair]), by=bilinear_bound(left[pair], A[pair], right[pair])
        ),
        le(RIP(k, A) * 1 * 1),
    )


@theorem(
    "rip-norm",
    assuming=[between(2, k, p), symmetric(A), symmetric(B)],
    claim=And(
        RIP(k, A + B) <= RIP(k, A) + RIP(k, B),
        Eq(RIP(k, c * A), abs(c) * RIP(k, A)),
        Implies(Eq(RIP(k, A), 0), Eq(A, zeros(p, p))),
    ),
    title="RIP is a norm for k ≥ 2",
    reading="It is a norm on the symmetric matrices: subadditive, homogeneous, and zero only at 0.",
)
def rip_is_a_norm(proof: Proof) -> None:
    proof.use(rip_triangle)
    proof.use(rip_homogeneous)
    with proof.show(Eq(A, zeros(p, p)), assuming=[Eq(RIP(k, A), 0)]):
        with proof.show(Eq(A[i, j], 0), for_all=[i, j], assuming=[between(1, i, p), between(1, j, p)]):
            proof.conclude(by=entry_le_rip(A=A, i=i, j=j, k=k))
        proof.conclude(by=matrix_extensionality)


off_diagonal = unit(p, 1) @ unit(p, 2).T + unit(p, 2) @ unit(p, 1).T


@theorem(
    "rip-norm-k1",
    assuming=[p >= 2],
    claim=And(symmetric(off_diagonal), Eq(off_diagonal[1, 2], 1), Eq(RIP(1, off_diagonal), 0)),
    title="RIP is not a norm for k = 1: it is zero at a matrix that is not",
    reading="p ≥ 2, since for one covariate RIP is the absolute value.",
)
def rip_misses_off_diagonal(proof: Proof) -> None:
    theta = Var("theta", Vec(p))
    counted = Lambda(j, If(Eq(theta[j], 0), 0, 1))
    proof.have(symmetric(off_diagonal), Eq(off_diagonal[1, 2], 1))
    with proof.show(abs(dot(theta, off_diagonal @ theta)) <= 0, for_all=[theta], assuming=[in_sparse_ball(theta, 1)]):
        proof.calc(
            counted(1) + counted(2),
            equals(Sum(j, 1, 2, counted(j)), by=sum_last(f=counted, m=1, n=2)),
            le(norm0(theta), by=[norm0, sum_over_more(f=counted, m=1, n=p, r=1, s=2)]),
        )
        proof.have(Eq(theta[1] * theta[2], 0))
    proof.use(rip_le_of_ball(k=1, A=off_diagonal, c=0))
