"""Finite products of numbers."""

from derivations.library.logic import by_induction
from derivations.tactics import Proof, adopted, lemma, rewriting
from derivations.terms import INT, REAL, Eq, ForAll, Fun, Implies, Product, Term, between, variables
from derivations.trusted import facts

i, m, n, N = variables("i m n N", INT)
f, g = variables("f g", Fun(INT, REAL))

product_empty = adopted(facts.products.product_empty)
product_last = adopted(facts.products.product_last)


def _by_factors(proof: Proof, partial: Term) -> None:
    """Prove the goal by showing a formula about the product up to N, for each N up to n."""
    with by_induction(proof, N, m - 1, Implies(n >= N, partial), base=rewriting(product_empty)) as up_to:
        proof.fix()
        proof.have(partial)
        proof.conclude(by=rewriting(product_last(n=N + 1)))
    proof.conclude(by=[up_to(n), product_empty])


@lemma(assuming=[ForAll(i, between(m, i, n), f(i) > 0)], claim=Product(i, m, n, f(i)) > 0)
def product_positive(proof: Proof) -> None:
    _by_factors(proof, Product(i, m, N, f(i)) > 0)


@lemma(assuming=[ForAll(i, between(m, i, n), f(i) >= 0)], claim=Product(i, m, n, f(i)) >= 0)
def product_nonnegative(proof: Proof) -> None:
    _by_factors(proof, Product(i, m, N, f(i)) >= 0)


@lemma(assuming=[m <= n], claim=Eq(Product(i, m, n, f(i)), f(m) * Product(i, m + 1, n, f(i))))
def product_first(proof: Proof) -> None:
    split = Eq(Product(i, m, N, f(i)), f(m) * Product(i, m + 1, N, f(i)))
    with by_induction(proof, N, m, split, base=rewriting(product_empty, product_last(m=m, n=m))):
        proof.conclude(by=rewriting(product_last(n=N + 1)))
