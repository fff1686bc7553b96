"""Vectors and matrices through their coordinates. A dimension below 1 is that of the zero space."""

from derivations.library.sums import sum_congruence, sum_one_term
from derivations.tactics import Proof, adopted, equals, evident, lemma
from derivations.terms import (
    INT,
    REAL,
    Eq,
    ForAll,
    Fun,
    Function,
    Lambda,
    Mat,
    Matrix,
    Sum,
    Vec,
    Vector,
    between,
    dot,
    symmetric,
    unit,
    variables,
    zeros,
)
from derivations.trusted import facts
from derivations.trusted.terms.matrices import MATRIX, VECTOR

i, j, m, n, p, q, r, s = variables("i j m n p q r s", INT)
u, v = variables("u v", Vec(p))
F, G = variables("F G", Fun(INT, Mat(p, q)))
(f,) = variables("f", Fun(INT, REAL))
(h,) = variables("h", Function(INT, INT, REAL))

matrix_extensionality = adopted(facts.linear_algebra.matrix_extensionality)
unit_coordinate = adopted(facts.linear_algebra.unit_coordinate, use="auto")


@lemma(assuming=[between(1, j, p)], claim=Eq(Vector(i, p, f(i))[j], f(j)))
def vector_coordinate(proof: Proof) -> None:
    proof.use(sum_one_term(m=1, n=p, k=j, f=Lambda(i, f(i) * unit(p, i)[j])))
    proof.conclude(by=VECTOR)


@lemma(assuming=[between(1, r, p), between(1, s, q)], claim=Eq(Matrix(i, j, p, q, h(i, j))[r, s], h(r, s)))
def matrix_entry(proof: Proof) -> None:
    proof.use(sum_one_term(m=1, n=p, k=r, f=Lambda(i, VECTOR(q, h(i))[s] * unit(p, i)[r])))
    proof.use(vector_coordinate(p=q, f=h(r), j=s))
    proof.conclude(by=MATRIX)


@lemma(assuming=[ForAll(j, between(1, j, p), Eq(u[j], v[j]))], claim=Eq(u, v))
def vector_extensionality(proof: Proof) -> None:
    with proof.show(Eq(u[r, s], v[r, s]), for_all=[r, s], assuming=[between(1, r, p)]):
        proof.have(Eq(u[r], v[r]))
    proof.conclude(by=matrix_extensionality)


@lemma(claim=Eq(dot(u, v), Sum(j, 1, p, u[j] * v[j])))
def dot_coordinates(proof: Proof) -> None:
    copy = Vector(j, p, v[j])
    proof.use(vector_extensionality(u=v, v=copy), by=vector_coordinate)
    proof.calc(dot(u, v), equals(dot(u, copy)), equals(Sum(j, 1, p, u[j] * v[j]), by=VECTOR))


zero_space = evident("zero_space", assuming=[p < 1], claim=Eq(v, zeros(p, 1)), by=vector_extensionality)


@lemma(assuming=[ForAll(i, between(m, i, n), Eq(F(i), G(i)))], claim=Eq(Sum(i, m, n, F(i)), Sum(i, m, n, G(i))))
def matrix_sum_congruence(proof: Proof) -> None:
    entries = Eq(Sum(i, m, n, F(i))[r, s], Sum(i, m, n, G(i))[r, s])
    with proof.show(entries, for_all=[r, s]):
        proof.have(Eq(Sum(i, m, n, F(i)[r, s]), Sum(i, m, n, G(i)[r, s])), by=sum_congruence)
    proof.conclude(by=matrix_extensionality)


S, T = variables("S T", Mat(p, p))
symmetric_difference = evident(
    "symmetric_difference", assuming=[symmetric(S), symmetric(T)], claim=symmetric(S - T), use="auto"
)
