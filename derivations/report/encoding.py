"""Text for an output that lacks the symbols of mathematics, such as a file or a pipe on Windows."""

from __future__ import annotations

import re
import sys
import unicodedata

_SPELLED = {
    **{"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "‖": "||", "′": "'", "→": "->", "↦": "|->", "⇒": "=>", "⇔": "<=>"},
    **{"⟨": "<", "⟩": ">", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")", "√": "sqrt ", "∑": "sum", "∏": "prod"},
    **{"∈": "in", "⊆": "subset of", "∧": "and", "∨": "or", "¬": "not ", "∀": "for all ", "∃": "there is ", "∼": "~"},
    **{"≈": "~", "·": "*", "×": "x", "λ": "lambda", "Λ": "Lambda", "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde"},
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ"
_LOWERED = "₀-₎ₐ-ₜᵢ-ᵥⱼ"


def _spelled(symbol: str) -> str:
    plain = unicodedata.normalize("NFKC", symbol)
    plain = _SPELLED.get(symbol) or _SPELLED.get(plain, plain)
    if plain.isascii():
        return plain
    name = unicodedata.name(plain[0], f"U+{ord(symbol):04X}")
    if not name.startswith("GREEK"):
        return f"[{name.lower()}]"
    return name.split()[-1].title() if "CAPITAL" in name else name.split()[-1].lower()


def _run(found: re.Match[str]) -> str:
    plain = "".join(map(_spelled, found[0]))
    mark = {"raised": "^", "lowered": "_"}.get(found.lastgroup or "", "")
    return f"{mark}({plain})" if mark and len(plain) > 1 else mark + plain


def printable(text: str) -> str:
    """The text itself if standard output can encode it, and otherwise the text spelled in ASCII."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return re.sub(
            f"(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)|[^\\x00-\\x7f]", _run, text.replace("√(", "sqrt(")
        )
    return text
