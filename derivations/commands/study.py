"""derivations study: simulate the worst error and remainder over all models, and plot them beside the bounds."""

from __future__ import annotations

import argparse
import csv
import io
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from derivations.audit import files
from derivations.audit.errors import UnusableInput

FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from numeric.studies.simulation import DATA, REPEATS, SIZES

    parser.add_argument("-o", "--output", type=Path, default=Path("study.png"), help="the figure (%(default)s)")
    parser.add_argument("--no-plot", action="store_true", help="print the table only")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write a row for each simulated sample")
    parser.add_argument("--force", action="store_true", help="replace existing files")
    parser.add_argument("--data", nargs="+", choices=list(DATA), default=list(DATA), help="default: all")
    for axis, about in (("n", "numbers of rows"), ("k", "largest model sizes"), ("p", "numbers of columns")):
        text = f"{about}; the middle one is held while the others vary ({' '.join(map(str, SIZES[axis]))})"
        parser.add_argument(f"-{axis}", f"--{axis}", nargs="+", type=int, default=SIZES[axis], help=text)
    parser.add_argument("--repeats", type=int, default=REPEATS, help="samples at each point (%(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--max-seconds", type=float, default=3600, help="refuse a longer estimate (%(default)s)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-j", "--jobs", type=int, help="local threads (all cores)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def _require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise UnusableInput(f"{purpose} needs {module}: pip install 'derivations[{extra}]'")


def _check_outputs(args: argparse.Namespace) -> None:
    if not args.no_plot:
        _require("matplotlib", "plot", "the figure, unless you pass --no-plot,")
        if args.output.suffix.lower() not in FORMATS:
            raise UnusableInput(f"the figure's name must end in one of {', '.join(FORMATS)}, not {args.output}")
        if args.csv and args.csv.resolve() == args.output.resolve():
            raise UnusableInput("the figure and the CSV file need different names")
    for path in filter(None, (args.csv, None if args.no_plot else args.output)):
        if path.is_dir() or not path.parent.is_dir():
            raise UnusableInput(f"cannot write {path}: it must be a file in a folder that exists")
        if path.exists() and not args.force:
            raise UnusableInput(f"{path} exists; choose another name, or pass --force")


def _client(address: str | None) -> AbstractContextManager[Any]:
    if address is None:
        return nullcontext()
    _require("distributed", "dask", "--scheduler")
    from distributed import Client

    return Client(address)


def run(args: argparse.Namespace) -> int:
    from numeric.studies.simulation import study

    _check_outputs(args)
    options = {name: getattr(args, name) for name in ("n", "k", "p", "repeats", "seed", "max_seconds")}
    try:
        with _client(args.scheduler) as client:
            result = study(args.data, threads=args.jobs, client=client, **options)
    except ValueError as error:
        raise UnusableInput(str(error)) from error
    written = []
    if args.csv:
        records, table = result.records(), io.StringIO()
        writer = csv.DictWriter(table, list(records[0]))
        writer.writeheader()
        writer.writerows(records)
        files.write(args.csv, table.getvalue())
        written.append(args.csv)
    if not args.no_plot:
        figure = io.BytesIO()
        result.plot().savefig(figure, format=args.output.suffix[1:].lower(), dpi=130)
        files.write(args.output, figure.getvalue())
        written.append(args.output)
    print(result, *(f"wrote {path}" for path in written), sep="\n")
    return 0
