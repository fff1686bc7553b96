"""A design on which least squares fails at every outcome, although k = 1, Λₙ ≥ 1/2 and all the data are at most 1.

There are 2^n columns, one for each pattern that n fair coins can show. An entry is η where the coin agrees with the
pattern of its column, and 1 elsewhere; the response is 1. So some column is η throughout, and its estimate is 1/η.
"""

from derivations.library.coins import coin, lists_patterns, one_coin, pattern, tosses
from derivations.library.coupling import F
from derivations.library.events import certain
from derivations.library.expectation import LINEARITY, E
from derivations.library.index_sets import card_singleton, norm_padded
from derivations.library.inverses import inverse_right
from derivations.library.measurability import Measurable, measurable_if_equal, w
from derivations.library.norms import coordinate_le_norm, norm_squared, triangle
from derivations.library.one_sparse import dot_one_term, dot_singleton, norm_singleton, one_sparse, padded, single, x
from derivations.library.order import square_le_square
from derivations.library.powers import sqrt_le
from derivations.library.stochastic_order import O_p, Pn, Z, a, valid
from derivations.library.sums import sum_congruence, sum_le_constant, sum_le_sum
from derivations.library.suprema import le_sup
from derivations.paper.deterministic.definitions import Gamma_hat, Sigma_hat, beta, beta_le_s2, in_models, linear_term
from derivations.paper.deterministic.eq_13 import influence_is_linear_term
from derivations.paper.deterministic.sparse_norms import le_lambda
from derivations.paper.deterministic.uniform import block_inverse_bound
from derivations.paper.independent.definitions import (
    Gamma,
    M,
    Sigma,
    X,
    Y,
    average,
    covariates,
    each_observation,
    error,
    estimator,
    estimators_exist,
    i,
    influence,
    j,
    k,
    lambda_n,
    n,
    p,
    remainder,
    responses,
    sample_Gamma,
    sample_Sigma,
    sizes,
    strength,
    target,
    theta,
    uniform_error,
    uniform_remainder,
)
from derivations.paper.independent.moments import moments, sigma_form
from derivations.paper.independent.rem_3_1 import strength_l2
from derivations.paper.independent.transfer import targets_exist
from derivations.tactics import Proof, equals, le, lemma, rewriting
from derivations.terms import (
    FALSE,
    HALF,
    INT,
    TRUE,
    And,
    Eq,
    ForAll,
    If,
    Lambda,
    Max,
    Sum,
    Term,
    between,
    ceil,
    dot,
    inv,
    invertible,
    norm,
    norm0,
    selection,
    variables,
)
from derivations.trusted.terms.core import substitute

h, N = variables("h N", INT)
eta, c, C = variables("eta c C")
form = E(dot(theta, X(i, w)) * dot(theta, X(i, w)))


@lemma(
    assuming=[*sizes, moments, ForAll(theta, norm0(theta) <= k, each_observation(c * norm(theta) ** 2 <= form))],
    claim=c <= lambda_n,
)
def lambda_by_observations(proof: Proof) -> None:
    with proof.show(c * norm(theta) ** 2 <= dot(theta, Sigma @ theta), for_all=[theta], assuming=[norm0(theta) <= k]):
        proof.use(sigma_form(u=theta, v=theta))
        proof.have(Sum(i, 1, n, c * norm(theta) ** 2) <= Sum(i, 1, n, form), by=sum_le_sum)
    proof.use(le_lambda(A=Sigma, c=c))


@lemma(
    assuming=[*sizes, moments, c >= 1, lambda_n >= 1 / c**2, each_observation(ForAll(w, abs(Y(i, w)) <= 1))],
    claim=And(lambda_n > 0, 1 / lambda_n <= c**2, between(0, strength, c)),
)
def bounded_response(proof: Proof) -> None:
    total = Sum(i, 1, n, E(Y(i, w) ** 2))
    proof.have(lambda_n > 0, 1 / lambda_n <= c**2)
    proof.use(targets_exist)
    proof.use(strength_l2)
    with proof.show(each_observation(between(0, E(Y(i, w) ** 2), 1))):
        proof.fix(i)
        proof.have(ForAll(w, Y(i, w) ** 2 <= 1), by=square_le_square(b=1))
        proof.have(E(Y(i, w) ** 2) <= E(1))
    proof.have(total <= n, by=sum_le_constant(c=1))
    proof.have(total >= 0, total / n <= 1, 1 / lambda_n * (total / n) <= c**2 * 1)
    proof.use(sqrt_le(x=1 / (n * lambda_n) * total, y=c))


def tiny_entry(table: Term, small: Term) -> Term:
    """Covariate j of observation i."""
    return If(Eq(table(j, i), Eq(coin(i, w), 1)), small, 1)


entries = ForAll([i, j, w], between(1, j, p), Eq(X(i, w)[j], tiny_entry(pattern, eta)))
setting = [*sizes, Eq(k, 1), moments, tosses(HALF), entries]
constant_response = ForAll([i, w], Eq(Y(i, w), 1))


@lemma(assuming=[tosses(HALF)], claim=Measurable(w, F(i), tiny_entry(pattern, eta)))
def tiny_entry_measurable(proof: Proof) -> None:
    heads, tails = (If(Eq(pattern(j, i), side), eta, 1) for side in (TRUE, FALSE))
    proof.use(one_coin(q=HALF))
    proof.use(
        measurable_if_equal(
            F=F(i), X=Lambda(w, tiny_entry(pattern, eta)), Y=Lambda(w, If(Eq(coin(i, w), 1), heads, tails))
        )
    )


@lemma(assuming=setting, claim=lambda_n >= HALF)
def tiny_lambda(proof: Proof) -> None:
    with proof.show(ForAll(theta, norm0(theta) <= k, each_observation(HALF * norm(theta) ** 2 <= form))):
        proof.fix(theta, i)
        proof.obtain(j, one_sparse(u=theta))
        proof.have(Eq(norm(theta) ** 2, theta[j] ** 2), by=[norm_squared(theta), dot_one_term(u=theta, v=theta, j=j)])
        proof.use(sigma_form(u=theta, v=theta))
        proof.use(one_coin(q=HALF))
        for agrees, differs in ((pattern(j, i), 1 - coin(i, w)), (~pattern(j, i), coin(i, w))):
            with proof.case(agrees):
                lower = theta[j] ** 2 * differs
                with proof.show(lower <= dot(theta, X(i, w)) * dot(theta, X(i, w)), for_all=[w]):
                    value = proof.use(dot_one_term(u=theta, v=X(i, w), j=j))
                    proof.have(Eq(differs, 0) | (Eq(differs, 1) & Eq(X(i, w)[j], 1)))
                    proof.have(differs <= X(i, w)[j] ** 2)
                    proof.have(lower <= theta[j] ** 2 * X(i, w)[j] ** 2)
                    proof.conclude(by=rewriting(value))
                proof.calc(theta[j] ** 2 / 2, equals(E(lower), by=LINEARITY), le(form))
    proof.use(lambda_by_observations(c=HALF))


tiny = [n >= 1, between(1, j, p), constant_response, eta > 0, each_observation(Eq(X(i, w)[j], eta))]
residual = (sample_Gamma - sample_Sigma @ padded)[single]


@lemma(assuming=tiny, claim=Eq(norm(residual), eta * abs(1 - eta * padded[j])))
def tiny_residual(proof: Proof) -> None:
    own = Y(i, w) * X(i, w)[j] - X(i, w)[j] * dot(padded, X(i, w))
    with proof.show(each_observation(Eq(own, eta - eta**2 * padded[j]))):
        proof.fix(i)
        known = proof.have(Eq(X(i, w)[j], eta), Eq(Y(i, w), 1))
        proof.conclude(by=rewriting(proof.use(dot_singleton(x=x, v=X(i, w), j=j)), known))
    difference = (sample_Gamma - sample_Sigma @ padded)[j]
    proof.use(sum_congruence(f=Lambda(i, own), g=Lambda(i, eta - eta**2 * padded[j]), m=1, n=n))
    proof.calc(difference, equals(average(own), by=[Sigma_hat, Gamma_hat]), equals(eta * (1 - eta * padded[j])))
    proof.use(norm_singleton(v=sample_Gamma - sample_Sigma @ padded, j=j))
    proof.have(Eq(abs(difference), abs(eta * (1 - eta * padded[j]))))


@lemma(
    assuming=[*tiny, eta <= 1, k >= 1, lambda_n >= HALF, strength <= 2, estimators_exist],
    claim=And(error >= 1 / eta - 2, remainder >= 1 / eta - 8),
)
def tiny_estimate(proof: Proof) -> None:
    fitted, true, linear = (substitute(term, {M: single}) for term in (estimator, target, influence))
    E_j = selection(single)
    proof.use(card_singleton(p=p, j=j))
    proof.have(in_models(single, k), invertible(sample_Sigma[single]))
    for vector in (fitted, true):
        proof.use(tiny_residual(x=vector))
        proof.have(
            abs((E_j @ vector)[j]) <= norm(vector),
            by=[coordinate_le_norm(v=E_j @ vector, j=j), norm_padded(M=single, x=vector)],
        )
    solved = proof.have(
        Eq(sample_Sigma[single] @ fitted, sample_Gamma[single]), by=[beta, inverse_right(sample_Sigma[single])]
    )
    proof.have(Eq(norm(sample_Gamma[single] - sample_Sigma[single] @ fitted), 0), by=rewriting(solved))
    proof.have(Eq(eta * (E_j @ fitted)[j], 1), norm(fitted) >= 1 / eta)
    proof.use(beta_le_s2(M=single, k=k, Sigma=Sigma, Gamma=Gamma))
    score = sample_Gamma[single] - sample_Sigma[single] @ true
    proof.have(eta * abs((E_j @ true)[j]) <= 1 * 2, abs(1 - eta * (E_j @ true)[j]) <= 3)
    proof.have(eta * abs(1 - eta * (E_j @ true)[j]) <= 1 * 3)
    same = proof.use(influence_is_linear_term(M=single, X=covariates, Y=responses, Sigma=Sigma, Gamma=Gamma))
    proof.calc(
        norm(linear),
        equals(norm(same.formula.args[0])),
        equals(norm(inv(Sigma[single]) @ score), by=linear_term),
        le(norm(score) / lambda_n, by=block_inverse_bound(A=Sigma, M=single, x=score, k=k)),
        le(3 / HALF),
    )
    proof.have(norm(fitted - true) <= error, by=[uniform_error, le_sup(t=single)])
    proof.have(norm(fitted - true - linear) <= remainder, by=[uniform_remainder, le_sup(t=single)])
    proof.use(triangle(fitted - true, true))
    proof.use(triangle(fitted - true - linear, linear))


@lemma(
    assuming=[*setting, constant_response, eta > 0, eta <= 1, lists_patterns(pattern, p, n)],
    claim=And(
        lambda_n > 0,
        1 / lambda_n <= 4,
        ForAll(w, estimators_exist, And(error >= 1 / eta - 2, remainder >= 1 / eta - 8)),
    ),
)
def tiny_column(proof: Proof) -> None:
    proof.use(tiny_lambda)
    proof.use(bounded_response(c=2))
    listed = proof.have(lists_patterns(pattern, p, n))
    with proof.show(proof.goal.args[2]):
        proof.fix(w)
        proof.obtain(j, listed(Lambda(i, Eq(coin(i, w), 1))))
        with proof.show(each_observation(Eq(X(i, w)[j], eta))):
            proof.fix(i)
            proof.have(Eq(X(i, w)[j], tiny_entry(pattern, eta)))
            proof.have(Eq(pattern(j, i), Eq(coin(i, w), 1)))
        proof.use(tiny_estimate)


@lemma(
    assuming=[ForAll([n, w], n >= 1, valid(n, w), Z(n, w) > n * abs(a(n)))],
    claim=~O_p(Z(n, w), a(n), where=valid(n, w)),
)
def beyond_every_order(proof: Proof) -> None:
    """What exceeds n |a(n)| wherever it exists is not O_p(a)."""
    supposed = proof.suppose_not()
    large = proof.obtain(N, proof.obtain(C, supposed(HALF)).formula.args[1])
    proof.let("n", Max(Max(1, N), ceil(C)))
    within = proof.use(large(n)).formula.args[2]
    proof.have(C * a(n) <= C * abs(a(n)), C * abs(a(n)) <= n * abs(a(n)))
    proof.use(certain(P=Pn(n), A=Lambda(w, ~within(w))))
