"""From the text of a save or a record to a game, or to a `SaveError` that says what is wrong."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from barkrules.driver.history import History
from barkrules.errors import SaveError
from barkrules.rulebook.day import decide
from barkrules.runtime.faults import fault_from, is_ours, with_room
from barkrules.runtime.state import State, new_state
from barkrules.saves.corrections import corrected
from barkrules.saves.documents import RECORDS, SAVES, Sort, opened, validated
from barkrules.saves.index import Index
from barkrules.saves.logs import read_entry
from barkrules.saves.model import Record, Save, SavedPosition
from barkrules.saves.positions import decoder_for, read_position
from barkrules.saves.snapshots import write_position
from barkrules.saves.stories import DISABLE, Arguments, Step, Story
from barkrules.saves.updates import PackChange, Update, pack_changes, weighty
from barkrules.saves.values import Json, Misfit
from barkrules.saves.writing import replay_cost
from barkrules.vocabulary import limits

_T = TypeVar("_T")
_MOST_NAMED = 20


class Restored(NamedTuple):
    state: State
    history: History
    revised: int
    changes: tuple[PackChange, ...]


def restore(index: Index, text: str | bytes, accept_changes: bool) -> Restored:
    document = opened(SAVES, text)
    changes = pack_changes(index, validated(SAVES, Save, document).packs)
    if not accept_changes:
        _refuse(SAVES, weighty(changes), "Load the same packs, or pass accept_changes=True.")
    g, history = _read(SAVES, index, document, changes, _Reader.game)
    return Restored(g, history, document["revision"] - g.decisions, changes)


def read_record(index: Index, text: str | bytes) -> tuple[Story, tuple[PackChange, ...]]:
    document = opened(RECORDS, text)
    model = Save if document["game"] == SAVES.game else Record
    changes = pack_changes(index, validated(RECORDS, model, document).packs)
    _refuse(RECORDS, [each for each in changes if each.change == "removed"], "Load it too.")
    return _read(RECORDS, index, document, changes, _Reader.story), changes


def _read(
    sort: Sort,
    index: Index,
    document: Json,
    changes: tuple[PackChange, ...],
    read: Callable[[_Reader], _T],
) -> _T:
    try:
        current = corrected(document, index.families.is_outside)
        return with_room(lambda: read(_Reader(sort, index, current, changes)))
    except Misfit as error:
        problem = error.args[0]
    except Exception as error:
        problem = fault_from(new_state(index.box, 1, b""), error).message
    raise SaveError(f"the {sort.noun} does not fit these packs: {problem[:600]}")


def _refuse(sort: Sort, changes: list[PackChange], advice: str) -> None:
    if changes:
        problems = "; ".join(map(_problem, changes[:_MOST_NAMED]))
        raise SaveError(f"the {sort.noun} belongs to other packs: {problems}. {advice}")


def _problem(change: PackChange) -> str:
    if change.change == "added":
        return f"it was played without the pack {change.pack!r}"
    if change.change == "removed":
        return f"the pack {change.pack!r:.70} is missing"
    versions = f"version {change.old_version!r:.70} then, {change.new_version!r} now"
    return f"the pack {change.pack!r} has changed ({versions})"


class _Reader:
    """Reads a document that has the right structure, and trusts nothing else of it."""

    def __init__(
        self, sort: Sort, index: Index, document: Json, changes: tuple[PackChange, ...]
    ) -> None:
        self._sort, self._index, self._document = sort, index, document
        self._update = Update(index, document.get("marks", {}), changes)
        self._log: list[tuple[Any, ...]] | None = None

    def game(self) -> tuple[State, History]:
        g = self._position(self._document)
        history = self._undo(g) or History.starting_at(g)
        history.opening = self._opening(g, history)
        return g, history

    def _position(self, holder: Json) -> State:
        saved = validated(self._sort, SavedPosition, self._update.position(holder["position"]))
        if self._log is None:
            entries, table = (self._document.get(part, []) for part in ("log", "table"))
            decode = decoder_for(self._index, saved, self._update.told(table))
            decode.is_for_log = True
            self._log = [read_entry(decode, each) for each in self._update.told(entries)]
        return read_position(self._index, saved, self._log[: holder.get("entries")])

    def _undo(self, now: State) -> History | None:
        """The way to a position from as far back as undo reaches, if the cards still lead there."""
        undo = self._document["undo"]
        if undo is None:
            return None
        try:
            g, work = self._position(undo), 0
            history = History.starting_at(g)
            for id_ in self._update.told(undo["played"]):
                option = {option.id: option for option in g.options}[id_]
                decide(g, option)
                history.journal.append(option)
                work += replay_cost(g)
                if work > limits.WORK:
                    return None
            is_same = write_position(self._index, g) == write_position(self._index, now)
        except Exception as error:
            if isinstance(error, SaveError) or is_ours(error):
                return None
            raise
        if not is_same:
            return None
        now.sealed, now.luck = g.sealed, g.luck
        if len(g.log) != len(now.log):
            # Today's cards tell those decisions otherwise, and the saved log is the one to go on.
            history.checkpoint(now)
        return history

    def _opening(self, g: State, history: History) -> Story | State:
        """All of the record that the history's journal does not hold."""
        try:
            story = self.story() if self._document.get("story") else Story(g.copy(), ())
        except Misfit:
            # The position from which it was recorded needs something that the game has done with.
            story = Story(g.copy(), ())
        if story.first + len(story.steps) != g.decisions:
            raise SaveError("the save is damaged: its story does not lead to its position")
        if isinstance(story.start, State) and story.first >= history.base:
            return story.start
        return story._replace(steps=story.steps[: history.base - story.first])

    def story(self) -> Story:
        saved = self._document.get("story")
        if saved is None:
            return Story(self._position(self._document), ())
        words = list(map(self._word, saved["words"]))

        def spelt(place: int | list[int]) -> Any:
            if isinstance(place, list):
                return tuple(map(spelt, place))
            if place >= len(words):
                raise SaveError(f"the {self._sort.noun} is damaged: it has no word {place}")
            return words[place]

        lists = (each if type(each) is list else [each] for each in saved["decisions"])
        steps = tuple(Step(deed, tuple(chance)) for deed, *chance in map(spelt, lists))
        if not all(type(step.deed) is str for step in steps):
            raise SaveError(f"the {self._sort.noun} is damaged: a decision is no option's id")
        start = dict(saved["start"])
        if "position" in start:
            return Story(self._position(start), steps)
        chance = spelt(start.pop("chance"))
        start["disabled"] = sorted(map(self._update.disabled, start["disabled"]))
        return Story(Arguments(start, chance), steps)

    def _word(self, word: Json) -> Json:
        if type(word) is str and word.startswith(DISABLE):
            return DISABLE + self._update.disabled(word.removeprefix(DISABLE))
        return self._update.told(word)
