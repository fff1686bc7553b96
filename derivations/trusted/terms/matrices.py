"""Index sets, vectors and matrices. Coordinates count from 1, and a vector is a matrix with one column."""

from __future__ import annotations

from derivations.trusted.terms.core import (
    BOOL,
    INT,
    REAL,
    Fun,
    Function,
    Lambda,
    Like,
    Mat,
    Set,
    Term,
    Var,
    Vec,
    fresh,
    variables,
)
from derivations.trusted.terms.logic import And, Choose, Eq, Exists, ForAll, If, Ne
from derivations.trusted.terms.notions import notion
from derivations.trusted.terms.scalars import MaxOver, Sum, Sup, between, integers, sqrt
from derivations.trusted.terms.signatures import declare, define

_i, _j, _p, _q, _r = variables("i j p q r", INT)
_M, _N = variables("M N", Set(_p))
_u, _v = variables("u v", Vec(_p))
_f, _h = Var("f", Fun(INT, REAL)), Var("f", Function(INT, INT, REAL))
_R, _U = variables("R U", Mat(_p, _p))
_A, _B, _S = Var("A", Mat(_p, _q)), Var("B", Mat(_q, _r)), Var("S", Mat(_p, _p))

member = declare("member", [_j, _M], BOOL, text="#1 ∈ #2", latex=r"#1\in #2", doc="False outside 1, ..., p.")
card = notion("card", [_M], Sum(_j, 1, _p, If(member(_j, _M), 1, 0)), text="|#1|", latex=r"\lvert #1\rvert")
subset = define(
    "subset",
    [_M, _N],
    ForAll(_j, between(1, _j, _p), member(_j, _M), member(_j, _N)),
    text="#1 ⊆ #2",
    latex=r"#1\subseteq #2",
)
INDEX_SET = declare(
    "index_set",
    [_p, Var("holds", Fun(INT, BOOL))],
    Set(_p),
    scope=lambda p, _: integers(lambda j: between(1, j, p), p),
    doc="The indices among 1, ..., p that meet a predicate.",
)

SCALE = declare("scale", [Var("c"), _A], Mat(_p, _q))
MATMUL = declare("matmul", [_A, _B], Mat(_p, _r))
TRANSPOSE = declare("transpose", [_A], Mat(_q, _p))
dot = declare("dot", [_u, _v], REAL)
zeros = declare("zeros", [_p, _q], Mat(_p, _q), text="0", latex="0")
identity = declare("identity", [_p], Mat(_p, _p), text="I", latex="I")
unit = declare(
    "unit",
    [_p, _j],
    Vec(_p),
    domain=lambda p, j: between(1, j, p),
    text="e(#2)",
    latex="e_{#2}",
    doc="The j-th coordinate vector of length p.",
)
COORDINATE = define("coordinate", [_v, _j], dot(unit(_p, _j), _v))
ENTRY = define("entry", [_A, _i, _j], dot(unit(_p, _i), _A @ unit(_q, _j)))


def _cells(rows: Term, cols: Term, _: Term) -> Term:
    row = fresh(INT, rows, cols)
    return Lambda(row, integers(lambda col: And(between(1, row, rows), between(1, col, cols)), row))


VECTOR = notion(
    "vector",
    [_p, _f],
    Sum(_j, 1, _p, _f(_j) * unit(_p, _j)),
    scope=lambda p, _: integers(lambda j: between(1, j, p), p),
)
MATRIX = notion("matrix", [_p, _q, _h], Sum(_i, 1, _p, unit(_p, _i) @ VECTOR(_q, _h(_i)).T), scope=_cells)


def IndexSet(index: Term, p: Like, condition: Term) -> Term:
    """The set of indices among 1, ..., p that meet the condition."""
    return INDEX_SET(p, Lambda(index, condition))


def Vector(index: Term, p: Like, value: Like) -> Term:
    """The vector of length p with these coordinates."""
    return VECTOR(p, Lambda(index, value))


def Matrix(row: Term, col: Term, rows: Like, cols: Like, value: Like) -> Term:
    """The matrix with these entries."""
    return MATRIX(rows, cols, Lambda([row, col], value))


position = define(
    "position",
    [_j, _M],
    Sum(_i, 1, _j, If(member(_i, _M), 1, 0)),
    doc="How many members of M are at most j. The least member has position 1.",
)
selection = notion(
    "selection",
    [_M],
    Matrix(_j, _r, _p, card(_M), If(And(member(_j, _M), Eq(position(_j, _M), _r)), 1, 0)),
    text="E(#1)",
    latex="E_{#1}",
    doc="The coordinate vectors of M as columns, in increasing order: it pads a vector with zeros.",
)
SUBVECTOR = define("subvector", [_v, _M], selection(_M).T @ _v)
SUBMATRIX = define("submatrix", [_S, _M], selection(_M).T @ _S @ selection(_M))

_inverts = And(Eq(_S @ _R, identity(_p)), Eq(_R @ _S, identity(_p)))
invertible = notion("invertible", [_S], Exists(_R, _inverts), text="#1 is invertible", latex=r"#1\text{ is invertible}")
inv = notion("inverse", [_S], If(invertible(_S), Choose(_R, _inverts), zeros(_p, _p)), domain=invertible)
symmetric = define("symmetric", [_S], Eq(_S.T, _S), text="#1 is symmetric", latex=r"#1\text{ is symmetric}")
positive_semidefinite = define(
    "positive_semidefinite",
    [_S],
    And(symmetric(_S), ForAll(_v, dot(_v, _S @ _v) >= 0)),
    text="#1 ⪰ 0",
    latex=r"#1\succeq 0",
)
positive_definite = define(
    "positive_definite",
    [_S],
    And(symmetric(_S), ForAll(_v, Ne(_v, zeros(_p, 1)), dot(_v, _S @ _v) > 0)),
    text="#1 ≻ 0",
    latex=r"#1\succ 0",
)
trace = define("trace", [_S], Sum(_j, 1, _p, _S[_j, _j]), text="tr(#1)", latex=r"\mathrm{tr}(#1)")
det = declare("det", [_S], REAL, text="det(#1)", latex=r"\det(#1)")
diagonalises = define(
    "diagonalises",
    [_U, _S, _f],
    And(
        Eq(_U.T @ _U, identity(_p)),
        Eq(_U @ _U.T, identity(_p)),
        ForAll(_i, between(1, _i, _p), Eq(_S @ _U @ unit(_p, _i), _f(_i) * _U @ unit(_p, _i))),
    ),
    doc="U is orthogonal, and its i-th column is an eigenvector of S with the eigenvalue f(i).",
)
is_spectrum = define(
    "is_spectrum",
    [_f, _S],
    And(ForAll([_i, _j], _i >= 1, _i <= _j, _j <= _p, _f(_j) <= _f(_i)), Exists(_U, diagonalises(_U, _S, _f))),
    doc="f(1) ≥ ... ≥ f(p) are the eigenvalues of S in an orthonormal basis of eigenvectors.",
)
eigenvalue = notion(
    "eigenvalue",
    [_S, _j],
    Choose(_f, is_spectrum(_f, _S))(_j),
    domain=lambda S, j: And(symmetric(S), between(1, j, S.rows)),
    text="λ(#2; #1)",
    latex=r"\lambda_{#2}(#1)",
    doc="The j-th largest eigenvalue of a symmetric matrix, counted with multiplicity.",
)
lambda_max = define("lambda_max", [_S], eigenvalue(_S, 1), text="λmax(#1)", latex=r"\lambda_{\max}(#1)")
lambda_min = define("lambda_min", [_S], eigenvalue(_S, _p), text="λmin(#1)", latex=r"\lambda_{\min}(#1)")
matrix_sqrt = notion(
    "matrix_sqrt",
    [_S],
    Choose(_R, And(positive_semidefinite(_R), Eq(_R @ _R, _S))),
    domain=positive_semidefinite,
    text="[#1]^(1/2)",
    latex="[#1]^{1/2}",
    doc="The positive semidefinite square root.",
)

norm = notion("norm", [_v], sqrt(dot(_v, _v)), text="‖#1‖₂", latex=r"\lVert #1\rVert_2", doc="The Euclidean norm.")
norm1 = define("norm1", [_v], Sum(_j, 1, _p, abs(_v[_j])), text="‖#1‖₁", latex=r"\lVert #1\rVert_1")
norm0 = define("norm0", [_v], Sum(_j, 1, _p, If(Eq(_v[_j], 0), 0, 1)), text="‖#1‖₀", latex=r"\lVert #1\rVert_0")
norm_inf = define("norm_inf", [_v], MaxOver(_j, 1, _p, abs(_v[_j])), text="‖#1‖∞", latex=r"\lVert #1\rVert_\infty")
norm_max = define(
    "norm_max",
    [_A],
    MaxOver(_i, 1, _p, MaxOver(_j, 1, _q, abs(_A[_i, _j]))),
    text="‖#1‖max",
    latex=r"\lVert #1\rVert_{\max}",
)
_x = Var("x", Vec(_q))
norm_op = notion(
    "norm_op",
    [_A],
    Sup(_x, norm(_x) <= 1, norm(_A @ _x)),
    text="‖#1‖op",
    latex=r"\lVert #1\rVert_{\mathrm{op}}",
    doc="The largest value of ‖A x‖₂ over the Euclidean unit ball.",
)
