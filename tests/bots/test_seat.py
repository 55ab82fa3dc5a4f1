import ast
import copy
import pickle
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
    assert (deciding.prompt, waiting.prompt, waiting.options) == (game.prompt, None, ())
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


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: bots.load_bot(None), "name is text"),
        (lambda game: play_out(None, []), "`game` is what"),
        (lambda game: play_out(game, None), "`bots` is a list"),
        (lambda game: play_out(game, {RandomBot(), RandomBot()}), "`bots` is a list"),
        (lambda game: play_out(game, {"a": 1, "b": 2}), "no bot for seat 0"),
        (lambda game: play_out(game, [RandomBot(), "greedy"]), "seat 1 needs a bot"),
        (lambda game: play_out(game, [GreedyBot] * 2), r"write GreedyBot\(seed\)"),
        (lambda game: Seat.deciding("game"), "`game` is what"),
        (lambda game: Seat(None, 0), "`game` is what"),
        (lambda game: Seat(game, 7).view(), "a seat is from 0 to 1"),
        (lambda game: bots.seed_for(10**5000, 0), "too long"),
    ],
)
def test_a_wrong_call_says_why(base_rules, call, message):
    with pytest.raises(barkrules.SetupError, match=message):
        call(base_rules.new_game(2, 1))


@pytest.mark.parametrize("maker", [RandomBot, GreedyBot, SearchBot])
def test_a_bot_needs_a_seed_and_a_seat_that_decides(base_rules, maker):
    game = base_rules.new_game(2, 1)
    with pytest.raises(barkrules.SetupError, match="seed is a whole number"):
        maker([])
    with pytest.raises(barkrules.SetupError, match="not for Game"):
        maker().choose(game)
    with pytest.raises(barkrules.SetupError, match="seat 1 does not decide now"):
        maker().choose(Seat(game, 1))


class Polite(GreedyBot):
    def choose(self, seat):
        self.last = super().choose(seat)
        return self.last


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_duplicate_of_a_bot_plays_on_alike(base_rules, duplicate):
    game, seated = base_rules.new_game(2, 3), [Polite(1), SearchBot(2, budget=1)]
    while game.round < 13 or game.options[-1].kind != "end_turn":
        game.play(seated[game.seat].choose(Seat.deciding(game)))
    twins = duplicate(seated)
    assert play_out(game.copy(), twins).log(None) == play_out(game, seated).log(None)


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
