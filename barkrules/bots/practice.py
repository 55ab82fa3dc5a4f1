"""The games in which the greedy bot gets to know a ruleset. They are fixed, so none can sway it."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache, partial
from math import isclose
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Final, NamedTuple

from barkrules import BarkError
from barkrules.bots.memory import Experience, Lesson, Memory
from barkrules.bots.mind import Mind, Rating, Stop, worth_of
from barkrules.bots.perks import perk_of
from barkrules.bots.positions import Appraiser, Position
from barkrules.bots.seat import Seat
from barkrules.bots.town import Town
from barkrules.bots.trials import Trials, options_after, phase_of

if TYPE_CHECKING:
    from barkrules import Game, Option, Ruleset

_PUPILS: Final = 12
_DEALS: Final = 20
"""How often the secret goals are dealt afresh in one position, to see what each would pay."""
_SEVERAL: Final = 2
_OFTEN: Final = 12
_SURE: Final = 0.9
"""An action that is open less often than this when it seems so is checked before a Move."""


class Question(NamedTuple):
    """One that a pupil has answered."""

    key: str
    ratings: list[Rating]
    answer: Option
    goals: tuple[str | None, ...]
    taken: frozenset[str | None]
    """The cards that the pupil had chosen before."""


class Pupil(Mind):
    """Asks the rules what is on offer at the end of every Move, and notes it."""

    def __init__(self, appraiser: Appraiser, random: Random, practice: Practice) -> None:
        super().__init__(appraiser, random)
        self._practice = practice

    def actions_at(self, trials: Trials, position: Position, stop: Stop) -> list[str]:
        cards = self.town.actions_among(options_after(trials.game(), stop.options[0]))
        sightings, needs = self._practice.sightings, self.memory.needs
        for action in self.town.shops[stop.neighborhood]:
            sightings[action][position.signs, action in cards] += 1
            if action in cards:
                needs[action] = needs.get(action, -1) & position.signs
        for card in position.expected(stop.neighborhood):
            if card in self.town.dogs:
                sightings[self.doubt_about(position, card)][0, card in cards] += 1
        return cards


class Practice:
    def __init__(self, town: Town, players: int) -> None:
        self._town, self._players = town, players
        self._experience = Experience(town)
        self._memories: list[Memory] = []
        self._pay: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        """What each goal paid, by the time of day."""
        self._questions: list[Question] = []
        self._learnt = Experience(town, partial(perk_of, town, players))
        self.sightings: defaultdict[str, Counter[tuple[int, bool]]] = defaultdict(Counter)
        """For each action, how often it was open or shut under each set of signs."""

    def play(self, seed: int) -> None:
        game = self._town.rules.new_game(self._players, seed)
        seats = [Seat(game, number) for number in range(self._players)]
        appraisers = [Appraiser(self._experience, Memory()) for _ in seats]
        pupils = [Pupil(each, Random(seed), self) for each in appraisers]
        self._memories += [pupil.memory for pupil in pupils]
        last_round, round_, last = game.view(None).last_round, 0, game
        taken: list[frozenset[str | None]] = [frozenset() for _ in seats]
        while game.seat is not None:
            if game.round != round_:
                round_ = game.round
                if round_ == 2 * last_round // 3 or (round_ == 1 and not seed):
                    self._deal_goals(game, "morning" if round_ == 1 else "noon")
            if round_ >= last_round:
                last = game.copy()
            pupil, seat, options = pupils[game.seat], seats[game.seat], game.options
            if len(options) > 1 and phase_of(options) == "choice":
                ratings = pupil.rate(seat, options)
                option = pupil.settle_on(max(ratings, key=worth_of))
                goals, earlier = seat.view().walkers[seat.number].goals, taken[seat.number]
                self._questions.append(Question(game.prompt.key, ratings, option, goals, earlier))
                taken[seat.number] |= {option.card}
            else:
                option = pupil.choose(seat, options)
            game.play(option)
        self._deal_goals(last, "evening")

    def _deal_goals(self, game: Game, time: str) -> None:
        """A spectator's sample gives every walker other goals, but the same day behind them."""
        seen: set[tuple[int, str]] = set()
        for seed in range(_DEALS):
            sample = game.sample(None, seed)
            for score in sample.scores():
                walker = sample.view(score.seat).walkers[score.seat]
                names = {goal: self._town.rules.name(goal) for goal in walker.goals if goal}
                for goal, name in names.items():
                    if (score.seat, goal) not in seen:
                        seen.add((score.seat, goal))
                        # Copies of a goal share a line of the score.
                        paid = score.lines.get(name, 0) // list(names.values()).count(name)
                        dogs = [self._town.dogs[walk.dog] for walk in walker.finished]
                        self._learnt.records.setdefault(goal, []).append((dogs, paid))
                        self._pay[goal, time].append(paid)

    def summed_up(self) -> Experience:
        learnt = self._learnt
        learnt.offered = self._offered()
        for goal in learnt.records:
            morning, evening = (self._pay[goal, time] or [0] for time in ("morning", "evening"))
            learnt.growths[goal] = fmean(evening) - fmean(morning)
        learnt.welcome, learnt.alike = self._welcome(), self._alike()
        memory = learnt.memory
        lessons: defaultdict[str, list[Lesson]] = defaultdict(list)
        rooms: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        for pupil in self._memories:
            memory.extras.update(pupil.extras)
            for action, lesson in pupil.lessons.items():
                lessons[action].append(lesson)
            for action, needs in pupil.needs.items():
                memory.needs[action] = memory.needs.get(action, -1) & needs
            for stars, room in pupil.rooms.items():
                rooms[stars].add(room)
        for action, each in lessons.items():
            memory.lessons[action] = sorted(each, key=_order)[len(each) // 2]
        if all(len(found) == 1 for found in rooms.values()):
            memory.rooms = {stars: min(found) for stars, found in rooms.items()}
        memory.doubts = {
            action
            for action, sightings in self.sightings.items()
            if not _is_sure(sightings, memory.needs.get(action, 0))
        }
        return learnt

    def _offered(self) -> dict[str, float]:
        """Cards from a deck are left out, as they do not come again."""
        asked: defaultdict[str, list[Question]] = defaultdict(list)
        offers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for question in self._questions:
            asked[question.key].append(question)
            for card in {rating.option.card for rating in question.ratings} - question.taken:
                if card and self._town.rules.cards[card].deck is None:
                    offers[card][question.key] += 1
        return {
            card: counts.total()
            / sum(card not in each.taken for key in counts for each in asked[key])
            for card, counts in offers.items()
        }

    def _alike(self) -> set[str]:
        ties: defaultdict[str, list[bool]] = defaultdict(list)
        for question in self._questions:
            cards = {each.option.card: each.worth for each in question.ratings if each.option.card}
            if len(cards) < 2:
                continue
            is_tie = isclose(min(cards.values()), max(cards.values()))
            # Under any other goal, it may be the goal that tells them apart.
            if is_tie or self._learnt.count_only_dogs(question.goals):
                for card in cards:
                    ties[card].append(is_tie)
        alike = {card for card, each in ties.items() if len(each) >= _SEVERAL and all(each)}
        return alike & self._learnt.offered.keys()

    def _welcome(self) -> set[str]:
        passes: defaultdict[str, list[bool]] = defaultdict(list)
        for key, ratings, answer, goals, _ in self._questions:
            if ratings[-1].option.kind == "decline" and not self._learnt.can_be_spoilt(goals):
                passes[key].append(answer.kind == "decline")
        return {key for key, each in passes.items() if len(each) >= _OFTEN and not any(each)}


def _order(lesson: Lesson) -> tuple[float, int, int, int]:
    return lesson.dollars, lesson.treats, lesson.coffee, lesson.slides


def _is_sure(sightings: Counter[tuple[int, bool]], needs: int) -> bool:
    outcomes: Counter[bool] = Counter()
    for (signs, was_open), count in sightings.items():
        if not needs & ~signs:
            outcomes[was_open] += count
    return outcomes[True] >= _SURE * outcomes.total()


@lru_cache(maxsize=4)
def _town_of(rules: Ruleset) -> Town:
    return Town(rules)


@lru_cache(maxsize=10)
def experience_of(rules: Ruleset, players: int) -> Experience:
    """What a few games at a table of this size teach."""
    practice = Practice(_town_of(rules), players)
    for seed in range(-(-_PUPILS // players)):
        with suppress(BarkError):
            practice.play(seed)
    return practice.summed_up()
