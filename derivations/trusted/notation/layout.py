"""Brackets in print: how tightly a piece of notation holds together, and how a template is filled."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from derivations.trusted.notation.errors import NotationError
from derivations.trusted.notation.names import lowered
from derivations.trusted.notation.spellings import CLOSERS
from derivations.trusted.notation.templates import Template, is_enclosed, is_formula
from derivations.trusted.notation.tokens import tokenised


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
    """Printed notation. One that is `signed` begins with a minus, and needs brackets unless it comes first."""

    text: str
    level: Level
    signed: bool = False
    joint: str = ""  # in a product, " " if all its factors stand side by side, and otherwise "·"


_TALL = re.compile(r"\\(?:frac|sum|prod|binom|begin|sup|inf|max|min)(?![a-z}])")
_FENCES = {"(": ")", "[": "]", r"\lVert": r"\rVert", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor"}
_FENCES |= {r"\lceil": r"\rceil", r"\lbrace": r"\rbrace", r"\langle": r"\rangle"}
_PORTABLE = {r"\operatorname*": r"\mathrm", r"\operatorname": r"\mathrm", "<": r"\lt ", ">": r"\gt ", "*": r"\ast "}
_PORTABLE |= {r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ", "|": r"\vert "}


def _stretched(template: str) -> str:
    """A LaTeX template whose brackets grow with what is inside them."""
    if re.search(r"\\(?:left|[Bb]ig|sqrt\[)", template) or any(
        template.count(left) != template.count(right) for left, right in _FENCES.items()
    ):
        return template
    for left, right in _FENCES.items():
        template = template.replace(left, rf"\left{left}").replace(right, rf"\right{right}")
    return template


def filled(template: str, parts: tuple[str, ...], *, latex: bool) -> str:
    """A template with printed parts in place of #1, #2 and so on."""
    if latex:
        template = _stretched(template) if any(map(_TALL.search, parts)) else template
        template = re.sub(r"(\\[a-zA-Z]+)#", r"\1 #", template)
    else:
        template = re.sub(r"_\{#(\d)\}", lambda match: lowered(parts[int(match[1]) - 1]).replace("#", "#0"), template)
    return re.sub(r"#(\d)", lambda match: parts[int(match[1]) - 1] if match[1] != "0" else "#", template)


class Shape(NamedTuple):
    """A template ready to print. Each argument has the level that it needs, and the letter at which it is taken."""

    template: str
    level: Level
    holes: dict[int, tuple[Level, str]]
    family: tuple[int, int] | None  # the function and the set in `#1 : #2`
    head: str


@cache
def shape(template: Template, latex: bool) -> Shape | None:
    """None if the template cannot be read back."""
    written = template.latex if latex else template.text
    try:
        tokens = tuple(tokenised(written, template=True))
    except NotationError:
        return None
    formula, holes, outside, depth = is_formula(template), {}, [], 0
    for at, token in enumerate(tokens):
        depth += (token.text in CLOSERS) - (token.text in CLOSERS.values())
        outside += [token] * (depth == (token.text in CLOSERS))
        if token.kind == "hole":
            level = Level.BINDER if is_enclosed(tokens, at) else Level.SUM if formula else Level.ATOM
            holes[int(token.text[1]) - 1] = level, token.text[3:]
    if tokens[-1].kind == "hole":
        level = Level.BINDER if is_enclosed(tokens, len(tokens) - 1) else Level.RELATION if formula else Level.SUM
    elif formula and any(token.kind == "hole" or token.spaced for token in outside):
        level = Level.RELATION
    elif any(token.spaced for token in outside[1:]) or any(token.text in "+-/" for token in outside):
        level = Level.SUM if any(token.text in "+-/" for token in outside) else Level.PRODUCT
    else:
        level = Level.POWER if any(token.text == "^" or token.kind == "hole" for token in outside) else Level.ATOM
    level = Level.BIG if tokens[0].text in ("sup", "inf", "∑", "∏") and not formula else level
    family = re.search(r"#(\d) : #(\d)", written)
    written = re.sub(r"(#\d)@.", r"\1", written)
    for old, new in _PORTABLE.items() if latex else ():  # GitHub's Markdown refuses these, or takes them for its own
        written = written.replace(old, new)
    if latex:  # a second subscript on one symbol is an error
        written = re.sub(r"(#\d)(?=_)", r"{\1}", written)
    return Shape(written, level, holes, family and (int(family[1]) - 1, int(family[2]) - 1), tokens[0].text)
