"""All that can change a game. Following the same entries from the same position ends alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from barkrules.driver.disabling import disable
from barkrules.rulebook.day import decide, start
from barkrules.runtime.box import Box
from barkrules.runtime.cards import Value
from barkrules.runtime.faults import fault_from
from barkrules.runtime.options import Option
from barkrules.runtime.state import State, new_state


class SetUp:
    """The arguments of a new game. Calling it sets that game up, as often as needed."""

    def __init__(self, box: Box, players: int, key: bytes, manual: bool, first: int | None) -> None:
        self.box = box
        self.players = players
        self.key = key
        self.manual = manual
        self.first = first
        self.names: tuple[str, ...] = ()
        self.settings: dict[int, Value] = {}
        """By the index of their variable."""
        self.disabled: frozenset[str] = frozenset()
        self.script: Callable[[], Any] | None = None
        """In a replay, gives the `Script` of the set-up's chance."""

    def __call__(self) -> State:
        g = new_state(self.box, self.players, self.key, self.manual)
        g.names, g.disabled = self.names, self.disabled
        for index, value in self.settings.items():
            g.variables[index] = value
        g.script = self.script() if self.script else None
        try:
            start(g, self.first)
        except Exception as error:
            raise fault_from(g, error) from None
        _end_script(g)
        return g


class Disabling:
    def __init__(self, rule: str) -> None:
        self.rule = rule


class Retold:
    """An entry of a record, with a way to make the `Script` of what chance gave then."""

    def __init__(self, deed: Option | Disabling, script: Callable[[], Any]) -> None:
        self.deed = deed
        self.script = script


Entry: TypeAlias = Option | Disabling | Retold


def deed_of(entry: Entry) -> Option | Disabling:
    return entry.deed if isinstance(entry, Retold) else entry


def is_chance(entry: Entry) -> bool:
    deed = deed_of(entry)
    return isinstance(deed, Option) and deed.kind == "chance"


def follow(g: State, entry: Entry) -> None:
    """It counts the decision before it changes anything else."""
    if isinstance(entry, Retold):
        g.script = entry.script()
        follow(g, entry.deed)
        _end_script(g)
    elif isinstance(entry, Disabling):
        disable(g, entry.rule)
    else:
        decide(g, entry)


def _end_script(g: State) -> None:
    if g.script is not None:
        g.script.end()
        g.script = None
