"""A report for the terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from barkrules.tools.balance import wording
from barkrules.tools.balance.report import BalanceReport
from barkrules.tools.excerpts import safe

_STYLES = {"strong": "bold red", "weak": "bold blue", "unseen": "dim"}


def print_report(report: BalanceReport, console: Console) -> None:
    """The summary comes last, where it stays in sight."""

    def say(text: str, style: str = "") -> None:
        console.print(Text(safe(text), style))

    for deck, meaning, cards in wording.decks(report) if report.games else ():
        say(f"{deck}. {meaning}", "bold")
        rows = [(wording.card_cells(card), _STYLES.get(card.verdict, "")) for card in cards]
        console.print(_table(wording.CARD_COLUMNS, rows), "")
    if report.seats:
        rows = [(wording.seat_cells(seat), "") for seat in report.seats]
        console.print(_table(wording.SEAT_COLUMNS, rows), "")
    say(wording.about_run(report))
    say(wording.about_scores(report))
    if report.games:
        say(wording.about_verdicts(report))
    for verdict in "strong", "weak":
        if names := [card.name for card in report.cards if card.verdict == verdict]:
            say(f"{verdict.capitalize()}: {', '.join(names)}", _STYLES[verdict])
    for fault in report.faults:
        console.print(Text(safe(f"Fault: {wording.about_fault(fault)}"), "red"), soft_wrap=True)


def _table(columns: Sequence[str], rows: Sequence[tuple[Sequence[str], str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(columns[0], overflow="fold")
    for column in columns[1:]:
        table.add_column(column, justify="right", no_wrap=True)
    for cells, style in rows:
        table.add_row(*[Text(safe(cell)) for cell in cells], style=style)
    return table
