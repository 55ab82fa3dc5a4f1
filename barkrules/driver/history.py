"""How a game came to stand as it does: a few checkpoints, and the options played since."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from barkrules.rulebook.day import decide
from barkrules.runtime.options import Option
from barkrules.runtime.questions import pose
from barkrules.runtime.state import State

MOST_CHECKPOINTS: Final = 16
"""A pack that never rolls or reveals must not fill memory, so undo reaches no further back."""


class History:
    """Undo and rollback replay the journal, so that play itself takes no snapshots."""

    __slots__ = ("_checkpoints", "journal", "memo", "prelude")

    def __init__(
        self,
        checkpoints: tuple[State, ...] | Callable[[], State],
        journal: list[Option],
        prelude: State | None = None,
    ) -> None:
        self._checkpoints: tuple[State, ...] | Callable[[], State] = checkpoints
        """Most games never look back, so a new one holds only a way to set it up again."""
        self.journal = journal
        """Each option played since the first checkpoint."""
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
            self._checkpoints = (self._checkpoints(),)
        return self._checkpoints

    def copy(self) -> History:
        return History(self._checkpoints, self.journal.copy(), self.prelude)

    def checkpoint(self, g: State) -> None:
        """Keep replays short, and forget what no undo can reach."""
        if sum(mark.decisions > g.sealed for mark in self.checkpoints) >= MOST_CHECKPOINTS:
            g.sealed = g.decisions
        marks: tuple[State, ...] = (*self.checkpoints, g.copy())
        if g.question:
            # A wide choice's options take far more memory than the rest, and can be made again.
            marks[-1].options = ()
        first = max(at for at, mark in enumerate(marks) if not at or mark.decisions <= g.sealed)
        del self.journal[: marks[first].decisions - marks[0].decisions]
        self._checkpoints = marks[first:]

    def played(self, start: int, end: int) -> list[Option]:
        """The journal between two counts of decisions."""
        offset = self.checkpoints[0].decisions
        return self.journal[start - offset : end - offset]

    def state_at(self, decisions: int) -> State:
        g = next(mark for mark in reversed(self.checkpoints) if mark.decisions <= decisions).copy()
        if g.question and not g.options:
            pose(g, g.question)
        for option in self.played(g.decisions, decisions):
            decide(g, option)
        return g

    def forget_before(self, decisions: int) -> None:
        """No undo reaches further back, so later replays may as well start here."""
        first = self.checkpoints[0]
        if first.decisions < decisions:
            later = (mark for mark in self.checkpoints if mark.decisions > decisions)
            self._checkpoints = (self.state_at(decisions), *later)
            del self.journal[: decisions - first.decisions]

    def rewind(self, decisions: int) -> State:
        self.memo = {}
        g = self.state_at(decisions)
        del self.journal[decisions - self.checkpoints[0].decisions :]
        self._checkpoints = tuple(mark for mark in self.checkpoints if mark.decisions <= decisions)
        return g
