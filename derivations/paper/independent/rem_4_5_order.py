"""Remark 4.5: under (JExp) the two Υ are said to be of the order of K.

Each is the variance of a product of two variables of norm K, so the order is K⁴. That is no matter while K is bounded.
"""

from derivations.library.coordinates import vector_coordinate
from derivations.library.dice import Paths, algebras, coordinates, dice_exist, die, measure, roll
from derivations.library.expectation import E, integrable, integrable_scale, mean_scale
from derivations.library.measurability import Omega, w
from derivations.library.norms import norm_unit
from derivations.library.sparse import norm0_unit
from derivations.library.sums import sum_last
from derivations.library.variance import variance, variance_formula
from derivations.paper.independent.arrays import given
from derivations.paper.independent.assumptions import (
    joint,
    joint_finite,
    joint_products,
    upsilon_gamma_bounds,
    upsilons_exist,
    variance_factor,
)
from derivations.paper.independent.definitions import K, Y, alpha, i, n, sizes, upsilon_gamma, upsilon_sigma
from derivations.paper.independent.examples import (
    DATA,
    arguments,
    corner,
    corner_norm,
    face,
    four_faces,
    independent,
    joint_if_bounded,
    on_tetrahedron,
    rolled_data_independent,
    sign,
)
from derivations.paper.independent.moments import h
from derivations.tactics import Proof, lemma, refutation, rewriting, theorem
from derivations.terms import REAL, And, Eq, Fun, Lambda, Max, Term, Var, norm, substitute, unit, variables
from derivations.trusted.terms.core import Like

C, c = variables("C c")
assumptions = [*sizes, independent, joint]
SCALED: dict[Term, Like] = {**DATA, n: 1, K: 3 * c, Y: Lambda([i, w], c)}


@lemma(assuming=[four_faces], claim=Eq(variance(corner(die(i, w))[1] * c), c**2))
def variance_of_corner(proof: Proof) -> None:
    value = Lambda(face, sign(1, face) * c)
    for power, mean in ((1, 0), (2, 1)):
        moment = Lambda(face, sign(1, face) ** power)
        with proof.show(integrable(moment(die(i, w))) & Eq(E(moment(die(i, w))), mean)):
            proof.use(roll(f=moment, m=4))
            for last in (2, 3, 4):
                proof.use(sum_last(f=moment, m=1, n=last))
        proof.use(integrable_scale(c=c**power, X=Lambda(w, moment(die(i, w)))))
        proof.use(mean_scale(c=c**power, X=Lambda(w, moment(die(i, w)))))
    proof.use(variance_formula(X=Lambda(w, value(die(i, w)))))
    proof.conclude(by=rewriting(vector_coordinate))


@lemma(
    assuming=[four_faces, c >= 1],
    claim=substitute(And(independent, joint, upsilons_exist, upsilon_gamma >= c**2), SCALED),
)
def large_response(proof: Proof) -> None:
    """With the response c, the norms are of order c but Υ^Γ is at least c²."""
    proof.use(rolled_data_independent(m=4, n=1, design=Lambda([i, face], corner(face)), response=Lambda([i, face], c)))
    with proof.show(norm(corner(die(h, w))) <= 2 * c, for_all=[h, w]):
        proof.use(corner_norm(face=die(h, w)))
    proof.use(given(joint_if_bounded, SCALED, B=2 * c))
    proof.use(given(joint_finite, SCALED))
    proof.use(given(joint_products, SCALED))
    largest = proof.have(proof.use(given(upsilon_gamma_bounds, SCALED, B=(3 * c) ** 2)).formula.args[-1])
    proof.use(norm_unit(p=3, j=1))
    proof.use(norm0_unit(p=3, j=1))
    proof.use(largest(unit(3, 1)))
    proof.use(variance_of_corner(i=1))


@refutation(
    "rem-4.5-order",
    assuming=assumptions,
    claim=And(upsilon_gamma <= C * K, upsilon_sigma <= C * K),
    constants={C: [alpha]},
    types={Omega: Paths},
    title="Remark 4.5: the Υ are of the order of K",
    reading="Each Υ is at most K times a constant that depends only on α.",
    weight="reading",
    erratum="The Υ scale as the fourth power of the data, and K as the first. The remark is right for bounded K.",
    repair="rem-4.5-order-repaired",
)
def order_of_k(proof: Proof) -> None:
    constant = Var("constant", Fun(REAL, REAL))
    claimed = proof.obtain(constant, proof.supposed)
    proof.obtain([measure, algebras], dice_exist(m=4))
    proof.let("c", Max(1, 4 * constant(2)))
    proof.use(large_response(P=measure, F=algebras, die=coordinates))
    proof.use(claimed(*arguments(order_of_k, SCALED)))
    proof.have(c * (4 * constant(2)) <= c * c)


@theorem(
    "rem-4.5-order-repaired",
    assuming=[*sizes, joint],
    claim=And(upsilon_gamma <= variance_factor * K**4, upsilon_sigma <= variance_factor * K**4),
    title="Under (JExp) the Υ are at most a constant times K⁴",
)
def order_of_fourth_power(proof: Proof) -> None:
    proof.use(joint_finite)


on_tetrahedron(order_of_fourth_power)
