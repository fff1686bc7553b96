"""The number L of dyadic levels in Lemma B.2, against the sample size."""

from derivations.library.powers import exponent_le_exponent, log_le_log
from derivations.paper.counting.definitions import level_count
from derivations.tactics import Proof, lemma
from derivations.terms import INT, And, Eq, log, variables

n = variables("n", INT)[0]
L = level_count(n)


@lemma(assuming=[n >= 1], claim=And(L >= 0, n >= 2**L, n < 2 * 2**L, log(n) / log(2) >= L))
def level_count_bounds(proof: Proof) -> None:
    proof.have(L >= 0, log(n) / log(2) >= L, log(n) / log(2) < L + 1, by=level_count)
    proof.have(Eq(2 ** (log(n) / log(2)), n))
    proof.have(2 ** (log(n) / log(2)) >= 2**L, by=exponent_le_exponent)
    proof.have(L * log(2) + log(2) > log(n))
    proof.have(n < 2 * 2**L, by=log_le_log(2 * 2**L, n))


@lemma(assuming=[n >= 2], claim=And(log(n) / log(2) >= 1, L >= 1))
def one_level(proof: Proof) -> None:
    proof.use(log_le_log(2, n))
    proof.have(log(n) / log(2) >= 1)
    proof.conclude(by=level_count)
