"""Which of a block's answers and rolls the log may tell everyone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from barkrules.checker.secrecy.labels import Pick


class Answers:
    """Each is open until the text is found to keep it, or to keep one that led to it."""

    def __init__(self) -> None:
        self.veiled: set[str] = set()
        """Those that are asked on account of a secret."""
        self._made: set[str] = set()
        self._kept: set[str] = set()
        self._follow: dict[str, set[str]] = defaultdict(set)

    def note(self, slot: str, after: Iterable[Pick], is_kept: bool) -> None:
        self._made.add(slot)
        for pick in after:
            self._follow[pick.slot].add(slot)
        if is_kept:
            self._kept.add(slot)

    def keep(self, picks: Iterable[Pick]) -> None:
        self._kept.update(pick.slot for pick in picks)

    def open_slots(self) -> frozenset[str]:
        # What a caller has picked and not yet told is kept too.
        waiting = [*self._kept, *self.veiled, *(self._follow.keys() - self._made)]
        kept = set(waiting)
        while waiting:
            new = self._follow[waiting.pop()] - kept
            kept |= new
            waiting += new
        return frozenset(self._made - kept)
