"""Small SVG plots. They hold numbers alone, and take their colours from the page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import count

from barkrules.tools.balance.report import Estimate, Spread

_WIDTH, _HEIGHT, _EDGE = 420, 100, 18
_MOST_BARS = 40
_STRIP, _ROW = 240, 22


def _round_step(least: float) -> int:
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def histogram(scores: Spread) -> str:
    step = _round_step((scores.highest - scores.lowest) / _MOST_BARS)
    bars: Counter[int] = Counter()
    for score, times in scores.counts.items():
        bars[score // step] += times
    places, tallest = range(min(bars), max(bars) + 1), max(bars.values())
    width = min(60, (_WIDTH - 2 * _EDGE) / len(places))
    parts = []
    for number, place in enumerate(places):
        x, height = _EDGE + number * width, _HEIGHT * bars[place] / tallest
        parts.append(
            f'<rect x="{x:.1f}" y="{_HEIGHT - height:.1f}" width="{width - 1:.1f}" '
            f'height="{height:.1f}"><title>From ${place * step}: {bars[place]:,}</title></rect>'
        )
        if len(places) < 9 or place % 5 == 0:
            parts.append(f'<text x="{x:.1f}" y="{_HEIGHT + 16}">${place * step}</text>')
    return (
        f'<svg class="histogram" viewBox="0 0 {_WIDTH} {_HEIGHT + 22}" role="img" '
        f'aria-label="How often each score came up">{"".join(parts)}</svg>'
    )


class Strips:
    """Intervals on one scale, a strip for each row of a table, with the margin shaded."""

    def __init__(self, estimates: Iterable[Estimate | None], margin: float) -> None:
        ends = [end for each in estimates if each for end in (each.low, each.high)]
        self._margin = margin
        self._low, self._high = min([*ends, -margin, -1]), max([*ends, margin, 1])

    def _x(self, dollars: float) -> float:
        along = (dollars - self._low) / (self._high - self._low)
        return round(_EDGE + along * (_STRIP - 2 * _EDGE), 1)

    def axis(self) -> str:
        step = _round_step((self._high - self._low) / 5)
        ticks = range(-int(-self._low // step) * step, int(self._high) + 1, step)
        return _strip("".join(f'<text x="{self._x(tick)}" y="15">{tick}</text>' for tick in ticks))

    def strip(self, estimate: Estimate | None) -> str:
        left, zero, middle = self._x(-self._margin), self._x(0), _ROW / 2
        parts = (
            f'<rect class="margin" x="{left}" width="{2 * (zero - left):.1f}" height="{_ROW}"/>'
            f'<path class="zero" d="M{zero} 0V{_ROW}"/>'
        )
        if estimate:
            parts += (
                f'<path d="M{self._x(estimate.low)} {middle}H{self._x(estimate.high)}"/>'
                f'<circle cx="{self._x(estimate.value)}" cy="{middle}" r="3.5"/>'
            )
        return _strip(parts)


def _strip(parts: str) -> str:
    return f'<svg viewBox="0 0 {_STRIP} {_ROW}" aria-hidden="true">{parts}</svg>'
