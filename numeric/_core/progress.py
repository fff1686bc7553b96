"""The progress bar of both packages, and the refusal of runs that are too long. It imports no NumPy."""

import math
import sys
import threading
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, Self

from .._errors import TooManyModelsError

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 2.0
TERMINAL_SECONDS, LOG_SECONDS = 0.2, 10.0


@cache
def _bar_type() -> "type[tqdm]":
    from tqdm import tqdm

    class Bar(tqdm):
        """Without tqdm's own thread and its lock between processes, since the caller may fork."""

        monitor_interval = 0

    Bar.set_lock(threading.RLock())
    return Bar


class Progress:
    """Reports on standard error once a run has lasted two seconds: a bar on a terminal, else a line now and then."""

    def __init__(self, label: str, total: int | None = None, show: bool = True, unit: str = "models") -> None:
        self.label, self.total, self.unit, self.done = label, total, unit, 0
        self.started = monotonic()
        self.due = self.started + QUIET_SECONDS if show else math.inf
        self._bar: tqdm | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def advance(self, count: int) -> None:
        """Count finished units."""
        self.reach(self.done + count, self.total)

    def reach(self, done: int, total: int | None, note: str = "") -> None:
        """Say how many units are finished, and of how many."""
        self.done, self.total = done, total
        if done != total and monotonic() >= self.due:
            self.report(note)

    def report(self, note: str = "") -> None:
        """Show the state of the run, unless the last report is recent."""
        now = monotonic()
        if now < self.due or sys.stderr is None:
            return
        terminal, shown = sys.stderr.isatty(), self.total is not None and self.total < 10**15
        count = f"{self.done:,} of {count_text(self.total)} {self.unit}, " if self.total else ""
        layout = "{desc}: " + "{percentage:.0f}%|{bar}| " * (terminal and shown) + count + "{elapsed}"
        layout += ", {remaining} left" * (shown and self.done > 1) + "{postfix}"
        if terminal:
            if self._bar is None:
                self._bar = _bar_type()(desc=self.label, leave=False, dynamic_ncols=True, bar_format="{desc}")
                self._bar.start_t -= now - self.started
            bar = self._bar
            bar.n, bar.total, bar.bar_format = self.done, self.total if shown else None, layout
            bar.set_postfix_str(note)
        else:
            state = self.done, self.total if shown else None, now - self.started
            line = _bar_type().format_meter(*state, prefix=self.label, bar_format=layout, postfix=note)
            print(line, file=sys.stderr, flush=True)
        self.due = now + (TERMINAL_SECONDS if terminal else LOG_SECONDS)


def count_text(count: int) -> str:
    """A count in full, or as a power of ten if it is huge."""
    return f"{count:,}" if count < 10**18 else f"about 10^{math.log10(count):.0f}"


def refuse_above(count: int, limit: int, job: str, remedy: str = "lower k") -> None:
    """Refuse at once a job that has too many models."""
    if count > limit:
        raise TooManyModelsError(f"{job} would visit {count_text(count)} models, and the limit is {limit:,}; {remedy}")
