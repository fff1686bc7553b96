"""Lemma B.2: bounds on two weighted sums over the dyadic levels ℓ = 1, ..., L.

A sum "to L/2" stops at ⌊L/2⌋. For odd L that leaves out the middle level, and the first inequality of (a) fails. With
⌈L/2⌉ the whole chain holds, so the bound between its two ends, which is what the paper uses, stands as printed.
Part (b) holds as printed. In its proof, two steps need L/2 rounded up, one has ℓ for λ_ℓ, and the third case is headed
β > 1/2 for β < 1/2.
"""

from itertools import pairwise

from derivations.paper.statements.symbols import ell, n
from derivations.tactics import statement
from derivations.terms import EULER, PI, And, Eq, If, Sum, ceil, define, exp, floor, log
from derivations.trusted.terms.core import HALF, INT, Term, Var, variables

p, beta, x = variables("p beta x")
levels = Var("L", INT)

level_count = define(
    "level_count",
    [n],
    floor(log(n) / log(2)),
    text="L_#1",
    doc="L, the number of dyadic levels in a sample of size n (Lemma B.2).",
)
level_weight = define(
    "level_weight",
    [levels, ell],
    If(2 * ell <= levels, 3 / (PI**2 * ell**2), 3 / (PI**2 * (levels + 1 - ell) ** 2)),
    text="λ_#2^{(#1)}",
    doc=r"The weight $\lambda_\ell$ of the ℓ-th of L levels (Lemma B.2).",
)

L = level_count(n)
down, up = floor(L / 2), ceil(L / 2)
c, log2n = PI**2 / 3, log(n) / log(2)
ROUNDED = r'A sum "to L/2" stops at $\lfloor L/2\rfloor$, and the next starts one later.'
ODD = r"For odd L the sums to $\lfloor L/2\rfloor$ leave out the middle level. It holds with $\lceil L/2\rceil$."


def weight(level: Term) -> Term:
    """λ_ℓ."""
    return level_weight(L, level)


# Part (a)


def term(level: Term, rate: Term = beta) -> Term:
    return 1 / (weight(level) ** p * 2 ** (p * level * rate))


def up_to(last: Term, rate: Term = beta) -> Term:
    """The sum of part (a), as far as this level."""
    return Sum(ell, 1, last, term(ell, rate))


nonnegative_rate = [n >= 1, p >= 2, beta >= 0]
first_bound = If(beta > 0, (5 / beta**3) ** p * c ** (p + 1), 2 * log2n ** (2 * p + 1) * c ** (p + 1))

lem_b_2a_left = statement(
    "lem-b.2a-left",
    title="Lemma B.2(a), first inequality",
    assuming=nonnegative_rate,
    claim=up_to(L) <= 2 * up_to(down),
    reading=ROUNDED,
    expect="refuted",
    erratum=ODD + " The bound between the two ends of the chain is not affected.",
    repair="lem-b.2a-left-repaired",
)
lem_b_2a_left_repaired = statement(
    "lem-b.2a-left-repaired",
    title="Lemma B.2(a), with $L/2$ rounded up",
    assuming=nonnegative_rate,
    claim=And(up_to(L) <= 2 * up_to(up), 2 * up_to(up) <= first_bound),
)
lem_b_2a_right = statement(
    "lem-b.2a-right",
    title="Lemma B.2(a), second inequality",
    assuming=nonnegative_rate,
    claim=2 * up_to(down) <= first_bound,
    reading=ROUNDED,
)
lem_b_2a = statement(
    "lem-b.2a",
    title="Lemma B.2(a), from end to end",
    assuming=nonnegative_rate,
    claim=up_to(L) <= first_bound,
)

# Part (b)


decaying = [n >= 1, p >= 2, beta > 0]
gap = HALF - beta
top, ceiling = 2 ** ((L + 1) * gap * p), (2 * n) ** (gap * p)
cases = If(
    beta > HALF,
    (5 / (beta - HALF) ** 3) ** p,
    If(Eq(beta, HALF), 2 * log2n ** (2 * p + 1), ceiling * (5 / gap**3) ** p),
)


def growing(level: Term) -> Term:
    return 2 ** (p * level * gap) / weight(level) ** p


def grown(last: Term) -> Term:
    """The sum of part (b), as far as this level."""
    return Sum(ell, 1, last, growing(ell))


lem_b_2b = statement(
    "lem-b.2b",
    title="Lemma B.2(b)",
    assuming=decaying,
    claim=grown(L) <= c ** (p + 1) * cases,
)

# The proof of (a)


def plain(last: Term) -> Term:
    """The same without the constant, over the first half of the levels."""
    return Sum(ell, 1, last, (ell**2 / 2 ** (ell * beta)) ** p)


second_half = Sum(ell, down + 1, L, ((L + 1 - ell) ** 2 / 2 ** (ell * beta)) ** p)
zeta_line = 2 * (5 / beta**3) ** p * Sum(ell, 1, down, 1 / ell**p)

lem_b_2_peak = statement(
    "lem-b.2-peak",
    title=r"The peak of $\ell^3 2^{-\ell\beta}$",
    assuming=[beta > 0, x > 0],
    claim=And(
        Eq(x**3 * 2 ** (-x * beta), x**3 * exp(-log(2) * x * beta)),
        x**3 * exp(-log(2) * x * beta) <= (3 / (EULER * beta * log(2))) ** 3,
        (3 / (EULER * beta * log(2))) ** 3 <= 5 / beta**3,
    ),
    reading=r"The supremum over $\ell > 0$ is read as a bound at every real $x > 0$.",
)
lem_b_2a_split = statement(
    "lem-b.2a-split",
    title="The sum in two halves",
    assuming=decaying,
    claim=Eq((3 / PI**2) ** p * up_to(L), plain(down) + second_half),
    reading=ROUNDED,
)
lem_b_2a_halves = statement(
    "lem-b.2a-halves",
    title="The second half against the first",
    assuming=decaying,
    claim=plain(down) + second_half <= plain(down) + 2 ** (-p * beta) * plain(down),
    reading=ROUNDED,
    expect="refuted",
    erratum=ODD,
    repair="lem-b.2a-halves-repaired",
)
lem_b_2a_halves_repaired = statement(
    "lem-b.2a-halves-repaired",
    title="The second half against the first, with $L/2$ rounded up",
    assuming=decaying,
    claim=plain(down) + second_half <= plain(up) + 2 ** (-p * beta) * plain(up),
)
lem_b_2a_zeta = statement(
    "lem-b.2a-zeta",
    title="The first half against the sum of inverse squares",
    assuming=decaying,
    claim=And(plain(down) + 2 ** (-p * beta) * plain(down) <= zeta_line, zeta_line <= c * (5 / beta**3) ** p),
    reading=ROUNDED,
)

# The proof of (b), for β > 1/2

lem_b_2b_rewrite = statement(
    "lem-b.2b-rewrite",
    title=r"The case $\beta > 1/2$, as the sum of part (a)",
    assuming=[*decaying, beta > HALF],
    claim=Eq(grown(L), Sum(ell, 1, L, 1 / (ell**p * 2 ** (p * ell * (beta - HALF))))),
    expect="refuted",
    erratum=r"The right side has $\ell^p$ where $\lambda_\ell^p$ is meant.",
    repair="lem-b.2b-rewrite-repaired",
)
lem_b_2b_rewrite_repaired = statement(
    "lem-b.2b-rewrite-repaired",
    title=r"The case $\beta > 1/2$, as the sum of part (a), with $\lambda_\ell$",
    assuming=[*decaying, beta > HALF],
    claim=Eq(grown(L), up_to(L, beta - HALF)),
)

# For β = 1/2


def chain_at_half(last: Term) -> Term:
    unweighted, powers = Sum(ell, 1, L, 1 / weight(ell) ** p), 2 * c**p * Sum(ell, 1, last, ell ** (2 * p))
    return And(Eq(grown(L), unweighted), unweighted <= powers, powers <= 2 * c**p * log2n ** (2 * p + 1))


lem_b_2b_half = statement(
    "lem-b.2b-half",
    title=r"The case $\beta = 1/2$",
    assuming=[*decaying, Eq(beta, HALF)],
    claim=chain_at_half(down),
    reading=ROUNDED,
    expect="refuted",
    erratum=ODD,
    repair="lem-b.2b-half-repaired",
)
lem_b_2b_half_repaired = statement(
    "lem-b.2b-half-repaired",
    title=r"The case $\beta = 1/2$, with $L/2$ rounded up",
    assuming=[*decaying, Eq(beta, HALF)],
    claim=chain_at_half(up),
)

# For β < 1/2

THIRD = ROUNDED + ' The case is β < 1/2, although it is headed "If β > 1/2".'
lem_b_2b_reflect = statement(
    "lem-b.2b-reflect",
    title=r"The case $\beta < 1/2$: the second half, reflected",
    assuming=[*decaying, beta < HALF],
    claim=Eq(grown(L), grown(down) + top * up_to(down, gap)),
    reading=THIRD,
    expect="refuted",
    erratum=r"For odd L the sums to $\lfloor L/2\rfloor$ leave out the middle level. It holds with $\lceil L/2\rceil$ "
    "in one of the two.",
    repair="lem-b.2b-reflect-repaired",
)
lem_b_2b_reflect_repaired = statement(
    "lem-b.2b-reflect-repaired",
    title=r"The case $\beta < 1/2$: the second half, reflected, with the middle level",
    assuming=[*decaying, beta < HALF],
    claim=Eq(grown(L), grown(up) + top * up_to(down, gap)),
)

half_sum = up_to(down, gap)
far_end = Sum(ell, 1, down, 1 / (weight(ell) ** p * 2 ** ((L + 1 - ell) * gap * p)))
third_chain = [
    grown(down) + top * half_sum,
    grown(down) + ceiling * half_sum,
    top * far_end + ceiling * half_sum,
    ceiling * half_sum + ceiling * half_sum,
    ceiling * (5 / gap**3) ** p * c ** (p + 1),
]
lem_b_2b_third = statement(
    "lem-b.2b-third",
    title=r"The case $\beta < 1/2$: the four inequalities",
    assuming=[*decaying, beta < HALF],
    claim=And(*(smaller <= larger for smaller, larger in pairwise(third_chain))),
    reading=THIRD,
)
