"""Derivatives of real functions, the mean value theorem, and Banach's fixed point theorem."""

from derivations.tactics import Proof, adopted, lemma
from derivations.terms import (
    Lambda,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.facts.analysis import has_derivative

a, b, c, x, y, epsilon = variables("a b c x y epsilon")

mean_value = adopted(facts.analysis.mean_value)
banach_fixed_point = adopted(facts.analysis.banach_fixed_point)


@lemma(claim=has_derivative(Lambda(x, a * x + b), Lambda(x, a)))
def linear_derivative(proof: Proof) -> None:
    proof.fix(x, epsilon)
    proof.witness(1)


@lemma(claim=has_derivative(Lambda(x, (x - c) ** 2 / 2), Lambda(x, x - c)))
def square_derivative(proof: Proof) -> None:
    proof.fix(x, epsilon)
    proof.witness(epsilon)
    with proof.show(abs(y - x) ** 2 / 2 <= epsilon * abs(y - x), for_all=[y], assuming=[abs(y - x) < epsilon]):
        proof.conclude()
