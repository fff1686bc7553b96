"""The square root of a positive semidefinite matrix."""

from derivations.library.inverses import inverse_left, inverse_right, invertible_if_injective
from derivations.library.norms import norm_squared
from derivations.tactics import Proof, equals, fact, lemma
from derivations.terms import (
    INT,
    Eq,
    Mat,
    Var,
    Vec,
    dot,
    identity,
    inv,
    invertible,
    matrix_sqrt,
    norm,
    positive_semidefinite,
    symmetric,
    zeros,
)

p = Var("p", INT)
A, S, v = Var("A", Mat(p, p)), Var("S", Mat(p, p)), Var("v", Vec(p))
root = matrix_sqrt(S)

root_semidefinite = fact(
    "root_semidefinite",
    assuming=[positive_semidefinite(S)],
    claim=positive_semidefinite(root),
    source="the definition of the square root of a matrix: it is positive semidefinite",
)
root_squared = fact(
    "root_squared",
    assuming=[positive_semidefinite(S)],
    claim=Eq(root @ root, S),
    source="the definition of the square root of a matrix: its square",
)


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
