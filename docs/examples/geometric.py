"""A wrong lemma, its repair, and a proof that uses the repair for every n."""

from derivations import statement, theorem
from derivations.tactics import Proof, equals, le

bound = r"\frac{1}{1-x} \le 1 + 2x"

statement(
    "as-drafted",
    assuming=["0 <= x < 1"],
    claim=bound,
    expect="refuted",
    erratum="The bound needs 1 − x ≥ 1/2.",
    weight="substantive",
    repair="one-term",
)
one_term = statement("one-term", assuming=["0 <= x <= 1/2"], claim=bound)


@theorem(
    "all-terms",
    assuming=["n in N", "0 <= a_i <= 1/2 for i = 1..n"],
    claim="sum_{i=1}^n 1/(1 - a_i) <= n + 2 sum_{i=1}^n a_i",
)
def all_terms(proof: Proof) -> None:
    """The bound, summed over a sample."""
    proof.calc(
        "sum_{i=1}^n 1/(1 - a_i)",
        le("sum_{i=1}^n (1 + 2 a_i)", by=one_term),
        equals("n + 2 sum_{i=1}^n a_i"),
    )
