"""Errors in a formula that a user wrote, and the limits on its size."""

from __future__ import annotations

from typing import NamedTuple

from derivations.trusted.terms.core import TermError

MAX_LENGTH = 50_000
"""The most characters in one formula."""
MAX_NESTING = 50
"""The most brackets, quantifiers, sums and signs around any part of a formula."""
MAX_PARTS = 200_000
"""The most parts of a term, once each power of a matrix and each function such as cosh is written out."""


class Place(NamedTuple):
    """A stretch of a formula."""

    source: str
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.source[self.start : self.end]

    def to(self, other: Place) -> Place:
        return Place(self.source, self.start, max(self.end, other.end))

    def marked(self) -> str:
        """The line that holds the place, with a mark under it."""
        first = max(self.source.rfind("\n", 0, self.start) + 1, self.start - 60)
        line = self.source[first : self.start + 60].partition("\n")[0]
        line = "".join(char if char.isprintable() else " " for char in line)
        return (
            f"    {line}\n    {' ' * (self.start - first)}{'^' * max(1, min(self.end, first + len(line)) - self.start)}"
        )


class NotationError(TermError):
    """A formula that cannot be read. The message points at the place."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message, self.place = message, place

    def __str__(self) -> str:
        return self.message if self.place is None else f"{self.message}\n{self.place.marked()}"


class AmbiguityError(NotationError):
    """A formula that can be read in two ways. The message shows both."""


def ambiguous(place: Place, first: str, second: str) -> AmbiguityError:
    return AmbiguityError(f"{place.written} can be read in two ways. Write {first}, or {second}", place)
