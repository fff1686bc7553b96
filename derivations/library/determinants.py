"""Determinants of multiples and inverses."""

from derivations.library.coordinates import matrix_entry, matrix_extensionality, unit_coordinate
from derivations.library.inverses import inverse_right
from derivations.library.logic import by_induction
from derivations.library.matrix_algebra import definite_invertible, definite_semidefinite
from derivations.library.powers import power_step
from derivations.library.square_roots import root_squared
from derivations.library.sums import sum_one_term
from derivations.tactics import Proof, adopted, evident, lemma, rewriting
from derivations.terms import (
    INT,
    And,
    Eq,
    If,
    Lambda,
    Mat,
    Matrix,
    Var,
    between,
    det,
    identity,
    inv,
    invertible,
    matrix_sqrt,
    positive_definite,
    variables,
)
from derivations.trusted import facts

i, j, k, n, p, r, s = variables("i j k n p r s", INT)
R, S = variables("R S", Mat(p, p))
c = Var("c")

det_empty = adopted(facts.determinants.det_empty)
laplace_expansion = adopted(facts.determinants.laplace_expansion)
det_product = adopted(facts.determinants.det_product)
det_transpose = adopted(facts.determinants.det_transpose)
sylvester_determinant = adopted(facts.determinants.sylvester_determinant)
invertible_if_det = adopted(facts.determinants.invertible_if_det)


@lemma(assuming=[p >= 0], claim=Eq(det(c * identity(p)), c**p))
def det_scalar(proof: Proof) -> None:
    """Only the first term of the expansion is not 0, and its minor is the same matrix, one size smaller."""
    with by_induction(proof, n, 0, Eq(det(c * identity(n)), c**n), base=det_empty(S=c * identity(0))):
        whole, smaller = c * identity(n + 1), c * identity(n)
        entries = Lambda([j, r, s], whole[r + 1, If(s < j, s, s + 1)])
        minor = Lambda(j, Matrix(r, s, n, n, entries(j, r, s)))
        with proof.show(
            Eq(minor(1)[i, k], smaller[i, k]), for_all=[i, k], assuming=[between(1, i, n), between(1, k, n)]
        ):
            proof.conclude(by=rewriting(matrix_entry(p=n, q=n, h=entries(1), r=i, s=k)))
        same = proof.use(matrix_extensionality(A=minor(1), B=smaller))
        terms = Lambda(j, (-1) ** (j - 1) * whole[1, j] * det(minor(j)))
        proof.use(sum_one_term(m=1, n=n + 1, k=1, f=terms))
        proof.use(laplace_expansion(S=whole, q=n))
        corner = proof.have(Eq(whole[1, 1], c), by=unit_coordinate(p=n + 1, i=1, j=1))
        proof.have(Eq(terms(1), c * det(smaller)), by=rewriting(same, corner))
        proof.use(power_step(x=c, n=n))


det_identity = evident(
    "det_identity", claim=Eq(det(identity(p)), 1), by=[det_scalar(c=1, p=p), det_empty(S=identity(p))]
)
det_scaled = evident(
    "det_scaled",
    assuming=[p >= 0],
    claim=Eq(det(c * S), c**p * det(S)),
    by=[det_product(R=c * identity(p), S=S), det_scalar(c=c, p=p)],
)


@lemma(assuming=[Eq(R @ S, identity(p))], claim=Eq(det(R) * det(S), 1))
def dets_of_inverses(proof: Proof) -> None:
    proof.conclude(by=[det_product(R=R, S=S), det_identity(p=p)])


det_inverse = evident(
    "det_inverse",
    assuming=[invertible(S)],
    claim=And(~Eq(det(S), 0), Eq(det(inv(S)), 1 / det(S))),
    by=[inverse_right(S), dets_of_inverses(R=S, S=inv(S))],
)


@lemma(assuming=[Eq(R @ S, identity(p))], claim=And(invertible(R), invertible(S)))
def one_sided_inverse(proof: Proof) -> None:
    proof.use(dets_of_inverses)
    proof.use(invertible_if_det(R))
    proof.use(invertible_if_det(S))


@lemma(assuming=[positive_definite(S)], claim=det(S) > 0)
def det_positive(proof: Proof) -> None:
    """It is the square of the determinant of the square root, and is not 0."""
    proof.use(definite_semidefinite)
    proof.use(definite_invertible)
    proof.use(root_squared)
    proof.use(det_inverse)
    proof.use(det_product(R=matrix_sqrt(S), S=matrix_sqrt(S)))
