"""derivations report: the audit of the paper, or of a user's files, as one HTML page."""

from __future__ import annotations

import argparse
from pathlib import Path

from derivations.audit import files
from derivations.audit.errors import UnusableInput
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="PATH", help="your own files of claims, or their folder (default: the paper)"
    )
    parser.add_argument("-o", "--output", type=Path, default=Path("report.html"), help="default: %(default)s")
    parser.add_argument("--only", action="append", default=[], metavar="PATTERN", help="a part of the paper")
    parser.add_argument("--force", action="store_true", help="replace a file that this command did not write")
    common.add_settings(parser)


def _require_writable(output: Path, *, force: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise UnusableInput(f"cannot write {output}: it must be a file in a folder that exists")
    if output.is_file() and output.stat().st_size and not force:
        with output.open("rb") as existing:
            if b'<meta name="generator" content="derivations">' not in existing.read(1000):
                raise UnusableInput(f"{output} exists and is not a report; choose another with -o, or pass --force")


def run(args: argparse.Namespace) -> int:
    from derivations.audit.auditing import audit_paper
    from derivations.report import page, terminal

    _require_writable(args.output, force=args.force)
    settings = common.settings(args, steps=True)
    with common.working() as progress:
        paper = common.paper(args, args.files)
        audit = audit_paper(paper, args.only, settings, progress=progress)
        text = page.page(audit)
    files.write(args.output, text)
    lines = [*terminal.failures(audit), *terminal.summary(audit), f"wrote {args.output}"]
    status = common.show(audit, as_json=False, text="\n".join(lines))
    return 2 if args.files and paper.errors else status
