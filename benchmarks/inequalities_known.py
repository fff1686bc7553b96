"""Twenty true and false inequalities from the literature, as claims. A false one expects the verdict `refuted`."""

from __future__ import annotations

from functools import reduce
from itertools import combinations, permutations
from operator import add, matmul

from derivations import terms as T
from derivations.tactics import Claim
from derivations.terms import INT, PI, REAL, TRUE, TYPE, ForAll, If, Sum, Term, Var, between, number, sqrt
from derivations.trusted.terms.matrices import dot, eigenvalue, inv, norm, norm_op, positive_semidefinite, trace
from derivations.trusted.terms.probability import EXPECTATION, INTEGRABLE, PROBABILITY

n, k, i, j = T.variables("n k i j", INT)
t, q = T.variables("t q")
A, B, E = T.variables("A B E", T.Mat(n, n))
a, b, d = T.variables("a b d", T.Vec(n))
Omega = Var("Omega", TYPE)
P, X, w = Var("P", T.Measure(Omega)), Var("X", T.Fun(Omega, REAL)), Var("w", Omega)
signs = Var("M", T.Set(n))
signed_sum = Sum(i, 1, n, If(T.member(i, signs), a[i], -a[i]))
symmetric_pair = [n >= 1, T.symmetric(A), T.symmetric(B)]


def mean(value: Term) -> Term:
    return EXPECTATION(P, T.Lambda(w, value))


def chance(event: Term) -> Term:
    return PROBABILITY(P, T.Lambda(w, event))


def over_signs(value: Term) -> Term:
    """The mean over independent uniform signs."""
    return T.SumOver(signs, TRUE, value) / 2**n


def entropy(x: Term) -> Term:
    return -(x * T.log(x) + (1 - x) * T.log(1 - x)) / T.log(2)


def cyclic(size: int) -> tuple[Term, list[Term]]:
    x = Var("x", T.Vec(size))
    pairs = [x[m % size + 1] + x[(m + 1) % size + 1] for m in range(1, size + 1)]
    total = reduce(add, [x[m] / pair for m, pair in enumerate(pairs, 1)])
    return total >= number(size, 2), [ForAll(i, between(1, i, size), x[i] >= 0), *(pair > 0 for pair in pairs)]


def ordered_products(size: int) -> tuple[Term, list[Term]]:
    factors = [Var(f"A{m}", T.Mat(n, n)) for m in range(1, size + 1)]
    products = [reduce(matmul, order) for order in permutations(factors)]
    claim = norm_op(reduce(add, products) / len(products)) <= norm_op(reduce(add, factors) / size) ** size
    return claim, [n >= 1, *map(positive_semidefinite, factors)]


def word(places: tuple[int, ...]) -> Term:
    return reduce(matmul, [A if m in places else B for m in range(10)])


def false(name: str, claim: Term, assuming: list[Term]) -> Claim:
    return Claim(name, claim, assuming, expect="refuted")


words = reduce(add, [word(places) for places in combinations(range(10), 5)])
variance = mean((X(w) - mean(X(w))) ** 2)
power = number(9, 5)
solution, reach = inv(A) @ b, norm_op(inv(A))
least, greatest = T.lambda_min(A), T.lambda_max(A)
integrable = INTEGRABLE(P, X)

VERY_HARD = ("bmv-refined", "recht-re-5")
KNOWN = [
    false(
        "binomial-entropy-sign-typo",
        T.binomial(n, k) <= sqrt(n / (2 * PI * k * (n - k))) * T.exp(-n * entropy(k / n)),
        [between(1, k, n - 1)],
    ),
    Claim(
        "binomial-exceeds-mean",
        Sum(i, 0, n, If(i > n * q, T.binomial(n, i) * q**i * (1 - q) ** (n - i), 0)) >= number(1, 4),
        [n >= 1, number(29, 100) / n <= q, q < 1],
    ),
    false(
        "bmv-refined",
        trace(words) / 252 <= trace(word((0, 1, 2, 3, 4))),
        [n >= 1, positive_semidefinite(A), positive_semidefinite(B)],
    ),
    Claim("cantelli", chance(X(w) - mean(X(w)) >= t) <= variance / (variance + t**2), [integrable, t > 0]),
    Claim(
        "hoffman-wielandt",
        Sum(i, 1, n, (eigenvalue(A, i) - eigenvalue(B, i)) ** 2) <= trace((A - B).T @ (A - B)),
        symmetric_pair,
    ),
    false("jensen-reversed", mean(1 / X(w)) <= 1 / mean(X(w)), [integrable, ForAll(w, X(w) > 0)]),
    Claim(
        "kantorovich",
        dot(a, A @ a) * dot(a, inv(A) @ a) <= (least + greatest) ** 2 / (4 * least * greatest) * dot(a, a) ** 2,
        [n >= 1, T.positive_definite(A)],
    ),
    false(
        "khintchine-gaussian-1.8",
        over_signs(abs(signed_sum) ** power)
        >= 2 ** (power / 2) * T.gamma((power + 1) / 2) / sqrt(PI) * norm(a) ** power,
        [n >= 1],
    ),
    Claim("khintchine-szarek", over_signs(abs(signed_sum)) >= norm(a) / sqrt(2), [n >= 1]),
    Claim(
        "linear-system-perturbation",
        norm(inv(A + E) @ (b + d) - solution)
        <= reach * (norm(d) + norm_op(E) * norm(solution)) / (1 - reach * norm_op(E)),
        [n >= 1, T.invertible(A), reach * norm_op(E) < 1],
    ),
    Claim(
        "paley-zygmund",
        chance(X(w) > t * mean(X(w))) >= (1 - t) ** 2 * mean(X(w)) ** 2 / mean(X(w) ** 2),
        [integrable, ForAll(w, X(w) >= 0), mean(X(w) ** 2) > 0, between(0, t, 1)],
    ),
    Claim("recht-re-3", *ordered_products(3)),
    false("recht-re-5", *ordered_products(5)),
    false("shapiro-14", *cyclic(14)),
    Claim("shapiro-23", *cyclic(23)),
    Claim(
        "sqrt-monotone",
        positive_semidefinite(A - B),
        [n >= 1, positive_semidefinite(A), positive_semidefinite(B), positive_semidefinite(A @ A - B @ B)],
    ),
    Claim("tomaszewski", over_signs(If(abs(signed_sum) <= norm(a), 1, 0)) >= number(1, 2), [n >= 1]),
    false(
        "tomaszewski-strict", over_signs(If(abs(signed_sum) < norm(a), 1, 0)) >= number(1, 2), [n >= 1, T.norm0(a) >= 2]
    ),
    false("trace-abab", trace(A @ B @ A @ B) >= 0, symmetric_pair),
    Claim(
        "weyl",
        eigenvalue(A + B, i + j - 1) <= eigenvalue(A, i) + eigenvalue(B, j),
        [*symmetric_pair, i >= 1, j >= 1, i + j - 1 <= n],
    ),
]
