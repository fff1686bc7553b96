"""The Euclidean norm and the operator norm. That a norm takes out |c| from c·x is part of the ring rule."""

from derivations.library.coordinates import dot_coordinates, vector_extensionality
from derivations.library.order import le_of_square_le, square_le_square
from derivations.library.powers import le_sqrt
from derivations.library.sums import sum_le_sum
from derivations.library.suprema import bounded_by, le_sup, sup_le
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    INT,
    Eq,
    Exists,
    ForAll,
    Lambda,
    Mat,
    Ne,
    Sum,
    Var,
    Vec,
    between,
    dot,
    norm,
    norm_op,
    sqrt,
    symmetric,
    unit,
    variables,
    zeros,
)

i, j, p, q, r = variables("i j p q r", INT)
u, v = variables("u v", Vec(p))
x, y = variables("x y", Vec(q))
A, B = variables("A B", Mat(p, q))
C, S, c = Var("C", Mat(q, r)), Var("S", Mat(p, p)), Var("c")

dot_self_nonnegative = evident("dot_self_nonnegative", claim=dot(v, v) >= 0, by=dot_coordinates(v, v), use="auto")
norm_nonnegative = evident("norm_nonnegative", claim=norm(v) >= 0, by=norm, use="auto")
norm_squared = evident("norm_squared", claim=Eq(norm(v) ** 2, dot(v, v)), by=norm)
norm_scaled = evident("norm_scaled", claim=Eq(norm(c * v), abs(c) * norm(v)))


@lemma(claim=abs(dot(u, v)) <= norm(u) * norm(v))
def cauchy_schwarz(proof: Proof) -> None:
    a, b = variables("a b")
    uu, uv, vv = norm(u) ** 2, dot(u, v), norm(v) ** 2
    with proof.show(a**2 * uu - 2 * a * b * uv + b**2 * vv >= 0, for_all=[a, b]) as quadratic:
        proof.conclude(by=[dot_self_nonnegative(a * u - b * v), rewriting(norm_squared)])
    proof.have(uv**2 <= uu * vv, by=[quadratic(uv, uu), quadratic(vv, uv), quadratic(uv, 1)])
    proof.conclude(by=le_of_square_le(a=abs(uv), b=norm(u) * norm(v)))


@lemma(assuming=[between(1, j, p)], claim=Eq(norm(unit(p, j)), 1))
def norm_unit(proof: Proof) -> None:
    proof.have(Eq(norm(unit(p, j)) ** 2, 1), by=norm_squared(unit(p, j)))


coordinate_le_norm = evident(
    "coordinate_le_norm",
    assuming=[between(1, j, p)],
    claim=abs(v[j]) <= norm(v),
    by=[cauchy_schwarz(u=unit(p, j), v=v), norm_unit(p=p, j=j)],
)


@lemma(assuming=[norm(v) <= 0], claim=Eq(v, zeros(p, 1)))
def zero_of_norm(proof: Proof) -> None:
    proof.have(ForAll(j, between(1, j, p), Eq(v[j], 0)), by=coordinate_le_norm)
    proof.conclude(by=vector_extensionality)


@lemma(assuming=[Eq(v, zeros(p, 1))], claim=Eq(norm(v), 0))
def norm_of_zero(proof: Proof) -> None:
    proof.conclude(by=rewriting(proof.have(Eq(v, zeros(p, 1)))))


nonzero_of_norm = evident("nonzero_of_norm", assuming=[norm(v) > 0], claim=Ne(v, zeros(p, 1)), by=norm_of_zero(v))
norm_positive = evident("norm_positive", assuming=[Ne(v, zeros(p, 1))], claim=norm(v) > 0, by=zero_of_norm(v))


@lemma(claim=norm(u + v) <= norm(u) + norm(v))
def triangle(proof: Proof) -> None:
    proof.have(
        norm(u + v) ** 2 <= (norm(u) + norm(v)) ** 2,
        by=[norm_squared(u + v), norm_squared(u), norm_squared(v), cauchy_schwarz(u, v)],
    )
    proof.conclude(by=le_of_square_le)


triangle_difference = evident("triangle_difference", claim=norm(u - v) <= norm(u) + norm(v), by=triangle(u, -v))
reverse_triangle = evident(
    "reverse_triangle", claim=abs(norm(u) - norm(v)) <= norm(u - v), by=[triangle(u - v, v), triangle(v - u, u)]
)


in_ball, stretch = Lambda(x, norm(x) <= 1), Lambda(x, norm(A @ x))


@lemma(assuming=[norm(y) <= 1], claim=norm(A @ y) <= norm_op(A))
def stretch_le_norm_op(proof: Proof) -> None:
    """The supremum is finite, by the Cauchy-Schwarz inequality for each row."""
    row = A.T @ unit(p, i)
    rows = Sum(i, 1, p, norm(row) ** 2)
    with proof.show(norm(A @ x) <= sqrt(rows), for_all=[x], assuming=[norm(x) <= 1]):
        with proof.show((A @ x)[i] * (A @ x)[i] <= norm(row) ** 2, for_all=[i]):
            proof.calc(abs((A @ x)[i]), le(norm(row) * norm(x), by=cauchy_schwarz(row, x)), le(norm(row) * 1))
            proof.use(square_le_square(a=(A @ x)[i], b=norm(row)))
        proof.use(sum_le_sum(m=1, n=p, f=Lambda(i, (A @ x)[i] * (A @ x)[i]), g=Lambda(i, norm(row) ** 2)))
        proof.use(le_sqrt(y=norm(A @ x), x=rows), by=[norm_squared(A @ x), dot_coordinates(A @ x, A @ x)])
    proof.use(bounded_by(where=in_ball, f=stretch, y=sqrt(rows)))
    proof.conclude(by=[norm_op, le_sup(where=in_ball, f=stretch, t=y)])


norm_op_nonnegative = evident(
    "norm_op_nonnegative", claim=norm_op(A) >= 0, by=stretch_le_norm_op(A=A, y=zeros(q, 1)), use="auto"
)


@lemma(claim=norm(A @ x) <= norm_op(A) * norm(x))
def operator_bound(proof: Proof) -> None:
    with proof.case(norm(x) > 0):
        proof.use(stretch_le_norm_op(y=x / norm(x)))
        proof.have(norm(x) * norm(A @ (x / norm(x))) <= norm(x) * norm_op(A))
    with proof.case(norm(x) <= 0):
        proof.conclude(by=rewriting(proof.use(zero_of_norm(x))))


@lemma(assuming=[c >= 0, ForAll(x, norm(A @ x) <= c * norm(x))], claim=norm_op(A) <= c)
def norm_op_le(proof: Proof) -> None:
    with proof.show(Exists(x, in_ball(x))):
        proof.witness(zeros(q, 1))
    with proof.show(norm(A @ y) <= c, for_all=[y], assuming=[norm(y) <= 1]):
        proof.calc(norm(A @ y), le(c * norm(y)), le(c * 1))
    proof.conclude(by=[norm_op, sup_le(where=in_ball, f=stretch, y=c)])


@lemma(claim=abs(dot(u, A @ x)) <= norm_op(A) * norm(u) * norm(x))
def bilinear_bound(proof: Proof) -> None:
    proof.calc(
        abs(dot(u, A @ x)),
        le(norm(u) * norm(A @ x), by=cauchy_schwarz(u, A @ x)),
        le(norm(u) * (norm_op(A) * norm(x)), by=operator_bound(A, x)),
    )


quadratic_bound = evident(
    "quadratic_bound", claim=abs(dot(v, S @ v)) <= norm_op(S) * norm(v) ** 2, by=bilinear_bound(u=v, A=S, x=v)
)


@lemma(claim=norm_op(A + B) <= norm_op(A) + norm_op(B))
def norm_op_triangle(proof: Proof) -> None:
    with proof.show(norm((A + B) @ x) <= (norm_op(A) + norm_op(B)) * norm(x), for_all=[x]):
        proof.conclude(by=[triangle(A @ x, B @ x), operator_bound(A, x), operator_bound(B, x)])
    proof.conclude(by=norm_op_le)


@lemma(claim=norm_op(A @ C) <= norm_op(A) * norm_op(C))
def norm_op_product(proof: Proof) -> None:
    z = Var("z", Vec(r))
    with proof.show(norm(A @ C @ z) <= norm_op(A) * norm_op(C) * norm(z), for_all=[z]):
        proof.calc(
            norm(A @ C @ z),
            le(norm_op(A) * norm(C @ z), by=operator_bound(A, C @ z)),
            le(norm_op(A) * (norm_op(C) * norm(z)), by=operator_bound(C, z)),
        )
    proof.conclude(by=norm_op_le)


@lemma(claim=norm_op(u @ x.T) <= norm(u) * norm(x))
def norm_op_outer(proof: Proof) -> None:
    with proof.show(norm(u @ x.T @ y) <= norm(u) * norm(x) * norm(y), for_all=[y]):
        proof.conclude(by=cauchy_schwarz(x, y))
    proof.conclude(by=norm_op_le)


@lemma(assuming=[symmetric(S), c >= 0, ForAll(v, abs(dot(v, S @ v)) <= c * norm(v) ** 2)], claim=norm_op(S) <= c)
def norm_op_le_of_quadratic(proof: Proof) -> None:
    """The norm of a symmetric matrix is bounded by its quadratic form, by polarisation."""
    with proof.show(norm(S @ u) <= c * norm(u), for_all=[u]):
        a, b = norm(S @ u), norm(u)
        plus, minus = a * u + b * (S @ u), a * u - b * (S @ u)
        for w in (plus, minus):
            proof.have(abs(dot(w, S @ w)) <= c * norm(w) ** 2)
        squares = norm(plus) ** 2 + norm(minus) ** 2
        proof.have(Eq(squares, 4 * a**2 * b**2), by=[norm_squared(w) for w in (plus, minus, u, S @ u)])
        proof.calc(
            4 * a**3 * b,
            equals(4 * a * b * dot(S @ u, S @ u), by=norm_squared(S @ u)),
            le(c * squares),
            equals(4 * c * a**2 * b**2),
        )
        proof.use(operator_bound(S, u))
    proof.conclude(by=norm_op_le)
