"""What Assumption (DEP) says of the processes θ'X, θ'X Y and (θ'X)², and of the Υ of Theorem 5.2."""

from derivations.library.coordinates import dot_coordinates
from derivations.library.coupling import F, T, past
from derivations.library.expectation import LINEARITY, E, P, integrable, integrable_product, random
from derivations.library.lebesgue import has_moment, lp_at_most, lp_two
from derivations.library.measurability import Measurable, w
from derivations.library.powers import power_le_power
from derivations.library.random_vectors import mean_linear_form
from derivations.library.sparse import norm0_zero
from derivations.library.sums import abs_sum
from derivations.library.suprema import bounded_by, le_sup, sup_le
from derivations.paper.dependent.definitions import (
    K,
    X,
    Y,
    Z,
    adjusted,
    alpha,
    at_most,
    combination,
    coordinate,
    dep,
    dep_coordinate,
    each_coordinate,
    each_time,
    i,
    is_causal,
    is_finite,
    j,
    k,
    largest_mean,
    n,
    nu,
    p,
    process,
    psi,
    r,
    size,
    theta,
    theta_gamma,
    theta_sigma,
    upsilon_gamma,
    upsilon_sigma,
    vartheta_Gamma,
    vartheta_Sigma,
)
from derivations.paper.dependent.lem_b_3 import combination_bound, combination_causal, sparse
from derivations.paper.dependent.lem_b_4 import U, V, product, product_norm, u, v
from derivations.paper.dependent.norms import (
    adjusted_le_psi,
    adjusted_monotone,
    adjusted_nonnegative,
    largest_mean_le,
    mean_le_largest,
    psi_le,
    psi_nonnegative,
)
from derivations.paper.dependent.prop_b_1 import moment_le_size
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.paper.deterministic.eq_1 import sparse_l1
from derivations.paper.independent.definitions import second_moments
from derivations.tactics import Proof, equals, evident, le, lemma
from derivations.tactics.claims import Claim
from derivations.terms import (
    REAL,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Max,
    Sum,
    Sup,
    Term,
    Var,
    between,
    define,
    norm1,
    sqrt,
    variables,
    zeros,
)

K_Y = Var("K_Y")
c, bound = variables("c bound")
value = Var("value", Fun(theta.type, REAL))


def obeys(of: Term, constant: Term) -> Term:
    """A real process meets (DEP) with this constant."""
    return dep_coordinate(P, F, T, n, of, alpha, nu, constant)


product_constant = define(
    "product_constant",
    [alpha],
    2 * (1 + 4 ** (1 / alpha)),
    text="c×(#1)",
    latex=r"c_\times(#1)",
    doc="The factor by which a product of two processes that meet (DEP) can exceed the product of their constants.",
)
product_constant_positive = evident(
    "product_constant_positive", claim=product_constant(alpha) > 0, by=product_constant, use="auto"
)


@lemma(
    assuming=[obeys(Z, K), nu > 0, r >= 2],
    claim=And(
        K >= 0,
        is_finite(adjusted(r, 0)),
        is_finite(largest_mean(P, n, Z)),
        at_most(adjusted(r), K * r ** (1 / alpha)),
        adjusted(r) >= 0,
        between(0, size(r, Z), K * (r ** (1 / alpha) + 1)),
        each_time(lp_at_most(r, Z(i, w), size(r, Z))),
    ),
)
def dep_norms(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.use(adjusted_le_psi)
    proof.use(adjusted_monotone(q=r, slower=0))
    proof.use(adjusted_nonnegative(nu=0))
    proof.use(mean_le_largest)
    proof.use(largest_mean_le(c=K))
    with proof.show(each_time(lp_at_most(r, Z(i, w), size(r, Z)))):
        proof.fix(i)
        proof.use(moment_le_size)


@lemma(assuming=[obeys(Z, K), nu > 0], claim=each_time(random(Z(i, w)), integrable(Z(i, w) ** 2)))
def dep_square_integrable(proof: Proof) -> None:
    proof.use(dep_norms(r=2))
    proof.fix(i)
    proof.have(has_moment(2, Z(i, w)))
    proof.use(lp_two(X=Z(i)))


@lemma(assuming=[dep], claim=second_moments(P, n, X, Y))
def dep_second_moments(proof: Proof) -> None:
    proof.use(dep_square_integrable(Z=Y))
    with proof.show(each_time(each_coordinate(random(X(i, w)[j]), integrable(X(i, w)[j] ** 2)))):
        proof.fix(i, j)
        proof.use(dep_square_integrable(Z=coordinate))


@lemma(assuming=[dep, *sparse], claim=obeys(combination, sqrt(k) * K))
def combination_obeys(proof: Proof) -> None:
    proof.use(combination_causal)
    proof.use(dep_norms(Z=Y, r=2))
    with proof.show(
        at_most(adjusted(r, nu, combination), sqrt(k) * K * r ** (1 / alpha)), for_all=[r], assuming=[r >= 2]
    ):
        proof.use(combination_bound)
        proof.have(Eq(Max(r, 2), r))
        proof.have(Eq(sqrt(k) * Max(r, 2) ** (1 / alpha) * K, sqrt(k) * r ** (1 / alpha) * K))
    proof.use(psi_le(Z=combination, K=sqrt(k) * K))
    proof.use(sparse_l1)
    with proof.show(each_time(integrable(combination(i, w)), abs(E(combination(i, w))) <= sqrt(k) * K)):
        proof.fix(i)
        mean = E(X(i, w)[j])
        with proof.show(each_coordinate(integrable(X(i, w)[j]), abs(mean) <= K)):
            proof.fix(j)
            proof.have(obeys(coordinate, K))
        proof.use(mean_linear_form(V=X(i), u=theta))
        proof.calc(
            abs(E(combination(i, w))),
            equals(abs(E(Sum(j, 1, p, theta[j] * X(i, w)[j]))), by=dot_coordinates(u=theta)),
            equals(abs(Sum(j, 1, p, theta[j] * mean)), by=LINEARITY),
            le(Sum(j, 1, p, abs(theta[j]) * abs(mean)), by=abs_sum(f=Lambda(j, theta[j] * mean), m=1, n=p)),
            le(Sum(j, 1, p, abs(theta[j]) * K)),
            equals(norm1(theta) * K, by=norm1),
            le(sqrt(k) * K),
        )


def cross(order: Term | int) -> Term:
    """The right side of Lemma B.4."""
    return size(order, U) * adjusted(order, nu, V) + size(order, V) * adjusted(order, nu, U)


two = [alpha > 0, nu > 0, obeys(U, u), obeys(V, v)]


@lemma(
    assuming=[*two, r >= 2],
    claim=And(
        at_most(adjusted(r, nu, product), cross(2 * r)),
        between(0, cross(2 * r), product_constant(alpha) * u * v * r ** (2 / alpha)),
    ),
)
def product_growth(proof: Proof) -> None:
    growth = (2 * r) ** (1 / alpha)
    for one, constant in ((U, u), (V, v)):
        proof.use(dep_norms(Z=one, K=constant, r=2 * r))
    proof.use(product_norm(r=2 * r, u=size(2 * r, U), v=size(2 * r, V)))
    for one, first, other, second in ((U, u, V, v), (V, v, U, u)):
        proof.have(size(2 * r, one) * adjusted(2 * r, nu, other) <= (first * (growth + 1)) * (second * growth))
    proof.use(power_le_power(x=2 * r, y=r**2, a=1 / alpha))
    proof.have(u * v * growth <= u * v * r ** (2 / alpha))
    proof.have(cross(2 * r) >= 0)
    proof.have(cross(2 * r) <= product_constant(alpha) * u * v * r ** (2 / alpha), by=product_constant)


@lemma(
    assuming=two,
    claim=And(
        is_causal(product),
        each_time(integrable(product(i, w))),
        at_most(psi(alpha / 2, product), product_constant(alpha) * u * v),
    ),
)
def product_obeys(proof: Proof) -> None:
    constant = product_constant(alpha) * u * v
    with proof.show(at_most(adjusted(r, nu, product), constant * r ** (2 / alpha)), for_all=[r], assuming=[r >= 2]):
        proof.use(product_growth)
    proof.use(psi_le(Z=product, alpha=alpha / 2, K=constant))
    proof.use(dep_square_integrable(Z=U, K=u))
    proof.use(dep_square_integrable(Z=V, K=v))
    with proof.show(each_time(integrable(product(i, w)), Measurable(w, past(i), product(i, w)))):
        proof.fix(i)
        proof.use(integrable_product(X=U(i), Y=V(i)))


ceiling = product_constant(alpha) * 2 ** (2 / alpha)
with_response, squared = process(combination(i, w) * Y(i, w)), process(combination(i, w) ** 2)


@lemma(
    assuming=[dep, *sparse, obeys(Y, K_Y)],
    claim=And(
        is_finite(theta_gamma),
        at_most(adjusted(2, nu, with_response), theta_gamma),
        between(0, theta_gamma, ceiling * sqrt(k) * K * K_Y),
    ),
)
def vartheta_gamma_bounds(proof: Proof) -> None:
    proof.use(combination_obeys)
    proof.use(dep_norms(Z=combination, K=sqrt(k) * K, r=4))
    proof.use(dep_norms(Z=Y, r=4))
    proof.use(product_growth(U=combination, V=Y, u=sqrt(k) * K, v=K_Y, r=2))
    proof.have(is_finite(theta_gamma))
    proof.conclude(by=vartheta_Gamma)


@lemma(
    assuming=[dep, *sparse],
    claim=And(
        is_finite(theta_sigma),
        at_most(adjusted(2, nu, squared), theta_sigma),
        between(0, theta_sigma, ceiling * k * K**2),
    ),
)
def vartheta_sigma_bounds(proof: Proof) -> None:
    proof.use(combination_obeys)
    proof.use(dep_norms(Z=combination, K=sqrt(k) * K, r=4))
    proof.use(product_growth(U=combination, V=combination, u=sqrt(k) * K, v=sqrt(k) * K, r=2))
    proof.have(is_finite(theta_sigma))
    proof.conclude(by=vartheta_Sigma)


in_ball = in_sparse_ball(theta, k)
largest = Sup(theta, in_ball, value(theta))


def each_direction(*parts: Term) -> Term:
    return ForAll(theta, in_ball, And(*parts))


@lemma(
    assuming=[k >= 0, each_direction(between(0, value(theta), bound))],
    claim=And(
        Exists(theta, in_ball),
        Bounded(theta, in_ball, value(theta)),
        largest**2 <= bound**2,
        each_direction(value(theta) <= sqrt(largest**2)),
    ),
)
def squared_supremum(proof: Proof) -> None:
    origin = zeros(p, 1)
    proof.have(in_sparse_ball(origin, k), by=norm0_zero(p=p))
    proof.have(Exists(theta, in_ball))
    proof.have(Bounded(theta, in_ball, value(theta)), by=bounded_by(y=bound))
    below = proof.have(each_direction(value(theta) <= largest), by=le_sup)
    proof.use(below(origin))
    proof.have(value(origin) >= 0, largest >= 0, Eq(sqrt(largest**2), largest))
    proof.have(largest <= bound, by=sup_le)
    proof.have(largest**2 <= bound**2)


def _upsilon(proof: Proof, upsilon: Term, vartheta: Term, most: Term, reason: Claim) -> None:
    with proof.show(each_direction(is_finite(vartheta), between(0, vartheta, most))):
        proof.fix(theta)
        proof.use(reason)
    proof.use(squared_supremum(value=Lambda(theta, vartheta), bound=most))
    proof.have(is_finite(upsilon))
    proof.conclude(by=upsilon.op)


@lemma(
    assuming=[dep, between(1, k, p), obeys(Y, K_Y)],
    claim=And(
        at_most(upsilon_gamma, (ceiling * sqrt(k) * K * K_Y) ** 2),
        upsilon_gamma >= 0,
        each_direction(theta_gamma <= sqrt(upsilon_gamma)),
    ),
)
def upsilon_gamma_bounds(proof: Proof) -> None:
    _upsilon(proof, upsilon_gamma, theta_gamma, ceiling * sqrt(k) * K * K_Y, vartheta_gamma_bounds)


@lemma(
    assuming=[dep, between(1, k, p)],
    claim=And(
        at_most(upsilon_sigma, (ceiling * k * K**2) ** 2),
        upsilon_sigma >= 0,
        each_direction(theta_sigma <= sqrt(upsilon_sigma)),
    ),
)
def upsilon_sigma_bounds(proof: Proof) -> None:
    _upsilon(proof, upsilon_sigma, theta_sigma, ceiling * k * K**2, vartheta_sigma_bounds)
