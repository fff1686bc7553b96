"""Room on Python's stack for the deepest term, for as long as a call lasts."""

from __future__ import annotations

import sys
import threading
from contextlib import ContextDecorator

from derivations.trusted.terms.core import MAX_DEPTH


class _Room(ContextDecorator):
    """Raises the recursion limit when the first call enters, from any thread, and restores it when the last leaves."""

    def __init__(self) -> None:
        self.lock, self.inside, self.before = threading.Lock(), 0, 0

    def __enter__(self) -> None:
        with self.lock:
            if not self.inside:
                self.before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self.before, 25 * MAX_DEPTH))
            self.inside += 1

    def __exit__(self, *error: object) -> None:
        with self.lock:
            self.inside -= 1
            if not self.inside:
                sys.setrecursionlimit(self.before)


roomy = _Room()
