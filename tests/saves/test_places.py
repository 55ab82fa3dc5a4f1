"""A save cannot put walkers where play never would."""

import json

import pytest

from barkrules import SaveError
from tests.saves.twins import signed


def test_two_walkers_on_one_space_are_refused(base_rules, play_on):
    game = play_on(base_rules.new_game(2, 1), until=lambda game: game.round == 2)
    document = json.loads(game.save())
    one, other = document["position"]["walkers"]
    other["space"] = one["space"]
    with pytest.raises(SaveError, match=f"two walkers stand on {one['space']}"):
        base_rules.restore(signed(document))
