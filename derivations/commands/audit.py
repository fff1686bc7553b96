"""derivations audit: the verdict on each claim of the paper."""

from __future__ import annotations

import argparse

from derivations.audit.files import require_clone
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "patterns",
        nargs="*",
        metavar="PATTERN",
        help="the start of an id (thm-3.1), a glob ('*-repaired'), a module's file, or one of: deterministic, "
        "counting, independent, dependent, facts, lemmas, ties",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--fresh", action="store_true", help="ignore the stored counterexamples")
    parser.add_argument("--store", action="store_true", help="keep the certified points in derivations/paper/stored")
    parser.add_argument("--no-facts", action="store_true", help="do not search the facts that these claims rest on")
    common.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    from derivations.audit.auditing import audit_paper, store_points

    if args.store:
        require_clone("--store changes")
    settings = common.settings(args, facts=not args.no_facts)
    with common.working() as progress:
        audit = audit_paper(common.paper(args), args.patterns, settings, fresh=args.fresh, progress=progress)
        common.tell_stored(store_points(audit, settings, fresh=args.fresh, progress=progress) if args.store else [])
    return common.show(audit, as_json=args.json)
