"""Derivatives, with proofs from the rules of differentiation."""

from __future__ import annotations

from functools import cache, reduce

from derivations.library import derivatives as laws
from derivations.library import limits
from derivations.library.derivatives import composed, plus, restated, rule
from derivations.tactics.derived import applied, closed, flipped, forward, unused
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.polynomials import order
from derivations.trusted.terms.calculus import DERIVATIVE, has_slope
from derivations.trusted.terms.core import INT, NUMBER, ONE, REAL, ZERO, Lambda, Term, Var
from derivations.trusted.terms.functions import arctan, cos, erf, exp, log, normal_cdf, sin, tan
from derivations.trusted.terms.scalars import ADD, DIV, LT, MUL, NEG, POW, SUB

MAX_POWER = 64
_X, _Y = Var("x"), Var("y")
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


def derivative(term: Term) -> Theorem:
    """⊢ a derivative = a formula, with hypotheses as for `slope`."""
    point, function = term.args
    x = unused("_x", REAL, term)
    theorem = slope(function(x), x)
    law = rule(limits.derivative_is_slope, theorem, x=x, a=theorem.conclusion.args[1], f=function)
    return kernel.instantiate(law, {x: point})


def nearby(theorem: Theorem, x: Term) -> Theorem:
    """That a theorem holds near x. Its hypotheses on x must be those of `slope`, which persist by continuity."""
    conditions = sorted((one for one in theorem.hypotheses if x in one.free), key=order)
    general = closed(theorem, [x], conditions)
    result = rule(limits.near_if_always, general, x=x, P=general.conclusion.args[0])
    for condition in conditions:
        is_sign = condition.op is LT
        moving = slope(condition.args[1] if is_sign else condition.args[0].args[0], x)
        law = limits.stays_positive if is_sign else limits.stays_nonzero
        stays = _assuming(rule(law, moving, x=x, a=moving.conclusion.args[1], f=moving.conclusion.args[2]))
        premise, rest = (Lambda(x, part) for part in result.conclusion.args[1](x).args)
        result = rule(limits.near_if_implied, result, stays, x=x, P=premise, Q=rest)
    return result


def _locally(equation: Theorem, x: Term) -> Theorem:
    """The slope of the right side of an equation, from that of the left."""
    known = slope(equation.conclusion.args[0], x)
    (_, a, f), g = known.conclusion.args, Lambda(x, equation.conclusion.args[1])
    return rule(laws.slope_is_local, known, nearby(equation, x), x=x, a=a, f=f, g=g)


@cache
def _exponential() -> Theorem:
    """x > 0 ⊢ exp(y log x) = x^y."""
    signs = {sign: kernel.arithmetic(sign, [kernel.assume(_X > 0)]) for sign in (_X > 0, _X >= 0)}
    return kernel.ring(exp(_Y * log(_X)), signs.get)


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
    if term.op is POW and x not in base.free:
        return _assuming(rule(laws.slope_of_exponential, x=exponent, b=base)), exponent
    if term.op is not POW:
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
    if op is DERIVATIVE:
        return _locally(flipped(derivative(term)), x)
    if op is POW and x in args[0].free & args[1].free:
        return _locally(kernel.instantiate(_exponential(), {_X: args[0], _Y: args[1]}), x)
    outer, argument = _outer(term, x)
    return composed(slope(argument, x), outer)
