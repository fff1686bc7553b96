"""Ties between the paper's terms and the functions of `numeric`, which are written independently of them."""

from __future__ import annotations

from collections.abc import Callable

from derivations.audit.loading import import_all, load_library, modules_under
from derivations.paper.selection import load_all
from derivations.paper.ties.tie import TIES, Tie

__all__ = ["TIES", "checks", "load", "of"]


def load() -> list[str]:
    """Import every tie, and return what went wrong."""
    return load_library() + load_all() + import_all(name for name, _ in modules_under(__name__))


def checks() -> dict[str, Callable[[], str]]:
    """For each tie, a function that returns its first disagreement, or "" if there is none."""
    return {tie.id: tie.disagreement for tie in TIES}


def of(subject: str) -> list[Tie]:
    """The ties of a definition or a claim."""
    return [tie for tie in TIES if tie.subject == subject]
