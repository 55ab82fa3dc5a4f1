"""A game's decisions from its start, with what chance gave. Saves and records both hold them."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

from barkrules.driver.history import History
from barkrules.driver.journal import Disabling, Entry, SetUp, deed_of
from barkrules.runtime.cards import Value
from barkrules.runtime.state import State
from barkrules.saves.index import Index
from barkrules.saves.snapshots import write_position
from barkrules.saves.values import Json, canonical, name_of

DISABLE = "disable "


class Step(NamedTuple):
    deed: str
    """An option's id, or `DISABLE` and a rule."""
    chance: tuple[Any, ...]
    """Each outcome as a save names it. The cards of one draw are a tuple."""


class Arguments(NamedTuple):
    """A set-up as a save holds it, which need not fit the packs any more."""

    saved: Json
    chance: tuple[Any, ...]


class Story(NamedTuple):
    start: Arguments | State
    steps: tuple[Step, ...]

    @property
    def first(self) -> int:
        """How many decisions came before it."""
        return self.start.decisions if isinstance(self.start, State) else 0


def written(outcome: Value) -> Any:
    return tuple(map(name_of, outcome)) if type(outcome) is tuple else name_of(outcome)


class StoryText:
    """A server saves after every decision, so this is kept, and only the new ones are added."""

    def __init__(self, index: Index, g: State, history: History) -> None:
        story = _opening(index, g, history)
        self._places: dict[tuple[type, object], int] = {}
        self.words: list[Json] = []
        self.start: Json = (
            {"position": write_position(index, story.start), "entries": len(story.start.log)}
            if isinstance(story.start, State)
            else {**story.start.saved, "chance": self._placed(story.start.chance)}
        )
        self._start_text = canonical(self.start)
        self._decisions = list(map(self._step, story.steps))
        self._first = story.first

    @property
    def is_empty(self) -> bool:
        return "position" in self.start and not self._decisions

    def catch_up(self, g: State, history: History) -> str:
        told = self._first + len(self._decisions)
        chance = _chance_since(g, told + 1)
        self._decisions += [
            self._step(Step(_deed(entry), tuple(chance.get(number, ()))))
            for number, entry in enumerate(history.played(told, g.decisions), told + 1)
        ]
        decisions, words = ",".join(self._decisions), canonical(self.words)
        return f'{{"decisions":[{decisions}],"start":{self._start_text},"words":{words}}}'

    def _step(self, step: Step) -> str:
        deed = self._placed(step.deed)
        return canonical([deed, *self._placed(step.chance)]) if step.chance else str(deed)

    def _placed(self, word: Any) -> Json:
        if type(word) is tuple:
            return list(map(self._placed, word))
        place = self._places.setdefault((type(word), word), len(self.words))
        if place == len(self.words):
            self.words.append(word)
        return place


def _opening(index: Index, g: State, history: History) -> Story:
    opening = history.opening
    if not isinstance(opening, SetUp):
        return opening if isinstance(opening, Story) else Story(opening, ())
    variables = index.box.variables
    saved = {
        "players": opening.players,
        "names": list(opening.names),
        "key": opening.key.hex(),
        "manual": opening.manual,
        "first": opening.first,
        "settings": {variables[at].id: value for at, value in opening.settings.items()},
        "disabled": sorted(opening.disabled),
    }
    return Story(Arguments(saved, tuple(_chance_since(g, 0).get(0, ()))), ())


def _chance_since(g: State, decision: int) -> dict[int, list[Any]]:
    outcomes, luck = defaultdict(list), g.luck
    while luck and luck[0] >= decision:
        number, outcome, luck = luck
        outcomes[number].append(written(outcome))
    return {number: latest_first[::-1] for number, latest_first in outcomes.items()}


def _deed(entry: Entry) -> str:
    deed = deed_of(entry)
    return DISABLE + deed.rule if isinstance(deed, Disabling) else deed.id
