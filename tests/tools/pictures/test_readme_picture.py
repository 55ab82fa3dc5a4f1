"""Run this file to draw docs/pictures/table.svg again."""

import random
from pathlib import Path

import barkrules

PICTURE = Path(__file__).parents[3] / "docs/pictures/table.svg"


def draw():
    """A Move in the middle of a game. No bot plays it, so a better bot changes nothing."""
    rules = barkrules.load("double_dogs")
    game, pick = rules.new_game(players=3, seed=7), random.Random(1).choice
    while game.round < 9 or game.seat != 0 or game.options[0].kind != "move":
        deeds = [each for each in game.options if each.kind in ("pick_up", "drop_off", "take")]
        view = game.view(game.seat)
        walks = view.walkers[game.seat].walks
        wanted = [walk.dog for walk in walks if walk.ready] or view.market
        homes = {rules.dogs[dog].home for dog in wanted}
        ends = {id_ for id_, space in rules.board.spaces.items() if space.neighborhood in homes}
        game.play(
            pick(deeds or [each for each in game.options if each.space in ends] or game.options)
        )
    return barkrules.draw_view(rules, game.view(0))


def test_the_picture_is_what_the_renderer_draws():
    assert PICTURE.read_text(encoding="utf-8") == draw(), f"run `python {__file__}`"


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8", newline="\n")
