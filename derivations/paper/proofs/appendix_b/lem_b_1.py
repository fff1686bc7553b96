"""Lemma B.1, which the paper quotes from Rio (2009)."""

from derivations.library import martingales
from derivations.paper.statements.appendix_b.martingales import lem_b_1
from derivations.tactics import Proof


@lem_b_1.proved_by(note="The paper cites it. The proof here goes through the smoothness of $L_p$.")
def _(proof: Proof) -> None:
    proof.use(martingales.martingale_moments)
