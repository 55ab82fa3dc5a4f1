"""Base-game rules that its own card tests cannot reach: odds, seats and unprinted cards."""

import pytest

import barkrules


def test_the_eight_arrows_are_equally_likely(base_rules, play_on):
    game = base_rules.new_game(3, chance="manual")
    play_on(game, until=lambda game: game.prompt.key == "prompt.arrow")
    assert [option.weight for option in game.options] == [1] * 8
    for option in game.options:
        first, second = option.value.split("_then_")
        assert (first in ("north", "south")) != (second in ("north", "south"))


@pytest.mark.parametrize("first", range(3))
def test_the_first_walker_may_be_named_and_never_changes(base_rules, play_on, first):
    game = base_rules.new_game(3, seed=1, first=first)
    assert game.seat == first
    turns = [entry.seat for entry in play_on(game).log(None) if entry.key == "turn"]
    assert turns == [first, (first + 1) % 3, (first + 2) % 3] * 17


def test_the_first_walker_may_be_left_to_chance(base_rules):
    assert {base_rules.new_game(3, seed, first=None).seat for seed in range(20)} == {0, 1, 2}


def test_movement_points_add_up_before_they_stop_at_zero(write_pack):
    pack = write_pack("""
        rule sludge { modify move.distance -= 3 }
        test "stuck" {
          given { at: c4, walking: [lola], event: rainy_day }
          roll(pee)
          expect move.distance == 0 and reachable() == [c4]
        }
        test "Run only makes up for the rain" {
          given { walking: [lola], event: rainy_day }
          roll(run)
          expect move.distance == 0
        }""")
    assert [result.message for result in barkrules.run_tests(pack).results] == ["", ""]


def test_a_move_may_take_the_train_twice(write_pack):
    pack = write_pack("""
        rule stopping_service {
          forbid move.step when step.train and step.from == b2 and step.to != b5
          modify move.distance = 2
        }
        test "change at b5" { given { at: b2 }, expect offered(move(h8)) }""")
    assert [result.message for result in barkrules.run_tests(pack).results] == [""]
