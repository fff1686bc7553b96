"""Inputs that meet the hypotheses by construction.

Each variable starts as an arbitrary raw value, and a chain of terms turns that into one that fits: A + A' for a
symmetric matrix, low + |u| for a number with a lower bound. As they are terms, the one interpreter evaluates them in
every kind of number. Nothing here is trusted, since the hypotheses are still evaluated afterwards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import islice

from derivations.evaluate.interpreter import Interpreter, form
from derivations.evaluate.problems import Problem
from derivations.evaluate.scopes import Scope
from derivations.evaluate.values import Value
from derivations.search.isolation import Access, Atom, Limit, access, atoms, limits
from derivations.search.structure import fixed_variables
from derivations.terms.core import (
    APPLY,
    INT,
    ONE,
    REAL,
    TYPE,
    VAR,
    ZERO,
    Events,
    Fun,
    Lambda,
    Mat,
    Term,
    TermError,
    Var,
    fits,
    substitute,
    subterms,
)
from derivations.terms.logic import TRUE, And, Eq, Exists, If, Or
from derivations.terms.matrices import Matrix, Vector, positive_definite, positive_semidefinite, symmetric
from derivations.terms.probability import EXPECTATION, INTEGRABLE, MEASURABLE, events
from derivations.terms.scalars import SUB, Inf, Max, Min, Sup, ceil, floor
from derivations.terms.signatures import declare

_T = Var("T", TYPE)
FIRST_IN_ATOM = declare("first_in_atom", [Var("F", Events(_T)), Var("point", _T)], _T, doc="Used only in sampling.")


@form(FIRST_IN_ATOM.name)
def _first_in_atom(run: Interpreter, term: Term, scope: Scope) -> Value:
    F, point = run.arguments(term, scope)
    return next(atom[0] for atom in F if point in atom)


# The order in which the changes to one variable are made. Later ones keep what earlier ones achieved, mostly.
SHAPE, RANGE, MEASURE, CENTRE, SCALE, DEFINE = range(6)

Change = Callable[[Term], Term]


@dataclass
class Range:
    """Bounds on a scalar. `open_ends` names the sides on which it must not touch them."""

    above: list[Term] = field(default_factory=list)
    below: list[Term] = field(default_factory=list)
    open_ends: set[str] = field(default_factory=set)

    def fitted(self, u: Term) -> Term:
        """A number in the range. The raw values 0 and ±1 land on its ends."""
        low, high = _extreme(Max, self.above), _extreme(Min, self.below)
        if low is None or high is None:
            return (abs(u) if low is ZERO else low + abs(u)) if low is not None else high - abs(u)  # type: ignore[operator]
        if u.type is INT:
            width = Max(high - low + 1, 1)
            offset = abs(u) - width * floor(abs(u) / width)
            return If(u >= 0, low + offset, high - offset)
        share = abs(u) / (1 + abs(u)) if self.open_ends == {"above", "below"} else abs(u) / Max(1, u * u)
        return If(u >= 0, low + (high - low) * share, high - (high - low) * share)


def _extreme(choose: Callable[[Term, Term], Term], terms: Sequence[Term]) -> Term | None:
    return None if not terms else terms[0] if len(terms) == 1 else choose(terms[0], _extreme(choose, terms[1:]))  # type: ignore[arg-type]


def _parameters(variable: Term) -> list[Term]:
    """A variable for each argument of a function, then one for each index of its matrix values."""
    params: list[Term] = []
    type_ = variable.type
    while type_.op is Fun:
        params.append(Var(f"#argument{len(params)}", type_.args[0]))
        type_ = type_.args[1]
    return params + [Var("#row", INT), Var("#column", INT)] * (type_.op is Mat)


def _at(previous: Term, count: int, indices: int, guard: Term, change: Change) -> Term:
    """The function, or matrix, `previous` with its values changed where its first `count` arguments meet the guard."""
    params = _parameters(previous)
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


class Construction:
    """`steps` gives values, in order, to intermediate variables and to those of the problem.

    A step is a variable, its term, and the variable whose value it takes should that term have none. A variable
    with no term is raw.
    """

    def __init__(self, problem: Problem, hypotheses: Sequence[Term]) -> None:
        self.variables = problem.variables
        self.fixed = fixed_variables(problem)
        self.needs = {x: set(x.type.free) for x in self.variables}
        self.changes: dict[Term, list[tuple[int, Change]]] = {x: [] for x in self.variables}
        self.ranges: dict[tuple[Term, int, int, Term], Range] = {}
        self.shapes: dict[Term, set[object]] = {}
        self.extra: list[Term] = []
        found = [atom for hypothesis in hypotheses for atom in atoms(hypothesis)]
        for atom in sorted(found, key=_urgency):
            try:
                self._use(atom)
            except TermError:
                continue  # left to rejection
        self._merge_ranges()
        self.steps = list(self._steps())

    def _steps(self) -> Iterator[tuple[Term, Term | None, Term | None]]:
        yield from ((x, None, None) for x in self.extra)
        order = {x: [y for y in self.variables if y in needs] for x, needs in self.needs.items()}
        for x in TopologicalSorter(order).static_order():
            changes = [change for _, change in sorted(self.changes[x], key=lambda pair: pair[0])]
            chain = [*(Var(f"{x.data}#{index}", x.type) for index in range(len(changes))), x]
            yield chain[0], None, None
            for previous, change, target in zip(chain, changes, chain[1:], strict=False):
                try:
                    yield target, change(previous), previous
                except TermError:
                    yield target, previous, previous

    def _reaches(self, start: Term, goal: Term) -> bool:
        seen, stack = set(), [start]
        while stack:
            if (x := stack.pop()) not in seen:
                seen.add(x)
                stack.extend(self.needs.get(x, ()))
        return goal in seen

    def _depend(self, x: Term, *terms: Term) -> bool:
        """Let x be built from these terms, unless that would be circular or its value is settled."""
        if x not in self.needs or x in self.fixed or any(stage == DEFINE for stage, _ in self.changes[x]):
            return False
        used = {y for term in terms for y in term.free if y in self.needs}
        if any(self._reaches(y, x) for y in used):
            return False
        self.needs[x] |= used
        return True

    def _localised(self, atom: Atom, target: Access, *terms: Term) -> list[Term] | None:
        """The guard and the terms as functions of the parameters of the variable, if they depend on nothing else."""
        renaming, guards = {}, list(atom.guards)
        for param, arg in zip(_parameters(target.variable), target.args, strict=False):
            if arg in atom.bound and arg not in renaming:
                renaming[arg] = param
            else:
                guards.append(Eq(param, arg))
        others = set(atom.bound) - renaming.keys()
        if any(term.free & others for term in terms):
            return None
        guard = And(*[guard for guard in guards if not guard.free & others])
        local = [substitute(term, renaming) for term in (guard, *terms)]
        return local if self._depend(target.variable, *local) else None

    def _add(self, stage: int, target: Access, guard: Term, change: Change) -> None:
        count, indices = len(target.args), target.indices
        self.changes[target.variable].append((stage, lambda previous: _at(previous, count, indices, guard, change)))

    def _use(self, atom: Atom) -> None:
        op, args = atom.formula.op, atom.formula.args
        if op in (symmetric, positive_semidefinite, positive_definite):
            self._shape(atom)
        elif op in (MEASURABLE, INTEGRABLE):
            self._measurable(atom, args[0] if op is MEASURABLE else events(args[0]), args[1])
        else:
            options = sorted(islice(limits(atom.formula), 60), key=self._preference)
            for rule in (self._bound, self._centre, self._scale):
                for option in options:
                    if rule(atom, option):
                        for other in options:  # the other end of an absolute value, or the other parts of a maximum
                            if rule == self._bound and other is not option and _is_companion(option, other):
                                rule(atom, other)
                        return

    def _preference(self, option: Limit) -> tuple[bool, bool, int]:
        target = access(option.part)
        return target is None or bool(target.args), option.part.type is INT, option.limit.size

    def _shape(self, atom: Atom) -> None:
        op, (S,) = atom.formula.op, atom.formula.args
        options = [(S, None)] if S.op is not SUB else [(S.args[0], S.args[1])]
        for part, base in options:
            target = access(part)
            local = target and self._localised(atom, target, *([] if base is None else [base]))
            if not target or not local:
                continue
            known = self.shapes.setdefault(part, set())
            if op is symmetric and known:
                return
            if base is not None or known & {positive_semidefinite, positive_definite}:
                self.changes[target.variable] = [c for c in self.changes[target.variable] if c[0] != SHAPE]
            known.add(op)

            def shaped(A: Term, offset: Sequence[Term] = local[1:]) -> Term:
                square = (A + A.T) / 2 if op is symmetric else A @ A.T
                return square + offset[0] if offset else square

            self._add(SHAPE, target, local[0], shaped)

    def _measurable(self, atom: Atom, F: Term, X: Term) -> None:
        point = Var("#point", X.type.args[0])
        for part in subterms(X(point)):
            if part.op is APPLY and part.args[1] is point and (target := access(part.args[0])):
                loose = [index for index, arg in enumerate(target.args) if arg.loose]
                free = [Var(f"#any{index}", arg.type) for index, arg in enumerate(target.args)]
                args = tuple(free[index] if index in loose else arg for index, arg in enumerate(target.args))
                target = Access(target.variable, args)
                local = self._localised(atom._replace(bound=(*atom.bound, *free)), target, F)
                if local:
                    self._add(
                        MEASURE, target, local[0], lambda Y, G=local[1]: Lambda(point, Y(FIRST_IN_ATOM(G, point)))
                    )  # type: ignore[misc]

    def _bound(self, atom: Atom, option: Limit) -> bool:
        part, side, limit, strict = option
        target = access(part)
        if target is None or (side != "equal" and not fits(part.type, REAL)):
            return False
        if side == "equal" and not (fits(limit.type, part.type) and not _is_discrete(part.type)):
            return False
        for variable in reversed(atom.bound if not target.args and side != "equal" else ()):
            guards = [guard for guard in atom.guards if variable in guard.free]
            atom = Atom(atom.formula, atom.bound[:-1], tuple(g for g in atom.guards if variable not in g.free))
            extreme = (Sup if side == "above" else Inf)(variable, And(*guards), limit)
            limit = If(Exists(variable, And(*guards)), extreme, 0)
        if part.type is INT and side != "equal":
            limit = _whole(limit, side == "above", strict)
        local = self._localised(atom, target, limit)
        if local is None:
            return False
        guard, limit = local
        if side == "equal":
            self._add(DEFINE if guard is TRUE else SCALE, target, guard, lambda _: limit)
            return True
        bounds = self.ranges.setdefault((target.variable, len(target.args), target.indices, guard), Range())
        getattr(bounds, side).append(limit)
        bounds.open_ends |= {side} if strict else set()
        return True

    def _merge_ranges(self) -> None:
        """Entries with the same bounds share one step."""
        groups: dict[object, tuple[Range, list[Term]]] = {}
        for (x, count, indices, guard), bounds in self.ranges.items():
            key = (x, count, indices, tuple(bounds.above), tuple(bounds.below))
            groups.setdefault(key, (bounds, []))[1].append(guard)
        for (x, count, indices, *_), (bounds, guards) in groups.items():  # type: ignore[misc]
            self._add(RANGE, Access(x, (ONE,) * count, indices), Or(*guards), bounds.fitted)

    def _centre(self, atom: Atom, option: Limit) -> bool:
        """E X = c, by a shift."""
        part, side, limit, _ = option
        target = access(part.args[1]) if part.op is EXPECTATION and side == "equal" else None
        local = target and self._localised(atom, target, part.args[0], limit)
        if not target or not local:
            return False
        guard, P, mean = local
        point = Var("#point", P.type.args[0])
        self._add(CENTRE, target, guard, lambda X: Lambda(point, X(point) - EXPECTATION(P, X) + mean))
        return True

    def _scale(self, atom: Atom, option: Limit) -> bool:
        """g(x - base) <= c or = c, by a step along the ray from the base. It works where g is homogeneous."""
        part, side, limit, strict = option
        if side == "above" or atom.bound or atom.guards or not fits(part.type, REAL) or limit is ZERO:
            return False
        if side == "below" and (part.op.name in _ARITHMETIC or part.type is INT):
            return False
        for x in reversed(self.variables):
            if x in part.free and x not in limit.free and _is_linear_space(x.type):
                differences = [t for t in subterms(part) if t.op is SUB and x in t.args and not t.loose]
                base = next((t.args[t.args[0] is x] for t in differences), None)
                used = [limit, *(y for y in part.free if y is not x and y.op is VAR)]
                if (base is None or x not in base.free) and self._depend(x, *used):
                    self.extra.append(u := Var(f"#share{len(self.extra)}"))
                    share = (
                        ONE
                        if side == "equal"
                        else Range([ZERO], [ONE], {"above", "below"} if strict else set()).fitted(u)
                    )
                    self.changes[x].append((SCALE, _along_ray(x, base, part, limit, share, always=side == "equal")))
                    return True
        return False


_ARITHMETIC = frozenset(["add", "sub", "mul", "div", "neg", "pow", "min", "max", "log", "exp", "probability"])


def _along_ray(x: Term, base: Term | None, size: Term, limit: Term, share: Term, *, always: bool) -> Change:
    def change(previous: Term) -> Term:
        now = substitute(size, {x: previous})
        factor = If(Eq(now, 0) if always else Or(now <= 0, now < limit), 1, limit / now * share)
        params = [param for param in _parameters(x) if param.data.startswith("#argument")]
        value = previous(*params)
        return Lambda(params, factor * value if base is None else base + factor * (value - base))

    return change


def _is_linear_space(type_: Term) -> bool:
    while type_.op is Fun:
        type_ = type_.args[1]
        if type_ is REAL:
            return True
    return type_.op is Mat


def _is_discrete(type_: Term) -> bool:
    return _is_discrete(type_.args[1]) if type_.op is Fun else not (fits(type_, REAL) or type_.op is Mat)


def _whole(limit: Term, above: bool, strict: bool) -> Term:
    """The bound on an integer as an integer that it may attain."""
    if not strict:
        return limit if limit.type is INT else ceil(limit) if above else floor(limit)
    return floor(limit) + 1 if above else ceil(limit) - 1


def _is_companion(option: Limit, other: Limit) -> bool:
    return other.part is option.part or (other.limit is option.limit and other.side == option.side != "equal")


def _urgency(atom: Atom) -> tuple[int, int]:
    """Simple conditions choose their variable first."""
    formula = atom.formula
    rank = {positive_definite: 0, positive_semidefinite: 0, symmetric: 1, Eq: 2}.get(formula.op, 3)
    return rank, len([x for x in formula.free if x not in atom.bound])
