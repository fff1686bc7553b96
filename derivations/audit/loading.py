"""Finding claims: in packages, in a user's files, and by pattern. A module that fails loses only its own."""

from __future__ import annotations

import difflib
import importlib
import importlib.util
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path

from derivations.audit.errors import UnusableInput, shortened
from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS

PACKAGE = Path(__file__).resolve().parents[1]


@dataclass
class Collection:
    """Claims in the order they are to be shown, trusted claims to check too, and what went wrong in finding them."""

    claims: list[Claim] = field(default_factory=list)
    base: list[Claim] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def described(error: BaseException) -> str:
    """An exception in one line, at the innermost place that states a claim rather than checks one."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{shortened(error.filename)}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    modules = [frame for frame in frames if frame.name == "<module>" and frame is not frames[0]]
    stating = {frame.filename for frame in modules[-1:]} or {claim.file for claim in CLAIMS}
    frame = ([frame for frame in frames if frame.filename in stating] or frames)[-1]
    return f"{shortened(frame.filename)}:{frame.lineno}: {type(error).__name__}: {error}"


def modules_under(package: str) -> Iterator[tuple[str, Path]]:
    """The name and file of each module in one of this project's packages, without importing any."""
    for path in sorted(PACKAGE.parent.joinpath(*package.split(".")).rglob("*.py")):
        yield ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"), path


def _attempt(load: Callable[[], object]) -> list[str]:
    """Run an import. If it fails, forget the claims of each module that it left unfinished."""
    before = len(CLAIMS)
    try:
        load()
    except (Exception, SystemExit) as error:
        message = described(error)
        CLAIMS[before:] = [claim for claim in CLAIMS[before:] if claim.module in sys.modules]
        return [message]
    return []


def import_all(names: Iterable[str]) -> list[str]:
    """Import each module, and return what went wrong."""
    return list(dict.fromkeys(error for name in names for error in _attempt(partial(importlib.import_module, name))))


def load_library() -> list[str]:
    """Import the whole library, so that the automation is the same whatever is being checked."""
    return import_all(name for name, _ in modules_under("derivations.library"))


def repeated_ids(claims: Iterable[Claim]) -> list[str]:
    """An error for each claim whose id an earlier one has."""
    first: dict[str, Claim] = {}
    return [
        f"{shortened(claim.file)}:{claim.line}: the id {claim.id!r} is already taken at "
        f"{shortened(other.file)}:{other.line}"
        for claim in claims
        if (other := first.setdefault(claim.id, claim)) is not claim
    ]


def _stated_in(path: Path) -> list[Claim]:
    return [claim for claim in CLAIMS if Path(claim.file).resolve() == path]


def _execute(path: Path) -> None:
    """Run a file as a module, under its own name where that is free, so that another file can import it."""
    name = path.stem if path.stem.isidentifier() else "claims"
    while name in sys.modules or ((found := importlib.util.find_spec(name)) and found.origin != str(path)):
        name += "_"
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))  # which leaves no __pycache__
    except BaseException:
        del sys.modules[name]
        raise


def load_files(files: Sequence[str]) -> Collection:
    """The claims in Python files. A file may import those beside it."""
    found = Collection(errors=load_library())
    for path, given in {Path(file).resolve(): file for file in files}.items():
        if not path.is_file():
            found.errors.append(f"{given}: {'a folder, not a Python file' if path.is_dir() else 'no such file'}")
            continue
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        errors = [] if _stated_in(path) else _attempt(partial(_execute, path))
        if not errors and not _stated_in(path):
            errors = [f"{given} states no claim; write one with statement(id, claim=..., assuming=[...])"]
        found.errors += errors
        found.claims += _stated_in(path)
    repeated = repeated_ids(found.claims)
    if repeated or not found.claims:
        raise UnusableInput("\n".join(found.errors + repeated))
    return found


def matches(pattern: str, id_: str) -> bool:
    """A pattern is a glob, or the start of an id that does not end inside a number: eq-1 is not eq-13.

    >>> [id_ for id_ in ("eq-1a", "eq-13", "thm-3.1-split") if matches("eq-1", id_) or matches("*split", id_)]
    ['eq-1a', 'thm-3.1-split']
    """
    return fnmatchcase(id_, pattern) or re.match(re.escape(pattern) + r"(?!(?<=\d)\d)", id_) is not None


def unknown_id(wanted: str, ids: Iterable[str]) -> UnusableInput:
    """The error for an id that no claim has, with the nearest ones."""
    known = list(dict.fromkeys(ids))
    nearest = difflib.get_close_matches(wanted.lower(), known, n=5, cutoff=0.4)
    nearest = list(dict.fromkeys([*[id_ for id_ in known if wanted in id_][:5], *nearest]))[:5]
    return UnusableInput(f"no claim matches {wanted!r}" + (f"; the nearest are {', '.join(nearest)}" * bool(nearest)))


def with_repairs(claims: Sequence[Claim], among: Sequence[Claim]) -> list[Claim]:
    """These claims, their repairs, and the repairs of those."""
    found = list(claims)
    for claim in found:
        found += [other for other in among if other.id == claim.repair and other not in found]
    return found
