"""What the library says of the eigenvalues, singular values and projections that occur in a claim."""

from __future__ import annotations

from itertools import permutations

from derivations.library import eigenvalues, matrix_algebra, matrix_norms, perturbation, spectral
from derivations.library.perturbation import loewner, singular_value
from derivations.tactics.automatic.standard.norms import Norms
from derivations.tactics.automatic.standard.steps import have, holds, use
from derivations.tactics.shapes import is_matrix
from derivations.trusted.terms.core import ONE, Term
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.matrices import (
    MATMUL,
    eigenvalue,
    identity,
    inv,
    lambda_max,
    lambda_min,
    norm,
    norm_max,
    norm_op,
    positive_definite,
    positive_semidefinite,
    symmetric,
    trace,
)
from derivations.trusted.terms.scalars import SUB


def _eigenvalues(sizes: Norms) -> list[tuple[Term, Term]]:
    """Each matrix and index whose eigenvalue occurs."""
    found = []
    for term in sizes.terms:
        if term.op in (lambda_min, lambda_max):
            found.append((term.args[0], term.args[0].rows if term.op is lambda_min else ONE))
            have(sizes.proof, Eq(term, eigenvalue(*found[-1])), term.op)
        elif term.op is eigenvalue:
            found.append((term.args[0], term.args[1]))
    return [pair for pair in dict.fromkeys(found) if holds(sizes.proof, symmetric(pair[0]))]


def state_spectra(sizes: Norms, vectors: list[Term]) -> None:
    proof, pairs = sizes.proof, _eigenvalues(sizes)
    matrices = list(dict.fromkeys(matrix for matrix, _ in pairs))
    for matrix, index in pairs:
        if sizes.of[norm_op]:
            use(proof, perturbation.eigenvalue_le_norm_op(S=matrix, j=index))
        if holds(proof, positive_semidefinite(matrix)):
            use(proof, perturbation.eigenvalue_nonnegative(S=matrix, j=index))
    for matrix in matrices:
        for one, index in ((lambda_min, matrix.rows), (lambda_max, ONE)):
            have(proof, Eq(one(matrix), eigenvalue(matrix, index)), one)
        if sizes.has(norm_op, matrix):
            use(proof, eigenvalues.norm_op_spectral(S=matrix))
        if positive_definite(matrix) in proof.scope.written:
            use(proof, eigenvalues.lambda_min_positive(S=matrix))
        if trace(matrix) in sizes.terms:
            use(proof, perturbation.trace_between_eigenvalues(S=matrix))
        if inv(matrix) in sizes.terms and use(proof, perturbation.norm_of_inverse(S=matrix)):
            sizes.note(norm_op, inv(matrix))
        for vector in vectors:
            if vector.rows is matrix.rows:
                use(proof, eigenvalues.rayleigh_lower(S=matrix, v=vector))
                use(proof, eigenvalues.rayleigh_upper(S=matrix, v=vector))
                sizes.note(norm, vector)
    for (first, i), (second, j) in permutations(pairs, 2):
        if first is second and holds(proof, i <= j):
            use(proof, spectral.eigenvalues_decrease(S=first, i=i, j=j))
        elif first.type is second.type and first is not second:
            _perturbed(sizes, first, second, j, matrices)
    for term in [*sizes.terms, *proof.scope.written]:
        if term.op is singular_value:
            _singular(sizes, term.args[0], vectors)
        elif (
            term.op in (norm_op, lambda_max) and term.args[0].op is MATMUL and sizes.has(norm_op, term.args[0].args[1])
        ):
            use(proof, perturbation.norm_of_gram(X=term.args[0].args[1]))
        elif term.op is positive_semidefinite and any(one.op is trace for one in sizes.terms):
            use(proof, matrix_algebra.trace_nonnegative(term.args[0]))
    _projections(sizes, vectors)


def _perturbed(sizes: Norms, first: Term, second: Term, index: Term, matrices: list[Term]) -> None:
    proof = sizes.proof
    if sizes.of[norm_op] or sizes.of[matrix_norms.norm_frobenius] or sizes.of[norm_max]:
        use(proof, perturbation.weyl(A=first, B=second, j=index))
        sizes.note(norm_op, first - second)
    if holds(proof, loewner(first, second)):
        use(proof, perturbation.loewner_eigenvalues(A=first, B=second, j=index))
    if any(proof.scope.same(first + second, one) for one in matrices):
        use(proof, perturbation.eigenvalue_of_sum(A=second, B=first, j=index))


def _singular(sizes: Norms, matrix: Term, vectors: list[Term]) -> None:
    use(sizes.proof, perturbation.greatest_singular_value(X=matrix))
    for vector in vectors:
        if vector.rows is matrix.cols:
            use(sizes.proof, perturbation.stretch_between_singular_values(X=matrix, v=vector))


def _projections(sizes: Norms, vectors: list[Term]) -> None:
    for matrix in sizes.terms:
        if not (is_matrix(matrix) and matrix.rows is matrix.cols is not ONE and matrix.op not in (SUB, identity)):
            continue
        if holds(sizes.proof, symmetric(matrix), Eq(matrix @ matrix, matrix)):
            use(sizes.proof, perturbation.projection_contracts(matrix))
            for vector in vectors:
                if vector.rows is matrix.rows:
                    use(sizes.proof, perturbation.pythagoras(S=matrix, v=vector))
