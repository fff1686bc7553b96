"""Derivatives of real functions, the mean value theorem, and Banach's fixed point theorem."""

from derivations.tactics import Proof, fact, lemma
from derivations.terms import (
    INT,
    REAL,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Max,
    Min,
    Var,
    Vec,
    between,
    define,
    norm,
    variables,
)

f, g = variables("f g", Fun(REAL, REAL))
a, b, c, q, r, x, y, xi, epsilon, delta = variables("a b c q r x y xi epsilon delta")
p = Var("p", INT)
u, v = variables("u v", Vec(p))
F = Var("F", Fun(Vec(p), Vec(p)))

_close = ForAll(y, abs(y - x) < delta, abs(f(y) - f(x) - g(x) * (y - x)) <= epsilon * abs(y - x))
has_derivative = define(
    "has_derivative",
    [f, g],
    ForAll([x, epsilon], epsilon > 0, Exists(delta, delta > 0, _close)),
    text="#1 has derivative #2",
    latex=r"#1\text{ has derivative }#2",
    doc="f is differentiable on the whole line, and g is its derivative.",
)

mean_value = fact(
    "mean_value",
    assuming=[has_derivative(f, g)],
    claim=Exists(xi, between(Min(a, b), xi, Max(a, b)), Eq(f(a) - f(b), g(xi) * (a - b))),
    source="the mean value theorem",
)
banach_fixed_point = fact(
    "banach_fixed_point",
    assuming=[
        r >= 0,
        q >= 0,
        q < 1,
        ForAll(u, norm(u) <= r, norm(F(u)) <= r),
        ForAll([u, v], norm(u) <= r, norm(v) <= r, norm(F(u) - F(v)) <= q * norm(u - v)),
    ],
    claim=Exists(u, norm(u) <= r, Eq(F(u), u)),
    source="Banach's fixed point theorem, on a closed Euclidean ball",
)


@lemma(claim=has_derivative(Lambda(x, a * x + b), Lambda(x, a)))
def linear_derivative(proof: Proof) -> None:
    proof.fix(x, epsilon)
    proof.witness(1)


@lemma(claim=has_derivative(Lambda(x, (x - c) ** 2 / 2), Lambda(x, x - c)))
def square_derivative(proof: Proof) -> None:
    proof.fix(x, epsilon)
    proof.witness(epsilon)
    with proof.show(abs(y - x) ** 2 / 2 <= epsilon * abs(y - x), for_all=[y], assuming=[abs(y - x) < epsilon]):
        proof.conclude()
