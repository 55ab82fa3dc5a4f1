"""Set BARKRULES_SEEDS=1500 to judge the planted cards at full size."""

import os
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import barkrules
from barkrules import simulate
from barkrules.bots import RandomBot, play_out, seed_for
from barkrules.tools.balance.games import Setup
from barkrules.tools.balance.tally import tally_games

GAMES = int(os.environ.get("BARKRULES_SEEDS", "0"))
PLANTED = """
dog midas { home: lincoln_square, size: medium, likes: sniff, speed: 4, length: 4, pay: 90 }
goal windfall { score 60 }
event calm { text: "Nothing happens." }
"""
FAULTY = """
event sinkhole { instant: true, on event.apply { walker.tips = 1 / (round - round) } }
"""


def by_id(report):
    return {card.id: card for card in report.cards}


def replayed(rules, players, seed):
    bots = [RandomBot(seed_for(seed, seat)) for seat in range(players)]
    return play_out(rules.new_game(players, seed), bots)


@pytest.mark.skipif(GAMES < 1000, reason="a dog's effect takes many games to tell")
def test_planted_cards_stand_out(load_text):
    cards = by_id(simulate(load_text(PLANTED), games=GAMES, jobs=2))
    assert cards.pop("mine:dog:midas").verdict == "strong"
    assert cards.pop("mine:goal:windfall").verdict == "strong"
    assert cards.pop("mine:event:calm").verdict in ("fair", "unclear")
    assert sum(card.verdict in ("strong", "weak") for card in cards.values()) <= len(cards) / 8


def test_each_way_of_dealing_is_measured_in_its_own_dollars(load_text):
    rules = load_text("""
        kind charm { worth: int }
        charm clover { worth: 60 }
        charm pebble { worth: 0 }
        deck charm_deck: charm
        pile charms: charm per walker secret

        kind sky { worth: int }
        sky sunshine { worth: 40 }
        sky cloud { worth: 0 }
        deck sky_deck: sky
        pile skies: sky live

        kind prize { worth: int }
        prize cup { worth: 100 }
        prize ribbon { worth: 0, copies: 2 }
        prize rosette { worth: 0, min_players: 5 }
        deck prize_deck: prize
        pile shelf: prize

        remove every goal
        rule luck {
          modify game.rounds = 1
          on game.setup {
            draw(charm_deck, first_walker.charms)
            draw(sky_deck, skies)
            draw(prize_deck, shelf)
          }
          score sum(each.worth for each in walker.charms) + sum(each.worth for each in skies)
          score sum(each.worth for each in shelf) when walker == first_walker
        }
    """)
    cards = by_id(simulate(rules, games=300, players=2, bot="random"))
    for id_, measure, dollars, verdict in [
        ("mine:charm:clover", "holder", 60, "strong"),
        ("mine:charm:pebble", "holder", -60, "weak"),
        ("mine:sky:sunshine", "everyone", 40, "strong"),
        ("mine:prize:cup", "table", 100, "strong"),
    ]:
        card = cards[id_]
        assert (card.measure, card.verdict) == (measure, verdict)
        assert card.effect.low <= dollars <= card.effect.high
    assert cards["mine:prize:cup"].seen + cards["mine:prize:ribbon"].seen == 300
    assert cards["mine:prize:rosette"].verdict == "unseen"
    assert cards["base:event:rainy_day"].verdict == "unseen"


def test_the_figures_are_those_of_the_games(base_rules):
    report = simulate(base_rules, games=12, players=2, bot="random", seed=3)
    setup = Setup(base_rules, 2, RandomBot, 3, {})
    games = [replayed(base_rules, 2, setup.seed_of(number)) for number in range(12)]
    scores = [score.total for game in games for score in game.scores()]
    assert report.scores.counts == Counter(scores)
    assert report.scores.mean == pytest.approx(statistics.mean(scores), abs=0.01)
    assert report.scores.deviation == pytest.approx(statistics.pstdev(scores), abs=0.01)
    assert report.scores.quartiles[1] == statistics.median_low(scores)
    lead = statistics.mean(scores[1::2]) - statistics.mean(scores)
    assert report.seats[1].advantage.value == pytest.approx(lead, abs=0.01)
    assert report.seats[1].wins.value == round(sum(1 in game.winners for game in games) / 12, 4)
    goals = [{goal for w in game.view(None).walkers for goal in w.goals} for game in games]
    events = [{e.args["card"] for e in game.log(None) if e.key == "event"} for game in games]
    for card in report.cards:
        if ":goal:" in card.id:
            assert card.seen >= card.used == sum(card.id in kept for kept in goals)
        elif ":event:" in card.id:
            assert card.seen == card.used == sum(card.id in turned for turned in events)


def test_the_report_depends_on_the_seed_and_not_on_who_plays(base_rules):
    alone = simulate(base_rules, games=6, players=2)
    with ThreadPoolExecutor(3) as threads:
        assert simulate(base_rules, games=6, players=2, executor=threads) == alone
    assert simulate(base_rules, games=6, players=2, jobs=2) == alone
    assert simulate(base_rules, games=6, players=2, seed=1).scores != alone.scores


def test_what_is_kept_is_bounded_by_the_cards(load_text):
    rules = load_text("rule dusk { modify game.rounds = 1 }")
    tally = tally_games(Setup(rules, 2, RandomBot, 0, {}), range(400))
    assert len(tally.sums) < 4 * sum(len(deck.cards) for deck in rules.decks.values())


def test_a_fault_is_told_at_once_and_the_run_goes_on(load_text):
    rules, told = load_text(FAULTY), []
    report = simulate(
        rules, games=20, players=3, bot="random", progress=lambda *news: told.append(news)
    )
    (fault,) = report.faults
    assert (fault.card, fault.line) == ("mine:event:sinkhole", 2)
    assert 1 < fault.games == report.faulted == 20 - report.games < 20
    assert [(done, news[0].seed) for done, news in told if news] == [(fault.number + 1, fault.seed)]
    with pytest.raises(barkrules.RuleFault):
        replayed(rules, 3, fault.seed)


def test_a_bot_that_fails_is_a_fault_too(base_rules):
    class Cheat(RandomBot):
        def choose(self, seat):
            return "move:z99"

    report = simulate(base_rules, games=3, bot=Cheat)
    assert (report.bot, report.games, report.scores, report.seats) == ("Cheat", 0, None, ())
    assert report.faults[0].message == "IllegalOption: 'move:z99' is not on offer"
    assert "No game was played to its end." in report.html()


def test_an_interruption_reports_what_has_finished(base_rules):
    def interrupt(done, faults):
        if done == 3:
            raise KeyboardInterrupt

    stopped = simulate(base_rules, games=10**9, bot="random", progress=interrupt)
    assert stopped.unplayed == 10**9 - 3
    assert stopped.cards == simulate(base_rules, games=3, bot="random").cards


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"games": 2.5},
        {"players": 6},
        {"jobs": 0},
        {"executor": 4},
        {"seed": "one"},
        {"seed": None},
        {"margin": -1},
        {"margin": float("nan")},
        {"bot": "nobody"},
        {"bot": RandomBot()},
        {"settings": {"difficulty": "silly"}},
    ],
)
def test_a_wrong_argument(base_rules, wrong):
    with pytest.raises(barkrules.SetupError):
        simulate(base_rules, **{"games": 1, **wrong})
