"""Suprema, infima, finite maxima and series of terms that are not negative."""

from derivations.library.logic import by_induction, le_sup, sup_le
from derivations.library.sums import sum_empty, sum_over_more
from derivations.tactics import Proof, evident, lemma
from derivations.terms import (
    BOOL,
    INT,
    REAL,
    TYPE,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Fun,
    Inf,
    Lambda,
    Max,
    MaxOver,
    Sum,
    Sup,
    Var,
    between,
    variables,
)
from derivations.trusted.terms.scalars import INF, SERIES

T = Var("T", TYPE)
s, t = variables("s t", T)
where = Var("where", Fun(T, BOOL))
f, g = variables("f g", Fun(T, REAL))
a, b = variables("a b", Fun(INT, REAL))
i, j, k, m, n, N = variables("i j k m n N", INT)
y = Var("y")
inhabited = Exists(s, where(s))
sup_f, sup_g, inf_f = Sup(s, where(s), f(s)), Sup(s, where(s), g(s)), Inf(s, where(s), f(s))


@lemma(assuming=[ForAll(s, where(s), f(s) <= y)], claim=Bounded(s, where(s), f(s)))
def bounded_by(proof: Proof) -> None:
    proof.witness(y)


@lemma(
    assuming=[inhabited, Bounded(s, where(s), g(s)), ForAll(s, where(s), f(s) <= g(s))],
    claim=sup_f <= sup_g,
    use="monotone",
)
def sup_le_sup(proof: Proof) -> None:
    with proof.show(f(t) <= sup_g, for_all=[t], assuming=[where(t)]):
        proof.conclude(by=le_sup(f=g, t=t))
    proof.conclude(by=sup_le)


@lemma(assuming=[where(t), ForAll(s, where(s), f(s) <= f(t))], claim=Eq(sup_f, f(t)))
def sup_attained(proof: Proof) -> None:
    proof.use(bounded_by(y=f(t)))
    proof.conclude(by=[le_sup, sup_le(y=f(t))])


inf_le = evident(
    "inf_le",
    assuming=[where(t), Bounded(s, where(s), -f(s))],
    claim=inf_f <= f(t),
    by=[INF, le_sup(f=Lambda(s, -f(s)), t=t)],
)
le_inf = evident(
    "le_inf",
    assuming=[inhabited, ForAll(s, where(s), y <= f(s))],
    claim=y <= inf_f,
    by=[INF, sup_le(f=Lambda(s, -f(s)), y=-y)],
)

in_range = Lambda(i, between(m, i, n))
maximum = MaxOver(i, m, n, a(i))


@lemma(assuming=[m <= n], claim=Exists(i, between(m, i, n)), use="auto")
def range_inhabited(proof: Proof) -> None:
    proof.witness(m)


@lemma(assuming=[m <= n], claim=Exists(k, between(m, k, n), ForAll(i, between(m, i, n), a(i) <= a(k))))
def largest_term(proof: Proof) -> None:
    so_far = Exists(k, between(m, k, N), ForAll(i, between(m, i, N), a(i) <= a(k)))
    with by_induction(proof, N, m, so_far) as up_to:
        proof.obtain(k, so_far)
        with proof.case(a(k) <= a(N + 1)):
            proof.witness(N + 1)
        with proof.case(a(k) > a(N + 1)):
            proof.witness(k)
    proof.use(up_to(n))


@lemma(claim=Bounded(i, between(m, i, n), a(i)), use="auto")
def range_bounded(proof: Proof) -> None:
    with proof.case(m <= n):
        proof.obtain(k, largest_term)
        proof.witness(a(k))
    with proof.case(m > n):
        proof.witness(0)


le_max = evident("le_max", assuming=[between(m, k, n)], claim=a(k) <= maximum, by=le_sup(where=in_range, f=a, t=k))
max_le = evident("max_le", assuming=[m <= n, ForAll(i, between(m, i, n), a(i) <= y)], claim=maximum <= y, by=sup_le)
max_nonnegative = evident(
    "max_nonnegative", assuming=[m <= n, a(m) >= 0], claim=maximum >= 0, by=le_max(k=m), use="auto"
)


@lemma(assuming=[m <= n], claim=Exists(k, between(m, k, n), Eq(maximum, a(k))))
def max_attained(proof: Proof) -> None:
    proof.obtain(k, largest_term)
    proof.witness(k)
    proof.conclude(by=sup_attained(where=in_range, f=a, t=k))


series, converges = SERIES(m, a), SERIES.defined(m, a)
not_negative = ForAll(i, i >= m, a(i) >= 0)


@lemma(claim=Exists(n, n >= m), use="auto")
def ray_inhabited(proof: Proof) -> None:
    proof.witness(m)


@lemma(assuming=[ForAll(n, n >= m, Sum(i, m, n, a(i)) <= y)], claim=And(converges, series <= y))
def series_le(proof: Proof) -> None:
    proof.have(Bounded(n, n >= m, Sum(i, m, n, a(i))), by=bounded_by(y=y))
    proof.conclude(by=[SERIES, sup_le])


@lemma(assuming=[converges, not_negative, m <= j], claim=Sum(i, j, n, a(i)) <= series)
def sum_le_series(proof: Proof) -> None:
    last = proof.let("last", Max(m, n))
    proof.have(Sum(i, m, last, a(i)) <= series, by=[SERIES, le_sup(t=last)])
    proof.conclude(by=sum_over_more(f=a, m=m, n=last, r=j, s=n))


series_nonnegative = evident(
    "series_nonnegative",
    assuming=[converges, not_negative],
    claim=series >= 0,
    by=[sum_le_series(j=m, n=m - 1), sum_empty],
)
