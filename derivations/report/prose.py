"""Sentences in which mathematics stands between $ signs."""

from __future__ import annotations

import re

from derivations.trusted.notation.names import spelled

_MATH = re.compile(r"(?<![\\\w])\$(?![\s$])((?:\\.|[^$\\\n])+?)(?<!\s)\$(?![\w])")
_SIGNS = {"le": "≤", "ge": "≥", "cdot": "·", "ell": "ℓ", "sqrt": "√", "varepsilon": "ε"}
_SIGNS |= {"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "dots": "…", "sum": "∑", "to": "→"}
_SIGNS |= {"vartheta": "ϑ", "pi": "π"}
_OPENING = ("lfloor", "lceil", "sqrt")
_CONSTRUCTS = {  # replaced in this order, before the single commands
    r"\\(?:mathrm|text|mathcal|mathbb)\{(\w+)\}": r"\1",
    r"\\hat\{(\\?\w+)\}": "\\1\N{COMBINING CIRCUMFLEX ACCENT}",
    r"\\binom\{(\w+)\}\{(\w+)\}": r"C(\1, \2)",
    r"\^\\top ?": "ᵀ",
    r"\\\|": "‖",
}


def pieces(text: str) -> list[tuple[str, bool]]:
    """The parts of a sentence in order, each with whether it is mathematics. A lone $, as in a price, is text."""
    return [(part, index % 2 == 1) for index, part in enumerate(_MATH.split(text)) if part]


def _sign(command: re.Match[str]) -> str:
    name = command[1]
    if name in _SIGNS:
        return _SIGNS[name] + command[2] * (name not in _OPENING)
    letter = spelled(name)
    return (letter if len(letter) == 1 or name in ("log", "exp", "max", "min") else f"\\{name}") + command[2]


def in_terminal(text: str) -> str:
    r"""The sentence with its mathematics in plain characters.

    >>> in_terminal(r"Assume $n \ge 2$ and $\mathrm{RIP} < \Lambda$, at a cost of $2^{1/\alpha}$.")
    'Assume n ≥ 2 and RIP < Λ, at a cost of 2^(1/α).'
    """

    def plain(latex: str) -> str:
        for construct, written in _CONSTRUCTS.items():
            latex = re.sub(construct, written, latex)
        signs = re.sub(r"\\([A-Za-z]+)( ?)", _sign, latex)
        grouped = re.sub(r"\{([^{}]*)\}", lambda group: f"({group[1]})" if group[1][1:] else group[1], signs)
        return re.sub(r" (?=[⌋⌉])", "", grouped)

    return "".join(plain(part) if is_math else part for part, is_math in pieces(text))
