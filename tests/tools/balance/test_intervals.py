"""Made-up games, in which each card's true effect is known."""

import random
import statistics
from operator import add

import pytest

from barkrules import Estimate
from barkrules.tools.balance.intervals import Terms, effect, mean, moments, share
from barkrules.tools.balance.verdicts import verdict


def summed(games):
    """Each game is a list of units: (times dealt the card, cards dealt, score)."""
    sums = moments(Terms(0, 0, 0, 0, 0, 0))
    for units in games:
        rows = [(x, x * x, x * y, x * n, n, n * y) for x, n, y in units]
        sums = tuple(map(add, sums, moments(Terms(*map(sum, zip(*rows, strict=True))))))
    return sums


def test_with_a_fixed_deal_it_is_the_difference_of_means():
    chance = random.Random(1)
    dealt = [round(chance.gauss(110, 20)) for _ in range(600)]
    others = [round(chance.gauss(100, 10)) for _ in range(1400)]
    found = effect(summed([[(1, 2, y)] for y in dealt] + [[(0, 2, y)] for y in others]), 1, 1)
    difference = statistics.mean(dealt) - statistics.mean(others)
    error = (statistics.variance(dealt) / 600 + statistics.variance(others) / 1400) ** 0.5
    assert found.value == pytest.approx(difference, abs=0.01)
    assert found.high - found.value == pytest.approx(1.96 * error, rel=0.02)


def test_intervals_hold_though_good_play_deals_more_and_seats_move_together():
    chance, covered, runs = random.Random(2), 0, 200

    def game():
        weather = chance.randrange(60)
        for _ in range(2):
            n = chance.randint(1, 8)
            x = int(chance.random() < n / 10)
            yield x, n, weather + 10 * n + 12 * x + chance.randrange(10)

    for _ in range(runs):
        found = effect(summed(game() for _ in range(100)), 1, 1)
        covered += found.low <= 12 <= found.high
    assert 0.91 <= covered / runs <= 0.99


def test_more_cards_widen_each_interval():
    sums = summed([(number % 2, 1, number % 7)] for number in range(4000))
    one, hundred = effect(sums, 1, 1), effect(sums, 100, 1)
    ratio = (hundred.high - hundred.low) / (one.high - one.low)
    assert ratio == pytest.approx(3.481 / 1.960, rel=0.05)


@pytest.mark.parametrize("dealt", [0, 3, 99, 100])
def test_a_card_that_is_nearly_always_or_never_dealt_has_no_estimate(dealt):
    assert effect(summed([(int(n < dealt), 5, n)] for n in range(100)), 1, 1) is None


def test_wilsons_interval():
    found = share(81, 263)  # Newcombe's example, Statistics in Medicine 17 (1998).
    assert (found.low, found.high) == (0.2553, 0.3662)


def test_students_interval():
    values = range(11)
    found = mean(sum(values), sum(v * v for v in values), 11, 1, 1)
    assert (found.value, found.high) == (5, pytest.approx(5 + 2.228, abs=0.01))


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(9, 20, "strong"), (-20, -9, "weak"), (-8, 8, "fair"), (7, 20, "unclear"), (-9, 0, "unclear")],
)
def test_verdicts(low, high, expected):
    assert verdict(Estimate(value=(low + high) / 2, low=low, high=high), 8) == expected
