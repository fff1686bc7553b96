"""Lemma B.2(b): a bound on Σ 2^(pℓ(1/2 - β))/λ_ℓ^p, in three cases.

The lemma holds as printed. In its proof, two steps need L/2 rounded up, one has ℓ for λ_ℓ, and the third case is
headed β > 1/2 for β < 1/2.
"""

from itertools import pairwise

from derivations.library.powers import power_le_power
from derivations.library.sums import sum_reflect
from derivations.paper.counting.lemma_b2a import (
    ODD,
    ROUNDED,
    ZERO,
    c,
    end_to_end,
    log2n,
    powers_below_log,
    right,
    rounded_up,
    term,
    up_to,
    without_decay,
)
from derivations.paper.counting.levels import level_count_bounds
from derivations.paper.counting.weights import L, down, folded, halves, up, weight, weight_symmetric
from derivations.tactics import Proof, equals, le, lemma, rewriting, statement, theorem
from derivations.terms import HALF, INT, And, Eq, If, Lambda, Sum, Term, between, variables

n, m, ell, j = variables("n m ell j", INT)
p, beta = variables("p beta")
gap = HALF - beta
given = [n >= 1, p >= 2, beta > 0]
THIRD = ROUNDED + ' The case is β < 1/2, although it is headed "If β > 1/2".'


def growing(level: Term) -> Term:
    return 2 ** (p * level * gap) / weight(level) ** p


def grown(last: Term) -> Term:
    """The sum of part (b), as far as this level."""
    return Sum(ell, 1, last, growing(ell))


total = grown(L)
top, ceiling = 2 ** ((L + 1) * gap * p), (2 * n) ** (gap * p)

# β > 1/2

statement(
    "lem-b.2b-rewrite",
    assuming=[*given, beta > HALF],
    claim=Eq(total, Sum(ell, 1, L, 1 / (ell**p * 2 ** (p * ell * (beta - HALF))))),
    title="The case β > 1/2, as the sum of part (a)",
    expect="refuted",
    weight="slip",
    erratum="The right side has ℓ^p where λ_ℓ^p is meant.",
    repair="lem-b.2b-rewrite-repaired",
    nontrivial=[n >= 4],
)


@theorem(
    "lem-b.2b-rewrite-repaired",
    assuming=[*given, beta > HALF],
    claim=Eq(total, up_to(L, beta - HALF)),
    title="The case β > 1/2, as the sum of part (a), with λ_ℓ",
    nontrivial=[n >= 8],
)
def rewritten(proof: Proof) -> None:
    proof.conclude()


# β = 1/2


def _chain_at_half(last: Term) -> Term:
    unweighted, powers = Sum(ell, 1, L, 1 / weight(ell) ** p), 2 * c**p * Sum(ell, 1, last, ell ** (2 * p))
    return And(Eq(total, unweighted), unweighted <= powers, powers <= 2 * c**p * log2n ** (2 * p + 1))


statement(
    "lem-b.2b-half",
    assuming=[*given, Eq(beta, HALF)],
    claim=_chain_at_half(down),
    title="The case β = 1/2",
    reading=ROUNDED,
    expect="refuted",
    weight="edge",
    erratum=ODD,
    repair="lem-b.2b-half-repaired",
    nontrivial=[n >= 8],
)


@theorem(
    "lem-b.2b-half-repaired",
    assuming=[*given, Eq(beta, HALF)],
    claim=_chain_at_half(up),
    title="The case β = 1/2, with L/2 rounded up",
    nontrivial=[n >= 8],
)
def at_half(proof: Proof) -> None:
    proof.have(Eq(total, up_to(L, ZERO)), by=rewriting(Eq(beta, HALF)))
    proof.use(rounded_up(beta=0))
    proof.use(without_decay)
    proof.have(c**p * Sum(ell, 1, up, ell ** (2 * p)) <= c**p * log2n ** (2 * p + 1), by=powers_below_log)


# β < 1/2


@lemma(assuming=[m <= L], claim=Eq(Sum(ell, 1, m, growing(L + 1 - ell)), top * up_to(m, gap)))
def from_the_top(proof: Proof) -> None:
    with proof.show(Eq(growing(L + 1 - j), top * term(j, gap)), for_all=[j], assuming=[between(1, j, m)]):
        proof.conclude(by=rewriting(weight_symmetric(m=L, ell=j)))
    proof.have(Eq(Sum(ell, 1, m, growing(L + 1 - ell)), Sum(ell, 1, m, top * term(ell, gap))))


@lemma(assuming=[*given, beta < HALF], claim=top <= ceiling)
def top_below_ceiling(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.use(power_le_power(x=2 * 2**L, y=2 * n, a=gap * p))


statement(
    "lem-b.2b-reflect",
    assuming=[*given, beta < HALF],
    claim=Eq(total, grown(down) + top * up_to(down, gap)),
    title="The case β < 1/2: the second half, reflected",
    reading=THIRD,
    expect="refuted",
    weight="edge",
    erratum="For odd L the sums to ⌊L/2⌋ leave out the middle level. It holds with ⌈L/2⌉ in one of the two.",
    repair="lem-b.2b-reflect-repaired",
    nontrivial=[n >= 8],
)


@theorem(
    "lem-b.2b-reflect-repaired",
    assuming=[*given, beta < HALF],
    claim=Eq(total, grown(up) + top * up_to(down, gap)),
    title="The case β < 1/2: the second half, reflected, with the middle level",
    nontrivial=[n >= 8],
)
def reflected(proof: Proof) -> None:
    proof.use(halves)
    proof.use(folded(f=Lambda(ell, growing(ell)), n=n))
    proof.use(from_the_top(m=down))


half_sum = up_to(down, gap)
far_end = Sum(ell, 1, down, 1 / (weight(ell) ** p * 2 ** ((L + 1 - ell) * gap * p)))
lines = [
    grown(down) + top * half_sum,
    grown(down) + ceiling * half_sum,
    top * far_end + ceiling * half_sum,
    ceiling * half_sum + ceiling * half_sum,
    ceiling * (5 / gap**3) ** p * c ** (p + 1),
]


@theorem(
    "lem-b.2b-third",
    assuming=[*given, beta < HALF],
    claim=And(*(smaller <= larger for smaller, larger in pairwise(lines))),
    title="The case β < 1/2: the four inequalities",
    reading=THIRD,
    nontrivial=[n >= 8],
)
def third(proof: Proof) -> None:
    proof.use(halves)
    proof.use(top_below_ceiling)
    proof.have(top * half_sum <= ceiling * half_sum)
    with proof.show(2 ** (-(L + 1 - j) * gap * p) <= 2 ** (-j * gap * p), for_all=[j], assuming=[between(1, j, down)]):
        proof.have(gap * p * j <= gap * p * (L + 1 - j))
    proof.calc(
        far_end,
        equals(Sum(ell, 1, down, 1 / weight(ell) ** p * 2 ** (-(L + 1 - ell) * gap * p))),
        le(Sum(ell, 1, down, 1 / weight(ell) ** p * 2 ** (-ell * gap * p))),
        equals(half_sum),
    )
    proof.have(top * far_end <= top * half_sum)
    proof.have(2 * half_sum <= (5 / gap**3) ** p * c ** (p + 1), by=right(n=n, p=p, beta=gap))
    proof.have(ceiling * (2 * half_sum) <= ceiling * ((5 / gap**3) ** p * c ** (p + 1)))


# The lemma

cases = If(
    beta > HALF,
    (5 / (beta - HALF) ** 3) ** p,
    If(Eq(beta, HALF), 2 * log2n ** (2 * p + 1), ceiling * (5 / gap**3) ** p),
)


@theorem(
    "lem-b.2b",
    assuming=given,
    claim=total <= c ** (p + 1) * cases,
    title="Lemma B.2(b)",
    note="For β < 1/2 the whole sum is reflected at once, which makes it a multiple of the sum of part (a).",
    nontrivial=[n >= 8],
)
def three_cases(proof: Proof) -> None:
    with proof.case(beta > HALF):
        proof.have(total <= c ** (p + 1) * (5 / (beta - HALF) ** 3) ** p, by=end_to_end(n=n, p=p, beta=beta - HALF))
        proof.conclude(by=rewriting(Eq(cases, (5 / (beta - HALF) ** 3) ** p)))
    with proof.case(Eq(beta, HALF)):
        proof.have(Eq(total, up_to(L, ZERO)), by=rewriting(Eq(beta, HALF)))
        proof.use(end_to_end(beta=0))
        proof.conclude(by=rewriting(Eq(cases, 2 * log2n ** (2 * p + 1))))
    with proof.case(beta < HALF):
        proof.use(top_below_ceiling)
        proof.have(up_to(L, gap) <= (5 / gap**3) ** p * c ** (p + 1), by=end_to_end(n=n, p=p, beta=gap))
        proof.calc(
            total,
            equals(
                Sum(ell, 1, L, growing(L + 1 - ell)), by=sum_reflect(f=Lambda(ell, growing(ell)), m=1, n=L, k=L + 1)
            ),
            equals(top * up_to(L, gap), by=from_the_top(m=L)),
            le(ceiling * ((5 / gap**3) ** p * c ** (p + 1))),
        )
        proof.conclude(by=rewriting(Eq(cases, ceiling * (5 / gap**3) ** p)))
