"""derivations map: write a paper's map and the pages behind it; for ours, the generated pages of the manual too."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from derivations.audit.errors import UnusableInput, shortened
from derivations.audit.files import require_clone, write
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="your own paper (default: ours)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    mode.add_argument("--store", action="store_true", help="first store any certified points that are missing")
    common.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    from derivations.audit.auditing import audit_paper, store_points
    from derivations.report import generated, links, terminal

    if args.folder is None:
        require_clone("--store changes" if args.store else "the paper's map links to")
    elif not Path(args.folder).is_dir():
        raise UnusableInput(f"{args.folder} is not a folder; a map is made of a folder of claims")
    settings = common.settings(args)
    with common.working() as progress:
        paper = common.paper(args, [args.folder] if args.folder else [])
        if paper.errors:  # a map without their claims would replace a whole one
            raise UnusableInput("\n".join(paper.errors))
        audit = audit_paper(paper, [], settings, progress=progress)
        common.tell_stored(store_points(audit, settings, fresh=False, progress=progress) if args.store else [])
        files = generated.files(audit, settings)
    root = links.root_of(paper)
    stale = generated.stale(files, root)
    for name in stale if args.folder and not args.check else ():
        if (root / name).exists() and not generated.is_generated(root / name):
            raise UnusableInput(f"{shortened(str(root / name))} was not written by this command; move it away first")
    for name in stale:
        path = root / name
        if args.check:
            print(f"{name} is stale; run: derivations map {args.folder or ''}".strip(), file=sys.stderr)
        elif name in files:
            path.parent.mkdir(exist_ok=True)
            write(path, files[name])
        else:
            path.unlink()
    common.tell_stored([] if args.check else [root / name for name in stale])
    status = common.show(audit, as_json=False, text="\n".join(terminal.failures(audit) + terminal.summary(audit)))
    return 1 if args.check and stale else status
