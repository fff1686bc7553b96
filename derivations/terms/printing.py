"""Terms as text."""

from __future__ import annotations

from derivations.terms.core import Term


def text(term: Term) -> str:
    """A term in prefix form."""
    if term.data is not None:
        return f"_{term.op.name[0]}{term.data}" if type(term.data) is int else str(term.data)
    return term.op.name + (f"({', '.join(map(text, term.args))})" if term.args else "")
