"""Convexity of the exponential and of powers."""

from derivations.library.powers import exp_above_tangent, exponent_antitone
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import Eq, Implies, between, exp, log, variables

x, y, a, s, t = variables("x y a s t")


@lemma(assuming=[between(0, t, 1)], claim=exp(t * x + (1 - t) * y) <= t * exp(x) + (1 - t) * exp(y))
def exp_convex(proof: Proof) -> None:
    middle = proof.let("middle", t * x + (1 - t) * y)
    for end in (x, y):
        proof.have(exp(middle) * (1 + end - middle) <= exp(end), by=exp_above_tangent(end - middle))
    proof.calc(
        exp(middle),
        equals(t * (exp(middle) * (1 + x - middle)) + (1 - t) * (exp(middle) * (1 + y - middle))),
        le(t * exp(x) + (1 - t) * exp(y)),
    )


@lemma(assuming=[x >= 0, y >= 0, between(0, t, 1)], claim=x**t * y ** (1 - t) <= t * x + (1 - t) * y)
def weighted_means(proof: Proof) -> None:
    """The inequality of weighted arithmetic and geometric means, or Young's inequality."""
    with proof.case(x > 0, y > 0):
        proof.use(exp_convex(x=log(x), y=log(y), t=t))
    with proof.case(Eq(t, 0) | Eq(t, 1)):
        proof.have(Implies(Eq(t, 0), Eq(x**t * y ** (1 - t), x**0 * y ** (1 - 0))))
        proof.have(Implies(Eq(t, 1), Eq(x**t * y ** (1 - t), x**1 * y ** (1 - 1))))


bernoulli_concave = evident(
    "bernoulli_concave",
    assuming=[x >= 0, between(0, a, 1)],
    claim=x**a <= 1 + a * (x - 1),
    by=weighted_means(x=x, y=1, t=a),
)


@lemma(assuming=[x >= 0, a >= 1], claim=1 + a * (x - 1) <= x**a)
def bernoulli_convex(proof: Proof) -> None:
    proof.use(bernoulli_concave(x=x**a, a=1 / a))


@lemma(assuming=[x >= 0, y > 0, a >= 1], claim=y**a + a * y ** (a - 1) * (x - y) <= x**a)
def power_above_tangent(proof: Proof) -> None:
    proof.use(bernoulli_convex(x=x / y, a=a))
    proof.have(y**a * (1 + a * (x / y - 1)) <= y**a * (x / y) ** a)


@lemma(assuming=[x >= 0, y > 0, between(0, a, 1)], claim=x**a <= y**a + a * y ** (a - 1) * (x - y))
def power_below_tangent(proof: Proof) -> None:
    proof.use(bernoulli_concave(x=x / y, a=a))
    proof.have(y**a * (x / y) ** a <= y**a * (1 + a * (x / y - 1)))


@lemma(
    assuming=[x >= 0, y >= 0, a >= 1, between(0, t, 1)], claim=(t * x + (1 - t) * y) ** a <= t * x**a + (1 - t) * y**a
)
def power_convex(proof: Proof) -> None:
    middle = proof.let("middle", t * x + (1 - t) * y)
    with proof.case(middle > 0):
        first, second = (middle**a + a * middle ** (a - 1) * (end - middle) for end in (x, y))
        proof.have(first <= x**a, second <= y**a, by=power_above_tangent(y=middle))
        proof.calc(middle**a, equals(t * first + (1 - t) * second), le(t * x**a + (1 - t) * y**a))


@lemma(
    assuming=[x >= 0, y >= 0, a >= 1, s > 0, t > 0],
    claim=(x + y) ** a <= (s + t) ** a / (s + t) * (s * (x / s) ** a + t * (y / t) ** a),
)
def power_of_sum_weighted(proof: Proof) -> None:
    total = proof.let("total", s + t)
    share = s / total
    proof.have(total > 0, Eq(t / total, 1 - share))
    proof.have(Eq((x + y) / total, share * (x / s) + (1 - share) * (y / t)))
    proof.calc(
        (x + y) ** a,
        equals(total**a * ((x + y) / total) ** a),
        equals(total**a * (share * (x / s) + (1 - share) * (y / t)) ** a),
        le(total**a * (share * (x / s) ** a + (1 - share) * (y / t) ** a), by=power_convex(x=x / s, y=y / t, t=share)),
        equals(total**a * (share * (x / s) ** a + t / total * (y / t) ** a)),
        equals(proof.goal.args[1], by=rewriting(Eq(total, s + t))),
    )


@lemma(assuming=[between(0, x, 1), a > 0, a <= 1], claim=x <= x**a)
def below_its_root(proof: Proof) -> None:
    proof.conclude(by=exponent_antitone(x=x, a=1, b=a))


@lemma(assuming=[x >= 0, y >= 0, a > 0, a <= 1], claim=(x + y) ** a <= x**a + y**a)
def power_subadditive(proof: Proof) -> None:
    total = proof.let("total", x + y)
    with proof.case(total > 0):
        for part in (x, y):
            proof.use(below_its_root(x=part / total, a=a))
        proof.have((x / total) ** a + (y / total) ** a >= 1)
        proof.have(total**a * 1 <= total**a * ((x / total) ** a + (y / total) ** a))
