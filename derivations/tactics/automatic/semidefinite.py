"""Sums of squares from a semidefinite program. Clarabel's answer is only a suggestion, which is made exact here.

Each product of known signs gets a basis of polynomials and a positive semidefinite Gram matrix. Rounding keeps a
matrix semidefinite only if it is definite, and a sharp inequality forces singular ones. So the bases are first cut
down (facial reduction): to polynomials that vanish at the zeros on a small grid, then by the kernels of the solutions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice, product
from math import prod
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat

from derivations.tactics import clock
from derivations.tactics.automatic.combinations import Column, Premises
from derivations.tactics.automatic.letters import Polynomial

MAX_BASIS = 36
MAX_ENTRIES = 1600
MAX_FACTORS = 3
MAX_POINTS = 2500
MAX_REDUCTIONS = 4

_GRID = [fmpq(0), fmpq(1), fmpq(-1), fmpq(2), fmpq(1, 2), fmpq(1, 3), fmpq(3)]
_MARGIN = fmpq(1, 2**14)  # by which a strict inequality is shown
_DEFINITE = 1e-6  # a least eigenvalue that survives rounding


class _Block(NamedTuple):
    factors: tuple[int, ...]
    weight: Polynomial
    basis: list[Polynomial]

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The upper triangle by columns, which is Clarabel's order."""
        return [(row, column) for column in range(len(self.basis)) for row in range(column + 1)]

    def orthogonal_to(self, vectors: Sequence[Sequence[fmpq]]) -> _Block:
        """With those combinations of the basis whose coefficients are orthogonal to the vectors."""
        if not vectors or not self.basis:
            return self
        rows, pivots = _echelon(fmpq_mat(vectors))
        basis = [
            one - sum(rows[row, at] * self.basis[pivot] for row, pivot in enumerate(pivots))
            for at, one in enumerate(self.basis)
            if at not in pivots
        ]
        return self._replace(basis=basis)


def _echelon(matrix: Any) -> tuple[Any, list[int]]:
    rows, rank = matrix.rref()
    pivots, column = [], 0
    for row in range(rank):
        while not rows[row, column]:
            column += 1
        pivots.append(column)
    return rows, pivots


def _divided(polynomial: Polynomial, zeros: Sequence[Polynomial]) -> tuple[list[Polynomial], Polynomial]:
    """The quotients by each zero, and a remainder that none divides further."""
    quotients, before = [polynomial * 0 for _ in zeros], None
    while before != polynomial:
        before = polynomial
        for at, zero in enumerate(zeros):
            more, polynomial = divmod(polynomial, zero)
            quotients[at] += more
    return quotients, polynomial


def _blocks(target: Polynomial, known: Premises, degree: int) -> Iterator[_Block]:
    ring, given = target.context(), [target, *known.signs, *known.zeros]
    homogeneous = all(len({sum(exponents) for exponents in one.monoms()}) == 1 for one in given)
    for count in range(MAX_FACTORS + 1):
        for factors in combinations(range(len(known.signs)), count):
            weight = prod((known.signs[at] for at in factors), start=ring.constant(1))
            room = degree - int(weight.total_degree())
            sizes = [size for size in range(room // 2 + 1) if 2 * size == room or not homogeneous]
            words = (word for size in sizes for word in combinations_with_replacement(ring.gens(), size))
            monomials = (prod(word, start=ring.constant(1)) for word in words)
            reduced = (one for one in monomials if _divided(one, known.zeros)[1] == one)
            yield _Block(factors, weight, list(islice(reduced, 2 * MAX_BASIS)))


def _zeros(target: Polynomial, known: Premises) -> list[tuple[fmpq, ...]] | None:
    """The points of the grid at which the inequality is sharp, or None if it fails at one."""
    count, found = target.context().nvars(), []
    for point in product(_GRID[: max(int(MAX_POINTS ** (1 / count)), 1)], repeat=count):
        value = target(*point)
        if value <= 0 and not any(one(*point) for one in known.zeros) and all(one(*point) >= 0 for one in known.signs):
            if value < 0:
                return None
            found.append(point)
    return found


def _equations(target: Polynomial, blocks: Sequence[_Block], zeros: Sequence[Polynomial]) -> Any:
    """A row for each monomial, a column for each entry of a Gram matrix, and the target's column last."""
    columns = [
        _divided((1 + (row != column)) * block.weight * block.basis[row] * block.basis[column], zeros)[1].to_dict()
        for block in blocks
        for row, column in block.cells
    ]
    columns.append(_divided(target, zeros)[1].to_dict())
    rows = {key: at for at, key in enumerate(dict.fromkeys(key for column in columns for key in column))}
    matrix = fmpq_mat(len(rows), len(columns))
    for at, column in enumerate(columns):
        for key, value in column.items():
            matrix[rows[key], at] = value
    return matrix


def _solved(equations: Any, blocks: Sequence[_Block]) -> tuple[float, Any] | None:
    """The entries that make the least eigenvalue as large as it can be, up to 1, and that eigenvalue."""
    import clarabel
    import numpy as np
    from scipy import sparse

    table, cells = equations.table(), [cell for block in blocks for cell in block.cells]
    dense = np.array([[float(x) if x else 0.0 for x in table[row]] for row in _echelon(equations.transpose())[1]])
    dense /= np.abs(dense[:, :-1]).max(axis=1, keepdims=True)
    diagonal = np.array([[float(row == column)] for row, column in cells])
    scaling = sparse.diags(np.where(diagonal[:, 0], -1, -(2**0.5)))
    matrix = sparse.bmat([[dense[:, :-1], None], [scaling, diagonal], [None, np.ones((1, 1))]], format="csc")
    wanted, size = np.concatenate([dense[:, -1], np.zeros(len(cells)), [1]]), len(cells) + 1
    cones = [clarabel.ZeroConeT(len(dense)), *(clarabel.PSDTriangleConeT(len(block.basis)) for block in blocks)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, 60, 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    cost = -np.eye(1, size, size - 1)[0]
    solver = clarabel.DefaultSolver(
        sparse.csc_matrix((size, size)), cost, matrix, wanted, [*cones, clarabel.NonnegativeConeT(1)], settings
    )
    solver.set_termination_callback(lambda _: clock.seconds_left() <= 0)
    solution = np.array(solver.solve().x)
    return (solution[-1], solution[:-1]) if np.isfinite(solution).all() else None


def _grams(blocks: Sequence[_Block], entries: Any) -> Iterator[list[list[Any]]]:
    values = iter(entries)
    for block in blocks:
        gram = [[0] * len(block.basis) for _ in block.basis]
        for row, column in block.cells:
            gram[row][column] = gram[column][row] = next(values)
        yield gram


def _nearby(value: float, tolerance: float) -> fmpq:
    """A fraction with a small denominator."""
    near = (Fraction(value).limit_denominator(limit) for limit in (1, 2, 4, 8, 16, 32, 100, 1000, 10**6))
    return fmpq(*next(one for one in near if abs(one - value) <= tolerance).as_integer_ratio())


def _kernels(blocks: Sequence[_Block], entries: Any) -> Iterator[list[list[fmpq]]]:
    """Rational vectors for the eigenvalues below the widest gap among the small ones."""
    import numpy as np
    from scipy.linalg import qr

    spectra = [np.linalg.eigh(np.array(gram)) for gram in _grams(blocks, entries)]
    sizes = np.sort(np.concatenate([values for values, _ in spectra]).clip(1e-9))
    gaps = [(high / low, low) for low, high in zip(sizes, [*sizes[1:], 1], strict=True) if low < 1e-3]
    gap, last = max(gaps, default=(1, 0))
    for values, vectors in spectra:
        null = vectors[:, values <= last].T
        if len(null):
            null = np.linalg.solve(null[:, qr(null, pivoting=True)[2][: len(null)]], null)
        yield [[_nearby(x, min(max(3 / gap**0.5, 1e-4), 0.03)) for x in row] for row in null]


def _squares(block: _Block, gram: list[list[fmpq]]) -> list[tuple[fmpq, Column]] | None:
    """By completing squares, if the matrix is positive semidefinite."""
    found = []
    for at, row in enumerate(gram):
        if row[at] < 0 or (not row[at] and any(row[at:])):
            return None
        if row[at]:
            root = sum(value * one for value, one in zip(row[at:], block.basis[at:], strict=True)) / row[at]
            found.append((row[at], Column(root, block.factors)))
            for below in gram[at + 1 :]:
                ratio = below[at] / row[at]
                below[at:] = [x - ratio * y for x, y in zip(below[at:], row[at:], strict=True)]
    return found


def _rounded(rows: Any, pivots: list[int], blocks: Sequence[_Block], entries: Any) -> list[tuple[fmpq, Column]] | None:
    """Round the free entries, and solve exactly for the others."""
    for denominator in (1, 12, 2**10, 2**20, 2**32):
        values = [fmpq(round(x * denominator), denominator) for x in entries]
        for pivot in pivots:
            values[pivot] = fmpq(0)
        rest = rows * fmpq_mat([[-value] for value in [*values, fmpq(-1)]])
        for row, pivot in enumerate(pivots):
            values[pivot] = rest[row, 0]
        parts = list(map(_squares, blocks, _grams(blocks, values)))
        if None not in parts:
            return [square for part in parts for square in part or ()]
    return None


def _search(target: Polynomial, known: Premises, blocks: list[_Block]) -> list[tuple[fmpq, Column]] | None:
    for _ in range(MAX_REDUCTIONS + 1):
        clock.tick()
        blocks = [block for block in blocks if block.basis]
        if not blocks or sum(len(block.cells) for block in blocks) > MAX_ENTRIES:
            return None
        equations = _equations(target, blocks, known.zeros)
        rows, pivots = _echelon(equations)
        solved = _solved(equations, blocks) if pivots and pivots[-1] < equations.ncols() - 1 else None
        if solved is None or solved[0] < -100 * _DEFINITE:
            return None
        found = _rounded(rows, pivots, blocks, solved[1])
        if found is not None or solved[0] > _DEFINITE:
            return found
        blocks = list(map(_Block.orthogonal_to, blocks, _kernels(blocks, solved[1])))
    return None


def decomposition(target: Polynomial, known: Premises, *, strict: bool, extra: int) -> list[tuple[fmpq, Column]] | None:
    """Columns with positive weights that add up to the target, of degree at most `extra` above its own."""
    margin = [(_MARGIN, Column(target.context().constant(1)))] * strict
    target -= _MARGIN * strict
    points = _zeros(target, known)
    if points is None or target.is_zero():
        return None
    scale, blocks = max(map(abs, target.coeffs())), []
    for block in _blocks(target, known, int(max(one.total_degree() for one in [target, *known.zeros])) + extra):
        sharp = [[one(*point) for one in block.basis] for point in points[:100] if block.weight(*point)]
        blocks.append(block.orthogonal_to(sharp))
    if max(len(block.basis) for block in blocks) > MAX_BASIS:
        return None
    found = _search(target / scale, known, blocks)
    if found is None:
        return None
    found = [(weight * scale, column) for weight, column in found]
    multiples = _divided(target - sum(weight * known.value(column) for weight, column in found), known.zeros)[0]
    return [*found, *margin, *((fmpq(1), Column(one, zero=at)) for at, one in enumerate(multiples) if one)]
