"""A game's log as one seat has heard it."""

from __future__ import annotations

from typing import Any

from barkrules.knowledge.sight import UNTOLD, Sight
from barkrules.runtime.cards import Secret, Value
from barkrules.runtime.places import Variable
from barkrules.runtime.state import State


class Change:
    """A secret variable was set. Its owner may be `UNTOLD`, and the card that did it None."""

    def __init__(self, variable: Variable, owner: Value, source: Value) -> None:
        self.variable = variable
        self.owner = owner
        self.source = source


class SeatLog:
    """It is brought up to date, never made afresh, so a sample costs no more late in a game."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.log: list[tuple[Any, ...]] = []
        self.changes: list[Change] = []
        """Those that are not of the seat's own secrets."""

    def catch_up(self, g: State) -> None:
        sight = self.sight
        for entry in g.log[len(self.log) :]:
            entry = sight.entry(entry)
            self.log.append(entry)
            if entry[0] == "variable":
                variable: Variable = entry[3]
                owner = entry[4]
                if variable.secret and (owner is UNTOLD or not variable.knowers(owner) & sight.eye):
                    self.changes.append(Change(variable, owner, _unwrapped(entry[2])))


def _unwrapped(source: Any) -> Value:
    return source.value if type(source) is Secret else source
