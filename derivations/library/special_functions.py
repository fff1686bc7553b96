"""The arctangent and the error function, from their derivatives."""

from derivations.library import derivatives
from derivations.library.derivatives import by_arithmetic, rule
from derivations.tactics import Proof, lemma
from derivations.tactics.automatic.analysis.monotony import from_anchor, normally
from derivations.tactics.automatic.analysis.problems import proved
from derivations.tactics.automatic.analysis.regions import Region
from derivations.tactics.claims import Claim
from derivations.terms import PI, ZERO, And, Eq, Operator, arctan, erf, tan, variables
from derivations.trusted import kernel

(x,) = variables("x")


def _has_the_sign_of_x(proof: Proof, function: Operator, definition: Claim) -> None:
    known = [rule(definition)]
    for sign, side in ((1, x > 0), (-1, x < 0)):
        grown = from_anchor(
            Region([x], [side]), sign * function(x), x, ZERO, normally, rightwards=sign > 0, strict=True
        )
        known += [kernel.discharge(side, grown)] if grown else []
    by_arithmetic(proof, *known, nonlinear=False)


@lemma(claim=And(Eq(x > 0, arctan(x) > 0), Eq(x < 0, arctan(x) < 0)))
def arctan_sign(proof: Proof) -> None:
    _has_the_sign_of_x(proof, arctan, derivatives.arctangent)


@lemma(claim=And(Eq(x > 0, erf(x) > 0), Eq(x < 0, erf(x) < 0)))
def erf_sign(proof: Proof) -> None:
    _has_the_sign_of_x(proof, erf, derivatives.error_function)


@lemma(assuming=[abs(x) < PI / 2], claim=Eq(arctan(tan(x)), x))
def arctan_of_tan(proof: Proof) -> None:
    proof.know(proved(proof, proof.goal))


@lemma(claim=Eq(arctan(1), PI / 4))
def arctan_one(proof: Proof) -> None:
    one = proved(proof, Eq(tan(PI / 4), 1))
    by_arithmetic(proof, one, rule(arctan_of_tan, x=PI / 4), kernel.interval(PI), nonlinear=False)


@lemma(assuming=[x > 0], claim=Eq(arctan(x) + arctan(1 / x), PI / 2))
def arctan_reciprocal(proof: Proof) -> None:
    proof.know(proved(proof, proof.goal))
