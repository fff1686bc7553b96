"""Independent random variables: each is measurable for its own member of an independent family of sigma-algebras."""

from itertools import product

from derivations.library.events import probability_is_mean
from derivations.library.expectation import LINEARITY, E, P, integrable, mean_scale, random
from derivations.library.logic import by_induction
from derivations.library.measurability import (
    A,
    B,
    G,
    H,
    Measurable,
    X,
    Y,
    Z,
    coarser_transitive,
    i,
    indicator,
    m,
    n,
    set_if_event,
    w,
)
from derivations.library.monotone_limits import weight_keeps_order
from derivations.library.sigma_algebras import (
    among,
    family,
    generated,
    generated_contains,
    grouping,
    groups,
    independent_events,
    independent_pair,
    pair_events,
    where,
)
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, equals, lemma, rewriting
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
    Ne,
    Sum,
    Term,
    Var,
    between,
    exp,
    substitute,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT, coarser, events, has_set

j, k, N = variables("j k N", INT)
c = Var("c", Fun(INT, REAL))
in_range = Lambda(i, between(m, i, n))


def each(*parts: Term) -> Term:
    return ForAll(i, between(m, i, n), And(*parts))


# The variables Z(m), ..., Z(n) are independent.
independent_terms = [INDEPENDENT(P, in_range, family), each(Measurable(w, family(i), Z(i, w)))]

apart = [independent_pair(P, G, H), Measurable(w, G, X(w)), Measurable(w, H, Y(w)), integrable(X(w)), integrable(Y(w))]
multiplies = integrable(X(w) * Y(w)) & Eq(E(X(w) * Y(w)), E(X(w)) * E(Y(w)))


@lemma(
    assuming=[independent_pair(P, G, H), Measurable(w, G, indicator(A(w))), Measurable(w, H, indicator(B(w)))],
    claim=Eq(E(indicator(A(w)) * indicator(B(w))), E(indicator(A(w))) * E(indicator(B(w)))),
)
def independent_sets(proof: Proof) -> None:
    two, algebras = independent_pair.unfolded(P, G, H).args[1:]
    sets = Lambda([i, w], If(Eq(i, 0), A(w), B(w)))
    proof.use(pair_events)
    with proof.show(has_set(algebras(j), sets(j)), for_all=[j]):
        for case, algebra, same in ((Eq(j, 0), G, A), (Ne(j, 0), H, B)):
            with proof.case(case):
                proof.use(set_if_event(F=algebra, A=same))
                proof.have(Eq(sets(j), same))
    rule = proof.have(
        substitute(INDEPENDENT.meaning.args[1], dict(zip(INDEPENDENT.params, (P, two, algebras), strict=True))),
        by=INDEPENDENT,
    )
    joint = proof.use(rule(sets, 0, 1)).formula
    earlier = joint.args[1].args[0].args[1]
    with proof.show(Eq(earlier(w), A(w)), for_all=[w]):
        proof.have(Implies(A(w), earlier(w)))
        with proof.case(earlier(w)):
            proof.use(proof.have(earlier(w))(0))
    proof.have(Eq(joint.args[0].args[1], Lambda(w, A(w) & B(w))), Eq(earlier, A), Eq(sets(1), B))
    for holds in (A(w), B(w), A(w) & B(w)):
        proof.use(probability_is_mean(A=Lambda(w, holds)))
    proof.have(Eq(Lambda(w, indicator(A(w)) * indicator(B(w))), Lambda(w, indicator(A(w) & B(w)))))


def _as_constant(value: Term) -> Term:
    """Over each set of G, a variable has the same integral as its mean."""
    in_A = indicator(A(w))
    return ForAll(A, Measurable(w, G, in_A), Eq(E(value * in_A), E(value) * E(in_A)))


@lemma(
    assuming=[
        coarser(G, events(P)),
        *apart[1::2],
        integrable(Y(w)),
        ForAll(w, X(w) >= 0),
        ForAll(w, Y(w) >= 0),
        _as_constant(Y(w)),
    ],
    claim=multiplies,
)
def product_from_sets(proof: Proof) -> None:
    mean = Lambda(w, E(Y(w)))
    with proof.show(
        Eq(*(E(side(w) * indicator(A(w))) for side in (Y, mean))),
        for_all=[A],
        assuming=[Measurable(w, G, indicator(A(w)))],
    ) as same:
        proof.use(proof.have(_as_constant(Y(w)))(A))
        proof.use(mean_scale(c=E(Y(w)), X=Lambda(w, indicator(A(w)))))
    proof.have(E(Y(w)) >= 0, integrable(E(Y(w)) * X(w)))
    proof.use(weight_keeps_order(W=X, U=Y, V=mean), by=same)
    proof.use(weight_keeps_order(W=X, U=mean, V=Y), by=same)
    proof.use(mean_scale(c=E(Y(w))))


@lemma(assuming=[*apart, ForAll(w, X(w) >= 0), ForAll(w, Y(w) >= 0)], claim=multiplies)
def mean_of_unsigned_product(proof: Proof) -> None:
    proof.use(pair_events)
    with proof.show(_as_constant(Y(w))):
        proof.fix(A)
        proof.have(random(indicator(A(w))))
        with proof.show(substitute(_as_constant(indicator(B(w))), {G: H, B: A})):
            proof.fix(B)
            proof.use(independent_sets)
        proof.use(product_from_sets(G=H, X=Y, Y=Lambda(w, indicator(A(w)))))
    proof.use(product_from_sets)


@lemma(assuming=apart, claim=multiplies)
def mean_of_product(proof: Proof) -> None:
    """Write each factor as the difference of |X| + X and |X|."""
    lefts, rights = ([abs(W(w)) + W(w), abs(W(w))] for W in (X, Y))
    for left, right in product(lefts, rights):
        proof.use(mean_of_unsigned_product(X=Lambda(w, left), Y=Lambda(w, right)))
    parts = lefts[0] * rights[0] - lefts[0] * rights[1] - lefts[1] * rights[0] + lefts[1] * rights[1]
    proof.have(integrable(parts))
    means = [E(left * right) for left, right in product(lefts, rights)]
    pairs = [E(left) * E(right) for left, right in product(lefts, rights)]
    proof.calc(
        E(X(w) * Y(w)),
        equals(E(parts)),
        equals(means[0] - means[1] - means[2] + means[3], by=LINEARITY),
        equals(pairs[0] - pairs[1] - pairs[2] + pairs[3]),
        equals(E(X(w)) * E(Y(w)), by=LINEARITY),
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


@lemma(assuming=independent_terms, claim=each(random(Z(i, w))), use="forward")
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
