"""Which task a child process takes next. Theorems cannot leave a process, so a lemma that two need is proved twice."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, reduce
from operator import or_

from derivations.tactics.claims import Claim
from derivations.tactics.theories import Theory


def lemmas_under(claims: Sequence[Claim]) -> list[list[Claim]]:
    """For each claim, the proofs that its scripts can see, and so may call for."""

    @cache
    def seen_from(theory: Theory) -> list[Claim]:
        return [claim for other in theory.foundations() for claim in other.claims if claim.proof]

    return [
        [other for theory, count in claim.views.items() for other in (*seen_from(theory), *theory.claims[:count])]
        if claim.proof or claim.refutation
        else []
        for claim in claims
    ]


class Schedule:
    """Tasks, each with the work that it may share with others. One child keeps to their order."""

    def __init__(self, count: int, needs: Sequence[Iterable[Hashable]], children: int) -> None:
        bits: dict[Hashable, int] = {}
        self.waiting = dict.fromkeys(range(count), 0)
        for index, work in enumerate(needs if children > 1 else ()):
            self.waiting[index] = reduce(or_, [bits.setdefault(part, 1 << len(bits)) for part in work], 0)
        self.done = [0] * children

    def take(self, child: int) -> int:
        """The task that this child has most of in hand and would repeat least of, and among those the largest."""
        own, others = self.done[child], reduce(or_, self.done[:child] + self.done[child + 1 :], 0)
        ours, theirs = own & ~others, others & ~own

        def merit(index: int) -> tuple[int, int]:
            work = self.waiting[index]
            return (work & ours).bit_count() - (work & theirs).bit_count(), work.bit_count()

        index = max(self.waiting, key=merit) if any(self.waiting.values()) else next(iter(self.waiting))
        self.done[child] |= self.waiting.pop(index)
        return index

    def forget(self, child: int) -> None:
        """A child has ended, and its theorems with it."""
        self.done[child] = 0
