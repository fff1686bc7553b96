"""Bernstein's inequality for sums of bounded, centred, independent random variables."""

from derivations.library.events import Pr, markov, union_of_two
from derivations.library.expectation import LINEARITY, E, integrable, integrable_if_bounded, random
from derivations.library.factorials import exponential_is_series, exponential_series, factorial_step
from derivations.library.independence import each, independent_terms, independent_terms_random, mean_exp_sum
from derivations.library.logic import by_induction
from derivations.library.measurability import X, Z, i, m, n, w
from derivations.library.powers import exp_above_tangent, exp_le_exp
from derivations.library.sums import sum_last, sum_le_sum
from derivations.library.suprema import series_le
from derivations.tactics import Proof, equals, le, lemma, rewriting
from derivations.terms import INT, Eq, ForAll, Lambda, Sum, Var, between, exp, factorial, sqrt, variables

x, b, s, u, v, sigma, r = variables("x b s u v sigma r")
j = Var("j", INT)
total = Sum(i, m, n, Z(i, w))

_taylor = Lambda(j, x**j / factorial(j))


@lemma(assuming=[x >= 0, x < 3, n >= 1], claim=Sum(j, 1, n, _taylor(j)) <= x + x**2 / (2 * (1 - x / 3)))
def series_below_geometric(proof: Proof) -> None:
    """From the second on, each term is at most x/3 times the one before."""
    tail = proof.let("tail", 1 / (1 - x / 3))
    proof.have(tail > 0, Eq(tail * (1 - x / 3), 1))
    with by_induction(proof, i, 1, Sum(j, 1, i, _taylor(j)) + _taylor(i + 1) * tail <= x + x**2 / 2 * tail) as up_to:
        proof.have(_taylor(i + 1) >= 0, x / (i + 2) <= x / 3)
        proof.calc(
            _taylor(i + 2) * tail,
            equals(_taylor(i + 1) * tail * (x / (i + 2)), by=rewriting(factorial_step(i + 2))),
            le(_taylor(i + 1) * tail * (x / 3)),
            equals(_taylor(i + 1) * (tail - 1)),
        )
        proof.use(sum_last(m=1, n=i + 1, f=_taylor))
    proof.use(up_to(n))
    proof.have(_taylor(n + 1) * tail >= 0)


@lemma(assuming=[abs(x) < 3], claim=exp(x) <= 1 + x + x**2 / (2 * (1 - abs(x) / 3)))
def exp_below_parabola(proof: Proof) -> None:
    with proof.case(x >= 0):
        proof.use(exponential_is_series)
        proof.use(series_le(a=_taylor, m=1, y=x + x**2 / (2 * (1 - x / 3))), by=series_below_geometric)
    with proof.case(x < 0):
        for last in (1, 2):
            proof.use(sum_last(m=0, n=last, f=Lambda(j, (-x) ** j / factorial(j))))
        proof.use(exponential_series(x=-x, n=2))
        proof.have(1 + x + x**2 / 2 >= 0, by=(1 + x) ** 2 >= 0)
        proof.calc(
            exp(x),
            le(exp(x) * (1 + x**4 / 4)),
            equals(exp(x) * (1 + x + x**2 / 2) * (1 - x + x**2 / 2)),
            le(exp(x) * (1 + x + x**2 / 2) * exp(-x)),
            le(1 + x + x**2 / (2 * (1 - abs(x) / 3)), by=x**2 / 2 <= x**2 / (2 * (1 - abs(x) / 3))),
        )


admissible = [s >= 0, s * b < 3]
curvature = s**2 / (2 * (1 - s * b / 3))


@lemma(assuming=[random(X(w)), ForAll(w, abs(X(w)) <= b)], claim=integrable(X(w)) & integrable(X(w) ** 2))
def bounded_moments(proof: Proof) -> None:
    proof.use(integrable_if_bounded(X=X, c=b))
    with proof.show(abs(X(w) ** 2) <= b**2, for_all=[w]):
        proof.have(abs(X(w)) <= b)
    proof.use(integrable_if_bounded(X=Lambda(w, X(w) ** 2), c=b**2))


@lemma(
    assuming=[random(X(w)), ForAll(w, abs(X(w)) <= b), Eq(E(X(w)), 0), *admissible],
    claim=integrable(exp(s * X(w))) & (E(exp(s * X(w))) <= exp(curvature * E(X(w) ** 2))),
)
def bounded_mean_exp(proof: Proof) -> None:
    proof.use(bounded_moments)
    factor = proof.let("factor", curvature)
    parabola = 1 + s * X(w) + factor * X(w) ** 2
    with proof.show((exp(s * X(w)) <= parabola) & (exp(s * X(w)) <= exp(3)), for_all=[w]):
        proof.have(abs(X(w)) <= b, s * abs(X(w)) <= s * b, abs(s * X(w)) <= s * b)
        proof.use(exp_le_exp(s * X(w), 3))
        proof.calc(
            exp(s * X(w)),
            le(1 + s * X(w) + (s * X(w)) ** 2 / (2 * (1 - abs(s * X(w)) / 3)), by=exp_below_parabola(s * X(w))),
            le(1 + s * X(w) + (s * X(w)) ** 2 / (2 * (1 - s * b / 3))),
            equals(parabola),
        )
    proof.use(integrable_if_bounded(X=Lambda(w, exp(s * X(w))), c=exp(3)))
    proof.calc(
        E(exp(s * X(w))),
        le(E(parabola)),
        equals(1 + factor * E(X(w) ** 2), by=LINEARITY),
        equals(1 + curvature * E(X(w) ** 2)),
        le(exp(curvature * E(X(w) ** 2)), by=exp_above_tangent(curvature * E(X(w) ** 2))),
    )


bounded_terms = [
    *independent_terms,
    each(ForAll(w, abs(Z(i, w)) <= b), Eq(E(Z(i, w)), 0)),
    Sum(i, m, n, E(Z(i, w) ** 2)) <= v,
]


@lemma(
    assuming=[*bounded_terms, *admissible], claim=integrable(exp(s * total)) & (E(exp(s * total)) <= exp(curvature * v))
)
def bernstein_mean_exp(proof: Proof) -> None:
    """Bernstein's inequality for the moment generating function."""
    proof.use(independent_terms_random)
    one = integrable(exp(s * Z(j, w))) & (E(exp(s * Z(j, w))) <= exp(curvature * E(Z(j, w) ** 2)))
    with proof.show(one, for_all=[j], assuming=[between(m, j, n)]):
        proof.use(bounded_mean_exp(X=Z(j)))
    proof.use(mean_exp_sum(Z=Lambda([i, w], s * Z(i, w)), c=Lambda(i, curvature * E(Z(i, w) ** 2))))
    proof.have(curvature * Sum(i, m, n, E(Z(i, w) ** 2)) <= curvature * v)
    proof.use(exp_le_exp(curvature * Sum(i, m, n, E(Z(i, w) ** 2)), curvature * v))


@lemma(
    assuming=[sigma > 0, r > 0, b > 0, Eq(s, r / (sigma + b * r / 3))],
    claim=(s > 0) & (s * b < 3) & Eq(curvature * sigma**2, s * (sigma * r + b * r**2 / 6) - r**2 / 2),
)
def bernstein_tilt(proof: Proof) -> None:
    """The point at which to take the moment generating function."""
    proof.have(s > 0, Eq(s * (sigma + b * r / 3), r), s * b < 3)
    proof.have(Eq(r * (1 - s * b / 3), s * sigma))
    proof.have(Eq(curvature * sigma, s * r / 2))
    proof.have(Eq(curvature * sigma**2, s * r * sigma / 2))


threshold = sqrt(2 * v * u) + b * u / 3


@lemma(assuming=[*bounded_terms, m <= n, b > 0, u > 0], claim=Pr(total > threshold) <= exp(-u))
def bernstein_upper(proof: Proof) -> None:
    proof.use(independent_terms_random)
    with proof.show(integrable(Z(j, w) ** 2), for_all=[j], assuming=[between(m, j, n)]):
        proof.use(bounded_moments(X=Z(j)))
    squares = Sum(i, m, n, Z(i, w) ** 2)
    proof.have(Sum(i, m, n, E(Z(i, w) ** 2)) >= 0, v >= 0)
    with proof.case(v > 0):
        tilt = proof.let("tilt", sqrt(2 * u) / (sqrt(v) + b * sqrt(2 * u) / 3))
        proof.use(bernstein_tilt(sigma=sqrt(v), r=sqrt(2 * u), s=tilt))
        proof.use(bernstein_mean_exp(s=tilt))
        exponent = tilt**2 / (2 * (1 - tilt * b / 3)) * v
        proof.use(exp_le_exp(exponent, tilt * threshold - u))
        with proof.show(exp(tilt * total) >= exp(tilt * threshold), for_all=[w], assuming=[total > threshold]):
            proof.have(tilt * threshold <= tilt * total)
            proof.use(exp_le_exp(tilt * threshold, tilt * total))
        proof.calc(
            Pr(total > threshold),
            le(
                E(exp(tilt * total)) / exp(tilt * threshold),
                by=markov(X=Lambda(w, exp(tilt * total)), t=exp(tilt * threshold)),
            ),
            le(exp(tilt * threshold - u) / exp(tilt * threshold)),
            equals(exp(-u)),
        )
    with proof.case(Eq(v, 0)):
        step = proof.let("step", b * u / (3 * (n - m + 1)))
        proof.have(step > 0, Eq((n - m + 1) * step, b * u / 3))
        with proof.show(squares >= step * (b * u / 3), for_all=[w], assuming=[total > threshold]):
            with proof.show(2 * step * Z(j, w) - step**2 <= Z(j, w) ** 2, for_all=[j]):
                proof.have((Z(j, w) - step) ** 2 >= 0)
            proof.use(sum_le_sum(f=Lambda(i, 2 * step * Z(i, w) - step**2), g=Lambda(i, Z(i, w) ** 2)))
            proof.have(step * (b * u / 3) <= step * total)
        proof.have(Eq(E(squares), 0), by=LINEARITY)
        proof.use(markov(X=Lambda(w, squares), t=step * (b * u / 3), A=Lambda(w, total > threshold)))


@lemma(assuming=[*bounded_terms, m <= n, b > 0, u > 0], claim=Pr(abs(total) > threshold) <= 2 * exp(-u))
def bernstein(proof: Proof) -> None:
    """Bernstein's inequality, for terms of size at most b whose variances sum to at most v."""
    proof.use(bernstein_upper)
    proof.use(independent_terms_random)
    with proof.show(Eq(E(-Z(j, w)), 0), for_all=[j], assuming=[between(m, j, n)]):
        proof.use(bounded_moments(X=Z(j)))
        proof.conclude(by=LINEARITY)
    proof.use(bernstein_upper(Z=Lambda([i, w], -Z(i, w))))
    proof.calc(
        Pr(abs(total) > threshold),
        le(Pr((total > threshold) | (-total > threshold))),
        le(Pr(total > threshold) + Pr(-total > threshold), by=union_of_two),
    )
