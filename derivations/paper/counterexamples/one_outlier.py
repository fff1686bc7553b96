"""A design that meets the growth condition of Remark 4.2, but not its rate. It has k = 1 and α = 1.

The response is 1, and so is each covariate, except that the first observation has the value L in one column, which a
die picks from about 2 exp(L). All the targets are near 1, but the estimate in that column is near 1 - L²/n. With
L = n^(2/5) the error is of order n^(-1/5), against the rate n^(-3/10).
"""

from derivations.library import (
    coordinates,
    elementary,
    expectation,
    index_sets,
    inverses,
    norms,
    one_sparse,
    orlicz,
    suprema,
)
from derivations.library.dice import die, fair_dice, roll
from derivations.library.expectation import E, integrable
from derivations.library.one_sparse import single
from derivations.library.orlicz import growth, psi_at_most
from derivations.library.powers import exp_above_tangent, exp_le_exp
from derivations.paper.proofs.examples import corners
from derivations.paper.proofs.section_2 import population
from derivations.paper.proofs.section_4 import transfer
from derivations.paper.statements import section_2
from derivations.paper.statements.section_2 import beta, sample_Gamma, sample_Sigma, target, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.given_sample import uniform_error
from derivations.paper.statements.section_3.regression_map import lambda_n
from derivations.paper.statements.section_4.sub_weibull import error, independent, marginal
from derivations.paper.statements.symbols import (
    A,
    F,
    K,
    M,
    P,
    X,
    Y,
    alpha,
    average,
    each_observation,
    g,
    i,
    j,
    k,
    n,
    p,
    s,
    theta,
    w,
)
from derivations.tactics import Proof, lemma, rewriting
from derivations.terms import And, Eq, ForAll, If, Max, Min, Sum, between, exp
from derivations.trusted.terms.core import HALF, INT, ONE, REAL, Fun, Lambda, Like, Term, Var, substitute, variables
from derivations.trusted.terms.matrices import Vector, dot, invertible, norm, norm0, selection, unit

h, face = variables("h face", INT)
L, x, estimate, true = variables("L x estimate true")
f = Var("f", Fun(REAL, REAL))
dice = fair_dice(P, F, die, p)


def picked(shown: Term) -> Term:
    """The column that a roll picks. Outcomes of probability 0 pick one too."""
    return Max(1, Min(shown, p))


def entry(row: Term, column: Term, shown: Term) -> Term:
    return If(Eq(row, 1) & Eq(picked(shown), column), L, 1)


observation = Lambda([i, w], Vector(j, p, entry(i, j, die(i, w))))
OUTLIER: dict[Term, Like] = {k: 1, alpha: 1, K: 4, X: observation, Y: Lambda([i, w], 1)}
covariate = entry(i, j, die(i, w))
entries = ForAll([i, j, w], between(1, j, p), Eq(X(i, w)[j], covariate))


@lemma(
    assuming=[dice, between(1, j, p)],
    claim=integrable(f(covariate)) & Eq(E(f(covariate)), If(Eq(i, 1), f(1) + (f(L) - f(1)) / p, f(1))),
)
def mean_at_entry(proof: Proof) -> None:
    proof.use(roll(f=Lambda(face, f(entry(i, j, face))), m=p))
    special = proof.let("special", If(Eq(i, 1), f(L), f(1)))
    proof.use(elementary.all_but_one(terms=Lambda(face, f(entry(i, j, face))), n=p, s=j, x=special, y=f(1)))
    proof.have(Eq(Sum(face, 1, p, f(entry(i, j, face))) / p, (special + (p - 1) * f(1)) / p))
    with proof.case(Eq(i, 1)):
        proof.have(Eq(special / p, f(L) / p))
    with proof.case(~Eq(i, 1)):
        proof.have(Eq(special / p, f(1) / p))


many = [L >= 1, p >= 2 * exp(L)]


@lemma(assuming=[dice, *many, between(1, j, p)], claim=psi_at_most(covariate, 4, 1))
def entry_is_subexponential(proof: Proof) -> None:
    proof.use(mean_at_entry(f=Lambda(x, x)))
    proof.use(mean_at_entry(f=Lambda(x, growth(x, 4 * ONE, ONE))))
    proof.use(exp_le_exp(L / 4, L))
    proof.have((exp(L / 4) - exp(HALF / 2)) / p <= p / 2 / p)
    proof.use(orlicz.psi_if_moderate(X=Lambda(w, covariate), K=4, alpha=1))


@lemma(assuming=[dice, *many], claim=substitute(And(entries, independent, marginal), OUTLIER))
def outlier_data(proof: Proof) -> None:
    design = Lambda([i, face], Vector(j, p, entry(i, j, face)))
    proof.use(corners.rolled_data_independent(m=p, design=design, response=Lambda([i, face], 1)))
    proof.use(orlicz.psi_if_bounded(X=Lambda(w, 1), B=1, K=4, alpha=1))
    with proof.show(substitute(entries, OUTLIER)):
        proof.fix(i, j, w)
        proof.conclude(by=coordinates.vector_coordinate)
    with proof.show(psi_at_most(observation(h, w)[s], 4, 1), for_all=[h, s], assuming=[between(1, s, p)]):
        proof.use(entry_is_subexponential(i=h, j=s))
        proof.conclude(by=rewriting(coordinates.vector_coordinate))


setting = [n >= 1, p >= 1, L >= 1, section_2.moments, entries]


@lemma(assuming=[*setting, Eq(k, 1)], claim=lambda_n >= 1)
def outlier_lambda(proof: Proof) -> None:
    square = dot(theta, X(i, w)) * dot(theta, X(i, w))
    with proof.show(ForAll(theta, norm0(theta) <= k, each_observation(1 * norm(theta) ** 2 <= E(square)))):
        proof.fix(theta, i)
        proof.obtain(j, one_sparse.one_sparse(u=theta))
        proof.have(
            Eq(norm(theta) ** 2, theta[j] ** 2),
            by=[norms.norm_squared(theta), one_sparse.dot_one_term(u=theta, v=theta, j=j)],
        )
        proof.use(population.sigma_form(u=theta, v=theta))
        with proof.show(theta[j] ** 2 <= square, for_all=[w]):
            value = proof.use(one_sparse.dot_one_term(u=theta, v=X(i, w), j=j))
            proof.have(X(i, w)[j] >= 1, X(i, w)[j] ** 2 >= 1, theta[j] ** 2 * 1 <= theta[j] ** 2 * X(i, w)[j] ** 2)
            proof.conclude(by=rewriting(value))
        proof.use(expectation.mean_le_mean(X=Lambda(w, theta[j] ** 2), Y=Lambda(w, square)))
    proof.use(transfer.lambda_by_observations(c=1))


def coefficient(matrix: Term, vector: Term) -> Term:
    """The one coefficient of the model with column j alone."""
    return (selection(single) @ beta(single, matrix, vector))[j]


@lemma(assuming=[between(1, j, p), invertible(A[single])], claim=Eq(A[j, j] * coefficient(A, g), g[j]))
def one_normal_equation(proof: Proof) -> None:
    fitted = beta(single, A, g)
    solved = proof.have(Eq(A[single] @ fitted, g[single]), by=[beta, inverses.inverse_right(A[single])])
    proof.have(Eq(norm(g[single] - A[single] @ fitted), 0), by=rewriting(solved))
    proof.use(one_sparse.norm_singleton(v=g - A @ selection(single) @ fitted, j=j))
    proof.use(one_sparse.dot_singleton(x=fitted, v=A.T @ unit(p, j), j=j))


constant_response = ForAll([i, w], Eq(Y(i, w), 1))
powers = (Lambda(x, x), Lambda(x, x**2))


@lemma(
    assuming=[*setting, constant_response, between(1, j, p), Eq(picked(die(1, w)), j)],
    claim=Eq(sample_Gamma[j], (L + n - 1) / n) & Eq(sample_Sigma[j, j], (L**2 + n - 1) / n),
)
def outlier_in_sample(proof: Proof) -> None:
    for power, term in zip(powers, (Y(i, w) * X(i, w)[j], X(i, w)[j] ** 2), strict=True):
        with proof.show(each_observation(Eq(term, If(Eq(i, 1), power(L), 1)))):
            proof.fix(i)
            for condition, value in ((Eq(i, 1), L), (~Eq(i, 1), 1)):
                with proof.case(condition):
                    known = proof.have(Eq(X(i, w)[j], value), Eq(Y(i, w), 1))
                    proof.have(Eq(term, power(value)), by=rewriting(known))
        proof.use(elementary.all_but_one(terms=Lambda(i, term), s=1, x=power(L), y=1))
        proof.have(Eq(average(term), (power(L) + n - 1) / n))
    proof.conclude(by=[section_2.Sigma_hat, section_2.Gamma_hat])


@lemma(
    assuming=[*setting, dice, constant_response, between(1, j, p)],
    claim=Eq(true_Gamma[j], ((L - 1) / p + n) / n) & Eq(true_Sigma[j, j], ((L**2 - 1) / p + n) / n),
)
def outlier_in_population(proof: Proof) -> None:
    for power, term in zip(powers, (X(i, w)[j] * Y(i, w), X(i, w)[j] * X(i, w)[j]), strict=True):
        first = 1 + (power(L) - 1) / p
        with proof.show(each_observation(Eq(E(term), If(Eq(i, 1), first, 1)))):
            proof.fix(i)
            with proof.show(Eq(term, power(covariate)), for_all=[w]):
                proof.conclude(by=rewriting(proof.have(Eq(X(i, w)[j], covariate), Eq(Y(i, w), 1))))
            proof.use(expectation.mean_congruence(X=Lambda(w, term), Y=Lambda(w, power(covariate))))
            proof.use(mean_at_entry(f=power))
        proof.use(elementary.all_but_one(terms=Lambda(i, E(term)), s=1, x=first, y=1))
        proof.have(Eq(average(E(term)), (first + n - 1) / n))
    proof.use(population.gamma_form(u=unit(p, j)))
    proof.use(population.sigma_form(u=unit(p, j), v=unit(p, j)))


gap = (L**2 - L) / (2 * n) - 1 / n


@lemma(
    assuming=[
        n >= 1,
        *many,
        n >= L**2,
        Eq((L**2 + n - 1) / n * estimate, (L + n - 1) / n),
        Eq(((L**2 - 1) / p + n) / n * true, ((L - 1) / p + n) / n),
    ],
    claim=true - estimate >= gap,
)
def estimate_is_low(proof: Proof) -> None:
    proof.use(exp_above_tangent(L / 2 - 1))
    proof.have(L**2 >= L, exp(L / 2 - 1) ** 2 >= (L / 2) ** 2, exp(L - 2) * 4 <= exp(L), p >= L**2)
    with proof.show(1 - estimate >= (L**2 - L) / (2 * n)):
        proof.have(Eq((L**2 + n - 1) * (1 - estimate), L**2 - L), 1 - estimate >= 0)
        proof.have((L**2 + n - 1) * (1 - estimate) <= 2 * n * (1 - estimate))
    with proof.show(1 - true <= 1 / n):
        proof.have(
            (L**2 - 1) / p >= 0,
            Eq(((L**2 - 1) / p + n) * (1 - true), (L**2 - L) / p),
            (L**2 - L) / p >= 0,
            1 - true >= 0,
        )
        proof.have((L**2 - L) / p <= p / p, (L**2 - 1) / p * (1 - true) >= 0, n * (1 - true) <= 1)


@lemma(
    assuming=[*setting, *many, dice, constant_response, k >= 1, n >= L**2, lambda_n > 0, section_2.estimators_exist],
    claim=error >= gap,
)
def outlier_error(proof: Proof) -> None:
    proof.let("j", picked(die(1, w)))
    difference = substitute(section_2.estimator - target, {M: single})
    proof.use(index_sets.card_singleton(p=p, j=j))
    proof.use(transfer.targets_exist)
    proof.have(section_2.in_models(single, k))
    known = [proof.use(outlier_in_sample), proof.use(outlier_in_population)]
    for matrix, vector, values in ((sample_Sigma, sample_Gamma, known[0]), (true_Sigma, true_Gamma, known[1])):
        proof.use(one_normal_equation(A=matrix, g=vector))
        square = values.formula.args[1].args[1]
        proof.have(
            Eq(square * coefficient(matrix, vector), matrix[j, j] * coefficient(matrix, vector)), by=rewriting(values)
        )
    proof.use(
        estimate_is_low(estimate=coefficient(sample_Sigma, sample_Gamma), true=coefficient(true_Sigma, true_Gamma))
    )
    proof.use(norms.coordinate_le_norm(v=selection(single) @ difference, j=j))
    proof.use(index_sets.norm_padded(M=single, x=difference))
    proof.have(norm(difference) <= error, by=[uniform_error, suprema.le_sup(t=single)])
