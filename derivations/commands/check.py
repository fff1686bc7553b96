"""derivations check: the verdict on each claim in a user's files."""

from __future__ import annotations

import argparse

from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="PATH", help="Python files that state claims, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--fresh", action="store_true", help="ignore the points stored in the folder")
    parser.add_argument("--store", action="store_true", help="keep the certified points in FOLDER/stored")
    common.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    from derivations.audit.auditing import audit_paper, store_points

    settings = common.settings(args)
    with common.working() as progress:
        paper = common.paper(args, args.files)
        audit = audit_paper(paper, [], settings, fresh=args.fresh, progress=progress)
        common.tell_stored(store_points(audit, settings, fresh=args.fresh, progress=progress) if args.store else [])
    status = common.show(audit, as_json=args.json)
    return 2 if paper.errors else status
