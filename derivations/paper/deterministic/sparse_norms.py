"""Working with RIP, 𝒟 and Λ: from blocks to sparse vectors and back, and the form by which Λ is computed."""

from derivations.library.eigenvalues import (
    at_eigenvector,
    lambda_min_nonzero,
    le_lambda_min,
    norm_op_eigenvector,
    rayleigh_lower,
)
from derivations.library.index_sets import best_subset, norm_padded, norm_subvector
from derivations.library.norms import (
    cauchy_schwarz,
    nonzero_of_norm,
    norm_op_triangle,
    norm_positive,
    norm_squared,
    quadratic_bound,
    triangle,
)
from derivations.library.sparse import norm0_padded, norm0_zero, sparse_has_support
from derivations.library.suprema import inf_le, le_inf, sup_le
from derivations.paper.deterministic.definitions import (
    RIP,
    D,
    Lam,
    block_le_rip,
    blocks_invertible,
    in_models,
    in_sparse_ball,
    part_le_d,
    quotients_bounded,
    rayleigh_quotient,
    sizes,
    sparse,
)
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    INT,
    And,
    Eq,
    Exists,
    ForAll,
    Inf,
    Lambda,
    Mat,
    Ne,
    Set,
    Var,
    Vec,
    between,
    card,
    dot,
    lambda_min,
    norm,
    norm0,
    norm_op,
    selection,
    symmetric,
    variables,
    zeros,
)

j, k, p = variables("j k p", INT)
M, N = variables("M N", Set(p))
A, B, Sigma = variables("A B Sigma", Mat(p, p))
g, h, Gamma, theta = variables("g h Gamma theta", Vec(p))
x, c = Var("x", Vec(card(M))), Var("c")
E = selection(M)

rip_le = evident(
    "rip_le", assuming=[*sizes, ForAll(M, in_models(M, k), norm_op(A[M]) <= c)], claim=RIP(k, A) <= c, by=[RIP, sup_le]
)
d_le = evident(
    "d_le", assuming=[*sizes, ForAll(M, in_models(M, k), norm(g[M]) <= c)], claim=D(k, g) <= c, by=[D, sup_le]
)


@lemma(assuming=[in_models(M, k), norm(x) <= 1], claim=in_sparse_ball(E @ x, k))
def padded_in_ball(proof: Proof) -> None:
    proof.conclude(by=[norm0_padded(M=M, x=x), norm_padded(M=M, x=x)])


@lemma(assuming=[*sizes, norm0(theta) <= k], claim=abs(dot(theta, A @ theta)) <= RIP(k, A) * norm(theta) ** 2)
def sparse_quadratic_bound(proof: Proof) -> None:
    proof.obtain(M, sparse_has_support(v=theta))
    proof.use(block_le_rip)
    proof.use(norm_subvector(v=theta))
    proof.calc(
        abs(dot(theta, A @ theta)),
        equals(abs(dot(theta[M], A[M] @ theta[M]))),
        le(norm_op(A[M]) * norm(theta[M]) ** 2, by=quadratic_bound(v=theta[M], S=A[M])),
        le(RIP(k, A) * norm(theta) ** 2),
    )


quadratic_le_rip = evident(
    "quadratic_le_rip",
    assuming=[*sizes, in_sparse_ball(theta, k)],
    claim=abs(dot(theta, A @ theta)) <= RIP(k, A),
    by=[sparse_quadratic_bound(theta=theta, A=A, k=k), norm(theta) ** 2 <= 1],
)


@lemma(assuming=[*sizes, in_sparse_ball(theta, k)], claim=abs(dot(theta, g)) <= D(k, g))
def dot_le_d(proof: Proof) -> None:
    proof.obtain(M, sparse_has_support(v=theta))
    proof.use(part_le_d)
    proof.use(norm_subvector(v=theta))
    proof.calc(
        abs(dot(theta, g)),
        equals(abs(dot(theta[M], g[M]))),
        le(norm(theta[M]) * norm(g[M]), by=cauchy_schwarz(theta[M], g[M])),
        le(1 * D(k, g)),
    )


@lemma(
    assuming=[*sizes, symmetric(A), ForAll(theta, in_sparse_ball(theta, k), abs(dot(theta, A @ theta)) <= c)],
    claim=RIP(k, A) <= c,
)
def rip_le_of_ball(proof: Proof) -> None:
    with proof.show(norm_op(A[M]) <= c, for_all=[M], assuming=[in_models(M, k)]):
        proof.obtain(x, norm_op_eigenvector(S=A[M]))
        proof.use(padded_in_ball)
        proof.have(abs(dot(E @ x, A @ (E @ x))) <= c)
        for value in (norm_op(A[M]), -norm_op(A[M])):
            with proof.case(Eq(A[M] @ x, value * x)):
                proof.use(at_eigenvector(S=A[M], v=x, c=value))
    proof.conclude(by=rip_le)


@lemma(assuming=[*sizes, ForAll(theta, in_sparse_ball(theta, k), dot(theta, g) <= c)], claim=D(k, g) <= c)
def d_le_of_ball(proof: Proof) -> None:
    with proof.show(norm(g[M]) <= c, for_all=[M], assuming=[in_models(M, k)]):
        with proof.case(norm(g[M]) > 0):
            direction = g[M] / norm(g[M])
            proof.use(padded_in_ball(x=direction))
            proof.have(dot(E @ direction, g) <= c)
            proof.conclude(by=norm_squared(g[M]))
        with proof.case(Eq(norm(g[M]), 0)):
            proof.use(padded_in_ball(x=0 * g[M]))
            proof.have(dot(E @ (0 * g[M]), g) <= c)
    proof.conclude(by=d_le)


@lemma(assuming=sizes, claim=RIP(k, A + B) <= RIP(k, A) + RIP(k, B))
def rip_triangle(proof: Proof) -> None:
    with proof.show(norm_op((A + B)[M]) <= RIP(k, A) + RIP(k, B), for_all=[M], assuming=[in_models(M, k)]):
        proof.conclude(by=[norm_op_triangle(A[M], B[M]), block_le_rip(A=A, M=M, k=k), block_le_rip(A=B, M=M, k=k)])
    proof.conclude(by=rip_le)


@lemma(assuming=sizes, claim=D(k, g + h) <= D(k, g) + D(k, h))
def d_triangle(proof: Proof) -> None:
    with proof.show(norm((g + h)[M]) <= D(k, g) + D(k, h), for_all=[M], assuming=[in_models(M, k)]):
        proof.conclude(by=[triangle(g[M], h[M]), part_le_d(g=g, M=M, k=k), part_le_d(g=h, M=M, k=k)])
    proof.conclude(by=d_le)


@lemma(assuming=[*sizes, sparse], claim=Lam(k, A) <= rayleigh_quotient)
def lambda_le_quotient(proof: Proof) -> None:
    proof.use(quotients_bounded)
    proof.conclude(by=[Lam, inf_le(where=Lambda(theta, sparse), f=Lambda(theta, rayleigh_quotient), t=theta)])


@lemma(assuming=[p >= 1, in_models(M, k)], claim=Lam(k, A) * norm(x) ** 2 <= dot(x, A[M] @ x))
def block_coercive(proof: Proof) -> None:
    with proof.case(norm(x) > 0):
        same = proof.use(norm_padded)
        proof.use(norm0_padded)
        proof.use(nonzero_of_norm(E @ x))
        proof.use(lambda_le_quotient(theta=E @ x))
        proof.have(Eq(dot(E @ x, A @ (E @ x)) / norm(E @ x) ** 2, dot(x, A[M] @ x) / norm(x) ** 2), by=rewriting(same))
        proof.have(Lam(k, A) <= dot(x, A[M] @ x) / norm(x) ** 2)
    with proof.case(Eq(norm(x), 0)):
        proof.conclude(by=quadratic_bound(v=x, S=A[M]))


@lemma(
    assuming=[*sizes, ForAll(theta, norm0(theta) <= k, c * norm(theta) ** 2 <= dot(theta, A @ theta))],
    claim=c <= Lam(k, A),
)
def le_lambda(proof: Proof) -> None:
    proof.use(quotients_bounded)
    with proof.show(c <= rayleigh_quotient, for_all=[theta], assuming=[sparse]):
        proof.use(norm_positive(theta))
        proof.have(c * norm(theta) ** 2 <= dot(theta, A @ theta))
    proof.conclude(by=[Lam, le_inf(where=Lambda(theta, sparse), f=Lambda(theta, rayleigh_quotient), y=c)])


least_eigenvalue = Inf(N, in_models(N, k), lambda_min(A[N]))


@lemma(assuming=[*sizes, symmetric(A)], claim=Eq(Lam(k, A), least_eigenvalue), use="computable")
def lambda_by_blocks(proof: Proof) -> None:
    """Λ is the least eigenvalue of a block of size at most k."""
    with proof.show(Lam(k, A) <= lambda_min(A[M]), for_all=[M], assuming=[in_models(M, k)]):
        proof.use(le_lambda_min(S=A[M], c=Lam(k, A)), by=block_coercive)
    proof.have(Lam(k, A) <= least_eigenvalue, by=le_inf)
    bound = least_eigenvalue * norm(theta) ** 2 <= dot(theta, A @ theta)
    with proof.show(bound, for_all=[theta], assuming=[norm0(theta) <= k]):
        proof.obtain(M, sparse_has_support(v=theta))
        proof.have(least_eigenvalue <= lambda_min(A[M]), by=inf_le(t=M))
        proof.have(Eq(norm(theta), norm(theta[M])), by=norm_padded(M=M, x=theta[M]))
        proof.calc(
            least_eigenvalue * norm(theta) ** 2,
            le(lambda_min(A[M]) * norm(theta[M]) ** 2),
            le(dot(theta[M], A[M] @ theta[M]), by=rayleigh_lower(S=A[M], v=theta[M])),
            equals(dot(theta, A @ theta)),
        )
    proof.use(le_lambda(c=least_eigenvalue))


@lemma(assuming=[*sizes, symmetric(A), blocks_invertible(k, A), Lam(k, A) >= 0], claim=Lam(k, A) > 0)
def lambda_positive(proof: Proof) -> None:
    """Λ is an eigenvalue of some block, so it is not 0 when the blocks are invertible."""
    proof.obtain(M, best_subset(where=Lambda(N, in_models(N, k)), f=Lambda(N, -lambda_min(A[N]))))
    proof.have(lambda_min(A[M]) <= least_eigenvalue, by=le_inf)
    proof.have(least_eigenvalue <= lambda_min(A[M]), by=inf_le(t=M))
    proof.use(lambda_by_blocks)
    proof.use(lambda_min_nonzero(S=A[M]))


@lemma(assuming=[k >= 0], claim=Exists(theta, in_sparse_ball(theta, k)))
def ball_inhabited(proof: Proof) -> None:
    proof.witness(zeros(p, 1))
    proof.use(norm0_zero)


@lemma(assuming=[p >= 1, between(1, j, k)], claim=RIP(j, A) <= RIP(k, A))
def rip_monotone(proof: Proof) -> None:
    with proof.show(norm_op(A[M]) <= RIP(k, A), for_all=[M], assuming=[in_models(M, j)]):
        proof.use(block_le_rip)
    proof.conclude(by=rip_le)


@lemma(assuming=[p >= 1, between(1, j, k)], claim=Lam(k, A) <= Lam(j, A))
def lambda_antitone(proof: Proof) -> None:
    smaller = And(Ne(theta, zeros(p, 1)), norm0(theta) <= j)
    proof.use(quotients_bounded(k=j))
    with proof.show(Lam(k, A) <= rayleigh_quotient, for_all=[theta], assuming=[smaller]):
        proof.use(lambda_le_quotient)
    proof.use(le_inf(where=Lambda(theta, smaller), f=Lambda(theta, rayleigh_quotient), y=Lam(k, A)))
    proof.have(Eq(Lam(j, A), Inf(theta, smaller, rayleigh_quotient)), by=Lam)
