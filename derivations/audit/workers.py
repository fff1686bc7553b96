"""Running tasks in child processes, so that one that crashes, hangs or fills the memory loses nothing else.

Terms and theorems cannot leave a process. The children are forked, so they inherit the tasks, and only
plain results come back. Where there is no fork, tasks run in this process and only the solver's limits hold.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from derivations.audit.loading import described

Result = TypeVar("Result")

MEMORY = 3 << 30
"""Bytes that a child may allocate, beyond what it inherits."""
PATIENCE = 10
"""A task's limit is processor time, which does not depend on load. It may take this many times longer by the clock."""


@dataclass(frozen=True)
class Failure:
    """Stands for the result of a task that did not finish."""

    reason: str


def cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _attempt(task: Callable[[], Result]) -> Result | Failure:
    try:
        return task()
    except MemoryError:
        return Failure(f"stopped at the memory limit of {MEMORY >> 30} GB")
    except (Exception, SystemExit) as error:
        return Failure(described(error))


def _limit_memory() -> None:
    import resource

    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
        limit = int(sizes.read().split()[5]) * resource.getpagesize() + MEMORY
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def _serve(tasks: Sequence[Callable[[], Any]], pipe: Connection, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and ends its children
    signal.signal(signal.SIGPROF, signal.SIG_DFL)  # which ends the process even inside compiled code
    sys.stdout = sys.stderr  # what a script prints must not mix with a command's output
    _limit_memory()
    gc.set_threshold(200_000, 50, 1000)  # terms are never freed, and looking for garbage among them costs a fifth
    with suppress(EOFError, ConnectionError):
        while True:
            index = pipe.recv()
            signal.setitimer(signal.ITIMER_PROF, seconds)
            pipe.send(_attempt(tasks[index]))


class _Child:
    """One process, and the task that it is running."""

    def __init__(self, tasks: Sequence[Callable[[], Any]], seconds: float) -> None:
        self.seconds, self.index, self.deadline = seconds, 0, 0.0
        self.pipe, theirs = multiprocessing.Pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                self.pipe.close()
                _serve(tasks, theirs, seconds)
            finally:
                os._exit(0)
        theirs.close()

    def start(self, index: int) -> None:
        self.index, self.deadline = index, time.monotonic() + PATIENCE * self.seconds
        self.pipe.send(index)

    def result(self) -> Any:
        """The result of the task. If there is none, the process is ended."""
        late = not self.pipe.poll()
        with suppress(EOFError, ConnectionError):
            if not late:
                return self.pipe.recv()
        code = self.stop()
        if late or code == -signal.SIGPROF:
            return Failure(f"stopped at the time limit of {self.seconds:g} s")
        return Failure(f"its process ended ({signal.strsignal(-code) if code < 0 else f'status {code}'})")

    def stop(self) -> int:
        self.pipe.close()
        os.kill(self.pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _next(share: deque[int], shares: list[deque[int]]) -> int:
    """Neighbouring tasks need the same lemmas, so each child keeps to a run of them, then takes half of another's."""
    if not share:
        longest = max(shares, key=len)
        share.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
    return share.popleft()


def run(tasks: Sequence[Callable[[], Result]], *, jobs: int, seconds: float) -> Iterator[tuple[int, Result | Failure]]:
    """The index and result of each task, as it finishes. Each may use `seconds` of processor time."""
    if not hasattr(os, "fork"):
        yield from enumerate(map(_attempt, tasks))
        return
    shares = [deque(range(len(tasks))), *(deque[int]() for _ in range(jobs - 1))]
    busy: dict[int, _Child] = {}
    try:
        while busy or any(shares):
            for slot, share in enumerate(shares):
                if slot not in busy and any(shares):
                    busy[slot] = _Child(tasks, seconds)
                    busy[slot].start(_next(share, shares))
            soonest = min(child.deadline for child in busy.values())
            ready = wait([child.pipe for child in busy.values()], max(0, soonest - time.monotonic()))
            for slot, child in list(busy.items()):
                if child.pipe in ready or time.monotonic() >= child.deadline:
                    finished = child.index, child.result()
                    if not child.pipe.closed and any(shares):
                        child.start(_next(shares[slot], shares))
                    elif not busy.pop(slot).pipe.closed:
                        child.stop()
                    yield finished
    finally:
        for child in busy.values():
            if not child.pipe.closed:
                child.stop()
