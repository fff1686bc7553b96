"""Inverses of square matrices, and matrices whose quadratic form is bounded below."""

from derivations.library.coordinates import dot_coordinates, matrix_extensionality
from derivations.library.logic import choice
from derivations.library.norms import (
    cauchy_schwarz,
    coordinate_le_norm,
    dot_self_nonnegative,
    nonzero_of_norm,
    norm_of_zero,
    norm_op_le,
    norm_positive,
    norm_squared,
    zero_of_norm,
)
from derivations.library.spectral import (
    U,
    column,
    eigenbasis,
    eigenvalues_multiply,
    eigenvector_column,
    same_on_eigenbasis,
    with_eigenvalues,
)
from derivations.library.sums import sum_congruence, sum_swap, term_le_sum
from derivations.tactics import Proof, equals, evident, lemma, rewriting
from derivations.terms import (
    INT,
    And,
    Choose,
    Eq,
    ForAll,
    Lambda,
    Mat,
    Sum,
    Var,
    Vec,
    between,
    dot,
    eigenvalue,
    identity,
    inv,
    invertible,
    norm,
    norm_op,
    symmetric,
    trace,
    unit,
    variables,
    zeros,
)

i, j, p = variables("i j p", INT)
u, v = variables("u v", Vec(p))
R, S, c = Var("R", Mat(p, p)), Var("S", Mat(p, p)), Var("c")
_injective = ForAll(v, Eq(S @ v, zeros(p, 1)), Eq(v, zeros(p, 1)))


@lemma(assuming=[invertible(S)], claim=And(Eq(S @ inv(S), identity(p)), Eq(inv(S) @ S, identity(p))))
def inverse_inverts(proof: Proof) -> None:
    inverts = Lambda(R, And(Eq(S @ R, identity(p)), Eq(R @ S, identity(p))))
    proof.use(choice(wanted=inverts), by=invertible)
    proof.conclude(by=rewriting(proof.have(Eq(inv(S), Choose(R, inverts(R))), by=inv)))


inverse_right = evident(
    "inverse_right", assuming=[invertible(S)], claim=Eq(S @ inv(S), identity(p)), by=inverse_inverts(S)
)
inverse_left = evident(
    "inverse_left", assuming=[invertible(S)], claim=Eq(inv(S) @ S, identity(p)), by=inverse_inverts(S)
)


@lemma(claim=Eq(trace(R @ S), trace(S @ R)))
def trace_commutes(proof: Proof) -> None:
    for A, B in ((R, S), (S, R)):
        with proof.show(Eq((A @ B)[i, i], Sum(j, 1, p, A[i, j] * B[j, i])), for_all=[i]):
            proof.use(dot_coordinates(A.T @ unit(p, i), B @ unit(p, i)))
        diagonal, products = Lambda(i, (A @ B)[i, i]), Lambda(i, Sum(j, 1, p, A[i, j] * B[j, i]))
        proof.use(sum_congruence(m=1, n=p, f=diagonal, g=products))
    proof.conclude(by=[trace, sum_swap(m=1, n=p, r=1, s=p, h=Lambda([i, j], R[i, j] * S[j, i]))])


@lemma(assuming=[Eq(trace(S.T @ S), 0)], claim=Eq(S, zeros(p, p)))
def zero_of_trace(proof: Proof) -> None:
    with proof.show(Eq(S[i, j], zeros(p, p)[i, j]), for_all=[i, j], assuming=[between(1, i, p), between(1, j, p)]):
        image = S @ unit(p, j)
        proof.use(term_le_sum(m=1, n=p, k=j, f=Lambda(j, dot(image, image))), by=dot_self_nonnegative)
        proof.have(norm(image) ** 2 <= 0, by=[trace, norm_squared(image)])
        proof.use(coordinate_le_norm(v=image, j=i))
    proof.conclude(by=matrix_extensionality)


@lemma(assuming=[symmetric(R), Eq(R @ S.T @ S, identity(p))], claim=Eq(S @ R @ S.T, identity(p)))
def projection_is_whole(proof: Proof) -> None:
    """What the projection on the columns of S leaves out is a projection with trace 0."""
    rest = identity(p) - S @ R @ S.T
    cancels = rewriting(proof.have(Eq(R @ S.T @ S, identity(p))))
    with proof.show(Eq(trace(rest.T @ rest), 0)):
        proof.calc(
            trace(rest.T @ rest),
            equals(trace(rest - S @ R @ S.T + S @ (R @ S.T @ S) @ R @ S.T)),
            equals(trace(rest), by=cancels),
            equals(trace(identity(p)) - trace(S @ R @ S.T), by=trace),
            equals(trace(identity(p)) - trace(R @ S.T @ S), by=trace_commutes(R=R @ S.T, S=S)),
            equals(0, by=cancels),
        )
    proof.use(zero_of_trace(rest))


@lemma(assuming=[_injective], claim=invertible(S))
def invertible_if_injective(proof: Proof) -> None:
    """No eigenvalue of S'S is 0, so it has an inverse R. That of S is R S'."""
    gram = S.T @ S
    values = Lambda(j, eigenvalue(gram, j))
    proof.obtain(U, eigenbasis(gram))
    with proof.show(Eq(1 / values(j) * values(j), 1), for_all=[j], assuming=[between(1, j, p)]):
        proof.use(eigenvector_column(S=gram, f=values))
        proof.use(nonzero_of_norm(column(j)))
        proof.use(norm_positive(S @ column(j)), by=proof.have(_injective)(column(j)))
        proof.have(values(j) > 0, by=norm_squared(S @ column(j)))
    proof.obtain(R, with_eigenvalues(f=Lambda(j, 1 / values(j))))
    proof.use(eigenvalues_multiply(A=R, B=gram, f=Lambda(j, 1 / values(j)), g=values))
    proof.use(same_on_eigenbasis(A=R @ gram, B=identity(p), f=Lambda(j, 1 / values(j) * values(j)), g=Lambda(j, 1)))
    proof.use(projection_is_whole)
    with proof.show(invertible.meaning):
        proof.witness(R @ S.T)
    proof.conclude(by=invertible)


coercive = ForAll(v, c * norm(v) ** 2 <= dot(v, S @ v))


@lemma(assuming=[c * norm(u) ** 2 <= dot(u, S @ u)], claim=c * norm(u) <= norm(S @ u))
def coercive_expands(proof: Proof) -> None:
    proof.have(c * norm(u) ** 2 <= norm(u) * norm(S @ u), by=cauchy_schwarz(u, S @ u))


@lemma(assuming=[c > 0, coercive], claim=invertible(S))
def coercive_invertible(proof: Proof) -> None:
    with proof.show(Eq(u, zeros(p, 1)), for_all=[u], assuming=[Eq(S @ u, zeros(p, 1))]):
        proof.use(coercive_expands)
        proof.use(norm_of_zero(S @ u))
        proof.conclude(by=zero_of_norm)
    proof.conclude(by=invertible_if_injective)


@lemma(assuming=[c > 0, coercive], claim=norm(inv(S) @ u) <= norm(u) / c)
def coercive_inverse_bound(proof: Proof) -> None:
    proof.use(coercive_invertible)
    proof.use(coercive_expands(u=inv(S) @ u))
    proof.have(Eq(norm(S @ inv(S) @ u), norm(u)), by=inverse_right(S))


@lemma(assuming=[c > 0, coercive], claim=norm_op(inv(S)) <= 1 / c)
def coercive_inverse_norm(proof: Proof) -> None:
    with proof.show(norm(inv(S) @ u) <= 1 / c * norm(u), for_all=[u]):
        proof.use(coercive_inverse_bound)
    proof.conclude(by=norm_op_le)
