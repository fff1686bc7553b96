"""Theorem 3.2: the bound of Theorem 3.1 in the norm ‖·‖₁, which costs a factor √|M|.

As printed it allows RIP = Λ, where the bound divides by zero. The repair asks for RIP < Λ.
"""

from derivations.library.sparse import norm0_le_dimension
from derivations.paper.deterministic.eq_1 import l1_of_sparse
from derivations.paper.deterministic.setting import (
    BOUNDARY,
    INVERSES,
    STANDING,
    M,
    error,
    inverses,
    lam,
    model,
    rip,
    standing,
)
from derivations.paper.deterministic.thm_3_1 import bound, uniform_l2
from derivations.paper.deterministic.uniform import both_blocks_invertible
from derivations.tactics import Proof, le, statement, theorem
from derivations.terms import card, norm, norm1, sqrt

statement(
    "thm-3.2",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=norm1(error) <= sqrt(card(M)) * bound,
    title="Theorem 3.2 (uniform L₁-consistency)",
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    weight="edge",
    repair="thm-3.2-repaired",
)


@theorem(
    "thm-3.2-repaired",
    assuming=[*standing, rip < lam, model],
    claim=norm1(error) <= sqrt(card(M)) * bound,
    title="Theorem 3.2, with RIP < Λ",
    reading=STANDING,
)
def uniform_l1(proof: Proof) -> None:
    proof.use(both_blocks_invertible)
    proof.use(norm0_le_dimension(v=error))
    proof.use(uniform_l2)
    proof.calc(
        norm1(error), le(sqrt(card(M)) * norm(error), by=l1_of_sparse(v=error, k=card(M))), le(sqrt(card(M)) * bound)
    )
