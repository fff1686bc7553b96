"""Finding values for the unknowns of a pattern, whose names start with "?".

Parts without unknowns are compared by their normal forms. An unknown function applied to bound variables matches
any term. A match is only a guess at a useful instance, and the kernel checks whatever is done with it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, reduce
from typing import TypeAlias

from derivations.tactics.derived import unused
from derivations.trusted.terms.core import (
    APPLY,
    LAMBDA,
    ONE,
    TYPE,
    VAR,
    Fun,
    Lambda,
    Term,
    TermError,
    fits,
    opened,
    rebuild,
    substitute,
)
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.matrices import MATMUL
from derivations.trusted.terms.scalars import ADD, DIV, MUL, NEG, SUB

Binding: TypeAlias = dict[str, Term]
Pairs: TypeAlias = tuple[tuple[Term, Term], ...]
_STEPS_PER_NODE = 100  # of a pattern, since guesses can branch without end


@cache
def unknowns(term: Term) -> frozenset[str]:
    return frozenset(v.data for v in term.free if isinstance(v.data, str) and v.data.startswith("?"))


def values(term: Term, binding: Binding) -> dict[Term, Term]:
    return {variable: binding[variable.data] for variable in term.free if variable.data in binding}


@cache
def _substituted(pattern: Term, items: frozenset[tuple[Term, Term]]) -> Term:
    return substitute(pattern, dict(items))


def filled(pattern: Term, binding: Binding) -> Term:
    """The pattern with the values found so far."""
    known = values(pattern, binding)
    return _substituted(pattern, frozenset(known.items())) if known else pattern


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with every occurrence of a subterm exchanged."""
    if term is old:
        return new
    if term.size <= old.size or not old.free <= term.free:
        return term
    if term.op is LAMBDA:
        variable, body = opened(term, old, new)
        return Lambda(variable, replaced(body, old, new))
    return rebuild(term, [replaced(arg, old, new) for arg in term.args])


def spine(term: Term) -> tuple[Term, list[Term]]:
    """f and [a, b], of f(a, b)."""
    args: list[Term] = []
    while term.op is APPLY:
        term, args = term.args[0], [term.args[1], *args]
    return term, args


def factors_of(term: Term) -> list[Term]:
    if term.op is DIV and term.args[0] is not ONE:
        return [*factors_of(term.args[0]), 1 / term.args[1]]
    return [factor for arg in term.args for factor in factors_of(arg)] if term.op is MUL else [term]


def _views(pattern: Term, term: Term, bound: frozenset[Term]) -> Iterator[tuple[Term, ...]]:
    """Ways to read the term as the pattern's operator on some arguments."""
    op, args = pattern.op, term.args
    if op in (ADD, MUL) and len(pattern.args) == 2:
        if term.op is op:
            halves = (op(*args[:-1]) if len(args) > 2 else args[0], args[-1])
        elif (op, term.op) in ((ADD, SUB), (MUL, DIV)) and (op is ADD or args[0] is not ONE):
            halves = (args[0], -args[1] if op is ADD else 1 / args[1])
        else:
            return
        yield from dict.fromkeys([halves, halves[::-1]])
        if op is MUL and bound:  # the constant factors, and the others
            fixed = [factor for factor in factors_of(term) if factor.free.isdisjoint(bound)]
            moving = [factor for factor in factors_of(term) if factor not in fixed]
            if fixed and moving and len(fixed + moving) > 2:
                halves = (reduce(MUL, fixed), reduce(MUL, moving))
                yield from (halves, halves[::-1])
    elif term.op is op and len(args) == len(pattern.args):
        yield args
        if op is Eq:
            yield args[::-1]
        if op is MATMUL and args[0].op is MATMUL:
            yield args[0].args[0], args[0].args[1] @ args[1]


class Matcher:
    """`same` says whether two terms without unknowns are equal."""

    def __init__(self, same: Callable[[Term, Term], bool]) -> None:
        self.same = same

    def match(self, pattern: Term, term: Term, binding: Binding) -> Iterator[Binding]:
        """Pairs that other pairs may settle wait in `later`, and are guessed at last."""
        stack: list[tuple[Pairs, Pairs, Binding, frozenset[Term]]] = [(((pattern, term),), (), binding, frozenset())]
        for _ in range(_STEPS_PER_NODE * pattern.size):
            if not stack:
                return
            pairs, later, binding, bound = stack.pop()
            if not pairs and not later:
                yield binding
                continue
            (pattern, term), guess = (pairs or later)[0], not pairs
            pairs, later = (pairs[1:], later) if pairs else ((), later[1:])
            try:
                steps = list(self._steps(pattern, term, binding, bound, guess))
            except TermError:
                continue
            for first, wait, more, opens in reversed(steps):
                stack.append((first + pairs, later + wait, more, bound | opens if opens else bound))

    def _steps(
        self, pattern: Term, term: Term, binding: Binding, bound: frozenset[Term], guess: bool
    ) -> Iterator[tuple[Pairs, Pairs, Binding, frozenset[Term] | None]]:
        """Each way to go on: new pairs, pairs to put off, the binding, and a bound variable that was opened."""

        def known(part: Term) -> bool:
            return unknowns(part) <= binding.keys()

        if unknowns(pattern) <= binding.keys():
            value = filled(pattern, binding)
            if fits(term, value) if value.type is TYPE else value is term or self.same(value, term):
                yield (), (), binding, None
            return
        head, args = spine(pattern)
        if head.op is VAR and head.data in binding:
            yield ((filled(pattern, binding), term),), (), binding, None
        elif pattern.op is VAR:
            if term.free.isdisjoint(bound) and (pattern.type is TYPE) == (term.type is TYPE):
                typed = ((pattern.type, term.type),) if pattern.type is not TYPE else ()
                yield typed, (), {**binding, pattern.data: term}, None
        elif head.op is VAR and not known(head) and head.data in unknowns(head):
            points = [filled(arg, binding) for arg in args] if all(map(known, args)) else []
            if points and len(bound.intersection(points)) == len(points):
                yield ((head, Lambda(points, term)),), (), binding, None
            elif not guess:
                yield (), ((pattern, term),), binding, None
            else:
                if term.op is APPLY:
                    yield ((pattern.args[1], term.args[1]), (pattern.args[0], term.args[0])), (), binding, None
                if points:
                    hole = unused("!", points[-1].type, term, *bound)
                    function = Lambda(hole, replaced(term, points[-1], hole))
                    yield ((pattern.args[0], function),), (), binding, None
        elif pattern.op is LAMBDA:
            if term.type.op is not Fun:
                return
            if not known(pattern.type.args[0]):
                yield ((pattern.type.args[0], term.type.args[0]), (pattern, term)), (), binding, None
                return
            pattern = filled(pattern, binding)
            point = unused("!", term.type.args[0], term, pattern, *bound)
            yield ((pattern(point), term(point)),), (), binding, frozenset([point])
        else:
            if not guess:
                for view in _views(pattern, term, bound):
                    yield tuple(zip(pattern.args, view, strict=True)), (), binding, None
                if pattern.op in (ADD, SUB, NEG, MUL, DIV, MATMUL):
                    yield (), ((pattern, term),), binding, None
            elif pattern.op in (ADD, SUB) and len(pattern.args) == 2 and any(map(known, pattern.args)):
                left, right = (filled(arg, binding) for arg in pattern.args)
                if known(pattern.args[1]):
                    yield ((left, term - right if pattern.op is ADD else term + right),), (), binding, None
                else:
                    yield ((right, term - left if pattern.op is ADD else left - term),), (), binding, None


LITERAL = Matcher(lambda left, right: left is right)
