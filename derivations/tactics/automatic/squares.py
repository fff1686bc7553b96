"""Proving a polynomial or rational inequality as a sum of squares. The kernel checks each step."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce

from flint import fmpq, fmpq_mpoly_ctx

from derivations.tactics.automatic.combinations import Column, Known, Polynomial, combination
from derivations.tactics.claims import Script
from derivations.tactics.errors import ProofError
from derivations.tactics.proof import Proof
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.terms.core import NUMBER, ONE, REAL, VAR, Term, as_term, fits, number, variables
from derivations.trusted.terms.logic import AND, Eq, Implies, Not
from derivations.trusted.terms.scalars import ADD, DIV, LE, LT, MUL, NEG, POW, SUB

MAX_LETTERS = 14
MAX_SIGNS = 12
MAX_DEGREE = 16
MAX_TERMS = 1000
MAX_BITS = 200

_RING = fmpq_mpoly_ctx.get(("x", MAX_LETTERS), "lex")
_p, _q = variables("p q")
_SQUARE = _p**2 >= 0
_NONZERO_SQUARE = Implies(~Eq(_p, 0), _p * _p > 0)
_PRODUCT = Implies([_p >= 0, _q >= 0], _p * _q >= 0)
_POSITIVE_PRODUCT = Implies([_p > 0, _q > 0], _p * _q > 0)
_MULTIPLE = Implies(Eq(_p, 0), Eq(_p * _q, 0))
_CANCEL = {op: Implies([_p > 0, op(0, _p * _q)], op(0, _q)) for op in (LE, LT)}


class _TooLargeError(Exception):
    """The inequality is past the limits above."""


@cache
def _law(law: Term) -> Theorem:
    return kernel.arithmetic(law, nonlinear=True)


def _applied(law: Term, p: Term, q: Term, *premises: Theorem) -> Theorem:
    theorem = kernel.instantiate(_law(law), {_p: p, _q: q})
    for premise in premises:
        theorem = kernel.modus_ponens(theorem, kernel.arithmetic(theorem.conclusion.args[0], [premise]))
    return theorem


def _side(sign: Theorem) -> Term:
    """The t of 0 ≤ t or 0 < t."""
    return sign.conclusion.args[1]


def _times(first: Theorem, second: Theorem) -> Theorem:
    if _side(first) is ONE or _side(second) is ONE:
        return second if _side(first) is ONE else first
    law = _POSITIVE_PRODUCT if first.conclusion.op is second.conclusion.op is LT else _PRODUCT
    return _applied(law, _side(first), _side(second), first, second)


def _number(value: fmpq) -> Term:
    return number(int(value.p), int(value.q))


def _scaled(factor: Term, term: Term) -> Term:
    return term if factor is ONE else factor if term is ONE else factor * term


def _total(terms: list[Term]) -> Term:
    return ADD(*terms) if len(terms) > 1 else terms[0] if terms else as_term(0)


def _small(polynomial: Polynomial) -> Polynomial:
    long = any(value.height_bits() > MAX_BITS for value in polynomial.coeffs())
    if long or len(polynomial) > MAX_TERMS or polynomial.total_degree() > MAX_DEGREE:
        raise _TooLargeError
    return polynomial


def _is_comparison(formula: Term) -> bool:
    return formula.op in (LE, LT, Eq) and fits(formula.args[0].type, REAL)


class _Attempt:
    """Each part that is not a polynomial in others is a letter, and so is 1/d for each denominator d."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.letters: list[Term] = []
        self.signs: list[Theorem] = []
        self.zeros: list[Theorem] = []

    def shown(self, formula: Term) -> Theorem:
        theorem = self.proof.have(formula).theorem
        assert theorem is not None
        return theorem

    def nonzero(self, condition: Term) -> Theorem | None:
        """The ring rule's oracle, for x / x = 1."""
        if condition.op is Not:
            with suppress(ProofError):
                return self.shown(condition)
        return None

    def polynomial(self, term: Term) -> Polynomial:
        op, args = term.op, term.args
        if op is NUMBER:
            return _RING.constant(fmpq(term.data.numerator, term.data.denominator))
        if op in (ADD, SUB, NEG):
            parts = list(map(self.polynomial, args))
            return sum(parts) if op is ADD else sum(parts[:-1]) - parts[-1]
        if op is MUL or (op is POW and args[1].op is NUMBER and args[1].data in range(1, MAX_DEGREE + 1)):
            parts = list(map(self.polynomial, args)) if op is MUL else [self.polynomial(args[0])] * int(args[1].data)
            return reduce(lambda first, second: _small(first * second), parts)
        if op is DIV and args[1].op is NUMBER and args[1].data:
            return self.polynomial(args[0]) / self.polynomial(args[1])
        if op is DIV:
            self.polynomial(args[1])  # so that the letters of a denominator come before its own
            return self.polynomial(args[0]) * self.letter(DIV(1, args[1]))
        return self.letter(term)

    def letter(self, term: Term) -> Polynomial:
        if term not in self.letters:
            if len(self.letters) == MAX_LETTERS:
                raise _TooLargeError
            self.letters.append(term)
        return _RING.gen(self.letters.index(term))

    def term(self, polynomial: Polynomial) -> Term:
        plus, minus = list[Term](), list[Term]()
        for powers, value in polynomial.terms():
            factors = [one ** int(k) if k > 1 else one for one, k in zip(self.letters, powers, strict=False) if k]
            (plus if value > 0 else minus).append(_scaled(_number(abs(value)), reduce(MUL, factors or [ONE])))
        return _total(plus) - _total(minus) if minus else _total(plus)

    def learn(self, fact: Term) -> None:
        """Keep a comparison of polynomials as a sign or a zero."""
        if fact.op is AND:
            for part in fact.args:
                self.learn(part)
        elif _is_comparison(fact):
            gap = fact.args[1] if fact.args[0] is as_term(0) else fact.args[1] - fact.args[0]
            powers = self.polynomial(gap).degrees()
            used = [letter for letter, power in zip(self.letters, powers, strict=False) if power > 0]
            if used and all(letter.op is not DIV for letter in used):
                (self.zeros if fact.op is Eq else self.signs).append(
                    kernel.arithmetic(fact.op(0, gap), [self.shown(fact)])
                )

    def cleared(self, gap: Term) -> tuple[Polynomial, Theorem, list[Theorem]]:
        """A polynomial with no denominators, 0 < s, and zeros by which that polynomial differs from s times the gap."""
        target, scale = self.polynomial(gap), kernel.arithmetic(LT(0, 1))
        cofactors: list[tuple[Theorem, Polynomial]] = []
        for index, letter in reversed(list(enumerate(self.letters))):
            while letter.op is DIV and target.degrees()[index] > 0:
                below = letter.args[1]
                try:
                    sign = self.shown(below > 0)
                except ProofError:
                    sign = _applied(_NONZERO_SQUARE, below, below, self.shown(~Eq(below, 0)))
                factor = self.polynomial(_side(sign))
                zero = letter * below - 1
                cofactor = divmod(target, _RING.gen(index))[0] * (factor / self.polynomial(below))
                cofactors = [(one, _small(other * factor)) for one, other in cofactors]
                cofactors.append((self.shown(Eq(zero, 0)), cofactor))
                target, scale = _small(target * factor - cofactor * self.polynomial(zero)), _times(scale, sign)
        zeros = [_applied(_MULTIPLE, one.conclusion.args[0], self.term(other), one) for one, other in cofactors]
        return target, scale, zeros

    def part(self, column: Column) -> Theorem:
        """That the value of a column is zero, non-negative or positive."""
        root = self.term(column.root)
        if column.zero is not None:
            return _applied(_MULTIPLE, _side(self.zeros[column.zero]), root, self.zeros[column.zero])
        square = kernel.arithmetic(LT(0, 1)) if column.root.is_one() else _applied(_SQUARE, root, root)
        return reduce(_times, [*(self.signs[index] for index in column.factors), square])

    def prove(self, hypotheses: tuple[Term, ...]) -> Theorem | None:
        goal = self.proof.goal
        gap = goal.args[1] - goal.args[0]
        target, scale, zeros = self.cleared(gap)
        for hypothesis in hypotheses:
            self.learn(hypothesis)
        for letter in [letter for letter in self.letters if letter.op not in (VAR, DIV)]:
            with suppress(ProofError):
                self.learn(letter >= 0)
        signs = [self.polynomial(_side(sign)) for sign in self.signs[:MAX_SIGNS]]
        strict = frozenset(index for index in range(len(signs)) if self.signs[index].conclusion.op is LT)
        known = Known(signs, strict, [self.polynomial(_side(zero)) for zero in self.zeros])
        linear = [self.signs[index] for index in sorted(strict) if signs[index].total_degree() == 1]
        total = kernel.arithmetic(LT(0, reduce(ADD, map(_side, linear))), linear) if linear else None
        for power, wide in [(0, False), (0, True), *[(1, False), (1, True), (2, False)] * bool(linear)]:
            extra = reduce(_times, [total] * power if total else [], kernel.arithmetic(LT(0, 1)))
            raised = target * self.polynomial(_side(extra))
            found = combination(raised, known, strict=goal.op is LT, wide=wide)
            if found is None:
                continue
            parts = [(_number(weight), self.part(column)) for weight, column in found]
            for zero in zeros:
                parts.append((ONE, _applied(_MULTIPLE, zero.conclusion.args[0], _side(extra), zero)))
            return self.concluded(_times(scale, extra), gap, parts)
        return None

    def concluded(self, scale: Theorem, gap: Term, parts: list[tuple[Term, Theorem]]) -> Theorem:
        """The goal, given that a positive multiple of its gap is the weighted sum of the parts."""
        goal, whole = self.proof.goal, _side(scale) * gap
        terms = [_scaled(weight, one.conclusion.args[one.conclusion.op is not Eq]) for weight, one in parts]
        identity = kernel.ring(whole - _total(terms), self.nonzero)
        squares = [term for term, (_, one) in zip(terms, parts, strict=True) if one.conclusion.op is not Eq]
        equation = Eq(gap if _side(scale) is ONE else whole, _total(squares))
        self.proof.know(kernel.arithmetic(equation, [identity, *(one for _, one in parts)]))
        sign = kernel.arithmetic(goal.op(0, whole), [identity, *(one for _, one in parts)])
        return kernel.arithmetic(goal, [_applied(_CANCEL[goal.op], _side(scale), gap, scale, sign)])


def by_squares(proof: Proof, hypotheses: tuple[Term, ...]) -> bool:
    """Whether the goal is an inequality that has been shown as a sum of squares. If so, it is now a fact."""
    if proof.goal.op in (LE, LT):
        with suppress(ProofError, KernelError, ZeroDivisionError, _TooLargeError):
            theorem = _Attempt(proof).prove(hypotheses)
            if theorem is not None:
                proof.scope.add(theorem)
                return True
    return False


def scripts(goal: Term, given: tuple[Term, ...]) -> Iterator[Script]:
    def script(proof: Proof) -> None:
        if not by_squares(proof, given):
            raise ProofError("no sum of squares was found")

    return iter([script] * (goal.op in (LE, LT)))
