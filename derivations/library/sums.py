"""Finite sums of numbers. Their linearity is part of the ring rule."""

from derivations.library.logic import by_induction
from derivations.tactics import Proof, adopted, evident, lemma, rewriting
from derivations.terms import INT, REAL, Eq, ForAll, Fun, Function, Implies, Lambda, Sum, Term, between, variables
from derivations.trusted import facts

i, j, k, m, n, r, s, N = variables("i j k m n r s N", INT)
f, g = variables("f g", Fun(INT, REAL))
(h,) = variables("h", Function(INT, INT, REAL))
(c,) = variables("c")


def each(condition: Term) -> Term:
    return ForAll(i, between(m, i, n), condition)


sum_empty = adopted(facts.numbers.sum_empty)
sum_last = adopted(facts.numbers.sum_last)
RECURSION = [sum_last, sum_empty]


@lemma(assuming=[each(f(i) <= g(i))], claim=Sum(i, m, n, f(i)) <= Sum(i, m, n, g(i)), use="monotone")
def sum_le_sum(proof: Proof) -> None:
    partial = Implies(n >= N, Sum(i, m, N, f(i)) <= Sum(i, m, N, g(i)))
    with by_induction(proof, N, m - 1, partial, base=sum_empty) as up_to:
        proof.conclude(by=sum_last)
    proof.conclude(by=[up_to(n), sum_empty])


sum_congruence = evident(
    "sum_congruence",
    assuming=[each(Eq(f(i), g(i)))],
    claim=Eq(Sum(i, m, n, f(i)), Sum(i, m, n, g(i))),
    by=[sum_le_sum(f=f, g=g), sum_le_sum(f=g, g=f)],
    use="monotone",
)
sum_nonnegative = evident(
    "sum_nonnegative",
    assuming=[each(f(i) >= 0)],
    claim=Sum(i, m, n, f(i)) >= 0,
    by=sum_le_sum(f=Lambda(i, 0), g=f),
    use="auto",
)
sum_zero = evident(
    "sum_zero", assuming=[each(Eq(f(i), 0))], claim=Eq(Sum(i, m, n, f(i)), 0), by=sum_congruence(f=f, g=Lambda(i, 0))
)
sum_le_constant = evident(
    "sum_le_constant",
    assuming=[m <= n + 1, each(f(i) <= c)],
    claim=Sum(i, m, n, f(i)) <= (n - m + 1) * c,
    by=sum_le_sum(f=f, g=Lambda(i, c)),
)
sum_single = evident(
    "sum_single", claim=Eq(Sum(i, m, m, f(i)), f(m)), by=[sum_last(m=m, n=m), sum_empty(m=m, n=m - 1)], use="auto"
)
abs_sum = evident(
    "abs_sum",
    claim=abs(Sum(i, m, n, f(i))) <= Sum(i, m, n, abs(f(i))),
    by=[sum_le_sum(f=f, g=Lambda(i, abs(f(i)))), sum_le_sum(f=Lambda(i, -f(i)), g=Lambda(i, abs(f(i))))],
)


@lemma(assuming=[m <= k + 1, k <= n], claim=Eq(Sum(i, m, n, f(i)), Sum(i, m, k, f(i)) + Sum(i, k + 1, n, f(i))))
def sum_split(proof: Proof) -> None:
    split = Eq(Sum(i, m, N, f(i)), Sum(i, m, k, f(i)) + Sum(i, k + 1, N, f(i)))
    with by_induction(proof, N, k, split, base=sum_empty):
        proof.conclude(by=sum_last)


sum_first = evident(
    "sum_first", assuming=[m <= n], claim=Eq(Sum(i, m, n, f(i)), f(m) + Sum(i, m + 1, n, f(i))), by=sum_split(k=m)
)


@lemma(assuming=[m <= r, s <= n, each(f(i) >= 0)], claim=Sum(i, r, s, f(i)) <= Sum(i, m, n, f(i)))
def sum_over_more(proof: Proof) -> None:
    with proof.case(r <= s):
        proof.conclude(by=[sum_split(m=m, n=n, k=s), sum_split(m=m, n=s, k=r - 1)])
    proof.conclude(by=sum_empty)


term_le_sum = evident(
    "term_le_sum",
    assuming=[between(m, k, n), each(f(i) >= 0)],
    claim=f(k) <= Sum(i, m, n, f(i)),
    by=sum_over_more(r=k, s=k),
)


@lemma(claim=Eq(Sum(i, m, n, f(i + k)), Sum(i, m + k, n + k, f(i))))
def sum_shift(proof: Proof) -> None:
    with by_induction(proof, N, m - 1, Eq(Sum(i, m, N, f(i + k)), Sum(i, m + k, N + k, f(i))), base=sum_empty):
        proof.conclude(by=sum_last)
    proof.conclude(by=sum_empty)


@lemma(claim=Eq(Sum(i, m, n, f(k - i)), Sum(i, k - n, k - m, f(i))))
def sum_reflect(proof: Proof) -> None:
    with by_induction(proof, N, m - 1, Eq(Sum(i, m, N, f(k - i)), Sum(i, k - N, k - m, f(i))), base=sum_empty):
        proof.conclude(by=[sum_last, sum_first])
    proof.conclude(by=sum_empty)


@lemma(assuming=[m <= n + 1], claim=Eq(Sum(i, m, n, f(i) - f(i - 1)), f(n) - f(m - 1)))
def sum_telescope(proof: Proof) -> None:
    with by_induction(proof, N, m - 1, Eq(Sum(i, m, N, f(i) - f(i - 1)), f(N) - f(m - 1)), base=sum_empty):
        proof.conclude(by=sum_last)


@lemma(claim=Eq(Sum(i, m, n, Sum(j, r, s, h(i, j))), Sum(j, r, s, Sum(i, m, n, h(i, j)))))
def sum_swap(proof: Proof) -> None:
    swapped = Eq(Sum(i, m, N, Sum(j, r, s, h(i, j))), Sum(j, r, s, Sum(i, m, N, h(i, j))))
    with by_induction(proof, N, m - 1, swapped, base=rewriting(sum_empty)):
        proof.conclude(by=rewriting(sum_last(m=m, n=N + 1)))
    with proof.case(n < m):
        proof.conclude(by=rewriting(sum_empty))


@lemma(assuming=[between(m, k, n), each(Eq(i, k) | Eq(f(i), 0))], claim=Eq(Sum(i, m, n, f(i)), f(k)))
def sum_one_term(proof: Proof) -> None:
    proof.have(Eq(Sum(i, m, k - 1, f(i)), 0), Eq(Sum(i, k + 1, n, f(i)), 0), by=sum_zero)
    proof.conclude(by=[sum_split(k=k), sum_last(n=k)])


@lemma(assuming=[m <= n + 1, c > 0], claim=Eq((c - 1) * Sum(i, m, n, c**i), c ** (n + 1) - c**m))
def geometric_sum(proof: Proof) -> None:
    proof.use(sum_telescope(f=Lambda(i, c ** (i + 1))))
