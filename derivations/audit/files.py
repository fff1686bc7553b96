"""Writing files so that a fault loses nothing, and never into an installed package. It imports nothing heavy."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from derivations.audit.errors import UnusableInput, shortened

ROOT = Path(__file__).resolve().parents[2]
"""The clone that this package runs from, or the folder that it is installed in."""


def _swap(target: Path, content: bytes) -> None:
    old = target.stat() if target.exists() else None
    if old and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(PermissionError, AttributeError):  # not everyone may give a file away, and Windows cannot
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: str | bytes) -> None:
    """Give a file all of this content, or leave it as it was. It keeps its mode, and a link to it stays a link."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    stream = path.exists() and not path.is_file()  # such as /dev/stdout, which has no content to lose
    try:
        if stream:
            path.write_bytes(data)
        else:
            _swap(Path(os.path.realpath(path)), data)
    except OSError as error:
        kept = "; the file is as it was" if path.is_file() else ""
        raise UnusableInput(f"cannot write {shortened(str(path))}: {error.strerror}{kept}") from error


def require_clone(purpose: str) -> None:
    """Refuse what changes or links to the project's own files, if only an installed copy of them is at hand."""
    if not (ROOT / "pyproject.toml").is_file() or not (ROOT / "docs").is_dir():
        raise UnusableInput(
            f"{purpose} the project's own files, but this is an installed copy in {ROOT}; "
            "run it in a clone that was installed with: pip install -e ."
        )
