import ast
import re
from pathlib import Path
from random import Random

import pytest

import barkrules
from barkrules import bots
from barkrules.bots import GreedyBot, RandomBot, SearchBot, Seat, play_out

SOURCES = sorted(Path(bots.__file__).parent.glob("*.py"))


def test_a_seat_shows_its_own_side_of_the_table(base_rules, play_on):
    game = play_on(base_rules.new_game(3, 1), until=lambda game: game.round == 1)
    deciding, waiting = Seat.deciding(game), Seat(game, 1)
    assert (deciding.number, deciding.options) == (0, game.options)
    assert deciding.route(game.options[0]) == game.route(game.options[0])
    assert waiting.options == ()
    assert waiting.view().walkers[0].goals == (None,)
    assert (waiting.log(5), waiting.score()) == (game.log(1, 5), game.score(1))
    assert waiting.explain("action.leashes").value == 2
    with pytest.raises(barkrules.SetupError, match="does not decide"):
        waiting.route(game.options[0])


@pytest.mark.parametrize("maker", [GreedyBot, lambda seed: SearchBot(seed, budget=8)])
def test_secrets_change_no_decision(maker):
    game = barkrules.load("five_boroughs").new_game(3, 4)
    others = GreedyBot(0), GreedyBot(1), GreedyBot(2)
    while game.round < 8:
        if game.revision % 4 == 0:
            redealt = game.sample(game.seat, game.revision)
            assert maker(5).choose(Seat.deciding(redealt)) == maker(5).choose(Seat.deciding(game))
        game.play(others[game.seat].choose(Seat.deciding(game)))


def test_bots_sit_at_a_table_with_real_dice(base_rules):
    game, dice = base_rules.new_game(2, chance="manual"), Random(1)
    seated = GreedyBot(), SearchBot(budget=4)
    while not game.over:
        is_chance = game.seat is None
        game.play(
            dice.choice(game.options)
            if is_chance
            else seated[game.seat].choose(Seat.deciding(game))
        )
    assert all(len(walker.finished) >= 3 for walker in game.view(None).walkers)


def test_a_game_needs_a_bot_for_each_seat_and_no_hand_on_the_dice(base_rules):
    with pytest.raises(barkrules.SetupError, match="2 seats need as many bots, not 1"):
        play_out(base_rules.new_game(2), [RandomBot()])
    with pytest.raises(barkrules.SetupError, match="chance does"):
        play_out(base_rules.new_game(1, chance="manual"), [RandomBot()])


def test_bots_import_only_public_names():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("barkrules"):
                assert node.module == "barkrules" or node.module.startswith("barkrules.bots.")


def test_bots_name_no_card(base_rules):
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    assert not re.search(r"\b(base|core):[a-z]", text)
    slugs = {card.rpartition(":")[2] for card in base_rules.cards if card.startswith("base:")}
    assert slugs.isdisjoint(set(re.findall(r'"(\w+)"', text)) - {"random"})
