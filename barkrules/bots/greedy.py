"""The bot that plays like a sensible person: it plans its walks, and tries the rest out."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from barkrules import RuleFault
from barkrules.bots.plans import TOKEN
from barkrules.bots.positions import SIP, Appraiser, Position
from barkrules.bots.seat import Seat

if TYPE_CHECKING:
    from barkrules import Game, Option

_DEEDS = ("pick_up", "drop_off")
_GOING_ON = ("roll", "end_turn", "track")
_ANSWERS = ("choose", "decline")
_MOST_TRIED = (100, 4, 1)
"""How many answers are tried: of the choice at hand, of one that follows, and of any later one."""
_HASSLE = 0.05
"""An offer must gain this much, so that a free one that does nothing is left alone."""


class Rating(NamedTuple):
    """An option, and the dollars to expect of it. Only those of one decision compare."""

    worth: float
    option: Option
    purpose: Option | None = None
    """For a Move, the pick-up or drop-off that it is made for."""


class GreedyBot:
    """Heads for pick-ups and homes, and learns what all else is worth by trying it on a sample."""

    def __init__(self, seed: int = 0, appraiser: Appraiser | None = None) -> None:
        self._random = Random(seed)
        self._appraiser = appraiser or Appraiser()
        self._gains: dict[str, float] = {}
        """What each action has been worth of late. One never tried is taken for a token's worth."""
        self._purpose: Option | None = None

    def choose(self, seat: Seat) -> Option:
        """The option that is rated best."""
        purpose, self._purpose = self._purpose, None
        if purpose in seat.options:
            assert purpose is not None
            return purpose
        best = max(self.rate(seat), key=lambda rating: rating.worth)
        self._purpose = best.purpose
        return best.option

    def rate(self, seat: Seat) -> list[Rating]:
        """The seat's options with their worth; of a very long choice, a random part."""
        game = seat.sample(self._random.getrandbits(48))
        options = seat.options
        if options[0].kind == "move":
            return self._rate_move_phase(game, seat)
        if options[0].kind in _ANSWERS:
            options = self._some(options, _MOST_TRIED[0])
        ratings = [Rating(self._try(game, seat.number, option), option) for option in options]
        if options[-1].kind == "end_turn":
            self._learn(ratings)
        return ratings

    def _some(self, options: tuple[Option, ...], most: int) -> tuple[Option, ...]:
        return options if len(options) <= most else tuple(self._random.sample(options, most))

    def _learn(self, ratings: Sequence[Rating]) -> None:
        for worth, option, _ in ratings:
            if option.kind == "take" and abs(gain := worth - ratings[-1].worth) < inf:
                self._gains[option.id] = (self._gains.get(option.id, gain) + gain) / 2

    def _try(self, game: Game, me: int, option: Option, depth: int = 0) -> float:
        """The worth of an option, with what it leads to in this phase."""
        game = game.copy()
        round_ = game.round
        try:
            game.play(option)
            if option.kind in _GOING_ON:
                return self._appraiser.position(Seat(game, me)).worth()
            return self._follow_up(game, me, option, depth + 1, round_) - _HASSLE
        except RuleFault:
            # A faulty card is not stepped around: in the real game, the host can deal with it.
            return inf

    def _follow_up(self, game: Game, me: int, played: Option, depth: int, round_: int) -> float:
        options = game.options if game.seat == me and game.round == round_ else ()
        if options and options[0].kind in _ANSWERS:
            if depth < len(_MOST_TRIED) - 1:
                tried = self._some(options, _MOST_TRIED[depth])
                return max(self._try(game, me, option, depth) for option in tried)
            while game.seat == me and game.options[0].kind in _ANSWERS:
                game.play(game.options[0])
        elif options and options[-1].kind == "end_turn":
            # Only what takes no action is worth more for the actions that it leaves or gives.
            action = game.rules.actions.get(played.card or "")
            is_free = played.kind == "treat" or (action and not action.costs["actions"])
            tried = options if is_free and depth == 1 else options[-1:]
            return max(self._try(game, me, option, depth) for option in tried)
        return self._appraiser.position(Seat(game, me)).worth()

    def _rate_move_phase(self, game: Game, seat: Seat) -> list[Rating]:
        position = self._appraiser.position(seat)
        ratings = self._rate_moves(game, position)
        extras = [option for option in seat.options if option.kind != "move"]
        banked = position.banked() if extras else 0
        return ratings + [
            Rating(self._try_before_moving(game, seat.number, option) - banked - _HASSLE, option)
            for option in extras
        ]

    def _try_before_moving(self, game: Game, me: int, option: Option) -> float:
        game = game.copy()
        try:
            game.play(option)
            while game.seat == me and game.options[0].kind in _ANSWERS:
                game.play(self._random.choice(game.options))
            position = self._appraiser.position(Seat(game, me))
            if game.seat != me or game.options[0].kind != "move":
                return position.worth()
            return position.banked() + max(each.worth for each in self._rate_moves(game, position))
        except RuleFault:
            return inf

    def _rate_moves(self, game: Game, position: Position) -> list[Rating]:
        """Each Move is worth what can be done at its end, and the best plan from there."""
        board = game.rules.board.spaces
        moves = [option for option in game.options if option.kind == "move"]
        spaces = [move.space or "" for move in moves]
        idle = position.prospects(spaces)
        by_neighborhood: dict[str, list[int]] = {}
        for place, space in enumerate(spaces):
            by_neighborhood.setdefault(board[space].neighborhood, []).append(place)
        has_two = position.view.actions_left > 1
        second_cost = 0 if has_two else SIP if position.walker.coffee else inf
        ratings = []
        for places in by_neighborhood.values():
            offered = _actions_after(game, moves[places[0]])
            chores = [self._gains.get(each.id, TOKEN) for each in offered if each.kind == "take"]
            deeds = [
                (position.prospects([spaces[place] for place in places], each), each)
                for each in offered
                if each.kind in _DEEDS
            ]
            chores = sorted([0.0, 0.0, *chores])[-2:]
            for number, place in enumerate(places):
                second, first = chores
                purpose = None
                for worths, deed in deeds:
                    gain = worths[number] - idle[place]
                    if gain > first:
                        second, first, purpose = first, gain, deed
                    elif gain > second:
                        second = gain
                worth = idle[place] + first + (second - second_cost if second > second_cost else 0)
                ratings.append(Rating(worth, moves[place], purpose))
        return ratings


def _actions_after(game: Game, move: Option) -> list[Option]:
    """What a Move's end has on offer for an action. The rules know best, so they are asked."""
    after = game.copy()
    try:
        after.play(move)
    except RuleFault:
        return []
    if after.seat != game.seat or after.round != game.round:
        return []
    actions = game.rules.actions
    return [
        option
        for option in after.options
        if option.kind in _DEEDS
        or (option.kind == "take" and actions[option.card or ""].costs["actions"])
    ]
