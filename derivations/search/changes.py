"""Terms that turn a raw value into one that meets a condition."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from derivations.search.isolation import degree
from derivations.trusted.evaluate.interpreter import Interpreter, form
from derivations.trusted.evaluate.scopes import Scope
from derivations.trusted.evaluate.values import Space, Value
from derivations.trusted.terms.core import (
    INT,
    ONE,
    TYPE,
    ZERO,
    Events,
    Fun,
    Lambda,
    Mat,
    Term,
    Var,
    number,
    substitute,
)
from derivations.trusted.terms.functions import floor
from derivations.trusted.terms.logic import TRUE, Eq, If, Or
from derivations.trusted.terms.matrices import (
    Matrix,
    Vector,
)
from derivations.trusted.terms.scalars import Max, Min
from derivations.trusted.terms.signatures import declare

_T = Var("T", TYPE)
FIRST_IN_ATOM = declare("first_in_atom", [Var("F", Events(_T)), Var("point", _T)], _T, doc="Used only in sampling.")


@form(FIRST_IN_ATOM.name)
def _first_in_atom(run: Interpreter, term: Term, scope: Scope) -> Value:
    F, point = run.arguments(term, scope)
    first = {other: atom[0] for atom in F for other in atom}
    return run.numbers.lookup(first.__getitem__, point, lambda: Space(None))


Change = Callable[[Term], Term]


@dataclass
class Range:
    """Bounds on a scalar. `open_ends` names the sides on which it must not touch them."""

    above: list[Term] = field(default_factory=list)
    below: list[Term] = field(default_factory=list)
    open_ends: set[str] = field(default_factory=set)

    def fitted(self, u: Term) -> Term:
        """A number in the range. The raw values 0 and -1, or for a real also 1, land on its ends."""
        low, high = _extreme(Max, self.above), _extreme(Min, self.below)
        if low is None or high is None:
            return (abs(u) if low is ZERO else low + abs(u)) if low is not None else high - abs(u)  # type: ignore[operator]
        if u.type is INT:
            width = Max(high - low + 1, 1)
            return low + u - width * floor(u / width)
        share = abs(u) / (1 + abs(u)) if self.open_ends == {"above", "below"} else abs(u) / Max(1, u * u)
        return If(u >= 0, low + (high - low) * share, high - (high - low) * share)


def _extreme(choose: Callable[[Term, Term], Term], terms: Sequence[Term]) -> Term | None:
    return None if not terms else terms[0] if len(terms) == 1 else choose(terms[0], _extreme(choose, terms[1:]))  # type: ignore[arg-type]


def parameters(variable: Term) -> list[Term]:
    """A variable for each argument of a function, then one for each index of its matrix values."""
    params: list[Term] = []
    type_ = variable.type
    while type_.op is Fun:
        params.append(Var(f"#argument{len(params)}", type_.args[0]))
        type_ = type_.args[1]
    return params + [Var("#row", INT), Var("#column", INT)] * (type_.op is Mat)


def changed_at(previous: Term, count: int, indices: int, guard: Term, change: Change) -> Term:
    """The function, or matrix, `previous` with its values changed where its first `count` arguments meet the guard."""
    params = parameters(previous)
    outer, inner = params[: count - indices], params[count - indices : count]
    whole = previous(*outer)
    old = whole if not inner else whole[inner[0]] if indices == 1 else whole[inner[0], inner[1]]
    rest = [param for param in params[count:] if param.data.startswith("#argument")]
    new = change(old) if guard is TRUE else Lambda(rest, If(guard, change(old)(*rest), old(*rest)))
    if inner:
        new = (
            Vector(inner[0], whole.rows, new)
            if indices == 1
            else Matrix(inner[0], inner[1], whole.rows, whole.cols, new)
        )
    return Lambda(outer, new)


def _arguments(x: Term) -> list[Term]:
    return [param for param in parameters(x) if param.data.startswith("#argument")]


def onto_plane(x: Term, direction: Term, gap: Term, previous: Term) -> Term:
    params = _arguments(x)

    def moved(step: Term) -> Term:
        return Lambda(params, previous(*params) + step * direction(*params))

    here, there = (substitute(gap, {x: point}) for point in (previous, moved(ONE)))
    return moved(If(Eq(here, there), 0, here / (here - there)))


def along_ray(x: Term, base: Term | None, size: Term, limit: Term, share: Term, *, always: bool) -> Change:
    found = degree(size, frozenset([x]))
    power = int(found) if found < math.inf else 1

    def change(previous: Term) -> Term:
        now = substitute(size, {x: previous})
        factor = If(
            Eq(now, 0) if always else Or(now <= 0, now < limit),
            1,
            (limit / now if power == 1 else (limit / now) ** number(1, power)) * share,
        )
        params = _arguments(x)
        value = previous(*params)
        return Lambda(params, factor * value if base is None else base + factor * (value - base))

    return change


def constant_on_atoms(F: Term, X: Term) -> Term:
    """A random variable that is measurable for F."""
    point = Var("#point", X.type.args[0])
    return Lambda(point, X(FIRST_IN_ATOM(F, point)))


def symmetrised(definite: Term, base: Term | None, A: Term) -> Term:
    """A symmetric matrix, positive semidefinite under the condition, added to the base if there is one."""
    square = If(definite, A @ A.T, (A + A.T) / 2)
    return square if base is None else base + square
