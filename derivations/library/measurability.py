"""Measurable functions and events. The automation proves measurability by following the shape of a formula."""

from derivations.library.logic import by_induction
from derivations.library.sums import sum_empty, sum_last, sum_zero, term_le_sum
from derivations.tactics import Claim, Proof, evident, fact, lemma, rewriting
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    TYPE,
    Eq,
    Events,
    Exists,
    ForAll,
    Fun,
    Function,
    If,
    Implies,
    Lambda,
    Max,
    Min,
    Not,
    Sum,
    Term,
    Var,
    between,
    defined,
    exp,
    variables,
)
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import MEASURABLE, coarser

Omega = Var("Omega", TYPE)
w = Var("omega", Omega)
F, G, H = variables("F G H", Events(Omega))
X, Y = variables("X Y", Fun(Omega, REAL))
A, B = variables("A B", Fun(Omega, BOOL))
Z, C = Var("Z", Function(INT, Omega, REAL)), Var("C", Function(INT, Omega, BOOL))
i, m, n, N = variables("i m n N", INT)
c = Var("c")


def indicator(event: Term) -> Term:
    """1 where the event holds, and 0 elsewhere."""
    return If(event, 1, 0)


def Measurable(outcome: Term, sigma_algebra: Term, value: Like) -> Term:
    """`value`, as a function of `outcome`, is measurable. An event is measurable when its indicator is."""
    return MEASURABLE(sigma_algebra, Lambda(outcome, value))


def measurable(value: Like) -> Term:
    return Measurable(w, F, value)


def event(holds: Term) -> Term:
    return measurable(indicator(holds))


_CLOSED = "measurable functions are closed under "
both = [measurable(X(w)), measurable(Y(w))]

coarser_if_measurable = fact(
    "coarser_if_measurable",
    assuming=[ForAll(X, Measurable(w, G, X(w)), Measurable(w, F, X(w)))],
    claim=coarser(G, F),
    source="a set is measurable exactly when its indicator is",
)
coarser_reflexive = evident("coarser_reflexive", claim=coarser(F, F), by=coarser_if_measurable(G=F, F=F), use="auto")
measurable_constant = fact("measurable_constant", claim=measurable(c), source="a constant is measurable", use="auto")
measurable_add = fact(
    "measurable_add", assuming=both, claim=measurable(X(w) + Y(w)), source=_CLOSED + "sums", use="auto"
)
measurable_mul = fact(
    "measurable_mul", assuming=both, claim=measurable(X(w) * Y(w)), source=_CLOSED + "products", use="auto"
)
measurable_exp = fact(
    "measurable_exp",
    assuming=both[:1],
    claim=measurable(exp(X(w))),
    source=_CLOSED + "continuous maps: exp",
    use="auto",
)
measurable_integer_power = fact(
    "measurable_integer_power",
    assuming=[measurable(X(w)), n >= 0],
    claim=measurable(X(w) ** n),
    source=_CLOSED + "continuous maps: whole powers",
    use="auto",
)
measurable_power = fact(
    "measurable_power",
    assuming=[measurable(X(w)), ForAll(w, defined(X(w) ** c))],
    claim=measurable(X(w) ** c),
    source=_CLOSED + "continuous maps: real powers, where they have a value",
    use="auto",
)
event_le = fact(
    "event_le",
    assuming=both,
    claim=event(X(w) <= Y(w)),
    source="{X ≤ Y} is an event if X and Y are measurable",
    use="auto",
)


@lemma(assuming=[measurable(Y(w)), ForAll(w, Eq(X(w), Y(w)))], claim=measurable(X(w)))
def measurable_if_equal(proof: Proof) -> None:
    proof.have(Eq(X, Y))


def _as(id_: str, assuming: list[Term], value: Term, equal: Term) -> Claim:
    """A function is measurable, since it equals one that the earlier rules show to be."""
    by = measurable_if_equal(X=Lambda(w, value), Y=Lambda(w, equal))
    return evident(id_, assuming=assuming, claim=measurable(value), by=by, use="auto")


in_A, in_B = indicator(A(w)), indicator(B(w))
measurable_neg = _as("measurable_neg", both[:1], -X(w), -1 * X(w))
event_not = _as("event_not", [event(A(w))], indicator(Not(A(w))), 1 - in_A)
event_and = _as("event_and", [event(A(w)), event(B(w))], indicator(A(w) & B(w)), in_A * in_B)
event_or = _as("event_or", [event(A(w)), event(B(w))], indicator(A(w) | B(w)), indicator(~(~A(w) & ~B(w))))
event_implies = _as(
    "event_implies", [event(A(w)), event(B(w))], indicator(Implies(A(w), B(w))), indicator(~A(w) | B(w))
)
event_lt = _as("event_lt", both, indicator(X(w) < Y(w)), indicator(Not(Y(w) <= X(w))))
event_eq = _as("event_eq", both, indicator(Eq(X(w), Y(w))), indicator(between(Y(w), X(w), Y(w))))
measurable_if = _as("measurable_if", [*both, event(A(w))], If(A(w), X(w), Y(w)), in_A * X(w) + (1 - in_A) * Y(w))
measurable_abs = _as("measurable_abs", both[:1], abs(X(w)), If(X(w) >= 0, X(w), -X(w)))
measurable_max = _as("measurable_max", both, Max(X(w), Y(w)), If(X(w) <= Y(w), Y(w), X(w)))
measurable_min = _as("measurable_min", both, Min(X(w), Y(w)), If(X(w) <= Y(w), X(w), Y(w)))


@lemma(assuming=[ForAll(i, between(m, i, n), measurable(Z(i, w)))], claim=measurable(Sum(i, m, n, Z(i, w))), use="auto")
def measurable_sum(proof: Proof) -> None:
    so_far = Implies(n >= N, measurable(Sum(i, m, N, Z(i, w))))
    with by_induction(proof, N, m - 1, so_far, base=rewriting(sum_empty)):
        proof.fix()
        proof.conclude(by=rewriting(sum_last(n=N + 1)))
    with proof.case(n < m):
        proof.conclude(by=rewriting(sum_empty))
    with proof.case(m <= n):
        proof.conclude()


@lemma(
    assuming=[ForAll(i, between(m, i, n), event(C(i, w)))],
    claim=event(Exists(i, between(m, i, n), C(i, w))),
    use="auto",
)
def event_exists(proof: Proof) -> None:
    some, count = Exists(i, between(m, i, n), C(i, w)), Sum(i, m, n, indicator(C(i, w)))
    with proof.show(Eq(indicator(some), indicator(count > 0)), for_all=[w]):
        with proof.case(some):
            proof.obtain(N, some)
            proof.use(term_le_sum(f=Lambda(i, indicator(C(i, w))), k=N))
        with proof.case(~some):
            with proof.show(~C(N, w), for_all=[N], assuming=[between(m, N, n)]):
                proof.have(Implies(C(N, w), some))
            proof.have(Eq(count, 0), by=sum_zero)
    proof.conclude(by=measurable_if_equal(X=Lambda(w, indicator(some)), Y=Lambda(w, indicator(count > 0))))


measurable_if_coarser = fact(
    "measurable_if_coarser",
    assuming=[coarser(G, F), Measurable(w, G, X(w))],
    claim=measurable(X(w)),
    source="what is measurable for a sigma-algebra is so for a larger one",
    use="auto",
)


@lemma(assuming=[coarser(F, G), coarser(G, H)], claim=coarser(F, H))
def coarser_transitive(proof: Proof) -> None:
    with proof.show(Measurable(w, H, X(w)), for_all=[X], assuming=[measurable(X(w))]):
        proof.have(Measurable(w, G, X(w)))
    proof.conclude(by=coarser_if_measurable)
