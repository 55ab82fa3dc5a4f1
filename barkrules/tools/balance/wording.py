"""The sentences and figures that the terminal and the page share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from barkrules.tools.balance.report import (
    BalanceReport,
    CardBalance,
    CardChange,
    Comparison,
    Estimate,
    GameFault,
    SeatBalance,
    Verdict,
)

_TO_ACT_ON: tuple[Verdict, ...] = ("faulty", "strong", "weak", "ignored", "unseen", "unclear")
SEAT_COLUMNS = ("Seat", "Mean score", "Advantage", "Wins")
COLUMNS = {
    "Seen": "In how many games the card was dealt.",
    "Taken": "How often a walker took it, of the times that it was dealt.",
    "Taker": "How many more dollars the walker who takes it earns than with a usual card of its "
    "deck, for each time that it is dealt.",
    "Table": "The same for all walkers together. A gift shows here, and a theft does not.",
    "Each walker": "How many more dollars each walker earns when this card is dealt.",
    "Advantage": "How many more dollars a seat scores than the mean of all seats.",
    "±": "How far from the truth a figure may be.",
}
VERDICTS: dict[Verdict, str] = {
    "strong": "Its taker or the table surely gains more than the margin.",
    "weak": "Its taker or the table surely loses more than the margin.",
    "ignored": "It is surely taken less than a quarter as often as a usual card of its deck.",
    "faulty": "It ended a game with a fault.",
    "fair": "It is surely none of those.",
    "unclear": "The games played cannot tell.",
    "unseen": "It was never dealt.",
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
        text += f" Interrupted, with up to {_count(report.unplayed, 'game')} to go."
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


def _verdicts_of(cards: Iterable[CardBalance]) -> str:
    counts = Counter(card.verdict for card in cards)
    return ", ".join(f"{counts[each]:,} {each}" for each in get_args(Verdict) if counts[each])


def about_verdicts(report: BalanceReport) -> str:
    if not (judged := [card for card in report.cards if card.judged]):
        return (
            "No deck deals a card of the named packs. To see what they do to the game, compare "
            "them with it: `--against base`."
        )
    return (
        f"{_count(len(judged), 'card')} judged at a margin of ${report.margin:g}: "
        f"{_verdicts_of(judged)}. All these verdicts hold together with "
        f"{report.confidence:.0%} confidence."
    )


def about_others(report: BalanceReport) -> str:
    others = [card for card in report.cards if not card.judged]
    return f"The run did not wait for the other cards: {_verdicts_of(others)}." if others else ""


def to_act_on(report: BalanceReport) -> list[tuple[str, str, Verdict]]:
    """Names, advice and verdict for the judged cards that are not fair, the worst first.

    Cards of which the same is to be said share an entry.
    """
    named = names(report)
    entries: dict[tuple[str, Verdict], list[str]] = {}
    for verdict in _TO_ACT_ON:
        for card in report.cards:
            if card.judged and card.verdict == verdict:
                entries.setdefault((card.advice, verdict), []).append(named[card.id])
    return [(", ".join(cards), advice, verdict) for (advice, verdict), cards in entries.items()]


def names(report: BalanceReport) -> dict[str, str]:
    """By id. Namesakes are told apart by their pack, or failing that by their id."""
    changes = report.against.cards if report.against else ()
    both: list[CardBalance | CardChange] = [*report.cards, *changes]
    cards = {card.id: card for card in both}.values()
    by_name = Counter(card.name.casefold() for card in cards)
    by_pack = Counter((card.name.casefold(), card.pack) for card in cards)
    found = {}
    for card in cards:
        name = card.name.casefold()
        hint = card.pack if by_pack[name, card.pack] == 1 else card.id
        found[card.id] = card.name if by_name[name] == 1 else f"{card.name} ({hint})"
    return found


def about_fault(fault: GameFault) -> str:
    place = f"{fault.path}:{fault.line}: " if fault.path else ""
    card = f"card {fault.card}, " if fault.card else ""
    more = f"; {_count(fault.games, 'game')} in all" if fault.games > 1 else ""
    return f"{place}{fault.message} ({card}seed {fault.seed}{more})"


def about_comparison(against: Comparison) -> str:
    text = f"Both versions were played on {_count(against.games, 'seed')}."
    if against.score:
        text += f" A walker's score has changed by {_dollars(against.score)} dollars."
    if against.faulted:
        text += f" The old version faulted in {_count(against.faulted, 'game')}."
    return text if against.cards else f"{text} No card's fields or rules differ."


def about_change(card: CardChange) -> str:
    before, after = card.before, card.after
    if not (before and after):
        text = {"added": "Is new.", "removed": "Is gone.", "changed": "Has changed."}[card.change]
        if either := after or before:
            return f"{text} It {'is' if after else 'was'} {either.verdict}."
        return f"{text} No deck deals it, so it shows only in the scores."
    text = f"Was {before.verdict}, and is {'still' if after.verdict == before.verdict else 'now'}"
    text += f" {after.verdict}."
    table = "each walker" if after.measure == "everyone" else "the table"
    gains = [(who, gain) for who, gain in (("its taker", card.taker), (table, card.table)) if gain]
    if card.taker == card.table:
        gains = gains[:1]
    if gains:
        parts = ", and ".join(f"{who} gets {_dollars(gain)}" for who, gain in gains)
        text += f" Each time it is dealt, {parts} dollars against before."
    if before.taken and after.taken:
        text += (
            f" It was taken {before.taken.value:.0%} of the time, and now {after.taken.value:.0%}."
        )
    return text


class Deck(NamedTuple):
    """The judged cards of one deck, or its others."""

    name: str
    columns: Sequence[str]
    cards: list[CardBalance]

    def figures(self, card: CardBalance) -> list[str]:
        """One for each column."""
        cells = {
            "Seen": f"{card.seen:,}",
            "Taken": f"{card.taken.value:.0%}" if card.taken else "",
            "Taker": _dollars(card.taker),
        }
        return [cells.get(column, _dollars(card.table)) for column in self.columns]


def decks(report: BalanceReport, *, judged: bool) -> list[Deck]:
    found = []
    chosen = [card for card in report.cards if card.judged == judged]
    for name, group in groupby(chosen, lambda card: card.deck):
        cards = list(group)
        taking = ("Taken", "Taker") if any(card.taken for card in cards) else ()
        table = "Each walker" if cards[0].measure == "everyone" else "Table"
        found.append(Deck(name, ("Seen", *taking, table), cards))
    return found


def seat_cells(seat: SeatBalance) -> tuple[str, ...]:
    wins = f"{seat.wins.value:.0%} ({seat.wins.low:.0%} to {seat.wins.high:.0%})"
    return f"Walker {seat.seat + 1}", f"{seat.mean:.1f}", _dollars(seat.advantage), wins


def _dollars(estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    return f"{estimate.value:+z.1f} ±{(estimate.high - estimate.low) / 2:.1f}"
