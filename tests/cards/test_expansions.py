"""Night Shift and Open House together, with every module. Set BARKRULES_SEEDS for more games."""

import os
import random

import pytest

import barkrules
from barkrules.bots import GreedyBot, RandomBot, SearchBot, Seat
from tests.example_packs import EXPANSIONS
from tests.playthroughs.walker import Walker
from tests.saves.twins import inside, load

FIRST = int(os.environ.get("BARKRULES_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("BARKRULES_SEEDS", "1")))
NEW = ("night_shift", "open_house")


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """The same packs with only their own events and more of their dogs, so that all come up."""
    cards = load(*EXPANSIONS).cards.values()
    lines = ["pack crowded { needs: [night_shift_borough, open_house_items] }"]
    for card in (card for card in cards if "~" not in card.id):
        pack, _, slug = card.id.split(":", 2)
        if card.kind == "event" and pack == "base":
            lines.append(f"remove event base.{slug}")
        elif card.kind == "dog" and pack in NEW:
            lines.append(f"extend dog {pack}.{slug} {{ copies: 3 }}")
    path = tmp_path_factory.mktemp("crowded") / "crowded.bark"
    path.write_text("\n".join(lines), encoding="utf-8")
    return barkrules.load(*EXPANSIONS, path)


def pauses(game, seed):
    """Play to the end, and stop now and then, most often where a card asks."""
    walker, dice = Walker(game.rules, seed), random.Random(seed)
    while not game.over:
        option = walker.pick(game)
        if dice.random() < (0.15 if game._state.question and game.seat is not None else 0.02):
            yield option, dice.choice([None, *range(game.players)])
        game.play(option)
    assert game.round == 17


def decision_in(game, seat):
    view = game.view(seat)
    effects = [walker.effects for walker in view.walkers]
    return view.decider, view.prompt, view.options, view.granted, effects


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("players", range(1, 6))
def test_a_save_plays_on_as_the_game_does(crowded, players, seed):
    game = crowded.new_game(players, seed)
    for option, seat in pauses(game, seed):
        twin, other = crowded.restore(game.save()), game.copy()
        assert inside(twin._state) == inside(game._state)
        twin.play(option.id)
        other.play(option.id)
        assert twin.view(seat) == other.view(seat)
        assert twin.save() == other.save()
    assert crowded.replay(game.record()).scores() == game.scores()
    assert not any("{" in entry.text for entry in game.log(0))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("players", range(1, 6))
def test_a_seat_cannot_tell_the_game_from_a_sample_of_it(crowded, players, seed):
    game = crowded.new_game(players, seed, chance="manual")
    for option, seat in pauses(game, seed):
        sample, truth = game.sample(seat, seed), game.copy()
        assert sample.view(seat) == game.view(seat)
        assert sample.sample(seat, 2).save() == game.sample(seat, 2).save()
        assert crowded.restore(sample.save()).options == sample.options
        if option not in sample.options:
            continue
        # Who is asked next must not depend on a hidden hand or bid.
        since = game.view(None).log_length
        sample.play(option.id)
        truth.play(option.id)
        if sample.log(seat, since) == truth.log(seat, since):
            assert decision_in(sample, seat) == decision_in(truth, seat)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_bots_play_to_the_end(crowded, seed):
    """A search plays whole games for one decision, so it makes only some of them."""
    game, dice = crowded.new_game(1 + (1 + seed) % 5, seed), random.Random(seed)
    bots = [GreedyBot(seed), RandomBot(seed), *(GreedyBot(seat) for seat in range(3))]
    search = SearchBot(seed, budget=1)
    while not game.over:
        bot = search if dice.random() < 0.03 else bots[game.seat]
        game.play(bot.choose(Seat.deciding(game)))
    assert game.view(None).walkers[0].finished
