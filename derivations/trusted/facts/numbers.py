"""Choice, and the real numbers: suprema, finite sums, powers and the exponential."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import BOOL, INT, REAL, TYPE, Fun, Var, variables
from derivations.trusted.terms.functions import PI, exp
from derivations.trusted.terms.logic import Choose, Eq, Exists, ForAll
from derivations.trusted.terms.scalars import Bounded, Sum, Sup

i, m, n = variables("i m n", INT)
x, y = variables("x y")
T = Var("T", TYPE)
s, t = variables("s t", T)
wanted, where = variables("wanted where", Fun(T, BOOL))

choice = Fact(
    "choice",
    assuming=[Exists(t, wanted(t))],
    claim=wanted(Choose(t, wanted(t))),
    source="the axiom of choice",
    book=books.HALMOS,
)

# Completeness. Induction follows from it.
f = Var("f", Fun(T, REAL))
le_sup = Fact(
    "le_sup",
    assuming=[where(t), Bounded(s, where(s), f(s))],
    claim=f(t) <= Sup(s, where(s), f(s)),
    source="completeness of the real numbers: the supremum is an upper bound",
    book=books.RUDIN,
)
sup_le = Fact(
    "sup_le",
    assuming=[Exists(s, where(s)), ForAll(s, where(s), f(s) <= y)],
    claim=Sup(s, where(s), f(s)) <= y,
    source="completeness of the real numbers: the supremum is the least upper bound",
    book=books.RUDIN,
)

# Sums and powers. Their algebraic laws are part of the kernel's ring rule.
f = Var("f", Fun(INT, REAL))
sum_empty = Fact(
    "sum_empty",
    assuming=[n < m],
    claim=Eq(Sum(i, m, n, f(i)), 0),
    source="the empty sum",
    book=books.TAO,
)
sum_last = Fact(
    "sum_last",
    assuming=[m <= n],
    claim=Eq(Sum(i, m, n, f(i)), Sum(i, m, n - 1, f(i)) + f(n)),
    source="the recursive definition of a finite sum",
    book=books.TAO,
)
power_step = Fact(
    "power_step",
    assuming=[n >= 0],
    claim=Eq(x ** (n + 1), x**n * x),
    source="the recursive definition of a whole power",
    book=books.TAO,
)
exp_above_tangent = Fact(
    "exp_above_tangent",
    claim=1 + x <= exp(x),
    source="the inequality 1 + x ≤ exp(x)",
    book=books.CORMEN,
)
basel = Fact(
    "basel",
    claim=Sum(i, 1, n, 1 / i**2) <= PI**2 / 6,
    source="Euler's sum of the inverse squares, π²/6",
    book=books.AIGNER_ZIEGLER,
)
