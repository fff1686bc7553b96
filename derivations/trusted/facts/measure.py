"""Sigma-algebras, and the integral with respect to a probability measure."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import (
    BOOL,
    INT,
    REAL,
    TYPE,
    Events,
    Fun,
    Function,
    Lambda,
    Like,
    Measure,
    Term,
    Var,
    variables,
)
from derivations.trusted.terms.logic import And, Eq, Exists, ForAll, Not
from derivations.trusted.terms.probability import EXPECTATION, INTEGRABLE, MEASURABLE, events, has_set
from derivations.trusted.terms.scalars import Bounded, Sup

Omega = Var("Omega", TYPE)
w, F, P = Var("omega", Omega), Var("F", Events(Omega)), Var("P", Measure(Omega))
i, m, c = Var("i", INT), Var("m", INT), Var("c")
where = Var("where", Fun(INT, BOOL))
A, C = Var("A", Fun(Omega, BOOL)), Var("C", Function(INT, Omega, BOOL))
X, Y = variables("X Y", Fun(Omega, REAL))
Z = Var("Z", Function(INT, Omega, REAL))


def E(value: Like) -> Term:
    """The expectation of a term in the outcome `w`, under the measure `P`."""
    return EXPECTATION(P, Lambda(w, value))


def integrable(value: Like) -> Term:
    """A term in the outcome `w` is integrable for the measure `P`."""
    return INTEGRABLE(P, Lambda(w, value))


# Sigma-algebras. A union may be empty, so each has the empty set.
sets = Var("sets", Fun(A.type, BOOL))
complement, union = Lambda(w, Not(A(w))), Lambda(w, Exists(i, where(i), C(i, w)))
set_complement = Fact(
    "set_complement",
    assuming=[has_set(F, A)],
    claim=has_set(F, complement),
    source="a sigma-algebra is closed under complements",
    book=books.BILLINGSLEY,
)
set_union = Fact(
    "set_union",
    assuming=[ForAll(i, where(i), has_set(F, C(i)))],
    claim=has_set(F, union),
    source="a sigma-algebra is closed under countable unions",
    book=books.BILLINGSLEY,
)
sigma_algebra_exists = Fact(
    "sigma_algebra_exists",
    assuming=[ForAll(A, sets(A), sets(complement)), ForAll([where, C], ForAll(i, where(i), sets(C(i))), sets(union))],
    claim=Exists(F, ForAll(A, Eq(has_set(F, A), sets(A)))),
    source="a family of sets that is closed under complements and countable unions is a sigma-algebra",
    book=books.BILLINGSLEY,
)

# The integral.
integrable_constant = Fact(
    "integrable_constant",
    claim=integrable(c),
    source="a constant is integrable for a probability measure",
    book=books.BILLINGSLEY,
)
integrable_add = Fact(
    "integrable_add",
    assuming=[integrable(X(w)), integrable(Y(w))],
    claim=integrable(X(w) + Y(w)),
    source="integrable functions add",
    book=books.BILLINGSLEY,
)
integrable_scale = Fact(
    "integrable_scale",
    assuming=[integrable(X(w))],
    claim=integrable(c * X(w)),
    source="a multiple of an integrable function is integrable",
    book=books.BILLINGSLEY,
)
integrable_abs = Fact(
    "integrable_abs",
    assuming=[integrable(X(w))],
    claim=integrable(abs(X(w))),
    source="|X| is integrable if X is",
    book=books.BILLINGSLEY,
)
measurable_if_integrable = Fact(
    "measurable_if_integrable",
    assuming=[integrable(X(w))],
    claim=MEASURABLE(events(P), X),
    source="an integrable function is measurable, by definition",
    book=books.BILLINGSLEY,
)
integrable_if_dominated = Fact(
    "integrable_if_dominated",
    assuming=[MEASURABLE(events(P), X), integrable(Y(w)), ForAll(w, abs(X(w)) <= Y(w))],
    claim=integrable(X(w)),
    source="a measurable function that is dominated by an integrable one is integrable",
    book=books.BILLINGSLEY,
)
mean_constant = Fact(
    "mean_constant",
    claim=Eq(E(c), c),
    source="a probability measure has mass 1",
    book=books.BILLINGSLEY,
)
mean_add = Fact(
    "mean_add",
    assuming=[integrable(X(w)), integrable(Y(w))],
    claim=Eq(E(X(w) + Y(w)), E(X(w)) + E(Y(w))),
    source="linearity of expectation: sums",
    book=books.BILLINGSLEY,
)
mean_scale = Fact(
    "mean_scale",
    assuming=[integrable(X(w))],
    claim=Eq(E(c * X(w)), c * E(X(w))),
    source="linearity of expectation: multiples",
    book=books.BILLINGSLEY,
)
mean_le_mean = Fact(
    "mean_le_mean",
    assuming=[ForAll(w, X(w) <= Y(w)), integrable(X(w)), integrable(Y(w))],
    claim=E(X(w)) <= E(Y(w)),
    source="monotonicity of expectation",
    book=books.BILLINGSLEY,
)
monotone_convergence = Fact(
    "monotone_convergence",
    assuming=[
        ForAll(m, m >= 1, And(integrable(Z(m, w)), E(Z(m, w)) <= c, ForAll(w, Z(m, w) >= 0))),
        ForAll([m, w], m >= 1, Z(m, w) <= Z(m + 1, w)),
        ForAll(w, Bounded(m, m >= 1, Z(m, w)) & Eq(X(w), Sup(m, m >= 1, Z(m, w)))),
    ],
    claim=integrable(X(w)) & (E(X(w)) <= c),
    source="the monotone convergence theorem",
    book=books.BILLINGSLEY,
)
