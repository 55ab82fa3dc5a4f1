"""Every mix of modules plays to the end. Set BARKRULES_SEEDS for more games of each."""

import os
import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import pytest

import barkrules

MODULES = ("double_dogs", "five_boroughs", "concrete_jungle")
MIXES = [mix for size in range(4) for mix in combinations(MODULES, size)]
EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SEEDS = range(int(os.environ.get("BARKRULES_SEEDS", "3")))

load = cache(barkrules.load)


def eager_option(game, dice):
    """Mostly fetch dogs and take them home, since aimless play earns hardly any stars."""
    state, options = game._state, game.options
    walker = state.walkers[game.seat]
    dogs = [walk.dog for walk in walker.walks if walk.ready]
    dogs = dogs or state.variables[state.box.market.variable.index]
    doors = {f"move:{space.id}" for dog in dogs for space in dog.home.spaces}
    wanted = [each for each in options if each.kind in ("pick_up", "drop_off") or each.id in doors]
    return dice.choice(wanted if wanted and dice.random() < 0.9 else options)


def cards_on_table(state):
    """Each card that lies in a pile, on a leash or at home, once for each such place."""
    cards = Counter()
    for variable in state.box.variables:
        if variable.form not in ("var", "setting"):
            value = state.variables[variable.index]
            for pile in value.values() if variable.per else [value]:
                cards.update(pile)
    for walker in state.walkers:
        cards.update(walk.dog for walk in {*walker.walks, *walker.finished})
    return cards


def play_checked(game, seed):
    """Play to the end, checking the position at each decision, and return the options played."""
    dice, played, dealt, read = random.Random(seed), [], set(), 0
    while True:
        state = game._state
        for key, _, _, *arguments in state.log[read:]:
            if key == "shuffle":
                dealt -= set(arguments[0].cards)
        read = len(state.log)
        cards = cards_on_table(state)
        assert cards == Counter(state.where.keys()), "a card is doubled, or not where it is listed"
        assert dealt <= cards.keys(), "a card is lost"
        dealt = set(cards)
        for walker in state.walkers:
            assert min(walker.tips, walker.treats, walker.coffee) >= 0
            assert 0 <= walker.stars <= 5
            assert len(walker.pets) <= 3
        if game.over:
            return played
        assert len({option.id for option in game.options}) == len(game.options) >= 2
        option = eager_option(game, dice)
        played.append(option.id)
        game.play(option)


@pytest.mark.parametrize("players", range(1, 6))
@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(mix) or "base")
def test_a_mix_plays_to_the_end(mix, players):
    orders = list(permutations(mix))
    for seed in SEEDS:
        game = load(*orders[(seed + players) % len(orders)]).new_game(players, seed)
        play_checked(game, seed)
        assert game.round == 17
        assert not game.options
        assert players == 1 or game.winners


@pytest.mark.parametrize("players", [1, 4])
def test_the_order_of_loading_changes_nothing(players):
    outcomes = []
    for order in [*permutations(MODULES), (*MODULES, "base")]:
        game = load(*order).new_game(players, seed=5)
        outcomes.append((play_checked(game, 5), game.scores()))
    assert all(outcome == outcomes[0] for outcome in outcomes)


@pytest.mark.parametrize("players", [1, 2, 5])
@pytest.mark.parametrize(
    ("example", "rounds"), [("buried_bones", 17), ("house_rules", 13), ("my_own_box", 17)]
)
def test_an_example_pack_plays_with_every_module(example, rounds, players):
    for seed in SEEDS:
        game = load(EXAMPLES / example, *MODULES).new_game(players, seed)
        play_checked(game, seed)
        assert game.round == rounds
