"""A wrong lemma, its repair, and a proof that uses the repair for every n."""

from derivations import statement, theorem
from derivations.tactics import Proof, equals, le
from derivations.terms import HALF, INT, REAL, ForAll, Fun, Sum, Var, between, variables

t = Var("t")
i, n = variables("i n", INT)
a = Var("a", Fun(INT, REAL))
bound = 1 / (1 - t) <= 1 + 2 * t

statement(
    "as-drafted",
    assuming=[between(0, t, 1)],
    claim=bound,
    expect="refuted",
    erratum="The bound needs 1 − t ≥ 1/2.",
    weight="substantive",
    repair="one-term",
)
one_term = statement("one-term", assuming=[between(0, t, HALF)], claim=bound)

total = Sum(i, 1, n, 1 / (1 - a(i)))
small = ForAll(i, between(1, i, n), between(0, a(i), HALF))


@theorem("all-terms", assuming=[n >= 1, small], claim=total <= n + 2 * Sum(i, 1, n, a(i)))
def all_terms(proof: Proof) -> None:
    """The bound, summed over a sample."""
    proof.calc(
        total,
        le(Sum(i, 1, n, 1 + 2 * a(i)), by=one_term),
        equals(n + 2 * Sum(i, 1, n, a(i))),
    )
