"""Remark 4.3: with covariates that are not random, RIPₙ is zero and the linear representation is exact."""

from derivations.library.coordinates import matrix_entry, matrix_extensionality, matrix_sum_congruence
from derivations.library.expectation import E, P
from derivations.library.measurability import w
from derivations.library.random_vectors import mean_matrix
from derivations.paper.deterministic.definitions import Sigma_hat, blocks_invertible
from derivations.paper.deterministic.rip_norm import rip_homogeneous
from derivations.paper.independent.definitions import (
    RIP_n,
    Sigma,
    Sigma_n,
    X,
    d_n,
    each_observation,
    estimators_exist,
    i,
    j,
    k,
    lambda_n,
    n,
    p,
    remainder,
    rip_n,
    sample_Sigma,
    sizes,
    strength,
)
from derivations.paper.independent.moments import h, moments, r, s
from derivations.paper.independent.rem_3_1 import population_lambda_positive
from derivations.paper.independent.transfer import errors_from_deviations
from derivations.tactics import Proof, equals, lemma, rewriting, theorem
from derivations.terms import INT, And, Eq, ForAll, Fun, Implies, Lambda, Var, Vec, between

x, other = Var("x", Fun(INT, Vec(p))), Var("other", w.type)
fixed = each_observation(ForAll(w, Eq(X(i, w), x(i))))


@lemma(assuming=[fixed], claim=Eq(sample_Sigma, Sigma))
def fixed_gram(proof: Proof) -> None:
    outer, constant = Lambda([h, w], X(h, w) @ X(h, w).T), x(h) @ x(h).T
    mean = mean_matrix(P, outer(h))
    with proof.show(Eq(outer(h, w), mean), for_all=[h], assuming=[between(1, h, n)]):
        known = rewriting(proof.have(ForAll(other, Eq(X(h, other), x(h)))))
        with proof.show(Eq(constant[r, s], mean[r, s]), for_all=[r, s], assuming=[between(1, r, p), between(1, s, p)]):
            entries = Lambda([i, j], E(outer(h, w)[i, j]))
            proof.calc(
                mean[r, s],
                equals(entries(r, s), by=[mean_matrix, matrix_entry(r=r, s=s, p=p, q=p, h=entries)]),
                equals(constant[r, s], by=known),
            )
        proof.have(Eq(constant, mean), by=matrix_extensionality)
        proof.have(Eq(outer(h, w), constant), by=known)
    proof.use(matrix_sum_congruence(m=1, n=n, F=Lambda(h, outer(h, w)), G=Lambda(h, mean)))
    proof.conclude(by=[Sigma_hat, Sigma_n])


@theorem(
    "rem-4.3-zero",
    assuming=[*sizes, fixed, moments],
    claim=And(Eq(sample_Sigma, Sigma), Eq(rip_n, 0), Implies(blocks_invertible(k, Sigma), Eq(remainder, 0))),
    title="Remark 4.3: fixed covariates leave no remainder",
    reading="The response has second moments and 1 ≤ k ≤ p. The statement holds at every outcome. The remainder "
    "is taken where the targets exist for every model of size at most k.",
    nontrivial=[blocks_invertible(k, Sigma)],
)
def fixed_design(proof: Proof) -> None:
    same = rewriting(proof.use(fixed_gram))
    proof.use(rip_homogeneous(c=0, A=Sigma))
    proof.have(Eq(rip_n, 0), by=[RIP_n, same])
    regular = And(lambda_n > 0, estimators_exist, Eq(remainder, 0))
    with proof.show(regular, assuming=[blocks_invertible(k, Sigma)]):
        proof.use(population_lambda_positive)
        proof.use(errors_from_deviations(d=d_n, r=0, s=strength, L=lambda_n))
