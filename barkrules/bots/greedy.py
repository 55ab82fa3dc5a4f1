"""The bot that plays like a sensible person: it plans its walks, and tries the rest out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from barkrules import BarkError, RuleFault
from barkrules.bots.positions import SIP, Appraiser, Lesson, Position
from barkrules.bots.seat import Seat, play_out
from barkrules.bots.trials import (
    DEEDS,
    SampleSeat,
    Trials,
    actions_after,
    after,
    answered,
    decides,
    finished,
    phase_of,
    takes_an_action,
)

if TYPE_CHECKING:
    from barkrules import Game, Option, Ruleset

_UNTRIED = Lesson()
_PRACTICE_GAMES, _PRACTICE_PLAYERS = 2, 3
_MOST_ANSWERS = 100
_MOST_ANSWERS_AHEAD = 3
"""How many answers are tried of a question that an offer would raise."""
_HASSLE = 0.05
"""What an option must gain, so that a free offer that does nothing is left alone."""


class Rating(NamedTuple):
    """An option, and the dollars to expect of it. Only those of one decision compare."""

    worth: float
    option: Option
    purpose: Option | None = None
    """For a Move, the action that it is made for."""
    is_all: bool = False
    """Whether no further action there would be worth buying."""


WORTH = attrgetter("worth")


class GreedyBot:
    """Heads for pick-ups and homes, and learns what all else is worth by trying it on a sample."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self._appraiser = Appraiser()
        self._lessons: dict[str, Lesson] = {}
        self._is_prepared = False
        self._buys_actions: set[str] = set()
        self._plan: Rating | None = None

    def choose(self, seat: Seat) -> Option:
        """The option that is rated best."""
        return self.planned(seat) or self.settle_on(max(self.rate(seat), key=WORTH))

    def settle_on(self, rating: Rating) -> Option:
        """Remember what an option is chosen for, and give it."""
        self._plan = rating if rating.purpose else None
        return rating.option

    def planned(self, seat: Seat) -> Option | None:
        """What the last Move was made for, and then the end of the turn, if they still fit."""
        plan, self._plan = self._plan, None
        if plan is None or phase_of(options := seat.options) != "action":
            return None
        if plan.purpose in options:
            self._plan = plan._replace(purpose=None) if plan.is_all else None
            return plan.purpose
        is_routine = all(o.kind == "treat" or o.id in self._buys_actions for o in options[:-1])
        return options[-1] if plan.purpose is None and is_routine else None

    def rate(self, seat: Seat) -> list[Rating]:
        """The options that are worth a thought, each with its worth."""
        if not self._is_prepared:
            self._lessons, self._is_prepared = dict(GreedyBot._practice(seat.rules)), True
        options = seat.options
        phase = phase_of(options)
        if phase == "choice" and _are_own_dogs(seat):
            # It is nearly always for a token, which does most good on the dog that came first.
            return [Rating(0, options[0])]
        trials = Trials(seat, self._random.getrandbits(48))
        if phase in ("move", "action"):
            return self._rate_phase(trials, self._appraiser.position(seat))
        if len(options) > _MOST_ANSWERS:
            options = tuple(self._random.sample(options, _MOST_ANSWERS))
        return [Rating(self._try(trials.game, seat.number, option), option) for option in options]

    def twin(self, seed: int) -> GreedyBot:
        """A bot for a sample of the same seat. What it learns there stays with it."""
        twin = GreedyBot(seed)
        twin._appraiser, twin._buys_actions = self._appraiser, self._buys_actions.copy()
        twin._lessons, twin._is_prepared = self._lessons.copy(), self._is_prepared
        return twin

    def position(self, game: Game, me: int) -> Position:
        """How a sample stands for this bot's seat."""
        return self._appraiser.position(Seat(game, me))

    @staticmethod
    @lru_cache(maxsize=4)
    def _practice(rules: Ruleset) -> Mapping[str, Lesson]:
        """What the actions usually do. It is learnt in fixed games, so no real game sways it."""
        pupils = []
        for seed in range(_PRACTICE_GAMES):
            bots = [GreedyBot(seat) for seat in range(_PRACTICE_PLAYERS)]
            for bot in bots:
                bot._is_prepared = True
            with suppress(BarkError):
                play_out(rules.new_game(len(bots), seed), bots)
            pupils += bots
        learnt: dict[str, list[Lesson]] = {}
        for pupil in pupils:
            for action, lesson in pupil._lessons.items():
                learnt.setdefault(action, []).append(lesson)
        return {action: sorted(each)[len(each) // 2] for action, each in learnt.items()}

    def _rate_phase(self, trials: Trials, position: Position) -> list[Rating]:
        seat = trials.seat
        ratings = self._rate_business(trials, position)
        offers = [
            o for o in seat.options if o.kind == "take" and not takes_an_action(seat.rules, o)
        ]
        # Once the actions are spent, or worth nothing, it is time to think of free offers.
        if offers and max(ratings, key=WORTH).option.kind in ("move", "end_turn"):
            banked = position.banked()
            for offer in offers:
                ratings.append(Rating(self._try(trials.game, seat.number, offer) - banked, offer))
        return ratings

    def _rate_business(self, trials: Trials, position: Position) -> list[Rating]:
        seat = trials.seat
        if phase_of(seat.options) == "move":
            return self._rate_moves(trials.game, position)
        here = [position.walker.space or ""]
        idle = position.prospects(here)
        ratings = [Rating(idle[0], seat.options[-1])]
        for option in seat.options:
            if not takes_an_action(seat.rules, option):
                continue
            try:
                if option.kind == "take" and option.id not in self._lessons:
                    self._learn(trials.game, seat.number, option)
                worth = self._worths(position, option, here, idle)[0] - _HASSLE
            except RuleFault:
                worth = inf
            ratings.append(Rating(worth, option))
        return ratings

    def _learn(self, game: Game, me: int, action: Option) -> None:
        outcomes = [self.position(finished(*step), me) for step in self._ways(game, action)]
        best = max(outcomes, key=Position.worth)
        self._lessons[action.id] = best.lesson(self.position(finished(game, game.options[-1]), me))

    def _ways(self, game: Game, offer: Option) -> list[tuple[Game, Option]]:
        """The offer itself, or a few answers to the question that it opens with."""
        if decides(asked := after(game, offer), game, "choice"):
            others = asked.options[1:]
            some = self._random.sample(others, min(len(others), _MOST_ANSWERS_AHEAD - 1))
            return [(asked, answer) for answer in (asked.options[0], *some)]
        return [(game, offer)]

    def _try(self, game: Game, me: int, option: Option) -> float:
        """A faulty card is not stepped around: met in the real game, the host can deal with it."""
        try:
            if option.kind != "take":
                return self.position(answered(game, option), me).worth()
            trials = [answered(*step) for step in self._ways(game, option)]
            return max([self._go_on(trial, game, me, option) for trial in trials]) - _HASSLE
        except RuleFault:
            return inf

    def _go_on(self, trial: Game, game: Game, me: int, offer: Option) -> float:
        """The worth of the best Move or action that an offer makes way for."""
        phase = phase_of(game.options)
        if phase == "pause" and decides(trial, game, phase):
            trial = answered(trial, trial.options[-1])
        position = self.position(trial, me)
        if phase == "action" and trial.round != game.round:
            # What the next round has brought would have come without the offer too.
            anyway = self.position(answered(game, game.options[-1]), me).worth()
            return position.worth() - anyway + self.position(game, me).worth()
        if phase == "pause" or not decides(trial, game, phase):
            return position.worth()
        is_new = offer.id not in self._buys_actions
        if is_new and position.view.actions_left > game.view(me).actions_left:
            self._buys_actions.add(offer.id)
        ratings = self._rate_business(Trials(SampleSeat(trial, me), 0), position)
        return position.banked() + max(ratings, key=WORTH).worth

    def _worths(
        self, position: Position, action: Option, spaces: Sequence[str], idle: Sequence[float]
    ) -> Sequence[float]:
        """What is still to earn with an action on each space, where `idle` is without it."""
        if action.kind in DEEDS:
            return position.prospects_after(action, spaces)
        lesson = self._lessons.get(action.id, _UNTRIED)
        gain = position.gain(lesson)
        plans = position.prospects(spaces, lesson.slides) if lesson.slides else idle
        return [gain + worth for worth in plans]

    def _rate_moves(self, game: Game, position: Position) -> list[Rating]:
        """Each Move is worth what can be done at its end, and the best plan from there."""
        board = game.rules.board.spaces
        moves = [option for option in game.options if option.kind == "move"]
        ends = [move.space or "" for move in moves]
        groups: dict[str, list[tuple[Option, str, float]]] = {}
        for stop in zip(moves, ends, position.prospects(ends), strict=True):
            groups.setdefault(board[stop[1]].neighborhood, []).append(stop)
        price = 0 if position.view.actions_left > 1 else SIP if position.walker.coffee else inf
        ratings = []
        for group in groups.values():
            there, spaces, idle = zip(*group, strict=True)
            actions = actions_after(game, there[0])
            worths = [(self._worths(position, action, spaces, idle), action) for action in actions]
            for place, move in enumerate(there):
                first = second = 0.0
                purpose = None
                for worth, action in worths:
                    gain = worth[place] - idle[place]
                    if gain > first:
                        second, first, purpose = first, gain, action
                    elif gain > second:
                        second = gain
                if purpose and purpose.kind == "take" and purpose.id not in self._lessons:
                    purpose = None
                extra = second - price if second > price else 0
                # A drop-off frees a leash, and so may open up a pick-up.
                is_all = not (extra or (purpose and purpose.kind == "drop_off"))
                ratings.append(Rating(idle[place] + first + extra, move, purpose, is_all))
        return ratings


def _are_own_dogs(seat: Seat) -> bool:
    dogs = seat.rules.dogs
    if not all(option.card in dogs for option in seat.options):
        return False
    walked = {walk.dog for walk in seat.view().walkers[seat.number].walks}
    return all(option.card in walked for option in seat.options)
