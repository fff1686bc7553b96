"""The definitions that claims are written with, and where each one is made."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from derivations.audit.loading import PACKAGE
from derivations.tactics.claims import Claim
from derivations.trusted.notation.printing import Printer
from derivations.trusted.terms.core import BOOL, Operator, Term, subterms
from derivations.trusted.terms.definedness import DOMAIN_OF


@cache
def _homes() -> dict[str, Path]:
    making = re.compile(r'\b(?:define|declare|Operator)\(\s*"(\w+)"')
    return {name: path for path in sorted(PACKAGE.rglob("*.py")) for name in making.findall(path.read_text("utf-8"))}


def home(operator: Operator) -> str:
    """The project's file that makes an operator, or "" if there is none."""
    path = _homes().get(operator.name)
    return path.relative_to(PACKAGE.parent).as_posix() if path else ""


def used_by(claims: Iterable[Claim]) -> list[Operator]:
    """The definitions in these claims that are not built into the language, each after those that it needs."""
    found: dict[Operator, None] = {}

    def visit(term: Term) -> None:
        for part in subterms(term):
            operator: Operator = DOMAIN_OF.get(part.op, part.op)  # type: ignore[call-overload]
            if (
                operator.body is not None
                and operator not in found
                and not home(operator).startswith("derivations/terms")
            ):
                visit(operator.body)
                found[operator] = None

    for claim in claims:
        for term in (claim.claim, *claim.assuming):
            visit(term)
    return list(found)


def equation(operator: Operator, *, latex: bool) -> tuple[str, str, str]:
    """The name of a definition, its formula, and the sentence that describes it."""
    assert operator.body is not None
    out = Printer([*operator.params, operator.body], latex=latex)
    sign = out.pick(" :⇔ ", r" \ :\Leftrightarrow\ ") if operator.body.type is BOOL else " := "
    return operator.name, out.print(operator(*operator.params)) + sign + out.print(operator.body), operator.doc
