"""Measurable functions and events. The automation proves measurability by following the shape of a formula."""

from typing import Any

from derivations.library.logic import by_induction
from derivations.library.measurable_sets import is_set, measurable_if_levels, set_if_same
from derivations.library.order import square_le_square
from derivations.library.powers import exp_le_exp, exp_lt_exp, le_sqrt, power_step
from derivations.library.sums import sum_empty, sum_last, sum_zero, term_le_sum
from derivations.tactics import Claim, Proof, evident, lemma, rewriting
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
    log,
    sqrt,
    variables,
)
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import MEASURABLE, coarser, has_set

Omega = Var("Omega", TYPE)
w = Var("omega", Omega)
F, G, H = variables("F G H", Events(Omega))
X, Y = variables("X Y", Fun(Omega, REAL))
A, B = variables("A B", Fun(Omega, BOOL))
Z, C = Var("Z", Function(INT, Omega, REAL)), Var("C", Function(INT, Omega, BOOL))
i, m, n, N = variables("i m n N", INT)
c, t = variables("c t")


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


both = [measurable(X(w)), measurable(Y(w))]


def _by_levels(id_: str, assuming: list[Term], value: Term, level: Term, *reasons: object, **fields: Any) -> Claim:
    """A function is measurable, since the earlier rules give the set `level` where it is at most t."""
    by = [measurable_if_levels(F=F, X=Lambda(w, value), level=Lambda([t, w], level)), *reasons]
    return evident(id_, assuming=assuming, claim=measurable(value), by=by, **fields)


measurable_constant = _by_levels("measurable_constant", [], c, c <= t, use="auto")
measurable_reflected = _by_levels("measurable_reflected", both[:1], c - X(w), c - t <= X(w))
measurable_add = _by_levels("measurable_add", both, X(w) + Y(w), X(w) <= t - Y(w), measurable_reflected, use="auto")
square_at_most = evident(
    "square_at_most",
    claim=Eq(c**2 <= t, (t >= 0) & between(-sqrt(t), c, sqrt(t))),
    by=[le_sqrt(y=abs(c), x=t), square_le_square(a=c, b=sqrt(t))],
)
measurable_square = _by_levels(
    "measurable_square", both[:1], X(w) ** 2, (t >= 0) & between(-sqrt(t), X(w), sqrt(t)), square_at_most
)
_parts = (X(w) + Y(w)) ** 2 <= (X(w) + (0 - Y(w))) ** 2 + 4 * t
measurable_mul = _by_levels(
    "measurable_mul", both, X(w) * Y(w), _parts, measurable_square, measurable_reflected, use="auto"
)


@lemma(claim=Eq(exp(c) <= t, (t > 0) & (c <= log(t))))
def exp_at_most(proof: Proof) -> None:
    with proof.case(t > 0):
        proof.conclude(by=[exp_le_exp(c, log(t)), exp_lt_exp(log(t), c)])


measurable_exp = _by_levels("measurable_exp", both[:1], exp(X(w)), (t > 0) & (X(w) <= log(t)), exp_at_most, use="auto")


@lemma(assuming=[c > 0], claim=Eq(log(c) <= t, c <= exp(t)))
def log_at_most(proof: Proof) -> None:
    proof.conclude(by=[exp_le_exp(log(c), t), exp_lt_exp(t, log(c))])


measurable_log = _by_levels("measurable_log", [both[0], ForAll(w, X(w) > 0)], log(X(w)), X(w) <= exp(t), log_at_most)
_outside = ~(~(t >= 1) & ~((t >= 0) & ~A(w)))
event_if_set = _by_levels("event_if_set", [is_set(A(w))], indicator(A(w)), _outside)


@lemma(assuming=[event(A(w))], claim=is_set(A(w)))
def set_if_event(proof: Proof) -> None:
    proof.use(set_if_same(B=Lambda(w, indicator(A(w)) >= 1)))


event_le = evident("event_le", assuming=both, claim=event(X(w) <= Y(w)), by=event_if_set, use="auto")


@lemma(assuming=[ForAll(X, Measurable(w, G, X(w)), Measurable(w, F, X(w)))], claim=coarser(G, F))
def coarser_if_measurable(proof: Proof) -> None:
    with proof.show(is_set(A(w)), for_all=[A], assuming=[has_set(G, A)]):
        proof.use(event_if_set(F=G))
        proof.use(set_if_event)
    proof.conclude(by=coarser)


coarser_reflexive = evident("coarser_reflexive", claim=coarser(F, F), by=coarser, use="auto")
set_if_coarser = evident("set_if_coarser", assuming=[coarser(G, F), has_set(G, A)], claim=has_set(F, A), by=coarser)


@lemma(assuming=[measurable(Y(w)), ForAll(w, Eq(X(w), Y(w)))], claim=measurable(X(w)))
def measurable_if_equal(proof: Proof) -> None:
    proof.have(Eq(X, Y))


@lemma(assuming=[measurable(X(w)), n >= 0], claim=measurable(X(w) ** n), use="auto")
def measurable_integer_power(proof: Proof) -> None:
    proof.have(measurable(1))
    with by_induction(proof, N, 0, measurable(X(w) ** N)) as powers:
        proof.conclude(by=rewriting(power_step(n=N)))
    proof.use(powers(n))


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


@lemma(assuming=[measurable(X(w)), ForAll(w, defined(X(w) ** c))], claim=measurable(X(w) ** c), use="auto")
def measurable_power(proof: Proof) -> None:
    positive = If(X(w) > 0, X(w), 1)
    same = If(X(w) > 0, exp(c * log(positive)), 0**c)
    proof.use(measurable_log(X=Lambda(w, positive)))
    with proof.show(Eq(X(w) ** c, same), for_all=[w]):
        with proof.case(X(w) > 0):
            proof.conclude(by=rewriting(proof.have(Eq(positive, X(w)))))
        proof.have(defined(X(w) ** c))
    proof.use(measurable_if_equal(X=Lambda(w, X(w) ** c), Y=Lambda(w, same)))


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


@lemma(assuming=[coarser(G, F), Measurable(w, G, X(w))], claim=measurable(X(w)), use="auto")
def measurable_if_coarser(proof: Proof) -> None:
    with proof.show(is_set(X(w) <= t), for_all=[t]):
        proof.use(set_if_coarser(A=Lambda(w, X(w) <= t)))
    proof.conclude(by=MEASURABLE)


@lemma(assuming=[coarser(F, G), coarser(G, H)], claim=coarser(F, H))
def coarser_transitive(proof: Proof) -> None:
    with proof.show(Measurable(w, H, X(w)), for_all=[X], assuming=[measurable(X(w))]):
        proof.have(Measurable(w, G, X(w)))
    proof.conclude(by=coarser_if_measurable)
