"""Derivatives, with proofs from the rules of differentiation."""

from __future__ import annotations

from functools import cache, reduce

from derivations.library import derivatives as laws
from derivations.library.derivatives import composed, plus, restated, rule
from derivations.tactics.derived import applied, flipped, forward
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.terms.calculus import has_slope
from derivations.trusted.terms.core import INT, NUMBER, ONE, ZERO, Lambda, Term, Var
from derivations.trusted.terms.functions import arctan, cos, erf, exp, log, normal_cdf, sin, tan
from derivations.trusted.terms.scalars import ADD, DIV, MUL, NEG, POW, SUB

MAX_POWER = 64
_X = Var("x")
_LAWS = {
    exp: (laws.slope_of_exp, None),
    log: (laws.slope_of_log, None),
    sin: (laws.sine_and_cosine, 0),
    cos: (laws.sine_and_cosine, 1),
    arctan: (laws.arctangent, 0),
    erf: (laws.error_function, 0),
}


@cache
def slope(term: Term, x: Term) -> Theorem:
    """That the term, as a function of x, has some slope at x. The hypotheses keep x inside each function's domain."""
    return restated(_slope(term, x), function=Lambda(x, term))


def _assuming(law: Theorem) -> Theorem:
    while law.conclusion.op.tag == "implies":
        law = kernel.modus_ponens(law, kernel.assume(law.conclusion.args[0]))
    return law


def _times(first: Theorem, second: Theorem) -> Theorem:
    (x, a, f), (_, b, g) = first.conclusion.args, second.conclusion.args
    return rule(laws.product_rule, first, second, x=x, a=a, b=b, f=f, g=g)


@cache
def _whole_power(n: int) -> Theorem:
    if n == 1:
        return _slope(_X, _X)
    if n < 0:
        theorem = composed(
            _assuming(rule(laws.slope_of_reciprocal, x=_X)), kernel.instantiate(_whole_power(-n), {_X: _X**-1})
        )
    else:
        theorem = _times(_whole_power(n // 2), _whole_power(n - n // 2))
    return restated(theorem, function=Lambda(_X, _X**n), slope=n * _X ** (n - 1))


def _outer(term: Term, x: Term) -> tuple[Theorem, Term]:
    """The slope of the outermost function at its argument, and that argument."""
    if term.op in _LAWS:
        claim, part = _LAWS[term.op]
        law = rule(claim, x=term.args[0])
        return _assuming(law if part is None else kernel.conjunct(law, part)), term.args[0]
    base, exponent = term.args if term.op is POW else (term, term)
    if x not in base.free:
        return _assuming(rule(laws.slope_of_exponential, x=exponent, b=base)), exponent
    if x in exponent.free:
        raise KernelError(f"there is no rule for the derivative of {term}")
    if exponent.op is NUMBER and exponent.type is INT and 0 < abs(exponent.data) <= MAX_POWER:
        return kernel.instantiate(_whole_power(int(exponent.data)), {_X: base}), base
    return _assuming(rule(laws.slope_of_power, x=base, a=exponent)), base


@cache
def _slope(term: Term, x: Term) -> Theorem:
    """The same for a function that has the same normal form."""
    op, args = term.op, term.args
    if x not in term.free:
        return rule(laws.slope_of_constant, x=x, c=term)
    if op is POW and args[1] is ZERO:
        return _slope(ONE, x)
    if term is x:
        return rule(laws.slope_of_identity, x=x)
    if op in (ADD, MUL):
        return reduce(plus if op is ADD else _times, [_slope(arg, x) for arg in args])
    if op in (SUB, NEG, DIV):
        return _slope(args[0] * args[1] ** -1 if op is DIV else args[0] + -args[1] if op is SUB else -ONE * args[0], x)
    if op in (tan, normal_cdf):
        meaning = flipped(kernel.unfold(Lambda(x, term), [op]))
        inside = slope(meaning.conclusion.args[0](x), x)
        return forward(applied(lambda hole: has_slope(*inside.conclusion.args[:2], hole), meaning), inside)
    outer, argument = _outer(term, x)
    return composed(slope(argument, x), outer)
