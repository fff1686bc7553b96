"""Basic notions, such as a norm or measurability: defined like any term, but used like primitives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from derivations.trusted.terms.core import Operator, Term, require_closed
from derivations.trusted.terms.signatures import Definition, _fields


class Notion(Operator):
    """An operator that equals its `meaning`, which is written out only where a proof cites it.

    Unlike a `Definition` it states its own domain, and the evaluator computes it directly.
    """

    meaning: Term


def notion(name: str, params: Sequence[Term], meaning: Term, **fields: Any) -> Notion:
    """A notion. Its meaning cannot be recursive, or mention a variable that is not a parameter."""
    meaning = require_closed(meaning)
    return Notion(name, **_fields(name, params, meaning.type, meaning.free), meaning=meaning, **fields)


def meaning_of(op: Operator) -> Term | None:
    """What a definition or a notion stands for, in terms of its parameters. A primitive has no such term."""
    return op.body if isinstance(op, Definition) else op.meaning if isinstance(op, Notion) else None
