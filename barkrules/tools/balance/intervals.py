"""Confidence intervals from sums of whole numbers, which add up alike in any order."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from barkrules.tools.balance.report import Estimate

CONFIDENCE = 0.95
_FEWEST_COMPARED = 5


def _reach(intervals: int, samples: float | None = None) -> float:
    """Standard errors to each side, for so many intervals to hold at once (Bonferroni)."""
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / intervals)
    if samples is None:
        return z
    # Student's t by its series: few samples say little about their own spread.
    freedom = samples - 1
    return z + (z**3 + z) / 4 / freedom + (5 * z**5 + 16 * z**3 + 3 * z) / 96 / freedom**2


def _around(value: float, error: float, digits: int = 2) -> Estimate:
    low, high = round(value - error, digits), round(value + error, digits)
    return Estimate(value=round(value, digits), low=low, high=high)


def share(hits: int, tries: int, intervals: int = 1) -> Estimate:
    """Wilson's interval."""
    z = _reach(intervals)
    middle = (hits + z * z / 2) / (tries + z * z)
    error = z * sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return _around(middle, error, 4).model_copy(update={"value": round(hits / tries, 4)})


def mean(total: int, squares: int, count: int, intervals: int, divisor: int) -> Estimate | None:
    if count < 2:
        return None
    error = sqrt((squares * count - total * total) / (count - 1)) / count
    return _around(total / count / divisor, _reach(intervals, count) * error / divisor)


class Terms(NamedTuple):
    """One game's part in a comparison, summed over its units: its seats, or the one table.

    For a unit, x is how often it was dealt the card, n how many cards of that deck, y its score.
    """

    x: int
    xx: int
    xy: int
    xn: int
    n: int
    ny: int


_SIZE = len(Terms._fields)
_PAIRS = tuple(combinations_with_replacement(range(_SIZE), 2))


def moments(terms: Terms) -> tuple[int, ...]:
    """The terms and their products, to be summed over games."""
    return (*terms, *[terms[one] * terms[other] for one, other in _PAIRS])


def effect(sums: Sequence[int], intervals: int, divisor: int) -> Estimate | None:
    """What a unit gains by being dealt a card instead of another of its deck.

    Good play brings more cards to light, so a plain difference of means would flatter every card.
    Only the luck in a deal is used: x less the card's usual share of n, as an instrument for x.
    With n fixed, that is the difference of means. The error is a sandwich estimate by whole
    games, because the seats of one game are not independent.
    """
    total = Terms(*sums[:_SIZE])
    if not total.x:
        return None
    usual = Fraction(total.x, total.n)
    compared = total.xx - usual * total.xn
    if compared < _FEWEST_COMPARED:
        return None
    gain = (total.xy - usual * total.ny) / compared
    rest = (total.ny - gain * total.xn) / total.n
    # A game's (x - usual * n) * (y - rest - gain * x), as a weight for each of its terms.
    weights = -rest, -gain, 1, usual * gain, usual * rest, -usual
    squares = sum(
        weights[one] * weights[other] * product * (1 if one == other else 2)
        for (one, other), product in zip(_PAIRS, sums[_SIZE:], strict=True)
    )
    error = _reach(intervals, float(compared)) * sqrt(squares) / float(compared)
    return _around(float(gain / divisor), error / divisor)
