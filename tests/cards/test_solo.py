"""Whole solo games, with the rivals' scores worked out here from the printed cards."""

from functools import cache

import pytest

import barkrules

BLOCKS = "base:rival.blocks"
HEAD_START = {"easy": 10, "normal": 18, "expert": 26}
MIXES = [
    (),
    ("double_dogs", "concrete_jungle"),
    ("double_dogs", "concrete_jungle", "five_boroughs"),
]

load = cache(barkrules.load)


def fee(rates, dog):
    activities = [rates.get(f"for_{pet.likes.rpartition(':')[2]}", 0) for pet in dog.pets]
    return rates["per_card"] + rates["per_speed"] * dog.speed + max(activities)


@pytest.mark.parametrize("difficulty", HEAD_START)
@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(mix) or "base")
def test_each_rival_scores_seven_cards(mix, difficulty, play_on, variable):
    rules = load(*mix)
    for seed in range(4):
        game = play_on(rules.new_game(1, seed, settings={"difficulty": difficulty}), seed=seed)
        rivals = variable(game, "base:rivals")
        assert len(set(rivals)) == 2
        for rival in rivals:
            rates = rules.cards[rival].fields
            dogs = [rules.dogs[id] for id in variable(game, "base:rival.collected", rival)]
            start = HEAD_START[difficulty] if mix else 0
            assert rates["level"] == difficulty
            assert len(dogs) == 7
            assert variable(game, "base:rival.dollars", rival) == start + sum(
                fee(rates, dog) for dog in dogs
            )


def test_rivals_stand_at_the_homes_of_the_two_rightmost_dogs(base_rules, play_on, variable):
    def check(game):
        if game.round:
            homes = [base_rules.dogs[id].home for id in game.view(0).market[2:]] or [None, None]
            rivals = variable(game, "base:rivals")
            blocks = {
                each.owner: each.value for each in game.view(0).variables if each.id == BLOCKS
            }
            assert [blocks.get(rival) for rival in rivals] == homes

    for seed in range(5):
        play_on(base_rules.new_game(1, seed), until=check, seed=seed)


def test_there_are_four_rivals_at_each_difficulty(base_rules):
    rivals = [card for id, card in base_rules.cards.items() if ":rival:" in id and card.in_play]
    levels = [card.fields["level"] for card in rivals]
    assert sorted(levels) == sorted([*HEAD_START] * 4)


def test_an_unknown_difficulty_is_refused_with_the_known_ones(base_rules):
    with pytest.raises(barkrules.SetupError, match="'easy', 'normal', 'expert'"):
        base_rules.new_game(1, settings={"difficulty": "hard"})


def test_two_walkers_have_no_rivals(base_rules, play_on, variable):
    assert variable(play_on(base_rules.new_game(2, seed=1)), "base:rivals") == ()
