"""From small steps to a whole interval: inequalities that calculus would give by integrating a derivative."""

from derivations.library.logic import by_induction
from derivations.tactics import Proof, lemma
from derivations.terms import INT, REAL, Eq, ForAll, Fun, Implies, ceil, variables

k, n = variables("k n", INT)
f, g = variables("f g", Fun(REAL, REAL))
b, c, s, t, x, y = variables("b c s t x y")


@lemma(assuming=[ForAll(n, n >= 1, n * x <= c)], claim=x <= 0)
def archimedes(proof: Proof) -> None:
    with proof.case(x > 0):
        many = proof.let("many", ceil(abs(c) / x) + 1)
        proof.have(many >= 1, many > abs(c) / x, many * x > abs(c))
        proof.use(proof.have(ForAll(n, n >= 1, n * x <= c))(many))


small_increments = ForAll([x, y], x >= 0, x <= y, y <= b, f(y) - f(x) <= (g(y) - g(x)) * (y - x))


@lemma(assuming=[b >= 0, small_increments], claim=f(b) <= f(0))
def no_increase(proof: Proof) -> None:
    """A function whose increments are at most of the second order does not increase. Take n equal steps."""
    increment = proof.have(small_increments)
    with proof.show(n * (f(b) - f(0)) <= b * (g(b) - g(0)), for_all=[n], assuming=[n >= 1]):
        h = proof.let("h", b / n)
        proof.have(h >= 0, Eq(n * h, b))
        with by_induction(proof, k, 0, Implies(k <= n, f(k * h) - f(0) <= (g(k * h) - g(0)) * h)) as after:
            proof.fix()
            proof.have(k * h >= 0, (k + 1) * h <= n * h)
            proof.use(increment(k * h, (k + 1) * h))
        proof.use(after(n))
        proof.have(Eq(g(n * h) * h, g(b) * h), f(b) - f(0) <= (g(b) - g(0)) * h)
        proof.have(n * (f(b) - f(0)) <= n * ((g(b) - g(0)) * h), Eq(n * h * (g(b) - g(0)), b * (g(b) - g(0))))
    proof.use(archimedes(x=f(b) - f(0), c=b * (g(b) - g(0))))


least_at_zero = ForAll(t, f(0) <= f(t))
smooth = ForAll([s, t], f(s + t) + f(s - t) <= 2 * f(s) + 2 * c * t**2)


@lemma(assuming=[c >= 0, least_at_zero, smooth], claim=f(1) <= f(0) + c)
def growth_from_minimum(proof: Proof) -> None:
    """Second differences bound the growth from a minimum. Each halving of the step halves the excess over c t²."""
    least, second = proof.have(least_at_zero), proof.have(smooth)
    with proof.show(f(x) - f(0) - c * x**2 <= c * x**2, for_all=[x]):
        proof.conclude(by=[second(0, x), least(-x)])
    with by_induction(proof, n, 1, ForAll(x, n * (f(x) - f(0) - c * x**2) <= c * x**2)) as excess:
        before = proof.have(ForAll(x, n * (f(x) - f(0) - c * x**2) <= c * x**2))
        proof.fix(y)
        whole, half = (f(at) - f(0) - c * at**2 for at in (y, y / 2))
        proof.use(before(y / 2))
        proof.have(whole <= 2 * half, by=second(y / 2, y / 2))
        proof.have(n * whole <= n * (2 * half), c * y**2 >= 0)
        with proof.case(whole > 0):
            proof.have(1 * whole <= n * whole)
    with proof.show(k * (f(1) - f(0) - c) <= c, for_all=[k], assuming=[k >= 1]):
        proof.use(excess(k, 1))
    proof.use(archimedes(x=f(1) - f(0) - c))
