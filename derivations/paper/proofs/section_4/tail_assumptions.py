"""What (MExp) and (JExp) say of sparse directions, of the products θ'X Y and (θ'X)², and of the two Υ."""

from dataclasses import dataclass

from derivations.library import norms, orlicz, orlicz_sums, sums, suprema
from derivations.library.expectation import integrable
from derivations.library.orlicz import psi_at_most
from derivations.library.variance import VARIANCE, variance, variance_exists, variance_formula
from derivations.paper.proofs.section_2 import eq_1, sparse_norms
from derivations.paper.proofs.section_2.population import linear, quadratic
from derivations.paper.statements.section_2 import in_sparse_ball, moments
from derivations.paper.statements.section_3.regression_map import sizes
from derivations.paper.statements.section_4 import sub_weibull, theorem_4_1
from derivations.paper.statements.section_4.remarks import variance_factor
from derivations.paper.statements.section_4.sub_weibull import joint, marginal
from derivations.paper.statements.section_4.theorem_4_1 import Upsilon_Gamma, c_alpha, upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import (
    B,
    K,
    P,
    X,
    Y,
    Z,
    alpha,
    average,
    each_observation,
    i,
    k,
    n,
    p,
    s,
    theta,
    w,
)
from derivations.tactics import Claim, Proof, lemma
from derivations.terms import And, Definition, ForAll, between, dot, sqrt, unit
from derivations.trusted.terms.core import INT, ONE, Lambda, Term, Var, Vec, substitute

h = Var("h", INT)
L = Var("L")
eta = Var("eta", Vec(p))


@lemma(assuming=[joint], claim=marginal)
def joint_is_marginal(proof: Proof) -> None:
    with proof.show(psi_at_most(X(h, w)[s], K), for_all=[h, s], assuming=[between(1, h, n), between(1, s, p)]):
        proof.use(norms.norm_unit(p=p, j=s))
        proof.have(psi_at_most(dot(unit(p, s), X(h, w)), K))


@lemma(assuming=[marginal], claim=moments)
def marginal_moments(proof: Proof) -> None:
    with proof.show(integrable(X(h, w)[s] ** 2), for_all=[h, s], assuming=[between(1, h, n), between(1, s, p)]):
        proof.use(orlicz.psi_second_moment(X=Lambda(w, X(h, w)[s])))
    with proof.show(integrable(Y(h, w) ** 2), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(orlicz.psi_second_moment(X=Y(h)))


def product_tails(value: Term, bound: Term) -> Term:
    """A product has ψ norm of order α/2 at most `bound`, for each observation and each θ in Θ_k."""
    return ForAll(theta, in_sparse_ball(theta, k), each_observation(psi_at_most(value, bound, alpha / 2)))


@lemma(
    assuming=[alpha > 0, K > 0, L > 0, psi_at_most(dot(theta, X(i, w)), L), psi_at_most(Y(i, w), K)],
    claim=psi_at_most(linear, L * K, alpha / 2) & psi_at_most(quadratic, L**2, alpha / 2),
)
def tails_of_products(proof: Proof) -> None:
    form = Lambda(w, dot(theta, X(i, w)))
    proof.use(orlicz.psi_product(X=form, Y=Y(i), K=L, L=K))
    proof.use(orlicz.psi_product(X=form, Y=form, K=L, L=L))


@dataclass(frozen=True)
class Tails:
    """An assumption, and the bounds `factors[.] * scales[.]` that it gives on the norms of the two products."""

    assumed: Term
    factors: tuple[Term, Term]
    scales: tuple[Term, Term]

    @property
    def consequences(self) -> Term:
        bounds = zip((linear, quadratic), self.factors, self.scales, strict=True)
        return And(moments, *(product_tails(value, factor * scale) for value, factor, scale in bounds))


MARGINAL = Tails(marginal, (c_alpha, c_alpha**2), (K**2 * sqrt(k), K**2 * k))
JOINT = Tails(joint, (ONE, ONE), (K**2, K**2))


@lemma(assuming=[*sizes, marginal], claim=MARGINAL.consequences)
def marginal_products(proof: Proof) -> None:
    proof.use(marginal_moments)
    for goal in MARGINAL.consequences.args[1:]:
        with proof.show(goal):
            proof.fix(theta, i)
            proof.use(eq_1.sparse_l1(theta=theta))
            proof.use(orlicz_sums.psi_linear_form(u=theta, V=X(i), s=sqrt(k)))
            proof.use(tails_of_products(L=c_alpha * (sqrt(k) * K)))


@lemma(assuming=[*sizes, joint], claim=JOINT.consequences)
def joint_products(proof: Proof) -> None:
    with proof.show(moments):
        proof.use(joint_is_marginal)
        proof.use(marginal_moments)
    for goal in JOINT.consequences.args[1:]:
        with proof.show(goal):
            proof.fix(theta, i)
            proof.use(tails_of_products(L=K))


PRODUCTS = {MARGINAL: marginal_products, JOINT: joint_products}
mean_variance = average(variance(Z(i, w)))


@lemma(
    assuming=[n >= 1, alpha > 0, B > 0, each_observation(psi_at_most(Z(i, w), B, alpha / 2))],
    claim=And(each_observation(VARIANCE.defined(P, Z(i))), mean_variance >= 0, mean_variance <= variance_factor * B**2),
)
def variances_bounded(proof: Proof) -> None:
    one = And(VARIANCE.defined(P, Z(h)), variance(Z(h, w)) >= 0, variance(Z(h, w)) <= variance_factor * B**2)
    with proof.show(one, for_all=[h], assuming=[between(1, h, n)]):
        proof.use(orlicz.psi_second_moment(X=Z(h), K=B, alpha=alpha / 2))
        proof.use(variance_exists(X=Z(h)))
        proof.use(variance_formula(X=Z(h)))
    proof.use(sums.sum_le_constant(f=Lambda(i, variance(Z(i, w))), m=1, c=variance_factor * B**2))
    proof.have(mean_variance <= n * (variance_factor * B**2) / n)


def _upsilon_facts(value: Term, upsilon: Term, definition: Definition) -> Term:
    return And(
        definition.defined(*upsilon.args),
        upsilon >= 0,
        upsilon <= variance_factor * B**2,
        ForAll(theta, in_sparse_ball(theta, k), average(variance(value)) <= upsilon),
    )


def _bound_upsilon(proof: Proof, value: Term, upsilon: Term, definition: Definition) -> None:
    at_eta, most = Lambda(theta, value)(eta), variance_factor * B**2
    spread = {"where": Lambda(theta, in_sparse_ball(theta, k)), "f": Lambda(theta, average(variance(value)))}
    tails = proof.have(product_tails(value, B))
    facts = substitute(variances_bounded.claim, {Z: Lambda([i, w], at_eta)})
    with proof.show(facts, for_all=[eta], assuming=[in_sparse_ball(eta, k)]) as bounded:
        proof.use(tails(eta))
        proof.use(variances_bounded(Z=Lambda([i, w], at_eta)))
    proof.use(sparse_norms.ball_inhabited(p=p))
    proof.use(suprema.bounded_by(**spread, y=most))
    proof.have(upsilon <= most, by=[definition, suprema.sup_le(**spread, y=most)])
    with proof.show(spread["f"](eta) <= upsilon, for_all=[eta], assuming=[in_sparse_ball(eta, k)]) as below:
        proof.conclude(by=[definition, suprema.le_sup(**spread, t=eta)])
    with proof.show(upsilon >= 0):
        proof.obtain(eta, sparse_norms.ball_inhabited(p=p))
        proof.use(bounded(eta))
        proof.use(below(eta))


@lemma(
    assuming=[*sizes, alpha > 0, B > 0, product_tails(linear, B)],
    claim=_upsilon_facts(linear, upsilon_gamma, Upsilon_Gamma),
)
def upsilon_gamma_bounds(proof: Proof) -> None:
    _bound_upsilon(proof, linear, upsilon_gamma, Upsilon_Gamma)


@lemma(
    assuming=[*sizes, alpha > 0, B > 0, product_tails(quadratic, B)],
    claim=_upsilon_facts(quadratic, upsilon_sigma, theorem_4_1.Upsilon_Sigma),
)
def upsilon_sigma_bounds(proof: Proof) -> None:
    _bound_upsilon(proof, quadratic, upsilon_sigma, theorem_4_1.Upsilon_Sigma)


upsilons_exist = And(
    Upsilon_Gamma.defined(*upsilon_gamma.args),
    theorem_4_1.Upsilon_Sigma.defined(*upsilon_sigma.args),
    upsilon_gamma >= 0,
    upsilon_sigma >= 0,
)


def _finite(tails: Tails) -> Term:
    gamma, sigma = (variance_factor * (c * scale) ** 2 for c, scale in zip(tails.factors, tails.scales, strict=True))
    return And(alpha > 0, K > 0, moments, upsilons_exist, upsilon_gamma <= gamma, upsilon_sigma <= sigma)


def _show_finite(proof: Proof, tails: Tails) -> None:
    proof.use(PRODUCTS[tails])
    for bounds, factor, scale in zip(
        (upsilon_gamma_bounds, upsilon_sigma_bounds), tails.factors, tails.scales, strict=True
    ):
        proof.use(bounds(B=factor * scale))


@lemma(assuming=[*sizes, marginal], claim=_finite(MARGINAL))
def marginal_finite(proof: Proof) -> None:
    _show_finite(proof, MARGINAL)


@lemma(assuming=[*sizes, joint], claim=_finite(JOINT))
def joint_finite(proof: Proof) -> None:
    _show_finite(proof, JOINT)


FINITE: dict[Tails, Claim] = {MARGINAL: marginal_finite, JOINT: joint_finite}


@sub_weibull.psi_tail_repaired.proved_by
def tail_from_norm(proof: Proof) -> None:
    proof.use(orlicz.sub_weibull_tail)
