"""Where each generated page of a paper is, and the links between them."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from derivations.audit.files import ROOT
from derivations.audit.papers import Paper
from derivations.report.markdown import anchor, code, plain
from derivations.report.outline import Symbol
from derivations.tactics.claims import Claim

MAP = "paper_map.md"
GENERATED = "`derivations map` writes this page; do not edit it."


def root_of(paper: Paper) -> Path:
    """The folder that holds a paper's map."""
    return ROOT if paper.is_ours or paper.folder is None else paper.folder


@dataclass
class Links:
    """Links as they are written on one page. `pages` says which page shows each claim and each symbol."""

    paper: Paper
    page: str = MAP
    pages: dict[Claim | int, str] = field(default_factory=dict)

    def to_page(self, label: str, page: str, target: str = "") -> str:
        path = "" if page == self.page else os.path.relpath(page, os.path.dirname(self.page) or ".")
        return f"[{label}]({quote(Path(path).as_posix()) if path else ''}{'#' * bool(target)}{target})"

    def to_file(self, file: str, label: str = "") -> str:
        """A file outside the paper's project is named, and not linked."""
        path, label = Path(file).resolve(), label or code(Path(file).name)
        own = root_of(self.paper)
        return self.to_page(label, path.relative_to(own).as_posix()) if path.is_relative_to(own) else label

    def to_module(self, module: str, label: str = "") -> str:
        return self.to_file(getattr(sys.modules.get(module), "__file__", None) or module, label)

    def to_claim(self, claim: Claim, label: str = "") -> str:
        label = label or plain(claim.id)
        return self.to_page(label, self.pages[claim], anchor(claim.id)) if claim in self.pages else label

    def to_symbol(self, symbol: Symbol, label: str) -> str:
        return self.to_page(label, self.pages[symbol.number], symbol.anchor) if symbol.number in self.pages else label

    def to_fact(self, name: str) -> str:
        return self.to_page(plain(name), "docs/facts.md", name) if self.paper.is_ours else code(name)

    def to_proof(self, claim: Claim) -> str:
        """The file of the script, or of the stored point that refutes the claim."""
        script, store = claim.refutation or claim.proof, self.paper.store
        if "__theory__" in getattr(script, "__globals__", ()):
            return self.to_file(script.__code__.co_filename, "refutation" if claim.refutation else "proof")  # type: ignore[union-attr]
        stored = store is not None and claim.expect != "proved" and store.path(claim.id).exists()
        return self.to_file(str(store.path(claim.id)), "point") if store and stored else ""

    def to_functions(self, name: str) -> list[str]:
        """The functions that are tied to a definition or a claim."""
        ties = [tie for tie in self.paper.ties if tie.subject == name]
        return list(dict.fromkeys(self.to_module(tie.function.__module__, code(tie.name)) for tie in ties))

    def to_test(self, name: str) -> str:
        """What follows `pytest -k`."""
        return self.to_page(code(name), "tests/test_audit.py") if self.paper.is_ours else code(name)
