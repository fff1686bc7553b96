"""Sets of indices, matrices and the spectral theorem. The laws of matrix algebra are part of the ring rule."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import BOOL, INT, REAL, Fun, Mat, Set, Var, variables
from derivations.trusted.terms.logic import And, Eq, Exists, ForAll, If
from derivations.trusted.terms.matrices import IndexSet, dot, is_spectrum, member, symmetric, unit
from derivations.trusted.terms.scalars import between

i, j, p, q = variables("i j p q", INT)
holds, f = Var("holds", Fun(INT, BOOL)), Var("f", Fun(INT, REAL))
M, N = variables("M N", Set(p))
A, B = variables("A B", Mat(p, q))
S = Var("S", Mat(p, p))

member_index_set = Fact(
    "member_index_set",
    claim=Eq(member(j, IndexSet(i, p, holds(i))), And(between(1, j, p), holds(j))),
    source="the axiom of specification: the set of the indices that have a property",
    book=books.HALMOS,
)
set_extensionality = Fact(
    "set_extensionality",
    assuming=[ForAll(j, between(1, j, p), Eq(member(j, M), member(j, N)))],
    claim=Eq(M, N),
    source="the axiom of extension: sets with the same members are equal",
    book=books.HALMOS,
)
matrix_extensionality = Fact(
    "matrix_extensionality",
    assuming=[ForAll([i, j], between(1, i, p), between(1, j, q), Eq(A[i, j], B[i, j]))],
    claim=Eq(A, B),
    source="equality of matrices, entry by entry",
    book=books.HORN_JOHNSON,
)
unit_coordinate = Fact(
    "unit_coordinate",
    assuming=[between(1, i, p), between(1, j, p)],
    claim=Eq(dot(unit(p, i), unit(p, j)), If(Eq(i, j), 1, 0)),
    source="the definition of the coordinate vectors",
    book=books.HORN_JOHNSON,
)
spectral_theorem = Fact(
    "spectral_theorem",
    assuming=[symmetric(S)],
    claim=Exists(f, is_spectrum(f, S)),
    source="the spectral theorem for real symmetric matrices",
    book=books.HORN_JOHNSON,
)
