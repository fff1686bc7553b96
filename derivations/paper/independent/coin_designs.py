"""What the two examples against Theorem 4.2 share: k = 1, α = 2, and data that are bounded functions of fair coins.

Such data meet (MExp) with K = 3, and (JExp) with K = 3√p.
"""

from collections.abc import Mapping

from derivations.library.asymptotics import Eventually
from derivations.library.coins import tosses
from derivations.library.coordinates import dot_coordinates, vector_coordinate
from derivations.library.counterexamples import evaluated, named
from derivations.library.expectation import P
from derivations.library.independence import independent_subfamily
from derivations.library.measurability import Measurable, Omega, measurable_if_equal, w
from derivations.library.norms import norm_squared
from derivations.library.order import le_of_square_le, square_le_square
from derivations.library.orlicz import psi_at_most, psi_if_bounded
from derivations.library.sigma_algebras import everywhere, independent_events
from derivations.library.stochastic_order import Pn
from derivations.library.sums import sum_le_constant
from derivations.paper.independent.arrays import Fn, Kn, Xn, Yn, kn, pn
from derivations.paper.independent.assumptions import JOINT, MARGINAL, Tails, joint_finite
from derivations.paper.independent.cor_4_1 import rows
from derivations.paper.independent.definitions import F, K, X, Y, alpha, i, j, k, n, p, upsilon_gamma, upsilon_sigma
from derivations.paper.independent.examples import independent, joint_if_bounded
from derivations.paper.independent.moments import h, moments, s
from derivations.paper.independent.transfer import nonsingular
from derivations.tactics import Proof, lemma
from derivations.terms import HALF, INT, REAL, And, Eq, ForAll, Function, Lambda, Term, Var, Vector, between, norm, sqrt
from derivations.trusted.terms.core import Like, as_term

N, entry = Var("N", INT), Var("entry", Function(INT, INT, Omega, REAL))
FIXED: dict[Term, Like] = {k: 1, alpha: 2}
BOUND: dict[Tails, Like] = {MARGINAL: 3, JOINT: 3 * sqrt(p)}
growing = ForAll(N, Eventually(n, pn(n) >= N))


def printed(tails: Tails) -> list[Term]:
    """The hypotheses of Theorem 4.2, in which p tends to infinity with n."""
    return [rows(tails), *nonsingular, growing]


def fixed(term: Term, tails: Tails = JOINT) -> Term:
    """A term about one sample, at the k, α and K of the examples."""
    return evaluated({**FIXED, K: BOUND[tails]}, term)


def data(columns: Term, covariate: Term, response: Like) -> dict[Term, Term]:
    """The p, X and Y of a sample with this covariate j and this response for observation i."""
    return {p: columns, X: Lambda([i, w], Vector(j, columns, covariate)), Y: Lambda([i, w], response)}


def array(tails: Tails, columns: Term, covariate: Term, response: Like) -> Mapping[Term, Term]:
    """The array whose row n is that sample."""
    row = {Pn: P, Fn: F, pn: columns, kn: FIXED[k], Kn: evaluated({p: columns}, as_term(BOUND[tails]))}
    row |= {Xn: Lambda([i, j, w], covariate), Yn: Lambda([i, w], response)}
    return {sequence: Lambda(n, value) for sequence, value in row.items()} | {alpha: as_term(FIXED[alpha])}


def has_entries(covariate: Term) -> Term:
    return ForAll([i, j, w], between(1, j, p), Eq(X(i, w)[j], covariate))


@lemma(claim=evaluated(data(p, entry(i, j, w), 0), has_entries(entry(i, j, w))))
def vector_has_entries(proof: Proof) -> None:
    proof.fix(i, j, w)
    proof.conclude(by=vector_coordinate)


def _small(value: Term) -> Term:
    return And(Measurable(w, F(i), value), ForAll(w, abs(value) <= 2))


coin_data = [tosses(HALF), p >= 1, has_entries(entry(i, j, w)), ForAll([i, j], _small(entry(i, j, w)))]
small_response = ForAll(i, _small(Y(i, w)))
admissible = And(
    independent,
    *(fixed(tails.assumed, tails) for tails in BOUND),
    moments,
    *(between(0, fixed(upsilon), 100 * p**2) for upsilon in (upsilon_gamma, upsilon_sigma)),
)


@lemma(assuming=[n >= 1, *coin_data, small_response], claim=admissible)
def coin_data_admissible(proof: Proof) -> None:
    entries, responses = proof.have(coin_data[3]), proof.have(small_response)
    covariate = Lambda(w, X(h, w)[s])
    both = And(Measurable(w, F(h), covariate(w)), fixed(psi_at_most(covariate(w), K), MARGINAL))
    with proof.show(both & ForAll(w, abs(covariate(w)) <= 2), for_all=[h, s], assuming=[between(1, s, p)]) as each:
        proof.use(entries(h, s))
        proof.have(ForAll(w, Eq(covariate(w), entry(h, s, w))))
        proof.use(measurable_if_equal(F=F(h), X=covariate, Y=entry(h, s)))
        proof.use(independent_events(where=everywhere, family=F, i=h))
        proof.use(psi_if_bounded(X=covariate, alpha=2, K=3, B=2))
    with proof.show(fixed(psi_at_most(Y(h, w), K), MARGINAL), for_all=[h]):
        proof.use(responses(h))
        proof.use(independent_events(where=everywhere, family=F, i=h))
        proof.use(psi_if_bounded(X=Y(h), alpha=2, K=3, B=2))
    proof.use(independent_subfamily(where=everywhere, family=F, among=Lambda(i, between(1, i, n)), groups=F))
    proof.have(independent, fixed(MARGINAL.assumed, MARGINAL), sqrt(p) >= 1)
    with proof.show(And(norm(X(h, w)) <= 2 * sqrt(p), abs(Y(h, w)) <= 2 * sqrt(p)), for_all=[h, w]):
        with proof.show(covariate(w) ** 2 <= 4, for_all=[s], assuming=[between(1, s, p)]):
            proof.use(each(h, s))
            proof.use(square_le_square(a=covariate(w), b=2))
        proof.use(sum_le_constant(f=Lambda(j, X(h, w)[j] ** 2), m=1, n=p, c=4))
        proof.use(dot_coordinates(u=X(h, w), v=X(h, w)))
        proof.use(norm_squared(X(h, w)))
        proof.use(le_of_square_le(a=norm(X(h, w)), b=2 * sqrt(p)))
        proof.use(responses(h))
    proof.use(joint_if_bounded(alpha=2, K=BOUND[JOINT], B=2 * sqrt(p)))
    proof.use(joint_finite(**named(FIXED), K=BOUND[JOINT]))
    for upsilon in (upsilon_gamma, upsilon_sigma):
        proof.have(fixed(upsilon) <= 100 * p**2)
