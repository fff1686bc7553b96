"""The lines of `Proof.calc`."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import partial

from derivations.tactics.inputs import Written
from derivations.trusted.terms.core import Operator
from derivations.trusted.terms.logic import Eq
from derivations.trusted.terms.scalars import LE, LT


@dataclass(frozen=True)
class Link:
    """One line of a chain, with the place where it is written."""

    relation: Operator
    reverse: bool
    term: Written
    by: object
    place: tuple[str, int]


def script_line() -> tuple[str, int]:
    """The innermost line outside the tactics."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("derivations.tactics", "contextlib")):
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def _link(relation: Operator, reverse: bool, term: Written, *, by: object = ()) -> Link:
    return Link(relation, reverse, term, by, script_line())


le, lt, equals = partial(_link, LE, False), partial(_link, LT, False), partial(_link, Eq, False)
ge, gt = partial(_link, LE, True), partial(_link, LT, True)
