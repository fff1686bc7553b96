"""Independent random variables: each is measurable for its own member of an independent family of sigma-algebras."""

from derivations.library.expectation import E, P, integrable, random
from derivations.library.logic import by_induction
from derivations.library.measurability import G, H, Measurable, X, Y, Z, coarser_transitive, i, m, n, w
from derivations.library.sigma_algebras import (
    among,
    family,
    generated,
    generated_contains,
    grouping,
    groups,
    independent_events,
    independent_pair,
    where,
)
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, fact, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    If,
    Implies,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    exp,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT, coarser, events

j, k, N = variables("j k N", INT)
c = Var("c", Fun(INT, REAL))
in_range = Lambda(i, between(m, i, n))


def each(*parts: Term) -> Term:
    return ForAll(i, between(m, i, n), And(*parts))


# The variables Z(m), ..., Z(n) are independent.
independent_terms = [INDEPENDENT(P, in_range, family), each(Measurable(w, family(i), Z(i, w)))]

mean_of_product = fact(
    "mean_of_product",
    assuming=[
        independent_pair(P, G, H),
        Measurable(w, G, X(w)),
        Measurable(w, H, Y(w)),
        integrable(X(w)),
        integrable(Y(w)),
    ],
    claim=integrable(X(w) * Y(w)) & Eq(E(X(w) * Y(w)), E(X(w)) * E(Y(w))),
    source="the product rule for the expectation of independent random variables",
)


@lemma(
    assuming=[INDEPENDENT(P, where, family), ForAll(i, among(i), where(i) & coarser(groups(i), family(i)))],
    claim=INDEPENDENT(P, among, groups),
)
def independent_subfamily(proof: Proof) -> None:
    """Fewer, and coarser, sigma-algebras are still independent."""
    alone = Lambda([k, i], Eq(i, k))
    with proof.show(coarser(groups(j), generated(alone(j), family)), for_all=[j], assuming=[among(j)]):
        proof.use(generated_contains(where=alone(j), i=j))
        proof.use(coarser_transitive(F=groups(j), G=family(j), H=generated(alone(j), family)))
    with proof.show(where(i), for_all=[k, i], assuming=[among(k), Eq(i, k)]):
        proof.have(among(i))
    proof.use(grouping(block=alone))


@lemma(assuming=independent_terms, claim=each(random(Z(i, w))))
def independent_terms_random(proof: Proof) -> None:
    proof.fix(j)
    proof.have(coarser(family(j), events(P)), by=independent_events(where=in_range, i=j))


past = generated(Lambda(i, between(m, i, k - 1)), family)


@lemma(
    assuming=[*independent_terms, between(m, k, n)],
    claim=independent_pair(P, past, family(k)) & Measurable(w, past, Sum(i, m, k - 1, Z(i, w))),
)
def independent_of_partial_sum(proof: Proof) -> None:
    """A term is independent of the sum of those before it."""
    parts = Lambda([j, i], If(Eq(j, 0), between(m, i, k - 1), Eq(i, k)))
    pair = Lambda(i, If(Eq(i, 0), past, family(k)))
    with proof.show(coarser(pair(j), generated(parts(j), family)), for_all=[j]):
        with proof.case(Eq(j, 0)):
            same = proof.have(Eq(parts(j), Lambda(i, between(m, i, k - 1))), Eq(pair(j), past))
            proof.conclude(by=rewriting(same))
        with proof.case(~Eq(j, 0)):
            proof.use(generated_contains(where=parts(j), i=k))
    proof.use(grouping(where=in_range, among=Lambda(i, between(0, i, 1)), groups=pair, block=parts))
    with proof.show(Measurable(w, past, Z(j, w)), for_all=[j], assuming=[between(m, j, k - 1)]):
        proof.use(generated_contains(where=Lambda(i, between(m, i, k - 1)), i=j))


def _exponential(last: Term) -> Term:
    total = exp(Sum(i, m, last, Z(i, w)))
    return integrable(total) & (E(total) <= exp(Sum(i, m, last, c(i))))


@lemma(
    assuming=[*independent_terms, each(integrable(exp(Z(i, w))), E(exp(Z(i, w))) <= exp(c(i)))], claim=_exponential(n)
)
def mean_exp_sum(proof: Proof) -> None:
    """Bounds on the moment generating functions of independent terms multiply."""
    with by_induction(proof, N, m - 1, Implies(n >= N, _exponential(N)), base=rewriting(sum_empty)) as up_to:
        proof.fix()
        proof.have(_exponential(N))
        proof.use(independent_of_partial_sum(k=N + 1))
        before, last = exp(Sum(i, m, N, Z(i, w))), exp(Z(N + 1, w))
        earlier = generated(Lambda(i, between(m, i, N + 1 - 1)), family)
        proof.use(mean_of_product(G=earlier, H=family(N + 1), X=Lambda(w, before), Y=Lambda(w, last)))
        proof.have(integrable(last), E(last) <= exp(c(N + 1)))
        proof.have(E(before) * E(last) <= exp(Sum(i, m, N, c(i))) * exp(c(N + 1)))
        proof.conclude(by=rewriting(sum_last(n=N + 1)))
    with proof.case(n < m):
        proof.conclude(by=rewriting(sum_empty))
    with proof.case(n >= m):
        proof.use(up_to(n))
