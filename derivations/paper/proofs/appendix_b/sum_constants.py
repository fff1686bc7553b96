"""The explicit constants of Theorem B.1, and how the printed B_ν compares with the one that the proof gives."""

from derivations.library import elementary
from derivations.paper.proofs.appendix_a import exponents
from derivations.paper.proofs.appendix_b import independent_sums  # noqa: F401  (for its automatic rules)
from derivations.paper.statements.appendix_b import theorem_b_1
from derivations.paper.statements.section_5.constants import B_star, C_alpha, dependent_sum_constant
from derivations.paper.statements.section_5.dependence import B_nu
from derivations.paper.statements.symbols import alpha, nu
from derivations.tactics import Proof, evident, le
from derivations.terms import PI, And, sqrt

sum_constant_positive = evident(
    "sum_constant_positive",
    assuming=[alpha > 0],
    claim=And(dependent_sum_constant.defined(alpha), C_alpha > 0),
    by=[dependent_sum_constant, exponents.s_positive],
    use="auto",
)


b_star_positive = evident(
    "b_star_positive", assuming=[nu > 0], claim=And(B_star.defined(nu), B_star(nu) > 0), by=B_star, use="auto"
)


b_nu_positive = evident(
    "b_nu_positive", assuming=[nu > 0], claim=And(B_nu.defined(nu), B_nu(nu) > 0), by=B_nu, use="auto"
)


@theorem_b_1.thm_b_1_constant.proved_by
def b_star_small(proof: Proof) -> None:
    proof.use(elementary.geometric_le_cubic)
    proof.have(1 / (1 - 2**-nu) >= 1)
    ratio = 2**nu / nu**3
    proof.have(200 * sqrt(2) <= sqrt(6) * 20 * PI**3 / (3 * sqrt(3)))
    proof.calc(
        20 * B_star(nu),
        le(20 * sqrt(2) * (1 + 1 / (1 - 2**-nu)), by=B_star),
        le(20 * sqrt(2) * (10 * ratio)),
        le(200 * sqrt(2) * ratio),
        le(sqrt(6) * 20 * PI**3 / (3 * sqrt(3)) * ratio),
        le(B_nu(nu), by=B_nu),
    )
