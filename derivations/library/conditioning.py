"""Conditional expectation, through its versions, and its convergence along a filtration."""

from derivations.library.asymptotics import Eventually, for_large, vanishes
from derivations.library.events import (
    Pr,
    impossible,
    mean_if_null,
    probability_monotone,
    union_of_two,
    vanishes_almost_surely,
)
from derivations.library.expectation import LINEARITY, E, P, integrable, mean_le_mean, mean_scale, random
from derivations.library.independence import mean_of_product
from derivations.library.jensen import (
    capped_moment,
    capped_moment_nearby,
    lp_if_capped,
    lp_le_if_smaller_on_sets,
    steepest,
    t,
)
from derivations.library.lebesgue import has_moment, lp, lp_at_most, lp_telescope, r
from derivations.library.logic import by_induction, choice
from derivations.library.measurability import (
    A,
    G,
    H,
    Measurable,
    Omega,
    X,
    Y,
    c,
    coarser_transitive,
    event_if_set,
    indicator,
    set_if_event,
    w,
)
from derivations.library.order import scale_le_scale
from derivations.library.sigma_algebras import independent_pair, pair_events
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, adopted, equals, evident, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    TRUE,
    Eq,
    ForAll,
    Fun,
    Function,
    Implies,
    Lambda,
    Max,
    Ne,
    Sum,
    Term,
    Var,
    between,
    substitute,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.facts.conditioning import is_version, tends_in_mean
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import CONDITIONAL, averages, coarser, events, has_set

U, V = variables("U V", Fun(Omega, REAL))
Xs, Ys = variables("Xs Ys", Function(INT, Omega, REAL))
i, m, n, k, N = variables("i m n k N", INT)
epsilon = Var("epsilon")


def version(given: Term, value: Like, mean: Like) -> Term:
    """E[value | given] = mean almost surely, for the outcome `w` and the measure `P`."""
    return is_version(P, given, Lambda(w, value), Lambda(w, mean))


in_A = indicator(A(w))
same_on_A = Eq(E(X(w) * in_A), E(Y(w) * in_A))

conditional = CONDITIONAL(P, G, X)
given = [coarser(G, events(P)), integrable(X(w))]

radon_nikodym = adopted(facts.conditioning.radon_nikodym)


@radon_nikodym.well_defined
def _(proof: Proof) -> None:
    with proof.show(random(in_A), for_all=[A], assuming=[has_set(G, A)]):
        proof.use(event_if_set(F=G))


@lemma(assuming=given, claim=averages(P, G, X, conditional))
def conditional_averages(proof: Proof) -> None:
    proof.use(radon_nikodym)
    proof.conclude(by=[CONDITIONAL, proof.use(choice(wanted=Lambda(Y, averages(P, G, X, Y))))])


@lemma(assuming=given, claim=is_version(P, G, X, conditional))
def conditional_exists(proof: Proof) -> None:
    proof.use(conditional_averages)
    proof.use(impossible(A=Lambda(w, Ne(conditional(w), conditional(w)))))


@lemma(assuming=[is_version(P, G, X, Y), Measurable(w, G, in_A)], claim=same_on_A)
def partial_averaging(proof: Proof) -> None:
    proof.use(set_if_event(F=G))
    proof.use(conditional_averages)
    proof.have(Eq(E(X(w) * in_A), E(conditional(w) * in_A)), random(in_A))
    gap = Y(w) * in_A - conditional(w) * in_A
    with proof.show(Ne(Y(w), conditional(w)) | Eq(gap, 0), for_all=[w]):
        proof.conclude()
    proof.use(mean_if_null(X=Lambda(w, gap), A=Lambda(w, Ne(Y(w), conditional(w)))))
    proof.have(Eq(E(gap), E(Y(w) * in_A) - E(conditional(w) * in_A)), by=LINEARITY)


above = indicator(X(w) > Y(w))


@lemma(
    assuming=[integrable(X(w)), integrable(Y(w)), Eq(E(X(w) * above), E(Y(w) * above))], claim=Eq(Pr(X(w) > Y(w)), 0)
)
def almost_never_above(proof: Proof) -> None:
    gap = X(w) * above - Y(w) * above
    proof.have(Eq(E(gap), 0), by=LINEARITY)
    with proof.show((gap >= 0) & Implies(X(w) > Y(w), gap > 0), for_all=[w]) as sign:
        for case, value in ((X(w) > Y(w), 1), (X(w) <= Y(w), 0)):
            with proof.case(case):
                proof.conclude(by=rewriting(proof.have(Eq(above, value))))
    proof.use(vanishes_almost_surely(X=Lambda(w, gap)), by=sign)
    proof.use(probability_monotone(A=Lambda(w, X(w) > Y(w)), B=Lambda(w, gap > 0)), by=sign)


same_on_sets = ForAll(A, Measurable(w, G, in_A), same_on_A)


@lemma(assuming=[*given, integrable(Y(w)), Measurable(w, G, Y(w)), same_on_sets], claim=is_version(P, G, X, Y))
def conditional_unique(proof: Proof) -> None:
    proof.use(conditional_exists)
    apart = []
    for first, second in ((Y, conditional), (conditional, Y)):
        apart.append(Lambda(w, first(w) > second(w)))
        proof.use(proof.have(same_on_sets)(apart[-1]))
        proof.use(partial_averaging(Y=conditional, A=apart[-1]))
        proof.use(almost_never_above(X=first, Y=second))
    proof.use(union_of_two(A=apart[0], B=apart[1]))
    proof.use(probability_monotone(A=Lambda(w, Ne(Y(w), conditional(w))), B=Lambda(w, apart[0](w) | apart[1](w))))


@lemma(assuming=[is_version(P, G, X, Y), Measurable(w, G, in_A)], claim=E(abs(Y(w)) * in_A) <= E(abs(X(w)) * in_A))
def version_smaller_on_sets(proof: Proof) -> None:
    """Split the set by the sign of Y."""
    halves = [A(w) & (Y(w) >= 0), A(w) & (Y(w) < 0)]
    for half in halves:
        proof.have(Measurable(w, G, indicator(half)), random(indicator(half)))
        proof.use(partial_averaging(A=Lambda(w, half)))
    of_X, of_Y = (W(w) * indicator(halves[0]) - W(w) * indicator(halves[1]) for W in (X, Y))
    with proof.show(abs(Y(w)) * in_A - of_Y + of_X <= abs(X(w)) * in_A, for_all=[w]):
        for case, values in ((halves[0], (1, 1, 0)), (halves[1], (1, 0, 1)), (~A(w), (0, 0, 0))):
            with proof.case(case):
                known = zip((in_A, *map(indicator, halves)), values, strict=True)
                proof.conclude(by=rewriting(proof.have(*(Eq(*pair) for pair in known))))
    proof.have(random(in_A))
    proof.use(mean_le_mean(X=Lambda(w, abs(Y(w)) * in_A - of_Y + of_X), Y=Lambda(w, abs(X(w)) * in_A)))
    proof.have(Eq(E(abs(Y(w)) * in_A - of_Y + of_X), E(abs(Y(w)) * in_A)), by=LINEARITY)


@lemma(assuming=[is_version(P, G, X, Y), has_moment(r, X(w))], claim=lp_at_most(r, Y(w), lp(r, X(w))))
def conditional_contracts(proof: Proof) -> None:
    """The conditional Jensen inequality for |t|^r."""
    proof.use(lp_le_if_smaller_on_sets, by=version_smaller_on_sets)


conditional_ignores_independent = adopted(facts.conditioning.conditional_ignores_independent)
levy_upward = adopted(facts.conditioning.levy_upward)


@lemma(assuming=[tends_in_mean(P, Ys, X), ForAll(m, m >= n, lp_at_most(r, Ys(m, w), c))], claim=lp_at_most(r, X(w), c))
def fatou(proof: Proof) -> None:
    """Fatou's lemma, for convergence in mean."""
    bounded = proof.have(ForAll(m, m >= n, lp_at_most(r, Ys(m, w), c)))
    close = proof.have(vanishes(Lambda(m, E(abs(Ys(m, w) - X(w))))))
    proof.use(bounded(n))
    with proof.show(substitute(capped_moment(t), {Y: X}) <= c**r, for_all=[t], assuming=[t > 0]):
        excess = proof.goal.args[0] - c**r
        proof.suppose_not()
        proof.have(steepest > 0, excess / (2 * steepest) > 0)
        near = proof.obtain(N, close(excess / (2 * steepest)))
        late = Max(Max(N, n), 1)
        proof.use(near(late))
        proof.use(bounded(late))
        proof.use(capped_moment_nearby(X=Ys(late), Y=X))
        proof.use(scale_le_scale(c=steepest, a=E(abs(Ys(late, w) - X(w))), b=excess / (2 * steepest)))
    proof.use(lp_if_capped(Y=X))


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
