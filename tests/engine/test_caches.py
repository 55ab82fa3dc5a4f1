"""What a ruleset remembers from earlier games changes no game."""

import pytest

import barkrules

MODULES = ("five_boroughs", "double_dogs", "concrete_jungle")
BOUNDS = {
    "streets": {"reaches._MOST_CACHED": 300, "reaches._SMALL_SEARCH": 0},
    "tables": {"tables._MOST_TABLES": 3, "tables._MOST_HANDS": 1},
}


@pytest.mark.parametrize("cache", BOUNDS)
def test_games_are_the_same_when_a_cache_keeps_overflowing(play_on, monkeypatch, cache):
    def logs():
        rules = barkrules.load(*MODULES)
        games = [play_on(rules.new_game(4, seed), seed=seed) for seed in range(4)]
        # Read last, so that routes are traced in searches which have since been forgotten.
        return [game.log(0) for game in games]

    roomy = logs()
    for name, bound in BOUNDS[cache].items():
        monkeypatch.setattr(f"barkrules.engine.{name}", bound)
    assert logs() == roomy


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
