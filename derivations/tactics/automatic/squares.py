"""Proving an inequality as a sum of squares times known signs: a Positivstellensatz certificate, checked exactly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from flint import fmpq, fmpq_mpoly_ctx

from derivations.tactics.automatic.combinations import Column, Premises, combination
from derivations.tactics.automatic.letters import RING, Polynomial, occurring, product, rational, total
from derivations.tactics.automatic.semidefinite import decomposition
from derivations.tactics.automatic.systems import Known, System, system_of
from derivations.tactics.automatic.toolkit import generic, identity, law, right
from derivations.tactics.claims import Script
from derivations.tactics.clock import tick
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import ONE, Term, variables
from derivations.trusted.terms.logic import Eq, Implies
from derivations.trusted.terms.scalars import LE, LT

MAX_SIGNS = 12
MAX_DEGREE = 16
MAX_SHOWN = 400
"""The size of the largest sum of squares that is shown as a step."""

Solver = Callable[..., list[tuple[fmpq, Column]] | None]
_p, _q, _whole = variables("p q whole")


def _times(first: Theorem, second: Theorem) -> Theorem:
    if right(first) is ONE or right(second) is ONE:
        return second if right(first) is ONE else first
    ops = first.conclusion.op, second.conclusion.op
    rule = Implies([ops[0](0, _p), ops[1](0, _q)], (Eq if Eq in ops else LE if LE in ops else LT)(0, _p * _q))
    return law(rule, {_p: right(first), _q: right(second)}, first, second)


class _Certificate:
    """The system in a ring of the letters that it uses, and the way back to theorems."""

    def __init__(self, system: System) -> None:
        self.system, self.one = system, kernel.arithmetic(LT(0, 1))
        self.zeros, self.signs = [*system.zeros, *system.roots.values()], system.signs[:MAX_SIGNS]
        used = occurring(system.target, *(known.polynomial for known in self.zeros + self.signs))
        if not used or system.target.total_degree() > MAX_DEGREE:
            raise ProofError("the polynomial is constant or too large")
        self.ring = fmpq_mpoly_ctx.get(("y", len(used)), "deglex")
        self.back = [RING.gen(index) for index in used]
        self.forth = [
            self.ring.gen(used.index(at)) if at in used else self.ring.constant(0) for at in range(RING.nvars())
        ]

    def _moved(self, known: Sequence[Known]) -> list[Polynomial]:
        return [one.polynomial.compose(*self.forth, ctx=self.ring) for one in known]

    def _part(self, column: Column) -> Theorem:
        """That the value of a column is zero, non-negative or positive."""
        root = self.system.letters.term(column.root.compose(*self.back, ctx=RING))
        if column.zero is not None:
            zero = self.zeros[column.zero].theorem
            return law(Implies(Eq(0, _p), Eq(0, _p * _q)), {_p: right(zero), _q: root}, zero)
        square = self.one if column.root.is_one() else law(_p**2 >= 0, {_p: root})
        return reduce(_times, [*(self.signs[index].theorem for index in column.factors), square])

    def by(self, proof: Proof, solver: Solver, power: int) -> None:
        """With the target multiplied by a power of the sum of the positive linear forms."""
        system, op = self.system, proof.goal.op
        linear = [one for one in self.signs if one.is_strict and one.polynomial.total_degree() == 1]
        if power and not linear:
            raise ProofError("there is nothing to multiply by")
        scale, polynomial = self.one, system.target
        if power:
            forms = [one.theorem for one in linear]
            scale = reduce(_times, [kernel.arithmetic(total(list(map(right, forms))) > 0, forms)] * power)
            polynomial *= sum((one.polynomial for one in linear), RING.constant(0)) ** power
        strict = frozenset(index for index, one in enumerate(self.signs) if one.is_strict)
        known = Premises(self._moved(self.signs), strict, self._moved(self.zeros))
        found = solver(polynomial.compose(*self.forth, ctx=self.ring), known, strict=op is LT)
        if found is None:
            raise ProofError("no sum of squares was found")
        parts = [self._part(column) for _, column in found]
        target, names = system.letters.term(system.target), generic(len(parts))
        weighted = [
            product([rational(weight)] * (weight != 1) + [x]) for (weight, _), x in zip(found, names, strict=True)
        ]
        given = [part.conclusion.op(0, name) for part, name in zip(parts, names, strict=True)]
        values = dict(zip(names, map(right, parts), strict=True))
        values[_whole] = target if scale is self.one else right(scale) * target
        theorem = law(Implies([*given, Eq(_whole, total(weighted))], op(0, _whole)), values, *parts)
        equation = identity(*theorem.conclusion.args[0].args)
        if equation.conclusion.size <= MAX_SHOWN:
            system.context.record(proof, equation)
        theorem = kernel.modus_ponens(theorem, equation)
        if scale is not self.one:
            theorem = law(Implies([_p > 0, op(0, _p * _q)], op(0, _q)), {_p: right(scale), _q: target}, scale, theorem)
        system.conclude(proof, theorem)


_NARROW, _WIDE = partial(combination, wide=False), partial(combination, wide=True)
ROUNDS: list[tuple[Solver, int]] = [
    (_NARROW, 0),
    (partial(decomposition, extra=0), 0),
    (_WIDE, 0),
    (_NARROW, 1),
    (partial(decomposition, extra=1), 0),
    (partial(decomposition, extra=0), 1),
    (partial(decomposition, extra=2), 0),
    (_WIDE, 1),
    (_NARROW, 2),
]


def by_squares(solver: Solver, power: int, proof: Proof) -> None:
    tick()
    _Certificate(system_of(proof)).by(proof, solver, power)


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    return (partial(by_squares, *round_) for round_ in ROUNDS if goal.op in (LE, LT))
