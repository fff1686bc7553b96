"""Progress reports and time limits for long runs."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Self, TypeVar

from .._errors import TooManyModelsError
from .input import as_count, as_real

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

QUIET_SECONDS = 2.0


class Progress:
    """Reports on standard error once a run has lasted two seconds: in place on a terminal, else a line now and then."""

    def __init__(self, label: str, total: int | None = None, show: bool = True) -> None:
        self.label, self.total, self.done = label, total, 0
        self.started = monotonic()
        self.due = self.started + QUIET_SECONDS if show else math.inf
        self.open_line = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.open_line:
            print(file=sys.stderr)

    def advance(self, models: int) -> None:
        """Count finished models."""
        self.done += models
        if self.done != self.total and monotonic() >= self.due:
            self.report(f"{self.done:,} of {count_text(self.total or self.done)} models")

    def report(self, text: str) -> None:
        """Show the state of the run, unless the last report is recent."""
        now = monotonic()
        if now < self.due:
            return
        self.open_line = sys.stderr.isatty()
        line = f"{self.label}: {text}, {now - self.started:.0f} s"
        print(f"\r{line}\x1b[K" if self.open_line else f"{line}\n", end="", file=sys.stderr, flush=True)
        self.due = now + (0.2 if self.open_line else 10.0)


def as_seconds(time_limit: float | None) -> float:
    """A time limit in seconds; infinite if there is none."""
    return math.inf if time_limit is None else as_real(time_limit, "time_limit", 0)


def as_threads(threads: int | None) -> int:
    """A number of threads; by default one for each core that the process may use."""
    if threads is not None:
        return as_count(threads, "threads")
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def count_text(count: int) -> str:
    """A count in full, or as a power of ten if it is huge."""
    return f"{count:,}" if count < 10**18 else f"about 10^{math.log10(count):.0f}"


def refuse_above(count: int, limit: int, job: str, remedy: str = "lower k") -> None:
    """Refuse at once a job that has too many models."""
    if count > limit:
        raise TooManyModelsError(f"{job} would visit {count_text(count)} models, and the limit is {limit:,}; {remedy}")


def in_threads(work: Callable[[Job], Outcome], jobs: Iterable[Job], threads: int) -> Iterator[Outcome]:
    """`map`, with a few short jobs in flight, so that memory is constant and Ctrl-C is prompt."""
    if threads == 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Outcome]] = deque()
    try:
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > 4 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
