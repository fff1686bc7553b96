"""Inverses of square matrices, and matrices whose quadratic form is bounded below."""

from derivations.library.norms import cauchy_schwarz, norm_of_zero, norm_op_le, zero_of_norm
from derivations.tactics import Proof, equals, fact, lemma
from derivations.terms import (
    INT,
    Eq,
    ForAll,
    Mat,
    Var,
    Vec,
    dot,
    identity,
    inv,
    invertible,
    norm,
    norm_op,
    variables,
    zeros,
)

p = Var("p", INT)
u, v = variables("u v", Vec(p))
S, c = Var("S", Mat(p, p)), Var("c")

inverse_right = fact(
    "inverse_right", assuming=[invertible(S)], claim=Eq(S @ inv(S), identity(p)), source="the definition of the inverse"
)
invertible_if_injective = fact(
    "invertible_if_injective",
    assuming=[ForAll(v, Eq(S @ v, zeros(p, 1)), Eq(v, zeros(p, 1)))],
    claim=invertible(S),
    source="the invertible matrix theorem: a square matrix with trivial null space is invertible",
)


@lemma(assuming=[invertible(S)], claim=Eq(inv(S) @ S, identity(p)))
def inverse_left(proof: Proof) -> None:
    proof.use(inverse_right)
    with proof.show(Eq(u, zeros(p, 1)), for_all=[u], assuming=[Eq(inv(S) @ u, zeros(p, 1))]):
        proof.calc(u, equals(S @ inv(S) @ u), equals(zeros(p, 1)))
    proof.have(invertible(inv(S)), by=invertible_if_injective)
    proof.use(inverse_right(inv(S)))
    twice = inv(inv(S))
    proof.calc(inv(S) @ S, equals(inv(S) @ S @ inv(S) @ twice), equals(inv(S) @ twice), equals(identity(p)))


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
