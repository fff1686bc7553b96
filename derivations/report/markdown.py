"""Pieces of Markdown that GitHub displays as meant, whatever text goes into them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from derivations.report.prose import pieces

MATH_BUDGET = 2000
"""GitHub stops typesetting a page once its formulas cost this much."""


def plain(text: str) -> str:
    r"""Prose on one line, with no character left that Markdown would act on.

    >>> print(plain("|M| < k_1 *and* [x](y)"))
    \|M\| \< k\_1 \*and\* \[x\](y)
    """
    escaped = re.sub(r"[\\`*_\[\]<>|$&~#]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])(?= |$)", r"\1\\\2", escaped)


def code(text: str) -> str:
    text = " ".join(text.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _short(latex: str) -> str:
    """A formula on one line, without the braces that a single letter does not need."""
    return re.sub(r"(?<=[_^])\{(\w)\}", r"\1 ", " ".join(latex.replace("`", "'").split())).strip()


def math(latex: str) -> str:
    return f"$`{_short(latex)}`$"


def display(latex: str) -> str:
    return f"```math\n{_short(latex)}\n```"


def sentence(text: str) -> str:
    """Prose as text, with what stands between $ signs typeset."""
    parts = pieces(" ".join(text.split()))
    return "".join(
        math(part) if is_math else plain(f"x{part}x" if at else f"{part}x")[bool(at) : -1]
        for at, (part, is_math) in enumerate(parts)
    )


def cost(page: str) -> int:
    """What a page's formulas cost of `MATH_BUDGET`: one each, and one for each opening brace."""
    formulas = re.findall(r"(?<!\\)\$`(.*?)`\$|^```math\n(.*?)\n```", page, re.MULTILINE)
    return sum(1 + "".join(formula).count("{") for formula in formulas)


def anchor(id_: str) -> str:
    return re.sub(r"[^\w-]", "-", id_.lower())


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A bar inside a cell would end it, even in code."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
