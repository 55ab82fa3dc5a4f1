"""The sentences and figures that the terminal and the page share."""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from typing import get_args

from barkrules.tools.balance.report import (
    BalanceReport,
    CardBalance,
    Estimate,
    GameFault,
    Measure,
    SeatBalance,
    Verdict,
)

SEAT_COLUMNS = ("Seat", "Mean", "Advantage", "Interval", "Wins", "Interval")
CARD_COLUMNS = ("Card", "Verdict", "Seen", "Used", "Effect", "Interval")
_MEASURES: dict[Measure, str] = {
    "holder": "dollars for the walker who is dealt the card",
    "table": "dollars for the table in all, most of them for whoever takes the card",
    "everyone": "dollars for each walker",
}


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def about_run(report: BalanceReport) -> str:
    settings = "".join(f", {name}={value}" for name, value in report.settings.items())
    text = (
        f"{_count(report.games, 'game')} of {', '.join(report.packs)} for "
        f"{_count(report.players, 'player')}, bot {report.bot}, seed {report.seed}{settings}."
    )
    if report.faulted:
        text += f" Left out for a fault: {_count(report.faulted, 'game')}."
    if report.unplayed:
        text += f" Interrupted, with {_count(report.unplayed, 'game')} to go."
    return text


def about_scores(report: BalanceReport) -> str:
    scores = report.scores
    if scores is None:
        return "No game was played to its end."
    lower, median, upper = scores.quartiles
    text = (
        f"The mean score is ${scores.mean:.0f}, with a standard deviation of "
        f"${scores.deviation:.0f}. Scores run from ${scores.lowest} to ${scores.highest}; the "
        f"middle half from ${lower} to ${upper}, around ${median}."
    )
    if report.dogs:
        text += f" Of the dogs walked, {report.dogs_on_time / report.dogs:.0%} came home on time."
    return text


def about_verdicts(report: BalanceReport) -> str:
    counts = Counter(card.verdict for card in report.cards)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in get_args(Verdict))
    return (
        f"Cards: {tally}. A card is strong or weak if its interval lies wholly beyond the margin "
        f"of ${report.margin:g}, and fair if wholly inside; if it is unclear, play more games. "
        f"All intervals hold together with {report.confidence:.0%} confidence."
    )


def about_fault(fault: GameFault) -> str:
    place = f"{fault.path}:{fault.line}: " if fault.path else ""
    card = f"card {fault.card}, " if fault.card else ""
    more = f"; {_count(fault.games, 'game')} in all" if fault.games > 1 else ""
    return f"{place}{fault.message} ({card}seed {fault.seed}{more})"


def decks(report: BalanceReport) -> list[tuple[str, str, list[CardBalance]]]:
    """Each deck's name, what its effects mean, and its cards."""
    return [
        (deck, f"Effects are {_MEASURES[measure]}.", list(cards))
        for (deck, measure), cards in groupby(report.cards, lambda card: (card.deck, card.measure))
    ]


def seat_cells(seat: SeatBalance) -> tuple[str, ...]:
    wins = seat.wins
    return (
        f"Walker {seat.seat + 1}",
        f"{seat.mean:.1f}",
        *_dollars(seat.advantage),
        f"{wins.value:.0%}",
        f"{wins.low:.0%} to {wins.high:.0%}",
    )


def card_cells(card: CardBalance) -> tuple[str, ...]:
    return card.name, card.verdict, f"{card.seen:,}", f"{card.used:,}", *_dollars(card.effect)


def _dollars(estimate: Estimate | None) -> tuple[str, str]:
    if estimate is None:
        return "", ""
    return f"{estimate.value:+z.1f}", f"{estimate.low:+z.1f} to {estimate.high:+z.1f}"
