"""derivations map: write paper_map.md and the generated pages of the manual."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from derivations.audit.files import require_clone, write
from derivations.commands import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    mode.add_argument("--store", action="store_true", help="first store any certified points that are missing")
    common.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    from derivations.audit.auditing import audit_paper, store_points
    from derivations.report import generated, terminal

    here = Path.cwd()
    checkout = next((path for path in (here, *here.parents) if (path / "derivations" / "paper").is_dir()), None)
    if args.store or checkout is None:
        require_clone("--store changes" if args.store else "the paper's map links to")
    settings = common.settings(args)
    with common.working() as progress:
        audit = audit_paper(common.paper(args), [], settings, progress=progress)
        common.tell_stored(store_points(audit, settings, fresh=False, progress=progress) if args.store else [])
        files = generated.files(audit, settings, manual=checkout is not None)
    stale = generated.stale(files, checkout or here)
    for name in stale:
        if args.check:
            print(f"{name} is stale; run: derivations map", file=sys.stderr)
        else:
            write((checkout or here) / name, files[name])
            print(f"wrote {name}", file=sys.stderr)
    status = common.show(audit, as_json=False, text="\n".join(terminal.failures(audit) + terminal.summary(audit)))
    return 1 if args.check and stale else status
