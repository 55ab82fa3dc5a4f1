"""What the greedy bot knows beyond what is printed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from barkrules.bots.goals import Goal, Record, fitted

if TYPE_CHECKING:
    from barkrules.bots.town import Dog, Town

TOKEN: Final = 2.0
"""What a token on a dog is worth, in dollars."""


class Lesson:
    """What an action did when it was tried. One that never was is taken to give a token."""

    def __init__(
        self, dollars: float = TOKEN, treats: int = 0, coffee: int = 0, slides: int = 0
    ) -> None:
        self.dollars = dollars
        self.treats = treats
        self.coffee = coffee
        self.slides = slides


class Intent:
    """What an option is chosen for."""

    def __init__(
        self, purpose: str | None = None, weighed: list[str] | None = None, is_all: bool = False
    ) -> None:
        self.purpose = purpose
        """The dog or action that it makes way for."""
        self.weighed = weighed or []
        """All that was thought to be on offer then."""
        self.is_all = is_all
        """Whether no further action would be worth taking."""


class Memory:
    """One bot's own. It starts as a copy of what practice has taught, and its game adds to it."""

    def __init__(self) -> None:
        self.lessons: dict[str, Lesson] = {}
        self.extras: dict[str, Lesson] = {}
        """The offers that do nothing but sell an action for supplies, and what they cost."""
        self.needs: dict[str, int] = {}
        """For each action, the signs of a position that were there whenever it was on offer."""
        self.doubts: set[str] = set()
        """The actions, and the kinds of deed, that are too often shut when they seem open."""
        self.rooms: dict[int, tuple[int, int]] = {}
        """By stars: how many dog cards and how many pets fit."""
        self.refusals: dict[str, int] = {}
        """The last round in which a market dog was withheld for no printed reason."""
        self.goals: tuple[str | None, ...] = ()
        """Those that it held at its last look."""
        self.intent: Intent | None = None

    def copy(self) -> Memory:
        twin = Memory()
        twin.lessons, twin.extras = self.lessons.copy(), self.extras.copy()
        twin.needs, twin.doubts = self.needs.copy(), self.doubts.copy()
        twin.rooms, twin.refusals = self.rooms.copy(), self.refusals.copy()
        twin.goals = self.goals
        return twin


class Experience:
    """What practice has taught of one ruleset. No real game changes an answer, so all share it."""

    def __init__(self, town: Town, try_out: Callable[[Dog], float] | None = None) -> None:
        self.town = town
        self.memory = Memory()
        self.offered: dict[str, float] = {}
        """For a card that answers questions, the share of them in which it is on offer."""
        self.welcome: set[str] = set()
        """The keys of the questions at which it hardly ever paid to pass."""
        self.alike: set[str] = set()
        """The cards that were always worth the same as the other answers to a question."""
        self.records: dict[str, list[Record]] = {}
        self.growths: dict[str, float] = {}
        self._try_out = try_out
        self._goals: dict[str, Goal] = {}
        self._perks: dict[str, float] = {}

    def goal(self, id_: str) -> Goal:
        goal = self._goals.get(id_)
        if goal is None:
            goal = fitted(self.records.get(id_, []), self.growths.get(id_, 0.0))
            self._goals[id_] = goal
        return goal

    def can_be_spoilt(self, goals: tuple[str | None, ...]) -> bool:
        """Whether one of some goals tends to pay less as the day goes on."""
        return any(self.goal(goal).growth < 0 for goal in goals if goal)

    def count_only_dogs(self, goals: tuple[str | None, ...]) -> bool:
        return all(self.goal(goal).traits for goal in goals if goal)

    def perk(self, dog: Dog) -> float:
        """What a dog's own rules add to a walk."""
        if not dog.has_rules or self._try_out is None:
            return 0.0
        if dog.id not in self._perks:
            self._perks[dog.id] = self._try_out(dog)
        return self._perks[dog.id]
