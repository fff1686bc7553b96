"""The recursive definition of a finite product."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import INT, REAL, Fun, Var, variables
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.scalars import Product

i, m, n = variables("i m n", INT)
f = Var("f", Fun(INT, REAL))

product_empty = Fact(
    "product_empty",
    assuming=[n < m],
    claim=Eq(Product(i, m, n, f(i)), 1),
    source="the empty product",
    book=books.CORMEN,
)
product_last = Fact(
    "product_last",
    assuming=[m <= n],
    claim=Eq(Product(i, m, n, f(i)), Product(i, m, n - 1, f(i)) * f(n)),
    source="the recursive definition of a finite product",
    book=books.CORMEN,
)
