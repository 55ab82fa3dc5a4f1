"""One game in play."""

from __future__ import annotations

from collections.abc import Callable
from types import EllipsisType
from typing import TYPE_CHECKING, NoReturn, TypeVar

from barkrules.arguments import seat_among, shown, whole_number
from barkrules.diagnostics import nearest
from barkrules.engine import scoring, switches
from barkrules.engine.day import HEAVY_CALL, run
from barkrules.engine.faults import fault_from
from barkrules.engine.options import Option, Text
from barkrules.engine.state import State
from barkrules.errors import BarkError, IllegalOption, SetupError
from barkrules.history import History
from barkrules.vocabulary import limits

if TYPE_CHECKING:
    from barkrules.knowledge.explanation import Explanation, Refusal
    from barkrules.knowledge.log import LogEntry
    from barkrules.knowledge.model import Value
    from barkrules.knowledge.view import Score, View
    from barkrules.ruleset import Ruleset

_T = TypeVar("_T")
_OVER = Text("The game is over.", "prompt.over")


def guarded(g: State, work: Callable[[State], _T]) -> _T:
    """Run card text with a fresh budget, and let nothing but a `BarkError` out."""
    g.work = limits.WORK
    try:
        return work(g)
    except BarkError:
        raise
    except Exception as error:
        raise fault_from(g, error) from None


class Game:
    """A game in play, from `Ruleset.new_game`. Use each from one thread at a time."""

    # The two that every loop reads are plain attributes, as a property takes ten times as long.
    __slots__ = ("_due", "_history", "_revised", "_ruleset", "_state", "options", "over")

    over: bool
    """Whether the final score is in."""
    options: tuple[Option, ...]
    """What `seat` may do: at least two while the game runs, and none after it."""

    def __init__(self, ruleset: Ruleset, state: State, history: History, revised: int = 0) -> None:
        self._ruleset = ruleset
        self._history = history
        self._revised = revised
        self._stand_at(state)

    def _stand_at(self, g: State) -> None:
        self._state, self.options, self.over = g, g.options, g.over
        self._due = (g.decisions | 255) + 1

    @property
    def rules(self) -> Ruleset:
        """The ruleset that this game is played by."""
        return self._ruleset

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self._state.walkers)

    @property
    def round(self) -> int:
        """The number of this round; 0 during set-up."""
        return self._state.round

    @property
    def seat(self) -> int | None:
        """Who decides, from 0. None when chance does, and when the game is over."""
        return self._state.seat

    @property
    def prompt(self) -> Text:
        """What is being decided."""
        return self._state.prompt or _OVER

    @property
    def revision(self) -> int:
        """A number that grows with every change, `undo` included."""
        return self._state.decisions + self._revised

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
        g = self._state
        if seat is not ... or revision is not None:
            self._check_caller(seat, revision)
        try:
            index = g.options.index(option)
        except Exception:
            index = self._index_of(option)
        try:
            run(g, index, False)
        except BaseException as error:
            self._roll_back(error)
        self.options = g.options
        self.over = g.over
        self._history.journal.append(index)
        if g.work < HEAVY_CALL or g.decisions >= self._due:
            self._history.checkpoint(g)
            self._stand_at(g)

    def _check_caller(self, seat: object, revision: int | None) -> None:
        if revision is not None and whole_number(revision) != self.revision:
            raise IllegalOption(
                f"revision {shown(revision)} is stale; the game is at {self.revision}"
            )
        is_decider = seat is None if self.seat is None else whole_number(seat) == self.seat
        if not (is_decider or seat is ...):
            who = "nobody" if self.over else "chance" if self.seat is None else f"seat {self.seat}"
            raise IllegalOption(f"{who} decides now, not seat {shown(seat)}")

    def _onlooker(self, seat: object) -> int | None:
        return None if seat is None else seat_among(self.players, seat, ", or None to spectate")

    def _index_of(self, option: object) -> int:
        id_ = _id_of(option)
        for index, offered in enumerate(self._state.options):
            if offered.id == id_:
                return index
        problem = "the game is over" if self.over else f"{shown(id_)} is not on offer"
        raise IllegalOption(problem) from None

    def _roll_back(self, error: BaseException) -> NoReturn:
        history, broken = self._history, self._state
        self._stand_at(history.state_at(history.checkpoints[0].decisions + len(history.journal)))
        if isinstance(error, Exception):
            raise fault_from(broken, error) from None
        raise error

    def scores(self) -> tuple[Score, ...]:
        """A score for each seat as things stand. It counts secret goals, so it is for the host."""
        from barkrules.knowledge.viewer import scores_of

        return guarded(self._state, scores_of)

    def score(self, seat: int) -> Score:
        """A seat's own score as things stand, by all that the seat knows."""
        viewer, seat = self._ruleset._viewer, seat_among(self.players, seat)
        return guarded(self._state, lambda g: viewer.score(g, seat))

    def view(self, seat: int | None) -> View:
        """All that a seat may know of the game. None is a spectator."""
        viewer, seat = self._ruleset._viewer, self._onlooker(seat)
        return guarded(self._state, lambda g: viewer.view(g, seat, self.revision))._of(self.rules)

    def log(self, seat: int | None, since: int = 0) -> tuple[LogEntry, ...]:
        """What has happened, as a seat may know it, from the entry numbered `since` on."""
        from barkrules.knowledge.log import log_of

        first = whole_number(since)
        if first is None or first < 0:
            raise SetupError(f"`since` is the number of a log entry, from 0, not {shown(since)}")
        secrets, seat = self._ruleset._viewer.secrets, self._onlooker(seat)
        return guarded(self._state, lambda g: log_of(g, secrets, seat, first))

    def route(self, option: Option | str) -> tuple[str, ...]:
        """The spaces of a Move that is on offer, from where the walker stands to its end."""
        g = self._state
        move = g.options[self._index_of(option)]
        if move.kind != "move" or move.space is None or g.reach is None or g.walker is None:
            raise IllegalOption(f"{move.id!r} is not a Move, so it has no route")
        reach, start, end = g.reach, g.walker.space, g.rules.board.by_id[move.space]
        return tuple([space.id for space in guarded(g, lambda _: reach.route(start, end))])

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
        return guarded(self._state, lambda g: explainer.explain(g, hook, about, seat, walker))

    def why_not(self, option: Option | str, *, seat: int | None) -> Refusal | None:
        """Why a seat cannot play an option now, or None if it can.

        `step:c4:d5` asks about one step of the seat's walker, at any time.
        """
        from barkrules.knowledge.refuser import why_not

        explainer, id_, seat = self._ruleset._explainer, _id_of(option), self._onlooker(seat)
        return guarded(self._state, lambda g: why_not(explainer, g, id_, seat))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: none before the end, nor when a solo player has lost."""
        return guarded(self._state, scoring.winners) if self.over else ()

    def copy(self) -> Game:
        """An independent game in the same position."""
        return Game(self._ruleset, self._state.copy(), self._history.copy(), self._revised)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    @property
    def can_undo(self) -> bool:
        """Whether there is a decision to take back that led to no roll or reveal."""
        return self._state.decisions > self._state.sealed

    @property
    def undo_seat(self) -> int | None:
        """The seat whose decision `undo` would take back; None unless `can_undo`."""
        if not self.can_undo:
            return None
        self._history.forget_before(self._state.sealed)
        return self._history.state_at(self._state.decisions - 1).seat

    def undo(self, *, seat: int | None = None, revision: int | None = None) -> None:
        """Take back the last decision.

        Raises `IllegalOption` unless `can_undo`, if the decision was not that of `seat`, or if
        `revision` is stale.
        """
        self._check_caller(..., revision)
        if not self.can_undo:
            raise IllegalOption("nothing has been decided since the last roll or reveal")
        if seat is not None and whole_number(seat) != self.undo_seat:
            raise IllegalOption(f"the last decision was not that of seat {shown(seat)}")
        self._history.forget_before(self._state.sealed)
        self._stand_at(self._history.rewind(self._state.decisions - 1))
        self._revised += 2

    def disable(self, rule: str) -> None:
        """Switch off the rule that a `RuleFault` names, for the rest of this game."""
        g = self._state.copy()
        known = switches.rule_keys(g.rules)
        if not isinstance(rule, str) or rule not in known:
            like = nearest(rule[:200], known) if isinstance(rule, str) else None
            raise SetupError(
                f"there is no rule {shown(rule)}" + (f"; did you mean {like!r}?" if like else "")
            )
        guarded(g, lambda g: switches.disable(g, rule))
        self._history = History.starting_at(g)
        self._stand_at(g)

    def sample(self, seat: int | None, seed: int | None = None) -> Game:
        """A copy for search, in which all that the seat does not know is dealt afresh."""
        from barkrules.saves.sampling import sample

        return sample(self, seat, seed)

    def save(self) -> str:
        """The game as JSON text, for `Ruleset.restore`. It holds every secret."""
        from barkrules.saves.writing import save

        return save(self)

    def __reduce__(self) -> tuple[object, ...]:
        from barkrules.saves.pickling import reduce_game

        return reduce_game(self)

    def _repr_svg_(self) -> str | None:
        return self.view(None)._repr_svg_()

    def __repr__(self) -> str:
        stage = "over" if self.over else f"round {self.round}"
        return f"<Game of {self.players}, {stage}>"


def _id_of(option: object) -> str:
    id_ = option.id if isinstance(option, Option) else option
    if not isinstance(id_, str):
        raise IllegalOption(f"an option is an Option or its id, not {shown(option)}") from None
    return id_
