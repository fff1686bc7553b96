"""The number of models of size at most k is Σ C(p, s), between (p/k)^k and (ep/k)^k."""

from derivations.library import counting, factorials, sums
from derivations.paper.statements.section_3 import given_sample
from derivations.paper.statements.section_3.given_sample import by_powers, by_size, models
from derivations.paper.statements.symbols import M, k, p
from derivations.tactics import Proof, le, lemma
from derivations.terms import And, Eq, between, binomial, card, count, finite

sizes = between(1, k, p)


@lemma(assuming=[sizes], claim=And(finite(models), Eq(count(models), by_size)))
def models_counted(proof: Proof) -> None:
    proof.use(counting.count_small_subsets)
    proof.use(counting.count_same(A=between(1, card(M), k), B=models))


@given_sample.count_models.proved_by
def model_count(proof: Proof) -> None:
    proof.use(models_counted)
    proof.have(by_size <= by_powers, by=factorials.binomial_le_power)
    proof.use(factorials.truncated_exponential(x=p / k))


@given_sample.count_at_least_repaired.proved_by
def models_at_least(proof: Proof) -> None:
    proof.use(models_counted)
    proof.calc((p / k) ** k, le(binomial(p, k), by=factorials.power_le_binomial), le(by_size, by=sums.term_le_sum))
