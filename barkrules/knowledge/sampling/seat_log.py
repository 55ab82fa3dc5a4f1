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

    def __init__(self, sight: Sight, resets: dict[str, set[str]]) -> None:
        self.sight = sight
        self.log: list[tuple[Any, ...]] = []
        self.changes: list[Change] = []
        """Those that are not of the seat's own secrets, and still stand."""
        self._resets = resets
        self._is_in_a_turn = False

    def catch_up(self, g: State) -> None:
        sight, new = self.sight, g.log[len(self.log) :]
        for at in sight.minds(new):
            entry = new[at]
            key = entry[0]
            if key in ("turn", "round"):
                if self.changes:
                    self._start_afresh(entry)
                self._is_in_a_turn = key == "turn"
                continue
            entry = new[at] = sight.entry(entry)
            if key == "variable":
                variable: Variable = entry[3]
                owner = entry[4]
                if variable.secret and (owner is UNTOLD or not variable.knowers(owner) & sight.eye):
                    self.changes.append(Change(variable, owner, _unwrapped(entry[2])))
        self.log += new

    def _start_afresh(self, entry: tuple[Any, ...]) -> None:
        """The log does not say when a variable is reset, but it says when the next turn begins."""
        gone = self._resets["turn.end"] if self._is_in_a_turn else set()
        if entry[0] == "round" and entry[3] > 1:
            gone = gone | self._resets["round.end"]
        if gone:
            self.changes = [each for each in self.changes if each.variable.id not in gone]


def _unwrapped(source: Any) -> Value:
    return source.value if type(source) is Secret else source
