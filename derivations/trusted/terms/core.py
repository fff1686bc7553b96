"""Immutable, typed, shared terms, with binding and substitution.

Types are terms too, so a dimension or a type variable is substituted like any other variable. Terms are
interned: two terms are the same up to renaming of bound variables, beta and eta exactly when they are the
same object. A bound variable is named by the height of its binder, so no name can be captured.
"""

from __future__ import annotations

import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Any, NoReturn, TypeAlias
from weakref import ref

MAX_DEPTH = 400

Like: TypeAlias = "Term | int | Fraction"


class TermError(TypeError):
    """A term that cannot be written: wrong types, wrong arity, or Python syntax that has no exact meaning."""


class Frozen:
    """Attributes are set once, by the code that makes the object."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __deepcopy__(self, memo: object) -> Any:
        return self


BUILT_IN: dict[str, Operator] = {}
"""The operators of the language itself. Nobody else's enter it, so they may have any names."""


class Operator(Frozen):
    """One row of the operator table. Calling it builds a type-checked term.

    `typing` gives the type of an application or raises. `domain` gives the condition under which it has a
    value. `scope` gives the points at which the last argument, a function, is used. `text` and `latex` are
    templates in which #1 is the first argument. A definition has `params` and a `body`.

    Two operators may share a `name`. Whatever gives one a meaning looks it up by its `tag`, which only a built-in
    operator has. `equations` are ways to compute it; a certificate that uses one counts only if it is proved.
    """

    name: str
    tag: str
    module: str
    equations: list[Any]
    key: int
    typing: Callable[..., Term]
    params: tuple[Term, ...]
    body: Term | None
    domain: Callable[..., Term] | None
    scope: Callable[..., Term] | None
    text: str | None
    latex: str | None
    doc: str

    def __init__(self, name: str, typing: Callable[..., Term], **fields: Any) -> None:
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") == "derivations.trusted.terms.signatures":
            frame = frame.f_back
        module = frame.f_globals.get("__name__", "")
        built_in = module.startswith("derivations.trusted." if "body" in fields else "derivations.")
        tag = name if built_in and not module.endswith(".definedness") else ""
        if tag in BUILT_IN or vars(self):
            raise TermError(f"{name} is already built in")
        blank = {"params": (), "body": None, "domain": None, "scope": None, "text": None, "latex": None, "doc": ""}
        vars(self).update(blank, **fields, name=name, typing=typing, key=zlib.crc32(name.encode()))
        vars(self).update(tag=tag, module=module, equations=[])
        if tag:
            BUILT_IN[tag] = self

    def __call__(self, *args: Like) -> Term:
        terms = tuple([arg if type(arg) is Term else as_term(arg) for arg in args])
        known = _TABLE[self].get(terms)
        if known is not None and not known.loose:
            return known
        for term in terms:
            require_closed(term)
        return _node(self, terms, self.typing(*terms))

    def __repr__(self) -> str:
        return self.name


_SLOTS = ("args", "data", "depth", "free", "height", "key", "local", "loose", "op", "size", "tie", "type")


class Term(Frozen):
    """A node: an operator, its arguments and its type. `data` holds a name, a number or a binder's height."""

    __slots__ = ("__weakref__", *_SLOTS)
    op: Operator
    args: tuple[Term, ...]
    data: Any
    type: Term
    free: frozenset[Term]  # includes the variables in types
    height: int  # binders nested inside
    loose: int  # greatest height of a bound variable whose binder is outside
    local: int  # greatest index of a variable from `fresh`
    key: int  # a reproducible sort key that ignores the names of bound and fresh variables
    tie: int  # the same, with those names
    size: int
    depth: int

    def __new__(cls) -> Term:
        raise TermError("terms are built with Var, number and the operators")

    def __bool__(self) -> NoReturn:
        raise TermError(
            "a term has no truth value. Write And(a <= b, b <= c) for a <= b <= c; And, Or and Not for and, or "
            "and not; Max(a, b) and Min(a, b) for max and min; If(c, a, b) for if; and Eq(a, b) for an equation"
        )

    def __repr__(self) -> str:
        from derivations.trusted.notation.printing import text

        return text(self)

    def _repr_latex_(self) -> str:
        from derivations.trusted.notation.printing import latex

        return f"$\\displaystyle {latex(self)}$"

    def __call__(self, *args: Like) -> Term:
        result = self
        for arg in args:
            result = apply(result, as_term(arg))
        return result

    def __getitem__(self, index: Like | tuple[Like, Like]) -> Term:
        if isinstance(index, tuple):
            return BUILT_IN["entry"](self, *index)
        if as_term(index).type.op is not Set:
            return BUILT_IN["coordinate"](self, index)
        return BUILT_IN["subvector" if self.cols is ONE else "submatrix"](self, index)

    __iter__ = None
    __array_ufunc__ = None

    @property
    def rows(self) -> Term:
        return self._shape()[0]

    @property
    def cols(self) -> Term:
        return self._shape()[1]

    def _shape(self) -> tuple[Term, ...]:
        if self.type.op is not Mat:
            raise TermError(f"{self} has type {self.type}; a vector or a matrix is needed")
        return self.type.args

    @property
    def T(self) -> Term:
        return BUILT_IN["transpose"](self)

    def __add__(self, other: Like) -> Term:
        return BUILT_IN["add"](self, other)

    def __radd__(self, other: Like) -> Term:
        return BUILT_IN["add"](other, self)

    def __sub__(self, other: Like) -> Term:
        return BUILT_IN["sub"](self, other)

    def __rsub__(self, other: Like) -> Term:
        return BUILT_IN["sub"](other, self)

    def __neg__(self) -> Term:
        return number(-self.data) if self.op is NUMBER else BUILT_IN["neg"](self)

    def __mul__(self, other: Like) -> Term:
        other = as_term(other)
        if self.type.op is Mat and other.type.op is Mat:
            raise TermError("write A @ B for a matrix product, and dot(u, v) for an inner product")
        if self.type.op is Mat:
            return BUILT_IN["scale"](other, self)
        return BUILT_IN["scale" if other.type.op is Mat else "mul"](self, other)

    def __rmul__(self, other: Like) -> Term:
        return as_term(other) * self

    def __truediv__(self, other: Like) -> Term:
        return (ONE / other) * self if self.type.op is Mat else BUILT_IN["div"](self, other)

    def __rtruediv__(self, other: Like) -> Term:
        return as_term(other) / self

    def __pow__(self, other: Like) -> Term:
        return BUILT_IN["pow"](self, other)

    def __rpow__(self, other: Like) -> Term:
        return BUILT_IN["pow"](other, self)

    def __matmul__(self, other: Term) -> Term:
        return BUILT_IN["matmul"](self, other)

    def __abs__(self) -> Term:
        return BUILT_IN["abs"](self)

    def __le__(self, other: Like) -> Term:
        return BUILT_IN["le"](self, other)

    def __lt__(self, other: Like) -> Term:
        return BUILT_IN["lt"](self, other)

    def __ge__(self, other: Like) -> Term:
        return BUILT_IN["le"](other, self)

    def __gt__(self, other: Like) -> Term:
        return BUILT_IN["lt"](other, self)

    def __and__(self, other: Term) -> Term:
        return BUILT_IN["and"](self, other)

    def __or__(self, other: Term) -> Term:
        return BUILT_IN["or"](self, other)

    def __invert__(self) -> Term:
        return BUILT_IN["not"](self)


_TABLE: defaultdict[Operator, dict[tuple[Any, ...], Term]] = defaultdict(dict)
_SETS: dict[frozenset[Term], frozenset[Term]] = {}  # many terms have the same free variables, and share one set
_NOTHING: frozenset[Term] = frozenset()
_SETTERS = [getattr(Term, slot).__set__ for slot in _SLOTS]


def _fill(term: Term, *values: Any) -> Term:
    for setter, value in zip(_SETTERS, values, strict=True):
        setter(term, value)
    return term


def _node(op: Operator, args: tuple[Term, ...], type_: Term) -> Term:
    known = _TABLE[op].get(args)
    if known is not None:
        return known
    free, height, loose, local, size, depth = type_.free, type_.height, type_.loose, type_.local, 1, 0
    for arg in args:
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        size += arg.size
        if arg.height > height:
            height = arg.height
        if arg.loose > loose:
            loose = arg.loose
        if arg.local > local:
            local = arg.local
        if arg.depth > depth:
            depth = arg.depth
    if depth >= MAX_DEPTH:
        raise TermError(f"a term may be nested at most {MAX_DEPTH} deep")
    if op is LAMBDA:
        height, free = args[0].data, free - {args[0]}
        loose = loose if loose > height else 0
    free = _SETS.setdefault(free, free)
    key, tie = hash((op.key, *[arg.key for arg in args])), hash((op.key, *[arg.tie for arg in args]))
    tie = key if tie == key else tie  # one object takes less room
    term = _fill(object.__new__(Term), args, None, depth + 1, free, height, key, local, loose, op, size, tie, type_)
    _TABLE[op][args] = term
    return term


def _leaf(op: Operator, data: Any, type_: Term) -> Term:
    known = _TABLE[op].get((data, type_))
    if known is not None:
        return known
    term = _TABLE[op][data, type_] = object.__new__(Term)
    free = _NOTHING if op is NUMBER else type_.free | {term}
    tie = zlib.crc32(data.encode()) if type(data) is str else hash((op.key, 2 * data.numerator, data.denominator))
    key = 0 if type(data) is int else tie
    loose = max(type_.loose, data if op is BOUND else 0)
    local = max(type_.local, data if op is VAR and type(data) is int else 0)
    return _fill(term, (), data, 1, free, type_.height, key, local, loose, op, 1, tie, type_)


def _refuse(*args: Term) -> NoReturn:
    raise TermError("variables, numbers and functions are built with Var, number, Lambda and f(x)")


VAR, BOUND, NUMBER, LAMBDA, APPLY, _KIND = (
    Operator(name, _refuse) for name in ("var", "bound", "number", "lambda", "apply", "Type")
)
TYPE = object.__new__(Term)
_fill(TYPE, (), None, 1, _NOTHING, 0, 0, 0, 0, _KIND, 1, 0, TYPE)


def _type_former(name: str, *kinds: Term) -> Operator:
    def typing(*args: Term) -> Term:
        if tuple(arg.type for arg in args) != kinds or TYPE in args:
            wanted = ", ".join("an integer" if kind is not TYPE else "a type" for kind in kinds)
            raise TermError(f"the type {name} takes ({wanted}), not {args}")
        return TYPE

    return Operator(name, typing)


BOOL, INT, REAL = (_type_former(name)() for name in ("Bool", "Int", "Real"))
Fun = _type_former("Fun", TYPE, TYPE)
Mat = _type_former("Mat", INT, INT)  # a dimension below 1 gives the space with the one element 0
Set = _type_former("Set", INT)  # subsets of {1, ..., p}
Measure = _type_former("Measure", TYPE)  # probability measures, each with its sigma-algebra
Events = _type_former("Events", TYPE)  # sigma-algebras


def Vec(p: Like) -> Term:
    """The type of column vectors of length p."""
    return Mat(p, 1)


def Function(*types: Term) -> Term:
    """The type of functions of several arguments; the last type is the result's."""
    return types[0] if len(types) == 1 else Fun(types[0], Function(*types[1:]))


def require_closed(term: Term) -> Term:
    """Refuse anything but a term, and a term that holds a bound variable taken out of its binder."""
    if type(term) is not Term:
        raise TermError(f"expected a term, not {term!r}")
    if term.loose:
        raise TermError("a bound variable cannot be used outside its binder; apply the function to a variable")
    return term


@lru_cache(maxsize=4096, typed=True)
def number(value: int | Fraction, denominator: int = 1) -> Term:
    """An exact rational number."""
    exact = Fraction(value, denominator)
    exact = Fraction(int(exact.numerator), int(exact.denominator))
    return _leaf(NUMBER, exact, INT if exact.denominator == 1 else REAL)


ZERO, ONE, HALF = number(0), number(1), number(1, 2)


def as_term(value: object) -> Term:
    """A term from a term, an integer or a fraction."""
    if type(value) is Term:
        return value
    if isinstance(value, bool):
        raise TermError(f"got Python's {value} where a term is needed. For an equation write Eq(a, b), not a == b")
    if isinstance(value, Rational):
        return number(int(value.numerator), int(value.denominator))
    if isinstance(value, float):
        raise TermError(f"the float {value!r} is not exact. Write a ratio of integers, such as number(1, 3)")
    raise TermError(f"{value!r} is not a term")


def Var(name: str, type_: Term = REAL) -> Term:
    """A variable. `Var("Omega", TYPE)` is a type variable, which ranges over all non-empty sets."""
    if type(name) is not str or not name or require_closed(type_).type is not TYPE:
        raise TermError(f"a variable needs a name and a type, such as Var('x', REAL); got {name!r}, {type_!r}")
    return _leaf(VAR, name, type_)


def variables(names: str, type_: Term = REAL) -> list[Term]:
    """Several variables of one type, from names separated by spaces."""
    return [Var(name, type_) for name in names.split()]


def fresh(type_: Term, *avoid: Term) -> Term:
    """A variable that occurs in none of the given terms."""
    return _leaf(VAR, 1 + max([require_closed(type_).local, *[term.local for term in avoid]]), type_)


def fits(actual: Term, wanted: Term) -> bool:
    """Whether a term of type `actual` may stand where `wanted` is needed: every integer is a real number."""
    if actual is wanted or (actual is INT and wanted is REAL):
        return True
    return actual.op is wanted.op is Fun and actual.args[0] is wanted.args[0] and fits(actual.args[1], wanted.args[1])


def _rename(term: Term, old: Term, new: Term, done: dict[Term, Term]) -> Term:
    """Exchange a variable for one of the same type, which changes no height and needs no type check."""
    if old not in term.free:
        return term
    if term is old:
        return new
    result = done.get(term)
    if result is None:
        type_ = _rename(term.type, old, new, done)
        if term.args:
            result = _node(term.op, tuple([_rename(arg, old, new, done) for arg in term.args]), type_)
        else:
            result = _leaf(term.op, term.data, type_)
        done[term] = result
    return result


_ABSTRACTED: dict[tuple[Term, Term], Term] = {}
_APPLIED: dict[tuple[Term, Term], Term] = {}


def Lambda(variable: Term | list[Term] | tuple[Term, ...], body: Like) -> Term:
    """The function that maps a variable, or several, to `body`."""
    body = require_closed(as_term(body))
    if isinstance(variable, list | tuple):
        for one in reversed(variable):
            body = Lambda(one, body)
        return body
    known = _ABSTRACTED.get((variable, body))
    if known is not None:
        return known
    if require_closed(variable).op is not VAR or variable.type is TYPE:
        raise TermError(f"only a variable that is not a type can be bound, not {variable}")
    for other in (body, *body.free):
        if variable in other.type.free:
            raise TermError(f"cannot bind {variable}: the type of {other} depends on it")
    type_ = Fun(variable.type, body.type)
    head = body.args[0] if body.op is APPLY and body.args[1] is variable else None
    if head is not None and variable not in head.free and head.type is type_:
        result = head
    else:
        bound = _leaf(BOUND, 1 + max(body.height, variable.height), variable.type)
        result = _node(LAMBDA, (bound, _rename(body, variable, bound, {})), type_)
    _ABSTRACTED[variable, body] = result
    return result


def apply(function: Term, argument: Term) -> Term:
    """The value of a function at a point, with beta reduction."""
    known = _APPLIED.get((function, argument))
    if known is not None:
        return known
    if require_closed(function).type.op is not Fun:
        raise TermError(f"{function} has type {function.type}, and is not a function")
    source, target = function.type.args
    if not fits(require_closed(argument).type, source):
        raise TermError(f"{function} takes {source}, but {argument} has type {argument.type}")
    if function.op is not LAMBDA:
        result = _node(APPLY, (function, argument), target)
    elif argument.op is VAR and argument.type is source:
        result = _rename(function.args[1], function.args[0], argument, {})
    else:
        result = _substitute(function.args[1], {function.args[0]: argument}, {})
    _APPLIED[function, argument] = result
    return result


def forget_unused() -> None:
    """Free the terms that only the tables here hold. No other thread may be making terms."""
    tables: list[dict[Any, Any]] = [table for op, table in _TABLE.items() if op not in (VAR, BOUND, NUMBER)]
    nodes = [ref(term) for table in tables for term in table.values()]
    tables += [_ABSTRACTED, _APPLIED, _SETS]
    for table in tables:
        table.clear()
    for node in nodes:
        if (term := node()) is not None:
            _TABLE[term.op][term.args] = term


def rebuild(term: Term, args: list[Term]) -> Term:
    """The same operator, or application, on other arguments."""
    return apply(*args) if term.op is APPLY else term.op(*args)


def _substitute(term: Term, mapping: dict[Term, Term], done: dict[Term, Term]) -> Term:
    if term.free.isdisjoint(mapping):
        return term
    result = mapping.get(term)
    if result is None:
        result = done.get(term)
    if result is not None:
        return result
    if term.op is VAR:
        result = _leaf(VAR, term.data, _substitute(term.type, mapping, done))
    elif term.op is LAMBDA:
        bound, body = term.args
        variable = fresh(_substitute(bound.type, mapping, done), term, *mapping.values())
        result = Lambda(variable, _substitute(body, {**mapping, bound: variable}, {}))
    else:
        result = rebuild(term, [_substitute(arg, mapping, done) for arg in term.args])
    done[term] = result
    return result


def substitute(term: Term, mapping: Mapping[Term, Like]) -> Term:
    """Replace free variables, all at once and in types too, without capture."""
    values = {variable: require_closed(as_term(value)) for variable, value in mapping.items()}
    done: dict[Term, Term] = {}
    for variable, value in values.items():
        if require_closed(variable).op is not VAR or value is TYPE:
            raise TermError(f"only a variable can be replaced, not {variable}")
        wanted = _substitute(variable.type, values, done)
        if not fits(value.type, wanted):
            raise TermError(f"{variable} has type {wanted}, but {value} has type {value.type}")
    return _substitute(require_closed(term), values, done)


def opened(function: Term, *avoid: Term) -> tuple[Term, Term]:
    """A fresh variable and the value of a function at it."""
    variable = fresh(function.type.args[0], function, *avoid)
    return variable, apply(function, variable)


def subterms(term: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first, left to right. Those under a binder may be loose."""
    seen: set[Term] = set()
    stack = [term]
    while stack:
        current = stack.pop()
        if current not in seen:
            seen.add(current)
            yield current
            stack.extend(reversed(current.args))


def free_variables(*terms: Term) -> list[Term]:
    """The free variables in order of first appearance, each after the variables in its type."""
    found: dict[Term, None] = {}
    for term in terms:
        for part in subterms(term):
            if not part.args and part not in found and part.free:
                found.update(dict.fromkeys(free_variables(part.type)))
                if part.op is VAR:
                    found[part] = None
    return list(found)
