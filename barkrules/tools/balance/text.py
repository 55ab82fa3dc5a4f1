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

TITLE = "Balance report by barkrules"
_KEY = "Gains are dollars over a usual card of the deck, for each time that a card is dealt."
_STYLES = {
    "strong": "bold red",
    "weak": "bold blue",
    "ignored": "bold blue",
    "faulty": "bold red",
    "unseen": "dim",
}


def print_report(report: BalanceReport, console: Console) -> None:
    """What to change comes last, where it stays in sight."""
    names = wording.names(report)

    def say(text: str, style: str = "") -> None:
        console.print(Text(safe(text), style))

    def tell(name: str, sentence: str, style: str = "") -> None:
        console.print(Text.assemble((safe(name), style or "bold"), ": ", safe(sentence)))

    say(TITLE, "bold")
    console.print()
    for deck in wording.decks(report, judged=True) if report.games else ():
        rows = [
            ((names[card.id], card.verdict, *deck.figures(card)), _STYLES.get(card.verdict, ""))
            for card in deck.cards
        ]
        console.print(_table((deck.name, "Verdict", *deck.columns), rows), "")
    if report.seats:
        rows = [(wording.seat_cells(seat), "") for seat in report.seats]
        console.print(_table(wording.SEAT_COLUMNS, rows), "")
        say(_KEY, "dim")
    say(wording.about_run(report))
    say(wording.about_scores(report))
    if others := wording.about_others(report):
        say(f"{others} The HTML and JSON reports list them.")
    if report.against:
        console.print()
        say(wording.about_comparison(report.against))
        for change in report.against.cards:
            tell(names[change.id], wording.about_change(change))
    console.print()
    say(wording.about_verdicts(report))
    for name, advice, verdict in reversed(wording.to_act_on(report)) if report.games else ():
        tell(name, advice, _STYLES.get(verdict, ""))
    for fault in report.faults:
        console.print(Text(safe(f"Fault: {wording.about_fault(fault)}"), "red"), soft_wrap=True)


def _table(columns: Sequence[str], rows: Sequence[tuple[Sequence[str], str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(safe(columns[0])), overflow="fold")
    for column in columns[1:]:
        table.add_column(column, justify="right", no_wrap=True)
    for cells, style in rows:
        table.add_row(*[Text(safe(cell)) for cell in cells], style=style)
    return table
