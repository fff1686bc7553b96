"""Sufficient conditions for a bound on every tail: a bounded variable."""

from __future__ import annotations

from derivations.audit.special.quadratics import normal
from derivations.library import special_cases
from derivations.tactics import Proof, rewriting
from derivations.tactics.automatic import automatically
from derivations.tactics.claims import Script
from derivations.trusted.terms.core import Lambda, Term, Var, opened, substitute
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import Eq, ForAll
from derivations.trusted.terms.probability import PROBABILITY
from derivations.trusted.terms.scalars import LE, LT

_WIDTH = Var("#width")


def every_tail(level: Term, premises: list[Term], formula: Term) -> tuple[list[Term], Script] | None:
    """P(X ≥ t) ≤ b(t) for all t ≥ 0, where b decreases, if X ≤ s and P(X > 0) ≤ b(s)."""
    if formula.op is not LE or formula.args[0].op is not PROBABILITY:
        return None
    (measure, event), bound = formula.args[0].args, formula.args[1]
    w, beyond = opened(event, formula)
    if beyond.op not in (LE, LT) or beyond.args[0] is not level or level in (value := beyond.args[1]).free:
        return None
    last, first = substitute(bound, {level: _WIDTH}), normal(substitute(bound, {level: 0}))

    def script(proof: Proof) -> None:
        with proof.show(last <= bound, assuming=[level > 0, level <= _WIDTH]):
            automatically(proof)
        with proof.case(level > 0):
            proof.use(special_cases.tail_if_bounded(P=measure, X=Lambda(w, value), A=event, s=_WIDTH, t=level, c=bound))
        with proof.case(Eq(level, 0)):
            proof.have(bound >= 1, by=rewriting(proof.have(Eq(level, 0))))

    return [
        _WIDTH > 0,
        ForAll(w, value <= _WIDTH),
        PROBABILITY(measure, Lambda(w, value > 0)) <= last,
        *[first >= 1] * (level not in defined(bound).free),
    ], script
