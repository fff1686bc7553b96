"""Secants of an increasing function, and quadratic inequalities for a slope κ within a factor C of 1."""

from derivations.library import calculus, order
from derivations.library.calculus import has_derivative
from derivations.tactics import Proof, evident, lemma
from derivations.terms import REAL, And, Eq, Exists, ForAll, Fun, between, variables

a, b, c, C, t, xi, eta, kappa, rho = variables("a b c C t xi eta kappa rho")
f, g = variables("f g", Fun(REAL, REAL))
increasing = [has_derivative(f, g), ForAll(t, g(t) > 0)]


@lemma(assuming=increasing, claim=Exists(c, c > 0, Eq(f(a) - f(b), c * (a - b))))
def positive_secant(proof: Proof) -> None:
    proof.obtain(xi, calculus.mean_value)
    proof.witness(g(xi))


@lemma(
    assuming=[*increasing, abs(b) <= rho, ForAll(t, abs(t - eta) <= 2 * rho, 2 * g(eta) <= 3 * g(t))],
    claim=g(eta) * (rho * abs(a) / 3 - 3 * rho**2) <= (f(eta + a) - f(eta) + g(eta) * b) * a,
)
def term_points_outwards(proof: Proof) -> None:
    """Beyond 2ρ the derivative has moved by at least 4/3 g ρ, which outweighs g b."""
    moved = f(eta + a) - f(eta)
    proof.have(-abs(b * a) <= b * a)
    with proof.case(abs(a) <= 2 * rho):
        proof.obtain(c, positive_secant(a=eta + a, b=eta))
    for sign in (1, -1):
        with proof.case(sign * a > 2 * rho):
            edge = eta + sign * 2 * rho
            proof.obtain(xi, calculus.mean_value(a=edge, b=eta))
            proof.obtain(c, positive_secant(a=eta + a, b=edge))
            proof.have(4 * g(eta) * rho / 3 <= sign * moved)


near_one = [C >= 1, C * kappa >= 1, kappa <= C]
slope_near_one = evident("slope_near_one", assuming=near_one, claim=(1 - kappa) ** 2 <= (C - 1) ** 2)


@lemma(assuming=near_one, claim=2 * (1 - kappa) * a * b <= b**2 + (C - 1) ** 2 * a**2)
def lipschitz_term(proof: Proof) -> None:
    proof.use(slope_near_one)
    proof.have((b - (1 - kappa) * a) ** 2 >= 0)


@lemma(assuming=near_one, claim=(a + b) ** 2 - (C - 1) ** 2 * b**2 <= 2 * C * (kappa * a + b) * (a + b))
def remainder_term(proof: Proof) -> None:
    proof.let("slack", 2 * C * (kappa * a + b) * (a + b) - (a + b) ** 2 + (C - 1) ** 2 * b**2)


@lemma(
    assuming=near_one,
    claim=And(a**2 / C - C * b**2 <= 2 * (kappa * a + b) * a, b**2 - C**2 * a**2 <= 2 * (kappa * a + b) * b),
)
def outward_terms(proof: Proof) -> None:
    proof.have((a + C * b) ** 2 / C >= 0)


within_factor_two = evident("within_factor_two", assuming=[C >= 1, C <= 2], claim=C * a**2 <= 4 * a**2 / C)


@lemma(
    assuming=[C >= 1, a >= 0, b >= 0, a**2 / C <= C * b**2, b**2 <= C**2 * a**2, c**2 <= (C - 1) ** 2 * b**2],
    claim=And(between(b / C, a, C * b), c <= (C - 1) * b),
)
def from_squares(proof: Proof) -> None:
    for small, large in ((a, C * b), (b, C * a), (c, (C - 1) * b)):
        proof.have(small <= large, by=order.le_of_square_le)
