"""The one interpreter of terms. A `Numbers` object decides whether it runs on floats, mpmath or rigorous numbers.

Like `terms.defined`, it reads connectives from left to right, and needs a quantified formula to have a value at
every point.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from derivations.evaluate import probability
from derivations.evaluate.computable import ComputableForm, forms_of
from derivations.evaluate.numbers import Numbers, positions
from derivations.evaluate.ranges import far, points
from derivations.evaluate.scopes import Closure, Scope
from derivations.evaluate.tails import Far, Varying, refuse
from derivations.evaluate.values import Infinite, Space, TooLarge, Truth, Undecided, Undefined, Value
from derivations.tactics.claims import Claim
from derivations.terms.core import BOOL, INT, REAL, Fun, Mat, Measure, Set, Term
from derivations.terms.definedness import DOMAIN_OF
from derivations.terms.logic import OR
from derivations.terms.scalars import SERIES, log
from derivations.terms.signatures import Definition, _read_type

MAX_WORK = 2_000_000
"""The most steps that one evaluation may take."""

Form = Callable[["Interpreter", Term, Scope], Value]
FORMS: dict[str, Form] = {}
"""The operators that do more than apply a method of `Numbers` to the values of their arguments."""

_METHOD_NAMES = """add sub neg mul abs min max le lt floor ceil exp log pi factorial binomial gamma card member scale
    matmul transpose dot zeros identity unit coordinate entry subvector submatrix invertible inverse symmetric det
    positive_semidefinite positive_definite eigenvalue matrix_sqrt norm norm_op"""
METHODS = frozenset(_METHOD_NAMES.split())


@cache
def _dimensions(params: tuple[Term, ...], types: tuple[Term, ...]) -> dict[Term, Term]:
    """For each dimension and type variable in the types of the parameters, the term that stands for it."""
    found = {param: param for param in params}
    for param, type_ in zip(params, types, strict=True):
        _read_type(param.type, type_, found)
    return {variable: term for variable, term in found.items() if variable not in params}


class Interpreter:
    """Evaluates terms. `uses` collects the computable forms that it relied on; those in `without` it leaves alone."""

    def __init__(self, numbers: Numbers, *, without: Sequence[Claim] = (), work: int = MAX_WORK) -> None:
        self.numbers = numbers
        self.without = list(without)
        self.uses: dict[Claim, None] = {}
        self.work = work
        self.calls: dict[tuple[object, ...], tuple[Value, object]] = {}  # results, with the arguments kept alive

    def spend(self, steps: int) -> None:
        """Count work against the limit, before it is done."""
        if max(steps, 0) > self.work:
            raise TooLarge("the evaluation takes too many steps")
        self.work -= max(steps, 0)

    def value(self, term: Term, scope: Scope) -> Value:
        """The value of a term. It is kept in the outermost scope that fixes all of its variables."""
        while scope.parent is not None and scope.variable not in term.free:
            scope = scope.parent
        known = scope.known
        if term in known:
            return known[term]
        self.work -= 1
        name = term.op.name
        try:
            if name in METHODS:
                result = getattr(self.numbers, name)(*[self.value(arg, scope) for arg in term.args])
            else:
                self.spend(0)
                result = FORMS.get(name, _definition)(self, term, scope)
        except (Undefined, Infinite) as error:
            if error.term is None and not scope.inside:
                error.term = term
            raise
        known[term] = result
        return result

    def arguments(self, term: Term, scope: Scope) -> list[Value]:
        return [self.value(arg, scope) for arg in term.args]

    def perhaps(self, compute: Callable[[], Value], type_: Term, scope: Scope) -> Value:
        """The value of a part that may not be reached."""
        return self.numbers.perhaps(compute, partial(self.value, type_, scope))

    def frame(self, params: tuple[Term, ...], args: Sequence[Term], values: Sequence[Value], scope: Scope) -> Scope:
        """The scope in which parameters, and the variables in their types, stand for these arguments."""
        known = dict(zip(params, values, strict=True))
        for variable, term in _dimensions(params, tuple([arg.type for arg in args])).items():
            known[variable] = self.value(term, scope)
        return Scope(known, inside=True)

    def select(self, condition: Truth, then: Value, otherwise: Value, type_: Term = REAL) -> Value:
        """One of two numbers, matrices or truth values."""
        case = self.numbers.decided(condition)
        if case is None:
            return self.numbers.select(condition, then, otherwise, matrix=type_.op is Mat)
        return then if case else otherwise

    def conjunction(self, parts: Sequence[Term], signs: Sequence[bool], scope: Scope) -> Truth:
        """Each formula, in turn, has the given truth value."""
        numbers, result = self.numbers, True
        for part, sign in zip(parts, signs, strict=True):
            so_far = numbers.decided(result)
            if so_far is False:
                break
            truth = self.value(part, scope) if so_far else self.perhaps(partial(self.value, part, scope), BOOL, scope)
            result = numbers.then(result, truth if sign else numbers.negate(truth))
        return result

    def domain(self, function: Term, scope: Scope) -> Space:
        """The space on which a function is taken."""
        return self.value(function.type.args[0], scope)

    def over(
        self, where: Callable[[Value], Truth], candidates: Iterable[Value], function: Term, scope: Scope
    ) -> Iterator[tuple[Truth, Value]]:
        """At each point that may meet the condition: whether it does, and the value of the function."""
        apply = self.value(function, scope)
        for point in candidates:
            inside = where(point)
            case = self.numbers.decided(inside)
            if case:
                yield True, apply(point)
            elif case is None:
                yield inside, self.perhaps(partial(apply, point), function.type.args[1], scope)

    def over_set(self, term: Term, scope: Scope, *, finite: bool) -> Iterator[tuple[Truth, Value]]:
        """The same for an operator whose arguments are a predicate and a function."""
        where = self.value(term.args[0], scope)
        candidates = (self.finitely_many if finite else partial(points, self))(self.domain(term.args[0], scope), where)
        for inside, value in self.over(where, candidates, term.args[-1], scope):
            yield inside, refuse() if isinstance(value, Varying) else value

    def finitely_many(self, space: Space, where: Callable[[Value], Truth]) -> Iterator[Value]:
        """The points that may meet a condition, which must be seen to fail far away."""
        for point in points(self, space, where):
            if type(point) is not Far:
                yield point
            elif self.numbers.decided(where(point)) is not False:
                refuse()

    def last_term(self, terms: Callable[[Value], Value], beyond: Far) -> int:
        """An index after which all the terms are 0, and which the given number then passes."""
        index = far(self, 1)
        if beyond.sign < 0 or not self.numbers.is_zero(terms(index)):
            refuse()
        beyond.passes(index.start)
        return index.start[0] - 1

    def equal(self, x: Value, y: Value, space: Space) -> Truth:
        """Two values of a space are equal."""
        numbers, former = self.numbers, space.former
        if former is INT.op or former is REAL.op:
            return numbers.equal(x, y)
        if former is Mat:
            return numbers.same_matrix(x, y)
        if former is BOOL.op:
            return numbers.either(numbers.both(x, y), numbers.negate(numbers.either(x, y)))
        if former is Fun:
            return probability.every(
                numbers, [self.equal(x(t), y(t), space.args[1]) for t in points(self, space.args[0])]
            )
        return (
            probability.same_measure(numbers, x, y) if former is Measure else numbers.definite(x) == numbers.definite(y)
        )


def form(*names: str) -> Callable[[Form], Form]:
    """Register how operators are evaluated."""

    def register(function: Form) -> Form:
        FORMS.update(dict.fromkeys(names, function))
        return function

    return register


def _definition(run: Interpreter, term: Term, scope: Scope) -> Value:
    op, values = term.op, run.arguments(term, scope)
    if op in DOMAIN_OF and DOMAIN_OF[op].body.type.op is not Fun:
        try:
            value = _computed(run, DOMAIN_OF[op], term, values, scope, forms_of(DOMAIN_OF[op]))
            return run.numbers.has_value(value, matrix=DOMAIN_OF[op].body.type.op is Mat)
        except (Undefined, Infinite):
            pass  # the body says exactly when there is a value
    return _computed(run, op, term, values, scope, forms_of(op))


def _computed(
    run: Interpreter, op: Value, term: Term, values: list[Value], scope: Scope, forms: Sequence[ComputableForm]
) -> Value:
    """An operator at the arguments of `term`: by the first computable form that applies, or else by its body."""
    if op is SERIES and type(values[0]) is Far:
        return 0 * run.last_term(values[1], values[0])
    if not forms:
        if not isinstance(op, Definition):
            raise Infinite(f"there is no rule to evaluate {op.name}")
        inner = run.frame(op.params, term.args, values, scope)
        key = (op, *[(x,) if type(x) is int else id(x) for x in inner.known.values()])
        if key not in run.calls:
            arguments = list(inner.known.values())
            run.calls[key] = run.value(op.body, inner), arguments
        return run.calls[key][0]
    first, otherwise = forms[0], partial(_computed, run, op, term, values, scope, forms[1:])
    if first.claim in run.without:
        return otherwise()
    inner = run.frame(first.params, term.args, values, scope)
    run.without.append(first.claim)
    try:
        applies = run.conjunction(first.conditions, [True] * len(first.conditions), inner)
        case = run.numbers.decided(applies)
        result = None if case is False else run.value(first.form, inner)
    except Undefined:
        case = False
    finally:
        run.without.remove(first.claim)
    if case is False:
        return otherwise()
    run.uses[first.claim] = None
    if case:
        return result
    try:
        rest = run.perhaps(otherwise, first.form.type, inner)
    except Infinite as error:
        rest = run.numbers.unavailable(error)
    return run.select(applies, result, rest, first.form.type)


@form("var", "bound")
def _variable(run: Interpreter, term: Term, scope: Scope) -> Value:
    raise ValueError(f"no value is given for {term}")


@form("number")
def _number(run: Interpreter, term: Term, scope: Scope) -> Value:
    return run.numbers.number(term.data)


@form("true", "false")
def _constant(run: Interpreter, term: Term, scope: Scope) -> Value:
    return term.op.name == "true"


@form("Bool", "Int", "Real", "Fun", "Mat", "Set", "Measure", "Events")
def _type(run: Interpreter, term: Term, scope: Scope) -> Value:
    args = run.arguments(term, scope)
    return Space(term.op, tuple(map(run.numbers.dimension, args) if term.op in (Mat, Set) else args))


@form("lambda")
def _lambda(run: Interpreter, term: Term, scope: Scope) -> Value:
    return Closure(run.value, term, scope)


@form("apply")
def _apply(run: Interpreter, term: Term, scope: Scope) -> Value:
    function, point = run.arguments(term, scope)
    return function(point)


@form("not")
def _not(run: Interpreter, term: Term, scope: Scope) -> Value:
    return run.numbers.negate(run.value(term.args[0], scope))


@form("and")
def _and(run: Interpreter, term: Term, scope: Scope) -> Value:
    return run.conjunction(term.args, [True] * len(term.args), scope)


@form("or", "implies")
def _or(run: Interpreter, term: Term, scope: Scope) -> Value:
    signs = [False] * len(term.args) if term.op is OR else [True, False]
    return run.numbers.negate(run.conjunction(term.args, signs, scope))


@form("eq")
def _equation(run: Interpreter, term: Term, scope: Scope) -> Value:
    left, right = run.arguments(term, scope)
    return run.equal(left, right, run.value(term.args[0].type, scope))


@form("if")
def _if(run: Interpreter, term: Term, scope: Scope) -> Value:
    condition, branches = run.value(term.args[0], scope), term.args[1:]
    mixes = term.type in (INT, REAL, BOOL) or term.type.op is Mat
    case = run.numbers.decided(condition) if mixes else run.numbers.case(condition)
    if case is not None:
        return run.value(branches[not case], scope)
    then, otherwise = (run.perhaps(partial(run.value, branch, scope), term.type, scope) for branch in branches)
    return run.select(condition, then, otherwise, term.type)


@form("div")
def _quotient(run: Interpreter, term: Term, scope: Scope) -> Value:
    if all(arg.op is log for arg in term.args):
        return run.numbers.log_ratio(*(run.value(arg.args[0], scope) for arg in term.args))
    return run.numbers.div(*run.arguments(term, scope))


@form("pow")
def _power(run: Interpreter, term: Term, scope: Scope) -> Value:
    return (run.numbers.integer_power if term.args[1].type is INT else run.numbers.pow)(*run.arguments(term, scope))


@form("forall")
def _for_all(run: Interpreter, term: Term, scope: Scope) -> Value:
    holds = run.value(term.args[0], scope)
    space = run.domain(term.args[0], scope)
    if space.former is None:
        return probability.every(run.numbers, run.numbers.tabulate(holds, *space.args))
    return probability.every(run.numbers, map(holds, points(run, space, holds, False)))


@form("choose")
def _choose(run: Interpreter, term: Term, scope: Scope) -> Value:
    holds = run.value(term.args[0], scope)
    found = [t for t in run.finitely_many(run.domain(term.args[0], scope), holds) if run.numbers.case(holds(t))]
    if len(found) > 1:
        raise Undecided("a choice is made among several points")
    return run.numbers.require(bool(found), found, "no point meets the condition of a choice")[0]


@form("sum", "product")
def _over_range(run: Interpreter, term: Term, scope: Scope) -> Value:
    numbers, (low, high) = run.numbers, (run.value(arg, scope) for arg in term.args[:2])
    if type(high) is Far and term.op.name == "sum":
        high = run.last_term(run.value(term.args[2], scope), high)
    start, stop = numbers.extent(low)[0], numbers.extent(high)[1]
    run.spend(stop - start)
    combine, empty = (numbers.add, 0) if term.op.name == "sum" else (numbers.mul, 1)
    result = neutral = numbers.zeros(*run.value(term.type, scope).args) if term.type.op is Mat else empty

    def inside(i: int) -> Truth:
        return numbers.both(numbers.le(low, i), numbers.le(i, high))

    for condition, value in run.over(inside, range(start, stop + 1), term.args[2], scope):
        result = combine(result, run.select(condition, value, neutral, term.type))
    return result


@form("sum_over")
def _sum_over(run: Interpreter, term: Term, scope: Scope) -> Value:
    return run.numbers.add(
        0, *[run.select(inside, value, 0) for inside, value in run.over_set(term, scope, finite=True)]
    )


@form("count")
def _count(run: Interpreter, term: Term, scope: Scope) -> Value:
    return run.numbers.add(0, *[run.select(inside, 1, 0) for inside, _ in run.over_set(term, scope, finite=True)])


@form("finite", "bounded")
def _finite(run: Interpreter, term: Term, scope: Scope) -> Value:
    run.spend(len(list(run.over_set(term, scope, finite=term.op.name == "finite"))))
    return True


@form("sup")
def _supremum(run: Interpreter, term: Term, scope: Scope) -> Value:
    numbers, found, best = run.numbers, False, 0
    for inside, value in run.over_set(term, scope, finite=False):
        best = run.select(inside, run.select(found, numbers.max(best, value), value), best)
        found = True if inside is True else numbers.either(found, inside)
    return numbers.require(found, best, "a supremum or an infimum is taken over no points")


@form("index_set")
def _index_set(run: Interpreter, term: Term, scope: Scope) -> Value:
    p, holds = run.arguments(term, scope)
    return frozenset(j for j in range(1, run.numbers.dimension(p) + 1) if run.numbers.case(holds(j)))


@form("selection")
def _selection(run: Interpreter, term: Term, scope: Scope) -> Value:
    (M,) = run.arguments(term, scope)
    return run.numbers.identity(run.value(term.type, scope).args[0])[:, positions(M)]


@form("vector", "matrix")
def _array(run: Interpreter, term: Term, scope: Scope) -> Value:
    function, (rows, cols) = run.value(term.args[-1], scope), run.value(term.type, scope).args
    cells = [(i, j) for i in range(1, rows + 1) for j in range(1, cols + 1)]
    return run.numbers.build([function(i)(j) if len(term.args) == 3 else function(i) for i, j in cells], rows, cols)


@form(*probability.OPERATIONS)
def _probability(run: Interpreter, term: Term, scope: Scope) -> Value:
    return probability.OPERATIONS[term.op.name](run.numbers, *run.arguments(term, scope))


@form("independent")
def _independent(run: Interpreter, term: Term, scope: Scope) -> Value:
    P, where, F = run.arguments(term, scope)
    algebras = []
    for i in points(run, Space(INT.op), where):
        if run.numbers.case(where(i)):
            algebras += [F(i)] * (2 if type(i) is Far else 1)  # what repeats must be independent of itself
    return probability.independent(run.numbers, P, algebras)


@form("generated")
def _generated(run: Interpreter, term: Term, scope: Scope) -> Value:
    where, F = run.arguments(term, scope)
    algebras = [F(i) for i in points(run, Space(INT.op), where) if run.numbers.case(where(i))]
    return probability.join(algebras, points(run, run.value(term.type.args[0], scope)))


@form("preimage", "invariant")
def _induced(run: Interpreter, term: Term, scope: Scope) -> Value:
    induced = getattr(probability, term.op.name)
    return induced(*run.arguments(term, scope), points(run, run.domain(term.args[0], scope)))
