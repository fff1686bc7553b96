"""The Frobenius norm, and how it, the operator norm and the largest entry bound one another."""

from derivations.library import coordinates, entrywise, norms, order, sums, suprema, vector_norms
from derivations.tactics import Proof, evident, le, lemma, rewriting
from derivations.terms import (
    INT,
    Eq,
    ForAll,
    Lambda,
    Mat,
    MaxOver,
    Sum,
    Term,
    Var,
    Vec,
    between,
    define,
    dot,
    norm,
    norm1,
    norm_inf,
    norm_max,
    norm_op,
    sqrt,
    trace,
    unit,
    variables,
)

i, j, p, q, r = variables("i j p q r", INT)
A, B = variables("A B", Mat(p, q))
C, u, x = Var("C", Mat(q, r)), Var("u", Vec(p)), Var("x", Vec(q))
a, b, c = variables("a b c")

norm_frobenius = define(
    "norm_frobenius",
    [A],
    sqrt(trace(A.T @ A)),
    text="‖#1‖_F",
    latex=r"\lVert #1\rVert_F",
    doc="The Frobenius norm: the root of the sum of the squared entries.",
)


def _by_columns(matrix: Term) -> Term:
    return Sum(j, 1, matrix.cols, norm(matrix @ unit(matrix.cols, j)) ** 2)


@lemma(claim=Eq(trace(A.T @ A), _by_columns(A)))
def trace_by_columns(proof: Proof) -> None:
    proof.conclude(by=[trace, rewriting(norms.norm_squared)])


gram_trace_nonnegative = evident(
    "gram_trace_nonnegative", claim=trace(A.T @ A) >= 0, by=trace_by_columns(A), use="auto"
)


@lemma(
    claim=(norm_frobenius(A) >= 0) & Eq(norm_frobenius(A) ** 2, trace(A.T @ A)),
    use="auto",
    triggers=[norm_frobenius(A)],
)
def frobenius_squared(proof: Proof) -> None:
    proof.use(gram_trace_nonnegative(A))
    proof.conclude(by=norm_frobenius)


@lemma(claim=Eq(norm_frobenius(A) ** 2, Sum(j, 1, q, Sum(i, 1, p, A[i, j] ** 2))))
def frobenius_by_entries(proof: Proof) -> None:
    column = A @ unit(q, j)
    proof.have(
        Eq(norm(column) ** 2, Sum(i, 1, p, A[i, j] ** 2)),
        for_all=[j],
        by=[norms.norm_squared(column), coordinates.dot_coordinates(column, column)],
    )
    proof.use(sums.sum_congruence(m=1, n=q, f=Lambda(j, norm(column) ** 2), g=Lambda(j, Sum(i, 1, p, A[i, j] ** 2))))
    proof.conclude(by=[trace_by_columns(A), frobenius_squared(A)])


@lemma(claim=Eq(norm_frobenius(A.T), norm_frobenius(A)))
def frobenius_transposed(proof: Proof) -> None:
    swap = sums.sum_swap(m=1, n=p, r=1, s=q, h=Lambda([i, j], A[i, j] ** 2))
    proof.have(
        Eq(norm_frobenius(A.T) ** 2, norm_frobenius(A) ** 2),
        by=[frobenius_by_entries(A), frobenius_by_entries(A.T), swap],
    )


@lemma(claim=norm_op(A) <= norm_frobenius(A))
def norm_op_le_frobenius(proof: Proof) -> None:
    row, size = A.T @ unit(p, j), norm_frobenius(A)
    with proof.show(norm(A @ x) <= size * norm(x), for_all=[x]):
        with proof.show((A @ x)[j] ** 2 <= norm(x) ** 2 * norm(row) ** 2, for_all=[j]):
            proof.use(norms.cauchy_schwarz(row, x))
            proof.use(order.square_le_square(a=dot(row, x), b=norm(row) * norm(x)))
        proof.use(sums.sum_le_sum(m=1, n=p, f=Lambda(j, (A @ x)[j] ** 2), g=Lambda(j, norm(x) ** 2 * norm(row) ** 2)))
        proof.have(
            Eq(size**2, _by_columns(A.T)), by=[frobenius_transposed(A), trace_by_columns(A.T), frobenius_squared(A.T)]
        )
        proof.have(
            norm(A @ x) ** 2 <= norm(x) ** 2 * size**2,
            by=[norms.norm_squared(A @ x), coordinates.dot_coordinates(A @ x, A @ x)],
        )
        proof.use(order.le_of_square_le(a=norm(A @ x), b=size * norm(x)))
    proof.use(norms.norm_op_le(A=A, c=size))


@lemma(claim=norm_frobenius(A @ C) <= norm_op(A) * norm_frobenius(C))
def frobenius_of_product(proof: Proof) -> None:
    column = C @ unit(r, j)
    with proof.show(norm(A @ column) ** 2 <= norm_op(A) ** 2 * norm(column) ** 2, for_all=[j]):
        proof.use(norms.operator_bound(A=A, x=column))
        proof.use(order.square_le_square(a=norm(A @ column), b=norm_op(A) * norm(column)))
    proof.use(
        sums.sum_le_sum(m=1, n=r, f=Lambda(j, norm(A @ column) ** 2), g=Lambda(j, norm_op(A) ** 2 * norm(column) ** 2))
    )
    for one in (C, A @ C):
        proof.have(Eq(norm_frobenius(one) ** 2, _by_columns(one)), by=[trace_by_columns(one), frobenius_squared(one)])
    proof.use(order.le_of_square_le(a=norm_frobenius(A @ C), b=norm_op(A) * norm_frobenius(C)))


@lemma(assuming=[q >= 0], claim=norm_frobenius(A) <= sqrt(q) * norm_op(A))
def frobenius_le_norm_op(proof: Proof) -> None:
    column = A @ unit(q, j)
    with proof.show(norm(column) ** 2 <= norm_op(A) ** 2, for_all=[j], assuming=[between(1, j, q)]):
        proof.use(norms.stretch_le_norm_op(A=A, y=unit(q, j)), by=norms.norm_unit(p=q, j=j))
    proof.use(sums.sum_le_sum(m=1, n=q, f=Lambda(j, norm(column) ** 2), g=Lambda(j, norm_op(A) ** 2)))
    proof.have(norm_frobenius(A) ** 2 <= q * norm_op(A) ** 2, by=[trace_by_columns(A), frobenius_squared(A)])
    proof.use(order.le_of_square_le(a=norm_frobenius(A), b=sqrt(q) * norm_op(A)))


@lemma(
    claim=Eq(
        trace((a * A + b * B).T @ (a * A + b * B)),
        a**2 * trace(A.T @ A) + 2 * a * b * trace(A.T @ B) + b**2 * trace(B.T @ B),
    )
)
def gram_trace_expands(proof: Proof) -> None:
    proof.conclude(by=trace)


@lemma(claim=abs(trace(A.T @ B)) <= norm_frobenius(A) * norm_frobenius(B))
def trace_cauchy_schwarz(proof: Proof) -> None:
    aa, ab, bb = norm_frobenius(A) ** 2, trace(A.T @ B), norm_frobenius(B) ** 2
    with proof.show(a**2 * aa + 2 * a * b * ab + b**2 * bb >= 0, for_all=[a, b]) as quadratic:
        proof.conclude(by=[gram_trace_expands(a=a, b=b, A=A, B=B), gram_trace_nonnegative(a * A + b * B)])
    proof.have(ab**2 <= aa * bb, by=[quadratic(-ab, aa), quadratic(bb, -ab), quadratic(-ab, 1)])
    proof.conclude(by=order.le_of_square_le(a=abs(ab), b=norm_frobenius(A) * norm_frobenius(B)))


@lemma(claim=norm_frobenius(A + B) <= norm_frobenius(A) + norm_frobenius(B))
def frobenius_triangle(proof: Proof) -> None:
    bound = norm_frobenius(A) + norm_frobenius(B)
    proof.have(
        norm_frobenius(A + B) ** 2 <= bound**2, by=[gram_trace_expands(a=1, b=1, A=A, B=B), trace_cauchy_schwarz(A, B)]
    )
    proof.use(order.le_of_square_le(a=norm_frobenius(A + B), b=bound))


@lemma(claim=Eq(norm_frobenius(c * A), abs(c) * norm_frobenius(A)))
def frobenius_scaled(proof: Proof) -> None:
    proof.have(Eq(norm_frobenius(c * A) ** 2, c**2 * norm_frobenius(A) ** 2), by=gram_trace_expands(a=c, b=0, A=A, B=A))


@lemma(claim=norm_op(A.T) <= norm_op(A))
def norm_op_transposed(proof: Proof) -> None:
    with proof.show(norm(A.T @ u) <= norm_op(A) * norm(u), for_all=[u]):
        proof.have(
            norm(A.T @ u) ** 2 <= norm_op(A) * norm(u) * norm(A.T @ u),
            by=[norms.norm_squared(A.T @ u), norms.bilinear_bound(u=u, A=A, x=A.T @ u)],
        )
    proof.use(norms.norm_op_le(A=A.T, c=norm_op(A)))


filled = [p >= 1, q >= 1]


@lemma(
    assuming=[*filled, ForAll([i, j], between(1, i, p), between(1, j, q), abs(A[i, j]) <= c)], claim=norm_max(A) <= c
)
def norm_max_le(proof: Proof) -> None:
    proof.use(suprema.max_le(m=1, n=q, a=Lambda(j, abs(A[r, j])), y=c), for_all=[r], assuming=[between(1, r, p)])
    proof.use(suprema.max_le(m=1, n=p, a=Lambda(i, MaxOver(j, 1, q, abs(A[i, j]))), y=c))
    proof.conclude(by=norm_max)


@lemma(assuming=filled, claim=norm_max(A) <= norm_op(A))
def norm_max_le_norm_op(proof: Proof) -> None:
    with proof.show(abs(A[i, j]) <= norm_op(A), for_all=[i, j], assuming=[between(1, i, p), between(1, j, q)]):
        proof.use(norms.stretch_le_norm_op(A=A, y=unit(q, j)), by=norms.norm_unit(p=q, j=j))
        proof.use(norms.coordinate_le_norm(v=A @ unit(q, j), j=i))
    proof.use(norm_max_le(A=A, c=norm_op(A)))


@lemma(assuming=filled, claim=norm_inf(A @ x) <= norm_max(A) * norm1(x))
def norm_inf_of_product(proof: Proof) -> None:
    with proof.show(abs((A @ x)[i]) <= norm_max(A) * norm1(x), for_all=[i], assuming=[between(1, i, p)]):
        proof.use(entrywise.entry_le_norm_max(A=A, i=i, j=j), for_all=[j], assuming=[between(1, j, q)])
        proof.use(entrywise.hoelder_l1(u=A.T @ unit(p, i), v=x, c=norm_max(A)))
    proof.use(entrywise.norm_inf_le(v=A @ x, c=norm_max(A) * norm1(x)))


@lemma(assuming=filled, claim=abs(dot(u, A @ x)) <= norm_max(A) * norm1(u) * norm1(x))
def bilinear_by_entries(proof: Proof) -> None:
    proof.calc(
        abs(dot(u, A @ x)),
        le(norm_inf(A @ x) * norm1(u), by=vector_norms.hoelder_one_infinity(A @ x, u)),
        le(norm_max(A) * norm1(x) * norm1(u), by=norm_inf_of_product(A=A, x=x)),
    )


@lemma(assuming=filled, claim=norm_frobenius(A) <= sqrt(p) * sqrt(q) * norm_max(A))
def frobenius_le_norm_max(proof: Proof) -> None:
    with proof.show(Sum(i, 1, p, A[i, j] ** 2) <= p * norm_max(A) ** 2, for_all=[j], assuming=[between(1, j, q)]):
        with proof.show(A[i, j] ** 2 <= norm_max(A) ** 2, for_all=[i], assuming=[between(1, i, p)]):
            proof.use(entrywise.entry_le_norm_max(A=A, i=i, j=j))
            proof.use(order.square_le_square(a=A[i, j], b=norm_max(A)))
        proof.use(sums.sum_le_constant(m=1, n=p, f=Lambda(i, A[i, j] ** 2), c=norm_max(A) ** 2))
    proof.use(sums.sum_le_constant(m=1, n=q, f=Lambda(j, Sum(i, 1, p, A[i, j] ** 2)), c=p * norm_max(A) ** 2))
    proof.use(frobenius_by_entries(A))
    proof.use(order.le_of_square_le(a=norm_frobenius(A), b=sqrt(p) * sqrt(q) * norm_max(A)))
