"""Characters and LaTeX commands as tokens, so that ASCII, Unicode and LaTeX give one language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass

from derivations.trusted.notation import spellings
from derivations.trusted.notation.errors import MAX_LENGTH, MAX_NESTING, NotationError, Place, ambiguous
from derivations.trusted.notation.names import calligraphic
from derivations.trusted.notation.spellings import ACCENTS, LETTERS, SIGNS


@dataclass(slots=True)
class Token:
    """`kind` is name (one symbol), word, letters (a word or a product), operator, number, sign or hole."""

    text: str
    kind: str
    place: Place
    spaced: bool = False  # a gap comes before it
    latex: bool = False
    bold: bool = False


_LEXEME = re.compile(
    r"(?P<space>[\s$\u200b\u2061\u2062\ufeff]+)|\\(?P<command>[A-Za-z]+|.)|(?P<word>a\.s\b\.?|s\.t\.)|(?P<letters>[A-Za-z]+)"
    r"|(?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|`(?P<quoted>\w+)`|(?P<hole>#[1-9](?:@[a-z])?)"
    r"|(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿⁱᵏᵖ]+|[ᵀᶜ])|(?P<lowered>[₀-₉₊₋ₐ-ₜᵢⱼᵣᵤᵥ]+)|(?P<sign><=>|==>|\|->|\.\.\.?|\.T\b|[<>=!:]=|[=-]>|\*\*|&&|.)",
    re.DOTALL,
)
_CALLED = re.compile(r"\w+(?=\()", re.ASCII)
_LATEX = re.compile(r"[\\$]")
_ESCAPED = re.compile(r"[\a\b\f\v]|\t(?:imes|op|heta|au|frac|ext|ilde|o)\b|\r(?:ho|ight|[A-z]+)|\n(?:u|e|eq|eg|otin)\b")
_GROUP = re.compile(r"\*?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\\[A-Za-z]+|[^\s{}\\]))")
_REMARK = re.compile(r"\s*(?:\(\s*)?(?:by|from|using)\b[^=<>$\\]*")
_ACCENTED = re.compile(f"({'|'.join(name for name in LETTERS if name.isascii())}|[A-Za-z])(hat|bar|tilde|star)")
_ROW_END = re.compile(r"\s*\[[0-9.]+\s*(?:pt|ex|em|mm|cm)\]")


def lexed(source: str, operators: Container[str] = (), *, template: bool = False) -> list[Token]:
    """The tokens of a formula. A word in `operators` that comes before a bracket names that operator."""
    if len(source) > MAX_LENGTH:
        raise NotationError(f"a formula may have at most {MAX_LENGTH:,} characters, and this one has {len(source):,}")
    if escaped := _ESCAPED.search(source):
        message = 'Python has taken a backslash for an escape. Write LaTeX in a raw string, as in r"\\frac{1}{2}"'
        raise NotationError(message, Place(source, *escaped.span()))
    lexer = _Lexer(source, operators, template)
    lexer.run(0, len(source), upright=False)
    return lexer.tokens


class _Lexer:
    def __init__(self, source: str, operators: Container[str], template: bool) -> None:
        self.source, self.operators, self.template = source, operators, template
        self.latex = _LATEX.search(source) is not None
        self.tokens: list[Token] = []
        self.spaced = False
        self.side = ""  # "left" or "right", after a command that sizes a bracket
        self.depth = 0

    def add(self, text: str, kind: str, place: Place) -> None:
        if self.side and text in ("|", "‖", "<", ">"):
            text = {"<": "⟨", ">": "⟩"}.get(text) or (f"{text}(" if self.side == "left" else f"){text}")
        self.tokens.append(Token(text, kind, place, self.spaced, self.latex))
        self.spaced, self.side = False, ""

    def run(self, at: int, end: int, *, upright: bool) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise NotationError(f"a formula may be nested at most {MAX_NESTING} deep", Place(self.source, at, at))
        while at < end and (match := _LEXEME.match(self.source, at, end)):
            kind, place, at = match.lastgroup, Place(self.source, *match.span()), match.end()
            text = match[kind or 0]
            if kind == "space":  # in LaTeX's math mode a blank means nothing
                self.spaced |= upright or not self.latex
            elif kind == "command":
                at = self.command(text, place, upright=upright)
            elif kind == "letters":
                at = self.letters(text, place, upright=upright)
            elif kind == "word":
                self.add(*((":", "sign") if text == "s.t." else ("a.s.", "word")), place)
            elif kind == "number":
                self.number(text, place)
            elif kind == "quoted":
                self.add(text, "operator", place)
            elif kind == "hole" and self.template:
                self.add(text, "hole", place)
            elif kind in ("raised", "lowered"):
                self.script("^" if kind == "raised" else "_", place)
            else:
                at = self.character(text, place)
        self.depth -= 1

    def letters(self, text: str, place: Place, *, upright: bool) -> int:
        called = _CALLED.match(self.source, place.start)
        if called and called[0] in self.operators and not called[0].isalpha():
            self.add(called[0], "operator", Place(self.source, *called.span()))
            return called.end()
        if text in SIGNS:
            self.add(SIGNS[text], "sign", place)
        elif len(text) == 1 or text in LETTERS:
            self.add(LETTERS.get(text, text), "name", place)
        elif accented := _ACCENTED.fullmatch(text):
            self.add(LETTERS.get(accented[1], accented[1]) + ACCENTS[accented[2]], "name", place)
        else:
            self.add(text, "word" if upright else "letters", place)
        return place.end

    def number(self, text: str, place: Place) -> None:
        digits, _, power = text.lower().partition("e")
        if power and (self.latex or (digits != "1" and digits.isdigit() and power in ("-1", "+1", "-2", "+2"))):
            raise ambiguous(place, f"{digits}*10^({power})", f"{digits}*e {power[0]} {power[1:]}".strip())
        if len(digits) > 1000 or len(power.lstrip("+-")) > 3:
            raise NotationError("a number may have at most 1,000 digits; write a larger one as a power", place)
        self.add(text, "number", place)

    def script(self, sign: str, place: Place) -> None:
        self.add(sign, "sign", place)
        self.add("{", "sign", place)
        plain = unicodedata.normalize("NFKC", place.written).replace("T", "⊤")
        for part in re.findall(r"\d+|.", plain):
            kind = "number" if part.isdigit() else "name" if part.isalpha() else "sign"
            self.add(SIGNS.get(part, part), kind, place)
        self.add("}", "sign", place)

    def character(self, text: str, place: Place) -> int:
        before = self.source[max(0, place.start - 1) : place.start]
        if text == "." and self.side:
            self.side = ""
        elif text == ".T":
            for sign in "^{⊤}":
                self.add(sign, "sign", place)
        elif text == "%" and self.latex and (end := self.source.find("\n", place.start)) >= 0:
            return end
        elif text == "~" and self.latex:
            self.spaced = True
        elif text == "!=" and before.strip() and (self.latex or re.search("!(?!=)", self.source)):
            raise ambiguous(place, "a ≠ b", "a! = b")
        elif text in ("&", "&&"):
            self.add(text, "sign", place)
        elif text in SIGNS:
            self.add(SIGNS[text], "sign", place)
        elif text in ("\u0302", "\u0303", "\u0304") and self.tokens and self.tokens[-1].kind == "name":
            self.tokens[-1].text += text
            self.tokens[-1].place = self.tokens[-1].place.to(place)
        elif text.isalpha() or text in LETTERS:
            self.letter(text, place)
        elif "VULGAR FRACTION" in unicodedata.name(text[0], "") and not before.isdigit():
            top, bottom = unicodedata.normalize("NFKC", text).split("⁄")
            for part in ("(", top, "/", bottom, ")"):
                self.add(part, "number" if part.isdigit() else "sign", place)
        else:
            self.add(text, "sign", place)
        return place.end

    def letter(self, text: str, place: Place) -> None:
        """A letter outside ASCII. Italic and bold letters, as copied from a PDF, are the plain ones."""
        described, plain = unicodedata.name(text, ""), unicodedata.normalize("NFKD", text)
        if "SCRIPT CAPITAL" in described:
            plain = calligraphic(plain)
        elif text in LETTERS or text in LETTERS.values() or "DOUBLE-STRUCK" in described:
            plain = LETTERS.get(text, text)
        if "MODIFIER" in described or plain[1:] not in ("", *ACCENTS.values()):
            raise NotationError(f"the character {text!r} has no meaning here", place)
        self.add(plain, "name", place)
        self.tokens[-1].bold = "BOLD" in described and "SCRIPT" not in described

    def command(self, name: str, place: Place, *, upright: bool) -> int:
        if f"\\{name}" in SIGNS:
            self.add(SIGNS[f"\\{name}"], "sign", place)
        elif name in LETTERS or name in ("E", "P"):
            self.add(LETTERS.get(name, name), "name", place)
        elif name in spellings.SPACES:
            self.spaced = True
        elif name in spellings.SIZES:
            self.side = {"l": "left", "r": "right"}.get(name[-1] if name[-1] != "t" else name.removeprefix("m")[0], "")
        elif name in ("quad", "qquad"):
            self.add("gap", "sign", place)
        elif name in ("\\", "cr"):
            self.add("row", "sign", place)
            return skip.end() if (skip := _ROW_END.match(self.source, place.end)) else place.end
        elif name == "not":
            self.add("¬", "sign", place)
        elif name in spellings.FUNCTIONS or name in self.operators:
            self.add(name, "word", place)
        elif name not in spellings.IGNORED:
            return self.with_argument(name, place, upright=upright)
        return place.end

    def with_argument(self, name: str, place: Place, *, upright: bool) -> int:
        fonts = ("mathbb", "mathbbm", "mathds", "mathcal", "mathscr", "mathtt", "begin", "end", "rm")
        if not any(name in group for group in (fonts, ACCENTS, spellings.UPRIGHT, spellings.BOLD, spellings.DROPPED)):
            self.add(f"\\{name}", "sign", place)
            return place.end
        if name == "rm":
            end = len(self.source) if (end := self.source.find("}", place.end)) < 0 else end
            self.run(place.end, end, upright=True)
            return end
        group = _GROUP.match(self.source, place.end)
        if group is None:
            raise NotationError(f"expected an argument in braces after \\{name}", place)
        span, place = group.span(group.lastindex or 0), Place(self.source, place.start, group.end())
        inside, count = self.source[slice(*span)].strip(), len(self.tokens)
        if name in ("begin", "end"):
            self.environment(name, inside.rstrip("*"), place)
        elif name == "mathtt":
            self.add(inside.replace("\\_", "_"), "operator", place)
        elif inside == "1" and name in ("mathbb", "mathbbm", "mathds", "mathbf"):
            self.add("𝟙", "sign", place)
        elif name == "mathbb" and inside in ("R", "Z", "N", "E", "P"):
            self.add(SIGNS.get(f"\\{inside}", inside), "name" if inside in "EP" else "sign", place)
        elif name in ("mathcal", "mathscr") and re.fullmatch("[A-Z]", inside):
            self.add(calligraphic(inside), "name", place)
        elif name in fonts:
            raise NotationError(f"{place.written} is not known", place)
        elif name in spellings.UPRIGHT:
            if not _REMARK.fullmatch(inside):
                self.run(*span, upright=True)
        elif name not in spellings.DROPPED:
            self.run(*span, upright=upright)
            self.decorate(name, self.tokens[count:], place)
        elif name in ("overset", "stackrel") and (sign := _GROUP.match(self.source, group.end())):
            if not re.fullmatch(r"\(.*\)|\\(?:text|mathrm|eqref|ref)\{(?![dp]\}|a\.s).*|\?|!", inside):
                raise NotationError(f"only a label such as (a) may stand over a relation, not {inside}", place)
            self.run(*sign.span(sign.lastindex or 0), upright=upright)
            return sign.end()
        return group.end()

    def decorate(self, name: str, tokens: list[Token], place: Place) -> None:
        if not tokens or tokens[0].kind != "name" or (len(tokens) > 1 and tokens[1].text != "_"):
            raise NotationError(f"expected one letter under \\{name}", place)
        tokens[0].text += ACCENTS.get(name, "")
        tokens[0].bold |= name in spellings.BOLD
        tokens[0].place = place

    def environment(self, side: str, name: str, place: Place) -> None:
        if name in ("cases", "dcases"):
            self.add("cases" if side == "begin" else "end cases", "sign", place)
        elif name not in spellings.DISPLAYS:
            raise NotationError(f"the environment {name} is not known", place)
