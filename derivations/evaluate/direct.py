"""The value of one term at Python and NumPy values."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from numbers import Rational
from typing import Literal

import numpy as np
from flint import ctx, fmpq

from derivations.evaluate.floats import Floats
from derivations.evaluate.precise import Precise
from derivations.trusted.evaluate.certificates import PRECISIONS
from derivations.trusted.evaluate.interpreter import Interpreter
from derivations.trusted.evaluate.numbers import Numbers
from derivations.trusted.evaluate.points import BadPoint, read, read_type
from derivations.trusted.evaluate.rigorous import Rigorous
from derivations.trusted.evaluate.scopes import Scope
from derivations.trusted.evaluate.values import Space, Undefined, Value, atoms_by
from derivations.trusted.terms.core import (
    BOOL,
    INT,
    REAL,
    TYPE,
    VAR,
    Events,
    Fun,
    Mat,
    Measure,
    Set,
    Term,
    free_variables,
)
from derivations.trusted.terms.stack import roomy

KINDS = {"rigorous": Rigorous, "float": Floats, "mpmath": Precise}


def _exact(x: Value) -> Fraction:
    return Fraction(int(x.numerator), int(x.denominator)) if isinstance(x, Rational) else Fraction(float(x))


def _given(value: Value, space: Space, numbers: Numbers) -> Value:
    former, args = space
    if former is Fun and not isinstance(value, Mapping):  # a mapping is a table, as in a stored point
        return lambda point: (
            numbers.lookup(lambda key: _given(value(key), args[1], numbers), point, lambda: args[1])
            if args[0].former not in (REAL.op, Mat)
            else _given(value(point), args[1], numbers)
        )
    if former is Mat:
        array = np.asarray(value, object)
        if array.shape != args and (*array.shape, 1) != args:
            raise BadPoint(f"the shape is {array.shape}, not {args}")
        return numbers.build([numbers.number(_exact(x)) for x in array.flat], *args)
    if former is REAL.op:
        return numbers.number(_exact(value))
    if former is Measure and not isinstance(value, Mapping):
        atoms = atoms_by(range(1, len(value) + 1), lambda point: point)
        value = {"weights": [str(_exact(x)) for x in value], "events": list(map(list, atoms))}
    elif former is Set or former is Events:
        value = [list(x) if former is Events else int(x) for x in value]
    return read(value.item() if isinstance(value, np.generic) else value, space, numbers)


def _dimensions(values: Mapping[Term, Value]) -> dict[Term, Value]:
    """The dimensions that the shapes of the given arrays show."""
    return {
        dimension: size
        for variable, value in values.items()
        if variable.type.op is Mat
        for dimension, size in zip(variable.type.args, np.shape(value), strict=False)
        if dimension.op is VAR
    }


def _result(value: Value, type_: Term, numbers: Numbers) -> Value:
    if isinstance(numbers, Floats) and (type_ in (BOOL, INT, REAL) or type_.op is Mat):
        if not numbers.decided(numbers.has_value(value, matrix=type_.op is Mat)):
            raise Undefined("it is undefined here, or the floats overflowed")
        if type_.op is not Mat:
            return numbers.decided(value) if type_ is BOOL else float(np.ravel(value)[0])
    if type_.op is Mat:
        matrix = (
            value.reshape(value.shape[-2:])
            if isinstance(numbers, Floats)
            else np.frompyfunc(lambda x: _result(x, REAL, numbers), 1, 1)(value)
        )
        return matrix[:, 0] if type_.args[1].data == 1 else matrix
    return Fraction(int(value.p), int(value.q)) if type(value) is fmpq else value


@roomy
def evaluate(
    term: Term,
    values: Mapping[Term, Value] | None = None,
    *,
    numbers: Literal["rigorous", "float", "mpmath"] = "rigorous",
) -> Value:
    """The value of a term. Raises `Undefined` if it has none, and `Undecided` if it cannot be computed.

    Give a number for a scalar, an array for a vector or a matrix (its dimensions are read off), indices from 1 for a
    set, a one-argument callable for a function, a size for a type variable, and a list of weights for a measure.
    A rigorous result is an `int`, a `Fraction` or an Arb ball; a rigorous formula is True, False or None.

    >>> from derivations.terms import Var, Vec, norm, INT
    >>> v = Var("v", Vec(Var("p", INT)))
    >>> evaluate(norm(v) / 2, {v: [3, 4]})
    Fraction(5, 2)
    """
    if numbers not in KINDS:
        raise ValueError(f"numbers must be one of {', '.join(KINDS)}, not {numbers!r}")
    kind = KINDS[numbers]()  # type: ignore[abstract]
    run, scope = Interpreter(kind), Scope({})
    values = _dimensions(values or {}) | dict(values or {})
    with np.errstate(all="ignore"), ctx.workprec(PRECISIONS[0]):
        for variable in free_variables(term):
            if variable not in values:
                raise BadPoint(f"no value is given for {variable}")
            try:
                if variable.type is TYPE:
                    scope.known[variable] = read_type(values[variable])
                else:
                    scope.known[variable] = _given(values[variable], run.value(variable.type, scope), kind)
            except (TypeError, ValueError, OverflowError) as error:
                raise BadPoint(f"the value for {variable} is not of type {variable.type}: {error}") from error
        return _result(run.value(term, scope), term.type, kind)
