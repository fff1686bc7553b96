"""The spectral theorem, and what can be read off an orthonormal basis of eigenvectors."""

from derivations.library.coordinates import dot_coordinates, matrix_extensionality, vector_extensionality
from derivations.library.logic import choice
from derivations.library.norms import norm_squared
from derivations.library.sums import sum_le_sum, sum_one_term
from derivations.tactics import Proof, adopted, equals, le, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Mat,
    Sum,
    Term,
    Var,
    Vec,
    between,
    dot,
    eigenvalue,
    identity,
    norm,
    symmetric,
    unit,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.terms.matrices import diagonalises, is_spectrum

i, j, k, p = variables("i j k p", INT)
A, B, R, S, U = variables("A B R S U", Mat(p, p))
f, g = variables("f g", Fun(INT, REAL))
v, c = Var("v", Vec(p)), Var("c")
eigenvalues = Lambda(j, eigenvalue(S, j))
orthogonal = [Eq(U.T @ U, identity(p)), Eq(U @ U.T, identity(p))]


def column(index: Term) -> Term:
    """A column of the matrix `U`."""
    return U @ unit(p, index)


spectral_theorem = adopted(facts.linear_algebra.spectral_theorem)


@lemma(assuming=[symmetric(S)], claim=is_spectrum(eigenvalues, S))
def spectrum(proof: Proof) -> None:
    proof.use(spectral_theorem)
    proof.use(choice(wanted=Lambda(f, is_spectrum(f, S))))
    proof.conclude(by=eigenvalue)


@lemma(assuming=[symmetric(S)], claim=Exists(U, diagonalises(U, S, eigenvalues)))
def eigenbasis(proof: Proof) -> None:
    proof.use(spectrum)


@lemma(assuming=[symmetric(S), i >= 1, i <= j, j <= p], claim=eigenvalue(S, j) <= eigenvalue(S, i))
def eigenvalues_decrease(proof: Proof) -> None:
    proof.use(spectrum)


@lemma(
    assuming=[diagonalises(U, S, f), between(1, j, p)],
    claim=And(Eq(norm(column(j)), 1), Eq(S @ column(j), f(j) * column(j)), Eq(dot(column(j), S @ column(j)), f(j))),
)
def eigenvector_column(proof: Proof) -> None:
    proof.have(Eq(dot(column(j), column(j)), 1))
    proof.have(Eq(norm(column(j)) ** 2, 1), by=norm_squared(column(j)))
    scaled = proof.have(Eq(S @ column(j), f(j) * column(j)))
    proof.have(Eq(dot(column(j), S @ column(j)), f(j)), by=rewriting(scaled))


@lemma(
    assuming=[symmetric(S), diagonalises(U, S, f), ForAll(j, between(1, j, p), c <= f(j))],
    claim=c * norm(v) ** 2 <= dot(v, S @ v),
)
def form_above_eigenvalues(proof: Proof) -> None:
    y, z = U.T @ v, U.T @ S @ v
    with proof.show(c * (y[j] * y[j]) <= y[j] * z[j], for_all=[j], assuming=[between(1, j, p)]):
        proof.calc(z[j], equals(dot(v, S @ column(j))), equals(dot(v, f(j) * column(j))))
        proof.have(c <= f(j), c * y[j] ** 2 <= f(j) * y[j] ** 2)
    proof.use(sum_le_sum(m=1, n=p, f=Lambda(j, c * (y[j] * y[j])), g=Lambda(j, y[j] * z[j])))
    proof.calc(
        c * norm(v) ** 2,
        equals(c * dot(y, y), by=norm_squared(v)),
        equals(Sum(j, 1, p, c * (y[j] * y[j])), by=dot_coordinates(y, y)),
        le(Sum(j, 1, p, y[j] * z[j])),
        equals(dot(y, z), by=dot_coordinates(y, z)),
        equals(dot(v, S @ v)),
    )


@lemma(
    assuming=[diagonalises(U, A, f), diagonalises(U, B, g), ForAll(j, between(1, j, p), Eq(f(j), g(j)))], claim=Eq(A, B)
)
def same_on_eigenbasis(proof: Proof) -> None:
    with proof.show(Eq((A @ U)[i, j], (B @ U)[i, j]), for_all=[i, j], assuming=[between(1, j, p)]):
        proof.calc(A @ column(j), equals(f(j) * column(j)), equals(g(j) * column(j)), equals(B @ column(j)))
    proof.use(matrix_extensionality(A=A @ U, B=B @ U))
    proof.calc(A, equals(A @ U @ U.T), equals(B @ U @ U.T), equals(B))


@lemma(assuming=[diagonalises(U, A, f), diagonalises(U, B, g)], claim=diagonalises(U, A @ B, Lambda(j, f(j) * g(j))))
def eigenvalues_multiply(proof: Proof) -> None:
    with proof.show(Eq(A @ B @ column(j), f(j) * g(j) * column(j)), for_all=[j], assuming=[between(1, j, p)]):
        first, second = (proof.have(Eq(T @ column(j), h(j) * column(j))) for T, h in ((A, f), (B, g)))
        proof.calc(
            A @ (B @ column(j)),
            equals(g(j) * (A @ column(j)), by=rewriting(second)),
            equals(f(j) * g(j) * column(j), by=rewriting(first)),
        )


@lemma(assuming=orthogonal, claim=Exists(R, symmetric(R), diagonalises(U, R, f)))
def with_eigenvalues(proof: Proof) -> None:
    """Any numbers are the eigenvalues of a symmetric matrix, in any orthonormal basis."""
    D = Sum(k, 1, p, f(k) * unit(p, k) @ unit(p, k).T)
    proof.witness(U @ D @ U.T)
    with proof.show(Eq(U @ D @ U.T @ column(j), f(j) * column(j)), for_all=[j], assuming=[between(1, j, p)]):
        with proof.show(Eq(D[i, j], (f(j) * unit(p, j))[i]), for_all=[i], assuming=[between(1, i, p)]):
            proof.use(sum_one_term(m=1, n=p, k=j, f=Lambda(k, f(k) * unit(p, k)[i] * unit(p, k)[j])))
        scaled = proof.use(vector_extensionality(u=D @ unit(p, j), v=f(j) * unit(p, j)))
        proof.calc(
            U @ D @ U.T @ column(j), equals(U @ (D @ unit(p, j))), equals(f(j) * column(j), by=rewriting(scaled))
        )
