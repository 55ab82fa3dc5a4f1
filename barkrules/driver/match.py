"""A position with its history. This is the part of a `Game` that every decision goes through."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NoReturn, TypeVar

from barkrules.arguments import shown
from barkrules.driver.history import History
from barkrules.errors import BarkError, IllegalOption
from barkrules.rulebook import day
from barkrules.runtime.box import Box
from barkrules.runtime.budget import WORK
from barkrules.runtime.cards import Value
from barkrules.runtime.faults import fault_from
from barkrules.runtime.options import Option
from barkrules.runtime.state import State, new_state

_T = TypeVar("_T")
_DECISIONS_TO_A_CHECKPOINT: Final = 256


def guarded(g: State, work: Callable[[State], _T]) -> _T:
    """Run card text with a fresh budget, and let nothing but a `BarkError` out."""
    g.work = WORK
    try:
        return work(g)
    except BarkError:
        raise
    except Exception as error:
        raise fault_from(g, error) from None


class SetUp:
    """The arguments of a new game. Calling it sets that game up, as often as needed."""

    def __init__(self, box: Box, players: int, key: bytes, manual: bool, first: int | None) -> None:
        self.box = box
        self.players = players
        self.key = key
        self.manual = manual
        self.first = first
        self.settings: dict[int, Value] = {}
        """By the index of their variable."""
        self.disabled: frozenset[str] = frozenset()

    def __call__(self) -> State:
        g = new_state(self.box, self.players, self.key, self.manual)
        g.disabled = self.disabled
        for index, value in self.settings.items():
            g.variables[index] = value
        guarded(g, self._start)
        return g

    def _start(self, g: State) -> None:
        day.start(g, self.first)


class Match:
    __slots__ = ("history", "revised", "state")

    def __init__(self, state: State, history: History, revised: int = 0) -> None:
        self.state = state
        self.history = history
        self.revised = revised
        """What `revision` counts beside the decisions that stand."""

    @property
    def revision(self) -> int:
        return self.state.decisions + self.revised

    @property
    def can_undo(self) -> bool:
        return self.state.decisions > self.state.sealed

    def copy(self) -> Match:
        return Match(self.state.copy(), self.history.copy(), self.revised)

    def index_of(self, option: object) -> int:
        options = self.state.options
        for index, offered in enumerate(options):
            if offered is option:
                return index
        id_ = id_of(option)
        for index, offered in enumerate(options):
            if offered.id == id_:
                return index
        raise IllegalOption(
            "the game is over" if self.state.over else f"{shown(id_)} is not on offer"
        )

    def play(self, option: object) -> None:
        g, index = self.state, self.index_of(option)
        try:
            day.decide(g, index)
        except BaseException as error:
            self._roll_back(error)
        self.history.journal.append(index)
        if g.work < day.HEAVY_CALL or g.decisions % _DECISIONS_TO_A_CHECKPOINT == 0:
            self.history.checkpoint(g)

    def _roll_back(self, error: BaseException) -> NoReturn:
        history, broken = self.history, self.state
        self.state = history.state_at(history.checkpoints[0].decisions + len(history.journal))
        if isinstance(error, Exception):
            raise fault_from(broken, error) from None
        raise error

    def last_decider(self) -> int | None:
        self.history.forget_before(self.state.sealed)
        return self.history.state_at(self.state.decisions - 1).seat

    def undo(self) -> None:
        self.history.forget_before(self.state.sealed)
        self.state = self.history.rewind(self.state.decisions - 1)
        self.revised += 2


def id_of(option: object) -> str:
    id_ = option.id if isinstance(option, Option) else option
    if not isinstance(id_, str):
        raise IllegalOption(f"an option is an Option or its id, not {shown(option)}")
    return id_
