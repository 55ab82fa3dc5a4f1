"""A save cannot hold what play never would."""

import json

import pytest

from barkrules import SaveError
from tests.saves.twins import MEANS, load, signed


def test_two_walkers_on_one_space_are_refused(base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1), until=lambda game: game.round == 2)
    document = json.loads(game.save())
    one, other = document["position"]["walkers"]
    other["space"] = one["space"]
    with pytest.raises(SaveError, match=f"two walkers stand on {one['space']}"):
        base_rules.restore(signed(document))


def test_a_list_is_no_answer_to_the_route_question(play_on):
    rules = load(MEANS)
    game = play_on(rules.new_game(3, 1), until=lambda game: game.prompt.key == "prompt.route")
    document = json.loads(game.save())
    document["position"]["question"]["candidates"][0] = [0, 1]
    with pytest.raises(SaveError, match="nobody can give"):
        rules.restore(signed(document))
