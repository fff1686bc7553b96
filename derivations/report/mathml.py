"""LaTeX as MathML, which browsers typeset with no script, font file or network."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from derivations.report.breaking import TOKENS, pieces
from derivations.report.prose import pieces as sentence_pieces

WIDTHS = {"wide": 40, "narrow": 16}
"""The lines, in em, that a formula is fitted to. The style sheet shows the one that suits the page."""
_ATTRIBUTES = {"stretchy", "fence", "form", "mathvariant", "width", "linethickness", "accent", "minsize", "maxsize"}
_BRACKETS = frozenset("‖|⌊⌋⌈⌉⟨⟩{}[]()/")
_SYMBOL = re.compile(r"([<>])(symbol-\d+)")


def linked(latex: str, anchor: str, *, infix: bool) -> str:
    """Notation that leads to a definition: by its first letter, or by its first word if that follows an argument."""
    return rf"\href{{{'>' if infix else '<'}{anchor}}}{{{latex}}}"


def _own_tokens(element: Element) -> Iterator[Element]:
    for part in element:
        if part.tag in TOKENS:
            yield part
        elif part.get("href") is None:
            yield from _own_tokens(part)


def _parsed(latex: str) -> Element:
    """The converter leaves character references as text, and would pass on any link or style."""
    (row,) = convert_to_element(latex, display="block")
    for part in row.iter():
        part.text = part.text and html.unescape(part.text)
    for word in list(row.iter("mrow")):
        if len(word) > 1 and all(letter.get("mathvariant") == "normal" for letter in word):
            word[0].text, word[0].attrib = "".join(letter.text or "" for letter in word), {}
            del word[1:]
    for parent in row.iter("mrow"):  # a thin space after a function that has no bracket
        for name, argument in pairwise(parent):
            if name.text in ("log", "exp", "sin", "cos", "tan") and argument.tag != "mrow" and argument.text != "(":
                name.text += "\u2009"
    heads: dict[Element, str] = {}
    for part in row.iter():
        if symbol := _SYMBOL.fullmatch(html.unescape(part.get("href", ""))):
            tokens = [token for token in _own_tokens(part) if (token.text or "").strip() not in {"", *_BRACKETS}]
            if symbol[1] == ">":  # its first word, or else what follows its first sign
                signs = [at for at, token in enumerate(tokens) if token.tag == "mo"]
                tokens = [token for token in tokens if token.tag == "mtext"] or tokens[min(signs, default=-1) + 1 :]
            heads |= dict.fromkeys(tokens[:1], symbol[2])
    for part in row.iter():
        part.attrib = {name: value for name, value in part.attrib.items() if name in _ATTRIBUTES}
        part.attrib |= {"to": heads[part]} if part in heads else {}
        if part.tag == "mo" and part.text in _BRACKETS and not part.get("fence") and not part.get("minsize"):
            part.tag = "mi"  # which neither stretches nor takes space, in a third of the bytes
            part.attrib.pop("stretchy", None)
    return row


def _tokens(row: Element) -> list[Element]:
    return [part for part in row.iter() if part.tag in TOKENS]


def _mark_changes(row: Element, others: tuple[str, ...]) -> None:
    """Mark what the formula has that the likest of the others has not. With none like it, that is all of it."""
    tokens = _tokens(row)
    texts = [token.text for token in tokens]
    matchers = [SequenceMatcher(None, texts, [one.text for one in _tokens(_parsed(other))], False) for other in others]
    best = max(matchers, key=SequenceMatcher.ratio, default=None)
    blocks = best.get_matching_blocks() if best and best.ratio() > 0.6 else []
    same = {index for start, _, size in blocks for index in range(start, start + size)}
    for index, token in enumerate(tokens):
        token.attrib |= {} if index in same else {"class": "changed"}


def _markup(element: Element) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.attrib.items() if name != "to")
    if element.tag == "mrow" and len(element) == 1:
        return _markup(element[0])
    inner = str(escape(element.text or "")) + "".join(map(_markup, element))
    inner = f'<a href="#{element.get("to")}">{inner}</a>' if element.get("to") else inner
    return f"<{element.tag}{attributes}>{inner}</{element.tag}>"


def _flowing(runs: list[str]) -> str:
    return "<wbr>".join(f"<math>{run}</math>" for run in runs)


@cache
def typeset(latex: str, unlike: tuple[str, ...] | None = None) -> Markup:
    """A formula that breaks to fit its line. What sets it apart from the formulas in `unlike` is marked."""
    try:
        row = _parsed(latex)
        if unlike is not None and latex not in unlike:
            _mark_changes(row, unlike)
    except Exception:  # a user's own template may not be valid LaTeX
        return Markup("<code>{}</code>").format(latex)
    wide, narrow = (["".join(map(_markup, run)) for run in pieces(row, limit)] for limit in WIDTHS.values())
    shown = []
    for tag, start, end, other_start, other_end in SequenceMatcher(None, wide, narrow, False).get_opcodes():
        both = [_flowing(wide[start:end]), _flowing(narrow[other_start:other_end])]
        spans = (f'<span class="{name}">{form}</span>' for name, form in zip(WIDTHS, both, strict=True))
        shown.append(both[0] if tag == "equal" else "".join(spans))
    return Markup("<wbr>".join(shown))


def sentence(text: str) -> Markup:
    """Text as text, with what stands between $ signs typeset."""
    return Markup().join(typeset(part) if is_math else part for part, is_math in sentence_pieces(text))
