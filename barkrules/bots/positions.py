"""What a position is worth to one seat, in dollars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from barkrules.bots.plans import TOKEN, TREAT, Load, Opening, Planner

if TYPE_CHECKING:
    from barkrules import Option
    from barkrules.bots.seat import Seat

# Rules of thumb, in dollars.
SIP = 2.2
_STAR = 2.0
_STAR_A_ROUND = 0.4

_USEFUL_SIPS, _USEFUL_TREATS = 3, 1
_ROUNDS_TO_USE_UP = 5


class Lesson(NamedTuple):
    """What an action did when it was tried. One that never was is taken to give a token."""

    dollars: float = TOKEN
    treats: int = 0
    coffee: int = 0
    slides: int = 0


class Appraiser:
    """Makes the positions of one seat in one game, which share their plans."""

    def __init__(self) -> None:
        self._planners: dict[int, Planner] = {}
        self._room: dict[int, tuple[int, int]] = {}

    def position(self, seat: Seat) -> Position:
        return Position(seat, self)

    def planner(self, seat: Seat, last_round: int) -> Planner:
        if last_round not in self._planners:
            self._planners[last_round] = Planner(seat.rules, last_round)
        return self._planners[last_round]

    def room(self, seat: Seat, stars: int) -> tuple[int, int]:
        """How many dog cards and how many pets fit. It is asked again with each star."""
        if stars not in self._room:
            leashes, slots = (
                seat.explain("action.leashes").value,
                seat.explain("action.slots").value,
            )
            assert isinstance(leashes, int)
            assert isinstance(slots, int)
            self._room[stars] = leashes, slots
        return self._room[stars]


class Position:
    """A seat's view, boiled down to what plans need."""

    def __init__(self, seat: Seat, appraiser: Appraiser) -> None:
        self._seat = seat
        self._dogs = seat.rules.dogs
        self.view = view = seat.view()
        self.walker = walker = view.walkers[seat.number]
        self._planner = planner = appraiser.planner(seat, view.last_round)
        self._leashes, self._slots = appraiser.room(seat, walker.stars)
        players = len(view.walkers)
        has_played = view.turn is not None and (
            (view.turn - view.first) % players > (seat.number - view.first) % players
        )
        self._round = max(1, view.round + has_played)
        """The round of the seat's present or next turn."""
        self._left = max(0, view.last_round - self._round)
        self._load = tuple([planner.walked(walk, self._round) for walk in walker.walks])

    def worth(self) -> float:
        """The score to expect, but for an amount that depends on the round alone."""
        view, space = self.view, self.walker.space
        if view.over:
            return self._seat.score().total
        if space is None:
            # Set-up has yet to place the walker, who is likely to start near the dogs.
            homes = self._seat.rules.board.neighborhoods
            near = [each.dog.home for each in self._load if each.dog.home in homes]
            space = homes[(*near, *homes)[0]].spaces[0]
        has_moved = view.turn == self._seat.number and view.phase in ("action", "track")
        moved = self._round if has_moved else self._round - 1
        openings = self._openings(self._load, self.walker.treats)
        return self.banked() + self._planner.prospects(self._load, openings, [space], moved)[0]

    def banked(self) -> float:
        """The score, with what supplies and stars are likely to add to it."""
        return self._earned() + self._supplies(self.walker.treats, self.walker.coffee)

    def _earned(self) -> float:
        return self._seat.score().total + self.walker.stars * (_STAR + _STAR_A_ROUND * self._left)

    def _supplies(self, treats: int, coffee: int) -> float:
        worth = SIP * min(coffee, _USEFUL_SIPS) + TREAT * min(treats, _USEFUL_TREATS)
        return worth * min(1, self._left / _ROUNDS_TO_USE_UP)

    def lesson(self, without: Position) -> Lesson:
        """What an action did, by which this position differs from one without it."""
        mine, other = self.walker, without.walker
        ages = {walk.number: walk.age for walk in other.walks}
        slid = [walk.age - ages[walk.number] for walk in mine.walks if walk.number in ages]
        slides = max(slid, default=0)
        treats, coffee = mine.treats - other.treats, mine.coffee - other.coffee
        if slides:
            return Lesson(self._earned() - without._earned(), treats, coffee, slides)
        supplies = Lesson(0, treats, coffee)
        dollars = self.worth() - without.worth() - without.gain(supplies)
        return supplies._replace(dollars=dollars)

    def gain(self, lesson: Lesson) -> float:
        """What an action is worth now, apart from the tokens that it slides."""
        if not (lesson.treats or lesson.coffee):
            return lesson.dollars
        treats, coffee = self.walker.treats, self.walker.coffee
        after = self._supplies(treats + lesson.treats, coffee + lesson.coffee)
        return lesson.dollars + after - self._supplies(treats, coffee)

    def prospects(self, spaces: Sequence[str], slides: int = 0) -> list[float]:
        """What is still to earn if this turn ends on each space, after some extra slides."""
        load = self._load
        if slides:
            walked, earlier = self._planner.walked, self._round - slides
            load = tuple([walked(walk, earlier) for walk in self.walker.walks])
        return self._plan(load, self.walker.treats, spaces)

    def prospects_after(self, deed: Option, spaces: Sequence[str]) -> list[float]:
        """The same with a pick-up or a drop-off, and what that brings."""
        load, treats = self._load, self.walker.treats - len(deed.pets)
        if deed.kind == "pick_up":
            gain = -TREAT * len(deed.pets)
            load += (self._planner.fresh(self._dogs[deed.card or ""], self._round, deed.pets),)
        else:
            going = [errand for errand in load if errand.dog.id == deed.card]
            gain = sum([errand.payment(self._round) for errand in going])
            load = tuple([errand for errand in load if errand not in going])
        return [gain + worth for worth in self._plan(load, treats, spaces)]

    def _plan(self, load: Load, treats: int, spaces: Sequence[str]) -> list[float]:
        return self._planner.prospects(load, self._openings(load, treats), spaces, self._round)

    def _openings(self, load: Load, treats: int) -> list[Opening]:
        if len(load) >= self._leashes:
            return []
        slots, openings = self._slots - sum([len(errand.dog.pets) for errand in load]), []
        for id_ in self.view.market:
            dog = self._dogs[id_]
            if len(dog.pets) <= slots and not (load and load[-1].dog is dog):
                needed = self._planner.treats_for(load, dog)
                if needed <= treats:
                    openings.append((dog, needed))
        return openings
