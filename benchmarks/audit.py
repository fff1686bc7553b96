"""Time the commands of this tree beside those of the first release, each in a new process with no cached verdict.

    python benchmarks/audit.py [NAME...]

The release is taken from git. Both run on two cores, and first compile their code in a run that is not timed. Wall time
depends on what else the machine is doing, so processor time is shown too. Memory is the largest sum of the proportional
set sizes. Both cover all the processes of a command, and need Linux.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

RELEASE = "8d103f3"
HERE = Path(__file__).resolve().parents[1]
COMMAND = ["-m", "derivations"]
EASY = "import sympy, derivations; x, y = sympy.symbols('x y', positive=True); "
EASY += "assert derivations.check(x / y + y / x {} 2).verdict == {!r}"
ONE_PROOF = "thm-5.3-error"
CASES = {
    "help": [*COMMAND, "--help"],
    "check-proved": ["-c", EASY.format(">=", "proved")],
    "check-refuted": ["-c", EASY.format(">", "refuted")],
    "one-claim": [*COMMAND, "explain", "thm-3.1"],
    "one-proof": [*COMMAND, "prove", ONE_PROOF],
    "whole": [*COMMAND, "audit"],
}
IN_RELEASE = CASES | {"one-proof": [*COMMAND, "audit", ONE_PROOF]}
WARMING = (["-m", "compileall", "-q", "derivations", "numeric"], [*COMMAND, "audit", "ties"])


class Cost(NamedTuple):
    wall: float
    processor: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:>9.2f}{self.processor:>9.2f}{self.megabytes:>7.0f}"


def family(pid: int) -> Iterator[tuple[int, float, float]]:
    """A process and its descendants, each with its own processor time and its memory."""
    with suppress(OSError, IndexError):
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        kilobytes = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        yield pid, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(kilobytes) / 1024
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            yield from family(int(child))


def measured(tree: Path, arguments: list[str]) -> Cost:
    """The system counts only the processes that were waited for, and the release does not wait for its solvers."""
    start, waited, seconds, peak = time.perf_counter(), sum(os.times()[2:4]), {}, 0.0
    environment = os.environ | {"PYTHONPATH": str(tree)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *arguments], cwd=tree, env=environment, **quiet)
    while process.poll() is None:
        members = list(family(process.pid))
        seconds |= {pid: used for pid, used, _ in members}
        peak = max(peak, sum(size for _, _, size in members))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1 if time.perf_counter() < start + 3 else 0.5)
    if process.returncode:
        print(f"in {tree}, python {' '.join(arguments)} ended with status {process.returncode}")
    return Cost(time.perf_counter() - start, max(sum(seconds.values()), sum(os.times()[2:4]) - waited), peak)


def main() -> None:
    names = sys.argv[1:] or list(CASES)
    if unknown := [name for name in names if name not in CASES]:
        raise SystemExit(f"there is no case {unknown[0]}; choose among {', '.join(CASES)}")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=HERE, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        for tree in (Path(folder), HERE):
            for arguments in WARMING:
                measured(tree, arguments)
        columns = f"{'wall s':>9}{'cpu s':>9}{'MB':>7}"
        print(f"{'':15}{RELEASE:>25}{'this tree':>25}{'ratio':>14}\n{'':15}{columns * 2}{'wall':>7}{'cpu':>7}")
        for name in names:
            old, new = measured(Path(folder), IN_RELEASE[name]), measured(HERE, CASES[name])
            print(f"{name:15}{old}{new}{new.wall / old.wall:>7.2f}{new.processor / old.processor:>7.2f}", flush=True)


if __name__ == "__main__":
    main()
