"""Ties between the paper's definitions and the functions of `numeric`."""

from __future__ import annotations

from collections.abc import Callable


def checks(errors: list[str]) -> dict[str, Callable[[], str]]:
    return {}
