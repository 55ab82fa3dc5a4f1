import random

import pytest

from barkrules import IllegalOption
from barkrules.adapters.actions import SLOTS, Actions, Position
from barkrules.vocabulary import limits


def at_the_wish(rules, players=2):
    game = rules.new_game(players, seed=1)
    while game.prompt != "How many?":
        game.play(game.options[0])
    return Position(Actions(rules), game)


def wish(position, amount):
    steps, seat = 0, position.game.seat
    while not position.game.view(seat).variable("wishes:walker.wish", seat).value:
        holds = (
            action
            for action, group in position.menu.items()
            if amount in [option.value for option in group]
        )
        position.play(next(holds))
        steps += 1
    return steps


@pytest.mark.parametrize("chance", ["automatic", "manual"])
def test_a_number_means_the_same_in_every_state(all_rules, chance):
    actions, pick = Actions(all_rules), random.Random(0).choice
    for players in (1, 3, 5):
        position = Position(actions, all_rules.new_game(players, players, chance=chance))
        while not position.game.over:
            offered = [option for group in position.menu.values() for option in group]
            assert sorted(offered) == sorted(position.game.options)
            for action, (option,) in position.menu.items():
                if action < actions.first_slot:
                    assert all_rules.option_ids[action] == option.id == actions.name(action)
                else:
                    assert option.value is not None or option.id.startswith("choose:walk:")
            position.play(pick(list(position.menu)))


def test_numbers_take_the_slots_in_order(all_rules):
    game = all_rules.new_game(2, seed=1)
    while "bones" not in game.prompt:
        game.play(game.options[0])
    position = Position(Actions(all_rules), game)
    first = position.actions.first_slot
    assert [position.name(first + slot) for slot in range(10)] == [
        *(f"choose:{number}" for number in range(9)),
        "slot:9",
    ]


@pytest.mark.parametrize("amount", [1, 64, 65, 79, 80, 2500, 4999, 5000])
def test_every_candidate_of_a_long_choice_can_be_reached(long_rules, amount):
    position = at_the_wish(long_rules)
    seat = position.game.seat
    assert wish(position, amount) <= 3
    assert position.game.view(seat).variable("wishes:walker.wish", seat).value == amount


def test_three_steps_reach_the_end_of_the_longest_list():
    assert SLOTS**3 >= limits.LIST_ITEMS


def test_a_long_choice_is_declined_only_before_it_is_narrowed(long_rules):
    position, decline = at_the_wish(long_rules), long_rules.option_ids.index("decline")
    twin, revision = position.copy(), position.game.revision
    position.play(position.actions.first_slot)
    assert position.game.revision == revision
    assert decline not in position.menu
    twin.play(decline)
    assert twin.game.revision == revision + 1


def test_only_the_decider_keeps_a_narrowing_in_a_sample(long_rules):
    position = at_the_wish(long_rules)
    seat, whole = position.game.seat, position.menu
    position.play(position.actions.first_slot + 5)
    assert position.sample(seat, 0).menu == position.menu
    assert position.sample(1 - seat, 0).menu == whole


@pytest.mark.parametrize("action", [-1, 0, 10**6])
def test_an_illegal_action_changes_nothing(base_rules, action):
    position = Position(Actions(base_rules), base_rules.new_game(2, seed=1))
    before = position.game.save(), position.menu
    with pytest.raises(IllegalOption, match=r"0 \(roll\) is not on offer|actions are from 0 to"):
        position.play(action)
    assert (position.game.save(), position.menu) == before


@pytest.fixture(scope="module")
def decided_rules(load_text):
    return load_text("""
        setting winning: int = 1 { min: 0, max: 5 }
        remove rule solo
        rule decided {
          allow game.wins
          forbid game.wins when walker.seat >= winning
        }
    """)


@pytest.mark.parametrize(
    ("players", "winning", "returns"),
    [
        (1, 1, [1]),
        (1, 0, [-1]),
        (2, 1, [1, -1]),
        (2, 2, [0, 0]),
        (2, 0, [0, 0]),
        (5, 1, [1, -0.25, -0.25, -0.25, -0.25]),
        (3, 2, [0.25, 0.25, -0.5]),
    ],
)
def test_returns(decided_rules, play_on, players, winning, returns):
    game = decided_rules.new_game(players, seed=1, settings={"winning": winning})
    assert Position(Actions(decided_rules), game).returns() == [0] * players
    assert Position(Actions(decided_rules), play_on(game)).returns() == returns
