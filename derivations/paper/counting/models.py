"""The number of models of size at most k, in Section 3: it is Σ C(p, s), and at most (ep/k)^k.

A few lines later the paper puts "at least" before the same number. It is not a lower bound on the number of models,
but (p/k)^k is.
"""

from derivations.library.counting import count_same, count_small_subsets
from derivations.library.factorials import binomial_le_power, power_le_binomial, truncated_exponential
from derivations.library.sums import term_le_sum
from derivations.paper.deterministic.definitions import in_models
from derivations.tactics import Proof, le, lemma, statement, theorem
from derivations.terms import (
    EULER,
    INT,
    And,
    Eq,
    Lambda,
    Set,
    Sum,
    Var,
    between,
    binomial,
    card,
    count,
    factorial,
    finite,
    variables,
)

k, p, s = variables("k p s", INT)
M = Var("M", Set(p))
sizes = between(1, k, p)
models = Lambda(M, in_models(M, k))
by_size = Sum(s, 1, k, binomial(p, s))
by_powers = Sum(s, 1, k, p**s / factorial(s))
rescaled = Sum(s, 1, k, k**s / factorial(s) * (p / k) ** s)
closed_form = (EULER * p / k) ** k


@lemma(assuming=[sizes], claim=And(finite(models), Eq(count(models), by_size)))
def models_counted(proof: Proof) -> None:
    proof.use(count_small_subsets(p=p, k=k))
    proof.use(count_same(A=Lambda(M, between(1, card(M), k)), B=models))


@theorem(
    "count-models",
    assuming=[sizes],
    claim=And(Eq(count(models), by_size), by_size <= by_powers, Eq(by_powers, rescaled), rescaled <= closed_form),
    title="The number of models is at most (ep/k)^k",
)
def model_count(proof: Proof) -> None:
    proof.use(models_counted)
    proof.have(by_size <= by_powers, by=binomial_le_power)
    proof.use(truncated_exponential(k=k, x=p / k))


statement(
    "count-at-least",
    assuming=[sizes],
    claim=count(models) >= closed_form,
    title="The number of models is at least (ep/k)^k",
    reading='The "at least (ep/k)^k" in the passage on heavy tails is read as a lower bound on the number of models.',
    expect="refuted",
    weight="reading",
    erratum="The display before this sentence makes (ep/k)^k an upper bound on the number of models. "
    "The point of the sentence stands, since there are at least (p/k)^k.",
    repair="count-at-least-repaired",
    nontrivial=[k >= 2, p > k],
)


@theorem(
    "count-at-least-repaired",
    assuming=[sizes],
    claim=count(models) >= (p / k) ** k,
    title="The number of models is at least (p/k)^k",
)
def models_at_least(proof: Proof) -> None:
    proof.use(models_counted)
    proof.calc(
        (p / k) ** k,
        le(binomial(p, k), by=power_le_binomial),
        le(by_size, by=term_le_sum(f=Lambda(s, binomial(p, s)), m=1, n=k, k=k)),
    )
