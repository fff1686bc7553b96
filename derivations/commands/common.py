"""The options and the output that the commands share."""

from __future__ import annotations

import argparse
import json
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from derivations.audit.errors import shortened

if TYPE_CHECKING:
    from derivations.audit.gathering import Settings
    from derivations.audit.papers import Paper
    from derivations.audit.runner import Audit, Progress


def _between(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:,} to {high:,}")
        return int(text)

    return integer


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("search and limits")
    group.add_argument("--seed", type=_between(0, 2**32 - 1), default=0, metavar="N", help="seed of the search")
    group.add_argument("--budget", type=_between(1, 10**12), metavar="N", help="evaluations for each claim")
    group.add_argument(
        "--timeout",
        type=_between(1, 100_000),
        default=120,
        metavar="S",
        help="processor seconds for each claim (default: %(default)s)",
    )
    group.add_argument("-j", "--jobs", type=_between(1, 256), metavar="N", help="processes (default: up to 4)")


def settings(args: argparse.Namespace, *, steps: bool = False, facts: bool = True) -> Settings:
    from derivations.audit.gathering import Settings
    from derivations.audit.workers import cores

    return Settings(args.seed, args.budget, args.timeout, args.jobs or min(cores(), 4), steps, facts)


def paper(args: argparse.Namespace, paths: Sequence[str] = ()) -> Paper:
    """The paper in a user's files or folder, or else the default one."""
    from derivations.audit.papers import load

    return load(paths) if paths else pkgutil.resolve_name(args.paper)


@contextmanager
def working() -> Iterator[Progress]:
    """Show progress on standard error, and send there whatever a file of claims prints.

    A terminal gets one line that is rewritten. A log gets a line every 15 seconds.
    """
    from numeric._core.progress import Progress as Meter

    with Meter("checked", unit="tasks") as meter, redirect_stdout(sys.stderr):
        yield lambda done, total, name: meter.reach(done, total, name[:50])


def tell_stored(changed: list[Path]) -> None:
    for path in changed:
        start = "\r\033[K" * sys.stderr.isatty()
        print(f"{start}{'wrote' if path.exists() else 'removed'} {shortened(str(path))}", file=sys.stderr)


def show(audit: Audit, *, as_json: bool, text: str | None = None) -> int:
    """Print an audit as JSON, as this text or as a table, and return the exit status."""
    from derivations.report import data, terminal

    if as_json:
        print(json.dumps(data.as_json(audit), indent=1))
    elif text is None:
        print(terminal.overview(audit, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    else:
        print(text)
    return 0 if audit.passed else 1
