"""What the two examples against Theorem 4.2 share: k = 1, α = 2, and data that are bounded functions of fair coins.

Such data meet (MExp) with K = 3, and (JExp) with K = 3√p.
"""

from collections.abc import Mapping

from derivations.library import (
    coordinates,
    independence,
    measurability,
    norms,
    orlicz,
    sigma_algebras,
    sums,
    tail_bounds,
)
from derivations.library.coins import tosses
from derivations.library.counterexamples import Values, evaluated, named
from derivations.library.measurability import Measurable, Omega
from derivations.library.orlicz import psi_at_most
from derivations.library.sigma_algebras import everywhere
from derivations.library.stochastic_order import Pn
from derivations.paper.proofs.examples import corners
from derivations.paper.proofs.section_4 import tail_assumptions
from derivations.paper.proofs.section_4.cor_4_1 import rows
from derivations.paper.proofs.section_4.tail_assumptions import JOINT, MARGINAL, Tails
from derivations.paper.statements.section_2 import estimators_exist, moments
from derivations.paper.statements.section_4.arrays import Fn, Kn, Xn, Yn, in_row, kn, nonsingular, p_grows, pn
from derivations.paper.statements.section_4.sub_weibull import independent
from derivations.paper.statements.section_4.theorem_4_1 import upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import F, K, P, X, Y, alpha, i, j, k, n, p, s, w
from derivations.tactics import Claim, Proof, lemma
from derivations.terms import And, Eq, ForAll, Sum, Vector, between, norm, sqrt
from derivations.trusted.terms.core import HALF, INT, REAL, Function, Lambda, Like, Term, Var, as_term

h = Var("h", INT)
entry = Var("entry", Function(INT, INT, Omega, REAL))
FIXED: dict[Term, Like] = {k: 1, alpha: 2}
BOUND: dict[Tails, Like] = {MARGINAL: 3, JOINT: 3 * sqrt(p)}


def printed(tails: Tails) -> list[Term]:
    """The hypotheses of Theorem 4.2, in which p tends to infinity with n."""
    return [rows(tails), *nonsingular, p_grows]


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
    proof.conclude(by=coordinates.vector_coordinate)


def _small(value: Term) -> Term:
    return And(Measurable(w, F(i), value), ForAll(w, abs(value) <= 2))


coin_data = [tosses(HALF), p >= 1, has_entries(entry(i, j, w)), ForAll(i, _small(Y(i, w)))]

admissible = And(
    independent,
    *(fixed(tails.assumed, tails) for tails in BOUND),
    moments,
    *(between(0, fixed(upsilon), 100 * p**2) for upsilon in (upsilon_gamma, upsilon_sigma)),
)


@lemma(assuming=[n >= 1, *coin_data, {"entries": ForAll([i, j], _small(entry(i, j, w)))}], claim=admissible)
def coin_data_admissible(proof: Proof) -> None:
    covariate = Lambda(w, X(h, w)[s])
    both = And(Measurable(w, F(h), covariate(w)), fixed(psi_at_most(covariate(w), K), MARGINAL))
    with proof.show(both & ForAll(w, abs(covariate(w)) <= 2), for_all=[h, s], assuming=[between(1, s, p)]):
        proof.use(proof.given("entries")(h, s))
        proof.have(Measurable(w, F(h), covariate(w)), by=measurability.measurable_if_equal)
        proof.use(sigma_algebras.independent_events(where=everywhere, family=F, i=h))
        proof.use(orlicz.psi_if_bounded(X=covariate, alpha=2, K=3, B=2))
    with proof.show(fixed(psi_at_most(Y(h, w), K), MARGINAL), for_all=[h]):
        proof.use(sigma_algebras.independent_events(where=everywhere, family=F, i=h))
        proof.use(orlicz.psi_if_bounded(X=Y(h), alpha=2, K=3, B=2))
    proof.use(independence.independent_subfamily(where=everywhere, family=F, among=between(1, i, n), groups=F))
    with proof.show(And(norm(X(h, w)) <= 2 * sqrt(p), abs(Y(h, w)) <= 2 * sqrt(p)), for_all=[h, w]):
        proof.have(Sum(j, 1, p, X(h, w)[j] ** 2) <= p * 4, by=sums.sum_le_constant)
        proof.use(coordinates.dot_coordinates(u=X(h, w), v=X(h, w)))
        proof.use(norms.norm_squared(X(h, w)))
    proof.use(corners.joint_if_bounded(alpha=2, K=BOUND[JOINT], B=2 * sqrt(p)))
    proof.use(tail_assumptions.upsilons_finite[JOINT](**named(FIXED), K=BOUND[JOINT]))


def sequences(array: Values, value: Term, order: Term) -> dict[str, Term]:
    """The sequences in the claim that an error of this array is O_p(order), by the names that lemmas give them."""
    valid, Z = (evaluated(array, Lambda([n, w], in_row(part))) for part in (estimators_exist, value))
    return {"Pn": as_term(array[Pn]), "valid": valid, "Z": Z, "a": Lambda(n, order)}


def exceeds_order(proof: Proof, array: Values, value: Term, order: Term, each_row: Claim) -> None:
    """Show that an error is not O_p(order), from a lemma by which in row n it exceeds n times that."""
    instance = sequences(array, value, order)
    with proof.show(ForAll([n, w], n >= 1, instance["valid"](n, w), instance["Z"](n, w) > n * abs(order))):
        proof.fix(n, w)
        proof.use(each_row)
    proof.use(tail_bounds.beyond_every_order(**instance))
