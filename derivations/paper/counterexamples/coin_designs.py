"""What the two examples against Theorem 4.2 share: k = 1, α = 2, and data that meet (JExp) with K = 25 for every p.

Observation i tosses a fair coin, which sets its response and a centre and a spread for each covariate. The covariate
is its centre plus its spread times a random sign of its own.
"""

from collections.abc import Mapping

from derivations.library import (
    coins,
    coordinates,
    lebesgue,
    measurability,
    moment_growth,
    norms,
    orlicz,
    random_signs,
    random_vectors,
    sigma_algebras,
    sums,
    tail_bounds,
)
from derivations.library.coins import coin, toss, tosses
from derivations.library.counterexamples import Values, evaluated, named
from derivations.library.expectation import random
from derivations.library.lebesgue import lp_at_most
from derivations.library.measurability import Measurable, Omega
from derivations.library.moment_growth import moments_grow
from derivations.library.orlicz import psi_at_most
from derivations.library.random_signs import sign
from derivations.library.sigma_algebras import everywhere, generated
from derivations.library.stochastic_order import Pn
from derivations.paper.proofs.section_4 import tail_assumptions
from derivations.paper.proofs.section_4.cor_4_1 import rows
from derivations.paper.proofs.section_4.tail_assumptions import JOINT, TAILS, Tails
from derivations.paper.statements.indexing import each_coordinate, each_observation
from derivations.paper.statements.section_2 import estimators_exist, moments
from derivations.paper.statements.section_4.arrays import Fn, Kn, Xn, Yn, in_row, kn, nonsingular, p_grows, pn
from derivations.paper.statements.section_4.sub_weibull import independent
from derivations.paper.statements.section_4.theorem_4_1 import upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import F, K, P, X, Y, alpha, i, j, k, n, p, r, s, theta, w
from derivations.tactics import Claim, Proof, lemma, rewriting
from derivations.terms import (
    FALSE,
    TRUE,
    And,
    Eq,
    ForAll,
    If,
    Implies,
    Sum,
    Vector,
    between,
    dot,
    norm,
    number,
    sqrt,
    substitute,
)
from derivations.trusted.terms.core import BOOL, HALF, INT, REAL, Function, Lambda, Like, Term, Var, as_term, variables

h = Var("h", INT)
entry = Var("entry", Function(INT, INT, Omega, REAL))
FIXED: dict[Term, Like] = {k: 1, alpha: 2, K: 25}
LARGEST_UPSILON = 700**2


def printed(tails: Tails) -> list[Term]:
    """The hypotheses of Theorem 4.2, in which p tends to infinity with n."""
    return [rows(tails), *nonsingular, p_grows]


def fixed(term: Term) -> Term:
    """A term about one sample, at the k, α and K of the examples."""
    return evaluated(FIXED, term)


# Observation i owns coin i, for its toss, and p coins with indices below 1, for its signs.

own_sign = sign(j - i * p)
owns = Lambda([i, s], Eq(s, i) | between(1, s + i * p, p))
observed = Lambda(i, generated(owns(i), F))


def data(columns: Term, covariate: Term, response: Like) -> dict[Term, Term]:
    """The p, X and Y of a sample with this covariate j and this response for observation i."""
    vector = evaluated({p: columns}, Vector(j, p, covariate))
    return {p: columns, X: Lambda([i, w], vector), Y: Lambda([i, w], response)}


def array(columns: Term, covariate: Term, response: Like) -> Mapping[Term, Term]:
    """The array whose row n is that sample."""
    row = {Pn: P, Fn: observed, pn: p, kn: k, Kn: K, Xn: Lambda([i, j, w], covariate), Yn: Lambda([i, w], response)}
    in_n = {sequence: Lambda(n, evaluated({**FIXED, p: columns}, value)) for sequence, value in row.items()}
    return in_n | {alpha: fixed(alpha)}


def has_entries(covariate: Term) -> Term:
    return ForAll([i, j, w], between(1, j, p), Eq(X(i, w)[j], covariate))


@lemma(claim=evaluated(data(p, entry(i, j, w), 0), has_entries(entry(i, j, w))))
def vector_has_entries(proof: Proof) -> None:
    proof.fix(i, j, w)
    proof.conclude(by=coordinates.vector_coordinate)


# The centres, spreads and responses are functions of whether the toss shows heads.

shows = Var("shows", BOOL)
centre, spread = variables("centre spread", Function(INT, INT, BOOL, REAL))
level = Var("level", Function(INT, BOOL, REAL))
heads = Eq(toss, 1)
covariate = centre(i, j, heads) + spread(i, j, heads) * own_sign
coin_data = [
    tosses(HALF),
    p >= 1,
    has_entries(covariate),
    ForAll([i, w], Eq(Y(i, w), level(i, heads))),
    ForAll([i, shows], Sum(j, 1, p, centre(i, j, shows) ** 2) <= 4),
    ForAll([i, j, shows], abs(spread(i, j, shows)) <= 2),
    ForAll([i, shows], abs(level(i, shows)) <= 1),
]
own_data = evaluated({F: observed}, independent)


@lemma(assuming=coin_data, claim=own_data)
def coin_data_independent(proof: Proof) -> None:
    with proof.show(Eq(i, h), for_all=[i, h, s], assuming=[i >= 1, h >= 1, owns(i, s), owns(h, s)]):
        proof.have((i - 1) * p >= 0, (h - 1) * p >= 0)
        proof.have(Implies(i < h, (h - i - 1) * p >= 0), Implies(h < i, (i - h - 1) * p >= 0))
    proof.use(sigma_algebras.grouping(where=everywhere, family=F, among=between(1, i, n), groups=observed, block=owns))
    with proof.show(Measurable(w, observed(i), coin(s, w)), for_all=[i, s], assuming=[owns(i, s)]) as owned:
        proof.use(coins.one_coin(q=HALF, i=s))
        proof.use(sigma_algebras.generated_contains(where=owns(i), family=F, i=s))

    def by_toss(value: Term, known: Term) -> None:
        proof.use(owned(i, i))
        cases = If(heads, *(substitute(known, {shows: side}) for side in (TRUE, FALSE)))
        with proof.show(Eq(value, cases), for_all=[w]):
            proof.have(Eq(value, substitute(known, {shows: heads})))
        proof.use(measurability.measurable_if_equal(F=observed(i), X=value, Y=cases))

    with proof.show(Measurable(w, observed(i), Y(i, w)), for_all=[i]):
        by_toss(Y(i, w), level(i, shows))
    with proof.show(Measurable(w, observed(i), X(i, w)[j]), for_all=[i, j], assuming=[between(1, j, p)]):
        proof.use(owned(i, j - i * p))
        by_toss(X(i, w)[j], centre(i, j, shows) + spread(i, j, shows) * own_sign)


form, squares = dot(theta, X(i, w)), Sum(j, 1, p, theta[j] ** 2)


def noise(side: Term) -> Term:
    return Sum(j, 1, p, theta[j] * spread(i, j, side) * own_sign)


as_tossed = Eq(X(i, w)[j], centre(i, j, shows) + spread(i, j, shows) * own_sign)


@lemma(
    assuming=[each_coordinate(as_tossed), Sum(j, 1, p, centre(i, j, shows) ** 2) <= 4, squares <= 1],
    claim=abs(form) <= 2 + abs(noise(shows)),
)
def form_near_noise(proof: Proof) -> None:
    shift, size = theta[j] * centre(i, j, shows), theta[j] ** 2 + centre(i, j, shows) ** 2 / 4
    term = shift + theta[j] * spread(i, j, shows) * own_sign
    with proof.show(Eq(theta[j] * X(i, w)[j], term), for_all=[j], assuming=[between(1, j, p)]):
        proof.conclude(by=rewriting(proof.have(as_tossed)))
    proof.use(coordinates.dot_coordinates(u=theta, v=X(i, w)))
    proof.use(sums.sum_congruence(f=theta[j] * X(i, w)[j], g=term, m=1, n=p))
    for way in (1, -1):
        proof.have(way * shift <= size, by=(theta[j] - way * centre(i, j, shows) / 2) ** 2 >= 0, for_all=[j])
        proof.use(sums.sum_le_sum(f=way * shift, g=size, m=1, n=p))


@lemma(assuming=[*coin_data, squares <= 1], claim=abs(form) <= 2 + abs(noise(TRUE)) + abs(noise(FALSE)))
def form_below_noise(proof: Proof) -> None:
    for case, side in ((heads, TRUE), (~heads, FALSE)):
        with proof.case(case):
            with proof.show(each_coordinate(substitute(as_tossed, {shows: side}))):
                proof.fix(j)
                proof.have(Eq(X(i, w)[j], covariate))
                proof.have(*(Eq(part(i, j, heads), part(i, j, side)) for part in (centre, spread)))
            proof.use(form_near_noise(shows=side))


@lemma(assuming=[*coin_data, norm(theta) <= 1, random(form)], claim=fixed(psi_at_most(form, K)))
def form_sub_gaussian(proof: Proof) -> None:
    proof.use(coordinates.dot_coordinates(u=theta, v=theta))
    proof.use(norms.norm_squared(theta))
    proof.have(squares <= 1)
    weight = theta[j] * spread(i, j, shows)
    with proof.show(lp_at_most(r, abs(noise(shows)), 5 * sqrt(r) / 2), for_all=[shows, r], assuming=[r >= 2]) as one:
        with proof.show(weight**2 <= 4 * theta[j] ** 2, for_all=[j]):
            proof.have(abs(spread(i, j, shows)) <= 2, spread(i, j, shows) ** 2 <= 4)
        proof.use(sums.sum_le_sum(f=weight**2, g=4 * theta[j] ** 2, m=1, n=p))
        proof.use(random_signs.khintchine(a=weight, s=-i * p, p=p))
        proof.use(lebesgue.lp_dominated(X=abs(noise(shows)), Y=noise(shows)))
    with proof.show(moments_grow(form, number(7, 1), number(2, 1))):
        proof.fix(r)
        first, second = abs(noise(TRUE)), abs(noise(FALSE))
        proof.use(one(TRUE, r))
        proof.use(one(FALSE, r))
        proof.use(lebesgue.minkowski(X=first, Y=second))
        proof.use(lebesgue.minkowski(X=2, Y=first + second))
        proof.use(form_below_noise, for_all=[w])
        proof.use(lebesgue.lp_dominated(X=form, Y=2 + first + second))
        proof.have(sqrt(r) >= 1)
    proof.use(moment_growth.psi_from_moments(X=form, A=7, a=2))


admissible = And(
    own_data,
    *(fixed(tails.assumed) for tails in TAILS),
    moments,
    *(between(0, fixed(upsilon), LARGEST_UPSILON) for upsilon in (upsilon_gamma, upsilon_sigma)),
    ForAll([i, w], abs(Y(i, w)) <= 1),
)


@lemma(assuming=[n >= 1, *coin_data], claim=admissible)
def coin_data_admissible(proof: Proof) -> None:
    proof.use(coin_data_independent)
    with proof.show(abs(Y(i, w)) <= 1, for_all=[i, w]):
        proof.have(Eq(Y(i, w), level(i, heads)), abs(level(i, heads)) <= 1)
    directions = ForAll(theta, norm(theta) <= 1, psi_at_most(form, K))
    with proof.show(fixed(each_observation(directions, psi_at_most(Y(i, w), K)))):
        proof.fix(i)
        proof.use(sigma_algebras.independent_events(where=between(1, h, n), family=observed, i=i))
        proof.use(orlicz.psi_if_bounded(X=Y(i), alpha=2, K=FIXED[K], B=1))
        with proof.show(fixed(directions)):
            proof.fix(theta)
            proof.use(random_vectors.measurable_dot(F=observed(i), u=theta, V=X(i)))
            proof.use(form_sub_gaussian)
    proof.use(tail_assumptions.joint_is_marginal(alpha=2, K=FIXED[K]))
    proof.use(tail_assumptions.upsilons_finite[JOINT](**named(FIXED)))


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
