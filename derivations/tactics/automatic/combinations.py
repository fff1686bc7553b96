"""Writing a polynomial as a sum of squares times known signs, by linear programming. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice
from math import prod
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from derivations.tactics.automatic.letters import Polynomial

MAX_COLUMNS = 6000
MAX_FACTORS = 4
_PAIRS = [(1,), (1, -1), (1, 1)]
_WIDER = [(1, -2), (2, -1), (1, 1, -2), (1, -2, 1), (-2, 1, 1), (1, 1, -1, -1), (1, -1, 1, -1), (1, -1, -1, 1)]


class Column(NamedTuple):
    """The product of the signs at `factors` and the square of `root`; or else `root` times the zero at `zero`."""

    root: Polynomial
    factors: tuple[int, ...] = ()
    zero: int | None = None


class Premises(NamedTuple):
    """Polynomials that are at least 0, the positions of those that exceed 0, and polynomials that equal 0."""

    signs: Sequence[Polynomial]
    strict: frozenset[int]
    zeros: Sequence[Polynomial]

    def value(self, column: Column) -> Polynomial:
        if column.zero is not None:
            return column.root * self.zeros[column.zero]
        return prod((self.signs[index] for index in column.factors), start=column.root**2)

    def is_positive(self, column: Column) -> bool:
        return column.zero is None and column.root.is_one() and self.strict.issuperset(column.factors)


def _columns(target: Polynomial, known: Premises, *, wide: bool) -> Iterator[Column]:
    given, context = [target, *known.signs, *known.zeros], target.context()
    letters = [letter for index, letter in enumerate(context.gens()) if any(one.degrees()[index] > 0 for one in given)]
    homogeneous = all(len({sum(powers) for powers in one.monoms()}) == 1 for one in given)
    degree = int(max(one.total_degree() for one in [target, *known.zeros]))

    def monomials(room: int, step: int) -> list[Polynomial]:
        sizes = [size for size in range(room // step + 1) if size * step == room or not homogeneous]
        words = (word for size in sizes for word in combinations_with_replacement(letters, size))
        return [prod(word, start=context.constant(1)) for word in islice(words, MAX_COLUMNS)]

    for index, zero in enumerate(known.zeros):
        for monomial in monomials(degree - int(zero.total_degree()), 1):
            yield from (Column(monomial, zero=index), Column(-monomial, zero=index))
    bases = [
        (factors, monomials(degree - sum(int(known.signs[index].total_degree()) for index in factors), 2))
        for count in range(MAX_FACTORS + 1)
        for factors in combinations(range(len(known.signs)), count)
    ]
    for weights in _PAIRS + _WIDER * wide:
        for factors, basis in bases:
            for chosen in combinations(basis, len(weights)):
                yield Column(sum(weight * one for weight, one in zip(weights, chosen, strict=True)), factors)


def _solved(vectors: Sequence[dict[object, fmpq]]) -> dict[int, fmpq] | None:
    """Exact positive weights under which the vectors add up to 1 at the key None, and to 0 at every other."""
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    if any(abs(value) > 10**300 for vector in vectors for value in vector.values()):
        return None  # the linear program works in floating point
    rows: dict[object, int] = {None: 0}
    cells = [
        (float(value), rows.setdefault(key, len(rows)), column)
        for column, vector in enumerate(vectors)
        for key, value in vector.items()
    ]
    values, *where = zip(*cells, strict=True)
    matrix = coo_array((values, tuple(where)), shape=(len(rows), len(vectors)))
    wanted = [int(key is None) for key in rows]
    found = linprog([1] * len(vectors), A_eq=matrix, b_eq=wanted, method="highs-ds", options={"maxiter": 3000})
    if not found.success:
        return None
    used = [column for column, weight in enumerate(found.x) if weight > 1e-11]
    system = fmpq_mat([[*(vectors[column].get(key, 0) for column in used), int(key is None)] for key in rows])
    reduced, rank = system.rref()
    if rank != len(used) or any(reduced[row, row] != 1 or reduced[row, rank] < 0 for row in range(rank)):
        return None
    return {column: reduced[row, rank] for row, column in enumerate(used) if reduced[row, rank]}


def combination(target: Polynomial, known: Premises, *, strict: bool, wide: bool) -> list[tuple[fmpq, Column]] | None:
    """Columns with positive weights that add up to the target. If `strict`, one of them is positive."""
    columns = list(islice(_columns(target, known, wide=wide), MAX_COLUMNS))
    vectors = [known.value(one).to_dict() | {None: int(strict and known.is_positive(one))} for one in columns]
    weights = _solved([*vectors, (-target).to_dict() | {None: int(not strict)}])
    if weights is None or len(columns) not in weights:
        return None
    scale = weights.pop(len(columns))
    return [(weight / scale, columns[index]) for index, weight in weights.items()]
