"""Processes built from independent coins, which refute the printed forms of Theorems 5.1 to 5.3."""

from derivations.library.coins import coin, coin_norm, one_coin, tosses
from derivations.library.coordinates import vector_coordinate
from derivations.library.counterexamples import evaluated
from derivations.library.coupling import F, T, innovations
from derivations.library.decay import power_below_exp
from derivations.library.events import probability_monotone
from derivations.library.expectation import E, P, abs_mean, integrable
from derivations.library.lebesgue import integrable_if_moment, lp_at_most, lp_constant, lp_dominated
from derivations.library.measurability import Omega, w
from derivations.library.norms import norm_unit
from derivations.library.powers import exp_le_exp, sqrt_le
from derivations.library.sparse import norm0_unit
from derivations.library.stochastic_order import with_probability
from derivations.paper.dependent.definitions import (
    DEP,
    K,
    X,
    Y,
    Z,
    adjusted,
    alpha,
    at_most,
    each_coordinate,
    each_time,
    i,
    j,
    n,
    nu,
    p,
    process,
    r,
)
from derivations.paper.dependent.norms import causal_measurable, psi_le
from derivations.paper.dependent.products import obeys
from derivations.paper.dependent.rem_5_1 import independent_norm, memoryless, memoryless_causal
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.paper.deterministic.sparse_norms import dot_le_d, quadratic_le_rip
from derivations.paper.independent.definitions import (
    D_n,
    Gamma,
    RIP_n,
    Sigma,
    sample_Gamma,
    sample_Sigma,
    second_moments,
)
from derivations.paper.independent.moments import centred_sum, gamma_deviation, sigma_deviation
from derivations.tactics import Proof, equals, evident, le, lemma, lt, rewriting
from derivations.tactics.reasons import Step
from derivations.terms import (
    BOOL,
    EULER,
    HALF,
    INT,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    Function,
    Lambda,
    Term,
    Var,
    Vector,
    between,
    dot,
    exp,
    sqrt,
    unit,
    variables,
)
from derivations.trusted.terms.core import Like, as_term

c, L, B, x, level = variables("c L B x level")
A, xi = Var("A", Fun(Omega, BOOL)), Var("xi", Omega)
tail_setting = [n >= 1, alpha > 0, nu > 0]


def chosen_constants(proof: Proof, decay: int, tail: int) -> tuple[Step, dict[str, Term]]:
    """Name the functions B_ν and C_α that are supposed to exist, and take them at these ν and α."""
    leading, second = variables("B_of C_of", Fun(REAL, REAL))
    return proof.obtain([leading, second], proof.supposed), {"B": leading(decay), "C": second(tail)}


@lemma(
    assuming=[
        *tail_setting,
        innovations(P, F, T),
        memoryless(),
        ForAll(r, r >= 1, each_time(lp_at_most(r, Z(i, w), K / 2 * r ** (1 / alpha)))),
    ],
    claim=obeys(Z, K),
)
def memoryless_obeys(proof: Proof) -> None:
    proof.use(memoryless_causal(r=1))
    with proof.show(at_most(adjusted(r), K * r ** (1 / alpha)), for_all=[r], assuming=[r >= 2]):
        proof.use(independent_norm(c=K / 2 * r ** (1 / alpha)))
    proof.use(psi_le)
    with proof.show(each_time(integrable(Z(i, w)), abs(E(Z(i, w))) <= K)):
        proof.fix(i)
        proof.have(lp_at_most(1, Z(i, w), K / 2 * 1 ** (1 / alpha)))
        proof.use(integrable_if_moment(r=1, X=Z(i)))
        proof.use(abs_mean(X=Z(i)))


@lemma(
    assuming=[*tail_setting, innovations(P, F, T), memoryless(), each_time(ForAll(w, abs(Z(i, w)) <= c)), c >= 0],
    claim=obeys(Z, 2 * c),
)
def bounded_obeys(proof: Proof) -> None:
    proof.use(memoryless_causal(r=1))
    with proof.show(ForAll(r, r >= 1, each_time(lp_at_most(r, Z(i, w), c * r ** (1 / alpha))))):
        proof.fix(r, i)
        proof.use(causal_measurable(s=0))
        proof.use(lp_constant(r=r, c=c))
        proof.use(lp_dominated(X=Z(i), Y=Lambda(w, c)))
        proof.have(c * 1 <= c * r ** (1 / alpha))
    proof.use(memoryless_obeys(K=2 * c))


def rare_constant(tail: Like, rarity: Like) -> Term:
    """The K of a coin that shows heads with probability exp(-rarity)."""
    return 2 * (1 / (tail * EULER * rarity)) ** (1 / as_term(tail))


@lemma(assuming=[*tail_setting, L > 0, tosses(exp(-L))], claim=obeys(coin, rare_constant(alpha, L)))
def rare_obeys(proof: Proof) -> None:
    bound = rare_constant(alpha, L) / 2 * r ** (1 / alpha)
    with proof.show(ForAll(r, r >= 1, each_time(lp_at_most(r, coin(i, w), bound)))):
        proof.fix(r, i)
        proof.use(coin_norm(q=exp(-L)))
        factor = exp(-L / r) * (r / L) ** (1 / alpha)
        proof.calc(
            exp(-L) ** (1 / r),
            equals(factor * (L / r) ** (1 / alpha)),
            le(factor * ((1 / alpha / EULER) ** (1 / alpha) * exp(L / r)), by=power_below_exp(L / r, 1 / alpha)),
            equals(bound),
        )
    proof.use(memoryless_obeys(Z=coin, K=rare_constant(alpha, L)))


entry = Var("entry", Function(INT, INT, Omega, REAL))
design, covariate = process(Vector(j, p, entry(i, j, w))), process(entry(i, j, w))
design_dep = DEP(P, F, T, n, design, Y, alpha, nu, K)


@lemma(assuming=[between(1, j, p)], claim=Eq(process(design(i, w)[j]), covariate))
def design_entry(proof: Proof) -> None:
    with proof.show(Eq(design(i, w)[j], entry(i, j, w)), for_all=[i, w]):
        proof.conclude(by=vector_coordinate)


@lemma(assuming=[alpha > 0, nu > 0, each_coordinate(obeys(covariate, K)), obeys(Y, K)], claim=design_dep)
def dep_by_entries(proof: Proof) -> None:
    with proof.show(obeys(process(design(i, w)[j]), K), for_all=[j], assuming=[between(1, j, p)]):
        proof.have(obeys(covariate, K))
        proof.use(design_entry)


def _small(of: Term) -> Term:
    return And(memoryless(of), each_time(ForAll(w, abs(of(i, w)) <= 1)))


@lemma(
    assuming=[*tail_setting, innovations(P, F, T), each_coordinate(_small(covariate)), _small(Y)],
    claim=evaluated({K: 2}, design_dep),
)
def bounded_dep(proof: Proof) -> None:
    proof.use(bounded_obeys(Z=Y, c=1))
    with proof.show(each_coordinate(obeys(covariate, as_term(2)))):
        proof.fix(j)
        proof.have(_small(covariate))
        proof.use(bounded_obeys(Z=covariate, c=1))
    proof.use(dep_by_entries(K=2))


def column(of: Term) -> Term:
    """A real process as the only covariate."""
    return process(Vector(j, 1, of(i, w)))


only, same_entry = unit(1, 1), Lambda([i, j, w], Z(i, w))
column_entry = evident(
    "column_entry",
    assuming=[between(1, j, 1)],
    claim=Eq(process(column(Z)(i, w)[j]), Z),
    by=design_entry(entry=same_entry, p=1, j=j),
)


@lemma(assuming=[alpha > 0, nu > 0, obeys(Z, K), obeys(Y, K)], claim=DEP(P, F, T, n, column(Z), Y, alpha, nu, K))
def column_dep(proof: Proof) -> None:
    proof.use(dep_by_entries(entry=same_entry, p=1))


@lemma(claim=in_sparse_ball(only, 1))
def only_in_ball(proof: Proof) -> None:
    proof.conclude(by=[norm0_unit(p=1, j=1), norm_unit(p=1, j=1)])


@lemma(
    assuming=[n >= 1, second_moments(P, n, column(Z), Y)],
    claim=And(
        abs(centred_sum(Z(i, w) * Y(i, w)) / n) <= D_n(P, n, 1, column(Z), Y, w),
        abs(centred_sum(Z(i, w) ** 2) / n) <= RIP_n(P, n, 1, column(Z), w),
    ),
)
def column_deviations(proof: Proof) -> None:
    proof.use(only_in_ball)
    with proof.show(Eq(dot(only, column(Z)(i, xi)), Z(i, xi)), for_all=[i, xi]) as entry:
        proof.have(Eq(column(Z)(i, xi)[1], Z(i, xi)), by=vector_coordinate)
    errors = [evaluated({p: 1, X: column(Z)}, error) for error in (sample_Gamma - Gamma, sample_Sigma - Sigma)]
    linear_error = proof.use(gamma_deviation(theta=only, X=column(Z))).formula
    quadratic_error = proof.use(sigma_deviation(theta=only, X=column(Z))).formula
    proof.have(Eq(linear_error.args[1], centred_sum(Z(i, w) * Y(i, w)) / n), by=rewriting(entry))
    proof.have(Eq(quadratic_error.args[1], centred_sum(Z(i, w) ** 2) / n), by=rewriting(entry))
    proof.use(dot_le_d(theta=only, g=errors[0], k=1))
    proof.use(quadratic_le_rip(theta=only, A=errors[1], k=1))
    proof.conclude(by=[D_n, RIP_n])


# One observation of a rare coin


def rare_enough(constant: Term) -> Term:
    """An L for which heads, of probability exp(-L), are too rare for a bound with this leading constant."""
    return (640 * abs(constant) + 3) ** 2


@lemma(
    assuming=[Eq(L, rare_enough(B)), between(0, x, 160 / L), between(0, level, L + 6)],
    claim=And(L >= 9, B * x * sqrt(level) < 1 - exp(-L)),
)
def leading_term_small(proof: Proof) -> None:
    root = proof.let("root", 640 * abs(B) + 3)
    proof.have(Eq(L, root**2), root >= 3, root**2 >= 9)
    proof.have(sqrt(level) <= 2 * root, by=sqrt_le)
    proof.have(x <= 160 / root**2)
    proof.calc(
        B * (x * sqrt(level)),
        le(abs(B) * (x * sqrt(level))),
        le(abs(B) * (160 / root**2 * (2 * root))),
        equals(320 * abs(B) / root),
        lt(HALF),
    )
    proof.use(exp_le_exp(-L, -1))


@lemma(
    assuming=[tosses(exp(-L)), c <= 16, ForAll(w, Eq(coin(1, w), 1), ~A(w))],
    claim=~with_probability(1 - c * exp(-(L + 3)), A(w)),
)
def fails_on_heads(proof: Proof) -> None:
    proof.use(one_coin(i=1, q=exp(-L)))
    proof.use(probability_monotone(A=Lambda(w, Eq(coin(1, w), 1)), B=Lambda(w, ~A(w))))
    proof.have(c * exp(-3) <= 16 * exp(-3), c * exp(-3) < 1)
    proof.have(exp(-L) * (c * exp(-3)) < exp(-L) * 1)
