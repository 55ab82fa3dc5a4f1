"""A position with its history. This is the part of a `Game` that every call goes through.

Python switches threads, and runs signal handlers, only at a call or at the end of a loop's round.
So testing `_use` and then setting it is one step, and so are several stores in a row.
"""

from __future__ import annotations

from _thread import RLock
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, NoReturn, TypeVar

from barkrules.arguments import seat_among, shown, whole_number
from barkrules.compiling import mypyc_attr
from barkrules.driver.history import History
from barkrules.driver.journal import Entry, follow
from barkrules.errors import IllegalOption
from barkrules.rulebook.day import HEAVY_CALL, decide
from barkrules.runtime.budget import WORK
from barkrules.runtime.faults import fault_from, widened, with_room
from barkrules.runtime.options import Option
from barkrules.runtime.state import State
from barkrules.text import Text, as_typed
from barkrules.vocabulary.phrases import worded

_T = TypeVar("_T")
_DECISIONS_TO_A_CHECKPOINT: Final = 256

_FREE: Final = 0
_LOOKING: Final = 1
_CHANGING: Final = 2
_FAILED: Final = 3
"""A change has ended in an exception, and the position may have to be played again."""
_IN_USE: Final = worded("illegal.in_use")


def guarded(g: State, work: Callable[[State], _T]) -> _T:
    """Run card text with a fresh budget. Its own errors become a `RuleFault`."""
    g.work = WORK
    try:
        return work(g)
    except Exception as error:
        raise fault_from(g, error) from None


@mypyc_attr(allow_interpreted_subclasses=True)
class Match:
    """`Game` builds on this. Its arguments may be anything, so that it can say what is wrong."""

    __slots__ = ("_history", "_lookers", "_options", "_over", "_revised", "_state", "_use")

    def __init__(self, state: State, history: History, revised: int = 0) -> None:
        self._state = state
        self._history = history
        self._revised = revised
        """What `revision` counts beside the decisions that stand."""
        self._use = _FREE
        self._lookers: Any = RLock()
        # Only a change that is complete sets these two.
        self._over = state.over
        self._options = state.options

    @property
    def over(self) -> bool:
        """Whether the final score is in."""
        return self._over

    @property
    def options(self) -> tuple[Option, ...]:
        """What `seat` may do: none after the game, and just one only to keep a secret."""
        return self._options

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._state.players

    def _onlooker(self, seat: object) -> int | None:
        return None if seat is None else seat_among(self.players, seat, ", or None to spectate")

    @property
    def revision(self) -> int:
        """A number that grows with every change, `undo` included."""
        return self._sound().decisions + self._revised

    @property
    def can_undo(self) -> bool:
        """Whether the last decision led to no roll or reveal, or was a roll or draw typed in."""
        g = self._sound()
        return g.decisions > self._history.floor(g)

    def _offered(self, option: object) -> Option:
        id_ = id_of(option)
        for offered in self._state.options:
            if offered.id == id_:
                return offered
        key = "illegal.over" if self.over else "illegal.not_on_offer"
        raise IllegalOption(worded(key, option=_given(id_)))

    def _check_caller(self, seat: object, revision: object) -> None:
        if revision is not None and whole_number(revision) != self.revision:
            raise IllegalOption(
                worded("illegal.stale", given=_given(revision), revision=self.revision)
            )
        decider = self._state.seat
        if not _is_or_left_out(seat, decider):
            who = "nobody" if self.over else "chance" if decider is None else "other_seat"
            raise IllegalOption(worded(f"illegal.{who}", decider=decider or 0, given=_given(seat)))

    def play(self, option: Any, seat: Any = ..., revision: Any = None) -> None:
        # This is `_change` of `_follow`, written out to spare random play their calls.
        while self._use:
            self._make_free()
        g = self._state
        try:
            self._use = _CHANGING
            if seat is not ... or revision is not None:
                self._check_caller(seat, revision)
            for offered in g.options:
                if offered is option:
                    break
            else:
                offered = self._offered(option)
            decide(g, offered)
            self._options = g.options
            self._over = g.over
            self._history.journal.append(offered)
            if g.work < HEAVY_CALL or not g.decisions % _DECISIONS_TO_A_CHECKPOINT:
                self._history.checkpoint(g)
            self._use = _FREE
        except BaseException as error:
            self._use = _FAILED
            if not isinstance(error, RecursionError) or self._sound() is g:
                self._fail(g, error)
            self._change(partial(self._play_again, option))

    def _play_again(self, option: object) -> None:
        self._follow(self._offered(option))

    def _follow(self, entry: Entry) -> None:
        g = self._state
        follow(g, entry)
        self._options, self._over = g.options, g.over
        self._history.journal.append(entry)
        if g.work < HEAVY_CALL or not g.decisions % _DECISIONS_TO_A_CHECKPOINT:
            # The entry stands, and must not be followed again for the sake of a checkpoint.
            with suppress(RecursionError):
                self._history.checkpoint(g)

    def _change(self, change: Callable[[], None]) -> None:
        """Make a change in full or not at all, while no other call is using the game."""
        with_room(partial(self._try_change, change))

    def _try_change(self, change: Callable[[], None]) -> None:
        while self._use:
            self._make_free()
        g = self._state
        try:
            self._use = _CHANGING
            change()
            self._use = _FREE
        except BaseException as error:
            self._use = _FAILED
            self._fail(g, error)

    def _fail(self, g: State, error: BaseException) -> NoReturn:
        self._sound()
        if isinstance(error, Exception):
            raise fault_from(g, error) from None
        raise error

    def _make_free(self) -> None:
        if self._use != _FAILED:
            raise IllegalOption(_IN_USE)
        self._sound()

    def _sound(self) -> State:
        """The position. If an exception stops its mending too, the next call tries again."""
        if self._use == _FAILED:
            try:
                self._use = _CHANGING
                g, history = self._state, self._history
                if g.decisions != history.decisions:
                    g = with_room(partial(history.state_at, history.decisions))
                    self._state, self._options, self._over = g, g.options, g.over
                g.script, self._use = None, _FREE
            except BaseException:
                self._use = _FAILED
                raise
        return self._state

    def _look(self, work: Callable[[State], _T]) -> _T:
        """Work something out from the position. Those who only look wait for each other."""
        with self._lookers:
            try:
                return self._try_look(work)
            except RecursionError:
                pass
            return widened(partial(self._try_look, work))

    def _try_look(self, work: Callable[[State], _T]) -> _T:
        while self._use > _LOOKING:
            self._make_free()
        before = self._use
        try:
            self._use = _LOOKING
            found = guarded(self._state, work)
            self._use = before
        except BaseException:
            self._use, self._history.memo = before, {}
            raise
        return found

    def _before_last(self) -> State:
        history = self._history
        history.forget_before(history.floor(self._state))
        return history.state_at(self._state.decisions - 1)

    def _undo(self, seat: object, revision: object) -> None:
        self._check_caller(..., revision)
        if not self.can_undo:
            raise IllegalOption(worded("illegal.no_undo"))
        g = self._before_last()
        if not _is_or_left_out(seat, g.seat):
            raise IllegalOption(worded("illegal.others_undo", given=_given(seat)))
        history = self._history.until(g)
        self._state, self._history, self._revised = g, history, self._revised + 2
        self._options, self._over = g.options, g.over


def _given(value: object) -> Text:
    return as_typed(shown(value))


def _is_or_left_out(seat: object, decider: int | None) -> bool:
    return seat is ... or (seat is None if decider is None else whole_number(seat) == decider)


def id_of(option: object) -> str:
    id_ = option.id if isinstance(option, Option) else option
    if not isinstance(id_, str):
        raise IllegalOption(worded("illegal.not_an_option", given=_given(option)))
    return id_
