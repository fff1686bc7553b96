"""The exponents s(α) and T₁(α) of (26), and their comparison at the end of the proof of Theorem B.1."""

from derivations.paper.statements.appendix_b import theorem_b_1
from derivations.paper.statements.section_4.theorem_4_1 import T1
from derivations.paper.statements.section_5.dependence import s_exponent
from derivations.paper.statements.symbols import alpha
from derivations.tactics import Proof, evident, lemma
from derivations.terms import HALF, And, Eq

s = s_exponent(alpha)

s_positive = evident("s_positive", assuming=[alpha > 0], claim=s > 0, by=s_exponent, use="auto")
s_reciprocal = evident("s_reciprocal", assuming=[alpha > 0], claim=Eq(1 / s, HALF + 1 / alpha), by=s_exponent)
s_below = evident("s_below", assuming=[alpha > 0], claim=And(s < alpha, s < 2), by=s_exponent)
T1_positive = evident("T1_positive", assuming=[alpha > 0], claim=T1(alpha) > 0, by=T1, use="auto")


@lemma(assuming=[alpha > 0], claim=And(1 / alpha <= 1 / T1(alpha), 1 / T1(alpha) >= 1))
def T1_reciprocal(proof: Proof) -> None:
    proof.have(T1(alpha) <= alpha, T1(alpha) <= 1, by=T1)


@theorem_b_1.s_compare.proved_by
def exponents_compared(proof: Proof) -> None:
    proof.use(s_below)
    proof.use(T1_reciprocal(s))
    proof.have(T1(s) <= T1(alpha), by=T1)
