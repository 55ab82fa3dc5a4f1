"""What a position is worth to one seat, in dollars."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from barkrules.bots.memory import TOKEN, Experience, Lesson, Memory
from barkrules.bots.plans import TREAT, USUAL_TIPS, Load, Opening, Planner, payment

if TYPE_CHECKING:
    from barkrules import Score, View, WalkerView
    from barkrules.bots.seat import Seat
    from barkrules.bots.town import Dog

# Rules of thumb, in dollars.
_SIP: Final = 1.8
_STAR: Final = 2.3
_STAR_A_ROUND: Final = 0.6
_ABILITY: Final = 2.5
_FAIR_PRICE: Final = 6
"""The most that one ability is trusted to earn back."""

_USEFUL_SIPS: Final = 2
_USEFUL_TREATS: Final = 1
_ROUNDS_TO_USE_UP: Final = 7
_EFFORT: Final = 1.6
"""How much more a goal brings to a walker who works towards it."""
_ROUNDS_SHUNNED: Final = 3
_EVENING: Final = 2
"""How many rounds may be left for the day to count as nearly over."""

# The signs of a position that an action may depend on. Above them are the pets' open wishes.
_WITH_DOGS: Final = 1
_WITHOUT_DOGS: Final = 2
_UNPOOPED: Final = 4
_UNPHOTOGRAPHED: Final = 8
_HAS_TIP: Final = 16
_HAS_STAR: Final = 32
_IS_EVENING: Final = 64
_FIRST_WISH: Final = 128


class Appraiser:
    """Makes the positions of one seat in one game, which share their plans."""

    def __init__(self, experience: Experience, memory: Memory) -> None:
        self.experience = experience
        self.memory = memory
        self._planners: dict[tuple[int, tuple[str | None, ...], tuple[str, ...]], Planner] = {}

    def twin(self) -> Appraiser:
        twin = Appraiser(self.experience, self.memory.copy())
        twin._planners = self._planners
        return twin

    def planner(self, last_round: int, walker: WalkerView) -> Planner:
        experience = self.experience
        goals = [experience.goal(goal) for goal in walker.goals if goal]
        delivered: tuple[str, ...] = ()
        for goal in goals:
            if goal.wants_sets:
                delivered = tuple([walk.dog for walk in walker.finished])
        key = last_round, walker.goals, delivered
        planner = self._planners.get(key)
        if planner is None:
            dogs = [experience.town.dogs[dog] for dog in delivered]
            planner = self._planners[key] = Planner(experience, last_round, goals, dogs)
        return planner

    def room(self, seat: Seat, stars: int) -> tuple[int, int]:
        """How many dog cards and how many pets fit. It is asked again with each star."""
        rooms = self.memory.rooms
        if stars not in rooms:
            leashes, slots = seat.explain("action.leashes"), seat.explain("action.slots")
            assert isinstance(leashes.value, int)
            assert isinstance(slots.value, int)
            rooms[stars] = leashes.value, slots.value
        return rooms[stars]


class Position:
    """A seat's view, boiled down to what plans need."""

    def __init__(self, seat: Seat, appraiser: Appraiser) -> None:
        self._seat = seat
        self._town = town = appraiser.experience.town
        self._memory = appraiser.memory
        view, me = seat.view(), seat.number
        walker = view.walkers[me]
        self.view: View = view
        self.walker: WalkerView = walker
        self._treats: int = walker.treats
        self._coffee: int = walker.coffee
        self._planner = appraiser.planner(view.last_round, walker)
        self._leashes, self._slots = appraiser.room(seat, walker.stars)
        players, turn, first = len(view.walkers), view.turn, view.first
        has_played = turn is not None and (turn - first) % players > (me - first) % players
        self.round: int = max(1, view.round + has_played)
        """The round of the seat's present or next turn."""
        self._left: int = max(0, view.last_round - self.round)
        self.signs = (
            (_WITH_DOGS if walker.walks else _WITHOUT_DOGS)
            | (_HAS_TIP if walker.tips else 0)
            | (_HAS_STAR if walker.stars else 0)
            | (_IS_EVENING if self._left <= _EVENING else 0)
        )
        self._walks: list[tuple[Dog, int, int, tuple[str, ...]]] = []
        self._tips = 0.0
        """What the tokens on its dogs will bring, beyond what plans count on."""
        self._read_walks()
        self._load = self._load_after(0)
        self._market = [town.dogs[dog] for dog in view.market]
        self._own_openings = self._openings(self._load, self._treats)

    def _read_walks(self) -> None:
        for walk in self.walker.walks:
            dog, tokens = self._town.dogs[walk.dog], 0
            treated: tuple[str, ...] = ()
            for place, pet in enumerate(walk.pets):
                lacks = (
                    (0 if pet.pooped else _UNPOOPED)
                    | (0 if pet.photographed else _UNPHOTOGRAPHED)
                    | (0 if pet.happy else _FIRST_WISH * dog.pets[place].wish)
                )
                self.signs |= lacks
                tokens += 3 - lacks.bit_count()
                if pet.treated:
                    treated += (pet.id,)
            self._walks.append((dog, self.round - walk.age, walk.length, treated))
            if not walk.late and walk.length - walk.age <= self._left:
                self._tips += TOKEN * tokens - USUAL_TIPS

    def _load_after(self, slides: int) -> Load:
        load = self._planner.empty
        for dog, start, length, treated in self._walks:
            load = self._planner.walking(load, dog, start - slides, length, treated)
        return load

    def worth(self) -> float:
        """The score to expect, but for an amount that depends on the round alone."""
        view, space = self.view, self.walker.space
        if view.over:
            return float(self._seat.score().total)
        if space is None:
            # Set-up has yet to place the walker, who is likely to start near the dogs.
            homes = self._town.spaces_of
            near = [each.dog.home for each in self._load.errands if each.dog.home in homes]
            space = homes[[*near, *homes][0]][0]
        has_moved = view.turn == self._seat.number and view.phase in ("action", "track")
        moved = self.round if has_moved else self.round - 1
        plan = self._planner.prospects(self._load, self._own_openings, [space], moved)[0]
        return self.banked() + plan

    def banked(self) -> float:
        """The score, with what supplies, stars and goals are likely to add to it."""
        return self._earned() + self._supplies(self._treats, self._coffee)

    def _earned(self) -> float:
        hopes = self.walker.stars * (_STAR + _STAR_A_ROUND * self._left)
        for goal in self._planner.goals:
            growth = goal.growth * (_EFFORT if goal.rate > 0 else 1.0)
            hopes += growth * self._left / max(1, self.view.last_round)
        score = self._seat.score()
        if self._town.hands:
            hopes += self._abilities(score)
        return score.total + self._tips + hopes

    def _abilities(self, score: Score) -> float:
        """No trial shows what they bring later. Each is trusted to pay for itself in half a day.

        A bot that saw only the price would leave them all, and no study could judge them.
        """
        town, count = self._town, 0
        for pile in self.view.variables:
            if pile.id in town.hands and pile.owner == self._seat.number:
                cards = pile.value if isinstance(pile.value, tuple) else ()
                count += len([card for card in cards if town.is_ability(card)])
        owed = -sum([dollars for dollars in score.lines.values() if dollars < 0])
        worth = count * _ABILITY + min(owed, count * _FAIR_PRICE)
        return worth * min(1.0, 2 * self._left / max(1, self.view.last_round))

    def _supplies(self, treats: int, coffee: int) -> float:
        worth = _SIP * min(coffee, _USEFUL_SIPS) + TREAT * min(treats, _USEFUL_TREATS)
        return worth * min(self._left, _ROUNDS_TO_USE_UP) / _ROUNDS_TO_USE_UP

    def lesson(self, without: Position) -> Lesson:
        """What an action did, by which this position differs from one without it."""
        mine, other = self.walker, without.walker
        ages = {walk.number: walk.age for walk in other.walks}
        slid = [walk.age - ages[walk.number] for walk in mine.walks if walk.number in ages]
        slides = max(slid, default=0)
        treats, coffee = mine.treats - other.treats, mine.coffee - other.coffee
        if slides:
            return Lesson(self._earned() - without._earned(), treats, coffee, slides)
        dollars = self.worth() - without.worth() - without.gain(Lesson(0.0, treats, coffee))
        return Lesson(dollars, treats, coffee)

    def gain(self, lesson: Lesson) -> float:
        """What an action is worth now, apart from the tokens that it slides."""
        if not (lesson.treats or lesson.coffee):
            return lesson.dollars
        after = self._supplies(self._treats + lesson.treats, self._coffee + lesson.coffee)
        return lesson.dollars + after - self._supplies(self._treats, self._coffee)

    def can_pay(self, lesson: Lesson) -> bool:
        return self._treats + lesson.treats >= 0 and self._coffee + lesson.coffee >= 0

    def expected(self, neighborhood: str) -> list[str]:
        """The dogs and the action cards on which an action can probably be spent somewhere."""
        needs, load, cards = self._memory.needs, self._load, []
        for place, errand in enumerate(load.errands):
            if errand.dog.home == neighborhood and load.starts[place] + errand.length <= self.round:
                cards.append(errand.dog.id)
        for opening in self._own_openings:
            if opening.errand.dog.home == neighborhood:
                cards.append(opening.errand.dog.id)
        for action in self._town.shops[neighborhood]:
            if not needs.get(action, -1) & ~self.signs:
                cards.append(action)
        return cards

    def leash_of(self, card: str) -> int | None:
        """Which of this walker's walks is a dog's."""
        for place, errand in enumerate(self._load.errands):
            if errand.dog.id == card:
                return place
        return None

    def prospects(self, spaces: list[str]) -> list[float]:
        """What is still to earn if this turn ends on each space."""
        return self._planner.prospects(self._load, self._own_openings, spaces, self.round)

    def starts(self, spaces: list[str]) -> list[float]:
        """The same if the next turn begins there."""
        return self._planner.prospects(self._load, self._own_openings, spaces, self.round - 1)

    def time_gained(self, space: str, slides: int) -> float:
        """What it is worth on a space to have the dogs ready some rounds sooner."""
        sooner = self._planner.homeward(self._load_after(slides), [space], self.round)
        return sooner[0] - self._planner.homeward(self._load, [space], self.round)[0]

    def prospects_after(self, dog: Dog, spaces: list[str]) -> list[float]:
        """What is still to earn with a dog's pick-up or drop-off, that included."""
        load, place = self._load, self.leash_of(dog.id)
        if place is not None:
            paid = payment(load.errands[place], load.starts[place], self.round)
            return self._plan(load.without(place), self._treats, spaces, paid)
        opening = self._planner.opening(load, dog)
        load = self._planner.walking(load, dog, self.round, dog.length, opening.errand.treated)
        return self._plan(load, self._treats - opening.treats, spaces, -TREAT * opening.treats)

    def _plan(self, load: Load, treats: int, spaces: list[str], gain: float) -> list[float]:
        plans = self._planner.prospects(load, self._openings(load, treats), spaces, self.round)
        return [gain + worth for worth in plans]

    def _openings(self, load: Load, treats: int) -> list[Opening]:
        openings: list[Opening] = []
        if len(load.errands) >= self._leashes:
            return openings
        newest = load.errands[-1].dog if load.errands else None
        refusals, slots = self._memory.refusals, self._slots - len(load.pets)
        for dog in self._market:
            is_shunned = dog.id in refusals and self.round <= refusals[dog.id] + _ROUNDS_SHUNNED
            if dog is not newest and not is_shunned and len(dog.pets) <= slots:
                opening = self._planner.opening(load, dog)
                if opening.treats <= treats:
                    openings.append(opening)
        return openings
