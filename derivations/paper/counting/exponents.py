"""The exponents s(α) and T₁(α) of (26), and their comparison at the end of the proof of Theorem B.1.

The paper uses s(α) ≤ α, T₁(s(α)) ≤ T₁(α) and p^(1/s(α)) ≤ p^(1/T₁(s(α))). There is no departure.
"""

from derivations.library.powers import exponent_le_exponent
from derivations.paper.counting.definitions import T1, s_exponent
from derivations.tactics import Proof, evident, lemma, theorem
from derivations.terms import HALF, And, Eq, variables

alpha, p = variables("alpha p")
s = s_exponent(alpha)

s_positive = evident("s_positive", assuming=[alpha > 0], claim=s > 0, by=s_exponent, use="auto")
s_reciprocal = evident("s_reciprocal", assuming=[alpha > 0], claim=Eq(1 / s, HALF + 1 / alpha), by=s_exponent)
s_below = evident("s_below", assuming=[alpha > 0], claim=And(s < alpha, s < 2), by=s_exponent)
T1_positive = evident("T1_positive", assuming=[alpha > 0], claim=T1(alpha) > 0, by=T1, use="auto")


@lemma(assuming=[alpha > 0], claim=And(1 / alpha <= 1 / T1(alpha), 1 / T1(alpha) >= 1))
def T1_reciprocal(proof: Proof) -> None:
    proof.have(T1(alpha) <= alpha, T1(alpha) <= 1, by=T1)


@theorem(
    "s-compare",
    assuming=[alpha > 0, p >= 2],
    claim=And(s <= alpha, T1(s) <= T1(alpha), p ** (1 / s) <= p ** (1 / T1(s))),
    title="The exponents s(α) and T₁ compared",
)
def exponents_compared(proof: Proof) -> None:
    proof.use(s_below)
    proof.use(T1_reciprocal(s))
    proof.have(T1(s) <= T1(alpha), by=T1)
    proof.use(exponent_le_exponent(x=p, a=1 / s, b=1 / T1(s)))
