"""Pieces of Markdown that GitHub displays as meant, whatever text goes into them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence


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


def math(latex: str) -> str:
    return f"$`{latex}`$"


def display(latex: str) -> str:
    return f"```math\n{latex}\n```"


def anchor(id_: str) -> str:
    return re.sub(r"[^\w-]", "-", id_.lower())


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A bar inside a cell would end it, even in code."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
