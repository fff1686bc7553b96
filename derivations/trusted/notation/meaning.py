"""The term that each node of arithmetic stands for. Nothing is simplified."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import gcd

from derivations.trusted.notation import algebra
from derivations.trusted.notation.algebra import arity, as_number, at_outcome, is_matrix, is_number, is_vector
from derivations.trusted.notation.errors import AmbiguityError, NotationError, ambiguous
from derivations.trusted.notation.setting import OMEGA, OUTCOME, Scope
from derivations.trusted.notation.syntax import Node, bare, indices, joined, plain, symbol
from derivations.trusted.terms.core import (
    BOOL,
    INT,
    NUMBER,
    ONE,
    REAL,
    VAR,
    ZERO,
    Fun,
    Lambda,
    Mat,
    Set,
    Term,
    TermError,
    Var,
    fits,
    number,
)
from derivations.trusted.terms.functions import EULER, ceil, exp, factorial, floor
from derivations.trusted.terms.logic import If, Not
from derivations.trusted.terms.matrices import card, identity, inv, norm, zeros
from derivations.trusted.terms.scalars import NEG, count

_WRAPPERS = ("power", "factorial", "prime", "sub", "call")


class ShapeError(NotationError):
    """The size of an identity matrix is not known yet."""


class Meaning:
    """Each kind of node has a method here or in a subclass. `want` is the type that the place calls for, if known."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.bound: tuple[tuple[str, Term], ...] = ()
        self.done: dict[tuple[object, ...], Term | NotationError] = {}

    def term(self, node: Node, want: Term | None = None) -> Term:
        key = node, want, self.bound
        known = self.done.get(key)
        if known is None:
            try:
                if len(parts := self.factors(node)) > 1:
                    known = self.product(joined("product", *parts, data=[" "] * (len(parts) - 1)), want)
                else:
                    known = getattr(self, _METHODS.get(node.kind, node.kind))(node, want)
            except TermError as error:
                known = error if isinstance(error, NotationError) else NotationError(str(error), node.place)
            self.done[key] = known
        if isinstance(known, NotationError):
            raise known
        return known

    def value(self, node: Node, want: Term | None = None) -> Term:
        return at_outcome(self.term(node, want))

    def scalar(self, node: Node) -> Term:
        term = as_number(self.value(node))
        if not is_number(term):
            raise NotationError(f"expected a number, but {node.place.written} {described(term)}", node.place)
        return term

    def integer(self, node: Node, role: str) -> Term:
        term = self.scalar(node)
        if term.type is not INT:
            reals = sorted(str(variable) for variable in term.free if is_number(variable) and variable.type is not INT)
            remedy = f"Add `{reals[0]} ∈ ℕ` or `{reals[0]} ∈ ℤ` to the hypotheses" if reals else "Use floor or ceil"
            raise NotationError(
                f"{role} must be an integer, and {node.place.written} need not be. {remedy}", node.place
            )
        return term

    def truth(self, node: Node) -> Term:
        term = self.value(node)
        if term.type is not BOOL:
            message = f"expected a relation, such as x ≤ y, but {node.place.written} {described(term)}"
            raise NotationError(message, node.place)
        return term

    @contextmanager
    def binding(self, name: str, variable: Term) -> Iterator[None]:
        outer, self.bound = (
            self.bound,
            (*(pair for pair in self.bound if pair[0] != name), (name, variable)) if name else self.bound,
        )
        try:
            yield
        finally:
            self.bound = outer

    def named(self, name: str | None) -> Term | None:
        for other, variable in reversed(self.bound):
            if other == name:
                return variable
        return self.scope.names.get(name or "")

    def name(self, node: Node, want: Term | None) -> Term:
        text = node.data.text
        known = self.named(text)
        if known is not None:
            return known
        if text == "I" and (want is None or want.op is not Mat):
            raise ShapeError("the size of this identity matrix is not known; write it as in I_p", node.place)
        if text in ("e", "I"):
            return EULER if text == "e" else identity(want.args[0])  # type: ignore[union-attr]
        raise NotationError(f"{node.place.written} is not a variable of this claim", node.place)

    def numeral(self, node: Node, want: Term | None) -> Term:
        return number(node.data)

    def group(self, node: Node, want: Term | None) -> Term:
        return self.term(node.args[0], want)

    def single(self, node: Node, want: Term | None) -> Term:
        """One factor after /, √ or log, which must not turn out to be two."""
        first, *rest = self.factors(node.args[0])
        if rest:
            one, more = first.place.written, "".join(part.place.written for part in rest)
            sign = "…/" if node.data == "/" else node.data
            raise ambiguous(node.place, f"{sign}({one}{more})", f"({sign}({one})) {more}")
        return self.term(first, want)

    def misplaced(self, node: Node, want: Term | None) -> Term:
        raise NotationError(f"expected a number, a name or a formula, not {node.place.written}", node.place)

    def together(self, nodes: Sequence[Node], want: Term | None) -> list[Term]:
        """Terms of one type, so that 0 and I take their size from the others."""
        terms: list[Term | None] = []
        for node in nodes:
            try:
                terms.append(self.value(node))
            except ShapeError:
                terms.append(None)
        want = next((term.type for term in terms if term is not None and is_matrix(term)), want)
        found = [self.value(node, want) if term is None else term for node, term in zip(nodes, terms, strict=True)]
        if want is not None and want.op is Mat and want.args != (ONE, ONE):
            found = [zeros(*want.args) if term is ZERO else term for term in found]
        return algebra.alike(found)

    def sum(self, node: Node, want: Term | None) -> Term:
        total, *terms = self.together(node.args, want)
        for sign, term in zip(node.data, terms, strict=True):
            total = total + term if sign == "+" else total - term
        return total

    def neg(self, node: Node, want: Term | None) -> Term:
        term = self.value(node.args[0], want)
        return NEG(term) if node.args[0].kind == "group" else -term

    def factors(self, node: Node) -> list[Node]:
        """The factors of x(1 − x)², which the grammar cannot tell from f(1 − x)²."""
        if node.kind == "neg":
            leading, *rest = self.factors(node.args[0])
            return (
                [replace(node, args=(leading,), place=node.place._replace(end=leading.place.end)), *rest]
                if rest
                else [node]
            )
        if node.kind not in _WRAPPERS or (node.kind == "sub" and self.named(symbol(node)) is not None):
            return [node]
        head = node.args[0]
        *first, last = self.factors(head) if head.kind != "either" else [head]
        if first:
            return [*first, *self.factors(replace(node, args=(last, *node.args[1:]), place=last.place.to(node.place)))]
        return [head, node.args[1]] if node.kind == "call" and not self.is_application(node) else [node]

    def is_application(self, node: Node) -> bool:
        (head, inside), opener = node.args, node.data
        if symbol(head) == "I" and self.named("I") is None:
            return False
        term, lone = self.term(head), bare(inside).kind in ("name", "number", "tuple")
        if term.type.op is Fun and not algebra.is_random(term.type):
            return True
        if term.type.op is Fun and not opener.spaced and inside.kind != "tuple" and self.value(inside).type is OMEGA:
            return True
        term = at_outcome(term)
        if is_matrix(term):
            if opener.spaced or inside.kind == "tuple":
                return not opener.spaced
            index = self.term(inside).type if symbol(bare(inside)) != "I" else term.type
            return index.op is Set or (index is INT and (opener.text == "[" or (lone and is_vector(term))))
        name = symbol(head)
        if name and (
            name.partition("_")[0] in self.scope.doubtful or name in self.scope.doubtful or (lone and not opener.spaced)
        ):
            written = head.place.written
            raise ambiguous(
                node.place, f"{written}*{inside.place.written}", f"declare a function, as in `{written}: ℝ → ℝ`"
            )
        return False

    def product(self, node: Node, want: Term | None) -> Term:
        signs, nodes = [], []
        for sign, factor in zip([" ", *node.data], node.args, strict=True):
            parts = self.factors(factor)
            nodes += parts
            signs += [sign, *" " * (len(parts) - 1)]
        if signs[1:2] == ["/"] and (ratio := self.ratio(*nodes[:2])) is not None:
            result, start = ratio, 2
        else:
            result, start = self.factor(nodes, 0, None, want), 1
        for at in range(start, len(nodes)):
            if signs[at] == "/":
                result = as_number(result) / self.scalar(nodes[at])
            else:
                right, gap = self.factor(nodes, at, result, want), nodes[at - 1].place.end
                starred = "*" in node.place.source[gap : nodes[at].place.start]
                result = algebra.times(result, right, "*" if starred else signs[at])
        return result

    def factor(self, nodes: list[Node], at: int, left: Term | None, want: Term | None) -> Term:
        try:
            return self.value(nodes[at])
        except ShapeError:
            if left is not None and is_matrix(left):
                want = Mat(left.cols, left.cols)
            elif nodes[at + 1 :] and is_matrix(right := self.value(nodes[at + 1])):
                want = Mat(right.rows, right.rows)
            return self.value(nodes[at], want)

    def ratio(self, top: Node, bottom: Node) -> Term | None:
        """Two numerals in lowest terms, such as 2/3, are one number."""
        if not (_is_numeral(top) and _is_numeral(bottom)):
            return None
        above, below = self.term(top), self.term(bottom)
        whole = all(part.op is NUMBER and part.type is INT for part in (above, below))
        if whole and below.data > 1 and gcd(int(above.data), int(below.data)) == 1:
            return number(above.data / below.data)
        return None

    def frac(self, node: Node, want: Term | None) -> Term:
        top, bottom = (part.args[0] if part.kind == "group" else part for part in node.args)
        ratio = self.ratio(top, bottom)
        return as_number(self.value(top, want)) / self.scalar(bottom) if ratio is None else ratio

    def root(self, node: Node, want: Term | None) -> Term:
        degree = self.scalar(node.args[1]) if node.args[1:] else number(2)
        if degree.op is not NUMBER or degree.data % 2:
            if degree.op is NUMBER:  # an odd root of a negative number has a value, and a fractional power has none
                raise ambiguous(node.place, f"x^(1/{degree}), for x ≥ 0", f"sign(x) |x|^(1/{degree})")
            return self.scalar(node.args[0]) ** (1 / degree)
        if degree.data <= 0:
            raise NotationError("the degree of a root must be positive", node.place)
        base, exponent = as_number(self.value(node.args[0])), number(1 / degree.data)
        return algebra.matrix_power(base, exponent) if is_matrix(base) else base**exponent

    def power(self, node: Node, want: Term | None) -> Term:
        base, exponent = node.args
        mark = _mark(exponent.args[0] if exponent.kind == "neg" else exponent)
        if symbol(base) == "e" and self.named("e") is None:
            return exp(self.scalar(exponent))
        if base.kind == "number" == exponent.kind and base.data == 10 and exponent.data in range(6, 1001):
            return number(10 ** int(exponent.data))
        term = self.value(base, want)
        if mark == "⊤" or (mark == "T" and (is_matrix(term) or self.named("T") is None)):
            if not is_matrix(term) or (mark == "T" and (other := self.named("T")) is not None and other.type is INT):
                transpose = "A^\\top" if is_matrix(term) else f"`{bare(base).place.written} ∈ ℝ^p` for a transpose"
                raise ambiguous(node.place, transpose, "`T ∈ ℕ` or `T ∈ ℝ`, with a number as the base, for a power")
            return inv(term).T if exponent.kind == "neg" else term.T
        if term.type is BOOL and mark == "c":
            return Not(term)
        power = self.scalar(exponent)
        if base.kind == "sub" and term.op.tag == "entry" and power is -ONE:
            raise ambiguous(node.place, "(A^{-1})_{ij}", "1/A_{ij}")
        if is_matrix(term) and (not is_vector(term) or term.rows is not ONE or power is -ONE):
            return algebra.matrix_power(term, power)
        return as_number(term) ** power

    def prime(self, node: Node, want: Term | None) -> Term:
        known = self.named(symbol(node))
        if known is not None:
            return known
        base = node.args[0]
        if base.kind == "sub" and self.named(symbol(primed := replace(node, args=base.args[:1]))) is not None:
            return self.term(replace(base, args=(primed, *base.args[1:])))
        term = self.value(base)
        if not is_matrix(term):
            raise NotationError(f"a prime is a transpose, but {base.place.written} {described(term)}", node.place)
        return term.T

    def sub(self, node: Node, want: Term | None) -> Term:
        base, known = node.args[0], self.named(symbol(node))
        if known is not None:
            return known
        if base.kind == "number" and base.data == 0 and node.args[1].kind == "product" and node.args[1].data == ["×"]:
            return zeros(*(self.integer(size, "a dimension") for size in node.args[1].args))
        if symbol(base) == "I" and self.named("I") is None and not node.args[2:]:
            return identity(self.integer(node.args[1], "a dimension"))
        if base.kind == "prime" and self.named(symbol(base)) is None:  # x'_i is set as x_i'
            return self.term(replace(base, args=(replace(node, args=(base.args[0], *node.args[1:])),)), want)
        if base.kind == "norm":
            inner = base.args[0]
            message = (
                f"there is no norm {node.place.written} where {inner.place.written} {described(self.value(inner))}"
            )
            raise NotationError(message, node.place)
        sequence = self.named(f"{symbol(base)}_")
        return self.indexed(self.term(base) if sequence is None else sequence, indices(node), node)

    def call(self, node: Node, want: Term | None) -> Term:
        head, inside = node.args
        return self.indexed(self.term(head), inside.args if inside.kind == "tuple" else [inside], node)

    def indexed(self, term: Term, points: Sequence[Node], node: Node) -> Term:
        """A function at its arguments, or a coordinate, an entry or a block."""
        for at, point in enumerate(points):
            if algebra.is_random(term.type) and self.value(point).type is not OMEGA:
                term = at_outcome(term)
            if term.type.op is Fun:
                source = term.type.args[0]
                term = term(self.integer(point, "an index") if source is INT else self.argument(point, source))
            elif is_matrix(term) and len(points) - at == 1 and self.value(point).type.op is Set:
                return term[self.value(point)]
            elif is_matrix(term) and (len(points) - at == 2 or (len(points) - at == 1 and is_vector(term))):
                row, *column = (self.integer(index, "an index") for index in points[at:])
                return term[row, column[0]] if column else term[row]
            else:
                raise NotationError(f"{term} {described(term)}, so these indices do not fit it", node.place)
        return term

    def argument(self, node: Node, type_: Term, letter: str = "") -> Term:
        """An argument of this type. A function may be written as its value at ω, or at the variable `letter`."""
        if type_.op is not Fun:
            term = self.term(node, type_) if type_.op is VAR and type_ is not OMEGA else self.value(node, type_)
            return as_number(term) if fits(type_, REAL) and algebra.has_product(term) else term
        if bare(node).kind == "bind" and bare(node).data in ("↦", "set"):
            return self.term(node, type_)
        if not letter and type_.args[0].op is not VAR:
            return self.term(node, type_)
        variable, outcome = Var(letter or "n", INT), "ω" if self.named("ω") in (None, OUTCOME) else "outcome"
        random = type_.args[0].op is VAR or (type_.args[1].op is Fun and type_.args[1].args[0].op is VAR)
        with self.binding(letter, variable), self.binding(outcome * random, OUTCOME):
            term = self.term(node)
            if arity(term.type) == arity(type_) and (not letter or term.type.args[0] is INT):
                return term
            body = self.argument(node, type_.args[1])
        if not letter and OUTCOME not in body.free and body.op is not NUMBER:
            written = node.place.written
            raise NotationError(f"nothing in {written} is random. Add a hypothesis such as `x is random`", node.place)
        variable = variable if letter else OUTCOME
        return Lambda(variable, body)

    def either(self, node: Node, want: Term | None) -> Term:
        known = self.named(symbol(node))
        if known is not None:
            return known
        found: dict[Term, Node] = {}
        errors = []
        for reading in node.args:
            try:
                found[self.term(reading, want)] = reading
            except NotationError as error:
                errors.append(error)
        for term, reading in found.items():
            if reading.kind == "form" and reading.data.template.op is None:  # the setting's own abbreviation
                return term
        head = self.named(node.args[0].data.tokens[0].text) if node.args[0].kind == "form" else None
        if head is not None and head.type.op is Fun and node.args[-1] in found.values():
            return next(reversed(found))
        if len({reading.kind == "form" and reading.data.template.text for reading in found.values()}) == 1 < len(found):
            sizes = sorted(
                (len(frozenset().union(*(param.free for param in term.op.params))), at) for at, term in enumerate(found)
            )
            if sizes[0][0] < sizes[1][0]:  # one notation for vectors and for matrices: the more particular applies
                return list(found)[sizes[0][1]]
        if len(found) > 1:
            first, second, *_ = (_other_spelling(term, reading) for term, reading in found.items())
            raise ambiguous(node.place, first, second)
        if not found:
            raise next((error for error in errors if isinstance(error, AmbiguityError | ShapeError)), errors[0])
        return next(iter(found))

    def form(self, node: Node, want: Term | None) -> Term:
        raise NotImplementedError

    def bars(self, node: Node, want: Term | None) -> Term:
        term = self.term(node.args[0])
        if term.type.op is Fun and term.type.args[1] is BOOL and node.kind == "abs":
            return count(term)
        term = at_outcome(term)
        if node.kind == "norm" and is_vector(term):
            return norm(term)
        if node.kind == "norm" and is_matrix(term):
            raise ambiguous(node.place, "‖A‖_op for the operator norm", "‖A‖_F for the Frobenius norm")
        if node.kind == "norm":
            written = node.args[0].place.written
            raise NotationError(f"{written} {described(term)}. Declare a vector as in `v ∈ ℝ^p`", node.place)
        return card(term) if term.type.op is Set else abs(self.scalar(node.args[0]))

    def rounded(self, node: Node, want: Term | None) -> Term:
        if node.kind == "factorial":
            return factorial(self.integer(node.args[0], "the argument of a factorial"))
        return (floor if node.kind == "floor" else ceil)(self.scalar(node.args[0]))

    def indicator(self, node: Node, want: Term | None) -> Term:
        return If(self.truth(node.args[0]), 1, 0)


_METHODS = {"number": "numeral", "abs": "bars", "norm": "bars", "in": "member", "is": "adjectives", "¬": "connective"}
_METHODS |= dict.fromkeys(["floor", "ceil", "factorial"], "rounded") | dict.fromkeys("∧∨⇒⇔∩∪", "connective")
_METHODS |= dict.fromkeys(["tuple", "span", "sign", "type", "binder"], "misplaced")
_METHODS |= {"within": "member", "typed": "member"}


def _is_numeral(node: Node) -> bool:
    if node.kind in ("single", "neg"):
        return _is_numeral(node.args[0])
    return node.kind == "number" or (node.kind == "power" and all(arg.kind == "number" for arg in node.args))


def _mark(node: Node) -> str:
    return plain(node).data.text if plain(node).kind in ("name", "sign") else ""


def _other_spelling(term: Term, reading: Node) -> str:
    if reading.kind != "form" or reading.data.template.op is None:
        return f"{term}" + " with * for each product" * (reading.kind != "form")
    return f"`{term.op.name}`({', '.join(map(str, term.args))})"


def described(term: Term) -> str:
    if is_number(term):
        return "is a number"
    return "is a formula" if term.type is BOOL else f"has the type {term.type}"
