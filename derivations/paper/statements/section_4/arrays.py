"""Triangular arrays, in which the rates of Sections 4 and 5 are stated.

Row n has its own measure Pn(n), dimension pn(n), model size kn(n), bound Kn(n) and data, in which Xn(n, i, j, ω) is
covariate j of observation i.
"""

from derivations.library.asymptotics import Eventually, order_one
from derivations.library.measurability import Omega
from derivations.library.stochastic_order import O_p, Pn
from derivations.paper.statements.section_2 import estimators_exist
from derivations.paper.statements.section_3.regression_map import lambda_n, strength_n
from derivations.paper.statements.symbols import F, K, P, X, Y, i, j, k, n, p, w
from derivations.terms import And, ForAll, Vector
from derivations.trusted.terms.core import INT, REAL, Events, Fun, Function, Lambda, Term, Var, substitute, variables

N = Var("N", INT)
pn, kn = variables("pn kn", Fun(INT, INT))
Kn, Fn = Var("Kn", Fun(INT, REAL)), Var("Fn", Function(INT, INT, Events(Omega)))
Xn, Yn = Var("Xn", Function(INT, INT, INT, Omega, REAL)), Var("Yn", Function(INT, INT, Omega, REAL))
ROW = {P: Pn(n), p: pn(n), k: kn(n), K: Kn(n), F: Fn(n), X: Lambda([i, w], Vector(j, pn(n), Xn(n, i, j, w))), Y: Yn(n)}
TRIANGULAR = (
    "$O_p$ refers to a triangular array, in which the measure, p, k and K vary with n and α is fixed. In every row "
    r"$1 \le k \le p$, and observation i is measurable for the i-th of some independent σ-algebras."
)


def in_row(term: Term) -> Term:
    """A term about one sample, for row n."""
    return substitute(term, ROW)


def in_every_row(*formulas: Term) -> Term:
    """The formulas about one sample hold in each row."""
    return ForAll(n, n >= 1, in_row(And(*formulas)))


def sequence(value: Term) -> Term:
    """A term about one sample, as a sequence in n."""
    return Lambda(n, in_row(value))


def estimation_order(value: Term, order: Term) -> Term:
    """All the estimators of row n exist, and a quantity built from them is O_p(order)."""
    return O_p(in_row(value), in_row(order), where=in_row(estimators_exist))


# Hypotheses on the array: 1/Λₙ(k) = O(1), S₂ = O(1), and p → ∞

nonsingular = [in_every_row(lambda_n > 0), order_one(sequence(1 / lambda_n))]
bounded_strength = order_one(sequence(strength_n))
p_grows = ForAll(N, Eventually(n, pn(n) >= N))
