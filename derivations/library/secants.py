"""Secants of an increasing function, and comparisons of squares within a factor C."""

from derivations.library import calculus, order
from derivations.library.calculus import has_derivative
from derivations.tactics import Proof, evident, lemma
from derivations.terms import REAL, And, Eq, Exists, ForAll, Fun, between, variables

a, b, c, C, t, xi, eta, rho = variables("a b c C t xi eta rho")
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


within_factor_two = evident("within_factor_two", assuming=[C >= 1, C <= 2], claim=C * a**2 <= 4 * a**2 / C)


@lemma(
    assuming=[C >= 1, a >= 0, b >= 0, a**2 / C <= C * b**2, b**2 <= C**2 * a**2, c**2 <= (C - 1) ** 2 * b**2],
    claim=And(between(b / C, a, C * b), c <= (C - 1) * b),
)
def from_squares(proof: Proof) -> None:
    for small, large in ((a, C * b), (b, C * a), (c, (C - 1) * b)):
        proof.have(small <= large, by=order.le_of_square_le)
