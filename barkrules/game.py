"""One game in play."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from types import EllipsisType
from typing import TYPE_CHECKING

from barkrules.arguments import seat_among, shown, whole_number
from barkrules.diagnostics import nearest
from barkrules.driver import disabling
from barkrules.driver.history import History
from barkrules.driver.journal import Disabling
from barkrules.driver.match import Match, id_of
from barkrules.errors import IllegalOption, SetupError
from barkrules.rulebook import scoring
from barkrules.runtime.naming import walker_name
from barkrules.runtime.options import Option, Text
from barkrules.runtime.state import State
from barkrules.text import as_typed
from barkrules.vocabulary.phrases import worded

if TYPE_CHECKING:
    from barkrules.knowledge.explanation import Explanation, Refusal
    from barkrules.knowledge.log import LogEntry
    from barkrules.knowledge.model import Value
    from barkrules.knowledge.news import News
    from barkrules.knowledge.view import Contender, Score, View
    from barkrules.ruleset import Ruleset
    from barkrules.saves.updates import PackChange

_OVER = worded("prompt.over")


class Game(Match):
    """A game in play, from `Ruleset.new_game`. While one call changes it, others are refused."""

    __slots__ = ("_accepted", "_ruleset")

    def __init__(self, ruleset: Ruleset, state: State, history: History, revised: int = 0) -> None:
        super().__init__(state, history, revised)
        self._ruleset = ruleset
        self._accepted: tuple[PackChange, ...] = ()

    @property
    def rules(self) -> Ruleset:
        """The ruleset that this game is played by."""
        return self._ruleset

    @property
    def accepted(self) -> tuple[PackChange, ...]:
        """From `Ruleset.restore`: how the packs differ from those of the save. Else empty."""
        return self._accepted

    @property
    def names(self) -> tuple[Text, ...]:
        """What each seat is called: as `new_game` was told, or else "Walker 1" and so on."""
        return tuple([walker_name(self._state, seat) for seat in range(self.players)])

    @property
    def round(self) -> int:
        """The number of this round; 0 during set-up."""
        return self._sound().round

    @property
    def seat(self) -> int | None:
        """Who decides, from 0. None when chance does, and when the game is over."""
        return self._sound().seat

    @property
    def prompt(self) -> Text:
        """What is being decided."""
        return self._sound().prompt or _OVER

    if TYPE_CHECKING:

        def play(
            self,
            option: Option | str,
            seat: int | EllipsisType | None = ...,
            revision: int | None = None,
        ) -> None:
            """Play an option, or its id, and every forced step that follows. All or nothing.

            Raises `IllegalOption` if it is not on offer, if `seat` is not the one to decide, or if
            `revision` is stale; and `RuleFault` if a card misbehaves.
            """

    def scores(self) -> tuple[Score, ...]:
        """A score for each seat as things stand. It counts secret goals, so it is for the host."""
        from barkrules.knowledge.viewer import scores_of

        return self._look(scores_of)

    def score(self, seat: int) -> Score:
        """A seat's own score as things stand, by all that the seat knows."""
        viewer, seat = self._ruleset._viewer, seat_among(self.players, seat)
        return self._look(lambda g: viewer.score(g, seat))

    def contenders(self) -> tuple[Contender, ...]:
        """The cards that play against the walkers, with their scores as things stand."""
        from barkrules.knowledge.contenders import contenders_of

        return self._look(partial(contenders_of, self._ruleset._catalogue))

    def view(self, seat: int | None) -> View:
        """All that a seat may know of the game. None is a spectator."""
        rules = self._ruleset
        return rules._viewer.view(self, self._onlooker(seat))._of(rules)

    def log(self, seat: int | None, since: int = 0) -> tuple[LogEntry, ...]:
        """What has happened, as a seat may know it, from the entry numbered `since` on."""
        from barkrules.knowledge.log import log_of

        first = whole_number(since)
        if first is None or first < 0:
            raise SetupError(f"`since` is the number of a log entry, from 0, not {shown(since)}")
        sight = self._ruleset._viewer.secrets.sights[self._onlooker(seat)]
        return self._look(lambda g: log_of(g, sight, first))

    def news(self, seat: int | None, cursor: str | None = None) -> News:
        """What brings a client's copy of a seat's log up to date, whatever was undone meanwhile.

        `cursor` is that of the last news that the client applied, or None for its first call.
        """
        from barkrules.knowledge.news import news_of, no_digests

        seat = self._onlooker(seat)

        def news(g: State) -> News:
            digests = self._history.memo.setdefault(("news", seat), no_digests())
            return news_of(partial(self.log, seat), digests, cursor)

        return self._look(news)

    def route(self, option: Option | str) -> tuple[str, ...]:
        """The spaces of a Move on offer, or of an answer to `prompt.route`, from start to end."""
        return self._look(partial(self._route, option))

    def _route(self, option: Option | str, g: State) -> tuple[str, ...]:
        move = self._offered(option)
        if g.walker and self.prompt.key == "prompt.route":
            return tuple([id_ for id_, _ in groupby([g.walker.space.id, *str(move.value).split()])])
        if move.kind != "move" or move.space is None or g.reach is None or g.walker is None:
            raise IllegalOption(worded("illegal.not_a_move", option=as_typed(repr(move.id))))
        reach, start, end = g.reach, g.walker.space, g.box.board.by_id[move.space]
        return tuple([space.id for space in reach.route(start, end)])

    def explain(
        self, hook: str, *about: Value, seat: int | None, walker: int | None = None
    ) -> Explanation:
        """How the cards that a seat knows make a value or permission, such as `move.distance`.

        Args:
            hook: The name that card text has for it.
            about: The ids of what it concerns: an action, a walked dog, a step's two spaces.
            seat: Who asks; None is a spectator.
            walker: Whose value it is. The asker's own, or for a spectator the turn's walker's.
        """
        explainer, seat = self._ruleset._explainer, self._onlooker(seat)
        return self._look(lambda g: explainer.explain(g, hook, about, seat, walker))

    def why_not(self, option: Option | str, *, seat: int | None) -> Refusal | None:
        """Why a seat cannot play an option now, or None if it can.

        `step:c4:d5` asks about one step of the seat's walker, at any time.
        """
        from barkrules.knowledge.refuser import why_not

        explainer, id_, seat = self._ruleset._explainer, id_of(option), self._onlooker(seat)
        return self._look(lambda g: why_not(explainer, g, id_, seat))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: none before the end, nor when one of the `contenders` has."""
        return self._look(scoring.winners) if self.over else ()

    def copy(self) -> Game:
        """An independent game in the same position."""
        return self._look(self._copy)

    def _copy(self, g: State) -> Game:
        return Game(self._ruleset, g.copy(), self._history.copy(), self._revised)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    @property
    def undo_seat(self) -> int | None:
        """The seat whose decision `undo` would take back; None for chance's, or for none."""
        return self._look(lambda _: self._before_last().seat if self.can_undo else None)

    def undo(self, *, seat: int | EllipsisType | None = ..., revision: int | None = None) -> None:
        """Take back the last decision. As in `play`, a `seat` of None stands for chance.

        Raises `IllegalOption` unless `can_undo`, if the decision was not that of `seat`, or if
        `revision` is stale.
        """
        self._change(partial(self._undo, seat, revision))

    def disable(self, rule: str) -> None:
        """Switch off the rule that a `RuleFault` names, for the rest of this game."""
        known = disabling.rule_keys(self._state.box)
        if not isinstance(rule, str) or rule not in known:
            like = nearest(rule[:200], known) if isinstance(rule, str) else None
            raise SetupError(
                f"there is no rule {shown(rule)}" + (f"; did you mean {like!r}?" if like else "")
            )
        self._change(partial(self._follow, Disabling(str(rule))))

    def sample(self, seat: int | None, seed: int | None = None) -> Game:
        """A copy for search, in which all that the seat does not know is dealt afresh."""
        from barkrules.knowledge.sampling.samples import sample

        secrets, seat = self._ruleset._viewer.secrets, self._onlooker(seat)
        g, history = self._look(lambda _: sample(self, secrets, seat, seed))
        for position in (g, *history.checkpoints):
            position.luck = None
        return Game(self._ruleset, g, history, self._revised)

    def save(self) -> str:
        """The game as JSON text, for `Ruleset.restore`. It holds every secret."""
        from barkrules.saves.writing import save

        index = self._ruleset._save_index
        return self._look(lambda g: save(index, g, self._history, self.revision))

    def record(self) -> str:
        """The whole game so far as JSON text, for `Ruleset.replay`. It holds every secret."""
        from barkrules.saves.writing import record

        return self._look(lambda g: record(self._ruleset._save_index, g, self._history))

    def __reduce__(self) -> tuple[object, ...]:
        return _revive, (self._ruleset, self.save())

    def _repr_svg_(self) -> str | None:
        return self.view(None)._repr_svg_()

    def __repr__(self) -> str:
        stage = "over" if self.over else f"round {self.round}"
        return f"<Game of {self.players}, {stage}>"


def _revive(ruleset: Ruleset, text: str) -> Game:
    return ruleset.restore(text)
