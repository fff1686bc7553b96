"""SymPy statements as terms. What a symbol's assumptions say becomes a hypothesis that the reader can see."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import sympy
from sympy.assumptions import AppliedPredicate
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom
from sympy.matrices.expressions.matexpr import MatrixElement

from derivations import terms
from derivations.terms import INT, ONE, REAL, Eq, If, Mat, Term, TermError, Var, between, floor
from derivations.trusted.terms.core import MAX_DEPTH, as_term
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import formula
from derivations.trusted.terms.scalars import ADD, MUL

MAX_NODES = 100_000
MAX_MATRIX_POWER = 64
MAX_FALLING = 30

_DECIDED = (
    "{what} arrived as {value}, so there is nothing to check: it was decided while it was being written. "
    "Keep it whole with evaluate=False, as in Ge(x**2, 0, evaluate=False), and write Eq(a, b) and Ne(a, b) for "
    "a == b and a != b"
)
_PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "positive": lambda x: x >= 1 if x.type is INT else x > 0,
    "negative": lambda x: x < 0,
    "zero": lambda x: Eq(x, 0),
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: terms.Ne(x, 0),
    "even": lambda x: Eq(x, 2 * floor(x / 2)),
    "odd": lambda x: Eq(x, 2 * floor(x / 2) + 1),
    "integer": lambda x: Eq(x, floor(x)),
    "noninteger": lambda x: terms.Ne(x, floor(x)),
    "real": lambda x: terms.TRUE,
}
_MATRIX_PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "symmetric": terms.symmetric,
    "positive_definite": terms.positive_definite,
    "invertible": terms.invertible,
    "singular": lambda A: terms.Not(terms.invertible(A)),
    "orthogonal": lambda A: Eq(A.T @ A, terms.identity(A.rows)),
}
_OF_SCALARS: dict[type, Callable[..., Term]] = {
    sympy.LessThan: operator.le,
    sympy.StrictLessThan: operator.lt,
    sympy.GreaterThan: operator.ge,
    sympy.StrictGreaterThan: operator.gt,
    sympy.Abs: abs,
    sympy.Min: lambda *args: reduce(terms.Min, args),
    sympy.Max: lambda *args: reduce(terms.Max, args),
    sympy.floor: floor,
    sympy.ceiling: terms.ceil,
    sympy.exp: terms.exp,
    sympy.log: lambda x, base=None: terms.log(x) if base is None else terms.log(x) / terms.log(base),
    sympy.gamma: terms.gamma,
    sympy.factorial: lambda x: terms.factorial(x) if x.type is INT else terms.gamma(x + 1),
    sympy.sign: lambda x: If(x > 0, 1, If(x < 0, -1, 0)),
    sympy.Mod: lambda a, b: a - b * floor(a / b),
    sympy.KroneckerDelta: lambda i, j: If(Eq(i, j), 1, 0),
    sympy.cosh: lambda x: (terms.exp(x) + terms.exp(-x)) / 2,
    sympy.sinh: lambda x: (terms.exp(x) - terms.exp(-x)) / 2,
    sympy.tanh: lambda x: (terms.exp(x) - terms.exp(-x)) / (terms.exp(x) + terms.exp(-x)),
    sympy.UnevaluatedExpr: lambda x: x,
}
_OF_ANYTHING: dict[type, Callable[..., Term]] = {
    sympy.And: terms.And,
    sympy.Or: terms.Or,
    sympy.Not: terms.Not,
    sympy.Implies: terms.Implies,
    sympy.Equivalent: lambda first, *rest: terms.And(*(Eq(first, other) for other in rest)),
    sympy.ITE: If,
    sympy.Transpose: lambda A: A.T,
    sympy.Trace: terms.trace,
    sympy.Determinant: terms.det,
    sympy.MatMul: lambda *args: reduce(lambda a, b: a @ b if a.type.op is b.type.op is Mat else a * b, args),
}
_CONSTANTS = {sympy.true: terms.TRUE, sympy.false: terms.FALSE, sympy.pi: terms.PI, sympy.E: terms.EULER}

Range = tuple[Any, Any, Any]


def _walk(expr: Any) -> Iterator[tuple[Any, tuple[Range, ...]]]:
    """Each part, with the ranges of the sums and products around it, outermost first."""
    stack: list[tuple[Any, tuple[Range, ...], int]] = [(expr, (), 0)]
    for _ in range(MAX_NODES):
        if not stack:
            return
        part, around, depth = stack.pop()
        if depth > MAX_DEPTH:
            raise TermError(f"an expression may be nested at most {MAX_DEPTH} deep")
        yield part, around
        if isinstance(part, sympy.Sum | sympy.Product):
            for limits in reversed(part.limits):
                stack += [(limit, around, depth + 1) for limit in limits[1:]]
                around = (*around, tuple(limits))
            stack.append((part.function, around, depth + 1))
        elif not isinstance(part, sympy.IndexedBase | sympy.Idx):
            stack += [(arg, around, depth + 1) for arg in reversed(part.args)]
    raise TermError(f"an expression may have at most {MAX_NODES:,} parts")


def _whole_numbers(part: Any) -> Sequence[Any]:
    """The arguments that only an integer can fill."""
    if isinstance(part, sympy.Sum | sympy.Product):
        return [limit for limits in part.limits for limit in limits]
    if isinstance(part, sympy.MatrixSymbol | sympy.Identity | sympy.ZeroMatrix):
        return part.shape
    return part.args[1:] if isinstance(part, sympy.Indexed | MatrixElement) else ()


def _bare_symbols(expr: Any) -> set[Any]:
    """The symbols of a polynomial, and not those under a floor or another function."""
    if isinstance(expr, sympy.Add | sympy.Mul | sympy.Pow):
        return set().union(*map(_bare_symbols, expr.args))
    return {expr} if isinstance(expr, sympy.Symbol) else set()


def _naturals(given: Sequence[Any], parts: list[tuple[Any, tuple[Range, ...]]]) -> dict[Any, Any]:
    """A stand-in that shows the sign of each symbol that a hypothesis or a lower limit keeps from being negative."""
    bounds = [(limits[1], limits[0]) for _, around in parts for limits in around]
    bounds += [(one.lts, one.gts) for one in given if isinstance(one, sympy.Le | sympy.Lt | sympy.Ge | sympy.Gt)]
    found: dict[Any, Any] = {}
    for low, symbol in list(dict.fromkeys(bounds)) * 2:
        if symbol.is_Symbol and (least := low.xreplace(found)).is_nonnegative:
            found.setdefault(symbol, least + sympy.Dummy(nonnegative=True))
    return found


def _require_ranges(claims: Sequence[Any], given: Sequence[Any], parts: list[tuple[Any, tuple[Range, ...]]]) -> None:
    """Refuse a hypothesis such as x[j] > 0 where nothing says what j is: it may mean one entry or all of them."""
    summed = {limits[0] for _, around in parts for limits in around}
    known = summed.union(*(claim.free_symbols for claim in claims))
    for hypothesis in given:
        entries = hypothesis.atoms(sympy.Indexed, MatrixElement)
        known |= hypothesis.xreplace({entry: sympy.Dummy() for entry in entries}).free_symbols
    for part, _ in parts:
        for index in part.args[1:] if isinstance(part, sympy.Indexed | MatrixElement) else ():
            for loose in sorted(index.free_symbols - known, key=str) if getattr(index, "lower", None) is None else ():
                raise TermError(
                    f"nothing says what {loose} is in the hypothesis on {part}. For every entry, use the index of a "
                    f"sum in the claim, or list the entries; for one entry, add its range, such as {loose} >= 1"
                )


def _stated_properties(symbol: Any) -> list[str]:
    """The fewest properties that say all that SymPy assumes of a symbol, beyond being real or an integer."""
    assumed, kept = symbol.assumptions0, {"integer" if symbol.is_integer else "real": True}
    for name in _PROPERTIES:
        if assumed.get(name) and not sympy.Dummy(**kept).assumptions0.get(name):
            kept[name] = True
    known = sympy.Dummy(**kept).assumptions0
    extra = sorted((not value, name) for name, value in assumed.items() if known.get(name) != value)
    if assumed.get("complex") and not assumed.get("real"):
        raise TermError(f"the symbol {symbol} is complex; only real and integer symbols are supported")
    if extra:
        listed = ", ".join(f"{name}={not denied}" for denied, name in extra)
        raise TermError(f"the assumptions {listed} on the symbol {symbol} are not supported")
    return list(kept)[1:]


class Translation:
    """SymPy claims and the hypotheses that they share, as terms.

    `symbols` gives the SymPy object of each variable, and `readings` each choice made on the way.
    """

    def __init__(self, claims: Sequence[Any], assuming: Sequence[Any] = ()) -> None:
        self.expressions = [*claims, *assuming]
        self.symbols: dict[Term, Any] = {}
        self.readings: list[str] = []
        self._done: dict[Any, Term] = {}
        self._owners: dict[str, Any] = {}
        given = [hypothesis for hypothesis in assuming if hypothesis is not sympy.true]
        if len(given) < len(assuming):
            self.readings.append("SymPy found a hypothesis true as it was written, so it is not listed.")
        for what, value in [
            *(("the claim", claim) for claim in claims),
            *(("a hypothesis", hypothesis) for hypothesis in given),
        ]:
            if isinstance(value, bool | BooleanAtom):
                raise TermError(_DECIDED.format(what=what, value=value))
            if not isinstance(value, sympy.Basic):
                raise TermError(f"{what} must be a SymPy relation such as x <= y, not {value!r}")
        parts = list(dict.fromkeys(found for expr in (*claims, *given) for found in _walk(expr)))
        self._integers = {s for part, _ in parts for arg in _whole_numbers(part) for s in _bare_symbols(arg)}
        self._naturals = _naturals(given, parts)
        self.claims = [formula(self.term(claim)) for claim in claims]
        _require_ranges(claims, given, parts)
        stated = [one for hypothesis in given for one in self._hypotheses(hypothesis, sympy.Tuple(*claims), parts)]
        stated.sort(key=lambda one: defined(one) is not terms.TRUE)  # x > 0 gives log(x) a value, wherever it is listed
        implied = [one for part, around in parts for one in self._implied(part, around)]
        loose = frozenset().union(*(term.free for term in self.claims + stated))
        closed = [one for one in implied if one.free <= loose]
        closed.sort(key=lambda one: sorted(str(variable.data) for variable in one.free))
        self.assuming = [one for one in dict.fromkeys([*closed, *stated]) if one is not terms.TRUE]

    @property
    def received(self) -> str:
        """What SymPy handed over, which it may already have simplified."""
        claims, assuming = self.expressions[: len(self.claims)], self.expressions[len(self.claims) :]
        return ", ".join(map(str, claims)) + (f", assuming {assuming}" if assuming else "")

    def _hypotheses(self, hypothesis: Any, claim: Any, parts: list[tuple[Any, tuple[Range, ...]]]) -> list[Term]:
        """A hypothesis such as x[i] > 0, whose i is otherwise a summation index, holds over the range of that sum."""
        indices = hypothesis.free_symbols - claim.free_symbols
        ranges = dict.fromkeys(around for _, around in parts)
        indices &= {limits[0] for around in ranges for limits in around}
        if not indices:
            return [self.term(hypothesis)]
        covering = [around for around in ranges if indices <= {limits[0] for limits in around}]
        names = ", ".join(sorted(map(str, indices)))
        if not covering:
            raise TermError(f"no one sum or product gives the range of {names} in the hypothesis {hypothesis}")
        self.readings.append(f"The hypothesis {hypothesis} is taken for every {names} that is summed or multiplied.")
        return [self._throughout(around, self.term(hypothesis)) for around in covering]

    def _throughout(self, around: tuple[Range, ...], condition: Term) -> Term:
        for index, low, high in reversed(around):
            if self.term(index) in condition.free:
                where = between(self._integer(low), self.term(index), self._integer(high))
                condition = terms.ForAll(self.term(index), where, condition)
        return condition

    def _implied(self, part: Any, around: tuple[Range, ...]) -> list[Term]:
        """The hypotheses that SymPy keeps inside a symbol."""
        if any(part == limits[0] for limits in around):
            return []
        if isinstance(part, sympy.MatrixSymbol):
            return [self._integer(size) >= 1 for size in part.shape if size.free_symbols]
        if isinstance(part, sympy.Idx) and part.lower is not None:
            return [between(self._integer(part.lower), self.term(part), self._integer(part.upper))]
        if not isinstance(part, sympy.Symbol | sympy.Indexed):
            return []
        names = _stated_properties(part.base if isinstance(part, sympy.Indexed) else part)
        return [self._throughout(around, _PROPERTIES[name](self.term(part))) for name in names]

    def term(self, expr: Any) -> Term:
        """One of the expressions, or a part of one."""
        if expr not in self._done:
            self._done[expr] = self._convert(expr)
        return self._done[expr]

    def _scalar(self, expr: Any) -> Term:
        term = self.term(expr)
        return term[1, 1] if term.type is Mat(1, 1) else term

    def _integer(self, expr: Any) -> Term:
        term = self.term(expr)
        if term.type is not INT and not expr.is_integer:
            raise TermError(f"{expr} must be an integer here; declare its symbols with integer=True, or use floor")
        return term if term.type is INT else floor(term)

    def _variable(self, symbol: Any, type_: Term) -> Term:
        name = f"{symbol.name}_{len(self._owners)}" if isinstance(symbol, sympy.Dummy) else symbol.name
        if self._owners.setdefault(name, symbol) != symbol:
            raise TermError(f"two different SymPy symbols are named {name}; make it once and use that one throughout")
        self.symbols[Var(name, type_)] = symbol
        return Var(name, type_)

    def _convert(self, expr: Any) -> Term:
        kind, args = type(expr), expr.args
        if expr in _CONSTANTS:
            return _CONSTANTS[expr]
        if isinstance(expr, sympy.Rational):
            return terms.number(expr.p, expr.q)
        if isinstance(expr, sympy.Float):
            exact = sympy.Rational(str(expr)).limit_denominator(10**9)
            raise TermError(f"the float {float(expr)!r} is not exact. Write a ratio: Rational({exact.p}, {exact.q})")
        if kind in _OF_SCALARS:
            return _OF_SCALARS[kind](*map(self._scalar, args))
        if kind in _OF_ANYTHING:
            return _OF_ANYTHING[kind](*map(self.term, args))
        for base in kind.__mro__:
            if base in _METHODS:
                return _METHODS[base](self, expr)
        raise TermError(f"SymPy's {expr if expr.is_Atom else kind.__name__} is not supported (in {str(expr)[:80]})")

    def _symbol(self, symbol: Any) -> Term:
        whole = isinstance(symbol, sympy.Idx) or symbol.is_integer or symbol in self._integers
        if whole and symbol.is_integer is False:
            raise TermError(f"{symbol} is declared not to be an integer, but is a limit, an index or a dimension")
        if whole and symbol.is_real and not symbol.is_integer:
            self.readings.append(f"{symbol} is taken to be an integer, since it is a limit, an index or a dimension.")
        return self._variable(symbol, INT if whole else REAL)

    def _indexed(self, expr: Any) -> Term:
        type_ = terms.Function(*[INT] * len(expr.indices), INT if expr.base.is_integer else REAL)
        return self._variable(expr.base, type_)(*map(self._integer, expr.indices))

    def _function(self, expr: Any) -> Term:
        if any(name not in ("real", "commutative") for name in expr.func._kwargs):
            raise TermError(f"assumptions on the function {expr.func} are not supported; state them in `assuming`")
        return self._variable(expr.func, terms.Function(*[REAL] * (len(expr.args) + 1)))(*map(self._scalar, expr.args))

    def _equation(self, expr: Any) -> Term:
        left, right = map(self._scalar, expr.args)
        return Eq(left, right) if isinstance(expr, sympy.Eq) else terms.Ne(left, right)

    def _sum(self, expr: Any) -> Term:
        plus, minus = list[Term](), list[Term]()
        for arg in sorted(expr.args, key=lambda arg: (bool(arg.is_Number), sympy.default_sort_key(arg))):
            sign, rest = arg.as_coeff_Mul()
            if sign.is_Rational and sign < 0:
                minus.append(self._product_of([-sign, *sympy.Mul.make_args(rest)]))
            else:
                plus.append(self._scalar(arg))
        return _difference(plus, minus)

    def _product_of(self, factors: Sequence[Any]) -> Term:
        above, below, negative = list[Term](), list[Term](), False
        for factor in sorted(factors, key=sympy.default_sort_key):
            if factor.is_Rational:
                negative ^= factor.p < 0
                above += [as_term(abs(factor.p))] * (abs(factor.p) != 1)
                below += [as_term(factor.q)] * (factor.q != 1)
            elif isinstance(factor, sympy.Pow) and factor.exp.is_Rational and factor.exp < 0:
                base = self._scalar(factor.base)
                below.append(base if factor.exp == -1 else base ** self.term(-factor.exp))
            else:
                above.append(self._scalar(factor))
        top = _folded(MUL, above or [ONE])
        result = top / _folded(MUL, below) if below else top
        return -result if negative else result

    def _power(self, expr: Any) -> Term:
        if expr.exp.is_Rational and expr.exp < 0:
            return self._product_of([expr])
        return self._scalar(expr.base) ** self._scalar(expr.exp)

    def _binomial(self, expr: Any) -> Term:
        """As in SymPy, it is 0 below k = 0, and otherwise n (n - 1) ... (n - k + 1) / k! whatever the sign of n."""
        top, bottom = expr.args
        if bottom.is_Integer and 0 <= bottom <= MAX_FALLING and not (top.is_integer and top.is_nonnegative):
            return self._product_of([1 / sympy.factorial(bottom), *(top - step for step in range(bottom))])
        n, k = self._integer(top), self._integer(bottom)
        value = terms.binomial(n, k)
        if not top.xreplace(self._naturals).is_nonnegative:
            value = If(n >= 0, value, (-1) ** k * terms.binomial(k - n - 1, k))
        return value if bottom.xreplace(self._naturals).is_nonnegative else If(k >= 0, value, 0)

    def _piecewise(self, expr: Any) -> Term:
        """Where no case applies there is no value, as with 1/0."""
        result = ONE / 0
        for value, condition in reversed(expr.args):
            case = self._scalar(value)
            result = case if condition == sympy.true else If(self.term(condition), case, result)
        return result

    def _over_range(self, expr: Any) -> Term:
        over = terms.Sum if isinstance(expr, sympy.Sum) else terms.Product
        result = self.term(expr.function)
        for index, low, high in expr.limits:
            if index in low.free_symbols | high.free_symbols:
                raise TermError(f"the index {index} also appears in its own limits; give it another name")
            result = over(self.term(index), self._integer(low), self._integer(high), result)
            note = "A sum or product whose upper limit is below its lower limit is empty, unlike in SymPy."
            if not (high - low + 1).is_nonnegative and note not in self.readings:
                self.readings.append(note)
        return result

    def _predicate(self, expr: Any) -> Term:
        name, args = str(expr.function.name), expr.arguments
        if name in ("eq", "ne", "lt", "le", "gt", "ge"):
            return self.term(sympy.Rel(*args, name, evaluate=False))
        if name in _MATRIX_PROPERTIES:
            return _MATRIX_PROPERTIES[name](self.term(*args))
        if name in _PROPERTIES:
            return _PROPERTIES[name](self._scalar(*args))
        raise TermError(f"SymPy's Q.{name} is not supported")

    def _matrix_sum(self, expr: Any) -> Term:
        signs = [arg.as_coeff_mmul()[0].is_Rational and arg.as_coeff_mmul()[0] < 0 for arg in expr.args]
        plus = [self.term(arg) for arg, negative in zip(expr.args, signs, strict=True) if not negative]
        minus = [self._negated(arg) for arg, negative in zip(expr.args, signs, strict=True) if negative]
        return _difference(plus, minus)

    def _negated(self, matrix: Any) -> Term:
        size, rest = matrix.as_coeff_mmul()
        return self.term(rest) if size == -1 else self.term(-size) * self.term(rest)

    def _matrix_power(self, expr: Any) -> Term:
        base, exponent = self.term(expr.base), expr.exp
        if not exponent.is_Rational or exponent.q > 2 or abs(exponent.p) > MAX_MATRIX_POWER:
            raise TermError(
                f"the matrix power {expr} is not supported: its exponent must be k or k/2, "
                f"for an integer k of size at most {MAX_MATRIX_POWER}"
            )
        base = terms.matrix_sqrt(base) if exponent.q == 2 else base
        factors = [terms.inv(base) if exponent < 0 else base] * abs(exponent.p)
        return reduce(operator.matmul, factors) if factors else terms.identity(base.rows)

    def _explicit(self, expr: Any) -> Term:
        rows, cols = expr.shape
        cells = [
            self._scalar(value) * (terms.unit(rows, i + 1) @ terms.unit(cols, j + 1).T)
            for (i, j), value in sorted(expr.todok().items())
        ]
        return _folded(ADD, cells or [terms.zeros(rows, cols)])


def _folded(op: terms.Operator, args: Sequence[Term]) -> Term:
    return op(*args) if len(args) > 1 else args[0]


def _difference(plus: Sequence[Term], minus: Sequence[Term]) -> Term:
    if not plus:
        return -_folded(ADD, minus)
    return (
        _folded(ADD, plus) - _folded(ADD, minus) if len(minus) > 8 else reduce(operator.sub, minus, _folded(ADD, plus))
    )


_METHODS: dict[type, Callable[[Translation, Any], Term]] = {
    sympy.Symbol: Translation._symbol,
    sympy.Idx: Translation._symbol,
    sympy.Indexed: Translation._indexed,
    AppliedUndef: Translation._function,
    sympy.Eq: Translation._equation,
    sympy.Ne: Translation._equation,
    sympy.Add: Translation._sum,
    sympy.Mul: lambda self, expr: self._product_of(expr.args),
    sympy.Pow: Translation._power,
    sympy.Piecewise: Translation._piecewise,
    sympy.Sum: Translation._over_range,
    sympy.Product: Translation._over_range,
    sympy.binomial: Translation._binomial,
    AppliedPredicate: Translation._predicate,
    sympy.MatrixSymbol: lambda self, expr: self._variable(expr, Mat(*map(self._integer, expr.shape))),
    sympy.Identity: lambda self, expr: terms.identity(self._integer(expr.rows)),
    sympy.ZeroMatrix: lambda self, expr: terms.zeros(*map(self._integer, expr.shape)),
    sympy.MatAdd: Translation._matrix_sum,
    sympy.MatPow: Translation._matrix_power,
    MatrixElement: lambda self, expr: self.term(expr.parent)[self._integer(expr.i + 1), self._integer(expr.j + 1)],
    sympy.ImmutableDenseMatrix: Translation._explicit,
}
