"""Finding the paper's claims, and importing only the modules that the wanted ones are written in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from derivations.audit.loading import (
    Collection,
    import_all,
    load_library,
    matches,
    modules_under,
    repeated_ids,
    unknown_id,
)
from derivations.paper.catalogue import CATALOGUE, PARTS, Entry
from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS

_KINDS = {"facts": ("fact", "cited"), "lemmas": ("lemma",)}
_HOMES = ("derivations.paper.", "derivations.library")


def _modules(parts: Sequence[str] = PARTS) -> Iterator[tuple[str, Path]]:
    for part in parts:
        yield from modules_under(f"derivations.paper.{part}")


def _loaded() -> list[Claim]:
    return [claim for claim in CLAIMS if claim.module.startswith(_HOMES)]


def load_all(parts: Sequence[str] = PARTS) -> list[str]:
    """Import every module of these parts, and return what went wrong."""
    return import_all(name for name, _ in _modules(parts))


def _load_mentioning(pattern: str) -> list[str]:
    """Import the modules that seem to state a claim with such an id."""
    if pattern in PARTS or pattern in _KINDS:
        return load_all([pattern] if pattern in PARTS else PARTS)
    if pattern.endswith(".py"):
        return import_all(name for name, path in _modules() if path == Path(pattern).resolve())
    names = re.compile(r"""(?:\(\s*["']|def )([\w.-]+)""")
    return import_all(
        name
        for name, path in _modules()
        if any(matches(pattern, id_) for id_ in names.findall(path.read_text(encoding="utf-8")))
    )


def _load_computable() -> list[str]:
    """The evaluator takes a computable form from wherever it is stated, so all of them must be loaded."""
    return import_all(name for name, path in _modules() if 'use="computable"' in path.read_text(encoding="utf-8"))


def _wanted(pattern: str, claim: Claim) -> bool:
    if pattern in PARTS:
        entry = entry_of(claim)
        return claim.kind in ("result", "cited") and entry is not None and entry.part == pattern
    if pattern in _KINDS:
        return claim.kind in _KINDS[pattern]
    if pattern.endswith(".py"):
        return Path(claim.file) == Path(pattern).resolve()
    return matches(pattern, claim.id)


def entry_of(claim: Claim) -> Entry | None:
    """A claim's row of the catalogue. A repair or a variant takes that of the claim that it belongs to."""
    if claim.id in CATALOGUE or claim.kind != "result":
        return CATALOGUE.get(claim.id)
    stated = {other.id: other for other in _loaded()}
    listed = [stated[id_] for id_ in CATALOGUE if id_ in stated]
    stem = re.match(r"[a-z]+-\w\.\d+", claim.id)  # such as thm-6.1
    ids = [
        *(other.id for other in listed if other.repair == claim.id),
        *sorted((id_ for id_ in CATALOGUE if matches(id_, claim.id)), key=len, reverse=True),
        *(id_ for id_ in reversed(CATALOGUE) if stem and matches(stem[0], id_) and not CATALOGUE[id_].step),
        *(other.id for other in reversed(listed) if other.module == claim.module),
    ]
    return CATALOGUE[ids[0]] if ids else None


def _in_order(claims: Sequence[Claim]) -> list[Claim]:
    """The paper's order, with each repair after what it repairs."""
    position = {entry: index for index, entry in enumerate([*CATALOGUE.values(), None])}
    first = {*CATALOGUE, *(claim.repair for claim in claims)}
    return sorted(
        set(claims),
        key=lambda c: (position[entry_of(c)], c.id not in CATALOGUE, c.id not in first, c.module, c.line, c.id),
    )


def _find(pattern: str, exact: bool, errors: list[str]) -> list[Claim]:
    listed = [id_ for id_, entry in CATALOGUE.items() if entry.part == pattern or matches(pattern, id_)]
    listed = [id_ for id_ in listed if id_ == pattern or not exact]

    def found() -> list[Claim]:
        return [claim for claim in _loaded() if (claim.id == pattern if exact else _wanted(pattern, claim))]

    errors += _load_mentioning(pattern)
    if not found() or not set(listed) <= {claim.id for claim in found()}:
        errors += load_all()  # an id may be put together when its module runs
    errors += _missing(listed)
    return found()


def _missing(ids: Sequence[str]) -> list[str]:
    stated = {claim.id for claim in _loaded()}
    missing = [id_ for id_ in ids if id_ not in stated]
    return [f"not encoded: {', '.join(missing)}"] if missing else []


def select(patterns: Sequence[str] = (), *, exact: bool = False) -> Collection:
    """The claims that match, with their repairs. With no pattern: the whole paper, and every fact."""
    found = Collection(errors=load_library() + _load_computable())
    if not patterns:
        found.errors += load_all() + _missing(list(CATALOGUE))
        found.claims = [claim for claim in _loaded() if claim.kind == "result" or claim.id in CATALOGUE]
        found.base = _in_order([c for c in _loaded() if c.kind in _KINDS["facts"] and c not in found.claims])
    for pattern in patterns:
        matching = _find(pattern, exact, found.errors)
        if not matching:
            unknown = unknown_id(pattern, [*CATALOGUE, *(claim.id for claim in _loaded())])
            if not found.errors:
                raise unknown
            found.errors.append(str(unknown))  # it may be in a module that failed to load
        found.claims += matching
    for claim in found.claims:  # the list grows, so a repair's own repair is found too
        if claim.repair is not None and all(other.id != claim.repair for other in found.claims):
            found.claims += _find(claim.repair, True, found.errors)
    found.claims = _in_order(found.claims)
    found.errors += repeated_ids(claim for claim in found.claims + found.base if claim.kind != "lemma")
    found.errors = list(dict.fromkeys(found.errors))
    return found
