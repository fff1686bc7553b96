"""Fitting a formula to a width. A browser cannot break MathML, so it is cut into pieces that flow like words.

A part that is too wide even for a line of its own is written on the line: a fraction with a slash, a root as a
power, and the range of a sum or a supremum in brackets after it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

TOKENS = ("mi", "mn", "mo", "mtext")
_BREAKS = {"≤", "<", "=", "≥", ">", "≠", "⇒", "⟹", "⇔", "∧", "∨", "+", "−", "·", "⋅"}
_OPENING = {"(", "[", "{", *_BREAKS}
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")


def width(element: Element) -> float:
    """A generous estimate, in em."""
    parts = list(map(width, element))
    if element.tag in TOKENS:
        text = element.text or ""
        return 1.4 if text in _BREAKS | {"∑", "∏", "∫", "∈"} else 0.66 * len(text) + 0.1
    if element.tag == "mspace":
        return 0.6
    if element.tag in _SCRIPTED and parts:
        script = 0.75 * max(parts[1:], default=0)
        return parts[0] + script if element.tag.startswith("ms") else max(parts[0], script) + 0.3
    if element.tag in ("mfrac", "mtable"):
        return max(parts, default=0) + 0.4
    return sum(parts) + {"msqrt": 1.2, "mroot": 1.2, "mtd": 0.9}.get(element.tag, 0)


def _token(tag: str, text: str) -> Element:
    token = Element(tag)
    token.text = text
    return token


def _made(tag: str, *parts: Element) -> Element:
    element = Element(tag)
    element.extend(parts)
    return element


def _between(left: str, parts: Iterable[Element], right: str) -> list[Element]:
    return [_token("mi", left), *parts, _token("mi", right)]


def _scripted(element: Element, limit: float) -> list[Element]:
    base, *scripts = element
    parts = _spread(base, limit - 0.75 * max(map(width, scripts)))
    if parts and width(last := _made(element.tag, parts[-1], *scripts)) <= limit:
        return [*parts[:-1], last]
    is_power = [element.tag == "msup" or (element.tag == "msubsup" and index == 1) for index in range(len(scripts))]
    for script, power in zip(scripts, is_power, strict=True):
        inner = _spread(script, limit)
        parts += [_token("mi", "^"), *_between("(", inner, ")")] if power else _between("[", inner, "]")
    return parts


def _spread(element: Element, limit: float) -> list[Element]:
    """Parts that read as the element does, and none of which is wider than the limit."""
    if width(element) <= limit:
        return [element]
    if element.tag in TOKENS:
        words = (element.text or "").replace("\xa0", "\xa0\n").split("\n")
        size = max(int(limit / 0.7), 4)
        cut = [word[start : start + size] for word in words for start in range(0, len(word), size)]
        return [_like(element, one) for one in cut]
    if element.tag in _SCRIPTED:
        return _scripted(element, limit)
    inner = [_spread(part, limit) for part in element]
    flat = [part for parts in inner for part in parts]
    if element.tag == "mfrac":
        sign = ", " if element.get("linethickness") == "0" else "/"
        return [*_between("(", inner[0], ")"), _token("mi", sign), *_between("(", inner[1], ")")]
    if element.tag == "msqrt":
        return [_token("mi", "√"), *_between("(", flat, ")")]
    if element.tag in ("mtable", "mtr"):
        gap = ";\xa0" if element.tag == "mtable" else "\xa0\xa0"
        return [part for parts in inner for part in (*parts, _token("mtext", gap))][:-1]
    fence = {"stretchy": "true", "minsize": "1.8em", "maxsize": "1.8em", "lspace": "0", "rspace": "0"}
    return [_like(part, part.text or "", fence) if part.get("fence") and part in element else part for part in flat]


def _like(token: Element, text: str, changes: dict[str, str] | None = None) -> Element:
    copy = Element(token.tag, token.attrib | (changes or {}))
    copy.attrib.pop("fence", None)
    copy.text = text
    return copy


def _flat(row: Iterable[Element]) -> Iterator[Element]:
    for part in row:
        yield from _flat(part) if part.tag == "mrow" and part.find("mo[@fence]") is None else [part]


def pieces(row: Element, limit: float) -> list[list[Element]]:
    """The runs between which a line may break: before a sign, after a comma or a word, and wherever it must."""
    runs: list[list[Element]] = [[]]
    for part in (one for whole in _flat(row) for one in _spread(whole, limit)):
        run, used = runs[-1], sum(map(width, runs[-1]))
        is_sign = part.tag == "mo" and part.text in _BREAKS and bool(run) and run[-1].text not in _OPENING
        after_word = bool(run) and (run[-1].text in (",", ":") or (run[-1].text or "").endswith("\xa0"))
        if run and (used + width(part) > limit or ((is_sign or after_word) and used > 3)):
            runs.append([])
        runs[-1].append(_like(part, part.text or "", {"form": "infix"}) if is_sign else part)
    return runs
