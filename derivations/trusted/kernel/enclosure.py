"""Rational bounds on a number without variables, from Arb's ball arithmetic."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from flint import arb, ctx, fmpq

from derivations.trusted.kernel.errors import KernelError
from derivations.trusted.terms.core import NUMBER, Operator, Term
from derivations.trusted.terms.functions import TABLE
from derivations.trusted.terms.scalars import ABS, ADD, DIV, MUL, NEG, POW, SUB, Max, Min

_KEPT_BITS = 48
_MAX_EXPONENT = 20_000

# Outside a function's domain Arb returns a ball that is not finite.
FUNCTIONS: dict[Operator, Callable[..., Any]] = {
    ADD: lambda *balls: sum(balls),
    MUL: lambda *balls: math.prod(balls),
    SUB: operator.sub,
    NEG: operator.neg,
    DIV: operator.truediv,
    POW: operator.pow,
    ABS: abs,
    Min: arb.min,
    Max: arb.max,
    **{op: row.ball for op, row in TABLE.items()},
}


@cache
def _ball(term: Term) -> Any:
    if term.op is NUMBER:
        return arb(fmpq(term.data.numerator, term.data.denominator))
    ball = FUNCTIONS[term.op](*map(_ball, term.args)) if term.op in FUNCTIONS else None
    if ball is None or not ball.is_finite():
        raise KernelError(f"cannot enclose {term}")
    return ball


def _rounded(end: Any, direction: Callable[[Fraction], int]) -> Fraction:
    mantissa, exponent = map(int, end.man_exp())
    if abs(exponent) > _MAX_EXPONENT:
        raise KernelError("the number is too large or too small to enclose")
    dropped = max(mantissa.bit_length() - _KEPT_BITS, 0)
    return direction(Fraction(mantissa, 2**dropped)) * Fraction(2) ** (exponent + dropped)


def enclose(term: Term) -> tuple[Fraction, Fraction]:
    """A lower and an upper bound."""
    with ctx.workprec(128):
        ball = _ball(term)
        return _rounded(ball.lower(), math.floor), _rounded(ball.upper(), math.ceil)
