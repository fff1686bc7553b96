"""derivations explain: one claim's statement, reading, evidence and repair."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from derivations.commands import common

if TYPE_CHECKING:
    from derivations.audit.gathering import Settings
    from derivations.audit.runner import Audit, Progress
    from derivations.tactics.claims import Claim


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a claim of the paper, a repair, a lemma or a fact")
    parser.add_argument("--file", metavar="PATH", help="take the claim from your own file or folder")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--fresh", action="store_true", help="ignore the stored points")
    parser.add_argument("--full", action="store_true", help="show what the setting leaves out, and define each symbol")
    common.add_settings(parser)


def audit_one(args: argparse.Namespace, settings: Settings, progress: Progress) -> tuple[Audit, list[Claim]]:
    """An audit of the claim with this id and of its repair, and that claim, unless its module failed to load."""
    from derivations.audit.auditing import audit_paper

    paper = common.paper(args, [args.file] if args.file else [])
    audit = audit_paper(paper, [args.id], settings, exact=True, fresh=args.fresh, progress=progress)
    return audit, [claim for claim in audit.claims if claim.id == args.id]


def run(args: argparse.Namespace) -> int:
    from derivations.report import terminal

    with common.working() as progress:
        audit, claims = audit_one(args, common.settings(args, steps=True), progress)
    paragraphs = [
        *(terminal.explanation(audit, claim, full=args.full) for claim in claims),
        *terminal.failures(audit, claims),
    ]
    return common.show(audit, as_json=args.json, text="\n\n".join(paragraphs))
