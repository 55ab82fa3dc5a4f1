"""Stepping through a recorded game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NoReturn

from barkrules.arguments import shown, whole_number
from barkrules.driver.journal import Disabling
from barkrules.errors import IllegalOption, RuleFault, SaveError, SetupError
from barkrules.game import Game
from barkrules.runtime.options import Option
from barkrules.saves.reading import read_record
from barkrules.saves.retelling import begin, retold
from barkrules.saves.updates import PackChange
from barkrules.saves.values import Misfit
from barkrules.vocabulary.phrases import worded

if TYPE_CHECKING:
    from barkrules.ruleset import Ruleset


class Replay:
    """A place in a record, which starts before its first decision. Each step takes one decision.

    Raises:
        SaveError: The record is damaged, too large or not a record, or a pack of its is missing.
            Where it no longer fits the packs, the step that gets there names the decision.
    """

    __slots__ = ("_changes", "_decisions", "_game", "_revision", "_rules", "_story")
    _game: Game
    _decisions: int
    _revision: int
    """That of `game`, unless the caller has played on in it."""

    def __init__(self, rules: Ruleset, record: str | bytes) -> None:
        if not hasattr(rules, "_save_index"):
            raise SetupError(f"`rules` is a Ruleset, not {shown(rules)}")
        self._rules = rules
        self._story, self._changes = read_record(rules._save_index, record)
        self._rewind()

    @property
    def game(self) -> Game:
        """The game at this place. A step plays on in it, so `copy` it to keep a position."""
        return self._game

    @property
    def decisions(self) -> int:
        """How many of the record's decisions have been played."""
        return self._decisions

    @property
    def length(self) -> int:
        """How many decisions the record holds. Switching a rule off counts as one."""
        return len(self._story.steps)

    @property
    def changes(self) -> tuple[PackChange, ...]:
        """How the packs differ from those that the game was played with."""
        return self._changes

    def step(self) -> Option | None:
        """Play the next decision, and give its option; None if it switched a rule off."""
        if self._decisions == self.length:
            raise IllegalOption(worded("illegal.record_over"))
        if self._game.revision != self._revision:
            self.seek(self._decisions)
        game, step = self._game, self._story.steps[self._decisions]
        try:
            entry = retold(self._rules._save_index, game._state, step)
            game._change(partial(game._follow, entry))
        except (Misfit, RuleFault) as error:
            _misfit(f"decision {self._decisions + 1} ({shown(step.deed)})", error)
        self._decisions, self._revision = self._decisions + 1, self._revision + 1
        return None if isinstance(entry.deed, Disabling) else entry.deed

    def seek(self, decisions: int) -> Game:
        """Go to the game after that many decisions. Going back starts again, in a new `game`."""
        wanted = whole_number(decisions)
        if wanted is None or not 0 <= wanted <= self.length:
            raise SetupError(f"`decisions` is from 0 to {self.length}, not {shown(decisions)}")
        if wanted < self._decisions or self._game.revision != self._revision:
            self._rewind()
        while self._decisions < wanted:
            self.step()
        return self._game

    def _rewind(self) -> None:
        try:
            game = Game(self._rules, *begin(self._rules._save_index, self._story.start))
        except (Misfit, RuleFault) as error:
            _misfit("its set-up", error)
        self._game, self._decisions, self._revision = game, 0, game.revision

    def __repr__(self) -> str:
        return f"<Replay at {self._decisions} of {self.length} decisions>"


def _misfit(place: str, error: Misfit | RuleFault) -> NoReturn:
    raise SaveError(f"the record does not fit these packs at {place}: {error.args[0]}") from None
