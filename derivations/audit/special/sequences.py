"""Powers of n as special cases of a claim about o(1) and O(1). Their values at large n say which are worth a proof."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import product

from derivations.evaluate import evaluate
from derivations.library import asymptotics, powers, rates, special_cases
from derivations.library.asymptotics import EVENTUALLY, for_large, order_one, vanishes
from derivations.tactics import Proof, rewriting
from derivations.tactics.automatic import automatically
from derivations.tactics.automatic.standard.steps import use
from derivations.tactics.automatic.toolkit import replaced
from derivations.tactics.claims import Claim
from derivations.tactics.derived import unused
from derivations.tactics.matching import factors_of
from derivations.tactics.shapes import parts
from derivations.trusted.terms.core import INT, ONE, REAL, Fun, Lambda, Term, Var, as_term, number, substitute, subterms
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES, Eq, Not, conjuncts
from derivations.trusted.terms.scalars import POW, Max

_N = Var("n", INT)
_BASE = Max(_N, 1)  # a formula must have a value at every integer
_POWERS = [Fraction(power) for power in ("1", "-1", "1/2", "-1/2", "2", "3/4", "1/4", "-1/4", "-2")]
_LARGE = 1000
_FAR, _FARTHER = 10**12, 10**60


def is_rate(formula: Term) -> bool:
    return formula.op in (vanishes, order_one)


def _candidates(variable: Term) -> list[Term]:
    if variable.type in (INT, REAL):
        return [*map(as_term, (1, 2)), *[number(1, 2), number(1, 4)] * (variable.type is REAL)]
    if variable.type not in (Fun(INT, INT), Fun(INT, REAL)):
        return []
    growing = [_BASE if power == 1 else _BASE**power for power in _POWERS]
    values = [as_term(2), ONE, *growing, 2 * _BASE]
    return [Lambda(_N, value) for value in values if value.type is INT or variable.type.args[1] is REAL]


@cache
def _seems(formula: Term) -> bool | None:
    """Whether a formula without variables holds, to judge by a few indices. None if there is no telling."""
    op, args = formula.op, formula.args
    with suppress(ArithmeticError, ValueError):
        if op is Not:
            return None if (inner := _seems(args[0])) is None else not inner
        if op is AND:
            return all(map(_seems, args))
        if is_rate(formula):
            far, farther = (evaluate(abs(args[0](index)), {}, numbers="mpmath") for index in (_FAR, _FARTHER))
            return bool(farther <= far * (0.8 if op is vanishes else 1.2))
        if op is EVENTUALLY:
            return _seems(args[0](_FARTHER))
        if op is FORALL and args[0].type.args[0] is INT:
            return all(_seems(args[0](index)) for index in (0, 1, 2, 3, 10, _FAR))
        return bool(evaluate(formula, {}, numbers="mpmath"))
    return None


def against(claim: Claim, seconds: float) -> Iterator[dict[Term, Term]]:
    """A few values for all the variables at which the hypotheses seem to hold, and the conclusion to fail."""
    deadline, found = time.process_time() + seconds, 0
    hypotheses = [part for one in (*claim.assuming, *claim.nontrivial) for part in conjuncts(one)]
    for row in product(*map(_candidates, claim.variables)):
        values = dict(zip(claim.variables, row, strict=True))
        if all(_seems(substitute(one, values)) for one in (*hypotheses, Not(claim.claim))):
            found += 1
            yield values
        if found == 3 or time.process_time() > deadline:
            return


def _is_base(term: Term) -> bool:
    return term.op is Max and term.args[1] is ONE and term.args[0].type is INT


def is_about_powers(formula: Term) -> bool:
    return any(_is_base(part) for part in subterms(formula))


def _plain(term: Term) -> Term:
    """With n for max(n, 1)."""
    return replaced(term, {part: part.args[0] for part in parts(term) if _is_base(part)})


def _without_maximum(proof: Proof) -> None:
    if equations := [proof.have(Eq(part, part.args[0])) for part in parts(proof.goal) if _is_base(part)]:
        proof.suffices(_plain(proof.goal), by=rewriting(*equations))
    automatically(proof)


def at_each_index(proof: Proof) -> None:
    """Prove what is said of a formula at every index, such as that it has a value."""
    goal = proof.goal
    if goal.op is AND:
        proof.split(at_each_index)
    elif goal.op in (FORALL, IMPLIES):
        proof.fix(
            *([unused("n", goal.args[0].type.args[0], goal, *proof.scope.variables)] if goal.op is FORALL else [])
        )
        at_each_index(proof)
    elif not proof.attempt(_without_maximum):
        automatically(proof)


def by_plain_sequence(proof: Proof) -> None:
    """Prove o(1) or O(1) of a sequence from the same with n for max(n, 1)."""
    op, index = proof.goal.op, unused("n", INT, proof.goal, *proof.scope.variables)
    sequence = proof.goal.args[0]
    plain = Lambda(index, _plain(sequence(index)))
    with proof.show(op(plain)):
        automatically(proof)
    with proof.show(asymptotics.Eventually(index, abs(sequence(index)) <= ONE * abs(plain(index)) ** ONE)):
        for_large(proof, index)
        _without_maximum(proof)
    proof.use(
        (rates.vanishes_below_power if op is vanishes else rates.order_one_below_power)(a=sequence, b=plain, r=1, c=1)
    )


def by_reciprocal(proof: Proof) -> None:
    """A sequence does not vanish if its reciprocal is bounded, and is not bounded if that vanishes."""
    assert proof.supposed is not None
    rate = proof.supposed.formula
    while rate.op is IMPLIES:
        with proof.show(rate.args[0]):
            at_each_index(proof)
        rate = rate.args[1]
    proof.have(rate)
    index = unused("n", INT, rate)
    if not (rate.op is vanishes and proof.attempt(partial(_against, rate, Lambda(index, _LARGE)))):
        _against(rate, Lambda(index, 1 / _plain(rate.args[0](index))), proof)


def _against(rate: Term, other: Term, proof: Proof) -> None:
    """By another sequence, whose product with that of the rate is at least 1."""
    index, sequence = unused("n", INT, rate), rate.args[0]
    with proof.show(asymptotics.Eventually(index, abs(sequence(index) * other(index)) >= 1)):
        for_large(proof, index, least=3)
        proof.use(powers.log_le_log(3, index))
        for factor in factors_of(proof.scope.normal(_plain(sequence(index)))):
            if factor.op is POW:
                use(proof, powers.power_le_power(x=1, y=factor.args[0], a=factor.args[1]))
        _without_maximum(proof)
    with proof.show((order_one if rate.op is vanishes else vanishes)(other)):
        automatically(proof)
    small, bounded = (sequence, other) if rate.op is vanishes else (other, sequence)
    proof.use(special_cases.not_reciprocal(a=small, b=bounded))
