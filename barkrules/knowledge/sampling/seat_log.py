"""A game's log as one seat has heard it."""

from __future__ import annotations

from typing import Any

from barkrules.knowledge.secrets import Secrets, eye_of
from barkrules.runtime.cards import Card, Secret, Value
from barkrules.runtime.places import Pile, Variable
from barkrules.runtime.state import State

UNTOLD = Secret(0, None)


class SeatLog:
    """It is brought up to date, never made afresh, so a sample costs no more late in a game."""

    def __init__(self, secrets: Secrets, seat: int | None) -> None:
        self.seat = seat
        self.eye = eye_of(seat)
        self.log: list[tuple[Any, ...]] = []
        self.assigned: dict[tuple[Variable, Value], None] = {}
        """The secret variables, with their owners, that have been set and are not the seat's."""
        self.face_down: set[Variable] = set()
        """The variables that were set on a card which not everyone knew."""
        self._effects = secrets.effects
        self._has_unmarked_secrets = bool(self._effects) or any(
            variable.form == "pile" for variable in secrets.box.card_variables
        )

    def catch_up(self, g: State) -> None:
        for entry in g.log[len(self.log) :]:
            if self._has_unmarked_secrets or Secret in map(type, entry):
                entry = tuple([self._told(part, entry[1]) for part in entry])
                if entry[0] == "variable":
                    entry = (*entry[:-1], self._note(*entry[3:]))
            self.log.append(entry)

    def _told(self, part: Value, concerned: int | None) -> Value:
        if type(part) is Secret:
            return part if part.knowers & self.eye else UNTOLD
        if type(part) is Pile and type(part.owner) is Secret:
            return Pile(part.variable, self._told(part.owner, concerned))
        is_mine = concerned is not None and concerned == self.seat
        return UNTOLD if isinstance(part, Card) and part in self._effects and not is_mine else part

    def _note(self, variable: Variable, owner: Value, value: Value) -> Value:
        """Remember an assignment, and give its value as the seat heard it."""
        if type(owner) is Secret:
            self.face_down.add(variable)
        elif variable.secret and not variable.knowers(owner) & self.eye:
            self.assigned[variable, owner] = None
        return UNTOLD if owner is UNTOLD else value
