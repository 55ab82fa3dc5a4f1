"""The bot that looks ahead: it plays the greedy bot's best few ideas on in many samples."""

from __future__ import annotations

from math import inf
from random import Random
from typing import TYPE_CHECKING

from barkrules import RuleFault, SetupError
from barkrules.bots.greedy import GreedyBot
from barkrules.bots.mind import Mind, Rating, worth_of
from barkrules.bots.seat import SampleSeat, options_of, random_from
from barkrules.bots.town import DEEDS
from barkrules.bots.trials import phase_of

if TYPE_CHECKING:
    from barkrules import Game, Option
    from barkrules.bots.seat import Seat

BUDGET = 140
_CANDIDATES = 4
_HORIZON = 4
"""How many rounds a Move or an action is played on. A choice may last, so it gets the rest."""
_HOPELESS = 6.0
"""An idea that is rated this many dollars below the best is not played on."""
_TRUST = 3
"""The greedy rating counts as this many samples, so luck alone seldom overrules it."""
_BEHIND = 9.0
"""An idea is dropped when it trails by this many dollars over the root of its samples."""


class SearchBot:
    """Monte Carlo search over `sample`.

    Args:
        seed: The same seed and budget give the same decisions, on any machine.
        budget: About how many rounds it plays in samples for one decision.
    """

    def __init__(self, seed: int = 0, budget: int = BUDGET) -> None:
        if type(budget) is not int or budget < 1:
            raise SetupError(f"a budget is a whole number from 1, not {budget!r}")
        self._random = random_from(seed)
        self._greedy = GreedyBot(self._random.getrandbits(48))
        self._budget = budget

    def choose(self, seat: Seat) -> Option:
        """The idea that has done best."""
        options = options_of(seat)
        mind = self._greedy._mind_for(seat)
        if planned := mind.planned(seat, options):
            return planned
        candidates = _candidates(seat, mind.rate(seat, options))
        return mind.settle_on(
            self._race(mind, seat, candidates) if candidates[1:] else candidates[0]
        )

    def _race(self, mind: Mind, seat: Seat, candidates: list[Rating]) -> Rating:
        """All meet the same samples, so that what sets them apart is less a matter of luck."""
        view = seat.view()
        left = max(1, view.last_round - view.round)
        is_long = phase_of(seat.options) == "choice" or left <= _HORIZON + 2
        rounds = left + 1 if is_long else _HORIZON
        totals = {each: _TRUST * each.worth for each in candidates}
        spent = samples = 0
        while len(totals) > 1 and spent < self._budget:
            seed = self._random.getrandbits(48)
            sample = seat.sample(seed)
            spent += rounds * len(totals)
            try:
                worths = [_play_on(mind, sample.copy(), each, rounds, seed) for each in totals]
            except RuleFault:
                continue
            samples += 1
            totals = {
                each: totals[each] + worth for each, worth in zip(totals, worths, strict=True)
            }
            least = max(totals.values()) - _BEHIND * (samples + _TRUST) ** 0.5
            totals = {each: total for each, total in totals.items() if total >= least}
        return max(totals, key=totals.__getitem__)


def _play_on(mind: Mind, game: Game, idea: Rating, rounds: int, seed: int) -> float:
    me, end = game.seat, game.round + rounds
    assert me is not None
    seat, twin = SampleSeat(game, me), mind.twin(seed)
    dice = Random(seed)
    game.play(twin.settle_on(idea))
    while not game.over:
        if game.seat is None:  # The real game's dice are rolled by hand.
            game.play(dice.choices(game.options, [each.weight for each in game.options])[0])
        elif game.seat != me:
            game.play(_without_thought(game.options))
        elif game.round >= end:
            break
        else:
            game.play(twin.choose(seat, game.options))
    return twin.position(seat).worth()


def _candidates(seat: Seat, ratings: list[Rating]) -> list[Rating]:
    """The best few."""
    ratings = sorted(ratings, key=worth_of, reverse=True)
    if ratings[0].worth == inf:
        return ratings[:1]
    if phase_of(seat.options) == "choice":
        return ratings[:_CANDIDATES]
    least = ratings[0].worth - _HOPELESS
    return [rating for rating in ratings if rating.worth > least][:_CANDIDATES]


def _without_thought(options: tuple[Option, ...]) -> Option:
    """The others touch this seat's day so little that thought is better spent on more samples."""
    first = options[0]
    return first if first.kind in (*DEEDS, "move", "choose") else options[-1]
