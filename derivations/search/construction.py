"""Inputs that meet the hypotheses by construction.

Each variable starts as an arbitrary raw value, and a chain of terms turns that into one that fits: A + A' for a
symmetric matrix, low + |u| for a number with a lower bound. As they are terms, the one interpreter evaluates them in
every kind of number. Nothing here is trusted, since the hypotheses are still evaluated afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from graphlib import TopologicalSorter
from itertools import islice

from derivations.search.changes import (
    Change,
    Range,
    along_ray,
    changed_at,
    constant_on_atoms,
    onto_plane,
    parameters,
    symmetrised,
)
from derivations.search.isolation import Access, Atom, Limit, access, atoms, degree, is_linear_space, limits
from derivations.search.structure import fixed_variables
from derivations.trusted.evaluate.problems import Problem
from derivations.trusted.terms.core import (
    APPLY,
    INT,
    ONE,
    REAL,
    VAR,
    ZERO,
    Fun,
    Lambda,
    Mat,
    Term,
    TermError,
    Var,
    fits,
    number,
    substitute,
    subterms,
)
from derivations.trusted.terms.functions import ceil, floor
from derivations.trusted.terms.logic import FALSE, TRUE, And, Eq, Exists, If, Or
from derivations.trusted.terms.matrices import (
    MATMUL,
    identity,
    inv,
    positive_definite,
    positive_semidefinite,
    symmetric,
    trace,
)
from derivations.trusted.terms.probability import EXPECTATION, INTEGRABLE, MEASURABLE, events
from derivations.trusted.terms.scalars import ABS, SUB, Inf, Sup

MAX_ATOMS = 500
"""Of one hypothesis. Any more are left to rejection."""

# The order in which the changes to one variable are made. Later ones keep what earlier ones achieved, mostly.
SHAPE, RANGE, MEASURE, CENTRE, SCALE, DEFINE = range(6)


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
        found = [atom for hypothesis in hypotheses for atom in islice(atoms(hypothesis), MAX_ATOMS)]
        larger = [option.part for atom in found for option in limits(atom.formula) if option.side == "above"]
        self.wanted_large = {x for part in larger if part.op.tag not in _ARITHMETIC for x in part.args}
        for atom in sorted(found, key=_urgency):
            try:
                self._use(atom)
            except TermError:
                continue  # left to rejection
        self._merge_ranges()
        self.steps = list(self._steps())

    def _steps(self) -> Iterator[tuple[Term, Term | None, Term | None]]:
        everything = [*self.extra, *self.variables]
        order = {x: [y for y in everything if y in self.needs.get(x, ())] for x in everything}
        for x in TopologicalSorter(order).static_order():
            changes = [change for _, change in sorted(self.changes.get(x, ()), key=lambda pair: pair[0])]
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

    def _helper(self, x: Term, type_: Term) -> Term:
        """One more raw variable, from which x may be built."""
        self.extra.append(helper := Var(f"#helper{len(self.extra)}", type_))
        self.needs[helper] = set(type_.free)
        self.needs[x].add(helper)
        return helper

    def _localised(self, atom: Atom, target: Access, *terms: Term) -> list[Term] | None:
        """The guard and the terms as functions of the parameters of the variable, if they depend on nothing else."""
        renaming, guards = {}, list(atom.guards)
        for param, arg in zip(parameters(target.variable), target.args, strict=False):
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
        self.changes[target.variable].append(
            (stage, lambda previous: changed_at(previous, count, indices, guard, change))
        )

    def _use(self, atom: Atom) -> None:
        op, args = atom.formula.op, atom.formula.args
        if op in (symmetric, positive_semidefinite, positive_definite):
            self._shape(atom)
        elif op is Eq and args[1].op is identity and args[0].op is MATMUL and (square := _orthogonal(*args[0].args)):
            self._rotation(atom, square)
        elif op in (MEASURABLE, INTEGRABLE):
            self._measurable(atom, args[0] if op is MEASURABLE else events(args[0]), args[1])
        else:
            options = sorted(limits(atom.formula), key=self._preference)
            for rule in (self._bound, self._centre, self._root, self._scale, self._affine):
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

            # Where a function of a symmetric matrix is bounded below, most draws had better be positive semidefinite.
            coin = self._helper(target.variable, REAL) if op is symmetric and part in self.wanted_large else None
            definite = FALSE if op is symmetric and coin is None else TRUE if coin is None else coin > -number(3, 2)
            shaped = partial(symmetrised, definite, local[1] if base is not None else None)
            self._add(SHAPE, target, local[0], shaped)

    def _rotation(self, atom: Atom, target: Access) -> None:
        """An orthogonal matrix, by Cayley's transform and a sign."""

        def orthogonal(A: Term) -> Term:
            one, skew = identity(A.rows), A - A.T
            return If(trace(A) < 0, -1, 1) * (one - skew) @ inv(one + skew)

        if local := self._localised(atom, target):
            self._add(SHAPE, target, local[0], orthogonal)

    def _root(self, atom: Atom, option: Limit) -> bool:
        """|x| = c, keeping the sign of x."""
        part, side, limit, _ = option
        target = access(part.args[0]) if part.op is ABS and side == "equal" and part.type is REAL else None
        local = target and self._localised(atom, target, limit)
        if target and local:
            self._add(DEFINE, target, local[0], lambda x: If(x < 0, -local[1], local[1]))
        return bool(local)

    def _affine(self, atom: Atom, option: Limit) -> bool:
        """An equation of degree 1 in some variable, by a step along a random direction."""
        part, side, limit, _ = option
        if side != "equal" or atom.bound or atom.guards or not fits(part.type, REAL):
            return False
        gap = part - limit
        for x in reversed(self.variables):
            others = [y for y in gap.free if y is not x]
            if is_linear_space(x.type) and degree(gap, frozenset([x])) == 1 and self._depend(x, *others):
                direction = self._helper(x, x.type)
                self.changes[x].append((CENTRE, partial(onto_plane, x, direction, gap)))
                return True
        return False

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
                    self._add(MEASURE, target, local[0], partial(constant_on_atoms, local[1]))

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
        if side == "below" and (part.op.tag in _ARITHMETIC or part.type is INT):
            return False
        for x in reversed(self.variables):
            if x in part.free and x not in limit.free and x.type is not REAL and is_linear_space(x.type):
                differences = [t for t in subterms(part) if t.op is SUB and x in t.args and not t.loose]
                base = next((t.args[t.args[0] is x] for t in differences), None)
                used = [limit, *(y for y in part.free if y is not x and y.op is VAR)]
                if (base is None or x not in base.free) and self._depend(x, *used):
                    u = self._helper(x, REAL)
                    share = (
                        ONE
                        if side == "equal"
                        else Range([ZERO], [ONE], {"above", "below"} if strict else set()).fitted(u)
                    )
                    self.changes[x].append((SCALE, along_ray(x, base, part, limit, share, always=side == "equal")))
                    return True
        return False


_ARITHMETIC = frozenset(["add", "sub", "mul", "div", "neg", "pow", "min", "max", "log", "exp", "probability"])


def _orthogonal(left: Term, right: Term) -> Access | None:
    """The square matrix Q, if the product is Q'Q or QQ'."""
    Q = right if left is right.T else left if right is left.T else None
    return access(Q) if Q is not None and Q.rows is Q.cols else None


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
