"""Cones spanned by independent vertices. A polynomial whose coefficients in the weights are positive is positive there.

Splitting an edge is the substitution a = b + u of a proof by cases on the order of the variables.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice
from math import isqrt
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx

from derivations.tactics.automatic.letters import RING, Letters, Polynomial, rational, total, written
from derivations.tactics.automatic.systems import Known
from derivations.tactics.automatic.toolkit import generic, identity, restated, right
from derivations.tactics.clock import tick
from derivations.tactics.derived import chained, flipped
from derivations.tactics.errors import ProofError
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import Operator, Term, substitute
from derivations.trusted.terms.logic import Not

MAX_BASES = 200
MAX_COVERED = 20


@dataclass
class Cone:
    """The points at which the `weights` are not negative. `bounds` are the known linear signs."""

    letters: Letters
    bounds: Sequence[Known]
    weights: Sequence[Term]
    images: Sequence[Polynomial]  # the parent's weights, or else the letters, in terms of these weights
    vertices: Sequence[Sequence[fmpq]]  # in the weights of the first cone
    parent: Cone | None = None
    change: Sequence[Term] = ()  # these weights in terms of the parent's, which are written as generic variables
    cases: tuple[Term, ...] = ()
    _forms: dict[str, Polynomial] = field(default_factory=dict)
    _equations: dict[str, Theorem] = field(default_factory=dict)

    @property
    def ring(self) -> Any:
        return self.images[0].context()

    def form(self, polynomial: Polynomial) -> Polynomial:
        """A homogeneous polynomial in terms of the weights."""
        key = repr(polynomial)
        if key not in self._forms:
            tick()
            outer = self.parent.form(polynomial) if self.parent else polynomial
            self._forms[key] = outer.compose(*self.images, ctx=self.ring)
        return self._forms[key]

    def values(self, linear: Polynomial) -> list[fmpq]:
        """At each vertex."""
        form = self.form(linear)
        return [form.derivative(index)(*[fmpq(0)] * len(self.weights)) for index in range(len(self.weights))]

    def sign(self, polynomial: Polynomial, *, strict: bool) -> int:
        """1 or -1 if the coefficients show the sign, and else 0."""
        for sign in (1, -1):
            found = _covered(sign * self.form(polynomial))
            if found is not None and (not strict or self._is_nowhere_zero(found[0])):
                return sign
        return 0

    def _is_nowhere_zero(self, form: Polynomial) -> bool:
        supports = {frozenset(index for index, k in enumerate(exponents) if k) for exponents in form.monoms()}
        return all(any(support <= face for support in supports) for face in self._faces)

    @cached_property
    def _faces(self) -> list[frozenset[int]]:
        """The sets of weights that can be the positive ones, given the strict bounds."""
        strict, count = [self.values(one.polynomial) for one in self.bounds if one.is_strict], len(self.weights)
        faces = (face for size in range(count + 1) for face in combinations(range(count), size))
        return [frozenset(face) for face in faces if all(any(row[at] > 0 for at in face) for row in strict)]

    def halves(self, first: int, second: int, a: fmpq, b: fmpq) -> tuple[Term, Cone, Cone]:
        """Split at a times one vertex plus b times another: a case, the half with the second, and the other half."""
        case = _times(1 / a, self.weights[first]) <= _times(1 / b, self.weights[second])
        return case, self._half(first, second, a, b, case), self._half(second, first, b, a, Not(case))

    def _half(self, lost: int, kept: int, a: fmpq, b: fmpq, case: Term) -> Cone:
        names, images, vertices = generic(len(self.weights)), list(self.ring.gens()), list(self.vertices)
        change = list(names)
        change[lost], change[kept] = _times(1 / a, names[lost]), names[kept] - _times(b / a, names[lost])
        images[lost], images[kept] = a * images[lost], images[kept] + b * images[lost]
        vertices[lost] = [a * x + b * y for x, y in zip(vertices[lost], vertices[kept], strict=True)]
        weights = [substitute(one, dict(zip(names, self.weights, strict=True))) for one in change]
        return Cone(self.letters, self.bounds, weights, images, vertices, self, change, (*self.cases, case))

    @cached_property
    def premises(self) -> list[Theorem]:
        return [*(one.theorem for one in self.bounds), *map(kernel.assume, self.cases)]

    def equation(self, polynomial: Polynomial) -> Theorem:
        """⊢ polynomial = its form in the weights."""
        key, form = repr(polynomial), self.form(polynomial)
        if key not in self._equations:
            if self.parent is None:
                self._equations[key] = identity(self.letters.term(polynomial), written(form, self.weights))
            else:
                names = generic(len(self.weights))
                step = identity(written(self.parent.form(polynomial), names), written(form, self.change))
                step = kernel.instantiate(step, dict(zip(names, self.parent.weights, strict=True)))
                self._equations[key] = chained(self.parent.equation(polynomial), step)
        return self._equations[key]

    def compared(self, polynomial: Polynomial, op: Operator) -> Theorem:
        """That a polynomial whose coefficients are positive here exceeds 0, or is at least 0."""
        equation, covered = self.equation(polynomial), _covered(self.form(polynomial))
        assert covered is not None
        if covered[1]:
            names, (rest, squares) = generic(len(self.weights)), covered
            parts = [written(rest, names), *(written(g, names) * written(root, names) ** 2 for g, root in squares)]
            step = identity(written(self.form(polynomial), names), total(parts))
            equation = chained(equation, kernel.instantiate(step, dict(zip(names, self.weights, strict=True))))
        return restated(kernel.arithmetic(op(0, right(equation)), self.premises), flipped(equation))


def _covered(form: Polynomial) -> tuple[Polynomial, list[tuple[Polynomial, Polynomial]]] | None:
    """The form as a polynomial with no negative coefficient, plus terms g r² in which g is a monomial.

    Each negative term is set against two positive ones whose geometric mean it is.
    """
    negative = sum(value < 0 for value in form.coeffs())
    if not negative or negative > min(MAX_COVERED, len(form) // 2):
        return None if negative else (form, [])
    ring, squares = form.context(), []
    terms = {tuple(map(int, exponents)): value for exponents, value in form.terms()}
    for middle in [exponents for exponents, value in terms.items() if value < 0]:
        mirrored = (
            (one, tuple(2 * m - k for m, k in zip(middle, one, strict=True))) for one in terms if terms[one] > 0
        )
        pairs = [(terms[one] * terms.get(other, 0), one, other) for one, other in mirrored]
        size, first, second = max(pairs, default=(0, middle, middle))
        if 4 * size < terms[middle] ** 2:
            return None
        half, ideal = -terms[middle] / 2, terms[first] / terms[second]
        shift = 2 ** max(8 + (ideal.q.bit_length() - ideal.p.bit_length()) // 2, 0)
        near = fmpq(isqrt(int((ideal * shift**2).floor())), shift)
        ratio = min(max(near, half / terms[second]), terms[first] / half)
        terms |= {middle: fmpq(0), first: terms[first] - half * ratio, second: terms[second] - half / ratio}
        common = tuple(map(min, first, second))
        x, y = (
            ring.from_dict({tuple((k - c) // 2 for k, c in zip(one, common, strict=True)): 1})
            for one in (first, second)
        )
        squares.append((ring.from_dict({common: half / ratio}), ratio * x - y))
    return ring.from_dict(terms), squares


def _times(value: fmpq, term: Term) -> Term:
    return term if value == 1 else rational(value) * term


def _rows(bounds: Sequence[Known], positions: Sequence[int]) -> list[list[fmpq]]:
    origin = [fmpq(0)] * RING.nvars()
    return [[one.polynomial.derivative(index)(*origin) for index in positions] for one in bounds]


def unbounded(bounds: Sequence[Known], positions: Sequence[int]) -> Iterator[int]:
    """Letters whose signs, with the bounds, would span the space."""
    rows = _rows(bounds, positions)
    for index in positions:
        unit = [fmpq(int(other == index)) for other in positions]
        if not rows or fmpq_mat([*rows, unit]).rank() > fmpq_mat(rows).rank():
            rows.append(unit)
            yield index


def enclosing(letters: Letters, bounds: Sequence[Known], positions: Sequence[int]) -> Cone:
    """The cone of as many bounds as there are letters, chosen so that few of the others cut it."""
    rows, size = _rows(bounds, positions), len(positions)
    candidates = []
    for chosen in islice(combinations(reversed(range(len(rows))), size), MAX_BASES):
        if (matrix := fmpq_mat([rows[at] for at in chosen])).det():
            candidates.append((sum(value < 0 for value in (fmpq_mat(rows) * matrix.inv()).entries()), chosen, matrix))
    if not candidates:
        raise ProofError("the bounds span no cone")
    _, chosen, matrix = min(candidates, key=lambda candidate: candidate[0])
    ring, inverse = fmpq_mpoly_ctx.get(("u", size), "lex"), matrix.inv()
    images = [ring.constant(0)] * RING.nvars()
    for row, index in enumerate(positions):
        images[index] = sum((inverse[row, column] * ring.gen(column) for column in range(size)), ring.constant(0))
    vertices = [[fmpq(int(row == column)) for column in range(size)] for row in range(size)]
    return Cone(letters, bounds, [right(bounds[at].theorem) for at in chosen], images, vertices)
