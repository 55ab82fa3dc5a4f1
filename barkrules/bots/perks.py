"""What a dog's own rules are worth, found by walking it once in a game with chosen draws."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Final

from barkrules import BarkError
from barkrules.bots.memory import TOKEN
from barkrules.bots.travel import DOGLESS, FASTEST

if TYPE_CHECKING:
    from barkrules import Game, Option, View
    from barkrules.bots.town import Dog, Town

_TRIES: Final = 4
_FEWEST_PLAYERS: Final = 3
"""Smaller tables may leave dogs out."""
_SPARE: Final = 1.5
"""What a treat, a sip or an action is worth, in dollars."""


def perk_of(town: Town, players: int, dog: Dog) -> float:
    """The dollars that a walk brings beyond what is printed; 0 if no walk came about."""
    for seed in range(_TRIES):
        try:
            perk = _walk_once(town, max(players, _FEWEST_PLAYERS), dog, Random(seed))
        except BarkError:
            # The bot takes a faulty dog at face value, so that the fault comes to light.
            break
        if perk is not None:
            return perk
    return 0.0


def _walk_once(town: Town, players: int, dog: Dog, dice: Random) -> float | None:
    """Everyone brings their first dog home. Only then is this one drawn, and seat 0 fetches it."""
    game = town.rules.new_game(players, 0, chance="manual")
    start, is_wanted, actions = None, False, 0
    while not game.over:
        seat = game.seat
        if seat is None:
            game.play(_drawn(game.options, dog.id, is_wanted, dice))
            continue
        view = game.view(seat)
        walker = view.walkers[seat]
        if seat == 0:
            is_wanted = bool(walker.finished) or (view.round > 0 and not walker.walks)
            walks = [walk for walk in walker.finished if walk.dog == dog.id]
            if walks and start is not None and view.phase == "move":
                tokens = sum(pet.pooped + pet.photographed + pet.happy for pet in walks[0].pets)
                printed = dog.pay + (0.0 if walks[0].late else TOKEN * tokens)
                return _means(game, town) - start - printed + _SPARE * actions
            if start is not None and view.phase == "move":
                actions += view.actions_left - 1
        option = _errand(town, view, dog if seat == 0 else None)
        if option.kind == "pick_up":
            start = _means(game, town)
        game.play(option)
    return None


def _drawn(options: tuple[Option, ...], dog: str, is_wanted: bool, dice: Random) -> Option:
    fitting = [each for each in options if (each.card == dog) == is_wanted] or list(options)
    return dice.choices(fitting, [each.weight for each in fitting])[0]


def _errand(town: Town, view: View, wanted: Dog | None) -> Option:
    """The plainest way to walk dogs, with nothing else that could earn a dollar."""
    options, walks = view.options, view.walkers[view.seat or 0].walks
    for option in options:
        is_wanted = wanted is not None and option.card == wanted.id and not walks
        if option.kind in ("drop_off", "decline") or (option.kind == "pick_up" and is_wanted):
            return option
    moves = [option for option in options if option.kind == "move"]
    dog = town.dogs[walks[0].dog] if walks else wanted
    if not moves or dog is None:
        return moves[0] if moves else options[0 if options[0].kind == "choose" else -1]
    turns = town.travel.turns_to(dog.home, min(max(dog.speed, 1), FASTEST) if walks else DOGLESS)
    ends = [move.space or "" for move in moves]
    distances = [0.0 if town.neighborhood_of[end] == dog.home else turns[end] for end in ends]
    return moves[distances.index(min(distances))]


def _means(game: Game, town: Town) -> float:
    """Seat 0's supplies and dollars, without its goals."""
    walker, score = game.view(0).walkers[0], game.score(0)
    goals = sum(score.lines.get(town.rules.name(goal), 0) for goal in walker.goals if goal)
    return score.total - goals + _SPARE * (walker.treats + walker.coffee)
