"""How a game came to stand as it does: a few checkpoints, and a journal of its decisions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from barkrules.driver.journal import Entry, follow, is_chance
from barkrules.rulebook.reaches import open_ends
from barkrules.runtime.budget import WORK
from barkrules.runtime.faults import with_room
from barkrules.runtime.questions import pose
from barkrules.runtime.state import State

MOST_CHECKPOINTS: Final = 16
"""A pack that never rolls or reveals must not fill memory, so undo reaches no further back."""
_LARGE_SEARCH: Final = 50_000
"""A checkpoint does not keep a Move's search of more entries, but makes it again."""


class History:
    """Undo and rollback replay the journal, so that play itself takes no snapshots.

    Each change to it is a single store, so no exception can leave it half made.
    """

    __slots__ = ("_checkpoints", "base", "journal", "memo", "opening", "prelude")

    def __init__(
        self,
        checkpoints: tuple[State, ...] | Callable[[], State],
        journal: list[Entry],
        prelude: State | None = None,
    ) -> None:
        self._checkpoints: tuple[State, ...] | Callable[[], State] = checkpoints
        """Most games never look back, so a new one holds only a way to set it up again."""
        self.opening: Any = checkpoints
        """What the record has before the journal: a `SetUp`, a position, or a save's `Story`."""
        self.base = 0
        """How many decisions came before the journal."""
        if isinstance(checkpoints, tuple):
            self.opening, self.base = checkpoints[0], checkpoints[0].decisions
        self.journal = journal
        self.prelude = prelude
        """In a sample: the position before the choices that it made afresh. It is not for undo."""
        self.memo: dict[object, Any] = {}
        """What saves and samples have worked out from the log so far."""

    @classmethod
    def starting_at(cls, g: State) -> History:
        return cls((g.copy(),), [])

    @property
    def checkpoints(self) -> tuple[State, ...]:
        """Never played on, so copies share them. The first is not after the last roll or reveal."""
        if not isinstance(self._checkpoints, tuple):
            self._checkpoints = (with_room(self._checkpoints),)
        return self._checkpoints

    @property
    def earliest(self) -> int:
        """The count of decisions at the first checkpoint."""
        return self._checkpoints[0].decisions if isinstance(self._checkpoints, tuple) else 0

    @property
    def decisions(self) -> int:
        """How many stand. A position with another count is in the middle of one."""
        return self.base + len(self.journal)

    def copy(self) -> History:
        twin = History(self._checkpoints, self.journal.copy(), self.prelude)
        twin.opening, twin.base = self.opening, self.base
        return twin

    def was_entered(self, decision: int) -> bool:
        """Whether a decision within reach was a roll or draw that someone typed in."""
        return decision > self.earliest and is_chance(self.journal[decision - self.base - 1])

    def floor(self, g: State) -> int:
        """How far back undo reaches: to the last roll or reveal, and past those typed in."""
        floor = g.sealed
        while g.manual and not g.over and self.was_entered(floor):
            floor -= 1
        return floor

    def checkpoint(self, g: State) -> None:
        """Keep replays short, and forget what no undo can reach."""
        mark = g.copy()
        if sum(each.decisions > g.sealed for each in self.checkpoints) >= MOST_CHECKPOINTS:
            mark.sealed = g.decisions
        if g.question:
            # A wide choice's options take far more memory than the rest, and can be made again.
            mark.options = ()
        reach = mark.reach
        if reach is not None and not reach.is_light and reach.streets.load > _LARGE_SEARCH:
            mark.reach = None
        marks: tuple[State, ...] = (*self.checkpoints[-MOST_CHECKPOINTS:], mark)
        floor = self.floor(mark)
        first = max(at for at, each in enumerate(marks) if not at or each.decisions <= floor)
        self._checkpoints, g.sealed = marks[first:], mark.sealed

    def played(self, start: int, end: int) -> list[Entry]:
        """The journal between two counts of decisions."""
        return self.journal[start - self.base : end - self.base]

    def state_at(self, decisions: int) -> State:
        g = next(mark for mark in reversed(self.checkpoints) if mark.decisions <= decisions).copy()
        if g.question and not g.options:
            pose(g, g.question)
        elif g.reach is None and g.phase == "move" and not g.question and g.walker:
            g.work = WORK
            open_ends(g, g.walker)
        for entry in self.played(g.decisions, decisions):
            follow(g, entry)
        return g

    def forget_before(self, decisions: int) -> None:
        """No undo reaches further back, so later replays may as well start here."""
        if self.earliest < decisions:
            later = (mark for mark in self.checkpoints if mark.decisions > decisions)
            self._checkpoints = (self.state_at(decisions), *later)

    def until(self, g: State) -> History:
        """A copy that ends at an earlier position."""
        twin, last = self.copy(), g.decisions
        del twin.journal[last - self.base :]
        twin._checkpoints = tuple(mark for mark in self.checkpoints if mark.decisions <= last)
        if isinstance(self.opening, State) and self.opening.decisions > last:
            twin.opening = g.copy()
        return twin
