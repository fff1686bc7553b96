"""The square root of a positive semidefinite matrix."""

from derivations.library.inverses import inverse_left, inverse_right, invertible_if_injective
from derivations.library.logic import choice
from derivations.library.norms import norm_squared
from derivations.library.spectral import (
    U,
    column,
    eigenbasis,
    eigenvalues,
    eigenvalues_multiply,
    eigenvector_column,
    form_above_eigenvalues,
    same_on_eigenbasis,
    with_eigenvalues,
)
from derivations.tactics import Proof, equals, evident, lemma
from derivations.terms import (
    INT,
    And,
    Eq,
    Exists,
    Lambda,
    Mat,
    Var,
    Vec,
    between,
    dot,
    eigenvalue,
    identity,
    inv,
    invertible,
    matrix_sqrt,
    norm,
    positive_semidefinite,
    sqrt,
    symmetric,
    variables,
    zeros,
)

j, p = variables("j p", INT)
A, S, v = Var("A", Mat(p, p)), Var("S", Mat(p, p)), Var("v", Vec(p))
root = matrix_sqrt(S)

is_root = Lambda(A, And(positive_semidefinite(A), Eq(A @ A, S)))


@lemma(assuming=[positive_semidefinite(S)], claim=is_root(root))
def root_exists(proof: Proof) -> None:
    """Take the square root of each eigenvalue."""
    roots = Lambda(j, sqrt(eigenvalue(S, j)))
    with proof.show(Exists(A, is_root(A))):
        proof.obtain(U, eigenbasis)
        with proof.show(eigenvalue(S, j) >= 0, for_all=[j], assuming=[between(1, j, p)]):
            proof.use(eigenvector_column(f=eigenvalues))
            proof.have(dot(column(j), S @ column(j)) >= 0)
        proof.obtain(A, with_eigenvalues(f=roots))
        proof.witness(A)
        with proof.show(dot(v, A @ v) >= 0, for_all=[v]):
            proof.use(form_above_eigenvalues(S=A, f=roots, c=0))
        proof.use(eigenvalues_multiply(B=A, f=roots, g=roots))
        proof.use(same_on_eigenbasis(A=A @ A, B=S, f=Lambda(j, roots(j) * roots(j)), g=eigenvalues))
    proof.conclude(by=[matrix_sqrt, proof.use(choice(wanted=is_root))])


root_semidefinite = evident(
    "root_semidefinite", assuming=[positive_semidefinite(S)], claim=positive_semidefinite(root), by=root_exists(S)
)
root_squared = evident("root_squared", assuming=[positive_semidefinite(S)], claim=Eq(root @ root, S), by=root_exists(S))


@lemma(assuming=[positive_semidefinite(S)], claim=symmetric(root), use="auto")
def root_symmetric(proof: Proof) -> None:
    proof.use(root_semidefinite)


@lemma(assuming=[positive_semidefinite(S)], claim=Eq(norm(root @ v) ** 2, dot(v, S @ v)))
def norm_of_root(proof: Proof) -> None:
    proof.use(root_symmetric)
    proof.conclude(by=[norm_squared(root @ v), root_squared(S)])


@lemma(assuming=[positive_semidefinite(S), invertible(S)], claim=invertible(root))
def root_invertible(proof: Proof) -> None:
    with proof.show(Eq(v, zeros(p, 1)), for_all=[v], assuming=[Eq(root @ v, zeros(p, 1))]):
        proof.calc(
            v,
            equals(inv(S) @ S @ v, by=inverse_left(S)),
            equals(inv(S) @ root @ root @ v, by=root_squared(S)),
            equals(zeros(p, 1)),
        )
    proof.conclude(by=invertible_if_injective)


@lemma(assuming=[positive_semidefinite(S), invertible(S)], claim=Eq(root @ inv(S), inv(root)))
def root_of_inverse(proof: Proof) -> None:
    proof.use(root_invertible)
    proof.calc(
        root @ inv(S),
        equals(inv(root) @ root @ root @ inv(S), by=inverse_left(root)),
        equals(inv(root) @ S @ inv(S), by=root_squared(S)),
        equals(inv(root), by=inverse_right(S)),
    )


@lemma(
    assuming=[positive_semidefinite(S), invertible(S)],
    claim=Eq(root @ inv(S) @ (A - S), (inv(root) @ A @ inv(root) - identity(p)) @ root),
)
def whitening(proof: Proof) -> None:
    proof.use(root_invertible)
    proof.calc(
        root @ inv(S) @ (A - S),
        equals(root @ inv(S) @ A - root, by=inverse_left(S)),
        equals(inv(root) @ A - root, by=root_of_inverse(S)),
        equals((inv(root) @ A @ inv(root) - identity(p)) @ root, by=inverse_left(root)),
    )
