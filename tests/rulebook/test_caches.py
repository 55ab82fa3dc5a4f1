"""What a ruleset remembers from earlier games changes no game."""

import pytest

import barkrules

MODULES = ("five_boroughs", "double_dogs", "concrete_jungle")


@pytest.mark.parametrize("cache", ["streets", "indexes"])
def test_games_are_the_same_when_a_cache_keeps_overflowing(play_on, cache):
    def logs(rules):
        games = [play_on(rules.new_game(4, seed), seed=seed) for seed in range(4)]
        # Read last, so that routes are traced in searches which have since been forgotten.
        return [game.log(0) for game in games]

    cramped = barkrules.load(*MODULES)
    if cache == "streets":
        cramped._box.moves.most_load = 300
    else:
        cramped._box.most_indexes = cramped._box.room_for_indexes = 3
    assert logs(cramped) == logs(barkrules.load(*MODULES))


def test_a_game_that_is_set_up_again_keeps_the_settings_it_was_given(base_rules, play_on):
    settings, disabled = {"difficulty": "expert"}, ["base:rule:tips#1"]
    game = base_rules.new_game(1, 5, settings=settings, disabled=disabled)
    settings["difficulty"] = "easy"
    disabled.clear()

    def can_take_back_the_next(game):
        trial = game.copy()
        trial.play(trial.options[0])
        return game.round > 1 and trial.can_undo

    play_on(game, until=can_take_back_the_next)
    before, options = game.view(0), game.options
    game.play(options[0])
    game.undo()
    assert game.view(0).model_copy(update={"revision": before.revision}) == before
    assert game.options == options
    assert game.view(0).settings["base:difficulty"] == "expert"
