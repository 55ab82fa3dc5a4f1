"""`python tests/benchmarks balance` counts wrong verdicts over many more seeds."""

import pytest

from barkrules import Estimate
from barkrules.tools.balance.study import looks_until
from barkrules.tools.balance.verdicts import Evidence
from tests.tools.balance.made_up import Plant, judge, mistakes, pack_of

PLANTS = {
    "rich": Plant(own=25, taken=0.9),
    "usual": Plant(),
    "cursed": Plant(own=-20),
    "generous": Plant(others=8),
    "thief": Plant(own=21, others=-7),
    "shunned": Plant(taken=0.02),
}


def between(low, high):
    return Estimate(value=(low + high) / 2, low=low, high=high)


@pytest.mark.parametrize(
    ("taker", "table", "taken", "expected"),
    [
        ((6, 9), (-1, 1), (0.5, 0.6), "strong"),
        ((-1, 1), (6, 30), (0.5, 0.6), "strong"),
        ((-9, -6), (-40, 3), (0.5, 0.6), "weak"),
        ((-5, 5), (-5, 5), (0.5, 0.6), "fair"),
        ((-1, 1), (-1, 6), (0.5, 0.6), "unclear"),
        ((-1, 1), (-1, 1), (0.0, 0.1), "ignored"),
        ((-1, 1), (-1, 1), (0.1, 0.2), "unclear"),
    ],
)
def test_verdicts(taker, table, taken, expected):
    evidence = Evidence([between(*taker), between(*table)], 5, between(*taken), 0.15)
    assert evidence.verdict == expected


@pytest.mark.parametrize(("low", "high"), [(-6, 10), (3, 11), (-11, -3)])
def test_an_interval_shrinks_with_the_root_of_the_games(low, high):
    distance = abs(abs(low + high) / 2 - 5)
    assert Evidence([between(low, high)], 5).growth() == pytest.approx(
        ((high - low) / 2 / distance) ** 2
    )


def test_looks_thin_out():
    assert looks_until(5000) == [250, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000]
    assert looks_until(7) == [7]


def test_planted_cards_get_their_verdicts_and_the_run_stops(load_text):
    report = judge(load_text(pack_of(PLANTS)), PLANTS, seed=1)
    cards = {card.id.rpartition(":")[2]: card for card in report.cards[: len(PLANTS)]}
    assert {name: cards[name].verdict for name in PLANTS} == {
        name: plant.verdict for name, plant in PLANTS.items()
    }
    assert mistakes(report, PLANTS) == (0, 0)
    assert report.games < 2000
    assert "other walkers lose" in cards["thief"].advice
    assert "walkers other than its taker" in cards["generous"].advice
    assert "too little" in cards["cursed"].advice


def test_a_card_on_the_margin_is_given_up(load_text):
    plants = {"edge": Plant(own=10, taken=0.5)}
    report = judge(load_text(pack_of(plants)), plants, seed=1, most=2000)
    assert (report.cards[0].verdict, report.unplayed) == ("unclear", 0)
    assert report.games < 2000 < report.games + report.cards[0].more_games
