"""Loading modules that state claims, and finding a claim by its id."""

from __future__ import annotations

import difflib
import importlib
import importlib.util
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from derivations.audit.errors import UnusableInput, shortened
from derivations.tactics.claims import Claim
from derivations.tactics.theories import Theory, claims_of

PACKAGE = Path(__file__).resolve().parents[1]


def described(error: BaseException) -> str:
    """An exception in one line, at the innermost place that states a claim rather than checks one."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{shortened(error.filename)}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    modules = [frame for frame in frames if frame.name == "<module>" and frame is not frames[0]]
    scripts = (frame for frame, _ in traceback.walk_tb(error.__traceback__) if "__theory__" in frame.f_globals)
    stating = {frame.filename for frame in modules[-1:]} or {frame.f_code.co_filename for frame in scripts}
    frame = ([frame for frame in frames if frame.filename in stating] or frames)[-1]
    return f"{shortened(frame.filename)}:{frame.lineno}: {type(error).__name__}: {error}"


def _attempt(load: Callable[[], ModuleType], errors: list[str]) -> list[Theory]:
    """The theory of a module. One that fails to load loses only its own claims."""
    try:
        return [Theory.of(load())]
    except (Exception, SystemExit) as error:
        errors += [] if described(error) in errors else [described(error)]
        return []


def import_files(paths: Iterable[Path], errors: list[str]) -> list[Theory]:
    """The theories of some of this project's own modules."""
    names = (".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in paths)
    loads = (partial(importlib.import_module, name.removesuffix(".__init__")) for name in names)
    return [theory for load in loads for theory in _attempt(load, errors)]


def repeated_ids(claims: Iterable[Claim]) -> list[str]:
    """An error for each claim whose id an earlier one has."""
    first: dict[str, Claim] = {}
    return [
        f"{shortened(claim.file)}:{claim.line}: the id {claim.id!r} is already taken at "
        f"{shortened(other.file)}:{other.line}"
        for claim in claims
        if (other := first.setdefault(claim.id, claim)) is not claim
    ]


def _execute(path: Path) -> ModuleType:
    """Run a file as a module, under its own name where that is free, so that another file can import it."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and os.path.basename(file) == path.name and Path(file).resolve() == path:
            return module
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
    return module


def run_files(paths: Sequence[Path], errors: list[str]) -> list[Theory]:
    """The theories of a user's files. A file may import those beside it."""
    sys.path += [folder for folder in dict.fromkeys(str(path.parent) for path in paths) if folder not in sys.path]
    return [theory for path in paths for theory in _attempt(partial(_execute, path), errors)]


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


def with_repairs(claims: Sequence[Claim], among: Sequence[Claim] = ()) -> list[Claim]:
    """These claims, their repairs, and the repairs of those. Each is sought `among` these, then near the claim."""
    found = list(claims)
    for claim in found:
        if claim.repair is not None:
            near = [*claim.theory.foundations(), claim.theory] if claim.theory else []
            repair = {other.id: other for other in [*claims_of(near), *among]}.get(claim.repair)
            found += [repair] if repair is not None and repair not in found else []
    return found
