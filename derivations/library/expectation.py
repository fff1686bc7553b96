"""Integrability and expectation. Cite LINEARITY to expand every expectation in a goal."""

from derivations.library.convexity import bernoulli_convex, power_above_tangent
from derivations.library.logic import by_induction
from derivations.library.measurability import A, Measurable, Omega, X, Y, Z, c, i, indicator, m, n, w
from derivations.library.order import two_products
from derivations.library.sums import sum_empty, sum_last
from derivations.tactics import Proof, adopted, equals, evident, le, lemma, rewriting
from derivations.terms import INT, Eq, ForAll, If, Implies, Lambda, Measure, Sum, Term, Var, between, variables
from derivations.trusted import facts
from derivations.trusted.facts.measure import E, integrable
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import EXPECTATION, INTEGRABLE, events

P = Var("P", Measure(Omega))
a, b = variables("a b")
N = Var("N", INT)


def Mean(outcome: Term, measure: Term, value: Like) -> Term:
    """The expectation of `value`, a function of `outcome`."""
    return EXPECTATION(measure, Lambda(outcome, value))


def Integrable(outcome: Term, measure: Term, value: Like) -> Term:
    return INTEGRABLE(measure, Lambda(outcome, value))


def random(value: Like) -> Term:
    """A term in the outcome `w` is a random variable for the measure `P`."""
    return Measurable(w, events(P), value)


both = [integrable(X(w)), integrable(Y(w))]

integrable_constant = adopted(facts.measure.integrable_constant, use="auto")
integrable_add = adopted(facts.measure.integrable_add, use="auto")
integrable_scale = adopted(facts.measure.integrable_scale, use="auto")
integrable_abs = adopted(facts.measure.integrable_abs, use="auto")
measurable_if_integrable = adopted(facts.measure.measurable_if_integrable, use="auto")
integrable_if_dominated = adopted(facts.measure.integrable_if_dominated)
mean_constant = adopted(facts.measure.mean_constant, use="auto")
mean_add = adopted(facts.measure.mean_add)
mean_scale = adopted(facts.measure.mean_scale)
mean_le_mean = adopted(facts.measure.mean_le_mean, use="monotone")

integrable_neg = evident(
    "integrable_neg", assuming=both[:1], claim=integrable(-X(w)), by=integrable_scale(c=-1, X=X), use="auto"
)
mean_neg = evident("mean_neg", assuming=both[:1], claim=Eq(E(-X(w)), -E(X(w))), by=mean_scale(c=-1, X=X))
mean_nonnegative = evident(
    "mean_nonnegative",
    assuming=[ForAll(w, X(w) >= 0), integrable(X(w))],
    claim=E(X(w)) >= 0,
    by=mean_le_mean(X=Lambda(w, 0), Y=X),
    use="auto",
)


@lemma(assuming=[ForAll(w, Eq(X(w), Y(w)))], claim=Eq(E(X(w)), E(Y(w))), use="monotone")
def mean_congruence(proof: Proof) -> None:
    proof.have(Eq(X, Y))


@lemma(assuming=[integrable(Y(w)), ForAll(w, Eq(X(w), Y(w)))], claim=integrable(X(w)))
def integrable_if_equal(proof: Proof) -> None:
    proof.have(Eq(X, Y))


integrable_if_bounded = evident(
    "integrable_if_bounded",
    assuming=[random(X(w)), ForAll(w, abs(X(w)) <= c)],
    claim=integrable(X(w)),
    by=integrable_if_dominated(X=X, Y=Lambda(w, c)),
)
integrable_if = evident(
    "integrable_if",
    assuming=[random(indicator(A(w))), *both],
    claim=integrable(If(A(w), X(w), Y(w))),
    by=integrable_if_dominated(Y=Lambda(w, abs(X(w)) + abs(Y(w)))),
    use="auto",
)
integrable_on_event = evident(
    "integrable_on_event",
    assuming=[random(indicator(A(w))), integrable(X(w))],
    claim=integrable(X(w) * indicator(A(w))),
    by=integrable_if_dominated(Y=Lambda(w, abs(X(w)))),
    use="auto",
)
abs_mean = evident(
    "abs_mean",
    assuming=both[:1],
    claim=abs(E(X(w))) <= E(abs(X(w))),
    by=[
        mean_le_mean(X=X, Y=Lambda(w, abs(X(w)))),
        mean_le_mean(X=Lambda(w, -X(w)), Y=Lambda(w, abs(X(w)))),
        mean_neg(X=X),
    ],
)

each_integrable = ForAll(i, between(m, i, n), integrable(Z(i, w)))


@lemma(assuming=[each_integrable], claim=integrable(Sum(i, m, n, Z(i, w))), use="auto")
def integrable_sum(proof: Proof) -> None:
    with by_induction(proof, N, m - 1, Implies(n >= N, integrable(Sum(i, m, N, Z(i, w)))), base=rewriting(sum_empty)):
        proof.fix()
        proof.conclude(by=rewriting(sum_last(n=N + 1)))
    with proof.case(n < m):
        proof.conclude(by=rewriting(sum_empty))


@lemma(assuming=[each_integrable], claim=Eq(E(Sum(i, m, n, Z(i, w))), Sum(i, m, n, E(Z(i, w)))))
def mean_sum(proof: Proof) -> None:
    so_far = Implies(n >= N, Eq(E(Sum(i, m, N, Z(i, w))), Sum(i, m, N, E(Z(i, w)))))
    with by_induction(proof, N, m - 1, so_far, base=rewriting(sum_empty)):
        proof.fix()
        proof.conclude(by=rewriting(sum_last(n=N + 1), mean_add))
    with proof.case(n < m):
        proof.conclude(by=rewriting(sum_empty))


_LINEAR = (mean_constant, mean_add, mean_scale, mean_neg, mean_sum)
LINEARITY = rewriting(*_LINEAR)
EXPANSION = rewriting(*_LINEAR, expand=True)  # multiplies out first

squares = [random(X(w)), random(Y(w)), integrable(X(w) ** 2), integrable(Y(w) ** 2)]


@lemma(assuming=squares, claim=integrable(X(w) * Y(w)))
def integrable_product(proof: Proof) -> None:
    with proof.show(abs(X(w) * Y(w)) <= X(w) ** 2 + Y(w) ** 2, for_all=[w]):
        proof.use(two_products(a=abs(X(w)), b=abs(Y(w))))
    proof.conclude(by=integrable_if_dominated(Y=Lambda(w, X(w) ** 2 + Y(w) ** 2)))


integrable_if_square = evident(
    "integrable_if_square",
    assuming=[random(X(w)), integrable(X(w) ** 2)],
    claim=integrable(X(w)),
    by=integrable_product(X=X, Y=Lambda(w, 1)),
    use="forward",
)


@lemma(assuming=squares, claim=E(X(w) * Y(w)) ** 2 <= E(X(w) ** 2) * E(Y(w) ** 2))
def mean_cauchy_schwarz(proof: Proof) -> None:
    proof.use(integrable_product)
    xx, xy, yy = E(X(w) ** 2), E(X(w) * Y(w)), E(Y(w) ** 2)
    with proof.show(a**2 * xx - 2 * a * b * xy + b**2 * yy >= 0, for_all=[a, b]) as quadratic:
        proof.have(E((a * X(w) - b * Y(w)) ** 2) >= 0, by=mean_nonnegative)
        proof.have(Eq(E((a * X(w) - b * Y(w)) ** 2), a**2 * xx - 2 * a * b * xy + b**2 * yy), by=EXPANSION)
    proof.conclude(by=[quadratic(xy, xx), quadratic(yy, xy), quadratic(xy, 1)])


@lemma(
    assuming=[a >= 1, ForAll(w, X(w) >= 0), random(X(w)), integrable(X(w) ** a)],
    claim=integrable(X(w)) & (E(X(w)) ** a <= E(X(w) ** a)),
)
def jensen_power(proof: Proof) -> None:
    proof.have(ForAll(w, a * (X(w) - 1) <= X(w) ** a), by=bernoulli_convex)
    proof.have(integrable(X(w)), by=integrable_if_dominated(Y=Lambda(w, X(w) ** a / a + 1)))
    mean = E(X(w))
    with proof.case(mean > 0):
        tangent = mean**a + a * mean ** (a - 1) * (X(w) - mean)
        proof.calc(mean**a, equals(E(tangent), by=LINEARITY), le(E(X(w) ** a), by=power_above_tangent))


@lemma(
    assuming=[a > 0, a <= 1, ForAll(w, X(w) >= 0), integrable(X(w))],
    claim=integrable(X(w) ** a) & (E(X(w) ** a) <= E(X(w)) ** a),
)
def jensen_root(proof: Proof) -> None:
    proof.have(ForAll(w, Eq((X(w) ** a) ** (1 / a), X(w))))
    proof.have(integrable((X(w) ** a) ** (1 / a)))
    proof.use(jensen_power(X=Lambda(w, X(w) ** a), a=1 / a))
    proof.have((E(X(w) ** a) ** (1 / a)) ** a <= E(X(w)) ** a)
