"""Lemma B.2(a): Σ 1/(λ_ℓ^p 2^(pℓβ)) is at most twice its first half, which has a bound in closed form.

A sum "to L/2" stops at ⌊L/2⌋. For odd L that leaves out the middle level, and the first inequality fails. With ⌈L/2⌉
the whole chain holds, so the bound between the two ends, which is what the paper uses, stands as printed.
"""

from derivations.library.decay import cubic_decay, cubic_peak, cubic_peak_rounded, inverse_powers
from derivations.library.powers import power_le_power
from derivations.library.sums import sum_over_more, sum_split
from derivations.paper.counting.levels import level_count_bounds
from derivations.paper.counting.weights import (
    L,
    down,
    folded,
    halves,
    up,
    weight,
    weight_falling,
    weight_rising,
    weight_symmetric,
)
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting, statement, theorem
from derivations.terms import EULER, INT, PI, And, Eq, If, Lambda, Sum, Term, between, exp, log, number, variables

n, m, ell, j = variables("n m ell j", INT)
p, beta, x = variables("p beta x")
c, log2n = PI**2 / 3, log(n) / log(2)
ZERO = number(0)
ROUNDED = 'A sum "to L/2" stops at ⌊L/2⌋, and the next starts one later.'
ODD = "For odd L the sums to ⌊L/2⌋ leave out the middle level. It holds with ⌈L/2⌉."


def term(level: Term, rate: Term = beta) -> Term:
    return 1 / (weight(level) ** p * 2 ** (p * level * rate))


def up_to(last: Term, rate: Term = beta) -> Term:
    """The sum of part (a), as far as this level."""
    return Sum(ell, 1, last, term(ell, rate))


def plain(last: Term) -> Term:
    """The same without the constant, over the first half of the levels."""
    return Sum(ell, 1, last, (ell**2 / 2 ** (ell * beta)) ** p)


bound = If(beta > 0, (5 / beta**3) ** p * c ** (p + 1), 2 * log2n ** (2 * p + 1) * c ** (p + 1))
given = [n >= 1, p >= 2, beta >= 0]
decaying = [n >= 1, p >= 2, beta > 0]
second_half = Sum(ell, down + 1, L, ((L + 1 - ell) ** 2 / 2 ** (ell * beta)) ** p)

# The steps of the proof


@theorem(
    "lem-b.2-peak",
    assuming=[beta > 0, x > 0],
    claim=And(
        Eq(x**3 * 2 ** (-x * beta), x**3 * exp(-log(2) * x * beta)),
        x**3 * exp(-log(2) * x * beta) <= (3 / (EULER * beta * log(2))) ** 3,
        (3 / (EULER * beta * log(2))) ** 3 <= 5 / beta**3,
    ),
    title="The peak of ℓ³ 2^(-ℓβ)",
    reading="The supremum over ℓ > 0 is read as a bound at every real x > 0.",
)
def peak(proof: Proof) -> None:
    proof.conclude(by=[cubic_peak(x, beta), cubic_peak_rounded(beta)])


inverse_weight = evident(
    "inverse_weight",
    assuming=[x > 0],
    claim=Eq(1 / ((3 / (PI**2 * x**2)) ** p * 2 ** (p * j * beta)), c**p * (x**2 / 2 ** (j * beta)) ** p),
)


@lemma(assuming=[n >= 1, m <= up], claim=Eq(up_to(m), c**p * plain(m)))
def first_half(proof: Proof) -> None:
    proof.use(halves)
    with proof.show(Eq(term(j), c**p * (j**2 / 2 ** (j * beta)) ** p), for_all=[j], assuming=[between(1, j, m)]):
        proof.conclude(by=rewriting(weight_rising))
    proof.have(Eq(up_to(m), Sum(ell, 1, m, c**p * (ell**2 / 2 ** (ell * beta)) ** p)))


@theorem(
    "lem-b.2a-split",
    assuming=decaying,
    claim=Eq((3 / PI**2) ** p * up_to(L), plain(down) + second_half),
    title="The sum in two halves",
    reading=ROUNDED,
    nontrivial=[n >= 8],
)
def split(proof: Proof) -> None:
    proof.use(halves)
    falling = Lambda(ell, c**p * ((L + 1 - ell) ** 2 / 2 ** (ell * beta)) ** p)
    with proof.show(Eq(term(j), falling(j)), for_all=[j], assuming=[between(down + 1, j, L)]):
        proof.conclude(by=[rewriting(weight_falling), inverse_weight(x=L + 1 - j, j=j, p=p, beta=beta)])
    proof.have(Eq(Sum(ell, down + 1, L, term(ell)), Sum(ell, down + 1, L, falling(ell))))
    proof.use(first_half(m=down))
    proof.have(
        Eq(up_to(L), c**p * (plain(down) + second_half)), by=sum_split(f=Lambda(ell, term(ell)), m=1, n=L, k=down)
    )


statement(
    "lem-b.2a-halves",
    assuming=decaying,
    claim=plain(down) + second_half <= plain(down) + 2 ** (-p * beta) * plain(down),
    title="The second half against the first",
    reading=ROUNDED,
    expect="refuted",
    weight="edge",
    erratum=ODD,
    repair="lem-b.2a-halves-repaired",
    nontrivial=[n >= 8],
)


@lemma(assuming=given, claim=up_to(L) <= up_to(up) + 2 ** (-p * beta) * up_to(up))
def mirrored(proof: Proof) -> None:
    proof.use(halves)
    with proof.show(term(L + 1 - j) <= 2 ** (-p * beta) * term(j), for_all=[j], assuming=[between(1, j, down)]):
        proof.have(p * beta * (j + 1) <= p * beta * (L + 1 - j))
        proof.calc(
            term(L + 1 - j),
            equals(1 / weight(j) ** p * 2 ** (-p * beta * (L + 1 - j)), by=rewriting(weight_symmetric(m=L, ell=j))),
            le(1 / weight(j) ** p * 2 ** (-p * beta * (j + 1))),
        )
    proof.calc(
        Sum(ell, 1, down, term(L + 1 - ell)),
        le(Sum(ell, 1, down, 2 ** (-p * beta) * term(ell))),
        le(Sum(ell, 1, up, 2 ** (-p * beta) * term(ell)), by=sum_over_more),
    )
    proof.use(folded(f=Lambda(ell, term(ell)), n=n))


@theorem(
    "lem-b.2a-halves-repaired",
    assuming=decaying,
    claim=plain(down) + second_half <= plain(up) + 2 ** (-p * beta) * plain(up),
    title="The second half against the first, with L/2 rounded up",
    nontrivial=[n >= 8],
)
def halves_repaired(proof: Proof) -> None:
    proof.calc(
        plain(down) + second_half,
        equals((3 / PI**2) ** p * up_to(L), by=split),
        le((3 / PI**2) ** p * (up_to(up) + 2 ** (-p * beta) * up_to(up)), by=mirrored),
        equals(plain(up) + 2 ** (-p * beta) * plain(up), by=rewriting(first_half(n=n, m=up, p=p, beta=beta))),
    )


@lemma(assuming=[p >= 2, beta > 0], claim=plain(m) <= (5 / beta**3) ** p * Sum(ell, 1, m, 1 / ell**p))
def below_zeta(proof: Proof) -> None:
    with proof.show((j**2 / 2 ** (j * beta)) ** p <= (5 / beta**3) ** p * (1 / j**p), for_all=[j], assuming=[j >= 1]):
        proof.use(power_le_power(x=j**3 * 2 ** (-beta * j), y=5 / beta**3, a=p), by=cubic_decay(j, beta))
        proof.calc(
            (j**2 / 2 ** (j * beta)) ** p,
            equals((j**3 * 2 ** (-beta * j)) ** p * (1 / j**p)),
            le((5 / beta**3) ** p * (1 / j**p)),
        )
    proof.have(plain(m) <= Sum(ell, 1, m, (5 / beta**3) ** p * (1 / ell**p)))


zeta_line = 2 * (5 / beta**3) ** p * Sum(ell, 1, down, 1 / ell**p)


@theorem(
    "lem-b.2a-zeta",
    assuming=decaying,
    claim=And(plain(down) + 2 ** (-p * beta) * plain(down) <= zeta_line, zeta_line <= c * (5 / beta**3) ** p),
    title="The first half against the sum of inverse squares",
    reading=ROUNDED,
    nontrivial=[n >= 8],
)
def zeta(proof: Proof) -> None:
    proof.have(2 ** (-p * beta) * plain(down) <= 1 * plain(down))
    proof.use(below_zeta(m=down))
    proof.have(zeta_line <= 2 * (5 / beta**3) ** p * (PI**2 / 6), by=inverse_powers)


@lemma(assuming=[n >= 1, p >= 2], claim=Sum(ell, 1, up, ell ** (2 * p)) <= log2n ** (2 * p + 1))
def powers_below_log(proof: Proof) -> None:
    proof.use(halves)
    proof.use(level_count_bounds)
    proof.calc(
        Sum(ell, 1, up, ell ** (2 * p)),
        le(Sum(ell, 1, up, log2n ** (2 * p))),
        equals(up * log2n ** (2 * p)),
        le(log2n * log2n ** (2 * p)),
    )


@lemma(assuming=[n >= 1], claim=Eq(up_to(up, ZERO), c**p * Sum(ell, 1, up, ell ** (2 * p))))
def without_decay(proof: Proof) -> None:
    proof.use(first_half(m=up, beta=0))
    proof.have(Eq(Sum(ell, 1, up, (ell**2) ** p), Sum(ell, 1, up, ell ** (2 * p))))


# The lemma

statement(
    "lem-b.2a-left",
    assuming=given,
    claim=up_to(L) <= 2 * up_to(down),
    title="Lemma B.2(a), first inequality",
    reading=ROUNDED,
    expect="refuted",
    weight="edge",
    erratum=ODD + " The bound between the two ends of the chain is not affected.",
    repair="lem-b.2a-left-repaired",
    nontrivial=[n >= 8],
)


@theorem(
    "lem-b.2a-left-repaired",
    assuming=given,
    claim=And(up_to(L) <= 2 * up_to(up), 2 * up_to(up) <= bound),
    title="Lemma B.2(a), with L/2 rounded up",
    nontrivial=[n >= 8],
)
def rounded_up(proof: Proof) -> None:
    proof.use(halves)
    proof.have(2 ** (-p * beta) * up_to(up) <= 1 * up_to(up))
    proof.use(mirrored)
    with proof.case(beta > 0):
        proof.calc(
            up_to(up),
            equals(c**p * plain(up), by=first_half(m=up)),
            le(c**p * ((5 / beta**3) ** p * Sum(ell, 1, up, 1 / ell**p)), by=below_zeta),
            le(c**p * ((5 / beta**3) ** p * (PI**2 / 6)), by=inverse_powers),
        )
    with proof.case(Eq(beta, 0)):
        proof.use(level_count_bounds)
        proof.calc(
            up_to(up),
            equals(up_to(up, ZERO), by=rewriting(Eq(beta, 0))),
            equals(c**p * Sum(ell, 1, up, ell ** (2 * p)), by=without_decay),
            le(c**p * log2n ** (2 * p + 1), by=powers_below_log),
            le(c ** (p + 1) * log2n ** (2 * p + 1)),
        )


@theorem(
    "lem-b.2a-right",
    assuming=given,
    claim=2 * up_to(down) <= bound,
    title="Lemma B.2(a), second inequality",
    reading=ROUNDED,
    nontrivial=[n >= 8],
)
def right(proof: Proof) -> None:
    proof.use(halves)
    proof.have(up_to(down) <= up_to(up), by=sum_over_more)
    proof.use(rounded_up)


@theorem(
    "lem-b.2a",
    assuming=given,
    claim=up_to(L) <= bound,
    title="Lemma B.2(a), from end to end",
    note="The proof passes through the sum to ⌈L/2⌉.",
    nontrivial=[n >= 8],
)
def end_to_end(proof: Proof) -> None:
    proof.use(rounded_up)
