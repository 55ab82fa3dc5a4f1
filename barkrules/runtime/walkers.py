"""Walkers and their walks: the parts of a position that cards can hold on to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NamedTuple

from barkrules.runtime.board import Space
from barkrules.runtime.cards import Card, Dog, Pet

if TYPE_CHECKING:
    from barkrules.runtime.rule_index import RuleIndex


UNKNOWN: Final = -1


class Lasting(NamedTuple):
    """A `lasting` effect on a walker."""

    card: Card
    unit: str
    """`turn`, `round` or `game`; or `next turn` or `next round`, while it waits to begin."""
    left: int


class Reference(NamedTuple):
    """Stands for a walker or a walk wherever copies of a game share data."""

    kind: str
    number: int


class Walk:
    """It changes only until it has `ended`; from then on copies of a game share it."""

    __slots__ = (
        "age", "dog", "ended", "flipped", "late_at", "length", "number", "pay", "seat", "slot",
        "started",
    )  # fmt: skip

    def __init__(self, number: int, seat: int, dog: Dog, started: int) -> None:
        self.number = number
        self.seat = seat
        self.dog = dog
        self.started = started
        self.length = dog.length
        self.late_at = 2 * dog.length
        self.slot = 0
        """Which of its walker's leashes it is on, from 1."""
        self.age = 0
        self.flipped = -1
        """The walker's own turn in which the token flipped, if it did in one."""
        self.ended: int | None = None
        self.pay = 0

    @property
    def ready(self) -> bool:
        return self.age >= self.length

    @property
    def late(self) -> bool:
        return self.age >= self.late_at

    def copy(self) -> Walk:
        twin = Walk(self.number, self.seat, self.dog, self.started)
        twin.length, twin.late_at = self.length, self.late_at
        twin.age, twin.flipped, twin.slot = self.age, self.flipped, self.slot
        return twin


class Walker:
    __slots__ = (
        "coffee", "dogs", "effects", "finished", "grants", "held", "index", "pace", "pets", "rules",
        "seat", "space", "stars", "tips", "treats", "walks",
    )  # fmt: skip

    def __init__(self, seat: int, space: Space, index: RuleIndex) -> None:
        self.seat = seat
        self.space = space
        self.tips = 0
        self.treats = 0
        self.coffee = 0
        self.stars = 0
        self.finished: tuple[Walk, ...] = ()
        self.effects: tuple[Lasting, ...] = ()
        self.grants: tuple[tuple[Card, ...], ...] = ()
        """Extra actions for this or the next turn, each with what it can be spent on."""
        # `hold` keeps these three.
        self.walks: tuple[Walk, ...] = ()
        self.dogs: tuple[Dog, ...] = ()
        self.pets: tuple[Pet, ...] = ()
        self.pace = UNKNOWN
        """Their speed while no rule changes it. New walks and treats make it unknown again."""
        # live_cards.py keeps these three.
        self.held: tuple[Card, ...] = ()
        """The cards with rules that are live for this walker, and not for the whole table."""
        self.index = index
        self.rules = index
        """The rules of `index`, and in the walker's turn those of the rolled face."""

    def hold(self, walks: tuple[Walk, ...]) -> None:
        """Replace the walks in progress."""
        dogs: list[Dog] = []
        pets: list[Pet] = []
        for walk in walks:
            dogs.append(walk.dog)
            pets.extend(walk.dog.pets)
        self.walks, self.dogs, self.pets = walks, tuple(dogs), tuple(pets)
        self.pace = UNKNOWN

    def copy(self, walks: list[Walk]) -> Walker:
        """A twin, whose walks in progress take their places in `walks`."""
        twin = Walker(self.seat, self.space, self.index)
        twin.tips = self.tips
        twin.treats = self.treats
        twin.coffee = self.coffee
        twin.stars = self.stars
        twin.finished = self.finished
        twin.grants = self.grants
        twin.effects = self.effects
        twin.dogs = self.dogs
        twin.pets = self.pets
        twin.held = self.held
        twin.rules = self.rules
        own = []
        for walk in self.walks:
            if walk.ended is None:
                walks[walk.number] = walk.copy()
            own.append(walks[walk.number])
        twin.walks = tuple(own)
        return twin
