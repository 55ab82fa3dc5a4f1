"""How the greedy bot rates its options: it plans its walks, and tries the rest out."""

from __future__ import annotations

from math import inf
from random import Random
from typing import TYPE_CHECKING, Final

from barkrules import RuleFault
from barkrules.bots.memory import Intent, Lesson
from barkrules.bots.positions import Appraiser, Position
from barkrules.bots.seat import SampleSeat, Seat
from barkrules.bots.trials import (
    Trials,
    after,
    answered,
    decides,
    finished,
    options_after,
    phase_of,
)

if TYPE_CHECKING:
    from barkrules import Game, Option

_UNTRIED: Final = Lesson()
_DONE: Final = Intent()
_MOST_ANSWERS: Final = 100
_MOST_ANSWERS_AHEAD: Final = 3
"""How many answers are tried of a question that an offer would raise."""
_HASSLE: Final = 0.05
"""What an option must gain, so that a free offer that does nothing is left alone."""
_PATIENCE: Final = 1.5
"""The worth of keeping for later an answer that is always on offer, such as an easy review."""


class Rating:
    """An option, and the dollars to expect of it. Only those of one decision compare."""

    def __init__(self, worth: float, option: Option, intent: Intent | None = None) -> None:
        self.worth = worth
        self.option = option
        self.intent = intent


def worth_of(rating: Rating) -> float:
    return rating.worth


def _purpose_of(rating: Rating) -> str | None:
    return rating.intent.purpose if rating.intent else None


def _best(ratings: list[Rating]) -> Rating:
    best = ratings[0]
    for rating in ratings:
        if rating.worth > best.worth:
            best = rating
    return best


class Stop:
    """The options that lead to one neighborhood, where each ends, and the prospects from there."""

    def __init__(self, neighborhood: str) -> None:
        self.neighborhood = neighborhood
        self.options: list[Option] = []
        self.spaces: list[str] = []
        self.idle: list[float] = []

    def add(self, option: Option, space: str, idle: float) -> None:
        self.options.append(option)
        self.spaces.append(space)
        self.idle.append(idle)


class Mind:
    """Most turns take one view and no sample: the rules are asked only when memory may be wrong."""

    def __init__(self, appraiser: Appraiser, random: Random) -> None:
        self._appraiser = appraiser
        self._random = random
        self.memory = appraiser.memory
        self.town = appraiser.experience.town

    def twin(self, seed: int) -> Mind:
        """One for a sample of the same seat. What it learns there stays with it."""
        return Mind(self._appraiser.twin(), Random(seed))

    def position(self, seat: Seat) -> Position:
        return Position(seat, self._appraiser)

    def choose(self, seat: Seat, options: tuple[Option, ...]) -> Option:
        planned = self.planned(seat, options)
        return self.settle_on(_best(self.rate(seat, options))) if planned is None else planned

    def settle_on(self, rating: Rating) -> Option:
        """Remember what an option is chosen for, and give it."""
        self.memory.intent = rating.intent
        return rating.option

    def planned(self, seat: Seat, options: tuple[Option, ...]) -> Option | None:
        """What the last option was chosen for, and then the end of the turn, if they still fit."""
        memory, intent = self.memory, self.memory.intent
        if intent is None or options[-1].kind != "end_turn":
            return options[0] if len(options) == 1 else None
        memory.intent = None
        purpose, meant, is_routine = intent.purpose, None, True
        for option in options[:-1]:
            card = option.card
            if self.town.takes_an_action(option):
                is_new = option.kind == "take" and card not in memory.lessons
                if is_new or card not in intent.weighed:
                    return None
                if card == purpose:
                    meant = option
            elif option.kind != "treat" and card not in memory.extras:
                is_routine = False
        if purpose is None:
            return options[-1] if is_routine else None
        if meant is None:
            self._regret(self.position(seat), purpose)
        elif intent.is_all:
            memory.intent = _DONE
        return meant

    def _regret(self, position: Position, card: str) -> None:
        """Something that seemed open was shut."""
        doubt = self.doubt_about(position, card)
        self.memory.doubts.add(doubt)
        if doubt == "pick_up":
            self.memory.refusals[card] = position.round

    def _is_doubted(self, position: Position, card: str) -> bool:
        return self.doubt_about(position, card) in self.memory.doubts

    def doubt_about(self, position: Position, card: str) -> str:
        if card not in self.town.dogs:
            return card
        return "pick_up" if position.leash_of(card) is None else "drop_off"

    def rate(self, seat: Seat, options: tuple[Option, ...]) -> list[Rating]:
        """The options that are worth a thought, each with its worth."""
        phase, trials = phase_of(options), Trials(seat, self._random)
        if phase in ("move", "action"):
            position = self.position(seat)
            self.memory.goals = position.walker.goals
            return self._rate_phase(trials, position, options)
        if phase == "choice" and self._are_own_dogs(seat, options):
            # It is nearly always for a token, which does most good on the dog that came first.
            return [Rating(0.0, options[0], self.memory.intent)]
        if phase == "choice" and (starts := self._rate_starts(seat, options)):
            return starts
        experience = self._appraiser.experience
        if options[-1].kind == "decline" and self._is_welcome(seat):
            options = options[:-1]
        if len(options) > _MOST_ANSWERS:
            options = tuple(self._random.sample(options, _MOST_ANSWERS))
        alike = experience.alike if experience.count_only_dogs(self.memory.goals) else set()
        # One trial stands for all the answers that are alike.
        kinds = ["" if option.card in alike else option.id for option in options]
        worths = dict.fromkeys(kinds, 0.0)
        if len(worths) > 1:
            for kind in worths:
                worths[kind] = self._try(trials.game(), seat.number, options[kinds.index(kind)])
        return [
            Rating(
                worths[kind] - _PATIENCE * experience.offered.get(option.card or "", 0.0), option
            )
            for kind, option in zip(kinds, options, strict=True)
        ]

    def _rate_starts(self, seat: Seat, options: tuple[Option, ...]) -> list[Rating]:
        """A walker who is not on the board and is asked for a space will stand there."""
        spaces = [option.space for option in options if option.space]
        if len(spaces) < len(options) or (position := self.position(seat)).walker.space:
            return []
        return [Rating(worth, options[at]) for at, worth in enumerate(position.starts(spaces))]

    def _is_welcome(self, seat: Seat) -> bool:
        prompt, experience = seat.prompt, self._appraiser.experience
        is_known = prompt is not None and prompt.key in experience.welcome
        return is_known and not experience.can_be_spoilt(self.memory.goals)

    def _are_own_dogs(self, seat: Seat, options: tuple[Option, ...]) -> bool:
        for option in options:
            if option.card not in self.town.dogs:
                return False
        walked = {walk.dog for walk in seat.view().walkers[seat.number].walks}
        return all(option.card in walked for option in options)

    def _rate_phase(
        self, trials: Trials, position: Position, options: tuple[Option, ...]
    ) -> list[Rating]:
        ratings = self._rate_business(trials, position, options)
        offers = [o for o in options if o.kind == "take" and not self.town.takes_an_action(o)]
        # Once the actions are spent, or worth nothing, it is time to think of free offers.
        if not offers or _best(ratings).option.kind not in ("move", "end_turn"):
            return ratings
        for offer in offers:
            extra = self.memory.extras.get(offer.card or "")
            if extra is None or options[-1].kind != "end_turn":
                worth = self._try(trials.game(), trials.seat.number, offer)
                ratings.append(Rating(worth - position.banked(), offer))
            elif not position.view.actions_left:
                ratings += self._rate_extra(trials, position, offer, extra, ratings[0].worth)
        return ratings

    def _rate_business(
        self, trials: Trials, position: Position, options: tuple[Option, ...]
    ) -> list[Rating]:
        if options[0].kind == "move":
            return self._rate_moves(trials, position, options)
        here = position.walker.space or ""
        idle = position.prospects([here])[0]
        ratings = [Rating(idle, options[-1])]
        memory = self.memory
        for option in options:
            if not self.town.takes_an_action(option):
                continue
            card = option.card or ""
            try:
                if option.kind == "take":
                    memory.needs[card] = memory.needs.get(card, -1) & position.signs
                    if card not in memory.lessons:
                        memory.doubts.add(card)
                        self._learn(trials.game(), trials.seat.number, option)
                worth = idle + self._gain(position, card, here, idle) - _HASSLE
            except RuleFault:
                worth = inf
            ratings.append(Rating(worth, option))
        return ratings

    def _rate_extra(
        self, trials: Trials, position: Position, offer: Option, cost: Lesson, idle: float
    ) -> list[Rating]:
        """Buying one more action, if there is something to spend it on."""
        space = position.walker.space or ""
        stop = Stop(self.town.neighborhood_of[space])
        stop.add(offer, space, idle)
        price = _HASSLE - position.gain(cost)
        cards = position.expected(stop.neighborhood)
        rating = self._rate_stop(position, stop, self._worth_buying(cards), inf)
        purpose = _purpose_of(rating)
        if purpose is None or rating.worth - price <= idle:
            return []
        # A dog that became ready in this very turn cannot go home yet.
        if position.leash_of(purpose) is not None or self._is_doubted(position, purpose):
            cards = self.town.actions_among(options_after(trials.game(), offer))
            rating = self._rate_stop(position, stop, self._worth_buying(cards), inf)
        return [Rating(rating.worth - price, offer, Intent(_purpose_of(rating), cards))]

    def _worth_buying(self, cards: list[str]) -> list[str]:
        """An action that was bought with coffee is not spent on more coffee."""
        lessons = self.memory.lessons
        return [card for card in cards if lessons.get(card, _UNTRIED).coffee <= 0]

    def _learn(self, game: Game, me: int, action: Option) -> None:
        ends = [finished(before, step) for before, step in self._ways(game, action)]
        outcomes = [self.position(Seat(end, me)) for end in ends]
        worths = [outcome.worth() for outcome in outcomes]
        without = self.position(Seat(finished(game, game.options[-1]), me))
        self.memory.lessons[action.card or ""] = outcomes[worths.index(max(worths))].lesson(without)

    def _ways(self, game: Game, offer: Option) -> list[tuple[Game, Option]]:
        """The offer itself, or a few answers to the question that it opens with."""
        asked = after(game, offer)
        if not decides(asked, game, "choice"):
            return [(game, offer)]
        others = asked.options[1:]
        some = self._random.sample(others, min(len(others), _MOST_ANSWERS_AHEAD - 1))
        return [(asked, answer) for answer in [asked.options[0], *some]]

    def _try(self, game: Game, me: int, option: Option) -> float:
        """A faulty card is not stepped around: met in the real game, the host can deal with it."""
        try:
            if option.kind != "take":
                return self.position(Seat(answered(game, option), me)).worth()
            trials = [answered(before, step) for before, step in self._ways(game, option)]
            return max([self._go_on(trial, game, me, option) for trial in trials]) - _HASSLE
        except RuleFault:
            return inf

    def _go_on(self, trial: Game, game: Game, me: int, offer: Option) -> float:
        """The worth of the best Move or action that an offer makes way for."""
        phase = phase_of(game.options)
        if phase == "pause" and decides(trial, game, phase):
            trial = answered(trial, trial.options[-1])
        seat = SampleSeat(trial, me)
        position = self.position(seat)
        if phase == "action" and not decides(trial, game, phase):
            # What the end of the turn has brought would have come without the offer too.
            anyway = self.position(Seat(answered(game, game.options[-1]), me)).worth()
            return position.worth() - anyway + self.position(Seat(game, me)).worth()
        if phase == "pause" or not decides(trial, game, phase):
            return position.worth()
        if phase == "action":
            self._note_extra(offer, self.position(Seat(game, me)), position)
        ratings = self._rate_business(Trials(seat, self._random), position, trial.options)
        return position.banked() + _best(ratings).worth

    def _note_extra(self, offer: Option, before: Position, later: Position) -> None:
        if later.view.actions_left == before.view.actions_left + 1:
            cost = later.lesson(before)
            if (
                min(cost.treats, cost.coffee) < 0
                and not cost.slides
                and abs(cost.dollars) < _HASSLE
            ):
                self.memory.extras[offer.card or ""] = cost

    def _gain(self, position: Position, card: str, space: str, idle: float) -> float:
        """What an action adds on a space, where `idle` is still to earn without it."""
        dog = self.town.dogs.get(card)
        if dog is not None:
            return position.prospects_after(dog, [space])[0] - idle
        lesson = self.memory.lessons.get(card, _UNTRIED)
        gain = position.gain(lesson)
        return gain + position.time_gained(space, lesson.slides) if lesson.slides else gain

    def _rate_moves(
        self, trials: Trials, position: Position, options: tuple[Option, ...]
    ) -> list[Rating]:
        """The best Move into each neighborhood: what can be done there, and the plan after it."""
        moves = [option for option in options if option.kind == "move"]
        ends = [move.space or "" for move in moves]
        idle = position.prospects(ends)
        stops: dict[str, Stop] = {}
        for place, space in enumerate(ends):
            neighborhood = self.town.neighborhood_of[space]
            if neighborhood not in stops:
                stops[neighborhood] = Stop(neighborhood)
            stops[neighborhood].add(moves[place], space, idle[place])
        price = self._price_of_an_action(position)
        unasked = list(stops.values())
        ratings = [
            self._rate_stop(position, stop, self.actions_at(trials, position, stop), price)
            for stop in unasked
        ]
        asked: list[Rating] = []
        while ratings:
            best = _best(ratings + asked)
            purpose = _purpose_of(best)
            if purpose is None or best in asked:
                break
            if not self._is_doubted(position, purpose):
                break
            stop = unasked.pop(ratings.index(best))
            ratings.remove(best)
            cards = self.town.actions_among(options_after(trials.game(), best.option))
            if purpose not in cards:
                self._regret(position, purpose)
            asked.append(self._rate_stop(position, stop, cards, price))
        return ratings + asked

    def actions_at(self, trials: Trials, position: Position, stop: Stop) -> list[str]:
        return position.expected(stop.neighborhood)

    def _price_of_an_action(self, position: Position) -> float:
        """Of the second in this turn."""
        price = 0.0 if position.view.actions_left > 1 else inf
        for cost in self.memory.extras.values():
            if position.can_pay(cost):
                price = min(price, -position.gain(cost))
        return price

    def _rate_stop(self, position: Position, stop: Stop, cards: list[str], price: float) -> Rating:
        """Only a pick-up or a drop-off changes which space of a neighborhood is the best."""
        idle, dogs = stop.idle, self.town.dogs
        plain = max(idle)
        nearest = place = idle.index(plain)
        most, purpose, gains = plain, None, []
        for card in cards:
            if card in dogs:
                worths = position.prospects_after(dogs[card], stop.spaces)
                worth = max(worths)
                at = worths.index(worth)
            else:
                worth, at = plain + self._gain(position, card, stop.spaces[nearest], plain), nearest
            gains.append(worth - plain)
            if worth > most + _HASSLE:
                most, place, purpose = worth, at, card
        extra = 0.0
        if len(cards) > 1 and price < inf:
            for card in self._worth_buying(cards) if price else cards:
                if card != purpose:
                    extra = max(extra, gains[cards.index(card)] - price)
        # A deed changes who is on the leashes, and so what else can be done.
        is_all = not (extra or purpose in dogs)
        return Rating(most + extra, stop.options[place], Intent(purpose, cards, is_all))
