"""The scalar steps of (35) and (38), in the proof of Theorem B.1.

The last equality of (35) is an inequality. The last step of (38) uses ξ_(ℓ-1) ≥ ξ_ℓ/2, but the top block has length
ξ_L = n, which can be nearly four times ξ_(L-1). With 4 for 2 it holds.
"""

from derivations.library.powers import power_antitone
from derivations.paper.counting.definitions import block_length, level_count
from derivations.paper.counting.levels import level_count_bounds
from derivations.tactics import Proof, evident, statement, theorem
from derivations.terms import HALF, INT, Eq, Var, between, sqrt, variables

n, ell = variables("n ell", INT)
nu = Var("nu")
xi, previous = block_length(n, ell), block_length(n, ell - 1)
level = [n >= 1, between(1, ell, level_count(n))]
FACTOR = "The factors that the two sides share are left out."

block_length_positive = evident("block_length_positive", assuming=[n >= 1], claim=xi > 0, by=block_length, use="auto")

statement(
    "eq-35-last",
    assuming=[n >= 1, nu > 0],
    claim=Eq(sqrt(n) / (n + 2) ** nu, n ** (HALF - nu)),
    title="The last equality of (35)",
    reading=FACTOR,
    expect="refuted",
    weight="slip",
    erratum="The sign = stands for ≤, which is all that the proof needs.",
    repair="eq-35-last-repaired",
    nontrivial=[n >= 2],
)


@theorem(
    "eq-35-last-repaired",
    assuming=[n >= 1, nu > 0],
    claim=sqrt(n) / (n + 2) ** nu <= n ** (HALF - nu),
    title="The last step of (35), as an inequality",
)
def remainder_factor(proof: Proof) -> None:
    proof.use(power_antitone(x=n + 2, y=n, a=-nu))
    proof.have(sqrt(n) * (n + 2) ** -nu <= sqrt(n) * n**-nu)


statement(
    "xi-halving",
    assuming=level,
    claim=previous >= xi / 2,
    title="Each block is at least half as long as the next",
    expect="refuted",
    weight="substantive",
    erratum="At the top level ξ_L = n and ξ_(L-1) = 2^(L-1), so this fails there whenever n is not a power of 2, "
    "and the proof needs that level. It holds with 4 for 2, which changes only constants.",
    repair="xi-halving-repaired",
    nontrivial=[ell >= 2],
)


@theorem(
    "xi-halving-repaired",
    assuming=level,
    claim=previous >= xi / 4,
    title="Each block is at least a quarter as long as the next",
    nontrivial=[ell >= 2],
)
def quartering(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.conclude(by=block_length)


statement(
    "eq-38-last",
    assuming=[*level, nu > 0],
    claim=(2 + previous) ** -nu <= 2**nu * xi**-nu,
    title="The last inequality of (38)",
    reading=FACTOR,
    expect="refuted",
    weight="substantive",
    erratum="It fails at the top level once n > 2^L + 4, since ξ_L = n. It holds with 4^ν for 2^ν.",
    repair="eq-38-last-repaired",
)


@theorem(
    "eq-38-last-repaired",
    assuming=[*level, nu > 0],
    claim=(2 + previous) ** -nu <= 4**nu * xi**-nu,
    title="The last inequality of (38), with 4^ν",
    nontrivial=[ell >= 2],
)
def block_factor(proof: Proof) -> None:
    proof.use(quartering)
    proof.use(power_antitone(x=2 + previous, y=xi / 4, a=-nu))
