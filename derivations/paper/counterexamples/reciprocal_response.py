"""A design whose estimation error is of order 1/√n, although Υ^Γ = 0.

Each covariate of observation i is 1 or 2, as the i-th fair coin falls, and the response is its reciprocal. So X Y is
constant, the target is 2/5, and the estimate is the reciprocal of the sample mean of X². With about n^(1/8) columns,
the printed rate of the error is o(1/√n), and every hypothesis of the repaired theorem holds.
"""

from derivations.library import anticoncentration, coordinates, measurability, powers, sums, suprema
from derivations.library.coins import excess, toss, tosses
from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, E
from derivations.library.variance import VARIANCE, variance
from derivations.paper.counterexamples import coin_designs, one_column
from derivations.paper.counterexamples.coin_designs import BOUND, admissible, fixed, has_entries
from derivations.paper.counterexamples.one_column import fitted, true
from derivations.paper.proofs.section_2 import population, sparse_norms
from derivations.paper.proofs.section_2.population import OF_SIGMA, linear
from derivations.paper.proofs.section_4 import transfer
from derivations.paper.proofs.section_4.cor_4_1 import rates
from derivations.paper.proofs.section_4.tail_assumptions import Tails
from derivations.paper.statements import section_2
from derivations.paper.statements.indexing import average, each_coordinate, each_observation
from derivations.paper.statements.section_2 import moments, sample_Gamma, sample_Sigma, true_Gamma, true_Sigma
from derivations.paper.statements.section_3.regression_map import lambda_n, strength_n
from derivations.paper.statements.section_4.sub_weibull import error
from derivations.paper.statements.section_4.theorem_4_1 import T1, Upsilon_Gamma, rate, upsilon_gamma, upsilon_sigma
from derivations.paper.statements.symbols import B, F, X, Y, i, j, n, p, theta, w
from derivations.tactics import Proof, equals, lemma, rewriting
from derivations.terms import And, Eq, ForAll, Sum, Vector, between, dot, log, sqrt, unit
from derivations.trusted.terms.core import HALF, Lambda, Term, number, variables

U, x, y = variables("U x y")
covariate, response = 1 + toss, 1 - toss / 2
design = [n >= 1, p >= 1, tosses(HALF), has_entries(covariate), ForAll([i, w], Eq(Y(i, w), response))]
in_range = between(1, j, p)


def error_rate(tails: Tails) -> Term:
    """The printed rate of the error."""
    return rate(upsilon_gamma, tails.scale[OF_SIGMA])


@lemma(assuming=design, claim=admissible & ForAll([i, w], abs(Y(i, w)) <= 1))
def reciprocal_admissible(proof: Proof) -> None:
    proof.use(measurability.measurable_if_equal(F=F(i), X=Y(i), Y=response), for_all=[i])
    proof.use(coin_designs.coin_data_admissible(entry=covariate))


@lemma(
    assuming=[*design, in_range],
    claim=ForAll([i, w], And(Eq(Y(i, w) * X(i, w)[j], 1), Eq(X(i, w)[j] ** 2, 1 + 3 * toss), between(0, toss, 1))),
)
def reciprocal_products(proof: Proof) -> None:
    proof.fix(i, w)
    known = proof.have(Eq(X(i, w)[j], covariate), Eq(Y(i, w), response))
    proof.conclude(by=rewriting(known))


@lemma(assuming=[*design, moments], claim=fixed(lambda_n >= 1))
def reciprocal_lambda(proof: Proof) -> None:
    with proof.show(each_observation(each_coordinate(E(X(i, w)[j] ** 2) >= 1))):
        proof.fix(i, j)
        proof.use(reciprocal_products)
        proof.have(E(1) <= E(X(i, w)[j] ** 2))
    proof.use(one_column.lambda_by_columns(c=1, k=1))


@lemma(assuming=design, claim=fixed(upsilon_gamma <= 0))
def reciprocal_upsilon(proof: Proof) -> None:
    ones = Vector(j, p, 1)
    with proof.show(Eq(Y(i, w) * X(i, w), ones), for_all=[i, w]):
        with proof.show(Eq((Y(i, w) * X(i, w))[j], ones[j]), for_all=[j], assuming=[in_range]):
            proof.use(proof.use(reciprocal_products)(i, w))
            proof.use(coordinates.vector_coordinate(f=1))
        proof.conclude(by=coordinates.vector_extensionality)
    with proof.show(Eq(variance(linear), 0), for_all=[theta, i]):
        proof.have(Eq(variance(dot(theta, ones)), 0), by=VARIANCE)
        proof.have(Eq(Lambda(w, linear), Lambda(w, dot(theta, ones))))
    proof.have(average(variance(linear)) <= 0, by=sums.sum_zero, for_all=[theta])
    proof.use(sparse_norms.ball_inhabited(k=1))
    proof.conclude(by=[Upsilon_Gamma, suprema.sup_le])


sample_square = number(5, 2) + 3 * excess(n) / n


@lemma(
    assuming=[*design, in_range, moments],
    claim=And(
        Eq(true_Sigma[j, j], number(5, 2)),
        Eq(true_Gamma[j], 1),
        Eq(sample_Sigma[j, j], sample_square),
        Eq(sample_Gamma[j], 1),
        between(1, sample_square, 4),
    ),
)
def reciprocal_moments(proof: Proof) -> None:
    proof.use(reciprocal_products)
    square, cross = X(i, w)[j] ** 2, Y(i, w) * X(i, w)[j]
    with proof.show(Eq(E(square), number(5, 2)) & Eq(E(cross), 1), for_all=[i]):
        proof.calc(E(square), equals(E(1 + 3 * toss)), equals(number(5, 2), by=LINEARITY))
        proof.have(Eq(E(cross), E(1)))
    proof.use(population.sigma_form(u=unit(p, j), v=unit(p, j)))
    proof.use(population.gamma_form(u=unit(p, j)))
    for whole, part, value, by in (
        (true_Sigma[j, j], E(square), number(5, 2), ()),
        (true_Gamma[j], E(cross), number(1, 1), ()),
        (sample_Sigma[j, j], square, 1 + 3 * toss, section_2.Sigma_hat),
        (sample_Gamma[j], cross, number(1, 1), section_2.Gamma_hat),
    ):
        same = proof.use(sums.sum_congruence(f=part, g=value, m=1))
        proof.calc(whole, equals(average(part), by=by), equals(average(value), by=rewriting(same)))
    proof.use(sums.sum_le_constant(f=toss, m=1, c=1))
    proof.have(Sum(i, 1, n, toss) >= 0, between(0, average(toss), 1))


@lemma(assuming=[between(1, y, 4), Eq(x * y, 1)], claim=abs(x - number(2, 5)) >= abs(y - number(5, 2)) / 10)
def reciprocal_gap(proof: Proof) -> None:
    proof.have(x >= number(1, 4))


@lemma(assuming=[n >= 1, x**2 > n / 8], claim=abs(3 * x / n) / 10 > 1 / (10 * sqrt(n)))
def beyond_root(proof: Proof) -> None:
    proof.have(sqrt(n * number(9, 8)) <= 3 * abs(x), by=powers.sqrt_le)


least_error = 1 / (10 * sqrt(n))
strays = fixed(~section_2.estimators_exist | (error > least_error))


@lemma(assuming=[*design, moments, fixed(lambda_n > 0)], claim=Pr(strays) >= number(1, 12))
def reciprocal_error(proof: Proof) -> None:
    far = excess(n) ** 2 > n / 8
    proof.let("j", 1)
    with proof.show(fixed(error) > least_error, for_all=[w], assuming=[far, fixed(section_2.estimators_exist)]):
        proof.use(reciprocal_moments)
        proof.use(one_column.one_column_error(k=1))
        proof.have(Eq(true * true_Sigma[j, j], true * number(5, 2)))
        proof.use(reciprocal_gap(x=fitted, y=sample_Sigma[j, j]))
        proof.have(abs(3 * excess(n) / n) / 10 > 1 / (10 * sqrt(n)), by=beyond_root)
    proof.use(anticoncentration.excess_often_large)
    proof.have(Pr(far) <= Pr(strays))


root = n ** number(1, 8)


@lemma(
    assuming=[n >= 1, between(1, p, root), U >= 0, between(0, B, 9 * p)],
    claim=between(0, fixed(rate(U, B)), sqrt(U) / root**3 + 72 / root**5),
)
def rate_with_few_columns(proof: Proof) -> None:
    size = 1 + log(p)
    proof.have(log(p) <= p - 1, by=powers.log_below_tangent)
    proof.have(log(root) <= root - 1, by=powers.log_below_tangent)
    proof.have(sqrt(U * size / n) <= sqrt(U * root**2 / n))
    proof.have(log(n) * size <= 8 * root * root)
    proof.have(between(0, B * log(n) * size / n, 72 * root**3 / n))
    proof.have(Eq(fixed(rate(U, B)), sqrt(U * size / n) + B * log(n) * size / n), by=T1)


ratio = 720 / root
fails = And(
    admissible,
    fixed(And(lambda_n > 0, 1 / lambda_n <= 1, between(0, strength_n, 1))),
    Pr(strays) >= number(1, 12),
    *(
        fixed(And(between(0, rates(tails)[1], ratio), error_rate(tails) <= ratio * least_error), tails)
        for tails in BOUND
    ),
)


@lemma(assuming=[*design, p <= root], claim=fails)
def reciprocal_response(proof: Proof) -> None:
    proof.have(admissible & ForAll([i, w], abs(Y(i, w)) <= 1), by=reciprocal_admissible)
    proof.use(reciprocal_lambda)
    proof.use(transfer.bounded_response(c=1, k=1))
    proof.use(reciprocal_upsilon)
    proof.have(Pr(strays) >= number(1, 12), by=reciprocal_error)
    on_gamma, on_sigma = fixed(upsilon_gamma), fixed(upsilon_sigma)
    proof.have(sqrt(on_sigma) <= 10 * p, by=powers.sqrt_le)
    proof.have(sqrt(on_sigma) / root**3 <= 10 * root / root**3, 1 / root**2 <= 1 / root, 1 / root**5 <= 1 / root)
    for tails in BOUND:
        for upsilon in (on_gamma, on_sigma):
            proof.use(rate_with_few_columns(U=upsilon, B=fixed(tails.scale[OF_SIGMA], tails)))
