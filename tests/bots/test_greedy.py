"""Set BARKRULES_SEEDS for more games. The benchmark has the figures at full size."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import barkrules
from barkrules.bots import GreedyBot, RandomBot, Seat, play_out

SEEDS = range(int(os.environ.get("BARKRULES_SEEDS", "10")))
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def played(rules, players, seed, **options):
    bots = [GreedyBot(seat) for seat in range(players)]
    return play_out(rules.new_game(players, seed, **options), bots)


def taken(game, action):
    return sum(e.key == "take" and e.args["action"] == action for e in game.log(None))


def test_it_beats_random_and_is_on_time(base_rules):
    wins = walked = on_time = 0
    for seed in SEEDS:
        me, bots = seed % 2, [RandomBot(seed), RandomBot(seed)]
        bots[me] = GreedyBot(seed)
        game = play_out(base_rules.new_game(2, seed), bots)
        walker = game.view(me).walkers[me]
        wins += game.winners == (me,)
        walked += len(walker.finished) + len(walker.walks)
        on_time += sum(not walk.late for walk in walker.finished)
    assert wins >= 0.95 * len(SEEDS)
    assert on_time >= 0.85 * walked >= 4 * len(SEEDS)


def test_easy_rivals_are_easier(base_rules):
    def wins(level):
        games = [played(base_rules, 1, seed, settings={"difficulty": level}) for seed in SEEDS]
        return sum(bool(game.winners) for game in games)

    assert wins("easy") >= wins("expert") + 0.3 * len(SEEDS)


def test_it_learns_what_unknown_actions_are_worth(load_text):
    rules = load_text("""
        action busk { icon: photo, do { walker.tips += 6 } }
        action gamble { icon: photo, costs { tips: 1 }, do { walker.stars += 0 } }
        rule idling { offer whistle { during: [roll, move, action], do { walker.tips += 0 } } }
    """)
    game = played(rules, 2, 1)
    assert taken(game, "mine:action:busk") >= 10
    assert taken(game, "mine:action:gamble") == taken(game, "mine:rule:idling/whistle") == 0


def test_it_tries_the_answers_to_an_unknown_question(load_text):
    rules = load_text("""
        rule raffle {
          on turn.start {
            choose number from 1..9 "Which number?"
            if number == 7 { walker.tips += 3 }
          }
        }
    """)
    answers = [e.args["value"] for e in played(rules, 1, 1).log(0) if e.key == "choice"]
    assert answers.count(7) == 17


def test_it_takes_the_route_that_pays_best(load_text):
    rules = load_text("rule busking { on move.stepped when step.to.train { walker.tips += 1 } }")
    game, bot, choices = rules.new_game(1, 1), GreedyBot(), 0

    def tips_after(option):
        trial = game.copy()
        trial.play(option)
        return trial.view(0).walkers[0].tips

    while not game.over:
        option = bot.choose(Seat.deciding(game))
        if game.prompt.key == "prompt.route":
            tips = {tips_after(each) for each in game.options}
            choices += len(tips) > 1
            assert tips_after(option) == max(tips)
        game.play(option)
    assert choices


@pytest.mark.parametrize(
    ("rules", "round_", "is_bought"),
    [("modify dog.pay += 3", 2, True), ("modify dog.pay += 3", 16, False), ("score 1", 2, False)],
)
def test_it_buys_an_ability_while_there_is_time_to_use_it(load_text, rules, round_, is_bought):
    shop = load_text(f"""
        kind gadget {{ cost: int }}
        deck gadget_deck: gadget
        pile gadgets: gadget per walker live
        gadget gizmo {{ cost: 5, {rules} }}
        rule shop {{
          on turn.start when round == {round_} {{
            may "Buy a gadget?" {{ draw(gadget_deck, walker.gadgets) }}
          }}
          score -sum(each.cost for each in walker.gadgets)
        }}
    """)
    assert bool(played(shop, 1, 1).view(0).variable("mine:walker.gadgets", 0).value) == is_bought


@pytest.mark.parametrize("players", [1, 5])
@pytest.mark.parametrize(
    "packs",
    [
        ("five_boroughs", "double_dogs", "concrete_jungle", EXAMPLES / "buried_bones"),
        (EXAMPLES / "my_own_box", EXAMPLES / "house_rules"),
    ],
    ids=["modules", "own box"],
)
def test_it_plays_other_packs(packs, players):
    view = played(barkrules.load(*packs), players, 3).view(None)
    assert sum(len(walker.finished) for walker in view.walkers) >= players


@pytest.mark.parametrize(
    "cards",
    [
        "remove every dog",
        "remove rule setup",
        "rule dusk { modify game.rounds = 1 }",
        "rule stuck { modify move.distance = 0 }",
        "rule pack_of_dogs { modify action.leashes = 9\n modify action.slots = 9 }",
        "dog zip { home: lincoln_square, size: small, likes: sniff, speed: 20, length: 1, pay: 9 }",
    ],
)
def test_it_finishes_odd_games(load_text, cards):
    assert played(load_text(cards), 2, 1).over


def test_a_fault_comes_from_the_game_and_not_from_the_bot(load_text):
    rules = load_text("action trip { icon: photo, do { walker.tips = 1 / (round - round) } }")
    game, bot, faults = rules.new_game(1, 1), GreedyBot(), []
    while not game.over:
        option = bot.choose(Seat.deciding(game))
        try:
            game.play(option)
        except barkrules.RuleFault as fault:
            faults.append(fault.card)
            game.disable(fault.rule)
    assert faults == ["mine:action:trip"]


def test_a_game_does_not_depend_on_those_before_it(base_rules):
    program = (
        "import barkrules; from barkrules.bots import GreedyBot, play_out\n"
        "print(play_out(barkrules.load().new_game(2, 5), [GreedyBot(0), GreedyBot(1)]).save())"
    )
    fresh = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    played(base_rules, 4, 6)
    assert base_rules.restore(fresh.stdout).log(None) == played(base_rules, 2, 5).log(None)
