"""z3, in a process of its own so that the limit on wall time holds. Run as a script, this file is that process."""

from __future__ import annotations

import faulthandler
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from hashlib import sha256

# z3's resource limit decides verdicts, whatever the load. The other two only stop a solver that overruns it.
RESOURCES = {False: 3_000_000, True: 400_000}
WALL_SECONDS = 60
MEGABYTES = 1500

OBSERVERS: list[Callable[[str], object]] = []
"""Each gets the SMT-LIB text of every query that z3 finds unsatisfiable, for another solver to check."""

_WORKERS: dict[int, subprocess.Popen[str]] = {}  # by process id, so that a forked process starts its own
_ANSWERS: dict[tuple[bytes, bool], bool] = {}
_LOCK = threading.Lock()


def unsatisfiable(query: str, nonlinear: bool) -> bool:
    """Whether z3 answers exactly `unsat` to a one-line query."""
    key = sha256(query.encode()).digest(), nonlinear
    if key not in _ANSWERS:
        _ANSWERS[key] = _ask(query, nonlinear) == "unsat\n"
        for observe in OBSERVERS if _ANSWERS[key] else ():
            observe(f"(set-logic {'QF_NRA' if nonlinear else 'QF_UFLIRA'}){query}(check-sat)")
    return _ANSWERS[key]


def _ask(query: str, nonlinear: bool) -> str:
    with _LOCK:
        # The worker is put back only after a whole exchange, so an interrupt cannot leave an answer in the pipe.
        worker = _WORKERS.pop(os.getpid(), None) or subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        assert worker.stdin is not None and worker.stdout is not None
        answer = ""
        try:
            print(int(nonlinear), query, file=worker.stdin, flush=True)
            answer = worker.stdout.readline()
        except BrokenPipeError:
            pass  # the worker has died, which justifies nothing
        finally:
            if answer:
                _WORKERS[os.getpid()] = worker
            else:
                worker.kill()
                worker.communicate()
    return answer


def _serve() -> None:
    import z3

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    z3.set_param("memory_max_size", MEGABYTES, "model", False, "ctrl_c", False)
    shared = z3.Context()
    with open(os.devnull, "w") as nowhere:
        for line in sys.stdin:
            faulthandler.dump_traceback_later(WALL_SECONDS, exit=True, file=nowhere)
            nonlinear, query = line[0] == "1", line[2:]
            limit = f"(set-option :rlimit {RESOURCES[nonlinear]})"
            if nonlinear:
                context, script = z3.Context(), f"(set-logic QF_NRA){query}{limit}(check-sat)"
            else:
                context, script = shared, f"(push){query}{limit}(check-sat)(set-option :rlimit 0)(pop)"
            try:
                answer = z3.Z3_eval_smtlib2_string(context.ref(), script)
            except z3.Z3Exception:
                shared, answer = z3.Context(), "unknown"
            faulthandler.cancel_dump_traceback_later()
            print(*answer.split(), flush=True)


if __name__ == "__main__":
    _serve()
