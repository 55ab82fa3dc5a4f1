"""A game's log as one seat has heard it."""

from __future__ import annotations

from typing import Any

from barkrules.knowledge.sight import UNTOLD, Sight
from barkrules.runtime.cards import Value
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State


class SeatLog:
    """It is brought up to date, never made afresh, so a sample costs no more late in a game."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.seat = sight.seat
        self.eye = sight.eye
        self.log: list[tuple[Any, ...]] = []
        self.assigned: dict[tuple[Variable, Value], None] = {}
        """The secret variables, with their owners, that have been set and are not the seat's."""

    def catch_up(self, g: State) -> None:
        for entry in g.log[len(self.log) :]:
            entry = self.sight.entry(entry)
            self.log.append(entry)
            is_secret = entry[0] == "variable" and entry[3].secret and entry[4] is not UNTOLD
            if is_secret and not entry[3].knowers(entry[4]) & self.eye:
                self.assigned[entry[3], entry[4]] = None
