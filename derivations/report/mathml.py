"""LaTeX as MathML, which browsers typeset with no script, font file or network."""

from __future__ import annotations

import html
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

_BREAKS = {"≤", "<", "=", "≥", ">", "⇒", "∧", "∨", "+", "−"}
_OPENING = {"(", "[", "{", *_BREAKS}
_LONG = 90
_ATTRIBUTES = {"stretchy", "fence", "form", "mathvariant", "width", "linethickness", "accent", "minsize", "maxsize"}


def _cleaned(element: Element) -> Element:
    """The converter leaves character references as text, and would pass on a link or a style."""
    for part in element.iter():
        part.text = part.text and html.unescape(part.text)
        part.attrib = {name: value for name, value in part.attrib.items() if name in _ATTRIBUTES}
        if part.tag == "mo" and part.text in set("‖|⌊⌋⌈⌉⟨⟩{}[]()"):
            part.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"} | part.attrib
    return element


def _spread(row: Element) -> Iterator[Element]:
    """The parts of a row. A long bracketed part is opened up, since a line cannot break inside it."""
    for part in row:
        if part.tag == "mrow" and len(list(part.iter())) > _LONG and part.find("mtable") is None:
            for fence in part.findall("mo[@fence='true']"):
                fence.attrib = {"stretchy": "true", "minsize": "2em", "maxsize": "2em", "lspace": "0", "rspace": "0"}
            yield from _spread(part)
        else:
            yield part


@cache
def typeset(latex: str) -> Markup:
    """A formula, in pieces between which a line may break."""
    try:
        (row,) = _cleaned(convert_to_element(latex, display="block"))
    except Exception:  # a user's own template may not be valid LaTeX
        return Markup("<code>{}</code>").format(latex)
    pieces = [Element("math", displaystyle="true")]
    for part in _spread(row):
        if part.tag == "mo" and part.text in _BREAKS and len(pieces[-1]) > 3 and pieces[-1][-1].text not in _OPENING:
            pieces.append(Element("math", displaystyle="true"))
            part.set("form", "infix")
        pieces[-1].append(part)
        if (part.tag == "mspace" or part.text == ",") and len(pieces[-1]) > 8:
            pieces.append(Element("math", displaystyle="true"))
    return Markup("<wbr>".join(tostring(piece, encoding="unicode", short_empty_elements=False) for piece in pieces))
