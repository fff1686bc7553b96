"""Theorem 4.2 as printed; (a) is under (MExp) and (b) under (JExp). Its repairs are in thm_4_2_repaired.py.

The two rates of the error leave out Υ^Σ, which no growth condition excuses. The two rates of the remainder lack only
hypotheses. The examples are in thm_4_2_arrays.py. The text labels both parts (a); the second is called (b) here.
"""

from derivations.library.counterexamples import ON_TOSSES, contradict, toss_coins
from derivations.paper.independent.assumptions import JOINT, MARGINAL
from derivations.paper.independent.coin_designs import printed
from derivations.paper.independent.thm_4_2_arrays import (
    ERROR,
    RECIPROCAL,
    REMAINDER,
    TINY,
    joint_error_fails,
    joint_remainder_fails,
    marginal_error_fails,
    marginal_remainder_fails,
)
from derivations.paper.independent.thm_4_2_repaired import RATES
from derivations.tactics import Proof, refutation
from derivations.terms import HALF

READING = f"{RATES} p tends to infinity with n. K need not be bounded, since it appears in the rates."
OMITS_UPSILON = (
    "The rate leaves out Υ^Σ, which enters through RIPₙ in Theorem 3.4. If each covariate is 1 or 2 on the toss of a "
    "coin and the response is its reciprocal, then Υ^Γ = 0 and the printed rate is o(1/√n), but the error is of order "
    "1/√n."
)
OMITS_GROWTH = (
    "The theorem omits the hypothesis that its rates tend to 0, which Theorem 3.4 needs. The example, with 2^n columns "
    "of which one is tiny in the sample, shows only that. With that hypothesis, and S₂ bounded, the display holds as "
    "printed."
)
FEW_COLUMNS = "The example meets every hypothesis of the repair, as the kernel checks. It has k = 1 and p = ⌊n^(1/8)⌋"
MANY_COLUMNS = "The example has k = 1, Λₙ(k) ≥ 1/2 and data between 0 and 1"


@refutation(
    "thm-4.2a-error",
    assuming=printed(MARGINAL),
    claim=ERROR[MARGINAL],
    types=ON_TOSSES,
    title="Theorem 4.2 under (MExp): the estimation error",
    reading=READING,
    note=f"{FEW_COLUMNS}, with K = 3.",
    weight="substantive",
    erratum=OMITS_UPSILON,
    repair="thm-4.2a-error-repaired",
)
def marginal_error_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, marginal_error_printed, RECIPROCAL[MARGINAL], marginal_error_fails)


@refutation(
    "thm-4.2a-remainder",
    assuming=printed(MARGINAL),
    claim=REMAINDER[MARGINAL],
    types=ON_TOSSES,
    title="Theorem 4.2 under (MExp): the remainder",
    reading=READING,
    note=f"{MANY_COLUMNS}, with K = 3.",
    weight="substantive",
    erratum=OMITS_GROWTH,
    repair="thm-4.2a-remainder-repaired",
)
def marginal_remainder_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, marginal_remainder_printed, TINY[MARGINAL], marginal_remainder_fails)


@refutation(
    "thm-4.2b-error",
    assuming=printed(JOINT),
    claim=ERROR[JOINT],
    types=ON_TOSSES,
    title="Theorem 4.2 under (JExp): the estimation error",
    reading=READING,
    note=f"{FEW_COLUMNS}, with K = 3√p. The same proof serves any smaller p, and for a fixed p this K is bounded.",
    weight="substantive",
    erratum=OMITS_UPSILON,
    repair="thm-4.2b-error-repaired",
)
def joint_error_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, joint_error_printed, RECIPROCAL[JOINT], joint_error_fails)


@refutation(
    "thm-4.2b-remainder",
    assuming=printed(JOINT),
    claim=REMAINDER[JOINT],
    types=ON_TOSSES,
    title="Theorem 4.2 under (JExp): the remainder",
    reading=READING,
    note=f"{MANY_COLUMNS}, with K = 3√p.",
    weight="substantive",
    erratum=OMITS_GROWTH,
    repair="thm-4.2b-remainder-repaired",
)
def joint_remainder_printed(proof: Proof) -> None:
    toss_coins(proof, HALF)
    contradict(proof, proof.supposed, joint_remainder_printed, TINY[JOINT], joint_remainder_fails)
