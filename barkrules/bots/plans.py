"""What the dogs on a walker's leashes, and the next one, will bring if they are walked well."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from barkrules.bots.travel import DOGLESS, FASTEST, OWN_PACE, travel_on

if TYPE_CHECKING:
    from barkrules import DogInfo, PetInfo, Ruleset, WalkView

# Rules of thumb, in dollars.
TOKEN = 2.0
TREAT = 2.5
_TOKENS_TO_COME = 1.0
_REVIEW = 3.0
_FOSTERING = 5.0
_TURN = 1.0
_LEASH_TURN = 1.2
_NEARNESS = 0.1

_STILL_THERE = 0.6
"""The chance that a market dog waits another turn."""
_SHORTEST_WALK = 3
_MOST_PLANNED = 4
"""With more dogs than this, only the most urgent few are tried as the next to go home."""


@dataclass(frozen=True, slots=True, eq=False)
class Errand:
    """A dog to bring home."""

    dog: DogInfo
    speed: int
    picky: tuple[PetInfo, ...]
    ready: int
    """The first round in which it may go home."""
    due: int
    """The last round in which it is on time."""
    bonus: float
    """What being on time adds to its pay."""

    def payment(self, round_: int) -> float:
        return self.dog.pay + (self.bonus if round_ <= self.due else 0)


Load: TypeAlias = tuple[Errand, ...]
Opening: TypeAlias = "tuple[DogInfo, int]"
"""A market dog that could join, and the treats that it takes."""


class Planner:
    """Time costs money here, for each turn and each taken leash: that is what makes it hurry.

    A plan's costs count from the start of the game, so that plans keep from turn to turn.
    """

    def __init__(self, rules: Ruleset, last_round: int) -> None:
        self._dogs = rules.dogs
        self._travel = travel_on(rules)
        self.last_round = last_round
        self._errands: dict[tuple[object, ...], Errand] = {}
        self._objections: dict[tuple[Load, str], int] = {}
        self._deliveries: dict[tuple[Load, Errand, int], float] = {}
        self._collections: dict[tuple[Load, str, int], float] = {}

    def walked(self, walk: WalkView, round_: int) -> Errand:
        """A walk as it stands before its token slides in a round."""
        tokens = sum([pet.pooped + pet.photographed + pet.happy for pet in walk.pets])
        treated = tuple([pet.id for pet in walk.pets if pet.treated])
        return self._errand(walk.dog, round_ - walk.age, walk.length, tokens, treated)

    def fresh(self, dog: DogInfo, round_: int, treated: tuple[str, ...] = ()) -> Errand:
        """A dog that is picked up in a round."""
        return self._errand(dog.id, round_, dog.length, 0, treated)

    def _errand(
        self, id_: str, start: int, length: int, tokens: int, treated: tuple[str, ...]
    ) -> Errand:
        key = id_, start, length, tokens, treated
        errand = self._errands.get(key)
        if errand is None:
            dog = self._dogs[id_]
            speed = max(dog.speed, OWN_PACE) if dog.pets[0].id in treated else dog.speed
            picky = [pet for pet in dog.pets if (pet.solo or pet.avoids) and pet.id not in treated]
            errand = self._errands[key] = Errand(
                dog=dog,
                speed=min(max(speed, 1), FASTEST),
                picky=tuple(picky),
                ready=start + length,
                due=start + 2 * length - 1,
                bonus=TOKEN * tokens + _TOKENS_TO_COME + _REVIEW + _FOSTERING * dog.foster,
            )
        return errand

    def treats_for(self, load: Load, dog: DogInfo) -> int:
        """How many pets would object if a dog joined."""
        treats = self._objections.get((load, dog.id)) if load else 0
        if treats is None:
            walked = [pet for errand in load for pet in errand.dog.pets]
            picky = [pet for errand in load for pet in errand.picky]
            treats = _objecting(dog.pets, walked) + _objecting(picky, dog.pets)
            self._objections[load, dog.id] = treats
        return treats

    def prospects(
        self, load: Load, openings: Sequence[Opening], spaces: Sequence[str], round_: int
    ) -> list[float]:
        """For each space, the worth of the best plan after a Move that ended there in a round."""
        speed = _speed(load)
        homeward = [self._given_up(load) if load else -_TURN * round_] * len(spaces)
        for errand in load:
            table = self._travel.turns_to(errand.dog.home, speed)
            by_turns: dict[float, float] = {}
            for place, space in enumerate(spaces):
                turns = table[space]
                worth = by_turns.get(turns)
                if worth is None:
                    whole = int(turns)
                    soon = self._deliver(load, errand, round_ + whole)
                    later = self._deliver(load, errand, round_ + whole + 1)
                    worth = soon + (turns - whole) * (later - soon) - _NEARNESS * turns
                    by_turns[turns] = worth
                if worth > homeward[place]:
                    homeward[place] = worth
        best = homeward.copy()
        for dog, treats in openings:
            table = self._travel.turns_to(dog.home, speed)
            by_turns = {}
            for place, space in enumerate(spaces):
                turns = table[space]
                worth = by_turns.get(turns)
                if worth is None:
                    worth = self._collect(load, dog, round_ + round(turns)) - TREAT * treats
                    by_turns[turns] = worth
                worth = homeward[place] + (worth - homeward[place]) * _STILL_THERE**turns
                if worth > best[place]:
                    best[place] = worth
        spent = _TURN * round_ + len(load) * self._leash_cost(round_)
        return [worth + spent for worth in best]

    def _leash_cost(self, round_: int) -> float:
        """Near the end no other walk would fit, so a taken leash costs nothing more."""
        return _LEASH_TURN * min(round_, self.last_round - _SHORTEST_WALK)

    def _given_up(self, load: Load) -> float:
        return -_TURN * (self.last_round + 1) - len(load) * self._leash_cost(self.last_round)

    def _collect(self, load: Load, dog: DogInfo, round_: int) -> float:
        key = load, dog.id, round_
        worth = self._collections.get(key)
        if worth is None:
            tour = self._tour((*load, self.fresh(dog, round_)), dog.home, round_)
            worth = self._collections[key] = tour + self._leash_cost(round_)
        return worth

    def _deliver(self, load: Load, errand: Errand, round_: int) -> float:
        """Bring one dog home in a round, or once it is ready, and then the others."""
        if round_ < errand.ready:
            round_ = errand.ready
        if round_ > self.last_round:
            return self._given_up(load)
        key = load, errand, round_
        worth = self._deliveries.get(key)
        if worth is None:
            rest = tuple([other for other in load if other is not errand])
            worth = errand.payment(round_) - self._leash_cost(round_)
            worth = self._deliveries[key] = worth + self._tour(rest, errand.dog.home, round_)
        return worth

    def _tour(self, load: Load, start: str, round_: int) -> float:
        if not load:
            return -_TURN * round_
        speed, between = _speed(load), self._travel.turns_between
        firsts = load if len(load) <= _MOST_PLANNED else [min(load, key=lambda each: each.due)]
        return max(
            [
                self._deliver(load, errand, round_ + between(start, errand.dog.home, speed))
                for errand in firsts
            ]
        )


def _speed(load: Load) -> int:
    return min([errand.speed for errand in load]) if load else DOGLESS


def _objecting(pets: Sequence[PetInfo], company: Sequence[PetInfo]) -> int:
    sizes = {other.size for other in company}
    return sum([pet.solo or not sizes.isdisjoint(pet.avoids) for pet in pets])
