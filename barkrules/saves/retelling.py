"""Playing a record's decisions again, with the chance that it holds."""

from __future__ import annotations

from functools import partial
from typing import Any

from barkrules.driver.history import History
from barkrules.driver.journal import Disabling, Retold, SetUp
from barkrules.rulebook.pieces.decks import holds
from barkrules.runtime.cards import Card, Value
from barkrules.runtime.faults import with_room
from barkrules.runtime.places import Deck
from barkrules.runtime.state import State
from barkrules.saves.index import Index
from barkrules.saves.positions import names_of
from barkrules.saves.stories import DISABLE, Arguments, Step, written
from barkrules.saves.values import misfit, name_of


class Script:
    """What chance gave between two decisions.

    Chance still runs, so that with the same packs a replay's later rolls are the game's too.
    """

    def __init__(self, index: Index, outcomes: tuple[Any, ...]) -> None:
        self._index = index
        self._waiting = list(outcomes[::-1])

    def has_more(self) -> bool:
        return bool(self._waiting)

    def overrule(self, g: State, outcome: Value, source: Deck | tuple[Value, ...]) -> Value:
        if not self._waiting:
            misfit("there is a roll or draw that the record does not have")
        told = self._waiting.pop()
        if told == written(outcome):
            return outcome
        if not isinstance(source, Deck):
            g.spend(len(source))
            for each in source:
                if name_of(each) == told:
                    return each
            misfit(f"chance gave {told!r}, which it cannot give there now")
        if type(told) is not tuple or len(set(told)) < len(told):
            misfit(f"there is a draw from the {source.name} where chance gave {told!r}")
        return tuple(self._drawn(g, source, name) for name in told)

    def _drawn(self, g: State, deck: Deck, name: str) -> Card:
        card = self._index.things.get(name)
        is_dealt = isinstance(card, Card) and card.deck is deck and card.in_play
        if not (isinstance(card, Card) and is_dealt and card not in g.where and holds(g, card)):
            misfit(f"chance gave {name!r}, which is not in the {deck.name} now")
        return card

    def end(self) -> None:
        if self._waiting:
            misfit(f"chance gave {self._waiting[-1]!r}, which nothing asks for now")


def begin(index: Index, start: Arguments | State) -> tuple[State, History]:
    if isinstance(start, State):
        return start.copy(), History((start,), [])
    saved, box = start.saved, index.box
    players, first = saved["players"], saved["first"]
    if players > len(box.board.spaces) or (first or 0) >= players:
        misfit("there is no room for its walkers")
    set_up = SetUp(box, players, bytes.fromhex(saved["key"]), saved["manual"], first)
    set_up.names, set_up.disabled = names_of(saved["names"], players), frozenset(saved["disabled"])
    for id_, value in saved["settings"].items():
        setting = box.settings.get(id_)
        if not (setting and type(value) is type(setting.valid[0]) and value in setting.valid):
            misfit(f"there is no setting {id_!r} that can be {value!r}")
        set_up.settings[setting.variable.index] = value
    set_up.script = partial(Script, index, start.chance)
    return with_room(set_up), History(set_up, [])


def retold(index: Index, g: State, step: Step) -> Retold:
    script = partial(Script, index, step.chance)
    if step.deed.startswith(DISABLE):
        return Retold(Disabling(step.deed.removeprefix(DISABLE)), script)
    option = next((option for option in g.options if option.id == step.deed), None)
    if option is None:
        misfit("the game is over by then" if g.over else "it is not on offer")
    return Retold(option, script)
