"""What a position is worth to one seat, in dollars."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from barkrules.bots.plans import TREAT, Load, Opening, Planner

if TYPE_CHECKING:
    from barkrules import Option
    from barkrules.bots.seat import Seat

# Rules of thumb, in dollars.
SIP = 2.2
_STAR = 2.0
_STAR_A_ROUND = 0.4
_USEFUL_SIPS, _USEFUL_TREATS = 3, 1
_ROUNDS_TO_USE_UP = 5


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
                seat.explain(hook).value for hook in ("action.leashes", "action.slots")
            )
            assert isinstance(leashes, int)
            assert isinstance(slots, int)
            self._room[stars] = leashes, slots
        return self._room[stars]


class Position:
    """A seat's view, boiled down to what plans need."""

    def __init__(self, seat: Seat, appraiser: Appraiser) -> None:
        self._seat = seat
        self.view = view = seat.view()
        self.walker = walker = view.walkers[seat.number]
        self._planner = planner = appraiser.planner(seat, view.last_round)
        self._leashes, self._slots = appraiser.room(seat, walker.stars)
        players = len(view.walkers)
        has_played = view.turn is not None and (
            (view.turn - view.first) % players > (seat.number - view.first) % players
        )
        self.round = max(1, view.round + has_played)
        """The round of the seat's present or next turn."""
        self._has_moved = view.turn == seat.number and view.phase in ("action", "track")
        self._load = tuple([planner.walked(walk, self.round) for walk in walker.walks])

    def worth(self) -> float:
        """The score to expect, but for an amount that depends on the round alone."""
        if self.view.over:
            return self._seat.score().total
        space = self.walker.space
        if space is None:
            # Set-up has yet to place the walker, who is likely to start near the dogs.
            homes = self._seat.rules.board.neighborhoods
            near = [each.dog.home for each in self._load if each.dog.home in homes]
            space = homes[(*near, *homes)[0]].spaces[0]
        openings = self._openings(self._load, self.walker.treats)
        moved = self.round if self._has_moved else self.round - 1
        return self.banked() + self._planner.prospects(self._load, openings, [space], moved)[0]

    def banked(self) -> float:
        """The score, with what supplies and stars are likely to add to it."""
        walker, left = self.walker, max(0, self.view.last_round - self.round)
        supplies = SIP * min(walker.coffee, _USEFUL_SIPS)
        supplies += TREAT * min(walker.treats, _USEFUL_TREATS) + 0.1 * walker.treats
        return (
            self._seat.score().total
            + supplies * min(1, left / _ROUNDS_TO_USE_UP)
            + walker.stars * (_STAR + _STAR_A_ROUND * left)
        )

    def prospects(self, spaces: Sequence[str], deed: Option | None = None) -> list[float]:
        """What is still to earn after a Move to each space, and a pick-up or drop-off there."""
        planner, load, treats, gain = self._planner, self._load, self.walker.treats, 0.0
        if deed and deed.kind == "pick_up":
            load += (planner.fresh(self._seat.rules.dogs[deed.card or ""], self.round, deed.pets),)
            treats, gain = treats - len(deed.pets), -TREAT * len(deed.pets)
        elif deed:
            gain = sum(planner.payment(e, self.round) for e in load if e.dog.id == deed.card)
            load = tuple([errand for errand in load if errand.dog.id != deed.card])
        openings = self._openings(load, treats)
        return [gain + worth for worth in planner.prospects(load, openings, spaces, self.round)]

    def _openings(self, load: Load, treats: int) -> list[Opening]:
        if len(load) >= self._leashes:
            return []
        dogs, walked = self._seat.rules.dogs, [errand.dog.id for errand in load]
        slots = self._slots - sum([len(errand.dog.pets) for errand in load])
        market = [dogs[id_] for id_ in self.view.market if id_ not in walked]
        openings = [self._planner.opening(load, dog) for dog in market if len(dog.pets) <= slots]
        return [opening for opening in openings if opening.treats <= treats]
