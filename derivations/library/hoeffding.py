"""Hoeffding's lemma: a bounded variable is sub-Gaussian. Hoeffding's inequality is then the tail of a sum."""

from derivations.library import convexity, covariance, expectation, increments, moment_inequalities, powers
from derivations.library.covariance import bounded
from derivations.library.expectation import E, integrable
from derivations.library.measurability import X, w
from derivations.library.sub_gaussian import sub_gaussian
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import Eq, Lambda, Term, between, exp, log, variables

a, b, h, p, s, t, x, y, z = variables("a b h p s t x y z")
chance = [p > 0, p < 1]


def _mean(at: Term) -> Term:
    """The moment generating function of a coin."""
    return 1 - p + p * exp(at)


def _tilted(at: Term) -> Term:
    """The derivative of its logarithm."""
    return p * exp(at) / _mean(at)


@lemma(
    assuming=chance,
    claim=(_mean(x) > 0) & between(0, _tilted(x), 1) & Eq(_mean(y) / _mean(x), 1 + _tilted(x) * (exp(y - x) - 1)),
)
def tilted_coin(proof: Proof) -> None:
    proof.have(_mean(x) > 0, Eq(_mean(x) / _mean(x), 1))


@lemma(assuming=[between(0, s, 1), z >= 1, Eq(t * (1 + s * (z - 1)), s * z)], claim=t - s <= (z - 1) / 4)
def odds_multiplied(proof: Proof) -> None:
    proof.have(s * (z - 1) >= 0, Eq((t - s) * (1 + s * (z - 1)), s * (1 - s) * (z - 1)))
    proof.have(s * (1 - s) * (z - 1) <= (z - 1) / 4, by=(2 * s - 1) ** 2 * (z - 1) >= 0)


@lemma(assuming=[between(0, s, 1), Eq(z, 1 + s * (exp(x) - 1))], claim=s * x <= log(z))
def log_of_mixture(proof: Proof) -> None:
    proof.use(convexity.exp_convex(t=s, x=x, y=0))
    proof.use(powers.log_le_log(exp(s * x), z))


@lemma(assuming=[*chance, h >= 0], claim=_tilted(h) <= p + h / 4)
def tilt_is_slow(proof: Proof) -> None:
    with proof.show(
        _tilted(y) - y / 4 - (_tilted(x) - x / 4) <= (exp(h) * y - exp(h) * x) * (y - x),
        for_all=[x, y],
        assuming=[x >= 0, x <= y, y <= h],
    ):
        proof.use(tilted_coin(p=p, x=x, y=y))
        proof.use(tilted_coin(p=p, x=y, y=x))
        proof.calc(
            _tilted(y) * (1 + _tilted(x) * (exp(y - x) - 1)),
            equals(_tilted(y) * (_mean(y) / _mean(x))),
            equals(_tilted(x) * exp(y - x)),
        )
        proof.use(odds_multiplied(s=_tilted(x), t=_tilted(y), z=exp(y - x)))
        proof.use(moment_inequalities.exp_increment(x=y - x, h=h))
        proof.have(exp(h) * (y - x) ** 2 >= 0)
    proof.use(increments.no_increase(f=Lambda(x, _tilted(x) - x / 4), g=Lambda(x, exp(h) * x), b=h))


@lemma(assuming=[*chance, h >= 0], claim=log(_mean(h)) <= p * h + h**2 / 8)
def coin_upwards(proof: Proof) -> None:
    excess = Lambda(x, log(_mean(x)) - p * x - x**2 / 8)
    with proof.show(
        excess(y) - excess(x) <= (y / 8 - x / 8) * (y - x), for_all=[x, y], assuming=[x >= 0, x <= y, y <= h]
    ):
        proof.use(tilted_coin(p=p, x=y, y=x))
        proof.have(_mean(x) > 0)
        slope = proof.let("slope", _tilted(y))
        proof.have(
            log(_mean(y)) - log(_mean(x)) <= slope * (y - x), by=log_of_mixture(s=slope, x=x - y, z=_mean(x) / _mean(y))
        )
        proof.use(tilt_is_slow(p=p, h=y))
        proof.have(slope * (y - x) <= (p + y / 4) * (y - x))
    proof.use(increments.no_increase(f=excess, g=Lambda(x, x / 8), b=h))


@lemma(assuming=[between(0, p, 1)], claim=_mean(h) <= exp(p * h + h**2 / 8))
def hoeffding_for_a_coin(proof: Proof) -> None:
    for edge in (0, 1):
        with proof.case(Eq(p, edge)):
            proof.have(Eq(_mean(h), exp(edge * h)), Eq(p * h, edge * h))
            proof.use(powers.exp_le_exp(edge * h, p * h + h**2 / 8))
    with proof.case(*chance, h >= 0):
        proof.use(coin_upwards(p=p, h=h))
        proof.use(powers.exp_le_exp(log(_mean(h)), p * h + h**2 / 8))
    with proof.case(*chance, h < 0):
        reflected, exponent = proof.use(coin_upwards(p=1 - p, h=-h)).sides
        proof.have(reflected.args[0] > 0)
        proof.use(powers.exp_le_exp(reflected, exponent))
        proof.have(exp(h) * reflected.args[0] <= exp(h) * exp(exponent))


@lemma(assuming=bounded, claim=sub_gaussian(X(w) - E(X(w)), (b - a) ** 2 / 4))
def hoeffding_lemma(proof: Proof) -> None:
    """Bound the exponential by its chord, which leaves the case of a coin."""
    proof.use(covariance.mean_between(X=X, a=a, b=b))
    proof.fix(t)
    centred, mean = exp(t * (X(w) - E(X(w)))), E(X(w))
    with proof.case(Eq(a, b)):
        with proof.show(Eq(centred, 1), for_all=[w]):
            proof.have(between(a, X(w), b), Eq(X(w) - mean, 0), Eq(t * (X(w) - mean), 0))
            proof.use(powers.exp_against_one(t * (X(w) - mean)))
        proof.use(expectation.integrable_if_equal(X=centred, Y=Lambda(w, 1)))
        proof.use(expectation.mean_congruence(X=centred, Y=Lambda(w, 1)))
        proof.have(exp(t**2 * ((b - a) ** 2 / 4) / 2) >= 1)
    with proof.case(a < b):
        width = proof.let("width", b - a)
        proof.have(width > 0)
        low, rise, share = exp(t * (a - mean)), exp(t * width), (mean - a) / width
        chord = low * (1 + (rise - 1) * (X(w) - a) / width)
        with proof.show(centred <= chord, for_all=[w]):
            proof.have(between(a, X(w), b), between(0, (X(w) - a) / width, 1))
            below, above = proof.use(convexity.exp_convex(t=(X(w) - a) / width, x=t * width, y=0)).sides
            proof.have(low * below <= low * above)
        proof.have(integrable(chord))
        proof.use(expectation.integrable_if_dominated(X=centred, Y=chord))
        proof.have(between(0, share, 1))
        coin, bound = proof.use(hoeffding_for_a_coin(p=share, h=t * width)).sides
        proof.calc(
            E(centred),
            le(E(chord)),
            equals(low * coin, by=expectation.EXPANSION),
            le(low * bound),
            equals(exp(t**2 * width**2 / 8)),
        )
        proof.have(Eq(t**2 * width**2, t**2 * (b - a) ** 2))
