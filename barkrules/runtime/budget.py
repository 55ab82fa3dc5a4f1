"""The limits that play can pass, and what passing one raises."""

from __future__ import annotations

from typing import Final, NoReturn

from barkrules.runtime.cards import Posting
from barkrules.vocabulary import limits

WORK: Final = limits.WORK
FEW: Final = 4
"""Going through no more than these is free, as counting them would take longer."""
COPIES_IN_A_STEP: Final = 32
"""Copying items is so much quicker than going through them that this many count as one step."""


class Overstep(Exception):
    """A card has passed a limit. The API turns this into a `RuleFault`."""

    def __init__(self, what: str, suspects: tuple[Posting, ...] = ()) -> None:
        super().__init__(what)
        self.suspects = suspects
        """The rules that led there, if the engine met the limit while no card text ran."""


def exhausted() -> NoReturn:
    raise Overstep(f"more than {WORK:,} steps of work in one call")


def endless() -> NoReturn:
    raise Overstep(f"a `while` went round more than {limits.REPEATS} times")
