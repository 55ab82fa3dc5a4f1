"""A position with its history. This is the part of a `Game` that every decision goes through."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NoReturn, TypeVar

from barkrules.arguments import shown, whole_number
from barkrules.compiling import mypyc_attr
from barkrules.driver.history import History
from barkrules.errors import BarkError, IllegalOption
from barkrules.rulebook.day import HEAVY_CALL, decide, start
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
        start(g, self.first)


@mypyc_attr(allow_interpreted_subclasses=True)
class Match:
    """`Game` builds on this. Its arguments may be anything, so that it can say what is wrong."""

    __slots__ = ("_history", "_revised", "_state")

    def __init__(self, state: State, history: History, revised: int = 0) -> None:
        self._state = state
        self._history = history
        self._revised = revised
        """What `revision` counts beside the decisions that stand."""

    @property
    def over(self) -> bool:
        """Whether the final score is in."""
        return self._state.over

    @property
    def options(self) -> tuple[Option, ...]:
        """What `seat` may do: at least two while the game runs, and none after it."""
        return self._state.options

    @property
    def revision(self) -> int:
        """A number that grows with every change, `undo` included."""
        return self._state.decisions + self._revised

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision to take back that led to no roll or reveal."""
        return self._state.decisions > self._state.sealed

    def _offered(self, option: object) -> Option:
        id_ = id_of(option)
        for offered in self._state.options:
            if offered.id == id_:
                return offered
        raise IllegalOption("the game is over" if self.over else f"{shown(id_)} is not on offer")

    def _check_caller(self, seat: object, revision: object) -> None:
        if revision is not None and whole_number(revision) != self.revision:
            raise IllegalOption(
                f"revision {shown(revision)} is stale; the game is at {self.revision}"
            )
        decider = self._state.seat
        is_decider = seat is None if decider is None else whole_number(seat) == decider
        if not (is_decider or seat is ...):
            who = "nobody" if self.over else "chance" if decider is None else f"seat {decider}"
            raise IllegalOption(f"{who} decides now, not seat {shown(seat)}")

    def play(self, option: Any, seat: Any = ..., revision: Any = None) -> None:
        if seat is not ... or revision is not None:
            self._check_caller(seat, revision)
        g = self._state
        for offered in g.options:
            if offered is option:
                break
        else:
            offered = self._offered(option)
        try:
            decide(g, offered)
        except BaseException as error:
            self._roll_back(error)
        self._history.journal.append(offered)
        if g.work < HEAVY_CALL or g.decisions % _DECISIONS_TO_A_CHECKPOINT == 0:
            self._history.checkpoint(g)

    def _roll_back(self, error: BaseException) -> NoReturn:
        history, broken = self._history, self._state
        self._state = history.state_at(history.checkpoints[0].decisions + len(history.journal))
        if isinstance(error, Exception):
            raise fault_from(broken, error) from None
        raise error

    def _last_decider(self) -> int | None:
        self._history.forget_before(self._state.sealed)
        return self._history.state_at(self._state.decisions - 1).seat

    def _undo(self) -> None:
        self._history.forget_before(self._state.sealed)
        self._state = self._history.rewind(self._state.decisions - 1)
        self._revised += 2


def id_of(option: object) -> str:
    id_ = option.id if isinstance(option, Option) else option
    if not isinstance(id_, str):
        raise IllegalOption(f"an option is an Option or its id, not {shown(option)}")
    return id_
