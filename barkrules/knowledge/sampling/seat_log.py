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
        self.giver: Change | None = None
        """The change just before it, if the two look like the halves of a gift."""


class SeatLog:
    """It is brought up to date, never made afresh, so a sample costs no more late in a game."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.log: list[tuple[Any, ...]] = []
        self.changes: list[Change] = []
        """Those that are not of the seat's own secrets, and still stand."""

    def catch_up(self, g: State) -> None:
        sight, new = self.sight, g.log[len(self.log) :]
        unpaired: dict[tuple[int, Variable], Change] = {}
        for at in sight.minds(new):
            entry = new[at] = sight.entry(new[at])
            if entry[0] == "reset":
                self.changes = [
                    each
                    for each in self.changes
                    if each.variable is not entry[3] or entry[1] not in (None, each.owner)
                ]
            elif entry[0] == "variable" and entry[3].secret:
                variable, owner = entry[3:5]
                change = Change(variable, owner, _unwrapped(entry[2]))
                change.giver = unpaired.get((at - 1, variable))
                if change.giver is None or change.giver.source is not change.source:
                    change.giver, unpaired = None, {(at, variable): change}
                if owner is UNTOLD or not variable.knowers(owner) & sight.eye:
                    self.changes.append(change)
        self.log += new


def _unwrapped(source: Any) -> Value:
    return source.value if type(source) is Secret else source
