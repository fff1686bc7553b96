"""The machinery of printing: precedence, brackets, templates and the symbols of variables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from derivations.trusted.notation.names import escaped, is_set, letters, spelled, unused
from derivations.trusted.terms.core import (
    APPLY,
    BOOL,
    BOUND,
    INT,
    LAMBDA,
    TYPE,
    Fun,
    Set,
    Term,
    Var,
    _rename,
    free_variables,
    fresh,
    subterms,
)
from derivations.trusted.terms.definedness import DOMAIN_OF
from derivations.trusted.terms.logic import AND, TRUE
from derivations.trusted.terms.scalars import LE

MAX_PRINTED = 20_000
"""The most nodes that are printed. Shared subterms can make a small term astronomically long on paper."""


class Level(IntEnum):
    """How tightly a piece of notation holds together."""

    BINDER = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    SUM = 4
    BIG = 5  # a sum or supremum, which takes in the factors to its right
    QUOTIENT = 6
    PRODUCT = 7
    POWER = 8
    ATOM = 9


class Piece(NamedTuple):
    """Printed notation, with how tightly it holds together."""

    text: str
    level: Level


def _closed(term: Term) -> Term:
    """A term taken out of its binders, with fresh variables in place of theirs."""
    while term.loose:
        bound = max((variable for variable in term.free if variable.op is BOUND), key=lambda variable: variable.data)
        term = _rename(term, bound, fresh(bound.type, term), {})
    return term


def _indexes_sequence(function: Term) -> bool:
    """Whether a function's variable is the index of a sequence that is named for it, such as `pn` or `Xn`."""
    if function.op is not LAMBDA or function.args[0].type is not INT:
        return False
    heads = (part.args[0] for part in subterms(function) if part.op is APPLY and part.args[1] is function.args[0])
    return any(re.fullmatch("[A-Za-z]n", str(head.data)) for head in heads)


_TALL = re.compile(r"\\(?:frac|sum|prod|binom|begin|sup|inf|max|min)(?![a-z}])")
_FENCES = {"(": ")", "[": "]", r"\lVert": r"\rVert", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor"}
_FENCES |= {r"\lceil": r"\rceil", r"\lbrace": r"\rbrace", r"\langle": r"\rangle"}
_PORTABLE = {r"\operatorname*": r"\mathrm", r"\operatorname": r"\mathrm", "<": r"\lt ", ">": r"\gt ", "*": r"\ast "}
_PORTABLE |= {r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ", "|": r"\vert "}
_OPENS = re.compile(r"(?:[(\[{,;:|‖⌊⌈⟨]|\\(?:l?[Vv]ert|lfloor|lceil|lbrace|langle|mid))(?:\s|\\[,;])*$")
_CLOSES = re.compile(r"(?:\s|\\[,;])*(?:[)\]},;:|‖⌋⌉⟩]|\\(?:r?[Vv]ert|rfloor|rceil|rbrace|rangle|mid|right))")
_ENCLOSED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|‖[^‖]*‖|\\l(.ert|floor|ceil).*?\\r\1")


def _stretched(template: str) -> str:
    """A LaTeX template whose brackets grow with what is inside them."""
    if re.search(r"\\(?:left|[Bb]ig|sqrt\[)", template) or any(
        template.count(left) != template.count(right) for left, right in _FENCES.items()
    ):
        return template
    for left, right in _FENCES.items():
        template = template.replace(left, rf"\left{left}").replace(right, rf"\right{right}")
    return template


def _portable(template: str) -> str:
    """A LaTeX template without the commands and characters that GitHub's Markdown refuses or takes for its own."""
    for old, new in _PORTABLE.items():
        template = template.replace(old, new)
    return template


def _level(template: str) -> Level:
    """How tightly a template holds together, judged by what stands outside its brackets."""
    outside, found = _ENCLOSED.subn("", template)
    if found:
        return _level(outside)
    if "#" in outside and re.search(r"[-+−/ ]", outside.strip()):
        return Level.SUM
    return Level.POWER if "^" in outside else Level.ATOM


# Operators whose notation is a template, by name: (text, LaTeX), and the levels of the whole and of each argument.
_ANY, _SUM, _POWER, _ATOM = Level.BINDER, Level.SUM, Level.POWER, Level.ATOM
_NOTATION: dict[str, tuple[str, str, Level, Level]] = {
    "Bool": ("Bool", r"\mathrm{Bool}", _ATOM, _ANY),
    "Int": ("ℤ", r"\mathbb{Z}", _ATOM, _ANY),
    "Real": ("ℝ", r"\mathbb{R}", _ATOM, _ANY),
    "Set": ("subsets of {1..#1}", r"2^{\lbrace 1,\dots,#1\rbrace}", _POWER, _ANY),
    "Measure": ("probability measures on #1", r"\mathrm{Prob}(#1)", _POWER, _SUM),
    "Events": ("σ-algebras on #1", r"\sigma\text{-algebras}(#1)", _POWER, _SUM),
    "Type": ("sets", r"\text{sets}", _ATOM, _ANY),
    "abs": ("|#1|", r"\lvert #1\rvert", _ATOM, _ANY),
    "min": ("min(#1, #2)", r"\min(#1, #2)", _ATOM, _ANY),
    "max": ("max(#1, #2)", r"\max(#1, #2)", _ATOM, _ANY),
    "factorial": ("#1!", "#1!", _POWER, _ATOM),
    "transpose": ("#1ᵀ", r"#1^{\top}", _POWER, _ATOM),
    "inverse": ("#1⁻¹", "#1^{-1}", _POWER, _ATOM),
    "dot": ("⟨#1, #2⟩", r"\langle #1, #2\rangle", _ATOM, _ANY),
    "events": ("ℱ(#1)", r"\mathcal{F}(#1)", _ATOM, _ANY),
    "measurable": ("#2 is #1-measurable", r"#2\text{ is }#1\text{-measurable}", Level.RELATION, _SUM),
    "integrable": ("#2 is #1-integrable", r"#2\text{ is }#1\text{-integrable}", Level.RELATION, _SUM),
    "conditional": ("E_#1[#3 | #2]", r"\mathbb{E}_{#1}[#3\mid #2]", _ATOM, _ANY),
}


class Printer:
    """Prints terms that belong together, giving each variable one symbol of its own."""

    def __init__(self, terms: Sequence[Term], *, latex: bool) -> None:
        self.latex = latex
        self.names: dict[Term, str] = {}
        self.taken: set[str] = set()
        self.left = MAX_PRINTED
        for variable in sorted(free_variables(*map(_closed, terms)), key=lambda variable: type(variable.data) is int):
            named = type(variable.data) is str
            name = unused([variable.data if named else f"{letters(variable.type)[0]}{variable.data}"], self.taken)
            self.names[variable] = name
            self.taken.add(spelled(name))

    def print(self, term: Term) -> str:
        """One of the terms, or a part of one."""
        self.left = MAX_PRINTED
        return self.piece(_closed(term)).text

    def declaration(self, variable: Term) -> str:
        """A variable with its type, such as x ∈ ℝ."""
        symbol, type_ = self.at(variable), variable.type
        if type_.op is Set:
            return self.fill("#1 ⊆ {1..#2}", r"#1\subseteq\lbrace 1,\dots,#2\rbrace", symbol, self.at(type_.args[0]))
        if is_set(type_):
            return self.fill("#1 ⊆ #2", r"#1\subseteq #2", symbol, self.at(type_.args[0], Level.POWER))
        if type_ is TYPE:
            return self.fill("#1 a set", r"#1\text{ a set}", symbol)
        return symbol + (self.pick(": ", r"\colon ") if type_.op is Fun else self.pick(" ∈ ", r"\in ")) + self.at(type_)

    def pick(self, plain: str, typeset: str) -> str:
        return typeset if self.latex else plain

    def fill(self, plain: str, typeset: str, *parts: str) -> str:
        """A template with printed parts in place of #1, #2 and so on."""
        template = self.pick(plain, typeset)
        if self.latex:
            template = _stretched(template) if any(map(_TALL.search, parts)) else template
            template = re.sub(r"(\\[a-zA-Z]+)#", r"\1 #", template)
        return re.sub(r"#(\d)", lambda match: parts[int(match[1]) - 1], template)

    def bracketed(self, piece: Piece, level: Level) -> str:
        return piece.text if piece.level >= level else self.fill("(#1)", "(#1)", piece.text)

    def at(self, term: Term, level: Level = Level.BINDER) -> str:
        """A term, in brackets if it holds together less tightly than `level`."""
        return self.bracketed(self.piece(term), level)

    def listed(self, terms: Sequence[Term]) -> str:
        return ", ".join(self.at(term) for term in terms)

    def piece(self, term: Term) -> Piece:
        self.left -= 1
        if self.left < 0:
            return Piece(self.pick("…", r"\ldots"), Level.ATOM)
        op = term.op
        if op in DOMAIN_OF:
            value = self.at(DOMAIN_OF[op](*term.args), Level.SUM)  # type: ignore[index]
            return Piece(self.fill("#1 is defined", r"#1\text{ is defined}", value), Level.RELATION)
        if op.tag in RULES:
            return RULES[op.name](self, term)
        if op.tag in _NOTATION:
            return self.templated(term.args, *_NOTATION[op.name])
        template = op.latex if self.latex else op.text
        if template is None:
            name = self.pick(op.name, rf"\mathrm{{{escaped(op.name)}}}")
            return Piece(self.call(name, term.args) if term.args else name, Level.ATOM)
        level = Level.RELATION if term.type is BOOL and not template.endswith(")") else _level(template)
        return self.templated(term.args, template, _portable(template), level, _SUM if term.type is BOOL else _ATOM)

    def templated(self, args: Sequence[Term], plain: str, typeset: str, level: Level, inner: Level) -> Piece:
        """An argument needs no brackets of its own where the template encloses it."""
        template, parts = self.pick(plain, typeset), []
        for index, arg in enumerate(args, 1):
            around = [(template[: at.start()], template[at.end() :]) for at in re.finditer(f"#{index}", template)]
            enclosed = all(_OPENS.search(before) and _CLOSES.match(after) for before, after in around)
            parts.append(self.at(arg, _ANY if enclosed else inner) if around else "")
        if self.latex:  # a second subscript or superscript on one symbol is an error
            typeset = re.sub(r"(#\d)(?=_)", r"{\1}", typeset)
        return Piece(self.fill(plain, typeset, *parts), level)

    def call(self, head: str, args: Sequence[Term]) -> str:
        return head + self.fill("(#1)", "(#1)", self.listed(args))

    @contextmanager
    def binding(self, function: Term) -> Iterator[Term]:
        """A variable to apply a function to, under a symbol that nothing around it has."""
        type_ = function.type.args[0]
        name = unused(["n"] * _indexes_sequence(function) + letters(type_), self.taken)
        variable = Var(f"bound {name}", type_)
        self.names[variable] = name
        self.taken.add(spelled(name))
        yield variable
        self.taken.remove(spelled(name))

    def range(self, variable: Term, where: Term) -> str:
        """What stands under a sum or a supremum: the variable, and the condition that it meets."""
        if where is TRUE:
            return self.declaration(variable)
        if is_interval(variable, where):
            return self.at(where)
        return self.fill("#1: #2", r"#1:\,#2", self.at(variable), self.at(where))

    def big(self, plain: str, typeset: str, below: str, body: Term) -> Piece:
        return Piece(self.fill(f"{plain}[#1] #2", f"{typeset}_{{#1}} #2", below, self.at(body, Level.BIG)), Level.BIG)


def is_interval(variable: Term, where: Term) -> bool:
    if variable.type is not INT or where.op is not AND or [part.op for part in where.args] != [LE, LE]:
        return False
    (low, first), (second, high) = (part.args for part in where.args)
    return first is variable is second and variable not in low.free | high.free


RULES: dict[str, Callable[..., Piece]] = {}
"""By name, how to print each operator that a template cannot describe. `printing` fills it."""
