"""The mean value theorem, and two fixed point theorems."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import INT, REAL, Fun, Lambda, Var, Vec, variables
from derivations.trusted.terms.logic import Eq, Exists, ForAll
from derivations.trusted.terms.matrices import dot, norm, zeros
from derivations.trusted.terms.scalars import Max, Min, between
from derivations.trusted.terms.signatures import define

p = Var("p", INT)
a, b, q, r, x, y, xi, epsilon, delta = variables("a b q r x y xi epsilon delta")
u, v = variables("u v", Vec(p))
F = Var("F", Fun(Vec(p), Vec(p)))

f, g = variables("f g", Fun(REAL, REAL))
_close = ForAll(y, abs(y - x) < delta, abs(f(y) - f(x) - g(x) * (y - x)) <= epsilon * abs(y - x))
has_derivative = define(
    "has_derivative",
    [f, g],
    ForAll([x, epsilon], epsilon > 0, Exists(delta, delta > 0, _close)),
    text="#1 has derivative #2",
    latex=r"#1\text{ has derivative }#2",
    doc="f is differentiable on the whole line, and g is its derivative.",
)
mean_value = Fact(
    "mean_value",
    assuming=[has_derivative(f, g)],
    claim=Exists(xi, between(Min(a, b), xi, Max(a, b)), Eq(f(a) - f(b), g(xi) * (a - b))),
    source="the mean value theorem",
    book=books.RUDIN,
)
banach_fixed_point = Fact(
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
    book=books.RUDIN,
)

f, a = Var("f", Fun(Vec(p), REAL)), Var("a", Vec(p))
continuous = define(
    "continuous",
    [f],
    ForAll(
        [u, epsilon], epsilon > 0, Exists(delta, delta > 0, ForAll(v, norm(v - u) < delta, abs(f(v) - f(u)) <= epsilon))
    ),
    text="#1 is continuous",
    latex=r"#1\text{ is continuous}",
    doc="A real function of a vector is continuous everywhere.",
)
outward_field_vanishes = Fact(
    "outward_field_vanishes",
    assuming=[r > 0, ForAll(a, continuous(Lambda(u, dot(a, F(u))))), ForAll(u, Eq(norm(u), r), dot(u, F(u)) >= 0)],
    claim=Exists(u, norm(u) <= r, Eq(F(u), zeros(p, 1))),
    source="the acute angle lemma, a form of Brouwer's fixed point theorem",
    book=books.EVANS,
)
