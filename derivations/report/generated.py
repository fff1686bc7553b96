"""The files that `derivations map` writes, and whether those on disk are current."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from derivations.audit import runner
from derivations.audit.auditing import to_probe
from derivations.audit.gathering import Settings
from derivations.audit.runner import Audit
from derivations.report import api_page, reference, section_pages
from derivations.report.links import MAP, Links
from derivations.report.outline import Outline
from derivations.report.paper_map import paper_map


def files(audit: Audit, settings: Settings) -> dict[str, str]:
    """The text of each file, by its path from the map's folder, from a whole audit. Stored probes are re-certified."""
    runner.probe(audit, to_probe(audit), settings, store=audit.paper.store, search=False)
    outline, links = Outline(audit), Links(audit.paper)
    found = section_pages.pages(outline, links)
    found[MAP] = paper_map(outline, links)
    if audit.paper.is_ours:
        found |= {"docs/operators.md": reference.operators(), "docs/api.md": api_page.api()}
        found |= {"docs/facts.md": reference.facts(audit), "docs/lemmas.md": reference.lemmas()}
    return found


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def is_generated(path: Path) -> bool:
    return "`derivations map` writes this " in _text(path)[:2000]


def stale(texts: Mapping[str, str], root: Path) -> list[str]:
    """The files that are missing or differ, and the pages of sections that are gone."""
    folders = {Path(name).parent for name in texts if Path(name).parent.name in ("map", "paper_map")}
    pages = (path for folder in folders for path in sorted((root / folder).glob("*.md")) if is_generated(path))
    gone = [name for path in pages if (name := path.relative_to(root).as_posix()) not in texts]
    return [name for name, text in texts.items() if not (root / name).is_file() or _text(root / name) != text] + gone
