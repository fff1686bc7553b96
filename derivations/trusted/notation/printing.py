"""Terms as Unicode text and as LaTeX. One printer serves both, so the two cannot say different things.

The LaTeX keeps to what GitHub, KaTeX and MathML converters all accept.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from derivations.trusted.notation.names import spelled
from derivations.trusted.notation.printer import RULES, Level, Piece, Printer, is_interval
from derivations.trusted.terms.core import (
    APPLY,
    BOOL,
    HALF,
    INT,
    LAMBDA,
    NUMBER,
    ONE,
    Fun,
    Term,
)
from derivations.trusted.terms.logic import IMPLIES, Eq, If, conjuncts
from derivations.trusted.terms.scalars import LE, LT
from derivations.trusted.terms.stack import roomy

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_RELATIONS = {LE: ("≤", r"\le"), LT: ("<", r"\lt"), Eq: ("=", "=")}
_REVERSED = {LE: ("≥", r"\ge"), LT: (">", r"\gt"), Eq: ("=", "=")}


@roomy
def text(term: Term, *context: Term) -> str:
    """A term as Unicode mathematics. Its variables get symbols that differ from those of the terms in `context`.

    >>> from derivations.terms import INT, Sum, Var
    >>> n, i, alpha = Var("n", INT), Var("i", INT), Var("alpha1")
    >>> text(Sum(i, 1, n, i**2) <= alpha * n**3 / 2)
    '∑[i = 1..n] i² ≤ α₁ n³/2'
    """
    return Printer([*context, term], latex=False).print(term)


@roomy
def latex(term: Term, *context: Term) -> str:
    r"""A term as LaTeX, for math mode.

    >>> from derivations.terms import Var, sqrt
    >>> print(latex(sqrt(Var("nu")) / 2 < 1))
    \frac{\sqrt{\nu}}{2} \lt 1
    """
    return Printer([*context, term], latex=True).print(term)


Rule = Callable[..., Piece]


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


@_rule("var")
def _variable(out: Printer, term: Term) -> Piece:
    return Piece(spelled(out.names.get(term) or str(term.data), out.latex), Level.ATOM)


@_rule("number")
def _number(out: Printer, term: Term) -> Piece:
    size, sign = abs(term.data), out.pick("−", "-") * (term.data < 0)
    top, bottom = (_digits(out, part) for part in (size.numerator, size.denominator))
    if size.denominator == 1:
        return Piece(sign + top, Level.SUM if sign else Level.ATOM if top.isdigit() else Level.POWER)
    level = Level.PRODUCT if out.latex else Level.QUOTIENT
    return Piece(sign + out.fill("#1/#2", r"\frac{#1}{#2}", top, bottom), Level.SUM if sign else level)


def _digits(out: Printer, value: int) -> str:
    if value.bit_length() > 10_000:
        return out.fill("(a number of #1 bits)", r"(\text{a number of #1 bits})", str(value.bit_length()))
    digits = str(value)
    if re.fullmatch("10{6,}", digits):
        zeros = str(len(digits) - 1)
        return out.pick("10" + zeros.translate(_RAISED), f"10^{{{zeros}}}")
    return digits


@_rule("Fun")
def _function_type(out: Printer, term: Term) -> Piece:
    sources = []
    while term.op is Fun:
        sources.append(out.at(term.args[0], Level.POWER))
        term = term.args[1]
    return Piece(out.fill("#1 → #2", r"#1\to #2", out.pick(" × ", r"\times ").join(sources), out.at(term)), Level.SUM)


@_rule("Mat")
def _matrix_type(out: Printer, term: Term) -> Piece:
    if term.args[1] is ONE:
        return out.templated(term.args, "ℝ^#1", r"\mathbb{R}^{#1}", Level.POWER, Level.ATOM)
    return out.templated(term.args, "ℝ^(#1×#2)", r"\mathbb{R}^{#1\times #2}", Level.POWER, Level.ATOM)


@_rule("apply")
def _application(out: Printer, term: Term) -> Piece:
    if term.type is BOOL and term.args[0].op is not APPLY:
        return out.templated(term.args, "#2 ∈ #1", r"#2\in #1", Level.RELATION, Level.SUM)
    args: list[Term] = []
    while term.op is APPLY:
        term, args = term.args[0], [term.args[1], *args]
    return Piece(out.call(out.at(term, Level.ATOM), args), Level.ATOM)


@_rule("lambda")
def _function(out: Printer, term: Term, bound: tuple[Term, ...] = ()) -> Piece:
    if term.op is LAMBDA:
        with out.binding(term) as variable:
            return _function(out, term(variable), (*bound, variable))
    if term.type is BOOL and len(bound) == 1:
        members = out.fill("{#1: #2}", r"\lbrace #1:\ #2\rbrace", out.at(bound[0]), out.at(term))
        return Piece(members, Level.ATOM)
    points = out.call("", bound) if len(bound) > 1 else out.at(bound[0])
    return Piece(out.fill("#1 ↦ #2", r"#1\mapsto #2", points, out.at(term)), Level.BINDER)


@_rule("forall", "exists")
def _quantifier(out: Printer, term: Term) -> Piece:
    def rest(body: Term) -> str:
        with out.binding(body.args[0]) as variable:
            inner = body.args[0](variable)
            more = ", " + rest(inner) if inner.op is term.op else out.pick(": ", r":\ ") + out.at(inner)
            return out.declaration(variable) + more

    sign = out.pick("∀ ", r"\forall ") if term.op.name == "forall" else out.pick("∃ ", r"\exists ")
    return Piece(sign + rest(term), Level.BINDER)


def is_turned(term: Term) -> bool:
    """Whether an inequality is printed with its sides exchanged: 0 ≤ x reads better as x ≥ 0."""
    return term.op in (LE, LT) and not term.args[0].free and bool(term.args[1].free)


@_rule("le", "lt", "eq")
def _relation(out: Printer, term: Term) -> Piece:
    left, right = term.args
    sign = out.pick("⇔", r"\iff") if left.type is BOOL else out.pick(*_RELATIONS[term.op])
    if is_turned(term):
        left, right, sign = right, left, out.pick(*_REVERSED[term.op])
    level = Level.IMPLICATION if left.type is BOOL else Level.RELATION
    return Piece(f"{out.at(left, Level.SUM)} {sign} {out.at(right, Level.SUM)}", level)


@_rule("not")
def _negation(out: Printer, term: Term) -> Piece:
    inner = term.args[0]
    if inner.op is Eq:
        return out.templated(inner.args, "#1 ≠ #2", r"#1 \ne #2", Level.RELATION, Level.SUM)
    return out.templated(term.args, "¬#1", r"\neg #1", Level.RELATION, Level.ATOM)


def _all_of(out: Printer, parts: Sequence[Term]) -> Piece:
    """A conjunction, in which a ≤ b and b ≤ c run together."""
    chains: list[list[Term]] = []
    for part in parts:
        last = chains[-1][-1] if chains else None
        if last is not None and {last.op, part.op} <= {LE, LT} and last.args[1] is part.args[0] and last.args[1].free:
            chains[-1].append(part)
        else:
            chains.append([part])
    printed = [
        out.at(chain[0], Level.RELATION)
        if len(chain) == 1
        else out.at(chain[0].args[0], Level.SUM)
        + "".join(f" {out.pick(*_RELATIONS[link.op])} {out.at(link.args[1], Level.SUM)}" for link in chain)
        for chain in chains
    ]
    return Piece(out.pick(" ∧ ", r" \wedge ").join(printed), Level.CONNECTIVE if printed[1:] else Level.RELATION)


@_rule("and")
def _conjunction(out: Printer, term: Term) -> Piece:
    return _all_of(out, conjuncts(term))


@_rule("or")
def _disjunction(out: Printer, term: Term) -> Piece:
    return Piece(out.pick(" ∨ ", r" \vee ").join(out.at(arg, Level.RELATION) for arg in term.args), Level.CONNECTIVE)


@_rule("implies")
def _implication(out: Printer, term: Term) -> Piece:
    premises = []
    while term.op is IMPLIES:
        premises += conjuncts(term.args[0])
        term = term.args[1]
    return Piece(out.fill("#1 ⇒ #2", r"#1 \Rightarrow #2", _all_of(out, premises).text, out.at(term)), Level.BINDER)


@_rule("if")
def _cases(out: Printer, term: Term) -> Piece:
    rows = []
    while term.op is If:
        value, condition = out.at(term.args[1], Level.RELATION), out.at(term.args[0], Level.CONNECTIVE)
        rows.append(out.fill("#1 if #2, else ", r"#1 & \text{if }#2 \cr ", value, condition))
        term = term.args[2]
    cases = out.fill("(#1#2)", r"\begin{cases}#1#2 & \text{otherwise}\end{cases}", "".join(rows), out.at(term))
    return Piece(cases, Level.BIG if out.latex else Level.ATOM)


@_rule("add", "sub")
def _sum(out: Printer, term: Term) -> Piece:
    sign = " + " if term.op.name == "add" else out.pick(" − ", " - ")
    pieces = [out.piece(arg) for arg in term.args]
    parts = []
    for index, piece in enumerate(pieces):
        # In "∑ a(i) + 1" a reader could take the 1 to be summed. A second big operator leaves no such doubt.
        doubtful = piece.level is Level.BIG and any(later.level is not Level.BIG for later in pieces[index + 1 :][:1])
        parts.append(out.bracketed(piece, Level.ATOM if doubtful else Level.BIG if index else Level.SUM))
    return Piece(sign.join(parts), Level.SUM)


@_rule("neg")
def _negative(out: Printer, term: Term) -> Piece:
    return Piece(out.pick("−", "-") + out.at(term.args[0], Level.BIG), Level.SUM)


@_rule("mul", "scale", "matmul")
def _product(out: Printer, term: Term) -> Piece:
    *first, last = (out.piece(arg) for arg in term.args)
    level = Level.BIG if last.level is Level.BIG else Level.PRODUCT
    result, *factors = [*(out.bracketed(piece, Level.PRODUCT) for piece in first), out.bracketed(last, level)]
    for factor in factors:
        numeral = re.match(r"\d|\\frac\{\d", factor)
        result += (out.pick(" · ", r"\cdot ") if numeral else out.pick(" ", r"\,")) + factor
    return Piece(result, level)


@_rule("div")
def _quotient(out: Printer, term: Term) -> Piece:
    top, bottom = term.args
    if out.latex:
        return Piece(rf"\frac{{{out.at(top)}}}{{{out.at(bottom)}}}", Level.PRODUCT)
    return Piece(f"{out.at(top, Level.PRODUCT)}/{out.at(bottom, Level.POWER)}", Level.QUOTIENT)


@_rule("pow")
def _power(out: Printer, term: Term) -> Piece:
    base, exponent = term.args
    if exponent is HALF:
        return out.templated([base], "√#1", r"\sqrt{#1}", Level.PRODUCT, Level.ATOM)
    if out.latex:
        return Piece(f"{out.at(base, Level.ATOM)}^{{{_inline(out, exponent)}}}", Level.POWER)
    small = exponent.op is NUMBER and exponent.type is INT and abs(exponent.data) < 10**6
    raised = str(exponent.data).translate(_RAISED) if small else "^" + out.at(exponent, Level.ATOM)
    return Piece(out.at(base, Level.ATOM) + raised, Level.POWER)


def _inline(out: Printer, term: Term) -> str:
    """An exponent in LaTeX, where a slash is easier to read than a stacked fraction."""
    if term.op is NUMBER and term.type is not INT:
        return "-" * (term.data < 0) + "/".join(_digits(out, part) for part in abs(term.data).as_integer_ratio())
    if term.op.name == "div":
        return f"{out.at(term.args[0], Level.PRODUCT)}/{out.at(term.args[1], Level.POWER)}"
    if term.op.name in ("add", "sub") and len(term.args) == 2 and out.piece(term.args[1]).level > Level.SUM:
        return ("+" if term.op.name == "add" else "-").join(_inline(out, arg) for arg in term.args)
    return out.at(term)


@_rule("exp")
def _exponential(out: Printer, term: Term) -> Piece:
    if term.args[0] is ONE and "e" not in out.taken:
        return Piece("e", Level.ATOM)
    return out.templated(term.args, "exp(#1)", r"\exp(#1)", Level.ATOM, Level.BINDER)


@_rule("coordinate", "entry", "subvector", "submatrix")
def _indexed(out: Printer, term: Term) -> Piece:
    whole, *indices = term.args
    return Piece(out.at(whole, Level.ATOM) + out.fill("[#1]", "[#1]", out.listed(indices)), Level.ATOM)


@_rule("sum", "product", "series")
def _over_range(out: Printer, term: Term) -> Piece:
    low, *high, function = term.args
    plain, typeset = ("∏", r"\prod") if term.op.name == "product" else ("∑", r"\sum")
    limits = out.at(low), out.at(high[0]) if high else out.pick("∞", r"\infty")
    with out.binding(function) as index:
        parts = out.at(index), *limits, out.at(function(index), Level.BIG)
    return Piece(out.fill(plain + "[#1 = #2..#3] #4", typeset + "_{#1=#2}^{#3} #4", *parts), Level.BIG)


@_rule("summand")
def _summand(out: Printer, term: Term) -> Piece:
    return out.piece(term.args[0])


@_rule("sup", "inf", "sum_over", "bounded")
def _over_set(out: Printer, term: Term) -> Piece:
    where, function = term.args
    with out.binding(where) as point:
        name = {"bounded": "sup", "sum_over": "sum"}.get(term.op.name, term.op.name)
        if is_interval(point, where(point)):
            name = {"sup": "max", "inf": "min"}.get(name, name)
        piece = out.big("∑" if name == "sum" else name, "\\" + name, out.range(point, where(point)), function(point))
    if term.op.name == "bounded":
        return Piece(piece.text + out.pick(" < ∞", r" \lt \infty"), Level.RELATION)
    return piece


_OF_PREDICATE = {
    "choose": ("(some #1)", r"(\text{some }#1)", Level.ATOM),
    "count": ("|{#1}|", r"\lvert\lbrace #1\rbrace\rvert", Level.ATOM),
    "finite": ("{#1} is finite", r"\lbrace #1\rbrace\text{ is finite}", Level.RELATION),
    "index_set": ("{#1} ∩ {1..#2}", r"\lbrace #1\rbrace\cap\lbrace 1,\dots,#2\rbrace", Level.SUM),
    "probability": ("#2{#1}", r"#2\lbrace #1\rbrace", Level.ATOM),
}


@_rule(*_OF_PREDICATE)
def _of_predicate(out: Printer, term: Term) -> Piece:
    *others, predicate = term.args
    plain, typeset, level = _OF_PREDICATE[term.op.name]
    with out.binding(predicate) as point:
        members = out.fill("#1: #2", r"#1:\ #2", out.at(point), out.at(predicate(point)))
    return Piece(out.fill(plain, typeset, members, *(out.at(other, Level.ATOM) for other in others)), level)


@_rule("vector")
def _vector(out: Printer, term: Term) -> Piece:
    with out.binding(term.args[1]) as index:
        parts = out.at(term.args[1](index)), out.at(index), out.at(term.args[0], Level.SUM)
    return Piece(out.fill("(#1 : #2 ≤ #3)", r"(#1)_{#2\le #3}", *parts), Level.ATOM)


@_rule("matrix")
def _matrix(out: Printer, term: Term) -> Piece:
    rows, cols, function = term.args
    with out.binding(function) as row, out.binding(function(row)) as col:
        parts = out.at(function(row, col)), *(out.at(part, Level.SUM) for part in (row, rows, col, cols))
    return Piece(out.fill("(#1 : #2 ≤ #3, #4 ≤ #5)", r"(#1)_{#2\le #3,\,#4\le #5}", *parts), Level.ATOM)


@_rule("expectation")
def _expectation(out: Printer, term: Term) -> Piece:
    measure, function = term.args
    if function.op is not LAMBDA:
        return out.templated(term.args, "E_#1[#2]", r"\mathbb{E}_{#1}[#2]", Level.ATOM, Level.ATOM)
    with out.binding(function) as point:
        parts = out.at(point), out.at(measure, Level.SUM), out.at(function(point))
    return Piece(out.fill("E_{#1∼#2}[#3]", r"\mathbb{E}_{#1\sim #2}[#3]", *parts), Level.ATOM)


@_rule("independent")
def _independent(out: Printer, term: Term) -> Piece:
    measure, where, family = term.args
    with out.binding(where) as index:
        parts = out.at(family(index)), out.range(index, where(index)), out.at(measure, Level.SUM)
    plain, typeset = "(#1 : #2) are #3-independent", r"(#1)_{#2}\text{ are }#3\text{-independent}"
    return Piece(out.fill(plain, typeset, *parts), Level.RELATION)


@_rule("generated")
def _generated(out: Printer, term: Term) -> Piece:
    where, family = term.args
    with out.binding(where) as index:
        parts = out.at(family(index)), out.range(index, where(index))
    return Piece(out.fill("σ(#1 : #2)", r"\sigma(#1 : #2)", *parts), Level.ATOM)


__all__ = ["Printer", "is_turned", "latex", "text"]
