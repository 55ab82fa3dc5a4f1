import copy

import pytest

import barkrules
from barkrules import SetupError


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"players": 0}, "one of 1, 2, 3, 4, 5, not 0"),
        ({"players": 6}, "one of 1, 2, 3, 4, 5, not 6"),
        ({"players": "2"}, "not '2'"),
        ({"players": True}, "not True"),
        ({"players": 10**5000}, "a huge number"),
        ({"seed": "7"}, "a seed is a whole number"),
        ({"seed": 1.5}, "a seed is a whole number"),
        ({"chance": "dice"}, "one of 'automatic', 'manual'"),
        ({"first": 2}, "one of 0, 1, not 2"),
        ({"settings": ["difficulty"]}, "a dict"),
        ({"settings": {"dificulty": "easy"}}, "the settings are: difficulty"),
        ({"settings": {10**5000: "easy"}}, "the settings are: difficulty"),
        ({"settings": {"difficulty": "hard"}}, "one of 'easy', 'normal', 'expert'"),
        ({"settings": {"difficulty": [10**5000]}}, "one of 'easy', 'normal', 'expert'"),
        ({"disabled": ["nothing"]}, "a list of rules"),
        ({"disabled": 3}, "a list of rules"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_argument_lists_the_valid_values(base_rules, arguments, advice):
    with pytest.raises(SetupError, match=advice):
        base_rules.new_game(**{"players": 2} | arguments)


def test_a_setting_goes_by_its_name_or_its_id(write_pack):
    rules = barkrules.load(write_pack("setting luck: int = 2 { min: 1, max: 30 }"))
    game = rules.new_game(1, settings={"difficulty": "expert", "mine:luck": 9})
    assert game.view(None).settings == {"base:difficulty": "expert", "mine:luck": 9}
    assert rules.new_game(1).view(None).settings == {"base:difficulty": "normal", "mine:luck": 2}
    with pytest.raises(SetupError, match="from 1 to 30, not 31"):
        rules.new_game(1, settings={"luck": 31})


def test_a_seed_fixes_the_game(base_rules, play_on):
    logs = [play_on(base_rules.new_game(3, seed)).log(None) for seed in (7, 7, 8, None, None)]
    assert logs[0] == logs[1]
    assert len(set(logs)) == 4


def test_any_seat_can_go_first(base_rules, play_on):
    game = play_on(base_rules.new_game(3, seed=1, first=2), until=lambda game: game.round == 2)
    assert [entry.seat for entry in game.log(None) if entry.key == "turn"][:3] == [2, 0, 1]
    assert game.view(None).first == 2


def test_a_ruleset_is_shared_and_never_copied(base_rules):
    assert copy.deepcopy(base_rules.new_game(2)).rules is copy.deepcopy(base_rules) is base_rules
