"""What every command needs in order to report a fault. It imports nothing heavy."""

from __future__ import annotations

from pathlib import Path


class UnusableInput(ValueError):
    """Input that gives nothing to check. A command prints the message and exits with status 2."""


def shortened(file: str) -> str:
    """A path from the project's root for one of its own files, and from the working folder for a user's."""
    for root in (Path(__file__).resolve().parents[2], Path.cwd()):
        if Path(file).is_relative_to(root / "derivations" if root != Path.cwd() else root):
            return Path(file).relative_to(root).as_posix()
    return file
