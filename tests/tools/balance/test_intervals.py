"""Our intervals against SciPy's."""

import random

import pytest

from barkrules.tools.balance.effects import Terms, effect, moments
from barkrules.tools.balance.intervals import mean, reach, share

stats = pytest.importorskip("scipy.stats")


@pytest.mark.parametrize("intervals", [1, 4, 675, 300_000])
def test_students_t(intervals):
    for freedom in 1, 2, 3, 5, 9, 17, 30, 100, 999, 10_000:
        expected = stats.t.isf(0.025 / intervals, freedom)
        assert reach(intervals, freedom) == pytest.approx(expected, rel=1e-4)
    assert reach(intervals, 10**9) == pytest.approx(stats.norm.isf(0.025 / intervals), rel=1e-3)


@pytest.mark.parametrize("count", [2, 3, 5, 11, 400])
@pytest.mark.parametrize("intervals", [1, 36])
def test_a_mean(count, intervals):
    values = random.Random(count).sample(range(1000), count)
    found = mean(sum(values), sum(v * v for v in values), count, intervals, 1)
    expected = stats.ttest_1samp(values, 0).confidence_interval(1 - 0.05 / intervals)
    assert (found.low, found.high) == pytest.approx(expected, rel=1e-4, abs=0.01)


@pytest.mark.parametrize(("hits", "tries"), [(0, 1), (1, 3), (0, 40), (81, 263), (500, 500)])
@pytest.mark.parametrize("intervals", [1, 675])
def test_a_share(hits, tries, intervals):
    found = share(hits, tries, intervals)
    expected = stats.binomtest(hits, tries).proportion_ci(1 - 0.05 / intervals, "wilson")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


def one_deal_a_game(dealt, others):
    games = [Terms(1, y, 1) for y in dealt] + [Terms(0, 0, 0, 1, y, 0) for y in others]
    return [sum(column) for column in zip(*map(moments, games), strict=True)], len(games)


@pytest.mark.parametrize(("dealt", "others"), [(10, 10), (10, 300), (300, 12), (600, 1400)])
def test_an_effect_is_never_narrower_than_welchs_interval(dealt, others):
    chance = random.Random(dealt)
    ours = [chance.gauss(110, 20) for _ in range(dealt)]
    theirs = [chance.gauss(100, 10) for _ in range(others)]
    found = effect(*one_deal_a_game(ours, theirs), 1)
    low, high = stats.ttest_ind(ours, theirs, equal_var=False).confidence_interval()
    assert found.value == pytest.approx((low + high) / 2, abs=0.01)
    assert 0.998 <= (found.high - found.low) / (high - low) < 1.15


@pytest.mark.parametrize("dealt", [0, 9, 91, 100])
def test_a_card_that_is_nearly_always_or_never_dealt_has_no_estimate(dealt):
    assert effect(*one_deal_a_game(range(dealt), range(100 - dealt)), 1) is None
