"""What the dogs on a walker's leashes, and the next one, will bring if they are walked well."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Final

from barkrules.bots.travel import DOGLESS, FASTEST, OWN_PACE

if TYPE_CHECKING:
    from barkrules.bots.goals import Goal
    from barkrules.bots.memory import Experience
    from barkrules.bots.town import Dog, Pet

# Rules of thumb, in dollars.
TREAT: Final = 3.0
USUAL_TIPS: Final = 4.0
"""Plans leave a dog's own tokens out, so that they keep when it gets one."""
_TIPS_TO_COME: Final = 1.0
_REVIEW: Final = 3.0
_FOSTERING: Final = 5.0
_TURN: Final = 1.4
_LEASH_TURN: Final = 1.7
_NEARNESS: Final = 0.1

_STILL_THERE: Final = 0.6
"""The chance that a market dog waits another turn."""
_MOST_PLANNED: Final = 3
"""With more dogs than this, only the one that came first is tried as the next to go home."""


class Errand:
    """A dog to bring home. Its rounds are counted from the start of its walk."""

    def __init__(self, dog: Dog, length: int, treated: tuple[str, ...], pay: float) -> None:
        self.dog = dog
        speed = max(dog.speed, OWN_PACE) if dog.pets[0].id in treated else dog.speed
        self.speed = min(max(speed, 1), FASTEST)
        self.length = length
        self.treated = treated
        self.picky = [pet for pet in dog.pets if (pet.solo or pet.avoids) and pet.id not in treated]
        self.pay = pay
        bonus = USUAL_TIPS + _TIPS_TO_COME + _REVIEW + (_FOSTERING if dog.foster else 0.0)
        self.pay_on_time = pay + bonus


class Load:
    """The errands that are run together, with all that has been worked out for them."""

    def __init__(self, errands: list[Errand], starts: list[int]) -> None:
        self.errands = errands
        self.starts = starts
        speed = FASTEST if errands else DOGLESS
        self.dogs: tuple[Dog, ...] = ()
        self.pets: list[Pet] = []
        for errand in errands:
            speed = min(speed, errand.speed)
            self.dogs += (errand.dog,)
            self.pets += errand.dog.pets
        self.speed = speed
        self.longer: dict[tuple[Dog, int, int, tuple[str, ...]], Load] = {}
        self.shorter: dict[int, Load] = {}
        self.openings: dict[Dog, Opening] = {}
        self.deliveries: dict[int, float] = {}

    def without(self, place: int) -> Load:
        rest = self.shorter.get(place)
        if rest is None:
            rest = self.shorter[place] = Load(
                self.errands[:place] + self.errands[place + 1 :],
                self.starts[:place] + self.starts[place + 1 :],
            )
        return rest


class Opening:
    """A market dog as it would join a load."""

    def __init__(self, errand: Errand, load: Load, turns: dict[str, float]) -> None:
        self.errand = errand
        self.turns = turns
        self.treats = len(errand.treated)
        for walked in load.errands:
            for pet in walked.picky:
                self.treats += pet.objects_to(errand.dog.pets)
        self.collections: dict[int, float] = {}


class Planner:
    """Time costs money here, for each turn and each taken leash: that is what makes it hurry.

    A plan's costs count from the start of the game, so that plans keep from turn to turn.
    """

    def __init__(
        self, experience: Experience, last_round: int, goals: list[Goal], delivered: list[Dog]
    ) -> None:
        self._experience = experience
        self._travel = experience.town.travel
        self._last_round = last_round
        self.goals = goals
        self._delivered = delivered
        self._wants_sets = any(goal.wants_sets for goal in goals)
        self.empty = Load([], [])
        self._errands: dict[tuple[Dog, int, tuple[str, ...], tuple[Dog, ...]], Errand] = {}

    def walking(
        self, load: Load, dog: Dog, start: int, length: int, treated: tuple[str, ...]
    ) -> Load:
        """A load with one more walk."""
        key = dog, start, length, treated
        longer = load.longer.get(key)
        if longer is None:
            errand = self._errand(load, dog, length, treated)
            longer = load.longer[key] = Load([*load.errands, errand], [*load.starts, start])
        return longer

    def opening(self, load: Load, dog: Dog) -> Opening:
        opening = load.openings.get(dog)
        if opening is None:
            treated: tuple[str, ...] = ()
            for pet in dog.pets:
                if pet.objects_to(load.pets):
                    treated += (pet.id,)
            errand = self._errand(load, dog, dog.length, treated)
            turns = self._travel.turns_to(dog.home, load.speed)
            opening = load.openings[dog] = Opening(errand, load, turns)
        return opening

    def _errand(self, load: Load, dog: Dog, length: int, treated: tuple[str, ...]) -> Errand:
        walked = load.dogs if self._wants_sets else ()
        key = dog, length, treated, walked
        errand = self._errands.get(key)
        if errand is None:
            pay = dog.pay + self._experience.perk(dog)
            for goal in self.goals:
                pay += goal.premium(dog, [*self._delivered, *walked])
            errand = self._errands[key] = Errand(dog, length, treated, pay)
        return errand

    def prospects(
        self, load: Load, openings: list[Opening], spaces: list[str], round_: int
    ) -> list[float]:
        """For each space, the worth of the best plan after a Move that ended there in a round."""
        homeward = self.homeward(load, spaces, round_)
        best = homeward.copy()
        for opening in openings:
            table, collections = opening.turns, opening.collections
            for place, space in enumerate(spaces):
                turns = table[space]
                arrival = round_ + int(turns + 0.5)
                worth = collections.get(arrival)
                if worth is None:
                    worth = collections[arrival] = self._collect(load, opening, arrival)
                if worth > best[place]:
                    hoped = homeward[place] + (worth - homeward[place]) * _STILL_THERE**turns
                    if hoped > best[place]:
                        best[place] = hoped
        spent = _TURN * round_ + len(load.errands) * _LEASH_TURN * round_
        return [each + spent for each in best]

    def homeward(self, load: Load, spaces: list[str], round_: int) -> list[float]:
        """The same without another dog, and with its costs from the start of the game."""
        count = len(load.errands)
        best = [self._given_up(count) if count else -_TURN * round_] * len(spaces)
        for first in range(count):
            table = self._travel.turns_to(load.errands[first].dog.home, load.speed)
            known, soon, later = -1, 0.0, 0.0
            for place, space in enumerate(spaces):
                turns = table[space]
                whole = int(turns)
                if whole != known:
                    known = whole
                    soon = self._delivery(load, first, round_ + whole)
                    later = self._delivery(load, first, round_ + whole + 1)
                worth = soon + (turns - whole) * (later - soon) - _NEARNESS * turns
                if worth > best[place]:
                    best[place] = worth
        return best

    def _given_up(self, dogs: int) -> float:
        return -_TURN * (self._last_round + 1) - dogs * _LEASH_TURN * self._last_round

    def _delivery(self, load: Load, first: int, round_: int) -> float:
        key = round_ * len(load.errands) + first
        worth = load.deliveries.get(key)
        if worth is None:
            left = list(range(len(load.errands)))
            worth = self._deliver(load.errands, load.starts, left, first, round_)
            load.deliveries[key] = worth
        return worth

    def _collect(self, load: Load, opening: Opening, round_: int) -> float:
        errands, starts = [*load.errands, opening.errand], [*load.starts, round_]
        tour = self._tour(errands, starts, list(range(len(errands))), opening.errand.dog, round_)
        return tour + _LEASH_TURN * round_ - TREAT * opening.treats

    def _deliver(
        self, errands: list[Errand], starts: list[int], left: list[int], first: int, round_: int
    ) -> float:
        """Bring one dog home in a round, or once it is ready, and then the others that are left."""
        errand = errands[first]
        ready = starts[first] + errand.length
        if round_ < ready:
            round_ = ready
        if round_ > self._last_round:
            return self._given_up(len(left))
        worth = payment(errand, starts[first], round_) - _LEASH_TURN * round_
        if len(left) == 1:
            return worth - _TURN * round_
        rest = left.copy()
        rest.remove(first)
        return worth + self._tour(errands, starts, rest, errand.dog, round_)

    def _tour(
        self, errands: list[Errand], starts: list[int], left: list[int], at: Dog, round_: int
    ) -> float:
        """The best order for the dogs that are left, from the home of another."""
        speed = FASTEST
        for place in left:
            if errands[place].speed < speed:
                speed = errands[place].speed
        best = -inf
        for place in left if len(left) <= _MOST_PLANNED else left[:1]:
            arrival = round_ + self._travel.turns_between(at.home, errands[place].dog.home, speed)
            worth = self._deliver(errands, starts, left, place, arrival)
            if worth > best:
                best = worth
        return best


def payment(errand: Errand, start: int, round_: int) -> float:
    return errand.pay_on_time if round_ < start + 2 * errand.length else errand.pay
