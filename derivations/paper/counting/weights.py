"""The weights λ_ℓ of Lemma B.2, and their use in the proof of Theorem B.1, just before (40).

They are positive and sum to less than 1, so that |Σ a_ℓ|^p ≤ Σ |a_ℓ|^p / λ_ℓ^p. There is no departure.
"""

from derivations.library.decay import inverse_squares
from derivations.library.powers import le_of_power_le, power_le_power
from derivations.library.sums import abs_sum, sum_reflect, sum_split, term_le_sum
from derivations.paper.counting.definitions import level_count, level_weight
from derivations.paper.counting.levels import level_count_bounds
from derivations.tactics import Proof, equals, evident, le, lemma, lt, theorem
from derivations.terms import (
    INT,
    PI,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    ceil,
    floor,
    variables,
)

n, m, ell, j = variables("n m ell j", INT)
p = Var("p")
a, f = variables("a f", Fun(INT, REAL))
L = level_count(n)
down, up = floor(L / 2), ceil(L / 2)


def weight(level: Term) -> Term:
    return level_weight(L, level)


halves = evident(
    "halves",
    assuming=[n >= 1],
    claim=And(Eq(down + up, L), down >= 0, down <= up, up <= down + 1, up <= L),
    by=level_count_bounds(n),
)
weight_positive = evident(
    "weight_positive", assuming=[between(1, ell, m)], claim=level_weight(m, ell) > 0, by=level_weight, use="auto"
)
weight_rising = evident(
    "weight_rising",
    assuming=[ell >= 1, 2 * ell <= m + 1],
    claim=Eq(level_weight(m, ell), 3 / (PI**2 * ell**2)),
    by=level_weight,
)
weight_falling = evident(
    "weight_falling",
    assuming=[m < 2 * ell],
    claim=Eq(level_weight(m, ell), 3 / (PI**2 * (m + 1 - ell) ** 2)),
    by=level_weight,
)
weight_symmetric = evident(
    "weight_symmetric",
    assuming=[between(1, ell, m)],
    claim=Eq(level_weight(m, m + 1 - ell), level_weight(m, ell)),
    by=level_weight,
)


@lemma(assuming=[n >= 1], claim=Eq(Sum(ell, 1, L, f(ell)), Sum(ell, 1, up, f(ell)) + Sum(ell, 1, down, f(L + 1 - ell))))
def folded(proof: Proof) -> None:
    """The levels, counted from both ends. A middle level goes with the first half."""
    proof.use(halves)
    proof.use(sum_split(f=f, m=1, n=L, k=up))
    proof.use(sum_reflect(f=f, m=1, n=down, k=L + 1))


@theorem(
    "lambda-sum",
    assuming=[n >= 1],
    claim=And(ForAll(j, between(1, j, L), weight(j) > 0), Sum(ell, 1, L, weight(ell)) < 1),
    title="The weights are positive and sum to less than 1",
    nontrivial=[n >= 8],
)
def weights_sum(proof: Proof) -> None:
    proof.use(halves)
    square = 3 / (PI**2 * ell**2)
    proof.have(Eq(Sum(ell, 1, up, weight(ell)), Sum(ell, 1, up, square)), by=weight_rising)
    proof.have(Eq(Sum(ell, 1, down, weight(L + 1 - ell)), Sum(ell, 1, down, square)), by=weight_falling)
    proof.calc(
        Sum(ell, 1, L, weight(ell)),
        equals(
            3 / PI**2 * (Sum(ell, 1, up, 1 / ell**2) + Sum(ell, 1, down, 1 / ell**2)),
            by=folded(f=Lambda(ell, weight(ell)), n=n),
        ),
        lt(3 / PI**2 * (PI**2 / 3), by=[inverse_squares(up), inverse_squares(down)]),
    )


@theorem(
    "weighted-power",
    assuming=[n >= 1, p >= 2],
    claim=abs(Sum(ell, 1, L, a(ell))) ** p <= Sum(ell, 1, L, abs(a(ell)) ** p / weight(ell) ** p),
    title="A power of a sum, by weighted powers of its terms",
    note="Hölder's inequality is not needed: each |a_ℓ| is at most λ_ℓ times the p-th root of the right side.",
    nontrivial=[n >= 8],
)
def weighted_power(proof: Proof) -> None:
    terms = Lambda(ell, abs(a(ell)) ** p / weight(ell) ** p)
    total = Sum(ell, 1, L, terms(ell))
    proof.have(total >= 0)
    root = total ** (1 / p)
    with proof.show(abs(a(j)) <= root * weight(j), for_all=[j], assuming=[between(1, j, L)]):
        proof.use(term_le_sum(f=terms, m=1, n=L, k=j))
        proof.have(abs(a(j)) / weight(j) <= root, by=le_of_power_le(x=abs(a(j)) / weight(j), y=root, a=p))
    proof.calc(
        abs(Sum(ell, 1, L, a(ell))),
        le(Sum(ell, 1, L, abs(a(ell))), by=abs_sum),
        le(Sum(ell, 1, L, root * weight(ell))),
        equals(root * Sum(ell, 1, L, weight(ell))),
        le(root * 1, by=weights_sum),
    )
    proof.use(power_le_power(x=abs(Sum(ell, 1, L, a(ell))), y=root, a=p))
