"""The definitions that claims are written with, and where each one is made."""

from __future__ import annotations

import sys

from derivations.audit.errors import shortened
from derivations.trusted.notation.printing import Printer
from derivations.trusted.terms.core import BOOL, Operator


def home(operator: Operator) -> str:
    """The file that makes an operator, or "" if there is none."""
    return shortened(getattr(sys.modules.get(operator.module), "__file__", None) or "")


def equation(operator: Operator, *, latex: bool) -> tuple[str, str, str]:
    """The name of a definition, its formula, and the sentence that describes it."""
    assert operator.body is not None
    out = Printer([*operator.params, operator.body], latex=latex)
    sign = out.pick(" :⇔ ", r" \ :\Leftrightarrow\ ") if operator.body.type is BOOL else " := "
    return operator.name, out.print(operator(*operator.params)) + sign + out.print(operator.body), operator.doc
