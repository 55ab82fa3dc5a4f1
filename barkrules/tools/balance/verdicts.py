"""From sums to what they say of scores, seats and cards."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from math import inf, sqrt
from typing import TYPE_CHECKING

from barkrules.tools.balance import intervals
from barkrules.tools.balance.report import (
    CardBalance,
    Estimate,
    Measure,
    SeatBalance,
    Spread,
    Verdict,
)

if TYPE_CHECKING:
    from barkrules import DeckInfo, Ruleset
    from barkrules.tools.balance.tally import Tally


def spread_of(tally: Tally, players: int) -> Spread | None:
    if not tally.games:
        return None
    counts = dict(sorted((int(key[1]), n[0]) for key, n in tally.sums.items() if key[0] == "score"))
    scores, below, size = list(counts), list(accumulate(counts.values())), tally.games * players
    total, squares = (sum(tally.sums["seat", seat][at] for seat in range(players)) for at in (0, 1))
    first, second, third = (scores[bisect_left(below, size * part / 4)] for part in (1, 2, 3))
    return Spread(
        mean=round(total / size, 2),
        deviation=round(sqrt(squares * size - total * total) / size, 2),
        lowest=scores[0],
        quartiles=(first, second, third),
        highest=scores[-1],
        counts=counts,
    )


def seats_of(tally: Tally, players: int) -> tuple[SeatBalance, ...]:
    seats = []
    for seat in range(players if tally.games else 0):
        total, _, lead, lead_squares, wins = tally.sums["seat", seat]
        advantage = intervals.mean(lead, lead_squares, tally.games, players, divisor=players)
        seats.append(
            SeatBalance(
                seat=seat,
                mean=round(total / tally.games, 2),
                advantage=advantage if players > 1 else None,
                wins=intervals.share(wins, tally.games, players),
            )
        )
    return tuple(seats)


def cards_of(tally: Tally, rules: Ruleset, players: int, margin: float) -> tuple[CardBalance, ...]:
    designs = {
        deck.id: sorted({rules.cards[card].design for card in deck.cards})
        for deck in rules.decks.values()
    }
    count = sum(map(len, designs.values()))
    cards: list[CardBalance] = []
    for deck in rules.decks.values():
        measure, rows = _measure(tally, deck), []
        for design in designs[deck.id]:
            sums = tally.comparison("seat" if measure == "holder" else "table", deck.id, design)
            divisor = players if measure == "everyone" else 1
            effect = intervals.effect(sums, count, divisor) if sums else None
            seen = tally.count("seen", design)
            rows.append(
                CardBalance(
                    id=design,
                    name=rules.cards[design].name,
                    deck=deck.label,
                    verdict=verdict(effect, margin) if seen else "unseen",
                    seen=seen,
                    used=tally.count("used", design),
                    effect=effect,
                    measure=measure,
                )
            )
        cards += sorted(rows, key=lambda row: (-row.effect.value if row.effect else inf, -row.seen))
    return tuple(cards)


def _measure(tally: Tally, deck: DeckInfo) -> Measure:
    """One walker takes a card from a shared row, so a mean over the table would shrink it."""
    for_all, for_any = tally.count("for all", deck.id), tally.count("for any", deck.id)
    return "everyone" if for_all > for_any else "table" if for_any else "holder"


def verdict(effect: Estimate | None, margin: float) -> Verdict:
    if effect is None:
        return "unclear"
    if effect.low > margin:
        return "strong"
    if effect.high < -margin:
        return "weak"
    return "fair" if -margin <= effect.low and effect.high <= margin else "unclear"
