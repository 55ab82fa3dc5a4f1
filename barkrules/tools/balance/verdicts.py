"""From a card's estimates to its verdict, and to the games that an unclear one still needs."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from barkrules.tools.balance.report import Estimate, Verdict

IGNORED = 1 / 4
"""A card is ignored if it is taken less than this much as often as its peers."""


def _half(estimate: Estimate) -> float:
    return (estimate.high - estimate.low) / 2


def _growth(estimate: Estimate, distance: float, hope: float) -> float:
    """By what factor the games must grow for an interval to shrink to some distance."""
    room = distance + hope * _half(estimate)
    return (_half(estimate) / room) ** 2 if room else inf


class Evidence(NamedTuple):
    """All that one card is judged by."""

    gains: Sequence[Estimate | None]
    """The taker's and the table's, or only the table's."""
    margin: float
    taken: Estimate | None = None
    least_taken: float = 0

    def _is_beyond(self, gain: Estimate) -> bool:
        return gain.low > self.margin or gain.high < -self.margin

    @property
    def effect(self) -> Estimate | None:
        """The larger gain, unless only the smaller is surely beyond the margin."""
        known = filter(None, self.gains)
        return max(known, key=lambda gain: (self._is_beyond(gain), abs(gain.value)), default=None)

    @property
    def verdict(self) -> Verdict:
        effect, taken = self.effect, self.taken
        if effect and effect.low > self.margin:
            return "strong"
        if taken and taken.high < self.least_taken:
            return "ignored"
        if effect and effect.high < -self.margin:
            return "weak"
        is_small = all(gain and max(-gain.low, gain.high) <= self.margin for gain in self.gains)
        is_wanted = taken is None or taken.low >= self.least_taken
        return "fair" if is_small and is_wanted else "unclear"

    def growth(self, hope: float = 0) -> float | None:
        """By what factor the games must grow for a verdict; None if there is no telling.

        The estimates are taken to stay as they are, or to move for the better by `hope` times
        half their interval.
        """
        if not all(self.gains):
            return None
        # How far each figure lies on the side that is not fair.
        excesses = [(gain, abs(gain.value) - self.margin) for gain in self.gains if gain]
        if self.taken and self.least_taken:
            excesses.append((self.taken, self.least_taken - self.taken.value))
        # One figure is enough to find fault with a card. To be fair it needs them all.
        if faults := [_growth(each, excess, hope) for each, excess in excesses if excess > 0]:
            return min(faults)
        return max(_growth(each, -excess, hope) for each, excess in excesses)
