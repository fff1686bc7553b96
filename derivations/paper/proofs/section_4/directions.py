"""From tail bounds in each direction θ of Θ_k to bounds on 𝒟ₙ(k) and RIPₙ(k), by (21), (22) and the union bound.

Nothing here needs independence. The nets are those of the unit spheres, which have the printed sizes.
"""

from derivations.library import tail_bounds
from derivations.library.events import Pr
from derivations.library.stochastic_order import with_probability
from derivations.library.tail_bounds import centred_sum
from derivations.paper.proofs.section_2 import population
from derivations.paper.proofs.section_2.population import linear, quadratic
from derivations.paper.proofs.section_4 import covering_numbers
from derivations.paper.statements import section_2
from derivations.paper.statements.section_2 import moments, sample_Gamma, sample_Sigma, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.given_sample import D_n, RIP_n
from derivations.paper.statements.section_3.regression_map import sizes
from derivations.paper.statements.section_4.covering import bounds_d, bounds_rip
from derivations.paper.statements.section_4.sub_weibull import d_n, rip_n
from derivations.paper.statements.section_4.theorem_4_1 import tail_level
from derivations.paper.statements.symbols import c, j, k, n, p, t, theta, w
from derivations.tactics import Proof, lemma
from derivations.terms import EULER, INT, Exists, ForAll, Fun, Lambda, Term, Var, Vec, between, exp, variables

h, N = variables("h N", INT)
x = Var("x")
a = Var("a", Fun(INT, Vec(p)))


def _each_direction(value: Term, base: int) -> Term:
    return ForAll(
        theta, section_2.in_sparse_ball(theta, k), Pr(abs(centred_sum(value)) > x) <= c * exp(-tail_level(base))
    )


def _unite(proof: Proof, value: Term, base: int, bounded: Term, somewhere: object, identity: list[object]) -> None:
    exceeds = Lambda([j, w], Lambda(theta, abs(centred_sum(value)) > x)(a(j)))
    directions = proof.have(_each_direction(value, base))
    with proof.show(Pr(exceeds(h, w)) <= c * exp(-tail_level(base)), for_all=[h], assuming=[between(1, h, N)]):
        proof.use(directions(a(h)))
    with proof.show(Exists(j, between(1, j, N), exceeds(j, w)), for_all=[w], assuming=[~bounded]):
        proof.obtain(h, somewhere)
        proof.witness(h)
        deviation = abs(Lambda(theta, centred_sum(value))(a(h)) / n)
        proof.have(bounded.args[0] <= 2 * deviation, by=identity)
        proof.have(n * (x / n) < n * deviation)
    proof.use(tail_bounds.union_over_net(A=Lambda(w, bounded), C=exceeds, size=base * EULER * p / k))


@lemma(
    assuming=[*sizes, moments, c >= 0, _each_direction(linear, 3)],
    claim=with_probability(1 - c * exp(-t), d_n <= 2 * x / n),
)
def d_from_directions(proof: Proof) -> None:
    proof.obtain([N, a], covering_numbers.net_for_vectors)
    somewhere = proof.have(bounds_d)(sample_Gamma - true_Gamma)
    _unite(proof, linear, 3, d_n <= 2 * x / n, somewhere, [D_n, population.gamma_deviation(theta=a(h), omega=w)])


@lemma(
    assuming=[*sizes, moments, c >= 0, _each_direction(quadratic, 5)],
    claim=with_probability(1 - c * exp(-t), rip_n <= 2 * x / n),
)
def rip_from_directions(proof: Proof) -> None:
    proof.obtain([N, a], covering_numbers.net_for_matrices)
    somewhere = proof.have(bounds_rip)(sample_Sigma - true_Sigma)
    _unite(proof, quadratic, 5, rip_n <= 2 * x / n, somewhere, [RIP_n, population.sigma_deviation(theta=a(h), omega=w)])
