"""A causal sample that meets the hypotheses of the repaired Theorem 5.3: the random corners of a tetrahedron.

Here p = 3, k = 2 and Σₙ = I, and the i-th observation is a function of the i-th innovation, the roll of a die.
"""

from derivations.library.counterexamples import ON_TOSSES, Values, evaluated, named, tossed
from derivations.library.coupling import F, T, innovations
from derivations.library.dice import die, f, fair_dice, roll
from derivations.library.expectation import P
from derivations.library.innovations import innovations_exist
from derivations.library.measurability import Measurable, w
from derivations.library.products import finite_distribution, law
from derivations.library.sigma_algebras import change_of_variables, measurable_composition, preimage
from derivations.paper.dependent.coin_processes import bounded_dep, design, entry
from derivations.paper.dependent.definitions import K, X, Y, alpha, dep, i, j, k, n, nu, p, process
from derivations.paper.independent.definitions import lambda_n, strength
from derivations.paper.independent.examples import face, four_faces, sign, tetrahedron
from derivations.tactics import Proof, lemma
from derivations.tactics.claims import Claim
from derivations.terms import And, Exists, Lambda, between, number
from derivations.trusted.terms.core import as_term
from derivations.trusted.terms.probability import coarser, events

SAMPLE: Values = {p: 3, k: 2, K: 2, alpha: 4, nu: 1, entry: Lambda([i, j, w], sign(j, die(i, w))), Y: process(1)}
DATA: Values = {**SAMPLE, X: evaluated(SAMPLE, design)}
causal_dice = [innovations(P, F, T), four_faces]


@lemma(claim=tossed(Exists([P, F, T, die], *causal_dice)))
def causal_dice_exist(proof: Proof) -> None:
    means = proof.obtain(law, finite_distribution(weight=Lambda(i, number(1, 4)), m=4))
    measure, algebras, swaps, rolls = map(tossed, (P, F, T, die))
    proof.obtain([measure, algebras, swaps, rolls], innovations_exist(Q=law))
    proof.witness(measure, algebras, swaps, rolls)
    with proof.show(fair_dice.unfolded(measure, algebras, rolls, as_term(4)).args[2]):
        proof.fix(i, f)
        proof.use(means(f))
        proof.use(change_of_variables(P=measure, V=rolls(i), Q=law, f=f))
        proof.use(measurable_composition(V=rolls(i), B=events(law), f=f))
        proof.have(coarser(preimage(rolls(i), events(law)), algebras(i)))


@lemma(
    assuming=[*causal_dice, n >= 1],
    claim=evaluated(DATA, And(dep, lambda_n >= 1, 1 / lambda_n <= 1, between(0, strength, 1))),
)
def causal_tetrahedron(proof: Proof) -> None:
    with proof.show(Measurable(w, F(i), sign(j, die(i, w))), for_all=[i, j]):
        proof.use(roll(f=Lambda(face, sign(j, face)), m=4))
    proof.use(bounded_dep(**named(SAMPLE, bounded_dep)))
    proof.use(tetrahedron)


def on_dice(claim: Claim, values: Values, meets: Claim) -> None:
    """Give a claim the example with these values, at which the lemma `meets` shows its hypotheses."""
    dice = {variable: tossed(variable) for variable in (P, F, T, die)}

    def script(proof: Proof) -> None:
        proof.obtain(list(dice.values()), causal_dice_exist)
        proof.witness(*(tossed(values.get(variable, variable)) for variable in claim.bound))
        proof.use(meets(**named(dice)))

    claim.types = ON_TOSSES
    claim.exemplified(script)
