"""What a tally says of scores, seats and cards."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from math import inf, sqrt
from typing import NamedTuple

from barkrules.tools.balance import intervals
from barkrules.tools.balance.advice import advice_on, why_left_out
from barkrules.tools.balance.effects import Whose, effect
from barkrules.tools.balance.report import CardBalance, Measure, SeatBalance, Spread, Verdict
from barkrules.tools.balance.tally import Tally
from barkrules.tools.balance.verdicts import IGNORED, Evidence

INTERVALS_OF_A_CARD = 3
"""The taker's gain, the table's, and how often it is taken."""
_SELDOM = 0.02
_FARTHEST_FORESEEN = 1_000_000


def spread_of(tally: Tally) -> Spread | None:
    if not tally.games:
        return None
    counts, size = dict(sorted(tally.scores.items())), tally.games * tally.players
    scores, below = list(counts), list(accumulate(counts.values()))
    total = sum(tally.counts["score", seat] for seat in range(tally.players))
    first, second, third = (scores[bisect_left(below, size * part / 4)] for part in (1, 2, 3))
    return Spread(
        mean=round(total / size, 2),
        deviation=round(sqrt(tally.counts["score squared"] * size - total * total) / size, 2),
        lowest=scores[0],
        quartiles=(first, second, third),
        highest=scores[-1],
        counts=counts,
    )


def seats_of(tally: Tally, looks: int) -> tuple[SeatBalance, ...]:
    counts, games, players, seats = tally.counts, tally.games, tally.players, []
    for seat in range(players if games else 0):
        lead, squares = counts["lead", seat], counts["lead squared", seat]
        advantage = intervals.mean(lead, squares, games, players * looks, divisor=players)
        seats.append(
            SeatBalance(
                seat=seat,
                mean=round(counts["score", seat] / games, 2),
                advantage=advantage if players > 1 else None,
                wins=intervals.share(counts["wins", seat], games, players * looks),
            )
        )
    return tuple(seats)


class Gauge(NamedTuple):
    """How a card is measured."""

    whose: tuple[Whose, ...]
    """For the taker if there is one, and for the table."""
    measure: Measure
    """What the table's dollars are called."""
    divisor: int = 1

    @property
    def has_takers(self) -> bool:
        return len(self.whose) > 1


def gauge_of(design: str, deck: str, *tallies: Tally) -> Gauge:
    """The quickest that is right for a card in each of some versions."""
    if all(design in tally.plain_dogs for tally in tallies):
        return Gauge(("walk", "walk"), "table")
    counts = tallies[0].counts
    if counts["for all", deck] > counts["to a walker", deck]:
        return Gauge(("whole",), "everyone", tallies[0].players)
    if not counts["to a walker", deck]:
        return Gauge(("whole",), "table")
    reaches_far = tallies[0].players > 1 and any(
        tally.counts["reached far", design] > _SELDOM * tally.counts["dealt", design]
        for tally in tallies
    )
    return Gauge(("taker", "whole" if reaches_far else "table"), "table")


class Finding(NamedTuple):
    card: CardBalance
    evidence: Evidence


def cards_of(tally: Tally, margin: float, looks: int) -> list[Finding]:
    """The judged cards first; then deck by deck, and the strongest first."""
    designs = [design for each in tally.designs.values() for design in each]
    judged = sum(design in tally.judged for design in designs)
    findings = []
    for deck, in_deck in tally.designs.items():
        least_taken, rows = IGNORED * tally.usual_share_taken(deck), []
        for design in in_deck:
            gauge = gauge_of(design, deck, tally)
            family = judged if design in tally.judged else len(designs) - judged
            at_once = family * INTERVALS_OF_A_CARD * looks
            gains = [
                effect(sums, tally.games, at_once, gauge.divisor) if sums else None
                for sums in (tally.moments(deck, design, whose) for whose in gauge.whose)
            ]
            dealt, taken = tally.counts["dealt", design], tally.counts["taken", design]
            share = intervals.share(taken, dealt, at_once) if dealt and gauge.has_takers else None
            evidence = Evidence(gains, margin, share, least_taken)
            rows.append(Finding(_card(tally, deck, design, gauge, evidence), evidence))
        findings += sorted(rows, key=lambda row: _rank(row.card))
    return sorted(findings, key=lambda finding: not finding.card.judged)


def _rank(card: CardBalance) -> tuple[float, int]:
    return -card.effect.value if card.effect else inf, -card.seen


def _card(tally: Tally, deck: str, design: str, gauge: Gauge, evidence: Evidence) -> CardBalance:
    card, counts = tally.rules.cards[design], tally.counts
    verdict: Verdict = evidence.verdict
    if counts["faults", design]:
        verdict = "faulty"
    elif not (counts["seen", design] or counts["seen in a fault", design]):
        verdict = "unseen"
    taker = evidence.gains[0] if gauge.has_takers else None
    growth = evidence.growth() if verdict == "unclear" else None
    found = CardBalance(
        id=design,
        name=card.name,
        pack=card.pack,
        deck=tally.rules.decks[deck].label,
        judged=design in tally.judged,
        verdict=verdict,
        seen=counts["seen", design],
        used=counts["used", design],
        taken=evidence.taken,
        taker=taker,
        table=evidence.gains[-1],
        effect=evidence.effect,
        measure="holder" if gauge.has_takers and evidence.effect is taker else gauge.measure,
        more_games=None if growth is None else _roughly(tally.games * (growth - 1)),
        advice="",
    )
    advice = advice_on(found, evidence.margin, evidence.least_taken / IGNORED)
    if verdict == "unseen" and (reason := why_left_out(card, tally.players)):
        advice += f" {reason}"
    return found.model_copy(update={"advice": advice})


def _roughly(games: float) -> int:
    return int(float(f"{min(max(games, 10), _FARTHEST_FORESEEN):.2g}"))
