"""What the reader and the printer agree on: how types settle the meaning of arithmetic, and the shapes of ranges."""

from __future__ import annotations

from derivations.trusted.notation.setting import OMEGA, OUTCOME
from derivations.trusted.terms.core import HALF, INT, NUMBER, ONE, REAL, Fun, Lambda, Mat, Term, TermError, fits, opened
from derivations.trusted.terms.definedness import has_value
from derivations.trusted.terms.logic import AND
from derivations.trusted.terms.matrices import MATMUL, SCALE, TRANSPOSE, dot, identity, inv, matrix_sqrt
from derivations.trusted.terms.probability import EXPECTATION, INTEGRABLE
from derivations.trusted.terms.scalars import ADD, DIV, LE, MUL, NEG, SUB, SUM, SUP, bounded
from derivations.trusted.terms.signatures import Definition

MAX_POWER = 20
"""The highest power of a matrix, which is written out as a product."""


def is_number(term: Term) -> bool:
    return fits(term.type, REAL)


def is_matrix(term: Term) -> bool:
    return term.type.op is Mat


def is_vector(term: Term) -> bool:
    return is_matrix(term) and term.cols is ONE


def is_random(type_: Term) -> bool:
    return type_.op is Fun and type_.args[0] is OMEGA and type_.args[1].op is not Fun


def arity(type_: Term) -> int:
    return 1 + arity(type_.args[1]) if type_.op is Fun else 0


def at_outcome(term: Term) -> Term:
    """A random variable stands for its value at ω."""
    return term(OUTCOME) if is_random(term.type) else term


def has_product(term: Term) -> bool:
    """Whether a matrix is, or is made of, a product of matrices."""
    return term.op is MATMUL or (term.op in (ADD, SUB, NEG, SCALE, inv) and any(map(has_product, term.args)))


def as_number(term: Term) -> Term:
    """A 1 × 1 matrix, such as uᵀ A v, as its one entry. Any other term is returned as it is."""
    if not is_vector(term) or term.rows is not ONE:
        return term
    if term.op in (ADD, SUB, NEG):
        return term.op(*map(as_number, term.args))
    if term.op is SCALE:
        return term.args[0] * as_number(term.args[1])
    if term.op is inv:
        return 1 / as_number(term.args[0])
    if term.op is SUM:
        index, value = opened(term.args[2])
        return SUM(*term.args[:2], Lambda(index, as_number(value)))
    return _inner(*term.args) if term.op is MATMUL else term[1]


def _inner(row: Term, column: Term) -> Term:
    if row.op is MATMUL:
        return _inner(row.args[0], row.args[1] @ column)
    if row.op is SCALE:
        return row.args[0] * _inner(row.args[1], column)
    return dot(row.args[0] if row.op is TRANSPOSE else row.T, column)


def alike(terms: list[Term]) -> list[Term]:
    """The operands of a sum or an equation: if one is a number, so is each 1 × 1 matrix."""
    return list(map(as_number, terms)) if any(map(is_number, terms)) else terms


def times(left: Term, right: Term, sign: str) -> Term:
    if is_matrix(left) and is_matrix(right):
        if left.cols is right.rows:
            return left @ right
        left, right = as_number(left), as_number(right)
    if not (is_matrix(left) and is_matrix(right)):
        return left * right
    if sign == "·" and is_vector(left) and left.type is right.type:
        return dot(left, right)
    raise TermError(f"{left}, in {left.type}, cannot multiply {right}, in {right.type}")


def matrix_power(base: Term, exponent: Term) -> Term:
    if (
        exponent.op is not NUMBER
        or abs(exponent.data) > MAX_POWER
        or not (exponent.type is INT or abs(exponent.data) == HALF.data)
    ):
        raise TermError(
            f"a power of the matrix {base} must be 1/2, −1/2 or an integer from −{MAX_POWER} to {MAX_POWER}"
        )
    if base.rows is not base.cols:
        raise TermError(f"{base}, in {base.type}, is not square, and has no power or inverse")
    if exponent.data < 0:
        return inv(matrix_power(base, -exponent))
    if exponent is HALF:
        return matrix_sqrt(base)
    result = base if exponent.data else identity(base.rows)
    for _ in range(int(exponent.data) - 1):
        result = result @ base
    return result


def is_interval(variable: Term, where: Term) -> bool:
    """Whether a condition is low ≤ variable ≤ high, for an integer between integers."""
    if variable.type is not INT or where.op is not AND or [part.op for part in where.args] != [LE, LE]:
        return False
    (low, first), (second, high) = (part.args for part in where.args)
    return first is variable is second and variable not in low.free | high.free and low.type is INT is high.type


def trails(variable: Term, body: Term) -> bool:
    """Whether the last factor of a body lacks the index, so that a reader might take it to stand outside."""
    return body.op in (MUL, DIV) and variable not in body.args[-1].free


def existence(term: Term) -> Term | None:
    """The formula that says that a supremum, an expectation or a defined quantity is finite."""
    if term.op is SUP or term.op is EXPECTATION:
        return (bounded if term.op is SUP else INTEGRABLE)(*term.args)
    return has_value(term.op, term.args) if isinstance(term.op, Definition) else None
