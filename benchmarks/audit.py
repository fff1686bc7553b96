"""Time the commands as a user runs them, each in a new process with no cached verdict.

    python benchmarks/audit.py [NAME...]

Wall time depends on what else the machine is doing, so processor time is shown too, without z3's. Memory is the largest
sum of the proportional set sizes of the command and its children, on Linux.
"""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

COMMAND = [sys.executable, "-m", "derivations"]
EASY = "import sympy, derivations; x, y = sympy.symbols('x y', positive=True); "
EASY += "assert derivations.check(x / y + y / x {} 2).verdict == {!r}"
CASES = {
    "help": ([*COMMAND, "--help"], 0.3),
    "import-sympy": ([sys.executable, "-c", "import sympy"], None),
    "check-proved": ([sys.executable, "-c", EASY.format(">=", "proved")], 1),
    "check-refuted": ([sys.executable, "-c", EASY.format(">", "refuted")], 1),
    "one-claim": ([*COMMAND, "explain", "thm-3.1"], 2),
    "deterministic": ([*COMMAND, "audit", "deterministic"], 20),
    "two-parts": ([*COMMAND, "audit", "deterministic", "counting"], 30),
    "whole": ([*COMMAND, "audit"], 90),
}


def megabytes(pid: int) -> float:
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        return own + sum(
            megabytes(int(child)) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        )
    return 0


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    print(f"{'case':<15}{'wall s':>8}{'cpu s':>8}{'MB':>7}{'goal s':>8}  exit status")
    for name in sys.argv[1:] or CASES:
        command, goal = CASES[name]
        start, used, peak = time.perf_counter(), processor_seconds(), 0.0
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        wall, cpu = time.perf_counter() - start, processor_seconds() - used
        print(f"{name:<15}{wall:>8.2f}{cpu:>8.2f}{peak:>7.0f}{goal or '':>8}  {process.returncode}")


if __name__ == "__main__":
    main()
