"""The three inequalities (1), between the norms of vectors and the largest entry of a matrix."""

from derivations.library.coordinates import dot_coordinates, vector_coordinate
from derivations.library.entrywise import coordinate_le_norm_inf, entry_le_norm_max, hoelder_l1, norm_inf_le
from derivations.library.norms import cauchy_schwarz, norm_squared
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.tactics import Proof, le, lemma, rewriting, theorem
from derivations.terms import (
    INT,
    Eq,
    If,
    Mat,
    Var,
    Vec,
    Vector,
    between,
    dot,
    norm,
    norm0,
    norm1,
    norm_inf,
    norm_max,
    sqrt,
    unit,
    variables,
)

i, j, k, q = variables("i j k q", INT)
v, theta = variables("v theta", Vec(q))
A = Var("A", Mat(q, q))


@theorem("eq-1a", assuming=[q >= 1], claim=norm1(v) <= sqrt(norm0(v)) * norm(v), title="Inequality (1), first part")
def l1_by_support(proof: Proof) -> None:
    signs = Vector(i, q, If(v[i] > 0, 1, If(v[i] < 0, -1, 0)))
    at_coordinates = rewriting(dot_coordinates(u=signs, v=signs), dot_coordinates(u=signs, v=v), vector_coordinate)
    proof.have(Eq(dot(signs, v), norm1(v)), Eq(dot(signs, signs), norm0(v)), by=[norm1, norm0, at_coordinates])
    proof.have(Eq(norm(signs), sqrt(norm0(v))), by=norm_squared(signs))
    proof.conclude(by=cauchy_schwarz(signs, v))


@theorem(
    "eq-1b", assuming=[q >= 1], claim=norm_inf(A @ v) <= norm_max(A) * norm1(v), title="Inequality (1), second part"
)
def product_by_entries(proof: Proof) -> None:
    with proof.show(abs((A @ v)[i]) <= norm_max(A) * norm1(v), for_all=[i], assuming=[between(1, i, q)]):
        row = A.T @ unit(q, i)
        with proof.show(abs(row[j]) <= norm_max(A), for_all=[j], assuming=[between(1, j, q)]):
            proof.use(entry_le_norm_max(A=A, i=i, j=j))
        proof.use(hoelder_l1(u=row, v=v, c=norm_max(A)))
    proof.conclude(by=norm_inf_le)


@theorem(
    "eq-1c",
    assuming=[q >= 1],
    claim=abs(dot(v, A @ v)) <= norm_max(A) * norm1(v) ** 2,
    title="Inequality (1), third part",
)
def quadratic_by_entries(proof: Proof) -> None:
    proof.use(hoelder_l1(u=A @ v, v=v, c=norm_inf(A @ v)), by=coordinate_le_norm_inf(v=A @ v))
    proof.calc(
        abs(dot(v, A @ v)), le(norm_inf(A @ v) * norm1(v)), le(norm_max(A) * norm1(v) * norm1(v), by=product_by_entries)
    )


@lemma(assuming=[q >= 1, norm0(v) <= k], claim=norm1(v) <= sqrt(k) * norm(v))
def l1_of_sparse(proof: Proof) -> None:
    proof.calc(norm1(v), le(sqrt(norm0(v)) * norm(v), by=l1_by_support), le(sqrt(k) * norm(v)))


@lemma(assuming=[q >= 1, in_sparse_ball(theta, k)], claim=norm1(theta) <= sqrt(k))
def sparse_l1(proof: Proof) -> None:
    proof.have(norm0(theta) >= 0, k >= 0)
    proof.use(l1_of_sparse(v=theta))
