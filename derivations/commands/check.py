"""derivations check: the verdict on a formula, or on each claim in a user's files."""

from __future__ import annotations

import argparse

from derivations.audit.errors import UnusableInput
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="PATH", help="Python files that state claims, or a folder of them")
    parser.add_argument("--claim", metavar="TEXT", help="check this formula, in plain text or LaTeX")
    parser.add_argument(
        "--assuming", nargs="+", action="extend", default=[], metavar="TEXT", help="the hypotheses of --claim"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--fresh", action="store_true", help="ignore the points stored in the folder")
    parser.add_argument("--store", action="store_true", help="keep the certified points in FOLDER/stored")
    common.add_settings(parser)


def _run_text(args: argparse.Namespace) -> int:
    from derivations import api
    from derivations.audit import runner, workers
    from derivations.audit.papers import Collection
    from derivations.report import terminal
    from derivations.trusted.terms.core import TermError

    try:
        claim = api.posed(args.claim, args.assuming)
    except TermError as error:
        raise UnusableInput(str(error)) from None
    settings = common.settings(args, steps=True, facts=False)
    with workers.altogether(settings.seconds):
        audit = runner.audit(Collection([*claim.links, claim]), settings)
    return common.show(audit, as_json=args.json, text=terminal.answer(audit, claim, claim.links, ""))


def run(args: argparse.Namespace) -> int:
    if (args.claim is None) == (not args.files) or (args.files and args.assuming) or (args.store and not args.files):
        raise UnusableInput("give either files of claims, or --claim 'TEXT' with any --assuming 'TEXT'")
    if args.claim is not None:
        return _run_text(args)
    from derivations.audit.auditing import audit_paper, store_points

    settings = common.settings(args)
    with common.working() as progress:
        paper = common.paper(args, args.files)
        audit = audit_paper(paper, [], settings, fresh=args.fresh, progress=progress)
        common.tell_stored(store_points(audit, settings, fresh=args.fresh, progress=progress) if args.store else [])
    status = common.show(audit, as_json=args.json)
    return 2 if paper.errors else status
