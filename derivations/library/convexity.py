"""Convexity of the exponential, and Bernoulli's inequality for real powers."""

from derivations.library.powers import exp_above_tangent, power_le_power
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import Max, between, exp, log, variables

x, y, t, a, level = variables("x y t a level")


@lemma(assuming=[between(0, t, 1)], claim=exp(t * x + (1 - t) * y) <= t * exp(x) + (1 - t) * exp(y))
def exp_convex(proof: Proof) -> None:
    mean = t * x + (1 - t) * y
    proof.have(exp(mean) * (1 + x - mean) <= exp(x), by=exp_above_tangent(x - mean))
    proof.have(exp(mean) * (1 + y - mean) <= exp(y), by=exp_above_tangent(y - mean))
    proof.have(t * (exp(mean) * (1 + x - mean)) <= t * exp(x))
    proof.have((1 - t) * (exp(mean) * (1 + y - mean)) <= (1 - t) * exp(y))


@lemma(assuming=[x >= 0, t > 0, t <= 1], claim=x**t <= 1 + t * (x - 1))
def power_below_tangent(proof: Proof) -> None:
    """Bernoulli's inequality, for a concave power."""
    with proof.case(x > 0):
        proof.use(exp_convex(t=t, x=log(x), y=0))


@lemma(assuming=[x >= 0, a > 0, level > 0, a <= Max(1, level)], claim=(x / level) ** a <= 1 + a / level * (exp(x - level) - 1))
def power_below_exponential(proof: Proof) -> None:
    """A power lies below the function c + d exp(x) that touches it at a high enough level."""
    with proof.case(a <= 1):
        proof.use(power_below_tangent(x=x / level, t=a))
        proof.use(exp_above_tangent(x - level))
        proof.have(a / level * (x - level) <= a / level * (exp(x - level) - 1))
    with proof.case(a <= level):
        proof.use(exp_above_tangent(x / level - 1))
        proof.calc(
            (x / level) ** a,
            le(exp(x / level - 1) ** a, by=power_le_power),
            equals(exp(x - level) ** (a / level)),
            le(1 + a / level * (exp(x - level) - 1), by=power_below_tangent(x=exp(x - level), t=a / level)),
        )
