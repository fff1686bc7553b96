"""Where a paper prints each claim, and what became of each of its numbered results and equations."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """Where a claim is printed, and the part of the audit that it belongs to. A `step` is a display inside a proof."""

    id: str
    place: str
    part: str
    about: str
    step: bool = False

    @property
    def is_numbered(self) -> bool:
        """Whether it is a theorem, a lemma, a proposition or a corollary, or a part of one."""
        return not self.step and self.place.startswith(("Theorem", "Lemma", "Proposition", "Corollary"))


@dataclass(frozen=True)
class Coverage:
    """`claims` are ids, and `definitions` are names of operators. With neither, `remark` says why."""

    name: str
    claims: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    remark: str = ""

    @property
    def treatment(self) -> str:
        return "definition" if self.definitions else "encoded" if self.claims else "not a mathematical claim"
