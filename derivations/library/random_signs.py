"""Independent random signs, made from fair coins. Their weighted sums are sub-Gaussian, however many there are."""

from derivations.library import bernstein, coins, expectation, independence, moment_growth, powers, sigma_algebras
from derivations.library.coins import coin, tosses
from derivations.library.coupling import F
from derivations.library.expectation import LINEARITY, E, integrable, random
from derivations.library.lebesgue import lp_at_most
from derivations.library.measurability import Measurable, w
from derivations.library.sigma_algebras import everywhere
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import HALF, INT, REAL, And, Eq, Fun, Lambda, Sum, Term, Var, between, exp, sqrt, variables

i, j, p, s = variables("i j p s", INT)
r, u, x = variables("r u x")
a = Var("a", Fun(INT, REAL))


def sign(index: Term) -> Term:
    """1 if this coin shows heads, and -1 otherwise."""
    return 2 * coin(index, w) - 1


def _exponential(value: Term, exponent: Term) -> Term:
    return And(integrable(exp(value)), E(exp(value)) <= exp(exponent))


@lemma(claim=(exp(x) + exp(-x)) / 2 <= exp(x**2))
def cosh_below_gaussian(proof: Proof) -> None:
    with proof.case(abs(x) <= 1):
        proof.use(bernstein.exp_below_parabola(x))
        proof.use(bernstein.exp_below_parabola(-x))
        proof.have(x**2 / (2 * (1 - abs(x) / 3)) <= x**2 / 1)
        proof.use(powers.exp_above_tangent(x**2))
    with proof.case(abs(x) > 1):
        proof.have(x <= x**2, -x <= x**2)
        proof.have(exp(x) <= exp(x**2), exp(-x) <= exp(x**2))


@lemma(assuming=[tosses(HALF)], claim=_exponential(x * sign(i), x**2))
def sign_mean_exp(proof: Proof) -> None:
    proof.use(coins.one_coin(q=HALF))
    line = exp(-x) + (exp(x) - exp(-x)) * coin(i, w)
    with proof.show(Eq(exp(x * sign(i)), line), for_all=[w]):
        for side in (0, 1):
            with proof.case(Eq(coin(i, w), side)):
                proof.have(Eq(x * sign(i), (2 * side - 1) * x))
    proof.use(expectation.integrable_if_equal(X=exp(x * sign(i)), Y=line))
    proof.calc(
        E(exp(x * sign(i))),
        equals(E(line)),
        equals((exp(x) + exp(-x)) / 2, by=LINEARITY),
        le(exp(x**2), by=cosh_below_gaussian),
    )


signed_sum = Sum(j, 1, p, a(j) * sign(s + j))
weights = [tosses(HALF), Sum(j, 1, p, a(j) ** 2) <= 4]


@lemma(assuming=weights, claim=_exponential(u * signed_sum, 4 * u**2))
def signed_sum_mean_exp(proof: Proof) -> None:
    own, term = Lambda(j, F(s + j)), u * a(j) * sign(s + j)
    shifted = Lambda([j, i], Eq(i, s + j))
    proof.use(sigma_algebras.generated_contains(where=shifted(j), family=F, i=s + j), for_all=[j])
    proof.use(sigma_algebras.grouping(where=everywhere, family=F, among=between(1, j, p), groups=own, block=shifted))
    with proof.show(Measurable(w, own(j), term) & _exponential(term, u**2 * a(j) ** 2), for_all=[j]):
        proof.use(coins.one_coin(q=HALF, i=s + j))
        proof.use(sign_mean_exp(x=u * a(j), i=s + j))
    proof.use(independence.mean_exp_sum(Z=Lambda([j, w], term), c=u**2 * a(j) ** 2, family=own, m=1, n=p))
    proof.have(u**2 * Sum(j, 1, p, a(j) ** 2) <= u**2 * 4)
    proof.use(powers.exp_le_exp(u**2 * Sum(j, 1, p, a(j) ** 2), 4 * u**2))


@lemma(assuming=[*weights, r >= 2], claim=lp_at_most(r, signed_sum, 5 * sqrt(r) / 2))
def khintchine(proof: Proof) -> None:
    """Khintchine's inequality, for weights of length at most 2 and with a constant that is not the best."""
    with proof.show(integrable(coin(i, w)), for_all=[i]):
        proof.use(coins.one_coin(q=HALF))
    proof.have(random(signed_sum))
    for tilt in (sqrt(r / 8), -sqrt(r / 8)):
        proof.use(signed_sum_mean_exp(u=tilt))
    proof.use(moment_growth.moments_from_both_sides(X=signed_sum, u=sqrt(r / 8)))
