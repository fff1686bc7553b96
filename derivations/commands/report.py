"""derivations report: the audit of the paper, or of a user's files, as one HTML page."""

from __future__ import annotations

import argparse
from pathlib import Path

from derivations.audit import files
from derivations.audit.errors import UnusableInput
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="your own files of claims (default: the paper)")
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
    from derivations.audit import loading, runner
    from derivations.paper import catalogue
    from derivations.paper.auditing import audit_paper
    from derivations.report import page, terminal

    if args.files and args.only:
        raise UnusableInput("--only selects claims of the paper, so it cannot be given with files")
    _require_writable(args.output, force=args.force)
    settings, unusable = common.settings(args, steps=True), False
    with common.working() as progress:
        if args.files:
            found = loading.load_files(args.files)
            audit, unusable = runner.audit(found, settings, progress=progress), bool(found.errors)
            text = page.page(audit, title=f"Claims in {', '.join(Path(file).name for file in args.files)}")
        else:
            audit = audit_paper(args.only, settings, progress=progress)
            title = f"An audit of “{catalogue.TITLE}”"
            text = page.page(audit, title=title, subtitle=catalogue.REFERENCE, caveat=catalogue.VERSION_NOTE)
    files.write(args.output, text)
    lines = [*terminal.failures(audit), *terminal.summary(audit), f"wrote {args.output}"]
    status = common.show(audit, as_json=False, text="\n".join(lines))
    return 2 if unusable else status
