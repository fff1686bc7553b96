"""Conditional expectation, through its versions, and its convergence along a filtration."""

from derivations.library.asymptotics import Eventually, for_large, vanishes
from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, E, P, integrable, mean_scale, random
from derivations.library.independence import mean_of_product
from derivations.library.lebesgue import has_moment, lp, lp_at_most, lp_telescope, r
from derivations.library.logic import by_induction
from derivations.library.measurability import A, F, G, H, Measurable, Omega, X, Y, c, coarser_transitive, indicator, w
from derivations.library.sigma_algebras import Generated, family, independent_pair, join, pair_events
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, equals, evident, fact, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    TRUE,
    And,
    Eq,
    ForAll,
    Fun,
    Function,
    Implies,
    Lambda,
    Ne,
    Sum,
    Term,
    Var,
    between,
    define,
    variables,
)
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import CONDITIONAL, coarser, events

U, V = variables("U V", Fun(Omega, REAL))
Xs, Ys = variables("Xs Ys", Function(INT, Omega, REAL))
i, m, n, k, N = variables("i m n k N", INT)
epsilon = Var("epsilon")

is_version = define(
    "is_version",
    [P, G, X, Y],
    And(
        coarser(G, events(P)),
        integrable(X(w)),
        integrable(Y(w)),
        Measurable(w, G, Y(w)),
        Eq(Pr(Ne(Y(w), CONDITIONAL(P, G, X)(w))), 0),
    ),
    text="#4 is a version of E_#1[#3 | #2]",
    latex=r"#4\text{ is a version of }\mathbb{E}_{#1}[#3\mid #2]",
    doc="Y is a version of the conditional expectation of X given G.",
)
tends_in_mean = define(
    "tends_in_mean",
    [P, Ys, X],
    And(integrable(X(w)), ForAll(m, integrable(Ys(m, w))), vanishes(Lambda(m, E(abs(Ys(m, w) - X(w)))))),
    text="#2 → #3 in L_1(#1)",
    latex=r"#2\to #3\text{ in }L_1(#1)",
    doc="The sequence converges in mean.",
)


def version(given: Term, value: Like, mean: Like) -> Term:
    """E[value | given] = mean almost surely, for the outcome `w` and the measure `P`."""
    return is_version(P, given, Lambda(w, value), Lambda(w, mean))


in_A = indicator(A(w))
same_on_A = Eq(E(X(w) * in_A), E(Y(w) * in_A))

conditional_exists = fact(
    "conditional_exists",
    assuming=[coarser(G, events(P)), integrable(X(w))],
    claim=is_version(P, G, X, CONDITIONAL(P, G, X)),
    source="conditional expectations exist (the Radon-Nikodym theorem)",
)
partial_averaging = fact(
    "partial_averaging",
    assuming=[is_version(P, G, X, Y), Measurable(w, G, in_A)],
    claim=same_on_A,
    source="the defining property of conditional expectation",
)
conditional_unique = fact(
    "conditional_unique",
    assuming=[
        coarser(G, events(P)),
        integrable(X(w)),
        integrable(Y(w)),
        Measurable(w, G, Y(w)),
        ForAll(A, Measurable(w, G, in_A), same_on_A),
    ],
    claim=is_version(P, G, X, Y),
    source="conditional expectation is almost surely unique",
)
conditional_contracts = fact(
    "conditional_contracts",
    assuming=[is_version(P, G, X, Y), has_moment(r, X(w))],
    claim=lp_at_most(r, Y(w), lp(r, X(w))),
    source="the conditional Jensen inequality: conditional expectation is a contraction of L_r",
)
conditional_ignores_independent = fact(
    "conditional_ignores_independent",
    assuming=[independent_pair(P, F, H), coarser(G, F), Measurable(w, F, X(w)), is_version(P, G, X, Y)],
    claim=is_version(P, join(G, H), X, Y),
    source="the role of independence: E[X | G, H] = E[X | G] if H is independent of X and G together",
)
levy_upward = fact(
    "levy_upward",
    assuming=[
        ForAll(m, And(coarser(family(m), family(m + 1)), is_version(P, family(m), X, Ys(m)))),
        Measurable(w, Generated(m, TRUE, family(m)), X(w)),
    ],
    claim=tends_in_mean(P, Ys, X),
    source="Lévy's upward theorem",
)
fatou = fact(
    "fatou",
    assuming=[tends_in_mean(P, Ys, X), ForAll(m, m >= n, lp_at_most(r, Ys(m, w), c))],
    claim=lp_at_most(r, X(w), c),
    source="Fatou's lemma, for convergence in mean",
)

version_of_itself = evident(
    "version_of_itself",
    assuming=[coarser(G, events(P)), integrable(X(w)), Measurable(w, G, X(w))],
    claim=is_version(P, G, X, X),
    by=conditional_unique,
)


@lemma(assuming=[is_version(P, G, X, Y)], claim=Eq(E(Y(w)), E(X(w))))
def mean_of_version(proof: Proof) -> None:
    proof.have(Eq(Lambda(w, indicator(TRUE)), Lambda(w, 1)), Measurable(w, G, 1))
    proof.use(partial_averaging(A=Lambda(w, TRUE)))
    proof.have(*(Eq(E(W(w) * indicator(TRUE)), E(W(w))) for W in (X, Y)))


@lemma(assuming=[is_version(P, G, X, Y), is_version(P, G, U, V)], claim=version(G, X(w) + c * U(w), Y(w) + c * V(w)))
def version_linear(proof: Proof) -> None:
    left, right = (E((a(w) + c * b(w)) * in_A) for a, b in ((X, U), (Y, V)))
    with proof.show(Eq(left, right), for_all=[A], assuming=[Measurable(w, G, in_A)]):
        proof.have(random(in_A))
        for a, b in ((X, U), (Y, V)):
            proof.have(integrable(a(w) * in_A), integrable(b(w) * in_A))
            proof.calc(
                E((a(w) + c * b(w)) * in_A),
                equals(E(a(w) * in_A + c * (b(w) * in_A))),
                equals(E(a(w) * in_A) + c * E(b(w) * in_A), by=LINEARITY),
            )
        proof.use(partial_averaging(X=X, Y=Y))
        proof.use(partial_averaging(X=U, Y=V))
    proof.use(conditional_unique(X=Lambda(w, X(w) + c * U(w)), Y=Lambda(w, Y(w) + c * V(w))))


@lemma(assuming=[is_version(P, G, X, Y), is_version(P, G, U, V)], claim=version(G, X(w) - U(w), Y(w) - V(w)))
def version_difference(proof: Proof) -> None:
    proof.use(version_linear(c=-1))


@lemma(assuming=[is_version(P, H, X, Y), coarser(G, H), Measurable(w, G, Y(w))], claim=is_version(P, G, X, Y))
def version_given_less(proof: Proof) -> None:
    proof.use(coarser_transitive(F=G, G=H, H=events(P)))
    with proof.show(same_on_A, for_all=[A], assuming=[Measurable(w, G, in_A)]):
        proof.use(partial_averaging(G=H))
    proof.use(conditional_unique)


@lemma(assuming=[is_version(P, H, X, U), is_version(P, G, X, Y), coarser(G, H)], claim=is_version(P, G, U, Y))
def tower(proof: Proof) -> None:
    with proof.show(Eq(E(U(w) * in_A), E(Y(w) * in_A)), for_all=[A], assuming=[Measurable(w, G, in_A)]):
        proof.use(partial_averaging(G=H, Y=U))
        proof.use(partial_averaging)
    proof.use(conditional_unique(X=U))


@lemma(assuming=[is_version(P, G, X, Y), is_version(P, G, X, V), r >= 1], claim=lp_at_most(r, Y(w) - V(w), 0))
def versions_agree(proof: Proof) -> None:
    proof.use(version_difference(U=X))
    proof.use(conditional_contracts(X=Lambda(w, 0), Y=Lambda(w, Y(w) - V(w))))


@lemma(assuming=[independent_pair(P, G, H), Measurable(w, G, X(w)), integrable(X(w))], claim=version(H, X(w), E(X(w))))
def version_if_independent(proof: Proof) -> None:
    proof.use(pair_events)
    mean = E(X(w))
    with proof.show(Eq(E(X(w) * in_A), E(mean * in_A)), for_all=[A], assuming=[Measurable(w, H, in_A)]):
        proof.have(random(in_A))
        proof.use(mean_of_product(Y=Lambda(w, in_A)))
        proof.use(mean_scale(c=mean, X=Lambda(w, in_A)))
    proof.use(conditional_unique(G=H, Y=Lambda(w, mean)))


def tends(index: Term, value: Like, limit: Like) -> Term:
    """`value` tends to `limit` in mean as the index grows, for the outcome `w` and the measure `P`."""
    return tends_in_mean(P, Lambda([index, w], value), Lambda(w, limit))


@lemma(assuming=[integrable(X(w))], claim=tends(m, X(w), X(w)))
def constant_tends(proof: Proof) -> None:
    proof.have(vanishes(Lambda(m, E(abs(X(w) - X(w))))))


@lemma(assuming=[tends_in_mean(P, Xs, X), tends_in_mean(P, Ys, Y)], claim=tends(m, Xs(m, w) + Ys(m, w), X(w) + Y(w)))
def sum_of_two_tends(proof: Proof) -> None:
    gaps = [abs(Xs(m, w) - X(w)), abs(Ys(m, w) - Y(w))]
    total = E(abs(Xs(m, w) + Ys(m, w) - (X(w) + Y(w))))
    with proof.show(vanishes(Lambda(m, total))):
        proof.fix(epsilon)
        for_large(proof, m, *(Eventually(m, abs(E(gap)) <= epsilon / 2) for gap in gaps))
        proof.have(total >= 0, total <= E(gaps[0] + gaps[1]))
        proof.have(Eq(E(gaps[0] + gaps[1]), E(gaps[0]) + E(gaps[1])), by=LINEARITY)


array = Var("array", Function(INT, INT, Omega, REAL))


@lemma(
    assuming=[k <= n + 1, ForAll(i, between(k, i, n), tends_in_mean(P, array(i), Xs(i)))],
    claim=tends(m, Sum(i, k, n, array(i, m, w)), Sum(i, k, n, Xs(i, w))),
)
def sum_tends(proof: Proof) -> None:
    sums = Lambda([m, w], Sum(i, k, N, array(i, m, w))), Lambda(w, Sum(i, k, N, Xs(i, w)))
    proof.use(constant_tends(X=Lambda(w, 0)))
    with by_induction(proof, N, k - 1, Implies(n >= N, tends_in_mean(P, *sums)), base=rewriting(sum_empty)) as partial:
        proof.fix()
        proof.use(sum_of_two_tends(Xs=sums[0], X=sums[1], Ys=array(N + 1), Y=Xs(N + 1)))
        proof.conclude(by=rewriting(sum_last(n=N + 1)))
    proof.use(partial(n))


d = Var("d", Fun(INT, REAL))


@lemma(
    assuming=[
        r >= 1,
        tends_in_mean(P, Ys, X),
        ForAll(i, i > n, lp_at_most(r, Ys(i, w) - Ys(i - 1, w), d(i))),
        ForAll(m, Sum(i, n + 1, m, d(i)) <= c),
    ],
    claim=lp_at_most(r, X(w) - Ys(n, w), c),
)
def lp_of_limit(proof: Proof) -> None:
    """The limit is no further from a term than the sum of the later increments."""
    start = Lambda(w, -Ys(n, w))
    proof.use(constant_tends(X=start))
    proof.use(sum_of_two_tends(Xs=Ys, X=X, Ys=Lambda(m, start), Y=start))
    with proof.show(lp_at_most(r, Ys(m, w) - Ys(n, w), c), for_all=[m], assuming=[m >= n]):
        proof.use(lp_telescope(Z=Ys, m=n, n=m))
        proof.have(Sum(i, n + 1, m, d(i)) <= c)
    proof.use(fatou(Ys=Lambda([m, w], Ys(m, w) - Ys(n, w)), X=Lambda(w, X(w) - Ys(n, w))))
