"""Cases in which the Υ and (JExp), which range over a ball, can be evaluated. The search attacks Theorem 4.1 there."""

from derivations.library import norms, one_sparse, orlicz, random_vectors, sparse, suprema
from derivations.library.expectation import integrable, random
from derivations.library.orlicz import psi_at_most
from derivations.library.variance import VARIANCE, variance, variance_exists, variance_scaled
from derivations.paper.proofs.section_2 import sparse_norms
from derivations.paper.proofs.section_2.population import DEVIATIONS, OF_GAMMA, Deviation
from derivations.paper.proofs.section_4 import tail_assumptions
from derivations.paper.statements.indexing import average, each_coordinate, each_observation
from derivations.paper.statements.section_2 import in_sparse_ball
from derivations.paper.statements.section_4.sub_weibull import joint, marginal
from derivations.paper.statements.symbols import K, P, X, i, j, k, n, p, s, theta, w
from derivations.tactics import Proof, lemma, lemmas, rewriting
from derivations.terms import INT, And, Eq, Lambda, MaxOver, Sum, Term, Var, Vec, between, dot, norm, unit, variables

h, r = variables("h r", INT)
eta = Var("eta", Vec(p))


def _along(value: Term, index: Term) -> Term:
    return Lambda(theta, value)(unit(p, index))


def _single_covariates(value: Term) -> list[Term]:
    product = _along(value, j)
    return [n >= 1, p >= 1, Eq(k, 1), each_observation(each_coordinate(random(product), integrable(product**2)))]


def _largest(value: Term) -> Term:
    return MaxOver(j, 1, p, average(variance(_along(value, j))))


@lemmas(
    DEVIATIONS,
    assuming=lambda of: _single_covariates(of.product),
    claim=lambda of: Eq(of.upsilon, _largest(of.product)),
    use="computable",
)
def upsilon_form(proof: Proof, of: Deviation) -> None:
    """A 1-sparse direction is a multiple, by at most 1, of a coordinate vector."""
    value, degree = of.product, 1 if of is OF_GAMMA else 2
    spread, at_eta = Lambda(theta, average(variance(value))), Lambda([i, w], Lambda(theta, value)(eta))
    on_axis = Lambda(j, spread(unit(p, j)))
    ball = Lambda(theta, in_sparse_ball(theta, k))
    in_range = [between(1, i, n), between(1, j, p)]
    proof.use(variance_exists(X=Lambda(w, _along(value, j))), for_all=[i, j], assuming=in_range)
    finite = each_observation(VARIANCE.defined(P, at_eta(i)))
    with proof.show(finite & (spread(eta) <= _largest(value)), for_all=[eta], assuming=[in_sparse_ball(eta, k)]):
        proof.obtain(s, one_sparse.one_sparse(u=eta))
        product, factor = Lambda([i, w], _along(value, s)), eta[s] ** degree
        own, scaled = variance(at_eta(h, w)), factor**2 * variance(product(h, w))
        with proof.show(
            And(Eq(own, scaled), VARIANCE.defined(P, at_eta(h)), variance(product(h, w)) >= 0),
            for_all=[h],
            assuming=[between(1, h, n)],
        ):
            with proof.show(Eq(at_eta(h, w), factor * product(h, w)), for_all=[w]):
                proof.conclude(by=rewriting(proof.use(one_sparse.dot_one_term(u=eta, v=X(h, w), j=s))))
            proof.use(variance_scaled(X=product(h), Y=at_eta(h), c=factor))
        proof.have(Eq(Sum(h, 1, n, own), Sum(h, 1, n, scaled)))
        proof.have(abs(eta[s]) <= norm(eta), by=norms.coordinate_le_norm)
        proof.have(on_axis(s) >= 0)
        proof.use(suprema.le_max(a=on_axis, m=1, n=p, k=s))
    proof.use(sparse_norms.ball_inhabited)
    proof.use(suprema.bounded_by(where=ball, f=spread, y=_largest(value)))
    proof.obtain(r, suprema.max_attained(a=on_axis, m=1, n=p))
    proof.have(Eq(norm(unit(p, r)), 1), by=norms.norm_unit)
    proof.use(sparse.norm0_unit(j=r))
    proof.use(suprema.sup_attained(where=ball, f=spread, t=unit(p, r)))
    proof.conclude(by=of.upsilon.op)


@lemma(assuming=[Eq(p, 1)], claim=Eq(joint, marginal), use="computable")
def joint_form(proof: Proof) -> None:
    proof.have(marginal, by=tail_assumptions.joint_is_marginal, assuming=[joint])
    with proof.show(joint, assuming=[marginal]):
        small = psi_at_most(dot(theta, X(h, w)), K)
        with proof.show(small, for_all=[h, theta], assuming=[between(1, h, n), norm(theta) <= 1]):
            proof.have(random(dot(theta, X(h, w))), by=random_vectors.measurable_dot)
            proof.have(abs(theta[1]) <= norm(theta), by=norms.coordinate_le_norm)
            with proof.show(abs(dot(theta, X(h, w))) <= abs(X(h, w)[1]), for_all=[w]):
                value = proof.use(one_sparse.dot_one_term(u=theta, v=X(h, w), j=1))
                proof.conclude(by=rewriting(value))
            proof.use(orlicz.psi_if_smaller(X=dot(theta, X(h, w)), Y=X(h, w)[1]))
