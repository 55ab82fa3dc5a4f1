import gc
import os
import signal
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import barkrules
from barkrules import simulate
from barkrules.bots import RandomBot, play_out, seed_for
from barkrules.tools.balance.games import Setup, play
from barkrules.tools.balance.tally import Tally

FAULTY = """
event sinkhole { instant: true, on event.apply { walker.tips = 1 / (round - round) } }
"""


def by_id(report):
    return {card.id: card for card in report.cards}


def replayed(rules, players, seed):
    bots = [RandomBot(seed_for(seed, seat)) for seat in range(players)]
    return play_out(rules.new_game(players, seed), bots)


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
    assert cards["mine:sky:sunshine"].advice.startswith("Gives each walker about $4")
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


def test_a_run_leaves_the_garbage_collector_as_it_was(base_rules):
    before = gc.get_threshold()
    with pytest.raises(ZeroDivisionError):
        simulate(base_rules, games=1, bot="random", progress=lambda *_: 1 / 0)
    assert gc.get_threshold() == before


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
    dogs = [{e.args["card"] for e in game.log(None) if e.key == "leash"} for game in games]
    events = [{e.args["card"] for e in game.log(None) if e.key == "event"} for game in games]
    for card in report.cards:
        if ":goal:" in card.id:
            assert card.seen >= card.used == sum(card.id in kept for kept in goals)
        elif ":dog:" in card.id:
            assert card.seen >= card.used == sum(card.id in leashed for leashed in dogs)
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
    games = [play(Setup(rules, 2, RandomBot, 0, {}), number) for number in range(40)]
    tally, sizes = Tally(rules, 2, ()), []
    for _ in range(4):
        tally.add(games)
        sizes.append([len(kept) for kept in vars(tally).values() if hasattr(kept, "__len__")])
    assert sizes[0] == sizes[-1]


def test_a_fault_is_told_at_once_and_the_run_goes_on(load_text):
    rules, told = load_text(FAULTY), []
    report = simulate(
        rules, games=20, players=3, bot="random", progress=lambda *news: told.append(news)
    )
    (fault,) = report.faults
    assert (fault.card, fault.line) == ("mine:event:sinkhole", 2)
    assert 1 < fault.games == report.faulted == 20 - report.games < 20
    assert [(done, news[0].seed) for done, news in told if news] == [(fault.number + 1, fault.seed)]
    assert by_id(report)["mine:event:sinkhole"].verdict == "faulty"
    with pytest.raises(barkrules.RuleFault):
        replayed(rules, 3, fault.seed)


def test_a_card_that_is_dealt_only_in_games_that_fault_is_not_unseen(load_text):
    rules = load_text("""
        goal jinx { score 1 }
        rule trap { on turn.start when jinx in walker.goals { walker.tips = 1 / (round - round) } }
        rule keep { on game.setup { move(jinx, first_walker.goals) } }
    """)
    report = simulate(rules, bot="random")
    assert (report.games, report.faulted) == (0, 250)
    assert by_id(report)["mine:goal:jinx"].verdict == "unclear"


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


@pytest.mark.skipif(os.name == "nt", reason="it signals itself")
def test_ctrl_c_never_leaves_a_game_half_counted(base_rules, monkeypatch):
    whole, count = simulate(base_rules, games=3, bot="random"), Tally._count

    def interrupted(tally, game):
        signal.raise_signal(signal.SIGINT)
        count(tally, game)

    monkeypatch.setattr(Tally, "_count", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert simulate(base_rules, games=3, bot="random") == whole
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "wrong",
    [
        {"games": 0},
        {"games": 2.5},
        {"most_games": 0},
        {"against": "base"},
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
