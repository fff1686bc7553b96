"""derivations check: the verdict on each claim in a user's files."""

from __future__ import annotations

import argparse

from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a Python file that states claims; it is run")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    common.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    from derivations.audit import loading, runner

    with common.working() as progress:
        found = loading.load_files(args.files)
        audit = runner.audit(found, common.settings(args), progress=progress)
    status = common.show(audit, as_json=args.json)
    return 2 if found.errors else status
