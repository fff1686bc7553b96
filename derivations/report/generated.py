"""The files that `derivations map` writes, and whether those on disk are current."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from derivations.audit import runner
from derivations.audit.auditing import to_probe
from derivations.audit.gathering import Settings
from derivations.audit.runner import Audit
from derivations.report import reference
from derivations.report.paper_map import paper_map


def files(audit: Audit, settings: Settings, *, manual: bool = True) -> dict[str, str]:
    """The text of each file, by its path in the project, from a whole audit. Stored probes are re-certified."""
    runner.probe(audit, to_probe(audit), settings, store=audit.paper.store, search=False)
    pages = {"docs/operators.md": reference.operators(), "docs/facts.md": reference.facts()} if manual else {}
    return {"paper_map.md": paper_map(audit), **pages}


def stale(texts: Mapping[str, str], root: Path) -> list[str]:
    return [
        name
        for name, text in texts.items()
        if not (root / name).is_file() or (root / name).read_text(encoding="utf-8", errors="replace") != text
    ]
