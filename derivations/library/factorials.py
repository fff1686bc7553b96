"""Factorials and binomial coefficients, and their comparison with powers."""

from derivations.library.logic import by_induction
from derivations.library.sums import sum_empty, sum_first, sum_over_more, term_le_sum
from derivations.library.suprema import sum_le_series
from derivations.tactics import Proof, equals, evident, fact, le, lemma
from derivations.terms import EULER, INT, And, Eq, Implies, Lambda, Sum, between, binomial, exp, factorial, variables
from derivations.trusted.terms.scalars import SERIES

j, k, n, p, s = variables("j k n p s", INT)
x, a, b, c = variables("x a b c")

cancel_positive = evident("cancel_positive", assuming=[c > 0, a * c <= b * c], claim=a <= b)

factorial_step = fact(
    "factorial_step",
    assuming=[n >= 1],
    claim=Eq(factorial(n), n * factorial(n - 1)),
    source="the recursive definition of the factorial",
)
binomial_formula = fact(
    "binomial_formula",
    assuming=[between(0, k, p)],
    claim=Eq(binomial(p, k) * factorial(k) * factorial(p - k), factorial(p)),
    source="the factorial formula for a binomial coefficient",
)


@lemma(assuming=[n >= 0], claim=factorial(n) >= 1, use="auto")
def factorial_positive(proof: Proof) -> None:
    with by_induction(proof, j, 0, factorial(j) >= 1) as each:
        proof.use(factorial_step(j + 1))
        proof.have((j + 1) * factorial(j) > 0)
    proof.use(each(n))


binomial_positive = evident(
    "binomial_positive",
    assuming=[between(0, k, p)],
    claim=binomial(p, k) > 0,
    by=binomial_formula(p=p, k=k),
    use="auto",
)
_taylor = Lambda(j, x**j / factorial(j))
exponential_is_series = fact(
    "exponential_is_series",
    assuming=[x >= 0],
    claim=And(SERIES.defined(1, _taylor), Eq(exp(x), 1 + SERIES(1, _taylor))),
    source="the power series of the exponential converges to it",
)


@lemma(assuming=[x >= 0], claim=Sum(j, 0, n, x**j / factorial(j)) <= exp(x))
def exponential_series(proof: Proof) -> None:
    proof.use(exponential_is_series)
    proof.use(sum_le_series(a=_taylor, m=1, j=1, n=n))
    with proof.case(n >= 0):
        proof.use(sum_first(f=_taylor, m=0, n=n))
    with proof.case(n < 0):
        proof.use(sum_empty(f=_taylor, m=0, n=n))


@lemma(assuming=[x >= 0, n >= 0], claim=x**n <= exp(x) * factorial(n))
def power_le_factorial(proof: Proof) -> None:
    proof.calc(
        x**n / factorial(n),
        le(Sum(j, 0, n, x**j / factorial(j)), by=term_le_sum(f=Lambda(j, x**j / factorial(j)), m=0, n=n, k=n)),
        le(exp(x), by=exponential_series),
    )


@lemma(assuming=[p >= 1, between(0, k, p)], claim=binomial(p, k) <= p**k / factorial(k))
def binomial_le_power(proof: Proof) -> None:
    with by_induction(proof, j, 0, Implies(j <= p, factorial(p) <= p**j * factorial(p - j))) as falling:
        proof.fix()
        proof.calc(
            factorial(p),
            le(p**j * factorial(p - j)),
            equals(p**j * ((p - j) * factorial(p - j - 1)), by=factorial_step(p - j)),
            le(p**j * (p * factorial(p - j - 1))),
        )
    proof.have(
        binomial(p, k) * factorial(k) * factorial(p - k) <= p**k * factorial(p - k),
        by=[falling(k), binomial_formula(p=p, k=k)],
    )
    proof.have(binomial(p, k) * factorial(k) <= p**k)


@lemma(assuming=[between(1, k, p)], claim=(p / k) ** k <= binomial(p, k))
def power_le_binomial(proof: Proof) -> None:
    r = proof.let("r", p / k)
    proof.have(r >= 1, Eq(r * k, p))
    ratio = Implies(j <= k, r**j * factorial(k) * factorial(p - j) <= factorial(p) * factorial(k - j))
    with by_induction(proof, j, 0, ratio) as falling:
        proof.fix()
        proof.have(r * (k - j) <= p - j)
        proof.calc(
            r ** (j + 1) * factorial(k) * factorial(p - j - 1) * (k - j),
            equals(r**j * factorial(k) * factorial(p - j - 1) * (r * (k - j))),
            le(r**j * factorial(k) * factorial(p - j - 1) * (p - j)),
            equals(r**j * factorial(k) * factorial(p - j), by=factorial_step(p - j)),
            le(factorial(p) * factorial(k - j)),
            equals(factorial(p) * factorial(k - j - 1) * (k - j), by=factorial_step(k - j)),
        )
        proof.use(
            cancel_positive(
                a=r ** (j + 1) * factorial(k) * factorial(p - j - 1), b=factorial(p) * factorial(k - j - 1), c=k - j
            )
        )
    proof.have(
        r**k * factorial(k) * factorial(p - k) <= binomial(p, k) * factorial(k) * factorial(p - k),
        by=[falling(k), binomial_formula(p=p, k=k)],
    )
    proof.have(r**k <= binomial(p, k))


@lemma(assuming=[k >= 1, x >= 1], claim=Sum(s, 1, k, k**s / factorial(s) * x**s) <= (EULER * x) ** k)
def truncated_exponential(proof: Proof) -> None:
    proof.calc(
        Sum(s, 1, k, k**s / factorial(s) * x**s),
        le(Sum(s, 1, k, k**s / factorial(s) * x**k)),
        equals(x**k * Sum(s, 1, k, k**s / factorial(s))),
        le(x**k * Sum(s, 0, k, k**s / factorial(s)), by=sum_over_more),
        le(x**k * exp(k), by=exponential_series),
    )


@lemma(assuming=[between(1, k, p), c >= 1], claim=Sum(s, 1, k, binomial(p, s) * c**s) <= (c * EULER * p / k) ** k)
def binomial_sum_le(proof: Proof) -> None:
    proof.have(p / k >= 1, c * p / k >= 1)
    proof.calc(
        Sum(s, 1, k, binomial(p, s) * c**s),
        le(Sum(s, 1, k, p**s / factorial(s) * c**s), by=binomial_le_power),
        equals(Sum(s, 1, k, k**s / factorial(s) * (c * p / k) ** s)),
        le((c * EULER * p / k) ** k, by=truncated_exponential(k=k, x=c * p / k)),
    )
