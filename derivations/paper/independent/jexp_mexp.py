"""Assumption (JExp) implies Assumption (MExp), with the same α and K. There is no departure."""

from derivations.paper.independent.assumptions import joint, joint_is_marginal, marginal
from derivations.paper.independent.definitions import p
from derivations.paper.independent.examples import on_tetrahedron
from derivations.tactics import Proof, theorem


@theorem("jexp-mexp", assuming=[joint], claim=marginal, title="(JExp) implies (MExp)", nontrivial=[p >= 2])
def joint_implies_marginal(proof: Proof) -> None:
    proof.use(joint_is_marginal)


on_tetrahedron(joint_implies_marginal)
