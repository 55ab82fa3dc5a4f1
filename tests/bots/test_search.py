"""Set BARKRULES_SEEDS for a match against greedy; 200 games take several minutes."""

import os

import pytest

import barkrules
from barkrules.bots import GreedyBot, SearchBot, Seat, play_out

SEEDS = range(int(os.environ.get("BARKRULES_SEEDS", "0")))


def test_the_same_seed_and_budget_give_the_same_game(base_rules):
    first, second = (
        play_out(base_rules.new_game(2, 1), [SearchBot(3, budget=10), GreedyBot()]) for _ in "ab"
    )
    assert first.log(None) == second.log(None)


def test_it_sees_what_pays_only_later(load_text):
    rules = load_text("""
        var saver: bool per walker
        rule savings {
          on turn.start when round == 1 {
            choose "Now or later?" {
              option now "Now" { walker.tips += 2 }
              option later "Later" { walker.saver = true }
            }
          }
          on turn.start when round == 15 and walker.saver { walker.tips += 30 }
        }
    """)
    game = rules.new_game(2, 1)
    while game.round < 1:
        game.play(game.options[0])
    assert GreedyBot().choose(Seat.deciding(game)).value == "now"
    assert SearchBot().choose(Seat.deciding(game)).value == "later"


def test_a_fault_in_a_sample_does_not_stop_it(load_text):
    rules = load_text("rule trap { on round.start when round == 3 { let x = 1 / (round - 3) } }")
    game, bot = rules.new_game(2, 1), SearchBot(budget=20)
    while game.round < 2:
        game.play(bot.choose(Seat.deciding(game)))
    assert game.view(None).walkers[0].walks


@pytest.mark.parametrize("budget", [0, 1.5, "9"])
def test_a_budget_is_a_count(budget):
    with pytest.raises(barkrules.SetupError, match="a budget is a whole number from 1"):
        SearchBot(budget=budget)


@pytest.mark.skipif(len(SEEDS) < 50, reason="a short match would say nothing")
def test_it_beats_greedy(base_rules):
    wins = 0
    for seed in SEEDS:
        me, bots = seed % 2, [GreedyBot(seed), GreedyBot(seed)]
        bots[me] = SearchBot(seed)
        wins += play_out(base_rules.new_game(2, seed), bots).winners == (me,)
    assert wins >= 0.65 * len(SEEDS)
