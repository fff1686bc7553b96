"""The norms that are read off the entries: the sum of their sizes, and the largest size."""

from derivations.library.coordinates import dot_coordinates
from derivations.library.sums import abs_sum
from derivations.library.suprema import le_max, max_le
from derivations.tactics import Proof, equals, evident, le, lemma
from derivations.terms import (
    INT,
    ForAll,
    Lambda,
    Mat,
    MaxOver,
    Sum,
    Var,
    Vec,
    between,
    dot,
    norm1,
    norm_inf,
    norm_max,
    variables,
)

i, j, p, q, r, s = variables("i j p q r s", INT)
u, v = variables("u v", Vec(p))
A, c = Var("A", Mat(p, q)), Var("c")

norm1_nonnegative = evident("norm1_nonnegative", claim=norm1(v) >= 0, by=norm1, use="auto")
coordinate_le_norm_inf = evident(
    "coordinate_le_norm_inf",
    assuming=[between(1, j, p)],
    claim=abs(v[j]) <= norm_inf(v),
    by=[norm_inf, le_max(m=1, n=p, k=j, a=Lambda(i, abs(v[i])))],
)
norm_inf_le = evident(
    "norm_inf_le",
    assuming=[p >= 1, ForAll(j, between(1, j, p), abs(v[j]) <= c)],
    claim=norm_inf(v) <= c,
    by=[norm_inf, max_le],
)
norm_inf_nonnegative = evident(
    "norm_inf_nonnegative", assuming=[p >= 1], claim=norm_inf(v) >= 0, by=coordinate_le_norm_inf(v=v, j=1), use="auto"
)


@lemma(assuming=[between(1, i, p), between(1, j, q)], claim=abs(A[i, j]) <= norm_max(A))
def entry_le_norm_max(proof: Proof) -> None:
    in_row = Lambda(r, MaxOver(s, 1, q, abs(A[r, s])))
    proof.calc(
        abs(A[i, j]),
        le(in_row(i), by=le_max(m=1, n=q, k=j, a=Lambda(s, abs(A[i, s])))),
        le(norm_max(A), by=[norm_max, le_max(m=1, n=p, k=i, a=in_row)]),
    )


norm_max_nonnegative = evident(
    "norm_max_nonnegative",
    assuming=[p >= 1, q >= 1],
    claim=norm_max(A) >= 0,
    by=entry_le_norm_max(A=A, i=1, j=1),
    use="auto",
)


@lemma(assuming=[ForAll(j, between(1, j, p), abs(u[j]) <= c)], claim=abs(dot(u, v)) <= c * norm1(v))
def hoelder_l1(proof: Proof) -> None:
    proof.calc(
        abs(dot(u, v)),
        equals(abs(Sum(j, 1, p, u[j] * v[j])), by=dot_coordinates(u, v)),
        le(Sum(j, 1, p, abs(u[j] * v[j])), by=abs_sum),
        le(Sum(j, 1, p, c * abs(v[j]))),
        equals(c * norm1(v), by=norm1),
    )
